//! The whole paper, or a file of pairs, on one reasoner.

use figures::reports::Evaluation;
use figures::{Report, Subject, View, ViewName, reports};
use induction::{Argument, Model, Norms, Pair};
use studies::analysis::{AnswerCounts, RecordedRun};
use studies::{Run, Stimuli};

use super::groups::wins_by_label;
use super::paper::{hybrid, pair_findings, with_subjects};
use super::reasoner_in;
use crate::ids::{ReasonerId, SourceId, StudyId, TableId};
use crate::remarks::what_is_ignored;
use crate::subjects::{Asked, only_phenomena};
use crate::{Stop, Workbench};

/// Says how many of the arguments have no strength, why one has none, and how many are estimated.
pub(super) fn warn_of_unscored(report: &mut Report, subject: &Subject, arguments: &[&Argument]) {
    if subject.estimated > 0 {
        report.warning(format!(
            "{}: {} of the arguments reach beyond what people rated, so their strengths are estimated.",
            subject.name(),
            subject.estimated
        ));
    }
    let scores = arguments.iter().filter_map(|argument| subject.responses.score(argument));
    let mut unscored = scores.filter(|score| score.strength().is_none());
    if let Some(reason) = unscored.next().and_then(|score| score.note()) {
        report.warning(format!(
            "{} has no strength for {} of {} arguments, which count as missing; for instance, {reason}",
            subject.name(),
            1 + unscored.count(),
            arguments.len()
        ));
    }
}

/// Says which parts of the arguments each of the cognitive models among the reasoners leaves unread.
pub(super) fn note_what_is_ignored(report: &mut Report, subjects: &[Subject], arguments: &[&Argument]) {
    let is_there =
        |model: &Model| subjects.iter().any(|one| matches!(one.id, ReasonerId::Cognitive(own, _) if own == *model));
    let models: Vec<Model> = Model::ALL.iter().copied().filter(is_there).collect();
    what_is_ignored(&models, arguments).into_iter().for_each(|sentence| report.warning(sentence));
}

impl Workbench {
    /// A reasoner with its pairs beyond Table 1: a run's own, or for a cognitive model the study's.
    pub(super) fn subject_with_pairs(&self, view: &View, only: Option<&str>) -> Result<(Subject, Vec<Pair>), Stop> {
        let (id, study_id) = (reasoner_in(view)?, view.study.clone().unwrap_or_default());
        let mut study = self.study(&study_id)?.into_owned();
        let stimuli = match (id, &study_id) {
            (ReasonerId::Cognitive(_, source), StudyId::Paper) => self.paper_stimuli_for(source.as_ref())?,
            (_, StudyId::Paper) => Stimuli { pairs: self.pairs_asked_of(id)?, ..Stimuli::default() },
            _ => study.stimuli(),
        };
        let stimuli = only_phenomena(stimuli, only)?;
        if only.is_some() {
            study.parts.retain(|part| part.source.is_none() && !part.stand_ins);
        }
        let asked = Asked { study: &study, arguments: &stimuli.arguments(), parameters: &view.parameters };
        Ok((self.subject(id, asked)?, stimuli.pairs))
    }

    fn pairs_asked_of(&self, id: &ReasonerId) -> Result<Vec<Pair>, Stop> {
        Ok(self.run(id)?.map(|(run, _)| run.stimuli.pairs.clone()).unwrap_or_default())
    }

    /// The model's similarities that an evaluation or a study also gives to the SCM: those named, or else the site's record of a run's model.
    pub(super) fn hybrid_source(&self, view: &View) -> Result<Option<TableId>, Stop> {
        let named = match (view.name, &view.reasoner) {
            (ViewName::Hybrid, _) => return Ok(view.source.as_ref().map(|source| source.table.clone())),
            (ViewName::Evaluation | ViewName::Study, Some(ReasonerId::Cognitive(_, source))) => source,
            (ViewName::Evaluation | ViewName::Study, _) => &view.source,
            _ => return Ok(None),
        };
        if let Some(SourceId { table, .. }) = named {
            return Ok(self.representation(table)?.map(|_| table.clone()));
        }
        let run = self.run(reasoner_in(view)?)?.filter(|(run, _)| run.stimuli.classic && run.setup.address.is_none());
        let Some((run, _)) = run.filter(|_| view.name == ViewName::Evaluation) else { return Ok(None) };

        let recorded = self.catalogue()?.representations.iter().find(|recorded| recorded.model == run.setup.model);
        Ok(recorded.map(|found| TableId::Recorded(found.id.clone())))
    }

    pub(super) fn evaluation(&self, view: &View, width: u32) -> Result<Report, Stop> {
        let (subject, pairs) = self.subject_with_pairs(view, view.part.as_deref())?;
        let run = self.run(&subject.id)?.map(|(run, _)| run);
        let mut report = Report::default();
        let arguments = subject.responses.arguments();
        warn_of_unscored(&mut report, &subject, &arguments);
        note_what_is_ignored(&mut report, std::slice::from_ref(&subject), &arguments);
        if let ReasonerId::Cognitive(_, source) = &subject.id {
            if arguments.iter().all(|argument| subject.responses.strength(argument).is_none()) {
                return Err(Stop::failed(match source {
                    Some(_) => "These similarities cover none of the arguments.",
                    None => {
                        "Pairs are scored on leuven-features unless you name other similarities, and its animals cover \
                         none of these. Try leuven or everyday."
                    }
                }));
            }
            if view.study.clone().unwrap_or_default() == StudyId::Paper {
                report.warning("The SCM chose the generated pairs, so a cognitive model's verdicts on them are no evidence for it.");
            }
            if source.is_none() {
                report.note(
                    "Pairs are scored on the Leuven features, and the ranked arguments on Osherson's similarities.",
                );
            }
        }
        if let Some(StudyId::Own(name)) = &view.study
            && let Some(observations) = Stop::optional(self.own(name))?.and_then(|(dataset, _)| dataset.observations())
        {
            report.append(wins_by_label(&subject, observations, width));
        }
        let mut representation = None;
        if let Some(id) = self.hybrid_source(view)?
            && let Some(both) = Stop::optional(self.representation(&id))?.flatten()
        {
            let hybrid = hybrid(&id, &both, &[view.parameters.alpha()]);
            representation = Some((self.classic_scm(Norms::Osherson)?, hybrid, self.agreement(&id.into())?));
        }
        let (findings, peers) = (pair_findings(&subject, &pairs), &self.figure3_runs()?);
        let counted = run.map(|run| (run, AnswerCounts::of(run)));
        report.append(
            Evaluation { subject: &subject, pairs: &pairs, findings, run: counted, peers, representation }
                .report(width),
        );
        if let Some(run) = run {
            if !run.stimuli.sampled.is_empty() {
                report.heading("Which cognitive model explains it?");
                report.append(self.explanation(&View { part: None, other: None, ..view.clone() }, width)?);
            }
            report.append(self.under_other_prompts(run, subject)?);
        }
        Ok(report)
    }

    fn under_other_prompts(&self, run: &Run, subject: Subject) -> Result<Report, Stop> {
        let is_other = |other: &&RecordedRun| {
            other.classic.setup.model == run.setup.model && other.classic.setup.prompt != run.setup.prompt
        };
        let mut runs = with_subjects(self.catalogue()?.runs.iter().filter(is_other));
        let mut report = Report::default();
        if !runs.is_empty() && run.stimuli.classic && run.setup.address.is_none() {
            let own = match &subject.id {
                ReasonerId::Recorded(name) => self.listed_run(name)?.clone(),
                _ => RecordedRun::of("run", run, &[]),
            };
            runs.push(reports::Recorded { run: &own, subject });
            report.heading("How far does this depend on the prompt?");
            report.append(reports::prompts(&runs));
        }
        Ok(report)
    }
}
