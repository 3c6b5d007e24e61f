//! Sets each exercise. Every answer is worked out here, as the page that it links to works it out.

mod couple;
mod keys;
mod on_arguments;
mod on_figures;

use crate::homework::{Exercise, ExerciseId};
use crate::{Stop, Workbench};

impl Workbench {
    pub(crate) fn exercise(&self, id: &ExerciseId) -> Result<Exercise, Stop> {
        match id {
            ExerciseId::Typicality => on_arguments::typicality(self),
            ExerciseId::Diversity => on_arguments::diversity(self),
            ExerciseId::Children => on_arguments::children(self),
            ExerciseId::Weakening => on_arguments::weakening(self),
            ExerciseId::Figure1 => Ok(on_figures::gpt3_phenomena()),
            ExerciseId::Figure2a => on_figures::gpt3_rankings(self),
            ExerciseId::SumSim => on_arguments::adding_up(self),
            ExerciseId::Everyday => on_arguments::unrated_word(self),
            ExerciseId::Negative => on_arguments::negative_premise(self),
            ExerciseId::Property => on_arguments::real_property(self),
            ExerciseId::Theta => on_arguments::teaching_examples(self),
            ExerciseId::Sampling => on_figures::cover_stories(self),
            ExerciseId::Kinds => on_arguments::kinds_of_property(self),
        }
    }
}
