//! The program's side of `record.json`: the command and its inputs, without what tells of this computer.

use std::path::{Component, Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard};

use anyhow::Context;
use import::Findings;
use induction::stored::Stored;
use workbench::record::{Input, Record, Requested};

/// Names the record whose language models' answers stand in for the models. Only `sesamoid rerun` sets it.
pub const REPLAYED: &str = "SESAMOID_REPLAYED_RECORD";
const STANDARD_INPUT: &str = "-";
/// No such host can exist.
const SOME_SERVICE: &str = "https://service.invalid/v1";

#[derive(Default)]
struct Read {
    /// By their paths as they were given.
    files: Vec<(PathBuf, Input)>,
    /// Participants' names, with their stand-ins.
    aliases: Vec<(String, String)>,
}

static READ: LazyLock<Mutex<Read>> = LazyLock::new(Mutex::default);

fn read() -> MutexGuard<'static, Read> {
    READ.lock().expect("nothing panics under this lock")
}

pub fn note_input(path: &Path, bytes: &[u8]) {
    let mut read = read();
    if read.files.iter().all(|(known, _)| known != path) {
        read.files.push((path.to_owned(), Input::new(String::new(), bytes)));
    }
}

/// Says what was made of one table, which may have come in several files.
pub fn describe_input(paths: &[PathBuf], findings: &Findings, notes: &[String]) {
    let mut read = read();
    let is_part = |known: &Path| paths.iter().any(|path| known.starts_with(path));
    let mut parts: Vec<&mut Input> =
        read.files.iter_mut().filter(|(known, _)| is_part(known)).map(|(_, input)| input).collect();
    let is_joined = parts.len() > 1;
    parts.iter_mut().for_each(|input| input.is_numbered = is_joined);
    let Some(first) = parts.first_mut() else { return };
    first.summary = Some(findings.headline.clone()).filter(|headline| !headline.is_empty());
    first.codebook = findings.proposal.iter().map(|(_, entry)| entry.to_string()).collect();
    first.left_out =
        notes.iter().filter(|note| note.starts_with("Left out") || note.starts_with("Skipped")).cloned().collect();
}

/// Each is a participant's name, with its stand-in.
pub fn note_aliases(aliases: Vec<(String, String)>) {
    read().aliases.extend(aliases);
}

pub fn replayed() -> anyhow::Result<Option<Record>> {
    let Some(path) = std::env::var_os(REPLAYED) else { return Ok(None) };
    Ok(Some(Record::from_json(&std::fs::read(path).context("cannot read the record")?)?))
}

/// Whether a path stays within the folder that it starts from.
pub fn stays_within(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// This command, and the files that it read under the names that the command gives them.
pub fn command_and_inputs() -> (Requested, Vec<Input>) {
    let mut names = Names::default();
    let mut command = Vec::new();
    let mut words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    while let Some(word) = words.next() {
        match word.split_once('=').filter(|_| word.starts_with("--")) {
            None if word == "--out" => drop(words.next()),
            Some(("--out", _)) => {}
            Some((flag, value)) => command.push(format!("{flag}={}", names.public(value))),
            None => command.push(names.public(&word)),
        }
    }
    let files = read().files.clone();
    let mut inputs = Vec::new();
    for (number, (path, input)) in (1..).zip(files) {
        let codebook = input.codebook.iter().map(|entry| with_alias(&names.in_entry(entry))).collect();
        let mut name = names.of_input(&path);
        if input.is_numbered {
            let folder = name.split_once('/').map(|(folder, _)| format!("{folder}/")).unwrap_or_default();
            let numbered = format!("{folder}file-{number}");
            command
                .iter_mut()
                .filter(|word| word.trim_start_matches("./") == name)
                .for_each(|word| word.clone_from(&numbered));
            name = numbered;
        }
        inputs.push(Input { name, codebook, ..input });
    }
    (Requested::Command(command.iter().map(|word| with_alias(word)).collect()), inputs)
}

/// A word that ends in `=NAME` gets that participant's stand-in.
fn with_alias(word: &str) -> String {
    let Some((start, value)) = word.rsplit_once('=') else { return word.to_owned() };
    match read().aliases.iter().find(|(name, _)| name == value.trim()) {
        Some((_, alias)) => format!("{start}={alias}"),
        None => word.to_owned(),
    }
}

/// The paths that have been given other names.
#[derive(Default)]
struct Names(Vec<(PathBuf, String)>);

impl Names {
    fn public(&mut self, word: &str) -> String {
        let path = Path::new(word);
        if word.starts_with("http://") || word.starts_with("https://") {
            return SOME_SERVICE.to_owned();
        }
        if let Some((_, name)) = self.0.iter().find(|(known, _)| known == path) {
            return name.clone();
        }
        let last = path.file_name().map_or("input".into(), |name| name.to_string_lossy());
        let is_input = !word.is_empty() && read().files.iter().any(|(known, _)| known.starts_with(path));
        let mut name = match (is_input, word) {
            (true, STANDARD_INPUT) => "input".to_owned(),
            (true, _) if !stays_within(path) => last.into_owned(),
            // A folder of weights, which is not there when the command is run again.
            (false, _) if path.join("config.json").is_file() => return format!("local/{last}"),
            _ => return word.to_owned(),
        };
        let is_taken = |name: &str| {
            self.0.iter().any(|(_, known)| known == name)
                || read().files.iter().any(|(known, _)| known.starts_with(name))
        };
        while is_taken(&name) {
            name.insert_str(0, "other/");
        }
        self.0.push((path.to_owned(), name.clone()));
        name
    }

    /// An entry of a codebook may name another file.
    fn in_entry(&mut self, entry: &str) -> String {
        match entry.split_once(' ') {
            Some((flag, value)) => format!("{flag} {}", self.public(value)),
            None => entry.to_owned(),
        }
    }

    fn of_input(&self, path: &Path) -> String {
        let renamed =
            self.0.iter().find_map(|(given, name)| Some(Path::new(name).join(path.strip_prefix(given).ok()?)));
        let parts = renamed.as_deref().unwrap_or(path).components().filter(|part| matches!(part, Component::Normal(_)));
        parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
    }
}
