//! `sesamoid compare`: models against the ratings in a file.

use std::path::PathBuf;

use anyhow::{Context, bail};
use figures::{FILE_WIDTH, Subject, reports};
use induction::analysis::Fit;
use induction::dataset::{Content, unknown_words};
use induction::{Argument, Norms, Origin, Scorer, Stimuli};

use crate::asking::Model;
use crate::flags::{Format, LanguageFlags, Parameters, WordFlags};
use crate::source::SourceFlags;
use crate::{input, output};

const LISTED_UNKNOWN_WORDS: usize = 30;

#[derive(Debug, clap::Args)]
// The file comes first, since --model takes every name after it.
#[command(override_usage = "sesamoid compare <FILE> --model <M>... [OPTIONS]")]
pub struct Args {
    /// Rated arguments or rated pairs: means, or one row for each participant and trial
    file: PathBuf,
    /// Cognitive or language models; may be repeated
    #[arg(long, value_name = "M", required = true, num_args = 1..)]
    model: Vec<String>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Also write figures, tables and a report into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Send a service's requests without asking first
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    words: WordFlags,
    #[command(flatten)]
    parameters: Parameters,
    #[command(flatten)]
    source: SourceFlags,
    #[command(flatten)]
    language: LanguageFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let prompt = args.language.prompt_for_strengths()?;
    let dataset = input::read_rows(&args.file, &args.words)?;
    let target = dataset.responses().map(|responses| Subject::new("ratings", responses)).with_context(|| {
        format!("{} has no column of ratings; name one \"rating\", or pass --column HEADER=rating", args.file.display())
    })?;
    let arguments = dataset.arguments();
    let cognitive_count = args.model.iter().filter(|name| args.parameters.model(name).is_some()).count();
    let source =
        args.source.open(Norms::default(), (cognitive_count == args.model.len()).then_some(&args.language.model))?;
    let table = source.table(arguments.iter().flat_map(|argument| argument.categories()))?;
    if cognitive_count > 0 {
        refuse_unknown_words(&arguments, &table)?;
    }
    let scorer = Scorer::new(&table);
    let mut models = Vec::new();
    for name in &args.model {
        let responses = match args.parameters.model(name) {
            Some(model) => scorer.responses(model, arguments.iter().copied()),
            None => {
                let stimuli = Stimuli { sampled: arguments.iter().copied().cloned().collect(), ..Stimuli::default() };
                Model::open(args.language.model.spec(name))?
                    .run(&prompt, stimuli, args.yes)?
                    .responses(Origin::Recorded)
            }
        };
        output::report_unscored(name, &responses, &arguments);
        models.push(Subject::new(name, responses));
    }
    let fits = reports::fit_table(&models, &target, |model| match &dataset.content {
        Content::Pairs(rated) => Fit::of_pairs(&model.responses, rated),
        _ => Fit::of(&model.responses, &target.responses, arguments.iter().copied()),
    });
    output::print_table(&fits, args.format)?;
    let Some(folder) = &args.out else { return Ok(()) };
    let report = match &dataset.content {
        Content::Pairs(_) => fits.into(),
        _ => reports::comparison(&models, Some(&target), &arguments, dataset.noise_ceiling(), FILE_WIDTH),
    };
    output::write_report(folder, &format!("Models against {}", dataset.name), &report)
}

/// Lists them together, so that one edit of the command settles them all.
fn refuse_unknown_words(arguments: &[&Argument], source: &induction::Similarities) -> anyhow::Result<()> {
    let unknown = unknown_words(arguments.iter().copied(), &[source.taxonomy()]);
    if unknown.is_empty() {
        return Ok(());
    }
    let line = |found: &induction::dataset::UnknownWord| {
        let hint = if found.suggestions.is_empty() {
            String::new()
        } else {
            format!(": did you mean {}?", found.suggestions.join(" or "))
        };
        let uses = if found.uses == 1 { "once".to_owned() } else { format!("{} times", found.uses) };
        format!("\n  {} (used {uses}){hint}", found.word)
    };
    let covers_all =
        |norms: &&Norms| unknown_words(arguments.iter().copied(), &[norms.similarities().taxonomy()]).is_empty();
    let other = Norms::ALL.iter().find(covers_all).map_or("choose another --similarity".to_owned(), |norms| {
        format!("use --similarity {norms}, which has them all")
    });
    let listed: String = unknown.iter().take(LISTED_UNKNOWN_WORDS).map(line).collect();
    bail!(
        "{} lacks {} of the words:{listed}\nPass --map WORD=WORD or --skip WORD for each, or {other}.",
        source.name(),
        unknown.len()
    )
}
