//! The files that the workbench has been given.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};

use classroom::LinkError;
use induction::everyday::answers::{Index, Piece};
use induction::everyday::{Everyday, Placement, PlacementError};
use induction::features::Features;
use induction::limits::cut;
use induction::stored::{FormatError, Stored};
use induction::text::word_classes::{WordClasses, WordList};
use induction::{Category, Metric, Origin, Representation, Similarities};
use serde::{Deserialize, Serialize};
use studies::analysis::{Catalogue, RecordedRepresentation, RecordedRun};
use studies::dataset::{Content, Dataset};
use studies::{Run, Study};

use crate::ids::{ReasonerId, StudyId, TableId};
use crate::protocol::{Card, Failure, Options, Use};
use crate::used::Used;

/// A table of `everyday`, with the words and the placements that it was built for.
type EverydayTable = ((Vec<Category>, Vec<Placement>), Similarities);

/// A file that a request may need.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Resource {
    Catalogue,
    Everyday,
    Features,
    WordClasses,
    /// Which everyday arguments have a recorded answer, and one piece of those answers.
    AnswerIndex(Answerer),
    Answers(Answerer, String),
    Study(String),
    Run(String),
    /// A study's name, and a run on it.
    StudyRun(String, String),
    Representation(String),
    /// A user's dataset, by name.
    Own(String),
}

/// A model whose answers to everyday arguments are recorded.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answerer {
    Gpt2,
    StandIn,
}

impl Answerer {
    pub fn model(self) -> &'static str {
        match self {
            Self::Gpt2 => "openai-community/gpt2",
            Self::StandIn => crate::STAND_IN_MODEL,
        }
    }

    /// Within the site's `data` folder.
    pub fn folder(self) -> String {
        match self {
            Self::Gpt2 => "answers".to_owned(),
            Self::StandIn => format!("answers/{}", crate::STAND_IN_RUN),
        }
    }
}

impl Resource {
    /// Where the site keeps it, unless it is the user's.
    pub fn path(&self) -> Option<String> {
        match self {
            Self::Catalogue => Some("data/catalogue.json".to_owned()),
            Self::Everyday => Some("data/everyday.json".to_owned()),
            Self::Features => Some("data/features.json".to_owned()),
            Self::WordClasses => Some("data/word-classes.json".to_owned()),
            Self::AnswerIndex(whose) => Some(format!("data/{}/index.json", whose.folder())),
            Self::Answers(whose, name) => Some(format!("data/{}/{name}.json", whose.folder())),
            Self::Study(name) => Some(format!("data/studies/{name}.json")),
            Self::Run(id) => Some(format!("data/runs/{id}.json")),
            Self::StudyRun(study, id) => Some(format!("data/study-runs/{study}/{id}.json")),
            Self::Representation(id) => Some(format!("data/similarities/{id}.json")),
            Self::Own(_) => None,
        }
    }
}

/// A site's catalogue, with the name and title of each of its studies.
#[derive(Debug, Serialize, Deserialize)]
pub struct Listing {
    pub runs: Vec<RecordedRun>,
    pub representations: Vec<RecordedRepresentation>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub studies: Vec<(String, String)>,
    /// The studies of an effect, each with the ids of the runs that are recorded on it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<(String, Vec<String>)>,
    /// Any other studies that have recorded runs, each with their ids. Such a run may cover only some parts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub study_runs: Vec<(String, Vec<String>)>,
}

impl Stored for Listing {
    const FORMAT: &'static str = Catalogue::FORMAT;
    const VERSION: u32 = Catalogue::VERSION;
}

/// What a live embedding model has said so far, and how to use it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Embedding {
    pub metric: Metric,
    pub revision: Option<String>,
    pub method: String,
    pub vectors: BTreeMap<Category, Vec<f32>>,
}

impl Embedding {
    pub(crate) fn vector_of(&self, word: &Category) -> Option<&[f32]> {
        self.vectors.get(word).map(Vec::as_slice)
    }
}

/// Why a request has no answer yet, or none at all.
#[derive(Debug, Clone, PartialEq)]
pub enum Stop {
    Needs(Resource),
    Failed(Failure),
}

impl From<PlacementError> for Stop {
    fn from(error: PlacementError) -> Self {
        Self::failed(format!("{}.", induction::capitalise(&error.to_string())))
    }
}

impl From<LinkError> for Stop {
    fn from(error: LinkError) -> Self {
        Self::failed(format!("{}.", induction::capitalise(error.to_string().trim_end_matches('.'))))
    }
}

impl Stop {
    pub(crate) fn failed(message: impl Into<String>) -> Self {
        Self::Failed(Failure::Message(message.into()))
    }

    /// Reads a name that is one of a closed set.
    pub(crate) fn parse<T: std::str::FromStr<Err: std::fmt::Display>>(name: &str) -> Result<T, Self> {
        name.parse().map_err(|error| Self::failed(format!("{error}.")))
    }

    /// For what a view can do without, as it must when offline.
    pub(crate) fn optional<T>(result: Result<T, Self>) -> Result<Option<T>, Self> {
        match result {
            Err(Self::Failed(Failure::Message(_))) => Ok(None),
            other => other.map(Some),
        }
    }
}

type RunsByStudy = Vec<(String, Vec<String>)>;

enum Held {
    Catalogue { catalogue: Catalogue, studies: Options, effects: RunsByStudy, study_runs: RunsByStudy },
    Everyday(Box<Everyday>),
    Features(Box<Features>),
    WordClasses(WordClasses),
    AnswerIndex(Index),
    Answers(Piece),
    Study(Box<Study>),
    Data(Dataset),
}

/// Holds the files that have been loaded, and answers requests from them.
#[derive(Default)]
pub struct Workbench {
    held: BTreeMap<Resource, Result<Held, String>>,
    pub(crate) cards: Vec<Card>,
    pub(crate) used: Mutex<Used>,
    pub(crate) latest_everyday: Mutex<Option<EverydayTable>>,
    /// By model.
    pub embeddings: BTreeMap<String, Embedding>,
    /// For requests that give none of their own.
    pub placements: Vec<Placement>,
    /// Gets steps done and steps in all, during long fits.
    pub on_progress: Option<fn(usize, usize)>,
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
                Resource::Catalogue => {
                    let Listing { runs, representations, studies, effects, study_runs } = Listing::from_json(bytes)?;
                    Held::Catalogue { catalogue: Catalogue { runs, representations }, studies, effects, study_runs }
                }
                Resource::Everyday => Held::Everyday(Box::new(Everyday::from_json(bytes)?)),
                Resource::Features => Held::Features(Box::new(Features::from_json(bytes)?)),
                Resource::WordClasses => Held::WordClasses(WordList::from_json(bytes)?.into()),
                Resource::AnswerIndex(_) => Held::AnswerIndex(Index::from_json(bytes)?),
                Resource::Answers(..) => Held::Answers(Piece::from_json(bytes)?),
                Resource::Study(_) => Held::Study(Box::new(Study::from_json(bytes)?)),
                Resource::Run(id) | Resource::StudyRun(_, id) => {
                    data(id, Content::Run(Box::new(Run::from_json(bytes)?)))
                }
                Resource::Representation(id) => {
                    data(id, Content::Representation(Box::new(Representation::from_json(bytes)?)))
                }
                Resource::Own(name) => Held::Data(Dataset::from_json(bytes)?.renamed(name)),
            })
        };
        let held =
            bytes.and_then(|bytes| parse(bytes).map_err(|error| format!("Some data could not be read: {error}.")));
        self.held.insert(resource, held);
    }

    /// Takes a dataset that has already been read, under a name that no other has.
    pub fn hold(&mut self, name: &str, dataset: Dataset, origin: Origin) {
        self.cards.retain(|card| card.name != name);
        self.cards.push(Card { name: name.to_owned(), ..Card::of(&dataset, origin) });
        self.held.insert(Resource::Own(name.to_owned()), Ok(Held::Data(dataset)));
    }

    pub(crate) fn used(&self) -> MutexGuard<'_, Used> {
        self.used.lock().expect("nothing panics under this lock")
    }

    pub(crate) fn swap_own(&mut self, name: &str, dataset: &mut Dataset) {
        if let Some(Ok(Held::Data(held))) = self.held.get_mut(&Resource::Own(name.to_owned())) {
            std::mem::swap(held, dataset);
        }
    }

    /// Takes a study from a user's file.
    pub fn hold_study(&mut self, name: &str, study: Study) {
        self.held.insert(Resource::Own(name.to_owned()), Ok(Held::Study(Box::new(study))));
    }

    pub(crate) fn keep_vectors(&mut self, model: &str, vectors: &[(Category, Vec<f32>)]) -> Result<(), Stop> {
        self.embeddings.entry(model.to_owned()).or_default().vectors.extend(vectors.iter().cloned());
        Ok(())
    }

    pub(crate) fn progress(&self, done: usize, total: usize) {
        if let Some(report) = self.on_progress {
            report(done, total);
        }
    }

    fn get(&self, resource: Resource) -> Result<&Held, Stop> {
        self.held.get(&resource).ok_or(Stop::Needs(resource))?.as_ref().map_err(Stop::failed)
    }

    fn listing(&self) -> Result<(&Catalogue, &Options), Stop> {
        let Held::Catalogue { catalogue, studies, .. } = self.get(Resource::Catalogue)? else {
            unreachable!("{AS_ITS_KIND}")
        };
        Ok((catalogue, studies))
    }

    fn dataset(&self, resource: Resource) -> Result<&Dataset, Stop> {
        let Held::Data(dataset) = self.get(resource)? else { unreachable!("{AS_ITS_KIND}") };
        Ok(dataset)
    }

    pub fn everyday(&self) -> Result<&Everyday, Stop> {
        let Held::Everyday(everyday) = self.get(Resource::Everyday)? else { unreachable!("{AS_ITS_KIND}") };
        Ok(everyday)
    }

    pub fn features(&self) -> Result<&Features, Stop> {
        let Held::Features(features) = self.get(Resource::Features)? else { unreachable!("{AS_ITS_KIND}") };
        Ok(features)
    }

    pub(crate) fn word_classes(&self) -> Result<&WordClasses, Stop> {
        let Held::WordClasses(classes) = self.get(Resource::WordClasses)? else { unreachable!("{AS_ITS_KIND}") };
        Ok(classes)
    }

    pub(crate) fn answer_index(&self, whose: Answerer) -> Result<&Index, Stop> {
        let Held::AnswerIndex(index) = self.get(Resource::AnswerIndex(whose))? else { unreachable!("{AS_ITS_KIND}") };
        Ok(index)
    }

    pub(crate) fn answers(&self, whose: Answerer, name: &str) -> Result<&Piece, Stop> {
        let Held::Answers(piece) = self.get(Resource::Answers(whose, name.to_owned()))? else {
            unreachable!("{AS_ITS_KIND}")
        };
        Ok(piece)
    }

    pub fn catalogue(&self) -> Result<&Catalogue, Stop> {
        Ok(self.listing()?.0)
    }

    /// Each of the site's studies, with its title.
    pub fn listed_studies(&self) -> Result<Vec<(StudyId, String)>, Stop> {
        let bundled = self.listing()?.1.iter().map(|(name, title)| (StudyId::Bundled(name.clone()), title.clone()));
        let (paper, lab) = ((StudyId::Paper, Study::paper().title), (StudyId::Lab, Study::lab().title));
        Ok([paper].into_iter().chain(bundled).chain([lab]).collect())
    }

    pub(crate) fn bundled_study(&self, name: &str) -> Result<&Study, Stop> {
        if self.listing()?.1.iter().all(|(listed, _)| listed != name) {
            let names: Vec<String> = self.listed_studies()?.iter().map(|(id, _)| id.to_string()).collect();
            return Err(Stop::failed(format!(
                "There is no study called \"{name}\"; choose from {}.",
                names.join(", ")
            )));
        }
        let Held::Study(study) = self.get(Resource::Study(name.to_owned()))? else { unreachable!("{AS_ITS_KIND}") };
        Ok(study)
    }

    /// The ids of the runs that are recorded on one of the site's studies, if it is a study of an effect.
    pub(crate) fn study_runs(&self, study: &StudyId) -> Result<Option<&[String]>, Stop> {
        let Held::Catalogue { effects, .. } = self.get(Resource::Catalogue)? else { unreachable!("{AS_ITS_KIND}") };
        let StudyId::Bundled(name) = study else { return Ok(None) };
        Ok(effects.iter().find(|(listed, _)| listed == name).map(|(_, runs)| runs.as_slice()))
    }

    /// The ids of the runs that are recorded on the parts of the site's study of that name.
    pub(crate) fn runs_on_parts_of(&self, study: &str) -> Result<&[String], Stop> {
        let Held::Catalogue { study_runs, .. } = self.get(Resource::Catalogue)? else { unreachable!("{AS_ITS_KIND}") };
        Ok(study_runs.iter().find(|(listed, _)| listed == study).map_or(&[], |(_, runs)| runs))
    }

    pub(crate) fn study_run(&self, study: &StudyId, id: &str) -> Result<&Run, Stop> {
        let Content::Run(run) = &self.dataset(Resource::StudyRun(study.to_string(), id.to_owned()))?.content else {
            unreachable!("{AS_ITS_KIND}")
        };
        Ok(run)
    }

    pub(crate) fn own_study(&self, name: &str) -> Option<&Study> {
        if let Ok(Held::Study(study)) = self.get(Resource::Own(name.to_owned())) { Some(study) } else { None }
    }

    pub(crate) fn cards_for(&self, used_as: Use) -> impl Iterator<Item = &Card> {
        self.cards.iter().filter(move |card| card.used_as == used_as)
    }

    pub fn own(&self, name: &str) -> Result<(&Dataset, Origin), Stop> {
        let absent =
            || Stop::failed(format!("This browser has no data called \"{name}\". Open the file on the Data page."));
        let card = self.cards.iter().find(|card| card.name == name).ok_or_else(absent)?;
        Ok((self.dataset(Resource::Own(card.name.clone()))?, card.origin))
    }

    pub(crate) fn listed_run(&self, name: &str) -> Result<&RecordedRun, Stop> {
        let runs = &self.catalogue()?.runs;
        runs.iter().find(|run| run.id == name).ok_or_else(|| {
            let names: Vec<&str> = runs.iter().map(|run| run.id.as_str()).collect();
            Stop::failed(format!("There is no model called \"{name}\"; the recorded runs are {}.", names.join(", ")))
        })
    }

    /// The file behind a reasoner, if it is a recorded run or a user's.
    pub(crate) fn dataset_of(&self, id: &ReasonerId) -> Result<Option<(&Dataset, Origin)>, Stop> {
        Ok(match id {
            ReasonerId::Own(name) => Some(self.own(name)?),
            ReasonerId::Recorded(name) => {
                Some((self.dataset(Resource::Run(self.listed_run(name)?.id.clone()))?, Origin::Recorded))
            }
            _ => None,
        })
    }

    pub(crate) fn run(&self, id: &ReasonerId) -> Result<Option<(&Run, Origin)>, Stop> {
        Ok(match self.dataset_of(id)? {
            Some((Dataset { content: Content::Run(run), .. }, origin)) => Some((run, origin)),
            _ => None,
        })
    }

    /// Recorded similarities or a user's.
    pub(crate) fn similarity_data(&self, id: &TableId) -> Result<&Dataset, Stop> {
        match id {
            TableId::Own(name) => Ok(self.own(name)?.0),
            TableId::Recorded(name)
                if self.catalogue()?.representations.iter().any(|recorded| recorded.id == *name) =>
            {
                self.dataset(Resource::Representation(name.clone()))
            }
            _ => Err(Stop::failed(format!("There is no similarity source called \"{}\".", cut(&id.to_string(), 80)))),
        }
    }
}

const AS_ITS_KIND: &str = "`provide` parses each resource as its kind";
