//! `sesamoid explain`: which cognitive model accounts for a reasoner, and where two reasoners part ways.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use figures::{FILE_WIDTH, Report, Subject, reports};
use induction::analysis::explain;
use induction::dataset::{Content, Dataset};
use induction::stats::SEED;
use induction::stimuli::{SEARCHED_COUNT, random_arguments};
use induction::{Argument, Norms, Scorer, Similarities};

use crate::flags::{Format, Parameters, WordFlags};
use crate::source::SourceFlags;
use crate::{Usage, embedded, input, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A run.json, a table of ratings, a recorded run such as gpt2, or with --against a cognitive model
    reasoner: String,
    /// List where it disagrees most with this other reasoner, and print pairs that separate the two
    #[arg(long, value_name = "REASONER")]
    against: Option<String>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Also write figures, tables and a report into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    words: WordFlags,
    #[command(flatten)]
    parameters: Parameters,
    #[command(flatten)]
    source: SourceFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (report, headline) = match &args.against {
        Some(other) => (contrast(args, [&args.reasoner, other])?, "separating-pairs"),
        None => (explanation(args)?, "explanation"),
    };
    args.out
        .iter()
        .try_for_each(|folder| output::write_report(folder, &format!("Explaining {}", args.reasoner), &report))?;
    report.figures().take(1).for_each(|figure| eprintln!("{}", figure.description));
    let table =
        report.tables().find(|table| table.name == headline).context("no pair of arguments separates the two")?;
    output::print_table(table, args.format)
}

fn recorded(name: &str) -> anyhow::Result<Dataset> {
    let ids: Vec<String> = embedded::catalogue()?.runs.into_iter().map(|run| run.id).collect();
    if !ids.iter().any(|id| id == name) {
        bail!("there is no file {name}, and the recorded runs are {}", ids.join(", "));
    }
    Ok(Dataset { name: name.to_owned(), content: Content::Run(Box::new(embedded::run(name)?)) })
}

fn read(args: &Args, name: &str) -> anyhow::Result<(Dataset, Subject)> {
    let is_recorded = name != "-" && !Path::new(name).exists();
    let dataset = if is_recorded { recorded(name)? } else { input::read_rows(Path::new(name), &args.words)? };
    let mut responses = dataset.responses().with_context(|| format!("{name} holds no ratings and no run"))?;
    responses.reasoner.origin = if is_recorded { induction::Origin::Recorded } else { responses.reasoner.origin };
    Ok((dataset, Subject::new(name, responses)))
}

fn explanation(args: &Args) -> anyhow::Result<Report> {
    if args.parameters.model(&args.reasoner).is_some() {
        bail!(Usage(
            "a cognitive model needs no explaining; pass --against to contrast it with another reasoner".to_owned()
        ));
    }
    let (dataset, subject) = read(args, &args.reasoner)?;
    let (arguments, noise_ceiling): (Vec<&Argument>, _) = match &dataset.content {
        Content::Judgements(judgements) => (dataset.arguments(), judgements.noise_ceiling()),
        Content::Run(run) if !run.stimuli.sampled.is_empty() => (run.stimuli.sampled.iter().collect(), None),
        Content::Pairs(_) => {
            bail!("{} rates pairs, not arguments; fit models to it with `sesamoid compare`", args.reasoner)
        }
        _ => bail!(
            "{} has only pairs, which a model chose; a whole `sesamoid eval` also asks random arguments",
            args.reasoner
        ),
    };
    let (own, recorded) = (args.source.open(Norms::default(), None)?, embedded::representations()?);
    let own = own.table(arguments.iter().flat_map(|argument| argument.categories()))?;
    let norms = Norms::ALL.iter().map(|norms| norms.similarities() as &Similarities);
    let others =
        norms.chain(recorded.iter().map(|(_, both)| &both.leuven)).filter(|source| source.name() != own.name());
    let explained =
        explain(&subject.responses, &arguments, &[&*own].into_iter().chain(others).collect::<Vec<_>>(), |_, _| {})?;
    Ok(reports::explanation(&subject.responses.reasoner, &Ok(explained), noise_ceiling, FILE_WIDTH))
}

/// Two cognitive models are searched over new random arguments; otherwise over those that the file has.
fn contrast(args: &Args, names: [&String; 2]) -> anyhow::Result<Report> {
    let from_file = |name: &String| args.parameters.model(name).is_none().then(|| read(args, name)).transpose();
    let files = [from_file(names[0])?, from_file(names[1])?];
    let source = args.source.open(Norms::default(), None)?;
    let arguments: Vec<Argument> = match files.iter().flatten().next() {
        Some((dataset, _)) => dataset.arguments().into_iter().cloned().collect(),
        None => random_arguments(&*source.table([])?, SEED, SEARCHED_COUNT),
    };
    let table = source.table(arguments.iter().flat_map(Argument::categories))?;
    if names.iter().any(|name| args.parameters.model(name).is_some()) {
        let source = args.source.similarity.as_deref().unwrap_or(Norms::default().name());
        eprintln!("To get the same strengths from `eval --pairs`, pass it --similarity {source}.");
    }
    let computed = |name: &String| {
        Some(Subject::new(name, Scorer::new(&table).responses(args.parameters.model(name)?, &arguments)))
    };
    let subjects: Vec<Subject> = files
        .into_iter()
        .zip(names)
        .filter_map(|(file, name)| file.map(|(_, subject)| subject).or_else(|| computed(name)))
        .collect();
    Ok(reports::contrast(&subjects[0], &subjects[1], &arguments.iter().collect::<Vec<_>>(), FILE_WIDTH))
}
