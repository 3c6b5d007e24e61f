//! `sesamoid reproduce`.

use std::path::PathBuf;

use figures::paper::{self, Hybrid};
use figures::{FILE_WIDTH, Report, Subject, reports};
use induction::{CognitiveModel, Norms, Scorer, bundled};

use crate::flags::{Format, Study};
use crate::{embedded, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[arg(long, value_enum, default_value_t = Study::Paper)]
    study: Study,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Also write the figures, their tables and a report into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut report = Report::default();
    let table = match args.study {
        Study::Paper => {
            let catalogue = embedded::catalogue()?;
            let (runs, hybrids) =
                (Subject::recorded(&catalogue), catalogue.representations.iter().map(Hybrid::from).collect::<Vec<_>>());
            if args.out.is_some() {
                let (gpt3, representations) = (Subject::new("gpt-3", bundled::gpt3()), embedded::representations()?);
                report.table(paper::table1());
                report.figure(paper::figure1(&gpt3, &[], &[], FILE_WIDTH));
                report.figure(paper::figure2a(&gpt3, FILE_WIDTH));
                report.figure(paper::figure2b(&hybrids, FILE_WIDTH));
                report.figure(paper::figure2c(
                    representations.first().map(|(id, both)| (id.as_str(), &both.leuven)),
                    FILE_WIDTH,
                ));
                report.figure(paper::figure3(
                    &runs.iter().filter(|run| paper::is_in_figure3(run)).collect::<Vec<_>>(),
                    FILE_WIDTH,
                ));
            }
            reports::reproduction(&runs, &hybrids)
        }
        Study::FollowUp => {
            let study = embedded::follow_up()?;
            if args.out.is_some() {
                report.append(reports::follow_up(&study, &follow_up_models(&study)?, FILE_WIDTH));
            }
            reports::reproduction_2024(&study)
        }
    };
    output::print_table(&table, args.format)?;
    report.table(table);
    args.out.iter().try_for_each(|folder| output::write_report(folder, "The paper, reproduced", &report))
}

/// The SCM on people's similarities, and on each recorded model's, for the follow-up's stimuli.
pub fn follow_up_models(study: &induction::follow_up::FollowUp) -> anyhow::Result<Vec<Subject>> {
    let (stimuli, representations) = (study.stimuli(), embedded::representations()?);
    let sources =
        [Norms::Leuven.similarities()].into_iter().chain(representations.iter().map(|(_, both)| &both.leuven));
    let scm = |source: &induction::Similarities| {
        Scorer::new(&study.restrict(source)).responses(CognitiveModel::default(), stimuli.arguments())
    };
    Ok(sources.map(|source| Subject::new("scm", scm(source))).collect())
}
