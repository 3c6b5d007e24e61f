use classroom::{CodeError, Experiment, FoundCodes, LabResult, Respondents, Wanted, trials};
use import::sheets_as_text;
use proptest::prelude::*;
use studies::bundled;

use crate::seeded_cases;

/// Codes of version 1, which students may have kept.
const CODES: [&str; 2] = ["SES1-003G-001G-742N-BAG2", "SES1-003G-001G-742N-A41J-AHV8-1X8"];

fn student(student: u32, ranking: Option<[u8; 8]>) -> LabResult {
    LabResult { class: 7, student, chose_stronger: std::array::from_fn(|row| row % 2 == 0), ranking }
}

fn in_the_classic_lab(text: &str, wanted: Wanted) -> Respondents {
    Respondents::of(&Experiment::classic(bundled::table1()), FoundCodes::in_text(text), wanted)
}

fn codes_in_file(bytes: &[u8]) -> Vec<FoundCodes> {
    let sheets = sheets_as_text(bytes).expect("the file opens").into_iter();
    sheets.map(|one| FoundCodes { sheet: one.sheet, ..FoundCodes::under_headers(&one.text, one.header_rows) }).collect()
}

#[test]
fn frozen_codes_keep_their_meaning() {
    for (code, result) in CODES.into_iter().zip([student(12345, None), student(12345, Some([1, 0, 3, 2, 5, 4, 7, 6]))])
    {
        assert_eq!(result.to_string(), code);
        assert_eq!(code.to_lowercase().replace('0', "o").replace('-', " ").parse(), Ok(result));
    }
    assert_eq!(CODES[0].replace("SES1", "SES2").parse::<LabResult>(), Err(CodeError::Newer));
}

#[test]
fn a_forms_export_is_pooled_and_each_problem_has_its_line() {
    let (other_class, damaged) = (LabResult { class: 8, ..student(3, None) }, CODES[0].replace('B', "C"));
    let text = format!(
        "Session,Code\n1,{},fine\n2,{}\n3,{}\n\n4,{other_class}\n5,{damaged}\n6,lost it",
        CODES[1],
        student(2, None),
        CODES[0]
    );
    let pooled = in_the_classic_lab(&text, Wanted::Class(7));
    let answers: Vec<_> = pooled.students.iter().map(|one| [0, 1, 12].map(|slot| one.get(slot))).collect();
    assert_eq!(answers, [[Some(1), Some(2), Some(1)], [Some(1), Some(2), None]]);
    assert_eq!(pooled.problems.iter().map(|problem| problem.line).collect::<Vec<_>>(), [4, 6, 7, 8]);
    assert_eq!(in_the_classic_lab(&text, Wanted::AllClasses).students.len(), 3);
}

fn students_and_problems(found: &FoundCodes) -> (Vec<u32>, Vec<usize>) {
    let students = found.codes.iter().map(|(_, result)| result.student);
    (students.collect(), found.problems.iter().map(|problem| problem.line).collect())
}

#[test]
fn a_zip_and_every_sheet_of_a_workbook_give_their_codes() {
    let zip = codes_in_file(include_bytes!("../fixtures/form-codes.csv.zip"));
    assert_eq!(students_and_problems(&zip[0]), (vec![1, 2], vec![]));
    let sheets = codes_in_file(include_bytes!("../fixtures/form-codes.xlsx"));
    let read: Vec<_> = sheets.iter().map(students_and_problems).collect();
    assert_eq!(read, [(vec![], vec![2, 3]), (vec![3, 4], vec![]), (vec![5], vec![])]);
    assert_eq!(sheets[2].sheet.as_deref(), Some("Friday"));
}

#[test]
fn qualtrics_headers_are_no_students_whether_opened_or_pasted() {
    let export = format!(
        "ResponseId,Q1\nResponse ID,Your code\n\"{{\"\"ImportId\"\":\"\"_recordId\"\"}}\",x\nR_1,forgot\nR_2,{}\n",
        CODES[0]
    );
    assert_eq!(students_and_problems(&codes_in_file(export.as_bytes())[0]), (vec![12345], vec![4]));
    assert_eq!(students_and_problems(&FoundCodes::in_text(&export)), (vec![12345], vec![4]));
}

#[test]
fn a_mention_or_an_address_is_no_damaged_code() {
    for header in ["Your SES1 result", "Paste SES1-XXXX-XXXX-XXXX-XXXX", "Code, e.g. SES1-1234-ABCD-5678-EFGH"] {
        for name in ["ses23@example.edu", "ses1234567890@example.edu", "ses23", "SES2026 cohort"] {
            let found = FoundCodes::in_text(&format!("{header}\n{name},{}", CODES[0]));
            assert_eq!(students_and_problems(&found), (vec![12345], vec![]), "{header} {name}");
        }
    }
    let damaged_first = format!("{}\n{}", CODES[0].replace('B', "C"), CODES[1]);
    assert_eq!(students_and_problems(&FoundCodes::in_text(&damaged_first)), (vec![12345], vec![1]));
}

#[test]
fn a_problem_quotes_nothing_of_its_line() {
    let pooled = in_the_classic_lab("Name,Code\nAda Byron,lost it", Wanted::Class(7));
    assert_eq!(pooled.problems[0].reason, CodeError::NotACode.to_string());
}

proptest! {
    #![proptest_config(seeded_cases())]

    #[test]
    fn a_code_reads_back_and_one_wrong_symbol_is_caught(class: u16, student: u32, chose_stronger: [bool; 11], at in 5..9_usize) {
        let result = LabResult { class, student, chose_stronger, ranking: None };
        let mut code = result.to_string();
        prop_assert_eq!(code.parse(), Ok(result));
        code.replace_range(at..=at, if &code[at..=at] == "X" { "Y" } else { "X" });
        prop_assert_eq!(code.parse::<LabResult>(), Err(CodeError::Damaged));
    }

    #[test]
    fn each_student_sees_every_pair_with_sides_balanced(student: u32) {
        let mut trials = trials(student);
        trials.sort_by_key(|trial| trial.row);
        prop_assert!(trials.iter().map(|trial| trial.row).eq(0..11));
        prop_assert!((5..=6).contains(&trials.iter().filter(|trial| trial.stronger_first).count()));
    }
}
