//! The model `features` on the bundled table. The trial table's reference values are in the program's tests.

use std::sync::LazyLock;

use induction::features::{Features, PropertyReading};
use induction::models::{Explained, FeatureWorking, Working};
use induction::stats::{Correlation, mean};
use induction::{Argument, Category, Model, Norms, Parameter, Parameters, PropertyKind, ScoreError, Scorer, Taxonomy};
use proptest::prelude::*;
use proptest::sample::Index;
use studies::{Study, bundled};

use crate::everyday::{EVERYDAY, opened, published, table_for};
use crate::{argument, seeded_cases, word};

static FEATURES: LazyLock<Features> = LazyLock::new(|| published("features.json"));

fn explained(argument: &Argument) -> Result<Explained, ScoreError> {
    Scorer::new(&table_for(argument, &[])).with_features(&FEATURES).explain(Model::Features.into(), argument)
}

fn strength_of(argument: &Argument) -> f64 {
    explained(argument).expect("the table covers it").strength
}

fn strength(text: &str) -> f64 {
    strength_of(&argument(text))
}

fn about(text: &str, property: &str) -> Argument {
    argument(text).with_property(Some(property.parse().expect("the test's property is valid")))
}

fn working(argument: &Argument) -> FeatureWorking {
    let Ok(Explained { working: Working::Features(Some(working)), .. }) = explained(argument) else {
        panic!("{argument} has no working")
    };
    *working
}

fn pearson(points: impl Iterator<Item = (f64, f64)>) -> f64 {
    Correlation::pearson(&points.collect::<Vec<_>>()).expect("there are points, and they vary").r
}

#[test]
fn the_table_has_every_rated_animal_vehicle_fruit_and_vegetable() {
    let leuven = Taxonomy::leuven();
    assert!(FEATURES.table.things().len() >= 600);
    for class in ["animal", "vehicle", "fruit", "vegetable"] {
        for &item in leuven.members(leuven.find(&word(class))[0]) {
            assert!(FEATURES.table.row_of(leuven, item).is_some(), "{}", leuven.name(item));
        }
    }
    let with_norms: Vec<f64> = FEATURES.agreement.iter().filter_map(|domain| domain.with_feature_norms).collect();
    assert!(with_norms.len() == 6 && with_norms.iter().all(|&r| r > 0.6), "{with_norms:?}");
}

#[test]
fn a_released_file_opens() {
    let features: Features = opened(include_str!("../fixtures/features-v1.json"));
    assert_eq!(features.table.features()[0].holders, [(0, 1.0), (1, 0.5), (2, 1.0)]);
}

#[test]
fn it_follows_the_ranked_arguments() {
    for (conclusion, least) in [("horse", 0.78), ("mammal", 0.40)] {
        let study = Study::paper();
        let people = study.responses();
        let ranked = study.rated_parts().flat_map(|part| part.arguments());
        let ranked = ranked.filter(|one| one.conclusion().name() == conclusion);
        let r = pearson(ranked.map(|one| (strength_of(one), people.strength(one).unwrap())));
        assert!(r >= least, "{conclusion}: {r}");
    }
}

#[test]
fn it_keeps_up_with_the_scm_on_the_2024_ratings() {
    let study: Study = published("studies/2024.json");
    let words: Vec<&Category> = study.taxonomy.iter().flat_map(Taxonomy::items).collect();
    let table = study.restrict(&EVERYDAY.table(&words, &[]).unwrap()).unwrap();
    let scorer = Scorer::new(&table).with_features(&FEATURES);
    let [features, scm] = [Model::Features, Model::Scm].map(|model| {
        let fit = |part: &studies::Part| {
            let responses = scorer.responses(model.into(), part.arguments());
            studies::analysis::Fit::to(&part.observations, &responses).spearman().unwrap().r
        };
        mean(study.rated_parts().map(fit)).unwrap()
    });
    assert!(features > scm - 0.02, "{features} against {scm}");
}

/// Medin, Coley, Storms and Hayes (2003), as Kanishka Misra transcribed them.
#[test]
fn a_theme_that_the_premises_share_weakens_a_conclusion_outside_it() {
    for (stronger, weaker) in [
        ("polar bear + antelope > animal", "polar bear + penguin > animal"),
        ("pig + whale > cobra", "pig + chicken > cobra"),
        ("brown bear > buffalo", "brown bear + polar bear + grizzly bear > buffalo"),
    ] {
        assert!(strength(stronger) > strength(weaker), "{stronger}");
    }
}

#[test]
fn anatomy_goes_with_kinship_and_behaviour_with_way_of_life() {
    let lead = |property| strength_of(&about("mouse > bat", property)) - strength_of(&about("sparrow > bat", property));
    for property in ["have a liver with two chambers", "have sesamoid bones"] {
        assert!(lead(property) > 0.0, "{property}");
    }
    for property in ["prefer to feed at night", "hunt at night", "travel in a zigzag"] {
        assert!(lead(property) < 0.0, "{property}");
    }
    let stated = about("mouse > bat", "have property Q").with_kind(Some(PropertyKind::Anatomy));
    assert_eq!(strength_of(&stated), strength_of(&about("mouse > bat", "have an ulnar artery")));
    assert_eq!(strength_of(&about("mouse > bat", "have blickets")), strength("mouse > bat"));
}

#[test]
fn a_property_is_read_by_its_words() {
    use PropertyKind::{Anatomy, Appearance, Behaviour, Blank, Illness, Use};
    let kind = |property: &str| FEATURES.kind_words.read(&about("cat > dog", property)).kind();
    for classic in bundled::table1() {
        assert_eq!(kind(&classic.property), Anatomy, "{}", classic.property);
    }
    for (expected, properties) in [
        (
            Anatomy,
            "have large livers; have thick skin; need vitamin K; have enzyme X; have a high metabolism; contain potassium; have a certain gene",
        ),
        (
            Behaviour,
            "eat bones; hunts at night; travel shorter distances in extreme heat; can bite through wire; migrate",
        ),
        (Behaviour, "gather a large amount of food at once; live in groups; are nocturnal; they yawn; can count"),
        (Appearance, "are striped; are green; taste bitter"),
        (Use, "are kept as pets; are sold at markets; are dangerous"),
        (Illness, "carry a certain disease; have a liver disease; can catch influenza"),
        (Blank, "have blickets; have property X"),
    ] {
        for property in properties.split("; ") {
            assert_eq!(kind(property), expected, "{property}");
        }
    }
    assert_eq!(working(&about("cat > dog", "have blickets")).reading, PropertyReading::Unclear);
}

#[test]
fn a_feature_that_the_property_names_counts_by_itself() {
    let gain = |text, property| strength_of(&about(text, property)) - strength_of(&about(text, "wander about"));
    assert!(gain("owl > bat", "hunt at night") > gain("owl > hawk", "hunt at night"));
    assert!(gain("sparrow > bee", "can fly") > 0.1 && gain("sparrow > ostrich", "can fly") < 0.0);
    for (property, wrong) in [("are unable to fly", "fly"), ("have short necks", "neck"), ("sleep at night", "active")]
    {
        let named = working(&about("owl > bat", property)).named.unwrap_or_default();
        assert!(
            named != wrong && !named.contains(&format!("long {wrong}")) && !named.contains("active"),
            "{property}: {named}"
        );
    }
}

#[test]
fn the_working_gives_what_the_premises_share() {
    let working = working(&argument("polar bear + penguin > seal"));
    assert!(working.summary.starts_with("Polar bears and penguins both live in "), "{}", working.summary);
    assert!(working.summary.ends_with(", and so do seals."), "{}", working.summary);
    let sum: f64 =
        [working.by_features, working.by_scm, working.by_name].iter().map(|term| term.share * term.value).sum();
    assert!((sum - strength("polar bear + penguin > seal")).abs() < 1e-12);
}

#[test]
fn it_takes_negative_premises_and_classes() {
    assert!(strength("lion + not leopard > tiger") < strength("lion > tiger"));
    assert!(strength("lion + not leopard > tiger") < strength("lion + not mouse > tiger"));
    assert!(strength("bird > bat") > strength("bird > cow"));
    assert_eq!(["bird > robin", "robin > robin"].map(strength), [1.0; 2]);
    assert_eq!(["lion + not zebra > mammal", "lion + not bird > robin"].map(strength), [0.0; 2]);
}

#[test]
fn a_thing_outside_the_table_has_no_strength() {
    for (text, what) in [("quokka > mouse", "quokkas"), ("crane > bulldozer", "cranes"), ("kiwi > emu", "kiwis")] {
        assert_eq!(explained(&argument(text)), Err(ScoreError::WithoutFeatures { what: what.to_owned() }));
    }
    assert!(explained(&argument("crane > stork")).is_ok() && explained(&argument("kiwi > mango")).is_ok());
}

#[test]
fn the_most_premises_that_are_allowed_neither_overflow_nor_underflow() {
    let mut parameters = Parameters::default();
    parameters.set_value(&Parameter::SLIP, Parameter::SLIP.range[0]).unwrap();
    let table = Norms::LeuvenFeatures.similarities();
    let mut animals: Vec<Category> = table.taxonomy().items().cloned().collect();
    let conclusion = animals.pop().unwrap();
    let argument = Argument::new(animals, conclusion).unwrap();
    let strength = Scorer::new(table).with_features(&FEATURES).strength(Model::Features.with(&parameters), &argument);
    assert!((0.5..=1.0).contains(&strength.unwrap()));
}

proptest! {
    #![proptest_config(seeded_cases())]

    #[test]
    fn a_strength_is_from_0_to_1_whatever_the_order_or_repeats(picks in prop::collection::vec(any::<Index>(), 2..6), kind in any::<Index>()) {
        static SCORER: LazyLock<Scorer> = LazyLock::new(|| Scorer::new(Norms::LeuvenFeatures.similarities()).with_features(&FEATURES));
        let animals: Vec<&Category> = SCORER.source().taxonomy().items().collect();
        let mut premises: Vec<Category> = picks.iter().map(|pick| (*pick.get(&animals)).clone()).collect();
        let conclusion = premises.pop().unwrap();
        let strength = |premises: Vec<Category>| {
            let argument = Argument::new(premises, conclusion.clone()).unwrap().with_kind(Some(*kind.get(PropertyKind::ALL)));
            SCORER.strength(Model::Features.into(), &argument).unwrap()
        };
        let (plain, again) = (strength(premises.clone()), strength(premises.iter().rev().chain(&premises).cloned().collect()));
        prop_assert!((0.0..=1.0).contains(&plain) && (plain - again).abs() < 1e-12);
    }
}
