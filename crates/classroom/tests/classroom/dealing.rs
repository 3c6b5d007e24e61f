//! A released link keeps its study's number, and a released code its meaning, only while these stay as they are.

use std::fmt::Write;

use classroom::{Experiment, Screen};
use studies::bundled;

/// Written by 0.2.0. Each study's block starts with its link.
const RELEASED: &str = include_str!("../fixtures/dealing-v1.txt");
const STUDENTS: [u32; 5] = [0, 1, 7, 123_456_789, u32::MAX];

fn in_brief(screen: &Screen) -> String {
    match screen {
        Screen::Choice { slot, options: [(first, answer), (second, _)] } => {
            format!("{slot}: {first} ({answer}) or {second}")
        }
        Screen::Rating { slot, argument } => format!("{slot}: {argument}"),
        Screen::Similarity { slot, words: [first, second] } => format!("{slot}: {first} ~ {second}"),
        Screen::Ranking(lines) => {
            let lines: Vec<String> = lines.iter().map(|(slot, argument)| format!("{slot}: {argument}")).collect();
            lines.join("; ")
        }
    }
}

fn dealing(link: &str) -> String {
    let experiment =
        Experiment::linked((link != "classic").then_some(link), bundled::table1()).expect("the link opens");
    let mut text = format!("{link}\nid {}\n", experiment.id());
    for student in STUDENTS {
        writeln!(text, "student {student}, in {}", experiment.condition(student).name).expect("a string takes text");
        for screen in experiment.screens(student) {
            writeln!(text, "  {}", in_brief(&screen)).expect("a string takes text");
        }
    }
    text
}

#[test]
fn released_links_keep_their_ids_and_their_dealing() {
    let blocks: Vec<&str> = RELEASED.split_terminator("\n\n").collect();
    assert_eq!(blocks.len(), 5);
    for block in blocks {
        assert_eq!(dealing(block.lines().next().unwrap()).trim_end(), block);
    }
}
