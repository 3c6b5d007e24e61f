//! An exercise as the page gets it, and how a student's answer is marked.

use figures::Target;
use induction::digits::rounded;
use induction::named_choices;
use serde::{Deserialize, Serialize};

named_choices! {
    /// The exercises, in order. A name is in links and in students' saved progress, so it never changes.
    ExerciseId, "an exercise" {
        Typicality = "typicality",
        Diversity = "diversity",
        Children = "children",
        Weakening = "weakening",
        Figure1 = "figure1",
        Figure2a = "figure2a",
        SumSim = "sumsim",
        Everyday = "everyday",
        Negative = "negative",
        Property = "property",
        Theta = "theta",
        Sampling = "sampling",
        Kinds = "kinds",
    }
}

impl ExerciseId {
    pub fn title(self) -> &'static str {
        match self {
            Self::Typicality => "Robins or penguins?",
            Self::Diversity => "Two examples, near or far",
            Self::Children => "Reasoning like a child",
            Self::Weakening => "One premise too many",
            Self::Figure1 => "Where GPT-3 fails",
            Self::Figure2a => "GPT-3 and people's rankings",
            Self::SumSim => "Why not add them up?",
            Self::Everyday => "A word that nobody rated",
            Self::Negative => "An animal that lacks it",
            Self::Property => "Does the property matter?",
            Self::Theta => "Examples picked to teach",
            Self::Sampling => "Who chose the examples?",
            Self::Kinds => "Is a bat like a mouse or a sparrow?",
        }
    }

    /// From 1.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self.number()).copied()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    pub setting: String,
    /// Where the answers can be found, each with its label.
    pub links: Vec<(String, Target)>,
    pub questions: Vec<(String, AnswerKey)>,
    pub hint: String,
    pub explanation: String,
}

/// The right answer. A student's is text: a number as typed, or the chosen options with one on each line.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum AnswerKey {
    /// Each option, and whether it is right.
    OneOf(Vec<(String, bool)>),
    AllOf(Vec<(String, bool)>),
    Number {
        value: f64,
        tolerance: f64,
        decimals: usize,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Marked {
    Right,
    Wrong,
    Blank,
    NotANumber,
}

/// Takes "0.45", ",45", "r = −0.13" and the like.
fn typed_number(text: &str) -> Option<f64> {
    let number = text.rsplit(['=', '≈']).next()?.replace(['−', '–'], "-").replace(',', ".").replace(' ', "");
    number.trim_end_matches('.').parse().ok().filter(|number: &f64| number.is_finite())
}

fn right_ones(options: &[(String, bool)]) -> Vec<String> {
    options.iter().filter(|(_, is_right)| *is_right).map(|(option, _)| option.clone()).collect()
}

impl AnswerKey {
    pub fn mark(&self, given: &str) -> Marked {
        if given.trim().is_empty() {
            return Marked::Blank;
        }
        let is_right = match self {
            Self::OneOf(options) | Self::AllOf(options) => {
                options.iter().all(|(option, is_right)| given.lines().any(|line| line == option) == *is_right)
            }
            Self::Number { value, tolerance, .. } => match typed_number(given) {
                Some(number) => (number - value).abs() <= *tolerance,
                None => return Marked::NotANumber,
            },
        };
        if is_right { Marked::Right } else { Marked::Wrong }
    }

    pub fn in_words(&self) -> String {
        match self {
            Self::OneOf(options) | Self::AllOf(options) => right_ones(options).join("; "),
            Self::Number { value, decimals, .. } => rounded(*value, *decimals),
        }
    }
}
