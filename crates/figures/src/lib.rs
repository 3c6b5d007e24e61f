//! Results in; SVG, hover targets, a data table and a description out.
//!
//! The page and the program show the same [`Report`]s: one as components, the other as HTML, SVG and CSV files.
//! Nothing here touches a file, the network, a clock or the DOM.

mod apa;
mod canvas;
mod charts;
mod for_print;
mod html;
pub mod ids;
pub mod map;
pub mod paper;
mod report;
pub mod reports;
mod subject;
mod table;
mod target;
mod view;

pub use charts::tree::tree_figure;
pub use for_print::{Columns, Style};
pub use report::{Block, Figure, Mark, Report};
pub use subject::Subject;
pub use table::{Cell, Column, Row, Table, for_excel, spreadsheet_safe};
pub use target::{Shown, Target};
pub use view::{Field, View, ViewName};

/// The width of figures that are written to files, in pixels.
pub const FILE_WIDTH: u32 = 860;

/// A user's text, as markup that shows it and does nothing else.
fn encode_text(text: &str) -> String {
    html_escape::encode_text(&induction::limits::plain(text)).into_owned()
}
