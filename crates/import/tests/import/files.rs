//! Researchers' own files: workbooks, exports from R and jsPsych, feature norms and conditions.

use std::io::{Cursor, Write};

use import::codebook::{Codebook, Entry, Role, Wanted};
use import::{Grid, ImportError};
use induction::stored::Stored;
use proptest::prelude::*;
use studies::Observations;
use studies::dataset::Dataset;

use crate::reading::{assert_refused, read, read_by, read_with, trials, try_read};
use crate::{argument, assert_rounds_to, seeded_cases, word};

const WORKBOOK: &[u8] = include_bytes!("../../../../tests/fixtures/workbook.xlsx");

fn between(dataset: &Dataset, a: &str, b: &str) -> Option<f64> {
    dataset.similarities().expect("the dataset has similarities").between(&word(a), &word(b))
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).expect("the name is valid");
        archive.write_all(content).expect("memory is writable");
    }
    archive.finish().expect("memory is writable").into_inner()
}

#[test]
fn a_bare_number_or_na_is_never_a_category() {
    let (dataset, notes) = read("premise_1,premise_2,conclusion\nlion,-99,tiger\nlion,NA,cow");
    assert_eq!(dataset.arguments(), [&argument("lion > tiger"), &argument("lion > cow")]);
    assert!(notes.contains("read as no premise: row 2"), "{notes}");
    assert_refused("premises,conclusion\nlion,-99", &Codebook::default(), "row 2: \"-99\" is a number");
    assert_refused("premises,conclusion\nlion + 7,cow", &Codebook::default(), "row 2: \"7\" is a number");
}

#[test]
fn a_merged_cell_fills_its_range_and_each_purpose_finds_its_visible_sheet() {
    let sheet_for = |wanted| read_by(WORKBOOK, &Codebook { wanted: Some(wanted), ..Codebook::default() }).0;
    let stimuli = ["lion + cow > tiger", "lion + bat > tiger", "lion > zebra"].map(argument);
    assert_eq!(sheet_for(Wanted::Arguments).arguments(), Vec::from_iter(&stimuli));
    assert_eq!(trials(&sheet_for(Wanted::Ratings))[2..4], ["Ann: bat → horse = 1", "Ben: lion → tiger = 7"]);
    let features = sheet_for(Wanted::Similarities);
    assert_eq!(features.similarities().unwrap().taxonomy().class_of(&word("tiger")).unwrap().name(), "cat family");
}

#[test]
fn any_visible_sheet_can_be_named_and_the_others_are_listed() {
    let grid = Grid::open(WORKBOOK, &[], Some(Wanted::Ratings)).unwrap();
    assert_eq!(
        grid.sheet_note().as_deref(),
        Some("Of 4 sheets, \"Ratings\" was read, and not \"Stimuli\", \"Retest\" and \"Features\".")
    );
    let named = read_with(WORKBOOK, &["sheet retest"]).0;
    assert_eq!(named.summary(), "4 ratings of 4 arguments");
    assert!(matches!(Grid::open(WORKBOOK, &["Pilot"], None), Err(ImportError::NoSuchSheet { .. })));
}

#[test]
fn formulas_with_no_saved_value_are_named_as_the_cause() {
    let file = include_bytes!("../../../../tests/fixtures/unsaved-formulas.xlsx");
    assert_refused(file, &Codebook::default(), "row 2 has a formula with no saved value; open the workbook");
}

#[test]
fn a_zip_gives_its_one_table_and_counts_as_unpacked() {
    let table: &[u8] = b"premises,conclusion\nlion,tiger";
    let mut archive = zipped(&[("__MACOSX/._a.csv", b"\0"), ("read me.txt", b"hello"), ("a.CSV", table)]);
    assert_eq!(read(&archive).0.arguments(), [&argument("lion > tiger")]);
    assert_refused(zipped(&[("a.csv", table), ("b.csv", table)]), &Codebook::default(), "holds 2 tables");
    // The unpacked size stands 24 bytes into an entry of the zip's directory.
    let entry = archive.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[entry + 24..][..4].copy_from_slice(&300_000_000_u32.to_le_bytes());
    assert_eq!(Grid::read(&archive).err(), Some(ImportError::FileTooLarge));
}

#[test]
fn a_list_of_pairs_with_several_numbers_asks_which_is_meant() {
    let file = "word1,word2,POS,SimLex999,conc\nlion,tiger,N,9,4.9\ncow,horse,N,5,4.8";
    assert_refused(file, &Codebook::default(), "numbers, \"SimLex999\" and \"conc\", which is it?");
    let (dataset, _) = read_with(file, &["column SimLex999=similarity"]);
    assert_eq!([between(&dataset, "lion", "tiger"), between(&dataset, "lion", "cow")], [Some(1.0), None]);
}

#[test]
fn features_are_read_from_norms_from_spaced_vectors_and_from_numpy() {
    for file in [
        "Concept,Feature,Prod_Freq\nlion,has_fur,3\nlion,roars,4\ntiger,has_fur,4\ntiger,roars,3",
        "lion 3 4 0\ntiger 4 3 0\ncow 0 0 1\n",
        "3 3\nlion 3 4 0\ntiger 4 3 0\ncow 0 0 1\n",
        "word,embedding\nlion,\"[np.float32(0.75), np.float32(1.0)]\"\ntiger,\"[np.float32(1.0), np.float32(0.75)]\"",
    ] {
        assert_eq!(between(&read(file).0, "lion", "tiger"), Some(0.96), "{file}");
    }
}

#[test]
fn a_numbered_class_or_id_is_no_feature_and_any_column_can_be_given_a_role() {
    for file in [
        "item,hair,hunts,grazes,class\nlion,1,1,0,1\ncow,1,0,1,7",
        "id,item,hair,hunts,grazes\n17,lion,1,1,0\n4,cow,1,0,1",
    ] {
        assert_rounds_to(between(&read(file).0, "lion", "cow").unwrap(), 0.5, 9);
    }
    let file = "item,hair,hunts,grazes,kilos\nlion,1,1,0,190\ncow,1,0,1,700";
    assert_refused(file, &Codebook::default(), "The numbers under \"kilos\" are unlike the others");
    for flag in ["column kilos=ignored", "column #5=class"] {
        let (dataset, _) = read_with(file, &[flag]);
        assert_rounds_to(between(&dataset, "lion", "cow").unwrap(), 0.5, 9);
    }
}

#[test]
fn a_dissimilarity_is_a_distance() {
    for header in ["item1,item2,dissimilarity rating", "first,second,Mean dissimilarity"] {
        assert_eq!(
            between(&read(format!("{header}\nlion,tiger,1\nlion,cow,4")).0, "lion", "cow"),
            Some(0.2),
            "{header}"
        );
    }
}

#[test]
fn rs_dotted_names_and_row_names_change_nothing() {
    let (square, _) = read("\"polar.bear\" \"lion\"\n\"polar bear\" 1 0.38\n\"lion\" 0.38 1\n");
    assert_eq!(between(&square, "polar bear", "lion"), Some(0.38));
    let spaced =
        "\"premises\" \"conclusion\" \"rating\"\n\"1\" \"lion + cow\" \"tiger\" 7\n\"2\" \"cow\" \"horse\" 1\n";
    for separator in [",", "\t", " "] {
        let file = spaced.replace("\" ", &format!("\"{separator}"));
        assert_eq!(read(&file).0.responses().unwrap().strength(&argument("lion + cow > tiger")), Some(1.0), "{file}");
    }
}

#[test]
fn numbered_columns_of_ratings_are_participants() {
    let (dataset, _) = read("premises,conclusion,P1,P2,P3\nhorse,zebra,7,6,7\nhorse,bat,1,,2");
    let expected = [
        "P1: horse → zebra = 7",
        "P2: horse → zebra = 6",
        "P3: horse → zebra = 7",
        "P1: horse → bat = 1",
        "P3: horse → bat = 2",
    ];
    assert_eq!(trials(&dataset), expected);
}

#[test]
fn conditions_and_labels_are_kept_with_each_trial() {
    let file = "subject,Condition,kind,premises,conclusion,rating\na,weak,near,cow,horse,7\nb,strong,near,cow,horse,1";
    let (dataset, notes) = read(file);
    assert_eq!(
        trials(&dataset),
        ["a: cow → horse = 7 [Condition*: weak] [kind: near]", "b: cow → horse = 1 [Condition*: strong] [kind: near]"]
    );
    assert!(notes.contains("holds the conditions \"weak\" and \"strong\""), "{notes}");
    let (named, _) = read_with(file.replace("Condition", "version"), &["column version=condition"]);
    assert!(trials(&named)[0].contains("[version*: weak]"));
    let (_, notes) = read("item_1,item_2,similarity,condition\nlion,cow,0.2,a\nlion,cow,0.4,b");
    assert!(notes.contains("conditions in the column \"condition\" are pooled"), "{notes}");
}

#[test]
fn a_phenomenon_of_ones_own_is_a_label() {
    let (dataset, _) = read(
        "phenomenon,stronger_premises,stronger_conclusion,weaker_premises,weaker_conclusion\ntightening,cow,bat,cow + sheep,bat",
    );
    assert_eq!(trials(&dataset), [": cow → bat vs cow + sheep → bat [phenomenon: tightening]"]);
}

#[test]
fn text_that_is_not_utf8_is_refused_where_it_would_change_the_result() {
    let files: [&[u8]; 3] = [
        b"participant,premises,conclusion,rating\nJ\xf6rg,cow,horse,7\nJ\xfcrg,cow,horse,1",
        b"premises,conclusion,Rating (1\x967)\ncow,horse,5\ncow,bat,1",
        b"condition,premises,conclusion,rating\nh\xf6he,cow,horse,7\nh\xfche,cow,horse,1",
    ];
    for file in files {
        assert_refused(file, &Codebook::default(), "save the file as UTF-8");
    }
}

#[test]
fn jspsychs_instruction_screens_are_left_out_and_counted() {
    let file = "trial_type,response,premises,conclusion\ninstructions,0,,\nsurvey,\"{\"\"Q0\"\":6}\",cow,horse\nsurvey,\"{\"\"Q0\"\":1}\",cow,bat\nsurvey,2,cow,bat\ndebrief,\"{\"\"age\"\":\"\"old\"\"}\",,";
    let (dataset, notes) = read(file);
    assert_eq!(trials(&dataset), [": cow → horse = 6", ": cow → bat = 1", ": cow → bat = 2"]);
    assert!(notes.contains("having no argument: 2 rows, from row 2") && notes.contains("from 1 to 7"), "{notes}");
}

#[test]
fn pandas_flags_and_numbered_headers_are_understood() {
    let (dataset, _) = read("premises0,conclusion0,excluded\ncow,horse,0.0\ncow,bat,1.0\ncow,fox,NA");
    assert_eq!(dataset.arguments(), [&argument("cow > horse"), &argument("cow > fox")]);
}

#[test]
fn unfamiliar_headers_are_asked_about_and_never_guessed() {
    for file in ["Given,Asked,Q1\nlion,tiger,7\ncow,bat,1", "Given,Asked,Q1,RT\nlion,tiger,7,810\ncow,bat,1,950"] {
        assert!(
            matches!(
                try_read(file, &Codebook::default()),
                Err(ImportError::UnclearColumns(_) | ImportError::InDoubt(_))
            ),
            "{file}"
        );
        let (dataset, _) = read_with(file, &["column Given=premises", "column Asked=conclusion", "column Q1=rating"]);
        assert_eq!(dataset.responses().unwrap().strength(&argument("lion > tiger")), Some(1.0));
    }
}

fn means(rows: &[(usize, u8)]) -> Vec<Option<f64>> {
    let lines: String = rows.iter().map(|(item, rating)| format!("item{item},cow,{rating}\n")).collect();
    let responses =
        read(format!("premises,conclusion,rating (1-7)\n{lines}")).0.responses().expect("there are ratings");
    (0..4).map(|item| responses.strength(&argument(&format!("item{item} > cow")))).collect()
}

proptest! {
    #![proptest_config(seeded_cases())]

    #[test]
    fn means_that_tie_are_equal_in_any_order(rows in prop::collection::vec((0..4_usize, 1..=7_u8), 1..16)) {
        let found = means(&rows);
        prop_assert_eq!(&found, &means(&rows.iter().rev().copied().collect::<Vec<_>>()));
        let total = |item| rows.iter().filter(|row| row.0 == item).fold((0, 0), |(sum, count), row| (sum + u32::from(row.1), count + 1));
        let ((sum, count), (other_sum, other_count)) = (total(0), total(1));
        if count > 0 && other_count > 0 {
            prop_assert_eq!(sum * other_count == other_sum * count, found[0] == found[1]);
        }
    }

    #[test]
    fn any_table_with_any_corrections_is_refused_briefly_or_can_be_saved(
        text in "((item|premises|conclusion|rating|condition|participant|feature|word1|word2|Timestamp|P1|id|class|cow -> dog|cat ~ dog|)[,]){1,5}(\n((cat|dog|0|1|7|-99|NA|A|\\{\"Q0\":2\\}|),){1,5}){0,4}",
        roles in prop::collection::vec((0..6_usize, prop::sample::select(Role::ALL)), 0..3),

        question in prop::option::of((0..6_usize, "cat -> dog|cat ~ dog|cat -> dog vs cow -> dog|cat|")),
    ) {
        let roles = roles.into_iter().map(|(at, role)| Entry::Column(format!("#{}", at + 1), role));
        let codebook = roles.chain(question.map(|(at, asks)| Entry::Asks(format!("#{}", at + 1), asks))).collect();
        match try_read(&text, &codebook) {
            Ok((dataset, _)) => {
                prop_assert_eq!(Dataset::from_json(dataset.to_json().as_bytes()).unwrap().to_json(), dataset.to_json());
                if let Some(found @ Observations { trials: Some(trials), .. }) = dataset.observations() {
                    let answers = trials.rating_of_trial.iter().flatten().count();
                    prop_assert_eq!(found.items.iter().map(|observed| observed.count).sum::<usize>(), answers);
                }
            }
            Err(error) => prop_assert!(error.to_string().len() < 400),
        }
    }

    #[test]
    fn a_damaged_workbook_never_panics(at in 0..WORKBOOK.len(), byte: u8) {
        let mut damaged = WORKBOOK.to_vec();
        damaged[at] = byte;
        if let Err(error) = try_read(&damaged, &Codebook::default()) {
            prop_assert!(error.to_string().len() < 400);
        }
    }
}
