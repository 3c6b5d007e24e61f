//! From ids to similarity sources and reasoners.

use std::borrow::Cow;

use figures::Subject;
use induction::dataset::{Content, Dataset};
use induction::{
    Alpha, Argument, Category, CognitiveModel, Lambda, Metric, ModelName, Norms, Origin, Pair, Scorer, Similarities,
    Taxonomy, bundled,
};

use crate::protocol::{Card, Failure, OWN, Use};
use crate::{Stop, Workbench};

/// The model and the source in an id such as `scm:leuven`.
pub(crate) fn cognitive(id: &str) -> Option<(CognitiveModel, &str)> {
    let (model, source) = id.split_once(':')?;
    Some((model.parse::<ModelName>().ok()?.with(Alpha::default(), Lambda::default()), source))
}

/// Whether a source's id is a hub id, whose vectors come from a relay or the browser's worker.
pub(crate) fn is_live(source: &str) -> bool {
    source.contains('/') && !source.starts_with(OWN)
}

impl Workbench {
    pub(crate) fn taxonomy(&self, id: &str) -> Result<&Taxonomy, Stop> {
        if let Ok(norms) = id.parse::<Norms>() {
            return Ok(norms.similarities().taxonomy());
        }
        match self.own(id)?.0 {
            Dataset { content: Content::Taxonomy(taxonomy), .. } => Ok(taxonomy),
            other => other
                .similarities()
                .map(Similarities::taxonomy)
                .ok_or_else(|| Stop::failed(format!("\"{}\" is not a taxonomy.", other.name))),
        }
    }

    /// A live source also takes in `words`, with the `classes` given for them.
    pub(crate) fn source(
        &self,
        id: &str,
        words: &[&Category],
        classes: &[(Category, Category)],
    ) -> Result<Cow<'_, Similarities>, Stop> {
        let (id, taxonomy_id) = id.rsplit_once('@').map_or((id, None), |(id, taxonomy)| (id, Some(taxonomy)));
        let taxonomy = taxonomy_id.map(|taxonomy| self.taxonomy(taxonomy)).transpose()?;
        let invalid = |error: induction::TaxonomyError| Stop::failed(format!("That taxonomy does not fit: {error}."));
        if is_live(id) {
            let taxonomy =
                taxonomy.unwrap_or(Taxonomy::leuven()).with_guests(words.iter().copied(), classes).map_err(invalid)?;
            let vector_of = |word: &Category| Some(self.vectors.get(id)?.get(word)?.as_slice());
            let missing: Vec<Category> = taxonomy.items().filter(|word| vector_of(word).is_none()).cloned().collect();
            if !missing.is_empty() {
                return Err(Stop::Failed(Failure::NeedsVectors { model: id.to_owned(), words: missing }));
            }
            return Ok(Cow::Owned(Similarities::from_vectors(id, taxonomy, Metric::Cosine, vector_of)));
        }
        let table = match id.parse::<Norms>() {
            Ok(norms) => norms.similarities(),
            Err(_) => match self.similarity_data(id)? {
                Dataset { content: Content::Representation(both), .. }
                    if taxonomy_id == Some(Norms::Osherson.name()) =>
                {
                    return Ok(Cow::Borrowed(&both.osherson));
                }
                data => data
                    .similarities()
                    .ok_or_else(|| Stop::failed(format!("\"{}\" holds no similarities.", data.name)))?,
            },
        };
        taxonomy
            .map_or(Ok(Cow::Borrowed(table)), |taxonomy| table.with_taxonomy(taxonomy).map(Cow::Owned).map_err(invalid))
    }

    /// Every source at hand: the norms, the recorded models' under both taxonomies, and the user's under each of theirs.
    pub(crate) fn all_sources(&self) -> Result<Vec<(String, Cow<'_, Similarities>)>, Stop> {
        let own = |uses: &[Use]| {
            self.cards.iter().filter(|card| uses.contains(&card.used_as)).map(Card::id).collect::<Vec<_>>()
        };
        let embeddings = self
            .catalogue()?
            .representations
            .iter()
            .map(|recorded| recorded.id.clone())
            .chain(own(&[Use::Representation]));
        let mut ids: Vec<String> = Norms::ALL.iter().map(Norms::to_string).collect();
        ids.extend(embeddings.flat_map(|id| [format!("{id}@{}", Norms::Osherson), id]));
        for table in own(&[Use::Similarities]) {
            ids.extend(
                own(&[Use::Taxonomy]).iter().map(|taxonomy| format!("{table}@{taxonomy}")).chain([table.clone()]),
            );
        }
        let mut sources = Vec::new();
        for id in ids {
            let Some(source) = Stop::optional(self.source(&id, &[], &[]))? else { continue };
            let named = id.rsplit_once('@').map(|(_, taxonomy)| {
                format!("{} with {}'s classes", induction::model_label(source.name()), taxonomy.trim_start_matches(OWN))
            });
            sources.push((
                id,
                named.map_or_else(|| source.clone(), |name| Cow::Owned(source.clone().into_owned().renamed(&name))),
            ));
        }
        Ok(sources)
    }

    /// The authors' own GPT-3 files, if the user has opened any.
    pub(crate) fn gpt3_files(&self, used_as: Use) -> impl Iterator<Item = &Card> {
        self.cards.iter().filter(move |card| card.used_as == used_as && card.is_gpt3())
    }

    /// A reasoner with all that it has answered. A cognitive model is run on Table 1 and on `arguments`.
    pub(crate) fn subject(&self, id: &str, arguments: &[&Argument]) -> Result<Subject, Stop> {
        let responses = match (id, cognitive(id)) {
            (_, Some((model, source))) => {
                Scorer::new(&*self.source(source, &[], &[])?).responses_with_table1(model, arguments.iter().copied())
            }
            ("people", _) => bundled::people(),
            ("people-2024", _) => self.follow_up()?.table.people(),
            ("gpt-3", _) => {
                let mut gpt3 = bundled::gpt3();
                for card in self.gpt3_files(Use::Run) {
                    self.own(&card.name)?.0.responses().into_iter().for_each(|responses| gpt3.absorb(responses));
                }
                gpt3
            }
            _ => match self.run(id)? {
                Some((run, origin)) => run.responses(origin),
                None if id.starts_with(OWN) => {
                    self.own(id)?.0.responses().ok_or_else(|| Stop::failed("That data holds no ratings or answers."))?
                }
                None => {
                    return Err(Stop::failed(format!(
                        "There is no model called \"{id}\". The Models page lists them all."
                    )));
                }
            },
        };
        Ok(Subject::new(id, responses))
    }

    /// A reasoner on Table 1 and the ranked arguments, which needs no run to be fetched.
    pub(crate) fn classic_subject(&self, id: &str) -> Result<Subject, Stop> {
        let may_be_recorded =
            cognitive(id).is_none() && !id.starts_with(OWN) && !id.starts_with("people") && id != "gpt-3";
        match may_be_recorded
            .then(|| self.catalogue())
            .transpose()?
            .and_then(|catalogue| catalogue.runs.iter().find(|run| run.id == id))
        {
            Some(recorded) => Ok(Subject::new(id, recorded.classic.responses(Origin::Recorded))),
            None => self.subject(id, &bundled::classic_arguments().collect::<Vec<_>>()),
        }
    }

    /// The pairs that a language model was given, beyond Table 1.
    pub(crate) fn pairs_of(&self, id: &str) -> Result<Vec<Pair>, Stop> {
        let ids: Vec<String> =
            if id == "gpt-3" { self.gpt3_files(Use::Run).map(Card::id).collect() } else { vec![id.to_owned()] };
        let mut pairs = Vec::new();
        for id in ids {
            let Some((run, _)) = self.run(&id)? else { continue };
            // The authors' file of Table 1 holds those eleven pairs and no others.
            let is_table1 =
                run.stimuli.pairs.iter().all(|pair| bundled::table1().iter().any(|classic| classic.pair == *pair));
            pairs.extend(run.stimuli.pairs.iter().filter(|_| !is_table1).cloned());
        }
        Ok(pairs)
    }
}
