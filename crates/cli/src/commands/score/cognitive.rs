//! The cognitive models in `score`: the tables that cover each chunk's words, and a row's strength with its notes.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeSet;

use induction::everyday::Placement;
use induction::{Argument, Category, CognitiveModel, Scorer, Similarities};
use workbench::ids::{SourceId, TableId};

use super::arguments_in;
use super::reading::{Chunk, Line};
use super::writing::Scored;
use crate::embedded;
use crate::session::Session;

/// An embedding source takes in this many new words at a time.
const WORDS_AT_A_TIME: usize = 1_000;

/// A scorer, with what its notes need.
struct OnSource<'a> {
    scorer: Scorer<'a>,
    /// Only `everyday` has them.
    placements: Option<Vec<Placement>>,
    /// It needs the everyday words, which are read only if a row fails.
    adviser: OnceCell<Scorer<'a>>,
}

impl<'a> OnSource<'a> {
    fn new(session: &Session, source: &SourceId, table: &'a Similarities, has_features: bool) -> Self {
        let plain = Scorer::new(table);
        Self {
            scorer: if has_features { plain.with_features(embedded::features()) } else { plain },
            placements: (source.table == TableId::Everyday).then(|| session.workbench.placements.clone()),
            adviser: OnceCell::new(),
        }
    }

    fn score(&self, model: CognitiveModel, argument: &Argument) -> Scored {
        match self.scorer.strength(model, argument) {
            Ok(strength) => {
                let mut notes =
                    Vec::from_iter(self.placements.as_ref().and_then(|placed| estimate_note(argument, placed)));
                notes.extend(self.scorer.notes(model, argument));
                Scored::new(Some(strength), notes.join("; "))
            }
            Err(error) => {
                let adviser = || Scorer::new(self.scorer.source()).with_dictionary(embedded::everyday());
                Scored::new(None, self.adviser.get_or_init(adviser).advice(&error, argument))
            }
        }
    }
}

/// The scorers for some lines.
pub struct Scorers<'a, 'b, 'c> {
    usual: &'a OnSource<'b>,
    /// If the model that needs features takes `everyday` while the others do not.
    for_features: Option<OnSource<'c>>,
}

impl Scorers<'_, '_, '_> {
    pub fn score(&self, model: CognitiveModel, argument: &Argument) -> Scored {
        match &self.for_features {
            Some(own) if model.model().declaration().needs_features => own.score(model, argument),
            _ => self.usual.score(model, argument),
        }
    }
}

/// A table of `everyday`. It is built again only when a word is new, so it never outgrows the vocabulary.
#[derive(Default)]
struct GrowingTable {
    words: BTreeSet<Category>,
    table: Option<Cow<'static, Similarities>>,
}

impl GrowingTable {
    fn covering(&mut self, session: &mut Session, source: &SourceId, lines: &[Line]) -> anyhow::Result<&Similarities> {
        let known = self.words.len();
        let placed = session.workbench.placements.iter().map(|placed| &placed.word);
        self.words.extend(placed.cloned());
        for word in arguments_in(lines).flat_map(Argument::categories) {
            if !self.words.contains(word) && embedded::everyday().knows(word) {
                self.words.insert(word.clone());
            }
        }
        let table = match self.table.take().filter(|_| self.words.len() == known) {
            Some(table) => table,
            None => {
                let first = arguments_in(lines).map(Argument::conclusion).take(1);
                session.table(source, &self.words.iter().chain(first).collect::<Vec<_>>())?
            }
        };
        Ok(self.table.insert(table))
    }
}

/// Hands every line to `write`, with scorers that cover its words as far as their sources can.
///
/// `for_features` is the source of the model that needs features, if one is asked: `source`, or else `everyday`.
pub fn with_scorers(
    session: &mut Session,
    source: &SourceId,
    for_features: Option<&SourceId>,
    chunks: impl Iterator<Item = anyhow::Result<Chunk>>,
    mut write: impl FnMut(&[Line], &Scorers) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (has_features, mut everyday) = (for_features == Some(source), GrowingTable::default());
    match source.table {
        TableId::Live(_) => {
            for chunk in chunks {
                for part in in_parts(&chunk?) {
                    let words: Vec<&Category> = arguments_in(part).flat_map(Argument::categories).collect();
                    let table = session.table(source, &words)?;
                    write(
                        part,
                        &Scorers { usual: &OnSource::new(session, source, &table, has_features), for_features: None },
                    )?;
                }
            }
        }
        TableId::Everyday => {
            for chunk in chunks {
                let chunk = chunk?;
                let table = everyday.covering(session, source, &chunk)?;
                write(
                    &chunk,
                    &Scorers { usual: &OnSource::new(session, source, table, has_features), for_features: None },
                )?;
            }
        }
        _ => {
            let table = session.table(source, &[])?;
            let usual = OnSource::new(session, source, &table, has_features);
            for chunk in chunks {
                let chunk = chunk?;
                let mut scorers = Scorers { usual: &usual, for_features: None };
                if let Some(own) = for_features.filter(|_| !has_features) {
                    let table = everyday.covering(session, own, &chunk)?;
                    scorers.for_features = Some(OnSource::new(session, own, table, true));
                }
                write(&chunk, &scorers)?;
            }
        }
    }
    Ok(())
}

fn estimate_note(argument: &Argument, placements: &[Placement]) -> Option<String> {
    let everyday = embedded::everyday();
    let mut note = everyday.is_estimated(argument, placements).ok()?.then(|| "estimated".to_owned())?;
    for estimate in everyday.estimates(argument, placements).ok()? {
        note += &format!("; nobody rated {}, placed {}", estimate.name(), estimate.place());
    }
    Some(note)
}

/// Splits rows so that no part names more words than a table of similarities may hold.
fn in_parts(chunk: &[Line]) -> impl Iterator<Item = &[Line]> {
    let mut words = 0;
    chunk.split_inclusive(move |row| {
        words += row.argument.as_ref().map_or(0, |argument| argument.categories().count());
        (words >= WORDS_AT_A_TIME).then(|| words = 0).is_some()
    })
}
