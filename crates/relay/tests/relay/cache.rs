//! Nothing is paid for twice, whatever happens to the process or the disk.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use axum::Json;
use induction::{Answer, PromptName, Rule};
use relay::{Api, Backend, Cache, CacheError, Error, ModelSpec};
use serde_json::json;
use tempfile::TempDir;

use crate::support::mock::{Call, Mock, chat, good};
use crate::support::*;

/// Written by format 1, and never to be regenerated: it proves that users' caches still hit.
const FROZEN: &[u8] = include_bytes!("../fixtures/cache-v1.sqlite");
/// The mock that it was recorded from. Nothing is sent there.
const FROZEN_ADDRESS: &str = "http://127.0.0.1:18431/v1";

fn folder_holding(bytes: &[u8]) -> TempDir {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("answers.sqlite"), bytes).unwrap();
    folder
}

async fn open_at(folder: &Path, spec: ModelSpec) -> Backend {
    Backend::open(spec, Cache::open(folder).unwrap(), |_| {}).await.unwrap()
}

#[tokio::test]
async fn whatever_can_change_an_answer_is_in_its_key() {
    let (mock, elsewhere, scratch) =
        (Mock::start(async |_| good()).await, Mock::start(async |_| good()).await, Scratch::new());
    let (same, asked) = (|| service(&mock.url), [yes_no(), question(PromptName::Rating, "dog", "bear")]);
    scratch.ask(same(), &asked).await.unwrap();

    let others = [
        service(&elsewhere.url),
        service(&format!("{}?api-version=2", mock.url)),
        ModelSpec { name: "other".to_owned(), ..same() },
        ModelSpec { rule: Some(Rule::Exact), ..same() },
        ModelSpec { revision: Some("2".to_owned()), ..same() },
        ModelSpec { api: Api::Completions, ..same() },
        ModelSpec { extra: json!({"seed": 1}).as_object().unwrap().clone(), ..same() },
    ];
    for other in others {
        assert_eq!(scratch.open(other.clone()).await.uncached(&asked).unwrap(), 2, "{other:?}");
    }
    assert_eq!(scratch.open(ModelSpec { reply_tokens: Some(9), ..same() }).await.uncached(&asked).unwrap(), 1);
    assert_eq!(scratch.open(same()).await.uncached(&[question(PromptName::Question, "dog", "bear")]).unwrap(), 1);

    let alike =
        ModelSpec { key: Some("sk-renewed".into()), concurrency: 9, ..service(&format!("{}/?key=new-key", mock.url)) };
    assert_eq!(scratch.open(alike).await.uncached(&asked).unwrap(), 0);
}

#[tokio::test]
async fn the_first_format_is_still_read() {
    let folder = folder_holding(FROZEN);
    // With no budget, a miss is an error and sends nothing.
    let backend = open_at(folder.path(), ModelSpec { daily_budget: Some(0), ..service(FROZEN_ADDRESS) }).await;
    let answers = backend.answer(&[continuation("Lions,", " rabbits"), questions(1).remove(0)], |_| {}).await.unwrap();
    assert_eq!(answers, [Answer::LogProbability(-4.5), Answer::YesNo { log_p_yes: -0.5, log_p_no: -1.5 }]);
    assert_eq!(backend.embed(&["lion".to_owned()]).await.unwrap().vectors, [[0.25, -1.0]]);
}

#[test]
fn a_cache_that_cannot_be_used_is_named_and_left_as_it_is() {
    let patched = |offset: usize, byte: u8| {
        let mut bytes = FROZEN.to_vec();
        bytes[offset] = byte;
        bytes
    };
    // In SQLite's header, byte 18 can forbid writing (even to root), 63 ends our version and 71 our mark.
    let cases = [
        (patched(18, 3), "read-only"),
        (patched(63, 2), "newer Sesamoid"),
        (patched(71, 0), "not a cache"),
        (b"premises,conclusion\n".repeat(500), "corrupt"),
        (FROZEN[..FROZEN.len() / 2].to_vec(), "corrupt"),
    ];
    for (bytes, problem) in cases {
        let folder = folder_holding(&bytes);
        let error = Cache::open(folder.path()).err().expect(problem).to_string();
        assert!(error.contains(problem) && error.contains("SESAMOID_CACHE"), "{error}");
        assert!(std::fs::read(folder.path().join("answers.sqlite")).unwrap() == bytes, "{problem}");
    }
    let under_a_file = folder_holding(FROZEN);
    let error = Cache::open(under_a_file.path().join("answers.sqlite/cache")).err();
    assert!(matches!(error, Some(Error::Cache(CacheError::ReadOnly(_)))));
}

#[tokio::test]
async fn damage_deep_in_the_file_is_reported_before_anything_is_asked() {
    let mut bytes = FROZEN.to_vec();
    bytes[4096..].fill(0xff);
    let (folder, mock) = (folder_holding(&bytes), Mock::start(async |_| good()).await);
    let result = open_at(folder.path(), service(&mock.url)).await.answer(&[yes_no()], |_| {}).await;
    assert!(matches!(result, Err(Error::Cache(CacheError::Corrupt(_)))), "{result:?}");
    assert_eq!(mock.count(), 0);
}

#[tokio::test]
async fn a_full_disk_stops_the_spending_and_loses_nothing_silently() {
    let (mock, scratch, questions) = (Mock::start(async |_| good()).await, Scratch::new(), questions(100));
    let backend = scratch.open(ModelSpec { concurrency: 1, ..service(&mock.url) }).await;
    scratch.cache.limit_pages(1).unwrap();
    let error = backend.answer(&questions, |_| {}).await.unwrap_err().to_string();
    assert!(error.contains("is full") && error.contains("1 answer(s) arrived but could not be saved"), "{error}");
    let paid = mock.count();
    assert!(paid > 1);
    assert_eq!(backend.uncached(&questions).unwrap(), 100 - (paid - 1));

    assert!(backend.answer(&questions, |_| {}).await.is_err());
    assert!(backend.answer(&questions[..paid - 1], |_| {}).await.is_ok());
    assert_eq!(mock.count(), paid);

    scratch.cache.limit_pages(1_000).unwrap();
    backend.answer(&questions, |_| {}).await.unwrap();
    assert_eq!(mock.count(), 100);
}

/// Runs again as its own children, which are killed at staggered moments while two share one cache.
#[tokio::test]
async fn killed_processes_resume_and_share_one_cache() {
    const ROUNDS: usize = 10;
    let questions = questions(200);
    if let (Ok(url), Ok(folder)) = (std::env::var("CHILD_SERVICE"), std::env::var("CHILD_CACHE")) {
        open_at(Path::new(&folder), service(&url)).await.answer(&questions, |_| {}).await.unwrap();
        return;
    }

    let mock = Mock::start(async |call: Call| {
        tokio::time::sleep(Duration::from_millis(20)).await;
        Json(chat(&[("Yes", 0.5), ("No", 1.0 / (2 + call.number) as f64)]))
    })
    .await;
    let folder = TempDir::new().unwrap();
    let child = || {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", "cache::killed_processes_resume_and_share_one_cache"]).stdout(Stdio::null());
        Started(command.env("CHILD_SERVICE", &mock.url).env("CHILD_CACHE", folder.path()).spawn().unwrap())
    };
    for round in 0..ROUNDS {
        let (_killed_below, target) = (child(), mock.count() + 2 + round);
        until(async || mock.count() >= target).await;
    }
    let backend = open_at(folder.path(), service(&mock.url)).await;
    let saved = backend.cached(&questions).await.unwrap();
    let kept = saved.iter().flatten().count();
    assert!(kept > 0 && mock.count() - kept <= ROUNDS * 4, "only the four requests under way may be lost");

    let mut other = child();
    let answers = backend.answer(&questions, |_| {}).await.unwrap();
    until(async || other.0.try_wait().unwrap().is_some()).await;
    assert!(other.0.wait().unwrap().success());
    assert!(saved.iter().zip(&answers).all(|(saved, answer)| saved.as_ref().is_none_or(|saved| saved == answer)));
    // The mock never gives the same answer twice, so this shows that the first one saved stands for both processes.
    assert_eq!(backend.answer(&questions, |_| {}).await.unwrap(), answers);
}

#[test]
fn a_new_cache_can_be_opened_by_many_at_once() {
    let folder = TempDir::new().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| assert_eq!(Cache::open(folder.path()).err(), None));
        }
    });
}
