//! Versioned JSON files. Each says what format it is, so that a later release can tell how to open it.

use std::io;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::ser::Formatter;

use crate::limits::{MAX_FILE_BYTES, cut};

/// Why a stored file cannot be opened.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    #[error("a file may have at most {} MB", MAX_FILE_BYTES / 1_000_000)]
    TooLarge,
    #[error("this is not a {expected} file: {cause}")]
    Malformed { expected: &'static str, cause: String },
    #[error("this {format} file has version {found}, and this release reads up to {supported}; update Sesamoid")]
    Newer { format: &'static str, found: u32, supported: u32 },
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize)]
struct Envelope<'a, T> {
    format: &'static str,
    version: u32,
    #[serde(flatten)]
    content: &'a T,
}

/// The `format` that a file claims, if it is one of ours.
pub fn format_of(bytes: &[u8]) -> Option<String> {
    serde_json::from_slice::<Header>(without_byte_order_mark(bytes)).ok().map(|header| header.format)
}

fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// A type with a file format of its own.
pub trait Stored: Serialize + DeserializeOwned {
    const FORMAT: &'static str;
    /// The newest version that this release reads.
    const VERSION: u32;

    /// The oldest version that can hold this value, so that earlier releases open whatever they can.
    fn version_needed(&self) -> u32 {
        Self::VERSION
    }

    /// JSON with one line for each row, so that two files can be compared.
    fn to_json(&self) -> String {
        let mut bytes = Vec::new();
        let envelope = Envelope { format: Self::FORMAT, version: self.version_needed(), content: self };
        let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, RowPerLine::default());
        envelope.serialize(&mut serializer).expect("stored types have only string keys");
        bytes.push(b'\n');
        String::from_utf8(bytes).expect("JSON is UTF-8")
    }

    fn from_json(bytes: &[u8]) -> Result<Self, FormatError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(FormatError::TooLarge);
        }
        let bytes = without_byte_order_mark(bytes);
        let malformed = |cause: String| FormatError::Malformed { expected: Self::FORMAT, cause: cut(&cause, 200) };
        let header: Header = serde_json::from_slice(bytes).map_err(|error| malformed(error.to_string()))?;
        if header.format != Self::FORMAT {
            return Err(malformed(format!("its format is \"{}\"", header.format)));
        }
        if header.version > Self::VERSION {
            return Err(FormatError::Newer { format: Self::FORMAT, found: header.version, supported: Self::VERSION });
        }
        serde_json::from_slice(bytes).map_err(|error| malformed(error.to_string()))
    }
}

/// Breaks the line before each top-level key and each element of an outermost array.
#[derive(Default)]
struct RowPerLine {
    open_arrays: usize,
    open_objects: usize,
}

impl Formatter for RowPerLine {
    fn begin_array<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open_arrays += 1;
        writer.write_all(b"[")
    }

    fn end_array<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open_arrays -= 1;
        writer.write_all(b"]")
    }

    fn begin_object<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open_objects += 1;
        writer.write_all(b"{")
    }

    fn end_object<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open_objects -= 1;
        writer.write_all(b"}")
    }

    fn begin_array_value<W: ?Sized + io::Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        separate(writer, first, self.open_arrays == 1)
    }

    fn begin_object_key<W: ?Sized + io::Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        separate(writer, first, self.open_objects == 1 && !first)
    }
}

fn separate<W: ?Sized + io::Write>(writer: &mut W, first: bool, new_line: bool) -> io::Result<()> {
    writer.write_all(if first { b"" } else { b"," })?;
    writer.write_all(if new_line { b"\n" } else { b"" })
}

/// What a table is, whose it is and how it was derived.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct About {
    pub what: String,
    pub whose: String,
    pub how: String,
}

/// A table with its provenance.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Bundled<T> {
    pub about: About,
    pub table: T,
}

impl<T: Serialize + DeserializeOwned> Stored for Bundled<T> {
    const FORMAT: &'static str = "sesamoid-table";
    const VERSION: u32 = 1;
}

/// The [`Bundled`] table in a file of the calling crate's `data` folder, read at its first use.
#[macro_export]
macro_rules! compiled_in {
    ($table:ty, $file:literal) => {{
        static TABLE: std::sync::LazyLock<$crate::stored::Bundled<$table>> = std::sync::LazyLock::new(|| {
            let json = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/", $file));
            serde_json::from_str(json).expect(concat!($file, " is valid"))
        });
        &*TABLE
    }};
}
