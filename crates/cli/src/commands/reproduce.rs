//! `sesamoid reproduce`.

use std::path::PathBuf;

use figures::{View, ViewName};

use crate::flags::{Format, StudyFlag};
use crate::folder::Folder;
use crate::output;
use crate::session::Session;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    study: StudyFlag,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Also write the figures, their tables and a report into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    figures: crate::flags::FigureFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut session = Session::drawing(args.figures.style());
    let study = Some(args.study.open(&mut session)?);
    let folder = args.out.as_deref().map(Folder::create).transpose()?;
    let name = if folder.is_some() { ViewName::Reproduced } else { ViewName::Reproduction };
    let report = session.draw(View { study, ..View::new(name) })?;
    session.save(folder, "The paper, reproduced", &report)?;
    output::finish(&report, &["reproduction"], args.format)
}
