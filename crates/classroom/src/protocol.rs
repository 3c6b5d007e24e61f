//! The routes by which a class lives on a relay. Routes are relative to the relay's address.
//!
//! Every request but the one that opens a class may be sent twice, or arrive late, with no harm.

use serde::{Deserialize, Serialize};

use crate::class::{ClassId, Draft, PersonRecord, Projector, Revised, Settings, Vote};

/// `POST`, with the relay's token if it has one: [`Opened`].
pub const CLASSES_ROUTE: &str = "api/v1/classes";
/// The header that carries [`Opened::key`].
pub const KEY_HEADER: &str = "x-class-key";

/// With the key. `GET`: [`Described`]. `DELETE`, which with `?after=N` is refused if the class has changed since.
pub fn class_route(id: &str) -> String {
    format!("{CLASSES_ROUTE}/{id}")
}

/// `POST`: [`HandIn`]. `GET`, with the key and `?after=N`: [`Codes`].
pub fn codes_route(id: &str) -> String {
    format!("{CLASSES_ROUTE}/{id}/codes")
}

/// `POST`: [`Progress`] in, [`Receipt`] out.
pub fn progress_route(id: &str) -> String {
    format!("{CLASSES_ROUTE}/{id}/progress")
}

/// `GET`, or `PUT` with the key: [`crate::class::Showing`].
pub fn showing_route(id: &str) -> String {
    format!("{CLASSES_ROUTE}/{id}/showing")
}

/// `POST`, with the key: [`Changes`] in, [`News`] out.
pub fn changes_route(id: &str) -> String {
    format!("{CLASSES_ROUTE}/{id}/changes")
}

/// A class's place on a relay.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inbox {
    /// The relay's address, unless it is the site's own.
    pub relay: Option<String>,
    pub id: String,
}

/// A new class.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opened {
    /// For the students' link.
    pub id: String,
    /// The teacher's secret. The relay cannot tell it again.
    pub key: String,
    /// When the relay deletes the class, in Unix seconds.
    pub expires: u64,
}

/// Which class a key opens.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Described {
    /// `None` until a teacher's page has said.
    pub class: Option<ClassId>,
    pub expires: u64,
}

/// A student's result code.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandIn {
    pub code: String,
}

/// What a class has handed in since the last call.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Codes {
    /// In order of arrival.
    pub codes: Vec<String>,
    /// The `after` for the next call.
    pub next: u64,
    /// When the relay deletes the class, in Unix seconds.
    pub expires: u64,
}

/// A student's answers so far.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub draft: Draft,
    /// If the newest answer is a vote, the draft is taken only while that vote is open.
    pub vote: Option<Vote>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Receipt {
    /// False for a vote that came too late.
    pub counted: bool,
}

/// What one of a teacher's tabs tells the relay.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Changes {
    /// The last [`News::next`] that this copy has taken in.
    pub after: u64,
    /// Until the relay has it.
    pub class: Option<ClassId>,
    pub settings: Revised<Settings>,
    pub projector: Revised<Projector>,
    pub records: Vec<PersonRecord>,
    pub tab: Tab,
}

/// One open copy of a teacher's page.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tab {
    /// Drawn at random.
    pub number: u32,
    pub is_projecting: bool,
}

/// The class as the relay has it, once it has taken in those [`Changes`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct News {
    pub settings: Revised<Settings>,
    pub projector: Revised<Projector>,
    /// Of those that have changed, the first to do so.
    pub records: Vec<PersonRecord>,
    pub next: u64,
    pub has_more: bool,
}
