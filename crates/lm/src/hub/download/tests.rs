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
    /// A file whose reply falls silent, and after how many bytes of its body. With `None`, not even the head is sent.
    stalled: Option<(&'static str, Option<usize>)>,
    silent_connections: Vec<TcpStream>,
    ignores_ranges: bool,
    failures_left: usize,
    /// The end of the paths that are refused, the status and headers that they get, and how many more times.
    refused: Option<(&'static str, &'static str, usize)>,
    /// Where each part of a file that was sent began.
    parts: Vec<usize>,
}

/// Serves the toy Llama as `toys/llama`, and the toy BERT as `toys/bert`.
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
        self.fetch_with(&[], id, on_progress)
    }

    fn fetch_with(&self, variables: &[(&str, &str)], id: &str, on_progress: OnProgress) -> Result<ModelFolder, Error> {
        let place = [("HF_ENDPOINT", self.address.as_str()), ("HF_HUB_CACHE", self.cache.path().to_str().unwrap())];
        let variables = [variables, &place, &[("HF_TOKEN", "none")]].concat();
        let variable =
            |name: &str| variables.iter().find(|(key, _)| *key == name).map(|(_, value)| (*value).to_owned());
        fetch(variable, id, on_progress)
    }

    fn fetch_llama(&self) -> Result<ModelFolder, Error> {
        self.fetch("toys/llama", Arc::new(|_| {}))
    }

    /// Tries again if a busy machine ran out of patience before the stall.
    fn fetch_until_stalled(&self, stalled: &'static str, after: Option<usize>) -> String {
        self.state.lock().unwrap().stalled = Some((stalled, after));
        loop {
            let (sender, reports) = std::sync::mpsc::channel();
            let on_progress = Arc::new(move |progress| sender.send(progress).unwrap());
            let Err(Error::Download { file, reason, .. }) =
                self.fetch_with(&[("HF_HUB_DOWNLOAD_TIMEOUT", "0.3")], "toys/llama", on_progress)
            else {
                panic!("a stalled download must fail");
            };
            if file == stalled && (after.is_none() || reports.try_iter().any(|report| report.file == stalled)) {
                self.state.lock().unwrap().stalled = None;
                return reason;
            }
        }
    }

    fn refuse(&self, end: &'static str, status: &'static str, times: usize) {
        self.state.lock().unwrap().refused = Some((end, status, times));
    }

    /// Leaves the cache as another tool would have, with no notes of ours.
    fn forget_notes(&self, model: &str) {
        for notes in [".no_exist", ".crc32"] {
            let _ = std::fs::remove_dir_all(self.cache.path().join(format!("models--toys--{model}/{notes}")));
        }
    }

    fn take_requests(&self) -> Vec<String> {
        std::mem::take(&mut self.state.lock().unwrap().requests)
    }
}

fn toy() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/toy-models/llama3-sharded-bf16")
}

fn reply(mut stream: TcpStream, state: &Mutex<HubState>) {
    let head: Vec<String> =
        BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let Some(request) = head.first() else { return };
    let (method, path) = request.trim_end_matches(" HTTP/1.1").split_once(' ').unwrap();
    let mut state = state.lock().unwrap();
    state.requests.push(path.to_owned());
    let (folder, rest) = match (path.strip_prefix("/toys/llama/resolve/"), path.strip_prefix("/toys/bert/resolve/")) {
        (_, Some(rest)) => (toy().with_file_name("bert-first-token"), rest),
        (rest, None) => (toy(), rest.unwrap_or_default()),
    };
    let file = rest.split_once('/').map_or("none", |(_, file)| file);
    let body = match state.replaced {
        Some((replaced, text)) if replaced == file => Some(text.into()),
        _ => std::fs::read(folder.join(file)).ok(),
    };
    let range = head.iter().find_map(|line| line.strip_prefix("range: bytes=")).filter(|_| !state.ignores_ranges);
    let first: Option<usize> = range.map(|range| range.split('-').next().unwrap().parse().unwrap());
    state.parts.extend(first);
    let fails = state.failures_left > 0;
    state.failures_left -= usize::from(fails);
    let refusal = state.refused.as_mut().filter(|(end, _, left)| path.ends_with(end) && *left > 0).map(|refused| {
        refused.2 -= 1;
        refused.1
    });
    let status = match (&body, first) {
        _ if refusal.is_some() => refusal.unwrap().to_owned(),
        _ if fails => "503 Service Unavailable".to_owned(),
        (Some(_), Some(_)) => "206 Partial Content".to_owned(),
        (Some(_), None) if method == "HEAD" => {
            let sha256 = checksums::sha256(&folder.join(file)).unwrap();
            format!("200 OK\r\nX-Repo-Commit: {COMMIT}\r\nX-Linked-Etag: \"{sha256}\"")
        }
        (Some(_), None) => "200 OK".to_owned(),
        (None, _) => "404 Not Found\r\nX-Error-Code: EntryNotFound".to_owned(),
    };
    let body = &body.unwrap_or_default()[first.unwrap_or(0)..];
    let head = format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
    let body = if method == "GET" { body } else { &[] };
    let sent = match state.stalled.filter(|&(stalled, _)| stalled == file) {
        Some((_, after)) => {
            state.silent_connections.push(stream.try_clone().unwrap());
            after.map_or(0, |after| head.len() + after.min(body.len()))
        }
        None => head.len() + body.len(),
    };
    // The client may hang up once it has the head.
    let _ = stream.write_all(&[head.as_bytes(), body].concat()[..sent]);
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

#[test]
fn a_stalled_download_times_out_and_resumes_or_starts_afresh_where_it_must() {
    for ignores_ranges in [false, true] {
        let hub = Hub::start();
        let reason = hub.fetch_until_stalled(SHARD, Some(1000));
        assert!(reason.contains("nothing came for 300ms") && reason.contains("resume"), "{reason}");
        hub.take_requests();
        hub.state.lock().unwrap().ignores_ranges = ignores_ranges;
        let folder = hub.fetch_llama().unwrap();
        assert_eq!(std::fs::read(folder.path().join(SHARD)).unwrap(), std::fs::read(toy().join(SHARD)).unwrap());
        assert_eq!(hub.state.lock().unwrap().parts.is_empty(), ignores_ranges);
        assert!(hub.take_requests().iter().all(|path| path.ends_with("00003.safetensors") && !path.contains("00001")));
    }
}

#[test]
fn a_hub_that_never_replies_times_out() {
    for file in [CONFIG, TOKENIZER] {
        assert!(Hub::start().fetch_until_stalled(file, None).contains("nothing came"));
    }
}

#[test]
fn offline_the_hub_is_never_asked_and_a_cached_model_still_opens() {
    let hub = Hub::start();
    let offline = || {
        hub.take_requests();
        let outcome = hub.fetch_with(&[("HF_HUB_OFFLINE", "1")], "toys/llama", Arc::new(|_| {}));
        assert_eq!(hub.take_requests(), Vec::<String>::new());
        outcome.map_err(|error| error.to_string())
    };
    assert!(offline().unwrap_err().contains("HF_HUB_OFFLINE"));
    let folder = hub.fetch_llama().unwrap();
    // Another tool's download leaves no note of the files that the model lacks.
    hub.forget_notes("llama");
    assert_eq!(offline().unwrap().path(), folder.path());
    std::fs::remove_file(folder.path().join(SHARD)).unwrap();
    let message = offline().unwrap_err();
    assert!(message.contains(SHARD) && message.contains("HF_HUB_OFFLINE"), "{message}");
}

#[test]
fn two_downloads_of_one_model_at_once_both_succeed() {
    let hub = Hub::start();
    std::fs::remove_file(hub.fetch_llama().unwrap().path().join(SHARD)).unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let path = hub.fetch_llama().unwrap().path().join(SHARD);
                assert_eq!(std::fs::read(path).unwrap(), std::fs::read(toy().join(SHARD)).unwrap());
            });
        }
    });
}

#[test]
fn a_hub_that_fails_for_a_moment_is_asked_again() {
    let hub = Hub::start();
    hub.state.lock().unwrap().failures_left = 2;
    assert_eq!(hub.fetch_llama().unwrap().revision(), COMMIT);
}

#[test]
fn what_another_tool_cached_loads_when_the_hub_cannot_be_asked() {
    for status in ["401 Unauthorized", "429 Too Many Requests", "404 Not Found\r\nX-Error-Code: RepoNotFound"] {
        let hub = Hub::start();
        let bert = || hub.fetch("toys/bert", Arc::new(|_| {})).unwrap();
        std::fs::remove_file(hub.fetch_llama().unwrap().path().join(GENERATION_CONFIG)).unwrap();
        std::fs::remove_file(bert().path().join(POOLING_CONFIG)).unwrap();
        hub.forget_notes("llama");
        hub.take_requests();

        hub.refuse("", status, usize::MAX);
        assert!(CausalModel::load(&hub.fetch_llama().unwrap()).is_ok(), "{status}");
        assert_eq!(hub.take_requests().len(), 1);
        assert_eq!(bert().revision(), format!("{COMMIT}-default-pooling"));

        hub.refuse("", status, 0);
        assert_eq!(bert().revision(), COMMIT);
    }
}

#[test]
fn only_an_entry_that_is_missing_from_a_known_commit_is_remembered() {
    for status in ["404 Not Found\r\nX-Error-Code: RepoNotFound", "404 Not Found"] {
        let hub = Hub::start();
        hub.refuse(CHAT_TEMPLATE, status, 1);
        assert_eq!(hub.fetch_llama().is_err(), status.contains("RepoNotFound"));
        assert!(hub.fetch_llama().unwrap().has_chat_template(), "{status}");
    }
    let hub = Hub::start();
    hub.refuse(CHAT_TEMPLATE, "404 Not Found\r\nX-Error-Code: EntryNotFound", 1);
    hub.fetch_llama().unwrap();
    hub.take_requests();
    assert!(!hub.fetch_llama().unwrap().has_chat_template() && hub.take_requests().is_empty());
}

fn zero_4_kb(path: &Path) {
    let mut bytes = std::fs::read(path).unwrap();
    let end = bytes.len();
    bytes[end - 4096..].fill(0);
    std::fs::write(path, bytes).unwrap();
}

#[test]
fn damaged_weights_are_found_and_downloaded_again() {
    for has_our_notes in [true, false] {
        let hub = Hub::start();
        let path = hub.fetch_llama().unwrap().path().join(SHARD);
        zero_4_kb(&path);
        if has_our_notes {
            let offline = hub.fetch_with(&[("HF_HUB_OFFLINE", "1")], "toys/llama", Arc::new(|_| {}));
            assert!(offline.unwrap_err().to_string().contains("damaged"));
        } else {
            hub.forget_notes("llama");
        }
        hub.fetch_llama().unwrap();
        assert_eq!(std::fs::read(path).unwrap(), std::fs::read(toy().join(SHARD)).unwrap());
    }
}

#[test]
#[cfg(unix)]
fn damage_to_pythons_copy_is_found_by_its_name_with_no_hub() {
    let hub = Hub::start();
    let path = hub.fetch_llama().unwrap().path().join(SHARD);
    let blob = hub.cache.path().join(checksums::sha256(&path).unwrap());
    std::fs::rename(&path, &blob).unwrap();
    std::os::unix::fs::symlink(&blob, &path).unwrap();
    let offline = || {
        hub.forget_notes("llama");
        hub.fetch_with(&[("HF_HUB_OFFLINE", "1")], "toys/llama", Arc::new(|_| {}))
    };
    assert!(offline().is_ok());
    zero_4_kb(&blob);
    assert!(offline().unwrap_err().to_string().contains("damaged"));
}

#[test]
fn a_rate_limit_is_waited_out_or_its_end_is_named() {
    let (hub, started) = (Hub::start(), std::time::Instant::now());
    hub.refuse("", "429 Too Many Requests\r\nRateLimit: \"resolvers\";r=0;t=2", 1);
    assert!(hub.fetch_llama().is_ok() && started.elapsed().as_secs() >= 2);

    let hub = Hub::start();
    hub.refuse("", "429 Too Many Requests\r\nRateLimit: \"resolvers\";r=0;t=240", 1);
    let message = hub.fetch_llama().unwrap_err().to_string();
    assert!(message.contains("Try again in 240 seconds"), "{message}");
}
