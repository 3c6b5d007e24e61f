use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Target;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    Text(String),
    /// A value, and the decimals to show a reader. Files get six.
    Number(f64, usize),
    /// Missing, which is never 0.
    Empty,
}

impl Cell {
    pub fn number(value: impl Into<Option<f64>>, decimals: usize) -> Self {
        value.into().filter(|value| value.is_finite()).map_or(Self::Empty, |value| Self::Number(value, decimals))
    }

    fn in_file(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => spreadsheet_safe(text),
            Self::Number(value, 0) => format!("{value:.0}").into(),
            Self::Number(value, _) => format!("{value:.6}").into(),
            Self::Empty => "".into(),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Number(value, decimals) => f.write_str(&rounded(*value, *decimals)),
            Self::Empty => f.write_str("–"),
        }
    }
}

/// A number for a reader, with a true minus sign and no negative zero.
pub(crate) fn rounded(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    if value < 0.0 && digits.contains(|c: char| ('1'..='9').contains(&c)) { format!("−{digits}") } else { digits }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        Self::Number(count as f64, 0)
    }
}

/// Shown to three decimals.
impl From<f64> for Cell {
    fn from(value: f64) -> Self {
        Self::number(value, 3)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// A list of cells from values of mixed types.
#[macro_export]
macro_rules! cells {
    ($($value:expr),* $(,)?) => { vec![$($crate::Cell::from($value)),*] };
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub cells: Vec<Cell>,
    pub target: Option<Target>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// The stem of its files' names.
    pub name: String,
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    /// Rows that [`crate::Report::shorten`] left out.
    pub omitted: usize,
}

impl Table {
    pub fn new(name: &str, title: impl Into<String>, columns: &[&str]) -> Self {
        Self {
            name: name.to_owned(),
            title: title.into(),
            columns: columns.iter().map(|&column| column.to_owned()).collect(),
            rows: Vec::new(),
            omitted: 0,
        }
    }

    pub fn push(&mut self, cells: Vec<Cell>) {
        self.rows.push(Row { cells, target: None });
    }

    pub fn push_linked(&mut self, cells: Vec<Cell>, target: Target) {
        self.rows.push(Row { cells, target: Some(target) });
    }

    /// The columns as files and JSON name them: "Share won" becomes `share_won`.
    pub fn keys(&self) -> Vec<String> {
        let words = |column: &String| {
            column
                .to_lowercase()
                .replace('²', " squared")
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()
                .join("_")
        };
        self.columns.iter().map(words).collect()
    }

    pub fn to_csv(&self) -> String {
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        let header = std::iter::once(self.keys());
        for row in
            header.chain(self.rows.iter().map(|row| row.cells.iter().map(|cell| cell.in_file().into_owned()).collect()))
        {
            writer.write_record(&row).expect("writing to memory cannot fail");
        }
        String::from_utf8(writer.into_inner().expect("writing to memory cannot fail")).expect("the cells are text")
    }

    /// The CSV for a file. Excel needs a byte-order mark to read anything beyond ASCII.
    pub fn to_csv_file(&self) -> String {
        let csv = self.to_csv();
        if csv.is_ascii() { csv } else { format!("\u{feff}{csv}") }
    }
}

/// Text that a spreadsheet will not run as a formula.
pub fn spreadsheet_safe(text: &str) -> Cow<'_, str> {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}").into() } else { text.into() }
}
