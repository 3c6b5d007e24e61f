//! Any pasted text can be pooled, and each result found in it has a code that reads back.
#![no_main]

use classroom::{Answers, Experiment, FoundCodes, LabResult, Respondents, Wanted};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let classic = Experiment::classic(studies::bundled::table1());
    let students = Respondents::of(&classic, FoundCodes::in_text(text), Wanted::AllClasses).students;
    for part in classic.study("", &students).parts {
        assert!(part.observations.means().all(|(_, mean)| (0.0..=1.0).contains(&mean)));
    }
    for result in students.iter().filter_map(Answers::lab_result).chain(text.parse::<LabResult>()) {
        assert_eq!(result.to_string().parse(), Ok(result));
    }
    if let Ok(answers) = text.parse::<Answers>() {
        assert_eq!(answers.to_string().parse(), Ok(answers));
    }
});
