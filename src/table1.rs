//! Table 1, which the lab and the presets need before any worker has started.

use std::sync::LazyLock;

use induction::Phenomenon;
use induction::stored::Bundled;
use serde::Deserialize;
use studies::stimuli::ClassicPair;

#[derive(Deserialize)]
struct Experiments {
    table1: Vec<ClassicPair>,
}

/// The same rows as `studies::bundled::table1`, read with the page's smaller JSON parser.
pub fn table1() -> &'static [ClassicPair] {
    static FILE: LazyLock<Bundled<Experiments>> = LazyLock::new(|| {
        crate::json::parse(include_str!("../crates/studies/data/experiments.json")).expect("the bundled table is valid")
    });
    &FILE.table.table1
}

pub fn classic_pair(phenomenon: Phenomenon) -> Option<&'static ClassicPair> {
    table1().iter().find(|classic| classic.pair.phenomenon == Some(phenomenon))
}
