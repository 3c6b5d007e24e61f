//! Answers the page's requests: finds each reasoner and source by its id, and runs the analysis.
//!
//! It runs in a worker and does no I/O. When it lacks a file it stops with [`Stop::Needs`]; the worker fetches the
//! file, calls [`Workbench::provide`], and asks again. Bundled, recorded, live and imported results take this one path.
//!
//! | Id | Names |
//! |---|---|
//! | `people`, `people-2024`, `gpt-3` | The papers' reasoners |
//! | `gpt2`, `all-minilm-l6-v2` | A recorded run, or recorded similarities, by file name |
//! | `own:NAME` | A user's dataset |
//! | `leuven`, `leuven-features`, `osherson` | Norms |
//! | `owner/model` | A live embedding model |
//! | `SOURCE@TAXONOMY` | A source under another taxonomy |
//! | `scm:SOURCE`, `bayes:SOURCE`, … | A cognitive model on a source |

mod export;
mod facts;
#[cfg(feature = "import")]
pub mod importing;
mod live_run;
mod playground;
pub mod protocol;
mod shelf;
mod subjects;
mod views;

use figures::{Report, Subject, reports};
use induction::lab::ClassResults;
use induction::{Argument, Generator, Origin, Pair, Phenomenon, bundled};

use self::protocol::{Choice, Choices, ClassSummary, Opinion, RecordedAnswer, Reply, Request};
pub use self::shelf::{Resource, Stop, Workbench};

/// The recorded run that the site opens with, and keeps for offline use.
pub const DEFAULT_RUN: &str = "gpt2";
/// The recorded similarities that Figure 2C opens with.
pub const DEFAULT_REPRESENTATION: &str = "all-minilm-l6-v2";
/// A page shows this many rows of a table. Its CSV has them all.
const SHOWN_ROWS: usize = 120;

impl Workbench {
    /// `on_progress` gets steps done and steps in all, during long fits.
    pub fn answer(&mut self, request: &Request, on_progress: &mut dyn FnMut(usize, usize)) -> Result<Reply, Stop> {
        let mut reply = self.answer_in_full(request, on_progress)?;
        if let Some(report) = reply.report_mut() {
            report.shorten(SHOWN_ROWS);
        }
        Ok(reply)
    }

    fn answer_in_full(&mut self, request: &Request, on_progress: &mut dyn FnMut(usize, usize)) -> Result<Reply, Stop> {
        Ok(match request {
            Request::View { view, width } => Reply::Report(self.view(view, *width, on_progress)?),
            Request::Csv { of, table } => {
                let report = self.answer_in_full(of, on_progress)?.report_mut().map(std::mem::take).unwrap_or_default();
                let table = report
                    .tables()
                    .find(|found| found.name == *table)
                    .ok_or_else(|| Stop::failed("That table is no longer there."))?;
                Reply::File { name: format!("{}.csv", table.name), text: table.to_csv_file() }
            }
            Request::Export(name) => export::file(self.own(name)?.0),
            Request::Facts => Reply::Facts(facts::facts(self.catalogue()?)),
            Request::Choices => Reply::Choices(self.choices()?),
            Request::ContinueRun { name, on, answered, next_count } => {
                Reply::RunStep(self.continue_run(name, on.as_deref(), answered.as_ref(), *next_count)?)
            }
            Request::Opinions { reasoners, pairs } => {
                Reply::Opinions(reasoners.iter().map(|id| self.opinion(id, pairs)).collect::<Result<_, _>>()?)
            }
            Request::Recorded { model, argument } => {
                Reply::Recorded(self.recorded_answer(model, argument)?.map(Box::new))
            }
            Request::Vocabulary(source) => Reply::Vocabulary(self.vocabulary(source)?),
            Request::Examine { setting, argument, width } => {
                Reply::Examined(Box::new(self.examine(setting, argument, *width)?))
            }
            Request::NextPremise { setting, argument, alpha } => {
                Reply::NextPremise(self.next_premise(setting, argument, *alpha)?)
            }
            Request::Illustrated { setting, arguments: [a, b] } => Reply::Illustrated(self.illustrated(setting, a, b)?),
            Request::AnotherPair { source, phenomenon, seed } => {
                Reply::Pair(self.another_pair(source, *phenomenon, *seed)?)
            }
            Request::Vectors { model, vectors } => {
                self.keep_vectors(model, vectors);
                Reply::Done
            }
            Request::Student { result, width } => {
                let mut others: Vec<Subject> = ["people", "scm:leuven-features", DEFAULT_RUN]
                    .iter()
                    .map(|id| self.classic_subject(id))
                    .collect::<Result<_, _>>()?;
                // A student has not met the similarity sources yet.
                others[1].responses.reasoner.name = induction::CognitiveModel::default().to_string();
                Reply::Report(reports::student_figure(result, &others, *width))
            }
            Request::Class { text, wanted, width } => {
                let class = ClassResults::from_text(text, *wanted);
                let report: Report = reports::class_report(&class, *width);
                let votes = (0..bundled::table1().len())
                    .map(|row| class.votes(row))
                    .map(|votes| (votes, induction::stats::exact_interval(votes, class.results.len())))
                    .collect();
                let (problem_count, problems) =
                    (class.problems.len(), class.problems.iter().take(500).cloned().collect());
                Reply::Class(ClassSummary { students: class.results.len(), votes, problems, problem_count, report })
            }
        })
    }

    fn choices(&self) -> Result<Choices, Stop> {
        let catalogue = self.catalogue()?;
        let choice = |id: &str, label: String| Choice { id: id.to_owned(), label };
        let by_paper_prompt =
            catalogue.runs.iter().filter(|run| run.classic.setup.prompt == induction::Prompt::default());
        Ok(Choices {
            // A run that is mostly unreadable has nothing to draw. The table of prompts still opens it.
            runs: catalogue
                .runs
                .iter()
                .filter(|run| 2 * run.summary.unusable < run.summary.asked)
                .map(|run| choice(&run.id, run.classic.setup.label()))
                .collect(),
            models: by_paper_prompt.map(|run| choice(&run.classic.setup.model, run.classic.setup.label())).collect(),
            representations: catalogue
                .representations
                .iter()
                .map(|recorded| choice(&recorded.id, induction::model_label(&recorded.model)))
                .collect(),
        })
    }

    fn opinion(&self, id: &str, pairs: &[Pair]) -> Result<Opinion, Stop> {
        let responses = self.classic_subject(id)?.responses;
        Ok(Opinion {
            strengths: pairs.iter().map(|pair| pair.arguments().map(|argument| responses.strength(argument))).collect(),
            shares: pairs.iter().map(|pair| responses.preference(pair).share).collect(),
            reasoner: responses.reasoner,
        })
    }

    /// `model` is a hub id, or a user's run. The whole run is fetched only if the catalogue's part lacks the argument.
    fn recorded_answer(&self, model: &str, argument: &Argument) -> Result<Option<RecordedAnswer>, Stop> {
        let found = |run: &induction::Run, origin| {
            run.answer(argument).map(|answer| RecordedAnswer {
                setup: run.setup.clone(),
                answer: answer.clone(),
                origin,
            })
        };
        if model.starts_with(protocol::OWN) {
            return Ok(self.run(model)?.and_then(|(run, origin)| found(run, origin)));
        }
        let is_wanted = |run: &&induction::analysis::RecordedRun| {
            run.classic.setup.model == model && run.classic.setup.prompt == induction::Prompt::default()
        };
        let Some(recorded) = self.catalogue()?.runs.iter().find(is_wanted) else { return Ok(None) };
        match found(&recorded.classic, Origin::Recorded) {
            None => Ok(Stop::optional(self.run(&recorded.id))?.flatten().and_then(|(run, origin)| found(run, origin))),
            classic => Ok(classic),
        }
    }

    fn another_pair(&self, source: &str, phenomenon: Phenomenon, seed: u64) -> Result<Pair, Stop> {
        /// Among this many of the clearest pairs, so that each click gives another.
        const CLEAREST: usize = 40;
        let source = self.source(source, &[], &[])?;
        let mut pairs = Generator::new(&source, seed).pairs(phenomenon, CLEAREST);
        let at = (seed % pairs.len().max(1) as u64) as usize;
        let none =
            || Stop::failed(format!("{} has too few classes or members for a pair of this kind.", source.name()));
        (at < pairs.len()).then(|| pairs.swap_remove(at)).ok_or_else(none)
    }
}
