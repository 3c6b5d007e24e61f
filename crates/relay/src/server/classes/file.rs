//! `classes.sqlite`: opening it, upgrading it, and moving it out of the cache's folder.
//!
//! It has no write-ahead log, so the one file is whole whenever no write is under way, and opens on a full disk.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use classroom::Answers;
use classroom::class::Person;
use rusqlite::backup::Backup;
use rusqlite::{Connection, TransactionBehavior};

use super::rows::key_of;
use crate::CacheError;
use crate::cache::schema::{self, Format};

const FILE_NAME: &str = "classes.sqlite";
/// The tables of version 1, which every file starts from.
const FORMAT: Format = Format {
    mark: *b"SESC",
    version: 2,
    tables: "
        CREATE TABLE classes (
            id TEXT PRIMARY KEY NOT NULL, key_hash BLOB NOT NULL, expires INTEGER NOT NULL, showing INTEGER
        ) STRICT;
        CREATE TABLE codes (
            class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE, position INTEGER NOT NULL, code TEXT NOT NULL,
            PRIMARY KEY (class, position), UNIQUE (class, code)
        ) STRICT, WITHOUT ROWID;",
};
/// A class's `changes` counts what has happened to its people, and each row's `position` says when it last changed.
const SECOND_VERSION: &str = "
    ALTER TABLE classes ADD COLUMN changes INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE classes ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE classes ADD COLUMN settings TEXT;
    ALTER TABLE classes ADD COLUMN projector TEXT;
    UPDATE classes SET
        changes = (SELECT coalesce(max(position), 0) FROM codes WHERE class = id),
        size = (SELECT count(*) FROM codes WHERE class = id);
    UPDATE classes SET projector = '{\"revision\":1,\"value\":{\"slide\":{\"asking\":' || showing || '},\"is_voting\":true}}';
    ALTER TABLE classes DROP COLUMN showing;
    ALTER TABLE codes ADD COLUMN person BLOB;
    CREATE INDEX codes_by_person ON codes (class, person);
    CREATE TABLE studies (
        class TEXT PRIMARY KEY NOT NULL REFERENCES classes ON DELETE CASCADE, number INTEGER NOT NULL, study TEXT
    ) STRICT;
    CREATE TABLE people (
        class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE, person BLOB NOT NULL, position INTEGER NOT NULL,
        removals INTEGER NOT NULL DEFAULT 0, revision INTEGER, draft TEXT, rush INTEGER,
        PRIMARY KEY (class, person), UNIQUE (class, position)
    ) STRICT, WITHOUT ROWID;";
/// A commit returns only once the disk has it, and what is deleted is overwritten.
const CAREFUL: &str = "PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
                       PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;";

/// Where the classes are, and where an earlier release may have left some.
pub(in crate::server) struct Place {
    pub path: PathBuf,
    earlier: Option<PathBuf>,
}

impl Place {
    pub fn new(folder: &Path, cache: &Path) -> Self {
        let is_same = folder == cache || folder.canonicalize().is_ok_and(|one| cache.canonicalize().ok() == Some(one));
        Self { path: folder.join(FILE_NAME), earlier: (!is_same).then(|| cache.join(FILE_NAME)) }
    }

    /// Writes nothing to a file that is already up to date.
    pub(super) fn open(&self) -> Result<Connection, CacheError> {
        schema::create_folder_of(&self.path)?;
        let mut connection = schema::open_reader(&self.path)?;
        upgrade(&mut connection, &self.path)?;
        connection.execute_batch(CAREFUL).map_err(|error| CacheError::from_sqlite(&self.path, &error))?;
        if let Some(earlier) = self.earlier.as_deref().filter(|earlier| earlier.exists()) {
            move_classes(earlier, &self.path)?;
        }
        Ok(connection)
    }

    /// The classes in memory, to be read while the disk has no room to open or upgrade their file.
    pub(super) fn open_copy(&self) -> Result<Connection, CacheError> {
        let failed = |error| CacheError::from_sqlite(&self.path, &error);
        let has_content = |path: &&PathBuf| path.metadata().is_ok_and(|file| file.len() > 0);
        let mut copy = match self.earlier.iter().chain([&self.path]).find(has_content) {
            Some(path) => copy_of(path)?,
            None => Connection::open_in_memory().map_err(failed)?,
        };
        upgrade(&mut copy, &self.path)?;
        copy.execute_batch("PRAGMA query_only = ON").map_err(failed)?;
        Ok(copy)
    }

    /// Writes the file again from a connection that outlived it, as when its folder has been cleaned.
    pub(super) fn restore(&self, orphan: &Connection) -> Result<(), CacheError> {
        schema::create_folder_of(&self.path)?;
        let mut file = schema::open_reader(&self.path)?;
        let restored = copy(orphan, &mut file).map_err(|error| CacheError::from_sqlite(&self.path, &error));
        // An empty file would pass for a relay with no classes.
        restored.inspect_err(|_| drop(std::fs::remove_file(&self.path)))
    }
}

fn copy(from: &Connection, to: &mut Connection) -> rusqlite::Result<()> {
    Backup::new(from, to)?.run_to_completion(i32::MAX, Duration::from_millis(50), None)
}

fn copy_of(path: &Path) -> Result<Connection, CacheError> {
    let failed = |error| CacheError::from_sqlite(path, &error);
    let file = schema::open_alone(path)?;
    let mut memory = Connection::open_in_memory().map_err(failed)?;
    copy(&file, &mut memory).map_err(failed)?;
    upgrade(&mut memory, path)?;
    Ok(memory)
}

fn upgrade(connection: &mut Connection, path: &Path) -> Result<(), CacheError> {
    let failed = |error| CacheError::from_sqlite(path, &error);
    if FORMAT.version_in(connection, path)? == Some(FORMAT.version) {
        return Ok(());
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failed)?;
    // Another relay may have come first.
    let version = FORMAT.version_in(&transaction, path)?;
    if version.is_none() {
        transaction.execute_batch(FORMAT.tables).map_err(failed)?;
    }
    if version != Some(FORMAT.version) {
        transaction.execute_batch(SECOND_VERSION).and_then(|()| list_people(&transaction)).map_err(failed)?;
    }
    FORMAT.stamp(&transaction).and_then(|()| transaction.commit()).map_err(failed)
}

/// Version 1 knew only codes.
fn list_people(connection: &Connection) -> rusqlite::Result<()> {
    let mut select = connection.prepare("SELECT class, code FROM codes")?;
    let codes: Vec<(String, String)> = select.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
    let mut update = connection.prepare("UPDATE codes SET person = ?3 WHERE class = ?1 AND code = ?2")?;
    for (class, code) in codes {
        let person = code.parse::<Answers>().ok().map(|answers| key_of(Person::of(&answers)));
        update.execute((class, code, person))?;
    }
    connection.execute_batch(
        "INSERT INTO people (class, person, position)
         SELECT class, person, max(position) FROM codes WHERE person IS NOT NULL GROUP BY class, person",
    )
}

/// The old file is deleted only once every code in it has been read back from the new one.
fn move_classes(earlier: &Path, path: &Path) -> Result<(), CacheError> {
    let failed = |error| CacheError::from_sqlite(path, &error);
    let old = copy_of(earlier)?;
    old.execute("ATTACH ?1 AS new", [path.to_string_lossy()]).map_err(failed)?;
    let moving = "
        PRAGMA new.synchronous = EXTRA;
        BEGIN;
        CREATE TABLE moved AS SELECT id FROM main.classes EXCEPT SELECT id FROM new.classes;
        INSERT INTO new.classes SELECT * FROM main.classes WHERE id IN moved;
        INSERT INTO new.studies SELECT * FROM main.studies WHERE class IN moved;
        INSERT INTO new.people SELECT * FROM main.people WHERE class IN moved;
        INSERT INTO new.codes SELECT * FROM main.codes WHERE class IN moved;
        COMMIT;";
    old.execute_batch(moving).map_err(failed)?;
    let lacking = "SELECT count(*) FROM (SELECT class, code FROM main.codes EXCEPT SELECT class, code FROM new.codes)";
    if old.query_row(lacking, [], |row| row.get::<_, i64>(0)).map_err(failed)? > 0 {
        tracing::warn!(path = %earlier.display(), "this file was kept: it has other codes for a class that has moved");
        return Ok(());
    }
    for ending in ["", "-wal", "-shm", "-journal"] {
        match std::fs::remove_file(earlier.with_file_name(format!("{FILE_NAME}{ending}"))) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                tracing::warn!(%error, "the old classes' file remains")
            }
            _ => {}
        }
    }
    tracing::info!(path = %path.display(), "the classes have moved");
    Ok(())
}
