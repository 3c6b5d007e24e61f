//! Any file, read as any shape, is refused or gives datasets that can be saved, opened again and scored.
#![no_main]

use studies::dataset::Dataset;
use import::layout::{Options, Shape};
use induction::stored::Stored;
use induction::{Argument, Scorer, Similarities, CognitiveModel, Model};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let forced = Shape::ALL[bytes.len() % Shape::ALL.len()];
    for shape in [None, Some(forced)] {
        let Ok(imported) = import::read("table.csv", bytes, &Options { shape, ..Options::default() }) else { continue };
        for dataset in imported.datasets {
            let saved = dataset.to_json();
            let opened = Dataset::from_json(saved.as_bytes()).expect("a saved dataset opens");
            assert_eq!(opened.to_json(), saved);
            opened.similarities().into_iter().for_each(score_first_items);
        }
    }
});

fn score_first_items(table: &Similarities) {
    let (scorer, taxonomy) = (Scorer::new(table), table.taxonomy());
    let words: Vec<_> = taxonomy.items().take(3).chain(taxonomy.classes().take(2)).collect();
    for (&premise, &conclusion) in words.iter().flat_map(|one| words.iter().map(move |other| (one, other))) {
        let argument = Argument::new(vec![premise.clone()], conclusion.clone()).expect("there is one premise");
        for model in Model::ALL.iter().copied().map(CognitiveModel::from) {
            assert!(scorer.score(model, &argument).strength().is_none_or(f64::is_finite), "{model}: {argument}");
        }
    }
}
