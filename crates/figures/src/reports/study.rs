//! Any study, with any reasoners beside its people and its own models.

use std::collections::BTreeSet;

use induction::digits::rounded;
use induction::stats::Correlation;
use induction::{Kind, Phenomenon, capitalise};
use studies::{Measure, Part, Study};

use crate::canvas::{Glyph, Key};
use crate::charts::rows::{ChartRow, Dot, RowChart};
use crate::ids::{ReasonerId, StudyId};
use crate::paper::{PEOPLE, PUBLISHED, with_interval};
use crate::{Cell, Column, Figure, Report, Row, Subject, Table, Target, ViewName, cells};

/// How people and some reasoners did on one part of a study.
pub struct PartResults<'a> {
    pub part: &'a Part,
    /// People's outcomes on its choices.
    pub people: studies::analysis::Tally,
    pub people_lead: Option<Measure>,
    pub reasoners: Vec<(&'a Subject, Option<Measure>)>,
}

pub struct StudyResults<'a> {
    pub id: &'a StudyId,
    pub study: &'a Study,
    pub choices: Vec<PartResults<'a>>,
    pub ratings: Vec<PartResults<'a>>,
}

impl PartResults<'_> {
    fn phenomenon(&self) -> Option<Phenomenon> {
        let mut tested = self.part.observations.pairs().map(|pair| pair.phenomenon);
        let first = tested.next()?;
        first.filter(|_| tested.all(|other| other == first))
    }

    fn domain(&self) -> String {
        self.part.domain.as_ref().map_or("all".to_owned(), |domain| domain.plural())
    }

    fn published(&self, model: &str) -> Option<Measure> {
        Some(self.part.published.iter().find(|published| published.model == model)?.measure)
    }
}

/// "12*", or "−3 (4 missing)".
fn lead_cell(measure: Option<Measure>) -> Cell {
    let Some(Measure::Lead { lead, significant, missing }) = measure else { return Cell::Empty };
    let missing = if missing > 0 { format!(" ({missing} missing)") } else { String::new() };
    format!("{}{}{missing}", rounded(lead.into(), 0), if significant { "*" } else { "" }).into()
}

pub(super) fn correlation(measure: Option<Measure>) -> Option<Correlation> {
    if let Some(Measure::Fit(correlation)) = measure { Some(correlation) } else { None }
}

impl StudyResults<'_> {
    /// All reasoners are tabulated. The first is drawn, and so is the first language model.
    pub fn report(&self, width: u32) -> Report {
        let mut report = Report::default();
        let heading = |parts: &[PartResults], things: &str| {
            let count: usize = parts.iter().map(|results| results.part.observations.items.len()).sum();
            match parts[0].part.experiment.as_str() {
                "" => format!("{count} {things}"),
                number => format!("Experiment {number}: {count} {things}"),
            }
        };
        report.text(format!("{} {}", self.study.about.what, self.study.about.whose));
        for condition in &self.study.conditions {
            if let Some(instructions) = &condition.instructions {
                report.note(format!("{}: {instructions}", capitalise(&condition.name)));
            }
        }
        if !self.choices.is_empty() {
            report.heading(heading(&self.choices, "pairs"));
            report.figure(self.diversity(width));
            report.table(self.scorecard());
            report.note(
                "Each cell is the pairs won less the pairs lost. A star marks p < 0.05 in a sign test; pairs share \
                 words, so it overstates the evidence. A dash means that no pair could be scored, as when a source has \
                 no similarities across classes, or a language model was not asked.",
            );
        }
        if !self.ratings.is_empty() {
            report.heading(heading(&self.ratings, "arguments"));
            report.figure(self.fits(width));
        }
        report
    }

    fn table(&self, stem: &str, title: impl Into<String>, columns: &[(&str, &str)]) -> Table {
        Table::new(&format!("{stem}-{}", self.study.name), title, columns)
    }

    /// Of a study's own models, the last is the one that is drawn.
    fn featured_model(&self) -> Option<&str> {
        self.study.parts.iter().find_map(|part| Some(part.published.last()?.model.as_str()))
    }

    /// People against the study's own model, on its diversity pairs.
    pub fn diversity(&self, width: u32) -> Figure {
        let (model, people) = (self.featured_model().unwrap_or("Model"), &self.study.people);
        let mut table = self.table(
            "diversity",
            format!("Diversity in {}", self.study.title.to_lowercase()),
            &[
                ("phenomenon", "Phenomenon"),
                ("domain", "Domain"),
                ("people_for", "People for"),
                ("people_against", "People against"),
                ("people_lead", "People lead"),
            ],
        );
        table.columns.extend([Column::named(&format!("{model} lead")), Column::new("pairs", "Pairs")]);
        let (mut rows, mut won, mut lost, mut reach, mut showings) = (Vec::new(), 0, 0, 0.0_f64, Vec::new());
        for phenomenon in [Phenomenon::DiversityGeneral, Phenomenon::DiversitySpecific] {
            let (first_row, mut showing) = (rows.len(), 0);
            for results in self.choices.iter().filter(|results| results.phenomenon() == Some(phenomenon)) {
                let (tally, total) = (results.people, results.people.total());
                let lead = tally.won as f64 - tally.lost as f64;
                (won, lost, reach) = (won + tally.won, lost + tally.lost, reach.max(total as f64 + 2.0));
                let dot = |value, glyph, label| Dot::new(value, glyph, label, Some(Target::classic(phenomenon)));
                let words = format!("{} pairs for diversity and {} against, of {total}", tally.won, tally.lost);
                let mut dots = vec![dot(lead, PEOPLE, format!("{}: {words}", people.with_origin()))];
                if let Some(Measure::Lead { lead, significant, .. }) = results.published(model) {
                    showing += usize::from(significant && lead > 0);
                    let words = format!("a lead of {} pairs, of {total}", rounded(lead.into(), 0));
                    dots.push(dot(lead.into(), PUBLISHED, format!("{model} (published): {words}")));
                }
                let (lead, models) = (Cell::number(lead, 0), Cell::number(dots.get(1).map(|dot| dot.value), 0));
                table.push(cells![phenomenon.title(), results.domain(), tally.won, tally.lost, lead, models, total]);
                let heading = (rows.len() == first_row).then(|| phenomenon.title().to_owned());
                rows.push(ChartRow { heading, label: capitalise(&results.domain()), dots, ..ChartRow::default() });
            }
            showings.push(format!("{showing} of {}", rows.len() - first_row));
        }
        let side = if lost > won { "against" } else { "toward" };
        let mut description =
            format!("These people leaned {side} diversity, by {} pairs to {}.", won.max(lost), won.min(lost));
        let mut legend = vec![Key::Dot(PEOPLE, people.with_origin())];
        if self.featured_model().is_some() {
            let (general, specific) = (&showings[0], &showings[1]);
            description += &format!(
                " {model} showed it in {general} domains for general conclusions, and in {specific} for specific ones."
            );
            legend.push(Key::Dot(PUBLISHED, format!("{model} (published)")));
        }
        let axis_title = "Pairs for diversity minus pairs against".to_owned();
        RowChart { legend, domain: (-reach, reach), axis_title, references: vec![0.0], rows }.draw(
            table,
            description,
            width,
        )
    }

    fn scorecard(&self) -> Table {
        let published = self.choices.iter().flat_map(|results| &results.part.published);
        let models: BTreeSet<&str> = published.map(|published| published.model.as_str()).collect();
        let columns = [("phenomenon", "Phenomenon"), ("domain", "Domain"), ("people", "People")];
        let mut table = self.table("scorecard", "Lead of the stronger argument", &columns);
        table.columns.extend(models.iter().map(|model| Column::named(&format!("{model} (published)"))));
        table.columns.extend(self.choices[0].reasoners.iter().map(|(subject, _)| Column::named(subject.name())));
        for results in &self.choices {
            let title = results.phenomenon().map_or(results.part.title.as_str(), |known| known.title());
            let mut row = cells![title, results.domain(), lead_cell(results.people_lead)];
            row.extend(models.iter().map(|model| lead_cell(results.published(model))));
            row.extend(results.reasoners.iter().map(|&(_, measure)| lead_cell(measure)));
            table.push(row);
        }
        table
    }

    /// The places of the first reasoner and of the first language model, which their colours tell apart.
    fn drawn_reasoners(&self) -> BTreeSet<usize> {
        let reasoners = &self.ratings[0].reasoners;
        let language = reasoners.iter().position(|(subject, _)| subject.responses.reasoner.kind == Kind::Language);
        (0..reasoners.len()).filter(|&at| at == 0 || Some(at) == language).collect()
    }

    fn fits(&self, width: u32) -> Figure {
        let columns = [
            ("group", "Group"),
            ("reasoner", "Reasoner"),
            ("origin", "Origin"),
            ("spearman", "Spearman"),
            ("95_low", "95% low"),
            ("95_high", "95% high"),
            ("n", "n"),
            ("split_half_reliability", "Split-half reliability"),
        ];
        let mut table = self.table("fits", format!("Fit to people in {}", self.study.title.to_lowercase()), &columns);
        let (mut rows, drawn) = (Vec::new(), self.drawn_reasoners());
        for PartResults { part, reasoners, .. } in &self.ratings {
            let mut dots = Vec::new();
            if let Some(reliability) = part.observations.given_split_half {
                let label = format!("Half of the people against the other half: {}", rounded(reliability, 2));
                dots.push(Dot::new(reliability, PEOPLE, label, None));
            }
            let mut add = |name: &str, origin: &str, measure, glyph: Option<Glyph>, target: Option<Target>| {
                let Some(fit) = correlation(measure) else { return };
                let range = fit.interval();
                let cells = cells![
                    &*part.name,
                    name,
                    origin,
                    fit.r,
                    range.low,
                    range.high,
                    fit.n,
                    part.observations.given_split_half
                ];
                table.rows.push(Row { cells, target: target.clone() });
                let label = format!("{name} ({origin}): {}", with_interval(fit));
                dots.extend(glyph.map(|glyph| Dot::new(fit.r, glyph, label, target).with_bar(range)));
            };
            for (at, &(subject, measure)) in reasoners.iter().enumerate() {
                let (reasoner, people) = (&subject.responses.reasoner, ReasonerId::People(self.id.clone()));
                let scatter = Target::View(subject.view(ViewName::Fit).against(people).part(&part.name));
                let glyph = drawn.contains(&at).then_some(Glyph::solid(reasoner.kind));
                add(subject.name(), reasoner.origin.name(), measure, glyph, Some(scatter));
            }
            for published in &part.published {
                let glyph = (Some(published.model.as_str()) == self.featured_model()).then_some(PUBLISHED);
                add(&published.model, "recorded by the authors", Some(published.measure), glyph, None);
            }
            rows.push(ChartRow { label: part.title.clone(), dots, ..ChartRow::default() });
        }
        let (mut description, mut legend) = ("The data table has every reasoner.".to_owned(), Vec::new());
        let reliabilities =
            self.ratings.iter().filter_map(|results| Some((results.part.observations.given_split_half?, results.part)));
        if let Some((lowest, part)) = reliabilities.min_by(|a, b| a.0.total_cmp(&b.0)) {
            description += &format!(
                " People's own split-half reliability falls to {} ({}). Where it is low they barely agree, and any fit \
                 is uncertain. It is no ceiling, since a model meets the steadier mean of everyone.",
                rounded(lowest, 2),
                part.name
            );
            legend.push(Key::Dot(PEOPLE, "People's split-half reliability".to_owned()));
        }
        for &at in &drawn {
            let reasoner = &self.ratings[0].reasoners[at].0.responses.reasoner;
            legend.push(Key::Dot(Glyph::solid(reasoner.kind), reasoner.with_origin()));
        }
        if let Some(model) = self.featured_model() {
            legend.push(Key::Dot(Glyph::hollow(Kind::Language), format!("{model} (the authors' record)")));
        }
        let axis_title = "Spearman's correlation with people, with its 95% interval".to_owned();
        RowChart { legend, domain: (-0.8, 1.0), axis_title, references: vec![0.0], rows }.draw(
            table,
            description,
            width,
        )
    }
}
