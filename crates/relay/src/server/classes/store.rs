//! The one thread that reads and writes the classes. Requests that wait together share one write to the disk.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::fault::Fault;
use super::file::Place;
use crate::CacheError;
use crate::server::refusal::Refusal;

/// Enough for a hall's taps, and few enough that the first does not wait long for the last.
const BATCH: usize = 256;

pub(super) struct Store(mpsc::Sender<Box<dyn Job>>);

trait Job: Send {
    /// True if it succeeded. It runs again if its batch could not be written.
    fn run(&mut self, file: &Connection) -> bool;
    fn has_disk_fault(&self) -> bool;
    /// `failure` is why what it did could not be written.
    fn reply(self: Box<Self>, failure: Option<rusqlite::Error>);
}

struct Request<T, W> {
    work: W,
    outcome: Option<Result<T, Fault>>,
    reply: oneshot::Sender<Result<T, Fault>>,
}

impl<T: Send, W: FnMut(&Connection) -> Result<T, Fault> + Send> Job for Request<T, W> {
    fn run(&mut self, file: &Connection) -> bool {
        // A bug fails one request, and leaves the thread to the others.
        self.outcome = catch_unwind(AssertUnwindSafe(|| (self.work)(file))).ok();
        matches!(self.outcome, Some(Ok(_)))
    }

    fn has_disk_fault(&self) -> bool {
        matches!(self.outcome, Some(Err(Fault::Disk(_))))
    }

    fn reply(self: Box<Self>, failure: Option<rusqlite::Error>) {
        let outcome = failure.map(|error| Err(Fault::Disk(error))).or(self.outcome);
        if let Some(outcome) = outcome {
            drop(self.reply.send(outcome));
        }
    }
}

struct Writer {
    place: Place,
    file: Connection,
    /// Whether `file` is only a copy in memory, which takes no writes.
    is_copy: bool,
}

impl Store {
    pub fn open(place: Place) -> Result<Self, CacheError> {
        let (file, is_copy) = match place.open() {
            Err(error) if error.may_be_full() => {
                tracing::warn!(%error, "the classes can be read, but nothing can be handed in until there is room");
                (place.open_copy()?, true)
            }
            opened => (opened?, false),
        };
        let mut writer = Writer { place, file, is_copy };
        let (sender, jobs) = mpsc::channel::<Box<dyn Job>>();
        std::thread::spawn(move || {
            while let Ok(first) = jobs.recv() {
                writer.serve([first].into_iter().chain(jobs.try_iter().take(BATCH)).collect());
            }
        });
        Ok(Self(sender))
    }

    /// Returns once all that `work` wrote would survive a power cut. If it fails, it has changed nothing.
    pub async fn in_turn<T: Send + 'static>(
        &self,
        work: impl FnMut(&Connection) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (reply, done) = oneshot::channel();
        self.0.send(Box::new(Request { work, outcome: None, reply })).map_err(Refusal::failure)?;
        Ok(done.await.map_err(Refusal::failure)??)
    }
}

impl Writer {
    fn serve(&mut self, mut batch: Vec<Box<dyn Job>>) {
        if !self.is_copy && !self.place.path.exists() {
            // Until this succeeds, SQLite refuses to write to the file that has gone.
            let restored = self.place.restore(&self.file).and_then(|()| self.reopen());
            tracing::warn!(is_restored = restored.is_ok(), "the classes' file was deleted while the relay ran");
        }
        if matches!(self.transact(&mut batch), Ok(true)) {
            return batch.into_iter().for_each(|job| job.reply(None));
        }
        if self.is_copy {
            // There may be room by now.
            drop(self.reopen());
        }
        // One at a time, those that only read still succeed on a full disk.
        for mut job in batch {
            let failure = self.transact(std::slice::from_mut(&mut job)).err();
            job.reply(failure);
        }
    }

    fn reopen(&mut self) -> Result<(), CacheError> {
        self.file = self.place.open()?;
        self.is_copy = false;
        Ok(())
    }

    /// False if the disk failed one of them. SQLite may then have undone them all, so none is kept.
    fn transact(&mut self, jobs: &mut [Box<dyn Job>]) -> rusqlite::Result<bool> {
        let mut transaction = self.file.transaction()?;
        for job in jobs {
            let savepoint = transaction.savepoint()?;
            if job.run(&savepoint) {
                savepoint.commit()?;
            } else if job.has_disk_fault() {
                return Ok(false);
            }
        }
        transaction.commit().map(|()| true)
    }
}
