//! Language models that run in a worker in this browser. Nothing is fetched before the visitor asks.

use std::rc::Rc;
use std::sync::LazyLock;

use induction::protocol::browser_model::{Catalogue, FromWorker, OfferedModel, ToWorker};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::{JsCast, JsValue};

use super::storage::{caches, entries, open_cache, resolved};
use super::worker::{CANCELLED, Worker, json, parsed};
use crate::address::absolute;
use crate::notices::Notices;

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    crate::json::parse(include_str!("../../crates/worker-lm/models.json")).expect("the list of models is valid")
});

/// The attribute in which one download tells the next which model the visitor has asked for.
const ASKED_FOR: &str = "data-model-asked-for";

thread_local! {
    /// One for each offered model, so that stopping one frees its memory and leaves the others.
    static WORKERS: Vec<Rc<Worker>> = CATALOGUE.models.iter().map(|_| Worker::new("worker-lm")).collect();
}

#[derive(Debug, Clone, PartialEq)]
pub enum Status {
    Off,
    /// Bytes done and bytes in all.
    Loading(u64, u64),
    Running {
        chat_frame: Option<String>,
    },
    Failed(String),
}

/// One of the offered models.
#[derive(Clone, Copy)]
pub struct BrowserModel {
    number: usize,
    pub status: RwSignal<Status>,
    /// How many of its files the browser keeps.
    kept_files: RwSignal<usize>,
    /// Where the site's owner keeps its files, if not on the hub.
    mirror: StoredValue<Option<String>>,
    notices: Notices,
}

#[derive(Clone, Copy)]
pub struct BrowserModels(StoredValue<Vec<BrowserModel>>);

impl BrowserModels {
    pub fn start(mirror: Option<String>, notices: Notices) -> Self {
        let mirror = StoredValue::new(mirror.filter(|mirror| !mirror.is_empty()));
        let model = |number| BrowserModel {
            number,
            status: RwSignal::new(Status::Off),
            kept_files: RwSignal::new(0),
            mirror,
            notices,
        };
        let models: Vec<BrowserModel> = (0..CATALOGUE.models.len()).map(model).collect();
        models.iter().for_each(|model| spawn_local(model.count_kept_files()));
        let models = Self(StoredValue::new(models));
        let asked_for = document().document_element().and_then(|root| root.get_attribute(ASKED_FOR));
        if let Some(model) = asked_for.and_then(|id| models.find(&id)) {
            model.load();
        }
        models
    }

    pub fn asked_for(self) -> Option<BrowserModel> {
        self.all().into_iter().find(|model| model.status.get() != Status::Off)
    }

    /// Leaves a model that has only just been asked for to the download that takes this page over.
    pub fn hand_over(self) {
        let (Some(model), Some(root)) = (untrack(|| self.asked_for()), document().document_element()) else { return };
        drop(root.set_attribute(ASKED_FOR, &model.offered().id));
        model.stop();
    }

    pub fn all(self) -> Vec<BrowserModel> {
        self.0.get_value()
    }

    pub fn find(self, id: &str) -> Option<BrowserModel> {
        self.all().into_iter().find(|model| model.offered().id == id)
    }
}

impl BrowserModel {
    pub fn offered(self) -> &'static OfferedModel {
        &CATALOGUE.models[self.number]
    }

    /// The size of its weights, which is all of the download but for a megabyte or two.
    pub fn weights_bytes(self) -> u64 {
        self.offered().files.iter().map(|file| file.bytes).max().unwrap_or_default()
    }

    fn worker(self) -> Rc<Worker> {
        WORKERS.with(|workers| workers[self.number].clone())
    }

    pub fn is_running(self) -> bool {
        self.status.with(|status| matches!(status, Status::Running { .. }))
    }

    pub fn is_kept(self) -> bool {
        self.kept_files.get() >= self.offered().files.len()
    }

    pub fn takes_space(self) -> bool {
        self.kept_files.get() > 0
    }

    async fn count_kept_files(self) {
        let name = self.offered().cache_name();
        let count = async {
            let exists = resolved::<JsValue>(caches()?.has(&name).unchecked_into()).await?.is_truthy();
            Ok::<_, JsValue>(if exists { entries(&open_cache(&name).await?).await?.len() } else { 0 })
        };
        self.kept_files.set(count.await.unwrap_or(0));
    }

    pub fn load(self) {
        let model = self.offered();
        let base_url = match self.mirror.get_value() {
            Some(mirror) => absolute(&format!("{}/{}/", mirror.trim_end_matches('/'), model.id)),
            None => format!("https://huggingface.co/{}/resolve/{}/", model.id, model.revision),
        };
        self.status.set(Status::Loading(0, model.download_bytes()));
        spawn_local(async move {
            // It may have been handed over already.
            if self.status.get_untracked() == Status::Off {
                return;
            }
            let status = match self.exchange(&ToWorker::Load { model: model.clone(), base_url }).await {
                Ok(FromWorker::Loaded { chat_frame, not_kept }) => {
                    if let Some(reason) = not_kept {
                        self.notices.add(&reason);
                    }
                    Status::Running { chat_frame }
                }
                Err(cause) if cause == CANCELLED => Status::Off,
                other => {
                    self.worker().stop();
                    Status::Failed(other.err().unwrap_or_default())
                }
            };
            self.count_kept_files().await;
            self.status.set(status);
        });
    }

    /// Asks a running model. If its worker has died, the status says so.
    pub async fn ask(self, message: &ToWorker) -> Result<FromWorker, String> {
        let reply = self.exchange(message).await;
        if let (Err(cause), false, true) = (&reply, self.worker().is_running(), untrack(|| self.is_running())) {
            self.status.set(Status::Failed(cause.clone()));
        }
        reply
    }

    async fn exchange(self, message: &ToWorker) -> Result<FromWorker, String> {
        let worker = self.worker();
        let mut turn = worker.turn().await;
        if !worker.is_running() && !matches!(message, ToWorker::Load { .. }) {
            return Err(CANCELLED.to_owned());
        }
        turn.send(&json(message)).await?;
        loop {
            match parsed(&turn.receive().await?.as_string().unwrap_or_default())? {
                FromWorker::Progress { done_bytes, total_bytes } => {
                    self.status.set(Status::Loading(done_bytes, total_bytes))
                }
                FromWorker::Failed(cause) => return Err(cause),
                reply => return Ok(reply),
            }
        }
    }

    /// Cancels a download, or frees a running model's memory.
    pub fn stop(self) {
        self.status.set(Status::Off);
        self.worker().stop();
    }

    pub fn remove(self) {
        self.stop();
        spawn_local(async move {
            if let Ok(caches) = caches() {
                drop(resolved::<JsValue>(caches.delete(&self.offered().cache_name()).unchecked_into()).await);
            }
            self.count_kept_files().await;
        });
    }
}
