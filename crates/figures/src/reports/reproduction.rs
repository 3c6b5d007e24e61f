//! The papers' numbers beside ours.

use induction::stats::Correlation;
use induction::stored::About;
use induction::{Model, model_label};
use studies::{Measure, RankedSet, bundled};

use super::StudyResults;
use super::study::correlation;
use crate::paper::Hybrid;
use crate::{Cell, Subject, Table, cells};

const COMPUTED: &str = "computed";
const PUBLISHED_ONLY: &str = "published only";

/// Every figure's values. `runs` are our own, for Figure 3; `hybrids` stand beside GPT-3's in Figure 2B.
pub fn reproduction([scm, gpt3]: [&Subject; 2], runs: &[Subject], hybrids: &[Hybrid]) -> Table {
    let mut table = Table::new(
        "reproduction",
        "The paper's values beside ours",
        &[("figure", "Figure"), ("quantity", "Quantity"), ("paper", "Paper"), ("ours", "Ours"), ("status", "Status")],
    );
    let mut add = |figure: &str, quantity: String, paper: Option<f64>, ours: Option<f64>, status: &str| {
        table.push(cells![
            figure,
            quantity,
            Cell::number(paper, 2),
            Cell::number(ours, 4),
            if ours.is_some() { status } else { PUBLISHED_ONLY }
        ]);
    };
    let published = bundled::published();
    let rows = || published.figure1.iter().map(|drawn| (drawn, bundled::classic_pair(drawn.phenomenon)));
    for (drawn, classic) in rows() {
        add("1", format!("people, {}", drawn.phenomenon), Some(drawn.people), classic.map(|row| row.share()), COMPUTED);
    }
    for (drawn, classic) in rows() {
        let ours = classic.and_then(|row| gpt3.responses.preference(&row.pair).share);
        add("1", format!("GPT-3 on Table 1, {}", drawn.phenomenon), Some(drawn.gpt3), ours, COMPUTED);
    }
    for drawn in &published.figure1 {
        add("1", format!("GPT-3's median, {}", drawn.phenomenon), Some(drawn.median), None, COMPUTED);
    }
    let r = |subject: Option<&Subject>, set| Some(subject?.rankings.on(set).pearson()?.r);
    for (figure, whose, theirs, ours) in [
        ("2A", "GPT-3", &published.figure2a, Some(gpt3)),
        ("2B", "SCM on people's similarities", &published.scm, Some(scm)),
        ("2B", "SCM on GPT-3's similarities", &published.figure2b, None),
    ] {
        for &set in RankedSet::ALL {
            add(figure, format!("{whose}, {set}"), Some(theirs.on(set)), r(ours, set), COMPUTED);
        }
    }
    for hybrid in hybrids {
        for fit in &hybrid.fits {
            let quantity = format!("SCM on {}'s similarities, {}", model_label(&hybrid.model), fit.set);
            add("2B", quantity, None, Some(fit.correlation.r), &format!("computed from our record, α = {}", fit.alpha));
        }
    }
    for (domain, r) in &published.figure2c {
        add("2C", format!("GPT-3's similarities, {}", domain.plural()), Some(*r), None, COMPUTED);
    }
    for fit in bundled::published_figure3() {
        let name = model_label(&fit.model);
        for &set in RankedSet::ALL {
            let ours = r(runs.iter().find(|run| run.name() == name), set);
            add("3", format!("{name}, {set}"), Some(fit.on(set)), ours, "computed from our run, corrected");
        }
    }
    table
}

impl StudyResults<'_> {
    /// The study's results, computed from its means. Its first reasoner must be the SCM.
    pub fn reproduction(&self) -> Table {
        const DERIVED: &str = "computed by bundle";
        let columns = [("experiment", "Experiment"), ("quantity", "Quantity"), ("ours", "Ours"), ("status", "Status")];
        let mut table = Table::new(&format!("reproduction-{}", self.study.name), &self.study.title, &columns);
        for (parts, things) in [(&self.choices, "pairs"), (&self.ratings, "arguments")] {
            let count: usize = parts.iter().map(|results| results.part.observations.items.len()).sum();
            if let Some(first) = parts.first() {
                table.push(cells![&*first.part.experiment, things, count, COMPUTED]);
            }
            for results in parts {
                let (part, scm) = (results.part, results.reasoners.first().and_then(|&(_, measure)| measure));
                let mut add = |quantity: &str, value: Cell, status: &str| {
                    table.push(cells![&*part.experiment, format!("{quantity}, {}", part.name), value, status]);
                };
                if results.people.total() > 0 {
                    add("people, pairs won", results.people.won.into(), COMPUTED);
                    add("people, pairs lost", results.people.lost.into(), COMPUTED);
                } else {
                    add("SCM, Spearman", Cell::number(correlation(scm).map(|fit| fit.r), 4), COMPUTED);
                }
                if let Some(reliability) = part.observations.given_split_half {
                    add("split-half reliability", Cell::number(reliability, 4), DERIVED);
                }
                for published in &part.published {
                    let model = &published.model;
                    match published.measure {
                        Measure::Fit(fit) => add(&format!("{model}, Spearman"), Cell::number(fit.r, 4), DERIVED),
                        Measure::Lead { lead, .. } => add(
                            &format!("{model}, pairs won less lost"),
                            Cell::number(f64::from(lead), 0),
                            PUBLISHED_ONLY,
                        ),
                    }
                }
            }
        }
        table
    }
}

/// What each cognitive model declares.
pub fn formulae() -> Table {
    let columns = [
        ("model", "Model"),
        ("strength", "Strength"),
        ("parameters", "Parameters"),
        ("classes", "Needs classes"),
        ("negative_premises", "Reads negative premises"),
        ("property", "Reads the property"),
    ];
    let mut table = Table::new("formulae", "The cognitive models", &columns);
    for model in Model::ALL {
        let declared = model.declaration();
        let mut parameters = Vec::new();
        for parameter in declared.parameters {
            let ([low, high], default) = (parameter.range, parameter.default);
            parameters.push(format!(
                "{}, {}: from {low} to {high}, and {default} by default.",
                parameter.symbol, parameter.meaning
            ));
        }
        let name = format!("{} ({model})", declared.label);
        let [classes, negatives, property] =
            [declared.needs_classes, declared.reads.negative_premises, declared.reads.property]
                .map(|is_so| if is_so { "yes" } else { "no" });
        table.push(cells![
            name,
            declared.formula,
            (!parameters.is_empty()).then(|| parameters.join(" ")),
            classes,
            negatives,
            property
        ]);
    }
    table
}

/// What each bundled table is, whose it is and how it was derived.
pub fn provenance<'a>(more: impl IntoIterator<Item = &'a About>) -> Table {
    let mut table = Table::new(
        "provenance",
        "Where the data comes from",
        &[("what", "What"), ("whose", "Whose"), ("how_it_was_derived", "How it was derived")],
    );
    let compiled_in: Vec<&'a About> = bundled::provenance();
    compiled_in
        .into_iter()
        .chain(more)
        .for_each(|about| table.push(cells![about.what.as_str(), about.whose.as_str(), about.how.as_str()]));
    table
}

/// How well the `everyday` source's estimates predict each domain's ratings.
pub fn accuracy(domains: &[induction::everyday::Accuracy], means: [f64; 3]) -> Table {
    let columns = [
        ("domain", "Domain"),
        ("item_left_out", "A new word in a rated class"),
        ("without_traits", "The same, without traits"),
        ("domain_left_out", "A class with no ratings"),
    ];
    let mut table = Table::new("accuracy", "Rank correlation of the estimates with people's ratings", &columns);
    let rows =
        domains.iter().map(|one| (one.domain.plural(), [one.item_left_out, one.without_traits, one.domain_left_out]));
    for (name, values) in [("mean".to_owned(), means)].into_iter().chain(rows) {
        table.push(
            [Cell::Text(induction::capitalise(&name))]
                .into_iter()
                .chain(values.map(|value| Cell::number(value, 2)))
                .collect(),
        );
    }
    table
}

/// Each set of arguments, with the SCM's fit on `everyday` and on `leuven`.
pub fn fit_to_inductions(fits: &[(String, [Option<Correlation>; 2])]) -> Table {
    let title = "The SCM's correlation with people's inductions (Pearson's for 1990, Spearman's for 2024)";
    let columns = [("arguments", "Arguments"), ("everyday", "On everyday"), ("leuven", "On the Leuven ratings alone")];
    let mut table = Table::new("accuracy-of-inductions", title, &columns);
    for (name, fits) in fits {
        let mut cells = vec![Cell::Text(name.clone())];
        cells.extend(fits.map(|fit| Cell::number(fit.map(|fit| fit.r), 2)));
        table.push(cells);
    }
    table
}

/// The table of features against the Leuven norms.
pub fn agreement(domains: &[induction::features::Agreement]) -> Table {
    let columns = [
        ("domain", "Domain"),
        ("with_feature_norms", "With people's features"),
        ("with_ratings", "With people's ratings"),
    ];
    let mut table =
        Table::new("agreement", "Correlation of the model-labelled features' cosines with the Leuven norms", &columns);
    for one in domains {
        let [features, ratings] = [one.with_feature_norms, one.with_ratings].map(|r| Cell::number(r, 2));
        table.push(cells![induction::capitalise(&one.domain.plural()), features, ratings]);
    }
    table
}
