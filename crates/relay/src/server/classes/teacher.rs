//! What the holder of a class's key may do.

use classroom::class::{MAX_CODES, Projector, Showing, Slide};
use classroom::protocol::{Changes, Codes, News};

use super::fault::Fault;
use super::rows::Class;
use super::watch::Watch;

/// Stands for a program that leads the phones by `showing`, and keeps them by reading `codes`.
const PROGRAM: u32 = 0;
const RECORDS_AT_ONCE: u32 = 2_000;
/// A teacher's own copy fits beside a class that is full.
const MAX_SIZE: usize = 2 * MAX_CODES;
/// With those who were removed, each of whom keeps a row.
const MAX_PEOPLE: usize = 10 * MAX_CODES;

pub(super) fn exchange(mut class: Class, watch: &mut Watch, changes: &Changes) -> Result<News, Fault> {
    if let Some(id) = &changes.class {
        class.introduce(id)?;
    }
    class.merge(&changes.settings, &changes.projector)?;
    if changes.tab.is_projecting {
        watch.hear(class.id, changes.tab.number);
    } else if watch.leave(class.id, changes.tab.number) {
        class.revise_projector(|projector| projector.is_voting = false)?;
    }
    if !changes.records.is_empty() && class.people()? > MAX_PEOPLE {
        return Err(Fault::TooManyRemoved);
    }
    for sent in &changes.records {
        let before = class.record(sent.person)?;
        let mut record = before.clone();
        record.merge(&sent.clone().checked()?);
        if record.size() > before.size() && class.size >= MAX_SIZE {
            return Err(Fault::TooManyCodes);
        }
        if record != before {
            class.replace(&before, &record)?;
        }
    }
    let changed = class.records_after(changes.after, RECORDS_AT_ONCE)?;
    let has_more = changed.len() == RECORDS_AT_ONCE as usize;
    Ok(News {
        next: changed.last().filter(|_| has_more).map_or(class.changes, |&(position, _)| position),
        has_more,
        records: changed.into_iter().map(|(_, record)| record).collect(),
        settings: class.settings,
        projector: class.projector,
    })
}

pub(super) fn codes(class: &Class, watch: &mut Watch, after: u64) -> Result<Codes, Fault> {
    watch.hear_again(class.id, PROGRAM);
    Ok(Codes { codes: class.codes_after(after)?, next: class.changes.max(after), expires: class.expires })
}

pub(super) fn show(mut class: Class, watch: &mut Watch, item: Option<u16>) -> Result<Showing, Fault> {
    watch.hear(class.id, PROGRAM);
    class.revise_projector(|projector| {
        *projector = Projector { slide: item.map_or(projector.slide, Slide::Asking), is_voting: item.is_some() };
    })?;
    Ok(Showing::of(&class.projector))
}

/// `after` is how far the teacher has read. Nothing that came later is deleted unread.
pub(super) fn delete(class: Class, after: Option<u64>) -> Result<(), Fault> {
    if after.is_some_and(|after| after < class.changes) {
        return Err(Fault::Changed);
    }
    Ok(class.delete()?)
}
