//! What the tests share.

pub mod classes;
pub mod mock;
mod running;
pub mod servers;

use std::process::Child;
use std::time::Duration;

use induction::{Answer, Argument, Prompt, PromptName, Question, Reading};
use relay::{Backend, Cache, Error, ModelSpec, ServiceName};
use tempfile::TempDir;

pub use running::{Relay, answers_body, options, refusal};

pub const GPT2: &str = "openai-community/gpt2";
pub const KEY: &str = "sk-test-4f9c1d7e2b8a6053";

/// A service's settings, with a key of its own so that a real one in the environment is never sent.
pub fn service(url: &str) -> ModelSpec {
    ModelSpec { base_url: Some(url.into()), key: Some(KEY.into()), ..ModelSpec::new("mock") }
}

/// A known service's settings, at this address in place of its own.
pub fn known(name: ServiceName, url: &str) -> ModelSpec {
    ModelSpec { service: Some(name), ..service(url) }
}

/// A cache that is deleted when dropped.
pub struct Scratch {
    pub folder: TempDir,
    pub cache: Cache,
}

impl Scratch {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self { cache: Cache::open(folder.path()).unwrap(), folder }
    }

    pub async fn open(&self, spec: ModelSpec) -> Backend {
        Backend::open(spec, self.cache.clone(), |_| {}).await.unwrap()
    }

    pub async fn ask(&self, spec: ModelSpec, questions: &[Question]) -> Result<Vec<Answer>, Error> {
        self.open(spec).await.answer(questions, |_| {}).await
    }
}

/// One question's answer, with an empty cache.
pub async fn ask_once(spec: ModelSpec, question: Question) -> Result<Answer, Error> {
    Ok(Scratch::new().ask(spec, &[question]).await?.remove(0))
}

pub fn question(prompt: PromptName, premises: &str, conclusion: &str) -> Question {
    Prompt::named(prompt).ask(&Argument::parse(premises, conclusion).unwrap())
}

pub fn yes_no() -> Question {
    question(PromptName::Paper, "dog", "bear")
}

pub fn rating() -> Question {
    question(PromptName::Rating, "dog", "bear")
}

/// That many different Yes/No questions.
pub fn questions(count: usize) -> Vec<Question> {
    (0..count).map(|number| question(PromptName::Question, "dog", &format!("beast{number}"))).collect()
}

pub fn continuation(context: &str, continuation: &str) -> Question {
    Question::Continuation { context: context.to_owned(), continuation: continuation.to_owned() }
}

pub fn strength(answer: &Answer) -> Option<f64> {
    answer.score(Reading::YesNo).strength()
}

pub fn log_probs(answer: &Answer) -> Vec<f64> {
    match *answer {
        Answer::YesNo { log_p_yes, log_p_no } => vec![log_p_yes, log_p_no],
        Answer::LogProbability(log_p) => vec![log_p],
        _ => panic!("{answer:?} has no log-probabilities"),
    }
}

#[track_caller]
pub fn assert_close(actual: &[f64], expected: &[f64], tolerance: f64) {
    let agree = actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, e)| (a - e).abs() <= tolerance);
    assert!(agree, "{actual:?} is not within {tolerance} of {expected:?}");
}

#[track_caller]
pub fn assert_missing(answer: &Answer, reason: &str) {
    assert!(
        matches!(answer, Answer::Missing(text) if text.contains(reason)),
        "{answer:?} is not missing for \"{reason}\""
    );
}

/// Waits for something that is bound to happen.
pub async fn until(mut happened: impl AsyncFnMut() -> bool) {
    let wait = async {
        while !happened().await {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(120), wait).await.expect("it never happened");
}

/// A process that is killed when dropped.
pub struct Started(pub Child);

impl Drop for Started {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

/// For programs that cannot pick a port themselves.
pub fn free_port() -> u16 {
    std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}
