//! The tree that `bayes` reasons over, and the pruning that gives its probabilities.

use std::sync::{Arc, OnceLock};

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

/// A tree, with an argument's words as its leaves.
struct Planted {
    tree: Arc<Tree>,
    having: Vec<usize>,
    lacking: Vec<usize>,
    conclusion: Vec<usize>,
}

impl Planted {
    fn known(&self) -> Vec<Option<bool>> {
        let mut known = vec![None; self.tree.leaves.len()];
        self.having.iter().for_each(|&leaf| known[leaf] = Some(true));
        self.lacking.iter().for_each(|&leaf| known[leaf] = Some(false));
        known
    }

    fn infer(self, placed: &Placed, Assumptions { lambda, theta }: Assumptions) -> Result<TreeWorking, ScoreError> {
        let log_p = |known: &[Option<bool>]| match theta {
            // Every premise then has the same likelihood under any hypothesis, which cancels.
            0.0 => log_p_of(&self.tree, known, lambda),
            _ => Holders::count(&self.tree, known, lambda).log_p(self.having.len(), theta),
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
        let Self { tree, having: premise_leaves, conclusion: conclusion_leaves, .. } = self;
        Ok(TreeWorking { tree, premise_leaves, conclusion_leaves, log_p_premises, log_p_premises_and_conclusion })
    }

    /// Premises are impossible only where a source makes two leaves the same thing, on branches of no length.
    fn contradiction_at(&self, first_lacking: usize) -> ScoreError {
        let mut twins = self.tree.merges.iter().filter(|merge| merge.height == 0.0).flat_map(|merge| merge.children);
        let leaf = twins.find(|leaf| self.lacking.contains(leaf)).unwrap_or(first_lacking);
        ScoreError::Contradiction { word: self.tree.leaves[leaf].clone() }
    }
}

/// Each class's tree, built on first use; `None` for a class that the source does not cover in full.
#[derive(Debug)]
pub(super) struct Forest(Vec<OnceLock<Option<Arc<Tree>>>>);

impl Forest {
    pub fn for_source(source: &Similarities) -> Self {
        Self(vec![OnceLock::new(); source.taxonomy().node_count()])
    }

    pub fn infer(&self, placed: &Placed, assumptions: Assumptions) -> Result<TreeWorking, ScoreError> {
        self.plant(placed)?.infer(placed, assumptions)
    }

    pub fn beliefs(&self, placed: &Placed, assumptions: Assumptions) -> Result<Beliefs, ScoreError> {
        let planted = self.plant(placed)?;
        let (known, lacking_leaves) = (planted.known(), planted.lacking.clone());
        let working = planted.infer(placed, assumptions)?;
        let holders = Holders::count(&working.tree, &known, assumptions.lambda);
        let chances = holders.chances(working.premise_leaves.len(), assumptions.theta);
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
                self.0[class].get_or_init(|| source.covers_all(members).then(|| Arc::new(Tree::over(source, members))));
            Some((class, tree.clone()?))
        };
        let mut covered = taxonomy.lineage(covering).map_while(tree_of);
        let widest =
            if source.has_local_trees() { covered.find(|(node, _)| !taxonomy.is_item(*node)) } else { covered.last() };
        let mut items = taxonomy.members(widest.as_ref().map_or(covering, |(class, _)| *class)).to_vec();
        let member_count = items.len();
        let guests: std::collections::BTreeSet<usize> = placed
            .premise_items
            .iter()
            .chain(&placed.lacking_items)
            .chain(conclusion_items)
            .copied()
            .filter(|item| items.binary_search(item).is_err())
            .collect();
        items.extend(guests);
        let tree = match widest {
            Some((_, tree)) if items.len() == member_count => tree,
            _ => placed.uncovered(&items, &items).map_or_else(|| Ok(Arc::new(Tree::over(source, &items))), Err)?,
        };
        let leaves = |named: &[usize]| {
            named.iter().filter_map(|item| items.iter().position(|leaf| leaf == item)).collect::<Vec<_>>()
        };
        let (having, lacking) = (leaves(&placed.premise_items), leaves(&placed.lacking_items));
        Ok(Planted { tree, having, lacking, conclusion: leaves(conclusion_items) })
    }
}
