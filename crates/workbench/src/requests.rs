//! Everything that the workbench can be asked, each with the type of its reply.

use classroom::{Answers, LabResult};
use figures::{Report, View, ViewName};
use induction::text::Heard;
use induction::text::phrases::Premises;
use induction::{Answer, Argument, Category, Model, Pair, Parameters, Phenomenon, Property, Setup};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::homework::{Exercise, ExerciseId};
use crate::ids::{LanguageId, ReasonerId, SourceId, StudyId};
use crate::protocol::{
    Answered, Choices, ClassCodes, ClassFile, ClassSummary, Examined, File, Grouping, Opinion, OtherModel, Picker,
    RunStanding, SavedRun, Setting, Starter, Suggested,
};
use crate::{Stop, Workbench};

pub trait Request: Serialize + DeserializeOwned + Clone + PartialEq + Send + Sync + 'static {
    type Reply: Serialize + DeserializeOwned + Clone + Send + Sync + 'static;
    const NAME: &'static str;

    fn answer(&self, workbench: &mut Workbench) -> Result<Self::Reply, Stop>;

    /// Whether it can take long enough to want cancelling.
    fn is_slow(&self) -> bool {
        false
    }
}

macro_rules! requests {
    ($(#[$about:meta])* fn $answer_json:ident, or else $otherwise:expr; $($(#[$meta:meta])* $method:ident: $request:ident { $($field:ident: $type:ty),* } -> $reply:ty $(, slow if $is_slow:expr)?;)+) => {
        $(
            $(#[$meta])*
            #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
            pub struct $request { $(pub $field: $type),* }

            impl Request for $request {
                type Reply = $reply;
                const NAME: &'static str = stringify!($request);

                fn answer(&self, workbench: &mut Workbench) -> Result<$reply, Stop> {
                    workbench.$method($(&self.$field),*)
                }
                $(fn is_slow(&self) -> bool {
                    let is_slow: fn(&Self) -> bool = $is_slow;
                    is_slow(self)
                })?
            }
        )+

        impl Workbench {
            $(#[$about])*
            pub fn $answer_json(&mut self, name: &str, json: &str) -> Result<String, Stop> {
                let garbled = |error: serde_json::Error| Stop::failed(format!("A request was garbled: {error}."));
                match name {
                    $($request::NAME => {
                        let request: $request = serde_json::from_str(json).map_err(garbled)?;
                        serde_json::to_string(&request.answer(self)?).map_err(garbled)
                    })+
                    _ => $otherwise(self, name, json),
                }
            }
        }
    };
}

/// What a report is about.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "there is one in each request")]
pub enum Topic {
    View(View),
    Student(LabResult),

    /// Pasted replies, newest first, to a design or else to Table 1.
    Chatbot {
        study: Option<String>,
        replies: Vec<Answers>,
        /// For the SCM, if not the usual one.
        setting: Option<Setting>,
    },
    /// What the models expect of a design, which is given as its link has it.
    Predictions(String),
    /// How long a design takes, and what a class could detect.
    Plan {
        study: String,
        students: usize,
        effect_size: f64,
    },
}

impl Topic {
    fn is_slow(&self) -> bool {
        use ViewName::{Benchmark, Contrast, Dataset, Evaluation, Explanation, Fit, Pairs, Reproduced, Study};
        let Self::View(view) = self else { return false };
        matches!(
            view.name,
            Benchmark | Contrast | Dataset | Evaluation | Explanation | Fit | Pairs | Reproduced | Study
        )
    }
}

fn no_such_request(_: &mut Workbench, name: &str, _: &str) -> Result<String, Stop> {
    Err(Stop::failed(format!("There is no request called {name}.")))
}

requests! {
    /// Answers only what the playground asks, so that its worker needs no reports, studies or classes.
    fn answer_playground_json, or else no_such_request;

    choices: ListChoices {} -> Choices;
    recorded_answer: RecordedAnswer { model: LanguageId, argument: Argument } -> Option<Answered>;
    /// The most similar argument that the model has a recorded answer to.
    nearest_recorded: NearestRecorded { model: LanguageId, argument: Argument } -> Option<Argument>;
    suggest: Suggest { source: SourceId, text: String } -> Suggested;
    unknown_words: UnknownWords { setting: Setting, words: Vec<Category> } -> Vec<Category>;
    examine: Examine { setting: Setting, argument: Argument, width: u32 } -> Examined;
    other_model: RunModel { model: Model, setting: Setting, argument: Argument, width: u32 } -> OtherModel;
    /// A whole argument as someone typed it. If that was in doubt, they may have `tapped` the words that are its things.
    read_sentence: ReadSentence { text: String, tapped: Vec<usize> } -> Heard;
    read_premises: ReadPremises { text: String } -> Premises;
    read_property: ReadProperty { text: String } -> Property;
    next_premise: NextPremise { setting: Setting, argument: Argument } -> Option<(Category, f64)>;
    illustrated: Illustrated { setting: Setting, arguments: [Argument; 2] } -> Option<Phenomenon>;
    another_pair: AnotherPair { source: SourceId, phenomenon: Phenomenon, seed: u32 } -> Pair;
    /// Supplies the vectors that a failure asked for.
    keep_vectors: KeepVectors { model: String, vectors: Vec<(Category, Vec<f32>)> } -> ();
}

requests! {
    /// Answers a request that came as its name and its JSON. Both ends are from one build.
    fn answer_json, or else Workbench::answer_playground_json;

    /// A report laid out for a width, with at most `max_rows` in each table.
    draw: Draw { topic: Topic, width: u32, max_rows: Option<usize> } -> Report, slow if |draw| draw.topic.is_slow();
    /// A report with its figures, tables, methods and record, as a zip file.
    download: Download { view: View, title: String } -> Vec<u8>, slow if |_| true;
    /// All of one table in a report.
    csv: Csv { topic: Topic, table: String } -> File, slow if |csv| csv.topic.is_slow();
    /// Some models on a user's dataset. With no `width` there are no figures, and no table of strengths.
    compare: Compare { data: String, models: Vec<ReasonerId>, parameters: Parameters, grouping: Grouping, width: Option<u32> }
        -> Report;
    /// A user's dataset, as CSV where it is a table.
    export: Export { data: String } -> File, slow if |_| true;
    /// Every argument that the benchmark puts to a model.
    benchmark_items: BenchmarkItems {} -> Vec<Argument>;
    /// The numbers in the real pages' prose, by name.
    facts: Facts {} -> Vec<(String, String)>;
    exercise: SetExercise { id: ExerciseId } -> Exercise;
    /// A design for a chatbot, as its link has it: from a study, or else of fresh pairs.
    chatbot_study: ChatbotStudy { study: Option<StudyId>, seed: u32 } -> String;
    /// What can be chosen in a view.
    pickers: Pickers { view: View } -> Vec<Picker>;
    /// How far a model has got with a study, and the next `count` arguments to ask it.
    standing: NextTrials { model: String, study: StudyId, run: Option<String>, count: usize } -> RunStanding;
    /// Files answers under their arguments, in the run of that name or else in one that has this setup and study.
    /// The reply is `None` if the named run has been removed.
    add_answers: AddAnswers { study: StudyId, run: Option<String>, setup: Setup, answers: Vec<(Argument, Answer)> }
        -> Option<SavedRun>;
    /// What must be said about a user's dataset before anyone trusts it.
    doubts: Doubts { data: String } -> Report;
    /// Each reasoner on pairs of Table 1's or the ranked arguments.
    opinions: Opinions { reasoners: Vec<ReasonerId>, pairs: Vec<Pair> } -> Vec<Opinion>;
    /// The things of a design that lie outside the class that its arguments imply, each with its own class.
    outsiders: Outsiders { study: String } -> Vec<(Category, Category)>;
    pool_codes: PoolCodes { class: ClassCodes } -> ClassSummary;
    /// A class's answers and its similarity ratings, as datasets to keep. One with no data is left out.
    class_data: ClassData { results: String } -> Vec<SavedRun>, slow if |_| true;
    export_class: ExportClass { results: String, file: ClassFile } -> File, slow if |_| true;
    /// A design, as its link has it.
    start_design: StartDesign { starter: Starter } -> String;
    design_file: DesignFile { study: String } -> File;
}
