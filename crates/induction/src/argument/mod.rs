//! Arguments, and what they are made of.

pub(crate) mod agreement;
pub(crate) mod category;
pub(crate) mod error;
pub(crate) mod framing;
pub(crate) mod kind;
pub(crate) mod lines;
pub(crate) mod phenomenon;
pub(crate) mod stimulus;
pub(crate) mod wording;

use std::fmt;

use serde::{Deserialize, Serialize};

use self::category::Category;
use self::error::ArgumentError;
use self::kind::PropertyKind;
use crate::argument::framing::{Context, Property};
use crate::limits::MAX_PREMISES;
use crate::text::lexicon;

/// "These have property P, therefore that has it." The premises keep their order.
///
/// It may also say who lacks the property, what the property is, and how the premises were chosen.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "UncheckedArgument")]
pub struct Argument {
    premises: Vec<Category>,
    conclusion: Category,
    /// Boxed, since most arguments have none and millions are moved about.
    #[serde(flatten)]
    extras: Option<Box<Extras>>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
struct Extras {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lacking: Vec<Category>,
    #[serde(skip_serializing_if = "Option::is_none")]
    property: Option<Property>,
    #[serde(skip_serializing_if = "Option::is_none")]
    context: Option<Context>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<PropertyKind>,
    /// For each of [`Argument::lines`], what its author typed over it, or nothing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sentences: Vec<String>,
}

#[derive(Deserialize)]
struct UncheckedArgument {
    premises: Vec<Category>,
    conclusion: Category,
    #[serde(default)]
    lacking: Vec<Category>,
    property: Option<Property>,
    context: Option<Context>,
    kind: Option<PropertyKind>,
    #[serde(default)]
    sentences: Vec<String>,
}

impl TryFrom<UncheckedArgument> for Argument {
    type Error = ArgumentError;

    fn try_from(unchecked: UncheckedArgument) -> Result<Self, ArgumentError> {
        let argument = Self::with_lacking(unchecked.premises, unchecked.lacking, unchecked.conclusion)?;
        argument
            .with_property(unchecked.property)
            .with_context(unchecked.context)
            .with_kind(unchecked.kind)
            .with_sentences(unchecked.sentences)
    }
}

impl Argument {
    /// # Errors
    /// When there are no premises, or more than [`MAX_PREMISES`].
    pub fn new(premises: Vec<Category>, conclusion: Category) -> Result<Self, ArgumentError> {
        Self::with_lacking(premises, Vec::new(), conclusion)
    }

    /// An argument with negative premises too.
    ///
    /// # Errors
    /// As [`Argument::new`], and when a category both has and lacks the property.
    pub fn with_lacking(
        premises: Vec<Category>,
        lacking: Vec<Category>,
        conclusion: Category,
    ) -> Result<Self, ArgumentError> {
        if premises.len() + lacking.len() > MAX_PREMISES {
            return Err(ArgumentError::TooManyPremises);
        }
        if premises.is_empty() {
            let denial = |first: &Category| ArgumentError::Negated(format!("not {first}"));
            return Err(lacking.first().map_or(ArgumentError::NoPremises, denial));
        }
        if !lacking.is_empty() {
            let having: Vec<String> = premises.iter().map(|premise| lexicon::lookup_key(premise.name())).collect();
            if let Some(both) = lacking.iter().find(|word| having.contains(&lexicon::lookup_key(word.name()))) {
                return Err(ArgumentError::Contradiction(both.plural()));
            }
        }
        let extras = (!lacking.is_empty()).then(|| Box::new(Extras { lacking, ..Extras::default() }));
        Ok(Self { premises, conclusion, extras })
    }

    fn with_extras(mut self, change: impl FnOnce(&mut Extras)) -> Self {
        let mut extras = self.extras.take().unwrap_or_default();
        change(&mut extras);
        Self { extras: Some(extras).filter(|extras| **extras != Extras::default()), ..self }
    }

    /// The argument about this property. `None`, like "property P", is the paper's blank one.
    #[must_use]
    pub fn with_property(self, property: Option<Property>) -> Self {
        let property = property.filter(|property| !property.is_blank());
        if property.as_ref() == self.property() { self } else { self.with_extras(|extras| extras.property = property) }
    }

    /// The argument under this cover story.
    #[must_use]
    pub fn with_context(self, context: Option<Context>) -> Self {
        if context.as_ref() == self.context() { self } else { self.with_extras(|extras| extras.context = context) }
    }

    /// The argument with its property said to be of this kind, in place of our reading of it.
    #[must_use]
    pub fn with_kind(self, kind: Option<PropertyKind>) -> Self {
        if kind == self.kind() { self } else { self.with_extras(|extras| extras.kind = kind) }
    }

    /// The categories that have the property.
    pub fn premises(&self) -> &[Category] {
        &self.premises
    }

    /// The negative premises: the categories that lack the property.
    pub fn lacking(&self) -> &[Category] {
        self.extras.as_ref().map_or(&[], |extras| &extras.lacking)
    }

    pub fn conclusion(&self) -> &Category {
        &self.conclusion
    }

    /// The property, unless it is blank.
    pub fn property(&self) -> Option<&Property> {
        self.extras.as_ref()?.property.as_ref()
    }

    /// The property's kind, if it was stated.
    pub fn kind(&self) -> Option<PropertyKind> {
        self.extras.as_ref()?.kind
    }

    /// The cover story.
    pub fn context(&self) -> Option<&Context> {
        self.extras.as_ref()?.context.as_ref()
    }

    /// Whether it is of the paper's kind: no negative premise, a blank property and no cover story.
    pub fn is_plain(&self) -> bool {
        self.extras.is_none()
    }

    /// The premises, the negative premises, and then the conclusion.
    pub fn categories(&self) -> impl Iterator<Item = &Category> + Clone {
        self.premises.iter().chain(self.lacking()).chain([&self.conclusion])
    }

    /// The premises as files hold them: `lion + giraffe + not zebra`.
    pub fn joined_premises(&self) -> String {
        let lacking = self.lacking().iter().map(|word| format!("not {word}"));
        self.premises.iter().map(Category::to_string).chain(lacking).collect::<Vec<_>>().join(" + ")
    }

    /// Those that have the property, for a sentence: "horses, cows and mice".
    pub fn premise_phrase(&self) -> String {
        list_in_words(&self.premises.iter().map(Category::phrase).collect::<Vec<_>>())
    }

    /// Those that lack it, if any do. A class has no "all", since "all birds do not" could mean that some do.
    pub fn lacking_phrase(&self) -> Option<String> {
        let plurals: Vec<String> = self.lacking().iter().map(Category::plural).collect();
        (!plurals.is_empty()).then(|| list_in_words(&plurals))
    }

    /// The argument for a reader: "lions and giraffes → rabbits".
    pub fn in_words(&self) -> String {
        let but = self.lacking_phrase().map(|lacking| format!(" but not {lacking}")).unwrap_or_default();
        let about = match (self.property(), self.kind()) {
            (Some(property), _) => format!(" ({})", property.predicate()),
            (None, Some(kind)) => format!(" ({kind})"),
            (None, None) => String::new(),
        };
        format!("{}{but} → {}{about}", self.premise_phrase(), self.conclusion.phrase())
    }

    /// The argument with each category passed through `replace`.
    #[must_use]
    pub fn map(&self, replace: impl Fn(&Category) -> Category) -> Self {
        Self {
            premises: self.premises.iter().map(&replace).collect(),
            conclusion: replace(&self.conclusion),
            extras: self
                .extras
                .clone()
                .map(|extras| Box::new(Extras { lacking: extras.lacking.iter().map(&replace).collect(), ..*extras })),
        }
    }

    /// The argument, once more checked, as it must be if [`Argument::map`] may have given two words one name.
    pub fn checked(self) -> Result<Self, ArgumentError> {
        let lacking = self.lacking().to_vec();
        Ok(Self { extras: self.extras, ..Self::with_lacking(self.premises, lacking, self.conclusion)? })
    }

    pub(crate) fn with_premise(&self, premise: Category) -> Result<Self, ArgumentError> {
        let mut longer = self.clone();
        longer.premises.push(premise);
        longer.checked()
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} → {}", self.joined_premises(), self.conclusion)
    }
}

/// "a", "a and b", "a, b and c".
pub fn list_in_words(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
