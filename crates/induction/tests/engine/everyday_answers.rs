//! The recorded answers, as they are in `public/data/answers`. The fixtures are frozen.

use std::sync::LazyLock;

use induction::everyday::answers::{Index, Piece, PieceError};
use induction::stored::{FormatError, Stored};
use induction::{ANIMAL_CLASSES, Answer, Argument, Prompt, Taxonomy};
use proptest::prelude::*;

use crate::everyday::{EVERYDAY, opened, published};
use crate::{argument, seeded_cases, word};

const PIECE: &str = include_str!("../fixtures/answers-v1.json");

static INDEX: LazyLock<Index> = LazyLock::new(|| published("answers/index.json"));

#[test]
fn each_small_piece_answers_all_that_the_index_promises() {
    assert_eq!((INDEX.setup.model.as_str(), &INDEX.setup.prompt), ("openai-community/gpt2", &Prompt::default()));
    let mut count = 0;
    for contents in &INDEX.pieces {
        let piece: Piece = published(&format!("answers/{}.json", contents.name));
        assert!(piece.to_json().len() < 100_000 && *piece.setup() == INDEX.setup, "{}", contents.name);
        for argument in contents.arguments() {
            assert!(matches!(piece.answer(&argument), Some(Answer::YesNo { .. })), "{argument}");
            count += 1;
        }
    }
    assert!(count > 14_000, "{count}");
}

#[test]
fn the_rated_animals_the_commonest_others_and_the_story_are_recorded() {
    for class in ANIMAL_CLASSES.map(word) {
        let members = Taxonomy::leuven().members_of(&class);
        for &premise in &members {
            for conclusion in members.iter().copied().chain([&class]) {
                let argument = Argument::new(vec![premise.clone()], conclusion.clone()).unwrap();
                assert!(INDEX.piece_of(&argument).is_some(), "{argument}");
            }
        }
    }
    for text in ["bears > humans", "gorillas > possums", "geese > hawks", "octopuses > all sea creatures"] {
        assert!(INDEX.piece_of(&argument(text)).is_some(), "{text}");
    }
    for text in ["mice > possums", "lion + hamster > mammal", "tiger + lion > sheep", "horse > bat"] {
        assert_eq!(INDEX.piece_of(&argument(text)), Some("story"));
    }
}

#[test]
fn the_stand_in_answers_every_one_premise_argument_among_the_rated_mammals_and_birds() {
    let index: Index = published("answers/smollm2-1.7b-instruct/index.json");
    assert_eq!(index.setup.prompt, Prompt::default());
    assert_eq!(index.pieces[0], INDEX.pieces[0]);
    let mut answered = std::collections::HashSet::new();
    for contents in &index.pieces {
        let piece: Piece = published(&format!("answers/smollm2-1.7b-instruct/{}.json", contents.name));
        assert_eq!(*piece.setup(), index.setup);
        answered.extend(contents.arguments().into_iter().filter(|argument| piece.answer(argument).is_some()));
    }
    for class in ["mammal", "bird"].map(word) {
        let members = Taxonomy::leuven().members_of(&class);
        for &premise in &members {
            for conclusion in members.iter().copied().chain([&class]) {
                assert!(answered.contains(&Argument::new(vec![premise.clone()], conclusion.clone()).unwrap()));
            }
        }
    }
}

#[test]
fn the_nearest_recorded_argument_changes_as_little_as_it_can() {
    for (text, nearest) in [
        ("dog > cat", Some("dog > cat")),
        ("mouse > opossum", Some("mouse > possum")),
        ("tiger + lion > mammal", Some("lion + tiger > mammal")),
        ("cow + tiger + mouse > lion", Some("tiger > lion")),
        ("chair + wallaby > horse", Some("kangaroo > horse")),
        ("crab > sea creatures", Some("crab > all sea creatures")),
        ("dog > poodle", Some("dog > terrier")),
        ("dog > robin", None),
        ("dog > chair", None),
        ("keyboard > laptop", None),
        ("glorp > cat", None),
    ] {
        assert_eq!(INDEX.nearest(&argument(text), &EVERYDAY), nearest.map(argument), "{text}");
    }
}

#[test]
fn files_of_version_2_keep_an_arguments_property() {
    let index: Index = opened(include_str!("../fixtures/answer-index-v2.json"));
    let piece: Piece = opened(include_str!("../fixtures/answers-v2.json"));
    let asked = &index.pieces[0].others[0];
    assert_eq!(piece.answer(asked), Some(Answer::YesNo { log_p_yes: -5.0, log_p_no: -6.0 }));
    assert_eq!(piece.answer(&argument("lion + tiger > mammal")), None);
}

#[test]
fn files_of_version_1_open() {
    let (index, piece): (Index, Piece) = (opened(include_str!("../fixtures/answer-index-v1.json")), opened(PIECE));
    let yes_no = |log_p_yes, log_p_no| Answer::YesNo { log_p_yes, log_p_no };
    let texts = ["mouse > mammal", "lion + tiger > mammal", "possum > mouse"];
    assert_eq!(texts.map(|text| index.piece_of(&argument(text))), [Some("mammal-1"), Some("mammal-1"), None]);
    assert_eq!(
        texts.map(|text| piece.answer(&argument(text))),
        [Some(yes_no(-3.0, -4.0)), Some(yes_no(-5.0, -6.0)), None]
    );
    let built = |answers| Piece::new(index.setup.clone(), &index.pieces[0], answers);
    assert_eq!(built(vec![yes_no(-1.0, -2.0), yes_no(-3.0, -4.0), yes_no(-5.0, -6.0)]), Ok(piece));
    assert_eq!(built(Vec::new()), Err(PieceError::Count));
    assert_eq!(built(vec![Answer::LogProbability(-1.0); 3]), Err(PieceError::NotYesNo(argument("mouse > possum"))));
    let short_row = PIECE.replace(",[-3.0,-4.0]", "");
    assert!(matches!(Piece::from_json(short_row.as_bytes()), Err(FormatError::Malformed { .. })));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, ..seeded_cases() })]

    #[test]
    fn two_mammals_lead_only_to_an_argument_that_is_recorded(picks: [prop::sample::Index; 2]) {
        let mammals: Vec<_> = EVERYDAY.words().filter(|it| !it.is_class && it.class == Some(&word("mammal"))).collect();
        let [premise, conclusion] = picks.map(|pick| pick.get(&mammals).word.clone());
        let asked = Argument::new(vec![premise], conclusion).unwrap();
        let nearest = INDEX.nearest(&asked, &EVERYDAY);
        prop_assert!(nearest.is_some_and(|nearest| INDEX.piece_of(&nearest).is_some()), "{asked}");
    }
}
