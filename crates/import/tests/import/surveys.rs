//! Survey exports, with one row for each person and one column for each question.

use import::codebook::{Codebook, Entry, Wanted};
use import::{Grid, interpret};
use proptest::prelude::*;

use crate::reading::{assert_refused, codebook, read, read_by, read_with, trials};
use crate::{argument, assert_rounds_to, seeded_cases, word};

const FORM: &str = include_str!("../../../../tests/fixtures/form-two-conditions.csv");
const FORM_QUESTIONS: &str = include_str!("../../../../tests/fixtures/form-two-conditions-questions.csv");
const UNWORDED: &str = "Age,Gender,Diverse_1,NonDiverse_1\n20,male,7,2\n21,male,6,1";

/// What a column with this header is read to ask.
fn asked(header: &str) -> String {
    let grid = Grid::read(format!("Timestamp,\"{}\"\n2026-03-12 10:00,4", header.replace('"', "\"\"")).as_bytes())
        .expect("it is CSV");
    interpret("form", &grid, &codebook(&["shape survey"])).0.columns[1].asks.clone()
}

fn with_table(table: &str) -> Codebook {
    Codebook::from_iter([Entry::Questions("questions.csv".to_owned(), table.into())])
}

#[test]
fn a_google_form_of_sixty_people_keeps_its_conditions() {
    let (dataset, notes) = read_by(FORM, &with_table(FORM_QUESTIONS));
    assert_eq!(dataset.summary(), "480 ratings of 8 arguments");
    assert!(notes.contains("A survey of 60 people") && notes.contains("from 1 to 7"), "{notes}");
    let lines = trials(&dataset);
    // The means are Python's.
    for (cell, mean) in [
        ("teacher] [diversity: diverse", 5.208333),
        ("teacher] [diversity: similar", 3.791667),
        ("sample] [diversity: diverse", 3.983333),
        ("sample] [diversity: similar", 3.933333),
    ] {
        let ratings = lines
            .iter()
            .zip(&dataset.observations().unwrap().trials.as_deref().unwrap().rating_of_trial)
            .filter(|(line, _)| line.contains(cell));
        assert_rounds_to(1.0 + 6.0 * ratings.filter_map(|(_, rating)| *rating).sum::<f64>() / 120.0, mean, 6);
    }
    assert_eq!(read(FORM).0.arguments(), dataset.arguments());
}

#[test]
fn a_question_is_read_from_its_own_words() {
    for header in [
        "Lions and giraffes have sesamoid bones. How likely is it that rabbits have sesamoid bones?",
        "3. Lions have sesamoid bones. Giraffes have sesamoid bones. Therefore, rabbits have sesamoid bones.",
        "Lions and giraffes have sesamoid bones. Do rabbits? (1 = surely not, 7 = surely)",
        "How strong is this argument? Lions have enzyme X.\nGiraffes have enzyme X.\nSo rabbits have enzyme X.",
        "Premises: Lions have property P. Giraffes have property P. Conclusion: Rabbits have property P.",
        "Rate each of these arguments [Lions and giraffes, so rabbits]",
        "Scientists have discovered that lions and giraffes have fur. What is the likelihood that rabbits have fur?",
        "Premise 1: Lions have fur. Premise 2: Giraffes have fur. Please rate how likely it is that rabbits have fur.",
        "Lions have fur\nGiraffes have fur\n__________\nRabbits have fur",
        "Rate each argument [lion + giraffe -> rabbit]",
        "Lions and giraffes have sesamoid bones. How likely is it that these do too? [Rabbits]",
        "How strong is each argument? - Lions and giraffes, therefore rabbits",
        "Q03_Lions and giraffes, therefore rabbits",
        "Suppose that lions and giraffes have sesamoid bones. On a scale from 1 to 7, how likely is it that rabbits do?",
        "Given that lions and giraffes have sesamoid bones, how likely is it that rabbits also have them?",
    ] {
        assert_eq!(asked(header), "lion + giraffe → rabbit", "{header}");
    }
    for header in [
        "How similar are lions and tigers?",
        "How similar is a lion to a tiger? (1-7)",
        "Rate the similarity of each pair [lion - tiger]",
    ] {
        assert_eq!(asked(header), "lion ~ tiger", "{header}");
    }
    let denial = "Lions have fur but zebras do not. How likely is it that rabbits have fur?";
    assert_eq!(asked(denial), "lion + not zebra → rabbit");
    let choice = "Which argument is stronger? A: Cows and bats, therefore all mammals. B: Cows and sheep, therefore all mammals.";
    assert_eq!(asked(choice), "cow + bat → mammal vs cow + sheep → mammal");
}

#[test]
fn a_question_that_names_no_clear_argument_is_left_to_the_user() {
    for header in [
        "How old are you?",
        "Time to finish",
        "Lions have fur. How likely is it that rabbits have wings?",
        "Lions have fur. How likely is it that rabbits do not have fur?",
        "Vets have noticed that lions have fur. How likely is it that rabbits have fur?",
        "Lions have fur. How likely is it that some mammals have fur?",
        "I have read the information sheet, so I consent",
        "Do you have a cat or a dog?",
        "How different are lions and tigers?",
        "Points - Lions have fur, therefore rabbits have fur",
        "Lions have fur, therefore rabbits have fur [Score]",
        "Diverse_1",
    ] {
        assert_eq!(asked(header), "", "{header}");
    }
}

#[test]
fn each_tools_export_gives_the_same_ratings() {
    let (near, far) =
        ("Cows have fur. How likely is it that horses do?", "Cows have fur. How likely is it that bats do?");
    for file in [
        format!("Timestamp,Email Address,{near},{far}\n3/12/2026 10:00:00,a@example.org,7,1"),
        format!(
            "ID;Start time;Completion time;Email;Name;{near};{far}\n1;3/12/26 10:00;3/12/26 10:02;anonymous;;7 - very likely;1 - very unlikely"
        ),
        format!(
            "Response,Submitted on:,Institution,Group,ID,Full name,Username,Q01_{near},Q02_{far}\n31,12/03/2026 10:00,,,5,Ann Lee,alee,7 : surely,1 : surely not"
        ),
        format!(
            "StartDate,Status,ResponseId,Q1,Q2\nStart Date,Response Type,Response ID,{near},{far}\n\"{{\"\"ImportId\"\":\"\"startDate\"\"}}\",{{}},{{}},{{}},{{}}\n\
             2026-03-12,Survey Preview,R_0,4,4\n2026-03-12,IP Address,R_1,7,1"
        ),
    ] {
        let (dataset, _) = read(&file);
        let ratings: Vec<String> =
            trials(&dataset).iter().map(|line| line.split_once(": ").unwrap().1.to_owned()).collect();
        assert_eq!(ratings, ["cow → horse = 7", "cow → bat = 1"], "{file}");
    }
}

#[test]
fn unworded_columns_are_typed_or_listed_in_a_table() {
    assert_refused(
        UNWORDED,
        &Codebook::default(),
        "such as \"Diverse_1\" and \"NonDiverse_1\", need to be matched to arguments",
    );
    let (typed, _) = read_with(
        UNWORDED,
        &[
            "asks Diverse_1=cow + bat -> fox",
            "label #3=diverse",
            "asks #4=cows and sheep, so foxes",
            "label #4=similar",
        ],
    );
    assert_eq!(trials(&typed)[1], "row 2: cow + sheep → fox = 2 [label: similar]");
    let table =
        "column,premises,conclusion,label\nDiverse_1,cow + bat,fox,diverse\nnondiverse 1,cow + sheep,fox,similar";
    assert_eq!(trials(&read_by(UNWORDED, &with_table(table)).0), trials(&typed));
}

#[test]
fn a_faulty_table_of_questions_or_answer_is_refused_with_its_row() {
    for (table, cause) in [
        ("column,premises,conclusion\nQ9,cow,fox", "in the table of questions, row 2: the survey has no column \"Q9\""),
        ("column,premises,conclusion\nDiverse_1,cow,", "row 2: an argument needs a conclusion"),
        ("column,premises,conclusion\nDiverse_1,cow,fox\nDiverse_1,bat,fox", "is listed 2 times"),
        ("column,kind\nDiverse_1,diverse", "row 2: the question's own text names no clear argument"),
        ("premises,conclusion\ncow,fox", "the header needs \"column\""),
    ] {
        assert_refused(UNWORDED, &with_table(table), cause);
    }
    for (file, cause) in [
        (
            "Timestamp,cow -> fox (1-7),bat -> fox\nnoon,7,2\nnoon,9,2",
            "row 3, column 2, the answer 9 is off the scale from 1 to 7",
        ),
        ("Timestamp,cow -> fox,bat -> fox\nnoon,7,Likely", "row 2, column 3, \"Likely\" is not a number"),
        ("Timestamp,cow -> fox (1-7),bat -> fox (0-10)\nnoon,7,2", "a scale from 1 to 7, and some from 0 to 10"),
    ] {
        assert_refused(file, &Codebook::default(), cause);
    }
}

#[test]
fn a_branched_form_has_its_branches_as_conditions() {
    let file = "Timestamp,Birthday,owl -> swan,cow -> fox,bat -> fox,cow -> fox,bat -> fox\nt,odd,4,7,6,,\nt,even,4,,,2,1\nt,odd,4,,5,,\nt,even,4,,,3,\nt,odd,4,6,,,";
    let (dataset, notes) = read(file);
    assert!(notes.contains("branch 1 starts at column 4 and branch 2 starts at column 6"), "{notes}");
    assert_eq!(
        trials(&dataset)[2..5],
        [
            "row 2: bat → fox = 6 [branch*: branch 1]",
            "row 3: owl → swan = 4 [branch*: branch 2]",
            "row 3: cow → fox = 2 [branch*: branch 2]",
        ]
    );
    let (routed, _) = read_with(file, &["column Birthday=condition"]);
    assert_eq!(trials(&routed)[4], "row 3: cow → fox = 2 [Birthday*: even]");
    let table = "column,condition\ncow -> fox,teacher\ncow -> fox,random";
    let (listed, _) = read_by(file, &with_table(table));
    assert_eq!(trials(&listed)[1], "row 3: cow → fox = 2 [condition*: random]");
}

#[test]
fn skipped_questions_make_no_branch_and_a_repeated_one_is_not_pooled_in_silence() {
    let (dataset, _) = read("Timestamp,cow -> fox,bat -> fox\nt,7,\nt,,1\nt,6,2\nt,7,\nt,,1");
    assert!(dataset.observations().unwrap().trials.as_deref().unwrap().factors.is_empty());
    let (dataset, _) = read("Timestamp,Cows have fur. Do foxes?,Cows eat grass. Do foxes?\nt,7,1");
    assert_eq!(dataset.summary(), "2 ratings of 2 arguments");
    let (_, notes) = read("Timestamp,Cows have fur. Do foxes?,Cows have fur so foxes have fur\nt,7,1");
    assert!(notes.contains("Everyone answered each item 2 times"), "{notes}");
}

#[test]
fn a_shared_property_is_kept_in_one_spelling_and_through_a_correction() {
    let form = "Timestamp,Cows have fur. Do foxes?,Bats have Fur. Do foxes?,Cats have fur. Do foxes?\nt,7,1,4";
    let (dataset, _) = read_with(form, &["asks #4=dog -> fox"]);
    let asked: Vec<String> = dataset.arguments().into_iter().map(|argument| argument.in_words()).collect();
    assert_eq!(asked, ["cows → foxes (have fur)", "bats → foxes (have fur)", "dogs → foxes (have fur)"]);
}

#[test]
fn choices_are_read_from_letters_or_from_the_options_text() {
    let (first, second) = ("Cows and bats have fur so foxes have fur", "Cows and sheep have fur so foxes have fur");
    for file in [
        format!("Timestamp,Which is stronger?\nt,B: {second}\nt,A: {first}\nt,A: {first}\nt,A: {first}"),
        format!("Timestamp,Which is stronger? (A) {first} (B) {second}\nt,B\nt,A\nt,Argument A\nt,1"),
    ] {
        let (dataset, _) = read(&file);
        assert_eq!(
            trials(&dataset)[..2],
            ["row 2: cow + bat → fox vs cow + sheep → fox = 0", "row 3: cow + bat → fox vs cow + sheep → fox = 1"]
        );
        assert_eq!(dataset.observations().unwrap().items[0].mean, Some(0.75));
    }
}

#[test]
fn one_form_gives_both_ratings_and_similarities() {
    let file = "Timestamp,How similar are lions and tigers? (1-10),How similar are lions and cows? (1-10),lion -> cow (1-7)\nt,9,2,7\nt,7,4,1";
    let wanting = |wanted| read_by(file, &Codebook { wanted: Some(wanted), ..Codebook::default() }).0;
    assert_rounds_to(
        wanting(Wanted::Similarities).similarities().unwrap().between(&word("lion"), &word("tiger")).unwrap(),
        0.8,
        9,
    );
    assert_eq!(wanting(Wanted::Ratings).responses().unwrap().strength(&argument("lion > cow")), Some(0.5));
}

#[test]
fn a_feature_table_is_no_survey_whatever_its_headers_say() {
    let (dataset, _) =
        read("animal,similar to cats,looks similar to dogs,tastes similar to chicken\nfox,0,1,1\nlion,1,0,1");
    assert_eq!(dataset.summary(), "1 similarities among 2 items");
}

proptest! {
    #![proptest_config(seeded_cases())]

    #[test]
    fn a_wide_table_gives_what_its_long_form_does(people in prop::collection::vec((any::<bool>(), 1..=7_u8, prop::option::of(1..=7_u8)), 2..8)) {
        let mut wide = "participant,condition,cow -> fox (1-7),bat -> fox (1-7)\n".to_owned();
        let mut long = "participant,condition,premises,conclusion,rating (1-7)\n".to_owned();
        for (at, (condition, first, second)) in people.iter().enumerate() {
            wide += &format!("p{at},{condition},{first},{}\n", second.map(|rating| rating.to_string()).unwrap_or_default());
            long += &format!("p{at},{condition},cow,fox,{first}\n");
            long += &format!("p{at},{condition},bat,fox,{}\n", second.map(|rating| rating.to_string()).unwrap_or_default());
        }
        prop_assert_eq!(read(wide).0.observations().cloned(), read(long).0.observations().cloned());
    }

    #[test]
    fn what_a_header_is_read_to_ask_can_be_typed_back(
        header in "((lions|a cow|all birds|émeus|and|have fur|how likely is it that|How similar are|therefore|vs|or|A:|B:|->|Q1_|[(]1-7[)]|[.?=\\[\\]-]) ?){1,9}"
    ) {
        let shown = asked(&header);
        if !shown.is_empty() {
            let grid = Grid::read(b"Timestamp,Q1\nnoon,1").unwrap();
            let codebook = Codebook::from_iter([Entry::Asks("Q1".to_owned(), shown.clone())]);
            prop_assert_eq!(&interpret("form", &grid, &codebook).0.columns[1].asks, &shown);
        }
    }
}
