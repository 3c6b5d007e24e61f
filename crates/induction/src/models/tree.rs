//! The tree that `bayes` reasons over, and the pruning that gives its probabilities.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde::{Deserialize, Serialize};

use super::holders::Holders;
use super::{Placed, ScoreError, Tree};
use crate::Similarities;

#[derive(Clone, Copy)]
pub(super) struct Assumptions {
    pub lambda: f64,
    pub theta: f64,
}

/// The tree, and the two probabilities whose ratio is the strength.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TreeWorking {
    pub tree: Arc<Tree>,
    pub premise_leaves: Vec<usize>,
    pub conclusion_leaves: Vec<usize>,
    pub log_p_premises: f64,
    pub log_p_premises_and_conclusion: f64,
}

impl TreeWorking {
    pub fn strength(&self) -> f64 {
        (self.log_p_premises_and_conclusion - self.log_p_premises).exp()
    }
}

/// The working, with what the premises say of every leaf.
#[derive(Debug, Clone, PartialEq)]
pub struct Beliefs {
    pub working: TreeWorking,
    pub lacking_leaves: Vec<usize>,
    /// Each leaf's chance of having the property, given the premises.
    pub chances: Vec<f64>,
}

/// The log-probability of what is known of the leaves, by Felsenstein's pruning.
fn log_p_of(tree: &Tree, known: &[Option<bool>], lambda: f64) -> f64 {
    // For each node, the likelihood of what lies below it if it is off and if it is on. `None` is [1, 1].
    let mut below: Vec<Option<[f64; 2]>> =
        known.iter().map(|leaf| leaf.map(|has| if has { [0.0, 1.0] } else { [1.0, 0.0] })).collect();
    let mut log_scale = 0.0;
    for merge in &tree.merges {
        let along_branch = |child: usize| {
            let ([off, on], flip) = (below[child]?, tree.flip(merge, child, lambda));
            Some([(1.0 - flip) * off + flip * on, flip * off + (1.0 - flip) * on])
        };
        below.push(match merge.children.map(along_branch) {
            [Some(left), Some(right)] => {
                // Rescaling keeps a thousand small factors from underflowing.
                let (off, on) = (left[0] * right[0], left[1] * right[1]);
                let scale = if on > 0.0 { on } else { off };
                if scale == 0.0 {
                    return f64::NEG_INFINITY;
                }
                log_scale += scale.ln();
                Some([off / scale, on / scale])
            }
            [left, right] => left.or(right),
        });
    }
    let [off, on] = below.last().copied().flatten().unwrap_or([1.0, 1.0]);
    log_scale + ((off + on) / 2.0).ln()
}

/// A tree over some items, with what is worth keeping from one argument to the next.
#[derive(Debug)]
struct Grown {
    items: Vec<usize>,
    tree: Arc<Tree>,
    holders: Mutex<Vec<Arc<Holders>>>,
}

impl Grown {
    fn over(source: &Similarities, items: &[usize]) -> Arc<Self> {
        Arc::new(Self { items: items.to_vec(), tree: Arc::new(Tree::over(source, items)), holders: Mutex::default() })
    }

    fn holders(&self, lambda: f64, premise_count: usize) -> Arc<Holders> {
        /// Enough for each λ of the grid on the largest tree, twice over.
        const MAX_KEPT_PAIRS: usize = 5_000_000;
        let mut kept = self.holders.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = kept.iter().find(|holders| holders.suits(lambda, premise_count)) {
            return found.clone();
        }
        if kept.iter().map(|holders| holders.size()).sum::<usize>() > MAX_KEPT_PAIRS {
            kept.clear();
        }
        let holders = Arc::new(Holders::new(&self.tree, lambda, premise_count));
        kept.push(holders.clone());
        holders
    }
}

/// A tree, with an argument's words as its leaves.
struct Planted {
    grown: Arc<Grown>,
    having: Vec<usize>,
    lacking: Vec<usize>,
    conclusion: Vec<usize>,
}

impl Planted {
    fn known(&self) -> Vec<Option<bool>> {
        let mut known = vec![None; self.grown.items.len()];
        self.having.iter().for_each(|&leaf| known[leaf] = Some(true));
        self.lacking.iter().for_each(|&leaf| known[leaf] = Some(false));
        known
    }

    fn infer(self, placed: &Placed, Assumptions { lambda, theta }: Assumptions) -> Result<TreeWorking, ScoreError> {
        let (tree, premise_count) = (self.grown.tree.clone(), self.having.len());
        let log_p = |known: &[Option<bool>]| match theta {
            // Every premise then has the same likelihood under any hypothesis, which cancels.
            0.0 => log_p_of(&tree, known, lambda),
            // And if every leaf holds the property, it does not matter how the premises were picked.
            _ if known.iter().all(|has| *has == Some(true)) => {
                log_p_of(&tree, known, lambda) - premise_count as f64 * (known.len() as f64).ln()
            }
            _ => self.grown.holders(lambda, premise_count).log_p(&tree, known, premise_count, theta),
        };
        let mut known = self.known();
        let log_p_premises = log_p(&known);
        if let (false, Some(&leaf)) = (log_p_premises.is_finite(), self.lacking.first()) {
            return Err(self.contradiction_at(leaf));
        }
        let log_p_premises_and_conclusion = if self.conclusion.iter().any(|leaf| self.lacking.contains(leaf)) {
            f64::NEG_INFINITY
        } else if placed.is_entailed() {
            log_p_premises
        } else {
            self.conclusion.iter().for_each(|&leaf| known[leaf] = Some(true));
            log_p(&known)
        };
        let Self { having: premise_leaves, conclusion: conclusion_leaves, .. } = self;
        Ok(TreeWorking { tree, premise_leaves, conclusion_leaves, log_p_premises, log_p_premises_and_conclusion })
    }

    /// Premises are impossible only where a source makes two leaves the same thing, on branches of no length.
    fn contradiction_at(&self, first_lacking: usize) -> ScoreError {
        let tree = &self.grown.tree;
        let mut twins = tree.merges.iter().filter(|merge| merge.height == 0.0).flat_map(|merge| merge.children);
        let leaf = twins.find(|leaf| self.lacking.contains(leaf)).unwrap_or(first_lacking);
        ScoreError::Contradiction { word: tree.leaves[leaf].clone() }
    }
}

#[derive(Debug)]
pub(super) struct Forest {
    /// Built on first use; `None` for a class that the source does not cover in full.
    of_class: Vec<OnceLock<Option<Arc<Grown>>>>,
    /// The latest tree that took in guests, which a fit asks for at each point of its grid.
    with_guests: Mutex<Option<Arc<Grown>>>,
}

impl Forest {
    pub fn for_source(source: &Similarities) -> Self {
        Self { of_class: vec![OnceLock::new(); source.taxonomy().node_count()], with_guests: Mutex::default() }
    }

    pub fn infer(&self, placed: &Placed, assumptions: Assumptions) -> Result<TreeWorking, ScoreError> {
        self.plant(placed)?.infer(placed, assumptions)
    }

    pub fn beliefs(&self, placed: &Placed, assumptions: Assumptions) -> Result<Beliefs, ScoreError> {
        let planted = self.plant(placed)?;
        let (known, lacking_leaves, premise_count) = (planted.known(), planted.lacking.clone(), planted.having.len());
        let holders = planted.grown.holders(assumptions.lambda, premise_count);
        let working = planted.infer(placed, assumptions)?;
        let chances = holders.chances(&working.tree, &known, premise_count, assumptions.theta);
        Ok(Beliefs { working, lacking_leaves, chances })
    }

    fn plant(&self, placed: &Placed) -> Result<Planted, ScoreError> {
        let (source, taxonomy) = (placed.source, placed.taxonomy());
        let conclusion_items = taxonomy.members(placed.conclusion());
        let covering = placed
            .covering()
            .map_err(|error| placed.uncovered(&placed.premise_items, conclusion_items).unwrap_or(error))?;
        let tree_of = |class| {
            let members = taxonomy.members(class);
            let tree =
                self.of_class[class].get_or_init(|| source.covers_all(members).then(|| Grown::over(source, members)));
            Some((class, tree.clone()?))
        };
        let mut covered = taxonomy.lineage(covering).map_while(tree_of);
        let widest =
            if source.has_local_trees() { covered.find(|(node, _)| !taxonomy.is_item(*node)) } else { covered.last() };
        let members = taxonomy.members(widest.as_ref().map_or(covering, |(class, _)| *class));
        // The members are in ascending order, and the guests follow them in the same.
        let mut guests = Vec::new();
        let member_at = |item: &usize| match members.get(*item) {
            Some(member) if member == item => Ok(*item),
            _ => members.binary_search(item),
        };
        for named in [&placed.premise_items[..], &placed.lacking_items, conclusion_items] {
            guests.extend(named.iter().copied().filter(|item| member_at(item).is_err()));
        }
        guests.sort_unstable();
        guests.dedup();
        let grown = match widest {
            Some((_, grown)) if guests.is_empty() => grown,
            _ => self.grow(placed, &[members, &guests].concat())?,
        };
        let guest_at = |item| members.len() + guests.partition_point(|&guest| guest < item);
        let leaves = |named: &[usize]| -> Vec<usize> {
            named.iter().map(|item| member_at(item).unwrap_or_else(|_| guest_at(*item))).collect()
        };
        let (having, lacking) = (leaves(&placed.premise_items), leaves(&placed.lacking_items));
        Ok(Planted { grown, having, lacking, conclusion: leaves(conclusion_items) })
    }

    fn grow(&self, placed: &Placed, items: &[usize]) -> Result<Arc<Grown>, ScoreError> {
        let mut latest = self.with_guests.lock().unwrap_or_else(PoisonError::into_inner);
        let grown = match latest.take().filter(|grown| grown.items == items) {
            Some(grown) => grown,
            None => placed.uncovered(items, items).map_or_else(|| Ok(Grown::over(placed.source, items)), Err)?,
        };
        Ok(latest.insert(grown).clone())
    }
}
