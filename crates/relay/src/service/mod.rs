//! A model behind OpenAI's API or one of its kin.

mod advice;
mod dialect;
mod endpoint;
pub mod replies;
mod respondent;
mod transport;

use std::sync::atomic::{AtomicBool, Ordering};

use induction::{Answer, Question};
use parking_lot::Mutex;
use serde_json::{Value, json};
use url::Url;

use crate::cache::Key;
use crate::memo::Fresh;
use crate::presets::CutOffs;
use crate::{Api, Cache, Error, ModelSpec};
use dialect::{Dialect, Text, Wish};
pub(crate) use dialect::{Draw, SAFE_TOKEN_LIMIT};
use endpoint::Endpoint;
use replies::{Complaint, Fault, Signature};
use respondent::Respondent;
pub(crate) use respondent::Work;
use transport::{Failure, Transport};

const MAX_REPLY_BYTES: usize = 4_000_000;
/// Room for 8,192 numbers, printed in full and indented.
const MAX_VECTOR_BYTES: usize = 300_000;

pub(crate) struct Service {
    spec: ModelSpec,
    transport: Transport,
    identity: Key,
    respondent: Respondent,
    /// Two, because a field that is refused beside `logprobs` may be taken without it.
    for_probabilities: Mutex<Dialect>,
    for_replies: Mutex<Dialect>,
    /// Set once forced tokens have worked where `echo` did not.
    forces_tokens: AtomicBool,
}

impl Service {
    pub fn new(spec: &ModelSpec, cache: Cache) -> Result<Self, Error> {
        let endpoint = Endpoint::new(spec)?;
        let dialect = Dialect::first_try(spec);
        let mut extra = Value::Object(spec.extra.clone());
        extra.sort_all_objects();
        let identity = Key::of(&(&endpoint.address, &endpoint.plain_query, extra));
        Ok(Self {
            spec: spec.clone(),
            identity,
            respondent: Respondent::new(spec, &endpoint.address, identity, cache.clone()),
            transport: Transport::new(spec, endpoint, cache)?,
            for_probabilities: Mutex::new(dialect),
            for_replies: Mutex::new(dialect),
            forces_tokens: AtomicBool::new(false),
        })
    }

    /// The base URL without credentials or query.
    pub fn address(&self) -> &str {
        &self.transport.endpoint.address
    }

    /// Stands for the settings that only a service has and that can change an answer.
    pub fn identity(&self) -> Key {
        self.identity
    }

    pub fn is_loopback(&self) -> bool {
        self.transport.endpoint.is_loopback()
    }

    /// Who has answered under the model's name, if the service says.
    pub fn answered_by(&self, work: Work) -> Result<Option<String>, Error> {
        self.respondent.describe(work)
    }

    pub async fn answer(&self, question: &Question, draw: Draw) -> Result<Fresh<Answer>, Error> {
        let plain = question.completion_text();
        let message = question.chat_message().filter(|_| self.spec.api == Api::Chat);
        let (text, chat) = (message.map_or(Text::Plain(&plain), Text::Chat), message.is_some());
        let result = match question {
            Question::YesNo { .. } => {
                self.ask(&Wish::NextToken(text), |body| replies::yes_no(body, self.spec.chosen_rule(), chat)).await
            }
            Question::Reply { .. } => {
                let tokens = self.spec.chosen_reply_tokens();
                match self.write(text, tokens, draw).await {
                    Err(Failure::Refused(complaint)) if complaint.is_about_an_unfinished_reply() => {
                        Ok(replies::unfinished(tokens))
                    }
                    result => result,
                }
            }
            Question::Continuation { context, continuation } => {
                self.score(context, continuation).await.map(Answer::LogProbability)
            }
        };
        // These are not kept: the cure lies with the service, where the cache's key cannot see it.
        let missing = |reason: String| Ok(Fresh::passing(Answer::Missing(reason)));
        match result {
            Ok(Answer::Reply(text)) => Ok(Fresh::lasting(Answer::Reply(self.transport.endpoint.redact(&text)))),
            Ok(answer) => Ok(Fresh::lasting(answer)),
            Err(Failure::Unusable(Fault::NoProbabilities)) => {
                Err(self.no_probabilities(question, advice::ANOTHER_PROMPT))
            }
            Err(Failure::Unusable(Fault::HiddenThinking)) => {
                Err(self.no_probabilities(question, self.on_thinking(true)))
            }
            Err(Failure::Unusable(Fault::StrippedSpaces)) => {
                Err(Error::NoContinuations { model: self.spec.name.clone(), advice: advice::STRIPPED_SPACES })
            }
            Err(Failure::Unusable(Fault::Thinking)) => missing(self.began_by_thinking()),
            Err(Failure::Unusable(fault)) => missing(fault.to_string()),
            Err(Failure::Refused(complaint)) if complaint.is_about_length() => {
                missing("the prompt is longer than the model's context".to_owned())
            }
            Err(Failure::Refused(complaint)) if complaint.is_about_content() => missing(Fault::Filtered.to_string()),
            Err(Failure::Refused(complaint)) if complaint.is_about_an_unfinished_reply() => {
                missing(self.began_by_thinking())
            }
            Err(Failure::Refused(complaint))
                if !matches!(question, Question::Reply { .. }) && complaint.refuses_probabilities() =>
            {
                Err(self.no_probabilities(question, self.on_thinking(complaint.mentions(&["reasoning"]))))
            }
            Err(failure) => Err(self.explain(failure)),
        }
    }

    pub async fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, Error> {
        let body = json!({"model": self.spec.name, "input": texts});
        let (url, max_bytes) = (self.transport.endpoint.url("embeddings"), texts.len() * MAX_VECTOR_BYTES);
        let vectors =
            self.post(Work::Vectors, &url, &body, max_bytes, |body| replies::vectors(body, texts.len())).await;
        vectors.map_err(|failure| self.explain(failure))
    }

    async fn write(&self, text: Text<'_>, tokens: usize, draw: Draw) -> Result<Answer, Failure> {
        let read = |body: &[u8]| replies::written(body, matches!(text, Text::Chat(_)), tokens);
        // The user's extra fields are spelled for the OpenAI route.
        let is_plain_ollama = self.spec.preset().cut_offs == Some(CutOffs::Ollama) && self.spec.extra.is_empty();
        if let (Text::Chat(message), Draw::Random, true) = (text, draw, is_plain_ollama) {
            let url = self.transport.endpoint.root_url("api/chat");
            let body = dialect::ollama_draw(&self.spec.name, message, tokens);
            match self.post(Work::Replies, &url, &body, MAX_REPLY_BYTES, read).await {
                // A proxy may pass on the OpenAI route alone.
                Err(Failure::Refused(Complaint { status: 404 | 405, .. })) => {}
                result => return result,
            }
        }
        self.ask(&Wish::Reply(text, tokens, draw), read).await
    }

    /// The log-probability of a continuation: by `echo` where that works, and else one forced token at a time.
    async fn score(&self, context: &str, continuation: &str) -> Result<f64, Failure> {
        if continuation.is_empty() {
            return Err(Failure::Unusable(Fault::EmptyContinuation));
        }
        let joined = format!("{context}{continuation}");
        if !self.forces_tokens.load(Ordering::Relaxed) {
            match self.ask(&Wish::Echo(&joined), |body| replies::echoed(body, context, continuation)).await {
                Err(Failure::Unusable(Fault::NoProbabilities)) => {}
                Err(Failure::Refused(complaint)) if complaint.mentions(&["echo"]) => {}
                result => return result,
            }
        }

        let (url, body) = (
            self.transport.endpoint.root_url("tokenize"),
            json!({"model": self.spec.name, "content": joined, "add_special": true, "with_pieces": true}),
        );
        let split =
            self.transport.post(&url, &body, MAX_REPLY_BYTES, |body| replies::tokenised(body, context, continuation));
        let split = split.await.map_err(|failure| match failure {
            Failure::Refused(_) => Failure::Unusable(Fault::NoProbabilities),
            failure => failure,
        })?;
        let mut sum = 0.0;
        for index in split.continuation.clone() {
            let token = split.ids[index];
            let forced = self
                .ask(&Wish::Forced { before: &split.ids[..index], token }, |body| replies::forced(body, token))
                .await;
            sum += forced.map_err(|failure| match failure {
                // llama-server reports nothing for a token that is only part of a character.
                Failure::Unusable(Fault::NoProbabilities) if !continuation.is_ascii() => {
                    Failure::Unusable(Fault::Unaligned)
                }
                failure => failure,
            })?;
        }
        self.forces_tokens.store(true, Ordering::Relaxed);
        Ok(sum)
    }

    /// Sends the request, rewording it for as long as the service names something that can be changed.
    async fn ask<T>(&self, wish: &Wish<'_>, read: impl Fn(&[u8]) -> Result<T, Fault>) -> Result<T, Failure> {
        let url = self.transport.endpoint.url(if wish.is_chat() { "chat/completions" } else { "completions" });
        let (work, learned) = match wish {
            Wish::Reply(..) => (Work::Replies, &self.for_replies),
            _ => (Work::Probabilities, &self.for_probabilities),
        };
        let known = *learned.lock();
        let (mut dialect, word) = (known, |dialect: Dialect| self.with_extra(dialect.request(&self.spec.name, wish)));
        loop {
            let body = word(dialect);
            let result = self.post(work, &url, &dialect.request(&self.spec.name, wish), MAX_REPLY_BYTES, &read).await;
            let adapt = |dialect: &Dialect| match &result {
                Err(Failure::Refused(complaint)) => dialect.adapted_to(complaint),
                // Some models spend a token or two of their own before the first word.
                Err(Failure::Unusable(Fault::HiddenThinking)) => dialect.with_more_room(),
                _ => None,
            };
            // A refusal may be billed, so the very same request is never sent again.
            let Some(adapted) = std::iter::successors(adapt(&dialect), adapt).find(|&next| word(next) != body) else {
                // Only a dialect that the service took is remembered.
                if dialect != known && matches!(result, Ok(_) | Err(Failure::Unusable(_))) {
                    *learned.lock() = dialect;
                }
                return result;
            };
            dialect = adapted;
        }
    }

    /// Sends our fields with the user's, and takes a reply only from whoever gave the earlier ones.
    async fn post<T>(
        &self,
        work: Work,
        url: &Url,
        ours: &Value,
        max_bytes: usize,
        read: impl Fn(&[u8]) -> Result<T, Fault>,
    ) -> Result<T, Failure> {
        let read_signed = |reply: &[u8]| Ok((read(reply)?, replies::signature(reply)));
        let quoted = |name: Option<String>| name.map(|name| self.transport.endpoint.quote(&name));
        let mut host = self.respondent.host(work).map_err(Failure::Fatal)?;
        loop {
            let body = self.with_extra(dialect::pinned(ours.clone(), host.as_deref()));
            let (value, signed) = self.transport.post(url, &body, max_bytes, read_signed).await?;
            let signature = Signature { model: quoted(signed.model), host: quoted(signed.host) };
            let Err(error) = self.respondent.admit(work, signature).await else { return Ok(value) };
            match self.respondent.host(work).map_err(Failure::Fatal)? {
                // Another request chose the host while this one was under way.
                chosen @ Some(_) if host.is_none() => host = chosen,
                _ => return Err(Failure::Fatal(error)),
            }
        }
    }

    /// The user's fields win. An object of theirs adds to one of ours.
    fn with_extra(&self, mut body: Value) -> Value {
        if let Value::Object(fields) = &mut body {
            for (name, theirs) in self.spec.extra.clone() {
                match (fields.get_mut(&name), theirs) {
                    (Some(Value::Object(ours)), Value::Object(theirs)) => ours.extend(theirs),
                    (_, theirs) => drop(fields.insert(name, theirs)),
                }
            }
            fields.retain(|_, value| !value.is_null());
        }
        body
    }

    fn no_probabilities(&self, question: &Question, advice: &'static str) -> Error {
        let model = self.spec.name.clone();
        match question {
            Question::Continuation { .. } => Error::NoContinuations { model, advice: advice::NO_CONTINUATIONS },
            _ => Error::NoProbabilities { model, advice },
        }
    }

    fn on_thinking(&self, is_the_cause: bool) -> &'static str {
        match (self.spec.service, is_the_cause) {
            (None, _) => advice::TURN_THINKING_OFF,
            (Some(_), true) => advice::THINKING_STAYS_ON,
            (Some(_), false) => advice::ANOTHER_PROMPT,
        }
    }

    fn began_by_thinking(&self) -> String {
        match self.spec.service {
            Some(_) => advice::STILL_THINKS.to_owned(),
            None => Fault::Thinking.to_string(),
        }
    }

    fn explain(&self, failure: Failure) -> Error {
        let endpoint = &self.transport.endpoint;
        let address = endpoint.address.clone();
        match failure {
            Failure::Fatal(error) => error,
            Failure::Unusable(fault) => self.transport.unavailable(format!("sent an unusable reply: {fault}")),
            Failure::Refused(Complaint { status: status @ (401 | 403), message, .. }) => Error::Unauthorised {
                address,
                status,
                message: endpoint.quote(&message),
                advice: match &endpoint.key_variable {
                    Some(variable) => format!("Check the key in {variable}"),
                    None => advice::NAME_A_KEY.to_owned(),
                },
            },
            Failure::Refused(complaint) => {
                let advice = match complaint.status {
                    _ if complaint.mentions(&["no allowed providers"]) => advice::HOST_IS_GONE,
                    _ if complaint.finds_no_host() => {
                        "; no host of this model takes the request's fields, so check --extra"
                    }
                    300..=399 => "; redirects are not followed, so give the final address as the base URL",
                    404 | 405 => {
                        "; check the model's name, --api, and that the base URL ends as the service's does (/v1). A service for chat may lack the routes for continuations and embeddings"
                    }
                    _ => "",
                };
                Error::Refused {
                    address,
                    status: complaint.status,
                    message: endpoint.quote(&complaint.message) + advice,
                }
            }
        }
    }
}
