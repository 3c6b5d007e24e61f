//! The paper's stimuli and results. `cargo xtask bundle` derives all but the published values from the authors' files.

use induction::stored::{About, Bundled};
use induction::{
    Argument, Category, Kind, Norms, Origin, Phenomenon, Preference, Reasoner, Responses, Score, compiled_in,
};
use serde::{Deserialize, Serialize};

use crate::RankedSet;
use crate::stimuli::{ClassicPair, RankedArgument};

/// Osherson's stimuli with people's responses.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct OshersonExperiments {
    pub table1: Vec<ClassicPair>,
    pub ranked: Vec<RankedArgument>,
}

pub(crate) fn experiments() -> &'static Bundled<OshersonExperiments> {
    compiled_in!(OshersonExperiments, "experiments.json")
}

/// Table 1's eleven pairs, in the paper's order.
pub fn table1() -> &'static [ClassicPair] {
    &experiments().table.table1
}

/// The row of Table 1 that shows a phenomenon, if one does.
pub fn classic_pair(phenomenon: Phenomenon) -> Option<&'static ClassicPair> {
    table1().iter().find(|classic| classic.pair.phenomenon == Some(phenomenon))
}

/// One of Osherson's two sets of ranked arguments.
pub fn ranked(set: RankedSet) -> impl Iterator<Item = &'static RankedArgument> + Clone {
    experiments().table.ranked.iter().filter(move |ranked| RankedSet::of(&ranked.argument) == set)
}

/// Table 1's 22 arguments, then the 81 ranked ones.
pub fn classic_arguments() -> impl Iterator<Item = &'static Argument> {
    let ranked = experiments().table.ranked.iter().map(|ranked| &ranked.argument);
    table1().iter().flat_map(|classic| classic.pair.arguments()).chain(ranked)
}

/// Osherson's participants: votes on Table 1, and mean strengths for the ranked arguments.
pub fn people() -> Responses {
    let mut people = Responses::new(Reasoner::new("People", Kind::People, Origin::Published));
    for classic in table1() {
        people.observe(&classic.pair, Preference::observed(classic.share()));
    }
    for ranked in &experiments().table.ranked {
        people.insert(ranked.argument.clone(), Score::Strength(ranked.strength));
    }
    people
}

/// What the authors recorded from their language models.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct AuthorsModels {
    /// GPT-3's P(Yes) / (P(Yes) + P(No)).
    pub gpt3: Vec<RankedArgument>,
    /// Figure 3 as published.
    pub figure3: Vec<PublishedFit>,
}

/// Pearson's r with people on the two ranked sets.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PublishedFit {
    pub model: String,
    pub specific: f64,
    pub general: f64,
}

impl PublishedFit {
    pub fn on(&self, set: RankedSet) -> f64 {
        match set {
            RankedSet::Specific => self.specific,
            RankedSet::General => self.general,
        }
    }
}

fn authors_models() -> &'static Bundled<AuthorsModels> {
    compiled_in!(AuthorsModels, "authors-models.json")
}

/// GPT-3 on Table 1 and the ranked arguments, as the authors recorded it.
pub fn gpt3() -> Responses {
    let mut gpt3 = Responses::new(Reasoner::new("GPT-3", Kind::Language, Origin::Recorded));
    for rated in &authors_models().table.gpt3 {
        gpt3.insert(rated.argument.clone(), Score::Strength(rated.strength));
    }
    gpt3
}

/// Figure 3's correlations as published, from the smallest model to the largest.
pub fn published_figure3() -> &'static [PublishedFit] {
    &authors_models().table.figure3
}

/// Values that the paper prints or draws.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Published {
    pub figure1: Vec<PublishedViolin>,
    pub figure2a: PublishedFit,
    pub figure2b: PublishedFit,
    /// The α that gives Figure 2B's published values.
    pub figure2b_alpha: f64,
    pub figure2c: Vec<(Category, f64)>,
    pub scm: PublishedFit,
}

/// One phenomenon of Figure 1.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct PublishedViolin {
    pub phenomenon: Phenomenon,
    pub people: f64,
    pub gpt3: f64,
    pub median: f64,
    /// Preference, and the violin's relative width there.
    pub outline: Vec<(f64, f64)>,
}

fn published_values() -> &'static Bundled<Published> {
    compiled_in!(Published, "published.json")
}

pub fn published() -> &'static Published {
    &published_values().table
}

/// The provenance of every compiled-in table.
pub fn provenance() -> Vec<&'static About> {
    let norms = Norms::ALL.iter().map(|norms| norms.about());
    norms.chain([&experiments().about, &authors_models().about, &published_values().about]).collect()
}

/// Eight of Osherson's 36 horse arguments, on which similarity and coverage give different orders.
///
/// Result codes refer to these by position, so the list must never change.
pub fn ranking_block() -> [Argument; 8] {
    [
        "cow + chimp",
        "cow + rhino",
        "chimp + gorilla",
        "mouse + elephant",
        "mouse + squirrel",
        "squirrel + dolphin",
        "dolphin + seal",
        "elephant + rhino",
    ]
    .map(|premises| Argument::known(premises, "horse"))
}
