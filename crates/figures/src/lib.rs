//! Results in; SVG, hover targets, a data table and a description out.
//!
//! The page and the program show the same [`Report`]s: one as components, the other as HTML, SVG and CSV files.
//! Nothing here touches a file, the network, a clock or the DOM.

mod canvas;
mod charts;
mod html;
pub mod map;
pub mod paper;
mod report;
pub mod reports;
mod table;
mod view;

pub use charts::tree::tree_figure;
pub use report::{Block, Figure, Mark, Report, Target};
pub use table::{Cell, Row, Table, spreadsheet_safe};
pub use view::{Subject, View, ViewName};

/// The width of figures that are written to files, in pixels.
pub const FILE_WIDTH: u32 = 860;
