//! Pairs of arguments, with or without people's preferences.

use rustc_hash::FxHashMap;

use super::{Notes, Table};
use crate::dataset::RatedPair;
use crate::import::{ImportError, Row};
use crate::layout::Role;
use crate::limits::cut;
use crate::names::squash;
use crate::phrases::ArgumentReader;
use crate::stats::mean;
use crate::{Pair, Phenomenon};

impl Table<'_> {
    pub(super) fn pairs(&self, notes: &mut Notes) -> Result<Vec<RatedPair>, ImportError> {
        let mut reader = ArgumentReader::default();
        let mut places: FxHashMap<Pair, usize> = FxHashMap::default();
        let mut rated: Vec<(Pair, Vec<f64>)> = Vec::new();
        for row in self.records(notes)? {
            let first = self.argument(row, [Role::StrongerPremises, Role::StrongerConclusion], &mut reader, notes)?;
            let second = self.argument(row, [Role::WeakerPremises, Role::WeakerConclusion], &mut reader, notes)?;
            let (Some(first), Some(second)) = (first, second) else { continue };
            if self.flag(row, Role::Control)? {
                notes.count(row, "Left out, being controls");
                continue;
            }
            let swapped = self.flag(row, Role::Swapped)?;
            let (stronger, weaker) = if swapped { (second, first) } else { (first, second) };
            let set = self.set(row)?;
            let pair = Pair { phenomenon: self.phenomenon(row)?, stronger, weaker, set };
            let place = *places.entry(pair.clone()).or_insert(rated.len());
            if place == rated.len() {
                rated.push((pair, Vec::new()));
            } else if !self.columns.has(Role::Rating) {
                notes.count(row, "Left out, repeating an earlier pair");
            }
            rated[place].1.extend(self.rating(row)?.map(|share| if swapped { 1.0 - share } else { share }));
        }
        let pairs: Vec<RatedPair> =
            rated.into_iter().map(|(pair, shares)| RatedPair { pair, share: mean(shares) }).collect();
        if pairs.is_empty() { Err(ImportError::Empty) } else { Ok(pairs) }
    }

    pub(super) fn phenomenon(&self, row: &Row) -> Result<Option<Phenomenon>, ImportError> {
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

    fn set(&self, row: &Row) -> Result<Option<u32>, ImportError> {
        let whole = |set: f64| {
            Some(set as u32)
                .filter(|&whole| f64::from(whole) == set)
                .ok_or_else(|| row.error("a set is a whole number from 0"))
        };
        self.number(row, Role::Set)?.map(whole).transpose()
    }
}
