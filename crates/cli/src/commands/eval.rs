//! `sesamoid eval`: the whole paper, or the follow-up, on one model.

use std::path::PathBuf;

use anyhow::{Context, bail};
use figures::paper::{self, Hybrid};
use figures::reports::{self, Evaluation};
use figures::{FILE_WIDTH, Report, Subject};
use induction::analysis::{RecordedRun, explain, hybrid_fit};
use induction::dataset::Content;
use induction::follow_up::FollowUp;
use induction::stored::Stored;
use induction::{
    Argument, CognitiveModel, Norms, Origin, Phenomenon, RankedSet, Representation, Run, Scorer, Stimuli, bundled,
};

use crate::asking::Model;
use crate::flags::{Format, LanguageFlags, Parameters, Study, WordFlags};
use crate::source::{Source, SourceFlags};
use crate::{embedded, input, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// scm, maxsim, sumsim, bayes, a Hugging Face id or folder, or a service's model with --base-url
    #[arg(long, value_name = "M")]
    model: String,
    /// The folder for run.json, report.html, and the figures and tables
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[arg(long, value_enum, default_value_t = Study::Paper)]
    study: Study,
    /// Only the pairs of this phenomenon; may be repeated
    #[arg(long, value_name = "NAME")]
    phenomenon: Vec<Phenomenon>,
    /// Only the pairs in this file, in the form that `sesamoid pairs` prints
    #[arg(long, value_name = "FILE", conflicts_with = "study")]
    pairs: Option<PathBuf>,
    /// Send a service's requests without asking first
    #[arg(long, short)]
    yes: bool,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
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
    let (model, prompt) = (args.parameters.model(&args.model), args.language.prompt()?);
    let study = (args.study == Study::FollowUp).then(embedded::follow_up).transpose()?;
    let stimuli = stimuli(args, study.as_ref())?;
    // The Leuven ratings stop at each class's edge, and the paper's pairs cross it.
    let default_source = if study.is_some() { Norms::Leuven } else { Norms::LeuvenFeatures };
    let source = args.source.open(default_source, model.map(|_| &args.language.model))?;
    std::fs::create_dir_all(&args.out).with_context(|| format!("cannot create {}", args.out.display()))?;

    let (subject, run) = match model {
        Some(model) => (cognitive_subject(args, model, &source, &stimuli, study.as_ref())?, None),
        None => {
            let run = Model::open(args.language.model.spec(&args.model))?.run(&prompt, stimuli.clone(), args.yes)?;
            output::write_file(&args.out.join("run.json"), &run.to_json())?;
            (Subject::new("run", run.responses(Origin::Recorded)), Some(run))
        }
    };
    let arguments = stimuli.arguments();
    output::report_unscored(&args.model, &subject.responses, &arguments);
    if run.is_none() {
        let is_scored = |argument: &&Argument| subject.responses.strength(argument).is_some();
        anyhow::ensure!(arguments.iter().any(is_scored), "these similarities cover none of the arguments");
        warn_of_cognitive_results(args);
    }
    let representation = source.representation()?;
    representation
        .iter()
        .try_for_each(|both| output::write_file(&args.out.join("similarities.json"), &both.to_json()))?;

    let title = format!("{} on property induction", subject.name());
    let (report, headline) = match &study {
        Some(study) => (follow_up_report(args, study, subject, representation.as_ref())?, "scorecard-2024"),
        None => (paper_report(args, &subject, &stimuli, run.as_ref(), representation.as_ref())?, "verdicts"),
    };
    output::write_report(&args.out, &title, &report)?;
    report.tables().filter(|table| table.name == headline).try_for_each(|table| output::print_table(table, args.format))
}

fn warn_of_cognitive_results(args: &Args) {
    if args.pairs.is_none() && args.study == Study::Paper {
        eprintln!("The SCM chose the generated pairs, so a cognitive model's verdicts on them are no evidence for it.");
    }
    let earlier = args.out.join("run.json");
    if earlier.exists() {
        eprintln!("{} is from an earlier language model, and is no part of this report.", earlier.display());
    }
}

fn stimuli(args: &Args, study: Option<&FollowUp>) -> anyhow::Result<Stimuli> {
    let mut stimuli = match &args.pairs {
        None => study.map_or_else(Stimuli::paper, FollowUp::stimuli),
        Some(path) => match input::read_rows(path, &args.words)?.content {
            Content::Pairs(rated) => {
                Stimuli { pairs: rated.into_iter().map(|rated| rated.pair).collect(), ..Stimuli::default() }
            }
            _ => bail!(
                "{} holds no pairs; it needs stronger_premises, stronger_conclusion, weaker_premises and weaker_conclusion",
                path.display()
            ),
        },
    };
    if !args.phenomenon.is_empty() {
        stimuli.pairs.retain(|pair| pair.phenomenon.is_some_and(|phenomenon| args.phenomenon.contains(&phenomenon)));
        anyhow::ensure!(!stimuli.pairs.is_empty(), "none of the pairs has that phenomenon");
        stimuli = Stimuli { pairs: stimuli.pairs, ..Stimuli::default() };
    }
    Ok(stimuli)
}

fn cognitive_subject(
    args: &Args,
    model: CognitiveModel,
    source: &Source,
    stimuli: &Stimuli,
    study: Option<&FollowUp>,
) -> anyhow::Result<Subject> {
    let arguments = stimuli.arguments();
    let table = source.table(arguments.iter().flat_map(|argument| argument.categories()))?;
    let table = study.map_or(table.clone(), |study| std::borrow::Cow::Owned(study.restrict(&table)));
    if !stimuli.classic {
        return Ok(Subject::new(&args.model, Scorer::new(&table).responses(model, arguments)));
    }
    let mut responses = Scorer::new(&table).responses_with_table1(model, arguments);
    // The ranked arguments are about Osherson's ten mammals, so they take his taxonomy, and by default his similarities.
    let ten_mammals = source
        .representation()?
        .map(|both| both.osherson)
        .or_else(|| args.source.similarity.is_none().then(|| Norms::Osherson.similarities().clone()));
    if let Some(table) = ten_mammals {
        responses.absorb(Scorer::new(&table).responses(
            model,
            RankedSet::ALL.iter().flat_map(|&set| bundled::ranked(set)).map(|ranked| &ranked.argument),
        ));
    }
    if args.source.similarity.is_none() {
        responses.reasoner.name = model.to_string();
    }
    Ok(Subject::new(&args.model, responses))
}

fn paper_report(
    args: &Args,
    subject: &Subject,
    stimuli: &Stimuli,
    run: Option<&Run>,
    representation: Option<&Representation>,
) -> anyhow::Result<Report> {
    let (catalogue, recorded) = (embedded::catalogue()?, embedded::representations()?);
    let hybrid = |both: &Representation| {
        let fits =
            RankedSet::ALL.iter().filter_map(|&set| hybrid_fit(&both.osherson, set, args.parameters.alpha)).collect();
        Hybrid { id: "own".to_owned(), model: both.model.clone(), fits }
    };
    // With no --similarity, Figures 2B and 2C show this model's recorded similarities if there are any.
    let representation = representation
        .or_else(|| recorded.iter().map(|(_, both)| both).find(|both| both.model == args.model && stimuli.classic));
    let hybrids: Vec<Hybrid> = representation.map(hybrid).into_iter().collect();
    let peers: Vec<Subject> = Subject::recorded(&catalogue).into_iter().filter(paper::is_in_figure3).collect();
    let similarities = representation.map(|both| ("own", &both.leuven));
    let mut report = Evaluation { subject, pairs: &stimuli.pairs, run, peers: &peers, hybrids: &hybrids, similarities }
        .report(FILE_WIDTH);
    let Some(run) = run else {
        report.note("Unless --similarity says otherwise, the pairs are scored on leuven-features and the ranked arguments on osherson.");
        return Ok(report);
    };
    if !stimuli.sampled.is_empty() {
        let norms = Norms::ALL.iter().map(|norms| norms.similarities() as &induction::Similarities);
        let others = recorded
            .iter()
            .map(|(_, both)| both)
            .filter(|both| representation.is_none_or(|own| own.model != both.model));
        let sources: Vec<_> = norms.chain(representation.into_iter().chain(others).map(|both| &both.leuven)).collect();
        let explained =
            explain(&subject.responses, &stimuli.sampled.iter().collect::<Vec<&Argument>>(), &sources, |_, _| {});
        report.heading("Which cognitive model explains it?");
        report.append(reports::explanation(&subject.responses.reasoner, &explained, None, FILE_WIDTH));
    }
    let mut by_prompt: Vec<RecordedRun> = catalogue
        .runs
        .into_iter()
        .filter(|other| other.classic.setup.model == run.setup.model && other.classic.setup.prompt != run.setup.prompt)
        .collect();
    if !by_prompt.is_empty() && stimuli.classic {
        by_prompt.push(RecordedRun::of("run", run, &[]));
        report.heading("How far does this depend on the prompt?");
        report.append(reports::prompts(&by_prompt));
    }
    Ok(report)
}

fn follow_up_report(
    args: &Args,
    study: &FollowUp,
    subject: Subject,
    representation: Option<&Representation>,
) -> anyhow::Result<Report> {
    let mut subjects = vec![subject];
    let hybrid = |both: &Representation| {
        Scorer::new(&study.restrict(&both.leuven))
            .responses(CognitiveModel::Scm(args.parameters.alpha), study.stimuli().arguments())
    };
    for other in representation
        .map(|both| Subject::new("hybrid", hybrid(both)))
        .into_iter()
        .chain(super::reproduce::follow_up_models(study)?)
    {
        if subjects.iter().all(|known| known.name() != other.name()) {
            subjects.push(other);
        }
    }
    Ok(reports::follow_up(study, &subjects, FILE_WIDTH))
}
