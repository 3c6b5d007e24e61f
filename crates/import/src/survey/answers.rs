//! Reads a survey's answers, as one dataset for each kind of question.

use induction::limits::MAX_SURVEY_COLUMNS;
use induction::{Property, list_in_words};
use rustc_hash::FxHashSet;
use studies::Scale;

use super::Survey;
use super::branches::Branches;
use super::choice::chose_first;
use super::matching::Matching;
use super::question::Asked;
use super::task::Task;
use crate::corrections::{Corrections, Findings};
use crate::headers::{is_condition, quoted};
use crate::layout::Role;
use crate::long::Long;
use crate::numbers::{is_missing, stated_scale};
use crate::{ImportError, Imported, Row, name_of_rows, unused_property_note};

/// A survey whose columns are settled.
struct Answers<'a> {
    survey: &'a Survey<'a>,
    corrections: &'a Corrections,
    matching: Matching,
    people: Vec<&'a Row>,
    about_people: Vec<usize>,
    /// Only where nothing else names a condition.
    branches: Option<Branches>,
    /// Questions about different properties must not be pooled, so each then keeps its own.
    varies_the_property: bool,
}

impl Survey<'_> {
    pub(crate) fn read(
        mut self,
        name: &str,
        corrections: &Corrections,
        findings: &mut Findings,
    ) -> Result<Imported, ImportError> {
        if self.asked.len() > MAX_SURVEY_COLUMNS {
            return Err(self.columns.header.error(format!("a survey may have at most {MAX_SURVEY_COLUMNS} columns")));
        }
        let matching = self.correct(corrections);
        self.describe(findings);
        for header in [&self.columns.header, self.texts] {
            header.cells().try_for_each(|cell| header.decoded(cell).map(drop))?;
        }
        Answers::new(&self, corrections, matching?).read(name, &mut findings.layout.scale)
    }
}

impl<'a> Answers<'a> {
    fn new(survey: &'a Survey<'a>, corrections: &'a Corrections, matching: Matching) -> Self {
        // Files that were joined end to end repeat their header.
        let is_person = |row: &&Row| !is_preview(row) && !row.cells().eq(survey.columns.header.cells());
        let people: Vec<&Row> = survey.rows.iter().filter(is_person).collect();
        // A question that the user left out groups nobody.
        let mut about_people = survey.other_columns(corrections);
        about_people.retain(|&at| survey.worded[at].is_none() || corrections.conditions.contains(&at));
        let varies = |at: usize| people.iter().any(|row| row.cell(at) != people[0].cell(at));
        let has_condition = about_people.iter().any(|&at| survey.holds_condition(at, corrections) && varies(at))
            || matching.labels.iter().any(|(header, _)| is_condition(header));
        let questions: Vec<usize> = (0..survey.asked.len()).filter(|&at| survey.asked[at].is_some()).collect();
        let branches = if has_condition { None } else { Branches::find(&people, &questions) };
        let properties: FxHashSet<_> = survey.asked.iter().flatten().filter_map(Asked::property).collect();
        let varies_the_property = properties.len() > 1 && !matching.labels_property();
        Self { survey, corrections, matching, people, about_people, branches, varies_the_property }
    }

    /// `shown_scale` becomes the scale of the first kind of question, even if an answer is off it.
    fn read(&self, name: &str, shown_scale: &mut Option<Scale>) -> Result<Imported, ImportError> {
        let mut tasks = Task::ALL.to_vec();
        tasks.retain(|&task| !self.survey.columns_for(task).is_empty());
        if tasks.is_empty() {
            let last_two = &self.about_people[self.about_people.len().saturating_sub(2)..];
            let examples =
                if last_two.is_empty() { String::new() } else { format!(", such as {},", self.headers(last_two)) };
            return Err(ImportError::UnmatchedQuestions(format!(
                "this looks like a survey with one row for each person, and its columns{examples} need to be matched to arguments"
            )));
        }
        let mut imported = Imported { datasets: Vec::new(), notes: self.notes(&tasks) };
        if tasks.iter().any(|task| task.serves(self.corrections.wanted)) {
            for unwanted in tasks.extract_if(.., |task| !task.serves(self.corrections.wanted)) {
                imported.notes.push(format!("Its {} are not used here.", unwanted.name()));
            }
        }
        for &task in &tasks {
            // With several kinds of question, the user's scale is for the first.
            let given = self.corrections.options.scale.filter(|_| task == tasks[0]);
            let mut scale = if given.is_some() { given } else { self.stated_scale(task)? };
            *shown_scale = shown_scale.or(scale);
            let long = self.lengthen(task, given.is_some())?;
            let name = if tasks.len() > 1 { name_of_rows(name, task.name()) } else { name.to_owned() };
            let part = long.read(&name, self.survey.grid.numbers, &self.corrections.options, &mut scale);
            *shown_scale = shown_scale.or(scale);
            let part = part?;
            imported.datasets.extend(part.datasets);
            for note in part.notes {
                if !imported.notes.contains(&note) {
                    imported.notes.push(note);
                }
            }
        }
        Ok(imported)
    }

    fn headers(&self, columns: &[usize]) -> String {
        quoted(columns.iter().map(|&at| self.survey.columns.header.cell(at)))
    }

    fn stated_scale(&self, task: Task) -> Result<Option<Scale>, ImportError> {
        if task == Task::Choices {
            return Ok(Scale::new(0.0, 1.0).ok());
        }
        let texts = self.survey.texts;
        let mut scales = self.survey.columns_for(task).into_iter().filter_map(|at| stated_scale(texts.cell(at)));
        let Some(first) = scales.next() else { return Ok(None) };
        if let Some(other) = scales.find(|&scale| scale != first) {
            return Err(texts.error(format!(
                "some questions have a scale from {first}, and some from {other}; keep those of one scale"
            )));
        }
        // Similarities are divided by the top of their scale, however they come.
        let [weakest, strongest] = [0.0, 1.0].map(|end| first.rating_at(end));
        let zero = if weakest < strongest { 0.0 } else { weakest + strongest };
        Ok(if task == Task::Similarities { Scale::new(zero, strongest).ok() } else { Some(first) })
    }

    fn notes(&self, tasks: &[Task]) -> Vec<String> {
        let survey = self.survey;
        let counted = |&task: &Task| match survey.columns_for(task).len() {
            1 => format!("{} in 1 column", task.name()),
            count => format!("{} in {count} columns", task.name()),
        };
        let kinds = list_in_words(&tasks.iter().map(counted).collect::<Vec<_>>());
        let mut notes = vec![format!("A survey of {} people, with {kinds}.", self.people.len())];
        let mut others = survey.other_columns(self.corrections);
        others.retain(|&at| !survey.holds_condition(at, self.corrections));
        if !others.is_empty() {
            notes.push(format!("Not read as questions: {}.", self.headers(&others)));
        }
        match survey.rows.iter().filter(|row| is_preview(row)).count() {
            0 => {}
            previews => notes.push(format!("Previews left out: {previews}.")),
        }
        if let Some(branches) = &self.branches {
            let start =
                |(branch, at): (usize, &usize)| format!("{} starts at column {}", Branches::name(branch), at + 1);
            let starts: Vec<String> = branches.first_columns.iter().enumerate().take(6).map(start).collect();
            notes.push(format!(
                "People answered different sets of questions, which are taken as conditions: {}.",
                list_in_words(&starts)
            ));
        }
        if let Some(repeat) = self.unlabelled_repeat() {
            notes.push(format!(
                "Column {} asks what an earlier one does, so their answers are pooled; label them to keep them apart.",
                repeat + 1
            ));
        }
        if !self.matching.labels_property() && !self.varies_the_property {
            notes.extend(survey.asked.iter().flatten().find_map(Asked::property).map(unused_property_note));
        }
        if tasks.contains(&Task::Choices) {
            notes
                .push("In each choice, the argument listed first is taken as the one meant to be stronger.".to_owned());
        }
        notes
    }

    /// A column that puts the same question to someone again, with nothing to tell the two answers apart.
    fn unlabelled_repeat(&self) -> Option<usize> {
        let questions: Vec<_> = (0..self.survey.asked.len())
            .filter_map(|at| Some((at, self.survey.asked[at].as_ref()?, self.labels_of(at))))
            .collect();
        // Some of the people are enough to show a form's design.
        self.people.iter().take(100).find_map(|person| {
            let mut seen = FxHashSet::default();
            let mut answered = questions.iter().filter(|(at, ..)| !is_missing(person.cell(*at)));
            answered.find(|(_, asked, labels)| !seen.insert((asked.to_string(), labels))).map(|(at, ..)| *at)
        })
    }

    fn has_typed_labels(&self) -> bool {
        self.corrections.labels.iter().any(|(_, label)| !label.trim().is_empty())
    }

    /// A question's cells under the table of questions' own columns, and then the label that the user typed.
    fn labels_of(&self, at: usize) -> Vec<&str> {
        let listed = self.matching.questions.iter().find(|(column, ..)| *column == at);
        let mut labels: Vec<&str> = listed.into_iter().flat_map(|(.., labels)| labels).map(String::as_str).collect();
        labels.resize(self.matching.labels.len(), "");
        if self.has_typed_labels() {
            let typed = self.corrections.labels.iter().find(|(column, _)| *column == at);
            labels.push(typed.map_or("", |(_, label)| label));
        }
        if self.varies_the_property {
            labels.push(self.survey.asked[at].as_ref().and_then(Asked::property).map_or("", Property::predicate));
        }
        labels
    }

    fn lengthen(&self, task: Task, has_scale: bool) -> Result<Long, ImportError> {
        let columns = &self.survey.columns;
        let mut about_people = self.about_people.clone();
        // Similarities are only averaged. Their conditions come along so that the pooling is said.
        about_people.retain(|&at| task != Task::Similarities || self.survey.holds_condition(at, self.corrections));
        let mut long = Long::default();
        for &role in task.roles().iter().chain(&[Role::Rating, Role::Participant, Role::Excluded]) {
            long.add_column(if role == Role::Rating { "" } else { role.name() }, role, false);
        }
        long.add_column("branch", Role::Ignored, self.branches.is_some());
        for &at in &about_people {
            long.add_column(columns.header.cell(at), Role::Ignored, self.corrections.conditions.contains(&at));
        }
        for (header, role) in &self.matching.labels {
            long.add_column(header, *role, false);
        }
        if self.has_typed_labels() {
            long.add_column("label", Role::Ignored, false);
        }
        if self.varies_the_property {
            long.add_column("property", Role::Ignored, false);
        }
        let mut questions = Vec::new();
        for at in self.survey.columns_for(task) {
            questions.extend(
                self.survey.asked[at].as_ref().map(|asked| (at, asked, Task::cells(asked), self.labels_of(at))),
            );
        }
        for row in &self.people {
            columns.check_width(row).map_err(|cause| row.error(cause))?;
            let participant = match columns.cell(row, Role::Participant) {
                "" => format!("row {}", row.number),
                name => name.to_owned(),
            };
            let branch = self.branches.as_ref().map(|branches| branches.taken_by(row)).unwrap_or_default();
            for (at, asked, cells, labels) in questions.iter().filter(|(at, ..)| !is_missing(row.cell(*at))) {
                let rating = self
                    .rating_in(row.cell(*at), asked, has_scale)
                    .map_err(|cause| row.error(format!("in column {}, {cause}", at + 1)))?;
                let answer = [rating, &participant, columns.cell(row, Role::Excluded), &branch];
                let cells =
                    cells.iter().map(String::as_str).chain(answer).chain(about_people.iter().map(|&at| row.cell(at)));
                long.add_row(row, cells.chain(labels.iter().copied()))?;
            }
        }
        Ok(long)
    }

    /// The answer as a rating's cell. A choice is 1 for the first argument, unless it is a number on the user's scale.
    fn rating_in<'b>(&self, answer: &'b str, asked: &Asked, has_scale: bool) -> Result<&'b str, String> {
        match (asked, self.survey.grid.numbers.answer(answer)) {
            (Asked::Choice(..), Ok(_)) if has_scale => Ok(answer),
            (Asked::Choice(..), Err(_)) if has_scale => {
                Err("a scale was given, but the answer is no number".to_owned())
            }
            (Asked::Choice(first, second), _) => Ok(if chose_first(answer, first, second)? { "1" } else { "0" }),
            (_, Ok(_)) => Ok(answer),
            (_, Err(cause)) => {
                Err(format!("{cause}; export the answers as numbers, or replace each word with its number"))
            }
        }
    }
}

/// Qualtrics keeps the author's own trial runs among the responses.
fn is_preview(row: &Row) -> bool {
    row.cells().any(|cell| cell == "Survey Preview")
}
