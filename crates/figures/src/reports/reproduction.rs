//! The papers' numbers beside ours.

use induction::analysis::ranking_fit;
use induction::follow_up::FollowUp;
use induction::{CognitiveModel, Norms, Phenomenon, RankedSet, Responses, Scorer, bundled, model_label};

use crate::paper::Hybrid;
use crate::{Cell, Subject, Table, cells};

const COMPUTED: &str = "computed";
const PUBLISHED_ONLY: &str = "published only";

/// Every figure's values. `runs` are our own, for Figure 3; `hybrids` stand beside GPT-3's in Figure 2B.
pub fn reproduction(runs: &[Subject], hybrids: &[Hybrid]) -> Table {
    let mut table = Table::new(
        "reproduction",
        "The paper's values beside ours",
        &["Figure", "Quantity", "Paper", "Ours", "Status"],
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
    let (published, gpt3) = (bundled::published(), bundled::gpt3());
    let rows = || bundled::table1().iter().zip(&published.figure1);
    rows().for_each(|(classic, drawn)| {
        add("1", format!("people, {}", drawn.phenomenon), Some(drawn.people), Some(classic.share()), COMPUTED)
    });
    rows().for_each(|(classic, drawn)| {
        add(
            "1",
            format!("GPT-3 on Table 1, {}", drawn.phenomenon),
            Some(drawn.gpt3),
            gpt3.preference(&classic.pair).share,
            COMPUTED,
        )
    });
    rows().for_each(|(_, drawn)| {
        add("1", format!("GPT-3's median, {}", drawn.phenomenon), Some(drawn.median), None, COMPUTED)
    });
    let r = |responses: &Responses, set| ranking_fit(responses, set).pearson().map(|fit| fit.r);
    let scm =
        Scorer::new(Norms::Osherson.similarities()).responses(CognitiveModel::default(), bundled::classic_arguments());
    let sets = || RankedSet::ALL.iter().copied();
    sets()
        .for_each(|set| add("2A", format!("GPT-3, {set}"), Some(published.figure2a.on(set)), r(&gpt3, set), COMPUTED));
    sets().for_each(|set| {
        add("2B", format!("SCM on people's similarities, {set}"), Some(published.scm.on(set)), r(&scm, set), COMPUTED)
    });
    sets().for_each(|set| {
        add("2B", format!("SCM on GPT-3's similarities, {set}"), Some(published.figure2b.on(set)), None, COMPUTED)
    });
    for (hybrid, fit) in hybrids.iter().flat_map(|hybrid| hybrid.fits.iter().map(move |fit| (hybrid, fit))) {
        add(
            "2B",
            format!("SCM on {}'s similarities, {}", model_label(&hybrid.model), fit.set),
            None,
            Some(fit.correlation.r),
            &format!("computed from our record, α = {}", fit.alpha),
        );
    }
    published.figure2c.iter().for_each(|(domain, r)| {
        add("2C", format!("GPT-3's similarities, {}", domain.plural()), Some(*r), None, COMPUTED)
    });
    for (fit, set) in bundled::published_figure3().iter().flat_map(|fit| sets().map(move |set| (fit, set))) {
        let name = model_label(&fit.model);
        let ours = runs.iter().find(|run| run.name() == name).and_then(|run| r(&run.responses, set));
        add("3", format!("{name}, {set}"), Some(fit.on(set)), ours, "computed from our run, corrected");
    }
    table
}

/// The follow-up's results, computed from its bundled means.
pub fn reproduction_2024(study: &FollowUp) -> Table {
    let mut table =
        Table::new("reproduction-2024", "The 2024 follow-up", &["Experiment", "Quantity", "Ours", "Status"]);
    let people = study.people();
    table.push(cells!["1", "pairs", study.pairs.len(), COMPUTED]);
    for (&phenomenon, domain) in
        Phenomenon::ALL.iter().flat_map(|phenomenon| study.taxonomy.classes().map(move |domain| (phenomenon, domain)))
    {
        let (tally, cell) = (study.tally(&people, phenomenon, domain), format!("{phenomenon}, {}", domain.plural()));
        table.push(cells!["1", format!("people, pairs won, {cell}"), tally.won, COMPUTED]);
        table.push(cells!["1", format!("people, pairs lost, {cell}"), tally.lost, COMPUTED]);
        for lead in study.leads.iter().filter(|lead| lead.phenomenon == phenomenon && lead.domain == *domain) {
            table.push(cells![
                "1",
                format!("{}, pairs won less lost, {cell}", lead.model),
                Cell::number(f64::from(lead.lead), 0),
                PUBLISHED_ONLY
            ]);
        }
    }
    table.push(cells!["2", "arguments", study.arguments.len(), COMPUTED]);
    let leuven = study.restrict(Norms::Leuven.similarities());
    let scm =
        Scorer::new(&leuven).responses(CognitiveModel::default(), study.arguments.iter().map(|row| &row.argument));
    for summary in &study.groups {
        let group = summary.group.label();
        table.push(cells![
            "2",
            format!("SCM, Spearman, {group}"),
            Cell::number(study.fit(&scm, &summary.group).spearman().map(|fit| fit.r), 4),
            COMPUTED
        ]);
        table.push(cells![
            "2",
            format!("split-half reliability, {group}"),
            Cell::number(summary.split_half, 4),
            "computed by bundle"
        ]);
        summary.fits.iter().for_each(|(model, fit)| {
            table.push(cells!["2", format!("{model}, Spearman, {group}"), Cell::number(fit.r, 4), "computed by bundle"])
        });
    }
    table
}

/// What each bundled table is, whose it is and how it was derived.
pub fn provenance<'a>(more: impl IntoIterator<Item = &'a bundled::About>) -> Table {
    let mut table = Table::new("provenance", "Where the data comes from", &["What", "Whose", "How it was derived"]);
    let compiled_in: Vec<&'a bundled::About> = bundled::provenance();
    compiled_in
        .into_iter()
        .chain(more)
        .for_each(|about| table.push(cells![about.what.as_str(), about.whose.as_str(), about.how.as_str()]));
    table
}
