//! Researchers' own files: each gives the right value, or a message that names the flag which settles it.

use crate::mock::{Mock, yes_or_no};
use crate::support::{Desk, assert_near, in_project};

fn desk_with_fixtures() -> Desk {
    let desk = Desk::new();
    for name in [
        "workbook.xlsx",
        "unsaved-formulas.xlsx",
        "survey.csv.zip",
        "form-two-conditions.csv",
        "leeds.xlsx",
        "york.xlsx",
    ] {
        desk.write(name, std::fs::read(in_project("tests/fixtures").join(name)).expect("the fixture exists"));
    }
    desk
}

#[test]
fn a_language_model_is_asked_about_no_number_and_no_false_plural() {
    let (desk, mock) = (Desk::new(), Mock::start(yes_or_no));
    desk.write("odd.csv", "premise_1,premise_2,conclusion\nlion,-99,tiger\nfurniture + octopi,NA,broccoli\n");
    let printed = desk.run(0, &format!("sesamoid score odd.csv {}", mock.flags));
    assert!(printed.err.contains("read as no premise, first in row 2"), "{}", printed.err);
    let asked: String = mock.requests().into_iter().map(|request| request.message.to_lowercase()).collect();
    assert!(
        asked.contains("furniture and octopi have") && asked.contains("broccoli has") && !asked.contains("99"),
        "{asked}"
    );
}

#[test]
fn each_command_reads_the_sheet_that_fits_it_or_the_one_named() {
    let desk = desk_with_fixtures();
    let scored = desk.run(0, "sesamoid score workbook.xlsx --model maxsim --similarity workbook.xlsx");
    assert_eq!(scored.column("premises"), ["lion + cow", "lion + bat", "lion"]);
    assert_eq!(scored.column("strength")[0], "0.960000");
    assert_eq!(desk.run(0, "sesamoid score workbook.xlsx --model maxsim --sheet Retest").column("premises").len(), 4);
    let compare = "sesamoid compare workbook.xlsx --model maxsim --format csv";
    let told = desk.run(0, compare).err;
    assert!(
        told.contains("\"Ratings\" was read") && told.contains("pass --sheet NAME") && told.contains("6 ratings of 3"),
        "{told}"
    );
    assert_eq!(desk.run(0, &format!("{compare} --sheet retest")).column("n"), ["4"]);
    desk.refuses(1, &format!("{compare} --sheet Pilot"), "choose from \"Stimuli\", \"Ratings\"");
    assert!(desk.run(0, "sesamoid compare trials.csv --model scm --sheet One").err.contains("--sheet had no effect"));
    desk.refuses(
        1,
        "sesamoid compare unsaved-formulas.xlsx --model scm",
        "open the workbook in a spreadsheet program and save it",
    );
}

#[test]
fn sources_in_other_programs_layouts_give_the_right_similarity() {
    let desk = Desk::new();
    desk.write("one.csv", "premises,conclusion\nlion,cow\n");
    let score = "sesamoid score one.csv --model maxsim --similarity source.csv";
    for (source, flags) in [
        ("Concept,Feature,Prod_Freq\nlion,fur,2\nlion,roars,2\ncow,fur,9\ncow,moos,9", ""),
        ("item,hair,hunts,grazes,class\nlion,1,1,0,1\ncow,1,0,1,7", ""),
        ("item,id,hair,hunts,grazes\nlion,31,1,1,0\ncow,7,1,0,1", ""),
        ("item,kilos,hair,hunts,grazes\nlion,190,1,1,0\ncow,700,1,0,1", "--similarity-column kilos=ignored"),
        ("lion 1 1 0\ncow 1 0 1\n", ""),
        ("item1,item2,dissimilarity rating\nlion,cow,1\nlion,bat,6", ""),
        ("word,embedding\nlion,\"[np.float32(1), np.float32(1), np.float32(0)]\"\ncow,\"[1, 0, 1]\"", ""),
        (",polar.bear,lion,cow\npolar bear,1,.1,.2\nlion,.1,1,.5\ncow,.2,.5,1", ""),
        ("Timestamp,How similar are lions and cows? (1-10),How similar are lions and bats?\nnoon,4,1\nnoon,6,1", ""),
    ] {
        desk.write("source.csv", source);
        assert_eq!(desk.run(0, &format!("{score} {flags}")).column("strength"), ["0.500000"], "{source}");
    }
    desk.write("source.csv", "word1,word2,POS,SimLex999,conc\nlion,tiger,N,9,4.9\ncow,horse,N,5,4.8");
    desk.refuses(1, score, "--similarity-column SimLex999=similarity");
    assert_eq!(desk.run(1, &format!("{score} --similarity-column SimLex999=similarity")).column("strength"), [""]);
    desk.write("source.csv", "Timestamp,Q1\nnoon,5\nnoon,5").write("pairs.csv", "column,item_1,item_2\nQ1,lion,cow");
    desk.refuses(1, score, "--similarity-questions FILE");
    assert_eq!(
        desk.run(0, &format!("{score} --similarity-questions pairs.csv --similarity-scale 0:10")).column("strength"),
        ["0.500000"]
    );
}

#[test]
fn ratings_in_other_programs_layouts_fit_as_a_clean_file_does() {
    let desk = Desk::new();
    let fit = |file: &str, flags: &str| {
        desk.write("data.csv", file)
            .run(0, &format!("sesamoid compare data.csv --model maxsim --format csv {flags}"))
            .column("pearson")
    };
    let clean = fit("premises,conclusion,rating\nlion,tiger,7\ncow,horse,4\nbat,horse,2\nfox,wolf,3", "");
    desk.write("asked.csv", "column,premises,conclusion\nD_1,lion,tiger\nD_2,cow,horse\nN_1,bat,horse\nN_2,fox,wolf");
    for (file, flags) in [
        ("premises,conclusion,P1,P2,P3\nlion,tiger,7,7,7\ncow,horse,3,4,5\nbat,horse,1,2,3\nfox,wolf,3,3,3", ""),
        ("premises\tconclusion\trating\n1\tlion\ttiger\t7\n2\tcow\thorse\t4\n3\tbat\thorse\t2\n4\tfox\twolf\t3", ""),
        (
            "premises0,conclusion0,rating,excluded\nlion,tiger,7,0.0\ncow,horse,4,NA\nbat,horse,2,0.0\nfox,wolf,3,0.0\nfox,wolf,7,1.0",
            "",
        ),
        ("premises,conclusion,response\n,,0\nlion,tiger,\"{\"\"Q0\"\":7}\"\ncow,horse,4\nbat,horse,2\nfox,wolf,3", ""),
        (
            "Given,Asked,Q1\nlion,tiger,7\ncow,horse,4\nbat,horse,2\nfox,wolf,3",
            "--column Given=premises --column Asked=conclusion --column Q1=rating",
        ),
        ("Timestamp,lion -> tiger,cow -> horse,bat -> horse,fox -> wolf\nnoon,7,4,2,3", ""),
        (
            "StartDate,Q1,Q2,Q3,Q4\nStart Date,lion -> tiger,cow -> horse,bat -> horse,fox -> wolf\n\"{\"\"ImportId\"\":1}\",a,b,c,d\nnoon,7,4,2,3",
            "",
        ),
        ("Age,Gender,D_1,D_2,N_1,N_2\n20,male,7,4,2,3\n21,male,7,4,2,3", "--questions asked.csv"),
    ] {
        assert_eq!(fit(file, flags), clean, "{file}");
    }
}

#[test]
fn what_the_reader_cannot_know_names_its_flag() {
    let desk = Desk::new();
    desk.write("given.csv", "Given,Asked,Q1\nlion,tiger,7\ncow,horse,4")
        .write("wide.csv", "Age,Gender,Diverse_1,NonDiverse_1\n20,male,7,2\n21,male,6,1")
        .write("latin.csv", b"participant,premises,conclusion,rating\nJ\xf6rg,cow,horse,7\nJ\xfcrg,cow,horse,1")
        .write("rodents.csv", "item,rat,vole\nrat,1,0.8\nvole,0.8,1")
        .write("general.csv", "premises,conclusion,rating\nrat,all mammals,3\nvole,all mammals,2");
    desk.refuses(1, "sesamoid compare given.csv --model scm", "--column Given=premises");
    desk.refuses(1, "sesamoid score given.csv --model scm", "--column HEADER=ROLE");
    let scored = desk.run(0, "sesamoid score given.csv --model scm --column Given=premises --column asked=conclusion");
    assert_eq!(scored.column("conclusion"), ["tiger", "horse"]);
    desk.refuses(2, "sesamoid score given.csv --model scm --column Told=premises", "no column \"Told\"");
    desk.refuses(1, "sesamoid compare wide.csv --model scm", "matched to arguments. Pass --questions FILE");
    desk.refuses(1, "sesamoid compare latin.csv --model scm", "row 2: \"J\u{fffd}rg\" holds bytes that are not UTF-8");
    desk.refuses(1, "sesamoid compare general.csv --model scm --similarity rodents.csv", "a taxonomy is needed");
    let unscored = desk.run(1, "sesamoid score general.csv --model scm --similarity rodents.csv");
    assert!(unscored.column("note")[0].contains("a taxonomy is needed"), "{}", unscored.out);
}

#[test]
fn a_form_is_read_unedited_and_shows_its_questions_and_conditions() {
    let desk = desk_with_fixtures();
    let told = desk.run(0, "sesamoid compare form-two-conditions.csv --model scm").err;
    for phrase in
        ["column 3: lion + tiger → mammal", "480 ratings of 8 arguments", "\"helpful teacher\" and \"random sample\""]
    {
        assert!(told.contains(phrase), "{told}");
    }
    let fit = |file: &str| {
        desk.run(0, &format!("sesamoid compare {file} --model scm --questions questions.csv --format csv"))
            .column("pearson")
    };
    assert_eq!(fit("survey.csv.zip"), fit("survey.csv"));
}

#[test]
fn spearmans_correlation_with_tied_means_is_scipys_in_any_order() {
    let desk = Desk::new();
    desk.write("source.csv", "item_1,item_2,similarity\nx,a,.1\nx,b,.5\nx,c,.3\nx,d,.7\nx,e,.9\nx,f,.2");
    let mut rows = Vec::new();
    for (item, ratings) in "abcdef".chars().zip([[1, 2, 6], [3, 3, 3], [2, 4, 7], [5, 4, 4], [6, 6, 6], [1, 1, 3]]) {
        rows.extend(ratings.iter().enumerate().map(|(person, rating)| format!("p{person},x,{item},{rating}\n")));
    }
    for _ in 0..3 {
        rows.rotate_left(7);
        rows.reverse();
        desk.write("data.csv", format!("participant,premises,conclusion,rating\n{}", rows.concat()));
        let printed = desk.run(0, "sesamoid compare data.csv --model maxsim --similarity source.csv --format csv");
        assert_near(&printed.column("spearman")[0], 0.765037, 1e-6);
    }
}

#[test]
fn pairs_may_name_a_phenomenon_of_their_own() {
    let desk = Desk::new();
    desk.write("own.csv", "phenomenon,stronger_premises,stronger_conclusion,weaker_premises,weaker_conclusion\ntightening,lion,tiger,bat,tiger");
    let printed = desk.run(0, "sesamoid eval --model maxsim --pairs own.csv --out out --format csv");
    assert!(printed.err.contains("kept as your own label"), "{}", printed.err);
    assert!(desk.read("out/preferences.csv").contains("won"));
}

#[test]
fn joined_workbooks_lose_no_sheet_unasked() {
    let desk = desk_with_fixtures();
    let (compare, all) =
        ("sesamoid compare leeds.xlsx york.xlsx --model scm", "--sheet Monday --sheet Tuesday --sheet Friday");
    desk.refuses(1, compare, &format!("Yes, join them: {all}\n"));
    let told = desk.run(0, &format!("{compare} {all}")).err;
    assert!(told.contains("12 ratings of 3") && !told.contains("no effect"), "{told}");
    assert!(desk.run(0, &format!("{compare} --sheet Monday")).err.contains("6 ratings of 3"));
    desk.refuses(
        1,
        &format!("{compare} --sheet Monday --sheet Tuesdy"),
        "choose from \"Monday\", \"Tuesday\" and \"Friday\"",
    );
    desk.refuses(1, "sesamoid compare leeds.xlsx --model scm --sheet Monday --sheet Friday", "\"Friday\"");
}

#[test]
fn a_folder_or_a_mistyped_file_is_called_one() {
    let desk = Desk::new();
    desk.refuses(1, "sesamoid score . --model scm", "is a folder, and one file is needed");
    for command in ["benchmark", "compare trials.csv"] {
        desk.refuses(1, &format!("sesamoid {command} --model mien.csv"), "there is no file mien.csv");
    }
}
