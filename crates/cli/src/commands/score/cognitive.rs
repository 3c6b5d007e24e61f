//! The cognitive models in `score`: the tables that cover each chunk's words, and a row's strength with its notes.

use std::cell::OnceCell;
use std::collections::HashSet;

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
/// Chunks that are read ahead for their words.
const CHUNKS_FOR_A_TABLE: usize = 100;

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
    for_features: Option<&'a OnSource<'c>>,
}

impl Scorers<'_, '_, '_> {
    pub fn score(&self, model: CognitiveModel, argument: &Argument) -> Scored {
        match &self.for_features {
            Some(own) if model.model().declaration().needs_features => own.score(model, argument),
            _ => self.usual.score(model, argument),
        }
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
    let has_features = for_features == Some(source);
    match (&source.table, for_features.filter(|_| !has_features)) {
        (TableId::Live(_), _) => {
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
            Ok(())
        }
        (TableId::Everyday, _) => on_everyday(session, source, has_features, chunks, |lines, usual| {
            write(lines, &Scorers { usual, for_features: None })
        }),
        (_, own) => {
            let table = session.table(source, &[])?;
            let usual = &OnSource::new(session, source, &table, has_features);
            match own {
                Some(own) => on_everyday(session, own, true, chunks, |lines, own| {
                    write(lines, &Scorers { usual, for_features: Some(own) })
                }),
                None => { chunks }.try_for_each(|chunk| write(&chunk?, &Scorers { usual, for_features: None })),
            }
        }
    }
}

/// The table of `everyday` is built again only when a word is new, and then for the words of many chunks to come.
fn on_everyday(
    session: &mut Session,
    source: &SourceId,
    has_features: bool,
    mut chunks: impl Iterator<Item = anyhow::Result<Chunk>>,
    mut write: impl FnMut(&[Line], &OnSource) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut words: HashSet<Category> = session.workbench.placements.iter().map(|placed| placed.word.clone()).collect();
    let learn = |words: &mut HashSet<Category>, lines: &[Line]| {
        let known = words.len();
        for word in arguments_in(lines).flat_map(Argument::categories) {
            if !words.contains(word) && embedded::everyday().knows(word) {
                words.insert(word.clone());
            }
        }
        words.len() > known
    };
    let mut next = chunks.next().transpose()?;
    while let Some(first) = next.take() {
        let ahead: Vec<_> = chunks.by_ref().take(CHUNKS_FOR_A_TABLE).collect();
        for chunk in ahead.iter().flatten().chain([&first]) {
            learn(&mut words, chunk);
        }
        // With no word at all, the source would be its rated part.
        let any_word = arguments_in(&first).map(Argument::conclusion).take(1);
        let table = session.table(source, &words.iter().chain(any_word).collect::<Vec<_>>())?;
        let scorer = OnSource::new(session, source, &table, has_features);
        [Ok(first)].into_iter().chain(ahead).try_for_each(|chunk| write(&chunk?, &scorer))?;
        for chunk in chunks.by_ref() {
            let chunk = chunk?;
            if learn(&mut words, &chunk) {
                next = Some(chunk);
                break;
            }
            write(&chunk, &scorer)?;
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
