//! Reads a user's files, and says what was understood before anything is used.

use classroom::{DesignLink, FoundCodes};
use import::codebook::Codebook;
use import::{
    Findings, Grid, ImportError, Imported, Opened, SheetText, interpret, leuven_ratings, sheets_as_text, title_of,
};
use induction::everyday::Everyday;
use induction::names::squash;
use induction::similarity::unknown_words;
use induction::stored::{Stored, format_of};
use induction::{Argument, Norms, Origin, Taxonomy};
use studies::Study;
use studies::dataset::{Content, Dataset};
use studies::design::Design;

use crate::protocol::{Card, FileReport, Understood};

const PREVIEW_ROWS: usize = 5;
const LISTED_UNKNOWN_WORDS: usize = 200;

struct ReadFile {
    number: usize,
    name: String,
    is_joined: bool,
    findings: Option<Findings>,
    imported: Result<Imported, ImportError>,
}

/// Tables of answers under the same headers. The first one's codebook is that of all.
struct Alike {
    number: usize,
    codebook: Codebook,
    signature: Vec<(String, usize)>,
    tables: Vec<(String, Grid)>,
}

fn read_table(number: usize, name: &str, grid: &Grid, codebook: &Codebook) -> ReadFile {
    let title = match codebook.sheets()[..] {
        [sheet] => format!("{} ({sheet})", title_of(name)),
        _ => title_of(name),
    };
    let (findings, mut imported) = interpret(&title, grid, codebook);
    if let Ok(imported) = &mut imported {
        imported.notes.extend(grid.sheet_note());
        imported.datasets.append(&mut imported.rivals);
    }
    ReadFile { number, name: name.to_owned(), is_joined: false, findings: Some(findings), imported }
}

impl Alike {
    fn read(&self) -> ReadFile {
        let (first, grid) = &self.tables[0];
        if self.tables.len() == 1 {
            return read_table(self.number, first, grid, &self.codebook);
        }
        let name = format!("{} and {} more", title_of(first).replace('.', " "), self.tables.len() - 1);
        match Grid::join_files(&self.tables, &self.codebook.sheets()) {
            Ok(grid) => ReadFile { is_joined: true, ..read_table(self.number, &name, &grid, &self.codebook) },
            Err(error) => ReadFile { number: self.number, name, is_joined: true, findings: None, imported: Err(error) },
        }
    }
}

/// Takes files one at a time. Those that are one study, and raters' files of the Leuven norms, are joined at the end.
#[derive(Default)]
pub struct Importer {
    /// The user's own sources, whose words are not unknown.
    taxonomies: Vec<Taxonomy>,
    joins: bool,
    count: usize,
    read: Vec<ReadFile>,
    alike: Vec<Alike>,
    raters: Vec<(usize, Grid)>,
}

impl Importer {
    pub fn new(joins: bool) -> Self {
        Self { joins, ..Self::default() }
    }

    /// Learns the words of a similarity table that the user already has.
    pub fn know(&mut self, stored_dataset: &[u8]) {
        self.taxonomies.extend(
            Dataset::from_json(stored_dataset)
                .ok()
                .as_ref()
                .and_then(Dataset::similarities)
                .map(|table| table.taxonomy().clone()),
        );
    }

    /// A workbook that joins a study is opened at the sheets that were chosen for that study.
    fn open(&self, name: &str, bytes: &[u8], codebook: &Codebook) -> Result<Opened, ImportError> {
        if !self.joins {
            return Opened::new(name, bytes, codebook);
        }
        let opened = Opened::among_others(name, bytes, codebook)?;
        if let Opened::Table(grid) = &opened
            && grid.is_from_workbook()
            && codebook.sheets().is_empty()
            && let Some(study) = self.alike.iter().find(|alike| alike.signature == grid.signature())
            && !study.codebook.sheets().is_empty()
        {
            return Opened::among_others(name, bytes, &study.codebook);
        }
        Ok(opened)
    }

    pub fn add(&mut self, name: &str, bytes: Result<&[u8], ImportError>, codebook: &Codebook) {
        let (number, name) = (self.count, induction::limits::plain(name).into_owned());
        self.count += 1;
        let imported = match bytes.and_then(|bytes| self.open(&name, bytes, codebook)) {
            Err(error) => Err(error),
            Ok(Opened::Stored(dataset)) => Ok(Imported { datasets: vec![dataset], ..Imported::default() }),
            Ok(Opened::Table(grid)) if grid.is_from_leuven() => return self.raters.push((number, grid)),
            Ok(Opened::Table(grid)) if self.joins && grid.holds_answers() => {
                let signature = grid.signature();
                return match self.alike.iter_mut().find(|alike| alike.signature == signature) {
                    Some(alike) => alike.tables.push((name, grid)),
                    None => self.alike.push(Alike {
                        number,
                        codebook: codebook.clone(),
                        signature,
                        tables: vec![(name, grid)],
                    }),
                };
            }
            Ok(Opened::Table(grid)) => return self.read.push(read_table(number, &name, &grid, codebook)),
        };
        self.read.push(ReadFile { number, name, is_joined: false, findings: None, imported });
    }

    /// One report for each file, and each card's dataset in its stored form, in order.
    pub fn finish(mut self) -> (Vec<FileReport>, Vec<String>) {
        if let Some(&(number, _)) = self.raters.first() {
            let pooled =
                leuven_ratings("Leuven ratings", &self.raters.iter().map(|(_, grid)| grid).collect::<Vec<_>>());
            self.read.push(ReadFile {
                number,
                name: format!("{} files of Leuven ratings", self.raters.len()),
                is_joined: false,
                findings: None,
                imported: pooled,
            });
        }
        self.read.extend(self.alike.drain(..).map(|alike| alike.read()));
        self.read.sort_by_key(|file| file.number);
        let just_read =
            self.read.iter().filter_map(|file| file.imported.as_ref().ok()).flat_map(|imported| &imported.datasets);
        self.taxonomies.extend(just_read.filter_map(Dataset::similarities).map(|table| table.taxonomy().clone()));
        let known: Vec<&Taxonomy> = Norms::ALL
            .iter()
            .map(|norms| norms.similarities().taxonomy() as &Taxonomy)
            .chain(&self.taxonomies)
            .collect();
        let mut stored = Vec::new();
        let mut understand = |mut imported: Imported| {
            let is_doubtful =
                |dataset: &Dataset| matches!(&dataset.content, Content::Run(run) if run.may_be_misfiled());
            if imported.datasets.iter().any(is_doubtful) {
                imported.notes.push(format!("{} It can be checked once it is opened.", crate::live_run::MISFILED));
            }
            let mut cards = Vec::new();
            for dataset in &imported.datasets {
                let json = dataset.to_json();
                cards.push(Card::of(dataset, Origin::Imported).stored_as(&json));
                stored.push(json);
            }
            let needs_norms = imported.datasets.iter().filter(|dataset| !matches!(dataset.content, Content::Run(_)));
            let mut unknown = unknown_words(needs_norms.flat_map(Dataset::arguments), &known);
            let unknown_count = unknown.len();
            unknown.truncate(LISTED_UNKNOWN_WORDS);
            imported.notes.extend(taxonomy_advice(&imported.datasets, &self.taxonomies));
            let preview = crate::export::table(imported.datasets.first().ok_or(ImportError::Empty)?, PREVIEW_ROWS);
            Ok(Understood { cards, notes: imported.notes, preview, unknown, unknown_count })
        };
        let mut reports = Vec::new();
        for ReadFile { number: file, name, is_joined, findings, imported } in self.read {
            reports.push(FileReport {
                file,
                name,
                is_joined,
                findings,
                outcome: imported.and_then(&mut understand).map_err(|error| error.to_string()),
            });
        }
        (reports, stored)
    }
}

/// Says so if an argument about the user's own items names a class, and those items have no classes.
fn taxonomy_advice(datasets: &[Dataset], own: &[Taxonomy]) -> Option<String> {
    let unclassed: Vec<&Taxonomy> = own.iter().filter(|taxonomy| taxonomy.is_unclassed()).collect();
    let lacks_class = |argument: &&Argument| {
        let has_only_premises = |taxonomy: &&Taxonomy| {
            argument.premises().iter().all(|premise| taxonomy.knows(premise)) && !taxonomy.knows(argument.conclusion())
        };
        argument.conclusion().is_class() && unclassed.iter().any(has_only_premises)
    };
    let class = datasets.iter().flat_map(Dataset::arguments).find(lacks_class)?.conclusion().phrase();
    Some(format!(
        "To score \"{class}\" on your own similarities a taxonomy is needed: open one, or give that table a class column."
    ))
}

/// Spares the real words among a file's unknown ones, and says how many of them `everyday` has.
pub fn check_spelling(understood: &mut Understood, everyday: &Everyday) {
    understood.unknown.iter_mut().for_each(|unknown| unknown.spare_if_real(everyday));
    let known = understood.unknown.iter().filter(|unknown| everyday.knows(&unknown.word)).count();
    if known > 0 {
        understood.notes.push(format!("{known} of the words that nobody rated are among our everyday words, so the models will also be run on estimates for them."));
    }
}

/// The design in a study's file or in a table of items, with notes on how it was read.
pub fn design_in(name: &str, bytes: &[u8]) -> Result<(Design, Vec<String>), Box<dyn std::error::Error>> {
    match format_of(bytes).as_deref() {
        Some(Design::FORMAT) => return Ok((Design::from_file(bytes)?, Vec::new())),
        Some(Study::FORMAT) => return Ok((Design::of_study(&Study::from_json(bytes)?)?, Vec::new())),
        _ => {}
    }
    let Imported { datasets, mut notes, .. } = import::read(name, bytes, &Codebook::default())?;
    let first = datasets.first().ok_or(ImportError::Empty)?;
    notes.extend(
        (datasets.len() > 1).then(|| format!("The file holds several sets of data; “{}” was used.", first.name)),
    );
    notes.extend(first.responses().map(|_| "Only the file's items were taken, and not its ratings.".to_owned()));
    if let Some(observations) = first.observations() {
        let factors = observations.factors();
        let used = [factors.iter().find(|factor| factor.is_condition), Design::label_column(observations)];
        for factor in factors.iter().filter(|factor| !used.contains(&Some(factor))) {
            let frames = ["context", "property"].contains(&squash(&factor.name).as_str());
            notes.extend((!frames).then(|| format!("The column “{}” was not used.", factor.name)));
        }
    }
    Ok((Design::of_dataset(first)?, notes))
}

/// The result codes in each sheet of a form's export.
pub fn codes_in(bytes: &[u8]) -> Result<Vec<FoundCodes>, ImportError> {
    let search =
        |SheetText { sheet, text, header_rows }| FoundCodes { sheet, ..FoundCodes::under_headers(&text, header_rows) };
    Ok(sheets_as_text(bytes)?.into_iter().map(search).collect())
}
