//! Negative premises, properties, cover stories and θ, from a file to a result.

use crate::mock::{Mock, yes_or_no};
use crate::support::{Desk, assert_near, rows};

const FILE: &str = "premises,conclusion,property,context
lion,tiger,,
lion + -cat,tiger,,
Lions have fur but cats don't,Tigers have fur,,
lion,tiger,can bite through wire,A vet picked these.
Lions have fur,Tigers have wings,,
lion + not lion,tiger,,
";

#[test]
fn each_model_uses_every_part_of_a_row_or_says_why_not() {
    let desk = Desk::new();
    desk.write("mine.csv", FILE);
    let bayes = desk.run(1, "sesamoid score mine.csv --model bayes");
    assert_eq!(bayes.column("premises")[1..3], ["lion + not cat"; 2]);
    for (cell, expected) in bayes.column("strength").iter().zip([0.7228, 0.5602, 0.5602, 0.7228]) {
        assert_near(cell, expected, 5e-5);
    }
    let notes = ["", "", "ignores the property", "the property and the cover story", "\"have wings\"", "cannot both"];
    assert!(bayes.column("note").iter().zip(notes).all(|(note, words)| note.contains(words)), "{}", bayes.out);
    assert_near(&desk.run(1, "sesamoid score mine.csv --model bayes --theta 0.5").column("strength")[1], 0.4882, 5e-5);
    let scm = &rows(&desk.run(1, "sesamoid score mine.csv --model scm").out)[1];
    assert!(scm["strength"].is_empty() && scm["note"].contains("no account of a negative premise"));
    desk.refuses(2, "sesamoid score mine.csv --model bayes --theta 1.1", "from 0 to 1");

    let mock = Mock::start(yes_or_no);
    desk.run(1, &format!("sesamoid score mine.csv {}", mock.flags));
    let asked: Vec<String> = mock.requests().into_iter().map(|request| request.message).collect();
    assert_eq!(asked.len(), 4);
    for words in [
        "We know that lions have property P. Does",
        "lions have property P but cats do not.",
        "lions have fur but cats do not. Does this mean that tigers have fur?",
        "A vet picked these.\nWe know that lions can bite through wire.",
    ] {
        assert!(asked.iter().any(|message| message.contains(words)), "{words}: {asked:?}");
    }
    desk.write("plain.csv", "premises,conclusion\nLions have fur,tigers\n");
    let said = desk.run(0, "sesamoid score plain.csv --show-prompts").out;
    assert!(said.contains("We know that lions have fur. Does this mean that tigers have fur?"), "{said}");
}

#[test]
fn compare_keeps_properties_apart_and_says_that_the_scm_ignores_them() {
    let desk = Desk::new();
    desk.write("mine.csv", "premises,conclusion,property,rating\nlion,cat,fur,7\nlion,cat,can roar,2\ncow,cat,fur,5\n");
    let printed = desk.run(0, "sesamoid compare mine.csv --model scm --out out");
    assert!(
        printed.err.contains("3 ratings of 3 arguments") && printed.err.contains("SCM ignores the property"),
        "{}",
        printed.err
    );
    assert_eq!(rows(&desk.read("out/strengths.csv"))[1]["property"], "can roar");
    let unfitted = desk.run(0, "sesamoid compare mine.csv --model bayes --fit theta").err;
    assert!(unfitted.contains("θ was not fitted") && unfitted.contains("needs 20"), "{unfitted}");
    assert!(desk.run(0, "sesamoid compare mine.csv --model scm --fit theta").err.contains("--fit had no effect"));
    desk.write("long.csv", format!("premises,conclusion,context,rating\nlion,cat,{},7\n", "x".repeat(1_001)));
    desk.refuses(1, "sesamoid compare long.csv --model scm", "1 to 1000 characters");
}

#[test]
fn a_sampling_study_is_reproduced_and_put_to_a_model_under_both_stories() {
    let (desk, mock) = (Desk::new(), Mock::start(yes_or_no));
    let printed = desk.run(0, "sesamoid reproduce --study ransom-2016 --format csv");
    let is_wanted = |row: &&crate::support::Row| row["item"].starts_with("tigers") && row["condition"] == "helpful";
    let all = rows(&printed.out);
    let tigers: Vec<_> = all.iter().filter(is_wanted).collect();
    assert_eq!(
        [&tigers[0]["before"], &tigers[0]["after"], &tigers[0]["change"]],
        ["0.283000", "0.210000", "-0.073000"]
    );
    assert_eq!([0, 1, 2, 3].map(|at| &tigers[at]["origin"]), ["published", "estimated", "estimated", "recorded"]);
    assert!(printed.err.contains("Three items are few"));

    desk.run(0, &format!("sesamoid eval {} --study hayes-2019 --out out --yes", mock.flags));
    let count = |words| mock.requests().iter().filter(|request| request.message.contains(words)).count();
    assert_eq!([count("chosen on purpose"), count("random pages"), count("all sea creatures have")], [6, 6, 4]);
    assert!(desk.read("out/run.json").contains("\"version\":2"));
    let partial = desk.run(0, "sesamoid eval --model scm --similarity leuven --study ransom-2016 --out leuven").err;
    assert!(partial.contains("SCM on leuven has no strength for \"tigers → ferrets"), "{partial}");
}

#[test]
fn theta_is_fitted_to_each_condition_by_itself() {
    let (desk, mut table) = (Desk::new(), "condition,premises,conclusion,rating (0 to 1)\n".to_owned());
    let animals = ["lion", "tiger", "cow", "horse", "mouse", "hamster", "wolf", "fox", "bat", "zebra", "pig", "deer"];
    let mut arguments = "premises,conclusion\n".to_owned();
    for (at, conclusion) in animals.iter().enumerate() {
        let [a, b, c] = [1, 2, 5].map(|step| animals[(at + step) % animals.len()]);
        arguments += &format!("{a},{conclusion}\n{a} + {b},{conclusion}\n{a} + not {c},{conclusion}\n");
    }
    desk.write("asked.csv", arguments);
    for (condition, theta) in [("teacher", 1), ("lot", 0)] {
        for row in rows(&desk.run(0, &format!("sesamoid score asked.csv --model bayes --theta {theta}")).out) {
            table += &format!("{condition},{},{},{}\n", row["premises"], row["conclusion"], row["strength"]);
        }
    }
    desk.write("rated.csv", table);
    let printed = desk.run(0, "sesamoid compare rated.csv --model bayes --by condition --fit theta --format csv");
    let name = "Bayes on leuven with θ fitted (best θ = 1 in teacher and θ = 0 in lot)";
    let fitted: Vec<_> = rows(&printed.out).into_iter().filter(|row| row["model"] == name).collect();
    assert_eq!(fitted.len(), 2, "{}", printed.out);
    fitted.iter().for_each(|row| assert_near(&row["pearson"], 1.0, 1e-5));
}

#[test]
fn no_word_of_the_evidence_is_dropped_or_turned_round() {
    let desk = Desk::new();
    let bayes = |table: &str, status| desk.write("in.csv", table).run(status, "sesamoid score in.csv --model bayes");
    let plain = bayes("premises,conclusion\nlion + not zebra,horse\nlion + zebra,horse\n", 0).column("strength");
    for header in ["lacking", "Negative premise 1"] {
        assert_eq!(
            bayes(&format!("premises,{header},conclusion\nlion,zebra,horse\n"), 0).column("strength"),
            plain[..1]
        );
    }
    assert_eq!(bayes("premises,conclusion\nLions have fur as do zebras,horse\n", 0).column("strength"), plain[1..]);
    let asides =
        bayes("premises,conclusion\nLions have fur (zebras don't),horse\nLions have fur (like zebras),horse\n", 1);
    assert_eq!(asides.column("strength"), [&plain[0], ""]);

    let rated = "premises,conclusion,rating\nlions can swim,cats can swim,7\nlions have fur,cats have fur,1\n";
    let form = "Timestamp,Which version did you get?,Lions can swim. Can cats swim?,Lions have fur. Do cats have fur?\n1,A,7,1\n2,B,6,2\n";
    for table in [rated, form] {
        let said = desk.write("in.csv", table).run(0, "sesamoid compare in.csv --model scm").err;
        assert!(said.contains("ratings of 2 arguments"), "{said}");
        assert_eq!(said.contains("are pooled here"), table == form, "{said}");
    }

    let asks = |pair| format!("\"How similar are {pair}? (1 = very similar, 7 = very different)\"");
    desk.write("reversed.csv", format!("Timestamp,{},{}\n1,1,7\n", asks("lions and tigers"), asks("lions and mice")));
    desk.write("in.csv", "premises,conclusion\nlion,tiger\nlion,mouse\n");
    let alike = desk.run(0, "sesamoid score in.csv --model maxsim --similarity reversed.csv");
    assert_eq!(alike.column("strength"), ["1.000000", "0.142857"]);
    desk.write("in.csv", "premises,conclusion,\"rating (1 = very likely, 7 = very unlikely)\"\nlion,tiger,1\n");
    assert!(desk.run(0, "sesamoid compare in.csv --model scm").err.contains("from 7 to 1"));
}

#[test]
fn a_students_study_is_put_to_a_language_model_under_each_conditions_instructions() {
    let desk = Desk::new();
    let design =
        std::fs::read_to_string(crate::support::in_project("crates/classroom/tests/fixtures/design-v1.json")).unwrap();
    desk.write("mine.json", &design).write("unfinished.json", design.replace("Who chose them?", ""));
    let means =
        rows(&desk.run(0, "sesamoid eval --model distilbert/distilgpt2 --study mine.json --out out --format csv").out);
    assert_ne!(means[0]["helpful_diverse"], means[0]["random_diverse"]);
    assert!(desk.read("out/run.json").contains(r#""property":"need vitamin K","context":"A friend chose these"#));
    assert_eq!(rows(&desk.read("out/item-predictions.csv")).len(), 6);
    assert!(
        desk.run(1, "sesamoid eval --model scm --study unfinished.json --out out")
            .err
            .contains("Give the study a title")
    );
    assert!(desk.run(1, "sesamoid compare mine.json --model scm").err.contains("--study"));
}
