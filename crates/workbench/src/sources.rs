//! From ids to tables of similarities.

use std::borrow::Cow;
use std::collections::BTreeSet;

use classroom::ClassResults;
use induction::everyday::Placement;
use induction::similarity::stand_in;
use induction::{Argument, Category, Model, Norms, Representation, Scorer, Similarities, Taxonomy, TaxonomyError};
use studies::dataset::{Content, Dataset};

use crate::ids::{SourceId, TableId};
use crate::protocol::Failure;
use crate::{Embedding, Stop, Workbench};

fn misfit(error: TaxonomyError) -> Stop {
    Stop::failed(format!("That taxonomy does not fit: {error}."))
}

fn under(table: Similarities, taxonomy: Option<&Taxonomy>) -> Result<Similarities, Stop> {
    match taxonomy {
        Some(taxonomy) => table.with_taxonomy(taxonomy).map_err(misfit),
        None => Ok(table),
    }
}

impl Workbench {
    pub fn taxonomy(&self, id: &TableId) -> Result<&Taxonomy, Stop> {
        if let TableId::Norms(norms) = id {
            return Ok(norms.similarities().taxonomy());
        }
        let data = self.similarity_data(id)?;
        match (&data.content, data.similarities()) {
            (Content::Taxonomy(taxonomy), _) => Ok(taxonomy),
            (_, Some(table)) => Ok(table.taxonomy()),
            _ => Err(Stop::failed(format!("\"{}\" is not a taxonomy.", data.name))),
        }
    }

    /// A live model's vectors, once it has given one for each of `words`.
    fn embedding<'a>(&self, model: &str, words: impl Iterator<Item = &'a Category>) -> Result<&Embedding, Stop> {
        let held = self.embeddings.get(model);
        let is_missing = |word: &&Category| held.is_none_or(|embedding| embedding.vector_of(word).is_none());
        let words: Vec<Category> = words.filter(is_missing).cloned().collect();
        match held {
            Some(embedding) if words.is_empty() => Ok(embedding),
            _ => Err(Stop::Failed(Failure::NeedsVectors { model: model.to_owned(), words })),
        }
    }

    /// A report asks for the same table for each of its models, so the latest large one is kept.
    fn everyday_table(&self, words: BTreeSet<&Category>, placements: &[Placement]) -> Result<Similarities, Stop> {
        /// A table of fewer words is quick to build, and would only displace a large one.
        const WORTH_KEEPING: usize = 100;
        let (everyday, words) = (self.everyday()?, Vec::from_iter(words));
        if words.len() < WORTH_KEEPING {
            return Ok(everyday.table(&words, placements)?);
        }
        let asked = (words.iter().copied().cloned().collect(), placements.to_vec());
        let mut latest = self.latest_everyday.lock().expect("nothing panics under this lock");
        let table = match latest.take().filter(|(kept, _)| *kept == asked) {
            Some((_, table)) => table,
            None => everyday.table(&words, placements)?,
        };
        Ok(latest.insert((asked, table)).1.clone())
    }

    /// A table that covers `words` as far as the source can. Without words, `everyday` is its rated part.
    pub fn source(
        &self,
        id: &SourceId,
        words: &[&Category],
        placements: &[Placement],
    ) -> Result<Cow<'_, Similarities>, Stop> {
        let taxonomy = match &id.taxonomy {
            Some(taxonomy) => Some(self.taxonomy(taxonomy)?),
            None => None,
        };
        let placements = if placements.is_empty() { &self.placements } else { placements };
        let table = match &id.table {
            TableId::Norms(norms) => norms.similarities(),
            TableId::Everyday if words.is_empty() && taxonomy.is_none() => Norms::Leuven.similarities(),
            TableId::Everyday => {
                let words = words.iter().copied().chain(taxonomy.into_iter().flat_map(Taxonomy::items));
                return Ok(Cow::Owned(under(self.everyday_table(words.collect(), placements)?, taxonomy)?));
            }
            TableId::Live(model) => {
                let classes: Vec<_> =
                    placements.iter().filter_map(|placed| Some((placed.word.clone(), placed.class.clone()?))).collect();
                let taxonomy = taxonomy.unwrap_or(Taxonomy::leuven());
                let taxonomy = taxonomy.with_guests(words.iter().copied(), &classes).map_err(misfit)?;
                let embedding = self.embedding(model, taxonomy.items())?;
                let table =
                    Similarities::from_vectors(model, taxonomy, embedding.metric, |word| embedding.vector_of(word));
                return Ok(Cow::Owned(table));
            }
            TableId::Class(results) => {
                let rated = ClassResults::from_id(results)?.similarities();
                let table = rated.ok_or_else(|| Stop::failed("This class rated no similarities."))?;
                return Ok(Cow::Owned(under(table, taxonomy)?));
            }
            stored => match self.similarity_data(stored)? {
                Dataset { content: Content::Representation(both), .. } if *id == id.among_ten_mammals() => {
                    return Ok(Cow::Borrowed(&both.osherson));
                }
                data => data
                    .similarities()
                    .ok_or_else(|| Stop::failed(format!("\"{}\" holds no similarities.", data.name)))?,
            },
        };
        match taxonomy {
            Some(taxonomy) => Ok(Cow::Owned(table.with_taxonomy(taxonomy).map_err(misfit)?)),
            None => Ok(Cow::Borrowed(table)),
        }
    }

    /// A scorer whose refusals can tell a typo from a real word. The word list is fetched only for a new word.
    pub(crate) fn scorer<'a>(&'a self, table: &'a Similarities, words: &[&Category]) -> Result<Scorer<'a>, Stop> {
        let is_classic = |word| stand_in(word).is_some() || Norms::Osherson.similarities().taxonomy().knows(word);
        let has_new_word = words
            .iter()
            .any(|word| !table.taxonomy().knows(word) && !Taxonomy::leuven().knows(word) && !is_classic(word));
        Ok(match if has_new_word { Stop::optional(self.everyday())? } else { None } {
            Some(everyday) => Scorer::new(table).with_dictionary(everyday),
            None => Scorer::new(table),
        })
    }

    /// The scorer with all that the model needs. The table of features is fetched only for a model that uses it.
    pub(crate) fn equipped<'a>(&'a self, scorer: Scorer<'a>, model: Model) -> Result<Scorer<'a>, Stop> {
        Ok(if model.declaration().needs_features { scorer.with_features(self.features()?) } else { scorer })
    }

    /// How many of the arguments reach beyond people's ratings, if the source is `everyday`.
    pub(crate) fn count_estimated(&self, id: &SourceId, arguments: &[&Argument]) -> Result<usize, Stop> {
        let mut count = 0;
        for argument in arguments.iter().filter(|_| id.table == TableId::Everyday) {
            count += usize::from(self.everyday()?.is_estimated(argument, &self.placements)?);
        }
        Ok(count)
    }

    /// What Figures 2B and 2C need, if this is a model's similarities.
    pub fn representation(&self, id: &TableId) -> Result<Option<Cow<'_, Representation>>, Stop> {
        Ok(match id {
            TableId::Norms(_) | TableId::Everyday | TableId::Class(_) => None,
            TableId::Live(model) => {
                let embedding = self.embedding(model, Representation::words().iter())?;
                self.used().similarities(model);
                let (revision, method) = (embedding.revision.clone(), embedding.method.clone());
                let vector_of = |word: &Category| embedding.vector_of(word);
                Some(Cow::Owned(Representation::from_vectors(model, revision, method, embedding.metric, vector_of)))
            }
            stored => match &self.similarity_data(stored)?.content {
                Content::Representation(both) => Some(Cow::Borrowed(&**both)),
                _ => None,
            },
        })
    }

    pub(crate) fn recorded_representations(&self) -> Result<impl Iterator<Item = TableId>, Stop> {
        Ok(self.catalogue()?.representations.iter().map(|recorded| TableId::Recorded(recorded.id.clone())))
    }

    /// The site's own sources: the norms, each model's under both taxonomies, and `everyday` if the ratings fall short.
    pub(crate) fn site_sources(&self, falls_short: bool) -> Result<Vec<SourceId>, Stop> {
        let mut ids: Vec<SourceId> = Norms::ALL.iter().map(|&norms| norms.into()).collect();
        for model in self.recorded_representations()?.map(SourceId::from) {
            ids.extend([model.among_ten_mammals(), model]);
        }
        ids.extend(falls_short.then(|| TableId::Everyday.into()));
        Ok(ids)
    }
}
