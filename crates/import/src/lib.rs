//! Reads users' files as they really save them: CSV, TSV and xlsx, in several layouts.
//!
//! A file becomes a [`Grid`] of text. [`layout::Layout::guess`] says what the grid seems to be, which the user may correct,
//! and the layout turns it into datasets. What is ambiguous is an error that names the row and the cause.
//! [`interpret`] does both steps, reads surveys too, and keeps each trial beside the means.

mod archive;
mod authors;
mod columns;
pub mod corrections;
mod error;
mod feature_list;
mod framing;
mod grid;
mod guess;
mod headers;
mod heading;
mod interpret;
mod items;
pub mod layout;
mod long;
mod matrix;
mod numbers;
mod open;
mod raters;
mod records;
mod rows;
mod separator;
mod sheets;
mod survey;
mod xlsx;

pub use self::archive::is_xlsx;
pub use self::authors::{authors_name, leuven_ratings};
pub use self::columns::Columns;
pub use self::error::ImportError;
pub use self::framing::unused_property_note;
pub use self::grid::Grid;
pub use self::headers::header_of;
pub use self::interpret::interpret;
pub use self::rows::{Row, RowStream};
pub use self::sheets::{SheetText, sheets_as_text};
use induction::Representation;
use induction::stored::{Stored, format_of};
use studies::Run;
use studies::dataset::{Content, Dataset};
use studies::design::Design;

use crate::corrections::Corrections;
use crate::layout::Options;

/// What a file gave, and what the user should know about how it was read.
#[derive(Debug, Clone, Default)]
pub struct Imported {
    /// One, but for a file that holds several models' answers.
    pub datasets: Vec<Dataset>,
    pub notes: Vec<String>,
}

/// A longer name in a `model` column is cut.
const MAX_MODEL_CHARS: usize = 300;

/// The name of the dataset that holds one model's rows of a table.
fn name_of_rows(table: &str, model: &str) -> String {
    format!("{table} ({})", induction::limits::cut(model, MAX_MODEL_CHARS))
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
        Self { datasets: vec![Dataset { name: name.to_owned(), content }], notes }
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
    pub fn new(name: &str, bytes: &[u8]) -> Result<Self, ImportError> {
        Self::with(name, bytes, &Corrections::default())
    }

    /// Of a workbook, opens the sheet that is named, or else the one that fits what is wanted.
    pub fn with(name: &str, bytes: &[u8], corrections: &Corrections) -> Result<Self, ImportError> {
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
            None if !is_json => Self::Table(Grid::open(bytes, corrections.sheet.as_deref(), corrections.wanted)?),
            _ => Self::Stored(named(Content::Run(Box::new(Run::from_json(bytes)?)))),
        })
    }
}

/// A file's name without its folder or extension.
pub fn title_of(file_name: &str) -> String {
    let name = file_name.rsplit(['/', '\\']).next().unwrap_or(file_name);
    induction::limits::cut(name.rsplit_once('.').map_or(name, |(stem, _)| stem), 80)
}

/// Opens, guesses and reads in one step.
pub fn read(name: &str, bytes: &[u8], options: &Options) -> Result<Imported, ImportError> {
    match Opened::new(name, bytes)? {
        Opened::Stored(dataset) => Ok(Imported { datasets: vec![dataset], notes: Vec::new() }),
        Opened::Table(grid) => {
            let mut imported = interpret(&title_of(name), &grid, &options.clone().into()).1?;
            imported.notes.extend(grid.sheet_note);
            Ok(imported)
        }
    }
}
