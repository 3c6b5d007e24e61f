//! What each participant is shown, in which order, and what answers it allows.

use induction::stats::seeded;
use induction::{Argument, Category};
use rand::seq::SliceRandom;
use studies::bundled::ranking_block;
use studies::design::{Design, SCALE};
use studies::stimuli::ClassicPair;
use studies::{Condition, Task};

use super::{Answers, DesignLink, LinkError, PAIRS, RANKED, shuffled_block, trials};

/// A participant rates at most this many pairs of things. A longer list is dealt out among participants.
const COMPARED_BY_ONE: usize = 30;
/// The same, where a small class must rate more each.
const MOST_COMPARED_BY_ONE: usize = 70;
/// The accepted chance that some share of the pairs goes to nobody.
pub const RISK_OF_A_GAP: f64 = 0.01;

/// The chance that one of `shares` goes to nobody. Nothing tells one phone what another drew, so each draws at random.
pub(super) fn chance_of_a_gap(shares: usize, people: usize) -> f64 {
    // The chances that so many different shares have been drawn so far.
    let mut drawn = vec![0.0; shares + 1];
    drawn[0] = 1.0;
    for _ in 0..people {
        for count in (1..=shares).rev() {
            drawn[count] =
                (drawn[count] * count as f64 + drawn[count - 1] * (shares - count + 1) as f64) / shares as f64;
        }
        drawn[0] = 0.0;
    }
    drawn[..shares].iter().sum()
}

/// One screen. A slot is a place in [`Answers::given`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Screen {
    /// The two arguments as they are shown, each with the answer that choosing it gives.
    Choice {
        slot: usize,
        options: [(Argument, u8); 2],
    },
    Rating {
        slot: usize,
        argument: Argument,
    },
    Similarity {
        slot: usize,
        words: [Category; 2],
    },
    /// Each argument with its slot, as they are shown.
    Ranking(Vec<(usize, Argument)>),
}

impl Screen {
    /// The slot that one tap fills, unless it is a ranking.
    pub fn slot(&self) -> Option<usize> {
        match self {
            Self::Choice { slot, .. } | Self::Rating { slot, .. } | Self::Similarity { slot, .. } => Some(*slot),
            Self::Ranking(_) => None,
        }
    }
}

/// A design that is ready to be taken: the classic lab, or someone's own.
#[derive(Debug, Clone, PartialEq)]
pub struct Experiment {
    design: Design,
    id: u32,
}

impl Experiment {
    /// The lab of Table 1, whose rows [`studies::bundled::table1`] gives.
    pub fn classic(table1: &[ClassicPair]) -> Self {
        Self { design: Design::classic(table1), id: Answers::CLASSIC }
    }

    /// # Errors
    /// When the design has a fault.
    pub fn of(design: Design) -> Result<Self, LinkError> {
        match design.faults().into_iter().next() {
            Some(fault) => Err(LinkError::Unfinished(fault)),
            None => Ok(Self { id: design.id(), design }),
        }
    }

    /// The study that a link holds, or the classic lab if it holds none.
    pub fn linked(study: Option<&str>, table1: &[ClassicPair]) -> Result<Self, LinkError> {
        study.map_or_else(|| Ok(Self::classic(table1)), |packed| Self::of(Design::from_link(packed)?))
    }

    pub fn design(&self) -> &Design {
        &self.design
    }

    /// Its number in result codes.
    pub fn id(&self) -> u32 {
        self.id
    }

    pub fn is_classic(&self) -> bool {
        self.id == Answers::CLASSIC
    }

    /// Whether everyone chooses between the same pairs, so that a room can take them one at a time.
    pub fn has_common_pairs(&self) -> bool {
        self.design.task == Task::Choice && self.design.conditions.len() == 1
    }

    /// A student's number is random, so this is too.
    pub fn condition_number(&self, student: u32) -> usize {
        student as usize % self.design.conditions.len()
    }

    pub fn condition(&self, student: u32) -> &Condition {
        &self.design.conditions[self.condition_number(student)]
    }

    /// The pairs of things whose similarity is asked, dealt into shares of which a participant gets one.
    pub(super) fn shares(&self) -> Vec<Vec<[&Category; 2]>> {
        let species = if self.design.rates_similarities { self.design.species() } else { Vec::new() };
        let mut pairs = Vec::new();
        for (at, &later) in species.iter().enumerate() {
            pairs.extend(species[..at].iter().map(|&earlier| [earlier, later]));
        }
        let mut count = pairs.len().div_ceil(COMPARED_BY_ONE).max(1);
        if let Some(people) = self.design.people {
            let fewest = pairs.len().div_ceil(MOST_COMPARED_BY_ONE).max(1);
            count = (fewest..=count)
                .rfind(|&count| chance_of_a_gap(count, people.into()) <= RISK_OF_A_GAP)
                .unwrap_or(fewest);
        }
        (0..count).map(|share| pairs.iter().copied().skip(share).step_by(count).collect()).collect()
    }

    /// The pairs of things that a student compares, in the order of their slots.
    pub fn compared_by(&self, student: u32) -> Vec<[&Category; 2]> {
        let mut shares = self.shares();
        shares.swap_remove(student as usize / self.design.conditions.len() % shares.len())
    }

    /// A student's own order of screens and sides. The classic lab's ranking block comes last.
    pub fn screens(&self, student: u32) -> Vec<Screen> {
        let (items, mut rng) = (self.design.framed(self.condition(student)), seeded(student.into(), 702));
        let choice = |slot: usize, is_as_written: bool| {
            let pair = items[slot].stimulus.pair()?;
            let mut options = [(pair.stronger.clone(), 1), (pair.weaker.clone(), 2)];
            options.rotate_left(usize::from(!is_as_written));
            Some(Screen::Choice { slot, options })
        };
        if self.is_classic() {
            let (block, pairs) = (ranking_block(), trials(student).into_iter().filter(|trial| trial.row < items.len()));
            let lines = shuffled_block(student).map(|at| (PAIRS + usize::from(at), block[usize::from(at)].clone()));
            let pairs = pairs.filter_map(|trial| choice(trial.row, trial.stronger_first));
            return pairs.chain([Screen::Ranking(lines.to_vec())]).collect();
        }
        let mut order: Vec<usize> = (0..items.len()).collect();
        // One side too many lets either come up more often in an odd number of pairs.
        let mut sides: Vec<bool> = (0..items.len().next_multiple_of(2)).map(|at| at % 2 == 0).collect();
        order.shuffle(&mut rng);
        sides.shuffle(&mut rng);
        let lines = order.iter().map(|&slot| (slot, items[slot].stimulus.argument().clone()));
        let mut screens: Vec<Screen> = match self.design.task {
            Task::Choice => order.iter().filter_map(|&slot| choice(slot, sides[slot])).collect(),
            Task::Rating => lines.map(|(slot, argument)| Screen::Rating { slot, argument }).collect(),
            Task::Ranking => vec![Screen::Ranking(lines.collect())],
        };
        let mut compared: Vec<(usize, [&Category; 2])> = (items.len()..).zip(self.compared_by(student)).collect();
        compared.shuffle(&mut rng);
        for (slot, mut words) in compared {
            words.shuffle(&mut rng);
            screens.push(Screen::Similarity { slot, words: words.map(Category::clone) });
        }
        screens
    }

    /// The highest answer to one of a condition's items.
    pub fn highest_answer(&self, condition: &Condition) -> u8 {
        match self.design.task {
            Task::Choice => 2,
            Task::Rating => SCALE,
            Task::Ranking => condition.items.len() as u8,
        }
    }

    /// Whether these answers could have come from its screens.
    pub(super) fn admits(&self, answers: &Answers) -> bool {
        let condition = self.condition(answers.student);
        let (own, rest) = answers.given.split_at(condition.items.len().min(answers.given.len()));
        let has_no_tie =
            |places: &[u8]| (0..places.len()).all(|at| places[at] == 0 || !places[..at].contains(&places[at]));
        let is_rest_possible = if self.is_classic() {
            rest.is_empty()
                || (rest.len() == RANKED
                    && has_no_tie(rest)
                    && rest.iter().all(|&place| (1..=RANKED).contains(&place.into())))
        } else {
            rest.len() <= self.compared_by(answers.student).len() && rest.iter().all(|&rating| rating <= SCALE)
        };
        is_rest_possible
            && own.iter().all(|&answer| answer <= self.highest_answer(condition))
            && (self.design.task != Task::Ranking || has_no_tie(own))
    }

    /// Whether every item of the condition has an answer.
    pub fn is_complete(&self, answers: &Answers) -> bool {
        (0..self.condition(answers.student).items.len()).all(|slot| answers.get(slot).is_some())
    }
}
