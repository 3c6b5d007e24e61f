//! What one class is asked.

use induction::Argument;

use crate::{Experiment, Screen};

#[derive(Debug, Clone, PartialEq)]
pub struct Paper {
    pub experiment: Experiment,
    /// 0 for a student on their own.
    pub class: u16,
    /// Whether the teacher asked for a ranking that the study leaves optional.
    pub ranking: bool,
}

impl Paper {
    /// Only the classic lab has a ranking beside its task. Someone on their own may skip it.
    pub fn is_ranking_optional(&self) -> bool {
        self.experiment.is_classic() && !self.ranking
    }

    pub fn screens(&self, student: u32) -> Vec<Screen> {
        let mut screens = self.experiment.screens(student);
        if self.is_ranking_optional() && self.class != 0 {
            screens.retain(|screen| screen.slot().is_some());
        }
        screens
    }

    pub fn instructions(&self, student: u32) -> Option<String> {
        self.experiment.condition(student).instructions.as_ref().map(ToString::to_string)
    }
}

impl Experiment {
    /// The pairs that a room can take one at a time.
    pub fn common_pairs(&self) -> u16 {
        if self.has_common_pairs() { self.design().conditions[0].items.len() as u16 } else { 0 }
    }

    /// A pair's arguments on the projector, each with the answer that choosing it gives. The first argument changes sides,
    /// so that its place tells nothing.
    pub fn as_projected(&self, item: u16) -> Option<[(Argument, u8); 2]> {
        let design = self.design();
        let framed = design.framed(design.conditions.first()?).into_iter().nth(item.into())?;
        let pair = framed.stimulus.pair()?.clone();
        let mut sides = [(pair.stronger, 1), (pair.weaker, 2)];
        sides.rotate_left((self.id().wrapping_add(item.into()).wrapping_mul(0x9E37_79B9) >> 31) as usize);
        Some(sides)
    }
}
