//! Scoring a given continuation at a service.

use axum::Json;
use axum::response::{IntoResponse, Response};
use induction::Answer;
use relay::{Error, replies};
use serde_json::{Value, json};

use crate::support::mock::{Call, Mock, error};
use crate::support::*;

/// An echo of these tokens, with offsets that are all wrong.
fn echo(tokens: &[&str], log_ps: Value) -> Value {
    let top: Vec<Value> = tokens.iter().map(|_| json!({"the": -1.0})).collect();
    let offsets = vec![0; tokens.len()];
    let log_probs = json!({"tokens": tokens, "token_logprobs": log_ps, "top_logprobs": top, "text_offset": offsets});
    json!({"choices": [{"text": tokens.concat(), "logprobs": log_probs}]})
}

async fn score(reply: Value, context: &str, scored: &str) -> Result<Answer, Error> {
    let mock =
        Mock::start(move |call: Call| {
            let reply = reply.clone();
            async move {
                if call.uri.path() == "/v1/completions" { Json(reply).into_response() } else { error(404, "", "") }
            }
        })
        .await;
    ask_once(service(&mock.url), continuation(context, scored)).await
}

#[tokio::test]
async fn only_the_continuation_is_summed() {
    let reply = echo(&["<s>", "Lions", ",", " rab", "bits", " and"], json!([null, -1, -2, -4, -8, -16]));
    assert_eq!(score(reply, "Lions,", " rabbits").await, Ok(Answer::LogProbability(-12.0)));
}

#[tokio::test]
async fn a_token_across_the_boundary_belongs_to_the_continuation() {
    let reply = echo(&["Lions", ",", " rab", "bits", " and"], json!([null, -2, -4, -8, -16]));
    for (context, scored) in [("Lions, ", "rabbits"), ("Lions, r", "abbits")] {
        assert_eq!(score(reply.clone(), context, scored).await, Ok(Answer::LogProbability(-12.0)));
    }
}

#[tokio::test]
async fn an_empty_continuation_or_context_has_no_value() {
    let reply = echo(&["Lions", " and"], json!([null, -2]));
    assert_missing(&score(reply.clone(), "Lions", "").await.unwrap(), "continuation is empty");
    assert_missing(&score(reply.clone(), "", "Lions").await.unwrap(), "nothing before it");
    assert_missing(&score(reply, "Li", "ons").await.unwrap(), "nothing before it");
}

#[tokio::test]
async fn an_unscored_echo_is_an_error_and_never_zero() {
    let unscored = echo(&["Lions", ",", " rabbits", " and"], json!([null, null, null, -1]));
    let unechoed = echo(&[" and"], json!([-1]));
    for reply in [unscored, unechoed, json!({"choices": [{"text": "Lions, rabbits and", "logprobs": null}]})] {
        assert!(matches!(score(reply, "Lions,", " rabbits").await, Err(Error::NoContinuations { .. })));
    }
}

#[tokio::test]
async fn placeholders_and_floors_are_not_measurements() {
    let tokens = ["Lions", ",", " rab", "bits"];
    let mut placeholders = echo(&tokens, json!([-3, 0.0, 0.0, 0.0]));
    assert_missing(&score(placeholders.clone(), "Lions,", " rabbits").await.unwrap(), "placeholders");
    placeholders["choices"][0]["logprobs"]["top_logprobs"] = json!([{"Lions": -3}, {}, {}, {}]);
    placeholders["choices"][0]["logprobs"]["token_logprobs"][2] = json!(-2);
    assert_missing(&score(placeholders, "Lions,", " rabbits").await.unwrap(), "placeholders");

    let floored = echo(&tokens, json!([null, -1, -9999.0, -1]));
    assert_missing(&score(floored, "Lions,", " rabbits").await.unwrap(), "no probability");
}

fn forcing_service(call: &Call, obeys: bool) -> Response {
    let pieces = json!([{"id": 1, "piece": "Lions"}, {"id": 2, "piece": ","}, {"id": 3, "piece": " rab"},
        {"id": 4, "piece": "bits".as_bytes()}]);
    if call.uri.path() == "/tokenize" {
        return Json(json!({"tokens": pieces})).into_response();
    }
    let id = call.body["logit_bias"][0][0].as_i64().filter(|_| obeys).unwrap_or(9);
    let token = json!({"id": id, "token": "x", "logprob": -id, "top_logprobs": [{"token": "y", "logprob": -1}]});
    Json(json!({"choices": [{"text": "x", "logprobs": {"content": [token]}}]})).into_response()
}

#[tokio::test]
async fn where_echo_is_ignored_each_token_is_forced_and_checked() {
    let mock = Mock::start(async |call| forcing_service(&call, true)).await;
    let questions = [continuation("Lions,", " rabbits"), continuation("Lions", ", rabbits")];
    let answers = Scratch::new().ask(service(&mock.url), &questions).await.unwrap();
    assert_eq!(answers, [Answer::LogProbability(-7.0), Answer::LogProbability(-9.0)]);
    let calls = mock.calls();
    assert_eq!([&calls[2].body["prompt"], &calls[3].body["prompt"]], [&json!([1, 2]), &json!([1, 2, 3])]);
    assert_eq!(calls.iter().filter(|call| call.body["echo"] == true).count(), 1);

    let mock = Mock::start(async |call| forcing_service(&call, false)).await;
    assert!(matches!(ask_once(service(&mock.url), questions[0].clone()).await, Err(Error::NoContinuations { .. })));
}

#[test]
fn other_spellings_of_an_echo_are_read() {
    let read = |reply: Value| replies::echoed(reply.to_string().as_bytes(), "Lions,", " émus");
    let in_bytes = echo(&["Lions", ",", "bytes: \\xc3", "bytes:\\xa9", "mus"], json!([null, -1, -2, -4, -8]));
    assert_eq!(read(in_bytes), Ok(-14.0));
    let marked = echo(&["▁Lions", ",", "▁é", "mus"], json!([null, -1, -2, -4]));
    assert_eq!(read(json!({"prompt": marked["choices"], "choices": [{"text": "."}]})), Ok(-6.0));
    let garbled = echo(&["Lions", ",", " \u{fffd}", "\u{fffd}", "mus"], json!([null, -1, -2, -4, -8]));
    assert_eq!(read(garbled), Err(replies::Fault::Unaligned));
}
