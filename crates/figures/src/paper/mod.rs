//! The paper's table and figures, with any reasoner in them.

mod figure1;
mod figure2;
mod figure3;
mod scatter;
mod verdicts;

use induction::digits::rounded;
use induction::stats::{Correlation, Interval};
use induction::{Kind, Pair, Phenomenon};
use studies::bundled;

pub use self::figure1::{Span, figure1, figure1_over, one_violin, other_axis};
pub use self::figure2::{Agreement, Hybrid, domain_scatter, figure2a, figure2b, figure2c};
pub use self::figure3::{figure3, is_in_figure3};
pub use self::scatter::fit_scatter;
pub(crate) use self::scatter::within_classes;
pub use self::verdicts::{verdict_figure, verdict_table};
use crate::canvas::Glyph;
use crate::charts::rows::Dot;
use crate::{Cell, Shown, Table, Target, cells};

/// The eleven pairs with people's votes.
pub fn table1() -> Table {
    let mut table = Table::new(
        "table1",
        "Table 1. Eleven phenomena, from Osherson et al. (1990)",
        &[
            ("phenomenon", "Phenomenon"),
            ("stronger_argument", "Stronger argument"),
            ("weaker_argument", "Weaker argument"),
            ("votes_of_80", "Votes of 80"),
        ],
    );
    for classic in bundled::table1() {
        let Pair { stronger, weaker, .. } = &classic.pair;
        table.push_linked(
            cells![classic.phenomenon().title(), stronger.in_words(), weaker.in_words(), classic.votes],
            Target::classic(classic.phenomenon()),
        );
    }
    table
}

/// Pairs in the form that `sesamoid pairs` prints and `--pairs` reads.
pub fn pairs_table(name: &str, title: impl Into<String>, pairs: &[Pair], shown: &Shown) -> Table {
    let has_sets = pairs.iter().any(|pair| pair.set.is_some());
    let columns = [
        ("phenomenon", "Phenomenon"),
        ("stronger_premises", "Stronger premises"),
        ("stronger_conclusion", "Stronger conclusion"),
        ("weaker_premises", "Weaker premises"),
        ("weaker_conclusion", "Weaker conclusion"),
        ("set", "Set"),
    ];
    let mut table = Table::new(name, title, &columns[..5 + usize::from(has_sets)]);
    for pair in pairs {
        let mut row = cells![pair.phenomenon.map(Phenomenon::name)];
        row.extend(pair.arguments().into_iter().flat_map(argument_cells));
        row.extend(has_sets.then(|| Cell::from(pair.set.map(|set| set as usize))));
        table.push_linked(row, Target::pair(pair, shown));
    }
    table.add_framing(pairs.iter().map(|pair| &pair.stronger));
    table
}

pub(crate) fn argument_cells(argument: &induction::Argument) -> Vec<Cell> {
    cells![argument.joined_premises(), argument.conclusion().to_string()]
}

pub(crate) fn phenomenon_title(phenomenon: Option<Phenomenon>) -> &'static str {
    phenomenon.map_or("Other pairs", Phenomenon::title)
}

/// "−0.28 to 0.31".
pub(crate) fn range(interval: Interval) -> String {
    format!("{} to {}", rounded(interval.low, 2), rounded(interval.high, 2))
}

/// "0.55 (0.27 to 0.74)".
pub(crate) fn with_interval(correlation: Correlation) -> String {
    format!("{} ({})", rounded(correlation.r, 2), range(correlation.interval()))
}

pub(crate) fn estimate(correlation: Option<Correlation>) -> Cell {
    correlation.map(|found| Cell::Estimate(found.r, range(found.interval()))).into()
}

/// The columns that [`correlation_cells`] fills.
pub(crate) const CORRELATION_COLUMNS: [(&str, &str); 5] =
    [("r", "r"), ("standard_error", "Standard error"), ("95_low", "95% low"), ("95_high", "95% high"), ("n", "n")];

pub(crate) fn correlation_cells(correlation: Correlation) -> Vec<Cell> {
    let interval = correlation.interval();
    cells![correlation.r, correlation.standard_error(), interval.low, interval.high, correlation.n]
}

/// A correlation with the paper's error bar: one standard error each way.
pub(crate) fn correlation_dot(correlation: Correlation, glyph: Glyph, whose: &str, target: Option<Target>) -> Dot {
    let (r, error) = (correlation.r, correlation.standard_error());
    let label = format!("{whose}: r = {} ± {}", rounded(r, 2), rounded(error, 2));
    Dot::new(r, glyph, label, target).with_bar(Interval { low: r - error, high: r + error })
}

pub(crate) const PEOPLE: Glyph = Glyph { kind: Kind::People, hollow: false };
pub(crate) const PUBLISHED: Glyph = Glyph { kind: Kind::Language, hollow: true };
