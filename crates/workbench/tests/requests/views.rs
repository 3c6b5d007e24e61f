use figures::{Block, Cell, Field, Report, View, ViewName};
use induction::stored::Stored;
use induction::{Model, Parameter};
use sesamoid_workbench::protocol::Failure;
use studies::Run;
use studies::dataset::Content;

use crate::{Bench, in_project};

fn view(name: ViewName, fields: &[(Field, &str)]) -> View {
    let mut view = View::new(name);
    for (field, text) in fields {
        view.set(*field, text).expect("the test's id is valid");
    }
    view
}

fn numbers(report: &Report, table: &str, key: &str) -> Vec<f64> {
    let table = report.tables().find(|found| found.name == table).expect("the report has that table");
    let column = table.columns.iter().position(|column| column.key == key).expect("the table has that column");
    let number =
        |cell: &Cell| if let Cell::Number(value, _) | Cell::Estimate(value, _) = cell { Some(*value) } else { None };
    table.rows.iter().filter_map(|row| number(&row.cells[column])).collect()
}

#[test]
fn every_view_has_a_default_with_data_in_it() {
    let mut bench = Bench::default();
    for &name in ViewName::ALL.iter().filter(|&&name| name != ViewName::Dataset) {
        let report = bench.view(View::new(name)).unwrap();
        assert!(report.tables().next().is_some_and(|table| !table.rows.is_empty()), "{name}");
    }
}

#[test]
fn any_id_in_any_view_gives_a_report_or_a_message() {
    let mut bench = Bench::default();
    let ids =
        "people people-lab people-1 gpt-3 scm:osherson bayes:leuven@osherson scm:everyday everyday own:absent ../x a/b";
    for &name in ViewName::ALL {
        for id in ids.split(' ') {
            match bench.view(view(name, &[(Field::Model, id)])) {
                Ok(report) => assert!(!report.blocks.is_empty(), "{name} {id}"),
                Err(Failure::Message(message)) => assert!(message.ends_with('.'), "{name} {id}: {message}"),
                Err(Failure::NeedsVectors { model, .. }) => assert_eq!(model, id),
            }
        }
    }
}

#[test]
fn the_papers_correlations_and_the_estimates_accuracy_come_out() {
    let mut bench = Bench::default();
    let figure2b = bench.view(View::new(ViewName::Figure2b)).unwrap();
    let hundredths = |values: Vec<f64>| values.iter().map(|value| (100.0 * value).round() as i32).collect::<Vec<_>>();
    let mut fits = hundredths(numbers(&figure2b, "figure2b", "r"));
    fits.sort_unstable();
    assert_eq!(fits, [26, 38, 49, 55, 61, 88, 92, 95]);
    let accuracy = numbers(&bench.view(View::new(ViewName::Accuracy)).unwrap(), "accuracy", "item_left_out");
    assert!(accuracy.len() == 16 && accuracy[0] > 0.70, "{accuracy:?}");
}

#[test]
fn a_contrast_with_a_studys_people_uses_that_studys_members() {
    let mut bench = Bench::default();
    let fields = [(Field::Model, "scm:leuven"), (Field::Other, "people-2024")];
    let mut by_argument = |view| {
        let report = bench.view(view).unwrap();
        let rows = report.figures().next().unwrap().table.rows.clone();
        let cells = rows.into_iter().map(|row| row.cells[row.cells.len() - 4..].to_vec());
        cells.collect::<Vec<_>>()
    };
    let contrasted = by_argument(view(ViewName::Contrast, &fields));
    let fitted = by_argument(view(ViewName::Fit, &fields));
    let shared: Vec<_> =
        fitted.iter().filter_map(|fit| Some((fit, contrasted.iter().find(|row| row[..2] == fit[..2])?))).collect();
    assert!(shared.len() > 20 && shared.iter().all(|(fit, contrast)| fit[2] == contrast[2]), "{shared:?}");
}

#[test]
fn a_part_or_a_parameter_that_is_not_used_is_named() {
    let mut bench = Bench::default();
    for name in
        [ViewName::Fit, ViewName::Explanation, ViewName::Violin, ViewName::Domain, ViewName::Pairs, ViewName::Study]
    {
        let refusal = bench.view(view(name, &[(Field::Part, "genral")])).unwrap_err();
        assert!(refusal.to_string().contains("genral"), "{name}: {refusal}");
    }
    let mut figure3 = view(ViewName::Figure3, &[(Field::Part, "general")]);
    figure3.parameters.set(&Parameter::LAMBDA, "2").unwrap();
    let blocks = bench.view(figure3).unwrap().blocks;
    let unused: Vec<_> =
        blocks.iter().filter_map(|block| if let Block::Unused(what, _) = block { Some(what) } else { None }).collect();
    assert_eq!(unused, ["part", "lambda"]);
}

#[test]
fn a_namesake_of_a_recorded_model_keeps_its_owner_and_takes_no_place_of_it() {
    let mut bench = Bench::default();
    let mut run = Run::from_json(in_project("public/data/runs/gpt2.json").as_bytes()).unwrap();
    run.setup.model = "me/gpt2".to_owned();
    bench.open("mine", Content::Run(Box::new(run)));
    let report = bench.view(view(ViewName::Evaluation, &[(Field::Model, "own:mine")])).unwrap();
    let figure3 = report.tables().find(|table| table.name == "figure3").unwrap().to_csv();
    assert!(
        figure3.contains("\nGPT-2,specific,recorded") && figure3.contains("\nme/gpt2,specific,imported"),
        "{figure3}"
    );
}

#[test]
fn offline_the_published_half_of_figure_2c_remains_and_the_rest_returns_with_the_network() {
    let mut bench = Bench { is_offline: true, ..Bench::default() };
    let rows =
        |bench: &mut Bench| bench.view(View::new(ViewName::Figure2c)).unwrap().tables().next().unwrap().rows.len();
    assert_eq!(rows(&mut bench), 14);
    bench.is_offline = false;
    assert_eq!(rows(&mut bench), 14 + 15);
}

#[test]
fn the_models_page_opens_with_what_its_figure_shows() {
    let report = Bench::default().view(View::new(ViewName::Likeness)).unwrap();
    let Block::Text(opening) = &report.blocks[0] else { panic!("it opens with a sentence") };
    let scores = numbers(&report, "benchmark", "score");
    assert!(scores.is_sorted_by(|a, b| a >= b) && scores.len() >= Model::ALL.len() + 3, "{scores:?}");
    assert!(
        opening.contains(&format!("scores {:.2}, and the best language model, GPT-3.5 (text-davinci-003)", scores[0])),
        "{opening}"
    );
    let unranked = "GPT-3.5 (chat) is not ranked, since its authors' record lacks 2 of the answers";
    assert!(report.blocks.iter().any(|block| matches!(block, Block::Note(note) if note.starts_with(unranked))));
}

#[test]
fn figure_1_offers_a_fitted_axis_only_for_thin_violins() {
    let mut bench = Bench::default();
    let mut spread_and_links = |fields: &[(Field, &str)]| {
        let report = bench.view(view(ViewName::Figure1, fields)).unwrap();
        let medians = report.figures().flat_map(|figure| &figure.marks).filter(|mark| mark.label.contains("median"));
        let places: Vec<i32> = medians.map(|mark| mark.x as i32).collect();
        (places.iter().max().unwrap() - places.iter().min().unwrap(), report.blocks.len() - 1)
    };
    let whole = spread_and_links(&[(Field::Model, "gpt2")]);
    let fitted = spread_and_links(&[(Field::Model, "gpt2"), (Field::Part, "fitted")]);
    assert!(fitted.0 > 3 * whole.0, "{fitted:?} against {whole:?}");
    assert_eq!((whole.1, fitted.1, spread_and_links(&[]).1), (1, 1, 0));
}

#[test]
fn the_default_similarities_keep_the_papers_main_result() {
    let report = Bench::default().view(View::new(ViewName::Accuracy)).unwrap();
    let [ours, rated] = ["everyday", "leuven"].map(|column| numbers(&report, "accuracy-of-inductions", column));
    assert!(ours[0] > 0.9 && ours[1] > 0.4, "{ours:?}");
    assert_eq!(ours.len(), 14);
    for (ours, rated) in ours.iter().rev().zip(rated.iter().rev()).take(12) {
        assert!(rated - ours < 0.02, "{ours} against {rated}");
    }
}

#[test]
fn version_1_of_the_benchmark_is_frozen() {
    let study = studies::Study::from_json(crate::in_project("public/data/studies/2024.json").as_bytes()).unwrap();
    let mut content = String::new();
    for set in studies::benchmark::Benchmark::of(&study).sets {
        content += &format!("{} {:.6}\n", set.part.name, set.ceiling);
        for (stimulus, mean) in set.part.observations.means() {
            let names: Vec<&str> = stimulus.argument().categories().map(|word| word.name()).collect();
            content += &format!("{} {mean:.6}\n", names.join("/"));
        }
    }
    let digest = sesamoid_workbench::record::Input::new(String::new(), content.as_bytes()).sha256;
    assert_eq!(
        (studies::benchmark::VERSION, content.lines().count(), &digest[..16]),
        (1, 12 + 1_161, "19794e0d96f5f65c")
    );
}
