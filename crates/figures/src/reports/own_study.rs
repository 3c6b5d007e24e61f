//! A class's own study: what models predict, what the class could detect, and what its chatbots said.

use classroom::Chance;
use induction::stats::Correlation;
use studies::design::Design;
use studies::{Observations, Task};

use crate::{Cell, Column, Report, Table, cells};

/// Each model's value for an item, or its mean over the items with one label.
pub struct Predicted<'a> {
    /// If the study has several.
    pub condition: Option<&'a str>,
    pub label: Option<&'a str>,
    pub item: String,
    pub values: Vec<Option<f64>>,
}

/// `models` are names with their origins. The means come first, with a row for each model, so that they fit a phone.
pub fn predictions(models: &[(&str, &str)], task: Task, means: &[Predicted], items: &[Predicted]) -> Report {
    let what = if task == Task::Choice { "preference for the first argument (0.5 is none)" } else { "strength" };
    let mut by_model = Table::new("predictions", format!("Each model's mean {what}"), &[("model", "Model")]);
    for mean in means {
        let names: Vec<&str> = mean.condition.into_iter().chain([mean.label.unwrap_or("All items")]).collect();
        by_model.columns.push(Column::named(&names.join(", ")));
    }
    by_model.add_columns(&[("origin", "Origin")]);
    for (at, &(name, origin)) in models.iter().enumerate().filter(|_| !means.is_empty()) {
        by_model.push(
            [cells![name], means.iter().map(|mean| Cell::strength(mean.values[at])).collect(), cells![origin]].concat(),
        );
    }
    let mut by_item = Table::new("item-predictions", format!("Each item's {what}"), &[("item", "Item")]);
    by_item.columns.extend(models.iter().map(|(name, _)| Column::named(name)));
    by_item.add_columns(&[("condition", "Condition"), ("label", "Label")]);
    for row in items {
        let values = row.values.iter().copied().map(Cell::strength).collect();
        by_item.push([cells![row.item.as_str()], values, cells![row.condition, row.label]].concat());
    }
    let mut report = Report::default();
    report.table(by_model);
    report.table(by_item);
    report
}

pub fn chances(chances: &[Chance], students: usize) -> Table {
    let columns = [("question", "Question"), ("power", "Chance"), ("needed", "People for 80%")];
    let mut table = Table::new("chances", format!("What a class of {students} could detect"), &columns);
    for chance in chances {
        let words = chance.power.map_or("Too few to test".to_owned(), |power| match power {
            0.995.. => "Over 99%: likely".to_owned(),
            0.8.. => format!("{:.0}%: likely", 100.0 * power),
            0.5.. => format!("{:.0}%: could be missed", 100.0 * power),
            _ => format!("{:.0}%: unlikely", 100.0 * power),
        });
        table.push(cells![chance.question.as_str(), words, chance.needed]);
    }
    table
}

/// The replies that students pasted under one name.
pub struct PooledChatbot<'a> {
    pub name: &'a str,
    pub samples: usize,
    pub by_condition: Vec<Observations>,
    /// With the class, over the items that both answered.
    pub agreement: Option<Correlation>,
}

pub fn chatbots(design: &Design, class: &[Observations], chatbots: &[PooledChatbot]) -> Report {
    let mut report = Report::default();
    if chatbots.is_empty() {
        return report;
    }
    let what = match design.task {
        Task::Choice => "The share who chose the first argument",
        Task::Ranking => "Mean place, from 1 for the strongest",
        _ => "Mean rating",
    };
    let columns = [("chatbot", "Chatbot"), ("samples", "Replies"), ("r", "r with the class, over items")];
    let mut overall = Table::new("chatbots", "Each chatbot beside the class", &columns);
    let mut items = Table::new("chatbot-items", what, &[("item", "Item"), ("class", "The class")]);
    for (number, chatbot) in (1..).zip(chatbots) {
        let name = format!("{} (pasted)", chatbot.name);
        overall.push(cells![name.as_str(), chatbot.samples, Cell::number(chatbot.agreement.map(|found| found.r), 2)]);
        items.columns.push(Column::new(&format!("chatbot_{number}"), &name));
    }
    for (at, condition) in design.conditions.iter().enumerate() {
        let place = if design.conditions.len() > 1 { format!("{}: ", condition.name) } else { String::new() };
        for (slot, item) in condition.items.iter().enumerate() {
            let everyone = [class].into_iter().chain(chatbots.iter().map(|chatbot| chatbot.by_condition.as_slice()));
            let means = everyone.map(|in_each| Cell::number(in_each[at].mean_as_given(slot), 2));
            items.push([Cell::from(format!("{place}{}", item.stimulus.in_words()))].into_iter().chain(means).collect());
        }
    }
    report.heading("The class's chatbots");
    report.table(overall);
    report.table(items);
    report.note("Students pasted these replies and named the chatbots. They are not counted among the students, and an unread answer is missing.");
    report
}
