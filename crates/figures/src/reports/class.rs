//! A class's own Figure 1, and one student's answers beside everyone else's.

use induction::analysis::alpha_curve;
use induction::lab::{ClassResults, LabResult, ranking_block};
use induction::stats::{exact_interval, sign_test, sign_test_power};
use induction::stimuli::VOTERS;
use induction::{Kind, Norms, Phenomenon, bundled};

use crate::canvas::{Glyph, Key};
use crate::charts::rows::{ChartRow, Dot, RowChart};
use crate::charts::scatter::{self, Panel, ScatterPoint, Trend};
use crate::paper::{PEOPLE, range};
use crate::table::rounded;
use crate::{Cell, Figure, Report, Subject, Table, Target, cells};

const OSHERSON: Glyph = Glyph { kind: Kind::People, hollow: true };

pub fn class_report(class: &ClassResults, width: u32) -> Report {
    let mut report = Report::default();
    let size = class.results.len();
    if size == 0 {
        return report;
    }
    report.figure(class_figure(class, width));
    let power = |phenomenon: Phenomenon| {
        100.0 * sign_test_power(size, bundled::table1()[phenomenon as usize].share()).unwrap_or(f64::NAN)
    };
    report.note(format!(
        "What a class of {size} can detect, if it is like Osherson's 80: a clear majority (p < 0.05) for similarity {:.0}% of the time, for general \
         diversity {:.0}%, and for specific diversity {:.0}%. Asymmetry will not replicate: his people split 41 to 39, which gives {:.0}%.",
        power(Phenomenon::Similarity),
        power(Phenomenon::DiversityGeneral),
        power(Phenomenon::DiversitySpecific),
        power(Phenomenon::Asymmetry)
    ));
    report.figure(alpha_figure(class, width));
    report.table(responses(class));
    report
}

fn class_figure(class: &ClassResults, width: u32) -> Figure {
    let size = class.results.len();
    let columns = [
        "Phenomenon",
        "Votes",
        "Students",
        "Share",
        "95% low",
        "95% high",
        "p",
        "Osherson's share",
        "Chance of detecting",
    ];
    let mut table = Table::new("class-figure1", "Your class's Figure 1", &columns);
    let (mut rows, mut clear) = (Vec::new(), Vec::new());
    for (row, classic) in bundled::table1().iter().enumerate() {
        let (votes, title) = (class.votes(row), classic.phenomenon().title());
        let (share, interval) = (votes as f64 / size as f64, exact_interval(votes, size));
        let power = Cell::number(sign_test_power(size, classic.share()), 2);
        table.push(cells![
            title,
            votes,
            size,
            share,
            interval.low,
            interval.high,
            Cell::number(sign_test(votes, size - votes), 4),
            classic.share(),
            power
        ]);
        let dot = |value, glyph, bar, label| Dot {
            value,
            glyph,
            error_bar: Some(bar),
            label,
            target: Some(Target::Classic(classic.phenomenon())),
        };
        let dots = vec![
            dot(share, PEOPLE, interval, format!("Your class: {votes} of {size} ({})", range(interval))),
            dot(
                classic.share(),
                OSHERSON,
                exact_interval(classic.votes, VOTERS),
                format!("Osherson's people (published): {} of {VOTERS}", classic.votes),
            ),
        ];
        clear.extend((interval.low > 0.5).then(|| title.to_lowercase()));
        rows.push(ChartRow {
            label: title.to_owned(),
            note: format!("{votes} of {size}"),
            dots,
            ..ChartRow::default()
        });
    }
    let description = if clear.is_empty() {
        "No phenomenon has a majority whose whole interval lies above 0.5.".to_owned()
    } else {
        format!("The class clearly shows {}.", induction::list_in_words(&clear))
    };
    let legend = vec![
        Key::Dot(PEOPLE, "Your class".to_owned()),
        Key::Dot(OSHERSON, "Osherson's 80 people (published)".to_owned()),
    ];
    let axis_title = "Share who chose the stronger argument, with its exact 95% interval".to_owned();
    RowChart { legend, domain: (0.0, 1.0), axis_title, references: vec![0.5], rows }.draw(table, description, width)
}

/// The SCM's fit to the class's mean ranks at each α. It has no rows if nobody ranked.
fn alpha_figure(class: &ClassResults, width: u32) -> Figure {
    let ranks = class.mean_ranks();
    let curve = alpha_curve(
        Norms::Osherson.similarities(),
        &ranks.iter().map(|(argument, rank)| (argument, *rank)).collect::<Vec<_>>(),
    );
    let mut table = Table::new("class-alpha", "The SCM's fit to the ranking, over α", &["Alpha", "r"]);
    let mut points = Vec::new();
    for (alpha, fit) in &curve {
        table.push(cells![Cell::number(alpha.value(), 2), fit.r]);
        points.push(ScatterPoint {
            at: (alpha.value(), fit.r),
            label: format!("α = {alpha}: r = {}", rounded(fit.r, 3)),
            target: None,
        });
    }
    let best = curve.iter().max_by(|a, b| a.1.r.total_cmp(&b.1.r));
    let rankers = class.results.iter().filter(|result| result.ranking.is_some()).count();
    let description = best.map(|(alpha, fit)| match rounded(fit.r, 2) {
        r if fit.r <= 0.0 => format!("The SCM does not fit this ranking at any α: r is at most {r}."),
        r => format!("The best α is {alpha}, with r = {r}. Eight arguments pin α down only loosely."),
    });
    let panel = Panel {
        title: "From all coverage (0) to all similarity (1)".to_owned(),
        subtitle: if rankers == 1 {
            "One student's ranking".to_owned()
        } else {
            format!("Mean ranks of {rankers} students")
        },
        x_title: "α".to_owned(),
        y_title: "Correlation with the SCM (computed)".to_owned(),
        kind: Kind::Cognitive,
        trend: Trend::Curve,
        points,
    };
    scatter::draw(&[panel], table, description.unwrap_or_default(), width)
}

fn responses(class: &ClassResults) -> Table {
    let mut table = Table::new(
        "class-responses",
        "Each student (1 is the stronger argument; rank 1 is the strongest)",
        &["Student"],
    );
    table.columns.extend(Phenomenon::ALL.iter().map(|phenomenon| phenomenon.title().to_owned()));
    let has_ranks = class.results.iter().any(|result| result.ranking.is_some());
    let ranked: Vec<(induction::Argument, u8)> = ranking_block().into_iter().zip(0..).filter(|_| has_ranks).collect();
    table.columns.extend(ranked.iter().map(|(argument, _)| format!("Rank of {}", argument.joined_premises())));
    for (at, result) in class.results.iter().enumerate() {
        let choices = result.chose_stronger.iter().map(|&chose| Cell::from(usize::from(chose)));
        let ranks = ranked.iter().map(|(_, number)| {
            Cell::from(result.ranking.and_then(|ranking| Some(ranking.iter().position(|ranked| ranked == number)? + 1)))
        });
        table.push([Cell::from(at + 1)].into_iter().chain(choices).chain(ranks).collect());
    }
    table
}

/// How far each of `others` leans toward the argument that this student chose, and their own fit over α if they ranked.
pub fn student_figure(result: &LabResult, others: &[Subject], width: u32) -> Report {
    let mut table = Table::new("your-results", "How far others lean toward your choices", &["Phenomenon", "You chose"]);
    table.columns.extend(others.iter().map(|other| other.name().to_owned()));
    let mut agreements = vec![0; others.len()];
    let mut rows = Vec::new();
    for (classic, &chose_stronger) in bundled::table1().iter().zip(&result.chose_stronger) {
        let chosen = classic.pair.arguments()[usize::from(!chose_stronger)].in_words();
        let toward = |other: &Subject| {
            other
                .responses
                .preference(&classic.pair)
                .share
                .map(|share| if chose_stronger { share } else { 1.0 - share })
        };
        table.push(
            [
                cells![classic.phenomenon().title(), chosen.as_str()],
                others.iter().map(|other| toward(other).into()).collect(),
            ]
            .concat(),
        );
        let mut dots = Vec::new();
        for (at, other, value) in others.iter().enumerate().filter_map(|(at, other)| Some((at, other, toward(other)?)))
        {
            agreements[at] += usize::from(value > 0.5);
            let label = format!("{}: {value:.3} for your choice, {chosen}", other.responses.reasoner.with_origin());
            // A bar back to 0.5 makes a small lean visible, and gives each reasoner its own lane.
            let error_bar = Some(induction::stats::Interval { low: value.min(0.5), high: value.max(0.5) });
            dots.push(Dot {
                value,
                glyph: Glyph::solid(other.responses.reasoner.kind),
                error_bar,
                label,
                target: Some(Target::Classic(classic.phenomenon())),
            });
        }
        rows.push(ChartRow { label: classic.phenomenon().title().to_owned(), dots, ..ChartRow::default() });
    }
    let counts: Vec<String> =
        others.iter().zip(agreements).map(|(other, count)| format!("{} ({count})", other.name())).collect();
    let description = format!(
        "Pairs, of eleven, on which each agrees with you: {}. This is not a score: no answer is wrong.",
        induction::list_in_words(&counts)
    );
    let legend = others
        .iter()
        .map(|other| Key::Dot(Glyph::solid(other.responses.reasoner.kind), other.responses.reasoner.with_origin()))
        .collect();
    let chart = RowChart {
        legend,
        domain: (0.0, 1.0),
        axis_title: "Left of 0.5 disagrees with you; right of it agrees".to_owned(),
        references: vec![0.5],
        rows,
    };
    let mut report = Report::from(chart.draw(table, description, width));
    report.figure(alpha_figure(&ClassResults { results: vec![*result], problems: Vec::new() }, width));
    report
}
