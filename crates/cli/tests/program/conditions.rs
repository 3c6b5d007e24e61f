//! Conditions, labels, files as models, and the tidy table. `scripts/check-statistics.py` checks more designs.

use crate::support::{Desk, assert_near, rows};

#[test]
fn conditions_are_kept_apart_or_said_to_be_pooled() {
    let desk = Desk::new();
    for line in ["sesamoid compare conditions.csv --model scm", "sesamoid explain conditions.csv --against scm"] {
        let said = String::from_utf8(desk.command(line).output().unwrap().stderr).unwrap();
        assert!(said.contains("“random” and “helpful” of conditions") && said.contains("are pooled"), "{said}");
    }
    let apart = desk.run(0, "sesamoid compare conditions.csv --model scm --by Condition --format csv");
    assert!(!apart.err.contains("pooled"), "{}", apart.err);
    assert_eq!(apart.column("by"), ["random", "helpful"]);
    assert_ne!(apart.column("pearson")[0], apart.column("pearson")[1]);
    desk.refuses(1, "sesamoid compare conditions.csv --model scm --by group", "It has “condition” and “label”");
    desk.refuses(1, "sesamoid compare conditions.csv --by label --within label", "One column cannot both");
    desk.refuses(1, "sesamoid compare judgements.csv --table cells", "only means");
}

#[test]
fn cells_and_tests_are_on_the_files_scale_with_the_participant_as_the_unit() {
    let desk = Desk::new();
    let cells = desk.run(0, "sesamoid compare conditions.csv --by condition --table cells --format csv");
    assert_eq!(cells.column("n"), ["4"; 4]);
    assert_eq!(cells.column("mean"), ["3.875000", "3.875000", "2.625000", "5.500000"]);
    let text = desk.run(0, "sesamoid compare conditions.csv --by condition").out;
    let sentence = "In the “helpful” condition, ratings were lower for “similar” (M = 2.63, SD = 0.63) than for “diverse” \
        (M = 5.50, SD = 0.71), a difference of −2.88, 95% CI [−3.64, −2.11], t(3) = −12.01, p = .001";
    assert!(text.contains(sentence) && text.contains("There was an interaction"), "{text}");
    // Our split of the premises is the file's own labels, the other way round.
    let derived = desk.run(0, "sesamoid compare conditions.csv --by condition --within diversity --format csv");
    assert_eq!(derived.column("effect")[2], "diverse − similar, in helpful");
    assert_near(&derived.column("t")[2], 12.011_35, 1e-4);
}

#[test]
fn a_table_of_scores_is_a_model_and_is_ranked_only_on_shared_arguments() {
    let desk = Desk::new();
    desk.run(0, "sesamoid score judgements.csv --model bayes --model scm > both.csv");
    let fits = desk.run(0, "sesamoid compare judgements.csv --model bayes scm both.csv --format csv").column("pearson");
    assert_eq!(fits.len(), 4);
    for (own, outside) in fits.iter().zip(&fits[2..]) {
        assert_near(outside, own.parse().unwrap(), 1e-4);
    }
    // These three scores fit perfectly, and are too few to count.
    desk.write("few.csv", "premises,conclusion,strength\nhorse,zebra,-0.1\nhorse,cow,-2.1\nhorse,bat,-6.1\n");
    let line = "sesamoid compare judgements.csv --model scm maxsim few.csv --table model-tests --format csv";
    let tests = desk.run(0, line);
    assert!(tests.err.contains("Not ranked, for scoring too few: few"), "{}", tests.err);
    assert_eq!(tests.column("n"), ["5"]);
}

#[test]
fn explain_tries_a_file_as_a_model() {
    let desk = Desk::new();
    desk.run(0, "sesamoid pairs --phenomenon typicality --count 40 | cut -d, -f2,3 | sed 1s/stronger_//g > asked.csv");
    let lines = desk.read("asked.csv");
    let scored =
        lines.lines().skip(1).map(|line| format!("{line},{}\n", line.bytes().map(usize::from).sum::<usize>() % 7 + 1));
    let table = format!("premises,conclusion,rating\n{}", scored.collect::<String>());
    desk.write("people.csv", &table).write("oracle.csv", &table);
    let best = &rows(&desk.run(0, "sesamoid explain people.csv --model oracle.csv --format csv").out)[0];
    assert!(best["account"].contains("oracle"), "{best:?}");
    assert_near(&best["held_out_r_squared"], 1.0, 1e-6);
}

#[test]
fn own_labels_reach_the_figure() {
    let desk = Desk::new();
    let header = "phenomenon,stronger_premises,stronger_conclusion,weaker_premises,weaker_conclusion";
    desk.write(
        "own.csv",
        format!(
            "{header}\nnear,zebra,horse,bat,horse\nnear,donkey,horse,mouse,horse\ntightening,bat,horse,zebra,horse\n"
        ),
    );
    desk.run(0, "sesamoid eval --model maxsim --pairs own.csv --out out");
    let labels = rows(&desk.read("out/labels.csv"));
    let counts: Vec<_> = labels.iter().map(|row| [&row["label"], &row["won"], &row["lost"]]).collect();
    assert_eq!(counts, [["near", "2", "0"], ["tightening", "0", "1"]]);
    assert!(desk.read("out/labels.svg").contains("Tightening"));
}

#[test]
fn score_gives_a_row_for_each_model_and_prompt_with_the_other_columns() {
    let desk = Desk::new();
    desk.write("in.csv", "id,premises,note,conclusion,shift\n7,dog,=1+1,bear,-2.5\n8,,,cat,0\n");
    let models = "--model maxsim --model openai-community/gpt2 --prompt paper --prompt question";
    let printed = desk.run(1, &format!("sesamoid score in.csv {models} --keep"));
    let header = "premises,conclusion,strength,note,log_p_yes,log_p_no,log_odds,answer_mass,model,revision,prompt,id,input_note,shift";
    assert_eq!(printed.out.lines().next(), Some(header));
    assert_eq!(printed.column("id"), ["7", "7", "7", "8", "8", "8"]);
    assert_eq!(printed.column("prompt")[..3], ["", "paper", "question"]);
    let gpt2 = &rows(&printed.out)[1];
    assert_eq!([&gpt2["model"], &gpt2["input_note"], &gpt2["shift"]], ["openai-community/gpt2", "'=1+1", "-2.5"]);
    assert_near(&gpt2["log_p_yes"], -1.901_64, 1e-3);
    assert!(!gpt2["revision"].is_empty());
    assert_ne!(printed.column("strength")[1], printed.column("strength")[2]);
    desk.write("empty.csv", "premises,conclusion,id\n");
    assert_eq!(
        desk.run(0, "sesamoid score empty.csv --model scm --keep").out,
        "premises,conclusion,strength,note,id\n"
    );
    desk.refuses(2, "sesamoid compare trials.csv --model gpt2 --prompt paper --prompt list", "one --prompt");
}

#[test]
fn an_unlabelled_form_is_split_as_its_author_meant() {
    let (desk, form) = (Desk::new(), crate::support::in_project("tests/fixtures/form-two-conditions.csv"));
    let cells =
        desk.run(0, &format!("sesamoid compare '{}' --by condition --table cells --format csv", form.display()));
    // Python's means under the author's own labels.
    assert_eq!(cells.column("mean"), ["5.208333", "3.791667", "3.983333", "3.933333"]);
}

#[test]
fn a_sentences_words_follow_its_numbers_on_any_scale() {
    let desk = Desk::new();
    let text = desk.run(0, "sesamoid compare conditions.csv --by condition --scale 7:1").out;
    let sentence = "lower (that is, stronger) for “similar” (M = 2.63, SD = 0.63) than for “diverse” (M = 5.50, SD = 0.71), \
        a difference of −2.88, 95% CI [−3.64, −2.11], t(3) = −12.01";
    assert!(text.contains(sentence), "{text}");

    // Nine of ten people answer 1 for the first pair, and all answer 2 for the second.
    let mut picks =
        "participant,stronger_premises,stronger_conclusion,weaker_premises,weaker_conclusion,label,rating".to_owned();
    for person in 0..10 {
        let answer = if person == 0 { 2 } else { 1 };
        picks += &format!("\np{person},horse,zebra,pig,zebra,a,{answer}\np{person},dog,wolf,mouse,wolf,b,2");
    }
    desk.write("picks.csv", picks);
    for (scale, direction, in_favour) in [("1:2", "lower", 1), ("2:1", "lower (that is, stronger)", 9)] {
        let text = desk.run(0, &format!("sesamoid compare picks.csv --within label --scale {scale}")).out;
        for words in [
            format!("(M = 1.10, SD = 0.32) were {direction} than the scale's midpoint of 1.5, a difference of −0.40"),
            format!("with {in_favour} of 10 people for it"),
            format!("were {direction} for “a” (M = 1.10"),
            "with 9 of 10 people that way and 1 even".to_owned(),
        ] {
            assert!(text.contains(&words), "{words}\n{text}");
        }
    }
}

#[test]
fn a_fit_says_what_it_rests_on_or_why_there_is_none() {
    let desk = Desk::new();
    let compare = |rows: &str, flags: &str| {
        desk.write("data.csv", format!("premises,conclusion,rating\n{rows}"));
        desk.run(0, &format!("sesamoid compare data.csv --model maxsim --scale 1:7 {flags}"))
    };
    for (rows, cause) in [
        ("lion,cat,4\ncow,cat,4\nbat,cat,4", "every item has the same mean response"),
        ("lion,cat,7\ncow,cat,4", "it needs three items"),
        ("lion,lion,7\ncow,cow,4\nbat,bat,1", "every item the same strength"),
    ] {
        assert!(compare(rows, "").err.contains(cause), "{rows}");
    }
    let origin = |rows| compare(rows, "--similarity everyday --format csv").column("origin");
    assert_eq!(origin("koala,possum,7\ncow,possum,2\nbat,possum,3"), ["estimated"]);
    assert_eq!(origin("lion,cat,7\ncow,cat,2\nbat,cat,3"), ["computed"]);
}

#[test]
fn a_cell_of_picks_has_the_sign_tests_interval_or_none() {
    let desk = Desk::new();
    let picks: String = (0..8).map(|at| format!("p{at},sparrow,bird,ostrich,bird,{}\n", u8::from(at > 0))).collect();
    let header = "participant,stronger_premises,stronger_conclusion,weaker_premises,weaker_conclusion,rating";
    desk.write("picks.csv", format!("{header}\n{picks}"));
    let cells = desk.run(0, "sesamoid compare picks.csv --scale 0:1 --table cells --format csv");
    assert_near(&cells.column("95_low")[0], 0.473490, 1e-4);
    assert_near(&cells.column("95_high")[0], 0.996840, 1e-4);
    desk.write("picks.csv", format!("{header}\n{picks}p0,robin,bird,penguin,bird,1\n"));
    let cells = desk.run(0, "sesamoid compare picks.csv --scale 0:1 --within none --table cells --format csv");
    assert_eq!(cells.column("95_low"), [""]);
}
