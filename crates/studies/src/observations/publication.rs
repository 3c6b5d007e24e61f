//! What may be made public of people's answers. Nothing is kept unless it is known to be about the study.

use std::sync::Arc;

use induction::names::squash;

use super::Observations;
use super::trials::{Factor, Trials};

/// Headers that say of a column that it is about the items.
const ABOUT_ITEMS: [&str; 8] =
    ["label", "phenomenon", "phenomenonname", "phenomenontype", "set", "kind", "property", "context"];

impl Observations {
    /// The items and the answers, with the conditions, the items' labels and the `chosen` columns. People are numbered.
    #[must_use]
    pub fn for_publication(&self, chosen: &[String]) -> Self {
        let Some(trials) = &self.trials else { return self.clone() };
        let is_chosen = |name: &str| chosen.iter().any(|wanted| squash(wanted) == squash(name));
        let mut public = Trials::clone(trials);
        public
            .factors
            .retain(|factor| factor.is_condition || is_chosen(&factor.name) || self.is_about_items(trials, factor));
        if !is_chosen("participant") {
            public.participants = (1..=trials.participants.len()).map(|number| format!("P{number}")).collect();
        }
        Self { trials: Some(Arc::new(public)), ..self.clone() }
    }

    /// Under any other header it must prove it: each value is the same for several people, whoever gave the answer.
    fn is_about_items(&self, trials: &Trials, factor: &Factor) -> bool {
        if self.level_of_items(factor).is_none() {
            return false;
        }
        if ABOUT_ITEMS.contains(&squash(&factor.name).as_str()) {
            return true;
        }
        let mut first_at_level = vec![None; factor.levels.len()];
        let mut first_of_person = vec![None; trials.participants.len()];
        let mut is_shared = vec![false; factor.levels.len()];
        let mut varies_within_a_person = false;
        for (&level, participant) in factor.of_trial.iter().zip(&trials.participant_of_trial) {
            let Some(participant) = *participant else { continue };
            is_shared[level as usize] |= *first_at_level[level as usize].get_or_insert(participant) != participant;
            varies_within_a_person |= *first_of_person[participant as usize].get_or_insert(level) != level;
        }
        varies_within_a_person && is_shared.iter().all(|&shared| shared)
    }
}
