//! The scatter plot behind a correlation.

use induction::digits::rounded;
use induction::stats::Correlation;
use induction::{Reasoner, capitalise};
use studies::analysis::{Fit, WithinClasses};

use super::{argument_cells, with_interval};
use crate::charts::scatter;
use crate::charts::scatter::{Panel, ScatterPoint, Trend};
use crate::{Figure, Shown, Subject, Table, Target, cells};

/// What is plotted against what.
pub(crate) struct Scatter<'a> {
    pub name: &'a str,
    pub title: String,
    pub model: &'a Reasoner,
    pub target: &'a Reasoner,
    /// "strength" or "similarity".
    pub measure: &'a str,
    pub shown: &'a Shown,
    /// Whether the caption gives each correlation with its interval, for a report to quote.
    pub quotes_numbers: bool,
}

impl Scatter<'_> {
    /// One panel for each titled fit.
    pub fn draw(&self, fits: &[(&str, &Fit)], width: u32) -> Figure {
        let axis = |reasoner: &Reasoner| format!("{}: {} ({})", reasoner.name, self.measure, reasoner.origin);
        let mut table = Table::new(
            self.name,
            &self.title,
            &[("set", "Set"), ("premises", "Premises"), ("conclusion", "Conclusion")],
        );
        table.add_columns(&[("model", &axis(self.model)), ("target", &axis(self.target))]);
        table.whose = vec![("model_is".to_owned(), axis(self.model)), ("target_is".to_owned(), axis(self.target))];
        let (mut panels, mut sentences) = (Vec::new(), Vec::new());
        for (title, fit) in fits.iter().filter(|(_, fit)| !fit.points.is_empty()) {
            let mut points = Vec::new();
            let within = fit.within_classes();
            for (at, point) in fit.points.iter().enumerate() {
                let target = Target::argument(&point.argument, self.shown);
                table.push_linked(
                    [cells![*title], argument_cells(&point.argument), cells![point.model, point.target]].concat(),
                    target.clone(),
                );
                let label = format!(
                    "{}. {} {}, {} {}",
                    capitalise(&point.argument.in_words()),
                    self.model.name,
                    rounded(point.model, 3),
                    self.target.name,
                    rounded(point.target, 2)
                );
                let class = within.as_ref().map(|within| within.class_of_point[at]);
                points.push(ScatterPoint { at: (point.model, point.target), label, target: Some(target), class });
            }
            let missing = if fit.missing > 0 { format!(", {} missing", fit.missing) } else { String::new() };
            let (subtitle, finding) = match fit.pearson() {
                Some(correlation) => (
                    format!(
                        "r = {} ± {} (n = {}{missing})",
                        rounded(correlation.r, 2),
                        rounded(correlation.standard_error(), 2),
                        correlation.n
                    ),
                    self.finding(correlation, within.is_some()),
                ),
                None => ("No correlation".to_owned(), "too few values, or they never vary".to_owned()),
            };
            sentences.push(format!("{title}: {finding}."));
            sentences.extend(within.as_ref().map(within_classes));
            panels.push(Panel {
                classes: within
                    .iter()
                    .flat_map(|within| &within.classes)
                    .map(|class| capitalise(&class.plural()))
                    .collect(),
                title: (*title).to_owned(),
                subtitle,
                x_title: axis(self.model),
                y_title: axis(self.target),
                kind: self.model.kind,
                trend: Trend::LeastSquares(fit.line()),
                points,
            });
        }
        let how_to_read = if self.quotes_numbers {
            "Brackets give 95% intervals, and ± one standard error."
        } else {
            "Each dot is one argument, and ± gives one standard error."
        };
        scatter::draw(&panels, table, format!("{} {how_to_read}", sentences.join(" ")), width)
    }

    fn finding(&self, correlation: Correlation, is_pooled: bool) -> String {
        let could_be_chance = correlation.interval().contains(0.0);
        let quoted = |remark: &str| format!("r = {}, {remark}", with_interval(correlation));
        match (self.quotes_numbers, could_be_chance) {
            (true, _) if is_pooled => quoted("pooled over classes"),
            (true, true) => quoted("which could be chance"),
            (true, false) => quoted("which is unlikely to be chance"),
            (false, true) => "the dots have no clear slope, so any agreement could be chance".to_owned(),
            (false, false) if correlation.r > 0.0 => format!("the dots rise, so {} follows people", self.model.name),
            (false, false) => format!("the dots fall, so {} goes against people", self.model.name),
        }
    }
}

/// Any reasoner's strengths against any other's.
pub fn fit_scatter(name: &str, model: &Subject, target: &Reasoner, fits: &[(&str, &Fit)], width: u32) -> Figure {
    let scatter = Scatter {
        name,
        title: format!("{} against {}", model.name(), target.name),
        model: &model.responses.reasoner,
        target,
        measure: "strength",
        shown: &model.shown,
        quotes_numbers: true,
    };
    scatter.draw(fits, width)
}

/// What is left of a correlation once its classes are taken out, as a sentence.
pub(crate) fn within_classes(within: &WithinClasses) -> String {
    let count = within.classes.len();
    match within.correlation {
        Some(found) => format!("Within each of the {count} classes, r = {}.", with_interval(found)),
        None if within.is_level => "This model has no typicality here: it gives every argument about a class the same \
            value, so its correlation only compares classes."
            .to_owned(),
        None => format!("Within each of the {count} classes the answers never vary."),
    }
}
