//! `cargo xtask catalogue`: summarises a site's recorded runs and similarities, so that pages need not load them all.

use std::path::{Path, PathBuf};

use anyhow::Context;
use induction::Representation;
use induction::stored::Stored;
use studies::analysis::{RecordedRepresentation, RecordedRun};
use studies::{Run, Study, Task};
use workbench::Listing;

use crate::files;

/// Models are listed by size. Any other comes after these, by name.
const ORDER: [&str; 5] = ["openai-gpt", "distilgpt2", "gpt2", "gpt2-medium", "gpt2-large"];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder that holds runs/, similarities/, studies/ and study-runs/
    #[arg(default_value = "public/data")]
    folder: PathBuf,
    /// Write nothing, and fail if catalogue.json is out of date
    #[arg(long)]
    check: bool,
}

fn read_all<T: Stored>(folder: &Path) -> anyhow::Result<Vec<(String, T)>> {
    let read = |path: &PathBuf| {
        let stored = T::from_json(&files::read(path)?).with_context(|| path.display().to_string())?;
        Ok((import::title_of(&path.to_string_lossy()), stored))
    };
    files::under(folder, "json")?.iter().map(read).collect()
}

fn runs_in(folder: &Path) -> anyhow::Result<Vec<(String, Run)>> {
    let mut runs: Vec<(String, Run)> = read_all(folder)?;
    runs.sort_by_key(|(id, _)| ORDER.iter().position(|known| known == id).unwrap_or(ORDER.len()));
    Ok(runs)
}

/// The ids of the runs in a study's own folder. One that asks anything but whole parts of it is out of date.
fn runs_on(study: &Study, folder: &Path) -> anyhow::Result<Vec<String>> {
    let mut ids = Vec::new();
    for (id, run) in if folder.exists() { runs_in(folder)? } else { Vec::new() } {
        let (asked, mut covered) = (run.stimuli.arguments(), study.clone());
        // The rated arguments happen to include every argument of some parts that are choices.
        covered.parts.retain(|part| part.task() != Task::Choice || !run.stimuli.pairs.is_empty());
        covered.parts.retain(|part| part.arguments().all(|argument| asked.contains(&argument)));
        let is_current = run.stimuli.asks_the_same_as(&covered.stimuli());
        anyhow::ensure!(is_current, "{id} in {} does not ask what that study asks; record it again", folder.display());
        ids.push(id);
    }
    Ok(ids)
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let representations: Vec<(String, Representation)> = read_all(&args.folder.join("similarities"))?;
    let runs = runs_in(&args.folder.join("runs"))?;
    let sources: Vec<_> = representations.iter().map(|(_, both)| &both.leuven).collect();
    let folder = args.folder.join("studies");
    let studies: Vec<(String, Study)> = if folder.exists() { read_all(&folder)? } else { Vec::new() };
    let (mut effects, mut study_runs) = (Vec::new(), Vec::new());
    for (name, study) in &studies {
        let ids = runs_on(study, &args.folder.join("study-runs").join(name))?;
        if study.effect.is_some() {
            effects.push((name.clone(), ids));
        } else if !ids.is_empty() {
            study_runs.push((name.clone(), ids));
        }
    }
    let catalogue = Listing {
        effects,
        study_runs,
        studies: studies.into_iter().map(|(name, study)| (name, study.title)).collect(),
        runs: runs.iter().map(|(id, run)| RecordedRun::of(id, run, &sources)).collect(),
        representations: representations.iter().map(|(id, both)| RecordedRepresentation::of(id, both)).collect(),
    };
    files::write_or_check(
        &args.folder.join("catalogue.json"),
        &super::bundle::rounded(&catalogue.to_json()),
        args.check,
    )
}
