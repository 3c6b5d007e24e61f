//! Any pasted reply is read in range, and gives a code that reads back.
#![no_main]

use classroom::Experiment;
use classroom::chatbot::{Format, Questionnaire, read_reply};

libfuzzer_sys::fuzz_target!(|reply: &str| {
    for (format, count) in [(Format::Scale(7), 1), (Format::Scale(7), 4), (Format::Letters(12), 12)] {
        let mut answers =
            read_reply(reply, format, count).into_iter().flatten().filter_map(|read| read.answer.or(read.proposal));
        assert!(answers.all(|answer| (1..=format.highest()).contains(&answer)));
    }
    let asked = Questionnaire::new(&Experiment::classic(studies::bundled::table1()), 1);
    let given: Vec<_> = asked.read(reply).into_iter().flatten().map(|read| read.answer).collect();
    let answers = asked.answers(0, "A chatbot", &given);
    assert_eq!(answers.to_string().parse(), Ok(answers));
});
