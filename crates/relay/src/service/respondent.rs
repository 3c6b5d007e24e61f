//! Ties a model's name at a service to the first model and host that answered under it.
//!
//! The tie is kept in the cache beside the answers, so it holds between runs and between processes.

use std::collections::HashMap;

use induction::prompt::public_name;
use parking_lot::Mutex;
use serde::Serialize;

use super::replies::Signature;
use crate::cache::Key;
use crate::{Cache, Error, ModelSpec};

/// What is asked for. A router may have a host for one kind that is no good for another.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) enum Work {
    Probabilities,
    Replies,
    Vectors,
}

pub(super) struct Respondent {
    name: String,
    address: String,
    /// Stands for all that the keys of this model's answers share.
    scope: Key,
    cache: Cache,
    /// A full cache drops its oldest entries, and these are then put back.
    known: Mutex<HashMap<Key, String>>,
}

impl Respondent {
    pub fn new(spec: &ModelSpec, address: &str, identity: Key, cache: Cache) -> Self {
        Self {
            name: spec.name.clone(),
            address: address.to_owned(),
            scope: Key::of(&(&spec.name, &spec.revision, identity)),
            cache,
            known: Mutex::default(),
        }
    }

    pub fn host(&self, work: Work) -> Result<Option<String>, Error> {
        self.recall(self.host_key(work))
    }

    /// "gpt-4.1-mini-2025-04-14" or "qwen/qwen3-8b on DeepInfra", if the service has said.
    pub fn describe(&self, work: Work) -> Result<Option<String>, Error> {
        let model = self.recall(self.model_key(work))?;
        // llama-server may give the path of its file.
        let model = model.as_deref().map(public_name);
        Ok(match self.host(work)? {
            Some(host) => Some(format!("{} on {host}", model.unwrap_or(&self.name))),
            None => model.map(str::to_owned),
        })
    }

    /// Fails if someone else has answered before.
    pub async fn admit(&self, work: Work, Signature { model, host }: Signature) -> Result<(), Error> {
        for (key, name, kind) in [(self.model_key(work), model, "model"), (self.host_key(work), host, "host")] {
            let Some(name) = name else { continue };
            let first = self.first_under(key, &name).await?;
            if first != name {
                return Err(Error::OtherRespondent {
                    model: self.name.clone(),
                    address: self.address.clone(),
                    before: format!("the {kind} {first}"),
                    now: format!("the {kind} {name}"),
                });
            }
        }
        Ok(())
    }

    async fn first_under(&self, key: Key, name: &str) -> Result<String, Error> {
        let ours = self.known.lock().entry(key).or_insert_with(|| name.to_owned()).clone();
        let held = match self.cache.load(&[key])?.pop().flatten() {
            Some(held) => held,
            None => {
                let entry = [(key, ours.clone())];
                match self.cache.run(move |cache| cache.store(&entry)).await {
                    // It waits for room on the disk, and the answer must join it there.
                    Err(Error::Unsaved { .. }) => ours,
                    stored => stored?.pop().ok_or(Error::Stopped)?,
                }
            }
        };
        self.known.lock().insert(key, held.clone());
        Ok(held)
    }

    fn recall(&self, key: Key) -> Result<Option<String>, Error> {
        let held = self.cache.load(&[key])?.pop().flatten();
        Ok(held.or_else(|| self.known.lock().get(&key).cloned()))
    }

    fn model_key(&self, work: Work) -> Key {
        Key::of(&(self.scope, "model", work == Work::Vectors))
    }

    fn host_key(&self, work: Work) -> Key {
        Key::of(&(self.scope, "host", work))
    }
}
