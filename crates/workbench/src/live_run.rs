//! Builds a run a few answers at a time, so that a page can stop and resume it.

use induction::dataset::{Content, Dataset};
use induction::stored::Stored;
use induction::{Answer, Run, Setup, Stimuli};

use crate::protocol::{OWN, RunStep};
use crate::{Stop, Workbench};

impl Workbench {
    fn stimuli(&self, on: Option<&str>) -> Result<Stimuli, Stop> {
        Ok(match on {
            None => Stimuli::paper(),
            Some("people-2024") => self.follow_up()?.table.stimuli(),
            Some(id) => match self.own(id)?.0 {
                Dataset { content: Content::Pairs(rated), .. } => {
                    Stimuli { pairs: rated.iter().map(|rated| rated.pair.clone()).collect(), ..Stimuli::default() }
                }
                dataset => {
                    Stimuli { sampled: dataset.arguments().into_iter().cloned().collect(), ..Stimuli::default() }
                }
            },
        })
    }

    pub(crate) fn continue_run(
        &self,
        name: &str,
        on: Option<&str>,
        answered: Option<&(Setup, Vec<Answer>)>,
        next_count: usize,
    ) -> Result<RunStep, Stop> {
        let is_begun = self.cards.iter().any(|card| card.name == name);
        let earlier =
            is_begun.then(|| self.run(&format!("{OWN}{name}"))).transpose()?.flatten().map(|(run, _)| run.clone());
        let mut run = match (earlier, answered) {
            (Some(run), _) => run,
            (None, Some((setup, _))) => Run::new(setup.clone(), self.stimuli(on)?),
            (None, None) => {
                let stimuli = self.stimuli(on)?;
                let arguments = stimuli.arguments();
                return Ok(RunStep {
                    stored: None,
                    next: arguments.iter().take(next_count).copied().cloned().collect(),
                    done: 0,
                    total: arguments.len(),
                });
            }
        };
        if let Some((setup, answers)) = answered {
            if *setup != run.setup {
                return Err(Stop::failed(
                    "The model or its prompt has changed since this run began. Remove the run on the Data page to start afresh.",
                ));
            }
            run.remaining().into_iter().zip(answers).for_each(|(trial, answer)| run.record(trial, answer.clone()));
        }
        let (done, remaining) = (run.answers.len(), run.remaining());
        Ok(RunStep {
            stored: answered.map(|_| Dataset { name: name.to_owned(), content: Content::Run(Box::new(run)) }.to_json()),
            total: done + remaining.len(),
            next: remaining.into_iter().take(next_count).map(|trial| trial.argument).collect(),
            done,
        })
    }
}
