//! Figure 2: a model's own answers (A), the SCM on its similarities (B), and those similarities themselves (C).

use induction::digits::rounded;
use induction::stats::{Correlation, Interval};
use induction::{Alpha, Category, Kind, Norms, Origin, Reasoner, capitalise, model_label};
use studies::analysis::{DomainFit, HybridFit};
use studies::{RankedSet, bundled};

use super::scatter::Scatter;
use super::{CORRELATION_COLUMNS, PUBLISHED, correlation_cells, correlation_dot, range};
use crate::canvas::{Glyph, Ink, Key};
use crate::charts::rows::{ChartRow, RowChart};
use crate::ids::SourceId;
use crate::{Figure, Shown, Subject, Table, Target, View, ViewName, cells};

/// A reasoner's strengths against people's, on both ranked sets.
pub fn figure2a(subject: &Subject, width: u32) -> Figure {
    let scatter = Scatter {
        name: "figure2a",
        title: format!("Figure 2A. {} against people's rankings", subject.name()),
        model: &subject.responses.reasoner,
        target: &bundled::people().reasoner,
        measure: "strength",
        quotes_numbers: false,
        shown: &Shown {
            source: subject.shown.source.clone().or(Some(Norms::Osherson.into())),
            ..subject.shown.clone()
        },
    };
    scatter.draw(&[RankedSet::Specific, RankedSet::General].map(|set| (set.title(), subject.rankings.on(set))), width)
}

/// The SCM on one model's similarities.
#[derive(Debug, Clone)]
pub struct Hybrid {
    pub id: SourceId,
    pub model: String,
    pub fits: Vec<HybridFit>,
}

/// One source's similarities against people's, in each domain.
#[derive(Debug, Clone)]
pub struct Agreement {
    pub id: SourceId,
    pub name: String,
    pub fits: Vec<DomainFit>,
}

/// GPT-3's published hybrid, each of `hybrids` beside its shuffled range, and the SCM on people's similarities.
pub fn figure2b(scm: &Subject, hybrids: &[Hybrid], width: u32) -> Figure {
    let published = bundled::published();
    let columns = [
        &[("similarities", "Similarities"), ("set", "Set"), ("alpha", "Alpha"), ("origin", "Origin")][..],
        &CORRELATION_COLUMNS,
        &[("shuffled_low", "Shuffled low"), ("shuffled_high", "Shuffled high")],
    ]
    .concat();
    let mut table =
        Table::new("figure2b", "Figure 2B. The SCM on a model's similarities, against people's rankings", &columns);
    let mut rows = Vec::new();
    for &set in RankedSet::ALL {
        let first_row = rows.len();
        let mut add =
            |name: &str, alpha: f64, correlation: Correlation, shuffled: Option<Interval>, view: Option<View>| {
                let (origin, glyph) = if view.is_some() {
                    (Origin::Computed, Glyph::solid(Kind::Cognitive))
                } else {
                    (Origin::Published, Glyph::hollow(Kind::Cognitive))
                };
                let label =
                    if alpha == Alpha::default().value() { name.to_owned() } else { format!("{name}, α = {alpha}") };
                let ends = cells![shuffled.map(|band| band.low), shuffled.map(|band| band.high)];
                table.push(
                    [
                        cells![name, set.name(), crate::Cell::number(alpha, 2), origin.name()],
                        correlation_cells(correlation),
                        ends,
                    ]
                    .concat(),
                );
                let mut dot =
                    correlation_dot(correlation, glyph, &format!("SCM on {label} ({origin})"), view.map(Target::View));
                dot.label +=
                    &shuffled.map(|band| format!(". Shuffled labels give {}", range(band))).unwrap_or_default();
                rows.push(ChartRow {
                    label,
                    note: rounded(correlation.r, 2),
                    dots: vec![dot],
                    band: shuffled,
                    ..ChartRow::default()
                });
            };
        if let Some(correlation) = scm.rankings.on(set).pearson() {
            add("People's ratings", Alpha::default().value(), correlation, None, Some(scm.view(ViewName::Figure2a)));
        }
        add(
            "GPT-3",
            published.figure2b_alpha,
            Correlation::published(published.figure2b.on(set), bundled::ranked(set).count()),
            None,
            None,
        );
        for (hybrid, fit) in hybrids
            .iter()
            .flat_map(|hybrid| hybrid.fits.iter().filter(|fit| fit.set == set).map(move |fit| (hybrid, fit)))
        {
            let name = model_label(&hybrid.model);
            add(
                &name,
                fit.alpha.value(),
                fit.correlation,
                Some(fit.shuffled),
                Some(View::of_source(ViewName::Hybrid, hybrid.id.clone())),
            );
        }
        rows[first_row].heading = Some(set.title().to_owned());
    }
    let description = "Further right is more like people. On GPT-3's similarities the SCM comes close to its fit on people's own \
        for horses, and less close for all mammals. A mark within a grey band does no better than shuffled names. α is 0.5 unless given."
        .to_owned();
    let legend = vec![
        Key::Dot(Glyph::solid(Kind::Cognitive), "Computed".to_owned()),
        Key::Dot(Glyph::hollow(Kind::Cognitive), "Published".to_owned()),
        Key::Area(Ink::Muted, "With labels shuffled (central 95%)".to_owned()),
    ];
    let lowest = rows
        .iter()
        .flat_map(|row| row.band.map(|band| band.low).into_iter().chain(row.dots.iter().map(|dot| dot.value - 0.2)))
        .fold(0.0, f64::min);
    let axis_title = "Correlation with people (± one standard error)".to_owned();
    RowChart { legend, domain: ((lowest - 0.05).max(-1.0), 1.0), axis_title, references: vec![0.0], rows }.draw(
        table,
        description,
        width,
    )
}

/// GPT-3's published agreement with people's similarities in each domain, beside one source's if given.
pub fn figure2c(source: Option<&Agreement>, width: u32) -> Figure {
    let published = &bundled::published().figure2c;
    let columns =
        [&[("domain", "Domain"), ("similarities", "Similarities"), ("origin", "Origin")][..], &CORRELATION_COLUMNS]
            .concat();
    let mut table = Table::new("figure2c", "Figure 2C. A model's similarities against people's", &columns);
    let own_name = source.map(|source| &source.name);
    let leuven = induction::Taxonomy::leuven();
    let mut domains: Vec<_> = published.iter().map(|(domain, _)| domain).collect();
    let own_fits = source.map_or(&[][..], |source| &source.fits);
    domains.extend(
        own_fits.iter().map(|fit| &fit.domain).filter(|&domain| published.iter().all(|known| known.0 != *domain)),
    );
    let (mut rows, mut own_values) = (Vec::new(), Vec::new());
    for domain in domains {
        let label = capitalise(&domain.plural());
        let mut dots = Vec::new();
        if let Some((_, r)) = published.iter().find(|(published, _)| published == domain) {
            let size = leuven.members_of(domain).len();
            let correlation = Correlation::published(*r, size * size.saturating_sub(1) / 2);
            table.push([cells![label.as_str(), "GPT-3", "published"], correlation_cells(correlation)].concat());
            dots.push(correlation_dot(correlation, PUBLISHED, &format!("{label}, GPT-3 (published)"), None));
        }
        let own = own_fits.iter().find(|own| own.domain == *domain).and_then(|own| own.fit.pearson());
        if let (Some(Agreement { id, name, .. }), Some(correlation)) = (source, own) {
            let target = Target::View(View::of_source(ViewName::Domain, id.clone()).part(domain.name()));
            let row = [cells![label.as_str(), name.as_str(), "computed"], correlation_cells(correlation)].concat();
            table.push_linked(row, target.clone());
            let whose = format!("{label}, {name} (computed)");
            dots.push(correlation_dot(correlation, Glyph::solid(Kind::Language), &whose, Some(target)));
            own_values.push(correlation.r);
        }
        let heading = [(0, "Animals"), (induction::ANIMAL_CLASSES.len(), "Other things")]
            .into_iter()
            .find(|(at, _)| *at == rows.len());
        rows.extend((!dots.is_empty()).then(|| ChartRow {
            heading: heading.map(|(_, text)| text.to_owned()),
            label,
            dots,
            ..ChartRow::default()
        }));
    }
    let best_first = |a: &&(Category, f64), b: &&(Category, f64)| b.1.total_cmp(&a.1);
    let domain_of = |found: Option<&(Category, f64)>| found.map(|(domain, _)| domain.plural()).unwrap_or_default();
    let description = format!(
        "A mark right of the dashed line agrees with people about which things are alike. GPT-3 agrees in every domain, most \
         for {} and least for {}.",
        domain_of(published.iter().min_by(best_first)),
        domain_of(published.iter().max_by(best_first))
    );
    let mut legend = vec![Key::Dot(PUBLISHED, "GPT-3 (published)".to_owned())];
    legend.extend(own_name.map(|name| Key::Dot(Glyph::solid(Kind::Language), format!("{name} (computed)"))));
    let domain =
        own_values.iter().fold((0.0, 0.7), |(low, high): (f64, f64), r| (low.min(r - 0.1), high.max(r + 0.1).min(1.0)));
    let axis_title = "Correlation with people's similarity ratings (± one standard error)".to_owned();
    RowChart { legend, domain, axis_title, references: vec![0.0], rows }.draw(table, description, width)
}

/// The pairs of one Leuven domain: a source's similarities against people's.
pub fn domain_scatter(
    Agreement { id, name, .. }: &Agreement,
    DomainFit { domain, fit }: &DomainFit,
    width: u32,
) -> Figure {
    let scatter = Scatter {
        name: "domain",
        title: format!("Similarities among {}: {name} against people", domain.plural()),
        model: &Reasoner::new(name, Kind::Language, Origin::Computed),
        target: &Reasoner::new("People", Kind::People, Origin::Recorded),
        measure: "similarity",
        quotes_numbers: true,
        shown: &Shown { source: Some(id.clone()), ..Shown::default() },
    };
    scatter.draw(&[(&capitalise(&domain.plural()), fit)], width)
}
