//! Whatever is opened can be exported as CSV, and that reads back the same.

use import::codebook::{Codebook, Entry, Role};
use induction::stored::Stored;
use sesamoid_workbench::importing::Importer;
use sesamoid_workbench::requests::Export;
use studies::dataset::{Content, Dataset};

use crate::{Bench, in_project};

/// The stored form of a file's one dataset.
fn stored(text: &str, codebook: &Codebook) -> String {
    let mut importer = Importer::default();
    importer.add("data.csv", Ok(text.as_bytes()), codebook);
    let (reports, mut stored) = importer.finish();
    stored.pop().unwrap_or_else(|| panic!("{:?}\n{text}", reports[0].outcome))
}

fn exported(stored: &str) -> String {
    let mut bench = Bench::default();
    bench.open("data", Dataset::from_json(stored.as_bytes()).expect("it was just stored").content);
    bench.ask(Export { data: "data".to_owned() }).text
}

#[test]
fn every_export_reads_back_the_same() {
    let pair = "stronger_premises,stronger_conclusion,weaker_premises,weaker_conclusion";
    let mut files = vec![
        in_project("tests/fixtures/form-two-conditions.csv"),
        "premises,conclusion,rating,count\ncow,horse,0.75,12\ncow,bat,0.25,9".to_owned(),
        "premises,conclusion,Rating (3 to -3),=kind\ncow,horse,-2.5,=1+1\ncow,bat,3,\"a, \"\"b\"\"\"".to_owned(),
        "participant,premises,conclusion,rank\na,cow,horse,1\na,bat,horse,3\na,fox,horse,2".to_owned(),
"participant,premises,conclusion,rating,size\na,cow,horse,7,big\na,bat,horse,1,small\nb,cow,horse,6,big\nb,fox,horse,,".to_owned(),
"premises,conclusion,P1,P2\nhorse,zebra,7,6\nhorse,bat,1,2".to_owned(),
        "premises,conclusion,condition\ncow,all marsupials,a\ncow,all marsupials,b".to_owned(),
        format!(
            "phenomenon,{pair},participant,rating\ntightening,cow,bat,cow + sheep,bat,Jörg,1\ntypicality,owl,bird,duck,bird,Jürg,0\n,cat,dog,cow,dog,Jürg,"
        ),
        "item,class,digs,hunts\ncat,pet,3,4\ndog,pet,4,3\ncow,stock,1,0".to_owned(),
        "item,class,digs,hunts\nquoll,7,3,4\nbilby,7,4,3".to_owned(),
    ];
    for name in ["arguments", "trials", "pairs", "similarities", "taxonomy", "survey"] {
        files.push(in_project(&format!("public/templates/{name}.csv")));
    }
    for file in files {
        let first = stored(&file, &Codebook::default());
        assert_eq!(stored(&exported(&first), &Codebook::default()), without_features(&first), "{}", exported(&first));
    }
}

/// The CSV of a table of features holds its similarities, and only the JSON its features too.
fn without_features(stored: &str) -> String {
    let mut dataset = Dataset::from_json(stored.as_bytes()).expect("it was stored");
    if let Content::Similarities(table) = dataset.content {
        dataset.content = Content::Similarities(table.with_features(None));
    }
    dataset.to_json()
}

#[test]
fn trials_are_exported_on_their_own_scale_with_their_conditions_marked() {
    let codebook = Codebook::from_iter([Entry::Column("version".to_owned(), Role::Condition)]);
    let first = stored("subject,version,premises,conclusion,rating\na,x,cow,horse,6\nb,y,cow,horse,1", &codebook);
    let text = exported(&first);
    assert_eq!(
        text,
        "participant,premises,conclusion,rating (1 to 7),version (condition)\na,cow,horse,6,x\nb,cow,horse,1,y\n"
    );
    assert_eq!(stored(&text, &Codebook::default()), first);
}

#[test]
fn a_class_of_ones_own_unclassed_items_asks_for_a_taxonomy() {
    let mut importer = Importer::default();
    importer.know(stored("item,rat,vole\nrat,1,0.8\nvole,0.8,1", &Codebook::default()).as_bytes());
    importer.add("data.csv", Ok(b"premises,conclusion\nrat,all mammals"), &Codebook::default());
    let notes = importer.finish().0.remove(0).outcome.unwrap().notes.join(" ");
    assert!(notes.contains("\"all mammals\" on your own similarities a taxonomy is needed"), "{notes}");
}

#[test]
fn the_first_workbooks_choice_of_sheets_holds_for_those_joined_to_it() {
    let opened = |sheets: &[&str]| {
        let mut importer = Importer::new(true);
        let chosen = sheets.iter().map(|&sheet| Entry::Sheet(sheet.to_owned())).collect();
        importer.add("leeds.xlsx", Ok(include_bytes!("../../../../tests/fixtures/leeds.xlsx")), &chosen);
        importer.add("york.xlsx", Ok(include_bytes!("../../../../tests/fixtures/york.xlsx")), &Codebook::default());
        let (mut reports, stored) = importer.finish();
        assert_eq!(reports.len(), 1);
        reports.remove(0).outcome.map(|_| Dataset::from_json(stored[0].as_bytes()).unwrap().summary())
    };
    assert!(opened(&[]).unwrap_err().contains("Are they one study?"));
    assert_eq!(opened(&["Monday", "Tuesday", "Friday"]).unwrap(), "12 ratings of 3 arguments");
    assert_eq!(opened(&["Monday"]).unwrap(), "6 ratings of 3 arguments");
}

#[test]
fn a_long_export_has_one_header_and_every_trial() {
    let trials: String = (0..45_000).map(|at| format!("p{at},cow,horse,{}\n", at % 7 + 1)).collect();
    let file = format!("participant,premises,conclusion,rating (1 to 7)\n{trials}");
    assert!(exported(&stored(&file, &Codebook::default())) == file);
}
