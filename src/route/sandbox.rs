//! The playground's whole state.

use induction::limits::MAX_PREMISES;
use induction::phrases::categories_in;
use induction::stimuli::with_stand_ins;
use induction::{Alpha, Argument, ArgumentError, Category, Lambda, Norms, Pair, Phenomenon};
use workbench::protocol::Setting;

use super::query::{Reader, Writer};
use crate::table1::table1;

/// The language model that the playground opens with.
pub const DEFAULT_MODEL: &str = "openai-community/gpt2";

/// An argument that may still lack a part.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Draft {
    pub premises: Vec<Category>,
    pub conclusion: Option<Category>,
}

impl Draft {
    pub fn argument(&self) -> Result<Argument, ArgumentError> {
        let conclusion = self.conclusion.clone().filter(|_| !self.premises.is_empty());
        Argument::new(
            self.premises.clone(),
            conclusion.ok_or(if self.premises.is_empty() {
                ArgumentError::NoPremises
            } else {
                ArgumentError::NoConclusion
            })?,
        )
    }

    /// Adds a premise, or removes it if it is there.
    pub fn toggle(&mut self, premise: Category) {
        match self.premises.iter().position(|known| *known == premise) {
            Some(at) => drop(self.premises.remove(at)),
            None if self.premises.len() < MAX_PREMISES => self.premises.push(premise),
            None => {}
        }
    }

    fn read(query: &mut Reader, suffix: &str) -> Option<Self> {
        let list = |text: &str| match categories_in(text) {
            Ok(premises) if premises.len() > MAX_PREMISES => Err(ArgumentError::TooManyPremises.to_string()),
            // The link is printed anew at each change, and must not change its meaning then.
            Ok(premises) if categories_in(&joined(&premises)).ok().as_ref() != Some(&premises) => {
                Err("it could be a list of names or a sentence".to_owned())
            }
            other => other.map_err(|error| error.to_string()),
        };
        let one = |text: &str| {
            (!text.trim().is_empty())
                .then(|| text.parse())
                .transpose()
                .map_err(|error: ArgumentError| error.to_string())
        };
        match (query.read(&format!("premises{suffix}"), list), query.read(&format!("conclusion{suffix}"), one)) {
            (None, None) => None,
            (premises, conclusion) => {
                Some(Self { premises: premises.unwrap_or_default(), conclusion: conclusion.flatten() })
            }
        }
    }

    fn write(&self, query: &mut Writer, suffix: &str) {
        query.put(&format!("premises{suffix}"), Some(joined(&self.premises)));
        query.put(&format!("conclusion{suffix}"), self.conclusion.as_ref());
    }
}

fn joined(premises: &[Category]) -> String {
    premises.iter().map(Category::to_string).collect::<Vec<_>>().join(",")
}

impl From<&Argument> for Draft {
    fn from(argument: &Argument) -> Self {
        Self { premises: argument.premises().to_vec(), conclusion: Some(argument.conclusion().clone()) }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Sandbox {
    /// One argument, or two to compare.
    pub drafts: Vec<Draft>,
    pub similarity: String,
    pub taxonomy: Option<String>,
    pub alpha: Alpha,
    pub lambda: Lambda,
    /// A hub id, a relay's name for a model, or a user's run. `None` is the relay's first model, or else GPT-2.
    pub model: Option<String>,
    pub stand_ins: bool,
    /// Classes for words outside the norms.
    pub classes: Vec<(Category, Category)>,
}

impl Default for Sandbox {
    fn default() -> Self {
        Self::of(&[table1()[Phenomenon::DiversitySpecific as usize].pair.stronger.clone()], None)
    }
}

impl Sandbox {
    /// `similarity` may name a taxonomy after `@`.
    pub fn of(arguments: &[Argument], similarity: Option<&str>) -> Self {
        let similarity = similarity.unwrap_or(Norms::default().name());
        let (similarity, taxonomy) = similarity
            .rsplit_once('@')
            .map_or((similarity, None), |(source, taxonomy)| (source, Some(taxonomy.to_owned())));
        Self {
            drafts: arguments.iter().take(2).map(Draft::from).collect(),
            similarity: similarity.to_owned(),
            taxonomy,
            alpha: Alpha::default(),
            lambda: Lambda::default(),
            model: None,
            stand_ins: false,
            classes: Vec::new(),
        }
    }

    /// A row of Table 1, on the one source that covers all eleven, with stand-ins if it needs any.
    pub fn classic(phenomenon: Phenomenon) -> Self {
        let Pair { stronger, weaker, .. } = &table1()[phenomenon as usize].pair;
        let stand_ins = with_stand_ins(stronger) != *stronger || with_stand_ins(weaker) != *weaker;
        Self { stand_ins, ..Self::of(&[stronger.clone(), weaker.clone()], Some(Norms::LeuvenFeatures.name())) }
    }

    pub fn setting(&self) -> Setting {
        let source = self
            .taxonomy
            .as_ref()
            .map_or_else(|| self.similarity.clone(), |taxonomy| format!("{}@{taxonomy}", self.similarity));
        Setting { source, stand_ins: self.stand_ins, classes: self.classes.clone(), lambda: self.lambda }
    }

    pub(super) fn read(query: &mut Reader) -> Self {
        let mut default = Self::default();
        let first = Draft::read(query, "").unwrap_or_else(|| default.drafts.remove(0));
        let class = |entry: &str| {
            let (word, class) = entry.split_once(':').ok_or("it must be like possum:mammal")?;
            word.parse().and_then(|word| Ok((word, class.parse()?))).map_err(|error: ArgumentError| error.to_string())
        };
        Self {
            drafts: [first].into_iter().chain(Draft::read(query, "2")).collect(),
            similarity: query.id("similarity").unwrap_or(default.similarity),
            taxonomy: query.id("taxonomy"),
            alpha: query.parsed("alpha").unwrap_or_default(),
            lambda: query.parsed("lambda").unwrap_or_default(),
            model: query.id("model"),
            stand_ins: query.flag("stand-ins"),
            classes: query
                .read("classes", |text| text.split_terminator(',').take(MAX_PREMISES).map(class).collect())
                .unwrap_or_default(),
        }
    }

    pub(super) fn write(&self, query: &mut Writer) {
        self.drafts.iter().zip(["", "2"]).for_each(|(draft, suffix)| draft.write(query, suffix));
        let classes: Vec<String> = self.classes.iter().map(|(word, class)| format!("{word}:{class}")).collect();
        query
            .put("similarity", Some(&self.similarity))
            .put("taxonomy", self.taxonomy.as_ref())
            .put("alpha", Some(self.alpha));
        query
            .put("lambda", Some(self.lambda).filter(|lambda| *lambda != Lambda::default()))
            .put("model", self.model.as_ref());
        query.flag("stand-ins", self.stand_ins).put("classes", (!classes.is_empty()).then(|| classes.join(",")));
    }
}
