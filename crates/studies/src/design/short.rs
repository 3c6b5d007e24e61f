//! Studies that are short enough for one message.

use induction::stats::seeded;
use induction::{Norms, Pair, Phenomenon};
use rand::seq::{IndexedRandom, SliceRandom};

use crate::design::{Design, StarterError};
use crate::{Generator, Item, Observations, Part, Study, bundled};

/// The title of [`fresh_pairs`].
pub const FRESH_TITLE: &str = "Fresh pairs";
const OF_EACH_KIND: usize = 2;
/// As many as Figure 1 keeps.
const CLEAREST: usize = 100;
const SAMPLED: usize = 22;

/// Two generated pairs for each phenomenon, none of which is Table 1's.
pub fn fresh_pairs(seed: u64) -> Design {
    let (generator, mut rng) = (Generator::new(Norms::Leuven.similarities(), seed), seeded(seed, 710));
    let mut pairs: Vec<Pair> = Vec::new();
    for &phenomenon in Phenomenon::ALL {
        let mut clearest = generator.pairs(phenomenon, CLEAREST);
        clearest.retain(|pair| bundled::table1().iter().all(|classic| classic.pair != *pair));
        pairs.extend(clearest.sample(&mut rng, OF_EACH_KIND).cloned());
    }
    Design::of_pairs(FRESH_TITLE, &pairs)
}

/// A whole study if a design can hold it, and else a random few of its items, spread over its labels.
pub fn sample_of(study: &Study, seed: u64) -> Result<Design, StarterError> {
    let first = match (Design::of_study(study), study.parts.first()) {
        (Err(StarterError::TooLarge | StarterError::SeveralTasks), Some(first)) => first,
        (whole, _) => return whole,
    };
    let alike = study.parts.iter().filter(|part| part.task() == first.task());
    let mut items: Vec<&Item> =
        alike.flat_map(|part| &part.observations.items).map(|observed| &observed.item).collect();
    items.shuffle(&mut seeded(seed, 711));
    let mut seen = std::collections::BTreeMap::new();
    let mut turn_of = |item: &Item| *seen.entry(item.label.clone()).and_modify(|turn| *turn += 1).or_insert(0);
    let mut in_turns: Vec<(usize, &Item)> = items.into_iter().map(|item| (turn_of(item), item)).collect();
    in_turns.sort_by_key(|(turn, _)| *turn);
    let mut drawn: Vec<Item> = in_turns.into_iter().take(SAMPLED).map(|(_, item)| item.clone()).collect();
    drawn.sort_by_key(|item| item.stimulus.pair().and_then(|pair| pair.phenomenon));
    let part = Part::new(&first.name, Observations::unanswered(first.task(), drawn));
    Design::of_study(&Study::new(&study.name, &study.title, study.about.clone(), study.people.clone(), vec![part]))
}
