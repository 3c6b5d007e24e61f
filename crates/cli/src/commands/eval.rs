//! `sesamoid eval`: a whole study on one model.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::bail;
use figures::{View, ViewName};
use import::codebook::Wanted;
use induction::stored::Stored;
use induction::{Category, Origin, Phenomenon, model_label};
use studies::{Part, Task};
use workbench::ids::{ReasonerId, StudyId};

use crate::flags::{Format, LanguageFlags, ParameterFlags, StudyFlag, cognitive, model_help};
use crate::folder::Folder;
use crate::input::{READING, ReadingFlags};
use crate::session::Session;
use crate::source::{SourceFlags, default_for};
use crate::{Usage, output, unused};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[arg(long, value_name = "M", help = model_help(""))]
    model: String,
    /// The folder for run.json, report.html, and the figures and tables
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    study: StudyFlag,
    /// Only the pairs of this phenomenon; may be repeated
    #[arg(long, value_name = "NAME")]
    phenomenon: Vec<Phenomenon>,
    /// Only the study's parts about this class, such as mammal
    #[arg(long, value_name = "CLASS", conflicts_with = "pairs")]
    domain: Option<Category>,
    /// Only the study's parts with this task: choice, rating or ranking
    #[arg(long, conflicts_with = "pairs")]
    task: Option<Task>,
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
    reading: ReadingFlags,
    #[command(flatten)]
    parameters: ParameterFlags,
    #[command(flatten)]
    source: SourceFlags,
    #[command(flatten)]
    language: LanguageFlags,
    #[command(flatten)]
    figures: crate::flags::FigureFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (mut session, model, prompt) =
        (Session::drawing(args.figures.style()), cognitive(&args.model), args.language.prompt()?);
    let study = open_study(args, &mut session)?;
    let names: Vec<&str> = args.phenomenon.iter().map(|phenomenon| phenomenon.name()).collect();
    let only = (!names.is_empty()).then(|| names.join(","));
    let default_source = session.get(|workbench| Ok(workbench.study(&study)?.source))?;
    let default = default_for(model.as_slice(), default_source);
    let source = args.source.open(&mut session, &default, model.map(|_| &args.language.model))?;
    args.language.report_unused(model.is_none().then_some(&prompt), &session);
    let mut folder = Folder::create(&args.out)?;
    if let Some(both) =
        session.get(|workbench| Ok(workbench.representation(&source.table)?.map(|both| both.to_json())))?
    {
        folder.add("similarities.json", both);
    }

    let source = args.source.is_named().then_some(source);
    let (reasoner, name) = match model {
        Some(model) => (ReasonerId::Cognitive(model, source.clone()), model.with(&args.parameters.0).to_string()),
        None => {
            let stimuli = session.get(|workbench| workbench.stimuli(&study, only.as_deref()))?;
            let repeats = args.language.repeats(&prompt)?;
            let run = session.run(args.language.model.spec(&args.model), &prompt, stimuli, repeats, args.yes)?;
            folder.add("run.json", run.to_json());
            let name = model_label(&run.setup.model);
            (session.hold_run(run), name)
        }
    };
    let is_the_papers_kind = study == StudyId::Paper || args.pairs.is_some();
    let view = View::of(if is_the_papers_kind { ViewName::Evaluation } else { ViewName::Study }, reasoner);
    let report =
        session.draw(View { source, study: Some(study), part: only, parameters: args.parameters.0.clone(), ..view })?;
    session.save(Some(folder), &format!("{name} on property induction"), &report)?;
    output::finish(&report, &["verdicts", "scorecard", "fits", "labels", "effect", "predictions"], args.format)
}

fn open_study(args: &Args, session: &mut Session) -> anyhow::Result<StudyId> {
    let Some(path) = &args.pairs else {
        unused::report(&[READING], "no file of pairs was given");
        let study = args.study.open(session)?;
        return if args.domain.is_some() || args.task.is_some() {
            chosen_parts(args, &study, session)
        } else {
            Ok(study)
        };
    };
    let (dataset, name) = (args.reading.read(path, Wanted::Pairs)?, path.display().to_string());
    if dataset.observations().is_none_or(|found| found.task != Task::Choice) {
        bail!(
            "{name} holds no pairs; it needs stronger_premises, stronger_conclusion, weaker_premises and weaker_conclusion"
        );
    }
    session.workbench.hold(&name, dataset, Origin::Imported);
    Ok(StudyId::Own(name))
}

fn chosen_parts(args: &Args, id: &StudyId, session: &mut Session) -> anyhow::Result<StudyId> {
    let mut study = session.get(|workbench| Ok(workbench.study(id)?.into_owned()))?;
    let kinds: BTreeSet<String> = study
        .parts
        .iter()
        .filter_map(|part| Some(format!("--domain {} --task {}", part.domain.as_ref()?, part.task())))
        .collect();
    let is_chosen = |part: &Part| {
        let Some(domain) = &part.domain else { return false };
        args.domain.as_ref().is_none_or(|chosen| chosen.as_class() == domain.as_class())
            && args.task.is_none_or(|chosen| chosen == part.task())
    };
    study.parts.retain(is_chosen);
    if study.parts.is_empty() {
        bail!(Usage(match Vec::from_iter(kinds).join(", ") {
            known if known.is_empty() =>
                format!("the study {id} is not divided by class; leave out --domain and --task"),
            known => format!("the study {id} has no such part; choose from {known}"),
        }));
    }
    let name = format!("part of {id}");
    session.workbench.hold_study(&name, study);
    Ok(StudyId::Own(name))
}
