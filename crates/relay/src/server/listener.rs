//! Accepts connections, and bounds how long each may last.

use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::{Body, HttpBody};
use axum::http::header::CONNECTION;
use axum::http::{HeaderValue, Request};
use axum::serve::Listener;
use futures_util::{StreamExt, TryFutureExt, stream};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use parking_lot::Mutex;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::room::Room;

/// Connections that may wait to be accepted. Past this the system ignores them, and they try again seconds later.
const BACKLOG: u32 = 4_096;
/// A connection that has kept the relay waiting this long gives up its seat to another. Polls come more often, so that no
/// connection is closed just as its next request is on the way.
const QUIET: Duration = Duration::from_millis(1_500);
/// While seats are wanted, the time to read a reply.
const TIME_TO_READ: Duration = Duration::from_secs(5);
/// How long a connection may sit idle, or take over a request's headers.
const HEADER_TIMEOUT: Duration = Duration::from_secs(30);
/// After this a connection may finish its request and no more, so that one which never reads cannot stay.
const MAX_CONNECTION_AGE: Duration = Duration::from_secs(600);
const TIME_TO_SEND: Duration = Duration::from_secs(60);

/// The other end of a request's connection.
#[derive(Clone, Copy)]
pub(super) struct Peer(pub IpAddr);

/// Whose turn it is on a connection.
#[derive(Clone, Copy)]
enum Turn {
    /// The visitor's since then, to send their first request or the rest of one.
    Sending(Instant),
    Working,
    /// The visitor's since then, to read the reply and perhaps ask again.
    Reading(Instant),
}

impl Turn {
    fn is_idle(self) -> bool {
        matches!(self, Self::Reading(since) if since.elapsed() >= QUIET)
    }

    fn is_stalled(self) -> bool {
        match self {
            Self::Sending(since) => since.elapsed() >= QUIET,
            Self::Working => false,
            Self::Reading(since) => since.elapsed() >= TIME_TO_READ,
        }
    }
}

/// The same body, which passes the turn to the relay when it has all come.
fn watched(body: Incoming, turn: Arc<Mutex<Turn>>) -> Body {
    let body = Body::new(body);
    if body.is_end_stream() {
        *turn.lock() = Turn::Working;
        return body;
    }
    *turn.lock() = Turn::Sending(Instant::now());
    let end = stream::poll_fn(move |_| {
        *turn.lock() = Turn::Working;
        Poll::Ready(None)
    });
    Body::from_stream(body.into_data_stream().chain(end))
}

pub(super) fn bind(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // It lets a restarted relay have its port at once. On Windows it would let another program take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Serves until `stopping` is cancelled, and then until every open request has its reply.
pub(super) async fn serve(
    mut listener: TcpListener,
    room: Room,
    router: Router,
    deadline: Duration,
    stopping: CancellationToken,
) {
    let connections = TaskTracker::new();
    // axum's `accept` waits and tries again when file descriptors run out.
    while let Some((stream, peer)) = stopping.run_until_cancelled(Listener::accept(&mut listener)).await
        && let Some(seat) = stopping.run_until_cancelled(room.seat()).await
    {
        let talk = converse(stream, Peer(peer.ip()), room.clone(), router.clone(), deadline, stopping.clone());
        connections.spawn(async move {
            talk.await;
            drop(seat);
        });
    }
    drop(listener);
    connections.close();
    connections.wait().await;
}

/// A connection's errors are the visitor's own, such as closing the tab, so none is reported.
async fn converse(
    stream: TcpStream,
    peer: Peer,
    room: Room,
    router: Router,
    deadline: Duration,
    stopping: CancellationToken,
) {
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let turn = Arc::new(Mutex::new(Turn::Sending(Instant::now())));
    let service = service_fn(|mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer);
        router.call(request.map(|body| watched(body, turn.clone()))).map_ok(|mut response| {
            *turn.lock() = Turn::Reading(Instant::now());
            if room.is_crowded() {
                response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
            }
            response
        })
    });
    let seat_is_wanted_while = async |holds: fn(Turn) -> bool| {
        room.seat_is_wanted().await;
        while !holds(*turn.lock()) {
            room.seat_is_wanted().await;
        }
    };
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));
    let mut stalled = pin!(seat_is_wanted_while(Turn::is_stalled));
    tokio::select! {
        _ = connection.as_mut() => return,
        () = stalled.as_mut() => return,
        () = seat_is_wanted_while(Turn::is_idle) => {}
        () = stopping.cancelled() => {}
        () = tokio::time::sleep(MAX_CONNECTION_AGE) => {}
    }
    connection.as_mut().graceful_shutdown();
    tokio::select! {
        _ = connection => {}
        () = stalled => {}
        () = tokio::time::sleep(deadline + TIME_TO_SEND) => {}
    }
}
