//! `sesamoid benchmark`: one score for how like people a model reasons.

use std::path::PathBuf;

use anyhow::{Context, bail};
use figures::{Block, Report, View, ViewName, reports};
use induction::Norms;
use serde_json::Value;
use studies::Stimuli;
use workbench::ids::ReasonerId;
use workbench::requests::BenchmarkItems;

use crate::flags::{FigureFlags, Format, LanguageFlags, ParameterFlags, cognitive, model_help};
use crate::folder::Folder;
use crate::session::Session;
use crate::source::{SIMILARITIES, SourceFlags, default_for};
use crate::{output, outside, unused};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[arg(long, value_name = "M")]
    #[arg(help = model_help("; or a run, or the items with a strength column [default: every model that the site has]"))]
    model: Option<String>,
    /// Print the benchmark's arguments as CSV, for another program to score
    #[arg(long, conflicts_with_all = ["model", "out"])]
    items: bool,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Also write figures, tables and a report into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Send a service's requests without asking first
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    figures: FigureFlags,
    #[command(flatten)]
    parameters: ParameterFlags,
    #[command(flatten)]
    source: SourceFlags,
    #[command(flatten)]
    language: LanguageFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut session = Session::drawing(args.figures.style());
    if args.items {
        return output::print(&reports::benchmark_items(&session.ask(&BenchmarkItems {})?).to_csv());
    }
    let folder = args.out.as_deref().map(Folder::create).transpose()?;
    let Some(model) = &args.model else {
        let report = session.draw(View::new(ViewName::Likeness))?;
        session.save(folder, "The benchmark", &report)?;
        return output::finish(&report, &["benchmark"], args.format);
    };
    let reasoner = enter(args, model, &mut session)?;
    let report =
        session.draw(View { parameters: args.parameters.0.clone(), ..View::of(ViewName::Benchmark, reasoner) })?;
    session.save(folder, "The benchmark", &report)?;
    if report.tables().all(|table| table.name != "benchmark") {
        let cause = report.blocks.iter().rev().find_map(|block| match block {
            Block::Warning(cause) => Some(cause.as_str()),
            _ => None,
        });
        bail!("{}", cause.unwrap_or("the model has no score"));
    }
    match args.format {
        Format::Text => output::print_all(&report, &["parts", "beside"]),
        Format::Csv => output::finish(&report, &["benchmark"], Format::Csv),
        Format::Json => output::print(&format!("{:#}\n", as_object(&report)?)),
    }
}

fn enter(args: &Args, name: &str, session: &mut Session) -> anyhow::Result<ReasonerId> {
    ParameterFlags::report_unused(cognitive(name).as_slice());
    if let Some(model) = cognitive(name) {
        let source = args.source.open(session, &default_for(&[model], Norms::default()), Some(&args.language.model))?;
        args.language.report_unused(None, session);
        return Ok(ReasonerId::Cognitive(model, args.source.is_named().then_some(source)));
    }
    unused::report(&[SIMILARITIES], "no cognitive model was named");
    if outside::is_file(name) {
        args.language.report_unused(None, session);
        return outside::open_one(session, name);
    }
    let prompt = args.language.prompt_for_strengths()?;
    args.language.report_unused(Some(&prompt), session);
    let stimuli = Stimuli { sampled: session.ask(&BenchmarkItems {})?, ..Stimuli::default() };
    let run =
        session.run(args.language.model.spec(name), &prompt, stimuli, args.language.repeats(&prompt)?, args.yes)?;
    Ok(session.hold_run(run))
}

/// The score's own row, with its parts and the tests beside it.
fn as_object(report: &Report) -> anyhow::Result<Value> {
    let rows_of =
        |name: &str| report.tables().find(|table| table.name == name).map(output::json_rows).unwrap_or_default();
    let mut object = rows_of("benchmark").pop().context("there is no score")?;
    for name in ["parts", "beside"] {
        object[name] = rows_of(name).into();
    }
    Ok(object)
}
