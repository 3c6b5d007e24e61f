//! Two models' or hosts' answers are never mixed.

use axum::Json;
use induction::Prompt;
use relay::{Backend, Error, ModelSpec, ServiceName};
use serde_json::{Value, json};

use crate::support::mock::{Call, Mock, chat, written};
use crate::support::*;

fn signed(mut reply: Value, model: &str, host: Option<&str>) -> Json<Value> {
    (reply["model"], reply["provider"]) = (model.into(), host.into());
    Json(reply)
}

fn yes(probability: f64) -> Value {
    chat(&[("Yes", probability), ("No", 1.0 - probability)])
}

async fn respondent(backend: &Backend) -> Option<String> {
    backend.setup(&Prompt::default()).await.unwrap().answered_by
}

#[tokio::test]
async fn a_model_that_changes_within_or_between_runs_stops_them_until_a_new_revision_is_named() {
    let mock = Mock::start(async |call: Call| match call.number {
        ..3 => signed(yes(0.8), "/home/ada/old.gguf", None),
        _ => signed(yes(0.3), "new", None),
    })
    .await;
    let (scratch, questions) = (Scratch::new(), questions(6));
    let spec = ModelSpec { concurrency: 1, ..service(&mock.url) };
    for _run in 0..2 {
        let message = scratch.ask(spec.clone(), &questions).await.unwrap_err().to_string();
        assert!(["old.gguf", "model new", "--revision"].iter().all(|part| message.contains(part)), "{message}");
    }
    let old = scratch.open(spec.clone()).await;
    assert_eq!((old.uncached(&questions).unwrap(), respondent(&old).await.as_deref()), (3, Some("old.gguf")));

    let new = scratch.open(ModelSpec { revision: Some("2".to_owned()), ..spec }).await;
    let strengths: Vec<f64> = new.answer(&questions, |_| {}).await.unwrap().iter().filter_map(strength).collect();
    assert_close(&strengths, &[0.3; 6], 1e-12);
    assert_eq!(respondent(&new).await.as_deref(), Some("new"));
}

#[tokio::test]
async fn vectors_of_one_length_from_two_models_are_not_mixed() {
    let mock = Mock::start(async |call: Call| {
        signed(json!({"data": [{"embedding": [1.0, 2.0]}]}), &format!("embedder-{}", call.number), None)
    })
    .await;
    let scratch = Scratch::new();
    let backend = scratch.open(service(&mock.url)).await;
    assert!(backend.embed(&["lion".to_owned()]).await.unwrap().method.ends_with("from embedder-0"));
    assert!(matches!(backend.embed(&["bear".to_owned()]).await, Err(Error::OtherRespondent { .. })));
}

#[tokio::test]
async fn a_router_is_kept_to_the_host_that_first_answered_each_kind_of_prompt() {
    let mock = Mock::start(async |Call { number, body, .. }| {
        let pinned = body["provider"]["only"][0].as_str().filter(|_| body["provider"]["allow_fallbacks"] == false);
        let host = pinned.map_or(format!("Host {number}"), str::to_owned);
        signed(if body["logprobs"] == true { yes(0.8) } else { written("70", "stop") }, "qwen", Some(&host))
    })
    .await;
    let (scratch, questions, spec) = (Scratch::new(), questions(12), known(ServiceName::OpenRouter, &mock.url));
    scratch.ask(spec.clone(), &[rating()]).await.unwrap();
    let backend = scratch.open(spec.clone()).await;
    // Two of a relay's visitors, before either has an answer.
    let (one, other) = tokio::join!(backend.answer(&questions[..3], |_| {}), backend.answer(&questions[3..6], |_| {}));
    assert!(one.is_ok() && other.is_ok(), "{one:?} {other:?}");

    let (before, later) = (mock.count(), scratch.open(spec).await);
    later.answer(&questions, |_| {}).await.unwrap();
    let recorded = respondent(&later).await.unwrap();
    assert!(["qwen on Host 1", "qwen on Host 2"].contains(&&*recorded), "{recorded}");
    for call in &mock.calls()[before..] {
        assert!(recorded.ends_with(call.body["provider"]["only"][0].as_str().unwrap()));
        assert_eq!(call.body["provider"]["require_parameters"], true);
    }
}

#[tokio::test]
async fn an_answer_from_another_host_is_not_taken() {
    let mock = Mock::start(async |call: Call| signed(yes(0.8), "qwen", Some(&format!("Host {}", call.number)))).await;
    let error = Scratch::new().ask(service(&mock.url), &questions(2)).await.unwrap_err();
    assert!(matches!(error, Error::OtherRespondent { .. }) && error.to_string().contains("Host 1"), "{error}");
}
