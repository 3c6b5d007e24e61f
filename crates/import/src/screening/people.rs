//! Who is one person.

use induction::limits::cut;
use rustc_hash::{FxHashMap, FxHashSet};

use super::rows::tally;
use crate::answers::{Answers, Layout, Place, Showings, refine};
use crate::codebook::{Entry, Given, Ids, Repeated, Role};
use crate::findings::{Doubt, Log, Waits};
use crate::headers::{quoted, says};
use crate::numbers::spelling;
use crate::table::Table;

/// Past this many people, repeats are the study's design and no slip.
const FEW_PEOPLE: usize = 20;

/// A survey has a row for each person, so a column with a few values, such as their subject of study, names nobody.
pub(crate) fn could_be_ids(table: &Table, column: usize) -> bool {
    let mut ids = tally(table.grid, column, &Vec::from_iter(table.first_record..table.grid.len()));
    ids.retain(|(id, _)| !table.said.is_blank(id));
    let rows: usize = ids.iter().map(|(_, count)| count).sum();
    2 * ids.len() > rows || ids.iter().any(|(id, _)| id.contains(|c: char| c.is_ascii_digit()))
}

/// Keeps one row of a survey for each person where the user asked for that, and else asks about anyone who has two.
pub(crate) fn once_each(table: &Table, rows: &mut Vec<usize>, log: &mut Log) {
    let Table { grid, said, columns, .. } = table;
    let conditions: Vec<usize> = columns.with(Role::Condition).collect();
    let comes_again = |seen: &mut FxHashSet<String>, row: usize, column: usize, with: &[usize]| {
        let key: Vec<String> = [column].iter().chain(with).map(|&at| spelling(grid.cell(row, at))).collect();
        !said.is_blank(grid.cell(row, column)) && !seen.insert(key.join("\n"))
    };
    for &column in &said.once_per {
        let mut seen = FxHashSet::default();
        table.leave_out(rows, "Left out, being someone's second response", log, |row| {
            comes_again(&mut seen, row, column, &[])
        });
    }
    for column in 0..table.texts.len() {
        let is_participant = columns.roles[column] == Role::Participant;
        let is_settled = said.repeated.is_some() || said.ids.contains(&Ids::InOrder);
        let text = &table.texts[column];
        let is_personal = (says(text, "id pid email mail username name")
            || (says(text, "student") && says(text, "number")))
            && !says(text, "first last");
        if !((is_participant && !is_settled) || (is_personal && table.is_free(column))) {
            continue;
        }
        // A person may have a row in each condition, which is asked about by itself.
        let with = if is_participant { &conditions[..] } else { &[] };
        let mut seen = FxHashSet::default();
        let again: Vec<usize> = rows.iter().copied().filter(|&row| comes_again(&mut seen, row, column, with)).collect();
        if let Some(&row) = again.first().filter(|_| is_participant || 2 * again.len() < seen.len()) {
            let (id, place) = (quoted([grid.cell(row, column)]), grid.row(row).place());
            let question =
                format!("Under {}, {id} comes again in {place}. Did someone take part twice?", table.quoted(column));
            let doubt = Doubt::new(Waits::Everything, question)
                .choice("Yes: keep each person's first row", [Entry::OncePer(table.names[column].clone())]);
            let apart = if is_participant { Entry::Ids(Ids::InOrder) } else { table.role_entry(column, Role::Ignored) };
            let doubt = doubt.choice("No: each row is another person", [apart]);
            return log.doubt(if is_participant {
                doubt.choice("Yes: average their rows", [Entry::Repeated(Repeated::Average)])
            } else {
                doubt
            });
        }
    }
}

/// Where each file is a person, "S1 (1).csv" with the very rows of "S1.csv" may have been downloaded twice.
pub(crate) fn doubt_copies(table: &Table, origin: usize, places: &[Place], log: &mut Log) {
    let name_of = |place: &Place| table.grid.cell(place.row, origin);
    let mut names_by_content: FxHashMap<Vec<u32>, Vec<&str>> = FxHashMap::default();
    for file in places.chunk_by(|one, next| name_of(one) == name_of(next)) {
        let cells = file.iter().flat_map(|place| (0..origin).map(|at| table.grid.column(at).number_at(place.row)));
        let (name, alike) = (name_of(&file[0]), names_by_content.entry(cells.collect()).or_default());
        let mut both_ways = alike.iter().flat_map(|&other| [(other, name), (name, other)]);
        if let Some((original, copy)) = both_ways.find(|(original, copy)| is_named_as_a_copy(original, copy)) {
            let question = format!("{} hold the same rows. Are they one person's?", quoted([original, copy]));
            let without = Entry::WhereNot(table.names[origin].clone(), copy.to_owned());
            let doubt = Doubt::new(Waits::Everything, question).choice("Yes, leave the copy out", [without]);
            log.doubt(doubt.choice("No, they are two people's", [table.role_entry(origin, Role::Participant)]));
        }
        alike.push(name);
    }
}

/// Two people may well give the same few answers, so the name must suggest it too.
fn is_named_as_a_copy(original: &str, copy: &str) -> bool {
    let [original, copy] = [original, copy].map(|name| name.rsplit_once('.').map_or(name, |(stem, _)| stem));
    copy.strip_prefix(original).is_some_and(|added| added.starts_with(|c: char| !c.is_alphanumeric()))
}

/// Ids that are written once for several rows, or in two ways.
pub(crate) fn doubt_ids(table: &Table, answers: &Answers, log: &mut Log) {
    let (Some(people), Some(column)) = (&answers.people, table.columns.with(Role::Participant).next()) else { return };
    if table.said.ids.contains(&Ids::AsWritten) {
        return;
    }
    let as_written = [Entry::Ids(Ids::AsWritten)];
    if answers.layout == Layout::Long && people.levels.iter().any(String::is_empty) {
        let ids = tally(table.grid, column, &Vec::from_iter(table.first_record..table.grid.len()));
        if matches!(ids[..], [("", blank), _, ..] if blank >= ids.len() - 1)
            && ids[1..].iter().all(|&(_, rows)| rows == 1)
        {
            let question = format!(
                "Under {}, each id is in one row, and the rows after it have none. Are they that person's?",
                table.quoted(column)
            );
            let doubt =
                Doubt::new(Waits::Tests, question).choice("Yes, fill the ids down", [Entry::Ids(Ids::FillDown)]);
            log.doubt(doubt.choice("No, they are nobody's", as_written.clone()));
        }
    }
    let mut seen = FxHashMap::default();
    if let Some((one, other)) = people.levels.iter().find_map(|id| Some((seen.insert(spelling(id), id)?, id))) {
        let doubt = Doubt::new(Waits::Tests, format!("Are the ids {} one person's?", quoted([&**one, &**other])));
        log.doubt(
            doubt.choice("Yes, and so are any others like them", [Entry::Ids(Ids::Merged)]).choice("No", as_written),
        );
    }
}

/// Whether the answers come person by person, and in how many stretches.
fn stretches(answers: &Answers) -> Option<usize> {
    let count = answers.people.as_ref()?.of_trial.chunk_by(|a, b| a == b).count();
    (2 * count <= answers.len() || answers.layout == Layout::Survey).then_some(count)
}

/// The same ids in two conditions are the same people, or each group's own numbers.
pub(crate) fn doubt_ids_across_conditions(table: &Table, answers: &Answers, log: &mut Log) {
    let is_settled = table.said.ids.contains(&Ids::AcrossConditions) || table.said.ids.contains(&Ids::PerCondition);
    let Some(people) = answers.people.as_ref().filter(|_| !is_settled) else { return };
    for factor in answers.factors.iter().filter(|factor| factor.is_condition) {
        let mut first_level = vec![None; people.levels.len()];
        let mut in_several = FxHashSet::default();
        for (&person, &level) in people.of_trial.iter().zip(&factor.of_trial) {
            let is_named = !people.levels[person as usize].is_empty() && !factor.levels[level as usize].is_empty();
            if is_named && *first_level[person as usize].get_or_insert(level) != level {
                in_several.insert(person);
            }
        }
        let Some(&example) = in_several.iter().min() else { continue };
        let starts_again = stretches(answers).is_some_and(|count| count > people.levels.len());
        let example = quoted([&*people.levels[example as usize]]);
        let fact = format!(
            "The same people, such as {example}, are in more than one condition of {}",
            quoted([&*factor.name])
        );
        let doubt = if starts_again || 2 * in_several.len() < people.levels.len() {
            Doubt::new(Waits::Tests, format!("{fact}. Or does each group number its own people?"))
                .choice("They are the same people", [Entry::Ids(Ids::AcrossConditions)])
        } else {
            Doubt::new(Waits::Nothing, format!("{fact}."))
        };
        log.doubt(doubt.choice("Each group numbers its own", [Entry::Ids(Ids::PerCondition)]));
    }
}

/// Items that someone answered more than once.
pub(crate) fn doubt_repeats(table: &Table, answers: &Answers, showings: &Showings, log: &mut Log) {
    let Some(first) =
        showings.of_answer.iter().position(|&showing| showing > 0).filter(|_| table.said.repeated.is_none())
    else {
        return;
    };
    let repeated = |label: &'static str, repeated| (label, [Entry::Repeated(repeated)]);
    let with = |doubt: Doubt, (label, entries): (&str, [Entry; 1])| doubt.choice(label, entries);
    let apart = repeated("Keep each showing apart", Repeated::Apart);
    let place = table.grid.row(answers.places[first].row).place();
    let Some(people) = &answers.people else {
        doubt_unnamed_people(table, answers, log);
        return log.doubt(with(
            Doubt::new(Waits::Nothing, format!("An argument comes again in {place}, and its ratings are averaged.")),
            apart,
        ));
    };
    let id = &people.levels[people.of_trial[first] as usize];
    let is_rounded = id.contains("E+") || id.contains("e+");
    let is_even = showings.fewest == showings.most;
    let stretches = stretches(answers);
    let starts_again = table.grid.parts.len() > 1 || stretches.is_some_and(|count| count > people.levels.len());
    if is_even && !is_rounded && !starts_again {
        let fact = format!("Everyone answered each item {} times, and those answers are averaged.", showings.most);
        return log.doubt(with(Doubt::new(Waits::Nothing, fact), apart));
    }
    // Items drawn at random repeat here and there, whereas a shared id doubles all of someone's.
    let items: FxHashSet<u32> = answers
        .items
        .iter()
        .zip(&showings.of_answer)
        .filter(|(_, showing)| **showing > 0)
        .map(|(&item, _)| item)
        .collect();
    if showings.repeaters > FEW_PEOPLE && 20 * showings.doubled < showings.repeaters && items.len() > 3 && !is_rounded {
        let fact =
            format!("{} people answered some item more than once, and those answers are averaged.", showings.repeaters);
        return log.doubt(with(Doubt::new(Waits::Nothing, fact), apart));
    }
    let is_a_slip = showings.repeaters <= FEW_PEOPLE && 2 * showings.repeaters <= people.levels.len();
    let cause = if is_rounded { " A spreadsheet seems to have rounded the ids." } else { "" };
    let question = format!("In {place}, {} answers an item again.{cause} What are such repeats?", quoted([&**id]));
    let mut doubt = Doubt::new(if is_a_slip && !is_rounded { Waits::Everything } else { Waits::Tests }, question);
    if stretches.is_some() && answers.layout == Layout::Long {
        doubt = doubt.choice("Another person with the same id", [Entry::Ids(Ids::InOrder)]);
    }
    let others = [
        repeated("The same person: average them", Repeated::Average),
        repeated("Keep only the first", Repeated::First),
        repeated("Keep only the last", Repeated::Last),
        apart,
    ];
    log.doubt(others.into_iter().fold(doubt, with));
}

/// An unused column in whose groups nobody answers an item twice may name the people.
fn doubt_unnamed_people(table: &Table, answers: &Answers, log: &mut Log) {
    let names_people = |&column: &usize| {
        let cells = table.grid.column(column);
        let mut pairs = answers.cells();
        table.is_free(column)
            && table.count_column() != Some(column)
            && 2 * cells.distinct() <= answers.len() + 4
            && refine(&mut pairs, answers.places.iter().map(|place| cells.number_at(place.row))) == answers.len()
    };
    if let Some(column) = (0..table.texts.len().min(50)).find(names_people) {
        let example = cut(table.grid.cell(answers.places[0].row, column), 30);
        let question = format!("Does {} say who answered, as in \"{example}\"?", table.quoted(column));
        let doubt = Doubt::new(Waits::Tests, question).choice("Yes", [table.role_entry(column, Role::Participant)]);
        log.doubt(doubt.choice("No", [table.role_entry(column, Role::Ignored)]));
    }
}

/// Where nearly everyone hands out the numbers from 1 up, once each, they are places and 1 is the best.
pub(crate) fn doubt_ranks(answers: &Answers, scale: studies::Scale, log: &mut Log) {
    let Some(people) = answers.people.as_ref().filter(|people| people.levels.len() >= 3) else { return };
    let mut sums = vec![[0.0; 3]; people.levels.len()];
    for (&person, share) in people.of_trial.iter().zip(&answers.shares) {
        let (number, [count, sum, squares]) = (scale.rating_at(share.unwrap_or_default()), &mut sums[person as usize]);
        *count += 1.0;
        *sum += number;
        *squares += number * number;
    }
    let hands_out_places = |&&[n, sum, squares]: &&[f64; 3]| {
        n >= 3.0 && (sum - n * (n + 1.0) / 2.0).abs() + (squares - n * (n + 1.0) * (2.0 * n + 1.0) / 6.0).abs() < 1e-6
    };
    if 4 * sums.iter().filter(hands_out_places).count() >= 3 * sums.len() {
        let doubt = Doubt::new(
            Waits::Everything,
            "People used each number once, from 1 up. Did they put the arguments in order?",
        );
        let doubt = doubt.choice("Yes, with 1 for the strongest", [Entry::Answers(Given::Ranks)]);
        log.doubt(doubt.choice("No, a higher number is stronger", [Entry::Answers(Given::Ratings)]));
    }
}
