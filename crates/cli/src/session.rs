//! The workbench, supplied with the files and the vectors that it asks for.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::{Context, anyhow, bail};
use figures::{Figure, Report, Style, View};
use induction::{Category, Metric, Origin, Prompt, Similarities};
use relay::ModelSpec;
use studies::dataset::{Content, Dataset};
use studies::{Run, Stimuli};
use workbench::ids::{ReasonerId, SourceId, TableId};
use workbench::protocol::Failure;
use workbench::requests::{Draw, Request, Topic};
use workbench::{Embedding, Stop, Workbench};

use crate::asking::Model;

use crate::folder::Folder;
use crate::{embedded, progress, recording};

#[derive(Default)]
pub struct Session {
    pub workbench: Workbench,
    /// By the name under which the workbench knows each.
    pub embedders: BTreeMap<String, Model>,
    /// How figures are written to files.
    pub style: Style,
    /// What language models have answered, in order.
    runs: Vec<Run>,
}

impl Session {
    pub fn drawing(style: Style) -> Self {
        Self { style, ..Self::default() }
    }

    /// Asks a language model, or when a record is being run again, takes its answers from there.
    pub fn run(
        &mut self,
        spec: ModelSpec,
        prompt: &Prompt,
        stimuli: Stimuli,
        repeats: Option<u32>,
        confirmed: bool,
    ) -> anyhow::Result<Run> {
        let run = match recording::replayed()? {
            Some(record) => {
                let run = record.runs.into_iter().nth(self.runs.len());
                run.with_context(|| format!("the record has no answers from {}", spec.name))?
            }
            None => Model::open(spec)?.run(prompt, stimuli, repeats, confirmed)?,
        };
        self.runs.push(run.clone());
        Ok(run)
    }

    /// Makes an embedding model's vectors available under its name, from the model or from a record.
    pub fn open_embedder(&mut self, spec: ModelSpec, metric: Metric) -> anyhow::Result<()> {
        let name = spec.name.clone();
        let embedding = match recording::replayed()? {
            Some(record) => record.embeddings.into_values().next().unwrap_or_default(),
            None => {
                self.embedders.insert(name.clone(), Model::open(spec)?);
                Embedding { metric, ..Embedding::default() }
            }
        };
        self.workbench.embeddings.insert(name, embedding);
        Ok(())
    }

    /// Writes the report that was drawn last, with its record.
    pub fn save(&self, folder: Option<Folder>, title: &str, report: &Report) -> anyhow::Result<()> {
        let Some(folder) = folder else { return Ok(()) };
        let drawn: Vec<String> = report.figures().flat_map(Figure::labels).collect();
        for (label, _) in self.style.labels.iter().filter(|(label, _)| !drawn.contains(label)) {
            say!("--figure-label had no effect: no figure has the line \"{label}\".");
        }
        let (request, inputs) = recording::command_and_inputs();
        let record = self.workbench.record(request, inputs, &self.runs, report);
        progress::during("Writing the report", || folder.write(record.files(title, report, &self.style)))
    }

    /// Repeats `work` until the workbench has all that it needs.
    pub fn get<T>(&mut self, work: impl Fn(&mut Workbench) -> Result<T, Stop>) -> anyhow::Result<T> {
        self.workbench.on_progress = Some(|done, total| progress::reach(format!(": step {} of {total}", done + 1)));
        loop {
            match progress::during("Working", || work(&mut self.workbench)) {
                Ok(found) => return Ok(found),
                Err(Stop::Needs(resource)) => {
                    let bytes = embedded::file(&resource.path().unwrap_or_default());
                    self.workbench.provide(resource, bytes.as_deref().map_err(String::clone));
                }
                Err(Stop::Failed(Failure::NeedsVectors { model, words })) => self.embed(&model, words)?,
                Err(Stop::Failed(Failure::Message(message))) => bail!(message),
            }
        }
    }

    fn embed(&mut self, model: &str, words: Vec<Category>) -> anyhow::Result<()> {
        let embedder = self.embedders.get(model).ok_or_else(|| anyhow!("{model} is not loaded"))?;
        let embedded = embedder.embed(&words.iter().map(|word| word.name().to_owned()).collect::<Vec<_>>())?;
        anyhow::ensure!(embedded.vectors.len() == words.len(), "{model} did not give one vector for each word");
        let held = self.workbench.embeddings.entry(model.to_owned()).or_default();
        (held.revision, held.method) = (embedded.revision, embedded.method);
        held.vectors.extend(words.into_iter().zip(embedded.vectors));
        Ok(())
    }

    pub fn ask<R: Request>(&mut self, request: &R) -> anyhow::Result<R::Reply> {
        self.get(|workbench| request.answer(workbench))
    }

    pub fn draw(&mut self, view: View) -> anyhow::Result<Report> {
        self.ask(&Draw { topic: Topic::View(view), width: self.style.width(), max_rows: None })
    }

    /// Gives the workbench a run that has just been made.
    pub fn hold_run(&mut self, run: Run) -> ReasonerId {
        let name = format!("the run of {}", run.setup.model);
        self.workbench.hold(
            &name,
            Dataset { name: run.setup.label(), content: Content::Run(Box::new(run)) },
            Origin::Recorded,
        );
        ReasonerId::Own(name)
    }

    /// The table that covers `words`, as far as the source can.
    pub fn table(&mut self, source: &SourceId, words: &[&Category]) -> anyhow::Result<Cow<'static, Similarities>> {
        if let SourceId { table: TableId::Norms(norms), taxonomy: None } = source {
            return Ok(Cow::Borrowed(norms.similarities()));
        }
        self.get(|workbench| Ok(Cow::Owned(workbench.source(source, words, &[])?.into_owned())))
    }
}
