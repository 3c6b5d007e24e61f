//! The classes that live on the relay. Their rules are the `classroom` crate's.

mod fault;
mod file;
mod rows;
mod store;
mod student;
mod teacher;
mod watch;

use std::num::NonZeroU32;
use std::sync::Arc;

use classroom::class::Showing;
use classroom::protocol::{Changes, Codes, Described, News, Opened, Progress, Receipt};
use governor::Quota;
use parking_lot::Mutex;

use self::fault::Fault;
pub(super) use self::file::Place;
use self::rows::Class;
pub(super) use self::rows::KeyHash;
use self::store::Store;
use self::watch::Watch;
use super::ServeOptions;
use super::clients::{Client, Rate};
use super::refusal::Refusal;
use crate::Error;
use crate::clock::{DAY_SECONDS, unix_seconds};

const DEFAULT_DAYS: u16 = 30;
const DEFAULT_MAX_CLASSES: u16 = 200;
/// Enough for 2,000 phones behind one address, each sending a request a second.
const REQUESTS_A_MINUTE: NonZeroU32 = NonZeroU32::new(120_000).expect("it is not zero");
const OPENINGS_AN_HOUR: NonZeroU32 = NonZeroU32::new(20).expect("it is not zero");
/// Five bytes make eight characters.
const ID_BYTES: usize = 5;
const KEY_BYTES: usize = 20;

pub(super) struct Classes {
    store: Store,
    watch: Arc<Mutex<Watch>>,
    pub openings: Rate,
    /// Phones that ask what is showing. They have a rate of their own, so that they cannot keep a code out.
    pub polls: Rate,
    pub other_requests: Rate,
    days: u16,
    max_classes: u16,
}

impl Classes {
    pub fn new(place: Place, options: &ServeOptions) -> Result<Self, Error> {
        let too_many = "Too many classes were opened from your address.";
        Ok(Self {
            store: Store::open(place)?,
            watch: Arc::new(Mutex::new(Watch::new())),
            openings: Rate::new(Quota::per_hour(OPENINGS_AN_HOUR), too_many),
            polls: Rate::per_minute(REQUESTS_A_MINUTE),
            other_requests: Rate::per_minute(REQUESTS_A_MINUTE),
            days: options.class_days.map_or(DEFAULT_DAYS, Into::into),
            max_classes: options.max_classes.map_or(DEFAULT_MAX_CLASSES, Into::into),
        })
    }

    pub async fn open(&self) -> Result<Opened, Refusal> {
        let opened = Opened {
            id: random_text::<ID_BYTES>()?,
            key: random_text::<KEY_BYTES>()?,
            expires: unix_seconds() + u64::from(self.days) * DAY_SECONDS,
        };
        let (key, most) = (KeyHash::of(opened.key.as_bytes()), self.max_classes);
        let add = move |file: &_| rows::add_class(file, &opened.id, key, opened.expires, most).map(|()| opened.clone());
        self.store.in_turn(add).await
    }

    /// Deletes the expired classes, and forgets quiet clients.
    pub async fn tidy(&self) {
        [&self.openings, &self.polls, &self.other_requests].into_iter().for_each(Rate::forget_quiet);
        self.watch.lock().forget_quiet();
        // A failure is logged, and the next round tries again.
        let _ = self.store.in_turn(rows::delete_expired).await;
    }
}

/// A request about one class, which has been let in.
pub(super) struct Visit {
    pub classes: Arc<Classes>,
    pub id: String,
    pub client: Client,
    pub key: KeyHash,
}

impl Visit {
    async fn with_class<T: Send + 'static>(
        self,
        key: Option<KeyHash>,
        work: impl Fn(Class, &mut Watch) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (id, watch) = (self.id, self.classes.watch.clone());
        let job = move |file: &_| {
            let class = key.map_or_else(|| Class::find(file, &id), |key| Class::unlock(file, &id, key))?;
            work(class, &mut watch.lock())
        };
        self.classes.store.in_turn(job).await
    }

    async fn with_key<T: Send + 'static>(
        self,
        work: impl Fn(Class, &mut Watch) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Refusal> {
        let key = self.key;
        self.with_class(Some(key), work).await
    }

    pub async fn showing(self) -> Result<Showing, Refusal> {
        self.with_class(None, |class, watch| Ok(student::showing(&class, watch))).await
    }

    pub async fn hand_in(self, code: String) -> Result<(), Refusal> {
        let client = self.client;
        self.with_class(None, move |class, watch| student::hand_in(class, watch, client, &code)).await
    }

    pub async fn take_progress(self, progress: Progress) -> Result<Receipt, Refusal> {
        let client = self.client;
        self.with_class(None, move |class, watch| student::take_progress(class, watch, client, &progress)).await
    }

    pub async fn describe(self) -> Result<Described, Refusal> {
        self.with_key(|class, _| Ok(Described { class: class.identity()?, expires: class.expires })).await
    }

    pub async fn exchange(self, changes: Changes) -> Result<News, Refusal> {
        self.with_key(move |class, watch| teacher::exchange(class, watch, &changes)).await
    }

    pub async fn codes(self, after: u64) -> Result<Codes, Refusal> {
        self.with_key(move |class, watch| teacher::codes(&class, watch, after)).await
    }

    pub async fn show(self, item: Option<u16>) -> Result<Showing, Refusal> {
        self.with_key(move |class, watch| teacher::show(class, watch, item)).await
    }

    pub async fn delete(self, after: Option<u64>) -> Result<(), Refusal> {
        self.with_key(move |class, _| teacher::delete(class, after)).await
    }
}

/// Lower-case letters and digits.
fn random_text<const BYTES: usize>() -> Result<String, Refusal> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(Refusal::failure)?;
    Ok(data_encoding::BASE32_DNSSEC.encode(&bytes))
}
