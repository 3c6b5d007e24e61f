//! A few seconds of the soak in `bench/relay`.

use std::time::Duration;

use relay::{ModelSpec, ServeOptions};

use crate::support::{self, Relay, mock, options};

#[path = "../../../../bench/relay/crowd.rs"]
mod crowd;

#[tokio::test(flavor = "multi_thread")]
async fn a_crowd_and_an_unruly_service_bring_no_hang_and_no_overspending() {
    const BUDGET: usize = 150;
    let service = mock::Mock::start(crowd::unruly_service).await;
    let spec =
        ModelSpec { timeout: Duration::from_secs(1), concurrency: 32, retries: 1, ..support::service(&service.url) };
    let flags = format!("--daily-budget {BUDGET} --deadline 2");
    let mut relay = Relay::start(ServeOptions { language_specs: vec![spec], ..options(&flags) }).await;

    let plan = crowd::Plan {
        clients: 200,
        pause: Duration::from_millis(500),
        duration: Duration::from_secs(2),
        first_word: 0,
    };
    let before = crowd::visit(&relay.url, plan).await;
    assert!(before.statuses.contains_key(&200), "{before:?}");
    relay = relay.restart().await;
    let after = crowd::visit(&relay.url, crowd::Plan { first_word: 1_000_000, ..plan }).await;

    assert_eq!((before.faults, after.faults), (vec![], vec![]));
    assert!(after.statuses.contains_key(&429));
    assert_eq!(service.count(), BUDGET);
}
