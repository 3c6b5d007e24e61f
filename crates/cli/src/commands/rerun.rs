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
use crate::{input, output, progress};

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
            Ok(found) => inputs.push(found),
            Err(fault) => faults.push(fault.to_string()),
        }
    }
    ensure!(faults.is_empty(), "{}", faults.join("; "));
    let tables = match &record.request {
        Requested::Command(command) => run_command(command, &inputs, &path)?,
        Requested::Link(link) => draw_link(view_of(link).map_err(anyhow::Error::msg)?, &inputs, record.clone())?,
    };

    ensure!(!tables.is_empty(), "the record's command gives no table to compare");

    let mut comparison = Comparison::default();
    for table in &tables {
        // A result that would have replaced an input was given another name.
        let renamed = Some(args.folder.join(format!("new-{}", table.name))).filter(|path| path.exists());
        match std::fs::read_to_string(renamed.unwrap_or_else(|| args.folder.join(&table.name))) {
            Ok(earlier) => comparison.add(table, &earlier)?,
            Err(_) => comparison.differences.push(format!("{}: the folder lacks this table", table.name)),
        }
    }
    let Comparison { numbers, differences } = comparison;
    if differences.is_empty() {
        return output::print(&format!("The numbers agree: {numbers} of them, in {} CSV tables.\n", tables.len()));
    }
    for difference in differences.iter().take(LISTED_DIFFERENCES) {
        output::print(&format!("{difference}\n"))?;
    }
    bail!("the results differ in {} {}", differences.len(), if differences.len() == 1 { "place" } else { "places" })
}

/// An input, as it was found.
struct Found<'a> {
    input: &'a Input,
    /// The relative path that it needs, which for a numbered file has its real name.
    name: PathBuf,
    bytes: Vec<u8>,
}

/// Where an input may be, under one place.
fn candidates(input: &Input, place: &Path) -> Vec<PathBuf> {
    let name = Path::new(&input.name);
    if !input.is_numbered {
        return vec![place.join(name), place.join(name.file_name().unwrap_or_default())];
    }
    let folder = walkdir::WalkDir::new(place.join(name.parent().unwrap_or(Path::new("")))).max_depth(2);
    folder.into_iter().flatten().filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

/// From the first place that has it unchanged.
fn find<'a>(input: &'a Input, folder: &Path) -> anyhow::Result<Found<'a>> {
    ensure!(stays_within(Path::new(&input.name)), "the record's input {} lies outside its folder", input.name);
    let mut changed = None;
    for place in [folder.to_owned(), folder.join(".."), PathBuf::from(".")] {
        for path in candidates(input, &place) {
            let Ok(bytes) = input::read_file(&path) else { continue };
            if Input::new(String::new(), &bytes).sha256 == input.sha256 {
                let name = if input.is_numbered { path.strip_prefix(&place)? } else { Path::new(&input.name) };
                return Ok(Found { input, name: name.to_owned(), bytes });
            }
            changed.get_or_insert(path);
        }
    }
    Err(match changed {
        _ if input.is_numbered => anyhow!("the input {} is missing or changed: no file has its digest", input.name),
        Some(path) => anyhow!("the input {} has changed since the record was made", path.display()),
        None => anyhow!("the input {} is missing; put it in {} or beside it", input.name, folder.display()),
    })
}

/// Runs the command in a folder that holds only its inputs, and gives the tables that it wrote.
fn run_command(command: &[String], inputs: &[Found], record: &Path) -> anyhow::Result<Vec<File>> {
    let Some((name, flags)) = command.split_first().filter(|(name, _)| RECORDED.contains(&name.as_str())) else {
        bail!("the record's command is not one that writes a record");
    };
    let (work, out) = (tempfile::tempdir()?, tempfile::tempdir()?);
    for found in inputs {
        output::write_file(&work.path().join(&found.name), &found.bytes)?;
    }
    let real_name =
        |word: &String| inputs.iter().find(|found| found.input.name == *word).map(|found| found.name.clone());
    let flags = flags.iter().map(|word| real_name(word).unwrap_or_else(|| word.into()));
    let mut program = Command::new(std::env::current_exe()?);
    program.arg(name).arg("--out").arg(out.path()).args(flags);
    program.current_dir(work.path()).env(REPLAYED, std::path::absolute(record)?);
    let ended = progress::during(&format!("Running {name} again"), || program.output())?;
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

fn draw_link(view: figures::View, inputs: &[Found], record: Record) -> anyhow::Result<Vec<File>> {
    let mut session = Session::default();
    session.workbench.embeddings = record.embeddings;
    for Found { input, bytes, .. } in inputs {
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
