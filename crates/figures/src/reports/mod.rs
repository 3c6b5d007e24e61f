//! Whole analyses, as the page shows them and the program writes them.

mod benchmark;
mod changes;
mod chatbot;
mod class;
mod comparison;
mod cover_stories;
mod effects;
mod evaluation;
mod explanation;
mod fits;
mod models;
mod own_study;
mod ratings;
mod reproduction;
mod study;

pub use self::benchmark::{Beside, Entrant, benchmark_items, entrant_report, standings};
pub use self::chatbot::{Agreement, Compared, PastedResults};
pub use self::class::{AlphaCurve, Replication, alpha_figure, each_person, replication, student_figure};
pub use self::comparison::{add_labels, contrast, strengths};
pub use self::cover_stories::{EffectResults, Shifted};
pub use self::effects::{EffectsReport, by_label, diversity_groups};
pub use self::evaluation::{Evaluation, PairFindings};
pub use self::explanation::explanation;
pub use self::fits::{Fits, GroupFits, fit_sentence};
pub use self::models::{Recorded, accounts, models, prompts};
pub use self::own_study::{PooledChatbot, Predicted, chances, chatbots, predictions};
pub use self::ratings::repeated_ratings;
pub use self::reproduction::{accuracy, agreement, fit_to_inductions, formulae, provenance, reproduction};
pub use self::study::{PartResults, StudyResults};
