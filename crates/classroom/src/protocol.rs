//! The routes by which a relay collects a class's result codes. Routes are relative to the relay's address.

use serde::{Deserialize, Serialize};

/// `POST`, with the relay's token if it has one: [`Opened`].
pub const CLASSES_ROUTE: &str = "api/v1/classes";
/// The header that carries [`Opened::key`].
pub const KEY_HEADER: &str = "x-class-key";

/// `DELETE`, with the key.
pub fn class_route(id: &str) -> String {
    format!("{CLASSES_ROUTE}/{id}")
}

/// `POST`: [`HandIn`]. `GET`, with the key and `?after=N`: [`Codes`].
pub fn codes_route(id: &str) -> String {
    format!("{CLASSES_ROUTE}/{id}/codes")
}

/// `GET`, or `PUT` with the key: [`Showing`].
pub fn showing_route(id: &str) -> String {
    format!("{CLASSES_ROUTE}/{id}/showing")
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

impl Opened {
    pub fn new(id: String, key: String, expires: u64) -> Self {
        Self { id, key, expires }
    }
}

/// A student's result code. Sending it twice is harmless.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandIn {
    pub code: String,
}

impl HandIn {
    pub fn new(code: String) -> Self {
        Self { code }
    }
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

impl Codes {
    pub fn new(codes: Vec<String>, next: u64, expires: u64) -> Self {
        Self { codes, next, expires }
    }
}

/// The item on the projector, if any.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Showing {
    pub item: Option<u16>,
}

impl Showing {
    pub fn new(item: Option<u16>) -> Self {
        Self { item }
    }
}
