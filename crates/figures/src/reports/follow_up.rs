//! The 2024 follow-up study, with any reasoners beside its people and its GPT models.

use induction::follow_up::FollowUp;
use induction::stats::sign_test;
use induction::{Kind, Phenomenon, capitalise};

use crate::canvas::{Glyph, Key};
use crate::charts::rows::{ChartRow, Dot, RowChart};
use crate::paper::{PEOPLE, PUBLISHED, with_interval};
use crate::table::rounded;
use crate::{Cell, Figure, Report, Subject, Table, Target, View, ViewName, cells};

const GPT4: &str = "GPT-4";

/// People against GPT-4 on the diversity pairs of Experiment 1.
pub fn diversity_2024(study: &FollowUp, width: u32) -> Figure {
    let people = study.people();
    let columns = ["Phenomenon", "Domain", "People for", "People against", "People lead", "GPT-4 lead", "Pairs"];
    let mut table = Table::new("diversity-2024", "Diversity in the 2024 follow-up", &columns);
    let (mut rows, mut won, mut lost) = (Vec::new(), 0, 0);
    for phenomenon in [Phenomenon::DiversityGeneral, Phenomenon::DiversitySpecific] {
        for (at, domain) in study.taxonomy.classes().enumerate() {
            let tally = study.tally(&people, phenomenon, domain);
            let lead = tally.won as f64 - tally.lost as f64;
            let gpt4 = study
                .leads
                .iter()
                .find(|lead| lead.model == GPT4 && lead.phenomenon == phenomenon && lead.domain == *domain)
                .map(|lead| f64::from(lead.lead));
            (won, lost) = (won + tally.won, lost + tally.lost);
            table.push(cells![
                phenomenon.title(),
                domain.plural(),
                tally.won,
                tally.lost,
                Cell::number(lead, 0),
                Cell::number(gpt4, 0),
                tally.total()
            ]);
            let dot = |value, glyph, label| Dot {
                value,
                glyph,
                error_bar: None,
                label,
                target: Some(Target::Classic(phenomenon)),
            };
            let mut dots = vec![dot(
                lead,
                PEOPLE,
                format!(
                    "People (recorded): {} pairs for diversity and {} against, of {}",
                    tally.won,
                    tally.lost,
                    tally.total()
                ),
            )];
            dots.extend(gpt4.map(|lead| {
                dot(
                    lead,
                    PUBLISHED,
                    format!("GPT-4 (published): a lead of {} pairs, of {}", rounded(lead, 0), tally.total()),
                )
            }));
            rows.push(ChartRow {
                heading: (at == 0).then(|| phenomenon.title().to_owned()),
                label: capitalise(&domain.plural()),
                dots,
                ..ChartRow::default()
            });
        }
    }
    let description = format!(
        "These people leaned against diversity, by {lost} pairs to {won}. GPT-4 showed it for general conclusions, and not for specific ones."
    );
    let legend = vec![
        Key::Dot(PEOPLE, "People, 2024 (recorded)".to_owned()),
        Key::Dot(PUBLISHED, "GPT-4 (published)".to_owned()),
    ];
    RowChart {
        legend,
        domain: (-26.0, 26.0),
        axis_title: "Pairs for diversity minus pairs against (of 24)".to_owned(),
        references: vec![0.0],
        rows,
    }
    .draw(table, description, width)
}

/// Both experiments. The first of `subjects` is drawn, and all are tabulated.
pub fn follow_up(study: &FollowUp, subjects: &[Subject], width: u32) -> Report {
    let mut report = Report::default();
    report.heading(format!("Experiment 1: {} pairs", study.pairs.len()));
    report.figure(diversity_2024(study, width));
    report.table(scorecard(study, subjects));
    report.note("Each cell is the pairs won less the pairs lost, of 24. A star marks p < 0.05 in a sign test, as in that paper; pairs share words, so it overstates the evidence. A dash means that no pair could be scored, as when a source has no similarities across classes.");
    report.heading(format!("Experiment 2: {} arguments", study.arguments.len()));
    report.figure(fits(study, subjects, width));
    report.note("Where the split-half reliability is low, people barely agree with each other, and any fit is uncertain. It is no ceiling: it compares two halves, while a model meets the steadier mean of everyone. In the data table, the SCM on a language model's similarities was not tuned on these arguments.");
    report
}

fn scorecard(study: &FollowUp, subjects: &[Subject]) -> Table {
    let mut published: Vec<&str> = study.leads.iter().map(|lead| lead.model.as_str()).collect();
    published.sort_unstable();
    published.dedup();
    let mut table = Table::new("scorecard-2024", "Lead of the stronger argument", &["Phenomenon", "Domain", "People"]);
    table.columns.extend(
        published
            .iter()
            .map(|model| format!("{model} (published)"))
            .chain(subjects.iter().map(|subject| subject.name().to_owned())),
    );
    let people = study.people();
    for (&phenomenon, domain) in
        Phenomenon::ALL.iter().flat_map(|phenomenon| study.taxonomy.classes().map(move |domain| (phenomenon, domain)))
    {
        let cell = |responses| {
            let tally = study.tally(responses, phenomenon, domain);
            let star = if sign_test(tally.won, tally.lost) < 0.05 { "*" } else { "" };
            let missing = if tally.missing > 0 { format!(" ({} missing)", tally.missing) } else { String::new() };
            Cell::from(
                (tally.missing < tally.total())
                    .then(|| format!("{}{star}{missing}", rounded(tally.won as f64 - tally.lost as f64, 0))),
            )
        };
        let lead = |model: &&str| {
            let found = study
                .leads
                .iter()
                .find(|lead| lead.model == *model && lead.phenomenon == phenomenon && lead.domain == *domain);
            Cell::from(
                found
                    .map(|lead| format!("{}{}", rounded(lead.lead.into(), 0), if lead.significant { "*" } else { "" })),
            )
        };
        let own = subjects.iter().map(|subject| cell(&subject.responses));
        table.push(
            cells![phenomenon.title(), domain.plural(), cell(&people)]
                .into_iter()
                .chain(published.iter().map(lead))
                .chain(own)
                .collect(),
        );
    }
    table
}

fn fits(study: &FollowUp, subjects: &[Subject], width: u32) -> Figure {
    let columns = ["Group", "Reasoner", "Origin", "Spearman", "95% low", "95% high", "n", "Split-half reliability"];
    let mut table = Table::new("fits-2024", "Fit to people's ratings in the 2024 follow-up", &columns);
    let mut rows = Vec::new();
    for summary in &study.groups {
        let label = summary.group.label();
        let reliability = Dot {
            value: summary.split_half,
            glyph: PEOPLE,
            error_bar: None,
            label: format!("Half of the people against the other half: {}", rounded(summary.split_half, 2)),
            target: None,
        };
        let mut dots = vec![reliability];
        let own = subjects.iter().enumerate().filter_map(|(at, subject)| {
            let (reasoner, view) =
                (&subject.responses.reasoner, View::of(ViewName::Fit, &subject.id).against("people-2024").part(&label));
            Some((
                subject.name(),
                reasoner.origin.name(),
                study.fit(&subject.responses, &summary.group).spearman()?,
                (at == 0).then_some(Glyph::solid(reasoner.kind)),
                Some(Target::View(view)),
            ))
        });
        let published = summary.fits.iter().map(|(model, fit)| {
            (model.as_str(), "recorded by the authors", *fit, (model == GPT4).then_some(PUBLISHED), None)
        });
        for (name, origin, fit, glyph, target) in own.chain(published) {
            let cells = cells![
                label.as_str(),
                name,
                origin,
                fit.r,
                fit.interval().low,
                fit.interval().high,
                fit.n,
                summary.split_half
            ];
            table.rows.push(crate::Row { cells, target: target.clone() });
            dots.extend(glyph.map(|glyph| Dot {
                value: fit.r,
                glyph,
                error_bar: Some(fit.interval()),
                label: format!("{name} ({origin}): {}", with_interval(fit)),
                target,
            }));
        }
        rows.push(ChartRow { label: capitalise(&label), dots, ..ChartRow::default() });
    }
    let noisy = study
        .groups
        .iter()
        .filter(|summary| summary.group.general && summary.group.multi_premise)
        .map(|summary| summary.split_half);
    let (low, high) = noisy.fold((1.0_f64, -1.0_f64), |(low, high), value| (low.min(value), high.max(value)));
    let description = format!(
        "People's own split-half reliability is only {} to {} for general arguments with several premises. The data table has every reasoner.",
        rounded(low, 2),
        rounded(high, 2)
    );
    let mut legend = vec![Key::Dot(PEOPLE, "People's split-half reliability".to_owned())];
    legend.extend(subjects.first().map(|subject| {
        Key::Dot(Glyph::solid(subject.responses.reasoner.kind), subject.responses.reasoner.with_origin())
    }));
    legend.push(Key::Dot(Glyph::hollow(Kind::Language), "GPT-4 (the authors' record)".to_owned()));
    RowChart {
        legend,
        domain: (-0.8, 1.0),
        axis_title: "Spearman's correlation with people, with its 95% interval".to_owned(),
        references: vec![0.0],
        rows,
    }
    .draw(table, description, width)
}
