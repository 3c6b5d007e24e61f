//! `sesamoid explain`: which cognitive model accounts for a reasoner, and where two reasoners part ways.

use std::path::{Path, PathBuf};

use anyhow::bail;
use figures::{View, ViewName};
use induction::{Norms, Origin};
use workbench::ids::{ReasonerId, SourceId, TableId};

use crate::flags::{FitFlag, Format, ParameterFlags, cognitive};
use crate::folder::Folder;
use crate::input::{READING, ReadingFlags};
use crate::session::Session;
use crate::source::{SIMILARITIES, SourceFlags};
use crate::{Usage, output, outside, unused};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A run.json, a table of ratings, a recorded run such as gpt2, people, or with --against a cognitive model
    reasoner: String,
    /// List where it disagrees most with this other reasoner, and print pairs that separate the two
    #[arg(long, value_name = "REASONER")]
    against: Option<String>,
    /// Also try this run, table of scores or recorded run as a model
    #[arg(long, value_name = "FILE", conflicts_with = "against")]
    model: Option<String>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Also write figures, tables and a report into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    parameters: ParameterFlags,
    #[command(flatten)]
    fit: FitFlag,
    #[command(flatten)]
    source: SourceFlags,
    #[command(flatten)]
    figures: crate::flags::FigureFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let names: Vec<&String> = [&args.reasoner].into_iter().chain(&args.against).collect();
    let has_cognitive_model = names.iter().any(|name| cognitive(name).is_some());
    match (&args.against, has_cognitive_model) {
        (None, true) => bail!(Usage(
            "a cognitive model needs no explaining; pass --against to contrast it with another reasoner".to_owned()
        )),
        (Some(_), true) => {
            say!(
                "To get the same strengths from `eval --pairs`, pass it --similarity {}, and any taxonomy, metric or parameters that you gave here.",
                args.source.name()
            )
        }
        (Some(_), false) => unused::report(&[SIMILARITIES], "neither reasoner is a cognitive model"),
        (None, false) => {}
    }
    if !names.iter().any(|name| is_file(name)) {
        unused::report(&[READING], "no file was given");
    }
    let mut session = Session::drawing(args.figures.style());
    let source = args.source.open(&mut session, &TableId::Norms(Norms::default()), None)?;
    let reasoner = open(args, &mut session, &args.reasoner, &source)?;
    let (view, headline) = match &args.against {
        Some(other) => (
            View::of(ViewName::Contrast, reasoner).against(open(args, &mut session, other, &source)?),
            "separating-pairs",
        ),
        None => {
            let other = args.model.as_ref().map(|name| open_model(args, &mut session, name, &source)).transpose()?;
            (View { source: Some(source), other, ..View::of(ViewName::Explanation, reasoner) }, "explanation")
        }
    };
    let folder = args.out.as_deref().map(Folder::create).transpose()?;
    let report = session.draw(View { parameters: args.fit.with(&args.parameters), ..view })?;
    if let Some(figure) = report.figures().next() {
        say!("{}", figure.description);
    }
    session.save(folder, &format!("Explaining {}", induction::public_name(&args.reasoner)), &report)?;
    output::finish(&report, &[headline], args.format)
}

fn is_file(name: &str) -> bool {
    cognitive(name).is_none() && (name == "-" || Path::new(name).exists())
}

fn open_model(args: &Args, session: &mut Session, name: &str, source: &SourceId) -> anyhow::Result<ReasonerId> {
    if cognitive(name).is_some() {
        bail!(Usage(format!("{name} is always tried; --model adds a run or a table of scores")));
    }
    if !outside::is_file(name) {
        return open(args, session, name, source);
    }
    outside::open_one(session, name)
}

fn open(args: &Args, session: &mut Session, name: &str, source: &SourceId) -> anyhow::Result<ReasonerId> {
    if let Some(model) = cognitive(name) {
        return Ok(ReasonerId::on(model, args.source.for_model(model, source)));
    }
    if is_file(name) {
        session.workbench.hold(
            name,
            args.reading.read(Path::new(name), import::codebook::Wanted::Ratings)?,
            Origin::Imported,
        );
        return Ok(ReasonerId::Own(name.to_owned()));
    }
    match name.parse() {
        Ok(known @ (ReasonerId::People(_) | ReasonerId::Gpt3 | ReasonerId::Recorded(_))) if !name.contains('.') => {
            Ok(known)
        }
        _ => bail!("there is no file {name}"),
    }
}
