//! The one report on people's answers, be they the classic lab's, a built study's or an opened file's.

use std::collections::BTreeMap;

use classroom::ClassResults;
use figures::reports::{Fits, GroupFits};
use figures::{Report, Shown, Subject, View, ViewName, reports};
use induction::{Argument, CognitiveModel, Model, Norms, Parameters, Reasoner, Scorer};
use studies::analysis::{Fit, Standings};
use studies::dataset::Content;
use studies::{Factor, Item, Observations, Observed, Part, Study, Task};

use super::evaluation::{note_what_is_ignored, warn_of_unscored};
use super::groups::{Contrasted, column, split, warn_of_pooling, wins_by_label};
use super::held_out::Fitted;
use super::paper::pair_findings;
use super::replication::{alpha_figure, beside_table1};
use super::rivals::count_covered;
use super::{class, reasoner_in};
use crate::ids::{ReasonerId, Rival, SourceId, StudyId, TableId};
use crate::protocol::Grouping;
use crate::record::Used;
use crate::subjects::{Asked, subject_of, words_of};
use crate::{Stop, Workbench};

/// Rows of a table that is only shown, such as similarities.
const SHOWN_ROWS: usize = 2_000;
/// With fewer pairs of each phenomenon, a test over pairs says nothing that the tests over people do not.
const PAIRS_FOR_A_VERDICT: usize = 10;

/// What a link or a command asks of the report.
struct Plan<'a> {
    whose: &'a ReasonerId,
    rivals: Vec<Rival>,
    /// Who is tested on the phenomena of some pairs, in place of the people who rated them.
    judge: Option<&'a ReasonerId>,
    grouping: Grouping,
    parameters: &'a Parameters,
    /// With none there are no figures, and no table of strengths.
    width: Option<u32>,
}

impl Plan<'_> {
    fn chosen_source(&self) -> Option<&SourceId> {
        self.rivals.iter().find_map(Rival::source)
    }

    /// Whether each model was picked by itself, and so gets its own sentence and plot.
    fn names_each_model(&self) -> bool {
        self.rivals.iter().all(|rival| matches!(rival, Rival::One(_)))
    }
}

impl Workbench {
    /// A user's file, or a class's results.
    pub(super) fn own_report(&self, view: &View, width: u32) -> Result<Report, Stop> {
        let whose = reasoner_in(view)?;
        let mut rivals = if view.models.is_empty() { vec![Rival::Site] } else { view.models.clone() };
        rivals.extend(view.other.clone().map(Rival::One));
        let mut chatbots = Report::default();
        match whose {
            ReasonerId::People(StudyId::Class(id)) => {
                let results = ClassResults::from_id(id)?;
                chatbots = class::chatbots(&results);
                match (results.similarities(), results.experiment.unrated_pairs(&results.respondents.students)) {
                    (Some(_), 0) if view.models.is_empty() => rivals.insert(0, Rival::On(TableId::Class(id.clone()).into())),
                    (Some(_), unrated @ 1..) => chatbots.warning(format!(
                        "Nobody has rated {unrated} of the pairs of things yet, so the models cannot use the class's own \
                         similarities. More participants will fill the gap."
                    )),
                    _ => {}
                }
                if results.respondents.students.is_empty() {
                    return Ok(chatbots);
                }
            }

            ReasonerId::Own(name) => match (self.own(name)?.0, &self.own(name)?.0.content) {
                (_, Content::Observations(_)) => {}
                (_, Content::Run(_)) => {
                    return self.evaluation(&View { name: ViewName::Evaluation, ..view.clone() }, width);
                }
                (dataset, _) => return Ok(crate::export::table(dataset, SHOWN_ROWS).into()),
            },
            _ => return Err(Stop::failed("This figure is for your own data. Open a file on the Data page.")),
        }
        let grouping = Grouping { by: view.by.clone(), within: view.within.clone(), wants_effects: true };
        let plan = Plan {
            whose,
            rivals,
            judge: view.other.as_ref(),
            grouping,
            parameters: &view.parameters,
            width: Some(width),
        };
        let mut report = Report::default();
        if let ReasonerId::Own(name) = whose
            && self.is_an_entry(name)?
        {
            let target = figures::Target::View(View::of(ViewName::Benchmark, whose.clone()));
            report.blocks.push(figures::Block::Link("Score it on the benchmark".to_owned(), Box::new(target)));
        }
        report.append(self.study_with_answers(&*self.study_of(whose)?, &plan)?);
        report.append(chatbots);
        Ok(report)
    }

    pub(crate) fn compare(
        &self,
        name: &str,
        ids: &[ReasonerId],
        parameters: &Parameters,
        grouping: &Grouping,
        &width: &Option<u32>,
    ) -> Result<Report, Stop> {
        *self.used() = Used::default();
        let (whose, dataset) = (&ReasonerId::Own(name.to_owned()), self.own(name)?.0);
        let mut study = Study::of(dataset);
        if let (Content::Run(_), Some(answers)) = (&dataset.content, dataset.responses()) {
            let rated = |argument| Observed::once(Item::single(argument), answers.strength(argument));
            let items = dataset.arguments().into_iter().map(rated).collect();
            study.parts = vec![Part::new("all", Observations::new(Task::Rating, items))];
            study.people = answers.reasoner;
        }
        let rivals = ids.iter().cloned().map(Rival::One).collect();
        let mut report = self.cautions(whose, false)?;
        report.append(self.study_with_answers(
            &study,
            &Plan { whose, rivals, judge: None, grouping: grouping.clone(), parameters, width },
        )?);
        Ok(report)
    }

    /// The columns that a plan names are the first part's.
    fn study_with_answers(&self, study: &Study, plan: &Plan) -> Result<Report, Stop> {
        let mut report = Report::default();
        for (at, part) in study.parts.iter().enumerate() {
            let alone = Study::own(&study.title, &study.people.name, vec![part.clone()]);
            if at == 0 {
                report.append(self.part_report(&alone, &study.people, plan, &plan.grouping)?);
                continue;
            }
            let mut later = self.part_report(
                &alone,
                &study.people,
                plan,
                &Grouping { wants_effects: true, ..Grouping::default() },
            )?;
            later.name_part(part);
            report.append(later);
        }
        let parts: Vec<&Observations> = study.parts.iter().map(|part| &part.observations).collect();
        if let Some(width) = plan.width {
            parts.iter().for_each(|part| report.figure(alpha_figure(part, width)));
            if study.parts.iter().any(|part| part.stand_ins) {
                report.table(reports::each_person(&parts));
            }
        }
        Ok(report)
    }

    /// `study` has just the one part.
    fn part_report(&self, study: &Study, people: &Reasoner, plan: &Plan, grouping: &Grouping) -> Result<Report, Stop> {
        let observations = &study.parts[0].observations;
        let arguments: Vec<&Argument> = observations.arguments().collect();
        let asked = Asked { study, arguments: &arguments, parameters: plan.parameters };
        let by = column(&people.name, observations, grouping.by.as_deref())?;
        let mut report = Report::default();
        warn_of_pooling(&mut report, &people.name, observations, by);

        if grouping.wants_effects {
            let replication = plan.width.filter(|_| by.is_none()).and_then(|width| beside_table1(observations, width));
            let contrasted = Contrasted { by, within: grouping.within.as_deref(), source: plan.chosen_source() };
            let effects =
                self.effects(people, observations, &contrasted, plan.width.filter(|_| replication.is_none()))?;
            if !effects.blocks.is_empty() {
                report.heading("What the responses show");
            }
            report.append(replication.unwrap_or_default());
            report.append(effects);
        }
        let target = subject_of(plan.whose.clone(), observations.responses(people.clone()), Shown::default());
        if let Some(width) = plan.width.filter(|_| observations.task == Task::Choice && !plan.names_each_model()) {
            report.append(self.phenomena_in_pairs(&target, asked, plan, by.is_some(), width)?);
        }
        if observations.task == Task::Choice && !observations.is_answered() {
            return Ok(report);
        }

        if observations.is_answered() && !plan.rivals.is_empty() {
            report.heading("Which model fits them?");
        }
        let models = self.subjects_of(&plan.rivals, asked)?;
        let first_estimated = models.iter().find(|model| model.estimated > 0).map(|model| &model.id);
        for model in &models {
            report.append(self.cautions(&model.id, true)?);
            if first_estimated == Some(&model.id) || plan.rivals.contains(&Rival::One(model.id.clone())) {
                warn_of_unscored(&mut report, model, &arguments);
            }
        }
        note_what_is_ignored(&mut report, &models, &arguments);
        let fitted = self.fitted(&mut report, &models, observations, by, plan.parameters)?;
        let groups = group_fits(observations, by, &models, &fitted, plan.width.is_some());
        // A link opens the playground on the model that fits best, so that it shows one of the report's numbers.
        let best = groups.first().and_then(|group| models.get(group.standings.ranked.first()?.model));
        let featured =
            models.iter().find(|model| model.shown.source.as_ref().is_some_and(|id| Some(id) == plan.chosen_source()));
        let shown = featured.or(best).or(models.first()).map(|model| model.shown.clone()).unwrap_or_default();
        if observations.is_answered() && !models.is_empty() {
            let all: Vec<Subject> = models.iter().chain(fitted.iter().map(|one| &one.subject)).cloned().collect();
            let part = &study.parts[0].name;
            let fits = Fits { models: &all, target: &target, part, by: by.map(|by| by.name.as_str()), groups };
            report.append(fits.report(plan.width, plan.names_each_model()));
        }
        if plan.width.is_some() && observations.task != Task::Choice {
            let mut table = reports::strengths(&models, &people_in_each(&target, observations, by), &arguments, &shown);
            reports::add_labels(&mut table, observations);
            report.table(table);
        }
        Ok(report)
    }

    /// Whether the people, or a model in their place, show each phenomenon over the pairs.
    fn phenomena_in_pairs(
        &self,
        people: &Subject,
        asked: Asked,
        plan: &Plan,
        is_split: bool,
        width: u32,
    ) -> Result<Report, Stop> {
        let observations = &asked.study.parts[0].observations;
        let mut counts = BTreeMap::new();
        observations
            .pairs()
            .filter_map(|pair| pair.phenomenon)
            .for_each(|tested| *counts.entry(tested).or_insert(0) += 1);
        let names_people = observations.trials.as_ref().is_some_and(|trials| !trials.participants.is_empty());
        let is_tested_over_people = names_people && counts.values().all(|&count| count < PAIRS_FOR_A_VERDICT);
        let judge = match plan.judge {
            Some(id) => self.subject(id, asked)?,
            None if !observations.is_answered() => {
                self.subject(&ReasonerId::on(Model::Scm, self.source_for_pairs(asked, plan)?), asked)?
            }
            None if is_split || is_tested_over_people => return Ok(Report::default()),
            None => people.clone(),
        };
        let mut report = Report::default();
        warn_of_unscored(&mut report, &judge, asked.arguments);
        report.append(wins_by_label(&judge, observations, width));
        let pairs: Vec<_> = observations.pairs().cloned().collect();
        report.append(pair_findings(&judge, &pairs).report(&judge, width));
        Ok(report)
    }

    /// The source that covers most of some pairs. In a tie, one that the user chose comes first, and then the paper's.
    fn source_for_pairs(&self, asked: Asked, plan: &Plan) -> Result<SourceId, Stop> {
        let chosen = plan.rivals.iter().filter_map(Rival::source).cloned();
        let norms = [Norms::LeuvenFeatures, Norms::Leuven, Norms::Osherson].map(SourceId::from);
        let mut best = (0, SourceId::from(Norms::LeuvenFeatures));
        for id in chosen.chain(norms).chain([TableId::Everyday.into()]) {
            if best.0 < asked.arguments.len()
                && let Some(table) = Stop::optional(self.source(&id, &words_of(asked.arguments), &[]))?
            {
                let covered = count_covered(&Scorer::new(&table), CognitiveModel::default(), asked);
                if covered > best.0 {
                    best = (covered, id);
                }
            }
        }
        Ok(best.1)
    }
}

fn group_fits(
    observations: &Observations,
    by: Option<&Factor>,
    models: &[Subject],
    fitted: &[Fitted],
    is_drawn: bool,
) -> Vec<GroupFits> {
    let mut groups = Vec::new();
    for (at, (level, group)) in split(observations, by).into_iter().enumerate() {
        let unfitted = models.iter().map(|model| &model.responses);
        let responses: Vec<_> = unfitted.chain(fitted.iter().map(|one| &one.in_each_group[at])).collect();
        let fits: Vec<Fit> = responses.iter().map(|model| Fit::to(&group, model)).collect();
        groups.push(GroupFits {
            level,
            within_classes: fits.iter().map(Fit::within_classes).collect(),
            fits,
            standings: Standings::of(&group, &responses),
            // Only a figure shows it, and it takes a hundred passes over the trials.
            noise_ceiling: if is_drawn { group.noise_ceiling() } else { None },
        });
    }
    groups
}

/// A mean over conditions would pool them, so each has a column.
fn people_in_each(people: &Subject, observations: &Observations, by: Option<&Factor>) -> Vec<Subject> {
    let mut columns = Vec::new();
    for (level, group) in split(observations, by).into_iter().filter(|(_, group)| group.is_answered()) {
        let mut reasoner = people.responses.reasoner.clone();
        reasoner.name += &level.map(|level| format!(", {level}")).unwrap_or_default();
        columns.push(subject_of(people.id.clone(), group.responses(reasoner), Shown::default()));
    }
    columns
}
