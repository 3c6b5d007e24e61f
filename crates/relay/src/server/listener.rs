//! Accepts connections, and bounds how long each may last.

use std::net::IpAddr;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

/// How long a connection may sit idle, or take over a request's headers.
const HEADER_TIMEOUT: Duration = Duration::from_secs(30);
/// After this a connection may finish its request and no more, so that one which never reads cannot stay.
const MAX_CONNECTION_AGE: Duration = Duration::from_secs(600);
const TIME_TO_SEND: Duration = Duration::from_secs(60);

/// The other end of a request's connection.
#[derive(Clone, Copy)]
pub(super) struct Peer(pub IpAddr);

/// Serves until `stopping` is cancelled, and then until every open request has its reply.
pub(super) async fn serve(mut listener: TcpListener, router: Router, deadline: Duration, stopping: CancellationToken) {
    let connections = TaskTracker::new();
    // axum's `accept` waits and tries again when file descriptors run out.
    while let Some((stream, peer)) = stopping.run_until_cancelled(Listener::accept(&mut listener)).await {
        connections.spawn(converse(stream, Peer(peer.ip()), router.clone(), deadline, stopping.clone()));
    }
    drop(listener);
    connections.close();
    connections.wait().await;
}

/// A connection's errors are the visitor's own, such as closing the tab, so none is reported.
async fn converse(stream: TcpStream, peer: Peer, router: Router, deadline: Duration, stopping: CancellationToken) {
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request| {
        request.extensions_mut().insert(peer);
        router.call(request)
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));
    tokio::select! {
        _ = connection.as_mut() => return,
        () = stopping.cancelled() => {}
        () = tokio::time::sleep(MAX_CONNECTION_AGE) => {}
    }
    connection.as_mut().graceful_shutdown();
    let _ = tokio::time::timeout(deadline + TIME_TO_SEND, connection).await;
}
