//! What the workbench replies, and how a page reaches it. The page and its workers always come from one build.

use classroom::{FoundCodes, Wanted};
use figures::{Field, Figure, Table};
use import::Findings;
use import::codebook::Codebook;
use induction::everyday::{Estimate, Placement, Senses};
use induction::models::{FeatureWorking, ScmWorking};
use induction::similarity::UnknownWord;
use induction::{
    Answer, Argument, Category, Kind, Origin, Pair, Parameters, Phenomenon, Reasoner, Score, Setup, named_choices,
};
use serde::{Deserialize, Serialize};
use studies::Task;
use studies::analysis::Votes;
use studies::dataset::{Content, Dataset};

use crate::ids::{ReasonerId, SourceId, StudyId};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    /// A live embedding model must first be asked for these words.
    NeedsVectors { model: String, words: Vec<Category> },
    /// A sentence for the visitor.
    Message(String),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Message(message) => f.write_str(message),
            Self::NeedsVectors { model, .. } => {
                write!(f, "This needs {} to be running.", induction::model_label(model))
            }
        }
    }
}

/// What the data worker is sent, with the datasets' blobs beside it in the same order.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub name: String,
    /// The request as JSON.
    pub request: String,
    pub datasets: Vec<Card>,
}

/// What the data worker posts. Each call ends with one `Finished`, and a reply's JSON goes beside it,
/// where it needs no escaping.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Posted {
    Progress { done: usize, total: usize },
    Finished(Result<(), Failure>),
}

named_choices! {
    /// What a user's dataset can be used as.
    Use, "a use of data" {
        Arguments = "arguments",
        Judgements = "judgements",
        Pairs = "pairs",
        Similarities = "similarities",
        Representation = "representation",
        Taxonomy = "taxonomy",
        Run = "run",
    }
}

/// What the page knows of a user's dataset. The data itself stays in a blob that only workers read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub name: String,
    pub used_as: Use,
    pub summary: String,
    /// For a run or a representation.
    pub model: Option<String>,
    pub origin: Origin,
    /// Changes whenever the data does.
    pub stamp: f64,
    /// Of its stored form, by which a file that is opened again is known. Cards before 0.3.0 have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
}

impl Card {
    pub fn of(dataset: &Dataset, origin: Origin) -> Self {
        let (used_as, model) = match &dataset.content {
            Content::Observations(found) if found.task == Task::Choice => (Use::Pairs, None),
            Content::Observations(found) if found.is_answered() => (Use::Judgements, None),
            Content::Observations(_) => (Use::Arguments, None),
            Content::Similarities(_) => (Use::Similarities, None),
            Content::Representation(representation) => (Use::Representation, Some(representation.model.clone())),
            Content::Taxonomy(_) => (Use::Taxonomy, None),
            Content::Run(run) => (Use::Run, Some(run.setup.model.clone())),
        };
        Self {
            name: dataset.name.clone(),
            used_as,
            summary: dataset.summary(),
            model,
            origin,
            stamp: 0.0,
            digest: None,
        }
    }

    /// The card of a dataset that is stored as this text.
    #[must_use]
    pub fn stored_as(self, json: &str) -> Self {
        const DIGEST: crc::Crc<u64> = crc::Crc::<u64>::new(&crc::CRC_64_XZ);
        Self { digest: Some(format!("{:016x}", DIGEST.checksum(json.as_bytes()))), ..self }
    }

    /// A name that none of `cards` has, so that new data never replaces old.
    pub fn free_name(cards: &[Self], wanted: &str) -> String {
        // Ids join a source and a taxonomy with @.
        let wanted = wanted.trim().replace('@', " at ");
        let mut names = std::iter::once(wanted.clone()).chain((2..).map(|number| format!("{wanted} {number}")));
        names.find(|name| cards.iter().all(|card| card.name != *name)).unwrap_or_default()
    }

    pub fn reasoner(&self) -> ReasonerId {
        ReasonerId::Own(self.name.clone())
    }
}

/// The cards of the datasets that a site's owner added, in the build's folder.
pub const SITES_CARDS: &str = "data/own/cards.json";

/// The dataset of the card at that place.
pub fn sites_dataset(place: usize) -> String {
    format!("data/own/{place}.json")
}

/// Each choice's id as a link spells it, and its label.
pub type Options = Vec<(String, String)>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Picker {
    pub field: Field,
    pub label: String,
    pub value: String,
    pub options: Options,
}

/// What the site has recorded, and what the user has opened.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    pub sources: Options,
    /// The user's alone.
    pub taxonomies: Options,
    pub models: Options,
    pub studies: Options,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Opinion {
    pub reasoner: Reasoner,
    pub pair: Pair,
    /// The stronger argument's strength, then the weaker's.
    pub strengths: [Option<f64>; 2],
    pub share: Option<f64>,
}

/// A language model on one argument.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Answered {
    pub reasoner: Reasoner,
    pub score: Score,
    /// Only GPT-3's strengths are kept without it.
    pub raw: Option<(Setup, Answer)>,
}

impl Answered {
    pub fn new(setup: Setup, answer: Answer, origin: Origin) -> Self {
        let reasoner = Reasoner::new(&setup.label(), Kind::Language, origin);
        Self { reasoner, score: answer.score(setup.prompt.reading()), raw: Some((setup, answer)) }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RunStanding {
    /// The name of the user's run, if one is begun.
    pub run: Option<String>,
    pub done: usize,
    /// Answers from which no strength can be read.
    pub unusable: usize,
    pub total: usize,
    /// Empty when the run is finished.
    pub next: Vec<Argument>,
    /// Whether the arguments are the user's own, which leave the browser only if they agree.
    pub is_private: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedRun {
    pub card: Card,
    /// The dataset to keep in place of the old one.
    pub stored: String,
}

/// How the playground's cognitive models read an argument.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub source: SourceId,
    pub stand_ins: bool,
    /// Where the visitor put words that nobody rated.
    pub placements: Vec<Placement>,
    pub parameters: Parameters,
}

/// Why the SCM cannot score an argument, and the ways out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trouble {
    pub message: String,
    /// Whether there is something to put right, and not just a limit of the SCM.
    pub is_a_fault: bool,
    /// Each word as typed, and one that it may be a slip for.
    pub corrections: Vec<(Category, Category)>,
    /// Other similarities to offer, each with its button's label.
    pub sources: Vec<(String, SourceId)>,
    /// Whether only an embedding model could take the words.
    pub needs_any_word: bool,
    /// Whether Table 1's stand-ins would help.
    pub has_stand_in: bool,
}

/// One of the models that stand beside the SCM.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct OtherModel {
    pub strength: Option<f64>,
    /// Its working, or why it has none.
    pub words: String,
    pub picture: Option<Figure>,
    /// Each species' chance of having the property, if the model gives one.
    pub chances: Vec<(Category, f64)>,
    /// The features that carry its answer, if it goes by features.
    pub features: Option<Box<FeatureWorking>>,
}

/// The SCM on one argument, and what holds for every cognitive model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Examined {
    pub scm: Result<ScmWorking, Trouble>,
    pub map: Option<Map>,
    /// Stand-ins, a widened category and the like, as sentences.
    pub remarks: Vec<String>,
    /// Whether it reaches beyond what people rated.
    pub is_estimated: bool,
    pub estimates: Vec<Estimate>,
    pub senses: Vec<Senses>,
    /// The words that the visitor may place, and the classes to choose from.
    pub placeable: Vec<Category>,
    pub classes: Vec<Category>,
}

/// The covering category's members and the argument's words, laid out in pixels.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Map {
    pub category: Category,
    pub height: f64,
    pub spots: Vec<Spot>,
}

impl Map {
    #[must_use]
    pub fn without_premises(mut self, lacking: &[Category]) -> Self {
        for spot in &mut self.spots {
            spot.as_lacking = Some(spot.word()).filter(|word| lacking.contains(word));
            (spot.as_premise, spot.nearest, spot.similarity, spot.chance) = (None, None, 0.0, None);
        }
        self
    }

    #[must_use]
    pub fn shaded_by(mut self, chances: &[(Category, f64)]) -> Self {
        for spot in &mut self.spots {
            spot.chance = chances.iter().find(|(name, _)| *name == spot.name).map(|&(_, chance)| chance);
        }
        self
    }
}

impl Spot {
    /// The visitor's own word for it, or else its name.
    pub fn word(&self) -> Category {
        self.as_premise.as_ref().or(self.as_lacking.as_ref()).unwrap_or(&self.name).clone()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub name: Category,
    pub centre: [f64; 2],
    /// The visitor's own word for it, if it is a premise.
    pub as_premise: Option<Category>,
    pub as_lacking: Option<Category>,
    pub is_conclusion: bool,
    pub is_estimated: bool,
    /// The most similar premise, and how similar that is.
    pub nearest: Option<Category>,
    pub similarity: f64,
    /// Its chance of having the property, which then shades it in place of coverage.
    #[serde(skip)]
    pub chance: Option<f64>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Suggested {
    /// Each with its class, best first.
    pub words: Vec<(Category, Option<Category>)>,
    /// Whether Enter takes the first. It never does for a typo, nor for a real word that only starts like it.
    pub takes_first: bool,
}

/// What a class has handed in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ClassCodes {
    /// As its link has it, unless it is the classic lab.
    pub study: Option<String>,
    /// One to a line.
    pub codes: String,
    pub wanted: Wanted,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ClassSummary {
    /// The students in each condition.
    pub in_conditions: Vec<usize>,
    pub chatbots: usize,
    /// The students' answers, by condition and item.
    pub items: Vec<Vec<ItemSummary>>,
    /// Everyone's answers as a results link packs them.
    pub shared: String,
    /// One code for each student and chatbot.
    pub counted: Vec<String>,
    pub uncounted: usize,
}

/// One item's answers so far, for the projector.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ItemSummary {
    pub count: usize,
    /// The mean rating or place, or the share who chose the first argument.
    pub mean: Option<f64>,
    /// The same from 0 for the weakest to 1 for the strongest.
    pub strength: Option<f64>,
    /// In a choice.
    pub votes: Option<Votes>,
}

named_choices! {
    /// What a class's results hold.
    ClassFile, "a part of a class's results" {
        Answers = "answers",
        Similarities = "similarities",
    }
}

impl ClassSummary {
    pub fn students(&self) -> usize {
        self.in_conditions.iter().sum()
    }
}

/// What a new design starts from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Starter {
    Classic,
    Study(StudyId),
    /// Pairs that are generated from a seed.
    Phenomenon(Phenomenon, u32),
}

/// What the import worker is sent. Beside it go the files, then the blobs of the user's similarity tables.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ImportCall {
    /// Each file's name with its codebook, and whether answers under the same headers are joined.
    Read { files: Vec<(String, Codebook)>, joins: bool },
    /// The result codes in a form's export, and nothing else of it.
    Codes,
    /// A study's file, or a table of items, with this name.
    Design(String),
}

/// What the import worker posts. Each call ends with one message that is not `Progress`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ImportPosted {
    Progress {
        done: usize,
        total: usize,
    },
    /// Beside it goes one blob for each card, in order.
    Read(Vec<FileReport>),
    Codes(Result<Vec<FoundCodes>, String>),
    /// The design as its link has it, with notes on how the file was read.
    Design(Result<(String, Vec<String>), String>),
}

/// What was made of one file, or of several that are one study.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FileReport {
    /// Its number in the call.
    pub file: usize,
    pub name: String,
    /// Whether several files were joined, which could also be read one by one.
    pub is_joined: bool,
    pub findings: Option<Findings>,
    pub outcome: Result<Understood, String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Understood {
    pub cards: Vec<Card>,
    pub notes: Vec<String>,
    pub preview: Table,
    /// The first few hundred of `unknown_count`.
    pub unknown: Vec<UnknownWord>,
    pub unknown_count: usize,
}

/// The columns by which a user's ratings are compared.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Grouping {
    pub by: Option<String>,
    pub within: Option<String>,
    /// Whether to describe and test the ratings themselves, besides fitting models to them.
    pub wants_effects: bool,
}
