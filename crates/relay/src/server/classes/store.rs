//! Classes and their codes on disk, in SQLite. A code has its place in the order of arrival, and no sender or time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use axum::http::StatusCode;
use classroom::protocol::{Codes, Showing};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use tokio::sync::oneshot;

use crate::CacheError;
use crate::cache::schema;
use crate::cache::schema::Format;
use crate::clock::unix_seconds;
use crate::server::refusal::Refusal;

const FILE_NAME: &str = "classes.sqlite";
const FORMAT: Format = Format {
    mark: *b"SESC",
    version: 1,
    tables: "
        CREATE TABLE classes (
            id TEXT PRIMARY KEY NOT NULL, key_hash BLOB NOT NULL, expires INTEGER NOT NULL, showing INTEGER
        ) STRICT;
        CREATE TABLE codes (
            class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE, position INTEGER NOT NULL, code TEXT NOT NULL,
            PRIMARY KEY (class, position), UNIQUE (class, code)
        ) STRICT, WITHOUT ROWID;",
};
const MAX_CODES: u32 = 20_000;

/// All that is kept of a teacher's key. The key is random and long, so a fast hash is enough.
#[derive(Clone, Copy)]
pub(in crate::server) struct KeyHash([u8; 32]);

impl KeyHash {
    pub fn of(key: &[u8]) -> Self {
        Self(Sha256::digest(key).into())
    }
}

pub(in crate::server) struct Store {
    path: PathBuf,
    /// Apart from the writer, so that a phone's poll never waits for a write.
    reader: parking_lot::Mutex<Connection>,
    /// One thread works through a whole class's codes, with no change of thread between them.
    writer: mpsc::Sender<Job>,
}

type Job = Box<dyn FnOnce(&mut Connection) + Send>;

struct Class {
    key_hash: KeyHash,
    expires: u64,
    showing: Option<u16>,
}

enum Fault {
    NoSuchClass,
    WrongKey,
    TooManyClasses(u16),
    TooManyCodes,
    Disk(rusqlite::Error),
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        Self::Disk(error)
    }
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self, CacheError> {
        let path = folder.join(FILE_NAME);
        let mut connection = schema::open_writer(&path, &FORMAT)?;
        let thorough = connection.execute_batch("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;");
        thorough.map_err(|error| CacheError::from_sqlite(&path, &error))?;
        let (writer, jobs) = mpsc::channel::<Job>();
        std::thread::spawn(move || {
            for job in jobs {
                // A bug fails one request, and leaves the thread to the others.
                let _ = catch_unwind(AssertUnwindSafe(|| job(&mut connection)));
            }
        });
        Ok(Self { reader: schema::open_reader(&path)?.into(), writer, path })
    }

    pub async fn add_class(&self, id: String, key: KeyHash, expires: u64, most: u16) -> Result<(), Refusal> {
        self.in_turn(move |connection| {
            let sql = "INSERT INTO classes SELECT ?1, ?2, ?3, NULL
                       WHERE (SELECT count(*) FROM classes WHERE expires > ?4) < ?5";
            let added = connection.execute(sql, (id, key.0, expires.cast_signed(), now(), most))?;
            if added == 1 { Ok(()) } else { Err(Fault::TooManyClasses(most)) }
        })
        .await
    }

    /// Returns once the code would outlive the process.
    pub async fn add_code(&self, id: String, code: String) -> Result<(), Refusal> {
        self.in_turn(move |connection| {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            find(&transaction, &id)?;
            if transaction.prepare_cached("SELECT 1 FROM codes WHERE class = ?1 AND code = ?2")?.exists((&id, &code))? {
                return Ok(());
            }
            let last = "SELECT coalesce(max(position), 0) FROM codes WHERE class = ?1";
            let count: u32 = transaction.prepare_cached(last)?.query_row([&id], |row| row.get(0))?;
            if count >= MAX_CODES {
                return Err(Fault::TooManyCodes);
            }
            transaction.prepare_cached("INSERT INTO codes VALUES (?1, ?2, ?3)")?.execute((&id, count + 1, &code))?;
            Ok(transaction.commit()?)
        })
        .await
    }

    /// All but the first `after` codes.
    pub async fn codes(&self, id: String, key: KeyHash, after: u64) -> Result<Codes, Refusal> {
        self.in_turn(move |connection| {
            let class = unlock(connection, &id, key)?;
            let sql = "SELECT code FROM codes WHERE class = ?1 AND position > ?2 ORDER BY position";
            let mut select = connection.prepare_cached(sql)?;
            let rows = select.query_map((&id, i64::try_from(after).unwrap_or(i64::MAX)), |row| row.get(0))?;
            let codes: Vec<String> = rows.collect::<Result<_, _>>()?;
            let next = after + codes.len() as u64;
            Ok(Codes::new(codes, next, class.expires))
        })
        .await
    }

    /// One row takes microseconds, which is less than a change of thread.
    pub fn showing(&self, id: &str) -> Result<Showing, Refusal> {
        let class = find(&self.reader.lock(), id).map_err(|fault| self.explain(fault))?;
        Ok(Showing::new(class.showing))
    }

    pub async fn show(&self, id: String, key: KeyHash, item: Option<u16>) -> Result<(), Refusal> {
        self.in_turn(move |connection| {
            unlock(connection, &id, key)?;
            connection.execute("UPDATE classes SET showing = ?2 WHERE id = ?1", (&id, item))?;
            Ok(())
        })
        .await
    }

    pub async fn delete(&self, id: String, key: KeyHash) -> Result<(), Refusal> {
        self.in_turn(move |connection| {
            unlock(connection, &id, key)?;
            erase(connection, "DELETE FROM classes WHERE id = ?1", id)
        })
        .await
    }

    pub async fn delete_expired(&self) -> Result<(), Refusal> {
        self.in_turn(|connection| erase(connection, "DELETE FROM classes WHERE expires <= ?1", now())).await
    }

    async fn in_turn<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connection) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (reply, done) = oneshot::channel();
        self.writer.send(Box::new(move |connection| drop(reply.send(work(connection))))).map_err(Refusal::failure)?;
        done.await.map_err(Refusal::failure)?.map_err(|fault| self.explain(fault))
    }

    fn explain(&self, fault: Fault) -> Refusal {
        match fault {
            Fault::NoSuchClass => Refusal::new(
                StatusCode::NOT_FOUND,
                "This relay has no such class. It may have expired, or its teacher may have deleted it.",
            ),
            Fault::WrongKey => Refusal::new(StatusCode::FORBIDDEN, "Only the teacher's key to this class can do that."),
            Fault::TooManyClasses(most) => Refusal::new(
                StatusCode::CONFLICT,
                format!(
                    "This relay holds as many classes as it may ({most}). Delete one, or ask its operator to raise \
                     --max-classes."
                ),
            ),
            Fault::TooManyCodes => {
                Refusal::new(StatusCode::CONFLICT, format!("This class is full: it has {MAX_CODES} codes."))
            }
            Fault::Disk(error) => {
                tracing::warn!(error = %CacheError::from_sqlite(&self.path, &error), "the classes cannot be used");
                Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "The relay cannot use its disk. Its log says why.")
            }
        }
    }
}

fn now() -> i64 {
    unix_seconds().cast_signed()
}

fn find(connection: &Connection, id: &str) -> Result<Class, Fault> {
    let sql = "SELECT key_hash, expires, showing FROM classes WHERE id = ?1 AND expires > ?2";
    let found = connection.prepare_cached(sql)?.query_row((id, now()), |row| row.try_into()).optional()?;
    let (key_hash, expires, showing): (_, i64, _) = found.ok_or(Fault::NoSuchClass)?;
    Ok(Class { key_hash: KeyHash(key_hash), expires: expires.cast_unsigned(), showing })
}

fn unlock(connection: &Connection, id: &str, key: KeyHash) -> Result<Class, Fault> {
    let class = find(connection, id)?;
    if class.key_hash.0.ct_eq(&key.0).into() { Ok(class) } else { Err(Fault::WrongKey) }
}

/// Deletes, and empties the write-ahead log, which would still hold the codes.
fn erase(connection: &Connection, sql: &str, value: impl rusqlite::ToSql) -> Result<(), Fault> {
    if connection.execute(sql, [value])? > 0 {
        connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE);")?;
    }
    Ok(())
}
