//! A class's codes: how many have come, its chatbots, its files, and one student's answers beside everyone else's.

use classroom::{Answers, ClassResults, Experiment, FoundCodes, LabResult, Respondents};
use figures::reports::PooledChatbot;
use figures::{Report, reports};
use induction::stats::Correlation;
use induction::stored::Stored;
use induction::{Model, Origin, Parameters};
use studies::analysis::Votes;
use studies::dataset::{Content, Dataset};
use studies::{Observations, Task, bundled};

use super::replication::fit_over_alpha;
use crate::ids::{ReasonerId, StudyId};
use crate::protocol::{Card, ClassCodes, ClassFile, ClassSummary, File, ItemSummary, SavedRun};
use crate::{Stop, Workbench, default_run};

fn means(by_condition: &[Observations]) -> impl Iterator<Item = Option<f64>> {
    by_condition.iter().flat_map(|condition| &condition.items).map(|observed| observed.mean)
}

/// Each chatbot beside the class.
pub(super) fn chatbots(ClassResults { experiment, respondents }: &ClassResults) -> Report {
    let people = experiment.by_condition(&respondents.students.iter().collect::<Vec<_>>());
    let mut chatbots = Vec::new();
    for (name, replies) in respondents.chatbots_by_name() {
        let by_condition = experiment.by_condition(&replies);
        let points: Vec<(f64, f64)> =
            means(&by_condition).zip(means(&people)).filter_map(|(own, theirs)| own.zip(theirs)).collect();
        chatbots.push(PooledChatbot {
            name,
            samples: replies.len(),
            agreement: Correlation::pearson(&points),
            by_condition,
        });
    }
    reports::chatbots(experiment.design(), &people, &chatbots)
}

fn summaries(observations: &Observations) -> Vec<ItemSummary> {
    let mut items = Vec::new();
    for (at, observed) in observations.items.iter().enumerate() {
        items.push(ItemSummary {
            count: observed.count,
            mean: observations.mean_as_given(at),
            strength: observed.mean,
            votes: (observations.task == Task::Choice).then(|| Votes::behind(observed)),
        });
    }
    items
}

/// `None` if nobody gave any.
fn dataset(results: &ClassResults, file: ClassFile) -> Option<Dataset> {
    let ClassResults { experiment, respondents } = results;
    let content = match file {
        ClassFile::Answers => Content::Observations(
            Some(experiment.observations(&respondents.students)).filter(Observations::is_answered)?,
        ),
        ClassFile::Similarities => Content::Similarities(results.similarities()?),
    };
    Some(Dataset { name: Card::free_name(&[], &format!("{} ({file})", experiment.design().title)), content })
}

impl Workbench {
    pub(crate) fn pool_codes(&self, class: &ClassCodes) -> Result<ClassSummary, Stop> {
        let experiment = Experiment::linked(class.study.as_deref(), bundled::table1())?;
        let respondents = Respondents::of(&experiment, FoundCodes::in_text(&class.codes), class.wanted);
        let Respondents { students, chatbots, problems } = &respondents;
        let mut in_conditions = vec![0; experiment.design().conditions.len()];
        students.iter().for_each(|one| in_conditions[experiment.condition_number(one.student)] += 1);
        Ok(ClassSummary {
            in_conditions,
            chatbots: chatbots.len(),
            items: experiment.by_condition(&students.iter().collect::<Vec<_>>()).iter().map(summaries).collect(),
            shared: experiment.shared_codes(&respondents),
            counted: students.iter().chain(chatbots).map(Answers::to_string).collect(),
            uncounted: problems.len(),
        })
    }

    pub(crate) fn class_data(&self, results: &str) -> Result<Vec<SavedRun>, Stop> {
        let results = ClassResults::from_id(results)?;
        let saved = |dataset: Dataset| {
            let stored = dataset.to_json();
            SavedRun { card: Card::of(&dataset, Origin::Imported).stored_as(&stored), stored }
        };
        Ok(ClassFile::ALL.iter().filter_map(|&file| dataset(&results, file)).map(saved).collect())
    }

    pub(crate) fn export_class(&self, results: &str, &file: &ClassFile) -> Result<File, Stop> {
        let dataset = dataset(&ClassResults::from_id(results)?, file);
        let dataset = dataset.ok_or_else(|| Stop::failed(format!("This class has given no {file} yet.")))?;
        Ok(crate::export::file_of(&dataset.name, &dataset))
    }

    pub(super) fn student_report(&self, result: &LabResult, width: u32) -> Result<Report, Stop> {
        let mut others = Vec::new();
        for id in [ReasonerId::People(StudyId::Paper), ReasonerId::Cognitive(Model::Scm, None), default_run()] {
            others.push(self.classic_subject(&id, &Parameters::default())?);
        }
        let own = Experiment::classic(bundled::table1()).study("You", &[Answers::from(*result)]);
        let curve: Vec<_> = own.parts.iter().flat_map(|part| fit_over_alpha(&part.observations)).collect();
        Ok(reports::student_figure(result, &others, &curve, width))
    }
}
