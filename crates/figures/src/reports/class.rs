//! A class's own Figure 1, and one student's answers beside everyone else's.

use classroom::LabResult;
use induction::digits::rounded;
use induction::stats::Correlation;
use induction::{Alpha, Kind, Phenomenon};
use studies::analysis::Votes;
use studies::stimuli::ClassicPair;
use studies::{Observations, Trials, bundled};

use crate::canvas::{Glyph, Key};
use crate::charts::rows::{ChartRow, Dot, RowChart};
use crate::charts::scatter;
use crate::charts::scatter::{Panel, ScatterPoint, Trend};
use crate::paper::{PEOPLE, range};
use crate::{Cell, Column, Figure, Report, Subject, Table, Target, cells};

const OSHERSON: Glyph = Glyph { kind: Kind::People, hollow: true };

/// The SCM's fit to a ranking at each α. It is empty if nobody ranked.
pub type AlphaCurve = [(Alpha, Correlation)];

/// Some people beside Osherson's participants, on one row of Table 1.
pub struct Replication<'a> {
    pub classic: &'a ClassicPair,
    pub class: Votes,
    pub osherson: Votes,
    /// How often this many people give a clear majority, if they are like his.
    pub power: Option<f64>,
}

pub fn replication(rows: &[Replication], width: u32) -> Report {
    let mut report = Report::from(class_figure(rows, width));
    let size = rows.iter().map(|row| row.class.voters).max().unwrap_or_default();
    let power =
        |phenomenon: Phenomenon| Some(100.0 * rows.iter().find(|row| row.classic.phenomenon() == phenomenon)?.power?);
    let quoted =
        [Phenomenon::Similarity, Phenomenon::DiversityGeneral, Phenomenon::DiversitySpecific, Phenomenon::Asymmetry];
    if let [Some(similarity), Some(general), Some(specific), Some(asymmetry)] = quoted.map(power) {
        report.note(format!(
            "What a class of {size} can detect, if it is like Osherson's 80: a clear majority (p < 0.05) for similarity \
             {similarity:.0}% of the time, for general diversity {general:.0}%, and for specific diversity {specific:.0}%. \
             Asymmetry will not replicate: his people split 41 to 39, which gives {asymmetry:.0}%."
        ));
    }
    report
}

fn class_figure(votes: &[Replication], width: u32) -> Figure {
    let columns = [
        ("phenomenon", "Phenomenon"),
        ("votes", "Votes"),
        ("students", "Students"),
        ("share", "Share"),
        ("95_low", "95% low"),
        ("95_high", "95% high"),
        ("p", "p"),
        ("osherson_s_share", "Osherson's share"),
        ("chance_of_detecting", "Chance of detecting"),
    ];
    let mut table = Table::new("class-figure1", "Your class's Figure 1", &columns);
    let (mut rows, mut clear) = (Vec::new(), Vec::new());
    for &Replication { classic, class, osherson, power } in votes {
        let phenomenon = classic.phenomenon();
        let (title, interval, count) =
            (phenomenon.title(), class.interval, format!("{} of {}", class.won, class.voters));
        let (p, power) = (super::fits::p_cell(class.p), Cell::number(power, 2));
        table.push(cells![
            title,
            class.won,
            class.voters,
            class.share(),
            interval.low,
            interval.high,
            p,
            osherson.share(),
            power
        ]);
        let target = Some(Target::classic(phenomenon));
        let theirs = format!("Osherson's people (published): {} of {}", osherson.won, osherson.voters);
        let dots = vec![
            Dot::new(class.share(), PEOPLE, format!("Your class: {count} ({})", range(interval)), target.clone())
                .with_bar(interval),
            Dot::new(osherson.share(), OSHERSON, theirs, target).with_bar(osherson.interval),
        ];
        clear.extend((interval.low > 0.5).then(|| title.to_lowercase()));
        rows.push(ChartRow { label: title.to_owned(), note: count, dots, ..ChartRow::default() });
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

pub fn alpha_figure(curve: &AlphaCurve, rankers: usize, width: u32) -> Figure {
    let mut table =
        Table::new("class-alpha", "The SCM's fit to the ranking, over α", &[("alpha", "Alpha"), ("r", "r")]);
    let mut points = Vec::new();
    for (alpha, fit) in curve {
        table.push(cells![Cell::number(alpha.value(), 2), fit.r]);
        points.push(ScatterPoint {
            at: (alpha.value(), fit.r),
            label: format!("α = {alpha}: r = {}", rounded(fit.r, 3)),
            target: None,
            class: None,
        });
    }
    let best = curve.iter().max_by(|a, b| a.1.r.total_cmp(&b.1.r));
    let description = best.map(|(alpha, fit)| match rounded(fit.r, 2) {
        r if fit.r <= 0.0 => format!("The SCM does not fit this ranking at any α: r is at most {r}."),
        r => format!("The best α is {alpha}, with r = {r}. So few arguments pin α down only loosely."),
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
        classes: Vec::new(),
        trend: Trend::Curve,
        points,
    };
    scatter::draw(&[panel], table, description.unwrap_or_default(), width)
}

fn phenomenon_column(phenomenon: Phenomenon) -> Column {
    Column::new(&phenomenon.name().replace("nonm", "non-m").replace('-', "_"), phenomenon.title())
}

/// A row for each person, and a column for each item of each part.
pub fn each_person(parts: &[&Observations]) -> Table {
    let title = "Each student (1 is the stronger argument; rank 1 is the strongest)";
    let mut table = Table::new("class-responses", title, &[("student", "Student")]);
    let all_trials = || parts.iter().filter_map(|part| Some((*part, part.trials.as_deref()?)));
    let people = all_trials().map(|(_, trials)| trials.participants.len()).max().unwrap_or_default();
    let mut rows: Vec<Vec<Cell>> = (1..=people).map(|number| cells![number]).collect();
    for (part, trials) in all_trials() {
        let first_column = table.columns.len();
        for stimulus in part.stimuli() {
            let premises = stimulus.argument().joined_premises();
            table.columns.push(match stimulus.pair().and_then(|pair| pair.phenomenon) {
                Some(phenomenon) => phenomenon_column(phenomenon),
                None => {
                    Column::new(&format!("rank_of_{}", premises.replace(" + ", "_")), &format!("Rank of {premises}"))
                }
            });
        }
        rows.iter_mut().for_each(|row| row.resize(table.columns.len(), Cell::Empty));
        let Trials { item_of_trial, participant_of_trial, rating_of_trial, .. } = trials;
        for ((&item, participant), rating) in item_of_trial.iter().zip(participant_of_trial).zip(rating_of_trial) {
            let Some(participant) = *participant else { continue };
            let given = rating.map(|share| trials.on_scale(share).round());
            rows[participant as usize][first_column + item as usize] = Cell::number(given, 0);
        }
    }
    rows.into_iter().for_each(|row| table.push(row));
    table
}

/// How far each of `others` leans toward the argument that this student chose, and their own fit over α if they ranked.
pub fn student_figure(result: &LabResult, others: &[Subject], curve: &AlphaCurve, width: u32) -> Report {
    let mut table = Table::new(
        "your-results",
        "How far others lean toward your choices",
        &[("phenomenon", "Phenomenon"), ("you_chose", "You chose")],
    );
    table.columns.extend(others.iter().map(|other| Column::named(other.name())));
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
                target: Some(Target::Classic(classic.phenomenon(), other.shown.clone())),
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
    report.figure(alpha_figure(curve, 1, width));
    report
}
