use induction::TaxonomyError;
use induction::limits::{MAX_CELLS, MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROW_BYTES, MAX_ROWS};
use induction::stored::FormatError;

/// Why a file cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("a file may have at most {} MB, and a zip or a workbook counts as unpacked", MAX_FILE_BYTES / 1_000_000)]
    FileTooLarge,
    #[error("a table may have at most {MAX_ROWS} rows and {MAX_CELLS} cells")]
    TableTooLarge,
    #[error("row {0} is longer than {mb} MB; is a quotation mark left open?", mb = MAX_ROW_BYTES / 1_000_000)]
    RowTooLong(u64),
    #[error("row {0} has more than {MAX_COLUMNS} cells")]
    RowTooWide(u64),
    #[error("row {0} opens a quotation mark that is never closed")]
    OpenQuote(u64),
    #[error("the file has no data")]
    Empty,
    #[error("the file cannot be read: {0}")]
    Unreadable(String),
    #[error("{0}")]
    Header(String),
    /// The table has several readings, and the user must give its columns their roles.
    #[error("{0}")]
    UnclearColumns(String),
    /// The question of the first doubt that no result can do without.
    #[error("{0}")]
    InDoubt(String),
    #[error("there is no column \"{0}\"; {1}")]
    NoSuchColumn(String, String),
    /// A filter that no row meets.
    #[error("{0}")]
    Unmet(String),
    #[error("{0} has other columns than {1}, so they are not one study; leave it out")]
    Unlike(String, String),
    /// The table is a survey, and the user must say what its columns ask.
    #[error("{0}")]
    UnmatchedQuestions(String),
    #[error("in the table of questions, {0}")]
    QuestionTable(Box<ImportError>),
    #[error("there is no sheet \"{name}\"; {choices}")]
    NoSuchSheet { name: String, choices: String },
    #[error("row {0} has a formula with no saved value; open the workbook in a spreadsheet program and save it")]
    UnsavedFormula(u64),
    #[error("{place}: {cause}")]
    Row { row: u64, place: String, cause: String },
    #[error(transparent)]
    Taxonomy(#[from] TaxonomyError),
    #[error(transparent)]
    Format(#[from] FormatError),
}
