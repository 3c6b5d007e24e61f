//! A chatbot whose replies were pasted in, beside people and the SCM.

use induction::Kind;
use induction::digits::rounded;
use induction::stats::{Correlation, Interval};
use studies::Task;

use crate::canvas::{Glyph, Key};
use crate::charts::rows::{ChartRow, Dot, RowChart};
use crate::paper::with_interval;
use crate::{Cell, Column, Figure, Report, Row, Table, Target, cells};

const PASTED: &str = "pasted";

/// An item, or the mean of those with one label. Values run from 0 to 1.
#[derive(Clone)]
pub struct Compared {
    pub condition: Option<String>,
    pub label: String,
    pub target: Option<Target>,
    pub people: Option<f64>,
    pub scm: Option<f64>,
    /// In the order of [`PastedResults::names`].
    pub chatbots: Vec<Option<f64>>,
}

/// How the first chatbot goes with people or with the SCM, over the items that both have.
pub enum Agreement {
    /// Answers on the other's side, and answers in all.
    Choices(usize, usize),
    Strengths(Correlation),
}

pub struct PastedResults {
    pub task: Task,
    /// The first is drawn.
    pub names: Vec<String>,
    /// Each with its origin.
    pub people: Option<String>,
    pub scm: String,
    pub drawn: Vec<Compared>,
    pub items: Vec<Compared>,
    /// With people, and with the SCM.
    pub agreements: [Option<Agreement>; 2],
    /// Of the first chatbot: its replies, the answers missing from them, and its choices of A among all its choices.
    pub replies: usize,
    pub missing: usize,
    pub chose_a: (usize, usize),
}

impl PastedResults {
    pub fn report(&self, width: u32) -> Report {
        let mut report = Report::default();
        report.text(self.finding());
        report.figure(self.figure(width));
        report.note(match self.replies {
            1 => "This is one reply. It shows what the chatbot said this once, and not what it usually says. Ask again in a \
                  new chat to see how far it varies."
                .to_owned(),
            count => format!(
                "These are means over {count} replies, which show a direction and test nothing. The questions in one chat \
                 can sway each other."
            ),
        });
        if self.items.len() > self.drawn.len() {
            report.table(self.table("chatbot-items", "Item by item", &self.items));
        }
        report
    }

    fn finding(&self) -> String {
        let name = format!("{} ({PASTED})", self.names[0]);
        let mut sentences = Vec::new();
        for (agreement, whom) in self.agreements.iter().zip(["most people", "the SCM"]) {
            let subject = if sentences.is_empty() { name.as_str() } else { "It" };
            sentences.extend(agreement.as_ref().map(|agreement| match agreement {
                Agreement::Choices(same, all) => format!("{subject} sided with {whom} in {same} of {all} choices."),
                Agreement::Strengths(fit) => {
                    format!(
                        "{subject} correlates with {} at {}.",
                        whom.trim_start_matches("most "),
                        with_interval(*fit)
                    )
                }
            }));
        }
        match (self.chose_a, &self.items[..]) {
            ((first, all @ 1..), _) => {
                sentences.push(format!(
                    "A coin would manage about half. It picked the argument shown as A {first} of {all} times."
                ));
            }
            (_, [only]) => sentences.extend(only.chatbots[0].map(|strength| {
                let scm = only.scm.map(|scm| format!(", and the SCM {}", rounded(scm, 2))).unwrap_or_default();
                format!("On a scale from 0 to 1, {name} gives {}{scm}.", rounded(strength, 2))
            })),
            _ if sentences.is_empty() => {
                sentences.push(format!("Here is {name}. These answers are too few or too alike for a correlation."))
            }
            _ => {}
        }
        for rows in self.drawn.chunk_by(|one, next| one.condition == next.condition) {
            if let Some(condition) =
                rows[0].condition.as_ref().filter(|_| rows.iter().all(|row| row.chatbots[0].is_none()))
            {
                sentences.push(format!("It has yet to be asked in the condition “{condition}”."));
            }
        }
        match self.missing {
            0 => {}
            1 => sentences.push("1 answer is missing, and is left out.".to_owned()),
            count => sentences.push(format!("{count} answers are missing, and are left out.")),
        }
        sentences.join(" ")
    }

    fn table(&self, name: &str, title: &str, rows: &[Compared]) -> Table {
        let mut table = Table::new(name, title, &[("item", "Item")]);
        let numbered = (1..).zip(&self.names);
        table
            .columns
            .extend(numbered.map(|(at, name)| Column::new(&format!("chatbot_{at}"), &format!("{name} ({PASTED})"))));
        table.columns.extend(self.people.iter().map(|people| Column::new("people", people)));
        table.columns.push(Column::new("scm", &self.scm));
        table.whose.extend(
            (1..).zip(&self.names).map(|(at, name)| (format!("chatbot_{at}_name"), format!("{name} ({PASTED})"))),
        );
        for row in rows {
            let place = row.condition.as_ref().map(|condition| format!("{condition}: ")).unwrap_or_default();
            let values = row.chatbots.iter().copied().chain(self.people.as_ref().map(|_| row.people)).chain([row.scm]);
            let cells = cells![place + &row.label].into_iter().chain(values.map(|value| Cell::number(value, 2)));
            table.rows.push(Row { cells: cells.collect(), target: row.target.clone() });
        }
        table
    }

    fn figure(&self, width: u32) -> Figure {
        let chatbot = format!("{} ({PASTED})", self.names[0]);
        let whose = [
            (Kind::Language, Some(&chatbot)),
            (Kind::People, self.people.as_ref()),
            (Kind::Cognitive, Some(&self.scm)),
        ];
        let mut rows = Vec::new();
        for (at, row) in self.drawn.iter().enumerate() {
            let dot = |((kind, name), value): (&(Kind, Option<&String>), Option<f64>)| {
                let (value, name) = (value?, (*name)?);
                let dot =
                    Dot::new(value, Glyph::solid(*kind), format!("{name}: {}", rounded(value, 2)), row.target.clone());
                // A bar of no length gives each dot a lane, so that equal values do not hide each other.
                Some(dot.with_bar(Interval { low: value, high: value }))
            };
            let is_new_condition = at == 0 || self.drawn[at - 1].condition != row.condition;
            rows.push(ChartRow {
                heading: row.condition.clone().filter(|_| is_new_condition),
                label: row.label.clone(),
                note: if row.chatbots[0].is_none() { "no answer" } else { "" }.to_owned(),
                dots: whose.iter().zip([row.chatbots[0], row.people, row.scm]).filter_map(dot).collect(),
                ..ChartRow::default()
            });
        }
        let (axis_title, description, references) = match self.task {
            Task::Choice => (
                "Preference for the argument that theory says people favour",
                "The chatbot's dot is the share of its choices, and the SCM's is a ratio of two strengths. Compare only which side of 0.5 they are on.",
                vec![0.5],
            ),
            Task::Ranking => (
                "From the weakest to the strongest",
                "The chatbot's places are spread evenly from 0 to 1. Compare only the order of the rows.",
                Vec::new(),
            ),
            _ => (
                "Strength",
                "The chatbot's ratings are moved from 1–7 to 0–1. Each reasoner uses the scale in its own way, so compare how the dots move between rows.",
                Vec::new(),
            ),
        };
        let legend =
            whose.iter().filter_map(|&(kind, name)| Some(Key::Dot(Glyph::solid(kind), name?.clone()))).collect();
        let others = if self.names.len() > 1 { " The data table has your other chatbots." } else { "" };
        let table = self.table(
            "chatbot",
            &format!("{} beside {}the SCM", self.names[0], if self.people.is_some() { "people and " } else { "" }),
            &self.drawn,
        );
        RowChart { legend, domain: (0.0, 1.0), axis_title: axis_title.to_owned(), references, rows }.draw(
            table,
            format!("{description} The SCM is psychologists' Similarity-Coverage Model.{others}"),
            width,
        )
    }
}
