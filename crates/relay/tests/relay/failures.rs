//! Services that are slow, busy, broken or out of credit.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use relay::{Error, ModelSpec, replies};
use serde_json::json;

use crate::support::mock::{Call, Mock, chat, error, good, reset};
use crate::support::*;

type Reply = fn() -> Response;

fn busy(retry_after: &'static str) -> Response {
    ([("retry-after", retry_after)], error(429, "rate_limit_error", "Slow down")).into_response()
}

#[tokio::test]
async fn retry_after_is_honoured() {
    let mock = Mock::start(async |call: Call| if call.number == 0 { busy("2") } else { good() }).await;
    assert!(strength(&ask_once(service(&mock.url), yes_no()).await.unwrap()).is_some());
    let calls = mock.calls();
    assert_eq!(calls.len(), 2);
    assert!(calls[1].time - calls[0].time >= Duration::from_secs(2));
}

#[tokio::test]
async fn a_stated_delay_never_shortens_our_own_pause_and_one_in_the_body_was_rounded_down() {
    let in_the_body = || {
        let error = json!([{"error": {"message": "Slow down", "details": [{"retryDelay": "0s"}]}}]);
        (StatusCode::TOO_MANY_REQUESTS, Json(error)).into_response()
    };
    let cases: [(Reply, [u128; 2]); 2] = [(in_the_body, [1_000, 1_000]), (|| busy("0"), [500, 1_000])];
    for (refuse, least_pauses) in cases {
        let mock = Mock::start(move |call: Call| async move { if call.number < 2 { refuse() } else { good() } }).await;
        assert!(ask_once(service(&mock.url), yes_no()).await.is_ok());
        for (two, least) in mock.calls().windows(2).zip(least_pauses) {
            assert!((two[1].time - two[0].time).as_millis() >= least);
        }
    }
}

#[tokio::test]
async fn a_long_retry_after_stops_the_run() {
    for wait in ["86400", "Fri, 01 Jan 2100 00:00:00 GMT"] {
        let mock = Mock::start(move |_| async move { busy(wait) }).await;
        let error = ask_once(service(&mock.url), yes_no()).await.unwrap_err().to_string();
        assert!(error.contains("asks to wait") && error.contains("resume"), "{error}");
        assert_eq!(mock.count(), 1);
    }
}

#[tokio::test]
async fn a_spent_quota_stops_at_once_and_the_run_resumes() {
    let has_credit = Arc::new(AtomicBool::new(false));
    let credit = has_credit.clone();
    let mock = Mock::start(move |call: Call| {
        let is_refused = call.number >= 5 && !credit.load(SeqCst);
        async move {
            if is_refused {
                return error(429, "insufficient_quota", "You exceeded your current quota.");
            }
            // Good replies are still on their way when the refusal arrives.
            tokio::time::sleep(Duration::from_millis(50 * call.number as u64)).await;
            good()
        }
    })
    .await;
    let (scratch, questions) = (Scratch::new(), questions(30));
    let backend = scratch.open(service(&mock.url)).await;
    let error = backend.answer(&questions, |_| {}).await.unwrap_err();
    assert!(matches!(error, Error::Quota { .. }) && error.to_string().contains("again to resume"), "{error}");
    assert!(mock.count() <= 5 + 4, "at most the four requests under way may be refused");
    assert_eq!(backend.uncached(&questions).unwrap(), 25);

    has_credit.store(true, SeqCst);
    let before = mock.count();
    assert_eq!(backend.answer(&questions, |_| {}).await.unwrap().iter().filter_map(strength).count(), 30);
    assert_eq!(mock.count() - before, 25);
}

#[tokio::test]
async fn passing_failures_are_retried_and_never_cached() {
    let failures: [Reply; 6] = [
        || error(503, "unavailable_error", "Loading model"),
        || Json(json!({"error": {"code": 502, "message": "The host is down"}})).into_response(),
        || "<html>Please log in</html>".into_response(),
        || Json(chat(&[("Yes", 0.9), ("No", 0.9)])).into_response(),
        || " ".repeat(5_000_000).into_response(),
        reset,
    ];
    let check = async |fail: Reply| {
        let mock = Mock::start(move |call: Call| async move { if call.number < 2 { fail() } else { good() } }).await;
        let scratch = Scratch::new();
        let error = scratch.ask(ModelSpec { retries: 0, ..service(&mock.url) }, &[yes_no()]).await.unwrap_err();
        assert!(matches!(error, Error::Unavailable { .. }), "{error}");
        assert!(strength(&scratch.ask(service(&mock.url), &[yes_no()]).await.unwrap()[0]).is_some());
        assert_eq!(mock.count(), 3);
    };
    futures_util::future::join_all(failures.map(check)).await;
}

#[tokio::test]
async fn a_silent_or_absent_service_is_named() {
    let mock = Mock::start(|_| std::future::pending::<()>()).await;
    let impatient = ModelSpec { timeout: Duration::from_millis(100), retries: 0, ..service(&mock.url) };
    let error = ask_once(impatient, yes_no()).await.unwrap_err().to_string();
    assert!(error.contains("did not answer") && error.contains(&mock.url), "{error}");

    // The port is ours, and nothing listens on it.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let absent = ModelSpec { retries: 0, ..service(&format!("http://{}/v1", socket.local_addr().unwrap())) };
    assert!(ask_once(absent, yes_no()).await.unwrap_err().to_string().contains("cannot be reached"));
}

#[tokio::test]
async fn lasting_refusals_are_not_retried_and_redirects_not_followed() {
    let refusals: [(Reply, &str); 7] = [
        (|| error(401, "invalid_request_error", "Bad key"), "--key-variable"),
        (|| error(429, "rate_limit_error", "This would exceed your monthly spend limit."), "used up"),
        (|| error(429, "rate_limit_error", "You have reached your API usage limits."), "used up"),
        (|| error(402, "", "Add credit"), "used up"),
        (|| (StatusCode::NOT_FOUND, "404 page not found").into_response(), "check the model's name"),
        (|| error(400, "invalid_request_error", "No such model"), "No such model"),
        (|| Redirect::temporary("/v2/chat/completions").into_response(), "redirects are not followed"),
    ];
    for (refuse, advice) in refusals {
        let mock = Mock::start(move |_| async move { refuse() }).await;
        let error = Scratch::new().ask(service(&mock.url), &questions(10)).await.unwrap_err().to_string();
        assert!(error.contains(advice), "{error}");
        assert_eq!(mock.count(), 1);
    }
}

#[tokio::test]
async fn concurrency_is_bounded_and_answers_keep_their_order() {
    let (open, most) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicUsize::new(0)));
    let seen = most.clone();
    let mock = Mock::start(move |call: Call| {
        let open = open.clone();
        seen.fetch_max(open.fetch_add(1, SeqCst) + 1, SeqCst);
        async move {
            tokio::time::sleep(Duration::from_millis(if call.number % 2 == 1 { 150 } else { 50 })).await;
            open.fetch_sub(1, SeqCst);
            let is_seventh = call.body.to_string().contains("beast7");
            Json(chat(&[("Yes", if is_seventh { 0.2 } else { 0.6 }), ("No", 0.2)]))
        }
    })
    .await;
    let (scratch, twice, mut progress) = (Scratch::new(), [questions(10), questions(10)].concat(), Vec::new());
    let backend = scratch.open(ModelSpec { concurrency: 3, ..service(&mock.url) }).await;
    assert_eq!(backend.uncached(&twice).unwrap(), 10);
    let answers = backend.answer(&twice, |done| progress.push(done)).await.unwrap();

    let expected: Vec<f64> = (0..20).map(|index| if index % 10 == 7 { 0.5 } else { 0.75 }).collect();
    assert_close(&answers.iter().filter_map(strength).collect::<Vec<_>>(), &expected, 1e-12);
    assert_eq!((mock.count(), most.load(SeqCst)), (10, 3));
    assert_eq!(progress, (0..=20).step_by(2).collect::<Vec<_>>());
}

#[test]
fn every_shape_of_error_gives_its_message() {
    for body in [
        r#"{"error": {"message": "No luck", "code": 400}}"#,
        r#"[{"error": {"message": "No luck"}}]"#,
        r#"{"error": "No luck"}"#,
        r#"{"object": "error", "message": "No luck"}"#,
        r#"{"detail": "No luck"}"#,
        "No luck",
    ] {
        assert_eq!(replies::complaint(400, body.as_bytes()).unwrap().message, "No luck");
    }
    assert_eq!(replies::complaint(200, br#"{"error": null, "choices": []}"#), None);
}
