//! The relay's routes, queue and shutdown.

use std::sync::Arc;

use futures_util::future::join_all;
use induction::protocol::relay::VectorsReply;
use induction::{Prompt, PromptName};
use relay::ServeOptions;
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use crate::support::mock::{Call, Mock, good};
use crate::support::*;

/// A service that holds back its replies about "slow" things until the gate is closed.
async fn gated() -> (Mock, Arc<Semaphore>) {
    let gate = Arc::new(Semaphore::new(0));
    let held = gate.clone();
    let mock = Mock::start(move |call: Call| {
        let held = held.clone();
        async move {
            if call.body.to_string().contains("slow") {
                held.acquire().await.unwrap_err();
            }
            good()
        }
    });
    (mock.await, gate)
}

#[tokio::test]
async fn answers_come_in_order_with_their_prompts() {
    let mock = Mock::start(async |_| good()).await;
    let relay = Relay::before(&mock, "--prompt question").await;
    assert!(relay.url.starts_with("http://127.0.0.1:"));
    assert!(!relay.listing().await.models[0].free);

    let reply = relay.answers(answers_body(&["Geese", "possum", "goose"])).await;
    assert_eq!((&reply.setup.prompt, &reply.setup.address), (&Prompt::named(PromptName::Question), &None));
    assert_eq!(reply.answers[0].prompt, "Q: If dogs have property P, do geese have property P?");
    let conclusions: Vec<&str> = reply.answers.iter().map(|answered| answered.argument.conclusion().name()).collect();
    assert_eq!((conclusions, mock.count()), (vec!["goose", "possum", "goose"], 2));
}

#[tokio::test]
async fn vectors_come_from_a_listed_embedding_model_only() {
    let mock = Mock::start(crate::embeddings::awkward_service).await;
    let relay =
        Relay::start(ServeOptions { embedding_specs: vec![service(&mock.url)], ..options("--own-data false") }).await;
    let post = |model: &str, words: Value| relay.post("vectors").json(&json!({"model": model, "words": words})).send();
    let reply: VectorsReply = post("mock", json!(["word7", "word2"])).await.unwrap().json().await.unwrap();
    assert_eq!(reply.vectors, [[7.0, 1.0], [2.0, 1.0]]);
    refusal(post("other", json!(["word7"])).await, 404).await;
    refusal(post("mock", json!(["what is 2 * 2?"])).await, 400).await;
    refusal(relay.ask(&["bear"]).send().await, 404).await;
}

#[tokio::test]
async fn the_site_is_compressed_and_the_api_keeps_its_own_errors() {
    let relay = Relay::start(options("")).await;
    let health: Value = relay.get("api/v1/health").send().await.unwrap().json().await.unwrap();
    assert_eq!(health["status"], "ok");
    assert!(relay.get("").send().await.unwrap().text().await.unwrap().starts_with("Mice have"));
    let compressed = relay.get("").header("accept-encoding", "gzip").send().await.unwrap();
    assert_eq!(compressed.headers()["content-encoding"], "gzip");
    refusal(relay.get("api/v2/models").send().await, 404).await;
    refusal(relay.get("api/v1/answers").send().await, 405).await;
    refusal(relay.post("models").send().await, 405).await;
}

#[tokio::test]
async fn identical_requests_in_flight_are_asked_once() {
    let (mock, gate) = gated().await;
    let relay = Relay::before(&mock, "").await;
    let class = join_all((0..30).map(|_| relay.status_of(&["slow loris"])));
    let open_the_gate = async {
        until(async || mock.count() > 0).await;
        assert_eq!(relay.status_of(&["bear"]).await, 200);
        gate.close();
    };
    assert_eq!(tokio::join!(class, open_the_gate).0, [200; 30]);
    assert_eq!(mock.count(), 2);
}

#[tokio::test]
async fn identical_requests_share_one_place_and_pay_for_their_answers_once() {
    let (mock, gate) = gated().await;
    let relay = Relay::before(&mock, "--max-waiting 2 --rate 100").await;
    let batch = ["slow a", "slow b", "slow c", "slow d", "slow e", "slow f", "slow g", "slow h"];
    let class =
        join_all((0..40).map(|student| relay.status_of(if student % 2 == 0 { &batch } else { &["slow loris"] })));
    let open_the_gate = async {
        until(async || mock.count() == 2).await;
        assert_eq!(relay.status_of(&["wolf"]).await, 429, "both places are taken");
        gate.close();
    };
    assert_eq!(tokio::join!(class, open_the_gate).0, [200; 40]);
    assert_eq!(mock.count(), 9);
}

#[tokio::test]
async fn a_shared_place_outlasts_the_request_that_took_it_and_is_then_free() {
    let (mock, gate) = gated().await;
    let relay = Relay::before(&mock, "--max-waiting 1").await;
    let first = tokio::spawn(relay.ask(&["slow loris"]).send());
    until(async || mock.count() == 1).await;
    let second = tokio::spawn(relay.ask(&["slow loris"]).send());
    assert_eq!(relay.status_of(&["wolf"]).await, 429);
    first.abort();
    gate.close();
    assert_eq!(second.await.unwrap().unwrap().status(), 200);
    assert_eq!((relay.status_of(&["wolf"]).await, mock.count()), (200, 2));
}

#[tokio::test]
async fn a_full_relay_says_when_to_return_and_still_serves_its_cache() {
    let (mock, gate) = gated().await;
    let relay = Relay::before(&mock, "--max-waiting 2").await;
    let batch = tokio::spawn(relay.ask(&["slow a", "slow b", "slow c", "slow d", "slow e"]).send());
    until(async || mock.count() == 1).await;
    assert_eq!(relay.status_of(&["ant", "bee", "cat", "doe", "eel"]).await, 429, "batches have had their share");
    assert_eq!(relay.status_of(&["bear"]).await, 200, "one argument passes a batch");

    let single = tokio::spawn(relay.ask(&["slow loris"]).send());
    until(async || mock.count() == 3).await;
    let refused = relay.ask(&["wolf"]).send().await;
    assert_eq!(refused.as_ref().unwrap().headers()["retry-after"], "5");
    refusal(refused, 429).await;
    assert_eq!(relay.status_of(&["bear"]).await, 200, "a cached answer needs no place");

    gate.close();
    for waiting in [batch, single] {
        assert_eq!(waiting.await.unwrap().unwrap().status(), 200);
    }
}

#[tokio::test]
async fn a_late_answer_is_refused_in_time_but_kept() {
    let (mock, gate) = gated().await;
    let relay = Relay::before(&mock, "--deadline 1").await;
    assert!(refusal(relay.ask(&["slow loris"]).send().await, 504).await.contains("too long"));
    gate.close();
    until(async || relay.status_of(&["slow loris"]).await == 200).await;
    assert_eq!(mock.count(), 1);
}

#[tokio::test]
async fn shutdown_finishes_open_requests() {
    let (mock, gate) = gated().await;
    let relay = Relay::before(&mock, "").await;
    let open = tokio::spawn(relay.ask(&["slow loris"]).send());
    until(async || mock.count() == 1).await;
    let (restarted, ()) = tokio::join!(relay.restart(), async { gate.close() });
    assert_eq!(open.await.unwrap().unwrap().status(), 200);
    assert_eq!((restarted.status_of(&["slow loris"]).await, mock.count()), (200, 1));
}

#[tokio::test]
async fn shutdown_does_not_wait_for_a_stalled_service() {
    let (mock, _gate) = gated().await;
    let relay = Relay::before(&mock, "").await;
    let open = tokio::spawn(relay.ask(&["slow loris"]).send());
    until(async || mock.count() == 1).await;
    relay.stop().await;
    assert!(refusal(open.await.unwrap(), 503).await.contains("shutting down"));
}

#[tokio::test]
async fn own_data_is_allowed_on_loopback_unless_the_operator_says_otherwise() {
    let mock = Mock::start(async |_| good()).await;
    let behind_a_proxy = "--daily-budget 9 --allow-host relay.example";
    let chosen = format!("{behind_a_proxy} --own-data");
    for (flags, is_allowed) in [("", true), ("--own-data false", false), (behind_a_proxy, false), (&chosen, true)] {
        let relay = Relay::before(&mock, flags).await;
        let listing: Value = relay.get("api/v1/models").send().await.unwrap().json().await.unwrap();
        assert_eq!(listing["own_data"], is_allowed, "{flags}");
    }
}
