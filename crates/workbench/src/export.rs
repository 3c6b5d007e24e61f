//! A dataset as a table that reads back in, or as its own kind of file.

use figures::{Cell, Shown, Table, cells, paper};
use induction::stored::Stored;
use induction::{Argument, Category, Kind, Pair, Similarities, Taxonomy};
use studies::dataset::{Content, Dataset};
use studies::{Observations, Observed, Task, Trials};

use crate::protocol::File;
use crate::{Stop, Workbench};

/// The dataset's first `max_rows` rows, with its ratings pooled.
pub(crate) fn table(dataset: &Dataset, max_rows: usize) -> Table {
    let with_columns = |columns: &[(&str, &str)], rows: &mut dyn Iterator<Item = Vec<Cell>>| {
        let mut table = Table::new(&dataset.name, dataset.summary(), columns);
        rows.take(max_rows).for_each(|row| table.push(row));
        table
    };
    let similarities = |table: &Similarities| {
        let columns = [
            ("item_1", "Item 1"),
            ("item_2", "Item 2"),
            ("similarity", "Similarity"),
            ("class_1", "Class 1"),
            ("class_2", "Class 2"),
        ];
        let width = if has_own_classes(table.taxonomy()) { 5 } else { 3 };
        let row = |(a, b, similarity): (&Category, &Category, f64)| {
            let mut row = cells![a.to_string(), b.to_string(), similarity];
            if width > row.len() {
                row.extend([a, b].map(|item| Cell::from(table.taxonomy().class_of(item).map(Category::name))));
            }
            row
        };
        with_columns(&columns[..width], &mut table.pairs().map(row))
    };
    let mut table = match &dataset.content {
        Content::Observations(found) if found.task == Task::Choice => {
            let pairs: Vec<Pair> = found.pairs().take(max_rows).cloned().collect();
            let mut table = paper::pairs_table(&dataset.name, dataset.summary(), &pairs, &Shown::default());
            if found.is_answered() {
                table.add_columns(&[("rating", "Rating")]);
                table
                    .rows
                    .iter_mut()
                    .zip(&found.items)
                    .for_each(|(row, observed)| row.cells.push(observed.mean.into()));
            }
            table
        }
        Content::Observations(found) if found.is_answered() => {
            let row = |one: &Observed| [words(one.item.stimulus.argument()), cells![one.mean, one.count]].concat();
            with_columns(
                &[("premises", "Premises"), ("conclusion", "Conclusion"), ("rating", "Rating"), ("count", "Count")],
                &mut found.items.iter().map(row),
            )
        }
        Content::Similarities(table) => similarities(table),
        Content::Representation(representation) => similarities(&representation.leuven),
        Content::Taxonomy(taxonomy) => {
            let mut rows = taxonomy
                .memberships()
                .into_iter()
                .map(|row| cells![row.name.name(), row.class.as_ref().map(Category::name)]);
            with_columns(&[("item", "Item"), ("class", "Class")], &mut rows)
        }
        Content::Run(run) => {
            let mut rows = run.answers.iter().map(|record| {
                [words(&record.shown.first), cells![record.answer.score(run.setup.prompt.reading()).strength()]]
                    .concat()
            });
            with_columns(&[("premises", "Premises"), ("conclusion", "Conclusion"), ("strength", "Strength")], &mut rows)
        }
        _ => with_columns(
            &[("premises", "Premises"), ("conclusion", "Conclusion")],
            &mut dataset.arguments().into_iter().map(words),
        ),
    };
    match &dataset.content {
        Content::Run(run) => table.add_framing(run.answers.iter().map(|record| &record.shown.first)),
        Content::Observations(found) if found.task != Task::Choice => table.add_framing(found.arguments()),
        _ => {}
    }
    table
}

fn words(argument: &Argument) -> Vec<Cell> {
    cells![argument.joined_premises(), argument.conclusion().to_string()]
}

/// Whether the items' classes would be lost in a table that names none.
fn has_own_classes(taxonomy: &Taxonomy) -> bool {
    let as_in_leuven = Taxonomy::leuven().for_items(taxonomy.items()).ok();
    let is_leuvens =
        |item: &Category| as_in_leuven.as_ref().is_some_and(|leuven| leuven.class_of(item) == taxonomy.class_of(item));
    !taxonomy.is_unclassed() && !taxonomy.items().all(is_leuvens)
}

/// One row for each trial, with the ratings on the scale that they came on.
fn trials_csv(dataset: &Dataset, observations: &Observations, trials: &Trials) -> String {
    /// As cells, all the rows at once would take twenty times the memory of their text.
    const ROWS_AT_A_TIME: usize = 20_000;
    let is_choice = observations.task == Task::Choice;
    let stimulus_of = |trial: usize| &observations.items[trials.item_of_trial[trial] as usize].item.stimulus;
    let has_participants = !trials.participants.is_empty();
    let has_ratings = trials.rating_of_trial.iter().any(Option::is_some);
    let is_a_models = observations.kind != Kind::People;
    let mut headers: Vec<String> = Vec::new();
    headers.extend(has_participants.then(|| "participant".to_owned()));
    let argument_headers: &[&str] = if is_choice {
        &["stronger_premises", "stronger_conclusion", "weaker_premises", "weaker_conclusion"]
    } else {
        &["premises", "conclusion"]
    };
    headers.extend(argument_headers.iter().map(|&header| header.to_owned()));
    let answer = if observations.task == Task::Ranking { "rank" } else { "rating" };
    headers.extend(
        has_ratings.then(|| trials.scale.map_or(format!("{answer} (0 to 1)"), |scale| format!("{answer} ({scale})"))),
    );
    headers.extend(is_a_models.then(|| "model".to_owned()));
    headers
        .extend(trials.factors.iter().map(|factor| figures::spreadsheet_safe(&import::header_of(factor)).into_owned()));
    let columns: Vec<(&str, &str)> = headers.iter().map(|header| (header.as_str(), header.as_str())).collect();
    let trial_row = |at: usize| {
        let mut row = Vec::with_capacity(columns.len());
        if has_participants {
            row.push(trials.participant_of_trial[at].map(|place| trials.participants[place as usize].as_str()).into());
        }
        row.extend(stimulus_of(at).arguments().flat_map(words));
        if has_ratings {
            let rating = trials.rating_of_trial[at].map(|share| trials.on_scale(share));
            let is_whole = rating.is_some_and(|rating| (rating - rating.round()).abs() < 1e-9);
            row.push(Cell::number(rating, if is_whole { 0 } else { 6 }));
        }
        row.extend(is_a_models.then(|| dataset.name.as_str().into()));
        row.extend(trials.factors.iter().map(|factor| factor.levels[factor.of_trial[at] as usize].as_str().into()));
        (row, stimulus_of(at).argument())
    };
    // An item that nobody answered has a row with nothing else in it.
    let mut is_met = vec![false; observations.items.len()];
    trials.item_of_trial.iter().for_each(|&item| is_met[item as usize] = true);
    let unmet = observations.stimuli().zip(is_met).filter(|(_, is_met)| !is_met).map(|(stimulus, _)| {
        let mut row = vec![Cell::Empty; usize::from(has_participants)];
        row.extend(stimulus.arguments().flat_map(words));
        row.resize(columns.len(), Cell::Empty);
        (row, stimulus.argument())
    });
    let csv_of = |rows: Vec<(Vec<Cell>, &Argument)>| {
        let (cells, arguments): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        let mut table = Table::new("", "", &columns);
        cells.into_iter().for_each(|row| table.push(row));
        // The items that follow the rows' own give every part the same columns.
        table.add_framing(arguments.iter().copied().chain(observations.stimuli().map(|item| item.argument())));
        table.to_csv()
    };
    let (mut csv, mut rows) = (csv_of(Vec::new()), (0..trials.len()).map(trial_row).chain(unmet).peekable());
    let header_length = csv.len();
    while rows.peek().is_some() {
        csv += &csv_of(rows.by_ref().take(ROWS_AT_A_TIME).collect())[header_length..];
    }
    figures::for_excel(csv)
}

pub(crate) fn file_of(name: &str, dataset: &Dataset) -> File {
    let (extension, text) = match &dataset.content {
        Content::Run(run) => ("json", run.to_json()),
        Content::Representation(representation) => ("json", representation.to_json()),

        Content::Observations(found @ Observations { trials: Some(trials), .. }) => {
            ("csv", trials_csv(dataset, found, trials))
        }
        _ => ("csv", table(dataset, usize::MAX).to_csv_file()),
    };
    File { name: format!("{name}.{extension}"), text }
}

impl Workbench {
    pub(crate) fn export(&self, name: &str) -> Result<File, Stop> {
        Ok(file_of(name, self.own(name)?.0))
    }
}
