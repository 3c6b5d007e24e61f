//! A web worker that starts on first use, takes one call at a time, and can be stopped.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures::channel::oneshot;
use futures::lock::{Mutex, MutexGuard};
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent};

use crate::address::asset;

pub const CANCELLED: &str = "Cancelled.";
const CRASHED: &str = "The background worker stopped. It may have run out of memory, or its code could not be downloaded. \
                       If trying again does not help, reload the page.";

type Message = Result<JsValue, &'static str>;

pub struct Worker {
    name: &'static str,
    running: RefCell<Option<(web_sys::Worker, UnboundedSender<Message>)>>,
    inbox: Mutex<Option<UnboundedReceiver<Message>>>,
    /// Ends with the turn of whoever asked last. The mutex alone would not keep the order.
    last_in_line: RefCell<Option<oneshot::Receiver<()>>>,
    times_cleared: Cell<u32>,
}

/// The sole use of a worker for one call.
pub struct Turn<'a> {
    worker: &'a Worker,
    inbox: MutexGuard<'a, Option<UnboundedReceiver<Message>>>,
    _place: oneshot::Sender<()>,
    /// The worker's count when this call joined the line.
    times_cleared: u32,
}

impl Worker {
    pub fn new(name: &'static str) -> Rc<Self> {
        Rc::new(Self {
            name,
            running: RefCell::new(None),
            inbox: Mutex::new(None),
            last_in_line: RefCell::new(None),
            times_cleared: Cell::new(0),
        })
    }

    /// Waits for earlier calls to end.
    pub async fn turn(&self) -> Turn<'_> {
        let (place, ending) = oneshot::channel();
        let times_cleared = self.times_cleared.get();
        if let Some(earlier) = self.last_in_line.replace(Some(ending)) {
            earlier.await.unwrap_or_default();
        }
        Turn { worker: self, inbox: self.inbox.lock().await, _place: place, times_cleared }
    }

    /// Ends the call under way with [`CANCELLED`]. The next call starts a fresh worker.
    pub fn stop(&self) {
        if let Some((worker, sender)) = self.running.take() {
            worker.terminate();
            drop(sender.unbounded_send(Err(CANCELLED)));
        }
    }

    /// As [`Self::stop`], and also for every call that waits for its turn.
    pub fn clear(&self) {
        self.times_cleared.set(self.times_cleared.get() + 1);
        self.stop();
    }

    pub fn is_running(&self) -> bool {
        self.running.borrow().is_some()
    }

    fn spawn(&self) -> Result<UnboundedReceiver<Message>, &'static str> {
        let worker = web_sys::Worker::new_with_options(&asset("worker.js"), &{
            let options = web_sys::WorkerOptions::new();
            options.set_name(self.name);
            options
        });
        let (worker, (sender, inbox)) = (worker.map_err(|_| CRASHED)?, unbounded());
        let (messages, errors) = (sender.clone(), sender.clone());
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            drop(messages.unbounded_send(Ok(event.data())))
        });
        let on_error = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            event.prevent_default();
            drop(errors.unbounded_send(Err(CRASHED)));
        });
        worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
        worker.set_onerror(Some(on_error.into_js_value().unchecked_ref()));
        self.running.replace(Some((worker, sender)));
        Ok(inbox)
    }
}

impl Turn<'_> {
    pub async fn send(&mut self, message: &JsValue) -> Result<(), String> {
        if self.times_cleared != self.worker.times_cleared.get() {
            return Err(CANCELLED.to_owned());
        }
        if !self.worker.is_running() {
            *self.inbox = Some(self.worker.spawn()?);
            // Every worker says first that it listens.
            self.receive().await?;
        }
        let running = self.worker.running.borrow();
        Ok(running.as_ref().ok_or(CANCELLED)?.0.post_message(message).map_err(|_| CRASHED)?)
    }

    pub async fn receive(&mut self) -> Result<JsValue, String> {
        let message = self.inbox.as_mut().ok_or(CRASHED)?.next().await.unwrap_or(Err(CRASHED));
        Ok(message.inspect_err(|_| self.worker.stop())?)
    }
}

/// A worker's JSON. Both ends come from one build, so failing to read it is as good as a crash.
pub fn parsed<T: serde::de::DeserializeOwned>(json: &str) -> Result<T, String> {
    crate::json::parse(json).ok_or_else(|| CRASHED.to_owned())
}

pub fn json(message: &impl serde::Serialize) -> JsValue {
    crate::json::print(message).into()
}
