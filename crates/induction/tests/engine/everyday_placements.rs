//! A student disagrees with an estimate, or places a word that `everyday` lacks.

use induction::everyday::{MAX_NEIGHBOURS, MAX_PLACEMENTS, Placement, PlacementError};
use induction::{Category, Norms};

use crate::everyday::{EVERYDAY, covering, scm, table_for};
use crate::{argument, assert_rounds_to, word};

fn placed(name: &str, class: Option<&str>, near: &[&str]) -> Placement {
    Placement::new(word(name), class.map(word), near.iter().copied().map(word).collect())
}

/// The class and the neighbours of the argument's last estimated word.
fn working(text: &str, placements: &[Placement]) -> (String, Vec<String>) {
    let estimate =
        EVERYDAY.estimates(&argument(text), placements).expect("they are valid").pop().expect("there is one");
    assert!(estimate.is_chosen);
    (estimate.class.name().to_owned(), estimate.near.iter().map(Category::to_string).collect())
}

#[test]
fn chosen_neighbours_lend_their_mean_rating_under_any_name() {
    let placements = [placed("possum", None, &["cat", "mouse"])];
    let rating = |name| Norms::Leuven.similarities().between(&word(name), &word("lion")).unwrap();
    let table = table_for(&argument("lion > opossum"), &placements);
    assert_rounds_to(
        table.between(&word("lion"), &word("opossum")).unwrap(),
        (rating("cat") + rating("mouse")) / 2.0,
        12,
    );
    assert_eq!(working("lion > opossum", &placements), ("mammal".into(), vec!["cat".into(), "mouse".into()]));
    // A quokka is no member of the mammals, so its place changes no other argument.
    assert_eq!(scm("lion > tiger", &[placed("quokka", None, &["cat"])]), scm("lion > tiger", &[]));
    assert_eq!(covering("marsupials > possum", &placements), "entailed");
}

#[test]
fn a_chosen_class_moves_a_word_or_picks_its_sense() {
    let moved = [placed("platypus", Some("birds"), &[])];
    let (class, near) = working("duck > platypus", &moved);
    assert_eq!((class.as_str(), near.len(), covering("duck > platypus", &moved).as_str()), ("bird", 3, "bird"));
    assert_eq!(scm("dog > possum", &[placed("possum", Some("mammal"), &[])]), scm("dog > possum", &[]));
    let mouse = [placed("mouse", Some("device"), &["laptop"])];
    assert!(scm("laptop > mouse", &mouse) > scm("laptop > mouse", &[]));
    assert_eq!(scm("cat > mouse", &mouse), scm("cat > mouse", &[]));
    let chair = [placed("chair", Some("tool"), &[])];
    let members =
        |placements| table_for(&argument("sofa > bed"), placements).taxonomy().members_of(&word("furniture")).len();
    assert_eq!(members(&chair), members(&[]) - 1);
}

#[test]
fn a_word_that_we_lack_can_be_placed() {
    let by_neighbours = [placed("wug", None, &["bat", "racket"]), placed("glorp", None, &["robin", "frog"])];
    assert_eq!(working("dog > wugs", &by_neighbours).0, "sports equipment");
    assert_eq!(working("wug > glorp", &by_neighbours).0, "animal");
    assert!(scm("robin > glorp", &by_neighbours) > scm("wug > glorp", &by_neighbours));
    let by_class = [placed("wug", Some("bird"), &[])];
    assert_eq!(working("robin > wug", &by_class), ("bird".into(), Vec::new()));
    // Like every bird in equal parts, but for the tenth by which it is not the robin itself.
    let birds = EVERYDAY.members_of(&word("birds")).len() as f64;
    assert_rounds_to(scm("robin > wug", &by_class), scm("robin > bird", &[]) - 0.5 * 0.1 / birds, 12);
}

#[test]
fn a_placement_that_cannot_be_used_is_refused_by_name() {
    let refusal = |placements: &[Placement]| {
        let refusal = EVERYDAY.table(&[], placements).unwrap_err();
        assert_eq!(EVERYDAY.estimates(&argument("dog > cat"), placements), Err(refusal.clone()));
        refusal
    };
    let wug = || word("wug");
    for (placement, expected) in [
        (placed("dog", None, &["cat"]), PlacementError::Rated { word: word("dog") }),
        (placed("mouse", Some("mammal"), &["cat"]), PlacementError::Rated { word: word("mouse") }),
        (placed("pet", None, &["cat"]), PlacementError::IsClass { word: word("pet") }),
        (placed("wug", None, &[]), PlacementError::Empty { word: wug() }),
        (placed("wug", Some("cat"), &[]), PlacementError::UnknownClass { word: wug(), class: word("cat") }),
        (placed("wug", None, &["glorp"]), PlacementError::UnknownNeighbour { word: wug(), neighbour: word("glorp") }),
        (placed("wug", None, &["bird"]), PlacementError::UnknownNeighbour { word: wug(), neighbour: word("bird") }),
        (placed("possum", None, &["opossum"]), PlacementError::NearItself { word: word("possum") }),
        (placed("wug", None, &["cat"; MAX_NEIGHBOURS + 1]), PlacementError::TooManyNeighbours { word: wug() }),
    ] {
        assert_eq!(refusal(&[placement]), expected);
    }
    let twice = [placed("possum", None, &["cat"]), placed("opossum", None, &["dog"])];
    assert_eq!(refusal(&twice), PlacementError::Repeated { word: word("opossum") });
    assert_eq!(refusal(&vec![placed("wug", None, &["cat"]); MAX_PLACEMENTS + 1]), PlacementError::TooMany);
}

#[test]
fn a_word_takes_its_commoner_sense_and_a_placement_picks_the_other() {
    let taken = |placements: &[Placement]| EVERYDAY.senses(&argument("plane > eagle"), placements).unwrap().remove(0);
    assert_eq!((taken(&[]).taken, taken(&[]).others), (word("vehicle"), vec![word("tool")]));
    assert_eq!(taken(&[Placement::new(word("plane"), Some(word("tool")), Vec::new())]).taken, word("tool"));
}

#[test]
fn whales_can_lack_what_fish_have() {
    let typed = argument("fish + not whale > dolphin");
    let table = EVERYDAY.table(&typed.categories().collect::<Vec<_>>(), &[]).unwrap();
    let strength = induction::Scorer::new(&table).strength(induction::Model::Bayes.into(), &typed).unwrap();
    assert!(0.0 < strength && strength < 1.0, "{strength}");
}
