//! `sesamoid inspect`: what a file is taken to mean, as a codebook.

use std::path::PathBuf;

use import::codebook::Role;
use import::{Findings, ImportError, Imported, Waits};
use induction::limits::cut;

use crate::codebook::{CodebookFlags, FORMAT, OfAnswers, VERSION};
use crate::{input, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A table, or a folder or several tables that are one study
    #[arg(required = true)]
    file: Vec<PathBuf>,
    #[command(flatten)]
    flags: CodebookFlags<OfAnswers>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let codebook = args.flags.codebook(None)?;
    let (findings, outcome) = input::interpret(&args.file, &codebook)?;
    output::print(&text(&input::name_of(&args.file), &findings.unwrap_or_default(), &outcome))?;
    match outcome {
        Ok(_) | Err(ImportError::InDoubt(_)) => Ok(()),
        Err(error) => Err(input::advise(error, &codebook).context(input::name_of(&args.file))),
    }
}

fn text(name: &str, findings: &Findings, outcome: &Result<Imported, ImportError>) -> String {
    let remark = |text: &str| format!("# {}", text.replace(['\n', '\r'], " "));
    let summaries = outcome.iter().flat_map(|imported| &imported.datasets).map(|dataset| dataset.summary());
    let understood: Vec<String> =
        Some(findings.headline.clone()).filter(|line| !line.is_empty()).into_iter().chain(summaries).collect();
    let mut lines = vec![format!("{FORMAT} {VERSION}"), remark(&format!("{name}: {}", understood.join("; ")))];
    lines.extend(outcome.iter().flat_map(|imported| &imported.notes).map(|note| remark(note)));
    if !findings.spread.is_empty() {
        let counts: Vec<String> =
            findings.spread.iter().map(|(answer, count)| format!("{answer} ({count}×)")).collect();
        lines.push(remark(&format!("Answers: {}", counts.join(", "))));
    }
    lines.push(String::new());
    for column in &findings.columns {
        let holds = match column.role {
            _ if !column.asks.is_empty() => format!("asks {}", column.asks),
            Role::Ignored => "not kept".to_owned(),
            role => role.to_string(),
        };
        lines.push(remark(&format!("{:>3}  {:<32}  {holds}", column.number, cut(&column.name, 32))));
    }
    lines.push(String::new());
    lines.extend(findings.proposal.iter().map(|(certainty, entry)| format!("{certainty:<9}  {entry}")));
    for doubt in &findings.doubts {
        let lead = match doubt.waits {
            Waits::Nothing => "",
            Waits::Tests => "Cells and tests wait for this: ",
            Waits::Everything => "Every result waits for this: ",
        };
        lines.extend([String::new(), remark(&format!("{lead}{}", doubt.question))]);
        let typed = doubt.typed.iter().map(|(label, example)| (label, std::slice::from_ref(example)));
        for (label, entries) in doubt.choices.iter().map(|(label, entries)| (label, &entries[..])).chain(typed) {
            lines.push(remark(&format!("  {label}:")));
            lines.extend(entries.iter().map(|entry| remark(&format!("    {entry}"))));
        }
    }
    if findings.holding_up(Waits::Tests).next().is_some() {
        lines.extend([String::new(), remark("To answer, give the flag to this command, or take the # from its line.")]);
    }
    lines.join("\n").replace("\n\n\n", "\n\n").trim_end().to_owned() + "\n"
}
