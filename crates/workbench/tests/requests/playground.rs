use induction::everyday::Placement;
use induction::{Alpha, Category, Parameters};
use sesamoid_workbench::ids::{LanguageId, TableId};
use sesamoid_workbench::protocol::{Examined, Setting};
use sesamoid_workbench::requests::{Examine, NearestRecorded, RecordedAnswer, Suggest, UnknownWords};

use crate::{Bench, argument, in_project};

fn word(name: &str) -> Category {
    name.parse().expect("the test's word is valid")
}

pub fn on(source: &str) -> Setting {
    let source = source.parse().expect("the test's id is valid");
    Setting { source, stand_ins: false, placements: Vec::new(), parameters: Parameters::default() }
}

impl Bench {
    pub fn examine(&mut self, setting: Setting, typed: &str) -> Examined {
        self.ask(Examine { setting, argument: argument(typed), width: 328 })
    }
}

pub fn strength(examined: &Examined) -> f64 {
    examined.scm.as_ref().expect("the SCM scores it").strength(Alpha::default())
}

#[test]
fn leuven_keeps_its_number_and_fetches_nothing() {
    let mut bench = Bench::default();
    let examined = bench.examine(on("leuven"), "lions and giraffes, therefore rabbits");
    assert!((strength(&examined) - 0.400965).abs() < 1e-6 && bench.fetched.is_empty());
    assert!(!bench.examine(on("everyday"), "lions and giraffes, therefore rabbits").is_estimated);
}

#[test]
fn an_estimate_is_marked_and_the_student_can_move_it() {
    let mut bench = Bench::default();
    let ours = bench.examine(on("everyday"), "mice so possums");
    let marked: Vec<_> = ours.map.iter().flat_map(|map| &map.spots).filter(|spot| spot.is_conclusion).collect();
    assert!(ours.is_estimated && marked.len() == 1 && marked[0].is_estimated && ours.placeable == [word("possum")]);
    let near = |name, neighbour| Setting {
        placements: vec![Placement::new(word(name), None, vec![word(neighbour)])],
        ..on("everyday")
    };
    let elephant = strength(&bench.examine(on("everyday"), "mice so elephants"));
    assert!(strength(&ours) > elephant);
    assert_eq!(strength(&bench.examine(near("quokka", "elephant"), "mice so quokkas")), elephant);
    assert_eq!(bench.examine(on("everyday"), "mice so blorps").placeable, [word("blorp")]);
    assert_eq!(strength(&bench.examine(near("blorp", "elephant"), "mice so blorps")), elephant);
}

#[test]
fn a_typo_gets_a_correction_and_a_real_word_never_does() {
    let mut bench = Bench::default();
    let mut trouble = |source, typed| bench.examine(on(source), typed).scm.unwrap_err();
    assert!(trouble("everyday", "mice so posum").corrections.contains(&(word("posum"), word("possum"))));
    let bear = trouble("leuven", "bears so dogs");
    assert!(bear.corrections.is_empty() && bear.sources[0].1 == TableId::Everyday.into());
    assert_eq!(trouble("everyday", "fear so dogs").corrections, []);
    let words = ["cat", "possum", "posum"].map(word).to_vec();
    assert_eq!(bench.ask(UnknownWords { setting: on("everyday"), words }), [word("posum")]);
}

#[test]
fn enter_takes_the_word_that_was_begun_but_not_a_guess() {
    let mut bench = Bench::default();
    for (text, first, is_taken) in
        [("hams", "hamster", true), ("Bears", "bear", true), ("bee", "bee", true), ("zebar", "zebra", false)]
    {
        let suggested = bench.ask(Suggest { source: TableId::Everyday.into(), text: text.to_owned() });
        assert_eq!((suggested.words[0].0.name(), suggested.takes_first), (first, is_taken), "{text}");
    }
}

#[test]
fn a_stand_in_is_used_only_when_asked_for_and_is_then_shown() {
    let mut bench = Bench::default();
    assert!(bench.examine(on("leuven"), "robin > goose").scm.unwrap_err().has_stand_in);
    for source in ["leuven", "everyday"] {
        let duck = strength(&bench.examine(on(source), "robin > duck"));
        let examined = bench.examine(Setting { stand_ins: true, ..on(source) }, "robin > goose");
        assert!(strength(&examined) == duck && examined.remarks[0].contains("duck"));
    }
}

#[test]
fn gpt2_answers_from_one_small_piece_or_offers_its_nearest_argument() {
    let (mut bench, model) = (Bench::default(), LanguageId::Model("openai-community/gpt2".to_owned()));
    let answered = bench.ask(RecordedAnswer { model: model.clone(), argument: argument("dogs so cats") }).unwrap();
    assert!(answered.score.strength().is_some_and(|strength| (0.6..0.85).contains(&strength)));
    assert!(
        bench.fetched[1..].iter().all(|path| in_project(&format!("public/{path}")).len() < 100_000),
        "{:?}",
        bench.fetched
    );
    let unasked = argument("dogs and pigs so cats");
    assert_eq!(bench.ask(RecordedAnswer { model: model.clone(), argument: unasked.clone() }), None);
    assert_eq!(bench.ask(NearestRecorded { model, argument: unasked }), Some(argument("dogs so cats")));
}
