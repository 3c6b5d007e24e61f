//! Pruning under strong sampling, whose likelihood depends on the number k of leaves that hold the property.
//!
//! That likelihood, (θ/k + (1 − θ)/n)^m for m premises, is a sum of powers of 1/k, and 1/k^j is the integral of
//! t^(j − 1) e^(−kt) / Γ(j) over t. At one rate t each holder just has the factor e^(−t), so plain pruning applies.
//! Some dozens of rates give the integral to twelve digits for every k, and an argument then costs only the paths
//! from its leaves to the root, where a polynomial in k would cost the square of the number of leaves.

use statrs::function::gamma::ln_gamma;

use super::Tree;

/// For each rate, a likelihood if a node is off and if it is on.
type Message = Vec<[f64; 2]>;

/// A tree at one λ, with what each node tells its parent while nothing is known.
#[derive(Debug)]
pub(super) struct Holders {
    lambda: f64,
    most_premises: usize,
    /// Each t after the first, which is 0, with ln t and the logarithm of the step in ln t that it stands for.
    rates: Vec<[f64; 3]>,
    /// For the branch above each node. The root's even odds are a branch that flips half of the time.
    flips: Vec<f64>,
    unobserved: Vec<Message>,
}

/// The trapezoid rule in u, where t = e^(u − e^(−u)) / n. More premises make a narrower peak, and need shorter steps.
fn rates(leaves: usize, most_premises: usize) -> Vec<[f64; 3]> {
    let (step, log_leaves) = (0.72 / (most_premises as f64 + 7.0).sqrt(), (leaves as f64).ln());
    let mut rates = Vec::new();
    for u in (0..).map(|at| -3.5 + f64::from(at) * step).take_while(|&u| u < log_leaves + 3.7) {
        let log_rate = u - (-u).exp() - log_leaves;
        rates.push([log_rate.exp(), log_rate, (step * (1.0 + (-u).exp())).ln()]);
    }
    rates
}

fn across([off, on]: [f64; 2], flip: f64) -> [f64; 2] {
    [(1.0 - flip) * off + flip * on, flip * off + (1.0 - flip) * on]
}

/// Multiplies two messages and takes them across a branch. Returns what it divided out, so that nothing underflows.
fn join(message: &mut Message, other: &Message, flip: f64) -> f64 {
    let scale = (message[0][0] * other[0][0]).max(message[0][1] * other[0][1]).max(f64::MIN_POSITIVE);
    let factor = scale.recip();
    for (own, other) in message.iter_mut().zip(other) {
        *own = across([own[0] * other[0] * factor, own[1] * other[1] * factor], flip);
    }
    scale
}

fn highest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::MIN, f64::max)
}

impl Holders {
    pub fn new(tree: &Tree, lambda: f64, premise_count: usize) -> Self {
        let most_premises = premise_count.next_power_of_two().max(4);
        let mut flips = vec![0.5; tree.leaves.len() + tree.merges.len()];
        for merge in &tree.merges {
            merge.children.into_iter().for_each(|child| flips[child] = tree.flip(merge, child, lambda));
        }
        let rates = rates(tree.leaves.len(), most_premises);
        let holders = Self { lambda, most_premises, rates, flips, unobserved: Vec::new() };
        Self { unobserved: holders.messages(tree, &vec![None; tree.leaves.len()]), ..holders }
    }

    /// An argument always gets the same rates, so that its strength does not depend on those before it.
    pub fn suits(&self, lambda: f64, premise_count: usize) -> bool {
        self.lambda == lambda && self.most_premises == premise_count.next_power_of_two().max(4)
    }

    /// How many pairs of numbers it keeps.
    pub fn size(&self) -> usize {
        self.flips.len() * self.rates.len()
    }

    /// The factors of the known holders are in [`Self::log_weights`], where they cannot underflow.
    fn leaf(&self, has: Option<bool>) -> Message {
        match has {
            Some(has) => vec![[f64::from(!has), f64::from(has)]; 1 + self.rates.len()],
            None => [[1.0, 1.0]].into_iter().chain(self.rates.iter().map(|[rate, ..]| [1.0, (-rate).exp()])).collect(),
        }
    }

    /// What every node tells its parent.
    fn messages(&self, tree: &Tree, known: &[Option<bool>]) -> Vec<Message> {
        let (unknown, mut messages) = (self.leaf(None), Vec::<Message>::new());
        for (&has, &flip) in known.iter().zip(&self.flips) {
            let states = if has.is_some() { &self.leaf(has) } else { &unknown };
            messages.push(states.iter().map(|&states| across(states, flip)).collect());
        }
        for merge in &tree.merges {
            let mut message = messages[merge.children[0]].clone();
            join(&mut message, &messages[merge.children[1]], self.flips[messages.len()]);
            messages.push(message);
        }
        messages
    }

    /// Each rate's weight in the likelihood of `premise_count` premises, with the known holders' factors.
    fn log_weights(&self, known: &[Option<bool>], premise_count: usize, theta: f64) -> Vec<f64> {
        const LARGE: f64 = 1e100;
        let (m, holders) = (premise_count as f64, known.iter().filter(|has| **has == Some(true)).count() as f64);
        let (strong, weak) = (theta.max(1.0 / LARGE), (1.0 - theta) / known.len() as f64);
        let mut weights = vec![if premise_count == 0 { 0.0 } else { m * weak.ln() }];
        let of_all_strong = m * strong.ln() - ln_gamma(m);
        for &[rate, log_rate, log_step] in self.rates.iter().filter(|_| premise_count > 0) {
            // The binomial expansion, from the term in which every premise is strongly sampled.
            let mut log_weight = of_all_strong + m * log_rate + log_step - holders * rate;
            let (odds, mut term, mut sum) = (weak / (strong * rate), 1.0, 1.0);
            for j in (2..=premise_count).rev().map(|j| j as f64) {
                term *= odds * j * (j - 1.0) / (m - j + 1.0);
                sum += term;
                if sum > LARGE {
                    (log_weight, term, sum) = (log_weight + sum.ln(), term / sum, 1.0);
                }
            }
            weights.push(log_weight + sum.ln());
        }
        weights
    }

    /// The log-probability of what is known, and of picking these premises.
    pub fn log_p(&self, tree: &Tree, known: &[Option<bool>], premise_count: usize, theta: f64) -> f64 {
        let at_leaf = |(has, &flip): (&Option<bool>, &f64)| {
            has.map(|has| vec![across([f64::from(!has), f64::from(has)], flip); 1 + self.rates.len()])
        };
        let mut observed: Vec<Option<Message>> = Vec::with_capacity(self.flips.len());
        observed.extend(known.iter().zip(&self.flips).map(at_leaf));
        let mut log_scale = 0.0;
        for merge in &tree.merges {
            let [a, b] = merge.children;
            let (own, other) = if observed[a].is_some() { (a, b) } else { (b, a) };
            let mut message = observed[own].take();
            if let Some(message) = &mut message {
                let other = observed[other].as_ref().unwrap_or(&self.unobserved[other]);
                log_scale += join(message, other, self.flips[observed.len()]).ln();
            }
            observed.push(message);
        }
        let root = observed.len() - 1;
        let mut terms = self.log_weights(known, premise_count, theta);
        for (term, [likelihood, _]) in terms.iter_mut().zip(observed[root].as_ref().unwrap_or(&self.unobserved[root])) {
            *term += likelihood.ln();
        }
        let top = highest(&terms);
        log_scale + top + terms.iter().map(|term| (term - top).exp()).sum::<f64>().ln()
    }

    /// Each leaf's chance of holding the property, by one pass back down the tree.
    pub fn chances(&self, tree: &Tree, known: &[Option<bool>], premise_count: usize, theta: f64) -> Vec<f64> {
        let below = self.messages(tree, known);
        // For each node, the likelihood of all that lies outside it.
        let mut outside = vec![vec![[1.0; 2]; 1 + self.rates.len()]; below.len()];
        for (at, merge) in tree.merges.iter().enumerate().rev() {
            let [a, b] = merge.children;
            for (child, sibling) in [(a, b), (b, a)] {
                outside[child] = outside[known.len() + at].clone();
                join(&mut outside[child], &below[sibling], self.flips[child]);
            }
        }
        let (log_weights, unknown) = (self.log_weights(known, premise_count, theta), self.leaf(None));
        let top = highest(&log_weights);
        let weights: Vec<f64> = log_weights.iter().map(|weight| (weight - top).exp()).collect();
        let chance = |(has, outside): (&Option<bool>, &Message)| {
            let terms = || weights.iter().zip(outside).zip(&unknown);
            let [off, on] = [0, 1].map(|state| terms().map(|((w, a), b)| w * a[state] * b[state]).sum::<f64>());
            has.map_or(on / (off + on), f64::from)
        };
        known.iter().zip(&outside).map(chance).collect()
    }
}

#[test]
fn the_rates_give_the_likelihood_of_every_number_of_holders() {
    for (leaves, premise_count) in [(2, 1), (60, 3), (3_000, 1), (3_000, 4), (129, 60), (3_000, 500)] {
        let rates = rates(leaves, premise_count.max(4));
        let holders = Holders { lambda: 1.0, most_premises: 0, rates, flips: Vec::new(), unobserved: Vec::new() };
        for theta in [1e-300, 0.1, 0.5, 1.0] {
            for count in [premise_count, premise_count + 1, leaves / 2, leaves] {
                let known: Vec<_> = (0..leaves).map(|leaf| Some(leaf < count)).collect();
                let exact = premise_count as f64 * (theta / count as f64 + (1.0 - theta) / leaves as f64).ln();
                let weights = holders.log_weights(&known, premise_count, theta);
                let error = weights.iter().map(|weight| (weight - exact).exp()).sum::<f64>() - 1.0;
                assert!(error.abs() < 1e-13 * (9 + premise_count) as f64, "{count} of {leaves} at {theta}: {error}");
            }
        }
    }
}
