//! A run, or a table of scores from another program, as a model.

use std::path::Path;

use anyhow::bail;
use import::Imported;
use induction::Origin;
use studies::dataset::{Content, Dataset};
use workbench::ids::ReasonerId;

use crate::input;
use crate::session::Session;

/// A folder is a language model's weights.
pub fn is_file(name: &str) -> bool {
    crate::flags::cognitive(name).is_none() && Path::new(name).is_file()
}

/// One model for each model and prompt that the file holds.
pub fn open(session: &mut Session, file: &str) -> anyhow::Result<Vec<ReasonerId>> {
    let Imported { datasets, notes, .. } = input::read_scores(Path::new(file))?;
    let mut models = Vec::new();
    for dataset in datasets.into_iter().flat_map(by_prompt) {
        if dataset.responses().is_none() {
            bail!("{file} has no scores; as a model it needs the columns premises, conclusion and strength");
        }
        models.push(hold(session, file, &format!("model {} of {file}", models.len() + 1), dataset));
    }
    if !notes.is_empty() {
        say!("{file}: {}", notes.join(" "));
    }
    Ok(models)
}

/// The one model in a file.
pub fn open_one(session: &mut Session, file: &str) -> anyhow::Result<ReasonerId> {
    match &open(session, file)?[..] {
        [only] => Ok(only.clone()),
        several => {
            bail!("{file} holds {} models, and this takes one; keep one model's rows, or use compare", several.len())
        }
    }
}

/// One model's scores from a file, held under `id`.
pub fn hold(session: &mut Session, file: &str, id: &str, dataset: Dataset) -> ReasonerId {
    say!("{file}: {}, as the model {}.", dataset.summary(), dataset.name);
    session.workbench.hold(id, dataset, Origin::Imported);
    ReasonerId::Own(id.to_owned())
}

fn by_prompt(dataset: Dataset) -> Vec<Dataset> {
    let Some(observations) = dataset.observations() else { return vec![dataset] };
    let prompts = observations.trials.as_ref().and_then(|trials| trials.factor("prompt"));
    let Some(prompts) = prompts.filter(|prompts| prompts.levels.len() > 1) else { return vec![dataset] };
    let under = |level| Dataset {
        name: format!("{}, {}", dataset.name, prompts.label(level)),
        content: Content::Observations(observations.at_level(prompts, level)),
    };
    (0..prompts.levels.len()).map(under).collect()
}
