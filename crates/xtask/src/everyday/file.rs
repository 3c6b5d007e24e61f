//! Lays the results out as `everyday.json`, whose fields `crates/induction/src/everyday/file.rs` describes.

use std::path::Path;

use induction::Category;
use induction::everyday::Everyday;
use induction::stored::About;
use serde::Serialize;

use super::across::Across;
use super::lists::Lists;
use super::members;
use super::within::{Accuracy, Within, rounded};
use crate::files;

/// Steps in a unit of length. More would cost bytes, and change a cosine by less than 0.02.
const COORDINATE_STEPS: f64 = 24.0;

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct File {
    about: About,
    accuracy: Vec<Accuracy>,
    text_curve: Vec<(f64, f64)>,
    feature_curve: Vec<(f64, f64)>,
    classes: Vec<Class>,
    words: Vec<(String, usize)>,
    moved: Vec<Moved>,
    pub real_words: String,
    vectors: Vec<String>,
    similarities: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct Class {
    names: String,
    parent: Option<usize>,
    members: Vec<usize>,
    also_classes: Vec<usize>,
    also_words: Vec<usize>,
}

#[derive(Serialize)]
struct Moved {
    word: usize,
    home: usize,
    twin: Option<usize>,
}

impl File {
    pub fn new(about: About, lists: &Lists, within: Within, across: Across) -> Self {
        let joined = |names: &[Category]| names.iter().map(Category::name).collect::<Vec<_>>().join("/");
        let curve = |points: Vec<(f64, f64)>| points.into_iter().map(|(x, y)| (rounded(x), rounded(y))).collect();
        let mut classes = Vec::new();
        for (at, class) in lists.classes.iter().enumerate() {
            classes.push(Class {
                names: joined(&class.names),
                parent: class.parent,
                members: members::first_members(lists, at),
                also_classes: class.also_classes.clone(),
                also_words: members::also_words(lists, at),
            });
        }
        let mut moved = Vec::new();
        for (at, word) in lists.words.iter().enumerate().filter(|(_, word)| word.home != word.class) {
            moved.push(Moved { word: at, home: word.home, twin: lists.twin_at_home(at) });
        }
        let coordinate = |value: &f64| digit(value * COORDINATE_STEPS + 45.0);
        let similarity = |value: &f64| digit(value * 100.0 - 5.0);
        Self {
            about,
            accuracy: within.accuracy,
            text_curve: curve(across.text_curve),
            feature_curve: curve(across.feature_curve),
            classes,
            words: lists.words.iter().map(|word| (joined(&word.names), word.class)).collect(),
            moved,
            real_words: String::new(),
            vectors: across.vectors.iter().map(|vector| vector.iter().map(coordinate).collect()).collect(),
            similarities: within.rows.iter().map(|row| row.iter().map(similarity).collect()).collect(),
        }
    }

    /// Members are chosen by the finished similarities, which do not depend on them.
    pub fn span_classes(&mut self, lists: &Lists) -> anyhow::Result<()> {
        let everyday = self.opened()?;
        for (at, class) in self.classes.iter_mut().enumerate() {
            class.members = members::spanning_members(lists, at, &everyday);
        }
        Ok(())
    }

    /// Through the same checks that the page's copy goes through.
    pub fn opened(&self) -> anyhow::Result<Everyday> {
        Ok(serde_json::from_slice(&serde_json::to_vec(self)?)?)
    }
}

/// The nearest number from 0 to 90, as a character from `#` to `~` that is not the backslash.
fn digit(value: f64) -> char {
    let byte = b'#' + value.round().clamp(0.0, 90.0) as u8;
    char::from(if byte >= b'\\' { byte + 1 } else { byte })
}

/// Embeddings differ between processors in their last bits, which can tip a rounding. So a digit of the vectors and
/// similarities, which end the file, may be off by one.
pub fn check(path: &Path, text: &str) -> anyhow::Result<()> {
    let current = files::read(path)?;
    let digits_start = text.find("\n\"vectors\"").unwrap_or(text.len());
    let value = |byte: u8| byte - u8::from(byte > b'\\');
    let agrees = |(at, (&old, new)): (usize, (&u8, u8))| {
        old == new || (at > digits_start && value(old).abs_diff(value(new)) == 1)
    };
    let is_current = current.len() == text.len() && current.iter().zip(text.bytes()).enumerate().all(agrees);
    anyhow::ensure!(is_current, "{} is out of date; run the same command without --check", path.display());
    Ok(())
}
