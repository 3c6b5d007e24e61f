use serde::{Deserialize, Serialize};
use studies::Part;

use crate::{Table, Target};

/// A point of a figure that has a tooltip, in pixels from the top left.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub x: f32,
    pub y: f32,
    pub label: String,
    pub target: Option<Target>,
}

/// A chart laid out for one width.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// What the figure shows, in words. Its name and title are its table's.
    pub description: String,
    /// A complete SVG document in the light palette. Each colour also has a class, for other themes.
    pub svg: String,
    pub width: u32,
    pub height: u32,
    pub marks: Vec<Mark>,
    pub table: Table,
    /// What [`Figure::file`] puts before `svg`, and the size that this makes.
    pub heading: String,
    pub file_size: (u32, u32),
}

impl Figure {
    /// The SVG with its title, whose results it shows, and a margin.
    pub fn file(&self) -> String {
        format!("{}{}</g></svg>\n", self.heading, self.svg)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Block {
    Heading(String),
    Text(String),
    /// A result in APA style, to copy into a report.
    Sentence(String),
    /// A caveat.
    Note(String),
    /// What the user must not miss. The program prints it too.
    Warning(String),
    /// A setting that had no effect, by its key in a link or its flag, and why.
    Unused(String, String),
    Link(String, Box<Target>),
    Table(Table),
    Figure(Box<Figure>),
}

/// Figures, tables and the words between them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub blocks: Vec<Block>,
}

impl Report {
    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    pub fn sentence(&mut self, text: String) {
        self.blocks.push(Block::Sentence(text));
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Note(text.into()));
    }

    pub fn warning(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Warning(text.into()));
    }

    /// A table with no rows is left out.
    pub fn table(&mut self, table: Table) {
        self.blocks.extend((!table.rows.is_empty()).then_some(Block::Table(table)));
    }

    /// A figure with no data is left out.
    pub fn figure(&mut self, figure: Figure) {
        self.blocks.extend((!figure.table.rows.is_empty()).then(|| Block::Figure(Box::new(figure))));
    }

    pub fn append(&mut self, other: Self) {
        self.blocks.extend(other.blocks);
    }

    /// Tells its headings and its tables from those of a study's other parts.
    pub fn name_part(&mut self, part: &Part) {
        for table in self.tables_mut() {
            table.name = format!("{}-{}", table.name, part.name);
        }
        for block in &mut self.blocks {
            if let Block::Heading(text) = block {
                *text = format!("{}: {}", part.title, text.to_lowercase());
            }
        }
    }

    fn tables_mut(&mut self) -> impl Iterator<Item = &mut Table> {
        self.blocks.iter_mut().filter_map(|block| match block {
            Block::Table(table) => Some(table),
            Block::Figure(figure) => Some(&mut figure.table),
            _ => None,
        })
    }

    /// Marks every way into the playground as carrying a user's own words.
    pub fn keep_private(&mut self) {
        for block in &mut self.blocks {
            let mut targets: Vec<&mut Target> = Vec::new();
            match block {
                Block::Link(_, target) => targets.push(target),
                Block::Table(table) => targets.extend(table.rows.iter_mut().flat_map(|row| &mut row.target)),
                Block::Figure(figure) => {
                    targets.extend(figure.table.rows.iter_mut().flat_map(|row| &mut row.target));
                    targets.extend(figure.marks.iter_mut().flat_map(|mark| &mut mark.target));
                }
                _ => {}
            }
            for target in targets {
                if let Target::Arguments(_, shown) = target {
                    shown.is_private = true;
                }
            }
        }
    }

    /// Keeps only each table's first rows, for showing.
    pub fn shorten(&mut self, max_rows: usize) {
        for table in self.tables_mut() {
            table.omitted += table.rows.len().saturating_sub(max_rows);
            table.rows.truncate(max_rows);
        }
    }

    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.blocks.iter().filter_map(|block| if let Block::Figure(figure) = block { Some(&**figure) } else { None })
    }

    /// Every table, those behind the figures too.
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Table(table) => Some(table),
            Block::Figure(figure) => Some(&figure.table),
            _ => None,
        })
    }
}

impl From<Figure> for Report {
    fn from(figure: Figure) -> Self {
        Self { blocks: vec![Block::Figure(Box::new(figure))] }
    }
}

impl From<Table> for Report {
    fn from(table: Table) -> Self {
        Self { blocks: vec![Block::Table(table)] }
    }
}
