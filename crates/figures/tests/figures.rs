//! Figures as documents: their snapshots, their marks, and users' text inside them.

#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "a test works out the results to draw")]

use induction::models::map_positions;
use induction::{Argument, CognitiveModel, Kind, Norms, Origin, Reasoner, Responses, Score, Scorer, Taxonomy};
use sesamoid_figures::{Figure, Shown, Subject, Table, cells, map, paper, reports};
use studies::analysis::{Fit, Rankings, Standings, findings, spreads};
use studies::{Generator, Item, Observations, Observed, Task, bundled};

fn subject(id: &str, responses: Responses) -> Subject {
    let id = id.parse().expect("the test's id is valid");
    Subject { id, rankings: Rankings::of(&responses), responses, estimated: 0, shown: Shown::default() }
}

fn gpt3() -> Subject {
    subject("gpt-3", bundled::gpt3())
}

fn scm() -> Subject {
    let scorer = Scorer::new(Norms::Osherson.similarities());
    subject("scm:osherson", scorer.responses(CognitiveModel::default(), bundled::classic_arguments()))
}

fn paper_figures(width: u32) -> [Figure; 5] {
    [
        paper::figure1(&gpt3(), &[], &[], width),
        paper::figure2a(&gpt3(), width),
        paper::figure2b(&scm(), &[], width),
        paper::figure2c(None, width),
        paper::figure3(&[], width),
    ]
}

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).expect("the SVG is well formed");
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| Some(node.text()?.trim().to_owned()))
        .collect()
}

#[test]
fn the_papers_figures_match_their_snapshots() {
    for figure in paper_figures(860) {
        insta::assert_snapshot!(
            figure.table.name.clone(),
            format!("{}\n\n{}", figure.description, figure.table.to_csv())
        );
    }
    insta::assert_snapshot!("figure3-on-a-phone", paper::figure3(&[], 328).svg);
}

#[test]
fn a_phone_gets_a_taller_layout_with_the_same_marks_inside_it() {
    for (wide, narrow) in paper_figures(860).into_iter().zip(paper_figures(328)) {
        assert!(narrow.height > wide.height, "{}", wide.table.name);
        assert_eq!(narrow.marks.len(), wide.marks.len());
        assert!(!texts(&narrow.svg).is_empty());
        assert!(
            narrow
                .marks
                .iter()
                .all(|mark| (0.0..=328.0).contains(&mark.x) && (0.0..=narrow.height as f32).contains(&mark.y))
        );
    }
}

#[test]
fn figure_1_has_a_violin_and_two_dots_for_each_phenomenon() {
    let pairs = Generator::new(Norms::Leuven.similarities(), 2022).all_pairs(100);
    let arguments = pairs.iter().flat_map(|pair| pair.arguments());
    let scorer = Scorer::new(Norms::LeuvenFeatures.similarities());
    let mut scm = scorer.responses(CognitiveModel::default(), arguments);
    for argument in bundled::table1().iter().flat_map(|classic| classic.pair.arguments()) {
        scm.insert(argument.clone(), scorer.score(CognitiveModel::default(), &scorer.with_stand_ins(argument)));
    }
    let found = findings(&scm, &pairs, Taxonomy::leuven());
    let spreads = spreads(&scm, &pairs);
    let figure = paper::figure1(&subject("scm:leuven-features", scm), &spreads, &found, 860);
    assert_eq!(figure.marks.len(), 33);
    assert!(figure.marks.iter().all(|mark| mark.target.is_some()));
    assert!(figure.description.contains("no evidence"));
}

#[test]
fn a_users_names_stay_text() {
    let name = "<script>&\"{0}%n\" fill=\"#FFFFFF\"";
    let mut responses = Responses::new(Reasoner::new(name, Kind::People, Origin::Imported));
    let arguments: Vec<Argument> =
        ["=cmd()", "</svg>", "@sum"].iter().map(|word| Argument::parse(word, "bird").unwrap()).collect();
    arguments
        .iter()
        .zip([0.1, 0.5, 0.6])
        .for_each(|(argument, strength)| responses.insert(argument.clone(), Score::Strength(strength)));
    let fit = Fit::of(&responses, &responses, &arguments);
    let items =
        arguments.iter().map(|argument| Observed::once(Item::single(argument), responses.strength(argument))).collect();
    let standings = Standings::of(&Observations::new(Task::Rating, items), &[&responses]);
    let subject = subject("own:x", responses);
    let groups = vec![reports::GroupFits {
        level: Some(name.to_owned()),
        fits: vec![fit],
        within_classes: vec![None],
        standings,
        noise_ceiling: None,
    }];
    let fits =
        reports::Fits { models: std::slice::from_ref(&subject), target: &subject, part: "all", by: Some(name), groups };
    let mut report = fits.report(Some(2_000), true);
    report.table(reports::strengths(
        std::slice::from_ref(&subject),
        &[],
        &arguments.iter().collect::<Vec<_>>(),
        &Shown::default(),
    ));
    assert!(report.figures().all(|figure| texts(&figure.file()).contains(&figure.table.title)));
    assert!(report.figures().all(|figure| texts(&figure.svg).iter().any(|text| text.contains(name))));
    assert!(!report.to_html(name).contains("<script>"));
    let csv = report.tables().last().unwrap().to_csv();
    assert!(csv.contains("\n'=cmd(),") && csv.contains("\n'@sum,"), "{csv}");
}

#[test]
fn a_missing_value_is_empty_and_a_negative_one_is_a_number() {
    let mut table =
        Table::new("t", "T", &[("held_out_r_squared", "Held-out R²"), ("95_low", "95% low"), ("note", "Note")]);
    table.push(cells![None::<f64>, -0.25, "α"]);
    assert_eq!(table.to_csv_file(), "\u{feff}held_out_r_squared,95_low,note\n,-0.250000,α\n");
}

#[test]
fn no_two_buttons_on_a_map_overlap() {
    let sources = [Norms::Leuven, Norms::LeuvenFeatures].map(Norms::similarities);
    let mut mapped = 0;
    for (source, class) in
        sources.iter().flat_map(|source| source.taxonomy().classes().map(move |class| (source, class)))
    {
        let Some(positions) = map_positions(source, class) else { continue };
        let labels: Vec<&str> = source.taxonomy().members_of(class).iter().map(|member| member.name()).collect();
        let layout = map::lay_out(&labels, &positions, 294.0);
        let boxes: Vec<_> =
            layout.centres.iter().zip(&labels).map(|(&[x, y], label)| (x, y, map::button_width(label) / 2.0)).collect();
        for (at, a) in boxes.iter().enumerate() {
            assert!(a.0 - a.2 > -0.1 && a.0 + a.2 < 294.1, "{class}");
            assert!(boxes[..at].iter().all(|b| a.1 != b.1 || (a.0 - b.0).abs() > a.2 + b.2 - 0.1), "{class}");
        }
        mapped += 1;
    }
    assert_eq!(mapped, 15 + 6);
}
