//! One class in SQLite. A person has a place in the order of changes, and no address or time.

use classroom::class::{ClassId, Draft, Person, PersonRecord, Projector, Revised, Settings};
use rusqlite::types::Type;
use rusqlite::{Connection, OptionalExtension, Row};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::fault::Fault;
use crate::clock::unix_seconds;

/// All that is kept of a teacher's key. The key is random and long, so a fast hash is enough.
#[derive(Clone, Copy)]
pub(in crate::server) struct KeyHash([u8; 32]);

impl KeyHash {
    pub fn of(key: &[u8]) -> Self {
        Self(Sha256::digest(key).into())
    }
}

pub(super) fn key_of(Person { class, student, study }: Person) -> Vec<u8> {
    [&class.to_be_bytes()[..], &student.to_be_bytes(), &study.to_be_bytes()].concat()
}

fn person_of([c0, c1, s0, s1, s2, s3, d0, d1, d2, d3]: [u8; 10]) -> Person {
    Person {
        class: u16::from_be_bytes([c0, c1]),
        student: u32::from_be_bytes([s0, s1, s2, s3]),
        study: u32::from_be_bytes([d0, d1, d2, d3]),
    }
}

fn now() -> i64 {
    unix_seconds().cast_signed()
}

fn json_in<T: DeserializeOwned + Default>(row: &Row, column: usize) -> rusqlite::Result<T> {
    let Some(text) = row.get::<_, Option<String>>(column)? else { return Ok(T::default()) };
    serde_json::from_str(&text)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, Type::Text, error.into()))
}

fn json_of(value: &impl Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

/// SQLite's integers are signed.
fn signed(number: u64) -> i64 {
    i64::try_from(number).unwrap_or(i64::MAX)
}

pub(super) fn add_class(file: &Connection, id: &str, key: KeyHash, expires: u64, most: u16) -> Result<(), Fault> {
    let sql = "INSERT INTO classes (id, key_hash, expires) SELECT ?1, ?2, ?3
               WHERE (SELECT count(*) FROM classes WHERE expires > ?4) < ?5";
    let added = file.execute(sql, (id, key.0, signed(expires), now(), most))?;
    if added == 1 { Ok(()) } else { Err(Fault::TooManyClasses(most)) }
}

pub(super) fn delete_expired(file: &Connection) -> Result<(), Fault> {
    file.execute("DELETE FROM classes WHERE expires <= ?1", [now()])?;
    Ok(())
}

pub(super) struct Class<'a> {
    file: &'a Connection,
    pub id: &'a str,
    key_hash: KeyHash,
    pub expires: u64,
    /// The position of the latest change to its people.
    pub changes: u64,
    /// Its codes and drafts.
    pub size: usize,
    pub settings: Revised<Settings>,
    pub projector: Revised<Projector>,
}

impl<'a> Class<'a> {
    pub fn find(file: &'a Connection, id: &'a str) -> Result<Self, Fault> {
        let sql =
            "SELECT key_hash, expires, changes, size, settings, projector FROM classes WHERE id = ?1 AND expires > ?2";
        let read = |row: &Row| {
            Ok(Self {
                file,
                id,
                key_hash: KeyHash(row.get(0)?),
                expires: row.get::<_, i64>(1)?.cast_unsigned(),
                changes: row.get::<_, i64>(2)?.cast_unsigned(),
                size: row.get::<_, u32>(3)? as usize,
                settings: json_in(row, 4)?,
                projector: json_in(row, 5)?,
            })
        };
        file.prepare_cached(sql)?.query_row((id, now()), read).optional()?.ok_or(Fault::NoSuchClass)
    }

    pub fn unlock(file: &'a Connection, id: &'a str, key: KeyHash) -> Result<Self, Fault> {
        let class = Self::find(file, id)?;
        if class.key_hash.0.ct_eq(&key.0).into() { Ok(class) } else { Err(Fault::WrongKey) }
    }

    pub fn delete(self) -> rusqlite::Result<()> {
        self.file.execute("DELETE FROM classes WHERE id = ?1", [self.id]).map(drop)
    }

    pub fn identity(&self) -> rusqlite::Result<Option<ClassId>> {
        let read = |row: &Row| Ok(ClassId { number: row.get(0)?, study: row.get(1)? });
        self.file.query_row("SELECT number, study FROM studies WHERE class = ?1", [self.id], read).optional()
    }

    /// The first stands.
    pub fn introduce(&self, ClassId { number, study }: &ClassId) -> rusqlite::Result<()> {
        self.file.execute("INSERT OR IGNORE INTO studies VALUES (?1, ?2, ?3)", (self.id, number, study)).map(drop)
    }

    /// Writes only if one of the two is later than what is here.
    pub fn merge(&mut self, settings: &Revised<Settings>, projector: &Revised<Projector>) -> rusqlite::Result<()> {
        if *settings <= self.settings && *projector <= self.projector {
            return Ok(());
        }
        self.settings.merge(settings);
        self.projector.merge(projector);
        let sql = "UPDATE classes SET settings = ?2, projector = ?3 WHERE id = ?1";
        self.file.execute(sql, (self.id, json_of(&self.settings)?, json_of(&self.projector)?)).map(drop)
    }

    pub fn revise_projector(&mut self, edit: impl FnOnce(&mut Projector)) -> rusqlite::Result<()> {
        let mut projector = self.projector;
        projector.revise(edit);
        self.merge(&Revised::default(), &projector)
    }

    /// Everyone with a row, whether removed or not.
    pub fn people(&self) -> rusqlite::Result<usize> {
        let sql = "SELECT count(*) FROM people WHERE class = ?1";
        self.file.query_row(sql, [self.id], |row| row.get::<_, u32>(0)).map(|count| count as usize)
    }

    /// From the columns `person, removals, revision, draft, rush`.
    fn record_in(&self, row: &Row) -> rusqlite::Result<PersonRecord> {
        let key: [u8; 10] = row.get(0)?;
        let sql =
            "SELECT code FROM codes INDEXED BY codes_by_person WHERE class = ?1 AND person = ?2 ORDER BY position";
        let mut select = self.file.prepare_cached(sql)?;
        let codes = select.query_map((self.id, key), |row| row.get(0))?.collect::<Result<_, _>>()?;
        let draft = row.get::<_, Option<u32>>(2)?.zip(row.get(3)?);
        Ok(PersonRecord {
            person: person_of(key),
            removals: row.get(1)?,
            codes,
            draft: draft.map(|(revision, code)| Draft { revision, code }),
            rush: row.get::<_, Option<i64>>(4)?.map(i64::cast_unsigned),
        })
    }

    /// An empty one for a newcomer.
    pub fn record(&self, person: Person) -> rusqlite::Result<PersonRecord> {
        let sql = "SELECT person, removals, revision, draft, rush FROM people WHERE class = ?1 AND person = ?2";
        let found = self.file.prepare_cached(sql)?.query_row((self.id, key_of(person)), |row| self.record_in(row));
        Ok(found.optional()?.unwrap_or_else(|| PersonRecord::new(person)))
    }

    /// Each with its position, the earliest first.
    pub fn records_after(&self, after: u64, most: u32) -> rusqlite::Result<Vec<(u64, PersonRecord)>> {
        let sql = "SELECT person, removals, revision, draft, rush, position FROM people
                   WHERE class = ?1 AND position > ?2 ORDER BY position LIMIT ?3";
        let read = |row: &Row| Ok((row.get::<_, i64>(5)?.cast_unsigned(), self.record_in(row)?));
        self.file.prepare_cached(sql)?.query_map((self.id, signed(after), most), read)?.collect()
    }

    pub fn codes_after(&self, after: u64) -> rusqlite::Result<Vec<String>> {
        let sql = "SELECT code FROM codes WHERE class = ?1 AND position > ?2 ORDER BY position";
        self.file.prepare_cached(sql)?.query_map((self.id, signed(after)), |row| row.get(0))?.collect()
    }

    pub fn replace(&mut self, before: &PersonRecord, record: &PersonRecord) -> rusqlite::Result<()> {
        let key = key_of(record.person);
        let mut kept = before.codes.len();
        if record.removals != before.removals {
            let sql = "DELETE FROM codes INDEXED BY codes_by_person WHERE class = ?1 AND person = ?2";
            self.file.prepare_cached(sql)?.execute((self.id, &key))?;
            kept = 0;
        }
        let added = &record.codes[kept..];
        for (position, code) in (self.changes + 1..).zip(added) {
            let sql = "INSERT INTO codes VALUES (?1, ?2, ?3, ?4)";
            self.file.prepare_cached(sql)?.execute((self.id, signed(position), code, &key))?;
        }
        self.changes += added.len().max(1) as u64;
        self.size = self.size + record.size() - before.size();
        let (revision, draft) = record.draft.as_ref().map(|draft| (draft.revision, &draft.code)).unzip();
        let row = (self.id, &key, signed(self.changes), record.removals, revision, draft, record.rush.map(signed));
        self.file.prepare_cached("INSERT OR REPLACE INTO people VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)")?.execute(row)?;
        let sql = "UPDATE classes SET changes = ?2, size = ?3 WHERE id = ?1";
        self.file.prepare_cached(sql)?.execute((self.id, signed(self.changes), self.size as u32)).map(drop)
    }
}
