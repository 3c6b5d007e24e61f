//! `sesamoid compare`: models against the ratings in a file.

use std::path::PathBuf;

use anyhow::bail;
use figures::Block;
use import::Waits;
use import::codebook::Wanted;
use induction::everyday::Everyday;
use induction::names::squash;
use induction::similarity::unknown_words;
use induction::{Argument, Norms, Origin, Similarities};
use workbench::ids::{ReasonerId, StudyId};
use workbench::protocol::Grouping;
use workbench::requests::Compare;

use crate::flags::{FitFlag, Format, LanguageFlags, ParameterFlags, cognitive, model_help};
use crate::folder::Folder;
use crate::input::ReadingFlags;
use crate::session::Session;
use crate::source::{SIMILARITIES, SourceFlags, default_for, report_unnamed};
use crate::{input, output, outside, unused};

const LISTED_UNKNOWN_WORDS: usize = 30;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Printed {
    /// Each model's correlation with the ratings
    Fits,
    /// The best model against each other, on the arguments that all of them scored
    ModelTests,
    /// n, mean, SD and interval in each cell
    Cells,
    /// The contrast, the conditions and their interaction
    Tests,
}

impl Printed {
    fn name(self) -> &'static str {
        match self {
            Self::Fits => "fits",
            Self::ModelTests => "model-tests",
            Self::Cells => "cells",
            Self::Tests => "tests",
        }
    }
}

#[derive(Debug, clap::Args)]
// The file comes first, since --model takes every name after it.
#[command(override_usage = "sesamoid compare <FILE>... --model <M>... [OPTIONS]")]
pub struct Args {
    /// Rated arguments or rated pairs: means, or one row for each participant and trial. A folder or several files are joined
    #[arg(required = true)]
    file: Vec<PathBuf>,
    #[arg(long, value_name = "M", required_unless_present_any = ["by", "within", "table"], num_args = 1..)]
    #[arg(help = model_help("; or a run, a table of scores or a column of the file. May be repeated"))]
    model: Vec<String>,
    /// Give results for each value of this column, such as condition
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    /// Contrast this column's values, or diversity, or none [default: a column that labels the arguments, or diversity]
    #[arg(long, value_name = "COLUMN")]
    within: Option<String>,
    /// Print only this table [default: fits; as text with --by or --within, all of them]
    #[arg(long, value_enum)]
    table: Option<Printed>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Also write figures, tables and a report into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Send a service's requests without asking first
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    parameters: ParameterFlags,
    #[command(flatten)]
    fit: FitFlag,
    #[command(flatten)]
    source: SourceFlags,
    #[command(flatten)]
    language: LanguageFlags,
    #[command(flatten)]
    figures: crate::flags::FigureFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let prompt = args.language.prompt_for_strengths()?;
    let (mut session, data) = (Session::drawing(args.figures.style()), input::name_of(&args.file));
    let is_grouped = args.by.is_some() || args.within.is_some();
    let wants_effects = is_grouped || matches!(args.table, Some(Printed::Cells | Printed::Tests));
    let mut codebook = args.reading.entries.codebook(Some(Wanted::Ratings))?;
    codebook.kept = args.by.iter().chain(&args.within).cloned().collect();
    let could_be_a_column =
        |name: &&String| cognitive(name).is_none() && !outside::is_file(name) && !args.language.model.name_a_service();
    codebook.rivals = args.model.iter().filter(could_be_a_column).cloned().collect();
    let results = if wants_effects || args.out.is_some() { Waits::Tests } else { Waits::Everything };
    let (dataset, rivals) = args.reading.read_with(&args.file, &codebook, results)?;
    let mut models = args.model.clone();
    models.retain(|name| rivals.iter().all(|rival| squash(&rival.name) != squash(name)) || cognitive(name).is_some());
    if dataset.responses().is_none() {
        bail!("{data} has no column of ratings; name one \"rating\", or pass --column HEADER=rating");
    }
    let names_people = dataset
        .observations()
        .and_then(|found| found.trials.as_ref())
        .is_some_and(|trials| !trials.participants.is_empty());
    let cognitive_models: Vec<_> = args.model.iter().filter_map(|name| cognitive(name)).collect();
    let asks_a_model = models.iter().any(|name| cognitive(name).is_none() && !outside::is_file(name));
    let mut source = None;
    if cognitive_models.is_empty() {
        unused::report(&[SIMILARITIES], "no cognitive model was named");
    } else {
        let default = default_for(&cognitive_models, Norms::default());
        let opened = args.source.open(&mut session, &default, (!asks_a_model).then_some(&args.language.model))?;
        let arguments = dataset.arguments();
        let words: Vec<_> = arguments.iter().flat_map(|argument| argument.categories()).collect();
        refuse_unknown_words(&arguments, &*session.table(&opened, &words)?)?;
        let mut unnamed = args.source.classed_words();
        unnamed.retain(|word| !words.contains(&word));
        report_unnamed(&unnamed);
        source = Some(opened);
    }
    ParameterFlags::report_unused(&cognitive_models);
    args.language.report_unused(asks_a_model.then_some(&prompt), &session);
    let (title, folder) =
        (format!("Models against {}", dataset.name), args.out.as_deref().map(Folder::create).transpose()?);
    session.workbench.hold(&data, dataset, Origin::Imported);
    let grouping = Grouping { by: args.by.clone(), within: args.within.clone(), wants_effects };
    let mut request =
        Compare { data, models: Vec::new(), parameters: args.fit.with(&args.parameters), grouping, width: None };
    if is_grouped && asks_a_model {
        // A wrong column is refused before any model is paid for.
        session.ask(&request)?;
    }
    for name in &models {
        match cognitive(name) {
            Some(model) => request
                .models
                .push(ReasonerId::Cognitive(model, source.as_ref().map(|opened| args.source.for_model(model, opened)))),
            None if outside::is_file(name) => request.models.extend(outside::open(&mut session, name)?),
            None => {
                let stimuli = session.get(|workbench| workbench.stimuli(&StudyId::Own(request.data.clone()), None))?;
                let repeats = args.language.repeats(&prompt)?;
                let run = session.run(args.language.model.spec(name), &prompt, stimuli, repeats, args.yes)?;
                request.models.push(session.hold_run(run));
            }
        }
    }
    for rival in rivals {
        let id = format!("column {} of {}", rival.name, request.data);
        request.models.push(outside::hold(&mut session, &request.data, &id, rival));
    }
    let report = session.ask(&request)?;
    if folder.is_some() {
        (request.width, request.grouping.wants_effects) = (Some(session.style.width()), true);
        let whole = session.ask(&request)?;
        session.save(folder, &title, &whole)?;
    }
    if is_grouped && args.table.is_none() && args.format == Format::Text {
        return output::print_all(&report, &["cells", "tests", "fits", "model-tests"]);
    }
    let table = args.table.unwrap_or(if request.models.is_empty() { Printed::Tests } else { Printed::Fits });
    if report.tables().all(|found| found.name != table.name()) {
        output::warn(&report);
        bail!(match table {
            Printed::Fits => "the table of fits needs a --model",
            Printed::ModelTests => "the tests between models need two models that scored the same arguments",
            Printed::Cells => "cells need one row for each rating, or a column to group by; this file has only means",
            Printed::Tests if !names_people =>
                "the tests need a column of participants; pass --column HEADER=participant",
            Printed::Tests
                if report
                    .blocks
                    .iter()
                    .any(|block| matches!(block, Block::Warning(text) if text.starts_with("Tests left out"))) =>
                "no test is left to print",
            Printed::Tests => "the tests need two groups to compare, by --by or --within",
        });
    }
    output::finish(&report, &[table.name()], args.format)
}

/// Lists them together, so that one edit of the command settles them all.
fn refuse_unknown_words(arguments: &[&Argument], source: &Similarities) -> anyhow::Result<()> {
    let mut unknown = unknown_words(arguments.iter().copied(), &[source.taxonomy()]);
    if unknown.is_empty() {
        return Ok(());
    }
    if let Some(class) = unknown.iter().find(|found| found.word.is_class() && source.taxonomy().is_unclassed()) {
        bail!(
            "a taxonomy is needed, to say which items of {} are {}; pass --taxonomy FILE",
            source.name(),
            class.word.plural()
        );
    }
    let everyday = crate::embedded::everyday();
    for found in unknown.iter_mut().take(LISTED_UNKNOWN_WORDS) {
        if source.name() == Everyday::NAME {
            found.suggestions = everyday.suggestions(&found.word);
        }
        found.spare_if_real(everyday);
    }
    let line = |found: &induction::similarity::UnknownWord| {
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
    let is_everyday = arguments.iter().flat_map(|argument| argument.categories()).all(|word| everyday.knows(word));
    let other =
        match Norms::ALL.iter().find(covers_all).map(|norms| norms.name()).or(is_everyday.then_some(Everyday::NAME)) {
            Some(name) if name != source.name() => format!("use --similarity {name}, which has them all"),
            _ if source.name() == Everyday::NAME => "give its --class".to_owned(),
            _ => "choose another --similarity, such as everyday".to_owned(),
        };
    let listed: String = unknown.iter().take(LISTED_UNKNOWN_WORDS).map(line).collect();
    bail!(
        "{} lacks {} of the words:{listed}\nPass --map WORD=WORD or --skip WORD for each, or {other}.",
        source.name(),
        unknown.len()
    )
}
