//! The model `features`, from the command line.

use crate::support::{Desk, assert_near, in_project};

/// The values were computed with NumPy. The trial table is model-labelled.
#[test]
fn the_trial_tables_reference_values_are_exact() {
    let cases = [
        ("horse,zebra,", 0.391853),
        ("owl + moth,bat,", 0.673976),
        ("owl + moth,sparrow,", 0.230149),
        ("polar bear + penguin,seal,", 0.871161),
        ("polar bear + penguin,giraffe,", 0.047590),
        ("brown bear,buffalo,", 0.230130),
        ("brown bear + polar bear + grizzly bear,buffalo,", 0.034977),
        ("mouse,bat,anatomy", 0.168310),
        ("mouse,bat,behaviour", 0.136889),
        ("sparrow,bat,Anatomical", 0.138874),
        ("sparrow,bat,behavior", 0.168845),
    ];
    let desk = Desk::new();
    desk.write("trial.csv", std::fs::read(in_project("crates/cli/tests/reference/features-trial.csv")).unwrap());
    desk.write("cases.csv", format!("premises,conclusion,kind\n{}\n", cases.map(|(row, _)| row).join("\n")));
    let settings = "--mixture 0 --power 1 --slip 0.01 --discount 0.1";
    let printed = desk.run(0, &format!("sesamoid score cases.csv --model features --similarity trial.csv {settings}"));
    assert_eq!(printed.column("strength"), cases.map(|(_, expected)| format!("{expected:.6}")));
    assert!(!printed.out.contains("model-labelled"));
}

#[test]
fn each_model_keeps_its_own_default_source_and_says_what_it_read() {
    let desk = Desk::new();
    desk.write(
        "rows.csv",
        "premises,conclusion,property\nlion + giraffe,rabbit,have sesamoid bones\nbear,whale,blickets\nquokka,mouse,\n",
    );
    let both = desk.run(1, "sesamoid score rows.csv --model scm --model features");
    let (strengths, notes) = (both.column("strength"), both.column("note"));
    assert_eq!((&*strengths[0], &*notes[0]), ("0.400965", "this model ignores the property"));
    assert!(notes[1].ends_with("the property was read as anatomy; the features are model-labelled"), "{}", notes[1]);
    assert!(notes[2].contains("not in leuven") && notes[3].contains("unclear, so it counts as blank"), "{notes:?}");
    assert!(strengths[5].is_empty() && notes[5].starts_with("the table of features lacks quokkas"), "{notes:?}");
    let alone = desk.run(1, "sesamoid score rows.csv --model features").column("strength");
    assert_eq!(alone, [1, 3, 5].map(|row| strengths[row].clone()));
}

#[test]
fn a_plain_table_of_features_works_in_place_of_ours() {
    let desk = Desk::new();
    desk.write(
        "rows.csv",
        "premises,conclusion,kind\npossum,wombat,\npossum,wombat,anatomy\npossum,wombat,behaviour\n",
    );
    let printed = desk
        .run(0, "sesamoid score rows.csv --model features --similarity features.csv --mixture 0 --power 1 --slip 0.01");
    let strengths = printed.column("strength");
    // Climbs, digs, has a pouch, hunts and is furry: g(x) / g(mean) for possums, and what wombats have of that.
    let weights = [1.0 / 0.505, 0.01 / 0.505, 1.0 / 0.7525, 0.01 / 0.2575, 1.0];
    assert_near(&strengths[0], (weights[1] + weights[2] + weights[4]) / weights.iter().sum::<f64>(), 1e-6);
    assert!(strengths[1] > strengths[0] && strengths[0] > strengths[2], "{strengths:?}");
}

#[test]
fn compare_and_explain_take_it_like_any_other_model() {
    let desk = Desk::new();
    let rows = "mouse,bat,anatomy,38\nmouse,bat,behaviour,33\nsparrow,bat,anatomy,34\nsparrow,bat,behaviour,45\nbear,whale,behaviour,20";
    desk.write("rated.csv", format!("premises,conclusion,kind,rating\n{rows}\n"));
    let compared = desk.run(0, "sesamoid compare rated.csv --model features --format csv");
    assert!(compared.out.contains("Features on everyday (model-labelled)") && !compared.err.contains("ignore"));
    assert_eq!(compared.column("n"), ["5"]);
    assert!(desk.run(0, "sesamoid explain people").out.contains("Features on everyday (model-labelled)"));
}

#[test]
fn a_property_that_all_the_sentences_share_is_read_as_a_column_of_it_is() {
    let desk = Desk::new();
    let rated = [("Mice", 2), ("Sparrows", 5), ("Owls", 7), ("Cows", 1)];
    let file = |header: &str, row: fn(&str) -> String| {
        rated.iter().fold(format!("{header},rating"), |file, (word, rating)| format!("{file}\n{},{rating}", row(word)))
    };
    desk.write("blank.csv", file("premises,conclusion", |word| format!("{word},bats")))
        .write("column.csv", file("premises,conclusion,property", |word| format!("{word},bats,hunt at night")))
        .write("cells.csv", file("premises,conclusion", |word| format!("{word} hunt at night,Bats hunt at night")))
        .write("whole.csv", file("stimulus", |word| format!("{word} hunt at night. So bats hunt at night.")));
    let fit = |name: &str, model: &str| {
        desk.run(0, &format!("sesamoid compare {name}.csv --model {model} --format csv")).column("pearson").remove(0)
    };
    let expected = fit("column", "features");
    assert_ne!(fit("blank", "features"), expected);
    assert_eq!([fit("cells", "features"), fit("whole", "features")], [&*expected; 2]);
    // What `score` prints names no property, and still joins its own input.
    desk.run(0, "sesamoid score cells.csv --model features > scores.csv");
    assert_near(&fit("cells", "scores.csv"), expected.parse().unwrap(), 1e-4);
}
