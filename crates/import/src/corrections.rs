//! What the user says about a file, and what the reader found in it for them to confirm.

use std::str::FromStr;

use induction::names::{UnknownName, squash};
use serde::{Deserialize, Serialize};

use crate::layout::{Layout, Options, Role};

/// What the user may say that a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Role(Role),
    Condition,
}

impl Purpose {
    pub fn name(self) -> &'static str {
        match self {
            Self::Role(role) => role.name(),
            Self::Condition => "condition",
        }
    }
}

impl FromStr for Purpose {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        match squash(text).as_str() {
            "condition" => Ok(Self::Condition),
            "feature" => Ok(Self::Role(Role::Embedding)),
            _ => text.parse().map(Self::Role).map_err(|mut unknown| {
                unknown.choices.extend(["condition", "feature"]);
                unknown
            }),
        }
    }
}

/// What a file is opened for. It picks a workbook's sheet, and settles a table that has two readings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wanted {
    Arguments,
    /// Rated arguments or rated pairs.
    Ratings,
    Pairs,
    Similarities,
    Taxonomy,
    /// A table that matches a survey's columns to arguments.
    Questions,
}

/// Everything that the user has said about a file. Columns are numbered from 0, and whatever is empty is guessed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Corrections {
    pub options: Options,
    pub wanted: Option<Wanted>,
    pub sheet: Option<String>,
    /// Columns that hold a condition, whatever their headers say.
    pub conditions: Vec<usize>,
    /// Whether the table has one row for each person and one column for each question.
    pub is_survey: Option<bool>,
    /// What a survey's column asks, as [`SurveyColumn::asks`] spells it. Empty text means that it is no question.
    pub questions: Vec<(usize, String)>,
    /// The user's own label for a survey's question, such as "diverse".
    pub labels: Vec<(usize, String)>,
    /// The bytes of a table that matches a survey's columns to arguments.
    pub question_table: Option<Vec<u8>>,
}

impl Corrections {
    /// Replaces whatever was said about the column before.
    pub fn assign(&mut self, column: usize, purpose: Purpose) {
        self.forget(column);
        match purpose {
            Purpose::Role(role) => self.options.roles.push((column, role)),
            Purpose::Condition => self.conditions.push(column),
        }
    }

    /// Says what a survey's column asks, in place of whatever was said about it before.
    pub fn ask(&mut self, column: usize, question: String) {
        self.forget(column);
        self.questions.push((column, question));
    }

    pub fn label(&mut self, column: usize, label: String) {
        self.labels.retain(|(other, _)| *other != column);
        self.labels.push((column, label));
    }

    fn forget(&mut self, column: usize) {
        self.options.roles.retain(|(other, _)| *other != column);
        self.conditions.retain(|other| *other != column);
        self.questions.retain(|(other, _)| *other != column);
    }
}

impl From<Options> for Corrections {
    fn from(options: Options) -> Self {
        Self { options, ..Self::default() }
    }
}

/// One column of a survey.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SurveyColumn {
    /// Its question's text, if the file has that.
    pub header: String,
    /// `lion + cow → rabbit` for a rating, two of those joined by `vs` for a choice, `lion ~ tiger` for a similarity,
    /// and empty for any other column.
    pub asks: String,
    /// Whether the survey tool added it, as it does a timestamp. Such a column is not kept.
    pub is_housekeeping: bool,
}

/// What a table was taken to be.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    /// In a feature table, a column of features has the role `Embedding`.
    pub layout: Layout,
    /// A workbook's visible sheets, and the one that was read.
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
    pub conditions: Vec<usize>,
    /// One for each of the layout's columns, if the table is a survey.
    pub survey: Vec<SurveyColumn>,
}

impl Findings {
    pub fn purpose_of(&self, column: usize) -> Purpose {
        if self.conditions.contains(&column) {
            return Purpose::Condition;
        }
        Purpose::Role(self.layout.columns.get(column).map_or(Role::Ignored, |column| column.role))
    }
}
