//! One way to ask a live language model, on the relay or in this browser.

use induction::protocol::browser_model::{FromWorker, ToWorker};
use induction::protocol::relay::{
    ANSWERS_ROUTE, AnswersReply, AnswersRequest, BATCH_QUERY, VECTORS_ROUTE, VectorsReply, VectorsRequest,
};
use induction::{Answer, Argument, Category, Prompt, Rule, Setup};
use leptos::prelude::*;
use workbench::requests::KeepVectors;

use super::browser_model::{BrowserModel, Status};
use super::workbench::ask;
use crate::app::App;

const MISMATCH: &str = "The reply did not match the question.";
const STOPPED: &str = "The model has stopped running.";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Provider {
    Relay,
    Browser,
}

/// Who can give live results for a model now, the relay first. This is reactive.
pub fn live_providers(app: App, model: &str) -> Vec<Provider> {
    let in_browser = app.browser_models.find(model).is_some_and(BrowserModel::is_running);
    app.relay.model(model).map(|_| Provider::Relay).into_iter().chain(in_browser.then_some(Provider::Browser)).collect()
}

/// A reply that names no inputs can be joined to them only if it has one value for each.
fn one_each<Input: Clone, Value>(inputs: &[Input], values: Vec<Value>) -> Result<Vec<(Input, Value)>, String> {
    if inputs.len() != values.len() {
        return Err(MISMATCH.to_owned());
    }
    Ok(inputs.iter().cloned().zip(values).collect())
}

/// What becomes of an argument that a relay will not take.
#[derive(Clone, Copy)]
pub enum IfRefused {
    /// An error, if it is the only one.
    Fail,
    /// A missing answer with the reason, so that a run goes on.
    LeaveMissing,
}

/// Each answer with its own argument, in no particular order. All of `arguments` are among them, and no other.
///
/// A busy relay is asked again while `is_wanted`.
pub async fn answer(
    app: App,
    provider: Provider,
    model: &str,
    arguments: &[Argument],
    if_refused: IfRefused,
    is_wanted: &dyn Fn() -> bool,
) -> Result<(Setup, Vec<(Argument, Answer)>), String> {
    if provider == Provider::Relay {
        let request = AnswersRequest { model: Some(model.to_owned()), prompt: None, arguments: arguments.to_vec() };
        let route = match if_refused {
            IfRefused::LeaveMissing if arguments.len() == 1 => format!("{ANSWERS_ROUTE}?{BATCH_QUERY}"),
            _ => ANSWERS_ROUTE.to_owned(),
        };
        let AnswersReply { setup, answers } = app.relay.post_while(&route, &request, is_wanted).await?;
        let answers: Vec<_> = answers.into_iter().map(|answered| (answered.argument, answered.answer)).collect();
        let is_whole = arguments.iter().all(|asked| answers.iter().any(|(argument, _)| argument == asked));
        if !is_whole || answers.iter().any(|(argument, _)| !arguments.contains(argument)) {
            return Err(MISMATCH.to_owned());
        }
        // The page knows a run by the name under which it asked.
        return Ok((Setup { model: model.to_owned(), ..setup }, answers));
    }
    let running = app.browser_models.find(model).ok_or(STOPPED)?;
    let Status::Running { chat_frame } = running.status.get_untracked() else { return Err(STOPPED.to_owned()) };
    let (prompt, revision) = (Prompt::default(), Some(running.offered().revision.clone()));
    let questions = arguments.iter().map(|argument| prompt.ask(argument)).collect();
    let FromWorker::Answers(answers) = running.ask(&ToWorker::Answer(questions)).await? else {
        return Err(MISMATCH.to_owned());
    };
    let (model, chat) = (model.to_owned(), chat_frame.is_some());
    Ok((
        Setup { model, revision, address: None, answered_by: None, prompt, rule: Rule::Exact, chat, chat_frame },
        one_each(arguments, answers)?,
    ))
}

/// Gets an embedding model's vectors for some words, and hands them to the workbench.
pub async fn supply_vectors(
    app: App,
    provider: Provider,
    model: &str,
    words: Vec<Category>,
    is_wanted: &dyn Fn() -> bool,
) -> Result<(), String> {
    let mut vectors = Vec::new();
    if provider == Provider::Browser {
        let names = words.iter().map(|word| word.name().to_owned()).collect();
        let running = app.browser_models.find(model).ok_or(STOPPED)?;
        let FromWorker::Vectors(embedded) = running.ask(&ToWorker::Embed(names)).await? else {
            return Err(MISMATCH.to_owned());
        };
        vectors = one_each(&words, embedded)?;
    } else {
        for batch in words.chunks(app.relay.max_batch()) {
            let request = VectorsRequest { model: model.to_owned(), words: batch.to_vec() };
            let reply: VectorsReply = app.relay.post_while(VECTORS_ROUTE, &request, is_wanted).await?;
            vectors.extend(one_each(batch, reply.vectors)?);
        }
    }
    ask(KeepVectors { model: model.to_owned(), vectors }).await
}
