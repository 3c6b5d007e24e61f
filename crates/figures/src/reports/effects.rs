//! A study's cells and tests, as a lab report needs them.

use std::collections::BTreeSet;

use induction::digits::rounded;
use induction::{Reasoner, capitalise, list_in_words};
use studies::analysis::{Effect, Effects, Hypothesis, Place, Tally, Test, Votes};
use studies::{Factor, Observations, Task};

use crate::apa::SIGNIFICANCE;
use crate::canvas::Glyph;
use crate::charts::rows::{ChartRow, Dot, RowChart};
use crate::paper::{argument_cells, range};
use crate::{Cell, Figure, Report, Subject, Table, apa, cells};

/// A file's trials under a condition and a contrast, either of which may be absent.
pub struct EffectsReport<'a> {
    pub whose: &'a Reasoner,
    pub observations: &'a Observations,
    pub factors: [Option<&'a Factor>; 2],
    pub found: &'a Effects,
}

impl EffectsReport<'_> {
    /// With no `width`, the cells are only a table.
    pub fn report(&self, width: Option<u32>) -> Report {
        let (mut report, found) = (Report::default(), self.found);
        let cells = self.cells(width.unwrap_or(crate::FILE_WIDTH));
        match width {
            Some(_) => report.figure(cells),
            None => report.table(Table { is_detail: true, ..cells.table }),
        }
        for effect in &found.effects {
            report.sentence(self.sentence(effect));
        }
        report.table(self.tests());
        if self.participants().is_empty() {
            report.warning("Nothing is tested, since the tests count participants and no column names them.");
        }
        for factor in self.factors.iter().flatten() {
            if factor.contrasted_levels().len() > Effects::MAX_CONTRASTED_LEVELS {
                let most = Effects::MAX_CONTRASTED_LEVELS;
                report.warning(format!(
                    "“{}” has more than {most} values, so they are not tested against each other.",
                    factor.name
                ));
            }
        }
        self.name_those_left_out(&mut report);
        for (count, what) in [
            (found.untested, "Tests left out, for too few participants"),
            (found.unvarying, "Tests left out, since nothing varies between participants"),
            (
                found.crossed_over,
                "Participants left out of the tests, for being in several groups when most were in one",
            ),
            (found.anonymous, "Ratings left out of the means and tests, for naming no participant"),
        ] {
            if count > 0 {
                report.warning(format!("{what}: {count}."));
            }
        }
        report
    }

    fn participants(&self) -> &[String] {
        self.observations.trials.as_ref().map_or(&[], |trials| &trials.participants)
    }

    fn name_those_left_out(&self, report: &mut Report) {
        const NAMED: usize = 12;
        let left_out: BTreeSet<usize> =
            self.found.effects.iter().flat_map(|effect| &effect.left_out).copied().collect();
        let mut names: Vec<String> = left_out.iter().take(NAMED).map(|&at| self.participants()[at].clone()).collect();
        if left_out.len() > NAMED {
            names.push(format!("{} others", left_out.len() - NAMED));
        }
        if !names.is_empty() {
            report
                .warning(format!("Left out of each test for which they lack some answers: {}.", list_in_words(&names)));
        }
    }

    fn level(&self, place: Place, factor: usize) -> Option<&str> {
        Some(self.factors[factor]?.label(place[factor]?))
    }

    fn measure(&self) -> &'static str {
        match self.observations.task {
            Task::Choice => "preferences for the stronger argument",
            Task::Rating => "ratings",
            Task::Ranking => "ranks",
        }
    }

    fn cells(&self, width: u32) -> Figure {
        let names: Vec<&str> = self.factors.iter().flatten().map(|factor| factor.name.as_str()).collect();
        let grouping = if names.is_empty() { String::new() } else { format!(", by {}", names.join(" and ")) };
        let heading = |factor: usize| self.factors[factor].map_or("", |factor| factor.name.as_str());
        let keys = [("by", heading(0)), ("within", heading(1))].into_iter().filter(|(_, heading)| !heading.is_empty());
        let columns = [("n", "n"), ("mean", "Mean"), ("sd", "SD"), ("95_low", "95% low"), ("95_high", "95% high")];
        let columns: Vec<_> = keys.chain(columns).collect();
        let mut table =
            Table::new("cells", format!("Mean {}{grouping}", self.measure()), &columns).of("data", self.whose);
        let [weakest, strongest] = self.found.ends;
        let domain = (weakest.min(strongest), weakest.max(strongest));
        let (mut rows, mut above, mut is_cut) = (Vec::new(), None, false);
        for &(place, sample, interval) in &self.found.cells {
            let levels = [0, 1].map(|factor| self.level(place, factor));
            let ends = cells![interval.map(|found| found.low), interval.map(|found| found.high)];
            let named = levels.into_iter().flatten().map(Cell::from).collect();
            table.push([named, cells![sample.n, sample.mean, sample.sd], ends].concat());
            let label = levels[1].or(levels[0]).unwrap_or("All");
            let doubt = interval.map(|found| format!(", 95% interval {}", range(found))).unwrap_or_default();
            let words = format!("{label}: {}{doubt}, n = {}", apa::sample(&sample), sample.n);
            let condition = levels[0].filter(|_| levels[1].is_some());
            rows.push(ChartRow {
                heading: condition.filter(|_| above != condition).map(capitalise),
                label: capitalise(label),
                note: format!("{}, n = {}", rounded(sample.mean, 2), sample.n),
                dots: vec![Dot {
                    error_bar: interval,
                    ..Dot::new(sample.mean, Glyph::solid(self.whose.kind), words, None)
                }],
                ..ChartRow::default()
            });
            above = condition;
            is_cut |= interval.is_some_and(|found| found.low < domain.0 || found.high > domain.1);
        }
        let unit = if self.participants().is_empty() {
            "n counts ratings."
        } else {
            "Each person's trials are averaged first, so n counts people."
        };
        let cut = if is_cut { ", cut off at the ends of the scale" } else { "" };
        let has_bars = self.found.cells.iter().any(|(.., interval)| interval.is_some());
        let references =
            (self.observations.task == Task::Choice).then_some(weakest.midpoint(strongest)).into_iter().collect();
        let axis_title = match self.observations.task {
            Task::Ranking => format!("Mean place, from {strongest} (strongest) to {weakest} (weakest)"),
            _ => format!("Mean, from {weakest} (weakest) to {strongest} (strongest)"),
        };
        RowChart { legend: Vec::new(), domain, axis_title, references, rows }.draw(
            table,
            if has_bars { format!("Bars are 95% intervals{cut}. {unit}") } else { unit.to_owned() },
            width,
        )
    }

    fn tests(&self) -> Table {
        let columns = [
            ("effect", "Effect"),
            ("test", "Test"),
            ("n", "n"),
            ("difference", "Difference"),
            ("95_low", "95% low"),
            ("95_high", "95% high"),
            ("t", "t"),
            ("df", "df"),
            ("p", "p"),
            ("p_holm", "Holm's p"),
            ("effect_size", "Cohen's d"),
        ];
        let mut table = Table::new("tests", "The tests", &columns).of("data", self.whose);
        for effect in &self.found.effects {
            let t_test = if let Test::T(test) = effect.test { Some(test) } else { None };
            table.push(cells![
                self.title(effect),
                method(effect),
                effect.participants,
                effect.estimate,
                effect.interval.map(|interval| interval.low),
                effect.interval.map(|interval| interval.high),
                t_test.map(|test| test.t),
                Cell::number(t_test.map(|test| test.freedom), 2),
                Cell::P(effect.test.p()),
                effect.adjusted_p.map(Cell::P),
                effect.effect_size
            ]);
        }
        table
    }

    /// The levels of each of the effect's places, as `[condition, contrast]`.
    fn levels(&self, effect: &Effect) -> Vec<[&str; 2]> {
        effect
            .terms
            .iter()
            .map(|&(place, _)| [0, 1].map(|factor| self.level(place, factor).unwrap_or_default()))
            .collect()
    }

    fn title(&self, effect: &Effect) -> String {
        let within = |levels: &[&str]| {
            levels.iter().filter(|level| !level.is_empty()).map(|level| format!(", in {level}")).collect::<String>()
        };
        match (effect.hypothesis, &self.levels(effect)[..]) {
            (Hypothesis::Conditions, [[x, _], [y, _]]) => format!("{x} − {y}"),
            (_, [[condition, a], [_, b]]) => format!("{a} − {b}{}", within(&[condition])),
            (_, [[x, a], [_, b], [y, _], _]) => format!("({a} − {b}) × ({x} − {y})"),
            (_, levels) => format!("Preference{}", within(&levels.concat())),
        }
    }

    /// A level in a sentence.
    fn phrase(&self, factor: usize, level: &str) -> String {
        match self.factors[factor] {
            Some(factor) if factor.name == Factor::DIVERSITY => format!("{level} premises"),
            Some(factor) if factor.is_condition => format!("the “{level}” condition"),
            _ => format!("“{level}”"),
        }
    }

    fn sentence(&self, effect: &Effect) -> String {
        let (levels, measure) = (self.levels(effect), self.measure());
        let is_significant = effect.adjusted_p.unwrap_or(effect.test.p()) < SIGNIFICANCE;
        // The words follow the numbers shown. On a reversed scale, as in a ranking, the smaller one is the stronger.
        let is_reversed = self.found.ends[1] < self.found.ends[0];
        let direction = match (self.observations.task, effect.estimate > 0.0, is_reversed) {
            (Task::Ranking, true, false) | (Task::Ranking, false, true) => "nearer the top",
            (Task::Ranking, ..) => "nearer the bottom",
            (_, true, false) => "higher",
            (_, false, false) => "lower",
            (_, true, true) => "higher (that is, weaker)",
            (_, false, true) => "lower (that is, stronger)",
        };
        let side = |term: usize, factor| {
            format!("{} ({})", self.phrase(factor, levels[term][factor]), apa::sample(&effect.terms[term].1))
        };
        let compared = |factor| match is_significant {
            true => format!("{measure} were {direction} for {} than for {}", side(0, factor), side(1, factor)),
            false => {
                format!("{measure} did not differ significantly between {} and {}", side(0, factor), side(1, factor))
            }
        };
        let claim = match effect.hypothesis {
            Hypothesis::Contrast if self.factors[0].is_some() => format!("overall, {}", compared(1)),
            Hypothesis::Contrast => compared(1),
            Hypothesis::ContrastInCondition => format!("in {}, {}", self.phrase(0, levels[0][0]), compared(1)),
            Hypothesis::Conditions => compared(0),
            Hypothesis::Interaction => {
                let gap = |term: usize| {
                    let gap = effect.terms[term].1.mean - effect.terms[term + 1].1.mean;
                    format!("{} ({})", self.phrase(0, levels[term][0]), rounded(gap, 2))
                };
                let verb = if is_significant { "differed" } else { "did not differ significantly" };
                let [a, b] = [0, 1].map(|term| self.phrase(1, levels[term][1]));
                format!(
                    "there was {} interaction: the gap from {b} to {a} {verb} between {} and {}",
                    if is_significant { "an" } else { "no significant" },
                    gap(0),
                    gap(2)
                )
            }
            _ => {
                let places = [0, 1].into_iter().filter(|&factor| !levels[0][factor].is_empty());
                let place: String =
                    places.map(|factor| format!("for {}, ", self.phrase(factor, levels[0][factor]))).collect();
                let verdict = if is_significant {
                    format!("were {direction} than")
                } else {
                    "did not differ significantly from".to_owned()
                };
                let middle = self.found.ends[0].midpoint(self.found.ends[1]);
                format!(
                    "{place}{measure} ({}) {verdict} the scale's midpoint of {middle}",
                    apa::sample(&effect.terms[0].1)
                )
            }
        };
        format!("{}, {}.", capitalise(&claim), statistics(effect, self.found.ends))
    }
}

fn statistics(effect: &Effect, [weakest, strongest]: [f64; 2]) -> String {
    let mut parts = vec![format!("a difference of {}", rounded(effect.estimate, 2))];
    parts.extend(effect.interval.map(apa::interval));
    match effect.test {
        Test::T(test) => {
            let symbol = if effect.groups == 1 && effect.terms.len() > 1 { "dz" } else { "d" };
            parts.push(apa::t_test(test, effect.adjusted_p));
            parts.extend(effect.effect_size.map(|size| format!("{symbol} = {}", rounded(size, 2))));
        }
        Test::Sign { above, below, p } => {
            let is_a_preference = effect.hypothesis == Hypothesis::Preference;
            let counts_above = if is_a_preference { strongest > weakest } else { effect.estimate >= 0.0 };
            let (won, lost) = if counts_above { (above, below) } else { (below, above) };
            let even = match effect.participants - won - lost {
                0 => String::new(),
                count => format!(" and {count} even"),
            };
            let side = if is_a_preference { "for it" } else { "that way" };
            parts.push(format!("with {won} of {} people {side}{even}", effect.participants));
            parts.push(apa::p_values(p, effect.adjusted_p));
        }
        Test::Fisher { p } => parts.push(apa::p_values(p, effect.adjusted_p)),
    }
    let left_out = match effect.left_out.len() {
        0 => String::new(),
        count => format!("; {count} left out for missing answers"),
    };
    format!("{} ({}{left_out})", parts.join(", "), method(effect))
}

fn method(effect: &Effect) -> &'static str {
    match (effect.groups, effect.terms.len()) {
        _ if matches!(effect.test, Test::Sign { .. }) => "exact sign test",
        _ if matches!(effect.test, Test::Fisher { .. }) => "Fisher's exact test",
        (1, 1) => "one-sample t test",
        (1, 2) => "paired t test",
        (1, _) => "paired t test of each person's differences",
        (2, 2) => "Welch's t test",
        (2, _) => "Welch's t test of each person's difference",
        _ => "Welch–Satterthwaite contrast",
    }
}

/// Which arguments were counted as diverse, so that the reader can disagree.
pub fn diversity_groups(
    observations: &Observations,
    factor: &Factor,
    level_of_items: &[Option<usize>],
    source: &str,
) -> Report {
    let mut report = Report::default();
    report.note(format!(
        "An argument counts as diverse if its premises are less alike, by {source}, than the median among this file's \
         arguments with several premises. To group them yourself, add a column of labels."
    ));
    let columns = [("premises", "Premises"), ("conclusion", "Conclusion"), ("group", "Group")];
    let mut table = Table::new("groups", "Which arguments count as diverse", &columns);
    for (argument, level) in observations.arguments().zip(level_of_items) {
        table.push([argument_cells(argument), cells![level.map(|level| factor.label(level))]].concat());
    }
    report.table(table);
    report
}

/// How often a reasoner prefers the stronger argument, under each of the user's labels.
pub fn by_label(judge: &Subject, factor: &Factor, results: &[(Tally, Votes)], width: u32) -> Figure {
    let counts =
        [("won", "Won"), ("lost", "Lost"), ("tied", "Tied"), ("missing", "Missing"), ("share_won", "Share won")];
    let (title, reasoner) = (format!("{} on your pairs, by {}", judge.name(), factor.name), &judge.responses.reasoner);
    let mut table = Table::new("labels", title, &[&[("label", factor.name.as_str())], &counts[..]].concat())
        .of("reasoner", reasoner);
    let mut rows = Vec::new();
    for (level, (tally, votes)) in results.iter().enumerate() {
        let (label, note) = (factor.label(level), format!("{} of {}", votes.won, votes.voters));
        table.push(cells![label, tally.won, tally.lost, tally.tied, tally.missing, tally.share_won()]);
        let dot = |share| {
            Dot::new(share, Glyph::solid(reasoner.kind), format!("{label}: {note}"), None).with_bar(votes.interval)
        };
        let dots = tally.share_won().map(dot).into_iter().collect();
        rows.push(ChartRow { label: capitalise(label), note, dots, ..ChartRow::default() });
    }
    let axis_title = "Share of decided pairs in which it prefers the stronger argument".to_owned();
    let description = "Bars are exact 95% intervals. They are too narrow where pairs share words.".to_owned();
    RowChart { legend: Vec::new(), domain: (0.0, 1.0), axis_title, references: vec![0.5], rows }.draw(
        table,
        description,
        width,
    )
}
