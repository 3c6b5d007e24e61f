//! Collecting a class's result codes.

use std::time::{SystemTime, UNIX_EPOCH};

use classroom::class::Showing;
use classroom::protocol::{Codes, KEY_HEADER, Opened};
use futures_util::future::join_all;
use induction::protocol::relay::Permissions;
use relay::ServeOptions;
use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::classes::*;
use crate::support::*;

#[tokio::test]
async fn codes_arrive_once_and_in_order_and_outlive_a_restart() {
    let relay = collector("").await;
    let (class, other) = (relay.open_class().await, relay.open_class().await);
    assert!(class.id.len() == 8 && class.id.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit()));
    assert!(class.key.len() >= 32 && class.key != other.key);
    for text in [code(9), code(2), code(9).to_lowercase().replace('-', " "), code(5)] {
        assert_eq!(reply::<Value>(relay.hand_in(&class, &text)).await, json!({}));
    }
    reply::<Value>(relay.hand_in(&other, &code(2))).await;

    let relay = relay.restart().await;
    assert_eq!(
        relay.codes(&class, 0).await,
        Codes { codes: vec![code(9), code(2), code(5)], next: 3, expires: class.expires }
    );
    assert_eq!(relay.codes(&class, 2).await, Codes { codes: vec![code(5)], next: 3, expires: class.expires });
    assert_eq!(
        relay.codes(&class, u64::MAX).await,
        Codes { codes: Vec::new(), next: u64::MAX, expires: class.expires }
    );
    assert_eq!(relay.codes(&other, 0).await.codes, [code(2)]);
    assert!(
        refusal(relay.as_teacher(Method::GET, &class, "/codes?after=-1").send().await, 400).await.contains("after")
    );
}

#[tokio::test]
async fn a_class_behind_one_address_needs_no_token_and_ignores_the_rate_for_models() {
    let relay = collector("--rate 1 --class-token otter").await;
    assert!(refusal(relay.post("classes").send().await, 401).await.contains("token"));
    let class: Opened = reply(relay.post("classes").bearer_auth("otter")).await;
    assert_eq!(reply::<Showing>(relay.about(Method::GET, &class, "/showing")).await.item, None);
    reply::<Showing>(relay.as_teacher(Method::PUT, &class, "/showing").json(&json!({"item": 3}))).await;

    let student = async |number: u32| {
        assert_eq!(reply::<Showing>(relay.about(Method::GET, &class, "/showing")).await.item, Some(3));
        reply::<Value>(relay.hand_in(&class, &code(number / 2))).await;
    };
    join_all((0..100).map(student)).await;
    let (mut codes, mut expected) = (relay.codes(&class, 0).await.codes, (0..50).map(code).collect::<Vec<_>>());
    codes.sort();
    expected.sort();
    assert_eq!(codes, expected);
}

#[tokio::test]
async fn only_the_key_reads_shows_or_deletes() {
    let relay = collector("").await;
    let (class, other) = (relay.open_class().await, relay.open_class().await);
    reply::<Value>(relay.hand_in(&class, &code(1))).await;
    for (method, path) in [(Method::GET, ""), (Method::GET, "/codes"), (Method::PUT, "/showing"), (Method::DELETE, "")]
    {
        let request = || relay.about(method.clone(), &class, path).json(&json!({"item": 1}));
        for request in [request(), request().header(KEY_HEADER, &other.key), request().header(KEY_HEADER, "")] {
            assert!(refusal(request.send().await, 403).await.contains("teacher's key"));
        }
    }
    assert!(relay.has_on_disk(&code(1)) && !relay.has_on_disk(&class.key));

    reply::<Value>(relay.as_teacher(Method::DELETE, &class, "")).await;
    assert!(refusal(relay.hand_in(&class, &code(2)).send().await, 404).await.contains("no such class"));
    assert!(!relay.has_on_disk(&code(1)));
    assert_eq!(relay.codes(&other, 0).await.next, 0);
}

#[tokio::test]
async fn nothing_but_a_code_is_taken() {
    let relay = collector("").await;
    let class = relay.open_class().await;
    for text in ["", "ada@example.edu", &code(1)[..12], &format!("{} Ada", code(1)), &"SES1".repeat(9_000)] {
        assert!(refusal(relay.hand_in(&class, text).send().await, 400).await.contains("not taken"));
    }
    reply::<Value>(relay.about(Method::POST, &class, "/codes").json(&json!({"code": code(1), "name": "Lovelace"})))
        .await;
    assert_eq!(relay.codes(&class, 0).await.codes, [code(1)]);
    assert!(!relay.has_on_disk("Lovelace") && !relay.has_on_disk("127.0.0.1"));
    refusal(relay.get("api/v1/classes/%ff/showing").send().await, 404).await;
    refusal(relay.get("api/v1/classes").send().await, 405).await;
}

#[tokio::test]
async fn a_class_expires_when_it_said_and_is_then_erased() {
    let now = || SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs();
    for (flags, days) in [("--max-classes 1", 30), ("--max-classes 1 --class-days 2", 2)] {
        let (relay, before) = (collector(flags).await, now());
        let class = relay.open_class().await;
        assert!((before..=now()).contains(&(class.expires - days * 86_400)));
        reply::<Value>(relay.hand_in(&class, &code(1))).await;
        assert!(refusal(relay.post("classes").send().await, 409).await.contains("as many classes as it may (1)"));

        relay.edit_classes("UPDATE classes SET expires = unixepoch()");
        assert!(refusal(relay.hand_in(&class, &code(2)).send().await, 404).await.contains("expired"));
        refusal(relay.about(Method::GET, &class, "/showing").send().await, 404).await;
        refusal(relay.as_teacher(Method::GET, &class, "/codes").send().await, 404).await;
        relay.open_class().await;
        let relay = relay.restart().await;
        until(async || !relay.has_on_disk(&code(1))).await;
    }
}

#[tokio::test]
async fn a_full_class_still_confirms_the_codes_that_it_has() {
    let relay = collector("").await;
    let class = relay.open_class().await;
    relay.edit_classes("UPDATE classes SET size = 19999");
    reply::<Value>(relay.hand_in(&class, &code(1))).await;
    assert!(refusal(relay.hand_in(&class, &code(2)).send().await, 409).await.contains("20000 codes"));
    reply::<Value>(relay.hand_in(&class, &code(1))).await;
}

#[tokio::test]
async fn one_address_opens_only_so_many_classes() {
    let relay = collector("").await;
    let classes = join_all((0..20).map(|_| relay.open_class())).await;
    assert!(refusal(relay.post("classes").send().await, 429).await.contains("Too many classes"));
    reply::<Value>(relay.hand_in(&classes[0], &code(1))).await;
}

#[tokio::test]
async fn beyond_loopback_nothing_is_collected_until_the_operator_says_so() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("relay.toml");
    std::fs::write(&file, "classes = true").unwrap();
    for (flags, config, is_on) in [
        ("", None, true),
        ("--classes false", Some(&file), false),
        ("--allow-host relay.example", None, false),
        ("--allow-host relay.example --classes", None, true),
        ("--allow-host relay.example", Some(&file), true),
    ] {
        let relay = Relay::start(ServeOptions { config: config.cloned(), no_models: true, ..options(flags) }).await;
        assert_eq!(reply::<Permissions>(relay.get("api/v1/models")).await.classes, is_on, "{flags}");
        assert_eq!(relay.listing().await.models, []);
        if is_on {
            relay.open_class().await;
        } else {
            assert!(refusal(relay.post("classes").send().await, 403).await.contains("--classes"));
        }
    }
}

#[tokio::test]
async fn only_allowed_sites_reach_a_class() {
    let relay = collector("--allow-origin https://class.example").await;
    let class = relay.open_class().await;
    let preflight = relay.about(Method::OPTIONS, &class, "/showing").header("origin", "https://class.example");
    let preflight = preflight.header("access-control-request-method", "PUT").send().await.unwrap();
    assert_eq!(preflight.headers()["access-control-allow-origin"], "https://class.example");
    assert_eq!(preflight.headers()["access-control-allow-methods"], "GET,POST,PUT,DELETE");
    for request in [relay.post("classes"), relay.hand_in(&class, &code(1))] {
        refusal(request.header("origin", "https://stranger.example").send().await, 403).await;
    }
    reply::<Value>(relay.hand_in(&class, &code(2)).header("origin", "https://class.example")).await;
    assert_eq!(relay.codes(&class, 0).await.codes, [code(2)]);
}
