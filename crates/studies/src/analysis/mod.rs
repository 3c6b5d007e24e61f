//! From responses and similarities to results. Nothing here knows what kind of reasoner it is looking at.

mod answers;
mod contrast;
mod effects;
mod explain;
mod fit;
mod inference;
mod spread;
mod standings;
mod summary;
mod verdict;
mod votes;
mod within_classes;

pub use self::answers::AnswerCounts;
pub use self::contrast::{Contrast, Disagreement, disagreements, separating_pairs};
pub use self::effects::Effects;
pub use self::explain::{Candidate, ExplainError, Explanation, explain, explain_beside, fit_held_out};
pub use self::fit::{
    DomainFit, Fit, HybridFit, Point, Rankings, Uncorrelated, alpha_curve, domain_fits, hybrid_fit, ranking_fit,
};
pub use self::inference::{Effect, Hypothesis, Place, Test};
pub use self::spread::{Spread, spreads};
pub use self::standings::{Standing, Standings};
pub use self::summary::{BestAccount, Catalogue, RecordedRepresentation, RecordedRun, Summary};
pub use self::verdict::{Design, Finding, Tally, Verdict, findings};
pub use self::votes::Votes;
pub use self::within_classes::WithinClasses;
