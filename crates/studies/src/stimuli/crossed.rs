//! The crossed design: a test of diversity in which a liking for particular words cancels out.
//!
//! Take two close couples (a, b) and (c, d) that lie far apart. Compare a + c with a + b, and b + d with c + d, in
//! both orders of premises. Each word then occurs equally often on the diverse side and on the narrow side.

use induction::stats::seeded;
use induction::{Category, Pair, Phenomenon, Similarities};
use rand::seq::{IndexedRandom, SliceRandom};

use super::generator::{argument, stimulus_classes};

/// Past this many close couples in a class, only the closest are combined: the sets grow with their square.
const MAX_COUPLES: usize = 1_000;

/// Every [a, b, c, d] in a class: both couples in the top tenth of its similarities, all four others under the median.
pub fn crossed_sets<'a>(source: &'a Similarities, class: &Category) -> Vec<[&'a Category; 4]> {
    let taxonomy = source.taxonomy();
    let members = taxonomy.find(class).first().map_or(&[][..], |&class| taxonomy.members(class));
    let couples_of =
        |(at, &a): (usize, &usize)| members[at + 1..].iter().filter_map(move |&b| Some((source.at(a, b)?, [a, b])));
    let couples = || members.iter().enumerate().flat_map(couples_of);
    let mut values: Vec<f64> = couples().map(|(similarity, _)| similarity).collect();
    let Some(last) = values.len().checked_sub(1) else { return Vec::new() };
    // With quantiles that interpolate, these two ranks decide "at least the 90th" and "under the 50th".
    let ranks = [(9 * last).div_ceil(10).max(last.saturating_sub(MAX_COUPLES)), last.div_ceil(2)];
    let [close, far] = ranks.map(|rank| *values.select_nth_unstable_by(rank, f64::total_cmp).1);
    let mut closest: Vec<(f64, [usize; 2])> = couples().filter(|couple| couple.0 >= close).collect();
    closest.sort_by(|x, y| x.0.total_cmp(&y.0));
    let close_couples: Vec<[usize; 2]> = closest.iter().rev().take(MAX_COUPLES).map(|couple| couple.1).collect();
    let are_apart = |one: [usize; 2], other: [usize; 2]| {
        one.iter().all(|&x| other.iter().all(|&y| x != y && source.at(x, y).is_some_and(|similarity| similarity < far)))
    };
    let mut sets = Vec::new();
    for (at, &[a, b]) in close_couples.iter().enumerate() {
        let partners = close_couples[at + 1..].iter().filter(|&&other| are_apart([a, b], other));
        sets.extend(partners.map(|&[c, d]| [a, b, c, d].map(|item| taxonomy.name(item))));
    }
    sets
}

/// About `count` sets of four pairs for each kind of diversity, drawn equally from the classes.
pub fn crossed_pairs(source: &Similarities, seed: u64, count: usize) -> Vec<Pair> {
    let taxonomy = source.taxonomy();
    let classes: Vec<_> = stimulus_classes(source)
        .into_iter()
        .map(|class| taxonomy.name(class))
        .map(|class| (class, crossed_sets(source, class)))
        .filter(|(_, sets)| !sets.is_empty())
        .collect();
    let scarcest = classes.iter().map(|(_, sets)| sets.len()).min().unwrap_or(0);
    let per_class = count.div_ceil(classes.len().max(1)).min(scarcest);
    let mut pairs = Vec::new();
    for phenomenon in [Phenomenon::DiversityGeneral, Phenomenon::DiversitySpecific] {
        let mut rng = seeded(seed, 100 + phenomenon as u64);
        let mut number = 0;
        for (class, sets) in &classes {
            for mut set in sets.sample(&mut rng, per_class).copied().collect::<Vec<_>>() {
                set[..2].shuffle(&mut rng);
                set[2..].shuffle(&mut rng);
                let others: Vec<&Category> =
                    taxonomy.members_of(class).into_iter().filter(|member| !set.contains(member)).collect();
                let conclusion =
                    if phenomenon == Phenomenon::DiversityGeneral { Some(class) } else { others.choose(&mut rng) };
                let Some(conclusion) = conclusion else { continue };
                let [a, b, c, d] = set;
                number += 1;
                pairs.extend([([a, c], [a, b]), ([c, a], [b, a]), ([b, d], [c, d]), ([d, b], [d, c])].map(
                    |(diverse, narrow)| Pair {
                        set: Some(number),
                        ..Pair::new(phenomenon, argument(&diverse, conclusion), argument(&narrow, conclusion))
                    },
                ));
            }
        }
    }
    pairs
}
