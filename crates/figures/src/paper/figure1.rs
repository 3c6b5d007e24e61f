//! Figure 1: for each phenomenon, how a reasoner's preferences spread over many pairs.

use induction::{Kind, Pair, Phenomenon, list_in_words, named_choices};
use studies::analysis::{Design, Finding, Spread};
use studies::bundled;
use studies::stimuli::VOTERS;

use super::verdicts::{overall, verdicts_in_words};
use super::{PEOPLE, phenomenon_title};
use crate::canvas::{Axis, Glyph, Ink, Key};
use crate::charts::rows::{ChartRow, Dot, RowChart, Violin};
use crate::ids::ReasonerId;
use crate::{Block, Cell, Figure, Subject, Table, Target, ViewName, cells};

const AXIS_TITLE: &str = "Preference for the stronger argument (0.5 is no preference)";

/// Violins are thin when the middle half of each lies this close to 0.5.
const THIN: f64 = 0.05;
/// People show a phenomenon if more of them than this chose the stronger argument. Asymmetry has only 41 of 80.
const CLEAR_MAJORITY: f64 = 0.6;

named_choices! {
    /// What Figure 1's axis spans.
    #[derive(Default)]
    Span, "an axis" {
        /// People's votes too.
        #[default]
        Whole = "whole",
        /// The reasoner's preferences alone.
        Fitted = "fitted",
    }
}

/// A link to the other axis, if the reasoner's violins are too thin to read on the whole one.
pub fn other_axis(subject: &Subject, spreads: &[Spread], span: Span) -> Option<Block> {
    let is_thin = |Spread { shares, .. }: &Spread| {
        [shares.len() / 4, 3 * shares.len() / 4].iter().all(|&at| (shares[at].0 - 0.5).abs() < THIN)
    };
    let view = subject.view(ViewName::Figure1);
    let (label, view) = match span {
        Span::Fitted => ("Show the whole axis, with people".to_owned(), view),
        Span::Whole if 2 * spreads.iter().filter(|spread| is_thin(spread)).count() > spreads.len() => {
            (format!("Fit the axis to {}", subject.name()), view.part(Span::Fitted.name()))
        }
        Span::Whole => return None,
    };
    Some(Block::Link(label, Box::new(Target::View(view))))
}

fn pair_in_words(pair: &Pair) -> String {
    format!("{}, against {}", pair.stronger.in_words(), pair.weaker.in_words())
}

fn violin(subject: &Subject, Spread { shares, median, outline, .. }: &Spread) -> Violin {
    let (reasoner, (_, middle)) = (&subject.responses.reasoner, &shares[shares.len() / 2]);
    let words = format!("median {median:.3} over {} pairs. A middling one: {}", shares.len(), pair_in_words(middle));
    Violin {
        kind: reasoner.kind,
        outline: outline.clone(),
        median: *median,
        label: format!("{}: {words}", reasoner.with_origin()),
        target: Some(Target::pair(middle, &subject.shown)),
    }
}

fn published_violin(subject: &Subject, phenomenon: Option<Phenomenon>) -> Option<Violin> {
    let published = bundled::published().figure1.iter().find(|violin| Some(violin.phenomenon) == phenomenon)?;
    Some(Violin {
        kind: Kind::Language,
        outline: published.outline.clone(),
        median: published.median,
        label: format!("GPT-3 (published): median {:.2} over the authors' generated pairs", published.median),
        target: Some(Target::Classic(published.phenomenon, subject.shown.clone())),
    })
}

/// Table 1's pair: people's votes, and the reasoner's preference if it has one.
fn classic_dots(subject: &Subject, phenomenon: Option<Phenomenon>) -> Vec<Dot> {
    let Some(classic) = phenomenon.and_then(bundled::classic_pair) else { return Vec::new() };
    let (reasoner, words) = (&subject.responses.reasoner, pair_in_words(&classic.pair));
    let target = Some(Target::Classic(classic.phenomenon(), subject.shown.clone()));
    let votes = format!("People (published): {} of {VOTERS} chose {words}", classic.votes);
    let mut dots = vec![Dot::new(classic.share(), PEOPLE, votes, target.clone())];
    if let Some(share) = subject.responses.preference(&classic.pair).share
        && *reasoner != bundled::people().reasoner
    {
        let glyph = Glyph { kind: reasoner.kind, hollow: reasoner.kind == Kind::People };
        dots.push(Dot::new(share, glyph, format!("{}: {share:.3} for {words}", reasoner.with_origin()), target));
    }
    dots
}

fn domain(rows: &[ChartRow], span: Span) -> (f64, f64) {
    let violins = rows.iter().flat_map(|row| &row.violin).flat_map(|violin| &violin.outline).map(|point| point.0);
    let values = violins.chain(rows.iter().flat_map(|row| &row.dots).map(|dot| dot.value));
    if span == Span::Fitted {
        return Axis::padded(values.chain([0.5]));
    }
    let lowest = values.fold(0.4, f64::min);
    ((lowest * 10.0 - 0.1).floor().max(0.0) / 10.0, 1.0)
}

/// GPT-3 with no pairs gets its published violins.
pub fn figure1(subject: &Subject, spreads: &[Spread], findings: &[Finding], width: u32) -> Figure {
    figure1_over(Span::Whole, subject, spreads, findings, width)
}

pub fn figure1_over(span: Span, subject: &Subject, spreads: &[Spread], findings: &[Finding], width: u32) -> Figure {
    let reasoner = &subject.responses.reasoner;
    let is_published = spreads.is_empty() && subject.id == ReasonerId::Gpt3;
    let columns = [
        ("phenomenon", "Phenomenon"),
        ("people_on_table_1", "People on Table 1"),
        ("model_on_table_1", "Model on Table 1"),
        ("median", "Median"),
        ("lowest", "Lowest"),
        ("highest", "Highest"),
        ("share_won", "Share won"),
        ("verdict", "Verdict"),
        ("origin_of_violin", "Origin of violin"),
    ];
    let mut table = Table::new("figure1", format!("Figure 1. {} on each phenomenon", reasoner.name), &columns)
        .of("reasoner", reasoner);
    let mut rows = Vec::new();
    for phenomenon in Phenomenon::ALL.iter().copied().map(Some).chain([None]) {
        let finding = overall(findings, Design::Paper).find(|finding| finding.phenomenon == phenomenon);
        let violin = if is_published {
            published_violin(subject, phenomenon)
        } else {
            spreads.iter().find(|spread| spread.phenomenon == phenomenon).map(|spread| violin(subject, spread))
        };
        let dots = classic_dots(subject, phenomenon);
        if violin.is_none() && finding.is_none() && dots.len() < 2 {
            continue;
        }
        let outline = violin.as_ref().map_or(&[][..], |violin| &violin.outline);
        let (verdict, share_won) =
            (finding.map(Finding::verdict), finding.and_then(|finding| finding.tally.share_won()));
        table.push(cells![
            phenomenon_title(phenomenon),
            dots.first().map(|dot| dot.value),
            dots.get(1).map(|dot| dot.value),
            violin.as_ref().map(|violin| violin.median),
            outline.first().map(|point| point.0),
            outline.last().map(|point| point.0),
            Cell::number(share_won, 2),
            verdict.map(|verdict| Cell::Verdict(verdict, String::new())),
            violin.as_ref().map(|_| if is_published { "published" } else { reasoner.origin.name() }),
        ]);
        let people_show_it = dots.first().is_some_and(|people| people.value > CLEAR_MAJORITY);
        rows.push(ChartRow {
            is_picked_out: people_show_it && violin.as_ref().is_some_and(|violin| violin.median <= 0.5),
            label: phenomenon_title(phenomenon).to_owned(),
            note: verdict.map(|verdict| verdict.to_string()).unwrap_or_default(),
            dots,
            violin,
            ..ChartRow::default()
        });
    }
    let missed: Vec<String> = rows.iter().filter(|row| row.is_picked_out).map(|row| row.label.to_lowercase()).collect();
    let mut description = if is_published {
        format!(
            "Each black bar is a median. Right of the dashed line, GPT-3 leans as people do. In the shaded rows people lean \
             that way and it does not: {}. The shapes are read off the authors' figure, and the dots are computed from their recorded answers.",
            list_in_words(&missed)
        )
    } else if reasoner.kind == Kind::Cognitive {
        "The SCM chose the generated pairs, so a cognitive model's violins are no evidence for it. The dots are a fair test. With the Leuven norms, \
         they use stand-ins: magpie for bluejay, duck for goose, falcon for hawk, and monkey for gorilla and orangutan.".to_owned()
    } else {
        format!(
            "Each verdict sets {}'s wins beside what chance would give on the same pairs. {}",
            reasoner.name,
            verdicts_in_words(overall(findings, Design::Paper))
        )
    };
    let origin = if is_published { "published" } else { reasoner.origin.name() };
    let mut legend = vec![Key::Dot(PEOPLE, "People, Table 1 (published)".to_owned())];
    legend.extend(
        rows.iter()
            .find_map(|row| row.dots.get(1))
            .map(|dot| Key::Dot(dot.glyph, format!("{}, Table 1 ({})", reasoner.name, reasoner.origin))),
    );
    legend.push(Key::Area(Ink::Of(reasoner.kind), format!("Many pairs, with median ({origin})")));
    if !missed.is_empty() {
        legend.push(Key::Area(Ink::Muted, "Rows where it misses what people show".to_owned()));
    }
    if span == Span::Fitted {
        // People's votes lie beyond such an axis, and at its edge they would mislead.
        legend.remove(0);
        rows.iter_mut().for_each(|row| row.dots.retain(|dot| dot.glyph != PEOPLE));
        description +=
            " The axis is fitted to these preferences, so small ones look large. People's votes are in the data table.";
    }
    RowChart { legend, domain: domain(&rows, span), axis_title: AXIS_TITLE.to_owned(), references: vec![0.5], rows }
        .draw(table, description, width)
}

/// One phenomenon with a dot for every pair, to show what a violin is made of.
pub fn one_violin(subject: &Subject, spread: &Spread, width: u32) -> Figure {
    let reasoner = &subject.responses.reasoner;
    let shares = &spread.shares;
    let mut table = Table::new(
        "violin",
        format!(
            "{} on {} pairs that test {}",
            reasoner.name,
            shares.len(),
            phenomenon_title(spread.phenomenon).to_lowercase()
        ),
        &[
            ("stronger_argument", "Stronger argument"),
            ("weaker_argument", "Weaker argument"),
            ("preference", "Preference"),
        ],
    )
    .of("reasoner", reasoner);
    let mut swarm = Vec::new();
    for &(share, ref pair) in shares {
        let target = Target::pair(pair, &subject.shown);
        table.push_linked(cells![pair.stronger.in_words(), pair.weaker.in_words(), share], target.clone());
        let label = format!("{share:.3} for {}", pair_in_words(pair));
        swarm.push(Dot::new(share, Glyph::solid(reasoner.kind), label, Some(target)));
    }
    let description = format!(
        "Each dot is one pair. {} of the {} lie right of 0.5, where {} prefers the same argument as the SCM. The shape is widest where the dots crowd, and the bar is their median.",
        shares.iter().filter(|share| share.0 > 0.5).count(),
        shares.len(),
        reasoner.name
    );
    let reach = shares.iter().map(|share| (share.0 - 0.5).abs() * 1.1).fold(0.02, f64::max).min(0.5);
    let rows = vec![ChartRow { swarm, violin: Some(violin(subject, spread)), ..ChartRow::default() }];
    let legend = vec![Key::Dot(Glyph::solid(reasoner.kind), format!("One pair, {}", reasoner.with_origin()))];
    RowChart {
        legend,
        domain: (0.5 - reach, 0.5 + reach),
        axis_title: AXIS_TITLE.to_owned(),
        references: vec![0.5],
        rows,
    }
    .draw(table, description, width)
}
