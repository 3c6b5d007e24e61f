//! Tables with one record in each row, under a header.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::authors::{self, authors_name};
use super::columns::{Records, missing_header};
use super::items::{Items, PairMeans, as_similarity, from_vectors};
use super::numbers::{Numbers, read_flag};
use super::{Columns, Grid, ImportError, Imported, Row};
use crate::dataset::{Content, Dataset, Judgements, RatedPair};
use crate::layout::{Layout, Options, Role, Scale};
use crate::limits::cut;
use crate::names::squash;
use crate::phrases::ArgumentReader;
use crate::stats::{mean, ranks};
use crate::{
    Answer, Argument, Category, Kind, Membership, Pair, Phenomenon, Prompt, Rule, Run, Setup, Stimuli, Taxonomy, Trial,
};

/// An argument, the number of the participant if one is named, and a rating from 0 to 1.
pub type RatedTrial = (Argument, Option<usize>, f64);

pub(super) struct Table<'a> {
    pub name: &'a str,
    pub columns: Columns,
    pub rows: &'a [Row],
    pub numbers: Numbers,
    pub scale: Option<Scale>,
    pub options: &'a Options,
}

/// Counts what was left out or changed, so that nothing happens in silence.
#[derive(Default)]
struct Notes(BTreeMap<String, usize>);

impl Notes {
    fn count(&mut self, what: impl Into<String>) {
        *self.0.entry(what.into()).or_default() += 1;
    }

    fn into_sentences(self) -> Vec<String> {
        self.0
            .into_iter()
            .map(|(what, count)| format!("{what}: {count} {}.", if count == 1 { "row" } else { "rows" }))
            .collect()
    }
}

/// Every trial of a table of judgements, before averaging.
pub fn rated_trials(grid: &Grid) -> Result<Vec<RatedTrial>, ImportError> {
    let (options, (header_at, columns)) =
        (Options::default(), Columns::find(&grid.rows).ok_or_else(|| missing_header(&grid.rows))?);
    let scale = Layout::guess(grid, &options).scale;
    let table =
        Table { name: "", columns, rows: &grid.rows[header_at + 1..], numbers: grid.numbers, scale, options: &options };
    Ok(table.trials(&mut Notes::default())?.into_iter().map(|(_, trial)| trial).collect())
}

impl Table<'_> {
    pub fn read(&self, kind: Records) -> Result<Imported, ImportError> {
        self.columns.refuse_repeats(Role::ALL)?;
        let mut notes = Notes::default();
        let one = |content| Imported::one(self.name, content, Vec::new());
        let mut imported = match kind {
            Records::Arguments => {
                one(Content::Arguments(self.arguments(&mut notes)?.into_iter().map(|(_, argument)| argument).collect()))
            }
            Records::Judgements => self.judgements(&mut notes)?,
            Records::Pairs => one(Content::Pairs(self.pairs(&mut notes)?)),
            Records::Answers => self.answers(&mut notes)?,
            Records::Similarities => self.similarities(&mut notes)?,
            Records::Embeddings => self.embeddings(&mut notes)?,
            Records::Taxonomy => one(Content::Taxonomy(self.taxonomy(&mut notes)?)),
        };
        imported.notes.extend(notes.into_sentences());
        Ok(imported)
    }

    /// The rows that count.
    fn records(&self, notes: &mut Notes) -> Result<Vec<&Row>, ImportError> {
        let mut records = Vec::new();
        for row in self.rows.iter().filter(|row| !self.columns.is_repeated_header(row)) {
            self.columns.check_width(row).map_err(|cause| row.error(cause))?;
            if self.flag(row, Role::Excluded)? {
                notes.count("Left out, being marked as excluded")
            } else {
                records.push(row)
            }
        }
        if records.is_empty() { Err(ImportError::Empty) } else { Ok(records) }
    }

    fn flag(&self, row: &Row, role: Role) -> Result<bool, ImportError> {
        read_flag(self.columns.cell(row, role)).map_err(|cause| row.error(format!("in the {role} column, {cause}")))
    }

    fn number(&self, row: &Row, role: Role) -> Result<Option<f64>, ImportError> {
        self.numbers.read(self.columns.cell(row, role)).map_err(|cause| row.error(cause))
    }

    /// The rating from 0 to 1.
    fn rating(&self, row: &Row) -> Result<Option<f64>, ImportError> {
        let Some((rating, scale)) = self.number(row, Role::Rating)?.zip(self.scale) else { return Ok(None) };
        let normalised = Some(scale.normalise(rating)).filter(|value| (0.0..=1.0).contains(value));
        normalised.map(Some).ok_or_else(|| row.error(format!("the rating {rating} is off the scale from {scale}")))
    }

    /// `None` if the user chose to skip one of its words.
    fn argument(
        &self,
        row: &Row,
        [premises, conclusion]: [Role; 2],
        reader: &mut ArgumentReader,
        notes: &mut Notes,
    ) -> Result<Option<Argument>, ImportError> {
        let read = reader.read(self.columns.premise_cells(row, premises), self.columns.cell(row, conclusion));
        let mut argument = read.map_err(|error| row.error(error))?;
        let mut replace = |argument: &mut Argument, from: &Category, to: &Category| {
            notes.count(format!("\"{from}\" was read as \"{to}\""));
            *argument = argument.map(|word| if word == from { to } else { word }.clone());
        };
        if authors::is_authors_table(&self.columns) {
            let corrections: Vec<_> =
                argument.categories().filter_map(|word| Some((word.clone(), authors_name(word)?))).collect();
            corrections.iter().for_each(|(from, to)| replace(&mut argument, from, to));
        }
        for (from, to) in &self.options.replacements {
            match to {
                _ if !argument.categories().any(|word| word == from) => {}
                Some(to) => replace(&mut argument, from, to),
                None => {
                    notes.count(format!("Skipped for naming \"{from}\""));
                    return Ok(None);
                }
            }
        }
        Ok(Some(argument))
    }

    fn arguments(&self, notes: &mut Notes) -> Result<Vec<(&Row, Argument)>, ImportError> {
        let mut reader = ArgumentReader::default();
        let mut arguments = Vec::new();
        for row in self.records(notes)? {
            arguments.extend(
                self.argument(row, [Role::Premises, Role::Conclusion], &mut reader, notes)?
                    .map(|argument| (row, argument)),
            );
        }
        if arguments.is_empty() { Err(ImportError::Empty) } else { Ok(arguments) }
    }

    /// Whether ratings become percentile ranks within each participant's block, as in the follow-up study.
    fn ranks_within_blocks(&self) -> bool {
        self.columns.is_named("lightcut") && self.columns.has(Role::Participant) && self.columns.has(Role::Block)
    }

    fn trials(&self, notes: &mut Notes) -> Result<Vec<(&Row, RatedTrial)>, ImportError> {
        let mut participants: FxHashMap<&str, usize> = FxHashMap::default();
        let mut trials = Vec::new();
        for (row, argument) in self.arguments(notes)? {
            let (name, next) = (self.columns.cell(row, Role::Participant), participants.len());
            let participant = (!name.is_empty()).then(|| *participants.entry(name).or_insert(next));
            match self.rating(row)? {
                Some(rating) => trials.push((row, (argument, participant, rating))),
                None => notes.count("Left out, having no rating"),
            }
        }
        if self.ranks_within_blocks() {
            let mut blocks: BTreeMap<_, Vec<&mut f64>> = BTreeMap::new();
            for (row, (_, participant, rating)) in &mut trials {
                blocks.entry((*participant, self.columns.cell(row, Role::Block))).or_default().push(rating);
            }
            for block in blocks.into_values() {
                let (size, ranked) = (block.len() as f64, ranks(block.iter().map(|rating| **rating)));
                block.into_iter().zip(ranked).for_each(|(rating, rank)| *rating = rank / size);
            }
        }
        let mut kept = Vec::with_capacity(trials.len());
        for (row, trial) in trials {
            if self.flag(row, Role::Control)? {
                notes.count("Left out, being controls")
            } else {
                kept.push((row, trial))
            }
        }
        if kept.is_empty() { Err(ImportError::Header("no row has a rating".to_owned())) } else { Ok(kept) }
    }

    /// One dataset, or one for each model that the table names.
    fn judgements(&self, notes: &mut Notes) -> Result<Imported, ImportError> {
        let mut by_model: BTreeMap<&str, Vec<RatedTrial>> = BTreeMap::new();
        self.trials(notes)?
            .into_iter()
            .for_each(|(row, trial)| by_model.entry(self.columns.cell(row, Role::Model)).or_default().push(trial));
        let dataset = |(model, trials): (&str, Vec<RatedTrial>)| {
            let (name, kind) = if model.is_empty() {
                (self.name.to_owned(), Kind::People)
            } else {
                (format!("{} ({})", self.name, cut(model, 40)), Kind::Language)
            };
            Dataset { name, content: Content::Judgements(Judgements::from_trials(kind, &trials)) }
        };
        let read_as = match self.scale {
            _ if self.ranks_within_blocks() => {
                Some("Ratings are taken as percentile ranks within each participant's block.".to_owned())
            }
            scale => scale.map(|scale| format!("Ratings are on a scale from {scale}.")),
        };
        Ok(Imported { datasets: by_model.into_iter().map(dataset).collect(), notes: read_as.into_iter().collect() })
    }

    fn phenomenon(&self, row: &Row) -> Result<Option<Phenomenon>, ImportError> {
        let given = self.columns.cell(row, Role::Phenomenon);
        let name = squash(&cut(given, 60));
        let name = name.trim_start_matches("premise").trim_start_matches("conclusion");
        let typed = format!("{name}{}", cut(self.columns.cell(row, Role::PhenomenonType), 20));
        let found = name.parse().or_else(|_| typed.parse()).or_else(|_| given.parse());
        if name.is_empty() {
            Ok(None)
        } else {
            found.map(Some).map_err(|error| row.error(format!("{error}, or leave the cell empty")))
        }
    }

    fn pairs(&self, notes: &mut Notes) -> Result<Vec<RatedPair>, ImportError> {
        let mut reader = ArgumentReader::default();
        let mut places: FxHashMap<Pair, usize> = FxHashMap::default();
        let mut rated: Vec<(Pair, Vec<f64>)> = Vec::new();
        for row in self.records(notes)? {
            let first = self.argument(row, [Role::StrongerPremises, Role::StrongerConclusion], &mut reader, notes)?;
            let second = self.argument(row, [Role::WeakerPremises, Role::WeakerConclusion], &mut reader, notes)?;
            let (Some(first), Some(second)) = (first, second) else { continue };
            if self.flag(row, Role::Control)? {
                notes.count("Left out, being controls");
                continue;
            }
            let swapped = self.flag(row, Role::Swapped)?;
            let (stronger, weaker) = if swapped { (second, first) } else { (first, second) };
            let set = self.number(row, Role::Set)?.map(|set| set as u32);
            let pair = Pair { phenomenon: self.phenomenon(row)?, stronger, weaker, set };
            let place = *places.entry(pair.clone()).or_insert(rated.len());
            if place == rated.len() {
                rated.push((pair, Vec::new()));
            } else if !self.columns.has(Role::Rating) {
                notes.count("Left out, repeating an earlier pair");
            }
            rated[place].1.extend(self.rating(row)?.map(|share| if swapped { 1.0 - share } else { share }));
        }
        let pairs: Vec<RatedPair> =
            rated.into_iter().map(|(pair, shares)| RatedPair { pair, share: mean(shares) }).collect();
        if pairs.is_empty() { Err(ImportError::Empty) } else { Ok(pairs) }
    }

    /// Yes and No log-probabilities, as in the authors' figure data, where a phenomenon's rows go stronger, weaker.
    fn answers(&self, notes: &mut Notes) -> Result<Imported, ImportError> {
        let arguments = self.arguments(notes)?;
        let mut by_model: BTreeMap<&str, Vec<&(&Row, Argument)>> = BTreeMap::new();
        arguments
            .iter()
            .for_each(|found| by_model.entry(self.columns.cell(found.0, Role::Model)).or_default().push(found));
        let mut imported = Imported::default();
        for (model, found) in &by_model {
            let model = if model.is_empty() { self.name.to_owned() } else { cut(model, 80) };
            let setup = Setup {
                model,
                revision: None,
                address: None,
                prompt: Prompt::default(),
                rule: Rule::Exact,
                chat: false,
                chat_frame: None,
            };
            let mut run = Run::new(setup, Stimuli::default());
            for two in found.chunks(2) {
                match (self.phenomenon(two[0].0).ok().flatten(), two) {
                    (Some(phenomenon), [(_, stronger), (_, weaker)]) => {
                        run.stimuli.pairs.push(Pair::new(phenomenon, stronger.clone(), weaker.clone()))
                    }
                    _ => run.stimuli.sampled.extend(two.iter().map(|(_, argument)| argument.clone())),
                }
            }
            for (row, argument) in found {
                let answer = match self.number(row, Role::LogPYes)?.zip(self.number(row, Role::LogPNo)?) {
                    Some((log_p_yes, log_p_no)) if log_p_yes.max(log_p_no) <= 0.0 => {
                        Answer::YesNo { log_p_yes, log_p_no }
                    }
                    Some(_) => return Err(row.error("a log-probability cannot be above 0")),
                    None => Answer::Missing("the file has no log-probabilities for this argument".to_owned()),
                };
                run.record(Trial { argument: argument.clone(), against: None }, answer);
            }
            let name =
                if by_model.len() > 1 { format!("{} ({})", self.name, run.setup.model) } else { self.name.to_owned() };
            imported.datasets.push(Dataset { name, content: Content::Run(Box::new(run)) });
        }
        Ok(imported)
    }

    fn similarities(&self, notes: &mut Notes) -> Result<Imported, ImportError> {
        let role =
            [Role::Distance, Role::Similarity].into_iter().find(|&role| self.columns.has(role)).unwrap_or(Role::Rating);
        let (mut items, mut means, mut averaged) = (Items::default(), PairMeans::default(), 0);
        for row in self.records(notes)? {
            let (a, b) = (
                items.number(self.columns.cell(row, Role::Item), row)?,
                items.number(self.columns.cell(row, Role::OtherItem), row)?,
            );
            if let Some(value) = self.number(row, role)?.filter(|_| a != b) {
                averaged +=
                    usize::from(means.add(a, b, as_similarity(value, self.scale).map_err(|cause| row.error(cause))?));
            }
        }
        means.into_imported(self.name, items.default_taxonomy()?, self.scale, averaged)
    }

    fn embeddings(&self, notes: &mut Notes) -> Result<Imported, ImportError> {
        let (mut items, mut vectors) = (Items::default(), Vec::<Vec<f32>>::new());
        for row in self.records(notes)? {
            let listed = self
                .columns
                .cell(row, Role::Embedding)
                .split(['[', ']', ',', ' ', '\n'])
                .filter(|number| !number.is_empty());
            let number = |text: &str| {
                text.parse()
                    .ok()
                    .filter(|value: &f32| value.is_finite())
                    .ok_or_else(|| row.error(format!("\"{}\" in the embedding is not a number", cut(text, 30))))
            };
            let vector: Vec<f32> = listed.map(number).collect::<Result<_, _>>()?;
            if vector.is_empty() || vectors.first().is_some_and(|first| first.len() != vector.len()) {
                return Err(row.error(format!(
                    "the embedding has {} numbers, and the first has {}",
                    vector.len(),
                    vectors.first().map_or(0, Vec::len)
                )));
            }
            // The authors list a word once for each domain that it is in.
            if items.number(self.columns.cell(row, Role::Item), row)? == vectors.len() {
                vectors.push(vector)
            } else {
                notes.count("Left out, repeating an earlier word")
            }
        }
        match authors::gpt3_representation(self.name, &items, &vectors, self.options.metric) {
            Some(imported) => Ok(imported),
            None => Ok(from_vectors(self.name, &items, &vectors, items.default_taxonomy()?, self.options.metric)),
        }
    }

    fn taxonomy(&self, notes: &mut Notes) -> Result<Taxonomy, ImportError> {
        let mut rows: Vec<Membership> = Vec::new();
        let mut seen = rustc_hash::FxHashSet::default();
        for row in self.records(notes)? {
            let word = |role| {
                let cell = Some(self.columns.cell(row, role)).filter(|cell| !super::numbers::is_missing(cell));
                cell.map(str::parse::<Category>).transpose().map_err(|error| row.error(error))
            };
            let (item, class) =
                (word(Role::Item)?.ok_or_else(|| row.error("the item has no name"))?, word(Role::Class)?);
            let class_row = class.clone().zip(word(Role::ParentClass)?).map(|(class, parent)| (class, Some(parent)));
            let new = [(item, class)].into_iter().chain(class_row).filter(|link| seen.insert(link.clone()));
            rows.extend(new.map(|(name, class)| Membership::new(name, class)));
        }
        Ok(Taxonomy::new(rows)?)
    }
}
