//! A study is a design with its observations, if it has any. The paper, the class lab, a student's own study and an
//! opened file are all a [`Study`], so the same code puts each to a model and analyses it.
//!
//! ```
//! use induction::{CognitiveModel, Norms, Scorer};
//! use studies::analysis::ranking_fit;
//! use studies::{RankedSet, bundled};
//!
//! // How well does the Similarity-Coverage Model predict people's ranking of 36 arguments about horses?
//! let scorer = Scorer::new(Norms::Osherson.similarities());
//! let scm = scorer.responses(CognitiveModel::default(), bundled::classic_arguments());
//! let fit = ranking_fit(&scm, RankedSet::Specific).pearson().expect("the strengths vary");
//! assert_eq!(format!("{:.2}", fit.r), "0.95");
//! ```

pub mod analysis;
pub mod benchmark;
pub mod bundled;
pub mod dataset;
pub mod design;
mod item;
mod observations;
mod run;
pub mod stats;
pub mod stimuli;
mod stored;
mod study;

pub use item::{Condition, Item, Task};
pub use observations::scale::{Scale, ScaleError};
pub use observations::trials::{Factor, Trials};
pub use observations::{Observations, Observed};
pub use run::{Agreement, Presentation, Record, Run, UnaskedError};
pub use stimuli::{Generator, RankedSet, Stimuli};
pub use study::{Measure, Part, Published, Study, effect};
