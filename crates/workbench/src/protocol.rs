//! What the page asks and what it is told, as JSON. The page and its workers always come from one build.

use figures::map::MapLayout;
use figures::{Figure, Report, Table, View};
use induction::dataset::UnknownWord;
use induction::lab::{LabResult, Problem, Wanted};
use induction::layout::{Layout, Options};
use induction::models::{Alternative, Match, ScmWorking};
use induction::stats::Interval;
use induction::{Alpha, Answer, Argument, Category, Lambda, Origin, Pair, Phenomenon, Reasoner, Setup, named_choices};
use serde::{Deserialize, Serialize};

/// Starts the id of a user's dataset.
pub const OWN: &str = "own:";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Request {
    View {
        view: View,
        width: u32,
    },
    /// All of one table in the report that another request gives.
    Csv {
        of: Box<Request>,
        table: String,
    },
    /// A user's dataset, as CSV where it is a table.
    Export(String),
    /// The numbers in the story's prose, by name.
    Facts,
    Choices,
    /// Adds answers to the run in the user's dataset of this name, which is begun if need be, and says what to ask next.
    /// `on` is the id of a dataset or of the follow-up's people; without it the run is of the paper.
    ContinueRun {
        name: String,
        on: Option<String>,
        answered: Option<(Setup, Vec<Answer>)>,
        next_count: usize,
    },
    /// Each reasoner on pairs of Table 1's or the ranked arguments.
    Opinions {
        reasoners: Vec<String>,
        pairs: Vec<Pair>,
    },
    Recorded {
        model: String,
        argument: Argument,
    },
    /// A source's words, each with its class.
    Vocabulary(String),
    Examine {
        setting: Setting,
        argument: Argument,
        width: u32,
    },
    NextPremise {
        setting: Setting,
        argument: Argument,
        alpha: Alpha,
    },
    Illustrated {
        setting: Setting,
        arguments: [Argument; 2],
    },
    AnotherPair {
        source: String,
        phenomenon: Phenomenon,
        seed: u64,
    },
    /// Supplies what [`Failure::NeedsVectors`] asked for.
    Vectors {
        model: String,
        vectors: Vec<(Category, Vec<f32>)>,
    },
    Student {
        result: LabResult,
        width: u32,
    },
    Class {
        text: String,
        wanted: Wanted,
        width: u32,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Report(Report),
    File { name: String, text: String },
    Facts(Vec<(String, String)>),
    Choices(Choices),
    RunStep(RunStep),
    Opinions(Vec<Opinion>),
    Recorded(Option<Box<RecordedAnswer>>),
    Vocabulary(Vec<(Category, Option<Category>)>),
    Examined(Box<Examined>),
    NextPremise(Option<(Category, f64)>),
    Illustrated(Option<Phenomenon>),
    Pair(Pair),
    Class(ClassSummary),
    Done,
}

impl Reply {
    pub fn report_mut(&mut self) -> Option<&mut Report> {
        match self {
            Self::Report(report) | Self::Class(ClassSummary { report, .. }) => Some(report),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    /// A live embedding model must first be asked for these words.
    NeedsVectors { model: String, words: Vec<Category> },
    /// A sentence for the visitor.
    Message(String),
}

/// What the data worker is sent, with the datasets' blobs beside it in the same order.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub request: Request,
    pub datasets: Vec<Card>,
}

/// What the data worker posts. Each call ends with one `Finished`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Posted {
    Progress { done: usize, total: usize },
    Finished(Result<Reply, Failure>),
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
}

impl Card {
    pub fn id(&self) -> String {
        format!("{OWN}{}", self.name)
    }

    /// Whether it holds GPT-3's answers or embeddings, from the authors' files.
    pub fn is_gpt3(&self) -> bool {
        self.model.as_deref() == Some("text-davinci-001")
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub id: String,
    pub label: String,
}

/// What the site has recorded.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    pub runs: Vec<Choice>,
    /// By hub id.
    pub models: Vec<Choice>,
    pub representations: Vec<Choice>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Opinion {
    pub reasoner: Reasoner,
    /// For each pair: the stronger argument's strength, then the weaker's.
    pub strengths: Vec<[Option<f64>; 2]>,
    pub shares: Vec<Option<f64>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RecordedAnswer {
    pub setup: Setup,
    pub answer: Answer,
    pub origin: Origin,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RunStep {
    /// The dataset to keep in place of the old one, if answers were added.
    pub stored: Option<String>,
    /// The next arguments to ask, whose answers must come back in this order. Empty when the run is finished.
    pub next: Vec<Argument>,
    pub done: usize,
    pub total: usize,
}

/// How the playground's cognitive models read an argument.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub source: String,
    pub stand_ins: bool,
    /// Classes that the visitor gave to words outside the norms.
    pub classes: Vec<(Category, Category)>,
    pub lambda: Lambda,
}

/// Why the SCM cannot score an argument, and the ways out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trouble {
    pub message: String,
    /// The word at fault, if one is.
    pub word: Option<Category>,
    pub suggestions: Vec<Category>,
    pub alternative: Alternative,
    /// Whether Table 1's stand-ins would help.
    pub has_stand_in: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BayesWorking {
    pub strength: f64,
    pub p_premises: f64,
    pub p_premises_and_conclusion: f64,
    pub tree: Figure,
}

/// Every cognitive model on one argument.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Examined {
    pub scm: Result<ScmWorking, Trouble>,
    /// The strength, with no match if the premises entail the conclusion.
    pub maxsim: Option<(f64, Option<Match>)>,
    pub sumsim: Option<Match>,
    pub bayes: Option<BayesWorking>,
    /// The covering category's members, in the order of the SCM's coverage term.
    pub map: Option<MapLayout>,
    /// Each premise, and its name in the source: its stand-in, or its long name.
    pub premise_names: Vec<(Category, Category)>,
    /// The conclusion's name in the source.
    pub conclusion_name: Category,
    /// Stand-ins, a widened category and the like, as sentences.
    pub remarks: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ClassSummary {
    pub students: usize,
    /// For each row of Table 1: the votes for the stronger argument, and the exact interval of their share.
    pub votes: Vec<(usize, Interval)>,
    /// The first few hundred of `problem_count`.
    pub problems: Vec<Problem>,
    pub problem_count: usize,
    pub report: Report,
}

/// What the import worker is sent. Beside it go the files, then the blobs of the user's similarity tables.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ImportCall {
    /// Each file's name, with the user's corrections.
    Read(Vec<(String, Options)>),
    /// One table as plain lines, for finding result codes in a form's export.
    AsText,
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
    Text(Result<String, String>),
}

/// What was made of one file, or of a folder of raters' files.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FileReport {
    /// Its number in the call.
    pub file: usize,
    pub name: String,
    pub layout: Option<Layout>,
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
