//! Whole analyses, as the page shows them and the program writes them.

mod class;
mod comparison;
mod evaluation;
mod explanation;
mod follow_up;
mod models;
mod reproduction;

pub use self::class::{class_report, student_figure};
pub use self::comparison::{comparison, contrast, fit_table};
pub use self::evaluation::{Evaluation, pair_findings};
pub use self::explanation::explanation;
pub use self::follow_up::{diversity_2024, follow_up};
pub use self::models::{accounts, models, prompts};
pub use self::reproduction::{provenance, reproduction, reproduction_2024};
