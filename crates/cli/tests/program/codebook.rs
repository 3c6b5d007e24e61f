//! Doubts, `inspect` and `--codebook`, and the files that researchers used to leave for Python.

use crate::support::{Desk, assert_near};

const HEADER: &str = "participant,site,premises,conclusion,label,rating,mine";
const ITEMS: [(&str, &str, f64); 4] = [
    ("lion + hamster", "diverse", -0.5),
    ("horse + bat", "diverse", -1.0),
    ("lion + tiger", "similar", -4.0),
    ("horse + donkey", "similar", -3.5),
];
const PEOPLE: [[u8; 4]; 4] = [[6, 7, 3, 2], [5, 6, 4, 3], [7, 5, 3, 4], [6, 6, 2, 4]];
/// SciPy's paired test of those four.
const T: f64 = 6.733_711;

fn rows(id: &str, site: &str, ratings: [u8; 4]) -> String {
    let row =
        |((premises, label, score), rating)| format!("\n{id},{site},{premises},all mammals,{label},{rating},{score}");
    ITEMS.into_iter().zip(ratings).map(row).collect()
}

fn clean() -> String {
    PEOPLE.iter().zip(1..).fold(HEADER.to_owned(), |file, (&ratings, id)| {
        file + &rows(&format!("p{id}"), if id < 3 { "Leeds" } else { "York" }, ratings)
    })
}

#[track_caller]
fn assert_is_clean(desk: &Desk, file_and_flags: &str) {
    let printed = desk.run(0, &format!("sesamoid compare {file_and_flags} --table tests --format csv"));
    assert_near(&printed.column("t")[0], T, 1e-5);
}

#[test]
fn a_doubt_names_its_flag_and_a_codebook_settles_it_for_good() {
    let desk = Desk::new();
    desk.write("week1.csv", clean() + &rows("p5", "York", [99; 4]) + &rows("p6", "pilot", [1, 1, 7, 7]));
    desk.refuses(1, "sesamoid compare week1.csv --model maxsim", "count 99 as missing: --missing 99");
    desk.refuses(1, "sesamoid compare week1.csv --model maxsim --missing 99", "Leave them out: --where 'site!=pilot'");
    let proposal = desk.run(0, "sesamoid inspect week1.csv").out;
    assert!(
        proposal.contains("stated     --column rating=rating") && proposal.contains("#     --missing 99"),
        "{proposal}"
    );
    desk.write("unanswered.txt", &proposal);
    desk.refuses(1, "sesamoid compare week1.csv --model maxsim --codebook unanswered.txt", "--missing 99");
    desk.write(
        "edited.txt",
        format!(
            "\u{feff}{}",
            proposal.replace("#     --missing", "--missing").replace("#     --where", "--where").replace('\n', "\r\n")
        ),
    );
    desk.run(0, "sesamoid inspect week1.csv --missing 99 --where 'site!=pilot' > printed.txt");
    desk.write("week2.csv", clean() + &rows("p9", "pilot", [99, 2, 7, 7]));
    for codebook in ["edited.txt", "printed.txt"] {
        assert_is_clean(&desk, &format!("week2.csv --codebook {codebook}"));
    }
    desk.refuses(1, "sesamoid compare week2.csv --model maxsim --codebook week1.csv", "it is no codebook");
}

#[test]
fn the_first_codebooks_still_open() {
    let desk = Desk::new();
    desk.write("data.csv", clean() + &rows("p5", "York", [99; 4]) + &rows("p6", "pilot", [1, 1, 7, 7]));
    desk.write("codebook.txt", include_str!("../fixtures/codebook-v1.txt"));
    assert_is_clean(&desk, "data.csv --codebook codebook.txt");
}

#[test]
fn a_result_that_no_doubt_could_change_is_given_at_once() {
    let desk = Desk::new();
    desk.write("clean.csv", clean()).write("zeros.csv", clean().replacen("p1,", "p01,", 2));
    let fit = |file: &str| desk.run(0, &format!("sesamoid compare {file} --model maxsim --format csv")).out;
    assert_eq!(fit("zeros.csv"), fit("clean.csv"));
    desk.refuses(1, "sesamoid compare zeros.csv --table tests", "--ids merged");
    assert_is_clean(&desk, "zeros.csv --ids merged");
}

#[test]
fn a_folder_or_several_files_are_one_study() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("people")).unwrap();
    for (ratings, id) in PEOPLE.into_iter().zip(1..) {
        desk.write(&format!("people/{id}.csv"), HEADER.to_owned() + &rows(&format!("p{id}"), "York", ratings));
    }
    assert_is_clean(&desk, "people");
    assert_is_clean(&desk, "people/*.csv");
}

#[test]
fn any_column_can_group_the_results_or_be_a_model() {
    let desk = Desk::new();
    desk.write("data.csv", clean());
    assert_eq!(
        desk.run(0, "sesamoid compare data.csv --by site --table cells --format csv").column("by"),
        ["Leeds", "Leeds", "York", "York"]
    );
    let fits = desk.run(0, "sesamoid compare data.csv --model maxsim mine --format csv");
    // NumPy's correlation of the scores with the means 6, 6, 3 and 3.25.
    assert_near(&fits.column("pearson")[1], 0.991_669, 1e-6);
    assert_eq!(desk.run(0, "sesamoid score data.csv --model maxsim --where site=York").column("strength").len(), 8);
}

#[test]
fn no_character_of_a_file_or_its_name_commands_the_terminal_or_spoils_a_figure() {
    let desk = Desk::new();
    desk.write("a\u{202e}\u{1b}b.csv", clean().replace("diverse", "di\u{1b}[2J\u{ffff}\u{202e}verse"));
    let printed = desk.run(0, "sesamoid compare a*b.csv --model maxsim --within label --out out");
    let mut texts = vec![printed.out, printed.err];
    // The record is data, and needs the true name to run the command again.
    texts.extend(
        std::fs::read_dir(desk.path("out"))
            .unwrap()
            .flatten()
            .filter(|file| file.file_name() != "record.json")
            .filter_map(|file| std::fs::read_to_string(file.path()).ok()),
    );
    assert!(texts.len() > 4 && texts[0].contains("di\\u{1b}[2J"), "{}", texts[0]);
    assert!(texts.iter().all(|text| !text.contains(['\u{1b}', '\u{ffff}', '\u{202e}'])));
}

#[test]
fn score_empties_the_cells_that_hold_a_missing_code() {
    let desk = Desk::new();
    let rows = "99,lion,cat,99,-99\n2,cow,cat,-99,20\n3,bat,cat,7,99\n4,dog,cat,1,21";
    desk.write("data.csv", format!("participant,premises,conclusion,Response,age\n{rows}"));
    desk.write("codebook.txt", "sesamoid-codebook 1\n--missing -99\n--missing 99");
    for flags in ["--missing -99 --missing 99", "--codebook codebook.txt"] {
        let printed = desk.run(0, &format!("sesamoid score data.csv --model scm --keep {flags}"));
        assert_eq!(printed.column("Response"), ["", "", "7", "1"]);
        assert_eq!(printed.column("age"), ["", "20", "99", "21"]);
        assert_eq!((&*printed.column("participant")[0], &*printed.err), ("99", ""));
    }
    assert!(desk.run(0, "sesamoid score data.csv --model scm --missing 99").err.contains("--missing had no effect"));
    desk.write("one.csv", "premises,conclusion\nlion,cow");
    desk.write("source.csv", "item_1,item_2,similarity\nlion,cow,0.5\nlion,bat,99\ncow,bat,0.2");
    let printed = desk.run(0, "sesamoid score one.csv --model maxsim --similarity source.csv --missing 99");
    assert_eq!(printed.column("strength"), ["0.500000"]);
    assert!(!printed.err.contains("no effect"), "{}", printed.err);
}
