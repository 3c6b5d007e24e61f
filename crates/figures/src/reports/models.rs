//! Every recorded model beside people, the SCM and GPT-3.

use induction::analysis::{Catalogue, Design, Finding, RecordedRun, Verdict, ranking_fit};
use induction::stats::{exact_interval, sign_test};
use induction::stimuli::VOTERS;
use induction::{
    CognitiveModel, Norms, Origin, Phenomenon, Prompt, RankedSet, Responses, Scorer, bundled, model_label,
};

use super::explanation::conclusion;
use crate::paper::{range, with_interval};
use crate::table::rounded;
use crate::{Cell, Report, Table, Target, View, ViewName, cells};

fn evaluation_of(id: &str) -> Target {
    Target::View(View::of(ViewName::Evaluation, id))
}

fn uses_paper_prompt(run: &&RecordedRun) -> bool {
    run.classic.setup.prompt == Prompt::default()
}

fn ranking_cells(responses: &Responses) -> Vec<Cell> {
    RankedSet::ALL.iter().map(|&set| ranking_fit(responses, set).pearson().map(with_interval).into()).collect()
}

/// A range of shares for a narrow cell: ".38–.63".
fn tight(interval: induction::stats::Interval) -> String {
    format!("{:.2}\u{2060}–\u{2060}{:.2}", interval.low, interval.high).replace("0.", ".")
}

/// "shows 0.81 (.38–.63)".
fn verdict_cell(finding: Option<&Finding>) -> Cell {
    let text = |finding: &Finding| match finding.tally.share_won().zip(finding.null_range) {
        Some((share, null)) if finding.verdict() != Verdict::NotMeasurable => {
            format!("{} {share:.2} ({})", finding.verdict(), tight(null))
        }
        _ => finding.verdict().to_string(),
    };
    finding.map(text).into()
}

/// The eleven phenomena, then the crossed test of each kind of diversity.
fn tests() -> impl Iterator<Item = (Design, Phenomenon)> {
    let crossed =
        [Phenomenon::DiversityGeneral, Phenomenon::DiversitySpecific].map(|phenomenon| (Design::Crossed, phenomenon));
    Phenomenon::ALL.iter().map(|&phenomenon| (Design::Paper, phenomenon)).chain(crossed)
}

fn finding_of(run: &RecordedRun, (design, phenomenon): (Design, Phenomenon)) -> Option<&Finding> {
    run.summary.findings.iter().find(|finding| finding.design == design && finding.phenomenon == Some(phenomenon))
}

fn test_title((design, phenomenon): (Design, Phenomenon)) -> String {
    format!(
        "{}{}",
        phenomenon.title().replace("onotonicity", "onot."),
        if design == Design::Crossed { ", crossed" } else { "" }
    )
}

fn phenomena_table(name: &str, title: &str, first_column: &str) -> Table {
    let mut table = Table::new(name, title, &[first_column]);
    table.columns.extend(tests().map(test_title));
    table
}

/// The table's gist, for a reader who cannot see all of it at once.
fn headline(runs: &[&RecordedRun]) -> String {
    let showing = |design, phenomenon| {
        let findings = runs.iter().filter_map(|run| finding_of(run, (design, phenomenon)));
        match findings.filter(|finding| finding.verdict() == Verdict::Shows).count() {
            0 => "none".to_owned(),
            count => count.to_string(),
        }
    };
    format!(
        "Of the {} recorded models, similarity shows in {} and typicality in {}. On the stricter crossed test, diversity shows in {} for general conclusions and in {} for specific ones.",
        runs.len(),
        showing(Design::Paper, Phenomenon::Similarity),
        showing(Design::Paper, Phenomenon::Typicality),
        showing(Design::Crossed, Phenomenon::DiversityGeneral),
        showing(Design::Crossed, Phenomenon::DiversitySpecific),
    )
}

pub fn models(catalogue: &Catalogue) -> Report {
    let scm =
        Scorer::new(Norms::Osherson.similarities()).responses(CognitiveModel::default(), bundled::classic_arguments());
    let published = bundled::published();
    let columns = [
        "Reasoner",
        "Its answers, specific",
        "Its answers, general",
        "SCM on its similarities, specific",
        "SCM on its similarities, general",
        "Answer mass",
    ];
    let mut fits = Table::new("model-fits", "Correlation with people's rankings, with 95% intervals", &columns);
    let mut phenomena = phenomena_table(
        "model-phenomena",
        "The phenomena: verdict and share won, with (the range of chance) or [a 95% interval]",
        "Reasoner",
    );
    let with_classic = |label: &str, cell: &dyn Fn(usize) -> String| {
        [cells![label], (0..Phenomenon::ALL.len()).map(|row| cell(row).into()).collect(), vec![Cell::Empty; 2]].concat()
    };

    fits.push_linked(
        [cells!["People (published)"], vec![Cell::Empty; 2], ranking_cells(&scm), vec![Cell::Empty]].concat(),
        evaluation_of("scm:osherson"),
    );
    phenomena.push(with_classic("People, Table 1 (published)", &|row| {
        let votes = bundled::table1()[row].votes;
        let verdict = if sign_test(votes, VOTERS - votes) < 0.05 { Verdict::Shows } else { Verdict::Unclear };
        format!("{verdict} {:.2} [{}]", bundled::table1()[row].share(), tight(exact_interval(votes, VOTERS)))
    }));
    fits.push_linked(
        [cells!["SCM (computed)"], ranking_cells(&scm), vec![Cell::Empty; 3]].concat(),
        evaluation_of("scm:osherson"),
    );
    let on_features =
        Scorer::new(Norms::LeuvenFeatures.similarities()).responses_with_table1(CognitiveModel::default(), []);
    let scm_row = with_classic("SCM, Table 1 (computed)", &|row| {
        on_features
            .preference(&bundled::table1()[row].pair)
            .share
            .map(|share| format!("prefers {share:.3}"))
            .unwrap_or_default()
    });
    phenomena.push_linked(scm_row, evaluation_of("scm:leuven-features"));
    let hybrid = RankedSet::ALL
        .iter()
        .map(|&set| {
            format!("{} (published, α = {})", rounded(published.figure2b.on(set), 2), published.figure2b_alpha).into()
        })
        .collect();
    fits.push_linked(
        [cells!["GPT-3 (the authors' record)"], ranking_cells(&bundled::gpt3()), hybrid, vec![Cell::Empty]].concat(),
        evaluation_of("gpt-3"),
    );
    phenomena.push_linked(
        with_classic("GPT-3 (published)", &|row| format!("median {:.2}", published.figure1[row].median)),
        evaluation_of("gpt-3"),
    );

    let hybrid_cells = |model: &str| {
        let hybrids = catalogue
            .representations
            .iter()
            .find(|recorded| recorded.model == model)
            .map_or(&[][..], |recorded| &recorded.hybrids);
        let cell = |&set: &RankedSet| {
            hybrids
                .iter()
                .find(|fit| fit.set == set)
                .map(|fit| format!("{} (shuffled {})", rounded(fit.correlation.r, 2), range(fit.shuffled)))
                .into()
        };
        RankedSet::ALL.iter().map(cell).collect::<Vec<Cell>>()
    };
    let runs: Vec<&RecordedRun> = catalogue.runs.iter().filter(uses_paper_prompt).collect();
    for run in &runs {
        let responses = run.classic.responses(Origin::Recorded);
        let name = cells![responses.reasoner.with_origin()];
        let mass = run.summary.answer_mass.map(|(median, spread)| format!("{median:.2} ({})", range(spread)));
        fits.push_linked(
            [name.clone(), ranking_cells(&responses), hybrid_cells(&run.classic.setup.model), cells![mass]].concat(),
            evaluation_of(&run.id),
        );
        phenomena.push_linked(
            [name, tests().map(|test| verdict_cell(finding_of(run, test))).collect()].concat(),
            evaluation_of(&run.id),
        );
    }
    for recorded in catalogue
        .representations
        .iter()
        .filter(|recorded| catalogue.runs.iter().all(|run| run.classic.setup.model != recorded.model))
    {
        let row = [
            cells![format!("{} (recorded)", model_label(&recorded.model))],
            vec![Cell::Empty; 2],
            hybrid_cells(&recorded.model),
            vec![Cell::Empty],
        ];
        fits.push_linked(row.concat(), Target::View(View::of(ViewName::Hybrid, &recorded.id)));
    }
    let mut report = Report::default();
    report.text(headline(&runs));
    report.table(phenomena);
    report.note("People voted on one pair for each phenomenon. Models are judged on 100 generated pairs, and chance is what a reasoner would win by merely liking some words. In the 100 crossed sets each word stands on both sides, so such likings cancel. The SCM chose the pairs, so it is shown on Table 1 alone.");
    report.table(fits);
    report.note("Answer mass is P(Yes) + P(No): its median, and its central 95%. When it is small, the model was about to say something else.");
    report
}

/// How far each model's verdicts depend on the prompt.
pub fn prompts(runs: &[RecordedRun]) -> Report {
    let mut report = Report::default();
    let mut models: Vec<&str> = runs.iter().map(|run| run.classic.setup.model.as_str()).collect();
    models.sort_unstable();
    models.dedup();
    let mut table = phenomena_table("prompts", "The same model under different prompts", "Model and prompt");
    table
        .columns
        .extend(["Rankings, specific", "Rankings, general", "Unreadable answers", "Chose A"].map(str::to_owned));
    for model in models {
        let mut own: Vec<&RecordedRun> = runs.iter().filter(|run| run.classic.setup.model == model).collect();
        own.sort_by_key(|run| !uses_paper_prompt(run));
        if own.len() < 2 {
            continue;
        }
        let verdicts = |test| {
            own.iter()
                .filter_map(move |run| Some(finding_of(run, test)?.verdict()))
                .filter(|&verdict| verdict != Verdict::NotMeasurable)
                .collect::<std::collections::BTreeSet<_>>()
        };
        let measured = tests().filter(|&test| !verdicts(test).is_empty()).count();
        let varying = tests().filter(|&test| verdicts(test).len() > 1).count();
        let flipping = tests()
            .filter(|&test| verdicts(test).contains(&Verdict::Shows) && verdicts(test).contains(&Verdict::Reverses))
            .count();
        report.text(format!(
            "Across {} prompts, {}'s verdict changes in {varying} of {measured} measurable tests. In {flipping}, one prompt shows what another reverses.",
            own.len(),
            model_label(model)
        ));
        for run in &own {
            let (setup, summary) = (&run.classic.setup, &run.summary);
            let name = cells![format!("{}, {}", model_label(model), setup.prompt.name())];
            let rest =
                cells![format!("{} of {}", summary.unusable, summary.asked), Cell::number(summary.position_bias, 2)];
            table.push_linked(
                [
                    name,
                    tests().map(|test| verdict_cell(finding_of(run, test))).collect(),
                    ranking_cells(&run.classic.responses(Origin::Recorded)),
                    rest,
                ]
                .concat(),
                evaluation_of(&run.id),
            );
        }
    }
    report.table(table);
    report
}

/// The best cognitive model and the best baseline for each recorded model.
pub fn accounts(catalogue: &Catalogue) -> Report {
    let mut table = Table::new(
        "accounts",
        "What explains each model on 300 random arguments (held-out R², with 95% intervals)",
        &["Reasoner", "Finding", "Best cognitive model", "Best baseline"],
    );
    for (run, model) in catalogue.runs.iter().filter_map(|run| Some((run, run.summary.best_model.as_ref()?))) {
        let baseline = run.summary.best_baseline.as_ref();
        let cell = |account: &induction::analysis::BestAccount| {
            format!("{}: {} ({})", account.name, rounded(account.r_squared, 2), range(account.interval))
        };
        table.push_linked(
            cells![run.classic.setup.label(), conclusion(model, baseline), cell(model), baseline.map(cell)],
            Target::View(View::of(ViewName::Explanation, &run.id)),
        );
    }
    table.into()
}
