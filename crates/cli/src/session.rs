//! The workbench, supplied with the files and the vectors that it asks for.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::{anyhow, bail};
use figures::{FILE_WIDTH, Report, View};
use induction::{Category, Origin, Similarities};
use studies::Run;
use studies::dataset::{Content, Dataset};
use workbench::ids::{ReasonerId, SourceId, TableId};
use workbench::protocol::Failure;
use workbench::requests::{Draw, Request, Topic};
use workbench::{Stop, Workbench};

use crate::asking::Model;
use crate::embedded;

#[derive(Default)]
pub struct Session {
    pub workbench: Workbench,
    /// By the name under which the workbench knows each.
    pub embedders: BTreeMap<String, Model>,
}

impl Session {
    /// Repeats `work` until the workbench has all that it needs.
    pub fn get<T>(&mut self, work: impl Fn(&mut Workbench) -> Result<T, Stop>) -> anyhow::Result<T> {
        loop {
            match work(&mut self.workbench) {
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
        self.ask(&Draw { topic: Topic::View(view), width: FILE_WIDTH, max_rows: None })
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
