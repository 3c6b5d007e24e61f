//! A file's codebook as flags, and as the text that `inspect` prints and `--codebook` takes back.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use clap::{Arg, ArgAction, ArgMatches, Command};
use import::Doubt;
use import::codebook::{Codebook, Entry, Wanted};

use crate::disk::read_file;

pub const READING: &str = "Reading the file";
pub const SIMILARITIES: &str = "Similarities";
/// A codebook's first line is this and its version.
pub const FORMAT: &str = "sesamoid-codebook";
pub const VERSION: u32 = 1;

/// Each flag, with its value's name and its help.
const FLAGS: [(&str, &str, &str); 19] = [
    ("codebook", "FILE", "What `sesamoid inspect` printed for such a file. Other flags add to it"),
    (
        "column",
        "HEADER=ROLE",
        "Give a column a role: premises, conclusion, rating, participant, condition, label, rival, item, \"other item\", similarity, distance, feature, ignored and so on",
    ),
    ("sheet", "NAME", "The sheet of a workbook; several are joined [default: the first that fits the command]"),
    ("where", "COLUMN=VALUE", "Keep only these rows, or with != leave them out; may be repeated"),
    ("missing", "CODE", "A value that means no answer; may be repeated"),
    (
        "scale",
        "LOW:HIGH",
        "The ends of the scale, weakest first, such as 1:7 [default: the header's, or the narrowest usual one that fits]",
    ),
    (
        "questions",
        "FILE",
        "For a survey's export, a table that says what its columns ask: column, and premises and conclusion or item_1 and item_2",
    ),
    (
        "shape",
        "SHAPE",
        "How the table is arranged: records, survey, similarities, distances, features or features-by-column",
    ),
    ("asks", "HEADER=QUESTION", "What one of a survey's columns asks, such as \"Q3=lion + cow -> rabbit\""),
    ("scale-of", "HEADER=LOW:HIGH", "The ends of one column's numbers, if they differ from the scale's"),
    ("order", "A<B<C", "Worded answers, from the weakest to the strongest"),
    ("hidden-rows", "HOW", "skip or keep the rows that a workbook hides"),
    ("once-per", "COLUMN", "In a survey, keep only the first row with each of this column's values"),
    ("ids", "HOW", "Who is one person: as-written, merged, fill-down, per-condition, across-conditions or in-order"),
    ("repeated", "HOW", "For an item that someone answered again: average, first, last or apart"),
    ("label", "HEADER=LABEL", "Label one of a survey's questions, such as Q3=diverse"),
    ("answers", "KIND", "Whether the numbers are ratings or ranks"),
    ("map", "WORD=WORD", "Read one word as another, such as zebar=zebra"),
    ("skip", "WORD", "Leave out the rows that name this word"),
];

/// One of the files that a command reads.
pub trait Input {
    const PREFIX: &'static str = "";
    const HEADING: &'static str = READING;
    /// How many of [`FLAGS`] it takes, from the first, and how many of those `--help` lists.
    const TAKEN: usize = FLAGS.len();
    const LISTED: usize = Self::TAKEN;
}

#[derive(Debug, Default)]
pub struct OfAnswers;
impl Input for OfAnswers {}

#[derive(Debug, Default)]
pub struct OfArguments;
impl Input for OfArguments {
    const TAKEN: usize = 5;
}

#[derive(Debug, Default)]
pub struct OfSimilarities;
impl Input for OfSimilarities {
    const PREFIX: &'static str = "similarity-";
    const HEADING: &'static str = SIMILARITIES;
    const TAKEN: usize = 15;
    const LISTED: usize = 8;
}

#[derive(Debug, Default)]
pub struct CodebookFlags<File> {
    file: Option<PathBuf>,
    entries: Vec<Entry>,
    of: PhantomData<File>,
}

impl<File: Input> CodebookFlags<File> {
    pub fn names() -> Vec<String> {
        FLAGS[..File::TAKEN].iter().map(|(flag, ..)| format!("{}{flag}", File::PREFIX)).collect()
    }

    /// Takes the other file's `--missing`, unless this one has codes or a codebook of its own.
    pub fn borrow_missing_codes<Other>(&mut self, other: &CodebookFlags<Other>) {
        let is_code = |entry: &&Entry| matches!(entry, Entry::Missing(_));
        if self.file.is_none() && !self.entries.iter().any(|entry| is_code(&entry)) {
            self.entries.extend(other.entries.iter().filter(is_code).cloned());
        }
    }

    pub fn codebook(&self, wanted: Option<Wanted>) -> anyhow::Result<Codebook> {
        let mut entries = match &self.file {
            Some(path) => entries_in(path).with_context(|| path.display().to_string())?,
            None => Vec::new(),
        };
        entries.extend(self.entries.iter().cloned());
        for entry in &mut entries {
            if let Entry::Questions(path, table) = entry {
                *table = read_file(Path::new(path))?;
            }
        }
        Ok(Codebook { wanted, is_reused: self.file.is_some(), ..entries.into_iter().collect() })
    }
}

impl<File: Input> clap::Args for CodebookFlags<File> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::names().into_iter().zip(FLAGS).enumerate().map(|(at, (name, (flag, value, help)))| {
            let name: &'static str = name.leak();
            let arg = Arg::new(name)
                .long(name)
                .value_name(value)
                .help(help)
                .help_heading(File::HEADING)
                .hide(at >= File::LISTED);
            match flag {
                "codebook" => arg.value_parser(clap::value_parser!(PathBuf)),
                _ => arg
                    .action(ArgAction::Append)
                    .allow_hyphen_values(matches!(flag, "scale" | "missing" | "order"))
                    .value_parser(move |text: &str| Entry::parse(flag, text)),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<File: Input> clap::FromArgMatches for CodebookFlags<File> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let names = Self::names();
        let entries = names[1..].iter().filter_map(|name| matches.get_many::<Entry>(name)).flatten().cloned().collect();
        Ok(Self { file: matches.get_one(&names[0]).cloned(), entries, of: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// Each line is a flag with its value unquoted, perhaps after a word for how certain it is. A line with # first is a remark.
fn entries_in(path: &Path) -> anyhow::Result<Vec<Entry>> {
    let bytes = read_file(path)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    let version = lines.next().and_then(|(line, _)| line.strip_prefix(FORMAT)?.trim().parse::<u32>().ok());
    let version = version.context("it is no codebook; `sesamoid inspect FILE` prints one")?;
    ensure!(version <= VERSION, "this codebook is from a newer release of Sesamoid; update to read it");
    let mut entries = Vec::new();
    for (line, number) in lines {
        let flag = line
            .split_once("--")
            .filter(|(before, _)| before.is_empty() || before.parse::<import::Certainty>().is_ok());
        let Some((flag, value)) = flag.and_then(|(_, rest)| rest.split_once(char::is_whitespace)) else {
            bail!("line {number} is no flag with its value, such as --missing 99");
        };
        entries.push(Entry::parse(flag, value.trim()).with_context(|| format!("line {number}"))?);
    }
    Ok(entries)
}

/// The entry as a shell takes it.
fn as_flag(entry: &Entry, prefix: &str) -> String {
    let (flag, subject, value) = entry.parts();
    let text = (subject + &value).replace(['\n', '\r'], " ");
    let is_bare = !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "=:-_./".contains(c));
    format!("--{prefix}{flag} {}", if is_bare { text } else { format!("'{}'", text.replace('\'', "'\\''")) })
}

/// A doubt, and under it each answer with its flags. With no `prefix`, the file has no flags.
pub fn asked(doubt: &Doubt, prefix: Option<&str>) -> String {
    let Some(prefix) = prefix else { return doubt.question.clone() };
    let mut text = doubt.question.clone();
    for (label, entries) in &doubt.choices {
        text += &format!(
            "\n  {label}: {}",
            entries.iter().map(|entry| as_flag(entry, prefix)).collect::<Vec<_>>().join(" ")
        );
    }
    if let Some((label, example)) = &doubt.typed {
        text += &format!("\n  {label}, as in: {}", as_flag(example, prefix));
    }
    text
}
