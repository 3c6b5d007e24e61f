//! What each of a survey's columns is for, once the user has had their say.

use induction::limits::cut;

use super::Survey;
use super::matching::Matching;
use super::question::Asked;
use super::task::Task;
use crate::corrections::{Corrections, Findings, SurveyColumn, Wanted};
use crate::headers::{is_condition, key, quoted};
use crate::heading::listed_column;
use crate::layout::Role;
use crate::{Grid, ImportError};

/// What survey tools record by themselves. It groups nothing, and may say who a person is, so it is not kept.
const HOUSEKEEPING: &str = "timestamp starttime completiontime lastmodifiedtime startdate enddate recordeddate submittedon date \
    id responseid respondentid response name fullname firstname lastname surname username idnumber email emailaddress ipaddress \
    recipientlastname recipientfirstname recipientemail externalreference locationlatitude locationlongitude duration status \
    distributionchannel userlanguage";

impl Survey<'_> {
    /// A table of questions replaces what the texts say, and what the user typed replaces both.
    pub(super) fn correct(&mut self, corrections: &Corrections) -> Result<Matching, ImportError> {
        let mut matching = Matching::default();
        if let Some(bytes) = &corrections.question_table {
            matching = Grid::open(bytes, None, Some(Wanted::Questions))
                .and_then(|table| Matching::read(&table, self.grid, &self.worded))
                .map_err(|error| ImportError::QuestionTable(Box::new(error)))?;
            self.asked.fill(None);
            for (at, asked, _) in &matching.questions {
                self.asked[*at] = Some(asked.clone());
            }
        }
        for (at, role) in &corrections.options.roles {
            if let Some(asked) = self.asked.get_mut(*at).filter(|_| *role != Role::Rating) {
                *asked = None;
            }
        }
        for (at, text) in &corrections.questions {
            let Some(asked) = self.asked.get_mut(*at) else { continue };
            *asked = (!text.trim().is_empty()).then(|| Asked::typed(text)).transpose().map_err(|error| {
                ImportError::UnmatchedQuestions(format!("for the column {}, {error}", quoted([self.texts.cell(*at)])))
            })?;
        }
        Ok(matching)
    }

    pub(super) fn describe(&self, findings: &mut Findings) {
        findings.layout.skipped_rows = self.header_at;
        for (at, asked) in self.asked.iter().enumerate() {
            let role = match self.columns.roles[at] {
                _ if asked.is_some() => Role::Rating,
                role @ (Role::Participant | Role::Excluded) => role,
                _ => Role::Ignored,
            };
            findings.layout.columns.push(listed_column(self.columns.header.cell(at), role, at, self.rows));
            findings.survey.push(SurveyColumn {
                header: cut(self.texts.cell(at), 400),
                asks: asked.as_ref().map(Asked::to_string).unwrap_or_default(),
                is_housekeeping: role == Role::Ignored && self.is_housekeeping(at),
            });
        }
    }

    pub(super) fn columns_for(&self, task: Task) -> Vec<usize> {
        (0..self.asked.len()).filter(|&at| self.asked[at].as_ref().map(Task::of) == Some(task)).collect()
    }

    fn is_housekeeping(&self, at: usize) -> bool {
        let key = key(self.columns.header.cell(at));
        HOUSEKEEPING.split(' ').any(|name| name == key)
    }

    /// The columns with answers that are not read as questions.
    pub(super) fn other_columns(&self, corrections: &Corrections) -> Vec<usize> {
        let is_dropped = |at: usize| {
            self.asked[at].is_some()
                || self.is_housekeeping(at)
                || matches!(self.columns.roles[at], Role::Participant | Role::Excluded)
                || corrections.options.roles.contains(&(at, Role::Ignored))
                || self.rows.iter().all(|row| row.cell(at).is_empty())
        };
        (0..self.asked.len()).filter(|&at| corrections.conditions.contains(&at) || !is_dropped(at)).collect()
    }

    pub(super) fn holds_condition(&self, at: usize, corrections: &Corrections) -> bool {
        corrections.conditions.contains(&at) || is_condition(self.columns.header.cell(at))
    }
}
