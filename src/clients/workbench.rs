//! The one asynchronous call by which a page gets any result.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use figures::ViewName;
use js_sys::Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use workbench::protocol::{Call, Card, Failure, Posted, Reply, Request};

use super::datasets;
use super::worker::{CANCELLED, Worker, json, parsed};
use crate::app::{App, app};

/// An old result stays this long, so that a quick new one causes no flicker.
const GRACE: Duration = Duration::from_millis(100);

thread_local! {
    static QUICK: Rc<Worker> = Worker::new("worker-data");
    /// Long analyses have their own worker, so that they can be cancelled and never hold up the playground.
    static SLOW: Rc<Worker> = Worker::new("worker-data");
}

fn is_slow(request: &Request) -> bool {
    use ViewName::{Contrast, Dataset, Evaluation, Explanation, Fit, FollowUp, Pairs};
    match request {
        Request::View { view, .. } => {
            matches!(view.name, Contrast | Dataset | Evaluation | Explanation | Fit | FollowUp | Pairs)
        }
        Request::Csv { of, .. } => is_slow(of),
        Request::Export(_) => true,
        _ => false,
    }
}

/// The reply with its JSON, by which an unchanged one is known. Nothing is sent unless it is still wanted by its turn.
async fn exchange(
    request: Request,
    cards: Vec<Card>,
    is_wanted: &dyn Fn() -> bool,
    on_progress: &dyn Fn(usize, usize),
) -> Result<(Result<Reply, Failure>, String), String> {
    let worker = if is_slow(&request) { &SLOW } else { &QUICK }.with(Rc::clone);
    let mut turn = worker.turn().await;
    if !is_wanted() {
        return Err(CANCELLED.to_owned());
    }
    let blobs: Array = cards.iter().map(|card| datasets::blob(&card.name)).collect();
    blobs.unshift(&json(&Call { request, datasets: cards }));
    turn.send(&blobs).await?;
    loop {
        let text = turn.receive().await?.unchecked_into::<Array>().get(0).as_string().unwrap_or_default();
        match parsed(&text)? {
            Posted::Progress { done, total } => on_progress(done, total),
            Posted::Finished(outcome) => return Ok((outcome, text)),
        }
    }
}

/// Asks once.
pub async fn ask(app: App, request: Request) -> Result<Reply, String> {
    let (outcome, _) =
        exchange(request, app.datasets.get_untracked().unwrap_or_default(), &|| true, &|_, _| {}).await?;
    outcome.map_err(|failure| message(&failure))
}

pub fn message(failure: &Failure) -> String {
    match failure {
        Failure::Message(message) => message.clone(),
        Failure::NeedsVectors { model, .. } => format!("This needs {} to be running.", induction::model_label(model)),
    }
}

/// What becomes of a result while a newer one is on its way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meanwhile {
    /// For what says itself whose it is, as a figure does.
    Keep,
    Clear,
}

/// The reply to a request that changes with the page. A late reply never replaces a newer one.
#[derive(Clone, Copy)]
pub struct Query {
    pub outcome: RwSignal<Option<Result<Arc<Reply>, Failure>>>,
    pub is_loading: RwSignal<bool>,
    /// Steps done and steps in all, for long work.
    pub progress: RwSignal<Option<(usize, usize)>>,
    pub request: Memo<Option<Request>>,
    again: Trigger,
}

impl Query {
    pub fn new(meanwhile: Meanwhile, request: impl Fn() -> Option<Request> + Send + Sync + 'static) -> Self {
        Self::start(meanwhile, Memo::new(move |_| request()))
    }

    fn start(meanwhile: Meanwhile, request: Memo<Option<Request>>) -> Self {
        let app = app();
        let query = Self {
            outcome: RwSignal::new(None),
            is_loading: RwSignal::new(false),
            progress: RwSignal::new(None),
            request,
            again: Trigger::new(),
        };
        let (newest, shown) = (StoredValue::new(0_u32), StoredValue::new(String::new()));
        let clear = move || {
            shown.set_value(String::new());
            query.outcome.set(None);
        };
        Effect::new(move || {
            query.again.track();
            let number = newest.get_value() + 1;
            newest.set_value(number);
            // A component that is gone has no newest request.
            let is_wanted = move || newest.try_get_value() == Some(number);
            let Some((request, cards)) = request.get().filter(|_| app.has_reader.get()).zip(app.datasets.get()) else {
                query.is_loading.set(false);
                return clear();
            };
            query.is_loading.set(true);
            query.progress.set(None);
            if meanwhile == Meanwhile::Clear {
                set_timeout(
                    move || {
                        if is_wanted() && query.is_loading.get_untracked() {
                            clear();
                        }
                    },
                    GRACE,
                );
            }
            spawn_local(async move {
                let on_progress = move |done, total| {
                    if is_wanted() {
                        query.progress.set(Some((done, total)));
                    }
                };
                let (outcome, text) = exchange(request, cards, &is_wanted, &on_progress)
                    .await
                    .unwrap_or_else(|cause| (Err(Failure::Message(cause.clone())), cause));
                if is_wanted() {
                    query.is_loading.set(false);
                    if shown.with_value(|shown| *shown != text) {
                        shown.set_value(text);
                        query.outcome.set(Some(outcome.map(Arc::new)));
                    }
                }
            });
        });
        query
    }

    pub fn reply(self) -> Option<Arc<Reply>> {
        self.outcome.get()?.ok()
    }

    pub fn failure(self) -> Option<Failure> {
        self.outcome.with(|outcome| outcome.as_ref()?.as_ref().err().cloned())
    }

    pub fn retry(self) {
        self.again.notify();
    }

    pub fn can_cancel(self) -> bool {
        self.is_loading.get() && self.request.with(|request| request.as_ref().is_some_and(is_slow))
    }

    pub fn cancel(self) {
        SLOW.with(|worker| worker.stop());
    }
}
