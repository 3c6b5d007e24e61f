//! Several reasoners on the same arguments.

use induction::analysis::{Fit, disagreements, separating_pairs};
use induction::{Argument, Kind};

use crate::canvas::{Glyph, Key};
use crate::charts::rows::{ChartRow, Dot, RowChart};
use crate::paper::{self, argument_cells, with_interval};
use crate::table::rounded;
use crate::{Cell, Report, Subject, Table, Target, View, ViewName, cells};

const LISTED_DISAGREEMENTS: usize = 15;
const SEPARATING_PAIRS: usize = 24;

/// Each model's correlations with `target`, on the points that `fit_of` gives.
pub fn fit_table(models: &[Subject], target: &Subject, fit_of: impl Fn(&Subject) -> Fit) -> Table {
    let columns = [
        "Model",
        "Origin",
        "n",
        "Missing",
        "Pearson",
        "Pearson SE",
        "Pearson low",
        "Pearson high",
        "p",
        "Spearman",
        "Spearman low",
        "Spearman high",
    ];
    let mut table = Table::new("fits", format!("Fits to {}", target.name()), &columns);
    for model in models {
        let fit = fit_of(model);
        let (pearson, spearman) = (fit.pearson(), fit.spearman());
        let ends = |correlation: Option<induction::stats::Correlation>| {
            cells![correlation.map(|found| found.interval().low), correlation.map(|found| found.interval().high)]
        };
        let row = [
            cells![
                model.name(),
                model.responses.reasoner.origin.name(),
                fit.points.len(),
                fit.missing,
                pearson.map(|found| found.r),
                pearson.map(|found| found.standard_error())
            ],
            ends(pearson),
            cells![Cell::number(pearson.and_then(|found| found.p_value()), 4), spearman.map(|found| found.r)],
            ends(spearman),
        ];
        table.push_linked(row.concat(), Target::View(View::of(ViewName::Fit, &model.id).against(&target.id)));
    }
    table
}

/// Models on some arguments: their fits to `target` if there is one, and every strength.
pub fn comparison(
    models: &[Subject],
    target: Option<&Subject>,
    arguments: &[&Argument],
    noise_ceiling: Option<f64>,
    width: u32,
) -> Report {
    let mut report = Report::default();
    if let Some(target) = target {
        let fit_of = |model: &Subject| Fit::of(&model.responses, &target.responses, arguments.iter().copied());
        let mut fits: Vec<_> = models.iter().filter_map(|model| Some((model, fit_of(model).pearson()?))).collect();
        fits.sort_by(|a, b| b.1.r.total_cmp(&a.1.r));
        let row = |&(model, correlation): &(&Subject, induction::stats::Correlation)| {
            let label = format!(
                "{}: r = {} on {} arguments",
                model.responses.reasoner.with_origin(),
                with_interval(correlation),
                correlation.n
            );
            let target = Some(Target::View(View::of(ViewName::Fit, &model.id).against(&target.id)));
            let dot = Dot {
                value: correlation.r,
                glyph: Glyph::solid(model.responses.reasoner.kind),
                error_bar: Some(correlation.interval()),
                label,
                target,
            };
            ChartRow {
                label: model.name().to_owned(),
                note: format!("{}, n = {}", rounded(correlation.r, 2), correlation.n),
                dots: vec![dot],
                ..ChartRow::default()
            }
        };
        let best = fits.first().map_or(
            "No model could score three of these arguments with strengths that vary.".to_owned(),
            |(model, correlation)| {
                format!(
                    "The best fit is {}, at r = {}. Models that cover different arguments are not directly comparable.",
                    model.name(),
                    with_interval(*correlation)
                )
            },
        );
        let ceiling = noise_ceiling.map(f64::sqrt);
        let description = best
            + &ceiling
                .map(|r| format!(" Noise in the ratings caps r at about {}, the second dashed line.", rounded(r, 2)))
                .unwrap_or_default();
        let kinds =
            [(Kind::Cognitive, "Cognitive model"), (Kind::Language, "Language model"), (Kind::People, "People")];
        let legend = kinds
            .into_iter()
            .filter(|(kind, _)| fits.iter().any(|fit| fit.0.responses.reasoner.kind == *kind))
            .map(|(kind, name)| Key::Dot(Glyph::solid(kind), name.to_owned()))
            .collect();
        let lowest = fits.iter().map(|fit| fit.1.interval().low - 0.05).fold(-0.05, f64::min).max(-1.0);
        let chart = RowChart {
            legend,
            domain: (lowest, 1.0),
            axis_title: "Pearson's r, with its 95% interval".to_owned(),
            references: [0.0].into_iter().chain(ceiling).collect(),
            rows: fits.iter().map(row).collect(),
        };
        report.figure(chart.draw(fit_table(models, target, fit_of), description, width));
        if let Some((model, _)) = fits.first() {
            let mut scatter = paper::fit_scatter(
                "best-fit",
                model,
                &target.responses.reasoner,
                &[("The best fit", fit_of(model))],
                width,
            );
            if fits.len() > 1 {
                scatter.description = format!(
                    "This model was picked as the best of {}, which flatters its fit. Try it on new arguments before trusting it.",
                    fits.len()
                );
            }
            report.figure(scatter);
        }
    }
    let names = target.into_iter().chain(models).map(Subject::name);
    let mut table = Table::new(
        "strengths",
        "Each argument's strength",
        &["Premises", "Conclusion"].into_iter().chain(names).chain(["Note"]).collect::<Vec<_>>(),
    );
    for &argument in arguments {
        let strengths =
            target.into_iter().chain(models).map(|subject| subject.responses.strength(argument).into()).collect();
        let unscored = models.iter().all(|model| model.responses.strength(argument).is_none());
        let note = models.iter().filter(|_| unscored).find_map(|model| model.responses.score(argument)?.note());
        table.push_linked(
            [argument_cells(argument), strengths, cells![note.unwrap_or_default()]].concat(),
            Target::argument(argument, None),
        );
    }
    report.table(table);
    report
}

/// Where two reasoners disagree most on `arguments`, and pairs of those that they order oppositely.
pub fn contrast(first: &Subject, second: &Subject, arguments: &[&Argument], width: u32) -> Report {
    let mut report = Report::default();
    let disputed = disagreements(&first.responses, &second.responses, arguments.iter().copied());
    if disputed.len() < 3 {
        report.note(format!(
            "{} and {} have scored fewer than three of the same arguments, so they cannot be contrasted.",
            first.name(),
            second.name()
        ));
        return report;
    }
    let fits =
        [("Conclusions about a species", false), ("Conclusions about a class", true)].map(|(title, is_general)| {
            let of_kind = arguments.iter().copied().filter(|argument| argument.conclusion().is_class() == is_general);
            (title, Fit::of(&first.responses, &second.responses, of_kind))
        });
    report.figure(paper::fit_scatter("contrast", first, &second.responses.reasoner, &fits, width));
    let similarity = first.source().or(second.source());
    let headers = [first, second].map(|subject| format!("Percentile for {}", subject.name()));
    let mut table =
        Table::new("disagreements", "Where they disagree most", &["Premises", "Conclusion", &headers[0], &headers[1]]);
    for row in disputed.iter().take(LISTED_DISAGREEMENTS) {
        let percentiles = [row.first, row.second].map(|share| Cell::number(100.0 * share, 0));
        table.push_linked(
            [argument_cells(&row.argument), percentiles.into()].concat(),
            Target::argument(&row.argument, similarity),
        );
    }
    report.table(table);
    report.note("Each percentile is among the arguments with the same kind of conclusion: a species, or a class.");
    let pairs = separating_pairs(&first.responses, &second.responses, arguments.iter().copied(), SEPARATING_PAIRS);
    report.text(match pairs.len() {
        0 => "No two of these arguments share a conclusion and a number of premises and are ordered oppositely.".to_owned(),
        count => format!("In each of these {count} pairs, {} prefers the \"stronger\" argument and {} the other. Give them to people to tell the two apart.", first.name(), second.name()),
    });
    report.table(paper::pairs_table("separating-pairs", "Stimuli that separate them", &pairs, similarity));
    report
}
