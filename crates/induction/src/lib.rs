//! Category-based induction.

mod answer;
mod argument;
pub mod lexicon;
pub mod limits;
pub mod names;
pub mod phrases;
mod prompt;
pub mod protocol;
mod score;

pub use answer::{Answer, MESSAGE_SLOT, Rule, Setup, model_label};
pub use argument::{Argument, ArgumentError, Category, list_in_words};
pub use prompt::{Prompt, PromptError, PromptName, Question, Reading, capitalise};
pub use score::{LOW_ANSWER_MASS, Outcome, Preference, Score, logistic};
