//! What more can be said of answers to Osherson's own items, whoever collected them.

use figures::reports::{self, Replication};
use figures::{Figure, Report};
use induction::stats::Correlation;
use induction::{Alpha, Argument, Norms};
use studies::analysis::{Votes, alpha_curve};
use studies::stats::sign_test_power;
use studies::stimuli::VOTERS;
use studies::{Observations, Task, bundled};

/// People's picks beside his participants', if every pair is one of Table 1's.
pub(super) fn beside_table1(observations: &Observations, width: u32) -> Option<Report> {
    let mut rows = Vec::new();
    for observed in observations.items.iter().filter(|_| observations.are_picks()) {
        let blank = observed.item.stimulus.map(|argument| argument.clone().with_property(None));
        let classic = bundled::table1().iter().find(|classic| blank.arguments().eq(classic.pair.arguments()))?;
        if observed.count > 0 {
            rows.push(Replication {
                classic,
                class: Votes::behind(observed),
                osherson: Votes::new(classic.votes, VOTERS - classic.votes),
                power: sign_test_power(observed.count, classic.share()),
            });
        }
    }
    (!rows.is_empty()).then(|| reports::replication(&rows, width))
}

/// The SCM's fit to a ranking of arguments about his mammals, at each α. It is empty for any other.
pub(super) fn fit_over_alpha(observations: &Observations) -> Vec<(Alpha, Correlation)> {
    let source = Norms::Osherson.similarities();
    let ranks: Vec<(&Argument, f64)> =
        observations.means().map(|(stimulus, mean)| (stimulus.argument(), mean)).collect();
    let are_his =
        ranks.iter().flat_map(|(argument, _)| argument.categories()).all(|word| source.taxonomy().knows(word));
    if observations.task == Task::Ranking && are_his { alpha_curve(source, &ranks) } else { Vec::new() }
}

pub(super) fn alpha_figure(observations: &Observations, width: u32) -> Figure {
    let rankers = observations.items.iter().map(|observed| observed.count).max().unwrap_or_default();
    reports::alpha_figure(&fit_over_alpha(observations), rankers, width)
}
