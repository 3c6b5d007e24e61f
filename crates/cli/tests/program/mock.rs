//! A chat service on loopback that remembers what it was asked.

use std::sync::{Arc, Mutex};

use axum::http::HeaderMap;
use axum::{Json, Router};
use serde_json::{Value, json};

#[derive(Clone)]
pub struct Request {
    pub message: String,
    pub authorization: Option<String>,
}

pub struct Mock {
    /// The flags that name this service's model.
    pub flags: String,
    requests: Arc<Mutex<Vec<Request>>>,
    _runtime: tokio::runtime::Runtime,
}

impl Mock {
    /// `choice` makes the reply's one choice from the user's message.
    pub fn start(choice: fn(&str) -> Value) -> Self {
        let runtime = tokio::runtime::Runtime::new().expect("threads can start");
        let listener =
            runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).expect("loopback has a free port");
        let flags = format!("--model mock --base-url http://{}/v1", listener.local_addr().expect("the port is bound"));
        let requests = Arc::new(Mutex::new(Vec::new()));
        let log = requests.clone();
        let router = Router::new().fallback(move |headers: HeaderMap, Json(body): Json<Value>| {
            let message = body["messages"][0]["content"].as_str().unwrap_or_default().to_owned();
            let authorization = headers.get("authorization").and_then(|value| value.to_str().ok()).map(str::to_owned);
            let reply = Json(json!({"model": "mock-2027", "choices": [choice(&message)]}));
            log.lock().expect("no request panicked").push(Request { message, authorization });
            std::future::ready(reply)
        });
        runtime.spawn(axum::serve(listener, router).into_future());
        Self { flags, requests, _runtime: runtime }
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().expect("no request panicked").clone()
    }

    pub fn wait_for(&self, count: usize) {
        for _ in 0..60_000 {
            if self.requests.lock().expect("no request panicked").len() >= count {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        panic!("request {count} never came");
    }
}

/// Probabilities of Yes and No that depend on the message.
pub fn yes_or_no(message: &str) -> Value {
    let yes = (message.len() % 8 + 1) as f64 / 10.0;
    let top = json!([{"token": "Yes", "logprob": yes.ln()}, {"token": "No", "logprob": (0.9 - yes).ln()}]);
    json!({"message": {"content": "Yes"}, "logprobs": {"content": [{"token": "Yes", "logprob": yes.ln(), "top_logprobs": top}]}})
}

pub fn written(text: &str) -> Value {
    json!({"message": {"content": text}, "finish_reason": "stop"})
}
