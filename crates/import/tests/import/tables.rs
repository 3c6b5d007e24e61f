//! Tables as people save them.

use import::ImportError;
use import::codebook::Codebook;
use induction::stored::Stored;
use induction::{Outcome, Representation};
use proptest::prelude::*;
use studies::dataset::{Content, Dataset};

use crate::{argument, assert_rounds_to, seeded_cases, word};

fn read(bytes: impl AsRef<[u8]>) -> Result<Dataset, ImportError> {
    Ok(import::read("table.csv", bytes.as_ref(), &Codebook::default())?.datasets.remove(0))
}

#[test]
fn ratings_are_the_same_however_they_are_saved() {
    let plain = "premises,conclusion,rating\nwolf + lion,bird,5.5\nmouse,cat,1\ncow,cat,7\n";
    let unicode_text: Vec<u8> =
        format!("\u{feff}{}", plain.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [
        plain.as_bytes(),
        plain.replace('\n', "\r").as_bytes(),
        &unicode_text,
        include_bytes!("../fixtures/ratings.xlsx"),
        b"\xef\xbb\xbfMy study\r\n\r\nRating (1-7);Note;Conclusion;Premise 2;Premise 1\r\n5,5;caf\xe9; All birds ;Lions;Wolves\r\n;;;;\r\n1;;Cats;;Mice\r\n7;;Cats;NA;Cows",
        b"subject,premises,conclusion,response\n1,\"Wolves, lions\",birds,5\n2,wolves and lions,birds,6\n1,mice,cats,1\n2,mice,cats,NA\n1,cow,cat,7",
    ] {
        let people = read(file).unwrap().responses().unwrap();
        let ratings = ["wolf + lion > bird", "mouse > cat", "cow > cat"].map(|text| people.strength(&argument(text)));
        assert_eq!(ratings, [Some(0.75), Some(0.0), Some(1.0)], "{}", String::from_utf8_lossy(file));
    }
}

#[test]
fn similarities_are_the_same_in_every_layout() {
    for file in [
        "item,émeu,koala,dingo\némeu,1,.5,.2\nkoala,.5,1,.25\ndingo,.2,.25,1",
        "émeu,koala,dingo\némeu,1,.5,.2\nkoala,.5,1,.25\ndingo,.2,.25,1",
        ",item,émeu,koala,dingo\n0,émeu,1,.5,.2\n1,koala,.5,1,.25\n2,dingo,.2,.25,1",
        "dingo,koala,émeu,item\n.2,.5,1,émeu\n.25,1,.5,koala\n1,.25,.2,dingo",
        "item,notes,émeu,koala,dingo\némeu,checked,1,.5,.2\nkoala,new,.5,1,.25\ndingo,old,.2,.25,1",
        ",émeu,koala\nkoala,.5\ndingo,.2,.25",
        ",émeu,koala,dingo\némeu,20,10,4\nkoala,,20,5\ndingo,,,20",
        "émeu\nkoala,.5\ndingo,.2,.25",
        ",émeu,koala,dingo\némeu,0,1,4\nkoala,1,0,3\ndingo,4,3,0",
        "a;b;similarity\némeu;koala;0,5\ne\u{301}meu;dingo;0,2\nKoalas.;dingo;0,25",
        "from,to,distance\némeu,koala,1\némeu,dingo,4\nkoala,dingo,3",
    ] {
        let dataset = read(file).unwrap_or_else(|error| panic!("{error}\n{file}"));
        let between = |a, b| dataset.similarities().unwrap().between(&word(a), &word(b));
        let found = [between("émeu", "koala"), between("dingo", "émeu"), between("koala", "dingo")];
        assert_eq!(found, [Some(0.5), Some(0.2), Some(0.25)], "{file}");
    }
}

#[test]
fn features_give_cosines_wherever_the_names_stand() {
    for file in [
        "item,digs,hunts\ncat,3,4\ndog,4,3\ncow,1,0",
        "digs,item,hunts\n3,cat,4\n4,dog,3\n1,cow,0",
        "item,class,digs,hunts\ncat,pet,3,4\ndog,pet,4,3\ncow,stock,1,0",
        "word,0,1,2\ncat,3,4,0\ndog,4,3,0\ncow,1,0,0",
        "feature,cat,dog,cow\ndigs,3,4,1\nhunts,4,3,0",
        "word,embedding\ncat,\"[3, 4]\"\ndog,\"[4, 3]\"",
    ] {
        let dataset = read(file).unwrap_or_else(|error| panic!("{error}\n{file}"));
        assert_eq!(dataset.similarities().unwrap().between(&word("cat"), &word("dog")), Some(0.96), "{file}");
    }
}

#[test]
fn what_could_be_misread_is_refused_with_its_row_and_cause() {
    let refusals: [(&[u8], &str); 16] = [
        (b"premises,conclusion,note\ncat,dog,\"not sure\ncow,dog,\n", "row 2 opens a quotation mark"),
        (b"premises,conclusion,Rating (1-7)\ncat,dog,2\ncow,dog,8", "row 3, the answer 8 is off the scale from 1 to 7"),
        (
            b"premises,conclusion,rating\ncat,dog,2\ncow,dog,-99\nfox,dog,7\nbat,dog,1",
            "row 3, the answer -99 stands apart",
        ),
        (
            b"premises,conclusion,rating\ncat,dog,2\ncow,dog,66\nfox,dog,7\nbat,dog,1",
            "row 3, the answer 66 stands apart",
        ),
        (b"premises,conclusion\r\n\r\n\r\ncat,\r\n", "row 4: an argument needs a conclusion"),
        (b"item,cat,dog\ncat,1,.5\ndog,.5,1\nTotal,1.5,1.5", "row 4: this row sums up"),
        (b"item,cat,dog\ncat,1,.5\ndog,.5,1\nboth,1.5,1.5", "row 4: the row \"both\" has no column"),
        (b"item,cat,dog\n,(mm),(mm)\ncat,1,.5\ndog,.5,1", "row 2: a name is empty"),
        (b"item,cat,dog,cow\ncat,1,#DIV/0!,.2\ndog,.5,1,.3\ncow,.2,.3,1", "row 2: \"#DIV/0!\" is not a number"),
        (b"item,digs,hunts\ncat,3,4\ndog,,3", "row 3: there is no value in column \"digs\""),
        (b"a,b,similarity\ncat,dog,18\ncat,cow,-1", "row 3, the answer -1 stands apart"),
        (b"premises,conclusion,rating\ncat,dog,\"1,234\"", "row 2: the comma in"),
        (b"premises,conclusion\n\ncat,cow,dog", "row 3: the row has 3 cells"),
        (b"premises,conclusion\ncat,\xe9meu", "not UTF-8"),
        (b"participant,premises,rating\np1,cat,3\np2,dog,4", "and \"conclusion\""),
        (b"item,class\ncat,pet\npet,friend\nfriend,pet", "lies inside itself"),
    ];
    for (file, cause) in refusals {
        let outcome = read(file).map(|dataset| dataset.summary()).map_err(|error| error.to_string());
        assert!(outcome.as_ref().is_err_and(|message| message.contains(cause)), "{outcome:?} lacks {cause}");
    }
}

#[test]
fn a_small_file_laid_out_as_the_authors_generated_pairs_is_a_run() {
    let file = ",prompt,phenomenon_number,phenomenon_name,phenomenon_type,premise_category_1,premise_category_2,premise_category_3,\
        conclusion_category,engine,raw_api_response,yes_logprob,no_logprob\n\
        0,\"Two\nlines\",3,Premise Diversity,General,cow,mic,,mammal,text-davinci-001,\"{\"\"a\"\": 1}\",-0.2,-2.0\n\
        1,\"Two\nlines\",3,Premise Diversity,General,cow,sheep,,mammal,text-davinci-001,\"{\"\"a\"\": 1}\",-0.9,-0.6\n";
    let dataset = read(file).unwrap();
    let Content::Run(run) = &dataset.content else { panic!("{}", dataset.summary()) };
    let pair = &run.stimuli.pairs[0];
    assert_eq!(
        (pair.phenomenon.unwrap().name(), &pair.stronger),
        ("diversity-general", &argument("cow + mouse > mammal"))
    );
    assert_eq!(dataset.responses().unwrap().preference(pair).outcome(), Outcome::Won);
}

#[test]
fn a_small_file_laid_out_as_the_authors_embeddings_is_gpt3s_representation() {
    let row =
        |(at, (name, start)): (usize, (&str, &str))| format!("{at},{name},\"[{start}{}]\"\n", ", 0.0".repeat(12_286));
    let rows: String = [("horse", "3, 4"), ("cow", "4, 3"), ("flee", "1, 0"), ("bee", "1, 1")]
        .into_iter()
        .enumerate()
        .map(row)
        .collect();
    let Content::Representation(both) = read(format!(",category,embedding\n{rows}")).unwrap().content else {
        panic!("no representation")
    };
    let Representation { leuven, osherson, .. } = *both;
    assert_eq!(osherson.between(&word("horse"), &word("cow")), Some(0.96));
    assert_rounds_to(leuven.between(&word("flea"), &word("bee")).unwrap(), 0.5_f64.sqrt(), 7);
    assert_eq!(leuven.between(&word("horse"), &word("zebra")), None);
}

proptest! {
    #![proptest_config(seeded_cases())]

    #[test]
    fn any_table_is_refused_briefly_or_can_be_saved(
        text in "(item|premises,conclusion|a,b,value|item,class|)(,(cat|dog|rating)){0,3}(\n(cat|dog|cow|)(,(cat|dog|0|1|7|-1|1e308|)){0,3}){0,4}"
    ) {
        match read(&text) {
            Ok(dataset) => prop_assert_eq!(Dataset::from_json(dataset.to_json().as_bytes()).unwrap().to_json(), dataset.to_json()),
            Err(error) => prop_assert!(error.to_string().len() < 400),
        }
    }
}

#[test]
fn a_wide_square_table_is_read_whole_and_its_first_fault_is_named() {
    const SIZE: usize = 700;
    let name = |at: usize| format!("thing n{at}x");
    let value = |a: usize, b: usize| if a == b { 1.0 } else { ((a * b + a + b) % 9_973) as f64 / 1e4 };
    let table = |spoilt: &[(usize, usize)]| {
        // The columns run the other way from the rows.
        let mut text = format!("item,{}\n", (0..SIZE).rev().map(name).collect::<Vec<_>>().join(","));
        for row in 0..SIZE {
            let cell =
                |column| if spoilt.contains(&(row, column)) { "x".to_owned() } else { value(row, column).to_string() };
            text += &format!("{},{}\n", name(row), (0..SIZE).rev().map(cell).collect::<Vec<_>>().join(","));
        }
        read(text)
    };
    let whole = table(&[]).unwrap();
    let found = whole.similarities().unwrap();
    assert!((0..SIZE).all(|a| (0..SIZE).all(|b| found.at(a, b) == Some(value(a, b)))));
    assert!(matches!(table(&[(600, 699), (100, 0)]), Err(ImportError::Row { row: 102, .. })));
}
