//! One model behind the cache, wherever it runs.

use std::collections::HashSet;
use std::sync::Arc;

use induction::protocol::relay::ModelState;
use induction::{Answer, Prompt, Question, Reading, Setup};
use serde::Serialize;
use tokio::sync::Semaphore;
use tokio_util::task::TaskTracker;

use crate::cache::Key;
use crate::local::LocalModel;
use crate::memo::{Fresh, Memo, OtherKey, Pace, Source};
use crate::presets::Preset;
use crate::service::{Draw, Service, Work};
use crate::{Api, Cache, Cost, Error, ModelSpec, Progress, method};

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
        let (engine, each, places) = match spec.is_service() {
            true => {
                (Engine::Service(Box::new(Service::new(&spec, cache.clone())?)), spec.concurrency, spec.concurrency)
            }
            false => (Engine::Local(LocalModel::open(&spec, on_download_progress).await?), 1, LOCAL_PLACES),
        };
        let model = Arc::new(Model { owner: spec.owner(), spec, engine });
        let (pace, tasks) = (Pace { each, places: Arc::new(Semaphore::new(places)) }, TaskTracker::new());
        let answers = Memo::new(Answers(model.clone(), cache.clone()), cache.clone(), pace.clone(), tasks.clone());
        let vectors = Memo::new(Vectors(model.clone()), cache.clone(), pace, tasks.clone());
        Ok(Self { model, cache, answers, vectors, tasks })
    }

    pub fn is_service(&self) -> bool {
        self.model.spec.is_service()
    }

    pub fn revision(&self) -> Option<&str> {
        self.model.revision()
    }

    /// A service's base URL, without credentials or query.
    pub fn address(&self) -> Option<&str> {
        if let Engine::Service(service) = &self.model.engine { Some(service.address()) } else { None }
    }

    /// Whether it is a service on another computer, which may charge for each request.
    pub fn is_remote(&self) -> bool {
        matches!(&self.model.engine, Engine::Service(service) if !service.is_loopback())
    }

    /// How the model is asked under `prompt`, and who has answered so far, for a run's header.
    pub async fn setup(&self, prompt: &Prompt) -> Result<Setup, Error> {
        let chat = self.model.is_chat() && prompt.reading() != Reading::Continuation;
        let (address, chat_frame) = match &self.model.engine {
            Engine::Service(service) => (Some(service.address().to_owned()), None),
            Engine::Local(local) if chat => (None, Some(self.remember("chat-frame", local.chat_frame()).await?)),
            Engine::Local(_) => (None, None),
        };
        let work = match prompt.reading() {
            Reading::Rating | Reading::Choice => Work::Replies,
            _ => Work::Probabilities,
        };
        Ok(Setup {
            model: self.model.spec.name.clone(),
            revision: self.revision().map(str::to_owned),
            address,
            answered_by: self.model.answered_by(work)?,
            prompt: prompt.clone(),
            rule: self.model.spec.chosen_rule(),
            chat,
            chat_frame,
        })
    }

    /// The number of distinct questions that [`Backend::answer`] would have to ask.
    pub fn uncached(&self, questions: &[Question]) -> Result<usize, Error> {
        self.answers.uncached(&Asked::each(questions, None))
    }

    /// What a service would be sent for the answers that are not cached, each drawn `repeats` times if that is given.
    pub async fn cost(&self, questions: &[Question], repeats: Option<u32>) -> Result<Cost, Error> {
        let asked = Asked::each(questions, repeats);
        let held = self.answers.cached(&asked).await?;
        let open: HashSet<&Asked> =
            asked.iter().zip(held).filter(|(_, held)| held.is_none()).map(|(asked, _)| asked).collect();
        Ok(Cost::of_questions(open.into_iter().map(|asked| &asked.question), self.model.spec.chosen_reply_tokens()))
    }

    /// What a service would be sent for the vectors that are not cached.
    pub async fn cost_of_vectors(&self, texts: &[String]) -> Result<Cost, Error> {
        let held = self.vectors.cached(texts).await?;
        let mut open: HashSet<&String> =
            texts.iter().zip(held).filter(|(_, held)| held.is_none()).map(|(text, _)| text).collect();
        let (distinct, mut cost) = (texts.iter().cloned().collect::<HashSet<_>>(), Cost::default());
        for batch in Vectors(self.model.clone()).batches(distinct.into_iter().collect()) {
            cost.add_vectors(&batch.iter().filter(|&text| open.remove(text)).collect::<Vec<_>>());
        }
        Ok(cost)
    }

    /// The answers that the cache holds, in order.
    pub async fn cached(&self, questions: &[Question]) -> Result<Vec<Option<Answer>>, Error> {
        self.answers.cached(&Asked::each(questions, None)).await
    }

    /// One answer for each question, in order, each saved as it arrives.
    ///
    /// `on_progress` gets the number of questions answered: first those in the cache, and last all of them.
    pub async fn answer(&self, questions: &[Question], on_progress: impl FnMut(usize)) -> Result<Vec<Answer>, Error> {
        self.answers.gather(&Asked::each(questions, None), on_progress).await
    }

    /// `repeats` replies to the first question, then to the second, and so on, each drawn at random by a service.
    pub async fn draw(
        &self,
        questions: &[Question],
        repeats: u32,
        on_progress: impl FnMut(usize),
    ) -> Result<Vec<Answer>, Error> {
        if !self.is_service() {
            let problem = "repeats need a service, since a model that runs here always writes its likeliest reply";
            return Err(Error::Settings(problem.to_owned()));
        }
        self.answers.gather(&Asked::each(questions, Some(repeats)), on_progress).await
    }

    /// One vector for each text, in order.
    pub async fn embed(&self, texts: &[String]) -> Result<Embeddings, Error> {
        let vectors = self.vectors.gather(texts, |_| {}).await?;
        if vectors.iter().any(|vector| vector.len() != vectors[0].len()) {
            return Err(Error::MixedVectors { model: self.model.spec.name.clone() });
        }
        let method = match &self.model.engine {
            Engine::Service(_) => match self.model.answered_by(Work::Vectors)? {
                Some(respondent) => format!("the service's embeddings, from {respondent}"),
                None => "the service's embeddings".to_owned(),
            },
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
        let key = self.model.key(method::FIRST, &fact);
        if let Some(known) = self.cache.look_up(vec![key]).await?.pop().flatten() {
            return Ok(known);
        }
        let entry = [(key, learn.await?)];
        self.cache.run(move |cache| cache.store(&entry)).await?.pop().ok_or(Error::Stopped)
    }
}

struct Model {
    spec: ModelSpec,
    owner: Preset,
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

    fn answered_by(&self, work: Work) -> Result<Option<String>, Error> {
        match &self.engine {
            Engine::Local(_) => Ok(None),
            Engine::Service(service) => service.answered_by(work),
        }
    }

    fn method(&self) -> u32 {
        if self.spec.is_service() { method::AT_SERVICES } else { method::FIRST }
    }

    fn key(&self, method: u32, input: &impl Serialize) -> Key {
        let service = match &self.engine {
            Engine::Local(_) => None,
            Engine::Service(service) => Some(service.identity()),
        };
        Key::of(&(method, &self.spec.name, self.revision(), service, input))
    }

    /// A finished reply is the same under any limit of tokens, so only an unfinished one has its `limit` in its key.
    fn answer_key(&self, method: u32, Asked { question, repeat }: &Asked, limit: Option<usize>) -> Key {
        let parts = ("answer", self.is_chat(), self.spec.chosen_rule(), limit, question);
        match (question, repeat, self.spec.service) {
            (_, Some(repeat), _) => self.key(method, &(parts, repeat)),
            // A known service is told to turn thinking off for these.
            (Question::YesNo { .. }, _, Some(service)) => self.key(method, &(parts, service)),
            _ => self.key(method, &parts),
        }
    }

    fn unfinished_key(&self, asked: &Asked) -> Key {
        self.answer_key(self.method(), asked, Some(self.spec.chosen_reply_tokens()))
    }

    async fn ask(&self, batch: Vec<Asked>) -> Result<Vec<Fresh<Answer>>, Error> {
        match &self.engine {
            Engine::Local(local) => local.answer(batch.into_iter().map(|asked| asked.question).collect()).await,
            Engine::Service(service) => {
                let mut answers = Vec::new();
                for asked in &batch {
                    answers.push(service.answer(&asked.question, asked.draw()).await?);
                }
                Ok(answers)
            }
        }
    }
}

/// A question, and the number of the reply if several are drawn at random.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Asked {
    question: Question,
    repeat: Option<u32>,
}

impl Asked {
    fn each(questions: &[Question], repeats: Option<u32>) -> Vec<Self> {
        let numbers: Vec<Option<u32>> = repeats.map_or(vec![None], |repeats| (0..repeats).map(Some).collect());
        let mut asked = Vec::new();
        for question in questions {
            asked.extend(numbers.iter().map(|&repeat| Self { question: question.clone(), repeat }));
        }
        asked
    }

    fn draw(&self) -> Draw {
        if self.repeat.is_some() { Draw::Random } else { Draw::Likeliest }
    }

    fn is_written(&self) -> bool {
        matches!(self.question, Question::Reply { .. })
    }
}

struct Answers(Arc<Model>, Cache);

impl Source for Answers {
    type Input = Asked;
    type Value = Answer;

    fn key(&self, asked: &Asked) -> Key {
        self.0.answer_key(self.0.method(), asked, None)
    }

    fn other_keys(&self, asked: &Asked) -> Vec<OtherKey<Answer>> {
        let (model, spec, mut keys) = (&self.0, &self.0.spec, Vec::new());
        let earlier = |limit, counts| OtherKey { key: model.answer_key(method::FIRST, asked, limit), counts };
        let is_yes_no = matches!(asked.question, Question::YesNo { .. });
        if let Some(counts) = method::still_counts(spec, &model.owner, asked.draw(), is_yes_no) {
            keys.extend(spec.is_service().then(|| earlier(None, counts)));
            if asked.is_written() {
                // Release 0.1.0 kept even a finished reply under its limit.
                keys.push(earlier(Some(spec.default_reply_tokens()), |answer| matches!(answer, Answer::Reply(_))));
                keys.push(earlier(Some(spec.chosen_reply_tokens()), counts));
            }
        }
        if asked.is_written() {
            keys.push(OtherKey { key: model.unfinished_key(asked), counts: |_| true });
        }
        keys
    }

    fn batches(&self, asked: Vec<Asked>) -> Vec<Vec<Asked>> {
        match &self.0.engine {
            Engine::Local(local) => {
                let batches = local.batches(asked.into_iter().map(|asked| asked.question).collect());
                batches.iter().map(|batch| Asked::each(batch, None)).collect()
            }
            Engine::Service(_) => asked.into_iter().map(|asked| vec![asked]).collect(),
        }
    }

    async fn compute(&self, batch: Vec<Asked>) -> Result<Vec<Fresh<Answer>>, Error> {
        let Self(model, cache) = self;
        let (mut answers, mut unfinished) = (model.ask(batch.clone()).await?, Vec::new());
        for (asked, fresh) in batch.iter().zip(&mut answers) {
            if fresh.keep && asked.is_written() && matches!(fresh.value, Answer::Missing(_)) {
                unfinished.push((model.unfinished_key(asked), fresh.value.clone()));
                fresh.keep = false;
            }
        }
        if !unfinished.is_empty() {
            cache.run(move |cache| cache.store(&unfinished)).await?;
        }
        Ok(answers)
    }
}

struct Vectors(Arc<Model>);

impl Source for Vectors {
    type Input = String;
    type Value = Vec<f32>;

    fn key(&self, text: &String) -> Key {
        self.0.key(method::FIRST, &("vector", text))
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
