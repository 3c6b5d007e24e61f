//! Replies that were pasted from a chat app, beside people and the SCM.

use classroom::chatbot::Questionnaire;
use classroom::{Answers, DesignLink, Experiment, Respondents};
use figures::reports::{Agreement, Compared, PastedResults};
use figures::{Report, Shown, Subject, Target};
use induction::limits::cut;
use induction::stats::{Correlation, mean};
use induction::{Argument, Model, Parameters, Phenomenon, Responses, capitalise};
use studies::design::{Design, FRESH_TITLE, MAX_NAME_CHARS, fresh_pairs, sample_of};
use studies::{Item, Observations, Observed, Study, Task, bundled};

use super::evaluation::{note_what_is_ignored, warn_of_unscored};
use crate::ids::{ReasonerId, StudyId, TableId};
use crate::protocol::Setting;
use crate::subjects::Asked;
use crate::{Stop, Workbench};

/// Fewer items give no correlation worth printing.
const FEWEST_CORRELATED: usize = 5;

/// An item's results, with what is needed to pool it with others.
struct Scored {
    compared: Compared,
    label: Option<String>,
    /// The first chatbot's.
    observed: Observed,
    /// People's mean over all the items with this label, where a study gives only that.
    peoples_mean: Option<f64>,
}

/// The study that a design was drawn from.
struct People {
    study: Study,
    responses: Responses,
}

impl People {
    /// Their result on an item, and on all with its label.
    fn on(&self, item: &Item) -> (Option<f64>, Option<f64>) {
        let Some(effect) = &self.study.effect else { return (self.responses.value(&item.stimulus), None) };
        for condition in &self.study.conditions {
            let shifts = effect.peoples_shifts(condition);
            for (variation, shift) in effect.variations.iter().zip(&shifts.each) {
                if let Some(level) =
                    variation.arguments.iter().position(|plain| condition.frame(plain) == *item.stimulus.argument())
                {
                    return (shift.map(|own| own.strengths[level]), shifts.overall.map(|all| all.strengths[level]));
                }
            }
        }
        (None, None)
    }
}

fn agreement(task: Task, scored: &[Scored], other: fn(&Compared) -> Option<f64>) -> Option<Agreement> {
    let both: Vec<_> =
        scored.iter().filter_map(|one| Some((one.observed.mean?, other(&one.compared)?, one.observed.count))).collect();
    if task != Task::Choice {
        let points: Vec<(f64, f64)> = both.iter().map(|&(own, others, _)| (own, others)).collect();
        return Correlation::spearman(&points).filter(|fit| fit.n >= FEWEST_CORRELATED).map(Agreement::Strengths);
    }
    let (mut same, mut all) = (0, 0);
    for (share, others, count) in both.into_iter().filter(|(_, others, _)| (others - 0.5).abs() > 1e-9) {
        same += (count as f64 * if others > 0.5 { share } else { 1.0 - share }).round() as usize;
        all += count;
    }
    (all > 0).then_some(Agreement::Choices(same, all))
}

/// A row for each label in each condition, if every item has a label.
fn by_label(scored: &[Scored]) -> Option<Vec<Compared>> {
    let is_alike =
        |one: &Scored, other: &Scored| one.label == other.label && one.compared.condition == other.compared.condition;
    let mut rows = Vec::new();
    for (at, first) in scored.iter().enumerate() {
        let label = first.label.as_ref()?;
        if scored[..at].iter().any(|earlier| is_alike(earlier, first)) {
            continue;
        }
        let alike: Vec<&Compared> =
            scored.iter().filter(|other| is_alike(other, first)).map(|one| &one.compared).collect();
        let over = |value: &dyn Fn(&Compared) -> Option<f64>| mean(alike.iter().filter_map(|one| value(one)));
        rows.push(Compared {
            condition: first.compared.condition.clone(),
            label: label.parse().map_or_else(|_| capitalise(label), |known: Phenomenon| known.title().to_owned()),
            target: first.compared.target.clone().filter(|_| alike.len() == 1),
            people: over(&|one| one.people).or(first.peoples_mean),
            scm: over(&|one| one.scm),
            chatbots: (0..first.compared.chatbots.len()).map(|chatbot| over(&|one| one.chatbots[chatbot])).collect(),
        });
    }
    Some(rows)
}

impl Workbench {
    /// Fresh pairs, or as much of a study as one message can hold, as a link has it.
    pub(crate) fn chatbot_study(&self, study: &Option<StudyId>, &seed: &u32) -> Result<String, Stop> {
        let Some(id) = study else { return Ok(fresh_pairs(seed.into()).to_link()) };
        let design = sample_of(&*self.study(id)?, seed.into());
        let design = design.map_err(|error| Stop::failed(format!("That cannot be put to a chatbot: {error}.")))?;
        Ok(Experiment::of(design)?.design().to_link())
    }

    /// The title only says which of the site's studies to look in. Results are then found by each item's content.
    fn people_behind(&self, experiment: &Experiment) -> Result<Option<People>, Stop> {
        let mut studies = self.listed_studies()?.into_iter();
        let is_its_title = |title: &str| cut(title, MAX_NAME_CHARS) == experiment.design().title;
        let named = studies.find(|(_, title)| is_its_title(title)).map(|(id, _)| id);
        let Some(id) = experiment.is_classic().then_some(StudyId::Lab).or(named) else { return Ok(None) };
        let study = self.study(&id)?.into_owned();
        Ok(Some(People { responses: study.responses(), study }))
    }

    /// The items as people and the SCM know them, and the SCM's results. Table 1 is kept without its properties.
    fn scm_on(&self, experiment: &Experiment, setting: Option<&Setting>) -> Result<(Study, Subject), Stop> {
        let (mut study, parameters) = (experiment.design().study(), Parameters::default());
        if experiment.is_classic() {
            study.parts[0].observations = experiment.observations([]);
            return Ok((study, self.classic_subject(&ReasonerId::Cognitive(Model::Scm, None), &parameters)?));
        }
        let arguments: Vec<&Argument> = study.parts.iter().flat_map(|part| part.arguments()).collect();
        let asked = Asked { study: &study, arguments: &arguments, parameters: &parameters };
        let mut scm = self.subject(&ReasonerId::on(Model::Scm, TableId::Everyday), asked)?;
        if let Some(setting) = setting {
            (scm.responses, scm.estimated) =
                (self.scm_under(setting, &arguments)?, self.count_estimated(&setting.source, &arguments)?);
        }
        Ok((study, scm))
    }

    /// The chatbot of the first reply is drawn, over all the replies under its name.
    pub(super) fn chatbot_report(
        &self,
        link: Option<&str>,
        replies: &[Answers],
        setting: Option<&Setting>,
        width: u32,
    ) -> Result<Report, Stop> {
        let experiment = Experiment::linked(link, bundled::table1())?;
        let respondents = Respondents { chatbots: replies.to_vec(), ..Respondents::default() };
        let named = respondents.chatbots_by_name();
        let (_, featured) = named.first().ok_or_else(|| Stop::failed("No reply has been pasted yet."))?;
        let of_each: Vec<Vec<Observations>> =
            named.iter().map(|(_, replies)| experiment.by_condition(replies)).collect();
        let ((study, scm), people) = (self.scm_on(&experiment, setting)?, self.people_behind(&experiment)?);

        let mut scored = Vec::new();
        for (condition, part) in study.parts.iter().enumerate() {
            for (slot, Observed { item, .. }) in part.observations.items.iter().enumerate() {
                let (on_item, peoples_mean) = people.as_ref().map_or((None, None), |people| people.on(item));
                let target =
                    match item.stimulus.pair().and_then(|pair| pair.phenomenon).filter(|_| experiment.is_classic()) {
                        Some(phenomenon) => Target::Classic(phenomenon, Shown::default()),
                        None => Target::Arguments(item.stimulus.arguments().cloned().collect(), Shown::default()),
                    };
                let compared = Compared {
                    condition: (study.parts.len() > 1).then(|| capitalise(&part.title)),
                    label: item.stimulus.in_words(),
                    target: Some(target),
                    people: on_item,
                    scm: scm.responses.value(&item.stimulus),
                    chatbots: of_each.iter().map(|chatbot| chatbot[condition].items[slot].mean).collect(),
                };
                scored.push(Scored {
                    compared,
                    label: item.label.clone(),
                    observed: of_each[0][condition].items[slot].clone(),
                    peoples_mean,
                });
            }
        }
        let items: Vec<Compared> = scored.iter().map(|one| one.compared.clone()).collect();
        let drawn = by_label(&scored).unwrap_or_else(|| items.clone());
        let people = people.filter(|_| drawn.iter().any(|row| row.people.is_some()));
        let asked: usize = featured.iter().map(|reply| experiment.condition(reply.student).items.len()).sum();
        let sides = featured.iter().flat_map(|reply| Questionnaire::new(&experiment, reply.student).chose_a(reply));
        let (sides, task): (Vec<bool>, _) = (sides.collect(), experiment.design().task);
        let results = PastedResults {
            task,
            names: named.iter().map(|(name, _)| (*name).to_owned()).collect(),
            people: people.map(|people| people.study.people.with_origin()),
            scm: format!("SCM ({})", if scm.estimated > 0 { "estimated" } else { "computed" }),
            drawn,
            items,
            agreements: [agreement(task, &scored, |one| one.people), agreement(task, &scored, |one| one.scm)],
            replies: featured.len(),
            missing: asked.saturating_sub(scored.iter().map(|one| one.observed.count).sum()),
            chose_a: (sides.iter().filter(|&&chose| chose).count(), sides.len()),
        };
        let mut report = results.report(width);
        report.blocks.extend(
            caveat(experiment.design(), experiment.is_classic(), results.people.is_some()).map(figures::Block::Note),
        );
        let arguments: Vec<&Argument> = study.parts.iter().flat_map(|part| part.arguments()).collect();
        warn_of_unscored(&mut report, &scm, &arguments);
        note_what_is_ignored(&mut report, &[scm], &arguments);
        Ok(report)
    }
}

fn caveat(design: &Design, is_classic: bool, has_people: bool) -> Option<String> {
    let words = match (is_classic, has_people) {
        (true, _) => {
            "Table 1 has been public since 1990, so a chatbot may have memorised it: try fresh pairs too. Siding with \
             people is no score, since they split evenly on asymmetry, and the inclusion fallacy is an error."
        }
        _ if design.title == FRESH_TITLE => {
            "Nobody has rated these pairs. They follow Table 1's patterns, and the SCM chose most of them, so its dots are no evidence for it."
        }
        (_, false) => "We have no results from people on these arguments.",
        (_, true) => return None,
    };
    Some(words.to_owned())
}
