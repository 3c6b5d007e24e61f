//! Results to standard output and to files.

use std::io::Write;
use std::path::Path;

use anyhow::Context;
use figures::{Cell, Report, Table};
use induction::{Argument, Responses};
use serde_json::Value;

use crate::flags::Format;

pub fn print(text: &str) -> anyhow::Result<()> {
    Ok(std::io::stdout().lock().write_all(text.as_bytes())?)
}

/// JSON is an array with one object for each row, unrounded.
pub fn print_table(table: &Table, format: Format) -> anyhow::Result<()> {
    print(&match format {
        Format::Csv => table.to_csv(),
        Format::Json => {
            let value = |cell: &Cell| match *cell {
                Cell::Text(ref text) => Value::from(text.as_str()),
                Cell::Number(count, 0) if count.fract() == 0.0 => Value::from(count as i64),
                Cell::Number(number, _) => Value::from(number),
                Cell::Empty => Value::Null,
            };
            let rows: Vec<Value> = table
                .rows
                .iter()
                .map(|row| table.keys().into_iter().zip(row.cells.iter().map(value)).collect())
                .collect();
            serde_json::to_string_pretty(&rows)? + "\n"
        }
        Format::Text => {
            let mut aligned = comfy_table::Table::new();
            aligned.load_preset(comfy_table::presets::NOTHING).set_header(&table.columns);
            aligned.add_rows(table.rows.iter().map(|row| row.cells.iter().map(Cell::to_string)));
            format!("{}\n{}\n", table.title, aligned.trim_fmt())
        }
    })
}

/// Says on standard error how many of the arguments have no strength, and why one has none.
pub fn report_unscored(name: &str, responses: &Responses, arguments: &[&Argument]) {
    let reasons: Vec<_> = arguments
        .iter()
        .filter(|argument| responses.strength(argument).is_none())
        .filter_map(|argument| responses.score(argument)?.note())
        .collect();
    if let Some(reason) = reasons.first() {
        eprintln!(
            "{name} has no strength for {} of {} arguments, which count as missing; for instance, {reason}",
            reasons.len(),
            arguments.len()
        );
    }
}

/// Replaces a file in one step, so that a full disk or a kill leaves the earlier one whole.
pub fn write_file(path: &Path, text: &str) -> anyhow::Result<()> {
    let write = || -> std::io::Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // Opened as an ordinary file, so that it gets ordinary permissions.
        let mut file = tempfile::Builder::new().make_in(folder, |temporary| std::fs::File::create_new(temporary))?;
        file.write_all(text.as_bytes())?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes the file, or with `check` fails unless it already holds this text.
pub fn write_or_check(path: &Path, text: &str, check: bool) -> anyhow::Result<()> {
    if !check {
        return write_file(path, text);
    }
    let current = std::fs::read_to_string(path)
        .with_context(|| format!("cannot read {}; run this from the project's folder", path.display()))?;
    anyhow::ensure!(current == text, "{} is out of date; run the same command without --check", path.display());
    Ok(())
}

/// `report.html`, an SVG for each figure and a CSV for each table.
pub fn write_report(folder: &Path, title: &str, report: &Report) -> anyhow::Result<()> {
    report
        .figures()
        .try_for_each(|figure| write_file(&folder.join(format!("{}.svg", figure.table.name)), &figure.svg))?;
    report
        .tables()
        .try_for_each(|table| write_file(&folder.join(format!("{}.csv", table.name)), &table.to_csv_file()))?;
    write_file(&folder.join("report.html"), &report.to_html(title))?;
    eprintln!("Wrote {}, with its figures and tables beside it.", folder.join("report.html").display());
    Ok(())
}
