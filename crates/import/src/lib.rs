//! Reads users' files as they really save them: CSV, TSV and xlsx, in several layouts.
//!
//! A file becomes a [`Grid`] of text, which [`interpret`] reads by a [`codebook::Codebook`]. What the codebook leaves
//! open is guessed, and the data are screened for signs that a guess is wrong. Each such sign is a [`Doubt`], which
//! holds up the results that it could change. What cannot be read is an error that names the row and the cause.

mod anchors;
mod answers;
mod archive;
mod authors;
pub mod codebook;
mod columns;
mod error;
mod feature_list;
mod findings;
mod framing;
mod grid;
mod header_roles;
mod headers;
mod heading;
mod interpret;
mod items;
mod join;
mod matrix;
mod numbers;
mod open;
mod records;
mod rows;
mod screening;
mod separator;
mod sheets;
mod stream;
mod survey;
mod table;
mod xlsx;

use induction::Representation;
use induction::limits::{cut, plain};
use induction::stored::{Stored, format_of};
use studies::Run;
use studies::dataset::{Content, Dataset};
use studies::design::Design;

use self::archive::is_xlsx;
pub use self::authors::{authors_name, leuven_ratings};
use self::codebook::Codebook;
pub use self::columns::{Columns, header_of};
pub use self::error::ImportError;
pub use self::findings::{Certainty, Column, Doubt, Findings, Waits};
pub use self::grid::Grid;

pub use self::interpret::interpret;
pub use self::rows::Row;
use self::rows::RowStream;
pub use self::sheets::{SheetText, sheets_as_text};
pub use self::stream::{MissingCodes, for_each_argument};

/// What a file gave, and what the user should know about how it was read.
#[derive(Debug, Clone, Default)]
pub struct Imported {
    /// One, but for a file that holds several models' answers.
    pub datasets: Vec<Dataset>,
    /// The columns that hold other models' scores, each under its header.
    pub rivals: Vec<Dataset>,
    pub notes: Vec<String>,
}

/// A longer name in a `model` column is cut.
const MAX_MODEL_CHARS: usize = 300;

/// The name of the dataset that holds one model's rows of a table.
fn name_of_rows(table: &str, model: &str) -> String {
    format!("{table} ({})", cut(model, MAX_MODEL_CHARS))
}

impl Imported {
    /// Keeps only one model's rows of the table that was read under the name `table`.
    pub fn keep_model(&mut self, table: &str, model: &str) {
        self.datasets.retain(|dataset| match &dataset.content {
            Content::Run(run) if run.setup.model == model => true,
            _ => dataset.name == name_of_rows(table, model),
        });
    }

    fn one(name: &str, content: Content, notes: Vec<String>) -> Self {
        Self { datasets: vec![Dataset { name: name.to_owned(), content }], rivals: Vec::new(), notes }
    }
}

/// A file that has been opened but not yet interpreted.
#[derive(Debug)]
pub enum Opened {
    /// One of Sesamoid's own JSON files.
    Stored(Dataset),
    Table(Grid),
}

impl Opened {
    /// Of a workbook, opens the sheets that the codebook names, or else the one that fits what is wanted.
    pub fn new(name: &str, bytes: &[u8], codebook: &Codebook) -> Result<Self, ImportError> {
        Self::with_table(name, bytes, || Grid::open(bytes, &codebook.sheets(), codebook.wanted))
    }

    /// The same for a file that may be joined with others, which may hold some of the named sheets.
    pub fn among_others(name: &str, bytes: &[u8], codebook: &Codebook) -> Result<Self, ImportError> {
        Self::with_table(name, bytes, || Grid::open_among_others(bytes, &codebook.sheets(), codebook.wanted))
    }

    fn with_table(
        name: &str,
        bytes: &[u8],
        table: impl FnOnce() -> Result<Grid, ImportError>,
    ) -> Result<Self, ImportError> {
        if bytes.len() > induction::limits::MAX_FILE_BYTES {
            return Err(ImportError::FileTooLarge);
        }
        let is_json =
            bytes.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'{') && name.to_lowercase().ends_with(".json");
        let named = |content| Dataset { name: title_of(name), content };
        Ok(match format_of(bytes).as_deref() {
            Some(Dataset::FORMAT) => Self::Stored(Dataset::from_json(bytes)?),
            Some(Representation::FORMAT) => {
                Self::Stored(named(Content::Representation(Box::new(Representation::from_json(bytes)?))))
            }
            Some(Design::FORMAT) => {
                return Err(ImportError::Header(
                    "this is a study's design, which the study builder and --study open".to_owned(),
                ));
            }
            None if !is_json => Self::Table(table()?),
            _ => Self::Stored(named(Content::Run(Box::new(Run::from_json(bytes)?)))),
        })
    }
}

/// A file's name without its folder or extension.
pub fn title_of(file_name: &str) -> String {
    let name = file_name.rsplit(['/', '\\']).next().unwrap_or(file_name);
    cut(&plain(name.rsplit_once('.').map_or(name, |(stem, _)| stem)), 80)
}

/// Opens and reads in one step, for a caller that asks the user nothing. A doubt about the items' means is an error.
pub fn read(name: &str, bytes: &[u8], codebook: &Codebook) -> Result<Imported, ImportError> {
    match Opened::new(name, bytes, codebook)? {
        Opened::Stored(dataset) => Ok(Imported { datasets: vec![dataset], ..Imported::default() }),
        Opened::Table(grid) => {
            let mut imported = interpret(&title_of(name), &grid, codebook).1?;
            imported.notes.extend(grid.sheet_note());
            Ok(imported)
        }
    }
}
