//! Models' fits to a file's ratings, as a whole or in each of its conditions.

use induction::digits::rounded;
use induction::stats::Correlation;
use induction::{Kind, list_in_words};
use studies::analysis::{Fit, Standing, Standings, Uncorrelated, WithinClasses};

use crate::apa::SIGNIFICANCE;
use crate::canvas::{Glyph, Key};
use crate::charts::rows::{ChartRow, Dot, RowChart};
use crate::paper::with_interval;
use crate::{Cell, Column, Figure, Report, Subject, Table, Target, View, ViewName, apa, cells, paper};

/// Of the models that are not ranked, a warning names this many.
const NAMED_UNRANKED: usize = 3;
/// With several conditions, the figure has this many models in each. Its table has them all.
const DRAWN_IN_EACH: usize = 8;

/// The models on one condition's ratings, or on all of them.
pub struct GroupFits {
    pub level: Option<String>,
    /// One for each model, on whatever it scored.
    pub fits: Vec<Fit>,
    /// The same within classes, if the arguments are about several.
    pub within_classes: Vec<Option<WithinClasses>>,
    pub standings: Standings,
    pub noise_ceiling: Option<f64>,
}

pub struct Fits<'a> {
    pub models: &'a [Subject],
    pub target: &'a Subject,
    /// The name of the target's part that was fitted.
    pub part: &'a str,
    /// The column that the groups are the values of.
    pub by: Option<&'a str>,
    pub groups: Vec<GroupFits>,
}

impl Fits<'_> {
    /// With no `width` there are no figures. The best model has a scatter plot, and with `plots_all` so has each other.
    pub fn report(&self, width: Option<u32>, plots_all: bool) -> Report {
        let mut report = Report::default();
        self.warn_of_coverage(&mut report);
        self.say_why_uncorrelated(&mut report, plots_all);
        match width {
            Some(width) => report.figure(self.ranking(width)),
            None => report.table(self.table(false)),
        }
        for group in &self.groups {
            self.sentences(group, plots_all).into_iter().for_each(|sentence| report.sentence(sentence));
        }
        self.within_classes(&mut report, plots_all);
        report.table(self.tests());
        let Some(width) = width else { return report };
        let best = self.groups.iter().filter_map(|group| group.standings.ranked.first()).map(|best| best.model);
        let mut plotted = Vec::new();
        for model in best.chain((0..self.models.len()).filter(|_| plots_all)) {
            if !plotted.contains(&model) {
                report.figure(self.scatter(model, plotted.is_empty(), width));
                plotted.push(model);
            }
        }
        if let Some(&best) = plotted.first() {
            report.blocks.push(crate::Block::Link(
                "Plot any other model".to_owned(),
                Box::new(self.scatter_link(&self.models[best])),
            ));
        }
        report
    }

    fn warn_of_coverage(&self, report: &mut Report) {
        for GroupFits { level, standings: Standings { too_narrow, rated, shared, .. }, .. } in &self.groups {
            let place = level.as_ref().map(|level| format!(" in “{level}”")).unwrap_or_default();
            if shared < rated && self.models.len() > 1 {
                report.warning(format!(
                    "Models are ranked only on what all of them scored{place}, which is {shared} of {rated}."
                ));
            }
            if !too_narrow.is_empty() {
                let mut names: Vec<String> =
                    too_narrow.iter().map(|&model| self.models[model].name().to_owned()).collect();
                if names.len() > NAMED_UNRANKED + 1 {
                    let others = names.split_off(NAMED_UNRANKED).len();
                    names.push(format!("{others} others"));
                }
                report.warning(format!("Not ranked{place}, for scoring too few: {}.", list_in_words(&names)));
            }
        }
    }

    /// A cause that lies in the responses is given once, and one that lies in a model only `for_all`.
    fn say_why_uncorrelated(&self, report: &mut Report, for_all: bool) {
        for group in &self.groups {
            let place = group.level.as_ref().map(|level| format!(" in “{level}”")).unwrap_or_default();
            let causes: Vec<_> = group.fits.iter().map(Fit::why_uncorrelated).collect();
            if causes.iter().all(Option::is_some) && causes.contains(&Some(Uncorrelated::SameTargets)) {
                report
                    .warning(format!("No correlation can be computed{place}: every item has the same mean response."));
                continue;
            }
            for (model, cause) in self.models.iter().zip(causes).filter(|_| for_all) {
                let cause = match cause {
                    None => continue,
                    Some(Uncorrelated::TooFew) => "it needs three items with both a strength and a response",
                    Some(Uncorrelated::SameTargets) => "the items that it scored all have the same mean response",
                    Some(Uncorrelated::SameStrengths) => "it gives every item the same strength",
                };
                report.warning(format!("{} has no correlation{place}: {cause}.", model.name()));
            }
        }
    }

    /// A pooled correlation also rewards a model for telling the classes apart, so both are given.
    fn within_classes(&self, report: &mut Report, for_all: bool) {
        let columns = [("model", "Model"), ("pearson", "Pooled r"), ("within_pearson", "r within classes"), ("p", "p")];
        let mut table = self.new_table("within-classes", "The same fits within each class".to_owned(), &columns);
        table.is_detail = true;
        for group in &self.groups {
            for (rank, standing) in group.standings.ranked.iter().enumerate() {
                let Some(within) = &group.within_classes[standing.model] else { continue };
                let name = self.models[standing.model].name();
                let pooled = group.fits[standing.model].pearson().map(|found| found.r);
                let mut row: Vec<Cell> = group.level.iter().cloned().map(Cell::from).collect();
                let p = within.correlation.and_then(|found| found.p_value()).map(Cell::P);
                row.extend(cells![name, pooled, within.correlation.map(|found| found.r), p]);
                table.push(row);
                if for_all || rank == 0 {
                    report.warning(format!(
                        "{}{name}: {}",
                        opening(group.level.as_deref()),
                        paper::within_classes(within)
                    ));
                }
            }
        }
        report.table(table);
    }

    fn scatter_link(&self, model: &Subject) -> Target {
        let by = Some(self.by.unwrap_or(View::POOLED).to_owned());
        let part = Some(self.part.to_owned()).filter(|part| part != "all");
        Target::View(View { by, part, ..model.view(ViewName::Fit).against(self.target.id.clone()) })
    }

    fn new_table(&self, name: &str, title: String, columns: &[(&str, &str)]) -> Table {
        let by = self.by.map(|heading| ("by", heading));
        Table::new(name, title, &by.into_iter().chain(columns.iter().copied()).collect::<Vec<_>>())
    }

    fn table(&self, with_ranks: bool) -> Table {
        let columns = [
            ("model", "Model"),
            ("origin", "Origin"),
            ("n", "n"),
            ("missing", "Missing"),
            ("pearson", "Pearson"),
            ("pearson_se", "Pearson SE"),
            ("pearson_low", "Pearson low"),
            ("pearson_high", "Pearson high"),
            ("p", "p"),
            ("spearman", "Spearman"),
            ("spearman_low", "Spearman low"),
            ("spearman_high", "Spearman high"),
        ];
        let mut table = self.new_table("fits", format!("Fits to {}", self.target.name()), &columns);
        if with_ranks {
            table.add_columns(&[("rank", "Rank"), ("shared_n", "Shared n"), ("shared_pearson", "Pearson on shared")]);
        }
        let ends = |found: Option<Correlation>| {
            cells![found.map(|found| found.interval().low), found.map(|found| found.interval().high)]
        };
        for group in &self.groups {
            for (at, (model, fit)) in self.models.iter().zip(&group.fits).enumerate() {
                let (pearson, spearman) = (fit.pearson(), fit.spearman());
                let mut row = vec![
                    group.level.iter().cloned().map(Cell::from).collect(),
                    cells![model.name(), model.responses.reasoner.origin.name(), fit.points.len(), fit.missing],
                    cells![pearson.map(|found| found.r), pearson.map(|found| found.standard_error())],
                    ends(pearson),
                    cells![pearson.and_then(|found| found.p_value()).map(p_cell), spearman.map(|found| found.r)],
                    ends(spearman),
                ];
                if with_ranks {
                    let rank = group.standings.ranked.iter().position(|standing| standing.model == at);
                    let shared = rank.map(|rank| group.standings.ranked[rank].correlation);
                    row.push(cells![
                        rank.map(|rank| rank + 1),
                        shared.map(|found| found.n),
                        shared.map(|found| found.r)
                    ]);
                }
                table.push_linked(row.concat(), self.scatter_link(model));
            }
        }
        table
    }

    fn ranking(&self, width: u32) -> Figure {
        let (mut rows, mut lowest, mut kinds) = (Vec::new(), -0.05_f64, Vec::new());
        let most = if self.groups.len() > 1 { DRAWN_IN_EACH } else { usize::MAX };
        for group in &self.groups {
            let mut heading = group.level.as_deref().map(induction::capitalise);
            for &Standing { model, correlation, .. } in group.standings.ranked.iter().take(most) {
                let (model, n) = (&self.models[model], correlation.n);
                let reasoner = &model.responses.reasoner;
                let label = format!("{}: r = {}, n = {n}", reasoner.with_origin(), with_interval(correlation));
                let dot = Dot::new(correlation.r, Glyph::solid(reasoner.kind), label, Some(self.scatter_link(model)));
                rows.push(ChartRow {
                    heading: heading.take(),
                    label: model.name().to_owned(),
                    note: format!("{}, n = {n}", rounded(correlation.r, 2)),
                    dots: vec![dot.with_bar(correlation.interval())],
                    ..ChartRow::default()
                });
                lowest = lowest.min(correlation.interval().low - 0.05);
                kinds.push(reasoner.kind);
            }
        }
        let mut description =
            match (&self.groups[..], self.groups.iter().find_map(|group| group.standings.ranked.first())) {
                (_, None) => "No model could score three of these with strengths that vary.".to_owned(),
                ([_], Some(best)) => format!(
                    "The best fit is {}, at r = {}.",
                    self.models[best.model].name(),
                    with_interval(best.correlation)
                ),
                _ => "The models that fit best in each group.".to_owned(),
            };
        let ceiling = if let [only] = &self.groups[..] { only.noise_ceiling.map(f64::sqrt) } else { None };
        if let Some(r) = ceiling {
            description += &format!(
                " With the noise in these ratings, any r above about {} (the second dashed line) is partly luck.",
                rounded(r, 2)
            );
        }
        let keys =
            [(Kind::Cognitive, "Cognitive model"), (Kind::Language, "Language model"), (Kind::People, "From a file")];
        let keys = keys.into_iter().filter(|(kind, _)| kinds.contains(kind));
        let chart = RowChart {
            legend: keys.map(|(kind, name)| Key::Dot(Glyph::solid(kind), name.to_owned())).collect(),
            domain: (lowest.max(-1.0), 1.0),
            axis_title: "Pearson's r, with its 95% interval".to_owned(),
            references: [0.0].into_iter().chain(ceiling).collect(),
            rows,
        };
        chart.draw(self.table(true), description, width)
    }

    fn scatter(&self, at: usize, is_best: bool, width: u32) -> Figure {
        let model = &self.models[at];
        let name = if is_best {
            "best-fit".to_owned()
        } else {
            format!("scatter-{}-{}", at + 1, Column::named(model.name()).key)
        };
        let whole = if is_best { "The best fit" } else { "All" };
        let panels: Vec<_> =
            self.groups.iter().map(|group| (group.level.as_deref().unwrap_or(whole), &group.fits[at])).collect();
        let mut scatter = paper::fit_scatter(&name, model, &self.target.responses.reasoner, &panels, width);
        let ranked = self.groups.iter().map(|group| group.standings.ranked.len()).max().unwrap_or_default();
        if is_best && ranked > 1 {
            scatter.description = format!(
                "This model was picked as the best of {ranked}, which flatters its fit. Try it on new arguments before trusting it."
            );
        }
        scatter
    }

    fn tests(&self) -> Table {
        let columns = [
            ("best", "Best"),
            ("model", "Against"),
            ("n", "n"),
            ("best_pearson", "Best r"),
            ("pearson", "Its r"),
            ("t", "t"),
            ("df", "df"),
            ("p", "p"),
            ("p_holm", "Holm's p"),
        ];
        let mut table = self.new_table(
            "model-tests",
            "Does the best model fit better than each other? Williams's test".to_owned(),
            &columns,
        );
        table.is_detail = true;
        for group in &self.groups {
            let [best, others @ ..] = &group.standings.ranked[..] else { continue };
            for other in others {
                let (test, adjusted) = other.against_best.unzip();
                let row = [
                    group.level.iter().cloned().map(Cell::from).collect(),
                    cells![self.models[best.model].name(), self.models[other.model].name(), best.correlation.n],
                    cells![best.correlation.r, other.correlation.r, test.map(|test| test.t)],
                    vec![
                        Cell::number(test.map(|test| test.freedom), 0),
                        test.map(|test| Cell::P(test.p)).into(),
                        adjusted.map(Cell::P).into(),
                    ],
                ];
                table.push(row.concat());
            }
        }
        table
    }

    /// The best model's fit and its test against the next, or with `for_all` every model's.
    fn sentences(&self, group: &GroupFits, for_all: bool) -> Vec<String> {
        let [best, others @ ..] = &group.standings.ranked[..] else { return Vec::new() };
        let place = opening(group.level.as_deref());
        let (name, mut sentences) = (|standing: &Standing| self.models[standing.model].name(), Vec::new());
        for standing in group.standings.ranked.iter().take(if for_all { usize::MAX } else { 1 }) {
            if group.within_classes[standing.model].as_ref().is_some_and(|within| within.is_level) {
                continue;
            }
            sentences.push(fit_sentence(group.level.as_deref(), &self.models[standing.model], standing.correlation));
        }
        let tested: Vec<_> = others.iter().filter_map(|other| Some((other, other.against_best?))).collect();
        for &(other, (test, adjusted)) in tested.iter().take(if for_all { usize::MAX } else { 1 }) {
            let verb = if adjusted < SIGNIFICANCE { "fitted better" } else { "did not fit significantly better" };
            sentences.push(format!(
                "{place}{} ({}) {verb} than {} ({}), {} (Williams's test).",
                name(best),
                apa::r(best.correlation),
                name(other),
                apa::r(other.correlation),
                apa::t_test(test, (tested.len() > 1).then_some(adjusted))
            ));
        }
        sentences
    }
}

fn opening(level: Option<&str>) -> String {
    level.map(|level| format!("For “{level}”, ")).unwrap_or_default()
}

/// A model's correlation with mean responses, in APA style.
pub fn fit_sentence(level: Option<&str>, model: &Subject, correlation: Correlation) -> String {
    let is_significant = correlation.p_value().is_some_and(|p| p < SIGNIFICANCE);
    let verb = if is_significant { "correlated" } else { "did not correlate significantly" };
    let (place, n, statistics) = (opening(level), correlation.n, apa::correlation(correlation));
    format!(
        "{place}{} {verb} with the mean responses to {n} items, {statistics} (Pearson's correlation).",
        model.name()
    )
}

/// Four decimals, down to where every table writes "< 0.001".
pub(super) fn p_cell(p: f64) -> Cell {
    if p < 0.001 { Cell::P(p) } else { Cell::number(p, 4) }
}

#[test]
fn no_p_value_is_printed_below_the_bound_that_others_get() {
    assert_eq!([0.000_01, 0.000_14, 0.001_4].map(|p| p_cell(p).to_string()), ["< 0.001", "< 0.001", "0.0014"]);
}
