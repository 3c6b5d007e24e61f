//! Several reasoners on the same arguments.

use induction::Argument;
use studies::Observations;
use studies::analysis::Contrast;

use crate::paper::argument_cells;
use crate::{Cell, Column, Report, Shown, Subject, Table, Target, paper};

const LISTED_DISAGREEMENTS: usize = 15;

/// Each reasoner's strength for each argument, and why there is none where no model has one.
pub fn strengths(models: &[Subject], targets: &[Subject], arguments: &[&Argument], shown: &Shown) -> Table {
    let mut table =
        Table::new("strengths", "Each argument's strength", &[("premises", "Premises"), ("conclusion", "Conclusion")]);
    table.columns.extend(targets.iter().chain(models).map(|subject| Column::named(subject.name())));
    table.add_columns(&[("note", "Note")]);
    for &argument in arguments {
        let mut row = argument_cells(argument);
        row.extend(targets.iter().chain(models).map(|subject| Cell::strength(subject.responses.strength(argument))));
        let unscored = models.iter().all(|model| model.responses.strength(argument).is_none());
        let note = models.iter().filter(|_| unscored).find_map(|model| model.responses.score(argument)?.note());
        row.push(note.unwrap_or_default().into());
        table.push_linked(row, Target::argument(argument, shown));
    }
    table.add_framing(arguments.iter().copied());
    table
}

/// Adds the user's labels to a table with one row for each of their arguments.
pub fn add_labels(table: &mut Table, observations: &Observations) {
    for factor in observations.factors() {
        // A property or a cover story has its own column already.
        if ["property", "context"].contains(&factor.name.as_str())
            && table.columns.iter().any(|column| column.key == factor.name)
        {
            continue;
        }
        let Some(levels) = observations.level_of_items(factor) else { continue };

        table.add_columns(&[(&format!("label_{}", Column::named(&factor.name).key), &factor.name)]);
        for (row, level) in table.rows.iter_mut().zip(levels) {
            row.cells.push(level.map(|level| factor.levels[level].as_str()).into());
        }
    }
}

/// Where two reasoners disagree most, and pairs that they order oppositely.
pub fn contrast(first: &Subject, second: &Subject, contrast: &Contrast, width: u32) -> Report {
    let (mut report, [one, other]) = (Report::default(), [first, second].map(Subject::name));
    if contrast.disagreements.len() < 3 {
        report.warning(format!(
            "{one} and {other} have scored fewer than three of the same arguments, so they cannot be contrasted."
        ));
        return report;
    }
    let fits = [("Conclusions about a species", &contrast.specific), ("Conclusions about a class", &contrast.general)];
    report.figure(paper::fit_scatter("contrast", first, &second.responses.reasoner, &fits, width));
    let shown = Shown {
        source: first.shown.source.clone().or(second.shown.source.clone()),
        model: first.shown.model.clone().or(second.shown.model.clone()),
        beside: first.shown.beside.or(second.shown.beside),
        ..first.shown.clone()
    };
    let mut table = Table::new(
        "disagreements",
        "Where they disagree most",
        &[("premises", "Premises"), ("conclusion", "Conclusion")],
    );
    for name in [one, other] {
        table.add_columns(&[(
            &format!("percentile_for_{}", Column::named(name).key),
            &format!("Percentile for {name}"),
        )]);
    }
    for row in contrast.disagreements.iter().take(LISTED_DISAGREEMENTS) {
        let percentiles = [row.first, row.second].map(|share| Cell::number(100.0 * share, 0));
        table.push_linked(
            [argument_cells(&row.argument), percentiles.into()].concat(),
            Target::argument(&row.argument, &shown),
        );
    }
    report.table(table);
    report.note("Each percentile is among the arguments with the same kind of conclusion: a species, or a class.");
    match contrast.separating_pairs.len() {
        0 => report.warning("No two of these arguments share a conclusion and a number of premises and are ordered oppositely."),
        count => report.text(format!(
            "In each of these {count} pairs, {one} prefers the \"stronger\" argument and {other} the other. Give them to \
             people to tell the two apart."
        )),
    }
    report.table(paper::pairs_table(
        "separating-pairs",
        "Stimuli that separate them",
        &contrast.separating_pairs,
        &shown,
    ));
    report
}
