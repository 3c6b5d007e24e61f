use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};

use induction::limits::{MAX_FILE_BYTES, MAX_ITEMS, MAX_ROW_BYTES, MAX_ROWS};

use crate::mock::{Mock, yes_or_no};
use crate::support::{Desk, in_project};

/// Slow enough that a run is still under way when a signal comes.
fn unhurried(message: &str) -> serde_json::Value {
    std::thread::sleep(std::time::Duration::from_millis(2));
    yes_or_no(message)
}

#[test]
fn an_eval_that_is_killed_50_times_ends_with_the_same_run_and_repeats_only_requests_in_flight() {
    const IN_FLIGHT: usize = 2;
    let (calm, stormy, mock) = (Desk::new(), Desk::new(), Mock::start(unhurried));
    let eval = format!("sesamoid eval {} --pairs many.csv --out out --yes --concurrency {IN_FLIGHT}", mock.flags);
    let pairs = calm.run(0, "sesamoid pairs").out;
    calm.write("many.csv", &pairs).run(0, &eval);
    let needed = mock.requests().len();
    stormy.write("many.csv", &pairs);
    let mut repeats = 0;
    for kill in 0..50 {
        let started = stormy.start(&eval);
        if !stormy.path("out/run.json").exists() {
            mock.wait_for((mock.requests().len() + kill * 7 % 11).min(2 * needed));
        }
        drop(started);
        let asked = &mock.requests()[needed..];
        repeats = asked.len() - asked.iter().map(|request| &request.message).collect::<BTreeSet<_>>().len();
        assert!(repeats <= kill * IN_FLIGHT, "{repeats} repeats after {kill} kills");
    }
    stormy.run(0, &eval);
    assert_eq!(stormy.read("out/run.json"), calm.read("out/run.json"));
    assert!(mock.requests().len() <= 2 * needed + repeats + 2 * IN_FLIGHT);
}

#[test]
fn ctrl_c_keeps_every_answer_that_was_asked_for() {
    let (desk, mock) = (Desk::new(), Mock::start(unhurried));
    desk.run(0, "sesamoid pairs > many.csv");
    let eval = format!("sesamoid eval {} --pairs many.csv --out out --yes", mock.flags);
    let mut started = desk.start(&eval);
    mock.wait_for(20);
    assert_eq!(started.interrupt(), Some(130));
    desk.run(0, &eval);
    let asked = mock.requests();
    assert_eq!(asked.iter().map(|request| &request.message).collect::<BTreeSet<_>>().len(), asked.len());
}

#[test]
fn ctrl_c_still_works_while_waiting_for_input_after_a_model_has_answered() {
    let (desk, mock) = (Desk::new(), Mock::start(yes_or_no));
    let mut started = desk.start(&format!("sesamoid score - {}", mock.flags));
    // Long rows, so that enough has come to find the separator, while fewer than two chunks have.
    let rows = format!("premises,conclusion,remark\n{}", format!("robin,bird,{}\n", "x".repeat(250)).repeat(1_500));
    started.0.stdin.as_mut().unwrap().write_all(rows.as_bytes()).unwrap();
    assert_eq!(BufReader::new(started.0.stdout.as_mut().unwrap()).lines().take(1_025).count(), 1_025);
    assert_eq!(started.interrupt(), Some(130));
}

#[test]
fn a_corrupt_cache_is_named_and_left_alone_and_earlier_results_stay() {
    let (desk, mock) = (Desk::new(), Mock::start(yes_or_no));
    let eval = format!("sesamoid eval {} --pairs pairs.csv --out out --yes", mock.flags);
    desk.run(0, &eval);
    let run = desk.read("out/run.json");
    desk.run(0, "for file in cache/*; do yes spoilt | head -n 2000 > $file; done");
    desk.refuses(1, &eval, "is corrupt");
    desk.run(0, "grep -q spoilt cache/*");
    assert_eq!(desk.read("out/run.json"), run);
}

#[test]
fn a_failed_write_leaves_the_earlier_report_whole() {
    let desk = Desk::new();
    let eval = "sesamoid eval --model scm --pairs pairs.csv --out out";
    desk.run(0, eval);
    let contents = || desk.run(0, "ls -A out; cat out/*").out;
    let before = contents();
    desk.refuses(1, &format!("trap '' XFSZ; ulimit -f 1; {eval}"), "cannot write out/");
    assert_eq!(contents(), before);
}

#[test]
fn a_truncated_model_file_is_named() {
    let desk = Desk::new();
    desk.run(0, &format!("cp -R '{}' toy", in_project("crates/lm/tests/toy-models/gpt2-f16").display()));
    let weights = std::fs::read(desk.path("toy/model.safetensors")).unwrap();
    desk.write("toy/model.safetensors", &weights[..weights.len() / 2]);
    desk.refuses(1, "sesamoid score arguments.csv --model toy", "model.safetensors");
}

#[test]
fn input_past_a_limit_is_refused_in_a_short_message() {
    let desk = Desk::new();
    std::fs::File::create(desk.path("huge.csv")).unwrap().set_len(MAX_FILE_BYTES as u64 + 1).unwrap();
    desk.refuses(1, "sesamoid compare huge.csv --model scm", "at most 256 MB");
    desk.write("long.csv", format!("premises,conclusion,rating\n{}", "a,b,1\n".repeat(MAX_ROWS + 1)));
    desk.refuses(1, "sesamoid compare long.csv --model scm", "at most 2000000 rows");
    desk.write("open.csv", format!("premises,conclusion\n\"{}", "cat,dog\n".repeat(MAX_ROW_BYTES / 7)));
    desk.refuses(1, "sesamoid score open.csv --model scm", "row 2 is longer than 32 MB");
    desk.write(
        "items.csv",
        format!("item,x,y\n{}", (0..=MAX_ITEMS).map(|item| format!("i{item},3,2\n")).collect::<String>()),
    );
    desk.refuses(1, "sesamoid pairs --similarity items.csv", "at most 3000 items");
}
