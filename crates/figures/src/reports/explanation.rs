//! Which cognitive model explains a reasoner.

use induction::digits::rounded;
use induction::{Kind, Reasoner, capitalise};
use studies::analysis::{BestAccount, Candidate, ExplainError, Explanation};

use crate::canvas::{Glyph, Key};
use crate::charts::rows::{ChartRow, Dot, RowChart};
use crate::charts::scatter;
use crate::charts::scatter::{Panel, ScatterPoint, Trend};
use crate::paper::{argument_cells, range};
use crate::{Figure, Report, Subject, Table, Target, cells};

/// A model that predicts less of the variance than this explains too little to be called a fit.
const WEAK_FIT: f64 = 0.1;

/// What the best model and the best baseline amount to, in a sentence.
pub(super) fn conclusion(model: &BestAccount, baseline: Option<&BestAccount>) -> String {
    let share = |account: &BestAccount| format!("{:.0}%", 100.0 * account.r_squared);
    match baseline {
        Some(baseline) if baseline.r_squared >= model.r_squared && baseline.interval.low > 0.0 => {
            format!(
                "No cognitive model fits: a plain baseline, {}, does better, and predicts {} of the variance.",
                baseline.name.to_lowercase(),
                share(baseline)
            )
        }
        Some(baseline) if baseline.r_squared >= model.r_squared => {
            "Nothing fits: no model predicts held-out species better than a plain baseline does.".to_owned()
        }
        _ if model.interval.low <= 0.0 => {
            "Nothing fits: no model reliably predicts held-out species better than the mean does.".to_owned()
        }
        _ if model.r_squared < WEAK_FIT => format!(
            "Nothing fits well: the best model, {}, predicts only {} of the variance.",
            model.name,
            share(model)
        ),
        _ => format!("The best model, {}, predicts {} of the variance.", model.name, share(model)),
    }
}

pub fn explanation(
    subject: &Subject,
    explained: &Result<Explanation, ExplainError>,
    noise_ceiling: Option<f64>,
    width: u32,
) -> Report {
    let (mut report, reasoner) = (Report::default(), &subject.responses.reasoner);
    match explained {
        Err(error) => report.warning(format!("No model was fitted to {}: {error}.", reasoner.name)),
        Ok(explanation) => {
            report.figure(ranking(reasoner, explanation, noise_ceiling, width));
            if explanation.left_out > 0 {
                let all = explanation.fitted + explanation.left_out;
                report.warning(format!("The fit leaves out {} of {all} arguments.", explanation.left_out));
            }
            let unused = Some(&explanation.unused_sources).filter(|names| !names.is_empty());
            report.note(format!(
                "Fitted to {} arguments, with {} left out. Each is predicted by a fit that has not seen one of its species. Intervals come from resampling species.{}{}",
                explanation.fitted,
                explanation.left_out,
                if noise_ceiling.is_some() { " The second dashed line is the noise ceiling." } else { "" },
                unused.map(|names| format!(" Too few of the arguments are covered by: {}.", names.join(", "))).unwrap_or_default()
            ));
            if let Some(best) = explanation.candidates.first() {
                report.figure(residuals(subject, best, width));
            }
        }
    }
    report
}

fn ranking(reasoner: &Reasoner, explanation: &Explanation, noise_ceiling: Option<f64>, width: u32) -> Figure {
    let mut table = Table::new(
        "explanation",
        format!("What explains {}?", reasoner.name),
        &[
            ("account", "Account"),
            ("kind", "Kind"),
            ("best_parameter", "Best parameter"),
            ("held_out_r_squared", "Held-out R²"),
            ("95_low", "95% low"),
            ("95_high", "95% high"),
        ],
    )
    .of("reasoner", reasoner);
    let mut rows = Vec::new();
    for Candidate { name, is_baseline, parameter, r_squared, interval, .. } in &explanation.candidates {
        table.push(cells![
            name.as_str(),
            if *is_baseline { "baseline" } else { "model" },
            parameter.clone(),
            *r_squared,
            interval.low,
            interval.high
        ]);
        let label = format!(
            "{name}: R² = {} ({}){}",
            rounded(*r_squared, 2),
            range(*interval),
            parameter.as_ref().map(|best| format!(", best at {best}")).unwrap_or_default()
        );
        let dot = Dot {
            value: *r_squared,
            glyph: Glyph { kind: Kind::Cognitive, hollow: *is_baseline },
            error_bar: Some(*interval),
            label,
            target: None,
        };
        rows.push(ChartRow {
            label: name.clone(),
            note: rounded(*r_squared, 2),
            dots: vec![dot],
            ..ChartRow::default()
        });
    }
    let description = explanation
        .best(false)
        .map(|model| conclusion(&model, explanation.best(true).as_ref()))
        .unwrap_or_default()
        + &noise_ceiling.map(|ceiling| format!(" The noise ceiling is {}.", rounded(ceiling, 2))).unwrap_or_default();
    let lowest = explanation.candidates.iter().map(|candidate| candidate.interval.low).fold(-0.05, f64::min).max(-0.5);
    let legend = vec![
        Key::Dot(Glyph::solid(Kind::Cognitive), "Cognitive model".to_owned()),
        Key::Dot(Glyph::hollow(Kind::Cognitive), "Plain baseline".to_owned()),
    ];
    let axis_title = "Share of variance predicted for held-out species, with its 95% interval".to_owned();
    RowChart {
        legend,
        domain: (lowest, 1.0),
        axis_title,
        references: [0.0].into_iter().chain(noise_ceiling).collect(),
        rows,
    }
    .draw(table, description, width)
}

fn residuals(subject: &Subject, best: &Candidate, width: u32) -> Figure {
    let reasoner = &subject.responses.reasoner;
    let mut table = Table::new(
        "residuals",
        format!("What {} gets wrong about {}", best.name, reasoner.name),
        &[
            ("premises", "Premises"),
            ("conclusion", "Conclusion"),
            ("predicted", "Predicted"),
            ("observed", "Observed"),
            ("residual", "Residual"),
        ],
    )
    .of("reasoner", reasoner);
    let mut sorted: Vec<_> = best.predictions.points.iter().map(|point| (point.target - point.model, point)).collect();
    sorted.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
    let mut points = Vec::new();
    for &(residual, point) in &sorted {
        let target = Target::argument(&point.argument, &subject.shown);
        table.push_linked(
            [argument_cells(&point.argument), cells![point.model, point.target, residual]].concat(),
            target.clone(),
        );
        let label = format!(
            "{}. Predicted {}, observed {}",
            capitalise(&point.argument.in_words()),
            rounded(point.model, 3),
            rounded(point.target, 3)
        );
        points.push(ScatterPoint { at: (point.model, residual), label, target: Some(target), class: None });
    }
    table.add_framing(sorted.iter().map(|(_, point)| &point.argument));
    let worst: Vec<String> = sorted
        .iter()
        .take(3)
        .map(|(residual, point)| format!("{} ({})", point.argument.in_words(), rounded(*residual, 2)))
        .collect();
    let panel = Panel {
        title: "Residuals".to_owned(),
        subtitle: "Above the line, the reasoner is surer than predicted".to_owned(),
        x_title: "Predicted strength".to_owned(),
        y_title: "Observed less predicted".to_owned(),
        kind: reasoner.kind,
        classes: Vec::new(),
        trend: Trend::Zero,
        points,
    };
    scatter::draw(&[panel], table, format!("The largest misses: {}.", worst.join("; ")), width)
}
