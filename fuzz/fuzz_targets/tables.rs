//! Any file, under any codebook, is refused or gives datasets that can be saved, opened again and scored.
#![no_main]

use import::codebook::{Codebook, Entry, Shape};
use induction::stored::Stored;
use induction::{Argument, CognitiveModel, Model, Scorer, Similarities};
use studies::dataset::Dataset;

/// The lines that start with a flag, as in `--scale 1:7`, are the codebook. The rest is the file.
fn parted(bytes: &[u8]) -> (Codebook, &[u8]) {
    let (mut codebook, mut file) = (Codebook::default(), bytes);
    while let Some(line) = file.split_inclusive(|&byte| byte == b'\n').next().filter(|line| line.starts_with(b"--")) {
        let text = String::from_utf8_lossy(&line[2..]);
        if let Some(Ok(entry)) = text.trim().split_once(' ').map(|(flag, value)| Entry::parse(flag, value)) {
            codebook.set(entry);
        }
        file = &file[line.len()..];
    }
    (codebook, file)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (given, file) = parted(bytes);
    let mut forced = given.clone();
    forced.set(Entry::Shape(Shape::ALL[file.len() % Shape::ALL.len()]));
    for codebook in [given, forced] {
        let Ok(imported) = import::read("table.csv", file, &codebook) else { continue };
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
