//! Downloads from a stand-in for the hub on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Mutex;

use tempfile::TempDir;

use super::*;
use crate::CausalModel;

const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";
const SHARD: &str = "model-00002-of-00003.safetensors";

#[derive(Default)]
struct HubState {
    requests: Vec<String>,
    /// A file, and what is sent in its place.
    replaced: Option<(&'static str, &'static str)>,
}

/// Serves the toy Llama as `toys/llama`.
struct Hub {
    address: String,
    state: Arc<Mutex<HubState>>,
    cache: TempDir,
}

impl Hub {
    fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let state = Arc::<Mutex<HubState>>::default();
        let shared = state.clone();
        std::thread::spawn(move || listener.incoming().flatten().for_each(|stream| reply(stream, &shared)));
        Self { address, state, cache: TempDir::new().unwrap() }
    }

    fn fetch(&self, id: &str, on_progress: OnProgress) -> Result<ModelFolder, Error> {
        let client = hf_hub::HFClient::builder().endpoint(&self.address).token("none").cache_dir(self.cache.path());
        fetch(client, id, on_progress)
    }

    fn fetch_llama(&self) -> Result<ModelFolder, Error> {
        self.fetch("toys/llama", Arc::new(|_| {}))
    }

    fn take_requests(&self) -> Vec<String> {
        std::mem::take(&mut self.state.lock().unwrap().requests)
    }
}

fn reply(mut stream: TcpStream, state: &Mutex<HubState>) {
    let head: Vec<String> =
        BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let (method, path) = head[0].trim_end_matches(" HTTP/1.1").split_once(' ').unwrap();
    let mut state = state.lock().unwrap();
    state.requests.push(path.to_owned());
    let file = path
        .strip_prefix("/toys/llama/resolve/")
        .and_then(|rest| rest.split_once('/'))
        .map_or("none", |(_, file)| file);
    let toy = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/toy-models/llama3-sharded-bf16");
    let body = match state.replaced {
        Some((replaced, text)) if replaced == file => Some(text.into()),
        _ => std::fs::read(toy.join(file)).ok(),
    };
    let status = match body {
        Some(_) => format!("200 OK\r\nETag: \"{file}\"\r\nX-Repo-Commit: {COMMIT}"),
        None => "404 Not Found".to_owned(),
    };
    let body = body.unwrap_or_default();
    write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len()).unwrap();
    if method == "GET" {
        stream.write_all(&body).unwrap();
    }
}

#[test]
fn a_model_downloads_with_progress_and_then_needs_no_network() {
    let hub = Hub::start();
    let (sender, reports) = std::sync::mpsc::channel();
    let folder = hub.fetch("toys/llama", Arc::new(move |progress| sender.send(progress).unwrap())).unwrap();
    assert_eq!(folder.revision(), COMMIT);
    assert!(CausalModel::load(&folder).unwrap().has_chat_template());
    let bytes = folder.path().join(SHARD).metadata().unwrap().len();
    let finished = Progress { file: SHARD.to_owned(), done_bytes: bytes, total_bytes: bytes };
    assert!(reports.try_iter().any(|report| report == finished));

    hub.take_requests();
    assert_eq!(hub.fetch_llama().unwrap().path(), folder.path());
    assert_eq!(hub.take_requests(), Vec::<String>::new());
}

#[test]
fn an_error_page_sent_as_weights_is_refused_and_replaced_on_the_next_try() {
    let hub = Hub::start();
    hub.state.lock().unwrap().replaced = Some((SHARD, "<h1>Bad gateway</h1>"));
    assert!(matches!(hub.fetch_llama(), Err(Error::Malformed { file, .. }) if file == SHARD));
    hub.state.lock().unwrap().replaced = None;
    assert!(CausalModel::load(&hub.fetch_llama().unwrap()).is_ok());
}

#[test]
fn an_unsupported_model_is_refused_before_its_weights_are_fetched() {
    let hub = Hub::start();
    hub.state.lock().unwrap().replaced = Some((CONFIG, r#"{"model_type": "t5"}"#));
    assert_eq!(hub.fetch_llama().err(), Some(Error::UnsupportedArchitecture { architecture: "t5".to_owned() }));
    assert!(hub.take_requests().iter().all(|path| path.ends_with(CONFIG)));
}

#[test]
fn an_unknown_model_is_named() {
    let error = Hub::start().fetch("toys/other", Arc::new(|_| {})).err();
    assert_eq!(error, Some(Error::ModelNotFound { model: "toys/other".to_owned() }));
}
