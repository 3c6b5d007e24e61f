//! One model behind the cache, wherever it runs.

use std::sync::Arc;

use induction::protocol::relay::ModelState;
use induction::{Answer, Prompt, Question, Reading, Setup};
use serde::Serialize;
use tokio::sync::Semaphore;
use tokio_util::task::TaskTracker;

use crate::cache::Key;
use crate::local::LocalModel;
use crate::memo::{Fresh, Memo, Pace, Source};
use crate::service::Service;
use crate::{Api, Cache, Error, ModelSpec, Progress};

/// Raise this when the same question would be put or read differently, so that older answers are no longer hits.
const METHOD_VERSION: u32 = 1;
/// Batches that may queue for a local model.
const LOCAL_PLACES: usize = 256;

/// Vectors for some texts, and where they came from.
#[derive(Debug, Clone, PartialEq)]
pub struct Embeddings {
    /// One for each text, in order, all of one length.
    pub vectors: Vec<Vec<f32>>,
    pub revision: Option<String>,
    /// The layer and pooling, in words.
    pub method: String,
}

/// A model that answers from the cache where it can. Clones share the model and merge identical work.
#[derive(Clone)]
pub struct Backend {
    model: Arc<Model>,
    cache: Cache,
    answers: Arc<Memo<Answers>>,
    vectors: Arc<Memo<Vectors>>,
    tasks: TaskTracker,
}

impl Backend {
    /// Finds the model and its revision, downloading it if need be. Weights load only when something is not cached,
    /// and a service is not contacted yet.
    pub async fn open(
        spec: ModelSpec,
        cache: Cache,
        on_download_progress: impl Fn(Progress) + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        spec.check()?;
        let (engine, each, places) = match &spec.base_url {
            Some(url) => (
                Engine::Service(Box::new(Service::new(&spec, url, cache.clone())?)),
                spec.concurrency,
                spec.concurrency,
            ),
            None => (Engine::Local(LocalModel::open(&spec, on_download_progress).await?), 1, LOCAL_PLACES),
        };
        let model = Arc::new(Model { spec, engine });
        let (pace, tasks) = (Pace { each, places: Arc::new(Semaphore::new(places)) }, TaskTracker::new());
        let answers = Memo::new(Answers(model.clone()), cache.clone(), pace.clone(), tasks.clone());
        let vectors = Memo::new(Vectors(model.clone()), cache.clone(), pace, tasks.clone());
        Ok(Self { model, cache, answers, vectors, tasks })
    }

    pub fn is_service(&self) -> bool {
        self.model.spec.is_service()
    }

    pub fn revision(&self) -> Option<&str> {
        self.model.revision()
    }

    /// How the model is asked under `prompt`, for a run's header.
    pub async fn setup(&self, prompt: &Prompt) -> Result<Setup, Error> {
        let chat = self.model.is_chat() && prompt.reading() != Reading::Continuation;
        let (address, chat_frame) = match &self.model.engine {
            Engine::Service(service) => (Some(service.address().to_owned()), None),
            Engine::Local(local) if chat => (None, Some(self.remember("chat-frame", local.chat_frame()).await?)),
            Engine::Local(_) => (None, None),
        };
        Ok(Setup {
            model: self.model.spec.name.clone(),
            revision: self.revision().map(str::to_owned),
            address,
            prompt: prompt.clone(),
            rule: self.model.spec.chosen_rule(),
            chat,
            chat_frame,
        })
    }

    /// The number of distinct questions that [`Backend::answer`] would have to ask.
    pub fn uncached(&self, questions: &[Question]) -> Result<usize, Error> {
        self.answers.uncached(questions)
    }

    /// The answers that the cache holds, in order.
    pub async fn cached(&self, questions: &[Question]) -> Result<Vec<Option<Answer>>, Error> {
        self.answers.cached(questions).await
    }

    /// One answer for each question, in order, each saved as it arrives.
    ///
    /// `on_progress` gets the number of questions answered: first those in the cache, and last all of them.
    pub async fn answer(&self, questions: &[Question], on_progress: impl FnMut(usize)) -> Result<Vec<Answer>, Error> {
        self.answers.gather(questions, on_progress).await
    }

    /// One vector for each text, in order.
    pub async fn embed(&self, texts: &[String]) -> Result<Embeddings, Error> {
        let vectors = self.vectors.gather(texts, |_| {}).await?;
        if vectors.iter().any(|vector| vector.len() != vectors[0].len()) {
            return Err(Error::MixedVectors { model: self.model.spec.name.clone() });
        }
        let method = match &self.model.engine {
            Engine::Service(_) => "the service's embeddings".to_owned(),
            Engine::Local(local) => self.remember("embedding-method", local.embedding_method()).await?,
        };
        Ok(Embeddings { vectors, revision: self.revision().map(str::to_owned), method })
    }

    /// Waits until the work already under way is saved. Call it after dropping an unfinished [`Backend::answer`].
    pub async fn settle(&self) {
        self.tasks.close();
        self.tasks.wait().await;
    }

    pub(crate) async fn cached_vectors(&self, texts: &[String]) -> Result<Vec<Option<Vec<f32>>>, Error> {
        self.vectors.cached(texts).await
    }

    pub(crate) fn state(&self) -> ModelState {
        match &self.model.engine {
            Engine::Service(_) => ModelState::Ready,
            Engine::Local(local) => local.state(),
        }
    }

    /// Caches a fact that takes the weights to learn, so that a fully cached run never loads them.
    async fn remember(&self, fact: &str, learn: impl Future<Output = Result<String, Error>>) -> Result<String, Error> {
        let key = self.model.key(&fact);
        if let Some(known) = self.cache.look_up(vec![key]).await?.pop().flatten() {
            return Ok(known);
        }
        let entry = [(key, learn.await?)];
        self.cache.run(move |cache| cache.store(&entry)).await?.pop().ok_or(Error::Stopped)
    }
}

struct Model {
    spec: ModelSpec,
    engine: Engine,
}

enum Engine {
    Local(LocalModel),
    Service(Box<Service>),
}

impl Model {
    fn revision(&self) -> Option<&str> {
        match &self.engine {
            Engine::Local(local) => Some(local.revision()),
            Engine::Service(_) => self.spec.revision.as_deref(),
        }
    }

    fn is_chat(&self) -> bool {
        match &self.engine {
            Engine::Local(local) => local.is_chat(),
            Engine::Service(_) => self.spec.api == Api::Chat,
        }
    }

    fn key(&self, input: &impl Serialize) -> Key {
        let service = match &self.engine {
            Engine::Local(_) => None,
            Engine::Service(service) => Some(service.identity()),
        };
        Key::of(&(METHOD_VERSION, &self.spec.name, self.revision(), service, input))
    }
}

struct Answers(Arc<Model>);

impl Source for Answers {
    type Input = Question;
    type Value = Answer;

    fn key(&self, question: &Question) -> Key {
        let Self(model) = self;
        let reply_tokens = matches!(question, Question::Reply { .. }).then(|| model.spec.chosen_reply_tokens());
        model.key(&("answer", model.is_chat(), model.spec.chosen_rule(), reply_tokens, question))
    }

    fn batches(&self, questions: Vec<Question>) -> Vec<Vec<Question>> {
        match &self.0.engine {
            Engine::Local(local) => local.batches(questions),
            Engine::Service(_) => questions.into_iter().map(|question| vec![question]).collect(),
        }
    }

    async fn compute(&self, batch: Vec<Question>) -> Result<Vec<Fresh<Answer>>, Error> {
        match &self.0.engine {
            Engine::Local(local) => local.answer(batch).await,
            Engine::Service(service) => {
                let mut answers = Vec::new();
                for question in &batch {
                    answers.push(service.answer(question).await?);
                }
                Ok(answers)
            }
        }
    }
}

struct Vectors(Arc<Model>);

impl Source for Vectors {
    type Input = String;
    type Value = Vec<f32>;

    fn key(&self, text: &String) -> Key {
        self.0.key(&("vector", text))
    }

    fn batches(&self, mut texts: Vec<String>) -> Vec<Vec<String>> {
        texts.sort();
        texts.chunks(self.0.spec.batch_size).map(<[String]>::to_vec).collect()
    }

    async fn compute(&self, batch: Vec<String>) -> Result<Vec<Fresh<Vec<f32>>>, Error> {
        let vectors = match &self.0.engine {
            Engine::Local(local) => local.embed(batch).await?,
            Engine::Service(service) => service.embed(&batch).await?,
        };
        Ok(vectors.into_iter().map(Fresh::lasting).collect())
    }
}
