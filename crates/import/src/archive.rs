//! Zip archives: a workbook, or one table as Google Forms packs it.

use std::io::{Cursor, Read};

use induction::limits::{MAX_FILE_BYTES, cut};

use super::ImportError;

/// Whether the bytes start as a zip archive does.
pub fn is_xlsx(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn unreadable(error: impl ToString) -> ImportError {
    ImportError::Unreadable(format!("it is not a valid xlsx workbook or zip ({})", cut(&error.to_string(), 100)))
}

/// The one table in an archive, or `None` if the archive is itself a workbook.
pub(crate) fn packed_table(bytes: &[u8]) -> Result<Option<Vec<u8>>, ImportError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let stated =
        (0..archive.len()).filter_map(|at| Some(archive.by_index_raw(at).ok()?.size())).fold(0, u64::saturating_add);
    if stated > MAX_FILE_BYTES as u64 {
        return Err(ImportError::FileTooLarge);
    }
    let (mut room, mut is_workbook, mut tables) = (MAX_FILE_BYTES as u64, false, Vec::new());
    for at in 0..archive.len() {
        let entry = archive.by_index(at).map_err(unreadable)?;
        let name = String::from_utf8_lossy(entry.name_raw()).to_lowercase();
        // The stated sizes may be false, so each entry is measured.
        let size = std::io::copy(&mut entry.take(room + 1), &mut std::io::sink()).map_err(unreadable)?;
        room = room.checked_sub(size).ok_or(ImportError::FileTooLarge)?;
        is_workbook |= name.ends_with("workbook.xml");
        let is_table = [".csv", ".tsv", ".txt"].iter().any(|extension| name.ends_with(extension));
        if is_table && !name.starts_with("__macosx/") {
            tables.push((at, name));
        }
    }
    if tables.iter().any(|(_, name)| !name.ends_with(".txt")) {
        tables.retain(|(_, name)| !name.ends_with(".txt"));
    }
    match tables[..] {
        _ if is_workbook => Ok(None),
        [(at, _)] => {
            let mut table = Vec::new();
            archive.by_index(at).map_err(unreadable)?.read_to_end(&mut table).map_err(unreadable)?;
            Ok(Some(table))
        }
        [] => Err(ImportError::Unreadable(
            "it is not an xlsx workbook, nor a zip that holds a CSV; save it as one".to_owned(),
        )),
        _ => Err(ImportError::Unreadable(format!("the zip holds {} tables; unpack it, and open one", tables.len()))),
    }
}
