//! Every recorded model beside people, the SCM and GPT-3.

use induction::digits::rounded;
use induction::{Phenomenon, Prompt, model_label};
use studies::analysis::{BestAccount, Catalogue, Design, Finding, RecordedRun, Verdict, Votes};
use studies::stimuli::ClassicPair;
use studies::{RankedSet, bundled};

use super::explanation::conclusion;
use crate::ids::{ReasonerId, TableId};
use crate::paper::{estimate, range};
use crate::{Cell, Column, Report, Subject, Table, Target, View, ViewName, cells};

/// A run's summary, with its results on Table 1 and the ranked arguments.
pub struct Recorded<'a> {
    pub run: &'a RecordedRun,
    pub subject: Subject,
}

fn evaluation_of(subject: &Subject) -> Target {
    Target::View(subject.view(ViewName::Evaluation))
}

fn uses_paper_prompt(recorded: &&Recorded) -> bool {
    recorded.run.classic.setup.prompt == Prompt::default()
}

fn ranking_cells(subject: &Subject) -> Vec<Cell> {
    RankedSet::ALL.iter().map(|&set| estimate(subject.rankings.on(set).pearson())).collect()
}

/// A range of shares for a narrow cell: ".38–.63".
fn tight(interval: induction::stats::Interval) -> String {
    format!("{:.2}\u{2060}–\u{2060}{:.2}", interval.low, interval.high).replace("0.", ".")
}

/// "shows 0.81 (.38–.63)".
fn verdict_cell(finding: Option<&Finding>) -> Cell {
    let Some(finding) = finding else { return Cell::Empty };
    let grounds = match finding.tally.share_won().zip(finding.null_range) {
        Some((share, null)) if finding.verdict() != Verdict::NotMeasurable => format!("{share:.2} ({})", tight(null)),
        _ => String::new(),
    };
    Cell::Verdict(finding.verdict(), grounds)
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

fn phenomena_table(name: &str, title: &str, first_column: (&str, &str)) -> Table {
    let mut table = Table::new(name, title, &[first_column]);
    for (design, phenomenon) in tests() {
        let key = phenomenon.name().replace("nonm", "non-m").replace("onotonicity", "onot").replace('-', "_");
        let heading = phenomenon.title().replace("onotonicity", "onot.");
        table.columns.push(match design {
            Design::Paper => Column::new(&key, &heading),
            Design::Crossed => Column::new(&format!("{key}_crossed"), &format!("{heading}, crossed")),
        });
    }
    table
}

/// A row with a cell for each phenomenon that Table 1 has.
fn table1_row(label: &str, cell: impl Fn(&ClassicPair) -> Option<Cell>) -> Vec<Cell> {
    let of_test = |(design, phenomenon)| cell(bundled::classic_pair(phenomenon).filter(|_| design == Design::Paper)?);
    std::iter::once(label.into()).chain(tests().map(|test| of_test(test).into())).collect()
}

/// The table's gist, for a reader who cannot see all of it at once.
fn headline(runs: &[&Recorded]) -> String {
    let showing = |design, phenomenon| {
        let findings = runs.iter().filter_map(|recorded| finding_of(recorded.run, (design, phenomenon)));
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

/// `baselines` are the SCM on Osherson's similarities, the SCM on the Leuven features, and GPT-3.
pub fn models(
    catalogue: &Catalogue,
    recorded: &[Recorded],
    baselines: &[Subject; 3],
    votes: &[(Phenomenon, Votes)],
) -> Report {
    let [scm, on_features, gpt3] = baselines;
    let published = bundled::published();
    let columns = [
        ("reasoner", "Reasoner"),
        ("its_answers_specific", "Its answers, specific"),
        ("its_answers_general", "Its answers, general"),
        ("scm_on_its_similarities_specific", "SCM on its similarities, specific"),
        ("scm_on_its_similarities_general", "SCM on its similarities, general"),
        ("answer_mass", "Answer mass"),
    ];
    let mut fits = Table::new("model-fits", "Correlation with people's rankings, with 95% intervals", &columns);
    let mut phenomena = phenomena_table(
        "model-phenomena",
        "The phenomena: verdict and share won, with (the range of chance) or [a 95% interval]",
        ("reasoner", "Reasoner"),
    );
    let blanks = |count| vec![Cell::Empty; count];
    fits.push_linked(
        [cells!["People (published)"], blanks(2), ranking_cells(scm), blanks(1)].concat(),
        evaluation_of(scm),
    );
    fits.push_linked([cells!["SCM (computed)"], ranking_cells(scm), blanks(3)].concat(), evaluation_of(scm));
    let hybrid = |&set: &RankedSet| {
        Cell::Estimate(published.figure2b.on(set), format!("published, α = {}", published.figure2b_alpha))
    };
    let hybrids = RankedSet::ALL.iter().map(hybrid).collect();
    fits.push_linked(
        [cells!["GPT-3 (the authors' record)"], ranking_cells(gpt3), hybrids, blanks(1)].concat(),
        evaluation_of(gpt3),
    );

    phenomena.push(table1_row("People, Table 1 (published)", |classic| {
        let (_, votes) = votes.iter().find(|(phenomenon, _)| *phenomenon == classic.phenomenon())?;
        Some(Cell::Verdict(votes.verdict(), format!("{:.2} [{}]", votes.share(), tight(votes.interval))))
    }));
    let scm_row = table1_row("SCM, Table 1 (computed)", |classic| {
        Some(format!("prefers {:.3}", on_features.responses.preference(&classic.pair).share?).into())
    });
    phenomena.push_linked(scm_row, evaluation_of(on_features));
    let gpt3_row = table1_row("GPT-3 (published)", |classic| {
        let violin = published.figure1.iter().find(|violin| violin.phenomenon == classic.phenomenon())?;
        Some(format!("median {:.2}", violin.median).into())
    });
    phenomena.push_linked(gpt3_row, evaluation_of(gpt3));

    let hybrid_cells = |model: &str| {
        let representation = catalogue.representations.iter().find(|recorded| recorded.model == model);
        let cell = |&set: &RankedSet| {
            let fit = representation?.hybrids.iter().find(|fit| fit.set == set)?;
            Some(Cell::Estimate(fit.correlation.r, format!("shuffled {}", range(fit.shuffled))))
        };
        RankedSet::ALL.iter().map(cell).map(Cell::from).collect()
    };
    let runs: Vec<&Recorded> = recorded.iter().filter(uses_paper_prompt).collect();
    for Recorded { run, subject } in &runs {
        let name = cells![subject.responses.reasoner.with_origin()];
        let mass = cells![run.summary.answer_mass.map(|(median, spread)| Cell::Estimate(median, range(spread)))];
        let row = [name.clone(), ranking_cells(subject), hybrid_cells(&run.classic.setup.model), mass];
        fits.push_linked(row.concat(), evaluation_of(subject));
        let verdicts = tests().map(|test| verdict_cell(finding_of(run, test))).collect();
        phenomena.push_linked([name, verdicts].concat(), evaluation_of(subject));
    }
    for alone in &catalogue.representations {
        if catalogue.runs.iter().all(|run| run.classic.setup.model != alone.model) {
            let name = cells![format!("{} (recorded)", model_label(&alone.model))];
            let scatter = View::of_source(ViewName::Hybrid, TableId::Recorded(alone.id.clone()));
            fits.push_linked([name, blanks(2), hybrid_cells(&alone.model), blanks(1)].concat(), Target::View(scatter));
        }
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
pub fn prompts(runs: &[Recorded]) -> Report {
    let mut report = Report::default();
    let mut models: Vec<&str> = runs.iter().map(|recorded| recorded.run.classic.setup.model.as_str()).collect();
    models.sort_unstable();
    models.dedup();
    let mut table =
        phenomena_table("prompts", "The same model under different prompts", ("model_and_prompt", "Model and prompt"));
    table.add_columns(&[
        ("rankings_specific", "Rankings, specific"),
        ("rankings_general", "Rankings, general"),
        ("unreadable_answers", "Unreadable answers"),
        ("chose_a", "Chose A"),
    ]);
    for model in models {
        let mut own: Vec<&Recorded> =
            runs.iter().filter(|recorded| recorded.run.classic.setup.model == model).collect();
        own.sort_by_key(|run| !uses_paper_prompt(run));
        if own.len() < 2 {
            continue;
        }
        let verdicts = |test| {
            own.iter()
                .filter_map(move |recorded| Some(finding_of(recorded.run, test)?.verdict()))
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
        for Recorded { run, subject } in &own {
            let (setup, summary) = (&run.classic.setup, &run.summary);
            let name = cells![format!("{}, {}", model_label(model), setup.prompt.name())];
            let rest =
                cells![format!("{} of {}", summary.unusable, summary.asked), Cell::number(summary.position_bias, 2)];
            table.push_linked(
                [name, tests().map(|test| verdict_cell(finding_of(run, test))).collect(), ranking_cells(subject), rest]
                    .concat(),
                evaluation_of(subject),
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
        &[
            ("reasoner", "Reasoner"),
            ("finding", "Finding"),
            ("best_cognitive_model", "Best cognitive model"),
            ("best_baseline", "Best baseline"),
        ],
    );
    for (run, model) in catalogue.runs.iter().filter_map(|run| Some((run, run.summary.best_model.as_ref()?))) {
        let baseline = run.summary.best_baseline.as_ref();
        let cell = |account: &BestAccount| {
            format!("{}: {} ({})", account.name, rounded(account.r_squared, 2), range(account.interval))
        };
        table.push_linked(
            cells![run.classic.setup.label(), conclusion(model, baseline), cell(model), baseline.map(cell)],
            Target::View(View::of(ViewName::Explanation, ReasonerId::Recorded(run.id.clone()))),
        );
    }
    table.into()
}
