//! A study of one effect in one condition: whether each reasoner's changes follow people's, item by item.

use induction::digits::{rounded, significant};
use induction::stats::Correlation;
use induction::{Kind, capitalise, list_in_words};

use super::cover_stories::{EffectResults, Shifted, signed};
use crate::canvas::{Axis, Canvas, Glyph, Ink, Key, LINE, Type, render};
use crate::charts::rows::{ChartRow, Dot, RowChart};
use crate::{Cell, Column, Figure, Report, Table, Target, cells};

const PANEL_HEIGHT: f64 = 120.0;
const NARROWEST_PANEL: f64 = 145.0;
/// Room for a value at each end of a line.
const VALUE_WIDTH: f64 = 42.0;

impl EffectResults<'_> {
    pub(super) fn changes(&self, width: u32) -> Report {
        let mut report = Report::default();
        report.figure(self.fits_to_changes(width));
        report.figure(self.each_change(width));
        report
    }

    /// "behaviour less anatomy".
    fn difference(&self) -> String {
        format!("{} less {}", self.effect.levels[1], self.effect.levels[0])
    }

    fn fit_of(&self, one: &Shifted) -> Option<Correlation> {
        one.shifts[0].follows_in_change(&self.reasoners[0].shifts[0])
    }

    fn fits_to_changes(&self, width: u32) -> Figure {
        let columns = [
            ("reasoner", "Reasoner"),
            ("origin", "Origin"),
            ("r", "r for the change"),
            ("low", "95% low"),
            ("high", "95% high"),
            ("n", "Items"),
            ("r_of_strengths", "r for the strengths"),
        ];
        let title = format!("Who follows people in {}?", self.difference());
        let (mut table, mut rows) = (Table::new(&format!("effect-{}", self.study.name), title, &columns), Vec::new());
        for one in &self.reasoners[1..] {
            let (fit, shifts) = (self.fit_of(one), &one.shifts[0]);
            let interval = fit.map(|fit| fit.interval());
            table.push(cells![
                &*one.name,
                one.origin,
                fit.map(|fit| fit.r),
                interval.map(|interval| interval.low),
                interval.map(|interval| interval.high),
                shifts.each.iter().flatten().count(),
                shifts.follows_in_strength(&self.reasoners[0].shifts[0]).map(|fit| fit.r)
            ]);
            let dot = |fit: Correlation| {
                let label = format!("{} ({}): r = {}", one.name, one.origin, rounded(fit.r, 2));
                Dot::new(fit.r, Glyph::solid(one.kind), label, None).with_bar(fit.interval())
            };
            let lack = if is_unmoved(one) { "no change" } else { "no answer" };
            let note = fit.map_or(lack.to_owned(), |fit| rounded(fit.r, 2));
            rows.push(ChartRow {
                label: one.name.clone(),
                note,
                dots: Vec::from_iter(fit.map(dot)),
                ..ChartRow::default()
            });
        }
        let axis_title = "Correlation with people, with its 95% interval".to_owned();
        let chart = RowChart { legend: Vec::new(), domain: (-1.0, 1.0), axis_title, references: vec![0.0], rows };
        chart.draw(table, self.who_follows(), width)
    }

    fn who_follows(&self) -> String {
        let mut groups = [
            ("Changes as people do", Vec::new()),
            ("Changes the other way", Vec::new()),
            ("No clear link, since the interval holds 0", Vec::new()),
            ("Does not change at all", Vec::new()),
        ];
        for one in &self.reasoners[1..] {
            let group = match self.fit_of(one).map(|fit| fit.interval()) {
                Some(interval) if interval.low > 0.0 => 0,
                Some(interval) if interval.high < 0.0 => 1,
                Some(_) => 2,
                None if is_unmoved(one) => 3,
                None => continue,
            };
            groups[group].1.push(one.name.clone());
        }
        let filled = groups.iter().filter(|(_, names)| !names.is_empty());
        filled.map(|(words, names)| format!("{words}: {}.", list_in_words(names))).collect::<Vec<_>>().join(" ")
    }

    /// People's change on each item, beside that of the first model that has any.
    fn each_change(&self, width: u32) -> Figure {
        let model = self.reasoners[1..].iter().find(|one| self.fit_of(one).is_some());
        let drawn: Vec<&Shifted> = [&self.reasoners[0]].into_iter().chain(model).collect();
        let title = format!("{}, for each item", capitalise(&self.difference()));
        let mut table = Table::new(&format!("changes-{}", self.study.name), title, &[("item", "Item")]);
        table.columns.extend(drawn.iter().map(|one| Column::named(&one.name)));
        let mut rows = Vec::new();
        for (at, variation) in self.effect.variations.iter().enumerate() {
            let (mut cells, mut dots) = (cells![&*variation.title], Vec::new());
            for one in &drawn {
                let change = one.shifts[0].each[at].map(|shift| shift.change);
                cells.push(Cell::number(change, 3));
                dots.extend(change.map(|change| {
                    let label = format!("{} ({}), {}: {}", one.name, one.origin, variation.title, signed(change));
                    let target = Target::Arguments(variation.arguments.to_vec(), one.shown[0].clone());
                    Dot::new(change, Glyph::solid(one.kind), label, Some(target))
                }));
            }
            table.push(cells);
            rows.push(ChartRow { label: variation.title.clone(), dots, ..ChartRow::default() });
        }
        let [first, second] = &self.effect.levels;
        let chart = RowChart {
            legend: drawn.iter().map(|one| Key::Dot(Glyph::solid(one.kind), one.name.clone())).collect(),
            domain: Axis::padded(rows.iter().flat_map(|row| &row.dots).map(|dot| dot.value).chain([0.0])),
            axis_title: format!("{}, on a scale from 0 to 1", capitalise(&self.difference())),
            references: vec![0.0],
            rows,
        };
        chart.draw(table, format!("Left of 0 an item is stronger for {first}, and right of it for {second}."), width)
    }

    /// The first two variations as lines, in a panel for each reasoner. Where they cross, the preference reverses.
    pub fn crossing(&self, width: u32) -> Figure {
        let (variations, levels) = (&self.effect.variations[..2], &self.effect.levels);
        let columns = [("reasoner", "Reasoner"), ("origin", "Origin"), ("item", "Item")];
        let mut table = Table::new("crossing", format!("Strength for {} and for {}", levels[0], levels[1]), &columns);
        table.columns.extend(levels.iter().map(|level| Column::named(&capitalise(level))));
        let (mut panels, mut sentences) = (Vec::new(), Vec::new());
        for one in &self.reasoners {
            let [Some(first), Some(second), ..] = one.shifts[0].each[..] else { continue };
            let lines = [first.strengths, second.strengths];
            for (variation, [before, after]) in variations.iter().zip(lines) {
                table.push(cells![&*one.name, one.origin, &*variation.title, before, after]);
            }
            let winners = [0, 1]
                .map(|level| variations[usize::from(lines[1][level] > lines[0][level])].arguments[0].premise_phrase());
            sentences.push(match winners[0] == winners[1] {
                true => format!("{}: {} for both.", one.name, winners[0]),
                false => {
                    format!("{}: {} for {}, and {} for {}.", one.name, winners[0], levels[0], winners[1], levels[1])
                }
            });
            panels.push((one, lines));
        }
        render(table, format!("{} Each panel has its own scale.", sentences.join(" ")), width, |canvas| {
            let key =
                |at: usize| Key::Dot(Glyph { kind: Kind::People, hollow: at > 0 }, capitalise(&variations[at].title));
            let columns = ((canvas.width / NARROWEST_PANEL) as usize).clamp(1, panels.len().max(1));
            let (mut top, panel_width) = (canvas.legend(&[key(0), key(1)]), canvas.width / columns as f64);
            for row in panels.chunks(columns) {
                for (column, &(one, lines)) in row.iter().enumerate() {
                    self.draw_crossing(canvas, one, lines, (column as f64 * panel_width, top), panel_width);
                }
                top += PANEL_HEIGHT + 3.5 * LINE;
            }
            top - LINE
        })
    }

    fn draw_crossing(
        &self,
        canvas: &mut Canvas,
        one: &Shifted,
        lines: [[f64; 2]; 2],
        (left, top): (f64, f64),
        width: f64,
    ) {
        let ink = Ink::Of(one.kind);
        canvas.text(&one.name, (left + width / 2.0, top + LINE / 2.0), Type { ink, ..Type::TITLE }.centred());
        let bottom = top + LINE + PANEL_HEIGHT;
        let scale = Axis { domain: Axis::padded(lines.into_iter().flatten()), pixels: (bottom, top + 1.3 * LINE) };
        let ends = [left + VALUE_WIDTH + 4.0, left + width - VALUE_WIDTH - 4.0];
        for line in lines {
            canvas.line(&[0, 1].map(|level| (ends[level], scale.at(line[level]))), ink, 2.0);
        }
        for (level, name) in self.effect.levels.iter().enumerate() {
            let outward = if level == 0 { -1.0 } else { 1.0 };
            canvas.text(name, (ends[level] + 8.0 * outward, bottom + LINE), Type::NOTE.centred());
            let heights = lines.map(|line| scale.at(line[level]));
            for (at, variation) in self.effect.variations[..2].iter().enumerate() {
                let (place, value) = ((ends[level], heights[at]), lines[at][level]);
                canvas.dot(place, Glyph { kind: one.kind, hollow: at > 0 }, 5.0, 1.0);
                // Two close values are moved apart, so that both can be read.
                let gap = heights[at] - heights[1 - at];
                let apart = gap.signum() * (0.8 * LINE - gap.abs()).max(0.0) / 2.0;
                canvas.text(&rounded(value, 2), (place.0 + 24.0 * outward, place.1 + apart), Type::NOTE.centred());
                let label =
                    format!("{} ({}), {}, {name}: {}", one.name, one.origin, variation.title, significant(value));
                let both = self.effect.variations[..2].iter().map(|variation| variation.arguments[level].clone());
                canvas.mark(place, label, Some(Target::Arguments(both.collect(), one.shown[0].clone())));
            }
        }
    }
}

fn is_unmoved(one: &Shifted) -> bool {
    let mut changes = one.shifts[0].each.iter().flatten().peekable();
    changes.peek().is_some() && changes.all(|shift| shift.change == 0.0)
}
