//! The authors' tables whose columns no importer needs to know.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Context;

pub struct Record(BTreeMap<String, String>);

impl Record {
    pub fn text(&self, column: &str) -> anyhow::Result<&str> {
        self.0.get(column).map(String::as_str).with_context(|| format!("the authors' table has no column {column}"))
    }

    pub fn number(&self, column: &str) -> anyhow::Result<f64> {
        self.text(column)?.parse().with_context(|| format!("in the column {column}"))
    }
}

pub fn read(path: &Path) -> anyhow::Result<Vec<Record>> {
    let records = csv::Reader::from_path(path)
        .and_then(|reader| reader.into_deserialize().map(|record| record.map(Record)).collect());
    records.with_context(|| path.display().to_string())
}
