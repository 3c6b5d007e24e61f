//! `record.json`: what was run and on what, so that someone else can run it again. It names no key, no service's
//! address, no absolute path and no participant.

mod download;
mod methods;
mod references;

use std::collections::BTreeMap;

use figures::{Field, Report, Style, View, ViewName};
use induction::stats::SEED;
use induction::stored::Stored;
use induction::{Model, Origin};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use studies::Run;

use crate::protocol::File;
pub use crate::used::{Used, UsedModel};
use crate::{Embedding, Workbench};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Record {
    /// The version of Sesamoid.
    pub program: String,
    pub request: Requested,
    pub inputs: Vec<Input>,
    /// Of every resample, split and generated argument.
    pub seed: u64,
    pub used: Used,
    /// The raw answers of each language model that was asked, in order.
    pub runs: Vec<Run>,
    pub embeddings: BTreeMap<String, Embedding>,
}

impl Stored for Record {
    const FORMAT: &'static str = "sesamoid-record";
    const VERSION: u32 = 1;
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Requested {
    /// The words after `sesamoid`, without `--out`.
    Command(Vec<String>),
    /// The keys of the report's link.
    Link(BTreeMap<String, String>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Input {
    /// A relative path.
    pub name: String,
    pub sha256: String,
    /// One of several files of one study. Each may be named after a participant, so only its digest tells them apart.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_numbered: bool,
    /// For a table, everything that was settled about it, as flags.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub codebook: Vec<String>,
    /// What was analysed of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    /// A sentence for each cause that left rows out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<String>,
    /// For a dataset of the page's, the name by which the link knows it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dataset: Option<(String, Origin)>,
}

impl Input {
    pub fn new(name: String, bytes: &[u8]) -> Self {
        let sha256 = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        Self {
            name,
            sha256,
            is_numbered: false,
            codebook: Vec::new(),
            summary: None,
            left_out: Vec::new(),
            dataset: None,
        }
    }
}

const VIEW_KEY: &str = "name";

fn link_of(view: &View) -> BTreeMap<String, String> {
    let mut link = BTreeMap::from([(VIEW_KEY.to_owned(), view.name.to_string())]);
    link.extend(Field::ALL.iter().filter_map(|&field| Some((field.to_string(), view.get(field)?))));
    for parameter in Model::all_parameters() {
        link.extend(view.parameters.chosen(parameter).map(|value| (parameter.name.to_owned(), value.to_string())));
    }
    link
}

/// The report that a record's link names.
pub fn view_of(link: &BTreeMap<String, String>) -> Result<View, String> {
    let name = link.get(VIEW_KEY).map_or("", String::as_str).parse::<ViewName>();
    let mut view = View::new(name.map_err(|error| error.to_string())?);
    for (key, text) in link.iter().filter(|(key, _)| *key != VIEW_KEY) {
        match key.parse() {
            Ok(field) => view.set(field, text)?,
            Err(_) => {
                let parameter = Model::parameter_named(key).map_err(|error| error.to_string())?;
                view.parameters.set(parameter, text).map_err(|error| error.to_string())?;
            }
        }
    }
    Ok(view)
}

impl Workbench {
    /// The record of the report that was drawn last.
    pub fn record(&self, request: Requested, inputs: Vec<Input>, runs: &[Run], report: &Report) -> Record {
        let used = Used { tables: report.tables().map(|table| table.name.clone()).collect(), ..self.used().clone() };
        let mut embeddings = BTreeMap::new();
        for (model, embedding) in &self.embeddings {
            let name = induction::public_name(model).to_owned();
            if used.similarities.contains(&name) {
                embeddings.insert(name, embedding.clone());
            }
        }
        let runs = runs.iter().map(Run::for_publication).collect();
        Record { program: env!("CARGO_PKG_VERSION").to_owned(), request, inputs, seed: SEED, used, runs, embeddings }
    }
}

impl Record {
    pub const FILE: &str = "record.json";
    pub const REPORT_FILE: &str = "report.html";

    /// Everything that a report's folder holds: its figures and tables, the report with its methods, and this record.
    pub fn files(&self, title: &str, report: &Report, style: &Style) -> Vec<File> {
        /// A longer table is for a spreadsheet.
        const MOST_PRINTED_ROWS: usize = 60;
        let mut files = Vec::new();
        let mut add = |name: &str, text: String| files.push(File { name: name.to_owned(), text });
        for figure in report.figures() {
            add(&format!("{}.svg", figure.table.name), figure.file_in(style));
        }
        let mut latex = Vec::new();
        for table in report.tables() {
            add(&format!("{}.csv", table.name), table.to_csv_file());
            latex.extend((table.rows.len() <= MOST_PRINTED_ROWS).then(|| table.to_latex()));
        }
        add("tables.tex", latex.join("\n"));

        let methods = methods::of(self);
        let mut whole = report.clone();
        whole.append(methods.report());
        add(Self::REPORT_FILE, whole.to_html(title));
        add("references.bib", methods.bibtex());
        add(Self::FILE, self.to_json());
        files
    }
}
