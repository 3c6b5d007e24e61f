//! Sends one request to a service: within the budget, with a time limit, and again if the failure may pass.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, SystemTime};

use backon::{ExponentialBuilder, Retryable};
use parking_lot::Mutex;
use reqwest::header::{AUTHORIZATION, HeaderMap, RETRY_AFTER};
use reqwest::{Client, Response};
use serde_json::Value;
use tokio::time::Instant;
use url::Url;

use super::endpoint::Endpoint;
use super::replies::{self, Complaint, Fault};
use crate::{Cache, Error, ModelSpec};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const FIRST_DELAY: Duration = Duration::from_millis(500);
const MAX_DELAY: Duration = Duration::from_secs(30);
/// Asked to wait longer than this, a run stops and can be resumed.
const MAX_RETRY_AFTER: Duration = Duration::from_secs(120);
/// Gemini rounds the delay in a reply's body down to whole seconds.
const ROUNDED_AWAY: Duration = Duration::from_secs(1);
/// Retries after no connection, no reply in time, or nonsense. These seldom pass, and the last two may be billed.
const DOUBTFUL_RETRIES: usize = 2;

/// Why a request brought no result.
pub(super) enum Failure {
    /// The service will not take this request. The caller may know a better one.
    Refused(Complaint),
    /// The reply was well formed, but does not hold what was asked for.
    Unusable(Fault),
    Fatal(Error),
}

enum Setback {
    Passing { reason: String, wait: Option<Duration> },
    Doubtful { reason: String },
    Lasting(Failure),
}

pub(super) struct Transport {
    pub endpoint: Endpoint,
    client: Client,
    timeout: Duration,
    retries: usize,
    budget: Option<(Cache, u32)>,
    /// A `Retry-After` holds back every request, not only the one that met it.
    not_before: Mutex<Instant>,
}

impl Transport {
    pub fn new(spec: &ModelSpec, endpoint: Endpoint, cache: Cache) -> Result<Self, Error> {
        let builder = Client::builder()
            .user_agent(concat!("sesamoid/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(CONNECT_TIMEOUT)
            .timeout(spec.timeout)
            // A redirect could carry the key elsewhere, and a retry of the client's own would escape the budget.
            .redirect(reqwest::redirect::Policy::none())
            .retry(reqwest::retry::never());
        let client = if endpoint.is_loopback() { builder.no_proxy() } else { builder }.build();
        Ok(Self {
            client: client
                .map_err(|error| Error::Settings(format!("HTTP cannot be set up: {}", root_cause(&error))))?,
            endpoint,
            timeout: spec.timeout,
            retries: spec.retries,
            budget: spec.daily_budget.filter(|_| spec.is_paid()).map(|limit| (cache, limit)),
            not_before: Mutex::new(Instant::now()),
        })
    }

    /// Posts `body`, and gives a reply of at most `max_bytes` to `read`.
    pub async fn post<T>(
        &self,
        url: &Url,
        body: &Value,
        max_bytes: usize,
        read: impl Fn(&[u8]) -> Result<T, Fault>,
    ) -> Result<T, Failure> {
        let backoff = ExponentialBuilder::new().with_min_delay(FIRST_DELAY).with_max_delay(MAX_DELAY).with_jitter();
        let doubts = AtomicUsize::new(0);
        let attempt = || async {
            read(&self.exchange(url, body, max_bytes).await?).map_err(|fault| match fault {
                Fault::Malformed(problem) => Setback::Doubtful { reason: format!("sent a reply that {problem}") },
                fault => Setback::Lasting(Failure::Unusable(fault)),
            })
        };
        let result = attempt
            .retry(backoff.with_max_times(self.retries))
            .when(|setback| match setback {
                Setback::Passing { .. } => true,
                Setback::Doubtful { .. } => doubts.fetch_add(1, Ordering::Relaxed) < DOUBTFUL_RETRIES,
                Setback::Lasting(_) => false,
            })
            .adjust(|setback, delay| match setback {
                Setback::Passing { wait: Some(wait), .. } => delay.map(|ours| ours.max(*wait)),
                _ => delay,
            })
            .notify(|setback, delay| {
                if let Setback::Passing { reason, .. } | Setback::Doubtful { reason } = setback {
                    tracing::info!(reason, seconds = delay.as_secs_f64(), "retrying a service");
                }
            });
        result.await.map_err(|setback| match setback {
            Setback::Passing { reason, .. } | Setback::Doubtful { reason } => Failure::Fatal(self.unavailable(reason)),
            Setback::Lasting(failure) => failure,
        })
    }

    pub fn unavailable(&self, reason: String) -> Error {
        Error::Unavailable { address: self.endpoint.address.clone(), reason }
    }

    async fn exchange(&self, url: &Url, body: &Value, max_bytes: usize) -> Result<Vec<u8>, Setback> {
        let not_before = *self.not_before.lock();
        if not_before > Instant::now() {
            tokio::time::sleep_until(not_before).await;
        }
        self.spend().await.map_err(|error| Setback::Lasting(Failure::Fatal(error)))?;

        let mut request = self.client.post(url.clone()).json(body);
        if let Some(authorization) = &self.endpoint.authorization {
            request = request.header(AUTHORIZATION, authorization.clone());
        }
        let response = request.send().await.map_err(|error| self.broken(error))?;
        let (status, wait) = (response.status().as_u16(), retry_after(response.headers()));
        let bytes = self.read_body(response, max_bytes).await?;
        replies::complaint(status, &bytes).map_or(Ok(bytes), |complaint| Err(self.judge(complaint, wait)))
    }

    async fn spend(&self) -> Result<(), Error> {
        let Some((cache, limit)) = self.budget.clone() else { return Ok(()) };
        if cache.run(move |cache| cache.spend(limit)).await? { Ok(()) } else { Err(Error::BudgetSpent { limit }) }
    }

    async fn read_body(&self, mut response: Response, max_bytes: usize) -> Result<Vec<u8>, Setback> {
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(|error| self.broken(error))? {
            if bytes.len() + chunk.len() > max_bytes {
                return Err(Setback::Doubtful { reason: format!("sent a reply of more than {max_bytes} bytes") });
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes)
    }

    fn broken(&self, error: reqwest::Error) -> Setback {
        let error = error.without_url();
        let cause = self.endpoint.quote(&root_cause(&error));
        if error.is_connect() {
            Setback::Doubtful { reason: format!("cannot be reached ({cause})") }
        } else if error.is_timeout() {
            Setback::Doubtful { reason: format!("did not answer within {:?} (see --timeout)", self.timeout) }
        } else {
            Setback::Passing { reason: format!("broke off its reply ({cause})"), wait: None }
        }
    }

    fn judge(&self, complaint: Complaint, wait: Option<Duration>) -> Setback {
        let fatal = |error| Setback::Lasting(Failure::Fatal(error));
        let message = self.endpoint.quote(&complaint.message);
        if complaint.is_out_of_credit() {
            return fatal(Error::Quota { address: self.endpoint.address.clone(), message });
        }
        if !complaint.may_pass() {
            return Setback::Lasting(Failure::Refused(complaint));
        }
        let reason = format!("failed with status {}: {message}", complaint.status);
        let wait = wait.max(complaint.wait.map(|stated| stated.saturating_add(ROUNDED_AWAY)));
        if let Some(wait) = wait {
            if wait > MAX_RETRY_AFTER {
                return fatal(self.unavailable(format!("{reason}, and asks to wait {} seconds", wait.as_secs())));
            }
            let mut not_before = self.not_before.lock();
            *not_before = (*not_before).max(Instant::now() + wait);
        }
        Setback::Passing { reason, wait }
    }
}

/// `Retry-After` in seconds or as a date, or OpenAI's `retry-after-ms`.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = |name: &str| headers.get(name)?.to_str().ok().map(str::trim);
    let number = |name: &str, unit: f64| Duration::try_from_secs_f64(text(name)?.parse::<f64>().ok()? * unit).ok();
    let date = || httpdate::parse_http_date(text(RETRY_AFTER.as_str())?).ok()?.duration_since(SystemTime::now()).ok();
    number("retry-after-ms", 0.001).or_else(|| number(RETRY_AFTER.as_str(), 1.0)).or_else(date)
}

fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error).to_string()
}
