//! The values that the bundled records give. The references were computed with NumPy, SciPy and Transformers.

use induction::stored::Stored;
use induction::{Answer, Argument, Representation};
use studies::analysis::{domain_fits, hybrid_fit};
use studies::{RankedSet, Run};

use crate::support::{Desk, Row, assert_near, in_project, rows};

fn ours<'a>(table: &'a [Row], quantity: &str) -> &'a str {
    &table.iter().find(|row| row["quantity"] == quantity).unwrap_or_else(|| panic!("no row for {quantity}"))["ours"]
}

#[test]
fn the_paper_is_reproduced_and_what_is_only_published_says_so() {
    let desk = Desk::new();
    let table = rows(&desk.run(0, "sesamoid reproduce --format csv --out out").out);
    for (quantity, specific, general) in [
        ("GPT-3", 0.5473, -0.1272),
        ("SCM on people's similarities", 0.9501, 0.8767),
        ("SCM on all-MiniLM-L6-v2's similarities", 0.6083, 0.3767),
        ("GPT", 0.0130, 0.1822),
        ("GPT-2", 0.3808, -0.1279),
        ("GPT-2 Medium", -0.0555, 0.0299),
        ("GPT-2 Large", 0.1128, -0.0527),
    ] {
        // GPT-2's strengths vary so little that 0.0002 in a log-probability, a fifth of what is allowed, moves r as much.
        let tolerance = if quantity == "GPT-2" { 2.5e-4 } else { 1e-4 };
        assert_near(ours(&table, &format!("{quantity}, specific")), specific, tolerance);
        assert_near(ours(&table, &format!("{quantity}, general")), general, tolerance);
    }
    assert_eq!(ours(&table, "GPT-2 XL, specific"), "");
    assert!(table.iter().all(|row| row["ours"].is_empty() == (row["status"] == "published only")));
    for figure in ["1", "2a", "2b", "2c", "3"] {
        assert!(desk.read(&format!("out/figure{figure}.svg")).contains("</svg>"));
    }
}

#[test]
fn minilms_recorded_similarities_fit_people_as_the_reference_does() {
    let recorded = std::fs::read(in_project("public/data/similarities/all-minilm-l6-v2.json")).unwrap();
    let minilm = Representation::from_json(&recorded).unwrap();
    let at_the_papers_alpha = hybrid_fit(&minilm.osherson, RankedSet::Specific, 0.25.try_into().unwrap()).unwrap();
    assert_near(&at_the_papers_alpha.correlation.r.to_string(), 0.5684, 5e-5);
    let fits = domain_fits(&minilm.leuven);
    for (domain, r) in [("mammal", 0.358), ("bird", 0.132), ("profession", 0.470)] {
        let fit = &fits.iter().find(|found| found.domain.name() == domain).unwrap().fit;
        assert_near(&fit.pearson().unwrap().r.to_string(), r, 5e-4);
    }
}

#[test]
fn the_follow_up_is_reproduced() {
    let table = rows(&Desk::new().run(0, "sesamoid reproduce --study 2024 --format csv").out);
    assert_eq!(ours(&table, "pairs"), "792");
    // With equal strengths tied. The authors' scores give 0.819 for vehicles, whose means include the missing code −1.
    for (domain, rho) in [("mammals", 0.87283), ("birds", 0.56572), ("vehicles", 0.81735)] {
        assert_near(ours(&table, &format!("SCM, Spearman, {domain}, specific, multi-premise")), rho, 1e-5);
        let reliability: f64 =
            ours(&table, &format!("split-half reliability, {domain}, general, multi-premise")).parse().unwrap();
        assert!((0.115..0.375).contains(&reliability), "{domain}: {reliability}");
    }
    let in_diversity = |outcome: &str| -> usize {
        let cells =
            table.iter().filter(|row| row["quantity"].starts_with(&format!("people, pairs {outcome}, diversity")));
        cells.map(|row| row["ours"].parse::<usize>().unwrap()).sum()
    };
    assert!(in_diversity("lost") > in_diversity("won"));
}

#[test]
fn the_recorded_runs_agree_with_transformers_on_the_ranked_arguments() {
    let reference =
        rows(&std::fs::read_to_string(in_project("crates/lm/tests/reference/ranked-arguments.csv")).unwrap());
    for id in ["openai-gpt", "gpt2"] {
        let run = Run::from_json(&std::fs::read(in_project(&format!("public/data/runs/{id}.json"))).unwrap()).unwrap();
        let expected: Vec<_> = reference.iter().filter(|row| row["model"] == run.setup.model).collect();
        assert_eq!(expected.len(), 81);
        for row in expected {
            let answer = run.answer(&Argument::parse(&row["premises"], &row["conclusion"]).unwrap());
            let Some(&Answer::YesNo { log_p_yes, log_p_no }) = answer else { panic!("{row:?}") };
            assert_near(&row["log_p_yes"], log_p_yes, 0.001);
            assert_near(&row["log_p_no"], log_p_no, 0.001);
        }
    }
}
