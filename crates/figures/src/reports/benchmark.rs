//! The benchmark: every model under the ceiling, and where one of them falls short.

use induction::digits::rounded;
use induction::stats::{Interval, ranks};
use induction::{Argument, Kind, Reasoner};
use studies::analysis::Fit;
use studies::benchmark::{Benchmark, Scored, Unranked, VERSION};

use crate::canvas::{Glyph, Key};
use crate::charts::rows::{ChartRow, Dot, RowChart};
use crate::paper::{argument_cells, range, with_interval};
use crate::{Block, Cell, Figure, Report, Subject, Table, Target, cells};

const DISAGREEMENTS: usize = 10;
const PUBLIC_ITEMS: &str =
    "The arguments and people's ratings are public, so a language model may have met them in training.";

/// A model, with its result.
pub struct Entrant {
    pub reasoner: Reasoner,
    /// Whether the study's authors asked it.
    pub is_published: bool,
    /// How a language model was asked.
    pub prompt: Option<String>,
    /// What it had that other models did not, such as people's similarities.
    pub given: Option<String>,
    pub result: Result<Scored, Unranked>,
    /// Its scores when it was asked in other ways.
    pub other_prompts: Vec<(String, f64)>,
    pub target: Option<Target>,
}

/// A result that has no ceiling, and so stays out of the score.
pub struct Beside {
    pub test: String,
    pub measure: &'static str,
    pub value: Cell,
    pub people: Cell,
}

impl Entrant {
    fn glyph(&self) -> Glyph {
        Glyph { kind: self.reasoner.kind, hollow: self.is_published }
    }

    fn prompt_range(&self) -> Option<Interval> {
        let own = self.result.as_ref().ok().filter(|_| !self.other_prompts.is_empty())?.score;
        let scores = self.other_prompts.iter().map(|(_, score)| *score);
        Some(Interval { low: scores.clone().fold(own, f64::min), high: scores.fold(own, f64::max) })
    }

    fn sentence(&self, scored: &Scored) -> String {
        let prompt = self.prompt.as_ref().map(|prompt| format!(" under the {prompt} prompt")).unwrap_or_default();
        let given = self.given.as_ref().map(|given| format!(", given {given}")).unwrap_or_default();
        let score = rounded(scored.score, 2);
        format!("{} scores {score} (95% interval {}){prompt}{given}.", self.reasoner.name, range(scored.interval))
    }

    fn refusal(&self, cause: &Unranked) -> String {
        format!("{} is not ranked, since {cause}.", self.reasoner.name)
    }
}

fn scores_table(title: &str) -> Table {
    let columns = [
        ("model", "Model"),
        ("score", "Score"),
        ("95_low", "95% low"),
        ("95_high", "95% high"),
        ("prompt", "Prompt"),
        ("lowest_over_prompts", "Lowest over prompts"),
        ("highest_over_prompts", "Highest over prompts"),
        ("given", "Given"),
        ("version", "Benchmark version"),
    ];
    Table::new("benchmark", title, &columns)
}

fn score_cells(entrant: &Entrant, scored: &Scored) -> Vec<Cell> {
    let prompts = entrant.prompt_range();
    cells![
        entrant.reasoner.name.as_str(),
        scored.score,
        scored.interval.low,
        scored.interval.high,
        entrant.prompt.as_deref(),
        prompts.map(|range| range.low),
        prompts.map(|range| range.high),
        entrant.given.as_deref(),
        VERSION as usize,
    ]
}

/// A domain that holds 0, the ceiling and every bar.
fn domain(rows: &[ChartRow]) -> (f64, f64) {
    let bars = rows.iter().flat_map(|row| row.dots.iter().filter_map(|dot| dot.error_bar).chain(row.band));
    let low = bars.clone().map(|bar| bar.low).fold(0.0, f64::min);
    let high = bars.map(|bar| bar.high).fold(1.0, f64::max);
    (low - 0.03, high + 0.03)
}

/// The models in order, with one sentence.
pub fn standings(benchmark: &Benchmark, entrants: &[Entrant], width: u32) -> Report {
    let mut ranked: Vec<(&Entrant, &Scored)> =
        entrants.iter().filter_map(|entrant| Some((entrant, entrant.result.as_ref().ok()?))).collect();
    ranked.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));

    let mut table = scores_table("How closely each model follows people");
    table.columns.extend(benchmark.sets.iter().map(|set| crate::Column::named(&set.part.title)));
    let mut rows = Vec::new();
    for &(entrant, scored) in &ranked {
        let mut cells = score_cells(entrant, scored);
        cells.extend(scored.fits.iter().map(|fit| Cell::from(fit.r)));
        table.rows.push(crate::Row { cells, target: entrant.target.clone() });
        let dot = Dot::new(scored.score, entrant.glyph(), entrant.sentence(scored), entrant.target.clone());
        rows.push(ChartRow {
            label: format!("{}{}", entrant.reasoner.name, if entrant.given.is_some() { " *" } else { "" }),
            note: rounded(scored.score, 2),
            dots: vec![dot.with_bar(scored.interval)],
            band: entrant.prompt_range(),
            ..ChartRow::default()
        });
    }
    let legend = vec![
        Key::Dot(Glyph::solid(Kind::Cognitive), "Psychologists' formula".to_owned()),
        Key::Dot(Glyph::solid(Kind::Language), "Language model".to_owned()),
        Key::Dot(Glyph::hollow(Kind::Language), "As its authors asked it".to_owned()),
    ];
    let axis_title = "0 is noise, and 1 is as like people as the data allow".to_owned();
    let chart = RowChart { legend, domain: domain(&rows), axis_title, references: vec![0.0, 1.0], rows };
    let description = format!(
        "Tap a mark to see where that model falls short. Lines are 95% intervals, and a grey band is the range over \
         prompts. * Given people's similarity ratings. {PUBLIC_ITEMS}"
    );

    let mut report = Report::default();
    report.blocks.extend(headline(&ranked).map(Block::Text));
    report.figure(chart.draw(table, description, width));
    for entrant in entrants {
        if let Err(cause) = &entrant.result {
            report.note(entrant.refusal(cause));
        }
    }
    report
}

fn headline(ranked: &[(&Entrant, &Scored)]) -> Option<String> {
    let best_of = |kind| {
        let (entrant, scored) = ranked.iter().find(|(entrant, _)| entrant.reasoner.kind == kind)?;
        Some(format!("{}, scores {}", entrant.reasoner.name, rounded(scored.score, 2)))
    };
    let (formula, language) = (best_of(Kind::Cognitive)?, best_of(Kind::Language)?);
    Some(format!("The best formula, {formula}, and the best language model, {language}."))
}

/// One model's score, its parts, and the tests that stand beside it. A published model has no `answers`.
pub fn entrant_report(
    benchmark: &Benchmark,
    entrant: &Entrant,
    answers: Option<&Subject>,
    beside: &[Beside],
    width: u32,
) -> Report {
    let mut report = Report::default();
    let scored = match &entrant.result {
        Ok(scored) => scored,
        Err(cause) => {
            report.warning(entrant.refusal(cause));
            if let Unranked::Missing(arguments) = cause {
                report.table(arguments_table("benchmark-missing", "The arguments that it lacks", arguments));
            }
            return report;
        }
    };
    report.sentence(format!("On version {VERSION} of the benchmark, {}", entrant.sentence(scored)));
    if !entrant.other_prompts.is_empty() {
        let others = entrant.other_prompts.iter().map(|(prompt, score)| format!("{prompt} {}", rounded(*score, 2)));
        report.text(format!("Under other prompts: {}.", others.collect::<Vec<_>>().join(", ")));
    }
    report.figure(parts(benchmark, entrant, scored, width));
    if !scored.flat_sets.is_empty() {
        let sets = scored.flat_sets.join("”, “");
        report.note(format!("It gives every argument the same strength in “{sets}”. Ordering nothing counts as 0."));
    }
    let mut score = scores_table("The score");
    score.push(score_cells(entrant, scored));
    report.table(Table { is_detail: true, ..score });
    if let Some(subject) = answers {
        report.table(disagreements(benchmark, subject));
    }
    let columns = [("test", "Test"), ("value", "Model"), ("people", "People"), ("measure", "Measure")];
    let mut table = Table::new("beside", "Beside the score: tests that have no ceiling", &columns);
    for Beside { test, measure, value, people } in beside {
        table.push(vec![test.as_str().into(), value.clone(), people.clone(), (*measure).into()]);
    }
    report.table(table);
    if entrant.reasoner.kind != Kind::Cognitive {
        report.note(PUBLIC_ITEMS);
    }
    report
}

fn parts(benchmark: &Benchmark, entrant: &Entrant, scored: &Scored, width: u32) -> Figure {
    let columns = [
        ("set", "Set"),
        ("n", "n"),
        ("spearman", "Spearman"),
        ("ceiling", "Ceiling"),
        ("share", "Share of the ceiling"),
    ];
    let mut table = Table::new("parts", "Where it falls short", &columns).of("model", &entrant.reasoner);
    let mut rows = Vec::new();
    for (set, &fit) in benchmark.sets.iter().zip(&scored.fits) {
        let (title, share, Interval { low, high }) = (set.part.title.as_str(), fit.r / set.ceiling, fit.interval());
        table.push(cells![title, fit.n, fit.r, set.ceiling, share]);
        let label = format!("{title}: {}, where the ceiling is {}", with_interval(fit), rounded(set.ceiling, 2));
        let bar = Interval { low: low / set.ceiling, high: high / set.ceiling };
        let dots = vec![Dot::new(share, entrant.glyph(), label, None).with_bar(bar)];
        rows.push(ChartRow { label: title.to_owned(), note: rounded(share, 2), dots, ..ChartRow::default() });
    }
    let weakest = rows.iter().min_by(|a, b| a.dots[0].value.total_cmp(&b.dots[0].value));
    let description = format!(
        "Its weakest set is “{}”. A specific argument is like lions → tigers, and a general one like lions → all mammals.",
        weakest.map_or("", |row| &row.label)
    );
    let axis_title = "Rank correlation with people, over the set's ceiling".to_owned();
    let chart = RowChart { legend: Vec::new(), domain: domain(&rows), axis_title, references: vec![0.0, 1.0], rows };
    chart.draw(table, description, width)
}

/// The arguments whose places within their set differ most between the model and people.
fn disagreements(benchmark: &Benchmark, subject: &Subject) -> Table {
    let mut placed: Vec<(Argument, f64, f64)> = Vec::new();
    for set in &benchmark.sets {
        let points = Fit::to(&set.part.observations, &subject.responses).points;
        let percentile = |rank: f64| 100.0 * (rank - 0.5) / points.len() as f64;
        let by_model = ranks(points.iter().map(|point| point.model));
        let by_people = ranks(points.iter().map(|point| point.target));
        for (at, point) in points.iter().enumerate() {
            placed.push((point.argument.clone(), percentile(by_model[at]), percentile(by_people[at])));
        }
    }
    placed.sort_by(|a, b| (b.1 - b.2).abs().total_cmp(&(a.1 - a.2).abs()));
    let columns = [("premises", "Premises"), ("conclusion", "Conclusion"), ("model", "Model"), ("people", "People")];
    let title = "Where it most disagrees with people: places within a set, from 0 (weakest) to 100";
    let mut table = Table::new("disagreements", title, &columns);
    for (argument, model, people) in placed.iter().take(DISAGREEMENTS) {
        let mut cells = argument_cells(argument);
        cells.extend([Cell::number(model.round(), 0), Cell::number(people.round(), 0)]);
        table.push_linked(cells, Target::argument(argument, &subject.shown));
    }
    table
}

fn arguments_table(name: &str, title: &str, arguments: &[Argument]) -> Table {
    let columns = [("premises", "Premises"), ("conclusion", "Conclusion"), ("property", "Property")];
    let mut table = Table::new(name, title, &columns);
    for argument in arguments {
        let mut cells = argument_cells(argument);
        cells.push(argument.property().map(ToString::to_string).into());
        table.push(cells);
    }
    table.add_framing(arguments.iter());
    table
}

/// Everything that a model is asked.
pub fn benchmark_items(arguments: &[Argument]) -> Table {
    Table { is_detail: true, ..arguments_table("benchmark-items", "The benchmark's arguments", arguments) }
}
