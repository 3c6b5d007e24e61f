use classroom::{Answers, Experiment};
use figures::{Block, Report};
use sesamoid_workbench::requests::{ChatbotStudy, Draw, Topic};
use studies::bundled;

use crate::Bench;

/// Each reply is its number, its chatbot, and its answers in the study's own order.
fn report(bench: &mut Bench, study: Option<String>, replies: &[(u32, &str, &[u8])]) -> Report {
    let id = Experiment::linked(study.as_deref(), bundled::table1()).expect("the study is whole").id();
    let replies = replies.iter().map(|&(number, name, given)| Answers::new(0, number, id, given).by_chatbot(name));
    bench.ask(Draw {
        topic: Topic::Chatbot { study, replies: replies.collect(), setting: None },
        width: 360,
        max_rows: None,
    })
}

fn finding(report: &Report) -> &str {
    let Block::Text(text) = &report.blocks[0] else { panic!("a report opens with its finding") };
    text
}

fn csv(report: &Report) -> String {
    report.tables().next().expect("it has a figure").to_csv()
}

#[test]
fn table_1_pools_one_chatbots_replies_and_leaves_the_missing_out() {
    let replies: [(u32, &str, &[u8]); 3] = [(1, "Gemini", &[1, 2, 0, 1]), (2, "Other", &[2]), (3, "gemini", &[2, 2])];
    let report = report(&mut Bench::default(), None, &replies);
    assert!(finding(&report).starts_with("Gemini (pasted) sided with most people in 2 of 5 choices."));
    assert!(finding(&report).ends_with("17 answers are missing, and are left out."));
    for row in ["Similarity,0.500000,0.000000,0.950000,", "Typicality,0.000000,,0.912500,", "Specificity,,,0.937500,"] {
        assert!(csv(&report).contains(row), "{row} in {}", csv(&report));
    }
}

#[test]
fn a_sampling_study_has_its_people_in_each_condition() {
    let mut bench = Bench::default();
    let study = bench.ask(ChatbotStudy { study: "hayes-2019".parse().ok(), seed: 1 });
    let report = report(&mut bench, Some(study), &[(0, "Bot", &[1, 7, 4, 7, 1, 7])]);
    assert!(finding(&report).ends_with("It has yet to be asked in the condition “Random”."));
    let table = csv(&report);
    // People's means were 3.89, 4.75 and 5.07 of 7.
    for row in ["Chosen: Narrow,0.166667,0.481667,", "Chosen: Diverse,1.000000,0.625000,", "Random: Narrow,,0.678333,"]
    {
        assert!(table.contains(row), "{row} in {table}");
    }
}

#[test]
fn a_large_study_is_sampled_with_its_people_and_fresh_pairs_have_none() {
    let mut bench = Bench::default();
    for (study, has_people) in [("2024".parse().ok(), true), (None, false)] {
        let study = bench.ask(ChatbotStudy { study, seed: 1 });
        let report = report(&mut bench, Some(study), &[(0, "Bot", &[1; 22])]);
        assert_eq!(report.tables().map(|table| table.rows.len()).collect::<Vec<_>>(), [11, 22]);
        assert_eq!(finding(&report).contains("most people"), has_people, "{}", finding(&report));
        assert!(finding(&report).contains("the SCM") && !finding(&report).contains("missing"));
    }
}
