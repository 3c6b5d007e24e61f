use sesamoid_workbench::homework::{AnswerKey, ExerciseId, Marked};
use sesamoid_workbench::requests::SetExercise;

use crate::Bench;

/// The numbers were computed apart from this code, with NumPy, wherever the norms alone decide them.
#[test]
fn the_answers_are_the_known_values() {
    let mut bench = Bench::default();
    let mut answers = |id| {
        let questions = bench.ask(SetExercise { id }).questions;
        questions.iter().map(|(_, key)| key.in_words()).collect::<Vec<_>>().join(" | ")
    };
    for (id, expected) in [
        (ExerciseId::Typicality, "A: robins → all birds | 0.454"),
        (ExerciseId::Diversity, "Diversity (general) | 0.507"),
        (ExerciseId::Children, "B: tigers and lions → sheep | 0.70"),
        (ExerciseId::Weakening, "All animals | 0.705"),
        (ExerciseId::Figure1, "Monotonicity (specific); Diversity (general); Diversity (specific); Asymmetry"),
        (ExerciseId::Figure2a, "Arguments about horses | −0.13"),
        (ExerciseId::SumSim, "A: horses and mice → all mammals | B: horses and cows → all mammals"),
        (ExerciseId::Negative, "Cats lack it | 0.560"),
        (ExerciseId::Property, "Only GPT-2's | 0.693"),
        (ExerciseId::Sampling, "The helpful story | The chosen story | Only Bayes"),
        (ExerciseId::Kinds, "Mice | Sparrows | Only Features'"),
    ] {
        assert_eq!(answers(id), expected);
    }
    assert!(answers(ExerciseId::Theta).starts_with("A: tigers → hamsters | 0.2"));
}

#[test]
fn every_question_has_an_answer_that_is_marked_right_and_one_that_is_not() {
    let mut bench = Bench::default();
    for &id in ExerciseId::ALL {
        for (question, key) in bench.ask(SetExercise { id }).questions {
            assert_eq!(key.mark(&key.in_words().replace("; ", "\n")), Marked::Right, "{question}");
            assert_eq!((key.mark("7"), key.mark(" ")), (Marked::Wrong, Marked::Blank), "{question}");
            if let AnswerKey::OneOf(options) = key {
                assert_eq!(options.iter().filter(|(_, is_right)| *is_right).count(), 1, "{question}");
            }
        }
    }
}

#[test]
fn a_number_is_read_as_students_type_it() {
    let key = AnswerKey::Number { value: -0.1272, tolerance: 0.0056, decimals: 2 };
    for typed in ["-0.13", "−0,13", " -.127 ", "r = –0.13", "- 0.13."] {
        assert_eq!(key.mark(typed), Marked::Right, "{typed}");
    }
    assert_eq!(["0.13", "-0.12"].map(|typed| key.mark(typed)), [Marked::Wrong; 2]);
    assert_eq!(["low", "NaN", "0.1 or 0.2"].map(|typed| key.mark(typed)), [Marked::NotANumber; 3]);
}
