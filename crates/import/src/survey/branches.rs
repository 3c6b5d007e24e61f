//! Forms that send each person down one of several branches, and so leave the other columns empty.

use induction::list_in_words;
use rustc_hash::FxHashMap;
use studies::Factor;

use crate::Grid;
use crate::answers::Place;
use crate::numbers::is_missing;

/// Fewer people than this who skipped the same questions are no branch.
const MIN_PEOPLE: usize = 2;

pub(super) struct Branches {
    first_columns: Vec<usize>,
    /// Someone who answered only the questions for everyone has none.
    of_row: FxHashMap<usize, usize>,
}

fn name(branch: usize) -> String {
    format!("branch {}", branch + 1)
}

impl Branches {
    /// `None` unless the questions fall into sets of which nobody answered two. Questions for everyone may stand beside those.
    pub fn find(grid: &Grid, rows: &[usize], questions: &[usize]) -> Option<Self> {
        // Questions that the same people answered go together, so only the first of them is looked at.
        let mut columns: FxHashMap<People, usize> = FxHashMap::default();
        for &at in questions {
            columns.entry(People::who_answered(grid, rows, at)).or_insert(at);
        }
        columns.retain(|answered, _| answered.count() > 0);
        let mut sets: Vec<(usize, People)> = Vec::new();
        for (answered, &at) in
            columns.iter().filter(|(answered, _)| !columns.keys().all(|other| other.overlaps(answered)))
        {
            let (mut first, mut people) = (at, answered.clone());
            for (its_first, its_people) in sets.extract_if(.., |(_, other)| other.overlaps(answered)) {
                first = first.min(its_first);
                people.add(&its_people);
            }
            sets.push((first, people));
        }
        if sets.len() < 2 || sets.iter().any(|(_, people)| people.count() < MIN_PEOPLE) {
            return None;
        }
        sets.sort_by_key(|&(first, _)| first);
        let branch_of =
            |(person, &row): (usize, &usize)| Some((row, sets.iter().position(|(_, people)| people.has(person))?));
        let of_row = rows.iter().enumerate().filter_map(branch_of).collect();
        Some(Self { first_columns: sets.iter().map(|&(first, _)| first).collect(), of_row })
    }

    pub fn note(&self) -> String {
        let start = |(branch, at): (usize, &usize)| format!("{} starts at column {}", name(branch), at + 1);
        let starts: Vec<String> = self.first_columns.iter().enumerate().take(6).map(start).collect();
        format!(
            "People answered different sets of questions, which are taken as conditions: {}.",
            list_in_words(&starts)
        )
    }

    pub fn factor(&self, places: &[Place]) -> Factor {
        let count = self.first_columns.len();
        let levels = (0..count).map(name).chain([String::new()]).collect();
        let of_trial = places.iter().map(|place| *self.of_row.get(&place.row).unwrap_or(&count) as u32).collect();
        Factor { name: "branch".to_owned(), is_condition: true, levels, of_trial }
    }
}

/// A set of people, with one bit for each.
#[derive(Clone, PartialEq, Eq, Hash)]
struct People(Vec<u64>);

impl People {
    fn who_answered(grid: &Grid, rows: &[usize], column: usize) -> Self {
        let bits = |some: &[usize]| {
            some.iter().rfold(0, |bits, &row| bits << 1 | u64::from(!is_missing(grid.cell(row, column))))
        };
        Self(rows.chunks(64).map(bits).collect())
    }

    fn has(&self, person: usize) -> bool {
        self.0[person / 64] >> (person % 64) & 1 == 1
    }

    fn count(&self) -> usize {
        self.0.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(ours, theirs)| ours & theirs != 0)
    }

    fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| *ours |= theirs);
    }
}
