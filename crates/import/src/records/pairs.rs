//! Pairs of arguments, with or without people's preferences.

use induction::limits::cut;
use induction::names::squash;
use induction::text::phrases::ArgumentReader;
use induction::{Kind, Pair, Phenomenon, Stimulus};
use studies::dataset::Content;

use super::{Notes, RowTrial, Table};
use crate::layout::Role;
use crate::{ImportError, Row};

impl Table<'_> {
    pub(super) fn pairs(&self, notes: &mut Notes) -> Result<Content, ImportError> {
        let mut reader = ArgumentReader::default();
        let mut trials = Vec::new();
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
            let phenomenon = self.phenomenon(row);
            if phenomenon.is_none() && !self.columns.cell(row, Role::Phenomenon).is_empty() {
                notes.count(row, "The phenomenon is none of the paper's, and is kept as your own label");
            }
            let stimulus = Stimulus::Pair(Pair { phenomenon, stronger, weaker, set });
            let rating = self.rating(row)?.map(|share| if swapped { 1.0 - share } else { share });
            trials.push(RowTrial { row, stimulus, rating });
        }
        if trials.is_empty() {
            return Err(ImportError::Empty);
        }
        self.observations(Kind::People, trials, notes).map(Content::Observations)
    }

    /// `None` for an empty cell, or a label of the user's own.
    pub(super) fn phenomenon(&self, row: &Row) -> Option<Phenomenon> {
        let given = self.columns.cell(row, Role::Phenomenon);
        let name = squash(&cut(given, 60));
        let name = name.trim_start_matches("premise").trim_start_matches("conclusion");
        let typed = format!("{name}{}", cut(self.columns.cell(row, Role::PhenomenonType), 20));
        name.parse().or_else(|_| typed.parse()).or_else(|_| given.parse()).ok().filter(|_| !name.is_empty())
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
