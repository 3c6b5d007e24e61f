//! Opens one of the relay's SQLite files, creating it or checking its format.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use backon::{BlockingRetryable, ConstantBuilder};
use rusqlite::{Connection, TransactionBehavior};

use super::CacheError;

const BUSY_TIMEOUT: Duration = Duration::from_secs(15);

/// What one kind of file holds.
pub(crate) struct Format {
    /// Tells the file from any other SQLite database.
    pub mark: [u8; 4],
    pub version: i32,
    pub tables: &'static str,
}

impl Format {
    /// `None` for a file that is still empty.
    pub fn version_in(&self, connection: &Connection, path: &Path) -> Result<Option<i32>, CacheError> {
        let header = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                      FROM pragma_application_id, pragma_user_version";
        let (id, version, objects): (i32, i32, i32) = connection
            .query_row(header, [], |row| row.try_into())
            .map_err(|error| CacheError::from_sqlite(path, &error))?;
        match (id, version) {
            (0, 0) if objects == 0 => Ok(None),
            _ if id != i32::from_be_bytes(self.mark) || version < 1 => Err(CacheError::Corrupt(path.to_owned())),
            _ if version > self.version => Err(CacheError::Newer { path: path.to_owned(), version }),
            _ => Ok(Some(version)),
        }
    }

    pub fn stamp(&self, connection: &Connection) -> rusqlite::Result<()> {
        connection.pragma_update(None, "application_id", i32::from_be_bytes(self.mark))?;
        connection.pragma_update(None, "user_version", self.version)
    }
}

pub(crate) fn create_folder_of(path: &Path) -> Result<(), CacheError> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(|error| match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => CacheError::Full(path.to_owned()),
        _ => CacheError::ReadOnly(path.to_owned()),
    })
}

/// Keeps every other program out. A write-ahead log then needs no index beside it, and so no room on the disk.
pub(crate) fn open_alone(path: &Path) -> Result<Connection, CacheError> {
    let connection = open_reader(path)?;
    let taken = connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE; SELECT count(*) FROM sqlite_schema;");
    taken.map_err(|error| CacheError::from_sqlite(path, &error))?;
    Ok(connection)
}

pub(crate) fn open_reader(path: &Path) -> Result<Connection, CacheError> {
    let open = || {
        let connection = Connection::open(path)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        Ok(connection)
    };
    open().map_err(|error| CacheError::from_sqlite(path, &error))
}

pub(crate) fn open_writer(path: &Path, format: &Format) -> Result<Connection, CacheError> {
    let failed = |error| CacheError::from_sqlite(path, &error);
    let mut connection = open_reader(path)?;

    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failed)?;
    if format.version_in(&transaction, path)?.is_none() {
        transaction.execute_batch(format.tables).map_err(failed)?;
    }
    // Written every time: it shows that the cache can be written before anything is paid for.
    format.stamp(&transaction).map_err(failed)?;
    transaction.commit().map_err(failed)?;

    // With a write-ahead log, readers never wait and a commit survives the death of the process. SQLite does not
    // apply the busy timeout to this switch, at which two new processes can meet.
    (|| connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;").map_err(failed))
        .retry(ConstantBuilder::new().with_delay(Duration::from_millis(20)).with_jitter().with_max_times(100))
        .when(|error| matches!(error, CacheError::Locked(_)))
        .call()?;
    Ok(connection)
}
