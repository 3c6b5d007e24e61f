//! A report as one HTML file that needs nothing else.

use crate::encode_text;

use crate::{Block, Cell, Report, Table};

const STYLE: &str = "body{font:16px/1.55 system-ui,sans-serif;color:#1d2129;background:#fff;max-width:860px;margin:2rem auto;padding:0 1rem}\
h2{margin-top:2.5rem}figure{margin:2rem 0}figcaption b{display:block}svg{max-width:100%;height:auto}\
.scroll{overflow:auto;max-height:40rem;margin:1rem 0}table{border-collapse:collapse;font-size:14px}\
caption{text-align:left;font-weight:600;padding:.4rem 0}th,td{padding:.25rem .6rem;border-bottom:1px solid #ddd;text-align:left}\
td.number{text-align:right;font-variant-numeric:tabular-nums}p{white-space:pre-line}.note{border-left:3px solid #bbb;padding-left:.8rem;color:#555}";

impl Report {
    pub fn to_html(&self, title: &str) -> String {
        let title = encode_text(title);
        let body: Vec<String> = self.blocks.iter().map(Block::to_html).collect();
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
             <title>{title}</title>\n<style>{STYLE}</style>\n<main>\n<h1>{title}</h1>\n{}\n<p class=\"note\">Made by Sesamoid {}, \
             after Han, Ransom, Perfors and Kemp (2022). Its makers are not the paper's authors.</p>\n</main>\n</html>\n",
            body.join("\n"),
            env!("CARGO_PKG_VERSION")
        )
    }
}

impl Table {
    /// As a word processor takes it from the clipboard.
    pub fn to_html(&self) -> String {
        table(self)
    }
}

impl Block {
    pub fn to_html(&self) -> String {
        match self {
            Self::Heading(text) => format!("<h2>{}</h2>", encode_text(text)),
            Self::Text(text) | Self::Sentence(text) => format!("<p>{}</p>", encode_text(text)),
            Self::Note(text) | Self::Warning(text) => format!("<p class=\"note\">{}</p>", encode_text(text)),
            Self::Link(..) | Self::Unused(..) => String::new(),
            Self::Table(data) => table(data),
            Self::Figure(figure) => format!(
                "<figure><figcaption><b>{}</b>{}</figcaption>{}<details><summary>Data</summary>{}</details></figure>",
                encode_text(&figure.table.title),
                encode_text(&figure.description),
                figure.svg,
                table(&figure.table)
            ),
        }
    }
}

fn table(table: &Table) -> String {
    /// The CSV file beside the report has every row.
    const MAX_ROWS: usize = 200;
    let cell = |cell: &Cell| {
        format!(
            "<td{}>{}</td>",
            if cell.is_numeric() { " class=\"number\"" } else { "" },
            encode_text(&cell.to_string())
        )
    };
    let head: Vec<String> =
        table.columns.iter().map(|column| format!("<th>{}</th>", encode_text(&column.heading))).collect();
    let rows: Vec<String> = table
        .rows
        .iter()
        .take(MAX_ROWS)
        .map(|row| format!("<tr>{}</tr>", row.cells.iter().map(cell).collect::<String>()))
        .collect();
    let rest = if table.rows.len() > MAX_ROWS {
        format!(" (the first {MAX_ROWS} of {} rows; all are in {}.csv)", table.rows.len(), table.name)
    } else {
        String::new()
    };
    format!(
        "<div class=\"scroll\" tabindex=\"0\"><table><caption>{}</caption><tr>{}</tr>\n{}</table></div>",
        encode_text(&format!("{}{rest}", table.title)),
        head.concat(),
        rows.join("\n")
    )
}
