//! The workbench, supplied with the site's own data.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use figures::{Report, View};
use workbench::requests::{Draw, Facts, Request, Topic};
use workbench::{Stop, Workbench};

pub struct Engine {
    workbench: Workbench,
    public: PathBuf,
    facts: BTreeMap<String, String>,
}

impl Engine {
    pub fn open(public: &Path) -> anyhow::Result<Self> {
        let mut engine = Self { workbench: Workbench::default(), public: public.to_owned(), facts: BTreeMap::new() };
        engine.facts = engine.ask(&Facts {})?.into_iter().collect();
        Ok(engine)
    }

    pub fn ask<R: Request>(&mut self, request: &R) -> anyhow::Result<R::Reply> {
        loop {
            match request.answer(&mut self.workbench) {
                Ok(reply) => return Ok(reply),
                Err(Stop::Failed(failure)) => bail!("{failure}"),
                Err(Stop::Needs(resource)) => {
                    let file = self.public.join(resource.path().context("a real page shows no user's data")?);
                    let bytes = std::fs::read(&file).with_context(|| file.display().to_string())?;
                    self.workbench.provide(resource, Ok(&bytes));
                }
            }
        }
    }

    pub fn draw(&mut self, view: &View, width: u32) -> anyhow::Result<Report> {
        self.ask(&Draw { topic: Topic::View(view.clone()), width, max_rows: None })
    }

    pub fn fact(&self, name: &str) -> anyhow::Result<&str> {
        self.facts.get(name).map(String::as_str).with_context(|| format!("there is no fact called {name}"))
    }
}
