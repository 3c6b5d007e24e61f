//! `sesamoid rerun`: computes a folder's results again from its record, with no network and no weights.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, anyhow, bail, ensure};
use induction::limits::cut;
use induction::stored::Stored;
use studies::dataset::Dataset;
use workbench::protocol::File;
use workbench::record::{Input, Record, Requested, view_of};

use crate::recording::{REPLAYED, stays_within};
use crate::session::Session;
use crate::{input, output};

/// The commands that write a record.
const RECORDED: [&str; 5] = ["benchmark", "compare", "eval", "explain", "reproduce"];
/// Files have six decimals, and two processors may round the last one differently.
const TOLERANCE: f64 = 2e-6;
const LISTED_DIFFERENCES: usize = 20;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A folder that --out wrote, or a report's download once it is unpacked. Its inputs are looked for in it, beside
    /// it, and here
    folder: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let path = args.folder.join(Record::FILE);
    let record = Record::from_json(&input::read_file(&path)?).with_context(|| path.display().to_string())?;
    if record.program != env!("CARGO_PKG_VERSION") {
        say!("The record is from version {}, and this is {}.", record.program, env!("CARGO_PKG_VERSION"));
    }
    let (mut inputs, mut faults) = (Vec::new(), Vec::new());
    for input in &record.inputs {
        match find(input, &args.folder) {
            Ok(bytes) => inputs.push((input, bytes)),
            Err(fault) => faults.push(fault.to_string()),
        }
    }
    ensure!(faults.is_empty(), "{}", faults.join("; "));
    let tables = match &record.request {
        Requested::Command(command) => run_command(command, &inputs, &path)?,
        Requested::Link(link) => draw_link(view_of(link).map_err(anyhow::Error::msg)?, &inputs, record.clone())?,
    };

    let mut comparison = Comparison::default();
    for table in &tables {
        match std::fs::read_to_string(args.folder.join(&table.name)) {
            Ok(earlier) => comparison.add(table, &earlier)?,
            Err(_) => comparison.differences.push(format!("{}: the folder lacks this table", table.name)),
        }
    }
    let Comparison { numbers, differences } = comparison;
    if differences.is_empty() {
        return output::print(&format!("The numbers agree: {numbers} of them, in {} tables.\n", tables.len()));
    }
    for difference in differences.iter().take(LISTED_DIFFERENCES) {
        output::print(&format!("{difference}\n"))?;
    }
    bail!("the results differ in {} {}", differences.len(), if differences.len() == 1 { "place" } else { "places" })
}

/// The bytes of an input, from the first place that has them unchanged.
fn find(input: &Input, folder: &Path) -> anyhow::Result<Vec<u8>> {
    let name = Path::new(&input.name);
    ensure!(stays_within(name), "the record's input {} lies outside its folder", input.name);
    let mut changed = None;
    for place in [folder.to_owned(), folder.join(".."), PathBuf::new()] {
        for path in [place.join(name), place.join(name.file_name().unwrap_or_default())] {
            let Ok(bytes) = input::read_file(&path) else { continue };
            if Input::new(String::new(), &bytes).sha256 == input.sha256 {
                return Ok(bytes);
            }
            changed.get_or_insert(path);
        }
    }
    Err(match changed {
        Some(path) => anyhow!("the input {} has changed since the record was made", path.display()),
        None => anyhow!("the input {} is missing; put it in {} or beside it", input.name, folder.display()),
    })
}

/// Runs the command in a folder that holds only its inputs, and gives the tables that it wrote.
fn run_command(command: &[String], inputs: &[(&Input, Vec<u8>)], record: &Path) -> anyhow::Result<Vec<File>> {
    let Some((name, flags)) = command.split_first().filter(|(name, _)| RECORDED.contains(&name.as_str())) else {
        bail!("the record's command is not one that writes a record");
    };
    let (work, out) = (tempfile::tempdir()?, tempfile::tempdir()?);
    for (input, bytes) in inputs {
        output::write_file(&work.path().join(&input.name), bytes)?;
    }
    let mut program = Command::new(std::env::current_exe()?);
    program.arg(name).arg("--out").arg(out.path()).args(flags);
    let ended = program.current_dir(work.path()).env(REPLAYED, std::path::absolute(record)?).output()?;
    if !out.path().join(Record::FILE).exists() {
        bail!("`sesamoid {}` failed:\n{}", command.join(" "), String::from_utf8_lossy(&ended.stderr).trim_end());
    }
    let mut tables = Vec::new();
    for entry in walkdir::WalkDir::new(out.path()).sort_by_file_name() {
        let entry = entry?;
        if entry.path().extension().is_some_and(|extension| extension == "csv") {
            let name = entry.file_name().to_string_lossy().into_owned();
            tables.push(File { name, text: std::fs::read_to_string(entry.path())? });
        }
    }
    Ok(tables)
}

fn draw_link(view: figures::View, inputs: &[(&Input, Vec<u8>)], record: Record) -> anyhow::Result<Vec<File>> {
    let mut session = Session::default();
    session.workbench.embeddings = record.embeddings;
    for (input, bytes) in inputs {
        let Some((name, origin)) = &input.dataset else { continue };
        let dataset = Dataset::from_json(bytes).with_context(|| input.name.clone())?;
        session.workbench.hold(name, dataset.renamed(name), *origin);
    }
    let report = session.draw(view)?;
    Ok(report.tables().map(|table| File { name: format!("{}.csv", table.name), text: table.to_csv_file() }).collect())
}

#[derive(Default)]
struct Comparison {
    numbers: usize,
    differences: Vec<String>,
}

fn rows_of(text: &str) -> csv::Result<Vec<csv::StringRecord>> {
    csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes()).into_records().collect()
}

impl Comparison {
    fn add(&mut self, table: &File, earlier: &str) -> anyhow::Result<()> {
        let (now, then) = (rows_of(&table.text)?, rows_of(earlier).with_context(|| table.name.clone())?);
        if now.len() != then.len() {
            self.differences.push(format!("{}: had {} lines, and now has {}", table.name, then.len(), now.len()));
            return Ok(());
        }
        for (line, (new_row, old_row)) in (1..).zip(now.iter().zip(&then)) {
            for (column, (new, header)) in new_row.iter().zip(&now[0]).enumerate() {
                let old = old_row.get(column).unwrap_or_default();
                let agrees = match (new.parse::<f64>(), old.parse::<f64>()) {
                    (Ok(new), Ok(old)) if new.is_finite() => {
                        self.numbers += 1;
                        (new - old).abs() <= TOLERANCE * old.abs().max(1.0)
                    }
                    _ => new == old,
                };
                if !agrees {
                    let (old, new) = (cut(old, 80), cut(new, 80));
                    self.differences
                        .push(format!("{}, line {line}, {header}: was {old}, and is now {new}", table.name));
                }
            }
        }
        Ok(())
    }
}
