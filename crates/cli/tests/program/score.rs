use crate::support::{Desk, in_project};

#[test]
fn each_row_gives_one_row_in_order_and_a_bad_one_spoils_no_other() {
    let desk = Desk::new();
    let flood = "cat + ".repeat(501);
    desk.write(
        "mixed.csv",
        format!("premises,conclusion\nRobins,All birds\nzebar,horse\n,cat\n{flood},cat\nlion + giraffe,rabbit\n"),
    );
    let printed = desk.run(1, "sesamoid score - --model scm < mixed.csv");
    assert!(printed.out.starts_with("premises,conclusion,strength,note\nrobin,bird,0.454118,\n"));
    assert_eq!(printed.column("strength"), ["0.454118", "", "", "", "0.400965"]);
    for (note, phrase) in printed.column("note")[1..].iter().zip(["\"zebra\"", "at least one premise", "at most 500"]) {
        assert!(note.contains(phrase), "{note}");
    }
    assert_eq!(printed.column("premises")[3].chars().count(), 200);
    assert!(printed.err.contains("3 of the rows"));
    assert_ne!(desk.run(1, "sesamoid score mixed.csv --model scm --map zebar=zebra").column("strength")[1], "");
}

#[test]
fn numbered_premises_workbooks_and_parameters_are_understood() {
    let desk = Desk::new();
    desk.write("numbered.csv", "premise_1,premise_2,conclusion\ntiger,hamster,sheep\n")
        .write("none.csv", "premises,conclusion\n");
    let strength = |flags: &str| desk.run(0, &format!("sesamoid score numbered.csv {flags}")).column("strength");
    assert_eq!(strength("--model scm --alpha 1"), ["0.384211"]);
    assert_eq!(strength("--model maxsim"), ["0.384211"]);
    assert_eq!(desk.run(0, "sesamoid score none.csv --model scm").out, "premises,conclusion,strength,note\n");
    desk.write("book.xlsx", std::fs::read(in_project("crates/import/tests/fixtures/ratings.xlsx")).unwrap());
    let printed = desk.run(0, "sesamoid score book.xlsx --model bayes --similarity leuven-features");
    assert_eq!(printed.column("premises"), ["wolf + lion", "mouse", "cow"]);
}

#[test]
fn an_item_that_a_taxonomy_misspells_is_named() {
    let desk = Desk::new();
    desk.write("one.csv", "premises,conclusion\npossum,koala\n");
    desk.write("slip.csv", desk.read("taxonomy.csv").replace("wombat", "wombta"));
    let score = "sesamoid score one.csv --model scm --similarity similarities.csv --taxonomy";
    assert!(desk.run(0, &format!("{score} slip.csv")).err.contains("gives no class to \"wombat\""));
    assert!(!desk.run(0, &format!("{score} taxonomy.csv")).err.contains("no class"));
}

#[test]
fn a_users_similarities_and_taxonomy_decide_coverage() {
    let desk = Desk::new();
    desk.write("own.csv", "premises,conclusion\npossum,wombat\n");
    let strength = |flags: &str| {
        desk.run(0, &format!("sesamoid score own.csv --model scm --similarity {flags}")).column("strength")
    };
    assert_eq!(strength("similarities.csv"), ["0.612500"]);
    assert_eq!(strength("similarities-long.csv --taxonomy taxonomy.csv"), ["0.683333"]);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let desk = Desk::new();
    desk.write("many.csv", format!("premises,conclusion\n{}", "robin,bird\n".repeat(100_000)));
    let printed = desk.run(0, "sesamoid score many.csv --model scm | head -n 2");
    assert_eq!((printed.out.lines().count(), printed.err.as_str()), (2, ""));
}

#[test]
fn everyday_scores_what_leuven_refuses_and_no_real_word_is_corrected() {
    let desk = Desk::new();
    desk.write(
        "own.csv",
        "premises,conclusion\nlions + giraffes,rabbits\nmice,possums\nbears,dogs\nzebar,horse\nblorp,cat\n",
    );
    let refused = desk.run(1, "sesamoid score own.csv --model scm").column("note");
    assert!(refused[1..3].iter().all(|note| note.ends_with("the source everyday covers this argument")), "{refused:?}");
    assert!(refused[3].contains("did you mean \"zebra\"") && refused[4].contains("nor everyday"), "{refused:?}");
    let printed = desk.run(1, "sesamoid score own.csv --model scm --similarity everyday --class blorp=mammal");
    let (strengths, notes) = (printed.column("strength"), printed.column("note"));
    assert_eq!([&strengths[0], &notes[0], &strengths[3]], ["0.386627", "", ""]);
    assert!(notes[1].starts_with("estimated; nobody rated possums, placed near "), "{notes:?}");
    assert!(notes[3].contains("did you mean \"zebra\"") && notes[4].ends_with("placed among mammals"), "{notes:?}");
    desk.write("rated.csv", "premises,conclusion,rating\nsquirrels,possums,6\nbears,possums,3\ncars,possums,1\n");
    desk.refuses(1, "sesamoid compare rated.csv --model scm", "bear (used once)\n  possum (used 3 times)\n");
    let compared = desk.run(0, "sesamoid compare rated.csv --model maxsim --similarity everyday --format csv");
    assert!(
        compared.column("spearman") == ["1.000000"] && compared.err.contains("3 of the arguments"),
        "{}",
        compared.err
    );
}

#[test]
fn prompts_are_shown_in_the_files_own_words_and_no_model_is_opened() {
    let desk = Desk::new();
    desk.write(
        "own.csv",
        "premises,conclusion,property\nbat,owl,usually gathers food alone\nSony,KFC,cause injuries\n",
    );
    let printed = desk.run(0, "sesamoid score own.csv --show-prompts --model no/such-model").out;
    let (bats, brands) = printed.split_once("# Row 2").expect("each row has a heading");
    assert!(bats.contains("animals") && bats.contains("We know that bats usually gather food alone."), "{bats}");
    assert!(
        !brands.contains("animals") && brands.contains("Sony causes injuries. Does this mean that KFC causes"),
        "{brands}"
    );
}

#[test]
fn a_cells_capitals_and_latin_plurals_reach_the_prompt() {
    let desk = Desk::new();
    desk.write("own.csv", "premises,conclusion,property\noctopi,Canada geese,have three hearts\n");
    let shown = desk.run(0, "sesamoid score own.csv --show-prompts --prompt question").out;
    assert!(shown.contains("If octopi have three hearts, do Canada geese have three hearts?"), "{shown}");
}

#[test]
fn features_reads_the_property_that_a_rows_sentences_name() {
    let desk = Desk::new();
    desk.write("said.csv", "premises,conclusion\nMice hunt at night,Bats hunt at night\n");
    desk.write("column.csv", "premises,conclusion,property\nmouse,bat,hunt at night\n");
    desk.write("blank.csv", "premises,conclusion\nmouse,bat\n");
    let strength = |name| desk.run(0, &format!("sesamoid score {name}.csv --model features")).column("strength");
    assert_eq!(strength("said"), strength("column"));
    assert_ne!(strength("said"), strength("blank"));
}

#[test]
fn a_language_model_is_asked_about_the_sentences_own_property() {
    let desk = Desk::new();
    desk.write("fur.csv", "premises,conclusion\nCats have fur,Dogs have fur\n");
    assert!(!desk.run(0, "sesamoid score fur.csv --model scm").err.contains("language model"));
    assert!(desk.run(0, "sesamoid score fur.csv --show-prompts").out.contains("cats have fur"));
}

#[test]
fn whole_arguments_in_one_column_are_read_as_two_columns_are_with_their_property_and_story() {
    let desk = Desk::new();
    let rows =
        |argument: &str| format!("{argument},hunt at night,A child says,2\n{argument},have a liver,,6\n").repeat(40);
    desk.write("split.csv", format!("premises,conclusion,property,context,rating\n{}", rows("mouse,bat")));
    desk.write("whole.csv", format!("My study\nArgument,property,context,rating\n{}", rows("\"mice, so bats\"")));
    for command in ["score {}.csv --model features", "score {}.csv --show-prompts"] {
        let [split, whole] =
            ["split", "whole"].map(|name| desk.run(0, &format!("sesamoid {}", command.replace("{}", name))));
        assert_eq!(whole.out, split.out);
    }
    assert!(desk.run(0, "sesamoid inspect whole.csv").out.contains("80 ratings of 2 arguments"));

    desk.write("at-odds.csv", "argument,property\nMice have fur. Do bats?,have a liver\n");
    let refused = desk.run(1, "sesamoid score at-odds.csv --model scm");
    assert!(refused.column("note")[0].contains("have a liver") && refused.column("premises")[0].contains("Mice"));
}
