//! Figures and tables as they go into someone's own paper.

use html_escape::{decode_html_entities, encode_text};
use induction::named_choices;

use crate::canvas::{Frame, heading};
use crate::{Cell, FILE_WIDTH, Figure, Table};

const PIXELS_IN_A_MILLIMETRE: f64 = 96.0 / 25.4;

named_choices! {
    /// The usual widths of a journal's figures.
    Columns, "a figure's width" {
        /// 85 mm.
        One = "one-column",
        /// 175 mm.
        Two = "two-columns",
    }
}

impl Columns {
    pub fn pixels(self) -> u32 {
        let millimetres = match self {
            Self::One => 85.0,
            Self::Two => 175.0,
        };
        (millimetres * PIXELS_IN_A_MILLIMETRE).round() as u32
    }
}

/// What an author changes in a figure's file. The default changes nothing.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Style {
    pub columns: Option<Columns>,
    /// An empty title is left out.
    pub title: Option<String>,
    /// Each label as it is drawn, and what takes its place.
    pub labels: Vec<(String, String)>,
}

impl Style {
    /// The width at which figures must be drawn.
    pub fn width(&self) -> u32 {
        self.columns.map_or(FILE_WIDTH, Columns::pixels)
    }
}

/// An SVG in pieces, each of which ends with a text: what comes before the text, and the text.
fn texts(svg: &str) -> impl Iterator<Item = (&str, &str)> {
    svg.split("</text>").map(|piece| piece.split_at(piece.rfind('>').map_or(0, |end| end + 1)))
}

impl Figure {
    /// Each line of words in the picture, once.
    pub fn labels(&self) -> Vec<String> {
        let mut labels = Vec::new();
        for (_, text) in texts(&self.svg) {
            let label = decode_html_entities(text.trim()).into_owned();
            if label.chars().any(char::is_alphabetic) && !labels.contains(&label) {
                labels.push(label);
            }
        }
        labels
    }

    /// The figure's file. In a style of the author's it has no margin and no credit, which a caption gives.
    pub fn file_in(&self, style: &Style) -> String {
        if *style == Style::default() {
            return self.file();
        }
        let mut pieces = Vec::new();
        for (before, text) in texts(&self.svg) {
            let own = style.labels.iter().find(|(label, _)| *label == decode_html_entities(text.trim()));
            pieces.push(format!("{before}{}", own.map_or(text.into(), |(_, own)| encode_text(own))));
        }
        let frame = Frame { title: style.title.as_ref().unwrap_or(&self.table.title), credit: "", margin: 0 };
        let (heading, _) = heading(&frame, (self.width, self.height));
        format!("{heading}{}</g></svg>\n", pieces.join("</text>"))
    }
}

fn latex_text(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        match letter {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => escaped.extend(['\\', letter]),
            '[' | ']' | '*' => escaped.extend(['{', letter, '}']),
            '<' | '>' | '|' => escaped.extend(['$', letter, '$']),
            '\n' | '\r' => escaped.push(' '),
            other => match latex_name(other) {
                Some(name) => escaped += name,
                None => escaped.push(other),
            },
        }
    }
    escaped
}

/// The characters of our tables that plain pdfLaTeX cannot take as they are.
fn latex_name(letter: char) -> Option<&'static str> {
    Some(match letter {
        '\\' => r"\textbackslash{}",
        '~' => r"\textasciitilde{}",
        '^' => r"\textasciicircum{}",
        '−' => "$-$",
        '→' => r"$\rightarrow$",
        '≈' => r"$\approx$",
        'α' => r"$\alpha$",
        'θ' => r"$\theta$",
        'λ' => r"$\lambda$",
        'ρ' => r"$\rho$",
        'η' => r"$\eta$",
        _ => return None,
    })
}

impl Table {
    /// For the booktabs package.
    pub fn to_latex(&self) -> String {
        let is_numeric = |column: usize| self.rows.iter().all(|row| row.cells.get(column).is_none_or(Cell::is_numeric));
        let alignments: String = (0..self.columns.len()).map(|at| if is_numeric(at) { 'r' } else { 'l' }).collect();
        let line = |cells: Vec<String>| format!("{} \\\\\n", cells.join(" & "));
        let mut latex = format!("\\begin{{table}}\n\\caption{{{}}}\n", latex_text(&self.title));
        latex += &format!("\\begin{{tabular}}{{{alignments}}}\n\\toprule\n");
        latex += &line(self.columns.iter().map(|column| latex_text(&column.heading)).collect());
        latex += "\\midrule\n";
        for row in &self.rows {
            latex += &line(row.cells.iter().map(|cell| latex_text(&cell.to_string())).collect());
        }
        latex + "\\bottomrule\n\\end{tabular}\n\\end{table}\n"
    }
}
