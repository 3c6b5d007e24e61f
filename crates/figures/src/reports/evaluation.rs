//! The whole paper on one reasoner.

use induction::{LOW_ANSWER_MASS, Pair};
use studies::analysis::{AnswerCounts, Finding, Spread};
use studies::{Run, bundled};

use super::ratings::repeated_ratings;
use crate::paper::{Agreement, Hybrid, argument_cells};
use crate::{Cell, Report, Subject, Table, Target, cells, paper};

/// What goes into an evaluation's report.
pub struct Evaluation<'a> {
    pub subject: &'a Subject,
    pub pairs: &'a [Pair],
    pub findings: PairFindings,
    /// For a language model.
    pub run: Option<(&'a Run, AnswerCounts)>,
    /// Other models' runs, for Figure 3.
    pub peers: &'a [Subject],
    /// For Figures 2B and 2C: the SCM on people's similarities, and this model's own.
    pub representation: Option<(Subject, Hybrid, Agreement)>,
}

/// A reasoner's results on some pairs.
pub struct PairFindings {
    pub spreads: Vec<Spread>,
    pub findings: Vec<Finding>,
}

impl PairFindings {
    /// Figure 1 and the verdicts.
    pub fn report(&self, subject: &Subject, width: u32) -> Report {
        let (mut report, findings) = (Report::default(), &self.findings);
        report.figure(paper::figure1(subject, &self.spreads, findings, width));
        report.blocks.extend(paper::other_axis(subject, &self.spreads, paper::Span::Whole));
        if !findings.is_empty() {
            report.figure(paper::verdict_figure(subject, findings, width));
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
}

impl Evaluation<'_> {
    pub fn report(&self, width: u32) -> Report {
        let mut report = Report::default();
        if let Some((run, counts)) = &self.run {
            Self::describe_run(run, counts, &mut report);
        }
        report.heading("The phenomena");
        report.append(self.findings.report(self.subject, width));
        let figure2a = paper::figure2a(self.subject, width);
        if !figure2a.table.rows.is_empty() {
            report.heading("People's rankings");
            report.figure(figure2a);
            let others = self.peers.iter().filter(|peer| peer.name() != self.subject.name());
            report.figure(paper::figure3(&others.chain([self.subject]).collect::<Vec<_>>(), width));
            report.note("Table 1 and the ranked arguments are public, and may be in a newer model's training data.");
        }
        if let Some((scm, hybrid, agreement)) = &self.representation {
            report.heading("Representation against reasoning");
            report.figure(paper::figure2b(scm, std::slice::from_ref(hybrid), width));
            report.figure(paper::figure2c(Some(agreement), width));
            report.note("One model's similarities say nothing of another's. Only a model's own hidden states test the paper's claim within that model.");
        }
        report.heading("Every answer");
        report.table(self.scores());
        if let Some((_, counts)) = &self.run {
            report.append(repeated_ratings(counts));
        }
        report.table(self.preferences());
        report
    }

    fn describe_run(run: &Run, counts: &AnswerCounts, report: &mut Report) {
        let setup = &run.setup;
        let revision = setup.revision.as_ref().map(|revision| format!(" at revision {revision}")).unwrap_or_default();
        let address = setup.address.as_ref().map(|address| format!(" through {address}")).unwrap_or_default();
        let respondent = setup.answered_by.as_ref().map(|who| format!(", as {who}")).unwrap_or_default();
        let form = if setup.chat { "in chat form" } else { "as plain text" };
        report.text(format!(
            "{}{revision}{address} was asked {form} with the {} prompt, under the {} rule. It gave {} answers{respondent}.",
            setup.model,
            setup.prompt.name(),
            setup.rule,
            run.answers.len()
        ));
        if let Some(record) = run.answers.first() {
            let question = setup
                .prompt
                .ask_choice(&record.shown.first, record.shown.second.as_ref().unwrap_or(&record.shown.first));
            report.note(format!("The first prompt:\n{}", setup.exact_prompt(&question)));
        }
        let mut remarks = Vec::new();
        if let Some((mass, _)) = counts.answer_mass {
            remarks.push(format!(
                "The median answer mass, P(Yes) + P(No), is {mass:.3}; {} answers are flagged for a mass under {LOW_ANSWER_MASS}.",
                counts.low_answer_mass
            ));
        }
        if let all @ [note, ..] = &counts.without_strength[..] {
            remarks.push(format!("{} answers give no strength, for instance because {note}.", all.len()));
        }
        if let Some(bias) = counts.position_bias {
            let share = 100.0 * bias;
            remarks.push(format!(
                "It chose argument A in {share:.0}% of its readable replies; 50% would be no position bias."
            ));
        }
        if let unreadable @ 1.. = counts.without_choice {
            remarks.push(format!("{unreadable} replies name neither A nor B, and are missing."));
        }
        if let unasked @ 1.. = counts.unasked {
            remarks
                .push(format!("The run is unfinished: {unasked} questions have not been asked, and count as missing."));
        }
        if !remarks.is_empty() {
            report.text(remarks.join(" "));
        }
    }

    fn scores(&self) -> Table {
        let mut table = Table::new(
            "scores",
            "Each argument",
            &[
                ("premises", "Premises"),
                ("conclusion", "Conclusion"),
                ("strength", "Strength"),
                ("log_odds", "Log odds"),
                ("answer_mass", "Answer mass"),
                ("note", "Note"),
            ],
        );
        for argument in self.subject.responses.arguments() {
            let Some(score) = self.subject.responses.score(argument) else { continue };
            let scored =
                cells![score.strength(), score.log_odds(), score.answer_mass(), score.note().unwrap_or_default()];
            table.push_linked(
                [argument_cells(argument), scored].concat(),
                Target::argument(argument, &self.subject.shown),
            );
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
        let mut table = paper::pairs_table("preferences", "Each pair", &pairs, &self.subject.shown);
        table.add_columns(&[("from", "From"), ("preference", "Preference"), ("lead", "Lead"), ("outcome", "Outcome")]);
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
