//! Tables that are one study, joined by their headers: files, sheets, or tables pasted end to end.

use std::ops::Range;

use induction::limits::{MAX_COLUMNS, plain};
use induction::names::squash;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::anchors::stated_scale;
use crate::codebook::{Role, Roles};
use crate::headers::quoted;
use crate::heading::{Heading, header_rows};
use crate::{Columns, Grid, ImportError};

/// One header with the rows under it.
struct Block<'a> {
    grid: &'a Grid,
    name: &'a str,
    rows: Range<usize>,
}

/// A column is known by its role, or else by its header and how many before it have that too.
type Key = (String, usize);

impl Block<'_> {
    /// The header of its ratings, if it has any.
    fn rating_header(&self) -> Option<String> {
        let columns = Columns::of(&self.grid.row(self.rows.start), &Roles::new());
        let at = columns.with(Role::Rating).next()?;
        Some(columns.header[at].clone())
    }

    fn keys(&self) -> Vec<Key> {
        let columns = Columns::of(&self.grid.row(self.rows.start), &Roles::new());
        let mut seen = FxHashMap::default();
        let mut keys = Vec::new();
        for (header, role) in columns.header.iter().zip(&columns.roles) {
            let name = match role {
                Role::Conclusion | Role::Participant | Role::Rating => format!("{role} {:?}", stated_scale(header)),
                _ => squash(header),
            };
            let earlier = seen.entry(name.clone()).and_modify(|count| *count += 1).or_insert(0);
            keys.push((name, *earlier));
        }
        keys
    }
}

fn blocks_of<'a>(name: &'a str, grid: &'a Grid) -> Vec<Block<'a>> {
    let first = Heading::find(grid, &Roles::new()).header_at;
    let header: FxHashSet<&str> = grid.row(first).cells().filter(|cell| grid.numbers.is_text(cell)).collect();
    let column = grid.column(grid.row(first).cells().position(|cell| header.contains(cell)).unwrap_or(0));
    let could_start: Vec<bool> = (0..column.distinct() as u32).map(|text| header.contains(column.text(text))).collect();
    let is_header = |at: usize| {
        let shared = || grid.row(at).cells().filter(|cell| header.contains(cell)).count();
        let has_number = || grid.row(at).cells().any(|cell| grid.numbers.is_number(cell));
        could_start[column.number_at(at) as usize] && !has_number() && shared() > 1 && 4 * shared() >= 3 * header.len()
    };
    let mut starts = vec![first];
    let mut next = first + header_rows(grid, first);
    while let Some(at) = (next..grid.len()).find(|&at| is_header(at)) {
        starts.push(at);
        next = at + header_rows(grid, at);
    }
    starts.push(grid.len());
    starts.windows(2).map(|ends| Block { grid, name, rows: ends[0]..ends[1] }).collect()
}

/// With an `origin`, a last column of that name says which table each row is from.
fn stacked(blocks: &[Block], origin: Option<&str>) -> Result<Grid, ImportError> {
    let first = &blocks[0];
    let mut headers = vec![Vec::new(); header_rows(first.grid, first.rows.start)];
    let mut places = FxHashMap::default();
    let mut arrangements = Vec::new();
    for block in blocks {
        let own_headers = header_rows(block.grid, block.rows.start);
        let mut arrangement = Vec::new();
        for (at, key) in block.keys().into_iter().enumerate() {
            let next = places.len();
            arrangement.push(*places.entry(key).or_insert(next));
            for (line, header) in headers.iter_mut().enumerate().filter(|_| places.len() > next) {
                header.push(block.grid.cell(block.rows.start + line.min(own_headers - 1), at));
            }
        }
        if places.len() > MAX_COLUMNS {
            return Err(ImportError::TableTooLarge);
        }
        arrangements.push((own_headers, arrangement));
    }
    let mut joined = Grid::default();
    for (line, header) in headers.into_iter().enumerate() {
        joined.push(first.grid.row(first.rows.start + line).number, header.into_iter().chain(origin))?;
    }
    for (block, (own_headers, arrangement)) in blocks.iter().zip(arrangements) {
        joined.numbers.decimal_comma |= block.grid.numbers.decimal_comma;
        joined.unsaved_formula = joined.unsaved_formula.or(block.grid.unsaved_formula);
        joined.parts.extend(origin.map(|_| (joined.len(), block.name.to_owned())));
        for at in block.rows.clone().skip(own_headers) {
            let row = block.grid.row(at);
            if row.width() > arrangement.len() {
                return Err(row.error(format!(
                    "the row has more cells than the header{}",
                    origin.map_or(String::new(), |_| format!(" of {}", block.name))
                )));
            }
            let mut cells = vec![""; places.len()];
            row.cells().zip(&arrangement).for_each(|(cell, &place)| cells[place] = cell);
            joined.hidden.extend(block.grid.hidden.binary_search(&at).ok().map(|_| joined.len()));
            joined.push(row.number, cells.into_iter().chain(origin.map(|_| block.name)))?;
        }
    }
    Ok(joined)
}

impl Grid {
    /// Named tables as one, with a column of their names under the header `origin`.
    pub fn join(tables: &[(String, Self)], origin: &str) -> Result<Self, ImportError> {
        let names: Vec<String> = tables.iter().map(|(name, _)| plain(name).into_owned()).collect();
        let blocks: Vec<Block> = names.iter().zip(tables).flat_map(|(name, (_, grid))| blocks_of(name, grid)).collect();
        let first = blocks.first().ok_or(ImportError::Empty)?;
        let known: FxHashSet<Key> = first.keys().into_iter().collect();
        for block in &blocks {
            let keys = block.keys();
            if 2 * keys.iter().filter(|key| known.contains(key)).count() <= keys.len().min(known.len()) {
                return Err(ImportError::Unlike(block.name.to_owned(), first.name.to_owned()));
            }
            if let Some((one, other)) = first.rating_header().zip(block.rating_header())
                && stated_scale(&one) != stated_scale(&other)
            {
                return Err(ImportError::Header(format!(
                    "{} has its ratings under {}, and {} under {}; if they are on one scale, give both the same header",
                    first.name,
                    quoted([&*one]),
                    block.name,
                    quoted([&*other])
                )));
            }
        }
        stacked(&blocks, Some(origin))
    }

    /// The table under one header, if it repeats its header further down.
    pub(crate) fn restacked(&self) -> Result<Option<Self>, ImportError> {
        let blocks = blocks_of("", self);
        (blocks.len() > 1).then(|| stacked(&blocks, None)).transpose()
    }

    /// The same for two tables just if they have the same headers, in any order. The column that joining adds does not count.
    pub fn signature(&self) -> Vec<Key> {
        let mut keys = Block { grid: self, name: "", rows: Heading::find(self, &Roles::new()).header_at..0 }.keys();
        keys.truncate(keys.len().saturating_sub(usize::from(!self.parts.is_empty())));
        keys.sort();
        keys
    }
}
