//! The relay: offers back ends to visitors, and keeps the operator's key and budget safe.

mod access;
mod admission;
mod class_routes;
mod classes;
mod clients;
mod layers;
mod listener;
mod offer;
mod options;
mod refusal;
mod room;
mod routes;
mod sharing;

use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use induction::protocol::relay::Role;
use tokio::net::TcpListener;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use crate::{Cache, Error};
use access::Access;
use classes::{Classes, Place};
use clients::{Clients, Rate};
use offer::Offer;
pub use options::ServeOptions;
use room::Room;

const DEFAULT_PORT: u16 = 8080;
/// Enough for 120 students behind one address to run the paper within the same minute, in batches of 64.
const DEFAULT_RATE: NonZeroU32 = NonZeroU32::new(12_000).expect("it is not zero");
const DEFAULT_MAX_WAITING: u16 = 256;
const DEFAULT_CACHE_MEGABYTES: u32 = 1_000;
const DEFAULT_DEADLINE_SECONDS: u16 = 120;
/// At shutdown: the time for open requests to finish, for their refusals to be sent, and for answers to be saved.
const TIME_TO_FINISH: Duration = Duration::from_secs(5);
const TIME_TO_REFUSE: Duration = Duration::from_secs(1);
const TIME_TO_SAVE: Duration = Duration::from_secs(3);
const TIDY_INTERVAL: Duration = Duration::from_secs(60);

/// A relay that is listening, and will answer once it runs.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    room: Room,
    router: Router,
    relay: Arc<Relay>,
}

/// What every request can see.
struct Relay {
    offers: Vec<Arc<Offer>>,
    access: Access,
    texts: admission::Texts,
    clients: Clients,
    /// The rate of questions to models.
    questions: Rate,
    /// None if the relay collects no codes.
    classes: Option<Arc<Classes>>,
    max_batch: usize,
    takes_own_data: bool,
    deadline: Duration,
    /// Cancelled when a shutdown can wait for open requests no longer.
    out_of_time: CancellationToken,
}

impl Server {
    /// Checks the settings and takes the port. No model loads yet. `site` gets every path outside `/api/`.
    pub async fn bind(options: ServeOptions, site: Router) -> Result<Self, Error> {
        let options = options.resolve()?;
        options.check_budget()?;
        let wanted = SocketAddr::new(options.listen_address()?, options.port.unwrap_or(DEFAULT_PORT));
        let room = options.max_connections.map_or_else(Room::as_large_as_allowed, Room::new);
        let relay = Arc::new(Relay::new(options).await?);

        let failed = |error: std::io::Error| Error::Listen { address: wanted.to_string(), reason: error.to_string() };
        let listener = listener::bind(wanted).map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        let router = layers::around_everything(routes::api(&relay).fallback_service(site), &relay);
        Ok(Self { listener, address, room, router, relay })
    }

    /// An address at which this computer's browser finds the relay, ending in a slash.
    pub fn url(&self) -> String {
        let host = if self.address.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { self.address.ip() };
        format!("http://{}/", SocketAddr::new(host, self.address.port()))
    }

    /// The address and port that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until `shutdown` completes. Open requests then get a few seconds, and answers under way are saved.
    pub async fn run(self, shutdown: impl Future<Output = ()>) {
        let Self { listener, room, router, relay, address } = self;
        tracing::info!(port = address.port(), models = relay.offers.len(), "listening");
        let stopping = CancellationToken::new();
        let mut serving = pin!(listener::serve(listener, room, router, relay.deadline, stopping.clone()));
        tokio::select! {
            () = &mut serving => return,
            () = relay.tidy_forever() => {}
            () = shutdown => {}
        }

        stopping.cancel();
        if timeout(TIME_TO_FINISH, &mut serving).await.is_err() {
            relay.out_of_time.cancel();
            let _ = timeout(TIME_TO_REFUSE, serving).await;
        }
        if timeout(TIME_TO_SAVE, relay.settle()).await.is_err() {
            tracing::warn!("some answers were still under way, and are not saved");
        }
        if let Some(classes) = &relay.classes {
            // It waits for the last write, and restores a file that has just been deleted.
            classes.tidy().await;
        }
        tracing::info!("stopped");
    }
}

impl Relay {
    async fn new(options: ServeOptions) -> Result<Self, Error> {
        let (access, texts) = (Access::new(&options)?, admission::Texts::new(&options)?);
        let takes_own_data = options.own_data.unwrap_or(!options.is_public()?);
        let folder = options.cache.clone().unwrap_or_else(Cache::default_folder);
        let megabytes = options.cache_limit.map_or(DEFAULT_CACHE_MEGABYTES, Into::into);
        let cache = Cache::for_relay(&folder, megabytes, options.drop_paid_answers)?;
        let place = Place::new(&options.class_folder(), &folder);
        let classes = options.collects()?.then(|| Classes::new(place, &options).map(Arc::new)).transpose()?;
        let max_waiting = options.max_waiting.map_or(DEFAULT_MAX_WAITING, Into::into).into();
        let mut offers: Vec<Arc<Offer>> = Vec::new();
        for (role, specs) in [(Role::Language, options.language_specs), (Role::Embedding, options.embedding_specs)] {
            for spec in specs {
                if offers.iter().any(|offer| offer.role == role && offer.spec.name == spec.name) {
                    return Err(Error::Settings(format!("the model \"{}\" is named twice", spec.name)));
                }
                offers.push(Arc::new(Offer::new(spec, role, cache.clone(), max_waiting).await?));
            }
        }
        let rate = options.rate.unwrap_or(DEFAULT_RATE);
        Ok(Self {
            offers,
            access,
            texts,
            takes_own_data,
            clients: Clients::new(options.trusted_proxies.iter().map(|network| network.0).collect()),
            questions: Rate::per_minute(rate),
            classes,
            // A larger batch than the rate could never be paid for.
            max_batch: admission::MAX_BATCH.min(rate.get() as usize),
            deadline: Duration::from_secs(options.deadline.map_or(DEFAULT_DEADLINE_SECONDS, Into::into).into()),
            out_of_time: CancellationToken::new(),
        })
    }

    async fn tidy_forever(&self) {
        loop {
            self.questions.forget_quiet();
            if let Some(classes) = &self.classes {
                classes.tidy().await;
            }
            tokio::time::sleep(TIDY_INTERVAL).await;
        }
    }

    async fn settle(&self) {
        for offer in &self.offers {
            if let Some(backend) = offer.opened() {
                backend.settle().await;
            }
        }
    }
}
