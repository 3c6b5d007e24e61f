//! The files that the workbench has been given.

use std::collections::BTreeMap;

use induction::analysis::Catalogue;
use induction::bundled::Bundled;
use induction::dataset::{Content, Dataset};
use induction::follow_up::FollowUp;
use induction::stored::{FormatError, Stored};
use induction::{Category, Origin, Representation, Run};

use crate::protocol::{Card, Failure, OWN};

/// A file that a request may need.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Resource {
    Catalogue,
    FollowUp,
    Run(String),
    Representation(String),
    /// A user's dataset, by name.
    Own(String),
}

impl Resource {
    /// Where the site keeps it, unless it is the user's.
    pub fn path(&self) -> Option<String> {
        match self {
            Self::Catalogue => Some("data/catalogue.json".to_owned()),
            Self::FollowUp => Some("data/follow-up.json".to_owned()),
            Self::Run(id) => Some(format!("data/runs/{id}.json")),
            Self::Representation(id) => Some(format!("data/similarities/{id}.json")),
            Self::Own(_) => None,
        }
    }
}

/// Why a request has no answer yet, or none at all.
#[derive(Debug, Clone, PartialEq)]
pub enum Stop {
    Needs(Resource),
    Failed(Failure),
}

impl Stop {
    pub(crate) fn failed(message: impl Into<String>) -> Self {
        Self::Failed(Failure::Message(message.into()))
    }

    /// For what a view can do without, as it must when offline.
    pub(crate) fn optional<T>(result: Result<T, Self>) -> Result<Option<T>, Self> {
        match result {
            Err(Self::Failed(_)) => Ok(None),
            other => other.map(Some),
        }
    }
}

enum Held {
    Catalogue(Catalogue),
    FollowUp(Box<Bundled<FollowUp>>),
    Data(Dataset),
}

/// Holds the files that have been loaded, and answers requests from them.
#[derive(Default)]
pub struct Workbench {
    held: BTreeMap<Resource, Result<Held, String>>,
    pub(crate) cards: Vec<Card>,
    pub(crate) vectors: BTreeMap<String, BTreeMap<Category, Vec<f32>>>,
}

impl Workbench {
    /// Starts a request: forgets datasets that changed, and files that failed to load, so that they are tried again.
    pub fn begin(&mut self, cards: &[Card]) {
        let is_current = |name: &String| self.cards.iter().any(|card| card.name == *name && cards.contains(card));
        self.held
            .retain(|resource, held| held.is_ok() && !matches!(resource, Resource::Own(name) if !is_current(name)));
        self.cards = cards.to_vec();
    }

    /// Supplies what [`Stop::Needs`] asked for, or why it cannot be had.
    pub fn provide(&mut self, resource: Resource, bytes: Result<&[u8], String>) {
        let data = |name: &str, content| Held::Data(Dataset { name: name.to_owned(), content });
        let parse = |bytes| -> Result<Held, FormatError> {
            Ok(match &resource {
                Resource::Catalogue => Held::Catalogue(Catalogue::from_json(bytes)?),
                Resource::FollowUp => Held::FollowUp(Box::new(Bundled::from_json(bytes)?)),
                Resource::Run(id) => data(id, Content::Run(Box::new(Run::from_json(bytes)?))),
                Resource::Representation(id) => {
                    data(id, Content::Representation(Box::new(Representation::from_json(bytes)?)))
                }
                Resource::Own(_) => Held::Data(Dataset::from_json(bytes)?),
            })
        };
        let held =
            bytes.and_then(|bytes| parse(bytes).map_err(|error| format!("Some data could not be read: {error}.")));
        self.held.insert(resource, held);
    }

    pub(crate) fn keep_vectors(&mut self, model: &str, vectors: &[(Category, Vec<f32>)]) {
        self.vectors.entry(model.to_owned()).or_default().extend(vectors.iter().cloned());
    }

    fn get(&self, resource: Resource) -> Result<&Held, Stop> {
        self.held.get(&resource).ok_or(Stop::Needs(resource))?.as_ref().map_err(Stop::failed)
    }

    pub(crate) fn catalogue(&self) -> Result<&Catalogue, Stop> {
        let Held::Catalogue(catalogue) = self.get(Resource::Catalogue)? else {
            unreachable!("`provide` parses each resource as its kind")
        };
        Ok(catalogue)
    }

    pub(crate) fn follow_up(&self) -> Result<&Bundled<FollowUp>, Stop> {
        let Held::FollowUp(study) = self.get(Resource::FollowUp)? else {
            unreachable!("`provide` parses each resource as its kind")
        };
        Ok(study)
    }

    fn dataset(&self, resource: Resource) -> Result<&Dataset, Stop> {
        let Held::Data(dataset) = self.get(resource)? else {
            unreachable!("`provide` parses each resource as its kind")
        };
        Ok(dataset)
    }

    /// A user's dataset by its name or its id.
    pub(crate) fn own(&self, id: &str) -> Result<(&Dataset, Origin), Stop> {
        let name = id.strip_prefix(OWN).unwrap_or(id);
        let absent =
            || Stop::failed(format!("This browser has no data called \"{name}\". Open the file on the Data page."));
        let card = self.cards.iter().find(|card| card.name == name).ok_or_else(absent)?;
        Ok((self.dataset(Resource::Own(card.name.clone()))?, card.origin))
    }

    /// A recorded run or a user's, if the id names one.
    pub(crate) fn run(&self, id: &str) -> Result<Option<(&Run, Origin)>, Stop> {
        let (dataset, origin) = match id.starts_with(OWN) {
            true => self.own(id)?,
            false if self.catalogue()?.runs.iter().any(|run| run.id == id) => {
                (self.dataset(Resource::Run(id.to_owned()))?, Origin::Recorded)
            }
            false => return Ok(None),
        };
        Ok(if let Content::Run(run) = &dataset.content { Some((run, origin)) } else { None })
    }

    /// Recorded similarities or a user's.
    pub(crate) fn similarity_data(&self, id: &str) -> Result<&Dataset, Stop> {
        match id.starts_with(OWN) {
            true => Ok(self.own(id)?.0),
            false if self.catalogue()?.representations.iter().any(|recorded| recorded.id == id) => {
                self.dataset(Resource::Representation(id.to_owned()))
            }
            false => Err(Stop::failed(format!(
                "There is no similarity source called \"{id}\". Try leuven, leuven-features or osherson."
            ))),
        }
    }
}
