//! Forms that send each person down one of several branches, and so leave the other columns empty.

use crate::Row;
use crate::numbers::is_missing;

/// Fewer people than this who skipped the same questions are no branch.
const MIN_PEOPLE: usize = 2;

pub(super) struct Branches {
    /// For each branch, its first column.
    pub first_columns: Vec<usize>,
    /// For each column that only one branch has, that branch.
    branch_of_column: Vec<(usize, usize)>,
}

impl Branches {
    /// `None` unless the questions fall into sets of which nobody answered two. Questions for everyone may stand beside those.
    pub fn find(people: &[&Row], questions: &[usize]) -> Option<Self> {
        let mut columns: Vec<(usize, People)> =
            questions.iter().map(|&at| (at, People::who_answered(people, at))).collect();
        columns.retain(|(_, answered)| answered.count() > 0);
        let mut sets: Vec<(Vec<usize>, People)> = Vec::new();
        for (at, answered) in &columns {
            if columns.iter().all(|(_, other)| other.overlaps(answered)) {
                continue;
            }
            let mut joined = (vec![*at], answered.clone());
            for (its_columns, its_people) in sets.extract_if(.., |(_, other)| other.overlaps(answered)) {
                joined.0.extend(its_columns);
                joined.1.add(&its_people);
            }
            joined.0.sort_unstable();
            sets.push(joined);
        }
        if sets.len() < 2 || sets.iter().any(|(_, people)| people.count() < MIN_PEOPLE) {
            return None;
        }
        sets.sort_by_key(|(columns, _)| columns[0]);
        let mut branches = Self { first_columns: Vec::new(), branch_of_column: Vec::new() };
        for (branch, (columns, _)) in sets.iter().enumerate() {
            branches.first_columns.push(columns[0]);
            branches.branch_of_column.extend(columns.iter().map(|&at| (at, branch)));
        }
        Some(branches)
    }

    pub fn name(branch: usize) -> String {
        format!("branch {}", branch + 1)
    }

    /// Empty for someone who answered only the questions for everyone.
    pub fn taken_by(&self, person: &Row) -> String {
        let taken = self.branch_of_column.iter().find(|&&(at, _)| !is_missing(person.cell(at)));
        taken.map(|&(_, branch)| Self::name(branch)).unwrap_or_default()
    }
}

/// A set of people, with one bit for each.
#[derive(Clone)]
struct People(Vec<u64>);

impl People {
    fn who_answered(people: &[&Row], column: usize) -> Self {
        let bits =
            |some: &[&Row]| some.iter().fold(0, |bits, row| bits << 1 | u64::from(!is_missing(row.cell(column))));
        Self(people.chunks(64).map(bits).collect())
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
