//! The `everyday` source, as it is in `public/data`. Its fixture is frozen: add another, and never edit it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use induction::everyday::{Accuracy, Everyday, Placement};
use induction::models::{ScmWorking, Working};
use induction::stats::mean;
use induction::stored::{FormatError, Stored};
use induction::text::word_classes::WordList;
use induction::{
    Argument, Category, CognitiveModel, Model, Norms, Parameters, ScoreError, Scorer, Similarities, Taxonomy,
};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{argument, assert_rounds_to, seeded_cases, word};

const FIXTURE: &str = include_str!("../fixtures/everyday-v1.json");

pub static EVERYDAY: LazyLock<Everyday> = LazyLock::new(|| published("everyday.json"));

/// Every word, sense by sense, and every class.
static WORDS: LazyLock<Vec<&Category>> = LazyLock::new(|| EVERYDAY.words().map(|listing| listing.word).collect());

pub fn published<T: Stored>(file: &str) -> T {
    let bytes = std::fs::read(format!("{}/../../public/data/{file}", env!("CARGO_MANIFEST_DIR")));
    T::from_json(&bytes.expect("the file exists")).expect("the file opens")
}

/// Opens a fixture, and checks that saving it again changes nothing.
pub fn opened<T: Stored>(json: &str) -> T {
    let stored = T::from_json(json.as_bytes()).expect("the fixture opens");
    assert_eq!(stored.to_json(), json);
    stored
}

pub fn table_for(argument: &Argument, placements: &[Placement]) -> Similarities {
    EVERYDAY.table(&argument.categories().collect::<Vec<_>>(), placements).expect("the placements are valid")
}

pub fn scm(text: &str, placements: &[Placement]) -> f64 {
    let argument = argument(text);
    Scorer::new(&table_for(&argument, placements))
        .strength(CognitiveModel::default(), &argument)
        .expect("it is covered")
}

pub fn covering(text: &str, placements: &[Placement]) -> String {
    let argument = argument(text);
    let explained = Scorer::new(&table_for(&argument, placements)).explain(CognitiveModel::default(), &argument);
    match explained.expect("it is covered").working {
        Working::Scm(ScmWorking::Terms { coverage, .. }) => coverage.category.name().to_owned(),
        _ => "entailed".to_owned(),
    }
}

fn on_similarities_alone() -> impl Iterator<Item = &'static Model> {
    Model::ALL.iter().filter(|model| !model.declaration().needs_features)
}

fn strengths(scorer: &Scorer, argument: &Argument) -> Vec<Result<f64, ScoreError>> {
    let strength = |name: &Model| scorer.strength(name.with(&Parameters::default()), argument);
    on_similarities_alone().map(strength).collect()
}

fn argument_from(words: &[&Category], picks: &[Index]) -> Argument {
    let picked: Vec<Category> = picks.iter().map(|pick| (*pick.get(words)).clone()).collect();
    Argument::new(picked[1..].to_vec(), picked[0].clone()).expect("there is a premise")
}

#[test]
fn every_rated_pair_keeps_its_rating() {
    let leuven = Norms::Leuven.similarities();
    let others = ["rhino", "fruitfly", "clothes", "pajamas", "scooter", "roach", "shotgun"].map(word);
    let words: Vec<&Category> = leuven.taxonomy().items().chain(&others).collect();
    let table = EVERYDAY.table(&words, &[]).unwrap();
    let [ours, rated] = [&table, leuven].map(Scorer::new);
    let nearest = Model::MaxSim.into();
    let mut pairs = 0;
    for &premise in &words {
        for &conclusion in words.iter().filter(|conclusion| leuven.between(premise, conclusion).is_some()) {
            let argument = Argument::new(vec![premise.clone()], conclusion.clone()).unwrap();
            assert_eq!(ours.strength(nearest, &argument), rated.strength(nearest, &argument), "{argument}");
            let is_moved = EVERYDAY.is_moved(premise) || EVERYDAY.is_moved(conclusion);
            assert_eq!(EVERYDAY.is_estimated(&argument, &[]).unwrap(), is_moved, "{argument}");
            pairs += 1;
        }
    }
    assert!(pairs > 11_000, "{pairs}");
}

#[test]
fn animals_are_in_a_biologists_classes() {
    for (text, class) in [
        ("all mammals > whales", "entailed"),
        ("all mammals > dolphins", "entailed"),
        ("all fish > dolphins", "animal"),
        ("all fish > squid", "sea creature"),
        ("all insects > spiders", "invertebrate"),
        ("all insects > worms", "invertebrate"),
        ("all arachnids > spiders", "entailed"),
        ("all reptiles > frogs", "animal"),
        ("toads > frogs", "amphibian"),
    ] {
        assert_eq!(covering(text, &[]), class, "{text}");
    }
    for (class, stranger) in [("fish", "whale"), ("insects", "spider"), ("reptiles", "frog")] {
        assert!(!EVERYDAY.members_of(&word(class)).contains(&&word(stranger)), "{stranger}");
    }
}

#[test]
fn the_members_span_their_class() {
    assert!(scm("chimp + squirrel + dolphin > all mammals", &[]) > scm("horse + cow + rhino > all mammals", &[]));
    let members = EVERYDAY.members_of(&word("mammals"));
    assert!(Taxonomy::leuven().members_of(&word("mammals")).iter().all(|rated| members.contains(rated)));
    assert!(["whale", "seal", "platypus"].iter().all(|far| members.contains(&&word(far))), "{members:?}");
}

#[test]
fn there_are_thousands_of_words_and_each_reads_back_from_its_plural() {
    let nouns: BTreeSet<_> = EVERYDAY.words().filter(|listing| !listing.is_class).map(|listing| listing.word).collect();
    assert!(nouns.len() >= 3_000, "{}", nouns.len());
    for listing in EVERYDAY.words() {
        for name in listing.other_names.iter().chain([listing.word]) {
            assert_eq!((&word(&name.to_string()), &word(&name.phrase())), (name, name));
            assert_eq!(Argument::parse(&name.plural(), "dog").unwrap().premises()[0].name(), name.name());
            assert!(EVERYDAY.knows(name), "{name}");
        }
    }
    let irregular = "wolf:wolves cookie:cookies tomato:tomatoes cactus:cacti rice:rice shelf:shelves zombie:zombies \
                     bacterium:bacteria stomach:stomachs trousers:trousers gas:gases furniture:furniture tv:tvs";
    for (singular, plural) in irregular.split(' ').filter_map(|both| both.split_once(':')) {
        assert_eq!((word(plural).name(), word(singular).plural().as_str()), (singular, plural));
    }
}

#[test]
fn the_accuracy_passes_gpt4s() {
    let mean_of = |figure: fn(&Accuracy) -> f64| mean(EVERYDAY.accuracy().iter().map(figure)).unwrap();
    assert_eq!(EVERYDAY.accuracy().len(), 15);
    assert!(mean_of(|domain| domain.item_left_out) > 0.70);
    assert!(mean_of(|domain| domain.without_traits) > 0.62);
    assert!(mean_of(|domain| domain.domain_left_out) > 0.55);
}

#[test]
fn context_chooses_the_sense_and_the_covering_class() {
    for (text, class) in [
        ("mice > possums", "mammal"),
        ("mice > keyboards", "device"),
        ("bats > rackets", "sports equipment"),
        ("bats > owls", "animal"),
        ("oranges > blue", "colour"),
        ("planes > helicopters", "vehicle"),
        ("chickens > beef", "meat"),
        ("people > chimps", "mammal"),
        ("dogs + rats + whales > mammals", "mammal"),
        ("octopuses + eels + trout > sea creatures", "sea creature"),
        ("dogs + goldfish > all pets", "pet"),
        ("lions > pets", "animal"),
        ("rodents > rats", "entailed"),
        ("all animals > possums", "entailed"),
        ("oaks > roses", "plant"),
        ("carrots > plants", "plant"),
        ("aubergines > pizzas", "food"),
        ("dogs > chairs", "thing"),
    ] {
        assert_eq!(covering(text, &[]), class, "{text}");
    }
}

#[test]
fn estimates_order_arguments_as_common_sense_does() {
    for ladder in [
        &["dog > puppy", "dog > coyote", "dog > possum", "dog > jellyfish", "dog > chair"][..],
        &["goose > duck", "goose > hawk", "goose > oak"],
        &["crab > lobster", "crab > trout", "crab > laptop"],
        &["sofa > armchair", "sofa > wardrobe", "sofa > banana"],
        &["dog + rat + whale > mammal", "rabbit + raccoon + squirrel > mammal"],
        &["octopus + eel + trout > sea creature", "sardine + herring + anchovy > sea creature"],
    ] {
        let strengths: Vec<f64> = ladder.iter().map(|text| scm(text, &[])).collect();
        assert!(strengths.is_sorted_by(|a, b| a > b), "{ladder:?}: {strengths:?}");
    }
    assert_eq!(scm("opossum > grizzly", &[]), scm("possum > grizzly bear", &[]));
}

#[test]
fn an_estimate_shows_its_working() {
    let estimates = |text| EVERYDAY.estimates(&argument(text), &[]).unwrap();
    let [possum] = &estimates("mice + opossums + glorps + opossums > mammals")[..] else { panic!("one is unrated") };
    assert_eq!((possum.word.name(), possum.class.name(), possum.is_chosen), ("opossum", "mammal", false));
    assert!(possum.near.len() == 3 && possum.near.iter().all(|near| EVERYDAY.is_rated(near)));
    assert!(possum.near.contains(&word("squirrel")));
    assert_eq!(estimates("mice > keyboards")[0].class.name(), "device");
    assert_eq!(estimates("whales > sharks"), []);
    assert_eq!(estimates("porpoises > cows")[0].class.name(), "mammal");
    let is_estimated = |text| EVERYDAY.is_estimated(&argument(text), &[]).unwrap();
    let texts = ["bunny > mouse", "mouse > possum", "dog > robin", "dog > pet", "dog > animal", "dog + glorp > cat"];
    assert_eq!(texts.map(is_estimated), [false, true, true, true, true, true]);
    assert!(!is_estimated("planes > cars"));
}

#[test]
fn a_typo_gets_a_suggestion_and_a_real_word_gets_none() {
    for (typo, meant) in [("hampsters", "hamster"), ("girafe", "giraffe"), ("elefant", "elephant"), ("zebar", "zebra")]
    {
        assert_eq!(EVERYDAY.suggestions(&word(typo))[0], meant);
    }
    for real in ["beard", "love", "bear", "those", "loved", "hoarse", "monks", "money", "qqqq"] {
        assert_eq!(EVERYDAY.suggestions(&word(real)), [""; 0], "{real}");
    }
    let unknown = argument("dog > girafe");
    let refusal = Scorer::new(&table_for(&unknown, &[])).strength(CognitiveModel::default(), &unknown);
    assert_eq!(refusal, Err(ScoreError::UnknownWord { word: word("girafe"), table: "everyday".to_owned() }));
}

#[test]
fn a_file_of_version_1_opens() {
    let toy: Everyday = opened(FIXTURE);
    let words = ["horse", "zebra", "opossum", "chair", "companion"].map(word);
    let table = toy.table(&words.each_ref(), &[]).unwrap();
    let between = |a: usize, b: usize| table.between(&words[a], &words[b]).unwrap();
    assert_rounds_to(between(0, 1), 0.752632, 6);
    assert_eq!([between(0, 2), between(1, 2), between(0, 3)], [0.30, 0.62, 0.1]);
    // The vectors (3, 4) and (0, 3) have the cosine 0.8.
    assert_rounds_to(between(2, 3), 0.42, 6);
    assert_eq!(table.taxonomy().members_of(&words[4]), [&word("possum")]);
    assert_eq!(["chain", "choir", "chaix"].map(|typed| toy.suggestions(&word(typed)).len()), [0, 0, 1]);
}

#[test]
fn a_damaged_file_is_refused() {
    for (sound, damaged) in [
        ("[\"chair\",2]", "[\"chair\",9]"),
        ("\"<]\"", "\"<\""),
        ("\"<]\"", "\"< \""),
        ("\"PS\"", "\"PP\""),
        ("\"PS\"", "\"PSS\""),
        ("\"members\":[3]", "\"members\":[4]"),
        ("\"members\":[3]", "\"members\":[]"),
        ("\"furniture\",\"parent\":0", "\"furniture\",\"parent\":2"),
        ("[0.0,0.1]", "[2.0,0.1]"),
    ] {
        let opened = Everyday::from_json(FIXTURE.replace(sound, damaged).as_bytes());
        assert!(matches!(opened, Err(FormatError::Malformed { .. })), "{damaged}");
    }
}

#[test]
fn version_2_moves_a_word_and_the_word_classes_open() {
    let toy: Everyday = opened(include_str!("../fixtures/everyday-v2.json"));
    assert_eq!(["zebra", "horse"].map(|name| toy.is_moved(&word(name))), [true, false]);
    let list: WordList = opened(include_str!("../fixtures/word-classes-v1.json"));
    assert_eq!(list.irregular, "ate:eat,dug:dig");
}

proptest! {
    #![proptest_config(seeded_cases())]



    #[test]
    fn any_argument_has_the_same_strength_alone_as_among_a_thousand_words(
        picks in prop::collection::vec(any::<Index>(), 2..5),
    ) {
        static SOME: LazyLock<Vec<&Category>> = LazyLock::new(|| WORDS.iter().copied().step_by(4).collect());
        static WIDE: LazyLock<Similarities> = LazyLock::new(|| EVERYDAY.table(&SOME, &[]).unwrap());
        let argument = argument_from(&SOME, &picks);
        let alone = strengths(&Scorer::new(&table_for(&argument, &[])), &argument);
        prop_assert!(alone.iter().all(|strength| strength.as_ref().is_ok_and(|&value| value > 0.0)), "{alone:?}");
        prop_assert_eq!(alone, strengths(&Scorer::new(&WIDE), &argument));
    }

    #[test]
    fn the_working_names_the_sense_that_was_scored(picks in prop::collection::vec(any::<Index>(), 2..3)) {
        static AMBIGUOUS: LazyLock<Vec<&Category>> = LazyLock::new(|| {
            let mut seen = BTreeSet::new();
            WORDS.iter().copied().filter(|&word| !seen.insert(word)).collect()
        });
        let argument = argument_from(&AMBIGUOUS, &picks);
        // Placing a word in the class that its estimate names leaves it no other unrated sense, and changes nothing.
        let estimates = EVERYDAY.estimates(&argument, &[]).unwrap();
        let pinned: Vec<Placement> =
            estimates.into_iter().map(|estimate| Placement::new(estimate.word, Some(estimate.class), Vec::new())).collect();
        let strength = |placements| {
            Scorer::new(&table_for(&argument, placements)).strength(Model::MaxSim.into(), &argument).unwrap()
        };
        prop_assert_eq!(strength(&pinned), strength(&[]), "{}", argument);
    }

    #[test]
    fn a_file_with_one_wrong_digit_is_refused_or_works(at: Index, digit in b'0'..=b'9') {
        let mut bytes = FIXTURE.as_bytes().to_vec();
        let digits: Vec<usize> = (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).collect();
        bytes[*at.get(&digits)] = digit;
        if let Ok(toy) = Everyday::from_json(&bytes) {
            let argument = argument("possum + chair > pet");
            let table = toy.table(&argument.categories().collect::<Vec<_>>(), &[]).unwrap();
            prop_assert!(strengths(&Scorer::new(&table), &argument).iter().all(Result::is_ok));
            prop_assert_eq!(toy.estimates(&argument, &[]).unwrap().len(), 2);
        }
    }
}
