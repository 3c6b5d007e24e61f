//! A survey's question, and those that the columns' own words ask.

use induction::Argument;
use induction::limits::MAX_SURVEY_COLUMNS;

use super::choice::{argument_of, is_lettered};
use super::question::{Asked, is_beside_answers};
use super::wording::{animals_in, without_codes};
use crate::answers::stimuli::{Marks, Shown};
use crate::headers::says;
use crate::table::Table;

#[derive(Clone)]
pub(super) struct Question {
    pub column: usize,
    pub asked: Asked,
    pub marks: Marks,
    /// One for each of the survey's labels.
    pub labels: Vec<String>,
    /// The label that its own text gives it.
    pub tag: String,
    /// Whether people were asked for the weaker of two arguments.
    pub asks_for_the_weaker: bool,
    /// The texts of a choice's options, if nothing says which is meant to be the stronger.
    pub unordered: Option<[String; 2]>,
}

impl Question {
    pub fn new(table: &Table, column: usize, asked: Asked) -> Self {
        let stem = table.texts[column].split(['?', ':']).next().unwrap_or_default();
        let asks_for_the_weaker = matches!(asked, Asked::Choice(..))
            && says(stem, "weaker weakest less least worse")
            && !says(stem, "stronger more");
        Self {
            column,
            asked,
            marks: Marks::default(),
            labels: Vec::new(),
            tag: String::new(),
            asks_for_the_weaker,
            unordered: None,
        }
    }

    pub fn show(&self, first: Argument, second: Option<Argument>) -> Shown {
        let shown = self.marks.show(first, second);
        Shown { is_reversed: shown.is_reversed != self.asks_for_the_weaker, ..shown }
    }
}

/// A question with a word or two after it: the author's "(diverse)", or the name of its one slider, as in " - Likelihood".
fn tagged(table: &Table, column: usize) -> Option<Question> {
    let text = without_codes(&table.texts[column]);
    let bracketed = text.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let (stem, tag) =
        bracketed.or(text.rsplit_once(" - ")).filter(|(_, tag)| tag.split(' ').count() <= 2 && animals_in(tag) == 0)?;
    let has_stem = |at: usize| table.texts.get(at).is_some_and(|other| other.contains(stem));
    if is_beside_answers(text) || (bracketed.is_none() && (has_stem(column + 1) || has_stem(column.wrapping_sub(1)))) {
        return None;
    }
    let tag = bracketed.map_or("", |_| tag).to_owned();
    Some(Question { tag, ..Question::new(table, column, Asked::in_text(stem.trim())?) })
}

/// After "cow -> bat", "(have fur)" is a property. "(far apart)" starts with no usual verb, and is more likely a label.
fn has_a_doubtful_property(asked: &Asked) -> bool {
    let (Asked::Rating(last) | Asked::Choice(_, last)) = asked else { return false };
    last.property().is_some_and(|property| property.to_string().starts_with("they "))
}

/// The answers in a column, unless there are more than two.
pub(super) fn options<'a>(table: &Table<'a>, column: usize) -> Vec<&'a str> {
    let mut options = Vec::new();
    for answer in table.grid.rows_from(table.first_record).map(|row| row.cell(column)) {
        if !options.contains(&answer) && !table.said.is_missing(answer) {
            options.push(answer);
        }
        if options.len() > 2 || table.grid.numbers.is_number(answer) {
            return Vec::new();
        }
    }
    // Sorting puts A before B, whatever the first person chose.
    options.sort_unstable();
    options
}

/// The columns whose own words clearly ask something. A form gives a choice as the text of the option chosen.
pub(super) fn worded<'a>(table: &'a Table) -> impl Iterator<Item = Question> + 'a {
    (0..table.texts.len().min(MAX_SURVEY_COLUMNS)).filter_map(|column| {
        if let Some(asked) = Asked::in_text(without_codes(&table.texts[column])) {
            let labelled = has_a_doubtful_property(&asked).then(|| tagged(table, column)).flatten();
            let labelled = labelled.filter(|labelled| labelled.asked != asked);
            return Some(labelled.unwrap_or_else(|| Question::new(table, column, asked)));
        }
        let [first, second] = options(table, column)[..] else { return tagged(table, column) };
        let question = Question::new(table, column, Asked::Choice(argument_of(first)?, argument_of(second)?));
        Some(Question { unordered: (!is_lettered(first)).then(|| [first.to_owned(), second.to_owned()]), ..question })
    })
}
