//! Written replies: their limit, their repeats and their cost.

use axum::Json;
use axum::response::IntoResponse;
use induction::{Answer, PromptName, Reading};
use relay::{Error, ModelSpec, ServiceName};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::support::mock::{Call, Mock, error, written};
use crate::support::*;

const UNFINISHED: &str = "Could not finish the message because max_tokens or model output limit was reached. Please try again with higher max_tokens.";

#[tokio::test]
async fn an_unfinished_reply_is_missing_and_only_it_is_asked_again_under_a_higher_limit() {
    let unfinished = [(|| error(400, "invalid_request_error", UNFINISHED)) as fn() -> _, || {
        Json(written("Well", "length")).into_response()
    }];
    for give_up in unfinished {
        let mock = Mock::start(move |Call { body, .. }| async move {
            let is_cramped = body.to_string().contains("bears") && body["max_tokens"].as_u64() < Some(4_000);
            if is_cramped { give_up() } else { Json(written("70", "stop")).into_response() }
        })
        .await;
        let (scratch, asked) =
            (Scratch::new(), ["cat", "bear", "cow"].map(|word| question(PromptName::Rating, "dog", word)));
        let answers = scratch.ask(service(&mock.url), &asked).await.unwrap();
        assert_missing(&answers[1], "did not end within 2048 tokens");
        let again = scratch.open(service(&mock.url)).await;
        assert_eq!(again.cached(&asked).await.unwrap(), answers.iter().cloned().map(Some).collect::<Vec<_>>());
        assert_eq!((again.answer(&asked, |_| {}).await.unwrap(), mock.count()), (answers, 3));

        let roomier = scratch.open(ModelSpec { reply_tokens: Some(4_000), ..service(&mock.url) }).await;
        assert_eq!(roomier.cost(&asked, None).await.unwrap().requests, 1);
        assert_eq!(roomier.answer(&asked, |_| {}).await.unwrap(), vec![Answer::Reply("70".to_owned()); 3]);
        assert_eq!(mock.count(), 4);
    }
}

#[tokio::test]
async fn a_reply_that_the_first_release_kept_under_its_limit_is_still_a_hit() {
    let (mock, scratch) = (Mock::always(written("70", "stop")).await, Scratch::new());
    let hash = |parts: String| Sha256::digest(parts).to_vec();
    let identity = serde_json::to_string(&hash(format!(r#"["{}",[],{{}}]"#, mock.url))).unwrap();
    let question = serde_json::to_string(&rating()).unwrap();
    let key = hash(format!(r#"[1,"mock",null,{identity},["answer",true,"pooled",2048,{question}]]"#));
    let file = rusqlite::Connection::open(scratch.cache.path()).unwrap();
    file.execute("INSERT INTO entries VALUES (?1, ?2)", (key, br#"{"reply":"40"}"#)).unwrap();

    for reply_tokens in [None, Some(9_000)] {
        let answers = scratch.ask(ModelSpec { reply_tokens, ..service(&mock.url) }, &[rating()]).await.unwrap();
        assert_eq!((answers, mock.count()), (vec![Answer::Reply("40".to_owned())], 0));
    }
}

#[tokio::test]
async fn each_repeat_is_drawn_and_cached_by_itself() {
    let mock = Mock::start(async |call: Call| Json(written(&call.number.to_string(), "stop"))).await;
    let scratch = Scratch::new();
    let backend = scratch.open(ModelSpec { concurrency: 1, ..service(&mock.url) }).await;
    backend.answer(&[rating()], |_| {}).await.unwrap();
    backend.draw(&[rating()], 2, |_| {}).await.unwrap();

    let cost = backend.cost(&[rating(), rating()], Some(5)).await.unwrap();
    assert_eq!((cost.requests, cost.most_reply_tokens), (3, 3 * 2_048));
    let drawn = backend.draw(&[rating()], 5, |_| {}).await.unwrap();
    assert_eq!(drawn, ["1", "2", "3", "4", "5"].map(|text| Answer::Reply(text.to_owned())));
    assert_eq!(
        mock.calls().iter().map(|call| call.body["temperature"].clone()).collect::<Vec<_>>(),
        [0, 1, 1, 1, 1, 1]
    );

    let local = scratch.open(ModelSpec::new(GPT2)).await;
    assert!(matches!(local.draw(&[rating()], 2, |_| {}).await, Err(Error::Settings(_))));
}

#[tokio::test]
async fn a_draw_is_from_every_token_wherever_some_would_be_cut_off() {
    for (name, top_k) in [
        (Some(ServiceName::LlamaServer), json!(0)),
        (Some(ServiceName::Vllm), json!(-1)),
        (None, json!(0)),
        (Some(ServiceName::OpenAi), json!(null)),
    ] {
        let mock = Mock::always(written("70", "stop")).await;
        let scratch = Scratch::new();
        let backend = scratch.open(ModelSpec { service: name, ..service(&mock.url) }).await;
        backend.draw(&[rating()], 1, |_| {}).await.unwrap();
        backend.answer(&[rating()], |_| {}).await.unwrap();
        let [drawn, likeliest] = &mock.calls()[..] else { panic!("two requests were due") };
        assert_eq!((&drawn.body["top_k"], likeliest.body.get("top_k")), (&top_k, None));
        assert_eq!([drawn.body["top_p"] == 1, drawn.body["min_p"] == 0], [!top_k.is_null(); 2]);
    }
}

#[tokio::test]
async fn a_draw_goes_on_where_the_fields_or_ollamas_own_route_are_refused() {
    let mock = Mock::start(async |call: Call| match (call.uri.path(), call.body.get("top_k")) {
        ("/api/chat", _) => error(404, "", "No such route"),
        (_, Some(_)) => error(400, "invalid_request_error", "Unrecognized request argument supplied: top_k"),
        _ => Json(written("70", "stop")).into_response(),
    })
    .await;
    for spec in [service(&mock.url), known(ServiceName::Ollama, &mock.url)] {
        let drawn = Scratch::new().open(spec).await.draw(&[rating()], 2, |_| {}).await.unwrap();
        assert_eq!(drawn, vec![Answer::Reply("70".to_owned()); 2]);
        assert_eq!(mock.calls().pop().unwrap().body["temperature"], 1);
    }
}

#[test]
fn a_rating_that_may_be_a_probability_is_missing() {
    let score = |text: &str| Answer::Reply(text.to_owned()).score(Reading::Rating);
    for doubtful in ["0.8", ".75", "**Rating: 0.05**", "1.0"] {
        assert_eq!(score(doubtful).strength(), None, "{doubtful}");
        assert!(score(doubtful).note().unwrap().contains("scale of 0 to 1"));
    }
    for (plain, strength) in [("0", 0.0), ("0.0", 0.0), ("1", 0.01), ("1.", 0.01), ("0.5%", 0.005), ("72.5", 0.725)] {
        assert_eq!(score(plain).strength(), Some(strength), "{plain}");
    }
}
