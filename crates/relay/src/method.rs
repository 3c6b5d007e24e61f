//! The versions of the way in which models are asked and read, and which earlier answers still count.

use induction::{Answer, Rule};

use crate::ModelSpec;
use crate::presets::Preset;
use crate::service::Draw;

/// Local models' answers, all vectors, and services' answers in releases 0.1.0 and 0.2.0.
pub const FIRST: u32 = 1;
/// Raise this when a service would be asked or read differently, and say in [`still_counts`] what is unharmed.
pub const AT_SERVICES: u32 = 2;

/// Twenty floors of −100, pooled, come to less than this.
const ABOVE_ANY_FLOOR: f64 = -97.0;
/// With less than this on Yes and No, most of the probability may have been on a spelling that was missed.
const LEAST_POOLED_MASS: f64 = 0.5;

/// Tells whether an answer under the [`FIRST`] method is one that today's would also have given. None if none is.
pub fn still_counts(spec: &ModelSpec, owner: &Preset, draw: Draw, is_yes_no: bool) -> Option<fn(&Answer) -> bool> {
    let had_any_host = owner.chooses_a_host && !spec.extra.contains_key("provider");
    let was_cut_off = draw == Draw::Random && owner.cut_offs.is_some();
    Some(match (is_yes_no, spec.chosen_rule()) {
        _ if !spec.is_service() => |_| true,
        _ if had_any_host || was_cut_off => return None,
        // Such a key is from 0.2.0, which read floors and signs for a space rightly.
        (true, _) if spec.service.is_some() => |_| true,
        (true, Rule::Exact) => has_both_words,
        (true, Rule::Pooled) => |answer| has_both_words(answer) && is_mostly_yes_or_no(answer),
        (false, _) => |answer| !matches!(*answer, Answer::LogProbability(log_p) if log_p <= ABOVE_ANY_FLOOR),
    })
}

/// Release 0.1.0 took a floor for a measurement, and did not find Yes in "ĠYes".
fn has_both_words(answer: &Answer) -> bool {
    matches!(*answer, Answer::YesNo { log_p_yes, log_p_no } if log_p_yes.min(log_p_no) > ABOVE_ANY_FLOOR)
}

fn is_mostly_yes_or_no(answer: &Answer) -> bool {
    matches!(*answer, Answer::YesNo { log_p_yes, log_p_no } if log_p_yes.exp() + log_p_no.exp() >= LEAST_POOLED_MASS)
}
