//! Which of a survey's columns are questions, and what each asks once the user has had their say.

use std::collections::BTreeMap;

use induction::limits::cut;

use super::choice::argument_of;
use super::matching::match_questions;
use super::question::{Asked, is_beside_answers};
use super::worded::{Question, options, worded};
use super::wording::animals_in;
use crate::codebook::{Entry, Role, Wanted};
use crate::findings::{Doubt, Log, Waits};
use crate::headers::quoted;
use crate::table::Table;
use crate::{Grid, ImportError};

pub(super) struct Questions {
    pub questions: Vec<Question>,
    /// The headers of the questions' labels.
    pub labels: Vec<String>,
}

impl Questions {
    /// A table of questions replaces what the texts say, and what the user typed replaces both.
    pub fn of(table: &Table, log: &mut Log) -> Result<Self, ImportError> {
        let said = table.said;
        let mut found: BTreeMap<usize, Question> = worded(table).map(|question| (question.column, question)).collect();
        let list = |found: &BTreeMap<usize, Question>, log: &mut Log| {
            for column in &mut log.findings.columns {
                let question = found.get(&(column.number - 1));
                column.asks = question.map(|question| question.asked.to_string()).unwrap_or_default();
                column.role = if question.is_some() { Role::Rating } else { table.columns.roles[column.number - 1] };
            }
        };
        list(&found, log);
        let mut labels = Vec::new();
        if let Some(bytes) = said.questions {
            let matched = Grid::open(bytes, &[], Some(Wanted::Questions))
                .and_then(|listing| match_questions(&listing, table, &found));
            (labels, found) = matched.map_err(|error| ImportError::QuestionTable(Box::new(error)))?;
        }
        found.retain(|column, _| said.roles.get(column).is_none_or(|role| *role == Role::Rating));
        let mut fault = None;
        for (&column, text) in said.asks.iter().filter(|(column, _)| **column < table.texts.len()) {
            let (earlier, labels) = found.remove(&column).map(|question| (question.asked, question.labels)).unzip();
            let labels = labels.unwrap_or_default();
            match Asked::typed(text).map(|asked| asked.correcting(earlier.as_ref())) {
                Ok(asked) => drop(found.insert(column, Question { labels, ..Question::new(table, column, asked) })),
                Err(_) if text.trim().is_empty() => {}
                Err(error) => {
                    fault = fault.or(Some(format!("for the column {}, {error}", quoted([&*table.texts[column]]))))
                }
            }
        }
        list(&found, log);
        fault.map_or(Ok(()), |fault| Err(ImportError::UnmatchedQuestions(fault)))?;
        let has_typed_labels = said.labels.values().any(|label| !label.is_empty())
            || (labels.is_empty() && found.values().any(|question| !question.tag.is_empty()));
        for question in found.values_mut() {
            question.labels.resize(labels.len(), String::new());
            question.labels.extend(
                has_typed_labels
                    .then(|| said.labels.get(&question.column).copied().unwrap_or(&question.tag).to_owned()),
            );
        }
        labels.extend(has_typed_labels.then(|| "label".to_owned()));
        for column in 0..table.texts.len() {
            let is_open = table.is_free(column)
                && !said.asks.contains_key(&column)
                && said.questions.is_none()
                && !found.is_empty();
            let doubt = match found.get(&column) {
                Some(question) => doubt_the_stronger(table, question),
                None if is_open => doubt_an_unread_question(table, column),
                None => None,
            };
            doubt.into_iter().for_each(|doubt| log.doubt(doubt));
        }
        Ok(Self { questions: found.into_values().collect(), labels })
    }
}

/// A form exports the option that was chosen, and not the order of the options.
fn doubt_the_stronger(table: &Table, question: &Question) -> Option<Doubt> {
    let (Some([a, b]), Asked::Choice(first, second)) = (&question.unordered, &question.asked) else { return None };
    let mut doubt = Doubt::new(
        Waits::Everything,
        format!("In column {}, which argument is meant to be the stronger?", question.column + 1),
    );
    for (texts, asked) in
        [([a, b], Asked::Choice(first.clone(), second.clone())), ([b, a], Asked::Choice(second.clone(), first.clone()))]
    {
        let as_written = Some(format!("{} vs {}", texts[0], texts[1]))
            .filter(|text| !text.contains('=') && Asked::typed(text).as_ref() == Ok(&asked));
        doubt = doubt.choice(
            cut(texts[0], 200),
            [Entry::Asks(table.names[question.column].clone(), as_written.unwrap_or_else(|| asked.to_string()))],
        );
    }
    Some(doubt)
}

/// A column that seems to be one of the study's questions is not dropped in silence.
fn doubt_an_unread_question(table: &Table, column: usize) -> Option<Doubt> {
    let (text, name) = (&table.texts[column], table.names[column].clone());

    let is_rating = |row: crate::Row| matches!(table.grid.numbers.answer(row.cell(column)), Ok(Some(number)) if number.fract() == 0.0);
    let (question, label, example) = match options(table, column)[..] {
        [only] if let Some(argument) = argument_of(only) => (
            format!(
                "In column {}, everyone chose {}, so the other option is not in the file. What was it?",
                column + 1,
                quoted([only])
            ),
            "The stronger argument, \"vs\", and the weaker",
            format!("{argument} vs …"),
        ),
        _ if animals_in(text) > 1
            && !is_beside_answers(text)
            && table.grid.rows_from(table.first_record).any(is_rating) =>
        {
            (
                format!(
                    "Column {}, {}, seems to be a question, but is not clear. What does it ask?",
                    column + 1,
                    quoted([&**text])
                ),
                "Its argument",
                "… + … -> …".to_owned(),
            )
        }
        _ => return None,
    };
    let doubt = Doubt::new(Waits::Everything, question)
        .choice("Leave the question out", [Entry::Column(name.clone(), Role::Ignored)]);
    Some(doubt.typed(label, Entry::Asks(name, example)))
}
