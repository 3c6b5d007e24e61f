//! What a violin of Figure 1 is made of.

use std::collections::BTreeMap;

use induction::stats::median;
use induction::{Pair, Phenomenon, Responses};

use crate::stats::violin_outline;

/// A reasoner's preferences over one phenomenon's pairs.
#[derive(Debug, Clone, PartialEq)]
pub struct Spread {
    pub phenomenon: Option<Phenomenon>,
    /// From the lowest preference up. Never empty.
    pub shares: Vec<(f64, Pair)>,
    pub median: f64,
    /// Preference, and the violin's relative width there.
    pub outline: Vec<(f64, f64)>,
}

/// One spread for each phenomenon that has a preference among `pairs`, those of the crossed design apart.
pub fn spreads(responses: &Responses, pairs: &[Pair]) -> Vec<Spread> {
    let mut groups: BTreeMap<_, Vec<(f64, Pair)>> = BTreeMap::new();
    for pair in pairs.iter().filter(|pair| pair.set.is_none()) {
        if let Some(share) = responses.preference(pair).share {
            groups.entry(pair.phenomenon).or_default().push((share, pair.clone()));
        }
    }
    let spread = |(phenomenon, mut shares): (_, Vec<(f64, Pair)>)| {
        shares.sort_by(|a, b| a.0.total_cmp(&b.0));
        let values: Vec<f64> = shares.iter().map(|share| share.0).collect();
        Some(Spread { phenomenon, shares, outline: violin_outline(&values), median: median(values)? })
    };
    groups.into_iter().filter_map(spread).collect()
}
