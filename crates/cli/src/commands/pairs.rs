//! `sesamoid pairs`.

use figures::Shown;
use induction::limits::MAX_PAIR_COUNT;
use induction::stats::SEED;
use induction::{Norms, Phenomenon};
use studies::analysis::Design;
use studies::stimuli::PAIR_COUNT;
use workbench::ids::TableId;

use crate::session::Session;
use crate::source::SourceFlags;

#[derive(Debug, clap::Args)]
// Only the similarities have numbers here.
#[command(mut_arg("similarity-missing", |flag| flag.visible_alias("missing")))]
pub struct Args {
    /// The same seed gives the same pairs
    #[arg(long, default_value_t = SEED)]
    seed: u64,
    /// Pairs for each phenomenon, or in the crossed design sets of four pairs
    #[arg(long, default_value_t = PAIR_COUNT, value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=MAX_PAIR_COUNT as u64))]
    count: usize,
    /// paper, or crossed for a test of diversity in which word effects cancel
    #[arg(long, default_value_t)]
    design: Design,
    /// Only this phenomenon; may be repeated
    #[arg(long, value_name = "NAME")]
    phenomenon: Vec<Phenomenon>,
    #[command(flatten)]
    source: SourceFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut session = Session::default();
    let source = args.source.open(&mut session, &TableId::Norms(Norms::Leuven), None)?;
    let table = session.table(&source, &[])?;
    let wanted = if args.phenomenon.is_empty() { args.design.phenomena() } else { &args.phenomenon };
    let pairs = crate::progress::during("Making pairs", || args.design.pairs(&table, args.seed, args.count, wanted));
    let per_unit = if args.design == Design::Crossed { 4 } else { 1 };
    for &phenomenon in wanted {
        let made = pairs.iter().filter(|pair| pair.phenomenon == Some(phenomenon)).count() / per_unit;
        if made != args.count {
            say!("{phenomenon}: the {} design on {} gives {made}, not {}.", args.design, table.name(), args.count);
        }
    }
    crate::output::print(&figures::paper::pairs_table("pairs", "", &pairs, &Shown::default()).to_csv())
}
