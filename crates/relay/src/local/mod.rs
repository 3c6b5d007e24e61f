//! A model in this process.

mod turns;
mod weights;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};

use ask::Asker;
use induction::protocol::relay::ModelState;
use induction::{Answer, MESSAGE_SLOT, Question, Rule};
use tokio::sync::oneshot;

use crate::memo::Fresh;
use crate::{Error, ModelSpec, Progress};
use turns::Turns;
use weights::Weights;

/// Work is measured in bytes of text. The paper's prompt has about this many.
const USUAL_WORK: usize = 300;
const BYTES_PER_TOKEN: usize = 4;

pub(crate) struct LocalModel {
    weights: Arc<Weights>,
    manner: Manner,
    jobs: mpsc::Sender<Job>,
    embedding_turn: tokio::sync::Mutex<()>,
}

#[derive(Clone, Copy)]
struct Manner {
    chat: bool,
    rule: Rule,
    reply_tokens: usize,
    /// The work in one batch. Long texts and written replies make for fewer questions in it.
    batch_work: usize,
}

struct Job {
    questions: Vec<Question>,
    reply: oneshot::Sender<Result<Vec<Answer>, Error>>,
}

impl LocalModel {
    pub async fn open(spec: &ModelSpec, on_progress: impl Fn(Progress) + Send + Sync + 'static) -> Result<Self, Error> {
        let name = spec.name.clone();
        let folder = on_own_thread(move || Ok(lm::hub::fetch(&name, on_progress)?)).await?;
        if spec.chat == Some(true) && !folder.has_chat_template() {
            return Err(lm::Error::NoChatTemplate.into());
        }
        let manner = Manner {
            chat: spec.chat.unwrap_or(folder.has_chat_template()),
            rule: spec.chosen_rule(),
            reply_tokens: spec.chosen_reply_tokens(),
            batch_work: spec.batch_size * USUAL_WORK,
        };
        let weights = Arc::new(Weights::new(folder));
        let (jobs, arrivals) = mpsc::channel();
        let shared = weights.clone();
        spawn_thread(move || manner.serve(&shared, &arrivals))?;
        Ok(Self { weights, manner, jobs, embedding_turn: tokio::sync::Mutex::default() })
    }

    pub fn revision(&self) -> &str {
        self.weights.folder.revision()
    }

    pub fn is_chat(&self) -> bool {
        self.manner.chat
    }

    pub fn state(&self) -> ModelState {
        self.weights.state()
    }

    /// Sorted, so that a batch's prompts share their beginnings and the order of the questions does not matter.
    pub fn batches(&self, mut questions: Vec<Question>) -> Vec<Vec<Question>> {
        questions.sort_by(|left, right| texts(left).cmp(&texts(right)));
        let (mut batches, mut room) = (Vec::<Vec<Question>>::new(), 0);
        for question in questions {
            let work = self.manner.work(&question);
            match batches.last_mut() {
                Some(batch) if work <= room => batch.push(question),
                _ => {
                    batches.push(vec![question]);
                    room = self.manner.batch_work;
                }
            }
            room = room.saturating_sub(work);
        }
        batches
    }

    pub async fn answer(&self, questions: Vec<Question>) -> Result<Vec<Fresh<Answer>>, Error> {
        let written: Vec<bool> = questions.iter().map(|question| matches!(question, Question::Reply { .. })).collect();
        let (reply, answers) = oneshot::channel();
        self.jobs.send(Job { questions, reply }).map_err(|_| Error::Stopped)?;
        // A reply that never ended took long to learn. Any other failure is quick to repeat, and may pass.
        let fresh = |(value, written)| Fresh { keep: written || !matches!(value, Answer::Missing(_)), value };
        Ok(answers.await.map_err(|_| Error::Stopped)??.into_iter().zip(written).map(fresh).collect())
    }

    pub async fn chat_frame(&self) -> Result<String, Error> {
        let weights = self.weights.clone();
        on_own_thread(move || Ok(weights.causal()?.chat_text(MESSAGE_SLOT)?)).await
    }

    pub async fn embed(&self, texts: Vec<String>) -> Result<Vec<Vec<f32>>, Error> {
        let _turn = self.embedding_turn.lock().await;
        let weights = self.weights.clone();
        on_own_thread(move || Ok(weights.embedder()?.embed(&texts)?)).await
    }

    pub async fn embedding_method(&self) -> Result<String, Error> {
        let weights = self.weights.clone();
        on_own_thread(move || Ok(weights.embedder()?.describe())).await
    }
}

impl Manner {
    fn work(&self, question: &Question) -> usize {
        let written = if matches!(question, Question::Reply { .. }) { self.reply_tokens * BYTES_PER_TOKEN } else { 0 };
        let [first, second] = texts(question);
        (first.len() + second.len() + written).max(USUAL_WORK)
    }

    /// Runs jobs until the model is dropped.
    fn serve(&self, weights: &Weights, arrivals: &mpsc::Receiver<Job>) {
        let mut turns = Turns::new();
        loop {
            let awaited = if turns.is_empty() { arrivals.recv().ok() } else { None };
            for job in awaited.into_iter().chain(arrivals.try_iter()) {
                turns.push(job.questions.iter().map(|question| self.work(question)).sum(), job);
            }
            if turns.is_empty() {
                return;
            }
            let jobs = turns.take(self.batch_work);
            // A bug in one batch fails its callers, and leaves the model to the others.
            let _ = catch_unwind(AssertUnwindSafe(|| self.run(weights, jobs)));
        }
    }

    fn run(&self, weights: &Weights, jobs: Vec<Job>) {
        let questions: Vec<Question> = jobs.iter().flat_map(|job| job.questions.clone()).collect();
        let Self { chat, rule, reply_tokens, .. } = *self;
        let mut answers = weights
            .causal()
            .map(|model| Asker { model: &model, chat, rule, reply_tokens }.answer(&questions).into_iter());
        for Job { questions, reply } in jobs {
            let own = answers.as_mut().map(|answers| answers.take(questions.len()).collect());
            let _ = reply.send(own.map_err(|error| error.clone()));
        }
    }
}

fn texts(question: &Question) -> [&str; 2] {
    match question {
        Question::YesNo { message, cue } | Question::Reply { message, cue } => [message, cue],
        Question::Continuation { context, continuation } => [context, continuation],
    }
}

/// Not on tokio's blocking pool, which would keep the program from exiting until a download ends.
async fn on_own_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    let (sender, receiver) = oneshot::channel();
    spawn_thread(move || drop(sender.send(work())))?;
    receiver.await.map_err(|_| Error::Stopped)?
}

fn spawn_thread(work: impl FnOnce() + Send + 'static) -> Result<(), Error> {
    std::thread::Builder::new().name("model".to_owned()).spawn(work).map(drop).map_err(|_| Error::Stopped)
}
