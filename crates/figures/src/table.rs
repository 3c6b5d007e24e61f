use std::borrow::Cow;
use std::fmt;

use induction::digits::rounded;
use induction::{Argument, Reasoner};
use serde::{Deserialize, Serialize};
use studies::analysis::Verdict;

use crate::Target;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    Text(String),
    /// A value, and the decimals to show a reader. Files get at least six.
    Number(f64, usize),
    /// A p-value, which keeps its digits in a file however small it is.
    P(f64),
    /// A value to two decimals, and how sure it is.
    Estimate(f64, String),
    /// A verdict, and what it rests on.
    Verdict(Verdict, String),
    /// Missing, which is never 0.
    Empty,
}

impl Cell {
    pub fn number(value: impl Into<Option<f64>>, decimals: usize) -> Self {
        value.into().filter(|value| value.is_finite()).map_or(Self::Empty, |value| Self::Number(value, decimals))
    }

    /// A strength, with enough decimals to show three digits of a tiny one.
    pub fn strength(value: Option<f64>) -> Self {
        let decimals = match value.map(f64::abs) {
            Some(size) if size > 0.0 && size < 0.01 => (2.0 - size.log10().floor()).min(15.0) as usize,
            _ => 3,
        };
        Self::number(value, decimals)
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self, Self::Number(..) | Self::P(_) | Self::Empty)
    }

    fn in_file(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => spreadsheet_safe(text),
            Self::Number(value, 0) => format!("{value:.0}").into(),
            Self::Number(value, decimals) => format!("{value:.*}", *decimals.max(&6)).into(),
            Self::P(p) => format!("{p:.5e}").into(),
            Self::Estimate(..) | Self::Verdict(..) => self.to_string().into(),
            Self::Empty => "".into(),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Number(value, decimals) => f.write_str(&rounded(*value, *decimals)),
            Self::P(..0.001) => f.write_str("< 0.001"),
            Self::P(p) => f.write_str(&rounded(*p, 3)),
            Self::Estimate(value, doubt) => write!(f, "{} ({doubt})", rounded(*value, 2)),
            Self::Verdict(verdict, grounds) => f.write_str(format!("{verdict} {grounds}").trim_end()),
            Self::Empty => f.write_str("–"),
        }
    }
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

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    /// Its name in CSV and JSON, which stays the same from release to release.
    pub key: String,
    pub heading: String,
}

impl Column {
    pub fn new(key: &str, heading: &str) -> Self {
        Self { key: key.to_owned(), heading: heading.to_owned() }
    }

    /// For a column that the data names, as a reasoner's is: "SCM on leuven" has the key `scm_on_leuven`.
    pub fn named(name: &str) -> Self {
        let lower = name.to_lowercase();
        let words: Vec<&str> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        Self::new(&words.join("_"), name)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// The stem of its files' names.
    pub name: String,
    pub title: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// Rows that [`crate::Report::shorten`] left out.
    pub omitted: usize,
    /// Whether few readers need it, so that a page folds it away however short it is.
    pub is_detail: bool,
    /// Whose results it holds, with the key under which a file names each in every row.
    pub whose: Vec<(String, String)>,
}

impl Table {
    /// Each column is its key and its heading.
    pub fn new(name: &str, title: impl Into<String>, columns: &[(&str, &str)]) -> Self {
        let (name, title) = (name.to_owned(), title.into());
        let mut table = Self {
            name,
            title,
            columns: Vec::new(),
            rows: Vec::new(),
            omitted: 0,
            is_detail: false,
            whose: Vec::new(),
        };
        table.add_columns(columns);
        table
    }

    pub fn add_columns(&mut self, columns: &[(&str, &str)]) {
        self.columns.extend(columns.iter().map(|(key, heading)| Column::new(key, heading)));
    }

    /// Adds a `property`, a `kind` or a `context` column if one of the rows' arguments, which come in their order, needs it.
    pub fn add_framing<'a>(&mut self, arguments: impl Iterator<Item = &'a Argument> + Clone) {
        let mut add = |column: (&str, &str), text_of: fn(&Argument) -> Option<String>| {
            let is_there = self.columns.iter().any(|known| known.key.eq_ignore_ascii_case(column.0));
            if !is_there && arguments.clone().any(|argument| text_of(argument).is_some()) {
                self.add_columns(&[column]);
                self.rows.iter_mut().zip(arguments.clone()).for_each(|(row, one)| row.cells.push(text_of(one).into()));
            }
        };
        add(("property", "Property"), |argument| argument.property().map(ToString::to_string));
        add(("kind", "Kind"), |argument| argument.kind().map(|kind| kind.to_string()));
        add(("context", "Cover story"), |argument| argument.context().map(ToString::to_string));
    }

    /// Says whose results it holds.
    #[must_use]
    pub fn of(mut self, key: &str, reasoner: &Reasoner) -> Self {
        self.whose.push((key.to_owned(), reasoner.with_origin()));
        self
    }

    /// The stem of a download's name, which keeps two models' figures apart.
    pub fn file_stem(&self) -> String {
        let Some((_, whose)) = self.whose.first() else { return self.name.clone() };
        let name = whose.split([':', '(']).next().unwrap_or_default();
        format!("{}-{}", self.name, Column::named(name).key.replace('_', "-"))
    }

    pub fn push(&mut self, cells: Vec<Cell>) {
        self.rows.push(Row { cells, target: None });
    }

    pub fn push_linked(&mut self, cells: Vec<Cell>, target: Target) {
        self.rows.push(Row { cells, target: Some(target) });
    }

    pub fn to_csv(&self) -> String {
        self.csv_with(&[])
    }

    /// The CSV for a file, which also names whose results it holds.
    pub fn to_csv_file(&self) -> String {
        for_excel(self.csv_with(&self.whose))
    }

    fn csv_with(&self, constants: &[(String, String)]) -> String {
        const IN_MEMORY: &str = "writing to memory cannot fail";
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        let keys = self.columns.iter().map(|column| &column.key).chain(constants.iter().map(|(key, _)| key));
        writer.write_record(keys).expect(IN_MEMORY);
        for row in &self.rows {
            let cells =
                row.cells.iter().map(Cell::in_file).chain(constants.iter().map(|(_, text)| spreadsheet_safe(text)));
            for cell in cells {
                writer.write_field(&*cell).expect(IN_MEMORY);
            }
            writer.write_record(None::<&[u8]>).expect(IN_MEMORY);
        }
        String::from_utf8(writer.into_inner().expect(IN_MEMORY)).expect("the cells are text")
    }
}

/// Excel needs a byte-order mark to read anything beyond ASCII.
pub fn for_excel(csv: String) -> String {
    if csv.is_ascii() { csv } else { format!("\u{feff}{csv}") }
}

/// Text that a spreadsheet will not run as a formula.
pub fn spreadsheet_safe(text: &str) -> Cow<'_, str> {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}").into() } else { text.into() }
}
