//! More connections than the relay has room for.

use std::time::Duration;

use futures_util::future::join_all;
use relay::ServeOptions;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use crate::support::*;

const SEATS: usize = 8;

async fn small_relay() -> Relay {
    Relay::start(ServeOptions { max_connections: Some(SEATS), ..options("--no-models") }).await
}

async fn silent_connections(relay: &Relay, count: usize) -> Vec<TcpStream> {
    let address = relay.url.trim_start_matches("http://").trim_end_matches('/');
    join_all((0..count).map(async |_| TcpStream::connect(address).await.unwrap())).await
}

#[tokio::test]
async fn a_connection_is_kept_open_only_while_there_is_room() {
    let relay = small_relay().await;
    let ask = async || relay.get("api/v1/health").send().await.unwrap().headers().get("connection").cloned();
    assert_eq!(ask().await, None);
    let _others = silent_connections(&relay, SEATS - 2).await;
    until(async || ask().await.is_some_and(|value| value == "close")).await;
}

#[tokio::test]
async fn silent_connections_make_way() {
    let relay = small_relay().await;
    let _silent = silent_connections(&relay, SEATS + 2).await;
    // They would be closed after 30 seconds in any case.
    let request = relay.get("api/v1/health").timeout(Duration::from_secs(28));
    assert_eq!(request.send().await.unwrap().status(), 200);
}

#[tokio::test]
async fn connections_that_stall_after_their_headers_make_way() {
    let relay = small_relay().await;
    let class = relay.open_class().await;
    let head = format!(
        "POST /api/v1/classes/{}/codes HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 99\r\n\r\n{{",
        class.id
    );
    let mut stalled = silent_connections(&relay, SEATS + 2).await;
    for connection in &mut stalled {
        connection.write_all(head.as_bytes()).await.unwrap();
    }
    // A phone of its own has no connection yet. The stalled ones would be closed after two minutes in any case.
    let phone = reqwest::Client::builder().no_proxy().timeout(Duration::from_secs(60)).build().unwrap();
    let response = phone.execute(relay.hand_in(&class, &classes::code(1)).build().unwrap()).await;
    assert_eq!(response.unwrap().status(), 200);
}
