//! The whole paper on one reasoner.

use induction::analysis::{Finding, findings};
use induction::stats::median;
use induction::{Argument, LOW_ANSWER_MASS, Pair, Run, Score, Similarities, Taxonomy, bundled};

use crate::paper::{self, Hybrid, argument_cells};
use crate::{Cell, Report, Subject, Table, Target, cells};

/// What goes into an evaluation's report.
pub struct Evaluation<'a> {
    pub subject: &'a Subject,
    pub pairs: &'a [Pair],
    /// For a language model.
    pub run: Option<&'a Run>,
    /// Other models' runs, for Figure 3.
    pub peers: &'a [Subject],
    pub hybrids: &'a [Hybrid],
    /// The id and table of the similarities for Figure 2C.
    pub similarities: Option<(&'a str, &'a Similarities)>,
}

/// Figure 1 and the verdicts on some pairs.
pub fn pair_findings(subject: &Subject, pairs: &[Pair], taxonomy: &Taxonomy, width: u32) -> Report {
    let findings: Vec<Finding> = findings(&subject.responses, pairs, taxonomy);
    let mut report = Report::default();
    report.figure(paper::figure1(subject, pairs, &findings, width));
    if !findings.is_empty() {
        report.figure(paper::verdict_figure(subject, &findings, width));
        report.note(
            "Pairs share words, so each share is set beside 1,000 null reasoners that merely like some words. A model shows a phenomenon above \
             their range and reverses it below; it is not measurable when more than a fifth of the pairs are tied or missing. Nobody rated \
             the generated pairs: a win is agreement with the SCM's order. There is no score out of eleven, since the inclusion fallacy may \
             be no fit target and people showed no asymmetry.",
        );
        let by_class = findings.iter().filter(|finding| finding.class.is_some());
        report.table(paper::verdict_table(
            "verdicts-by-class",
            "Verdicts by class (the paper's selection favours reptiles)",
            by_class,
        ));
    }
    report
}

impl Evaluation<'_> {
    pub fn report(&self, width: u32) -> Report {
        let mut report = Report::default();
        if let Some(run) = self.run {
            self.describe_run(run, &mut report);
        }
        report.heading("The phenomena");
        report.append(pair_findings(self.subject, self.pairs, Taxonomy::leuven(), width));
        let figure2a = paper::figure2a(self.subject, width);
        if !figure2a.table.rows.is_empty() {
            report.heading("People's rankings");
            report.figure(figure2a);
            let others = self.peers.iter().filter(|peer| peer.name() != self.subject.name());
            report.figure(paper::figure3(&others.chain([self.subject]).collect::<Vec<_>>(), width));
            report.note("Table 1 and the ranked arguments are public, and may be in a newer model's training data.");
        }
        if !self.hybrids.is_empty() {
            report.heading("Representation against reasoning");
            report.figure(paper::figure2b(self.hybrids, width));
            report.figure(paper::figure2c(self.similarities, width));
            report.note("One model's similarities say nothing of another's. Only a model's own hidden states test the paper's claim within that model.");
        }
        report.heading("Every answer");
        report.table(self.scores());
        report.table(self.preferences());
        report
    }

    fn describe_run(&self, run: &Run, report: &mut Report) {
        let setup = &run.setup;
        let revision = setup.revision.as_ref().map(|revision| format!(" at revision {revision}")).unwrap_or_default();
        let address = setup.address.as_ref().map(|address| format!(" through {address}")).unwrap_or_default();
        let form = if setup.chat { "in chat form" } else { "as plain text" };
        report.text(format!(
            "{}{revision}{address} was asked {form} with the {} prompt, under the {} rule. It gave {} answers.",
            setup.model,
            setup.prompt.name(),
            setup.rule,
            run.answers.len()
        ));
        if let Some(record) = run.answers.first() {
            let question =
                setup.prompt.ask_choice(&record.argument, record.against.as_ref().unwrap_or(&record.argument));
            report.note(format!("The first prompt:\n{}", setup.exact_prompt(&question)));
        }
        let scores: Vec<Score> = run
            .answers
            .iter()
            .filter(|record| record.against.is_none())
            .map(|record| record.answer.score(setup.prompt.reading()))
            .collect();
        let mut remarks = Vec::new();
        if let Some(mass) = median(scores.iter().filter_map(Score::answer_mass)) {
            let low = scores.iter().filter_map(Score::answer_mass).filter(|&mass| mass < LOW_ANSWER_MASS).count();
            remarks.push(format!("The median answer mass, P(Yes) + P(No), is {mass:.3}; {low} answers are flagged for a mass under {LOW_ANSWER_MASS}."));
        }
        let without_strength: Vec<&Score> = scores.iter().filter(|score| score.strength().is_none()).collect();
        remarks.extend(
            without_strength.first().and_then(|score| score.note()).map(|note| {
                format!("{} answers give no strength, for instance because {note}.", without_strength.len())
            }),
        );
        remarks.extend(run.position_bias().map(|bias| {
            format!(
                "It chose argument A in {:.0}% of its readable replies; 50% would be no position bias.",
                100.0 * bias
            )
        }));
        let unreadable = run
            .answers
            .iter()
            .filter(|record| record.against.is_some() && record.answer.chose_first().is_none())
            .count();
        remarks
            .extend((unreadable > 0).then(|| format!("{unreadable} replies name neither A nor B, and are missing.")));
        let unasked = run.remaining().len();
        remarks.extend(
            (unasked > 0).then(|| {
                format!("The run is unfinished: {unasked} questions have not been asked, and count as missing.")
            }),
        );
        if !remarks.is_empty() {
            report.text(remarks.join(" "));
        }
    }

    fn scores(&self) -> Table {
        let mut table = Table::new(
            "scores",
            "Each argument",
            &["Premises", "Conclusion", "Strength", "Log odds", "Answer mass", "Note"],
        );
        let row = |argument: &Argument, score: &Score| {
            [
                argument_cells(argument),
                cells![score.strength(), score.log_odds(), score.answer_mass(), score.note().unwrap_or_default()],
            ]
            .concat()
        };
        for (argument, score) in self
            .subject
            .responses
            .arguments()
            .into_iter()
            .filter_map(|argument| Some((argument, self.subject.responses.score(argument)?)))
        {
            table.push_linked(row(argument, score), Target::argument(argument, self.subject.source()));
        }
        table
    }

    fn preferences(&self) -> Table {
        let classic = bundled::table1()
            .iter()
            .map(|classic| &classic.pair)
            .filter(|pair| self.subject.responses.preference(pair).share.is_some());
        let classic_count = classic.clone().count();
        let pairs: Vec<Pair> = classic.chain(self.pairs).cloned().collect();
        let mut table = paper::pairs_table("preferences", "Each pair", &pairs, self.subject.source());
        table.columns.extend(["From", "Preference", "Lead", "Outcome"].map(str::to_owned));
        for (at, (row, pair)) in table.rows.iter_mut().zip(&pairs).enumerate() {
            let preference = self.subject.responses.preference(pair);
            let lead = Cell::number(Some(preference.lead[0]).filter(|&least| least == preference.lead[1]), 3);
            row.cells.extend(cells![
                if at < classic_count { "table 1" } else { "stimuli" },
                preference.share,
                lead,
                preference.outcome().name()
            ]);
        }
        table
    }
}
