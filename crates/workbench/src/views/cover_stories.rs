//! A study of one effect: people beside each model, under each cover story.

use figures::reports::{EffectResults, Shifted};
use figures::{Figure, Report, Shown, Subject, View};
use induction::{Argument, Kind, Model, Origin, Parameter, Parameters, Score, list_in_words};
use studies::effect::{Effect, Shifts};
use studies::{Condition, Study};

use super::reasoner_in;
use crate::ids::{ReasonerId, SourceId, StudyId, TableId};
use crate::subjects::{Asked, shown_for_run, subject_of};
use crate::{Stop, Workbench};

/// One reasoner in each of a study's conditions.
type InEach = Vec<Subject>;

fn results<'a>(study: &'a Study, effect: &'a Effect, reasoners: &[InEach]) -> EffectResults<'a> {
    let people: Vec<Shifts> = study.conditions.iter().map(|condition| effect.peoples_shifts(condition)).collect();
    let caveat = Some("The playground shows models, so it has no number for people.".to_owned());
    let mut all = vec![Shifted {
        name: study.people.name.clone(),
        kind: Kind::People,
        origin: study.people.origin.name(),
        story_effect: effect.story_effect(&people, &people),
        shifts: people.clone(),
        shown: vec![Shown { caveat, ..Shown::default() }; people.len()],
    }];
    for in_each in reasoners {
        let shift = |(condition, subject): (&Condition, &Subject)| effect.shifts(condition, &subject.responses);
        let shifts: Vec<Shifts> = study.conditions.iter().zip(in_each).map(shift).collect();
        let reasoner = &in_each[0].responses.reasoner;
        all.push(Shifted {
            name: reasoner.name.clone(),
            kind: reasoner.kind,
            origin: in_each[0].origin(),
            story_effect: effect.story_effect(&shifts, &people),
            shifts,
            shown: in_each.iter().map(|subject| subject.shown.clone()).collect(),
        });
    }
    EffectResults { study, effect, reasoners: all }
}

/// Names each variation that a reasoner lacks a strength for, or whose answer deserves doubt, and gives one reason.
fn warn_of_gaps(report: &mut Report, study: &Study, effect: &Effect, in_each: &InEach) {
    let (mut titles, mut reason, mut doubt) = (Vec::new(), None, None);
    for variation in &effect.variations {
        for (condition, subject) in study.conditions.iter().zip(in_each) {
            for score in variation.arguments.iter().map(|plain| subject.responses.score(&condition.frame(plain))) {
                if score.and_then(Score::strength).is_some() {
                    doubt = doubt.or_else(|| score?.note());
                } else {
                    titles.push(format!("\"{}\"", variation.title));
                    reason = reason.or_else(|| score?.note());
                }
            }
        }
    }
    titles.dedup();
    let name = in_each[0].name();
    if !titles.is_empty() {
        let (titles, reason) = (list_in_words(&titles), reason.unwrap_or_else(|| "it was not asked".to_owned()));
        report.warning(format!("{name} has no strength for {titles}, which its mean leaves out: {reason}"));
    }
    if let Some(doubt) = doubt {
        report.warning(format!("Some of the answers of {name} deserve doubt; for instance, {doubt}."));
    }
}

impl Workbench {
    /// A model that takes θ gets each condition's own, unless one was chosen.
    fn in_each_condition(&self, id: &ReasonerId, study: &Study, chosen: &Parameters) -> Result<InEach, Stop> {
        let (mut in_each, mut follows_stories) = (Vec::new(), false);
        let takes_theta =
            matches!(id, ReasonerId::Cognitive(model, _) if model.declaration().parameters.contains(&Parameter::THETA));
        let arguments = study.effect_arguments();
        let arguments: Vec<&Argument> = arguments.iter().collect();
        for condition in &study.conditions {
            let mut parameters = chosen.clone();
            if let Some(theta) = condition.theta.filter(|_| takes_theta && chosen.chosen(&Parameter::THETA).is_none()) {
                let refusal = |error| Stop::failed(format!("In the condition \"{}\", {error}.", condition.name));
                parameters.set_value(&Parameter::THETA, theta).map_err(refusal)?;
                follows_stories = true;
            }
            in_each.push(self.subject(id, Asked { study, arguments: &arguments, parameters: &parameters })?);
        }
        if follows_stories {
            let plain = self.subject(id, Asked { study, arguments: &arguments, parameters: chosen })?;
            in_each[0].responses.reasoner.name = format!("{}, θ by story", plain.name());
        }
        Ok(in_each)
    }

    /// The chosen reasoner, the SCM, a model that could follow people, and the language models that the site has recorded on the study.
    fn effect_reasoners(&self, id: &StudyId, study: &Study, view: Option<&View>) -> Result<Vec<InEach>, Stop> {
        if study.conditions.is_empty() {
            return Err(Stop::failed(format!("{} has an effect, and so it needs conditions.", study.title)));
        }
        let recorded = self.study_runs(id)?.unwrap_or_default();
        let mut source = SourceId::from(TableId::Everyday);
        let mut reasoners = Vec::new();
        if let Some(view) = view {
            source = view.source.clone().unwrap_or(source);
            match reasoner_in(view)? {
                ReasonerId::Recorded(name) if recorded.contains(name) => {}
                ReasonerId::Cognitive(model, named) => {
                    source = named.clone().unwrap_or(source);
                    let chosen = ReasonerId::on(*model, source.clone());
                    reasoners.push(self.in_each_condition(&chosen, study, &view.parameters)?);
                }
                chosen => reasoners.push(self.in_each_condition(chosen, study, &view.parameters)?),
            }
        }
        let mut others = Vec::new();
        let has_properties = study.effect_arguments().iter().any(|argument| argument.property().is_some());
        for model in [Model::Scm, if has_properties { Model::Features } else { Model::Bayes }] {
            others.push(self.in_each_condition(
                &ReasonerId::on(model, source.clone()),
                study,
                &Parameters::default(),
            )?);
        }
        for name in recorded {
            let Some(run) = Stop::optional(self.study_run(id, name))? else { continue };
            self.used().language_model(&run.setup);
            let id = ReasonerId::Recorded(name.clone());
            let subject = subject_of(id.clone(), run.responses(Origin::Recorded), shown_for_run(&id, &run.setup));
            others.push(vec![subject; study.conditions.len()]);
        }
        others.retain(|other| reasoners.iter().all(|chosen| chosen[0].name() != other[0].name()));
        reasoners.extend(others);
        Ok(reasoners)
    }

    pub(super) fn effect_report(&self, id: &StudyId, effect: &Effect, view: &View, width: u32) -> Result<Report, Stop> {
        let study = self.study(id)?;
        let reasoners = self.effect_reasoners(id, &study, Some(view))?;
        let mut report = results(&study, effect, &reasoners).report(width);
        reasoners.iter().for_each(|in_each| warn_of_gaps(&mut report, &study, effect, in_each));
        Ok(report)
    }

    pub(super) fn effect_reproduction(&self, id: &StudyId, effect: &Effect) -> Result<Report, Stop> {
        let study = self.study(id)?;
        let reasoners = self.effect_reasoners(id, &study, None)?;
        let mut report = Report::from(results(&study, effect, &reasoners).items("reproduction"));
        report.warning(&effect.caveat);
        reasoners.iter().for_each(|in_each| warn_of_gaps(&mut report, &study, effect, in_each));
        Ok(report)
    }

    /// How far the first story moves a cognitive model from the second, as the study's report has it.
    pub(crate) fn story_gap(&self, study: &Study, model: Model) -> Result<Option<f64>, Stop> {
        let Some(effect) = &study.effect else { return Ok(None) };
        let in_each =
            self.in_each_condition(&ReasonerId::on(model, TableId::Everyday), study, &Parameters::default())?;
        Ok(results(study, effect, &[in_each]).reasoners[1].story_effect.map(|found| found.gap))
    }

    /// How far the first condition moves people from the second, and then how far it moves one reasoner.
    /// With one condition there is only the second: how well the reasoner's changes follow people's.
    pub(super) fn story_gaps(
        &self,
        study_id: &StudyId,
        study: &Study,
        id: &ReasonerId,
        parameters: &Parameters,
    ) -> Result<[Option<f64>; 2], Stop> {
        let Some(effect) = study.effect.as_ref().filter(|_| !study.conditions.is_empty()) else { return Ok([None; 2]) };
        let in_each = match id {
            ReasonerId::Cognitive(model, None) => {
                vec![self.in_each_condition(&ReasonerId::on(*model, TableId::Everyday), study, parameters)?]
            }
            ReasonerId::Recorded(name) if self.study_runs(study_id)?.is_some_and(|runs| runs.contains(name)) => {
                vec![vec![self.subject_recorded_on(study, name)?; study.conditions.len()]]
            }
            ReasonerId::Recorded(_) => Vec::new(),
            _ => vec![self.in_each_condition(id, study, parameters)?],
        };
        let reasoners = results(study, effect, &in_each).reasoners;
        if let ([people, one], 1) = (&reasoners[..], study.conditions.len()) {
            return Ok([None, one.shifts[0].follows_in_change(&people.shifts[0]).map(|fit| fit.r)]);
        }
        Ok([0, 1].map(|at| Some(reasoners.get(at)?.story_effect?.gap)))
    }

    /// People, `features` and the SCM, from the two premises that the study of properties gives for bats.
    pub(super) fn crossing(&self, width: u32) -> Result<Figure, Stop> {
        let mut study = self.study(&StudyId::properties())?.into_owned();
        if let Some(effect) = &mut study.effect {
            effect.variations.retain(|variation| variation.arguments[0].conclusion().name() == "bat");
        }
        let effect = study.effect.as_ref().filter(|effect| effect.variations.len() == 2 && study.conditions.len() == 1);
        let effect = effect.ok_or_else(|| Stop::failed(format!("{} has no crossing to draw.", study.title)))?;
        let mut reasoners = Vec::new();
        for model in [Model::Features, Model::Scm] {
            let mut in_each =
                self.in_each_condition(&ReasonerId::on(model, TableId::Everyday), &study, &Parameters::default())?;
            in_each[0].responses.reasoner.name = model.declaration().label.to_owned();
            reasoners.push(in_each);
        }
        Ok(results(&study, effect, &reasoners).crossing(width))
    }

    /// How well the changes of `features`, and of the site's language models, follow those of a study's people.
    pub(crate) fn fits_to_changes(&self, id: &StudyId) -> Result<Vec<(ReasonerId, f64)>, Stop> {
        let study = self.study(id)?;
        let Some(effect) = &study.effect else { return Ok(Vec::new()) };
        let reasoners = self.effect_reasoners(id, &study, None)?;
        let all = results(&study, effect, &reasoners).reasoners;
        let fit = |(in_each, one): (&InEach, &Shifted)| {
            Some((in_each[0].id.clone(), one.shifts[0].follows_in_change(&all[0].shifts[0])?.r))
        };
        Ok(reasoners.iter().zip(&all[1..]).filter_map(fit).collect())
    }

    /// Bayes at the view's θ, beside people under each story.
    pub(super) fn sampling(&self, view: &View, width: u32) -> Result<Figure, Stop> {
        let mut study = self.study(&StudyId::sampling())?.into_owned();
        study.conditions.iter_mut().for_each(|condition| condition.theta = None);
        study.effect.iter_mut().for_each(|effect| effect.variations.truncate(1));
        let effect =
            study.effect.as_ref().filter(|effect| !effect.variations.is_empty() && !study.conditions.is_empty());
        let effect = effect.ok_or_else(|| Stop::failed(format!("{} has no effect to draw.", study.title)))?;
        let mut bayes =
            self.in_each_condition(&ReasonerId::on(Model::Bayes, TableId::Everyday), &study, &view.parameters)?;
        bayes[0].responses.reasoner.name = format!("Bayes at θ = {:.2}", view.parameters.get(&Parameter::THETA));
        Ok(results(&study, effect, &[bayes]).first_variation(width))
    }
}
