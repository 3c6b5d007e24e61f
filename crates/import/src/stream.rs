//! A table's arguments one row at a time, for a command whose memory must not grow with the file.

use std::io::{BufRead, BufReader, Read};

use induction::limits::MAX_FILE_BYTES;

use crate::codebook::{Codebook, Entry, Role, Said};
use crate::headers::recognised_names;
use crate::heading::{Heading, missing_header};
use crate::numbers::{could_be_a_name, spelling};
use crate::rows::HEAD_ROWS;
use crate::{Columns, Grid, ImportError, Row, RowStream, is_xlsx};

/// Calls `take` on each row under a header that names arguments, until it returns false.
///
/// Text is streamed, and a workbook is read whole. `on_header` is also shown the table as far as it has been read.
pub fn for_each_argument(
    file: impl Read,
    codebook: &Codebook,
    on_header: impl FnOnce(&Columns, &Grid),
    mut take: impl FnMut(&Columns, &Row) -> bool,
) -> Result<(), ImportError> {
    let unreadable = |error: std::io::Error| ImportError::Unreadable(error.to_string());
    let mut file = BufReader::new(file);
    let (mut grid, mut stream) = (Grid::default(), None);
    if is_xlsx(file.fill_buf().map_err(unreadable)?) {
        let mut bytes = Vec::new();
        if file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)? > MAX_FILE_BYTES {
            return Err(ImportError::FileTooLarge);
        }
        grid = Grid::open(&bytes, &codebook.sheets(), codebook.wanted)?;
    } else {
        stream = Some(RowStream::new(file)?);
    }
    let (said, columns, first_record) = read_heading(&mut grid, stream.as_mut(), codebook)?;
    on_header(&columns, &grid);
    let mut goes_on = |row: Row| columns.is_repeated_header(&row) || !said.keeps(&row) || take(&columns, &row);
    if grid.rows_from(first_record).all(&mut goes_on)
        && let Some(stream) = &mut stream
    {
        while stream.read()?.is_some_and(&mut goes_on) {}
    }
    Ok(())
}

/// Reads no further than a header with premises and a conclusion. With the columns goes the first record's place.
fn read_heading<'a, R: Read>(
    grid: &mut Grid,
    mut stream: Option<&mut RowStream<R>>,
    codebook: &'a Codebook,
) -> Result<(Said<'a>, Columns, usize), ImportError> {
    for at in 0..HEAD_ROWS {
        if let Some(row) = stream.as_deref_mut().map(RowStream::read).transpose()?.flatten() {
            grid.push(row.number, row.cells())?;
        }
        if at >= grid.len() {
            break;
        }
        let Ok(said) = Said::of(codebook, grid) else { continue };
        let header = grid.row(at);
        let columns = Columns::of(&header, &said.roles);
        let is_header = recognised_names(header.cells()) + said.roles.len() > 1;
        if is_header && columns.has(Role::Premises) && columns.has(Role::Conclusion) {
            columns.refuse_repeats(&[Role::Conclusion]).map_err(|cause| header.error(cause))?;
            return Ok((said, columns, at + 1));
        }
    }
    // A column of whole arguments is known by its cells.
    let said = Said::of(codebook, grid)?;
    match (!grid.is_empty()).then(|| Heading::find(grid, &said.roles)) {
        Some(heading) if heading.columns.has(Role::Argument) => Ok((said, heading.columns, heading.first_record)),
        _ => Err(missing_header(grid)),
    }
}

/// The values that a codebook says mean no answer.
#[derive(Debug)]
pub struct MissingCodes(Vec<String>);

impl MissingCodes {
    pub fn of(codebook: &Codebook) -> Self {
        let code = |entry: &Entry| if let Entry::Missing(code) = entry { Some(spelling(code)) } else { None };
        Self(codebook.entries.iter().filter_map(code).collect())
    }

    /// A row's cell, which is empty if it holds one of them. The code 99 is still a person's number or a time.
    pub fn cell<'a>(&self, columns: &Columns, row: &Row<'a>, at: usize) -> &'a str {
        let cell = row.cell(at);
        let is_coded = !self.0.is_empty() && self.0.contains(&spelling(cell));
        if is_coded && (columns.roles[at] == Role::Rating || !could_be_a_name(cell)) { "" } else { cell }
    }
}
