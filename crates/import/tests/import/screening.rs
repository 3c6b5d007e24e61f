//! What the screening asks, and what each answer gives.

use import::codebook::{Codebook, Role};
use import::{Grid, Waits, interpret};
use induction::stored::Stored;
use induction::{Argument, Category};
use studies::Task;
use studies::dataset::Dataset;

use crate::reading::{assert_refused, codebook, interpreted, read, read_with, trials};
use crate::{argument, assert_rounds_to, word};

const LONG: &str = "participant,premises,conclusion,rating";
const PAIRS: &str = "participant,stronger_premises,stronger_conclusion,weaker_premises,weaker_conclusion,rating";
const WIDE: &str = "Timestamp,cow -> horse,bat -> horse";

/// Checks that the file raises this one question, and reads it with the choice whose label starts so.
#[track_caller]
fn answered(file: impl AsRef<[u8]>, waits: Waits, question: &str, choice: &str) -> Dataset {
    let (findings, outcome) = interpreted(&file, &Codebook::default());
    let [doubt] = &findings.holding_up(Waits::Tests).collect::<Vec<_>>()[..] else { panic!("{:?}", findings.doubts) };
    assert!(doubt.question.contains(question) && doubt.waits == waits, "{doubt:?}");
    assert_eq!(outcome.is_ok(), waits == Waits::Tests);
    let (_, entries) =
        doubt.choices.iter().find(|(label, _)| label.starts_with(choice)).unwrap_or_else(|| panic!("{doubt:?}"));
    let (findings, outcome) = interpreted(&file, &entries.iter().cloned().collect());
    assert_eq!(findings.holding_up(Waits::Tests).count(), 0, "{:?}", findings.doubts);
    outcome.expect("the answer settles it").datasets.remove(0)
}

/// Reads a file that must raise no question.
#[track_caller]
fn unasked(file: &str) -> Dataset {
    let (findings, outcome) = interpreted(file, &Codebook::default());
    assert_eq!(findings.holding_up(Waits::Tests).count(), 0, "{:?}", findings.doubts);
    outcome.expect("the file is readable").datasets.remove(0)
}

fn strength(dataset: &Dataset, text: &str) -> f64 {
    dataset.responses().and_then(|people| people.strength(&argument(text))).expect("the argument is rated")
}

fn between(dataset: &Dataset, a: &str, b: &str) -> f64 {
    dataset.similarities().and_then(|table| table.between(&word(a), &word(b))).expect("the pair has a value")
}

fn people(dataset: &Dataset) -> usize {
    dataset.observations().and_then(|found| found.trials.as_ref()).map_or(0, |trials| trials.participants.len())
}

#[test]
fn no_template_raises_a_question() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../public/templates")).unwrap().flatten() {
        if file.path().extension().is_some_and(|extension| extension == "csv") {
            let (findings, outcome) = interpreted(std::fs::read(file.path()).unwrap(), &Codebook::default());
            assert!(findings.doubts.is_empty() && outcome.is_ok(), "{file:?}: {:?}", findings.doubts);
        }
    }
}

#[test]
fn previews_and_means_are_left_out_and_counted() {
    let file = "StartDate,Status,Q1,Q2\nStart Date,Response Type,cow -> horse,bat -> horse\nt,1,1,7\nt,Spam,1,7\nt,0,7,1\nt,0,6,2";
    assert_eq!(
        interpreted(file, &Codebook::default()).0.headline,
        "2 people, 2 arguments, rated 1 to 7; 2 previews left out"
    );
    for last in ["Average,6.5,1.5\nSD,0.71,0.71", ",6.5,1.5\n,0.71,0.71"] {
        let (dataset, notes) = read(format!("{WIDE}\nt,7,1\nt,6,2\n{last}"));
        assert!(people(&dataset) == 2 && notes.contains("summing up the others: 2 rows, from row 4"), "{notes}");
    }
}

#[test]
fn rows_that_something_sets_apart_are_asked_about() {
    let unfinished = "Timestamp,Progress,Finished,cow -> horse,bat -> horse\nt,100,1,7,1\nt,100,1,7,2\nt,50,0,1,";
    assert_eq!(
        people(&answered(
            unfinished,
            Waits::Everything,
            "\"Progress\", 1 of the 3 rows has \"50\"",
            "Only those with \"100\""
        )),
        2
    );
    assert_eq!(people(&answered(unfinished, Waits::Everything, "Which rows count?", "They all count")), 3);
    let practice =
        "subj,stage,premises,conclusion,rating\na,practice,fox,dog,1\na,test,cow,horse,7\na,test,bat,horse,1";
    assert_eq!(answered(practice, Waits::Everything, "\"practice\"", "Leave them out").arguments().len(), 2);
    let hidden = include_bytes!("../fixtures/hidden-rows.xlsx");
    assert_eq!(people(&answered(hidden, Waits::Everything, "hides 2 of its 6 rows, from row 4", "Leave them out")), 2);
    assert_eq!(
        people(&unasked(
            "Timestamp,female,Do you own a pet?,cow -> horse,bat -> horse\nt,1,Yes,7,1\nt,1,Yes,6,2\nt,0,No,5,3"
        )),
        3
    );
}

#[test]
fn a_filter_keeps_only_its_rows_and_a_slip_in_it_is_refused() {
    let file =
        "participant,site,premises,conclusion,rating\na,Leeds,cow,horse,7\nb,York,cow,horse,1\nc,Hull,cow,horse,4";
    assert_eq!(
        strength(&read_with(file, &["where site=leeds", "where site=Hull", "scale 1:7"]).0, "cow > horse"),
        0.75
    );
    assert_refused(
        file,
        &codebook(&["where site=Leds"]),
        "no row has \"leds\" under \"site\", which holds \"Leeds\", \"York\"",
    );
    let features = read_with("item,class,digs,hunts\ncat,pet,3,4\ndog,pet,4,3\ncow,stock,1,0", &["where class=pet"]).0;
    assert_eq!(features.summary(), "1 similarities among 2 items");
    assert_refused(file, &codebook(&["where site!=Yrok"]), "no row has \"yrok\"");
    assert!(interpreted(file, &Codebook { is_reused: true, ..codebook(&["where site!=Bath"]) }).1.is_ok());
    assert_refused(
        file,
        &codebook(&["where town=Leeds"]),
        "no column \"town\"; row 1 has: participant, site, premises",
    );
}

#[test]
fn people_are_known_by_the_usual_headers_or_by_what_a_column_holds() {
    let rows = "\nx1,cow,horse,7\nx1,bat,horse,1\nx2,cow,horse,6\nx2,bat,horse,2";
    for header in ["PROLIFIC_PID", "workerid", "subj", "subject_nr", "Participant Public ID"] {
        assert_eq!(people(&unasked(&format!("{header},premises,conclusion,rating{rows}"))), 2, "{header}");
    }
    let file = format!("Teilnehmer,premises,conclusion,rating{rows}");
    assert_eq!(people(&answered(file, Waits::Tests, "Does \"Teilnehmer\" say who answered", "Yes")), 2);
    let subjects =
        ["Law", "Biology", "Psychology"].repeat(4).iter().map(|subject| format!("\n{subject},7,1")).collect::<String>();
    assert_eq!(people(&unasked(&format!("Subject,cow -> horse,bat -> horse{subjects}"))), 12);
    let twice = "Email Address,cow -> horse,bat -> horse\na@x.org,7,1\nb@x.org,6,2\nc@x.org,7,2\nA@x.org,1,7";
    assert_eq!(
        trials(&answered(twice, Waits::Everything, "comes again in row 5", "Yes: keep"))[4],
        "row 4: cow → horse = 7"
    );
}

#[test]
fn na_is_nobody_and_no_group_but_a_code_is_still_an_id() {
    let file =
        "participant,condition,premises,conclusion,rating\n9,none,cow,horse,7\nNA,NA,cow,horse,1\n8,told,cow,horse,9";
    assert_eq!(
        trials(&read_with(file, &["missing 9"]).0),
        ["9: cow → horse = 7 [condition*: none]", ": cow → horse = 1 [condition*: ]"]
    );
    assert_eq!(read("premises,conclusion,property\nrobin,crow,-99").0.arguments(), [&argument("robin > crow")]);
}

#[test]
fn repeats_are_merged_only_with_a_word_and_can_be_kept_apart() {
    let file = format!("{LONG}\na,cow,horse,7\na,cow,horse,5\nb,cow,horse,1\nb,cow,horse,3");
    assert!(read(&file).1.contains("Everyone answered each item 2 times"));
    let drawn =
        (0..30).flat_map(|person| [person % 5, person % 5, 5].map(|item| format!("\np{person},item{item},cow,4")));
    assert_eq!(people(&unasked(&format!("{LONG}{}", drawn.collect::<String>()))), 30);
    let apart = read_with(&file, &["repeated apart"]).0;
    assert_eq!(apart.observations().unwrap().items.len(), 2);
    assert_eq!(trials(&apart)[1], "a: cow → horse = 5 [showing: 2]");
    assert_eq!(trials(&read_with(&file, &["repeated last"]).0), ["a: cow → horse = 5", "b: cow → horse = 3"]);
}

#[test]
fn a_number_that_stands_apart_is_asked_about() {
    let file = format!("{WIDE}\nt,7,1\nt,6,2\nt,7,9");
    assert_eq!(
        answered(&file, Waits::Everything, "row 4, column 3, the answer 9 stands apart", "Yes").summary(),
        "5 ratings of 2 arguments"
    );
    assert_eq!(
        strength(&answered(&file, Waits::Everything, "code for no answer?", "No, the scale is 1 to 9"), "bat > horse"),
        0.375
    );
    for file in [
        "item_1,item_2,similarity\nlion,tiger,7\nlion,cow,999\nlion,bat,1",
        ",lion,tiger,cow\nlion,,7,999\ntiger,7,,2\ncow,1,2,",
    ] {
        assert_eq!(between(&answered(file, Waits::Everything, "999 stands apart", "Yes"), "lion", "tiger"), 1.0);
    }
}

#[test]
fn shifted_numbers_are_asked_about_in_a_long_table_too() {
    let rows: String = (1..=4).map(|id| format!("\np{id},cow,horse,{}\np{id},bat,horse,{}", 3 + id, 8 + id)).collect();
    let dataset = answered(format!("{LONG}{rows}"), Waits::Everything, "all above 7", "Yes, 0 to 20");
    assert_rounds_to(strength(&dataset, "bat > horse"), 0.525, 9);
}

#[test]
fn people_on_different_scales_are_asked_about() {
    let file = format!("{WIDE},fox -> horse\nt,7,1,4\nt,6,2,3\nt,98,14,56\nt,84,28,42");
    assert_eq!(people(&answered(file, Waits::Everything, "2 answered only from 1 to 7", "Yes, 0 to 100")), 4);
}

#[test]
fn a_whole_sentence_is_never_dropped_for_its_words_and_tiny_scores_do_not_tie() {
    for header in ["argument", "stimulus"] {
        let file = format!("{header},rating\ncow -> horse,7\n\"Milk contains calcium, so cheese contains calcium\",1");
        assert_eq!(unasked(&file).summary(), "2 ratings of 2 arguments");
    }
    let tiny = unasked("premises,conclusion,strength\ncow,horse,8e-15\nbat,horse,4e-23");
    assert_eq!([strength(&tiny, "cow > horse"), strength(&tiny, "bat > horse")], [8e-15, 4e-23]);
}

#[test]
fn a_column_of_sentences_is_found_whatever_they_are_about() {
    let sentences = [
        ("Football causes injuries. Does rugby?", "football → rugby"),
        ("<p>Oaks have acorns.</p><p>Do beeches have acorns?</p>", "oak → beech"),
        ("Sony makes good TVs, so Samsung makes good TVs", "Sony → Samsung"),
        ("Mice have sesamoid bones, what about possums", "mouse → possum"),
        ("macaroni and cheese, pizza -> pasta", "macaroni and cheese + pizza → pasta"),
    ];
    let screens = "Time to finish,\nimg/blue.png,\nYou have finished the practice. Do you have any questions?,\n";
    for (sentence, expected) in sentences {
        for above in ["argument,rating\n".to_owned(), format!("stimulus,rating\n{screens}")] {
            let dataset = unasked(&format!("{above}\"{sentence}\",7"));
            let read: Vec<String> = dataset.arguments().iter().map(ToString::to_string).collect();
            assert_eq!(read, [expected], "{above}{sentence}");
        }
    }
}

#[test]
fn worded_answers_keep_the_steps_that_nobody_used() {
    let file = format!("{WIDE}\nt,Very likely,Unlikely\nt,Somewhat likely,Neither");
    let dataset = answered(
        file,
        Waits::Everything,
        "order of the answers",
        "(unused) < Unlikely < (unused) < Neither < Somewhat",
    );
    assert_eq!(trials(&dataset)[..2], ["row 2: cow → horse = 7", "row 2: bat → horse = 2"]);
    let ends = format!("{WIDE}\nt,Very likely,2\nt,6,Very unlikely");
    assert_eq!(trials(&answered(ends, Waits::Everything, "order", "Very unlikely < 2"))[3], "row 3: bat → horse = 1");
    assert_eq!(
        unasked(&format!("{WIDE}\nt,7 - very likely,8 - don't know\nt,6 - likely,2 - unlikely")).summary(),
        "3 ratings of 2 arguments"
    );
}

#[test]
fn a_preference_waits_for_the_ends_of_its_scale() {
    let share = |dataset: &Dataset| dataset.observations().unwrap().items[0].mean.unwrap();
    let rated = |first, second| format!("{PAIRS}\na,cow,horse,bat,horse,{first}\nb,cow,horse,bat,horse,{second}");
    assert_rounds_to(share(&answered(rated(3, 5), Waits::Tests, "What are its ends?", "1 to 7")), 0.5, 9);
    assert_eq!(
        share(&answered(
            rated(1, 2) + "\nc,cow,horse,bat,horse,1\nd,cow,horse,bat,horse,1",
            Waits::Everything,
            "1 and 2",
            "1 does"
        )),
        0.75
    );
    assert_eq!(share(&unasked(&rated(1, 0))), 0.5);
    assert_eq!(share(&unasked("Timestamp,\"Which is weaker? A: Cows, so bats. B: Mice, so bats.\"\nt,B\nt,B")), 1.0);
}

#[test]
fn options_that_come_in_no_order_are_never_taken_alphabetically() {
    let (weak, strong) = ("\"Cows and sheep, so foxes\"", "\"Lions and bats, so foxes\"");
    let file = format!("Timestamp,Which is stronger?\nt,{strong}\nt,{strong}\nt,{weak}\nt,{strong}");
    let dataset = answered(file, Waits::Everything, "meant to be the stronger?", "Lions and bats");
    assert_eq!(dataset.observations().unwrap().items[0].mean, Some(0.75));
    let agreed = format!("Timestamp,cow -> horse,Which is stronger?\nt,7,{strong}\nt,1,{strong}");
    answered(&agreed, Waits::Everything, "the other option is not in the file", "Leave");
    let settled = interpreted(&agreed, &codebook(&["asks #3=cow + sheep -> fox vs lion + bat -> fox"])).1.unwrap();
    assert_eq!(settled.datasets[1].observations().unwrap().items[0].mean, Some(0.0));
}

#[test]
fn a_similaritys_header_gives_its_top_and_its_direction() {
    let rows = "\nlion,tiger,2\nlion,cow,5";
    assert_rounds_to(
        between(&unasked(&format!("item_1,item_2,similarity (1 to 7){rows}")), "lion", "cow"),
        5.0 / 7.0,
        6,
    );
    let reversed = format!("item_1,item_2,\"similarity (1 = very similar, 7 = very different)\"{rows}");
    assert_rounds_to(between(&unasked(&reversed), "lion", "tiger"), 6.0 / 7.0, 6);
    let zeros = format!("item_1,item_2,similarity\nlion,lion,0{rows}");
    assert_rounds_to(
        between(&answered(zeros, Waits::Everything, "0 with itself", "Yes"), "lion", "tiger"),
        1.0 / 3.0,
        6,
    );
}

#[test]
fn counts_are_no_features_and_wide_lists_open() {
    let file = "Nr.,Name,Raters,big,wild,,Kind,Home,Diet,Coat\n17,lion,30,3,4,,a,b,c,d\n18,cow,31,4,3,,a,b,c,d";
    assert_rounds_to(
        between(&answered(file, Waits::Everything, "under \"Raters\" are unlike", "No"), "lion", "cow"),
        0.96,
        6,
    );
    let norms = "cue,lemma,n\nlion,big,3\nlion,wild,4\ncow,big,4\ncow,wild,3";
    assert_rounds_to(
        between(&answered(norms, Waits::Everything, "What do the columns", "An item, a feature"), "lion", "cow"),
        0.96,
        6,
    );
    let raters: String = (1..=24).map(|number| format!(",S_{number}")).collect();
    let wide = format!("V1,V2{raters}\nlion,tiger{}\nlion,cow{}", ",7".repeat(24), ",1,6".repeat(12));
    assert_eq!(between(&read_with(wide, &["column V1=item", "column V2=other item"]).0, "lion", "cow"), 0.5);
}

#[test]
fn ranks_are_ranks_with_the_first_place_strongest() {
    let long = unasked("participant,premises,conclusion,rank\na,cow,horse,1\na,fox,horse,2\na,bat,horse,3");
    let wide = answered(
        format!("{WIDE},fox -> horse\nt,1,3,2\nt,1,2,3\nt,1,3,2"),
        Waits::Everything,
        "put the arguments in order?",
        "Yes",
    );
    for dataset in [long, wide] {
        assert_eq!((dataset.observations().unwrap().task, strength(&dataset, "cow > horse")), (Task::Ranking, 1.0));
    }
}

#[test]
fn only_conditions_labels_and_what_is_asked_for_are_kept() {
    let file = "participant,name,remark,size,premises,conclusion,rating\na,Ann,tired,big,cow,horse,7\na,Ann,,small,bat,horse,1\nb,Ben,,big,cow,horse,6";
    let (findings, outcome) = interpreted(file, &Codebook::default());
    let roles: Vec<Role> = findings.columns[1..4].iter().map(|column| column.role).collect();
    assert_eq!(roles, [Role::Ignored, Role::Ignored, Role::Label]);
    assert_eq!(trials(&outcome.unwrap().datasets[0])[0], "a: cow → horse = 7 [size: big]");
    let grouped = interpreted(file, &Codebook { kept: vec!["Name".to_owned()], ..Codebook::default() }).1.unwrap();
    assert_eq!(trials(&grouped.datasets[0])[2], "b: cow → horse = 6 [name: Ben] [size: big]");
}

#[test]
fn an_item_that_nobody_answered_is_still_an_item() {
    let means = "premises,conclusion,rating\ncow,horse,\nbat,horse,0.4".to_owned();
    for file in [format!("{WIDE}\nt,,1\nt,,7"), format!("{LONG}\na,cow,horse,NA\na,bat,horse,7"), means] {
        let opened = unasked(&file);
        let stored = Dataset::from_json(opened.to_json().as_bytes()).unwrap();
        for dataset in [opened, stored] {
            assert_eq!(dataset.arguments(), [&argument("bat > horse"), &argument("cow > horse")]);
        }
    }
}

#[test]
fn tables_are_joined_by_their_headers() {
    let expected = ["a: cow → horse = 7", "b: cow → horse = 1"];
    let (first, second) =
        (format!("{LONG},trial\na,cow,horse,7,1"), "participant,trial,conclusion,premises,rating\nb,2,horse,cow,1");
    assert_eq!(trials(&unasked(&format!("{first}\n{second}"))), expected);
    let tables = |texts: &[&str]| {
        texts
            .iter()
            .zip(1..)
            .map(|(text, number)| (format!("p{number}.csv"), Grid::read(text.as_bytes()).unwrap()))
            .collect::<Vec<_>>()
    };
    let joined = |texts: &[&str]| interpret("study", &Grid::join(&tables(texts), "file")?, &Codebook::default()).1;
    assert_eq!(trials(&joined(&[&first, second]).unwrap().datasets[0]), expected);
    let each = "premises,conclusion,rating\ncow,horse,7";
    assert_eq!(trials(&joined(&[each; 3]).unwrap().datasets[0])[2], "p3.csv: cow → horse = 7");
    assert!(
        joined(&[each, "premises,conclusion,rating\ncow,,1"]).unwrap_err().to_string().starts_with("row 2 of p2.csv: ")
    );
    assert!(
        joined(&[each, "name,age\nAnn,20"])
            .unwrap_err()
            .to_string()
            .starts_with("p2.csv has other columns than p1.csv")
    );
}

#[test]
fn each_tools_headers_and_quotes_give_the_same_ratings() {
    let (near, far) =
        ("Cows have fur. How likely is it that horses do?", "Cows have fur. How likely is it that bats do?");
    for file in [
        format!("Respondent ID,Start Date,{near},{far}\n,,Response,Response\n11,noon,7,1"),
        "Respondent ID,Start Date,Cows have fur. How likely is it that these do too?,\n,,Horses,Bats\n11,noon,7,1".to_owned(),
        format!("Date,(near1) {near},(far2) {far}\nnoon,7,1"),
        format!("id. Response ID,G01Q01. {near},G01Q02. {far}\n1,7,1"),
        format!("Timestamp,{near} - Likelihood,{far} - Likelihood\nnoon,7,1"),
"Name,cow -> horse (near),cow -> bat (far)\nAnn,7,1".to_owned(),
format!("subj,stimulus,response\n1,<p>Press a key.</p>,0\n1,<p>{near}</p>,7\n1,<b>+</b>,null\n1,{far},1"),
"premises,conclusion,rating\ncow,horse,100%\ncow,horse,100\ncow,bat,0".to_owned(),
"\"1 = very likely, 7 = very unlikely\"\npremises,conclusion,rating\ncow,horse,1\ncow,bat,7".to_owned(),
format!("Timestamp,Remark,{near},{far}\nnoon,fine; thanks,7,1\nnoon,a; b,7,1"),
format!("Timestamp,{near} - 1,{far} - 1\nnoon,7,1"),
        "\"premises\",\"text\",\"conclusion\",\"response\",\"subject_nr\"\n\"cow\",\"Say \\\"go\\\", now\",\"horse\",\"7\",\"1\"\n\"cow\",\"\",\"bat\",\"1\",\"1\"".to_owned(),
    ] {
        let dataset = unasked(&file);
        let property = file.contains("fur").then(|| "have fur".parse().unwrap());
        let rated = |text| dataset.responses()?.strength(&argument(text).with_property(property.clone()));
        assert_eq!(["cow > horse", "cow > bat"].map(rated), [Some(1.0), Some(0.0)], "{file}");
    }
    let unclear = format!("Timestamp,{near},{far},Cows and foxes: your gut feeling from 1 to 7\nnoon,7,1,4");
    assert_eq!(answered(unclear, Waits::Everything, "Column 4", "Leave").arguments().len(), 2);
    let branched =
        "Timestamp,Do you have a medical condition?,cow -> fox,cow -> fox\nt,Yes,7,\nt,No,6,\nt,Yes,,1\nt,No,,2";
    assert_eq!(trials(&unasked(branched))[2], "row 4: cow → fox = 1 [branch*: branch 2]");
}

#[test]
fn control_and_direction_characters_are_spelt_out_and_a_flood_of_cells_is_refused() {
    let dataset = unasked("participant,condition,premises,conclusion,rating\na\u{1b}[2J,x\u{202e}\u{ffff},cow,horse,7");
    assert_eq!(trials(&dataset), ["a\\u{1b}[2J: cow → horse = 7 [condition*: x\\u{202e}\\u{ffff}]"]);
    assert_refused(",".repeat(60_000), &Codebook::default(), "row 1 has more than 50000 cells");
}

fn only_argument(file: &str) -> Argument {
    unasked(file).arguments()[0].clone()
}

#[test]
fn no_column_of_premises_is_lost_in_silence() {
    for header in ["Premise,Premise 2", "premises,premise2", "premise,premise.1", "premise_1,premise_2"] {
        let file = format!("{header},conclusion\napple,lemon,pear");
        assert_eq!(only_argument(&file), argument("apple + lemon > pear"), "{header}");
    }
    let described = "premises,premise_1,premise_2,added_premise,premise_type,premise_class,conclusion";
    let file = format!("{described}\napple + lemon,apple,lemon,Lemons,diverse,fruit,pear");
    assert_eq!(only_argument(&file), argument("apple + lemon > pear"));
    for header in ["Second premise", "not_premise_1", "premise_1"] {
        let file = format!("Premise,{header},conclusion\napple,lemon,pear");
        assert_refused(&file, &Codebook::default(), "seems to hold a premise");
    }
    let (dataset, _) = read_with("premise,Old premise,conclusion\napple,lemon,pear", &["column Old premise=ignored"]);
    assert_eq!(dataset.arguments(), [&argument("apple > pear")]);
    for merged in ["Premises,,", "Premises,Unnamed: 1,Unnamed: 2"] {
        assert_eq!(only_argument(&format!("{merged},conclusion\nlion,cow,,rabbit")), argument("lion + cow > rabbit"));
    }
    assert_eq!(only_argument("premise,premise_family (label),conclusion\nlion,cat,horse"), argument("lion > horse"));
    let listed_too = "premise,premise.1,premise.2,conclusion\ncow + bat,cow,bat,horse";
    assert_refused(listed_too, &Codebook::default(), "repeats the numbered premises");
    assert_eq!(people(&unasked("premises,conclusion,P1,P2,P2b\ncow,horse,7,6,5\nbat,horse,1,2,2")), 3);
}

#[test]
fn one_reversed_question_turns_no_other() {
    let (rising, falling) = ("(1 = very unlikely, 7 = very likely)", "(1 = very likely, 7 = very unlikely)");
    let form =
        |last: &str| format!("Timestamp;cow -> horse {falling};bat -> horse;fox -> horse {last}\nt;1;2;4\nt;1;2;4");
    let strengths =
        |dataset: &Dataset| ["cow > horse", "bat > horse"].map(|text| (6.0 * strength(dataset, text)).round());
    assert_eq!(strengths(&answered(form(""), Waits::Everything, "does not say", "No")), [6.0, 1.0]);
    assert_eq!(strengths(&answered(form(""), Waits::Everything, "does not say", "Yes")), [6.0, 5.0]);
    assert_eq!(strengths(&unasked(&form(rising))), [6.0, 1.0]);
    assert_eq!(strengths(&read_with(form(""), &["scale 1:7"]).0), [6.0, 1.0]);
    assert_eq!(strengths(&read_with(form(""), &["scale 7:1"]).0), [6.0, 5.0]);
    let bare_range = "Timestamp;cow -> horse (1-7);bat -> horse\nt;1;2";
    assert_eq!(strengths(&read_with(bare_range, &["scale 7:1"]).0), [6.0, 5.0]);
    let worded = format!("Timestamp;cow -> horse {falling};bat -> horse\nt;Likely;Likely");
    assert_eq!(strengths(&read_with(worded, &["order Unlikely < Likely", "scale 1:7"]).0), [6.0, 6.0]);
}

#[test]
fn capitals_in_a_property_or_a_story_split_no_argument() {
    let rows = "1,cow,horse,are sweet,A hat.,6\n2,cow,horse,ARE SWEET,a hat,4\n2,cow,horse,are sour,A hat.,1";
    let dataset = unasked(&format!("participant,premises,conclusion,property,context,rating\n{rows}"));
    assert_eq!(dataset.summary(), "3 ratings of 2 arguments");
}

#[test]
fn a_brand_in_a_file_is_worded_as_in_the_playground() {
    for (file, expected) in [
        ("argument\n\"Sony, Adidas -> Puma\"", ["Sony", "Adidas", "Puma"]),
        ("premises,conclusion\nSony + Adidas,Puma", ["Sony", "Adidas", "Puma"]),
        ("premise_1,premise_2,conclusion\nSamsung,Sony,Apple", ["Samsung", "Sony", "Apple"]),
        ("premises,conclusion\nLion + Blicket,Tiger", ["lions", "Blicket", "tigers"]),
        ("premises,conclusion\nPear + Plum,Apple", ["pears", "plums", "apples"]),
    ] {
        assert_eq!(only_argument(file).categories().map(Category::written).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn repeated_means_are_weighted_by_their_counts() {
    let rows = "cow,horse,7,30\ncow,horse,1,10\nbat,horse,4,20";
    let dataset = unasked(&format!("premises,conclusion,mean (1-7),count\n{rows}"));
    assert_eq!(dataset.summary(), "60 ratings of 2 arguments");
    assert_rounds_to(strength(&dataset, "cow > horse"), 0.75, 9);
    let described = unasked("premises,conclusion,mean (1-7),sd,n\ncow,horse,7,0.1,30.0\ncow,horse,1,0.2,10.0");
    assert_rounds_to(strength(&described, "cow > horse"), 0.75, 9);
    let tallies = format!("premises,conclusion,rating (1-7),count\n{rows}");
    assert_eq!(
        answered(tallies, Waits::Everything, "how many gave", "Something").summary(),
        "3 ratings of 2 arguments"
    );
    let dataset = unasked("condition,premises,conclusion,mean (1-7),count\nA,cow,horse,7,30\nB,cow,horse,1,10");
    assert_eq!(dataset.summary(), "40 ratings of 1 arguments");
    assert_rounds_to(strength(&dataset, "cow > horse"), 0.5, 9);
}

#[test]
fn a_class_that_heads_the_names_is_not_taken_for_them() {
    let dataset = unasked("sport,racket,ball,team,class\ntennis,1,1,0,sport\ngolf,0,1,0,sport\nrugby,0,1,1,sport");
    assert_rounds_to(between(&dataset, "tennis", "rugby"), 0.5, 6);
}

#[test]
fn a_graded_choice_runs_towards_the_first_argument() {
    let share =
        |dataset: Dataset| dataset.observations().and_then(|all| all.items[0].mean).expect("the pair is answered");
    let form = |scale: &str, answers: &str| {
        format!(
            "Timestamp;Which is stronger? A: Mice, so bats. B: Cows, so bats. {scale}\nt;{}",
            answers.replace(',', "\nt;")
        )
    };
    for order in ["order B < Equal < A", "order A < Equal < B"] {
        assert_rounds_to(share(read_with(form("", "A,A,Equal,B"), &[order]).0), 0.625, 9);
    }
    let beside_words = form("(1 = A, 2 = B);cow -> horse", "1;Likely,1;Unlikely,1;Likely,2;Likely");
    let both = interpreted(beside_words, &codebook(&["order Unlikely < Likely"])).1.unwrap();
    assert_eq!(both.datasets.into_iter().map(share).collect::<Vec<_>>(), [0.75, 0.75]);
    assert_rounds_to(share(unasked(&form("(1 = definitely A, 7 = definitely B)", "1,4"))), 0.75, 9);
    assert_rounds_to(share(unasked(&form("(1 = definitely B, 7 = definitely A)", "1,4"))), 0.25, 9);
    assert_rounds_to(share(unasked(&form("(-3 = A much stronger, +3 = B much stronger)", "-3,0"))), 0.75, 9);
    assert_rounds_to(share(unasked(&form("Rate from 1 (definitely A) to 7 (definitely B).", "1,4"))), 0.75, 9);
    assert_rounds_to(share(unasked(&form("(1 = A, 2 = B)", "1,1,1,2"))), 0.75, 9);
    assert_refused(form("(1-7)", "1,4"), &Codebook::default(), "starting at the end for B");
}

#[test]
fn questions_on_different_scales_are_asked_about() {
    for stated in ["", " (0-100)"] {
        let file = format!("{WIDE}{stated}\nt,7,13\nt,1,91\nt,4,52\nt,4,44");
        let dataset = answered(file, Waits::Everything, "run only from 1 to 7", "No");
        assert_rounds_to(strength(&dataset, "cow > horse"), 0.5, 9);
        assert_rounds_to(strength(&dataset, "bat > horse"), 0.5, 9);
    }
    let rows: String = (1..=3).map(|id| format!("\n{id},cow,horse,{}\n{id},bat,horse,{}", 15 + id, 2 + id)).collect();
    assert_eq!(people(&unasked(&format!("{LONG} (1-20){rows}"))), 3);
}

#[test]
fn a_mark_for_nothing_can_be_an_answer_or_a_condition() {
    let file = format!("{LONG}\n1,cow,horse,Strong\n2,cow,horse,None\n1,bat,horse,Weak\n2,bat,horse,Moderate");
    let (findings, _) = interpreted(&file, &Codebook::default());
    let (doubt, order) = (&findings.doubts[0], "order None < Weak < Moderate < Strong");
    assert!(doubt.choices.is_empty());
    let survey = format!("{WIDE}{}\nt,None,Strong\nt,Weak,None", "\nt,Weak,Strong".repeat(6));
    assert!(interpreted(survey, &Codebook::default()).0.doubts[0].choices.is_empty());
    assert_eq!(doubt.typed.as_ref().map(|(_, entry)| entry), codebook(&[order]).entries.first());
    assert_rounds_to(strength(&read_with(&file, &[order]).0, "cow > horse"), 0.5, 9);
    let (dataset, notes) = read(format!("{LONG},condition\n1,cow,horse,7,+\n2,cow,horse,1,-\n3,cow,horse,4,"));
    assert_eq!(dataset.observations().unwrap().trials.as_ref().unwrap().factors[0].levels, ["+", "-", ""]);
    assert!(notes.contains("having no condition: row 4"), "{notes}");
}

#[test]
fn files_whose_ratings_may_be_on_two_scales_are_named() {
    let open = |name: &str, header: &str| {
        let text = format!("participant,premises,conclusion,{header}\n{name},cow,horse,5");
        (name.to_owned(), Grid::open(text.as_bytes(), &[], None).unwrap())
    };
    let refusal = Grid::join(&[open("monday", "rating (1-7)"), open("friday", "rating")], "file").err().unwrap();
    assert!(refusal.to_string().contains("and friday under \"rating\""), "{refusal}");
}

#[test]
fn distances_are_known_however_a_program_or_a_journal_lays_them_out() {
    for file in [
        ",cow,horse,rat\ncow,0.0,0.25,0.5\nhorse,0.25,1.1102230246251565e-16,0.6\nrat,0.5,0.6,0",
        ",V1,V2,V3\ncow,0,.25,.5\nhorse,.25,0,.6\nrat,.5,.6,0",
        "Dissimilarities (0 = alike)\n,cow,horse,rat\ncow,,,\nhorse,.25,,\nrat,.5,.6,",
        "item_1,item_2,euclidean\ncow,horse,.25\ncow,rat,.5",
        // These are similarities.
        ",0,1,2\ncow,1,.8,.4\nhorse,.8,1,.5\nrat,.4,.5,1",
        "Variable,1,2,3\ncow,1,.8,.4\nhorse,.8,1,.5\nrat,.4,.5,1",
        "Variable,1,2,3\n1. Cow,—,,\n2. Horse,.8,—,\n3. Rat,.4,.5,—",
        "Variable,1.0,2.0,3.0\ncow,1,.8,.4\nhorse,.8,1,.5\nrat,.4,.5,1",
        ",CO,HO,RA\ncow,1,.8,.4\nhorse,.8,1,.5\nrat,.4,.5,1",
        "Animal,1,2,3\n1. cow,1,,\n2. horse,.8,1,\n3. rat,.4,.5,1",
        "item_1,item_2,euclidean_similarity\ncow,horse,.8\ncow,rat,.5",
        "Relatedness (1 - cosine distance)\n,cow,horse,rat\ncow,,,\nhorse,.8,,\nrat,.4,.5,",
        "Similarity as 1 minus distance\n,cow,horse,rat\ncow,,,\nhorse,.8,,\nrat,.4,.5,",
        // And this is an embedding.
        ",0,1,2\ncow,1,0,0\nhorse,.8,.6,0\nrat,0,0,1",
    ] {
        assert!((between(&unasked(file), "cow", "horse") - 0.8).abs() < 1e-6, "{file}");
    }
}

#[test]
fn a_column_beside_features_counts_only_if_it_is_one() {
    let asked = "how far a feature applies";
    let flags = "concept,feature,applies\ncow,moos,yes\ncow,big,yes\ncow,neighs,no\nhorse,moos,no\nhorse,big,yes\nhorse,neighs,yes";
    let timed = "participant,concept,feature,rt\n1,cow,moos,900\n1,cow,big,5200\n1,horse,big,4000\n1,horse,neighs,700";
    let totalled = "item,moos,big,neighs,Total\ncow,1,1,0,2\nhorse,0,1,1,2";
    for (file, question, choice) in [(flags, asked, "applies"), (timed, asked, "None"), (totalled, "\"Total\"", "No")] {
        assert_rounds_to(between(&answered(file, Waits::Everything, question, choice), "cow", "horse"), 0.5, 6);
    }
}

#[test]
fn small_log_probabilities_keep_their_order() {
    let dataset = unasked("premises,conclusion,strength\ncow,horse,-4e-15\nbat,horse,-9e-15\nfox,horse,-7e-6");
    assert!(strength(&dataset, "cow > horse") > strength(&dataset, "bat > horse"));
}

#[test]
fn a_scale_is_read_however_its_ends_are_worded() {
    for (ends, expected) in [
        ("Rate from 1 (very likely) to 9 (very unlikely).", 0.625),
        ("(1: very likely, 9: very unlikely)", 0.625),
        ("(1 - very likely, 9 - very unlikely)", 0.625),
        ("(1 very likely - 9 very unlikely)", 0.625),
        ("(1=very likely, 9=very unlikely)", 0.625),
        ("Rate from 0 (not at all likely) to 10 (certain).", 0.4),
    ] {
        let dataset = unasked(&format!("Timestamp;Cows have fur. How likely is it that horses do? {ends}\nt;4"));
        assert_rounds_to(dataset.observations().and_then(|all| all.items[0].mean).unwrap(), expected, 9);
    }
    for ends in ["(0-100)", "(0% = impossible, 100% = certain)"] {
        let dataset = unasked(&format!("Timestamp;cow -> horse {ends}\nt;40%"));
        assert_rounds_to(strength(&dataset, "cow > horse"), 0.4, 9);
    }
    let shown = "<p>Cows have fur. Therefore horses have fur.</p><p>Press a key (1 = very strong, 7 = very weak)</p>";
    let dataset = unasked(&format!("stimulus,response\n\"{shown}\",1"));
    assert_eq!(dataset.observations().and_then(|all| all.items[0].mean), Some(1.0));
    for (choice, expected) in [("Yes", 0.0), ("No", 1.0)] {
        let marked = answered(format!("{WIDE} (reverse scored)\nt,1,7"), Waits::Everything, "reversed", choice);
        assert_rounds_to(strength(&marked, "bat > horse"), expected, 9);
    }
}

#[test]
fn two_words_in_brackets_are_a_label_unless_they_are_a_property() {
    let dataset = unasked("Timestamp,cow -> bat (far apart),cow -> fox (have fur),Cows rust. Do pigs? (1-7)\nt,1,7,4");
    let properties: Vec<_> = dataset.arguments().iter().map(|one| one.property().map(|it| it.predicate())).collect();
    assert_eq!(properties, [None, Some("have fur"), Some("rust")]);
    assert!(trials(&dataset)[0].contains("far apart"), "{:?}", trials(&dataset));
}

#[test]
fn a_file_that_was_downloaded_twice_is_asked_about() {
    let file = |(name, rating): (&str, u8)| {
        let text = format!("premises,conclusion,rating\ncow,horse,{rating}\nbat,horse,1");
        (name.to_owned(), Grid::read(text.as_bytes()).unwrap())
    };
    let files = [("S1 (1).csv", 7), ("S1.csv", 7), ("S10.csv", 7), ("S2.csv", 4), ("S2 again.csv", 5)].map(file);
    let grid = Grid::join(&files, "file").unwrap();
    let (findings, outcome) = interpret("study", &grid, &Codebook::default());
    let [doubt] = &findings.doubts[..] else { panic!("{:?}", findings.doubts) };
    assert!(outcome.is_err());
    for ((_, entries), expected) in doubt.choices.iter().zip([4, 5]) {
        let imported = interpret("study", &grid, &entries.iter().cloned().collect()).1.unwrap();
        assert_eq!(people(&imported.datasets[0]), expected);
    }
}

#[test]
fn worded_ends_count_in_a_title_over_ranks_and_under_every_argument() {
    let rows = "cow,horse,1\nbat,horse,7";
    let titled = unasked(&format!("From 1 (very likely) to 7 (very unlikely)\npremises,conclusion,rating\n{rows}"));
    assert_rounds_to(strength(&titled, "cow > horse"), 1.0, 9);
    let ranked = unasked(&format!("premises,conclusion,rank (1 weakest - 7 strongest)\n{rows}"));
    assert_rounds_to(strength(&ranked, "cow > horse"), 0.0, 9);
    let counterbalanced =
        "stimulus;response\ncow -> horse (1 = weak, 7 = strong);1\nbat -> horse (1 = strong, 7 = weak);1";
    assert_refused(counterbalanced, &Codebook::default(), "some arguments show a scale from 7 to 1");
}
