//! What a student's phone may do.

use classroom::Answers;
use classroom::class::{Draft, MAX_CODES, Person, PersonRecord, Showing};
use classroom::protocol::{Progress, Receipt};

use super::fault::Fault;
use super::rows::Class;
use super::watch::Watch;
use crate::server::clients::Client;

pub(super) fn showing(class: &Class, watch: &Watch) -> Showing {
    let showing = Showing::of(&class.projector);
    if watch.is_attended(class.id) { showing } else { showing.unattended() }
}

/// Only what a code holds is kept, so nothing else that a sender writes can reach the disk.
pub(super) fn hand_in(mut class: Class, watch: &mut Watch, client: Client, code: &str) -> Result<(), Fault> {
    let answers: Answers = code.parse()?;
    let before = record_of(&class, &answers)?;
    let mut record = before.clone();
    record.add_code(&answers.to_string());
    if record != before && record.codes.len() > PersonRecord::MAX_CODES {
        return Err(Fault::TooManyTries);
    }
    note_rush(&class, watch, client, &answers, &before, &mut record)?;
    keep(&mut class, &before, &record)
}

pub(super) fn take_progress(
    mut class: Class,
    watch: &mut Watch,
    client: Client,
    progress: &Progress,
) -> Result<Receipt, Fault> {
    let answers: Answers = progress.draft.code.parse()?;
    let draft = Draft { revision: progress.draft.revision, code: answers.to_string() };
    let before = record_of(&class, &answers)?;
    // A vote that counted is confirmed again after its pair has closed.
    if before.is_past(&draft) {
        return Ok(Receipt { counted: true });
    }
    if progress.vote.is_some() && progress.vote != Showing::of(&class.projector).open_vote() {
        return Ok(Receipt { counted: false });
    }
    let mut record = before.clone();
    record.add_draft(&draft);
    note_rush(&class, watch, client, &answers, &before, &mut record)?;
    keep(&mut class, &before, &record)?;
    Ok(Receipt { counted: true })
}

fn record_of(class: &Class, answers: &Answers) -> Result<PersonRecord, Fault> {
    Some(class.record(Person::of(answers))?).filter(|record| !record.is_removed()).ok_or(Fault::Removed)
}

/// A phone is heard from as its student begins. A script's people arrive with their answers ready.
fn note_rush(
    class: &Class,
    watch: &mut Watch,
    client: Client,
    answers: &Answers,
    before: &PersonRecord,
    record: &mut PersonRecord,
) -> Result<(), Fault> {
    let is_ready_made = !record.codes.is_empty() || answers.given.iter().filter(|&&answer| answer != 0).count() > 1;
    if before.size() == 0 && is_ready_made {
        record.rush = Some(watch.join_rush(class.id, client, class.changes + 1)?);
    }
    Ok(())
}

fn keep(class: &mut Class, before: &PersonRecord, record: &PersonRecord) -> Result<(), Fault> {
    if record.size() > before.size() && class.size >= MAX_CODES {
        return Err(Fault::TooManyCodes);
    }
    if record != before {
        class.replace(before, record)?;
    }
    Ok(())
}
