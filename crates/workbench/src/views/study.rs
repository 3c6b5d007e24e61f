//! Any study, with reasoners beside its people.

use figures::reports::{PartResults, StudyResults, repeated_ratings};
use figures::{Report, Subject, View};
use induction::{Model, Parameters};
use studies::analysis::{AnswerCounts, Tally};
use studies::{Part, Study};

use super::design::predictions;
use super::evaluation::warn_of_unscored;
use super::reasoner_in;
use crate::ids::{ReasonerId, StudyId};
use crate::subjects::{Asked, only_phenomena};
use crate::{Stop, Workbench};

pub(super) fn results<'a>(id: &'a StudyId, study: &'a Study, subjects: &'a [Subject]) -> StudyResults<'a> {
    let people = study.responses();
    let of_part = |part: &'a Part| PartResults {
        part,
        people: Tally::of(&people, part.observations.pairs()),
        people_lead: part.measure(&people),
        reasoners: subjects.iter().map(|subject| (subject, part.measure(&subject.responses))).collect(),
    };
    StudyResults {
        id,
        study,
        choices: study.choice_parts().map(of_part).collect(),
        ratings: study.rated_parts().map(of_part).collect(),
    }
}

/// Parts share some arguments, so a run is measured only on those that it answered whole.
fn add_where_recorded<'a>(parts: &mut [PartResults<'a>], run: &'a Subject) {
    let is_whole = |part: &Part| part.arguments().all(|argument| run.responses.score(argument).is_some());
    if parts.iter().any(|results| is_whole(results.part)) {
        for PartResults { part, reasoners, .. } in parts {
            reasoners.push((run, part.measure(&run.responses).filter(|_| is_whole(part))));
        }
    }
}

impl Workbench {
    pub(super) fn study_report(&self, id: &StudyId, view: &View, width: u32) -> Result<Report, Stop> {
        let mut report = self.beside_people(id, view, width)?;
        if let own @ ReasonerId::Own(_) = reasoner_in(view)?
            && let Some((run, _)) = self.run(own)?
        {
            report.append(repeated_ratings(&AnswerCounts::of(run)));
        }
        Ok(report)
    }

    /// The chosen reasoner, then the SCM on people's similarities and on each model's, Bayes, and the recorded runs.
    fn beside_people(&self, id: &StudyId, view: &View, width: u32) -> Result<Report, Stop> {
        let (study, defaults) = (self.study(id)?, Parameters::default());
        let (all, chosen) = (study.stimuli(), only_phenomena(study.stimuli(), view.part.as_deref())?);
        if let Some(effect) = study.effect.as_ref().filter(|_| study.parts.is_empty()) {
            return self.effect_report(id, effect, view, width);
        }
        let asked = Asked { study: &study, arguments: &all.arguments(), parameters: &defaults };
        let as_chosen = Asked { arguments: &chosen.arguments(), parameters: &view.parameters, ..asked };
        let mut subjects = vec![self.subject(reasoner_in(view)?, as_chosen)?];
        let mut report = Report::default();
        warn_of_unscored(&mut report, &subjects[0], as_chosen.arguments);

        if !study.has_results() {
            report.append(predictions(&study, &subjects));
            return Ok(report);
        }

        let mut others = Vec::new();
        if let Some(table) = self.hybrid_source(view)? {
            others.push((ReasonerId::on(Model::Scm, table), Asked { parameters: &view.parameters, ..asked }));
        }
        others.push((ReasonerId::Cognitive(Model::Scm, None), asked));
        others.extend(self.recorded_representations()?.map(|table| (ReasonerId::on(Model::Scm, table), asked)));
        others.push((ReasonerId::Cognitive(Model::Bayes, None), asked));
        for (other, asked) in others {
            let subject = Stop::optional(self.subject(&other, asked))?;
            subjects.extend(subject.filter(|new| subjects.iter().all(|known| known.name() != new.name())));
        }
        let mut recorded = self.subjects_recorded_on(&study)?;
        recorded.retain(|run| run.name() != subjects[0].name());
        let mut found = results(id, &study, &subjects);
        for run in &recorded {
            if all.pairs.iter().all(|pair| run.responses.preference(pair).share.is_some()) {
                add_where_recorded(&mut found.choices, run);
            }
            add_where_recorded(&mut found.ratings, run);
        }
        report.append(found.report(width));
        if let Some(effect) = &study.effect {
            report.append(self.effect_report(id, effect, view, width)?);
        }
        Ok(report)
    }

    pub(super) fn study_reproduction(&self, id: &StudyId) -> Result<Report, Stop> {
        let study = self.study(id)?;
        if let Some(effect) = study.effect.as_ref().filter(|_| study.parts.is_empty()) {
            return self.effect_reproduction(id, effect);
        }
        let arguments: Vec<_> = study.rated_parts().flat_map(Part::arguments).collect();
        let asked = Asked { study: &study, arguments: &arguments, parameters: &Parameters::default() };
        Ok(results(id, &study, &[self.subject(&ReasonerId::Cognitive(Model::Scm, None), asked)?]).reproduction().into())
    }
}
