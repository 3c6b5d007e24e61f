//! Helpers for the tests of users' files.

use import::codebook::{Codebook, Entry};
use import::{Findings, Grid, ImportError, Imported, interpret};
use studies::dataset::Dataset;

/// From flags without their dashes, such as `column Q1=rating`.
pub fn codebook(flags: &[&str]) -> Codebook {
    let entry = |flag: &&str| flag.split_once(' ').and_then(|(flag, value)| Entry::parse(flag, value).ok());
    flags.iter().map(|flag| entry(flag).expect("the test's flag is valid")).collect()
}

pub fn interpreted(bytes: impl AsRef<[u8]>, codebook: &Codebook) -> (Findings, Result<Imported, ImportError>) {
    match Grid::open(bytes.as_ref(), &codebook.sheets(), codebook.wanted) {
        Ok(grid) => interpret("table", &grid, codebook),
        Err(error) => (Findings::default(), Err(error)),
    }
}

/// The first dataset, and the notes and doubts as one text.
pub fn try_read(bytes: impl AsRef<[u8]>, codebook: &Codebook) -> Result<(Dataset, String), ImportError> {
    let (findings, outcome) = interpreted(bytes, codebook);
    let mut imported = outcome?;
    imported.notes.extend(findings.doubts.into_iter().map(|doubt| doubt.question));
    Ok((imported.datasets.remove(0), imported.notes.join(" ")))
}

#[track_caller]
pub fn read(bytes: impl AsRef<[u8]>) -> (Dataset, String) {
    read_with(bytes, &[])
}

#[track_caller]
pub fn read_with(bytes: impl AsRef<[u8]>, flags: &[&str]) -> (Dataset, String) {
    read_by(bytes, &codebook(flags))
}

#[track_caller]
pub fn read_by(bytes: impl AsRef<[u8]>, codebook: &Codebook) -> (Dataset, String) {
    match try_read(&bytes, codebook) {
        Ok(read) => read,
        Err(error) => panic!("{error}\n{}", String::from_utf8_lossy(bytes.as_ref())),
    }
}

#[track_caller]
pub fn assert_refused(bytes: impl AsRef<[u8]>, codebook: &Codebook, cause: &str) {
    let outcome = try_read(bytes, codebook).map(|(dataset, _)| dataset.summary()).map_err(|error| error.to_string());
    assert!(outcome.as_ref().is_err_and(|message| message.contains(cause)), "{outcome:?} lacks {cause}");
}

/// Each trial as `participant: argument = rating [levels]`, on the file's own scale. A condition has a star.
pub fn trials(dataset: &Dataset) -> Vec<String> {
    let observations = dataset.observations().expect("the dataset has items");
    let trials = observations.trials.as_ref().expect("the dataset has trials");
    let mut lines = Vec::new();
    for at in 0..trials.len() {
        let item = &observations.items[trials.item_of_trial[at] as usize].item.stimulus;
        let who = trials.participant_of_trial[at].map_or("", |place| &trials.participants[place as usize]);
        let mut line = format!("{who}: {}", item.argument());
        line.extend(item.weaker().map(|weaker| format!(" vs {weaker}")));
        line.extend(
            trials.rating_of_trial[at]
                .zip(trials.scale)
                .map(|(share, scale)| format!(" = {:.0}", scale.rating_at(share))),
        );
        for factor in &trials.factors {
            let star = if factor.is_condition { "*" } else { "" };
            line += &format!(" [{}{star}: {}]", factor.name, factor.levels[factor.of_trial[at] as usize]);
        }
        lines.push(line);
    }
    lines
}
