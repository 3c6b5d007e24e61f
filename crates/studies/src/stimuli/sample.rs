use induction::stats::seeded;
use induction::{Argument, Similarities};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

use super::generator::{argument, stimulus_classes};

/// Up to `count` distinct arguments that no model chose, taking the classes in turn.
///
/// Each has one to three premises from one class. A quarter conclude about the class, and the rest about a species.
pub fn random_arguments(source: &Similarities, seed: u64, count: usize) -> Vec<Argument> {
    let taxonomy = source.taxonomy();
    let mut rng = seeded(seed, 200);
    let mut seen = FxHashSet::default();
    let draw = |class| {
        let species = taxonomy.members(class).sample_array::<_, 4>(&mut rng)?.map(|item| taxonomy.name(item));
        let premise_count = rng.random_range(1..=3_u8);
        let conclusion = if rng.random_bool(0.25) { taxonomy.name(class) } else { species[3] };
        Some(argument(&species[..usize::from(premise_count)], conclusion))
    };
    let draws = stimulus_classes(source).into_iter().cycle().take(count.saturating_mul(10)).filter_map(draw);
    draws.filter(|argument| seen.insert(argument.clone())).take(count).collect()
}
