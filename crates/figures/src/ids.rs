//! The ids in links and flags. Each is parsed once, here, and prints as it is read.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use induction::everyday::Everyday;
use induction::limits::cut;
use induction::{Model, Norms};

/// Starts the id of a user's dataset.
const OWN: &str = "own:";
/// Starts an id that holds a class's results whole, as their link does.
const CLASS: &str = "class:";
const MAX_ID_BYTES: usize = 300;

fn checked(text: &str) -> Result<&str, String> {
    match text.trim() {
        "" => Err("a name is missing".to_owned()),
        long if long.len() > MAX_ID_BYTES && !long.contains(CLASS) => Err(format!("\"{}\" is too long", cut(long, 30))),
        id => Ok(id),
    }
}

/// Ids travel to workers as their text.
macro_rules! sent_as_text {
    ($($id:ty),+) => {$(
        impl serde::Serialize for $id {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&self.to_string())
            }
        }

        impl<'de> serde::Deserialize<'de> for $id {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )+};
}
sent_as_text!(SourceId, StudyId, ReasonerId, LanguageId, Rival);

/// A table of similarities, or a taxonomy.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TableId {
    Norms(Norms),
    Everyday,
    /// A model's similarities that the site has recorded, by file name.
    Recorded(String),
    /// A user's dataset, by name.
    Own(String),
    /// An embedding model, which takes any word.
    Live(String),
    /// The similarities that a class rated.
    Class(String),
}

impl FromStr for TableId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let id = checked(text)?;
        if let Some(results) = id.strip_prefix(CLASS) {
            return Ok(Self::Class(results.to_owned()));
        }
        Ok(match (id.strip_prefix(OWN), id.parse()) {
            (Some(name), _) => Self::Own(name.to_owned()),
            _ if id.contains('/') => Self::Live(id.to_owned()),
            _ if id.eq_ignore_ascii_case(Everyday::NAME) => Self::Everyday,
            (_, Ok(norms)) => Self::Norms(norms),
            _ => Self::Recorded(id.to_owned()),
        })
    }
}

impl Display for TableId {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Norms(norms) => norms.fmt(f),
            Self::Everyday => f.write_str(Everyday::NAME),
            Self::Own(name) => write!(f, "{OWN}{name}"),
            Self::Class(results) => write!(f, "{CLASS}{results}"),
            Self::Recorded(name) | Self::Live(name) => f.write_str(name),
        }
    }
}

/// Similarities, perhaps under another table's classes: `own:mine@osherson`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceId {
    pub table: TableId,
    pub taxonomy: Option<TableId>,
}

impl SourceId {
    /// The source of a model that names none, where any other model would take `usual`.
    pub fn default_for(model: Model, usual: Norms) -> Self {
        if model.declaration().needs_features { TableId::Everyday.into() } else { usual.into() }
    }

    /// The same similarities for Osherson's ten mammals.
    #[must_use]
    pub fn among_ten_mammals(&self) -> Self {
        Self { table: self.table.clone(), taxonomy: Some(TableId::Norms(Norms::Osherson)) }
    }

    /// The names of the user's datasets that it takes.
    pub fn own_data(&self) -> impl Iterator<Item = &str> {
        let tables = std::iter::once(&self.table).chain(&self.taxonomy);
        tables.filter_map(|table| if let TableId::Own(name) = table { Some(name.as_str()) } else { None })
    }
}

impl From<TableId> for SourceId {
    fn from(table: TableId) -> Self {
        Self { table, taxonomy: None }
    }
}

impl From<Norms> for SourceId {
    fn from(norms: Norms) -> Self {
        TableId::Norms(norms).into()
    }
}

impl FromStr for SourceId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('@') {
            Some((table, taxonomy)) => Ok(Self { table: table.parse()?, taxonomy: Some(taxonomy.parse()?) }),
            None => text.parse::<TableId>().map(Self::from),
        }
    }
}

impl Display for SourceId {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.taxonomy {
            Some(taxonomy) => write!(f, "{}@{taxonomy}", self.table),
            None => self.table.fmt(f),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum StudyId {
    #[default]
    Paper,
    Lab,
    /// One of the site's files, by name.
    Bundled(String),
    /// A user's dataset, by name.
    Own(String),
    /// A class's study with its answers.
    Class(String),
}

impl StudyId {
    /// The study that the story ends on, and that the released links `follow-up` and `diversity-2024` mean.
    pub fn follow_up() -> Self {
        Self::Bundled("2024".to_owned())
    }

    /// The study of the story's chapter on what the property is.
    pub fn properties() -> Self {
        Self::Bundled("heit-1994".to_owned())
    }

    /// The study of the story's chapter on who chose the examples.
    pub fn sampling() -> Self {
        Self::Bundled("ransom-2016".to_owned())
    }
}

impl FromStr for StudyId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(match checked(text)? {
            "2022" => Self::Paper,
            "lab" => Self::Lab,
            id if id.starts_with(CLASS) => Self::Class(id[CLASS.len()..].to_owned()),
            id => id.strip_prefix(OWN).map_or_else(|| Self::Bundled(id.to_owned()), |name| Self::Own(name.to_owned())),
        })
    }
}

impl Display for StudyId {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Paper => f.write_str("2022"),
            Self::Lab => f.write_str("lab"),
            Self::Bundled(name) => f.write_str(name),
            Self::Class(results) => write!(f, "{CLASS}{results}"),
            Self::Own(name) => write!(f, "{OWN}{name}"),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ReasonerId {
    /// A study's participants: `people` for the paper's, `people-NAME` for another's.
    People(StudyId),
    Gpt3,
    /// A run that the site has recorded, by file name.
    Recorded(String),
    /// A user's ratings or run, by name.
    Own(String),
    /// `scm:leuven`. Plain `scm` takes the similarities that the study names.
    Cognitive(Model, Option<SourceId>),
}

impl ReasonerId {
    pub fn on(model: Model, source: impl Into<SourceId>) -> Self {
        Self::Cognitive(model, Some(source.into()))
    }
}

impl FromStr for ReasonerId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let id = checked(text)?;
        if let Some(name) = id.strip_prefix(OWN) {
            return Ok(Self::Own(name.to_owned()));
        }
        if let Some(study) = id.strip_prefix("people-") {
            return study.parse().map(Self::People);
        }
        Ok(match (id, id.split_once(':')) {
            ("people", _) => Self::People(StudyId::Paper),
            ("gpt-3", _) => Self::Gpt3,
            (_, Some((model, source))) => {
                Self::Cognitive(model.parse::<Model>().map_err(|error| error.to_string())?, Some(source.parse()?))
            }
            _ => id.parse().map_or_else(|_| Self::Recorded(id.to_owned()), |model| Self::Cognitive(model, None)),
        })
    }
}

impl Display for ReasonerId {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::People(StudyId::Paper) => f.write_str("people"),
            Self::People(study) => write!(f, "people-{study}"),
            Self::Gpt3 => f.write_str("gpt-3"),
            Self::Recorded(name) => f.write_str(name),
            Self::Own(name) => write!(f, "{OWN}{name}"),
            Self::Cognitive(model, Some(source)) => write!(f, "{model}:{source}"),
            Self::Cognitive(model, None) => model.fmt(f),
        }
    }
}

/// One entry in the list of reasoners that a report compares.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Rival {
    /// `all`: each of the site's own models that can score the data.
    Site,
    /// `all:SOURCE`: every cognitive model on these similarities.
    On(SourceId),
    One(ReasonerId),
}

impl Rival {
    /// The similarities that it names.
    pub fn source(&self) -> Option<&SourceId> {
        match self {
            Self::On(source) | Self::One(ReasonerId::Cognitive(_, Some(source))) => Some(source),
            _ => None,
        }
    }

    /// Reads a list with commas. One within a name has a backslash before it.
    pub fn read_list(text: &str) -> Result<Vec<Self>, String> {
        const MAX_RIVALS: usize = 50;
        if text.matches(',').count() >= MAX_RIVALS {
            return Err(format!("a report compares at most {MAX_RIVALS} models"));
        }
        text.replace("\\,", "\0").split(',').map(|entry| entry.replace('\0', ",").parse()).collect()
    }

    pub fn write_list(rivals: &[Self]) -> String {
        rivals.iter().map(|rival| rival.to_string().replace(',', "\\,")).collect::<Vec<_>>().join(",")
    }
}

impl FromStr for Rival {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match (text.trim(), text.trim().strip_prefix("all:")) {
            ("all", _) => Ok(Self::Site),
            (_, Some(source)) => source.parse().map(Self::On),
            (id, None) => id.parse().map(Self::One),
        }
    }
}

impl Display for Rival {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Site => f.write_str("all"),
            Self::On(source) => write!(f, "all:{source}"),
            Self::One(id) => id.fmt(f),
        }
    }
}

/// Whose answer the playground shows beside the cognitive models'.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LanguageId {
    /// A hub id or a relay's name for a model, which may be recorded, live or both.
    Model(String),
    /// Only what was recorded: `gpt-3`, `own:NAME`, or `run:NAME` for one of the site's runs.
    Record(ReasonerId),
}

impl FromStr for LanguageId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let id = checked(text)?;
        Ok(match (id.strip_prefix("run:"), id.parse()) {
            (Some(name), _) => Self::Record(ReasonerId::Recorded(name.to_owned())),
            (_, Ok(record @ (ReasonerId::Gpt3 | ReasonerId::Own(_)))) => Self::Record(record),
            _ => Self::Model(id.to_owned()),
        })
    }
}

impl Display for LanguageId {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Model(name) => f.write_str(name),
            Self::Record(ReasonerId::Recorded(name)) => write!(f, "run:{name}"),
            Self::Record(other) => other.fmt(f),
        }
    }
}
