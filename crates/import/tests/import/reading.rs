//! Helpers for the tests of users' files.

use import::corrections::Corrections;
use import::{Grid, ImportError, interpret};
use studies::dataset::Dataset;

/// The first dataset, and the notes as one text.
pub fn try_read(bytes: impl AsRef<[u8]>, corrections: &Corrections) -> Result<(Dataset, String), ImportError> {
    let grid = Grid::open(bytes.as_ref(), corrections.sheet.as_deref(), corrections.wanted)?;
    let mut imported = interpret("table", &grid, corrections).1?;
    Ok((imported.datasets.remove(0), imported.notes.join(" ")))
}

#[track_caller]
pub fn read(bytes: impl AsRef<[u8]>) -> (Dataset, String) {
    read_with(bytes, |_| {})
}

#[track_caller]
pub fn read_with(bytes: impl AsRef<[u8]>, correct: impl FnOnce(&mut Corrections)) -> (Dataset, String) {
    let mut corrections = Corrections::default();
    correct(&mut corrections);
    match try_read(&bytes, &corrections) {
        Ok(read) => read,
        Err(error) => panic!("{error}\n{}", String::from_utf8_lossy(bytes.as_ref())),
    }
}

#[track_caller]
pub fn assert_refused(bytes: impl AsRef<[u8]>, corrections: &Corrections, cause: &str) {
    let outcome = try_read(bytes, corrections).map(|(dataset, _)| dataset.summary()).map_err(|error| error.to_string());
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
