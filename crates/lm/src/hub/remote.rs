//! Requests to the hub. None waits for ever, and a file that was cut off is resumed.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use backon::{BlockingRetryable, ExponentialBuilder};
use reqwest::header::{HeaderMap, RANGE, RETRY_AFTER};
use reqwest::redirect::Policy;
use reqwest::{Client, Method, Response, StatusCode};
use tokio::runtime::Runtime;

use super::checksums::is_sha256;
use super::settings::{OFFLINE, Settings, TIMEOUT};

/// The hub counts requests in windows of this length.
const RATE_WINDOW: Duration = Duration::from_secs(300);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
const MAX_REDIRECTS: usize = 10;

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("it is not in the cache, and {OFFLINE} is set")]
    Offline,
    #[error("nothing came for {0:?}. What came before is kept: try again to resume, or raise {TIMEOUT}")]
    Stalled(Duration),
    #[error("the hub answered {0}")]
    Status(StatusCode),
    /// `is_certain` if the hub knows the commit and says that it lacks the file. A mirror may not say.
    #[error("the hub has no such file")]
    NoEntry { is_certain: bool },
    #[error("the hub has had too many requests. Try again in {} seconds; HF_TOKEN raises its limit", .0.as_secs())]
    RateLimit(Duration),
    #[error("the reply names no commit, so it is not from a model hub")]
    NoCommit,
    #[error(transparent)]
    Network(#[from] reqwest::Error),
    #[error(transparent)]
    Disk(#[from] std::io::Error),
}

impl Failure {
    fn of(reply: &Response) -> Self {
        let headers = reply.headers();
        match (reply.status(), header(headers, "x-error-code")) {
            (StatusCode::NOT_FOUND, Some("EntryNotFound")) => Self::NoEntry { is_certain: true },
            (StatusCode::NOT_FOUND, None) => Self::NoEntry { is_certain: headers.contains_key("x-repo-commit") },
            (StatusCode::TOO_MANY_REQUESTS, _) => Self::RateLimit(stated_wait(headers).unwrap_or(RATE_WINDOW)),
            (status, _) => Self::Status(status),
        }
    }

    fn may_pass_within(&self, patience: Duration) -> bool {
        match self {
            Self::Status(status) => status.is_server_error(),
            Self::RateLimit(wait) => *wait <= patience,
            Self::Network(error) => error.is_request() && !error.is_timeout(),
            _ => false,
        }
    }
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

/// The seconds in `RateLimit: "resolvers";r=0;t=55`, or else in `Retry-After`.
fn stated_wait(headers: &HeaderMap) -> Option<Duration> {
    let parameters = header(headers, "ratelimit").unwrap_or_default().split([';', ',']);
    let until_reset = parameters.filter_map(|parameter| parameter.trim().strip_prefix("t=")?.parse().ok()).max();
    until_reset.or_else(|| header(headers, RETRY_AFTER.as_str())?.trim().parse().ok()).map(Duration::from_secs)
}

/// One model on the hub.
pub(super) struct Remote<'a> {
    id: &'a str,
    settings: &'a Settings,
    client: Client,
    /// Stops at the hub's own reply, whose headers describe a file that is stored elsewhere.
    hub_client: Client,
    runtime: Runtime,
}

impl<'a> Remote<'a> {
    pub fn new(id: &'a str, settings: &'a Settings) -> Result<Self, Failure> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let agent = concat!("sesamoid/", env!("CARGO_PKG_VERSION"));
        let builder = || Client::builder().user_agent(agent).connect_timeout(CONNECT_TIMEOUT);
        let within_the_hub = Policy::custom(|next| {
            let is_renaming =
                next.previous()[0].origin() == next.url().origin() && next.url().path().contains("/resolve");
            if is_renaming && next.previous().len() < MAX_REDIRECTS { next.follow() } else { next.stop() }
        });
        Ok(Self {
            id,
            settings,
            client: builder().build()?,
            hub_client: builder().redirect(within_the_hub).build()?,
            runtime,
        })
    }

    /// The newest commit of the main branch, which must hold this small file. A mirror may name it only to HEAD.
    pub fn newest_commit(&self, file: &str) -> Result<String, Failure> {
        let reply = self.request(&self.client, Method::HEAD, ("main", file), 0)?;
        let commit = header(reply.headers(), "x-repo-commit");
        commit.filter(|commit| is_commit(commit)).map(str::to_owned).ok_or(Failure::NoCommit)
    }

    /// A large file's SHA-256, if the hub states it.
    pub fn sha256(&self, file_at_commit: (&str, &str)) -> Result<Option<String>, Failure> {
        let reply = self.request(&self.hub_client, Method::HEAD, file_at_commit, 0)?;
        // A mirror sends the file itself, with the checksum as its tag.
        let is_mirrored = reply.status().is_success() && reply.headers().contains_key("x-repo-commit");
        let tag = header(reply.headers(), "x-linked-etag").or(header(reply.headers(), "etag").filter(|_| is_mirrored));
        let tag = tag.map(|tag| tag.trim_start_matches("W/").trim_matches('"'));
        Ok(tag.filter(|tag| is_sha256(tag)).map(str::to_lowercase))
    }

    /// Brings a file to `path`, and reports the bytes done and their total. It stops if another process `has_come` first.
    pub fn download(
        &self,
        file_at_commit: (&str, &str),
        path: &Path,
        has_come: impl Fn() -> bool,
        report: impl Fn(u64, u64),
    ) -> Result<(), Failure> {
        let mut reply = self.request(&self.client, Method::GET, file_at_commit, 0)?;
        let total = reply.content_length();
        path.parent().map(std::fs::create_dir_all).transpose()?;
        let partial_path = path.with_added_extension("incomplete");
        let mut partial = File::options().create(true).read(true).append(true).open(&partial_path)?;
        // Some file systems have no locks, and one process at a time needs none.
        let _ = partial.lock();
        if has_come() {
            let _ = std::fs::remove_file(partial_path);
            return Ok(());
        }
        let mut done = partial.metadata()?.len();
        if done > 0 && total.is_some_and(|total| done < total) {
            reply = self.request(&self.client, Method::GET, file_at_commit, done)?;
        }
        // Not every server sends parts of files.
        if reply.status() != StatusCode::PARTIAL_CONTENT {
            File::create(&partial_path)?;
            done = 0;
        }
        while let Some(chunk) = self.wait_for(reply.chunk())? {
            partial.write_all(&chunk)?;
            done += chunk.len() as u64;
            report(done, total.unwrap_or(done));
        }
        // Otherwise a power cut can leave a file of the right length with holes in it.
        partial.sync_all()?;
        Ok(std::fs::rename(partial_path, path)?)
    }

    fn request(
        &self,
        client: &Client,
        method: Method,
        (revision, file): (&str, &str),
        first_byte: u64,
    ) -> Result<Response, Failure> {
        let attempt = || {
            let address = format!("{}/{}/resolve/{revision}/{file}", self.settings.endpoint, self.id);
            let mut request = client.request(method.clone(), address);
            if let Some(token) = &self.settings.token {
                request = request.bearer_auth(token);
            }
            if first_byte > 0 {
                request = request.header(RANGE, format!("bytes={first_byte}-"));
            }
            let reply = self.wait_for(async { request.send().await })?;
            if reply.status().as_u16() < 400 { Ok(reply) } else { Err(Failure::of(&reply)) }
        };
        let delays = ExponentialBuilder::new().with_min_delay(Duration::from_millis(100)).with_max_times(4);
        attempt
            .retry(delays)
            .when(|failure| failure.may_pass_within(self.settings.patience))
            .notify(|failure, _| {
                if let Failure::RateLimit(wait) = failure {
                    std::thread::sleep(*wait);
                }
            })
            .call()
    }

    fn wait_for<T>(&self, request: impl Future<Output = reqwest::Result<T>>) -> Result<T, Failure> {
        let Settings { is_offline, patience, .. } = *self.settings;
        if is_offline {
            return Err(Failure::Offline);
        }
        let outcome = self.runtime.block_on(async { tokio::time::timeout(patience, request).await });
        Ok(outcome.map_err(|_| Failure::Stalled(patience))??)
    }
}

/// A commit names a folder, so nothing else may pass for one.
pub(super) fn is_commit(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
