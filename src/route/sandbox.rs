//! The playground's whole state.

use figures::Shown;
use induction::everyday::Placement;
use induction::limits::{MAX_PREMISES, cut};
use induction::similarity::with_stand_ins;
use induction::text::phrases::Premises;
use induction::text::{WordClasses, lexicon};
use induction::{
    Argument, ArgumentError, Category, Context, Model, Norms, Parameter, Parameters, Phenomenon, Property, PropertyKind,
};
use workbench::ids::{LanguageId, SourceId, TableId};
use workbench::protocol::Setting;

use super::query::{Reader, Writer};
use crate::table1::classic_pair;

/// The language model that the playground opens with.
pub const DEFAULT_MODEL: &str = "openai-community/gpt2";

/// An argument that may still lack a part.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Draft {
    pub premises: Vec<Category>,
    pub lacking: Vec<Category>,
    pub conclusion: Option<Category>,
    pub property: Option<Property>,
    /// In place of our reading of the property.
    pub kind: Option<PropertyKind>,
    pub context: Option<Context>,
}

impl Draft {
    pub fn argument(&self) -> Result<Argument, ArgumentError> {
        let Self { premises, lacking, conclusion, property, kind, context } = self.clone();
        let absent = if premises.is_empty() { ArgumentError::NoPremises } else { ArgumentError::NoConclusion };
        let argument = Argument::with_lacking(premises, lacking, conclusion.ok_or(absent)?)?;
        Ok(argument.with_property(property).with_kind(kind).with_context(context))
    }

    /// Whether it says anything of its property.
    pub fn is_about_something(&self) -> bool {
        self.property.is_some() || self.kind.is_some()
    }

    /// A kind that was chosen for one property says nothing of the next.
    pub fn set_property(&mut self, property: Option<Property>) {
        if property != self.property {
            (self.property, self.kind) = (property, None);
        }
    }

    fn has_room(&self) -> bool {
        self.premises.len() + self.lacking.len() < MAX_PREMISES
    }

    /// Adds a premise, or removes it if it is there.
    pub fn toggle(&mut self, premise: Category) {
        match self.premises.iter().position(|known| *known == premise) {
            Some(at) => drop(self.premises.remove(at)),
            None if self.has_room() => self.premises.push(premise),
            None => {}
        }
    }

    /// Takes a word from unknown to having the property, then to lacking it, and then back.
    pub fn cycle(&mut self, word: Category) {
        if self.lacking.contains(&word) {
            return self.lacking.retain(|known| *known != word);
        }
        if self.premises.contains(&word) {
            self.lacking.push(word.clone());
        }
        self.toggle(word);
    }

    /// Takes the property that a typed sentence names, unless the argument is about another.
    pub fn agree_on(&mut self, typed: Option<Property>) -> Result<(), ArgumentError> {
        match (&self.property, typed) {
            (Some(known), Some(typed)) if !known.predicate().eq_ignore_ascii_case(typed.predicate()) => {
                return Err(ArgumentError::DifferentProperties(
                    known.predicate().to_owned(),
                    typed.predicate().to_owned(),
                ));
            }
            (None, typed) => self.property = typed,
            _ => {}
        }
        Ok(())
    }

    /// Takes in what was typed, which overrules what was said of the same words before.
    pub fn add(&mut self, Premises { having, lacking, property, .. }: Premises) -> Result<(), ArgumentError> {
        self.agree_on(property)?;
        self.premises.retain(|word| !lacking.contains(word));
        self.lacking.retain(|word| !having.contains(word));
        for (known, typed) in [(&mut self.premises, having), (&mut self.lacking, lacking)] {
            for word in typed {
                if !known.contains(&word) {
                    known.push(word);
                }
            }
        }
        if self.premises.len() + self.lacking.len() > MAX_PREMISES {
            Err(ArgumentError::TooManyPremises)
        } else {
            Ok(())
        }
    }

    fn read(query: &mut Reader, suffix: &str) -> Option<Self> {
        let key = |name: &str| format!("{name}{suffix}");
        let names = query.read(&key("names"), names).unwrap_or_default();
        let premises = query.read(&key("premises"), |text| list(text, &names));
        let lacking = query.read(&key("lacking"), |text| list(text, &names));
        let conclusion = query.read(&key("conclusion"), |text| conclusion(text, &names));
        let (property, context) = (query.optional(&key("property")), query.optional(&key("context")));
        let kind = query.read(&key("kind"), kind).flatten();
        let is_framed = property.is_some() || kind.is_some() || context.is_some();
        if premises.is_none() && conclusion.is_none() && lacking.is_none() && !is_framed {
            return None;
        }
        let is_only_framed = premises.is_none() && conclusion.is_none() && suffix.is_empty();
        let mut draft = if is_only_framed { Sandbox::default().drafts.remove(0) } else { Self::default() };
        let (premises, lacking) = (premises.unwrap_or_default(), lacking.unwrap_or_default());
        draft.premises.extend(premises.having);
        draft.lacking = [premises.lacking, lacking.having, lacking.lacking].concat();
        draft.conclusion = conclusion.flatten().or(draft.conclusion);
        Some(Self { property: property.or(premises.property), kind, context, ..draft })
    }

    fn write(&self, query: &mut Writer, suffix: &str) {
        query.put(&format!("premises{suffix}"), Some(joined(&self.premises)));
        query.put(&format!("lacking{suffix}"), (!self.lacking.is_empty()).then(|| joined(&self.lacking)));
        query.put(&format!("conclusion{suffix}"), self.conclusion.as_ref().map(Category::key));
        let things = self.premises.iter().chain(&self.lacking).chain(&self.conclusion);
        let is_usual = |word: &&Category| String::from(linked(word, &[])) == String::from((*word).clone());
        let names: Vec<String> = things.filter(|word| !is_usual(word)).cloned().map(String::from).collect();
        query.put(&format!("names{suffix}"), (!names.is_empty()).then(|| names.join("+")));
        query.put(&format!("property{suffix}"), self.property.as_ref());
        query.put(&format!("kind{suffix}"), self.kind);
        query.put(&format!("context{suffix}"), self.context.as_ref());
    }
}

/// The wordings that a link spells out, as files store them.
fn names(text: &str) -> Result<Vec<Category>, String> {
    text.split('+').map(|name| Category::try_from(name.to_owned()).map_err(|error| error.to_string())).collect()
}

/// A link's word as its author wrote it. The page has no lexicon, so of the rest it can word only the rated ones.
fn linked(word: &Category, names: &[Category]) -> Category {
    let rated = || lexicon::class_of(word.name()).and(WordClasses::default().category(word.name()).ok());
    let is_it = |other: &Category| other == word && other.has_own_wording();
    names
        .iter()
        .find(|name| *name == word)
        .cloned()
        .or_else(|| rated().filter(is_it))
        .unwrap_or_else(|| word.unworded())
}

fn list(text: &str, names: &[Category]) -> Result<Premises, String> {
    let words: Vec<Category> = text.split(',').filter_map(|word| word.parse().ok()).collect();
    // "Fish and chips" is one name where the link says so.
    let mut read = match words.iter().any(|word| names.contains(word)) {
        true => Premises::having(words),
        false => plain_list(text)?,
    };
    if read.having.len() + read.lacking.len() > MAX_PREMISES {
        return Err(ArgumentError::TooManyPremises.to_string());
    }
    read.having.iter_mut().chain(&mut read.lacking).for_each(|word| *word = linked(word, names));
    Ok(read)
}

fn plain_list(text: &str) -> Result<Premises, String> {
    let read = WordClasses::default().premises(text).map_err(|error| error.to_string())?;
    // The link is printed anew at each change, and must not change its meaning then.
    let reads_back =
        |words: &Vec<Category>| WordClasses::default().premises(&joined(words)) == Ok(Premises::having(words.clone()));
    if !(reads_back(&read.having) && reads_back(&read.lacking)) {
        return Err("it could be a list of names or a sentence".to_owned());
    }
    Ok(read)
}

fn conclusion(text: &str, names: &[Category]) -> Result<Option<Category>, String> {
    let is_denial = |text: &str| WordClasses::default().premises(text).is_ok_and(|read| !read.lacking.is_empty());
    let word = (!text.trim().is_empty()).then(|| text.parse::<Category>()).transpose();
    // The link is printed anew with the word's key, which must be no denial either.
    if is_denial(text) || matches!(&word, Ok(Some(word)) if is_denial(&word.key())) {
        return Err(ArgumentError::Negated(cut(text.trim(), 60)).to_string());
    }
    let word = word.map_err(|error| error.to_string())?;
    Ok(word.map(|word| linked(&word, names)))
}

fn kind(text: &str) -> Result<Option<PropertyKind>, String> {
    (!text.trim().is_empty()).then(|| PropertyKind::from_words(text)).transpose().map_err(|error| error.to_string())
}

fn joined(premises: &[Category]) -> String {
    premises.iter().map(Category::key).collect::<Vec<_>>().join(",")
}

/// Reads a list such as `possum:mammal,quokka:mammal`.
fn couples(text: &str) -> Result<Vec<(Category, Category)>, String> {
    let word = |text: &str| text.parse().map_err(|error: ArgumentError| error.to_string());
    let mut couples = Vec::new();
    for entry in text.split_terminator(',') {
        let (left, right) = entry.split_once(':').ok_or("it must be like possum:mammal")?;
        couples.push((word(left)?, word(right)?));
    }
    if couples.len() > MAX_PREMISES { Err(format!("it may have at most {MAX_PREMISES} entries")) } else { Ok(couples) }
}

impl From<&Argument> for Draft {
    fn from(argument: &Argument) -> Self {
        Self {
            premises: argument.premises().to_vec(),
            lacking: argument.lacking().to_vec(),
            conclusion: Some(argument.conclusion().clone()),
            property: argument.property().cloned(),
            kind: argument.kind(),
            context: argument.context().cloned(),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Sandbox {
    /// One argument, or two to compare.
    pub drafts: Vec<Draft>,
    pub source: SourceId,
    /// Only those that differ from their defaults.
    pub parameters: Parameters,
    /// A cognitive model that stands beside the SCM, and not among those that are folded away.
    pub beside: Option<Model>,
    /// `None` is the relay's first model, or else GPT-2.
    pub model: Option<LanguageId>,
    pub stand_ins: bool,
    /// Where the visitor has put words that nobody rated.
    pub placements: Vec<Placement>,
    /// Whether the words came from the visitor's own data.
    pub is_private: bool,
}

impl Default for Sandbox {
    fn default() -> Self {
        let example = classic_pair(Phenomenon::DiversitySpecific).map(|classic| classic.pair.stronger.clone());
        Self::of(example.as_slice())
    }
}

impl Sandbox {
    pub fn of(arguments: &[Argument]) -> Self {
        let mut drafts: Vec<Draft> = arguments.iter().take(2).map(Draft::from).collect();
        drafts.resize_with(drafts.len().max(1), Draft::default);
        let (source, parameters) = (TableId::Everyday.into(), Parameters::default());
        Self {
            drafts,
            source,
            parameters,
            beside: None,
            model: None,
            stand_ins: false,
            placements: Vec::new(),
            is_private: false,
        }
    }

    /// A row of Table 1, on the one source that covers all eleven, with stand-ins if it needs any.
    pub fn classic(phenomenon: Phenomenon) -> Self {
        let arguments: Vec<Argument> =
            classic_pair(phenomenon).iter().flat_map(|row| row.pair.arguments()).cloned().collect();
        let stand_ins = arguments.iter().any(|argument| with_stand_ins(argument) != *argument);
        Self { stand_ins, source: Norms::LeuvenFeatures.into(), ..Self::of(&arguments) }
    }

    /// With the settings of the figure that leads here.
    #[must_use]
    pub fn showing(self, shown: &Shown) -> Self {
        let source = shown.source.clone().unwrap_or(self.source);
        Self {
            source,
            parameters: shown.parameters.clone(),
            beside: shown.beside,
            model: shown.model.clone(),
            is_private: shown.is_private,
            ..self
        }
    }

    /// Sets a parameter, unless the text is no value for it.
    pub fn set(&mut self, parameter: &Parameter, text: &str) {
        if self.parameters.set(parameter, text).is_ok() {
            self.forget_defaults();
        }
    }

    fn forget_defaults(&mut self) {
        for parameter in Model::all_parameters() {
            if self.parameters.get(parameter) == parameter.default {
                self.parameters.reset(parameter);
            }
        }
    }

    /// Puts one word in place of another, wherever it stands.
    pub fn replace(&mut self, typed: &Category, meant: &Category) {
        for draft in &mut self.drafts {
            for word in draft
                .premises
                .iter_mut()
                .chain(&mut draft.lacking)
                .chain(&mut draft.conclusion)
                .filter(|word| *word == typed)
            {
                *word = meant.clone();
            }
        }
    }

    /// What the visitor has chosen for a word, which may be nothing yet.
    pub fn placement(&self, word: &Category) -> Placement {
        let chosen = self.placements.iter().find(|placement| placement.word == *word);
        chosen.cloned().unwrap_or_else(|| Placement::new(word.clone(), None, Vec::new()))
    }

    pub fn place(&mut self, placement: Placement) {
        self.placements.retain(|earlier| earlier.word != placement.word);
        if placement.class.is_some() || !placement.near.is_empty() {
            self.placements.push(placement);
        }
    }

    /// Its settings alone, unless they are the usual ones.
    pub fn unusual_settings(&self) -> Option<Self> {
        let settings = Self { drafts: Vec::new(), model: None, ..self.clone() };
        Some(settings).filter(|settings| *settings != Self { drafts: Vec::new(), ..Self::of(&[]) })
    }

    /// With only these of the parameters, so that moving another asks for nothing anew.
    pub fn setting(&self, taken: &[Parameter]) -> Setting {
        let Self { source, stand_ins, placements, mut parameters, .. } = self.clone();
        for parameter in Model::all_parameters().into_iter().filter(|parameter| !taken.contains(parameter)) {
            parameters.reset(parameter);
        }
        Setting { source, stand_ins, placements, parameters }
    }

    pub(super) fn read(query: &mut Reader) -> Self {
        let mut default = Self::default();
        let first = Draft::read(query, "").unwrap_or_else(|| default.drafts.remove(0));
        let drafts = [first].into_iter().chain(Draft::read(query, "2")).collect();
        Self { drafts, ..Self::read_settings(query) }
    }

    /// A sandbox with no arguments.
    pub(super) fn read_settings(query: &mut Reader) -> Self {
        let named: SourceId = query.id("similarity").unwrap_or(TableId::Everyday.into());
        let mut sandbox = Self {
            drafts: Vec::new(),
            source: SourceId { taxonomy: query.id("taxonomy").or(named.taxonomy), table: named.table },
            parameters: query.parameters(),
            beside: query.optional("beside"),
            model: query.id("model"),
            stand_ins: query.flag("stand-ins"),
            is_private: query.flag("private"),
            placements: Vec::new(),
        };
        for (word, class) in query.read("classes", couples).unwrap_or_default() {
            let mut placement = sandbox.placement(&word);
            placement.class = Some(class);
            sandbox.place(placement);
        }
        for (word, neighbour) in query.read("near", couples).unwrap_or_default() {
            let mut placement = sandbox.placement(&word);
            placement.near.push(neighbour);
            sandbox.place(placement);
        }
        sandbox.forget_defaults();
        sandbox
    }

    pub(super) fn write(&self, query: &mut Writer) {
        for (draft, suffix) in self.drafts.iter().zip(["", "2"]) {
            draft.write(query, suffix);
        }
        query.put("similarity", Some(&self.source.table)).put("taxonomy", self.source.taxonomy.as_ref());
        // α is always spelt out, so that a link shows where to change it.
        if self.parameters.chosen(&Parameter::ALPHA).is_none() {
            query.put(Parameter::ALPHA.name, Some(Parameter::ALPHA.default));
        }
        query.parameters(&self.parameters).put("beside", self.beside).put("model", self.model.as_ref());
        query.flag("stand-ins", self.stand_ins);
        query.flag("private", self.is_private);
        let (mut classes, mut near) = (Vec::new(), Vec::new());
        for placement in &self.placements {
            classes.extend(placement.class.iter().map(|class| format!("{}:{class}", placement.word)));
            near.extend(placement.near.iter().map(|neighbour| format!("{}:{neighbour}", placement.word)));
        }
        for (key, couples) in [("classes", classes), ("near", near)] {
            query.put(key, (!couples.is_empty()).then(|| couples.join(",")));
        }
    }
}
