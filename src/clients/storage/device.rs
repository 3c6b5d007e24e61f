//! What the device keeps. A tab reads and changes its own copy at once, and one task keeps the database in step with it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use futures::channel::oneshot;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{BroadcastChannel, MessageEvent};

use super::{database, leftovers};
use crate::saved::slot::Slot;

const RETRY: Duration = Duration::from_secs(2);

#[derive(Default)]
struct Entry {
    slot: Slot,
    /// Goes up whenever its text changes.
    edition: u64,
    /// Its turn at the database, if it needs one.
    due: Option<u64>,
    has_failed: bool,
    /// Its text in local storage, which goes once the database's copy has been read back.
    leftover: Option<String>,
}

#[derive(Default)]
struct Device {
    entries: BTreeMap<String, Entry>,
    turns: u64,
    is_working: bool,
    will_retry: bool,
    is_blocked: bool,
    waiting: Vec<oneshot::Sender<()>>,
    other_tabs: Option<BroadcastChannel>,
}

thread_local! {
    static DEVICE: RefCell<Device> = RefCell::default();
    static CHANGED: ArcTrigger = ArcTrigger::new();
}

fn with_entry<T>(key: &str, work: impl FnOnce(&mut Entry) -> T) -> T {
    DEVICE.with_borrow_mut(|device| work(device.entries.entry(key.to_owned()).or_default()))
}

fn keys_where(holds: impl Fn(&Entry) -> bool) -> Vec<String> {
    DEVICE.with_borrow(|device| {
        device.entries.iter().filter(|(_, entry)| holds(entry)).map(|(key, _)| key.clone()).collect()
    })
}

impl Entry {
    /// Returns what the database should hold, unless what it has must be left alone.
    fn meet(&mut self, key: &str, found: Option<String>) -> Option<Option<String>> {
        self.edition += u64::from(found != self.slot.stored);
        self.slot.meet(key, found).ok()?;
        if let Some(leftover) = self.leftover.take_if(|_| self.slot.is_saved()) {
            leftovers::remove(key, &leftover);
        }
        Some(self.slot.text.clone())
    }
}

/// Reads all that the device keeps. The pages that use it are drawn after this.
pub async fn open() {
    for (key, slot) in leftovers::all().into_iter().chain(leftovers::handed_over()) {
        with_entry(&key, |entry| (entry.leftover, entry.slot) = (slot.text.clone(), slot));
    }
    let stored = database::read_all().await;
    DEVICE.with_borrow_mut(|device| device.is_blocked = stored.is_none());
    for (key, text) in stored.unwrap_or_default() {
        with_entry(&key, |entry| entry.meet(&key, Some(text)));
    }
    keys_where(|entry| entry.leftover.is_some()).iter().for_each(|key| look_again(key));

    let other_tabs = BroadcastChannel::new("sesamoid").ok();
    let hear = |event: MessageEvent| event.data().as_string().iter().for_each(|key| look_again(key));
    let hear = Closure::<dyn Fn(MessageEvent)>::new(hear).into_js_value();
    other_tabs.iter().for_each(|channel| channel.set_onmessage(Some(hear.unchecked_ref())));
    DEVICE.with_borrow_mut(|device| device.other_tabs = other_tabs);
    // A tab that slept has heard nothing.
    window_event_listener_untyped("focus", |_| keys_where(|_| true).iter().for_each(|key| look_again(key)));
    // A phone may close a hidden tab with no further word.
    for leaving in ["pagehide", "visibilitychange"] {
        window_event_listener_untyped(leaving, |_| leave_unsaved());
    }
}

/// Passes what is not saved yet to the download that takes this page over.
pub fn hand_over() {
    let unsaved = keys_where(|entry| !entry.slot.is_saved());
    leftovers::hand_over(unsaved.into_iter().map(|key| (with_entry(&key, |entry| entry.slot.clone()), key)));
}

fn leave_unsaved() {
    for key in keys_where(|entry| !entry.slot.is_saved()) {
        with_entry(&key, |entry| {
            if leftovers::leave(&key, &entry.slot) {
                entry.leftover = entry.slot.text.clone();
            }
        });
    }
}

pub(super) fn read(key: &str) -> Option<String> {
    with_entry(key, |entry| entry.slot.text.clone())
}

pub(super) fn write(key: &str, text: Option<String>) {
    with_entry(key, |entry| {
        entry.edition += u64::from(entry.slot.text != text);
        entry.slot.text = text;
    });
    look_again(key);
    CHANGED.with(Notify::notify);
}

pub fn keys() -> Vec<String> {
    keys_where(|entry| entry.slot.text.is_some())
}

/// A number that changes whenever the key's text does. Reading it is tracked.
pub fn edition(key: &str) -> u64 {
    CHANGED.with(Track::track);
    with_entry(key, |entry| entry.edition)
}

/// Whether the key has changes that could not be saved so far. Reading it is tracked.
pub fn is_unsaved(key: &str) -> bool {
    CHANGED.with(Track::track);
    let is_blocked = DEVICE.with_borrow(|device| device.is_blocked);
    with_entry(key, |entry| (entry.has_failed || is_blocked) && !entry.slot.is_saved())
}

/// Waits for what has been changed so far to be written, and says whether it was.
pub async fn saved(key: &str) -> bool {
    let (done, waiting) = oneshot::channel();
    DEVICE.with_borrow_mut(|device| device.waiting.push(done));
    look_again(key);
    waiting.await.is_ok() && with_entry(key, |entry| !entry.has_failed)
}

/// Has the key compared with the database, and written if it has changed here.
pub fn look_again(key: &str) {
    let was_working = DEVICE.with_borrow_mut(|device| {
        device.turns += 1;
        device.entries.entry(key.to_owned()).or_default().due.get_or_insert(device.turns);
        std::mem::replace(&mut device.is_working, true)
    });
    if !was_working {
        spawn_local(work());
    }
}

async fn work() {
    loop {
        let (due, waiting) = DEVICE.with_borrow_mut(|device| {
            let due = device.entries.iter_mut().filter_map(|(key, entry)| Some((entry.due.take()?, key.clone())));
            (due.collect::<BTreeMap<_, _>>(), std::mem::take(&mut device.waiting))
        });
        if due.is_empty() {
            return DEVICE.with_borrow_mut(|device| device.is_working = false);
        }
        for key in due.values() {
            exchange(key).await;
        }
        waiting.into_iter().for_each(|done| _ = done.send(()));
    }
}

async fn exchange(key: &str) {
    let held = database::update(key, |found| with_entry(key, |entry| entry.meet(key, found))).await;
    let was_written = held.as_ref().is_some_and(|held| with_entry(key, |entry| entry.slot.stored != *held));
    DEVICE.with_borrow_mut(|device| device.is_blocked &= held.is_none());
    let (must_retry, must_read_back) = with_entry(key, |entry| {
        entry.has_failed = held.is_none();
        held.into_iter().for_each(|held| entry.slot.stored = held);
        (entry.has_failed && !entry.slot.is_saved(), was_written && entry.leftover.is_some())
    });
    if was_written {
        DEVICE.with_borrow(|device| device.other_tabs.iter().for_each(|tabs| drop(tabs.post_message(&key.into()))));
    }
    if must_read_back {
        look_again(key);
    }
    if must_retry && !DEVICE.with_borrow_mut(|device| std::mem::replace(&mut device.will_retry, true)) {
        set_timeout(retry, RETRY);
    }
    CHANGED.with(Notify::notify);
}

fn retry() {
    DEVICE.with_borrow_mut(|device| device.will_retry = false);
    keys_where(|entry| entry.has_failed).iter().for_each(|key| look_again(key));
}
