//! Does a reasoner show a phenomenon? Its share of pairs won is set beside that of reasoners that only like words.
//!
//! Pairs share words, so they are not independent, and a sign test would find effects that are not there.

use std::collections::BTreeMap;

use induction::stats::{Interval, SEED, median, seeded};
use induction::{Argument, Category, Outcome, Pair, Phenomenon, Responses, Similarities, Taxonomy, named_choices};
use rand::RngExt;
use rand_distr::StandardNormal;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Generator;
use crate::stimuli::crossed_pairs;

const NULL_REASONERS: usize = 1_000;
const NULL_NOISE: f64 = 0.1;

named_choices! {
    /// How pairs were made, which decides what is counted.
    #[derive(Default)]
    Design, "a design" {
        /// Each pair counts once.
        #[default]
        Paper = "paper",
        /// Each set of four pairs counts once, by the sum of its leads.
        Crossed = "crossed",
    }
}

impl Design {
    /// The phenomena that it has pairs for.
    pub fn phenomena(self) -> &'static [Phenomenon] {
        match self {
            Self::Paper => Phenomenon::ALL,
            Self::Crossed => &[Phenomenon::DiversityGeneral, Phenomenon::DiversitySpecific],
        }
    }

    /// `count` pairs for each `wanted` phenomenon, or in the crossed design about that many sets.
    pub fn pairs(self, source: &Similarities, seed: u64, count: usize, wanted: &[Phenomenon]) -> Vec<Pair> {
        let mut pairs = Vec::new();
        if self == Self::Crossed {
            pairs = crossed_pairs(source, seed, count);
            pairs.retain(|pair| pair.phenomenon.is_some_and(|phenomenon| wanted.contains(&phenomenon)));
        } else {
            let generator = Generator::new(source, seed);
            for &phenomenon in Phenomenon::ALL.iter().filter(|phenomenon| wanted.contains(phenomenon)) {
                pairs.extend(generator.pairs(phenomenon, count));
            }
        }
        pairs
    }
}

named_choices! {
    /// Where a reasoner's share of wins lies against the null reasoners' central 95%.
    Verdict, "a verdict" {
        Shows = "shows",
        Reverses = "reverses",
        Unclear = "unclear",
        /// More than a fifth of the pairs are tied or missing.
        NotMeasurable = "not measurable",
    }
}

/// Counts of pairs, or of sets in the crossed design.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub won: usize,
    pub lost: usize,
    pub tied: usize,
    pub missing: usize,
    /// Counted among the others too.
    pub saturated: usize,
}

impl Tally {
    /// A reasoner's outcomes on some pairs.
    pub fn of<'a>(responses: &Responses, pairs: impl IntoIterator<Item = &'a Pair>) -> Self {
        let mut tally = Self::default();
        for pair in pairs {
            tally.add(responses.preference(pair).outcome());
        }
        tally
    }

    pub fn add(&mut self, outcome: Outcome) {
        *match outcome {
            Outcome::Won => &mut self.won,
            Outcome::Lost => &mut self.lost,
            Outcome::Tied => &mut self.tied,
            Outcome::Missing => &mut self.missing,
        } += 1;
    }

    pub fn total(&self) -> usize {
        self.won + self.lost + self.tied + self.missing
    }

    /// Ties and missing pairs apart.
    pub fn share_won(&self) -> Option<f64> {
        let decided = self.won + self.lost;
        (decided > 0).then(|| self.won as f64 / decided as f64)
    }
}

/// One reasoner on one phenomenon's pairs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub phenomenon: Option<Phenomenon>,
    pub design: Design,
    /// `None` for all classes together.
    pub class: Option<Category>,
    pub tally: Tally,
    pub median_preference: Option<f64>,
    /// The central 95% of the null reasoners' shares, on the pairs that this reasoner decided.
    pub null_range: Option<Interval>,
}

impl Finding {
    pub fn verdict(&self) -> Verdict {
        match self.tally.share_won().zip(self.null_range) {
            _ if 5 * (self.tally.tied + self.tally.missing) > self.tally.total() => Verdict::NotMeasurable,
            Some((share, null)) if share > null.high => Verdict::Shows,
            Some((share, null)) if share < null.low => Verdict::Reverses,
            Some(_) => Verdict::Unclear,
            None => Verdict::NotMeasurable,
        }
    }
}

/// What is counted once: a pair, or a crossed set.
struct Unit<'a> {
    pairs: Vec<&'a Pair>,
    class: Option<&'a Category>,
    outcome: Outcome,
    saturated: bool,
    shares: Vec<f64>,
}

/// For each design and phenomenon among `pairs`: the overall finding, then one for each class in `taxonomy`.
pub fn findings(responses: &Responses, pairs: &[Pair], taxonomy: &Taxonomy) -> Vec<Finding> {
    let mut groups: BTreeMap<_, BTreeMap<usize, Vec<&Pair>>> = BTreeMap::new();
    for (index, pair) in pairs.iter().enumerate() {
        let (design, unit) = pair.set.map_or((Design::Paper, index), |set| (Design::Crossed, set as usize));
        groups.entry((design, pair.phenomenon)).or_default().entry(unit).or_default().push(pair);
    }
    let mut findings = Vec::new();
    for ((design, phenomenon), grouped) in groups {
        let units: Vec<Unit> = grouped.into_values().map(|pairs| judge(responses, pairs, taxonomy)).collect();
        let present = |class: &&Category| units.iter().any(|unit| unit.class == Some(class));
        let classes: Vec<Option<&Category>> =
            std::iter::once(None).chain(taxonomy.classes().filter(present).map(Some)).collect();
        for (class, null_wins) in classes.iter().zip(null_wins(&units, &classes)) {
            let counted = units.iter().filter(|unit| class.is_none() || unit.class == *class);
            let mut tally =
                Tally { saturated: counted.clone().filter(|unit| unit.saturated).count(), ..Tally::default() };
            counted.clone().for_each(|unit| tally.add(unit.outcome));
            let decided = (tally.won + tally.lost) as f64;
            findings.push(Finding {
                phenomenon,
                design,
                class: class.cloned(),
                tally,
                median_preference: median(counted.flat_map(|unit| unit.shares.iter().copied())),
                null_range: Interval::central(
                    null_wins.into_iter().filter(|_| decided > 0.0).map(|wins| wins / decided).collect(),
                ),
            });
        }
    }
    findings
}

fn judge<'a>(responses: &Responses, pairs: Vec<&'a Pair>, taxonomy: &'a Taxonomy) -> Unit<'a> {
    let preferences: Vec<_> = pairs.iter().map(|pair| responses.preference(pair)).collect();
    let lead = [0, 1].map(|end| preferences.iter().map(|preference| preference.lead[end]).sum());
    Unit {
        class: taxonomy.class_of(&pairs[0].stronger.premises()[0]),
        outcome: Outcome::of_lead(lead),
        saturated: preferences.iter().all(|preference| preference.saturated),
        shares: preferences.iter().filter_map(|preference| preference.share).collect(),
        pairs,
    }
}

/// What a null reasoner draws one standard normal number for.
#[derive(PartialEq, Eq, Hash)]
enum Draw<'a> {
    AsPremise(&'a Category),
    AsConclusion(&'a Category),
    Noise(&'a Argument),
}

/// For each of `classes`, how many of the decided units each null reasoner wins.
fn null_wins(units: &[Unit], classes: &[Option<&Category>]) -> Vec<Vec<f64>> {
    // A unit's lead is a weighted sum of draws, so it is written out once and evaluated for every null reasoner.
    let mut slots: FxHashMap<Draw, usize> = FxHashMap::default();
    let mut leads = Vec::new();
    for unit in units.iter().filter(|unit| matches!(unit.outcome, Outcome::Won | Outcome::Lost)) {
        let mut terms = Vec::new();
        for (argument, sign) in unit.pairs.iter().flat_map(|pair| [(&pair.stronger, 1.0), (&pair.weaker, -1.0)]) {
            // Only species have weights. One for "animal" would decide every specificity pair at once.
            let conclusion = Some(argument.conclusion()).filter(|word| !word.is_class());
            let words = argument.premises().iter().map(Draw::AsPremise).chain(conclusion.map(Draw::AsConclusion));
            for (draw, weight) in words.map(|word| (word, sign)).chain([(Draw::Noise(argument), sign * NULL_NOISE)]) {
                let next = slots.len();
                terms.push((*slots.entry(draw).or_insert(next), weight));
            }
        }
        leads.push((classes.iter().position(|class| class.is_some() && *class == unit.class), terms));
    }
    let mut rng = seeded(SEED, 300);
    let mut draws = vec![0.0_f64; slots.len()];
    let mut wins = vec![Vec::with_capacity(NULL_REASONERS); classes.len()];
    for reasoner in 0..NULL_REASONERS {
        wins.iter_mut().for_each(|class_wins| class_wins.push(0.0));
        draws.fill_with(|| rng.sample(StandardNormal));
        let won = leads
            .iter()
            .filter(|(_, terms)| terms.iter().map(|&(slot, weight)| weight * draws[slot]).sum::<f64>() > 0.0);
        for row in won.flat_map(|(class_row, _)| class_row.iter().copied().chain([0])) {
            wins[row][reasoner] += 1.0;
        }
    }
    wins
}
