//! Keeps a relay's cache within its size. Unless told otherwise, it drops only what it got itself from a free model.

use rusqlite::{Connection, OptionalExtension, TransactionBehavior};

use super::{Cache, CacheError};

/// The entries that cost nothing, oldest first. A program that knows nothing of this table can still use the cache,
/// and whatever it adds counts as paid for.
const TABLE: &str = "CREATE TABLE IF NOT EXISTS free_entries (position INTEGER PRIMARY KEY, key BLOB NOT NULL) STRICT";
/// Few enough that another process never waits long to write.
const DROPS_AT_A_TIME: usize = 1_000;

#[derive(Clone, Copy)]
pub(super) struct Limit {
    megabytes: u32,
    drops_paid: bool,
    /// Whether what is saved through this handle costs nothing to ask again.
    is_free: bool,
}

enum Outcome {
    Fits,
    NothingToDrop,
}

impl Cache {
    pub(super) fn limited(self, megabytes: u32, drops_paid: bool) -> Result<Self, CacheError> {
        self.shared.writer.lock().connection.execute_batch(TABLE).map_err(|error| self.explain(&error))?;
        Ok(Self { limit: Some(Limit { megabytes, drops_paid, is_free: false }), ..self })
    }

    pub(crate) fn for_free_model(self) -> Self {
        Self { limit: self.limit.map(|limit| Limit { is_free: true, ..limit }), ..self }
    }

    pub(super) fn saves_free_entries(&self) -> bool {
        self.limit.is_some_and(|limit| limit.is_free)
    }

    /// Called before new work, so that an answer that has been paid for is always saved. A free model goes on
    /// answering when there is no room, and its answers last until the next call.
    pub(crate) fn make_room(&self) -> Result<(), CacheError> {
        let Some(limit) = self.limit else { return Ok(()) };
        loop {
            let outcome = limit.drop_some(&mut self.shared.writer.lock().connection);
            match outcome.map_err(|error| self.explain(&error))? {
                None => {}
                Some(Outcome::NothingToDrop) if !limit.is_free => {
                    return Err(CacheError::AtLimit { path: self.path().to_owned(), megabytes: limit.megabytes });
                }
                Some(_) => return Ok(()),
            }
        }
    }
}

impl Limit {
    /// None if there is more to drop.
    fn drop_some(self, connection: &mut Connection) -> rusqlite::Result<Option<Outcome>> {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut outcome = None;
        for _ in 0..DROPS_AT_A_TIME {
            if bytes_in_use(&transaction)? <= i64::from(self.megabytes) * 1_000_000 {
                outcome = Some(Outcome::Fits);
                break;
            }
            if !self.drop_oldest(&transaction)? {
                outcome = Some(Outcome::NothingToDrop);
                break;
            }
        }
        transaction.commit()?;
        Ok(outcome)
    }

    fn drop_oldest(self, connection: &Connection) -> rusqlite::Result<bool> {
        let free = "DELETE FROM free_entries WHERE position = (SELECT min(position) FROM free_entries) RETURNING key";
        let key: Option<[u8; 32]> = connection.prepare_cached(free)?.query_row([], |row| row.get(0)).optional()?;
        if let Some(key) = key {
            connection.prepare_cached("DELETE FROM entries WHERE key = ?1")?.execute([key])?;
            return Ok(true);
        }
        let any = "DELETE FROM entries WHERE rowid = (SELECT min(rowid) FROM entries)";
        Ok(self.drops_paid && connection.prepare_cached(any)?.execute([])? == 1)
    }
}

/// Call it before the entry is saved. One that is there already may have been paid for, and is not listed.
pub(super) fn list_as_free(connection: &Connection, key: [u8; 32]) -> rusqlite::Result<()> {
    let sql = "INSERT INTO free_entries (key) SELECT ?1 WHERE NOT EXISTS (SELECT 1 FROM entries WHERE key = ?1)";
    connection.prepare_cached(sql)?.execute([key]).map(drop)
}

/// The file never shrinks, but its empty pages are used again.
fn bytes_in_use(connection: &Connection) -> rusqlite::Result<i64> {
    let sql = "SELECT (page_count - freelist_count) * page_size
               FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    connection.prepare_cached(sql)?.query_row([], |row| row.get(0))
}
