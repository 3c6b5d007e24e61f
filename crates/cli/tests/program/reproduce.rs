//! The values that the bundled records give. The references were computed with NumPy, SciPy and Transformers.

use induction::Representation;
use induction::analysis::domain_fits;
use induction::stored::Stored;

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
        ("SCM on all-MiniLM-L6-v2's similarities", 0.5684, 0.3767),
        ("GPT", 0.0130, 0.1822),
        ("GPT-2", 0.3808, -0.1279),
        ("GPT-2 Medium", -0.0555, 0.0299),
        ("GPT-2 Large", 0.1128, -0.0527),
    ] {
        assert_near(ours(&table, &format!("{quantity}, specific")), specific, 1e-4);
        assert_near(ours(&table, &format!("{quantity}, general")), general, 1e-4);
    }
    assert_eq!(ours(&table, "GPT-2 XL, specific"), "");
    assert!(table.iter().all(|row| row["ours"].is_empty() == (row["status"] == "published only")));
    for figure in ["1", "2a", "2b", "2c", "3"] {
        assert!(desk.read(&format!("out/figure{figure}.svg")).contains("</svg>"));
    }
}

#[test]
fn minilms_recorded_similarities_fit_the_leuven_domains_as_the_reference_does() {
    let recorded = std::fs::read(in_project("public/data/similarities/all-minilm-l6-v2.json")).unwrap();
    let fits = domain_fits(&Representation::from_json(&recorded).unwrap().leuven);
    for (domain, r) in [("mammal", 0.358), ("bird", 0.132), ("profession", 0.470)] {
        let fit = &fits.iter().find(|found| found.domain.name() == domain).unwrap().fit;
        assert_near(&fit.pearson().unwrap().r.to_string(), r, 5e-4);
    }
}

#[test]
fn the_follow_up_is_reproduced() {
    let table = rows(&Desk::new().run(0, "sesamoid reproduce --study 2024 --format csv").out);
    assert_eq!(ours(&table, "pairs"), "792");
    // SciPy's values for the authors' own SCM scores and mean ranks, with equal values tied.
    for (domain, rho) in [("mammals", 0.87283), ("birds", 0.56572), ("vehicles", 0.81932)] {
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
