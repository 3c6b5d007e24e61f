//! One way to ask a language model, whether its answers are recorded, from the relay, or from this browser.

use induction::protocol::browser_model::{FromWorker, ToWorker};
use induction::protocol::relay::{
    ANSWERS_ROUTE, AnswersReply, AnswersRequest, VECTORS_ROUTE, VectorsReply, VectorsRequest,
};
use induction::{Answer, Argument, Category, Origin, Prompt, Rule, Setup};
use leptos::prelude::*;
use workbench::protocol::{Reply, Request};

use super::browser_model::{BrowserModel, Status};
use super::workbench::ask;
use crate::app::App;

const MISMATCH: &str = "The reply did not match the question.";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Provider {
    Recorded,
    Relay,
    Browser,
}

/// A model's answers to some arguments, in order.
#[derive(Debug, Clone, PartialEq)]
pub struct Answers {
    pub setup: Setup,
    pub answers: Vec<Answer>,
    pub origin: Origin,
    pub provider: Provider,
}

impl Answers {
    /// Where the numbers came from, in a few words.
    pub fn provenance(&self) -> String {
        match self.provider {
            Provider::Recorded => self.origin.to_string(),
            Provider::Relay => "live, from the relay".to_owned(),
            Provider::Browser => "live, in this browser".to_owned(),
        }
    }
}

/// Who can give live results for a model now, the relay first. This is reactive.
pub fn live_providers(app: App, model: &str) -> Vec<Provider> {
    let in_browser = app.browser_models.find(model).is_some_and(BrowserModel::is_running);
    app.relay.model(model).map(|_| Provider::Relay).into_iter().chain(in_browser.then_some(Provider::Browser)).collect()
}

/// `None` if the provider has no answer, as when an argument was not recorded.
pub async fn answer(
    app: App,
    provider: Provider,
    model: &str,
    arguments: &[Argument],
) -> Result<Option<Answers>, String> {
    let (setup, answers, origin) = match provider {
        Provider::Recorded => {
            let [argument] = arguments else { return Ok(None) };
            let Reply::Recorded(Some(found)) =
                ask(app, Request::Recorded { model: model.to_owned(), argument: argument.clone() }).await?
            else {
                return Ok(None);
            };
            (found.setup, vec![found.answer], found.origin)
        }
        Provider::Relay => {
            let request = AnswersRequest { model: Some(model.to_owned()), prompt: None, arguments: arguments.to_vec() };
            let AnswersReply { setup, answers } = app.relay.post(ANSWERS_ROUTE, &request).await?;
            if !answers.iter().map(|answered| &answered.argument).eq(arguments) {
                return Err(MISMATCH.to_owned());
            }
            (setup, answers.into_iter().map(|answered| answered.answer).collect(), Origin::Live)
        }
        Provider::Browser => {
            let Some((running, Status::Running { chat_frame })) =
                app.browser_models.find(model).map(|found| (found, found.status.get_untracked()))
            else {
                return Ok(None);
            };
            let (prompt, revision) = (Prompt::default(), Some(running.offered().revision.clone()));
            let FromWorker::Answers(answers) =
                running.ask(&ToWorker::Answer(arguments.iter().map(|argument| prompt.ask(argument)).collect())).await?
            else {
                return Err(MISMATCH.to_owned());
            };
            (
                Setup {
                    model: model.to_owned(),
                    revision,
                    address: None,
                    prompt,
                    rule: Rule::Exact,
                    chat: chat_frame.is_some(),
                    chat_frame,
                },
                answers,
                Origin::Live,
            )
        }
    };
    Ok(Some(Answers { setup, answers, origin, provider }))
}

/// Gets an embedding model's vectors for some words, and hands them to the workbench.
pub async fn supply_vectors(app: App, provider: Provider, model: &str, words: Vec<Category>) -> Result<(), String> {
    let mut vectors = Vec::new();
    match app.browser_models.find(model).filter(|_| provider == Provider::Browser) {
        Some(running) => {
            if let FromWorker::Vectors(embedded) =
                running.ask(&ToWorker::Embed(words.iter().map(|word| word.name().to_owned()).collect())).await?
            {
                vectors = embedded;
            }
        }
        None => {
            for batch in words.chunks(app.relay.max_batch()) {
                let reply: VectorsReply = app
                    .relay
                    .post(VECTORS_ROUTE, &VectorsRequest { model: model.to_owned(), words: batch.to_vec() })
                    .await?;
                vectors.extend(reply.vectors);
            }
        }
    }
    if vectors.len() != words.len() {
        return Err(MISMATCH.to_owned());
    }
    ask(app, Request::Vectors { model: model.to_owned(), vectors: words.into_iter().zip(vectors).collect() })
        .await
        .map(drop)
}
