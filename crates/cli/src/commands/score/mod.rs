//! `sesamoid score`: one row out for each row in, model and prompt, with memory that does not grow with the file.

mod cognitive;
mod prompts;
mod reading;
mod writing;

use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use import::codebook::Wanted;
use induction::{Argument, Category, CognitiveModel, Norms, Prompt, RepeatedRating};
use workbench::ids::TableId;

use self::cognitive::{Scorers, with_scorers};
use self::reading::{Chunk, Line};
use self::writing::{Output, Scored, Whose};
use crate::asking::Model;
use crate::bill::Bill;
use crate::codebook::{CodebookFlags, OfArguments};
use crate::flags::{LanguageFlags, ParameterFlags, cognitive, model_help};
use crate::session::Session;
use crate::source::{SIMILARITIES, SourceFlags, default_for, report_unnamed};
use crate::{input, progress, unused};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A table with the columns premises and conclusion; - is standard input
    file: PathBuf,
    #[arg(long, value_name = "M", required_unless_present = "show_prompts", help = model_help("; may be repeated"))]
    model: Vec<String>,
    /// Also print the input's other columns
    #[arg(long)]
    keep: bool,
    /// Print what a language model would be sent, and send nothing
    #[arg(long)]
    show_prompts: bool,
    /// Read one word as another, such as zebar=zebra
    #[arg(long, value_name = "WORD=WORD", value_parser = input::two_words)]
    map: Vec<(Category, Category)>,
    /// Send more than 100 requests to a service without asking first
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    table: CodebookFlags<OfArguments>,
    #[command(flatten)]
    parameters: ParameterFlags,
    #[command(flatten)]
    source: SourceFlags,
    #[command(flatten)]
    language: LanguageFlags,
}

/// What gives one of each input row's rows.
enum Judge<'a> {
    Cognitive(CognitiveModel),
    /// With the number of times that each question is asked, if more than once.
    Language(&'a Model, &'a Prompt, Option<u32>),
}

pub fn run(args: &mut Args) -> anyhow::Result<ExitCode> {
    args.source.table.borrow_missing_codes(&args.table);
    let args = &*args;
    let prompts = args.language.prompts_for_strengths()?;
    let cognitive_models: Vec<_> = args.model.iter().filter_map(|name| cognitive(name)).collect();
    let asks_a_model = cognitive_models.len() < args.model.len();
    let (kept, chunks) = reading::in_background(
        input::open(&args.file)?,
        args.map.clone(),
        args.table.codebook(Some(Wanted::Arguments))?,
        args.keep,
    );
    let mut chunks = chunks.into_iter().map(|chunk| chunk.with_context(|| args.file.display().to_string())).peekable();
    // A file with no header is refused before a model is loaded for it.
    if let Some(Err(error)) = chunks.next_if(Result::is_err) {
        return Err(error);
    }
    if args.show_prompts {
        return prompts::show(chunks, &prompts);
    }
    let mut session = Session::default();
    ParameterFlags::report_unused(&cognitive_models);
    let mut source = None;
    if cognitive_models.is_empty() {
        unused::report(&[SIMILARITIES], "a language model takes no similarities");
    } else {
        let default = default_for(&cognitive_models, Norms::default());
        source = Some(args.source.open(&mut session, &default, (!asks_a_model).then_some(&args.language.model))?);
    }
    if !args.keep && !source.as_ref().is_some_and(|source| matches!(source.table, TableId::Own(_))) {
        unused::report(&["missing"], "it is for the columns that --keep prints, or a file of similarities");
    }
    let with_property =
        prompts.iter().map(|(_, prompt)| prompt).max_by_key(|prompt| prompt.template().contains("{property}"));
    args.language.report_unused(with_property.filter(|_| asks_a_model), &session);

    let repeats = prompts.iter().filter(|_| asks_a_model).map(|(_, prompt)| args.language.repeats(prompt));
    let repeats = repeats.collect::<anyhow::Result<Vec<_>>>()?;
    let open =
        |name: &String| cognitive(name).is_none().then(|| Model::open(args.language.model.spec(name))).transpose();
    let language_models = args.model.iter().map(open).collect::<anyhow::Result<Vec<_>>>()?;
    let is_several = args.model.len() > 1 || prompts.len() > 1;
    let (mut judges, mut whose) = (Vec::new(), Vec::new());
    for (name, opened) in args.model.iter().zip(&language_models) {
        if let Some(model) = cognitive(name) {
            judges.push(Judge::Cognitive(model.with(&args.parameters.0)));
            whose.push(Whose { model: model.name().to_owned(), ..Whose::default() });
        }
        let Some(model) = opened else { continue };
        for ((label, prompt), &repeats) in prompts.iter().zip(&repeats) {
            judges.push(Judge::Language(model, prompt, repeats));
            let (model, revision) = if is_several { model.identity(prompt)? } else { Default::default() };
            whose.push(Whose { model, revision: revision.unwrap_or_default(), prompt: label.clone() });
        }
    }
    // The whole bill must be known before any of it is sent. Only a pipe to this computer's own server is streamed.
    let asked = || language_models.iter().flatten().chain(session.embedders.values());
    let is_billed = asked().any(|model| model.is_remote() || (model.is_service && args.file.as_os_str() != "-"));
    let read_ahead: Vec<_> = if is_billed { chunks.by_ref().collect() } else { Vec::new() };
    let bill = bill_for(&read_ahead, &judges, &session)?;
    let is_confirmed = args.yes || bill.is_small();
    bill.present(is_confirmed)?;
    let mut chunks = read_ahead.into_iter().chain(chunks);

    let mut output = Output::new(
        asks_a_model,
        repeats.iter().any(Option::is_some),
        is_several.then_some(whose),
        kept.try_recv().unwrap_or_default(),
    );
    let mut unnamed = args.source.classed_words();
    let mut done = 0;
    let mut write = |lines: &[Line], scorers: Option<&Scorers>| {
        progress::reach(format!(": {done} rows so far"));
        done += lines.len();
        unnamed.retain(|word| arguments_in(lines).flat_map(Argument::categories).all(|named| named != word));
        write(&mut output, lines, &judges, scorers)
    };
    let score_all = || match source {
        Some(source) => {
            let for_features = cognitive_models.iter().find(|model| model.declaration().needs_features);
            let for_features = for_features.map(|&model| args.source.for_model(model, &source));
            with_scorers(&mut session, &source, for_features.as_ref(), chunks, |lines, scorers| {
                write(lines, Some(scorers))
            })
        }
        None => chunks.try_for_each(|chunk| write(&chunk?, None)),
    };
    // Rows that go to the terminal show the progress themselves.
    if std::io::stdout().is_terminal() { score_all() } else { progress::during("Scoring", score_all) }?;
    report_unnamed(&unnamed);
    for judge in &judges {
        if let Judge::Language(model, prompt, _) = judge {
            model.name_respondent(prompt)?;
        }
    }
    output.finish()
}

fn bill_for(chunks: &[anyhow::Result<Chunk>], judges: &[Judge], session: &Session) -> anyhow::Result<Bill> {
    let arguments = || chunks.iter().flatten().flat_map(|chunk| arguments_in(chunk));
    let mut bill = Bill::default();
    for judge in judges {
        if let Judge::Language(model, prompt, repeats) = judge {
            let questions: Vec<_> = arguments().map(|argument| prompt.ask(argument)).collect();
            model.charge(&mut bill, &questions, *repeats)?;
        }
    }
    for embedder in session.embedders.values() {
        let words: BTreeSet<&str> = arguments().flat_map(Argument::categories).map(Category::name).collect();
        embedder.charge_for_vectors(&mut bill, &words.into_iter().map(str::to_owned).collect::<Vec<_>>())?;
    }
    Ok(bill)
}

/// `scorers` are there if any judge is cognitive.
fn write(output: &mut Output, lines: &[Line], judges: &[Judge], scorers: Option<&Scorers>) -> anyhow::Result<()> {
    let mut answers = Vec::new();
    for judge in judges {
        let own = match judge {
            Judge::Language(model, prompt, repeats) => {
                let questions: Vec<_> = arguments_in(lines).map(|argument| prompt.ask(argument)).collect();
                model.answer_each(&questions, *repeats)?
            }
            Judge::Cognitive(_) => Vec::new(),
        };
        answers.push(own.into_iter());
    }

    output.write(lines, |judge, argument| match judges[judge] {
        Judge::Language(.., Some(repeats)) => {
            let replies: Vec<_> = answers[judge].by_ref().take(repeats as usize).collect();
            Scored::from_ratings(&RepeatedRating::of(&replies))
        }
        Judge::Language(_, prompt, None) => Scored::from_answer(
            &answers[judge].next().expect("there is one answer for each question"),
            prompt.reading(),
        ),
        Judge::Cognitive(model) => scorers.expect("a cognitive model comes with a source").score(model, argument),
    })
}

fn arguments_in(lines: &[Line]) -> impl Iterator<Item = &Argument> {
    lines.iter().flat_map(|line| &line.argument)
}
