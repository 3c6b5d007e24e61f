//! Joins what two tabs each did to one stored value, so that neither's work replaces the other's.

use std::collections::BTreeMap;

use classroom::class::{TaughtClass, TaughtClasses};
use classroom::sitting::{LabRun, LabRuns};
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::drafts::Drafts;
use super::{Parcel, decode, encode, keys};
use crate::attempt::Attempt;
use crate::chat::Chat;

/// A value as this tab last saw it stored, as this tab has it now, and as it is stored now.
#[derive(Clone, Copy)]
pub(super) struct Versions<T> {
    pub base: T,
    pub mine: T,
    pub theirs: T,
}

impl<T> Versions<T> {
    fn map<U>(self, part: impl Fn(T) -> U) -> Versions<U> {
        Versions { base: part(self.base), mine: part(self.mine), theirs: part(self.theirs) }
    }
}

impl<T: PartialEq> Versions<Vec<T>> {
    /// An item that one side changed, added or deleted is as that side has it. `both` settles one that both changed.
    fn merged(self, is_same: impl Fn(&T, &T) -> bool, both: impl Fn(&mut T, T)) -> Vec<T> {
        let Self { base, mine, theirs: mut merged } = self;
        merged.retain(|item| !base.contains(item) || mine.iter().any(|own| is_same(own, item)));
        for own in mine.into_iter().filter(|own| !base.contains(own)) {
            match merged.iter_mut().find(|item| is_same(item, &own)) {
                Some(item) if base.contains(item) => *item = own,
                Some(item) => both(item, own),
                None => merged.push(own),
            }
        }
        merged
    }
}

fn classes(mut versions: Versions<TaughtClasses>) -> TaughtClasses {
    // Two tabs that each changed a different setting keep both.
    for mine in &mut versions.mine.classes {
        if let Some((base, theirs)) = versions.base.get(&mine.id).zip(versions.theirs.get(&mine.id))
            && base.settings != mine.settings
            && base.settings != theirs.settings
        {
            let mut settings = theirs.settings.clone();
            settings.revision = settings.revision.max(mine.settings.revision);
            settings.revise(|settings| settings.repeat(&base.settings.value, &mine.settings.value));
            mine.settings = settings;
        }
    }
    let mut deleted = [versions.mine.deleted.as_slice(), &versions.theirs.deleted].concat();
    deleted.sort_unstable();
    deleted.dedup();
    let is_same = |one: &TaughtClass, other: &TaughtClass| one.id == other.id;
    TaughtClasses {
        classes: versions.map(|all| all.classes).merged(is_same, |theirs, mine| theirs.merge(&mine)),
        deleted,
    }
}

fn runs(versions: Versions<LabRuns>) -> LabRuns {
    let furthest = |theirs: &mut LabRun, mine: LabRun| {
        if mine.is_ahead_of(theirs) {
            *theirs = mine;
        }
    };
    LabRuns(versions.map(|all| all.0).merged(|one, other| one.student == other.student, furthest))
}

fn outbox(versions: Versions<Vec<Parcel>>) -> Vec<Parcel> {
    versions.merged(Parcel::eq, take_mine)
}

fn chats(versions: Versions<Vec<Chat>>) -> Vec<Chat> {
    versions.merged(|one, other| one.number == other.number, take_mine)
}

fn homework(versions: Versions<BTreeMap<String, Attempt>>) -> BTreeMap<String, Attempt> {
    versions.map(Vec::from_iter).merged(|one, other| one.0 == other.0, take_mine).into_iter().collect()
}

fn drafts(versions: Versions<Drafts>) -> Drafts {
    let mut merged = versions.mine.clone();
    merged.has_adopted |= versions.theirs.has_adopted;
    merged.all = versions.map(|drafts| drafts.all).merged(|one, other| one.id == other.id, take_mine);
    merged
}

fn take_mine<T>(theirs: &mut T, mine: T) {
    *theirs = mine;
}

fn as_text<T: Serialize + DeserializeOwned + Default>(
    texts: Versions<&str>,
    merge: fn(Versions<T>) -> T,
) -> Option<String> {
    let base = decode(texts.base).unwrap_or_default();
    Some(encode(&merge(Versions { base, mine: decode(texts.mine)?, theirs: decode(texts.theirs)? })))
}

/// `None` if one of them cannot be read, as when a later release wrote it.
pub(super) fn merge(key: &str, texts: Versions<&str>) -> Option<String> {
    match key {
        keys::CLASSES => as_text(texts, classes),
        keys::OUTBOX => as_text(texts, outbox),
        Drafts::KEY => as_text(texts, drafts),
        Attempt::KEY => as_text(texts, homework),
        _ if key.starts_with(keys::RUNS) => as_text(texts, runs),
        _ if key.starts_with(keys::CHATS) => as_text(texts, chats),
        _ => decode::<IgnoredAny>(texts.theirs).map(|_| texts.mine.to_owned()),
    }
}
