use serde_json::Value;

use crate::support::{Desk, assert_near, rows};

#[test]
fn wrong_usage_exits_with_2_and_failed_work_with_1() {
    let desk = Desk::new();
    desk.write("slips.csv", "premises,conclusion,rating\nzebar,horse,3\npossum,horse,4\n");
    for (status, line, phrase) in [
        (2, "score arguments.csv", "--model"),
        (2, "score arguments.csv --model scm --alpha -0.1", "from 0 to 1"),
        (2, "score arguments.csv --model scm --similarity leven", "choose leuven"),
        (2, "score arguments.csv --model any --prompt choice", "eval --pairs"),
        (2, "compare judgements.csv --model any --prompt choice", "eval --pairs"),
        (2, "pairs --count 1001", "1000"),
        (2, "explain scm", "--against"),
        (2, "score arguments.csv --model scn", "did you mean scm?"),
        (2, "score arguments.csv --model scm --metric dot", "fixed table"),
        (2, "score arguments.csv --model scm --class possum=mammal", "--taxonomy"),
        (1, "explain gpt3", "the recorded runs are"),
        (1, "eval --model scm --similarity similarities.csv --pairs pairs.csv --out out", "cover none"),
        (1, "score absent.csv --model scm", "cannot open absent.csv"),
        (1, "score taxonomy.csv --model scm", "row 1 has: item, class"),
        (1, "score arguments.csv --model ./", "config.json"),
        (1, "compare arguments.csv --model scm", "no column of ratings"),
        (1, "compare slips.csv --model scm", "possum (used once)\n  zebar (used once): did you mean zebra?"),
        (1, "eval --model scm --out pairs.csv", "cannot create pairs.csv"),
        (1, "eval --model scm --out out --pairs arguments.csv", "holds no pairs"),
    ] {
        desk.refuses(status, &format!("sesamoid {line}"), phrase);
    }
}

#[test]
fn pairs_are_seeded_and_can_be_evaluated() {
    let desk = Desk::new();
    let paper = desk.run(0, "sesamoid pairs").out;
    assert!(paper.starts_with("phenomenon,stronger_premises,stronger_conclusion,weaker_premises,weaker_conclusion\n"));
    assert!(paper.lines().count() == 1_101 && !paper.contains("all "));
    assert_eq!(desk.run(0, "sesamoid pairs --seed 2022 --count 100").out, paper);
    assert_ne!(desk.run(0, "sesamoid pairs --seed 1").out, paper);
    desk.run(0, "sesamoid pairs --design crossed --count 20 --phenomenon diversity-general > crossed.csv");
    let verdicts = rows(
        &desk.run(0, "sesamoid eval --model scm --similarity leuven --pairs crossed.csv --out out --format csv").out,
    );
    assert_eq!(["design", "won", "verdict"].map(|column| &verdicts[0][column]), ["crossed", "20", "shows"]);
}

#[test]
fn compare_prints_unrounded_json_for_each_model() {
    let printed = Desk::new().run(0, "sesamoid compare trials.csv --model scm maxsim --format json");
    let fits: Vec<Value> = serde_json::from_str(&printed.out).unwrap();
    assert_eq!((fits.len(), &fits[0]["n"], &fits[1]["model"]), (2, &3.into(), &"MaxSim on leuven".into()));
    let pearson = fits[0]["pearson"].to_string();
    assert!(pearson.starts_with("0.97949") && pearson.len() > 12 && printed.err.contains("from 1 to 7"), "{pearson}");
}

#[test]
fn compare_fits_rated_pairs_and_one_models_rows() {
    let desk = Desk::new();
    let pairs = ["zebra,horse,bat,horse,7", "donkey,horse,cow,horse,4", "mouse,horse,zebra,horse,1"].join("\n");
    desk.write(
        "rated.csv",
        format!("stronger_premises,stronger_conclusion,weaker_premises,weaker_conclusion,rating\n{pairs}"),
    );
    let fits = rows(&desk.run(0, "sesamoid compare rated.csv --model maxsim --format csv").out);
    assert_eq!([&fits[0]["n"], &fits[0]["spearman"]], ["3", "1.000000"]);

    let ratings =
        ["a,zebra,horse,7", "a,cow,horse,4", "a,bat,horse,1", "b,zebra,horse,1", "b,cow,horse,4", "b,bat,horse,7"];
    desk.write("two.csv", format!("model,premises,conclusion,rating\n{}", ratings.join("\n")));
    desk.refuses(1, "sesamoid compare two.csv --model maxsim", "--rows-of");
    let fits = rows(&desk.run(0, "sesamoid compare two.csv --model maxsim --rows-of b --format csv").out);
    assert_eq!(fits[0]["spearman"], "-1.000000");
}

#[test]
fn explain_finds_the_model_behind_a_file_of_strengths() {
    let desk = Desk::new();
    desk.run(0, "sesamoid pairs --phenomenon similarity | cut -d, -f2,3 | sed s/stronger_//g > some.csv");
    desk.run(0, "sesamoid score some.csv --model sumsim --similarity leuven-features > strengths.csv");
    let ranked = desk.run(0, "sesamoid explain strengths.csv --format csv").out;
    assert!(ranked.lines().nth(1).unwrap().starts_with("SumSim on leuven-features"), "{ranked}");
}

#[test]
fn a_domain_and_a_task_keep_only_their_own_parts_of_a_study() {
    let (desk, line) = (Desk::new(), "sesamoid eval --model scm --out out --format csv");
    let whole = rows(&desk.run(0, &format!("{line} --study 2024")).out);
    let birds = rows(&desk.run(0, &format!("{line} --study 2024 --domain birds")).out);
    assert_eq!(birds.len(), 11);
    assert_eq!(birds, whole.into_iter().filter(|row| row["domain"] == "birds").collect::<Vec<_>>());
    desk.refuses(2, &format!("{line} --study 2024 --domain fish"), "choose from --domain bird --task choice");
    let rated = rows(&desk.run(0, &format!("{line} --study 2024 --domain mammal --task rating")).out);
    assert!(!rated.is_empty() && rated.iter().all(|row| row["group"].starts_with("mammals,")));
    desk.refuses(2, &format!("{line} --domain mammal"), "leave out --domain");
}

#[test]
fn the_follow_ups_pairs_are_scored_with_species_outside_its_domains() {
    let desk = Desk::new();
    let scorecard = rows(&desk.run(0, "sesamoid eval --model scm --study 2024 --out out --format csv").out);
    // Pairs of this cell name the penguin, which is not among the 24 birds.
    let cell = scorecard.iter().find(|row| row["phenomenon"] == "Asymmetry" && row["domain"] == "birds").unwrap();
    assert!(!cell["scm_on_leuven"].contains("missing"), "{cell:?}");
}

#[test]
fn markup_formulae_and_format_strings_stay_text() {
    let desk = Desk::new();
    let [markup, formula, format] = ["<b>bold</b>", "=sum(a1)", "{0}%d{premises}x"];
    desk.write(
        "own.csv",
        format!("a,b,similarity\n{markup},{formula},0.2\n{markup},{format},0.5\n{formula},{format},0.9\n"),
    );
    desk.write(
        "<i>.csv",
        format!("premises,conclusion,rating\n{markup},{formula},1\n{format},{markup},4\n{formula},{format},7\n"),
    );
    let scored = desk.run(0, "sesamoid score '<i>.csv' --model maxsim --similarity own.csv");
    assert_eq!(scored.column("premises"), [markup, format, &format!("'{formula}")]);
    assert_near(&scored.column("strength")[2], 0.9, 0.0);
    desk.run(0, "sesamoid compare '<i>.csv' --model maxsim --similarity own.csv --out out");
    for name in
        std::fs::read_dir(desk.path("out")).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap())
    {
        let text = desk.read(&format!("out/{name}"));
        if name.ends_with(".csv") {
            assert!(rows(&text).iter().flat_map(|row| row.values()).all(|cell| !cell.starts_with('=')), "{name}");
        } else if name != "record.json" {
            // The record is data, and needs the true name to run the command again.
            assert!(!text.contains("<b>bold") && !text.contains("<i>"), "{name}");
        }
    }
    let report = desk.read("out/report.html");
    assert!(report.contains("&lt;b&gt;bold") && report.contains(format));
}
