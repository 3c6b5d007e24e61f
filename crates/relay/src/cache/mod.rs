//! Answers and vectors on disk, in SQLite.

mod budget;
mod entry;
mod error;
mod limit;
pub(crate) mod schema;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension, TransactionBehavior};

use crate::Error;
pub(crate) use budget::until_budget_renews;
pub(crate) use entry::{Key, Stored};
pub use error::CacheError;

const FILE_NAME: &str = "answers.sqlite";
const FORMAT: schema::Format = schema::Format {
    mark: *b"SESA",
    version: 1,
    tables: "
        CREATE TABLE entries (key BLOB PRIMARY KEY NOT NULL, value BLOB NOT NULL) STRICT;
        CREATE TABLE spending (day INTEGER PRIMARY KEY, requests INTEGER NOT NULL) STRICT;",
};
const QUICK_LOOK_UP_KEYS: usize = 4;

/// A handle to the cache. Clones share it, and so may other processes.
#[derive(Clone)]
pub struct Cache {
    shared: Arc<Connections>,
    /// Only a relay has one.
    limit: Option<limit::Limit>,
}

struct Connections {
    path: PathBuf,
    /// Apart from the writer, so that a look-up never waits for a write.
    reader: Mutex<Connection>,
    writer: Mutex<Writer>,
}

struct Writer {
    connection: Connection,
    /// Entries that the disk has refused so far. They go first in the next write.
    unsaved: Vec<Entry>,
}

struct Entry {
    key: Key,
    value: Vec<u8>,
    is_free: bool,
}

impl Cache {
    /// `SESAMOID_CACHE`, or else `sesamoid` in the user's cache folder.
    pub fn default_folder() -> PathBuf {
        Self::named_folder().unwrap_or_else(|| dirs::cache_dir().unwrap_or_else(|| ".cache".into()).join("sesamoid"))
    }

    pub(crate) fn named_folder() -> Option<PathBuf> {
        std::env::var_os("SESAMOID_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from)
    }

    /// Opens the cache in `folder`, creating both if need be, and checks that it can be written.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::writable(folder.as_ref().join(FILE_NAME))?)
    }

    /// On a full disk a relay still gives the answers that it has, and asks for no new ones.
    pub(crate) fn for_relay(folder: &Path, megabytes: u32, drops_paid: bool) -> Result<Self, CacheError> {
        let path = folder.join(FILE_NAME);
        match Self::writable(path.clone()).and_then(|cache| cache.limited(megabytes, drops_paid)) {
            Err(error) if error.may_be_full() => {
                tracing::warn!(%error, "only cached answers will be given; restart the relay when there is room");
                let cache = Self::read_only(path)?.limited(megabytes, drops_paid)?;
                // The limit is checked before any new work, by a write, which now fails.
                let closed = cache.shared.writer.lock().connection.execute_batch("PRAGMA query_only = ON");
                closed.map_err(|error| cache.explain(&error))?;
                Ok(cache)
            }
            opened => opened,
        }
    }

    fn writable(path: PathBuf) -> Result<Self, CacheError> {
        schema::create_folder_of(&path)?;
        let writer = schema::open_writer(&path, &FORMAT)?;
        Ok(Self::of(schema::open_reader(&path)?, writer, path))
    }

    /// Its writer is an empty cache in memory, as is its reader if the file holds nothing.
    fn read_only(path: PathBuf) -> Result<Self, CacheError> {
        let empty = || schema::open_writer(Path::new(":memory:"), &FORMAT);
        let file = schema::open_alone(&path).ok().filter(|file| matches!(FORMAT.version_in(file, &path), Ok(Some(_))));
        Ok(Self::of(file.map_or_else(empty, Ok)?, empty()?, path))
    }

    fn of(reader: Connection, writer: Connection, path: PathBuf) -> Self {
        let writer = Mutex::new(Writer { connection: writer, unsaved: Vec::new() });
        Self { shared: Arc::new(Connections { path, reader: Mutex::new(reader), writer }), limit: None }
    }

    /// The database file.
    pub fn path(&self) -> &Path {
        &self.shared.path
    }

    /// Makes SQLite report a full disk past this many pages, for tests.
    #[doc(hidden)]
    pub fn limit_pages(&self, pages: u32) -> Result<(), CacheError> {
        let limited = self.shared.writer.lock().connection.pragma_update(None, "max_page_count", pages);
        limited.map_err(|error| self.explain(&error))
    }

    /// Runs `work` where it may block.
    pub(crate) async fn run<T: Send + 'static, E: Into<Error> + Send + 'static>(
        &self,
        work: impl FnOnce(&Self) -> Result<T, E> + Send + 'static,
    ) -> Result<T, Error> {
        let cache = self.clone();
        tokio::task::spawn_blocking(move || work(&cache)).await.map_err(|_| Error::Stopped)?.map_err(Into::into)
    }

    /// [`Cache::load`] for async callers. A few keys take microseconds, which is less than a change of thread.
    pub(crate) async fn look_up<V: Stored>(&self, keys: Vec<Key>) -> Result<Vec<Option<V>>, Error> {
        if keys.len() <= QUICK_LOOK_UP_KEYS {
            return Ok(self.load(&keys)?);
        }
        self.run(move |cache| cache.load(&keys)).await
    }

    pub(crate) fn load<V: Stored>(&self, keys: &[Key]) -> Result<Vec<Option<V>>, CacheError> {
        let read = || -> rusqlite::Result<Vec<Option<Vec<u8>>>> {
            let mut reader = self.shared.reader.lock();
            let transaction = reader.transaction()?;
            let mut select = transaction.prepare_cached("SELECT value FROM entries WHERE key = ?1")?;
            keys.iter().map(|key| select.query_row([key.0], |row| row.get(0)).optional()).collect()
        };
        let found = read().map_err(|error| self.explain(&error))?;
        found.iter().map(|bytes| bytes.as_deref().map(|bytes| self.decode(bytes)).transpose()).collect()
    }

    /// Saves the entries together, and returns what the cache then holds: where another process came first, its
    /// value stands, so that every run agrees with the cache.
    pub(crate) fn store<V: Stored>(&self, entries: &[(Key, V)]) -> Result<Vec<V>, Error> {
        let mut writer = self.shared.writer.lock();
        let (earlier, is_free) = (writer.unsaved.len(), self.saves_free_entries());
        writer.unsaved.extend(entries.iter().map(|(key, value)| Entry { key: *key, value: value.encode(), is_free }));
        let held = self.write(&mut writer)?;
        Ok(held[earlier..].iter().map(|bytes| self.decode(bytes)).collect::<Result<_, _>>()?)
    }

    /// Saves what the disk refused earlier. Called before new work, so that nothing more is paid for until it can be kept.
    pub(crate) fn catch_up(&self) -> Result<(), Error> {
        self.write(&mut self.shared.writer.lock()).map(drop)
    }

    fn write(&self, writer: &mut Writer) -> Result<Vec<Vec<u8>>, Error> {
        let count = writer.unsaved.len();
        writer.write_unsaved().map_err(|error| Error::Unsaved { count, cause: self.explain(&error) })
    }

    fn decode<V: Stored>(&self, bytes: &[u8]) -> Result<V, CacheError> {
        V::decode(bytes).ok_or_else(|| CacheError::Corrupt(self.shared.path.clone()))
    }

    fn explain(&self, error: &rusqlite::Error) -> CacheError {
        CacheError::from_sqlite(&self.shared.path, error)
    }
}

impl Writer {
    fn write_unsaved(&mut self) -> rusqlite::Result<Vec<Vec<u8>>> {
        if self.unsaved.is_empty() {
            return Ok(Vec::new());
        }
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let sql = "INSERT INTO entries VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = value RETURNING value";
        let insert = |Entry { key, value, is_free }: &Entry| {
            if *is_free {
                limit::list_as_free(&transaction, key.0)?;
            }
            transaction.prepare_cached(sql)?.query_row((key.0, value), |row| row.get(0))
        };
        let held = self.unsaved.iter().map(insert).collect::<Result<_, _>>()?;
        transaction.commit()?;
        self.unsaved.clear();
        Ok(held)
    }
}
