//! Figure 3: does the fit to people grow with a model's size?

use induction::stats::Correlation;
use induction::{Kind, list_in_words, model_label};
use studies::{RankedSet, bundled};

use super::{CORRELATION_COLUMNS, PUBLISHED, correlation_cells, correlation_dot};
use crate::canvas::{Glyph, Key};
use crate::charts::rows::{ChartRow, RowChart};
use crate::ids::ReasonerId;
use crate::{Figure, Subject, Table, Target, View, ViewName, cells};

/// Whether the paper's Figure 3 has this model.
pub fn is_in_figure3(run: &Subject) -> bool {
    bundled::published_figure3().iter().any(|fit| model_label(&fit.model) == run.name())
}

/// The published values from the smallest model to GPT-3, with `runs` beside them. Other models come last.
pub fn figure3(runs: &[&Subject], width: u32) -> Figure {
    let published: Vec<_> = bundled::published_figure3()
        .iter()
        .chain([&bundled::published().figure2a])
        .map(|fit| (model_label(&fit.model), fit))
        .collect();
    let mut names: Vec<&str> = published.iter().map(|(name, _)| name.as_str()).collect();
    names.extend(
        runs.iter().map(|run| run.name()).filter(|name| !published.iter().any(|(published, _)| published == name)),
    );
    let mut table = Table::new(
        "figure3",
        "Figure 3. Fit to people's rankings, from the smallest GPT to the largest",
        &[&[("model", "Model"), ("set", "Set"), ("origin", "Origin")][..], &CORRELATION_COLUMNS].concat(),
    );
    let mut rows = Vec::new();
    for &set in RankedSet::ALL {
        for (at, &name) in names.iter().enumerate() {
            let mut dots = Vec::new();
            if let Some((_, fit)) = published.iter().find(|(published, _)| published == name) {
                let correlation = Correlation::published(fit.on(set), bundled::ranked(set).count());
                table.push([cells![name, set.name(), "published"], correlation_cells(correlation)].concat());
                let scatter = (name == "GPT-3").then(|| Target::View(View::of(ViewName::Figure2a, ReasonerId::Gpt3)));
                dots.push(correlation_dot(correlation, PUBLISHED, &format!("{name} (published)"), scatter));
            }
            if let Some((run, correlation)) = runs
                .iter()
                .filter(|run| run.name() == name)
                .find_map(|run| Some((run, run.rankings.on(set).pearson()?)))
            {
                let (reasoner, target) = (&run.responses.reasoner, Target::View(run.view(ViewName::Figure2a)));
                table.push_linked(
                    [cells![name, set.name(), reasoner.origin.name()], correlation_cells(correlation)].concat(),
                    target.clone(),
                );
                dots.push(correlation_dot(
                    correlation,
                    Glyph::solid(reasoner.kind),
                    &reasoner.with_origin(),
                    Some(target),
                ));
            }
            rows.push(ChartRow {
                heading: (at == 0).then(|| set.title().to_owned()),
                label: name.to_owned(),
                dots,
                ..ChartRow::default()
            });
        }
    }
    let others: Vec<String> = names[published.len()..].iter().map(|&name| name.to_owned()).collect();
    let mut description =
        "The GPT models grow down each list. If size helped, their marks would move steadily right, and they do \
        not. The published values for GPT to GPT-2 XL read the answer one token late; ours correct that."
            .to_owned();
    if !others.is_empty() {
        description += &format!(" The paper's series does not include {}.", list_in_words(&others));
    }
    let legend = vec![
        Key::Dot(PUBLISHED, "Published".to_owned()),
        Key::Dot(Glyph::solid(Kind::Language), "Our runs (recorded)".to_owned()),
    ];
    let reach = rows.iter().flat_map(|row| &row.dots).map(|dot| dot.value.abs() + 0.15).fold(0.75, f64::max).min(1.0);
    let axis_title = "Correlation with people (± one standard error)".to_owned();
    RowChart { legend, domain: (-reach, reach), axis_title, references: vec![0.0], rows }.draw(
        table,
        description,
        width,
    )
}
