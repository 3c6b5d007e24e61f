//! Some people or some questions stay between 1 and 7, while others go far beyond that.

use std::collections::BTreeSet;

use studies::Scale;

use super::values::Reach;
use crate::anchors::stated_scale;
use crate::answers::{Answers, Layout};
use crate::codebook::Entry;
use crate::findings::{Certainty, Doubt, Log, Waits};
use crate::headers::quoted;
use crate::table::Table;

/// The groups of answers that stay so low, if they are too many for chance.
fn narrow_groups(answers: &Answers, group_of_answer: &[u32], scale: Scale) -> Option<BTreeSet<u32>> {
    let last = group_of_answer.iter().max().filter(|_| scale.rating_at(1.0) > 10.0)?;
    let mut reaches: Vec<Reach> = (0..=*last).map(|_| Reach::NONE).collect();
    for (&group, share) in group_of_answer.iter().zip(&answers.shares) {
        reaches[group as usize].add(scale.rating_at(share.unwrap_or_default()), 1);
    }
    let is_narrow = |reach: &Reach| reach.count >= 3 && reach.lowest > 0.5 && reach.highest < 7.5;
    let narrow: BTreeSet<u32> = (0..=*last).filter(|&group| is_narrow(&reaches[group as usize])).collect();
    (10 * narrow.len() >= reaches.len() && reaches.iter().any(|reach| reach.highest > 14.0)).then_some(narrow)
}

pub(crate) fn doubt_among_people(answers: &Answers, scale: Scale, log: &mut Log) {
    let Some(people) = &answers.people else { return };
    let Some(narrow) = narrow_groups(answers, &people.of_trial, scale) else { return };
    let question = format!(
        "Of {} people, {} answered only from 1 to 7, such as {}, and others went far higher. If they had different \
         scales, keep only the rows of one. Are they all on one scale?",
        people.levels.len(),
        narrow.len(),
        quoted(narrow.first().map(|&person| &*people.levels[person as usize]))
    );
    log.doubt(Doubt::new(Waits::Everything, question).choice(format!("Yes, {scale}"), [Entry::Scale(scale)]));
}

pub(crate) fn doubt_among_items(
    table: &Table,
    answers: &Answers,
    (scale, certainty): (Scale, Certainty),
    log: &mut Log,
) {
    let Some(narrow) = narrow_groups(answers, &answers.items, scale) else { return };
    let places = answers.places.iter().zip(&answers.items).filter(|(_, item)| narrow.contains(item));
    let columns: BTreeSet<usize> = places.map(|(place, _)| place.column).collect();
    let is_survey = answers.layout == Layout::Survey;
    // In a survey, a scale that one header states need not be another question's.
    let is_unstated = is_survey && columns.iter().any(|&at| stated_scale(&table.texts[at]).is_none());
    if certainty == Certainty::Confirmed || (certainty == Certainty::Stated && !is_unstated) {
        return;
    }
    let names = || columns.iter().map(|&at| table.names[at].as_str());
    let whose = if is_survey { quoted(names()) } else { format!("{} of the arguments", narrow.len()) };
    let question =
        format!("The answers to {whose} run only from 1 to 7, and others go far higher. Are they all on one scale?");
    let doubt = Doubt::new(Waits::Everything, question).choice(format!("Yes, {scale}"), [Entry::Scale(scale)]);
    log.doubt(match Scale::new(1.0, 7.0).ok().filter(|_| is_survey) {
        Some(short) => {
            let own = names().map(|name| Entry::ScaleOf(name.to_owned(), short));
            doubt.choice(format!("No, those are rated {short}"), own.chain([Entry::Scale(scale)]))
        }
        None => doubt,
    });
}
