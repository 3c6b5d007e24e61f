//! Opens the cache's file, creating it or checking its format.

use std::path::Path;
use std::time::Duration;

use backon::{BlockingRetryable, ConstantBuilder};
use rusqlite::{Connection, TransactionBehavior};

use super::CacheError;

/// "SESA", which tells our file from any other SQLite database.
const APPLICATION_ID: i32 = 0x5345_5341;
const VERSION: i32 = 1;
const TABLES: &str = "
    CREATE TABLE entries (key BLOB PRIMARY KEY NOT NULL, value BLOB NOT NULL) STRICT;
    CREATE TABLE spending (day INTEGER PRIMARY KEY, requests INTEGER NOT NULL) STRICT;";
const BUSY_TIMEOUT: Duration = Duration::from_secs(15);

pub(super) fn open_reader(path: &Path) -> Result<Connection, CacheError> {
    let open = || {
        let connection = Connection::open(path)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        Ok(connection)
    };
    open().map_err(|error| CacheError::from_sqlite(path, &error))
}

pub(super) fn open_writer(path: &Path) -> Result<Connection, CacheError> {
    let failed = |error| CacheError::from_sqlite(path, &error);
    let mut connection = open_reader(path)?;

    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failed)?;
    let header = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                  FROM pragma_application_id, pragma_user_version";
    let (id, version, objects): (i32, i32, i32) =
        transaction.query_row(header, [], |row| row.try_into()).map_err(failed)?;
    match (id, version) {
        (0, 0) if objects == 0 => transaction.execute_batch(TABLES).map_err(failed)?,
        (APPLICATION_ID, VERSION) => {}
        (APPLICATION_ID, version) if version > VERSION => {
            return Err(CacheError::Newer { path: path.to_owned(), version });
        }
        _ => return Err(CacheError::Corrupt(path.to_owned())),
    }
    // Written every time: it shows that the cache can be written before anything is paid for.
    transaction.pragma_update(None, "application_id", APPLICATION_ID).map_err(failed)?;
    transaction.pragma_update(None, "user_version", VERSION).map_err(failed)?;
    transaction.commit().map_err(failed)?;

    // With a write-ahead log, readers never wait and a commit survives the death of the process. SQLite does not
    // apply the busy timeout to this switch, at which two new processes can meet.
    (|| connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;").map_err(failed))
        .retry(ConstantBuilder::new().with_delay(Duration::from_millis(20)).with_jitter().with_max_times(100))
        .when(|error| matches!(error, CacheError::Locked(_)))
        .call()?;
    Ok(connection)
}
