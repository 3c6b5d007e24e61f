//! Answers about arguments or pairs become observations.

use std::collections::BTreeMap;

use induction::stats::{mean, ranks};
use induction::{Kind, Stimulus};
use rustc_hash::FxHashMap;
use studies::dataset::{Content, Dataset};
use studies::{Factor, Item, Observations, Observed, Scale, Task, Trials};

use super::stimuli::Shown;
use super::values::{Measure, Scaled, scaled};
use super::{Answers, Layout, Place, refine};
use crate::authors::{is_authors_table, ranks_within_blocks};
use crate::codebook::{Entry, Repeated, Role, Wanted};
use crate::findings::{Certainty, Log};
use crate::headers::quoted;
use crate::numbers::extremes;
use crate::screening::values::doubt_shifted_items;
use crate::screening::{mixed_scales, people, rows};
use crate::table::Table;
use crate::{ImportError, Imported, name_of_rows};

const MAX_MODELS: usize = 200;

/// What a table asks, and where it has the answers.
pub(crate) struct Asking<'a> {
    pub name: &'a str,
    pub layout: Layout,
    pub places: Vec<Place>,
    pub shown: Vec<Shown>,
    /// For each place.
    pub shown_at: Vec<u32>,
    /// `None` for a list of stimuli that nobody has answered.
    pub measure: Option<Measure<'a>>,
    pub scale: Option<Scale>,
    /// Beside those that the table's columns hold.
    pub factors: Vec<Factor>,
}

/// The distinct stimuli, and the place among them of each that was shown.
fn distinct(shown: Vec<Shown>) -> (Vec<Stimulus>, Vec<u32>) {
    let mut numbers = FxHashMap::default();
    let mut of_shown = Vec::with_capacity(shown.len());
    for shown in &shown {
        let next = numbers.len() as u32;
        of_shown.push(*numbers.entry(&shown.stimulus).or_insert(next));
    }
    let mut stimuli = Vec::with_capacity(numbers.len());
    for (shown, &number) in shown.into_iter().zip(&of_shown) {
        stimuli.extend((number as usize == stimuli.len()).then_some(shown.stimulus));
    }
    (stimuli, of_shown)
}

/// One dataset, or one for each model that the table names.
pub(crate) fn observations(table: &Table, asking: Asking, log: &mut Log) -> Result<Imported, ImportError> {
    let Asking { name, layout, places, shown, shown_at, measure, scale, factors } = asking;
    let unanswered =
        || Scaled { scale: None, certainty: Certainty::Stated, are_ranks: false, shares: vec![None; places.len()] };
    let Scaled { mut scale, certainty, are_ranks, mut shares } = match measure {
        Some(measure) => scaled(table, layout, &places, measure, scale, log)?,
        None => unanswered(),
    };
    for (share, _) in shares.iter_mut().zip(&shown_at).filter(|(_, at)| shown[**at as usize].is_reversed) {
        *share = share.map(|share| 1.0 - share);
    }
    let is_control: Vec<bool> = shown.iter().map(|shown| shown.is_control).collect();
    let (mut stimuli, item_of_shown) = distinct(shown);
    let mut is_asked = vec![false; stimuli.len()];
    item_of_shown.iter().zip(&is_control).for_each(|(&item, is_control)| is_asked[item as usize] |= !is_control);
    let is_choice = stimuli.iter().any(|stimulus| stimulus.pair().is_some());
    let task = if is_choice {
        Task::Choice
    } else if are_ranks {
        Task::Ranking
    } else {
        Task::Rating
    };
    let items = shown_at.iter().map(|&at| item_of_shown[at as usize]).collect();
    let mut answers =
        Answers { layout, places, items, shares, counts: Vec::new(), people: None, models: None, factors: Vec::new() };
    answers.find_people(table, log)?;
    answers.find_factors(table, factors, log)?;
    answers.split_people(table);
    let rivals = rivals(table, &answers, &stimuli, task)?;
    if ranks_within_blocks(&table.columns) {
        log.note("Ratings are taken as percentile ranks within each participant's block.");
        rank_within_blocks(table, &mut answers);
        scale = None;
    }
    let is_answered = answers.shares.iter().any(Option::is_some);
    if measure.is_some() && !is_answered && !is_choice {
        return Err(ImportError::Header("no row has a rating".to_owned()));
    }
    let mut stays = vec![true; answers.len()];
    for (at, stays) in stays.iter_mut().enumerate() {
        let lacks_answer = is_answered && answers.shares[at].is_none();
        if is_control[shown_at[at] as usize] || lacks_answer {
            let why = match (lacks_answer, layout) {
                (false, _) => "Left out, being controls",
                (true, Layout::Long) => "Left out, having no rating",
                (true, _) => "Answers that count as missing",
            };
            log.count(why, table.grid.row(answers.places[at].row).number, 1);
            *stays = false;
        }
    }
    answers.retain(&stays);
    if scale.is_some() {
        answers.find_counts(table, log);
    }
    if is_answered
        && table.said.wanted != Some(Wanted::Scores)
        && !is_authors_table(&table.columns)
        && !ranks_within_blocks(&table.columns)
    {
        screen(table, &mut answers, &mut stimuli, log);
        if let Some(scale) =
            scale.filter(|_| task == Task::Rating && certainty == Certainty::Guessed && table.said.given.is_none())
        {
            people::doubt_ranks(&answers, scale, log);
            mixed_scales::doubt_among_people(&answers, scale, log);
            let shares = answers.items.iter().copied().zip(answers.shares.iter().flatten().copied());
            if layout != Layout::Survey
                && let Some(doubt) = doubt_shifted_items(shares, scale)
            {
                log.doubt(doubt);
            }
        }
        if let Some(scale) = scale.filter(|_| task == Task::Rating && !log.is_in_doubt()) {
            mixed_scales::doubt_among_items(table, &answers, (scale, certainty), log);
        }
    }
    is_asked.resize(stimuli.len(), true);
    let is_pick = matches!(measure, Some(Measure::Pick(_)));
    describe(table, &answers, task, scale.filter(|_| !is_pick).map(|scale| (scale, certainty)), log);
    // Places run from the last to the first, however the file numbers them.
    if let Some(rising) = scale.filter(|scale| are_ranks && scale.is_rising()) {
        scale = Some(rising.reversed());
    }
    let Some(models) = answers.models.take().filter(|models| models.levels != [""]) else {
        let observations = built(answers, stimuli, &is_asked, (Kind::People, task, scale));
        return Ok(Imported { rivals, ..Imported::one(name, Content::Observations(observations), Vec::new()) });
    };
    if models.levels.len() > MAX_MODELS {
        return Err(ImportError::Header(format!("the column of models may name at most {MAX_MODELS}")));
    }
    let mut imported = Imported { rivals, ..Imported::default() };
    for (model, level) in models.levels.iter().zip(0..).collect::<BTreeMap<_, u32>>() {
        let mut own = answers.clone();
        own.retain(&models.of_trial.iter().map(|&other| other == level).collect::<Vec<_>>());
        let (name, kind) = if model.is_empty() {
            (name.to_owned(), Kind::People)
        } else {
            (name_of_rows(name, model), Kind::Language)
        };
        let observations = built(own, stimuli.clone(), &[], (kind, task, scale));
        imported.datasets.push(Dataset { name, content: Content::Observations(observations) });
    }
    Ok(imported)
}

/// Screens the people and their rows, and does with repeats what the user said.
fn screen(table: &Table, answers: &mut Answers, stimuli: &mut Vec<Stimulus>, log: &mut Log) {
    let mut answered: Vec<usize> = answers.places.iter().map(|place| place.row).collect();
    answered.dedup();
    rows::doubt_rows_set_apart(table, &answered, log);
    people::doubt_ids(table, answers, log);
    people::doubt_ids_across_conditions(table, answers, log);
    let showings = answers.showings();
    // Practice rows repeat items too, so they are asked about first.
    if !log.is_in_doubt() {
        people::doubt_repeats(table, answers, &showings, log);
    }
    match table.said.repeated.filter(|_| showings.most > 1) {
        Some(Repeated::Apart) => {
            let mut copies = FxHashMap::default();
            for (item, &showing) in
                answers.items.iter_mut().zip(&showings.of_answer).filter(|(_, showing)| **showing > 0)
            {
                *item = *copies.entry((*item, showing)).or_insert_with(|| {
                    stimuli.push(stimuli[*item as usize].clone());
                    stimuli.len() as u32 - 1
                });
            }
            let levels = (1..=showings.most).map(|showing| showing.to_string()).collect();
            answers.factors.push(Factor {
                name: "showing".to_owned(),
                is_condition: false,
                levels,
                of_trial: showings.of_answer,
            });
        }
        Some(kept @ (Repeated::First | Repeated::Last)) => {
            let is_kept =
                |(&showing, &total): (&u32, &u32)| showing == if kept == Repeated::First { 0 } else { total - 1 };
            let stays: Vec<bool> = showings.of_answer.iter().zip(&showings.totals).map(is_kept).collect();
            for (place, _) in answers.places.iter().zip(&stays).filter(|(_, stays)| !**stays) {
                log.count("Left out, repeating an item", table.grid.row(place.row).number, 1);
            }
            answers.retain(&stays);
        }
        Some(Repeated::Average) | None => {}
    }
}

fn describe(table: &Table, answers: &Answers, task: Task, scale: Option<(Scale, Certainty)>, log: &mut Log) {
    let counted =
        |count: usize, one: &str, several: &str| format!("{count} {}", if count == 1 { one } else { several });
    let mut parts = Vec::new();
    if let Some(people) = &answers.people {
        let named = people.levels.iter().filter(|id| !id.is_empty()).count();
        parts.push(counted(named, "person", "people"));
        let mut anonymous = (0..answers.len()).filter(|&at| people.levels[people.of_trial[at] as usize].is_empty());
        if let Some(first) = anonymous.next() {
            log.count(
                "In no test, having no participant",
                table.grid.row(answers.places[first].row).number,
                1 + anonymous.count(),
            );
        }
    }
    let mut is_met = vec![false; answers.items.iter().max().map_or(0, |&last| last as usize + 1)];
    let items = answers.items.iter().filter(|&&item| !std::mem::replace(&mut is_met[item as usize], true)).count();
    parts.push(if task == Task::Choice {
        counted(items, "pair", "pairs")
    } else {
        counted(items, "argument", "arguments")
    });
    if let Some((scale, certainty)) = scale {
        parts.push(if task == Task::Ranking { "ranked".to_owned() } else { format!("rated {scale}") });
        let from =
            answers.places.first().filter(|_| answers.layout == Layout::Long).map(|place| table.quoted(place.column));
        let from = from.map_or(String::new(), |column| format!(", from the column {column},"));
        let how = if certainty == Certainty::Guessed { ", as far as the answers show" } else { "" };
        log.note(format!(
            "{}{from} are on a scale from {scale}{how}.",
            if task == Task::Ranking { "Places" } else { "Ratings" }
        ));
        log.findings.proposal.extend(
            (log.findings.headline.is_empty() && certainty == Certainty::Guessed)
                .then_some((certainty, Entry::Scale(scale))),
        );
        log.findings.scale.get_or_insert(scale);
    }
    for factor in answers.factors.iter().filter(|factor| factor.is_condition && factor.contrasted_levels().len() > 1) {
        let levels = quoted(factor.levels.iter().map(String::as_str).filter(|level| !level.is_empty()));
        log.note(format!("The column {} holds the conditions {levels}.", quoted([&*factor.name])));
    }
    for factor in answers.factors.iter().filter(|factor| factor.is_condition) {
        let mut blank = (0..answers.len()).filter(|&at| factor.levels[factor.of_trial[at] as usize].is_empty());
        if let Some(first) = blank.next() {
            let what = format!("In no test by {}, having no condition", quoted([&*factor.name]));
            log.count(what, table.grid.row(answers.places[first].row).number, 1 + blank.count());
        }
    }
    if log.findings.headline.is_empty() {
        let previews = Some(log.counted(rows::PREVIEWS)).filter(|&count| count > 0);
        let previews =
            previews.map_or(String::new(), |count| format!("; {} left out", counted(count, "preview", "previews")));
        log.findings.headline = parts.join(", ") + &previews;
    }
}

fn item_of(stimulus: Stimulus) -> Item {
    Item { label: stimulus.pair().and_then(|pair| pair.phenomenon).map(|phenomenon| phenomenon.to_string()), stimulus }
}

/// The answered items with their trials, and then any other that `is_asked`.
fn built(
    answers: Answers,
    stimuli: Vec<Stimulus>,
    is_asked: &[bool],
    (kind, task, scale): (Kind, Task, Option<Scale>),
) -> Observations {
    let Answers { places, items: mut item_of_trial, shares, counts, people, factors, .. } = answers;
    let mut is_met = vec![false; stimuli.len()];
    item_of_trial.iter().for_each(|&item| is_met[item as usize] = true);
    let (mut items, mut unanswered, mut numbers) = (Vec::with_capacity(stimuli.len()), Vec::new(), Vec::new());
    for (at, stimulus) in stimuli.into_iter().enumerate() {
        numbers.push(items.len() as u32);
        if is_met[at] {
            items.push(item_of(stimulus));
        } else if is_asked.get(at) == Some(&true) {
            unanswered.push(item_of(stimulus));
        }
    }
    item_of_trial.iter_mut().for_each(|item| *item = numbers[*item as usize]);
    let holds_means = people.is_none() && items.len() == places.len();
    let adds_nothing =
        factors.is_empty() && people.is_none() && (holds_means || scale.is_none()) && task != Task::Ranking;
    // A pair's votes are worked out from its mean and its count, so those must be of the same rows.
    let mut totals = vec![0; items.len()];
    for (&item, count) in item_of_trial.iter().zip(counts).filter(|_| holds_means || task != Task::Choice) {
        totals[item as usize] += count;
    }
    items.append(&mut unanswered);
    let mut trials = Trials { scale, factors, item_of_trial, rating_of_trial: shares, ..Trials::default() };
    trials.participant_of_trial = vec![None; places.len()];
    if let Some(people) = people {
        let mut numbers = Vec::new();
        for id in people.levels {
            numbers.push((!id.is_empty()).then_some(trials.participants.len() as u32));
            trials.participants.extend(Some(id).filter(|id| !id.is_empty()));
        }
        trials
            .participant_of_trial
            .iter_mut()
            .zip(people.of_trial)
            .for_each(|(participant, id)| *participant = numbers[id as usize]);
    }
    let mut observations = Observations::of_trials(kind, task, items, trials);
    observations.items.iter_mut().zip(totals).for_each(|(observed, total)| observed.count = observed.count.max(total));
    observations.trials.take_if(|_| adds_nothing);
    observations
}

fn rank_within_blocks(table: &Table, answers: &mut Answers) {
    let mut blocks = vec![0; answers.len()];
    for column in [Role::Participant, Role::Block].into_iter().flat_map(|role| table.columns.with(role)) {
        refine(&mut blocks, answers.places.iter().map(|place| table.grid.column(column).number_at(place.row)));
    }
    let mut shares: BTreeMap<u32, Vec<&mut f64>> = BTreeMap::new();
    blocks
        .into_iter()
        .zip(&mut answers.shares)
        .for_each(|(block, share)| shares.entry(block).or_default().extend(share));
    for block in shares.into_values() {
        let (size, ranked) = (block.len() as f64, ranks(block.iter().map(|share| **share)));
        block.into_iter().zip(ranked).for_each(|(share, rank)| *share = rank / size);
    }
}

/// Each column of another model's scores, as that model's mean for each item.
fn rivals(table: &Table, answers: &Answers, stimuli: &[Stimulus], task: Task) -> Result<Vec<Dataset>, ImportError> {
    let mut datasets = Vec::new();
    for column in table.columns.with(Role::Rival) {
        let mut scores = vec![Vec::new(); stimuli.len()];
        for (place, &item) in answers.places.iter().zip(&answers.items) {
            let cell = Some(table.grid.cell(place.row, column)).filter(|cell| !table.said.is_missing(cell));
            let fault = |cause| table.grid.row(place.row).error(format!("under {}, {cause}", table.quoted(column)));
            scores[item as usize].extend(table.grid.numbers.read(cell.unwrap_or_default()).map_err(fault)?);
        }
        let means: Vec<Option<f64>> = scores.into_iter().map(mean).collect();
        let (lowest, highest) = extremes(means.iter().flatten().copied().chain([0.0, 1.0])).unwrap_or((0.0, 1.0));
        let observed = |(stimulus, mean): (&Stimulus, &Option<f64>)| {
            Some(Observed::once(
                item_of(stimulus.clone()),
                Some(((*mean)? - lowest) / (highest - lowest)).filter(|share| share.is_finite()),
            ))
        };
        let task = if task == Task::Choice { task } else { Task::Rating };
        let observations = Observations {
            kind: Kind::Language,
            ..Observations::new(task, stimuli.iter().zip(&means).filter_map(observed).collect())
        };
        datasets.push(Dataset {
            name: induction::limits::cut(&table.names[column], 80),
            content: Content::Observations(observations),
        });
    }
    Ok(datasets)
}
