//! The spread of a model's repeated ratings.

use studies::analysis::AnswerCounts;

use crate::paper::argument_cells;
use crate::{Report, Table, cells};

/// Empty unless some argument was rated more than once.
pub fn repeated_ratings(counts: &AnswerCounts) -> Report {
    let mut report = Report::default();
    let [(_, first), ..] = &counts.repeated[..] else { return report };
    let spread = counts.median_sd.map(|sd| format!(" The median SD of its ratings is {sd:.3}.")).unwrap_or_default();
    report.text(format!("Each argument was rated {} times, and its strength is the mean.{spread}", first.asked));
    let columns = [
        ("premises", "Premises"),
        ("conclusion", "Conclusion"),
        ("strength", "Mean"),
        ("sd", "SD"),
        ("ratings", "Readable ratings"),
    ];
    let mut table = Table::new("repeated-ratings", "The spread of each argument's ratings", &columns);
    for (argument, rating) in &counts.repeated {
        table.push([argument_cells(argument), cells![rating.score.strength(), rating.sd(), rating.count()]].concat());
    }
    table.add_framing(counts.repeated.iter().map(|(argument, _)| argument));
    report.table(table);
    report
}
