//! A study of one effect under two cover stories, with reasoners beside its people.

use induction::digits::{rounded, significant};
use induction::stats::Interval;
use induction::{Kind, capitalise, list_in_words};
use studies::effect::{Effect, Index, Shift, Shifts, StoryEffect};
use studies::{Condition, Study};

use crate::canvas::{Axis, Glyph, Key};
use crate::charts::rows::{ChartRow, Dot, RowChart};
use crate::{Cell, Column, Figure, Report, Row, Shown, Table, Target, cells};

/// What one reasoner made of the effect.
pub struct Shifted {
    pub name: String,
    pub kind: Kind,
    pub origin: &'static str,
    /// For each condition: its shifts, and how the playground shows it.
    pub shifts: Vec<Shifts>,
    pub shown: Vec<Shown>,
    pub story_effect: Option<StoryEffect>,
}

pub struct EffectResults<'a> {
    pub study: &'a Study,
    pub effect: &'a Effect,
    /// People come first.
    pub reasoners: Vec<Shifted>,
}

/// A gap under this share of people's is called small.
const SMALL: f64 = 0.25;

pub(super) fn signed(change: f64) -> String {
    let digits = rounded(change, 3);
    if change > 0.0 && digits != "0.000" { format!("+{digits}") } else { digits }
}

fn around(value: f64, reach: f64) -> Interval {
    Interval { low: value - reach, high: value + reach }
}

/// Enough decimals for a tiny probability.
fn strength_cell(strength: f64) -> Cell {
    Cell::number(strength, if strength.abs() < 0.01 { 6 } else { 3 })
}

impl EffectResults<'_> {
    pub fn report(&self, width: u32) -> Report {
        let mut report = Report::default();
        report.heading(&self.effect.title);
        report.text(format!("{} {}", self.study.about.what, self.study.about.whose));
        if self.study.conditions.len() == 1 {
            report.append(self.changes(width));
        } else {
            for Condition { name, instructions, theta, .. } in &self.study.conditions {
                let theta = theta.map(|theta| format!(" Bayes takes this as θ = {theta}.")).unwrap_or_default();
                let instructions =
                    instructions.as_ref().map_or("no instructions".to_owned(), |told| format!("“{told}”"));
                report.note(format!("{}: {instructions}{theta}", capitalise(name)));
            }
            report.figure(self.figure(width));
        }
        report.warning(&self.effect.caveat);
        report.table(self.items("items"));
        report
    }

    fn index_text(&self, value: f64) -> String {
        if self.effect.index == Index::Change { signed(value) } else { rounded(value, 3) }
    }

    fn figure(&self, width: u32) -> Figure {
        let (effect, conditions) = (self.effect, &self.study.conditions);
        let [first, second] = &effect.levels;
        let (axis_title, neutral) = match effect.index {
            Index::Change => (format!("Change in strength from {first} to {second}"), 0.0),
            _ => (format!("Preference for {second} over {first}"), 0.5),
        };
        let name = format!("effect-{}", self.study.name);
        let mut table = Table::new(
            &name,
            format!("{axis_title}, under each cover story"),
            &[("reasoner", "Reasoner"), ("origin", "Origin")],
        );
        table.columns.extend(conditions.iter().map(|condition| Column::named(&capitalise(&condition.name))));
        table.add_columns(&[
            ("gap", "Gap"),
            ("share_of_peoples_gap", "Share of people's gap"),
            ("items_in_peoples_direction", "Items in people's direction"),
            ("items_scored", "Items scored"),
        ]);
        let mut rows = Vec::new();
        for Shifted { name, kind, origin, shifts, story_effect, .. } in &self.reasoners {
            let (mut cells, mut dots) = (cells![name.as_str(), *origin], Vec::new());
            for (at, (condition, shifts)) in conditions.iter().zip(shifts).enumerate() {
                let value = shifts.overall.and_then(|overall| overall.on(effect.index));
                cells.push(value.into());
                dots.extend(value.map(|value| {
                    let label = format!("{name} ({origin}), {}: {}", condition.name, self.index_text(value));
                    // A bar of no length gives each dot a lane, so that equal values do not hide each other.
                    Dot::new(value, Glyph { kind: *kind, hollow: at > 0 }, label, None).with_bar(around(value, 0.0))
                }));
            }
            let counted = story_effect.filter(|found| found.scored > 0);
            cells.extend(cells![
                story_effect.map(|found| found.gap),
                Cell::number(story_effect.and_then(|found| found.share_of_peoples), 2),
                counted.map(|found| found.agreeing),
                counted.map(|found| found.scored)
            ]);
            table.push(cells);
            let note = story_effect.map_or("no answer".to_owned(), |found| format!("gap {}", signed(found.gap)));
            rows.push(ChartRow { label: name.clone(), note, dots, ..ChartRow::default() });
        }
        let domain = Axis::padded(rows.iter().flat_map(|row| &row.dots).map(|dot| dot.value).chain([neutral]));
        let key = |(at, condition): (usize, &Condition)| {
            Key::Dot(Glyph { kind: Kind::People, hollow: at > 0 }, format!("{} story", capitalise(&condition.name)))
        };
        let legend = conditions.iter().enumerate().map(key).collect();
        RowChart { legend, domain, axis_title, references: vec![neutral], rows }.draw(table, self.finding(), width)
    }

    /// People's result, and the reasoners sorted by how their gap between the stories compares with people's.
    fn finding(&self) -> String {
        let mut peoples = Vec::new();
        for (condition, shifts) in self.study.conditions.iter().zip(&self.reasoners[0].shifts) {
            let value = shifts.overall.and_then(|overall| overall.on(self.effect.index));
            peoples.extend(value.map(|value| format!("{} under the {} story", self.index_text(value), condition.name)));
        }
        if peoples.is_empty() {
            return "This study has no results from people.".to_owned();
        }
        let group_of = |found: StoryEffect| {
            Some(match found.share_of_peoples? {
                share if share.abs() < 1e-9 => 3,
                share if share.abs() < SMALL => 2,
                0.0.. => 0,
                _ => 1,
            })
        };
        let groups = [
            "Moved by the story as people were",
            "Moved the other way",
            "Barely moved, by under a quarter of people's gap",
            "Not moved at all",
        ];
        let mut finding = format!(
            "People's {} was {}; the gap is the first less the second.",
            self.effect.index,
            list_in_words(&peoples)
        );
        for (group, words) in groups.iter().enumerate() {
            let members = self.reasoners[1..].iter().filter(|one| one.story_effect.and_then(group_of) == Some(group));
            let names: Vec<String> = members.map(|one| one.name.clone()).collect();
            if !names.is_empty() {
                finding += &format!(" {words}: {}.", list_in_words(&names));
            }
        }
        let is_fragile = |found: StoryEffect| found.depends_on_the_index && group_of(found) == Some(0);
        for one in self.reasoners.iter().filter(|one| one.story_effect.is_some_and(is_fragile)) {
            let other = if self.effect.index == Index::Change { "ratio" } else { "difference" };
            finding += &format!(" Taken as a {other} of strengths, the gap of {} runs against people's.", one.name);
        }
        finding
    }

    /// Every reasoner on every variation, and on their mean.
    pub fn items(&self, stem: &str) -> Table {
        let title = format!("{}: each item, with strengths from 0 to 1", self.study.title);
        let columns = [("item", "Item"), ("condition", "Condition"), ("reasoner", "Reasoner"), ("origin", "Origin")];
        let mut table = Table::new(&format!("{stem}-{}", self.study.name), title, &columns);
        table.columns.extend(self.effect.levels.iter().map(|level| Column::named(&capitalise(level))));
        table.add_columns(&[("change", "Change"), ("standard_error", "Standard error"), ("preference", "Preference")]);
        let variations = self.effect.variations.iter().enumerate().map(Some);
        for variation in [None].into_iter().chain(variations) {
            let title = match variation {
                Some((_, control)) if control.is_control => format!("{} (a control)", control.title),
                Some((_, tested)) => tested.title.clone(),
                None => "mean".to_owned(),
            };
            for (at, condition) in self.study.conditions.iter().enumerate() {
                for one in &self.reasoners {
                    let shift = variation.map_or(one.shifts[at].overall, |(place, _)| one.shifts[at].each[place]);
                    if shift.is_none() && one.kind == Kind::People {
                        continue;
                    }
                    let mut cells = cells![&*title, &*condition.name, &*one.name, one.origin];
                    cells.extend(shift_cells(shift));
                    let target = variation.map(|(_, variation)| {
                        let framed = variation.arguments.iter().map(|plain| condition.frame(plain));
                        Target::Arguments(framed.collect(), one.shown[at].clone())
                    });
                    table.rows.push(Row { cells, target });
                }
            }
        }
        table
    }

    /// The change in the first variation: each model's, which ignores the story, and people's under each story.
    pub fn first_variation(&self, width: u32) -> Figure {
        let variation = &self.effect.variations[0];
        let columns = [("reasoner", "Reasoner"), ("origin", "Origin")];
        let mut table = Table::new("sampling", capitalise(&variation.title), &columns);
        table.columns.extend(self.effect.levels.iter().map(|level| Column::named(&capitalise(level))));
        table.add_columns(&[("change", "Change"), ("standard_error", "Standard error")]);
        let (mut rows, mut description, mut reach) = (Vec::new(), String::new(), 0.0_f64);
        for one in self.reasoners.iter().rev() {
            let is_people = one.kind == Kind::People;
            for (at, condition) in self.study.conditions.iter().enumerate().filter(|(at, _)| is_people || *at == 0) {
                let Some(Shift { strengths, change, standard_error, .. }) = one.shifts[at].each[0] else { continue };
                let label = if is_people { format!("People, {} story", condition.name) } else { one.name.clone() };
                table.push(cells![&*label, one.origin, strengths[0], strengths[1], change, standard_error]);
                let ([before, after], error) = (strengths.map(significant), standard_error.unwrap_or(0.0));
                let words = format!("from {before} to {after} ({})", one.origin);
                if !is_people {
                    description +=
                        &format!("{label} grows {} sure: {words}. ", if change < 0.0 { "less" } else { "more" });
                }
                let target = Target::Arguments(variation.arguments.to_vec(), one.shown[at].clone());
                let dot = Dot::new(change, Glyph::solid(one.kind), format!("{label}: {words}"), Some(target));
                reach = reach.max(1.2 * (change.abs() + error));
                let dots = vec![dot.with_bar(around(change, error))];
                rows.push(ChartRow { label, note: signed(change), dots, ..ChartRow::default() });
            }
        }
        description += "People's bars are one standard error each way.";
        let axis_title = format!("Change in how likely {} seem", variation.arguments[0].conclusion().phrase());
        let chart = RowChart { legend: Vec::new(), domain: (-reach, reach), axis_title, references: vec![0.0], rows };
        chart.draw(table, description, width)
    }
}

fn shift_cells(shift: Option<Shift>) -> Vec<Cell> {
    let Some(Shift { strengths, change, preference, standard_error, .. }) = shift else { return vec![Cell::Empty; 5] };
    let change = Cell::number(change, if strengths[0].abs() < 0.01 { 6 } else { 3 });
    cells![strength_cell(strengths[0]), strength_cell(strengths[1]), change, standard_error, preference]
}
