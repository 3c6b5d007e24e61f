//! Computes each value once: it comes from the cache, from identical work in flight, or from new work.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{BoxFuture, Shared};
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::task::TaskTracker;

use crate::cache::{Key, Stored};
use crate::{Cache, Error};

/// After a failure, how long the requests already sent may take to be saved.
const GRACE: Duration = Duration::from_secs(30);

/// Something costly that maps inputs to values.
pub(crate) trait Source: Send + Sync + 'static {
    type Input: Clone + Send + Sync + 'static;
    type Value: Stored;

    fn key(&self, input: &Self::Input) -> Key;

    /// Where else a value may be, the best first.
    fn other_keys(&self, _input: &Self::Input) -> Vec<OtherKey<Self::Value>> {
        Vec::new()
    }
    /// Splits distinct inputs into the batches in which they are computed, whatever is cached.
    fn batches(&self, inputs: Vec<Self::Input>) -> Vec<Vec<Self::Input>>;
    /// One value for each input, in order.
    fn compute(&self, batch: Vec<Self::Input>) -> impl Future<Output = Result<Vec<Fresh<Self::Value>>, Error>> + Send;
}

/// A key whose value counts only if it passes a test.
pub(crate) struct OtherKey<V> {
    pub key: Key,
    pub counts: fn(&V) -> bool,
}

/// Every key under which each of some inputs may have its value.
struct Search<V>(Vec<Vec<OtherKey<V>>>);

impl<V> Search<V> {
    fn of<'a, S: Source<Value = V>>(source: &S, inputs: impl IntoIterator<Item = &'a S::Input>) -> Self {
        let mut places = Vec::new();
        for input in inputs {
            let mut keys = vec![OtherKey { key: source.key(input), counts: |_| true }];
            keys.extend(source.other_keys(input));
            places.push(keys);
        }
        Self(places)
    }

    fn keys(&self) -> Vec<Key> {
        self.0.iter().flatten().map(|place| place.key).collect()
    }

    /// Each input's value, from what the cache holds under [`Self::keys`].
    fn choose(&self, held: Vec<Option<V>>) -> Vec<Option<V>> {
        let (mut held, mut values) = (held.into_iter(), Vec::new());
        for places in &self.0 {
            let mut best = None;
            for (place, value) in places.iter().zip(held.by_ref()) {
                best = best.or(value.filter(place.counts));
            }
            values.push(best);
        }
        values
    }
}

/// A value that was just computed.
pub(crate) struct Fresh<V> {
    pub value: V,
    /// False when asking again might give a better one.
    pub keep: bool,
}

impl<V> Fresh<V> {
    pub fn lasting(value: V) -> Self {
        Self { value, keep: true }
    }

    pub fn passing(value: V) -> Self {
        Self { value, keep: false }
    }
}

/// How many batches may be under way.
#[derive(Clone)]
pub(crate) struct Pace {
    /// For one caller.
    pub each: usize,
    /// For all callers together.
    pub places: Arc<Semaphore>,
}

type Values<V> = HashMap<Key, V>;
type Flight<V> = Shared<BoxFuture<'static, Result<Arc<Values<V>>, Error>>>;

pub(crate) struct Memo<S: Source> {
    source: S,
    cache: Cache,
    pace: Pace,
    tasks: TaskTracker,
    in_flight: Mutex<HashMap<Key, Flight<S::Value>>>,
}

impl<S: Source> Memo<S> {
    pub fn new(source: S, cache: Cache, pace: Pace, tasks: TaskTracker) -> Arc<Self> {
        Arc::new(Self { source, cache, pace, tasks, in_flight: Mutex::default() })
    }

    /// The number of distinct inputs that are not cached.
    pub fn uncached(&self, inputs: &[S::Input]) -> Result<usize, Error> {
        let search = Search::of(&self.source, inputs);
        let held = search.choose(self.cache.load(&search.keys())?);
        let open = self.keys(inputs).into_iter().zip(held).filter(|(_, value)| value.is_none());
        Ok(open.map(|(key, _)| key).collect::<HashSet<_>>().len())
    }

    pub async fn cached(&self, inputs: &[S::Input]) -> Result<Vec<Option<S::Value>>, Error> {
        let search = Search::of(&self.source, inputs);
        Ok(search.choose(self.cache.look_up(search.keys()).await?))
    }

    /// One value for each input, in order. `on_progress` gets the number of inputs that have theirs.
    pub async fn gather(
        self: &Arc<Self>,
        inputs: &[S::Input],
        mut on_progress: impl FnMut(usize),
    ) -> Result<Vec<S::Value>, Error> {
        let keys = self.keys(inputs);
        let (mut values, mut copies, mut distinct) = (Values::new(), HashMap::<Key, usize>::new(), Vec::new());
        for ((&key, input), cached) in keys.iter().zip(inputs).zip(self.cached(inputs).await?) {
            let count = copies.entry(key).or_default();
            if *count == 0 {
                distinct.push(input.clone());
                values.extend(cached.map(|value| (key, value)));
            }
            *count += 1;
        }
        let mut done = values.keys().map(|key| copies[key]).sum();
        on_progress(done);

        let mut waiting = self.uncached_batches(distinct, &values).into_iter();
        // The first batch goes alone, as a test of the service and the settings.
        let mut running = FuturesUnordered::new();
        running.extend(waiting.next().map(|batch| self.obtain(batch)));
        while let Some(result) = running.next().await {
            match result {
                Ok(batch) => {
                    done += batch.keys().map(|key| copies[key]).sum::<usize>();
                    values.extend(batch);
                    on_progress(done);
                }
                Err(error) => {
                    let _ = tokio::time::timeout(GRACE, running.count()).await;
                    return Err(error);
                }
            }
            while running.len() < self.pace.each
                && let Some(batch) = waiting.next()
            {
                running.push(self.obtain(batch));
            }
        }
        Ok(keys.iter().map(|key| values[key].clone()).collect())
    }

    fn keys(&self, inputs: &[S::Input]) -> Vec<Key> {
        inputs.iter().map(|input| self.source.key(input)).collect()
    }

    /// Batches are cut before the cached inputs leave them, so a resumed run has the batches of an unbroken one.
    fn uncached_batches(&self, distinct: Vec<S::Input>, cached: &Values<S::Value>) -> Vec<Vec<(Key, S::Input)>> {
        let uncached = |batch: Vec<S::Input>| -> Vec<_> {
            let keyed = batch.into_iter().map(|input| (self.source.key(&input), input));
            keyed.filter(|(key, _)| !cached.contains_key(key)).collect()
        };
        self.source.batches(distinct).into_iter().map(uncached).filter(|batch| !batch.is_empty()).collect()
    }

    async fn obtain(self: &Arc<Self>, batch: Vec<(Key, S::Input)>) -> Result<Values<S::Value>, Error> {
        let keys: Vec<Key> = batch.iter().map(|(key, _)| *key).collect();
        let flights = match self.flights_of(&keys) {
            Some(flights) => flights,
            // Work starts only once it has a place, so a caller who leaves the queue leaves nothing behind.
            None => self.launch(batch, self.pace.places.clone().acquire_owned().await.map_err(|_| Error::Stopped)?),
        };
        let mut values = Values::new();
        for (key, flight) in keys.into_iter().zip(flights) {
            values.insert(key, flight.await?.get(&key).ok_or(Error::Stopped)?.clone());
        }
        Ok(values)
    }

    fn flights_of(&self, keys: &[Key]) -> Option<Vec<Flight<S::Value>>> {
        let in_flight = self.in_flight.lock();
        keys.iter().map(|key| in_flight.get(key).cloned()).collect()
    }

    /// Starts whatever is not yet in flight, as a task of its own that saves its values even if the caller leaves.
    fn launch(self: &Arc<Self>, batch: Vec<(Key, S::Input)>, place: OwnedSemaphorePermit) -> Vec<Flight<S::Value>> {
        let (sender, receiver) = tokio::sync::oneshot::channel();
        let flight: Flight<S::Value> = receiver.map(|sent| sent.unwrap_or(Err(Error::Stopped))).boxed().shared();
        let (mut flights, mut new) = (Vec::new(), Vec::new());
        let mut in_flight = self.in_flight.lock();
        for (key, input) in batch {
            let joined = in_flight.entry(key).or_insert_with(|| {
                new.push((key, input));
                flight.clone()
            });
            flights.push(joined.clone());
        }
        drop(in_flight);

        let claim = Claim { memo: self.clone(), keys: new.iter().map(|(key, _)| *key).collect(), _place: place };
        if !new.is_empty() {
            self.tasks.spawn(async move {
                let result = claim.memo.compute_and_save(new).await;
                drop(claim);
                let _ = sender.send(result.map(Arc::new));
            });
        }
        flights
    }

    async fn compute_and_save(&self, batch: Vec<(Key, S::Input)>) -> Result<Values<S::Value>, Error> {
        // Another caller or process may have saved these since they were first looked up.
        let search = Search::of(&self.source, batch.iter().map(|(_, input)| input));
        let look_again = move |cache: &Cache| -> Result<_, Error> {
            cache.catch_up()?;
            Ok(search.choose(cache.load(&search.keys())?))
        };
        let (mut values, mut keys, mut inputs) = (Values::new(), Vec::new(), Vec::new());
        for ((key, input), cached) in batch.into_iter().zip(self.cache.run(look_again).await?) {
            if let Some(value) = cached {
                values.insert(key, value);
            } else {
                keys.push(key);
                inputs.push(input);
            }
        }
        if inputs.is_empty() {
            return Ok(values);
        }

        self.cache.run(Cache::make_room).await?;
        let mut lasting = Vec::new();
        for (key, Fresh { value, keep }) in keys.into_iter().zip(self.source.compute(inputs).await?) {
            if keep {
                lasting.push((key, value));
            } else {
                values.insert(key, value);
            }
        }
        let keys: Vec<Key> = lasting.iter().map(|(key, _)| *key).collect();
        values.extend(keys.into_iter().zip(self.cache.run(move |cache| cache.store(&lasting)).await?));
        Ok(values)
    }
}

/// Frees a batch's keys and its place, however its task ends.
struct Claim<S: Source> {
    memo: Arc<Memo<S>>,
    keys: Vec<Key>,
    _place: OwnedSemaphorePermit,
}

impl<S: Source> Drop for Claim<S> {
    fn drop(&mut self) {
        let mut in_flight = self.memo.in_flight.lock();
        for key in &self.keys {
            in_flight.remove(key);
        }
    }
}
