//! Results to standard output and to files.

use std::io::Write;
use std::path::Path;

use anyhow::Context;
use figures::{Block, Cell, Report, Table, Target};
use serde_json::Value;

use crate::flags::Format;
use crate::unused;

pub fn print(text: &str) -> anyhow::Result<()> {
    Ok(std::io::stdout().lock().write_all(induction::limits::plain(text).as_bytes())?)
}

/// One object for each row, unrounded.
pub fn json_rows(table: &Table) -> Vec<Value> {
    let value = |cell: &Cell| match *cell {
        Cell::Number(count, 0) if count.fract() == 0.0 => Value::from(count as i64),
        Cell::Number(number, _) | Cell::P(number) => Value::from(number),
        Cell::Empty => Value::Null,
        _ => Value::from(cell.to_string()),
    };
    let keys = || table.columns.iter().map(|column| column.key.clone());
    table.rows.iter().map(|row| keys().zip(row.cells.iter().map(value)).collect()).collect()
}

fn print_table(table: &Table, format: Format) -> anyhow::Result<()> {
    print(&match format {
        Format::Csv => table.to_csv(),
        Format::Json => serde_json::to_string_pretty(&json_rows(table))? + "\n",
        Format::Text => {
            let mut aligned = comfy_table::Table::new();
            aligned
                .load_preset(comfy_table::presets::NOTHING)
                .set_header(table.columns.iter().map(|column| &column.heading));
            aligned.add_rows(table.rows.iter().map(|row| row.cells.iter().map(Cell::to_string)));
            format!("{}\n{}\n", table.title, aligned.trim_fmt())
        }
    })
}

/// Prints the first of `headlines` that the report has. A name also stands for those that add a study's name to it.
pub fn finish(report: &Report, headlines: &[&str], format: Format) -> anyhow::Result<()> {
    warn(report);
    let named = |stem: &&str| report.tables().find(|table| table.name.starts_with(stem));
    print_table(headlines.iter().find_map(named).context("there is no result to print")?, format)
}

/// Prints the named tables as text, with the sentences and notes between them.
pub fn print_all(report: &Report, names: &[&str]) -> anyhow::Result<()> {
    warn(report);
    for block in &report.blocks {
        let table = match block {
            Block::Table(table) => table,
            Block::Figure(figure) => &figure.table,
            Block::Sentence(text) | Block::Note(text) => {
                print(&format!("{text}\n\n"))?;
                continue;
            }
            _ => continue,
        };
        if names.contains(&table.name.as_str()) {
            print_table(table, Format::Text)?;
            print("\n")?;
        }
    }
    Ok(())
}

/// Says on standard error what the user must not miss.
pub fn warn(report: &Report) {
    for block in &report.blocks {
        match block {
            Block::Warning(text) => say!("{text}"),
            Block::Unused(flag, why) => unused::report(&[flag], why),
            Block::Link(_, target) if !matches!(**target, Target::View(_)) => say!(
                "To check it, run `sesamoid eval` on its model again, and give both runs to `sesamoid explain --against`."
            ),
            _ => {}
        }
    }
}

/// Replaces a file in one step, so that a full disk or a kill leaves the earlier one whole.
pub fn write_file(path: &Path, content: impl AsRef<[u8]>) -> anyhow::Result<()> {
    let write = || -> std::io::Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // Opened as an ordinary file, so that it gets ordinary permissions.
        let mut file = tempfile::Builder::new().make_in(folder, |temporary| std::fs::File::create_new(temporary))?;
        file.write_all(content.as_ref())?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
