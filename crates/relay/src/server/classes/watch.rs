//! What the relay notices about classes and never stores: who is at a projector, and who sends in a rush.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use classroom::class::Attendance;

use super::fault::Fault;
use crate::server::clients::Client;

/// A longer pause between two newcomers ends a rush.
const PAUSE: Duration = Duration::from_secs(2);
/// A script must leave room for the class. Real phones that are held back try again.
const MAX_RUSH: usize = 2_000;

struct Rush {
    number: u64,
    people: usize,
    last: Instant,
}

pub(super) struct Watch {
    started: Instant,
    projectors: HashMap<String, Attendance>,
    rushes: HashMap<(String, Client), Rush>,
}

impl Watch {
    pub fn new() -> Self {
        Self { started: Instant::now(), projectors: HashMap::new(), rushes: HashMap::new() }
    }

    /// Just after a restart every projector counts as attended, so that no phone leaves its pair.
    pub fn is_attended(&self, class: &str) -> bool {
        let now = self.started.elapsed();
        self.projectors.get(class).map_or(now < Attendance::SILENCE, |tabs| tabs.is_attended(now))
    }

    pub fn hear(&mut self, class: &str, tab: u32) {
        self.projectors.entry(class.to_owned()).or_default().hear(tab, self.started.elapsed());
    }

    /// Hears a tab only if it has had the projector.
    pub fn hear_again(&mut self, class: &str, tab: u32) {
        if self.projectors.get(class).is_some_and(|tabs| tabs.has(tab)) {
            self.hear(class, tab);
        }
    }

    /// True if that tab was the last at the projector.
    pub fn leave(&mut self, class: &str, tab: u32) -> bool {
        self.projectors.get_mut(class).is_some_and(|tabs| tabs.leave(tab, self.started.elapsed()))
    }

    /// The number of the rush that a newcomer joins, which is `fresh` if they begin one.
    pub fn join_rush(&mut self, class: &str, client: Client, fresh: u64) -> Result<u64, Fault> {
        let begun = || Rush { number: fresh, people: 0, last: Instant::now() };
        let rush = self.rushes.entry((class.to_owned(), client)).or_insert_with(begun);
        if rush.last.elapsed() > PAUSE {
            *rush = begun();
        }
        rush.last = Instant::now();
        rush.people += 1;
        if rush.people > MAX_RUSH { Err(Fault::Flooded) } else { Ok(rush.number) }
    }

    pub fn forget_quiet(&mut self) {
        let now = self.started.elapsed();
        self.projectors.retain(|_, tabs| tabs.is_attended(now));
        self.rushes.retain(|_, rush| rush.last.elapsed() <= PAUSE);
    }
}
