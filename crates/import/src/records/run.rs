//! A language model's log-probabilities, which become a run.

use std::collections::BTreeMap;

use induction::limits::cut;
use induction::{Answer, Argument, Pair, Prompt, Rule, Setup};
use studies::dataset::{Content, Dataset};
use studies::{Presentation, Run, Stimuli};

use crate::answers::stimuli::{Marks, in_rows};
use crate::codebook::Role;
use crate::findings::Log;
use crate::table::Table;
use crate::{ImportError, Imported, MAX_MODEL_CHARS, Row, name_of_rows};

impl Table<'_> {
    /// Yes and No log-probabilities, as in the authors' figure data, where a phenomenon's rows go stronger, weaker.
    pub(super) fn run(&self, mut rows: Vec<usize>, log: &mut Log) -> Result<Imported, ImportError> {
        let (shown, of_row) = in_rows(self, &mut rows, log)?;
        let mut by_model: BTreeMap<&str, Vec<(Row, &Argument)>> = BTreeMap::new();
        for at in rows {
            let row = self.grid.row(at);
            by_model
                .entry(self.columns.cell(&row, Role::Model))
                .or_default()
                .push((row, shown[of_row[at] as usize].stimulus.argument()));
        }
        let phenomenon = |row: &Row| Marks::read(&self.columns, row).ok()?.phenomenon;
        let mut imported = Imported::default();
        for (model, found) in &by_model {
            let model = if model.is_empty() { self.name.to_owned() } else { cut(model, MAX_MODEL_CHARS) };
            let setup = Setup {
                model,
                revision: None,
                address: None,
                answered_by: None,
                prompt: Prompt::default(),
                rule: Rule::Exact,
                chat: false,
                chat_frame: None,
            };
            let mut run = Run::new(setup, Stimuli::default());
            for two in found.chunks(2) {
                match (phenomenon(&two[0].0), two) {
                    (Some(phenomenon), [(_, stronger), (_, weaker)]) => {
                        run.stimuli.pairs.push(Pair::new(phenomenon, (*stronger).clone(), (*weaker).clone()))
                    }
                    _ => run.stimuli.sampled.extend(two.iter().map(|(_, argument)| (*argument).clone())),
                }
            }
            for (row, argument) in found {
                if phenomenon(row).is_none() && !self.columns.cell(row, Role::Phenomenon).is_empty() {
                    log.count("The phenomenon is none of the paper's, so the argument is in no pair", row.number, 1);
                }
                let answer = match self.number(row, Role::LogPYes)?.zip(self.number(row, Role::LogPNo)?) {
                    Some((log_p_yes, log_p_no)) if log_p_yes.max(log_p_no) <= 0.0 => {
                        Answer::YesNo { log_p_yes, log_p_no }
                    }
                    Some(_) => return Err(row.error("a log-probability cannot be above 0")),
                    None => Answer::Missing("the file has no log-probabilities for this argument".to_owned()),
                };
                run.record(Presentation::alone(argument), answer);
            }
            let name =
                if by_model.len() > 1 { name_of_rows(self.name, &run.setup.model) } else { self.name.to_owned() };
            imported.datasets.push(Dataset { name, content: Content::Run(Box::new(run)) });
        }
        Ok(imported)
    }
}
