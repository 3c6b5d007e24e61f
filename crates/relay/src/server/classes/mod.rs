//! The classes whose result codes the relay collects.

mod store;

use std::num::NonZeroU32;
use std::path::Path;

use classroom::Answers;
use classroom::protocol::Opened;
use governor::Quota;

use super::ServeOptions;
use super::clients::Rate;
use super::refusal::Refusal;
use crate::Error;
use crate::clock::{DAY_SECONDS, unix_seconds};
pub(super) use store::KeyHash;
use store::Store;

const DEFAULT_DAYS: u16 = 30;
const DEFAULT_MAX_CLASSES: u16 = 200;
/// Enough for 2,000 phones behind one address, each sending a request a second.
const REQUESTS_A_MINUTE: NonZeroU32 = NonZeroU32::new(120_000).expect("it is not zero");
const OPENINGS_AN_HOUR: NonZeroU32 = NonZeroU32::new(20).expect("it is not zero");
/// Five bytes make eight characters.
const ID_BYTES: usize = 5;
const KEY_BYTES: usize = 20;

pub(super) struct Classes {
    pub store: Store,
    pub openings: Rate,
    /// Phones that ask what is showing. They have a rate of their own, so that they cannot keep a code out.
    pub polls: Rate,
    pub other_requests: Rate,
    days: u16,
    max_classes: u16,
}

impl Classes {
    pub fn new(folder: &Path, options: &ServeOptions) -> Result<Self, Error> {
        let too_many = "Too many classes were opened from your address.";
        Ok(Self {
            store: Store::open(folder)?,
            openings: Rate::new(Quota::per_hour(OPENINGS_AN_HOUR), too_many),
            polls: Rate::per_minute(REQUESTS_A_MINUTE),
            other_requests: Rate::per_minute(REQUESTS_A_MINUTE),
            days: options.class_days.map_or(DEFAULT_DAYS, Into::into),
            max_classes: options.max_classes.map_or(DEFAULT_MAX_CLASSES, Into::into),
        })
    }

    pub async fn open(&self) -> Result<Opened, Refusal> {
        let (id, key) = (random_text::<ID_BYTES>()?, random_text::<KEY_BYTES>()?);
        let expires = unix_seconds() + u64::from(self.days) * DAY_SECONDS;
        self.store.add_class(id.clone(), KeyHash::of(key.as_bytes()), expires, self.max_classes).await?;
        Ok(Opened::new(id, key, expires))
    }

    pub async fn hand_in(&self, id: String, code: &str) -> Result<(), Refusal> {
        self.store.add_code(id, canonical_code(code)?).await
    }

    /// Deletes the expired classes, and forgets quiet clients.
    pub async fn tidy(&self) {
        [&self.openings, &self.polls, &self.other_requests].into_iter().for_each(Rate::forget_quiet);
        // A failure is logged, and the next round tries again.
        let _ = self.store.delete_expired().await;
    }
}

/// Only what a code holds is kept, so nothing else that a sender writes can reach the disk.
fn canonical_code(text: &str) -> Result<String, Refusal> {
    let result =
        text.parse::<Answers>().map_err(|error| Refusal::bad_request(format!("The code was not taken: {error}.")))?;
    Ok(result.to_string())
}

/// Lower-case letters and digits.
fn random_text<const BYTES: usize>() -> Result<String, Refusal> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(Refusal::failure)?;
    Ok(data_encoding::BASE32_DNSSEC.encode(&bytes))
}
