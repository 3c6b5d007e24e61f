//! Each phenomenon's verdict against null reasoners: in words, as a table and as a figure.

use induction::{Phenomenon, list_in_words};
use studies::analysis::{Design, Finding, Verdict};

use super::{phenomenon_title, range};
use crate::canvas::{Glyph, Ink, Key};
use crate::charts::rows::{ChartRow, Dot, RowChart};
use crate::{Cell, Figure, Subject, Table, Target, cells};

pub(super) fn overall(findings: &[Finding], design: Design) -> impl Iterator<Item = &Finding> + Clone {
    findings.iter().filter(move |finding| finding.class.is_none() && finding.design == design)
}

/// "Shows: …. Reverses: …."
pub(super) fn verdicts_in_words<'a>(findings: impl Iterator<Item = &'a Finding> + Clone) -> String {
    let sentence = |&verdict: &Verdict| {
        let titles: Vec<String> = findings
            .clone()
            .filter(|finding| finding.verdict() == verdict)
            .map(|finding| phenomenon_title(finding.phenomenon).to_lowercase())
            .collect();
        (!titles.is_empty()).then(|| format!("{}: {}.", induction::capitalise(verdict.name()), list_in_words(&titles)))
    };
    Verdict::ALL.iter().filter_map(sentence).collect::<Vec<_>>().join(" ")
}

/// Every finding, overall and by class.
pub fn verdict_table<'a>(
    name: &str,
    title: impl Into<String>,
    findings: impl IntoIterator<Item = &'a Finding>,
) -> Table {
    let columns = [
        ("phenomenon", "Phenomenon"),
        ("design", "Design"),
        ("class", "Class"),
        ("verdict", "Verdict"),
        ("share_won", "Share won"),
        ("null_low", "Null low"),
        ("null_high", "Null high"),
        ("won", "Won"),
        ("lost", "Lost"),
        ("tied", "Tied"),
        ("missing", "Missing"),
        ("saturated", "Saturated"),
        ("median_preference", "Median preference"),
    ];
    let mut table = Table::new(name, title, &columns);
    for finding in findings {
        let (tally, null) = (finding.tally, finding.null_range);
        table.push(cells![
            finding.phenomenon.map_or("other", Phenomenon::name),
            finding.design.name(),
            finding.class.as_ref().map_or("all", |class| class.name()),
            Cell::Verdict(finding.verdict(), String::new()),
            Cell::number(tally.share_won(), 2),
            Cell::number(null.map(|null| null.low), 2),
            Cell::number(null.map(|null| null.high), 2),
            tally.won,
            tally.lost,
            tally.tied,
            tally.missing,
            tally.saturated,
            finding.median_preference,
        ]);
    }
    table
}

/// The share of pairs won, beside the range that null reasoners reach.
pub fn verdict_figure(subject: &Subject, findings: &[Finding], width: u32) -> Figure {
    let reasoner = &subject.responses.reasoner;
    let mut rows = Vec::new();
    for (design, heading, unit) in [
        (Design::Paper, None, "pairs"),
        (Design::Crossed, Some("Crossed design, where a liking for words cancels out"), "sets"),
    ] {
        for (at, finding) in overall(findings, design).enumerate() {
            let (title, tally) = (phenomenon_title(finding.phenomenon), finding.tally);
            let dot = tally.share_won().zip(finding.null_range).map(|(value, null)| Dot {
                value,
                glyph: Glyph::solid(reasoner.kind),
                error_bar: None,
                label: format!(
                    "{title}: won {} {unit}, lost {}, tied {}, missing {}. Null reasoners win {}",
                    tally.won,
                    tally.lost,
                    tally.tied,
                    tally.missing,
                    range(null)
                ),
                target: finding.phenomenon.map(|phenomenon| Target::Classic(phenomenon, subject.shown.clone())),
            });
            rows.push(ChartRow {
                heading: heading.filter(|_| at == 0).map(str::to_owned),
                label: title.to_owned(),
                note: finding.verdict().to_string(),
                dots: dot.into_iter().collect(),
                band: finding.null_range,
                ..ChartRow::default()
            });
        }
    }
    let crossed = Some(verdicts_in_words(overall(findings, Design::Crossed))).filter(|words| !words.is_empty());
    let description = verdicts_in_words(overall(findings, Design::Paper))
        + &crossed.map(|words| format!(" In the crossed design: {}", words.to_lowercase())).unwrap_or_default();
    let legend = vec![
        Key::Dot(Glyph::solid(reasoner.kind), reasoner.with_origin()),
        Key::Area(Ink::Muted, "Central 95% of 1,000 null reasoners (computed)".to_owned()),
    ];
    let table = verdict_table(
        "verdicts",
        format!("Verdicts for {}", reasoner.name),
        findings.iter().filter(|finding| finding.class.is_none()),
    )
    .of("reasoner", reasoner);
    RowChart {
        legend,
        domain: (0.0, 1.0),
        axis_title: "Share won by the stronger argument, ties apart".to_owned(),
        references: vec![0.5],
        rows,
    }
    .draw(table, description, width)
}
