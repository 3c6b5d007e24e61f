//! Category-based induction: told that mice have sesamoid bones, do you think possums do?
//!
//! An argument goes in and a score comes out, from a cognitive model on a table of similarities, or from a language
//! model's answer to a prompt. The crate touches no file, network or clock, and gives the same results natively and in
//! WebAssembly. It follows Han, Ransom, Perfors and Kemp (2022), after Osherson, Smith, Wilkie, López and Shafir (1990).
//!
//! Every reasoner, human or not, gives [`Responses`].

mod argument;
pub mod digits;
pub mod everyday;
pub mod features;
pub mod limits;
pub mod models;
pub mod names;
pub mod prompt;
pub mod protocol;
mod responses;
mod score;
pub mod similarity;
pub mod stats;
pub mod stored;
pub mod text;

pub use argument::agreement::capitalise;
pub use argument::category::Category;
pub use argument::error::ArgumentError;
pub use argument::framing::{Context, FramingError, Property};
pub use argument::kind::PropertyKind;
pub use argument::lines::Line;
pub use argument::phenomenon::Phenomenon;
pub use argument::stimulus::{Pair, Stimulus};
pub use argument::{Argument, list_in_words};
pub use models::{Alpha, CognitiveModel, Model, Parameter, Parameters, ScoreError, Scorer};
pub use prompt::answer::{Answer, MESSAGE_SLOT, Rule, Setup, model_label, public_name};
pub use prompt::ratings::RepeatedRating;
pub use prompt::{Prompt, PromptError, PromptName, Question, Reading};
pub use responses::{Kind, Origin, Reasoner, Responses};
pub use score::{LOW_ANSWER_MASS, Outcome, Preference, Score, logistic};
pub use similarity::norms::Norms;
pub use similarity::table::{Metric, Representation, Similarities};
pub use similarity::taxonomy::{ANIMAL_CLASSES, Membership, OSHERSON_MAMMALS, Taxonomy, TaxonomyError};
