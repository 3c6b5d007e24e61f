//! `record.json`, `rerun` and the benchmark.

use serde_json::Value;

use crate::mock::{Mock, yes_or_no};
use crate::support::{Desk, assert_near, in_project, rows};

const COMPARE: &str =
    "sesamoid compare \"$PWD/conditions.csv\" --model scm --alpha 0.7 --by condition --out \"$PWD/out\"";

/// A copy of the results on another desk, which has an empty cache.
fn sent_on(from: &Desk) -> Desk {
    let desk = Desk::new();
    desk.run(0, &format!("rm *.csv; cp -r '{}' theirs", from.path("out").display()));
    desk
}

#[test]
fn a_folder_reruns_elsewhere_and_says_what_is_missing_or_changed() {
    let ours = Desk::new();
    ours.write("conditions.csv", ours.read("conditions.csv").replace("p1,", "Ada Quill,"));
    ours.run(0, COMPARE);
    let record = ours.read("out/record.json");
    assert!(!record.contains(ours.path("").to_str().unwrap()) && !record.contains("Quill"), "{record}");

    let theirs = sent_on(&ours);
    theirs.refuses(1, "sesamoid rerun theirs", "conditions.csv is missing");
    theirs.write("conditions.csv", ours.read("conditions.csv").replacen(",4,", ",5,", 1));
    theirs.refuses(1, "sesamoid rerun theirs", "conditions.csv has changed");
    theirs.write("conditions.csv", ours.read("conditions.csv"));
    assert!(theirs.run(0, "sesamoid rerun theirs").out.starts_with("The numbers agree"));

    let fits = theirs.read("theirs/fits.csv");
    let pearson = &rows(fits.trim_start_matches('\u{feff}'))[0]["pearson"];
    theirs.write("theirs/fits.csv", fits.replacen(pearson, "0.999000", 1));
    let expected = format!("fits.csv, line 2, pearson: was 0.999000, and is now {pearson}\n");
    assert_eq!(theirs.run(1, "sesamoid rerun theirs").out, expected);
}

#[test]
fn a_participant_who_is_left_out_is_counted_and_not_named() {
    let desk = Desk::new();
    desk.write("conditions.csv", desk.read("conditions.csv").replace("p1,", "Ada Quill,"));
    desk.run(0, &format!("{COMPARE} --where 'participant!=Ada Quill'"));
    let record = desk.read("out/record.json");
    assert!(!record.contains("Quill") && record.contains("--scale 1:7") && record.contains("Left out"), "{record}");
    assert!(desk.read("out/report.html").contains("we used 7 people"));
    assert!(desk.run(0, "sesamoid rerun out").out.starts_with("The numbers agree"));
}

#[test]
fn files_that_are_named_after_participants_are_numbered() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("people")).unwrap();
    for (name, rating) in [("Ada_Quill", 6), ("Bo_Quill", 5)] {
        let rows = format!("premises,conclusion,rating\nlion,tiger,7\nlion,wolf,{rating}\nlion,cow,3\nlion,bat,1\n");
        desk.write(&format!("people/{name}.csv"), rows);
    }
    for files in ["people", "people/*.csv"] {
        desk.run(0, &format!("sesamoid compare {files} --model scm --scale 1:7 --column file=participant --out out"));
        assert!(!desk.read("out/record.json").contains("Quill"), "{files}");
        assert!(desk.run(0, "sesamoid rerun out").out.starts_with("The numbers agree"));
    }
}

#[test]
fn the_methods_name_only_what_was_used() {
    let desk = Desk::new();
    let methods = |flags: &str| {
        desk.run(0, &format!("{COMPARE} {flags}"));
        desk.read("out/report.html").split_once("<h2>Methods</h2>").unwrap().1.to_owned()
    };
    let rated = methods("");
    assert!(["α = 0.7", "De Deyne", "@article{osherson1990"].iter().all(|used| rated.contains(used)), "{rated}");
    assert!(["Bayes", "WordNet", "GPT", "2024"].iter().all(|unused| !rated.contains(unused)), "{rated}");
    assert!(methods("--similarity everyday").contains("model-labelled"));
}

#[test]
fn a_language_models_answers_are_in_the_record_and_its_address_is_not() {
    let (ours, service) = (Desk::new(), Mock::start(yes_or_no));
    ours.run(0, &format!("sesamoid compare judgements.csv {} --yes --out out", service.flags));
    assert!(!ours.read("out/record.json").contains("127.0.0.1"));
    drop(service);
    let theirs = sent_on(&ours);
    theirs.write("theirs/judgements.csv", ours.read("judgements.csv"));
    assert!(theirs.run(0, "sesamoid rerun theirs").out.starts_with("The numbers agree"));
}

#[test]
fn the_released_record_reruns() {
    let folder = in_project("crates/cli/tests/fixtures/record-v1");
    assert!(Desk::new().run(0, &format!("sesamoid rerun '{}'", folder.display())).out.starts_with("The numbers agree"));
}

#[test]
fn figures_and_tables_can_go_into_a_paper() {
    let desk = Desk::new();
    desk.run(
        0,
        "sesamoid benchmark --model scm --out out --figure-width one-column --figure-title '' \
                 --figure-label 'Birds, general, multi-premise=<Ours>'",
    );
    let svg = desk.read("out/parts.svg");
    assert!(svg.starts_with("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"321\""), "{svg:.80}");
    assert!(svg.contains(">&lt;Ours&gt;</text>") && !svg.contains("falls short</text>") && !svg.contains("Drawn by"));
    assert!(desk.read("out/tables.tex").contains("Model & Score & 95\\% low"));
}

fn score_of(desk: &Desk, model: &str) -> f64 {
    let printed = desk.run(0, &format!("sesamoid benchmark --model {model} --format json")).out;
    serde_json::from_str::<Value>(&printed).expect("it is JSON")["score"].as_f64().expect("it has a score")
}

#[test]
fn a_table_gets_the_score_of_the_model_that_made_it_and_a_bad_one_its_cause() {
    let desk = Desk::new();
    desk.run(0, "(sesamoid benchmark --items) | head -n 1162 > items.csv");
    let table = desk.run(0, "sesamoid score items.csv --model scm").out;
    desk.write("table.csv", &table);
    assert_near(&score_of(&desk, "table.csv").to_string(), score_of(&desk, "scm"), 1e-4);

    let lines: Vec<&str> = table.lines().collect();
    let constant: String =
        rows(&table).iter().map(|row| format!("{},{},0.5\n", row["premises"], row["conclusion"])).collect();
    for (content, cause) in [
        (lines[..lines.len() - 1].join("\n"), "no strength for 1 of the arguments"),
        (format!("{table}{}\n", lines[1]), "doubled arguments"),
        (format!("{table}{}\n", lines[1].replacen("beaver", "trout", 1)), "not the benchmark's: trout"),
        (format!("premises,conclusion,strength\n{constant}"), "constant"),
    ] {
        desk.write("bad.csv", content).refuses(1, "sesamoid benchmark --model bad.csv", cause);
    }
}

#[test]
fn a_table_that_lost_the_items_properties_is_told_so() {
    let desk = Desk::new();
    desk.run(0, "sesamoid benchmark --items > items.csv");
    desk.run(1, "sesamoid score items.csv --model scm > mine.csv");
    desk.refuses(1, "sesamoid benchmark --model mine.csv", "lost the columns property and context");
}
