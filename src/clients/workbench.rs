//! The one asynchronous call by which a page gets any result.

use std::any::Any;
use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use gloo_timers::future::TimeoutFuture;
use js_sys::Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use workbench::protocol::{Call, Failure, Posted};
use workbench::requests::Request;

use super::datasets;
use super::worker::{CANCELLED, Worker, json, parsed};
use crate::app::app;

/// An old result stays this long, so that a quick new one causes no flicker.
const GRACE: Duration = Duration::from_millis(100);

thread_local! {
    static QUICK_NAME: Cell<&'static str> = const { Cell::new("worker-data") };
    static QUICK: Rc<Worker> = Worker::new(QUICK_NAME.get());
    /// Long analyses have their own worker, so that they can be cancelled and never hold up the playground.
    static SLOW: Rc<Worker> = Worker::new("worker-data");
}

/// A request without its type, so that the code that sends it is in the download only once.
#[derive(Clone, PartialEq)]
struct Sent {
    name: &'static str,
    json: String,
    is_slow: bool,
}

impl Sent {
    fn of<R: Request>(request: &R) -> Self {
        Self { name: R::NAME, json: crate::json::print(request), is_slow: request.is_slow() }
    }

    /// The reply as JSON. Nothing is sent unless it is still wanted by its turn.
    async fn exchange(
        self,
        is_wanted: &dyn Fn() -> bool,
        on_progress: &dyn Fn(usize, usize),
    ) -> Result<String, Failure> {
        let worker = if self.is_slow { &SLOW } else { &QUICK }.with(Rc::clone);
        let mut turn = worker.turn().await;
        if !is_wanted() {
            return Err(CANCELLED.to_owned().into());
        }
        let (cards, blobs): (Vec<_>, Vec<_>) = datasets::all().into_iter().unzip();
        let message: Array = blobs.iter().collect();
        message.unshift(&json(&Call { name: self.name.to_owned(), request: self.json, datasets: cards }));
        turn.send(&message).await?;
        loop {
            let posted: Array = turn.receive().await?.unchecked_into();
            let text = |at| posted.get(at).as_string().unwrap_or_default();
            match parsed(&text(0))? {
                Posted::Progress { done, total } => on_progress(done, total),
                Posted::Finished(outcome) => return outcome.map(|()| text(1)),
            }
        }
    }
}

/// Asks once.
pub async fn ask<R: Request>(request: R) -> Result<R::Reply, String> {
    parsed(&Sent::of(&request).exchange(&|| true, &|_, _| {}).await.map_err(|failure| failure.to_string())?)
}

/// What becomes of a result while a newer one is on its way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meanwhile {
    /// For what says itself whose it is, as a figure does.
    Keep,
    Clear,
}

type AnyReply = Arc<dyn Any + Send + Sync>;

/// How any query is getting on.
#[derive(Clone, Copy)]
pub struct Pending {
    outcome: RwSignal<Option<Result<AnyReply, Failure>>>,
    pub is_loading: RwSignal<bool>,
    /// Steps done and steps in all, for long work.
    pub progress: RwSignal<Option<(usize, usize)>>,
    sent: Memo<Option<Sent>>,
}

/// The reply to a request that changes with the page. A late reply never replaces a newer one.
pub struct Query<R>(Pending, PhantomData<R>);

impl<R> Clone for Query<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for Query<R> {}

impl<R> Deref for Query<R> {
    type Target = Pending;

    fn deref(&self) -> &Pending {
        &self.0
    }
}

impl<R: Request> Query<R> {
    pub fn new(meanwhile: Meanwhile, request: impl Fn() -> Option<R> + Send + Sync + 'static) -> Self {
        let read = |json: &str| Ok(Arc::new(parsed::<R::Reply>(json)?) as AnyReply);
        Self(Pending::start(meanwhile, Box::new(move || request().as_ref().map(Sent::of)), read), PhantomData)
    }

    pub fn reply(self) -> Option<Arc<R::Reply>> {
        self.0.reply()?.downcast().ok()
    }
}

impl Pending {
    fn start(
        meanwhile: Meanwhile,
        sent: Box<dyn Fn() -> Option<Sent> + Send + Sync>,
        read: fn(&str) -> Result<AnyReply, Failure>,
    ) -> Self {
        let (app, sent) = (app(), Memo::new(move |_| sent()));
        let query = Self {
            outcome: RwSignal::new(None),
            is_loading: RwSignal::new(false),
            progress: RwSignal::new(None),
            sent,
        };
        let (newest, shown) = (StoredValue::new(0_u32), StoredValue::new(None::<Result<String, Failure>>));
        let clear = move || {
            shown.set_value(None);
            query.outcome.set(None);
        };
        Effect::new(move || {
            app.again.track();
            let number = newest.get_value() + 1;
            newest.set_value(number);
            // A component that is gone has no newest request.
            let is_wanted = move || newest.try_get_value() == Some(number);
            let Some(sent) = sent.get().filter(|_| app.datasets.cards.with(Option::is_some)) else {
                query.is_loading.set(false);
                return clear();
            };
            query.is_loading.set(true);
            query.progress.set(None);
            if meanwhile == Meanwhile::Clear {
                let clear_if_late = move || {
                    if is_wanted() && query.is_loading.get_untracked() {
                        clear();
                    }
                };
                set_timeout(clear_if_late, GRACE);
            }
            spawn_local(async move {
                let on_progress = move |done, total| {
                    if is_wanted() {
                        query.progress.set(Some((done, total)));
                    }
                };
                let outcome = sent.exchange(&is_wanted, &on_progress).await;
                if !is_wanted() {
                    return;
                }
                let is_new = shown.with_value(|shown| shown.as_ref() != Some(&outcome));
                let reply = is_new.then(|| outcome.clone().and_then(|json| read(&json)));
                // A first reply is slow both to read and to draw, so each gets a task of its own.
                if shown.with_value(Option::is_none) {
                    TimeoutFuture::new(0).await;
                    if !is_wanted() {
                        return;
                    }
                }
                query.is_loading.set(false);
                if is_new {
                    query.outcome.set(reply);
                    shown.set_value(Some(outcome));
                }
            });
        });
        query
    }

    fn reply(self) -> Option<AnyReply> {
        self.outcome.get()?.ok()
    }

    pub fn failure(self) -> Option<Failure> {
        self.outcome.get()?.err()
    }

    pub fn can_cancel(self) -> bool {
        self.is_loading.get() && self.sent.with(|sent| sent.as_ref().is_some_and(|sent| sent.is_slow))
    }
}

/// For a download that asks only what the playground does. It must come before any request.
pub fn use_playgrounds_worker() {
    QUICK_NAME.set("worker-playground");
}

/// Ends the long analysis that is under way.
pub fn cancel() {
    SLOW.with(|worker| worker.stop());
}

/// Ends what the playground has asked. A long analysis or a download goes on.
pub fn cancel_playground() {
    QUICK.with(|worker| worker.clear());
}

/// Ends both workers, and every call that waits for one.
pub fn stop() {
    SLOW.with(|worker| worker.clear());
    cancel_playground();
}
