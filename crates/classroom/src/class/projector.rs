//! What the front of the room shows, and which votes that lets in.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::revised::Revised;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Slide {
    /// A pair's arguments.
    Asking(u16),
    /// The same pair with its votes.
    Revealed(u16),
    Summary,
}

impl Default for Slide {
    fn default() -> Self {
        Self::Asking(0)
    }
}

impl Slide {
    pub fn item(self) -> Option<u16> {
        match self {
            Self::Asking(item) | Self::Revealed(item) => Some(item),
            Self::Summary => None,
        }
    }

    /// A study with no common pairs has only its summary.
    #[must_use]
    pub fn among(self, pairs: u16) -> Self {
        if self.item().is_some_and(|item| item < pairs) { self } else { Self::Summary }
    }

    #[must_use]
    pub fn next(self, pairs: u16) -> Self {
        match self.among(pairs) {
            Self::Asking(item) => Self::Revealed(item),
            Self::Revealed(item) => Self::Asking(item + 1).among(pairs),
            Self::Summary => Self::Summary,
        }
    }

    #[must_use]
    pub fn previous(self, pairs: u16) -> Self {
        match self.among(pairs) {
            Self::Asking(item) => item.checked_sub(1).map_or(self, Self::Revealed),
            Self::Revealed(item) => Self::Asking(item),
            Self::Summary => pairs.checked_sub(1).map_or(Self::Summary, Self::Revealed),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Projector {
    pub slide: Slide,
    /// Whether the phones follow it.
    pub is_voting: bool,
}

/// What a phone is told of the projector.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Showing {
    /// `None` leaves the phone to go at its own pace.
    pub item: Option<u16>,
    pub is_open: bool,
    /// A pair that is opened again has a new round, so a vote that was refused once can never count.
    pub round: u32,
}

/// The pair that a tap was meant for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vote {
    pub item: u16,
    pub round: u32,
}

impl Showing {
    pub fn of(projector: &Revised<Projector>) -> Self {
        let Projector { slide, is_voting } = projector.value;
        Self {
            item: slide.item().filter(|_| is_voting),
            is_open: is_voting && matches!(slide, Slide::Asking(_)),
            round: projector.revision,
        }
    }

    /// The same with nobody at the projector.
    #[must_use]
    pub fn unattended(self) -> Self {
        Self { round: self.round, ..Self::default() }
    }

    /// The one vote that would count now.
    pub fn open_vote(self) -> Option<Vote> {
        self.item.filter(|_| self.is_open).map(|item| Vote { item, round: self.round })
    }
}

/// The tabs that have the projector open, with when each last said so. Times are since any fixed instant.
#[derive(Debug, Default)]
pub struct Attendance(BTreeMap<u32, Duration>);

impl Attendance {
    /// Longer than a reload or a gap in the Wi-Fi, and shorter than a class's patience.
    pub const SILENCE: Duration = Duration::from_secs(15);

    pub fn hear(&mut self, tab: u32, now: Duration) {
        self.0.retain(|_, heard| now < *heard + Self::SILENCE);
        self.0.insert(tab, now);
    }

    pub fn has(&self, tab: u32) -> bool {
        self.0.contains_key(&tab)
    }

    /// True if that tab was the last to show the projector.
    pub fn leave(&mut self, tab: u32, now: Duration) -> bool {
        self.0.remove(&tab).is_some() && !self.is_attended(now)
    }

    pub fn is_attended(&self, now: Duration) -> bool {
        self.0.values().any(|&heard| now < heard + Self::SILENCE)
    }
}
