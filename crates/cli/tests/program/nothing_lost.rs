//! Nothing that a user set is dropped in silence, and no result is lost or mixed with another.

use crate::support::{Desk, in_project, rows};

#[test]
fn a_flag_with_no_effect_is_named_and_the_command_still_runs() {
    let desk = Desk::new();
    for (line, flag) in [
        ("score arguments.csv --model bayes --alpha 0.3", "--alpha"),
        ("score arguments.csv --model scm --lambda 2", "--lambda"),
        ("score arguments.csv --model scm --prompt list", "--prompt"),
        ("score arguments.csv --model scm --map yak=cow", "--map"),
        ("eval --model scm --phenomenon typicality --map zebar=zebra --out out", "--map"),
        ("compare judgements.csv --model maxsim --skip yak", "yak"),
        ("explain gpt2 --alpha 0.3", "--alpha"),
    ] {
        let printed = desk.run(0, &format!("sesamoid {line}"));
        let says_so = |said: &str| said.contains(flag) && said.contains("no effect");
        assert!(!printed.out.is_empty() && printed.err.lines().any(says_so), "{line}\n{}", printed.err);
    }
    assert!(!desk.run(0, "sesamoid score arguments.csv --model scm --alpha 0.3").err.contains("no effect"));
}

#[test]
fn rows_are_found_under_a_long_name() {
    let (desk, name) = (Desk::new(), "an-owner-with-a-long-name/and-a-model-with-one-too");
    let ratings = ["zebra,horse,7", "cow,horse,4", "bat,horse,1"];
    let lines: Vec<String> =
        ["one", "two"].iter().flat_map(|end| ratings.map(|row| format!("{name}-{end},{row}"))).collect();
    desk.write("two.csv", format!("model,premises,conclusion,rating\n{}", lines.join("\n")));
    let fits =
        rows(&desk.run(0, &format!("sesamoid compare two.csv --model maxsim --rows-of {name}-two --format csv")).out);
    assert_eq!([&fits[0]["n"], &fits[0]["spearman"]], ["3", "1.000000"]);
}

#[test]
fn files_are_written_whatever_happens_to_the_terminal() {
    let desk = Desk::new();
    for (at, line) in ["compare trials.csv --model scm", "eval --model scm", "reproduce"].iter().enumerate() {
        desk.run(0, &format!("{{ (sesamoid {line} --out d{at}) 2>&1; echo $? > status; }} | true"));
        assert_eq!(desk.read("status"), "0\n", "{line}");
        assert!(desk.read(&format!("d{at}/report.html")).contains("</html>"), "{line}");
    }
}

#[test]
fn a_reused_folder_keeps_the_earlier_results_apart() {
    let desk = Desk::new();
    desk.run(0, "sesamoid eval --model scm --out out");
    let verdicts = desk.read("out/verdicts.csv");
    desk.write("out/notes.txt", "mine");
    assert!(desk.run(0, "sesamoid compare trials.csv --model maxsim --out out").err.contains("earlier-1"));
    assert!(!desk.path("out/verdicts.csv").exists() && desk.path("out/fits.csv").exists());
    assert_eq!([desk.read("out/earlier-1/verdicts.csv"), desk.read("out/notes.txt")], [verdicts, "mine".to_owned()]);
    desk.run(0, "sesamoid compare trials.csv --model maxsim --out out");
    assert!(!desk.path("out/earlier-2").exists());
}

#[test]
fn a_study_takes_only_a_file_and_may_test_a_twelfth_phenomenon() {
    let desk = Desk::new();
    desk.write("sizes.json", std::fs::read(in_project("crates/studies/tests/fixtures/study-v1.json")).unwrap());
    let scorecard = rows(&desk.run(0, "sesamoid eval --model maxsim --study sizes.json --out out --format csv").out);
    assert_eq!([&scorecard[0]["phenomenon"], &scorecard[0]["maxsim_on_leuven"]], ["Size", "3"]);
    assert!(desk.read("out/fits-sizes.csv").contains("1.000000"));
}

#[test]
fn an_input_keeps_its_place_and_an_idle_class_is_named() {
    let desk = Desk::new();
    desk.run(0, "mkdir m && cp judgements.csv m/strengths.csv && sesamoid compare m/strengths.csv --model scm --out m");
    assert_eq!(desk.read("m/strengths.csv"), desk.read("judgements.csv"));
    assert!(desk.read("m/new-strengths.csv").contains("scm_on_leuven"));
    desk.write("desk.csv", "premises,conclusion\nmouse + keyboard,monitor\n");
    let printed = desk.run(0, "sesamoid score desk.csv --model scm --similarity everyday --class quoka=mammal");
    assert!(printed.err.contains("\"quoka\", which is in no argument"), "{}", printed.err);
    assert!(printed.out.contains("nobody rated mice (the "), "{}", printed.out);
}
