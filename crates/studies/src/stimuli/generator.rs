//! Figure 1's generated pairs, with the paper's controls.

use induction::similarity::taxonomy::NodeId;
use induction::stats::seeded;
use induction::{Argument, Category, CognitiveModel, Outcome, Pair, Phenomenon, Scorer, Similarities};
use rand::Rng;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

/// The paper keeps 100 pairs of 2,000.
const CANDIDATES: usize = 2_000;
const CANDIDATES_PER_PAIR: usize = 20;
/// Draws for each candidate before giving up on a source whose ties defeat the controls.
const DRAWS_PER_CANDIDATE: usize = 5;
/// The largest template names four species.
const SMALLEST_CLASS: usize = 4;

/// The classes that stimuli are drawn from: the animals if the source has them, as in the paper, or else all.
pub(super) fn stimulus_classes(source: &Similarities) -> Vec<NodeId> {
    let taxonomy = source.taxonomy();
    let mut classes = taxonomy.lowest_classes();
    classes
        .retain(|&class| taxonomy.members(class).len() >= SMALLEST_CLASS && source.covers_all(taxonomy.members(class)));
    let is_animal =
        |class: &NodeId| taxonomy.parent(*class).is_some_and(|parent| taxonomy.name(parent).name() == "animal");
    if classes.iter().any(is_animal) {
        classes.retain(is_animal);
    }
    classes
}

pub(super) fn argument(premises: &[&Category], conclusion: &Category) -> Argument {
    Argument::new(premises.iter().copied().cloned().collect(), conclusion.clone())
        .expect("a template has a few premises")
}

/// Makes pairs that follow Table 1's rows. The same seed gives the same pairs on every platform.
///
/// ```
/// use studies::Generator;
/// use induction::{Norms, Phenomenon};
///
/// let pairs = Generator::new(Norms::Leuven.similarities(), 2022).pairs(Phenomenon::Typicality, 100);
/// assert_eq!(pairs.len(), 100);
/// ```
#[derive(Debug)]
pub struct Generator<'a> {
    scorer: Scorer<'a>,
    classes: Vec<NodeId>,
    seed: u64,
}

impl<'a> Generator<'a> {
    pub fn new(source: &'a Similarities, seed: u64) -> Self {
        Self { scorer: Scorer::new(source), classes: stimulus_classes(source), seed }
    }

    /// `count` pairs for each phenomenon, in the order of Table 1.
    pub fn all_pairs(&self, count: usize) -> Vec<Pair> {
        Phenomenon::ALL.iter().flat_map(|&phenomenon| self.pairs(phenomenon, count)).collect()
    }

    /// The `count` distinct pairs with the largest SCM difference, or fewer if the source cannot give that many.
    pub fn pairs(&self, phenomenon: Phenomenon, count: usize) -> Vec<Pair> {
        let by_rule = matches!(
            phenomenon,
            Phenomenon::Specificity | Phenomenon::NonmonotonicityGeneral | Phenomenon::NonmonotonicitySpecific
        );
        let mut rng = seeded(self.seed, phenomenon as u64);
        let wanted = CANDIDATES.max(count.saturating_mul(CANDIDATES_PER_PAIR));
        let candidates = (0..wanted.saturating_mul(DRAWS_PER_CANDIDATE))
            .filter_map(|_| self.candidate(phenomenon, &mut rng))
            .take(wanted);
        let mut seen = FxHashSet::default();
        let is_new = |pair: &Pair| seen.insert(pair.arguments().map(in_any_order));
        if by_rule {
            return candidates.filter(is_new).take(count).collect();
        }
        let lead = |pair: Pair| Some((self.scm(&pair.stronger)? - self.scm(&pair.weaker)?, pair));
        let mut ranked: Vec<(f64, Pair)> =
            candidates.filter_map(lead).filter(|&(lead, _)| Outcome::of_lead([lead; 2]) == Outcome::Won).collect();
        // Positive numbers have the order of their bits, and sorting keys spares moving the pairs about.
        ranked.sort_by_cached_key(|(lead, _)| std::cmp::Reverse(lead.to_bits()));
        ranked.into_iter().map(|(_, pair)| pair).filter(is_new).take(count).collect()
    }

    fn scm(&self, argument: &Argument) -> Option<f64> {
        self.scorer.strength(CognitiveModel::default(), argument).ok()
    }

    /// One random pair on the phenomenon's template, unless this draw fails its controls.
    fn candidate(&self, phenomenon: Phenomenon, rng: &mut impl Rng) -> Option<Pair> {
        let taxonomy = self.scorer.source().taxonomy();
        let class_node = *self.classes.choose(rng)?;
        let class = taxonomy.name(class_node);
        let [a, b, c, d] = taxonomy.members(class_node).sample_array(rng)?.map(|item| taxonomy.name(item));
        let mut outsider = || {
            let siblings = self
                .classes
                .iter()
                .filter(|&&other| other != class_node && taxonomy.parent(other) == taxonomy.parent(class_node));
            let other = **siblings.collect::<Vec<_>>().choose(rng)?;
            taxonomy.members(other).choose(rng).map(|&item| taxonomy.name(item))
        };
        let [stronger, weaker] = match phenomenon {
            Phenomenon::Similarity => self.as_scm_orders(argument(&[a, b], c), argument(&[a, b], d))?,
            Phenomenon::Typicality => self.as_scm_orders(argument(&[a], class), argument(&[b], class))?,
            Phenomenon::Asymmetry => self.as_scm_orders(argument(&[a], b), argument(&[b], a))?,
            Phenomenon::Specificity => {
                [argument(&[a, b], class), argument(&[a, b], taxonomy.name(taxonomy.parent(class_node)?))]
            }
            Phenomenon::MonotonicityGeneral => self.monotonicity([a, b, c], class)?,
            Phenomenon::MonotonicitySpecific => self.monotonicity([a, b, c], d)?,
            Phenomenon::DiversityGeneral => self.diversity([a, b, c], class)?,
            Phenomenon::DiversitySpecific => self.diversity([a, b, c], d)?,
            Phenomenon::NonmonotonicityGeneral => [argument(&[a, b], class), argument(&[a, b, outsider()?], class)],
            Phenomenon::NonmonotonicitySpecific => [argument(&[a], b), argument(&[a, outsider()?], b)],
            Phenomenon::InclusionFallacy => [argument(&[a], class), argument(&[a], b)],
        };
        Some(Pair::new(phenomenon, stronger, weaker))
    }

    fn as_scm_orders(&self, one: Argument, other: Argument) -> Option<[Argument; 2]> {
        Some(if self.scm(&one)? >= self.scm(&other)? { [one, other] } else { [other, one] })
    }

    /// How strongly each premise, alone, projects to the conclusion.
    fn projections(&self, [a, b, c]: [&Category; 3], conclusion: &Category) -> Option<[f64; 3]> {
        let projection = |premise| self.scm(&argument(&[premise], conclusion));
        Some([projection(a)?, projection(b)?, projection(c)?])
    }

    /// The added premise must not be the best evidence by itself.
    fn monotonicity(&self, premises @ [a, b, added]: [&Category; 3], conclusion: &Category) -> Option<[Argument; 2]> {
        let [of_a, of_b, of_added] = self.projections(premises, conclusion)?;
        (of_added < of_a.max(of_b)).then(|| [argument(&[a, b, added], conclusion), argument(&[a, b], conclusion)])
    }

    /// The shared premise must be the best evidence by itself, so that only the second one's distance differs.
    fn diversity(&self, premises: [&Category; 3], conclusion: &Category) -> Option<[Argument; 2]> {
        let projections = self.projections(premises, conclusion)?;
        let best = (0..3).find(|&at| (0..3).all(|other| other == at || projections[other] < projections[at]))?;
        let [shared, one, other] = [0, 1, 2].map(|offset| premises[(best + offset) % 3]);
        let likeness = |second| self.scorer.source().between(shared, second);
        let [far, near] = match likeness(one)?.total_cmp(&likeness(other)?) {
            std::cmp::Ordering::Less => [one, other],
            std::cmp::Ordering::Greater => [other, one],
            std::cmp::Ordering::Equal => return None,
        };
        Some([argument(&[shared, far], conclusion), argument(&[shared, near], conclusion)])
    }
}

/// The same premises in another order are a repeat.
fn in_any_order(argument: &Argument) -> (Vec<Category>, Category) {
    let mut premises = argument.premises().to_vec();
    premises.sort_unstable();
    (premises, argument.conclusion().clone())
}
