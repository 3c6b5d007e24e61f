//! Aids to seeing coverage: a map of a category, and the premise that would add most.

use super::map;
use crate::{Argument, Category, CognitiveModel, Scorer, Similarities};

/// Where each member of a class lies on a plane, by classical scaling of 1 − similarity.
///
/// `None` when the class is too large to map, or the source lacks one of its pairs.
pub fn map_positions(source: &Similarities, class: &Category) -> Option<Vec<[f64; 2]>> {
    map::positions(source, source.taxonomy().members(*source.taxonomy().find(class).first()?))
}

/// The member of `class` that, as one more premise, makes the argument strongest. The conclusion itself is barred.
pub fn best_next_premise(
    scorer: &Scorer,
    model: CognitiveModel,
    argument: &Argument,
    class: &Category,
) -> Option<(Category, f64)> {
    let taxonomy = scorer.source().taxonomy();
    let is_unused =
        |member: &&Category| !argument.categories().any(|word| taxonomy.find(word) == taxonomy.find(member));
    let with_member = |member: &Category| {
        let longer = argument.with_premise(member.clone()).ok()?;
        Some((member.clone(), scorer.strength(model, &longer).ok()?))
    };
    taxonomy.members_of(class).into_iter().filter(is_unused).filter_map(with_member).max_by(|a, b| a.1.total_cmp(&b.1))
}
