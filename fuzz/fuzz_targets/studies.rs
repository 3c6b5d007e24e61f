//! Any text in a study's link is refused or reads back, and any codes can be pooled under a study that is ready.
#![no_main]

use classroom::{Answers, DesignLink, Experiment, FoundCodes, Respondents, Wanted, pack};
use studies::design::Design;

libfuzzer_sys::fuzz_target!(|text: &str| {
    drop(Design::from_link(text));
    // Packed afresh, a changed study gets past the link's checksum.
    let Ok(design) = Design::from_link(&pack(text)) else { return };
    let again = Design::from_link(&design.to_link()).expect("a printed link reads");
    assert_eq!(again.id(), design.id());
    let Ok(experiment) = Experiment::of(design) else { return };
    let student = text.len() as u32;
    assert!(!experiment.screens(student).is_empty());
    let given: Vec<u8> = text.bytes().take(text.len() % 24).map(|answer| answer % 8).collect();
    let code = Answers::new(0, student, experiment.id(), &given).to_string();
    let students = Respondents::of(&experiment, FoundCodes::in_text(&code), Wanted::AllClasses).students;
    drop((experiment.study("", &students), experiment.similarities("", &students)));
});
