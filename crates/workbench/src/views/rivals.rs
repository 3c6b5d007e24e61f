//! The reasoners that a report compares: those that it names, and nothing else that is at hand.

use figures::{Report, Subject};
use induction::{Argument, CognitiveModel, Model, Norms, Scorer};

use super::groups::warn_of_pooling;
use crate::ids::{ReasonerId, Rival, SourceId, TableId};
use crate::subjects::{Asked, words_of};
use crate::{Stop, Workbench};

/// Words that tell a source from another of the same name.
pub(super) fn told_apart(id: &SourceId) -> String {
    match (&id.table, &id.taxonomy) {
        (_, Some(TableId::Own(name))) => format!("with {name}'s classes"),
        (_, Some(taxonomy)) => format!("with {taxonomy}'s classes"),
        (TableId::Own(name), None) => format!("({name})"),
        (table, None) => format!("({table})"),
    }
}

/// Adds to each name that several reasoners have.
fn name_apart(subjects: &mut [Subject]) {
    let names: Vec<String> = subjects.iter().map(|subject| subject.name().to_owned()).collect();
    for subject in subjects {
        let ending = match &subject.id {
            _ if names.iter().filter(|name| *name == subject.name()).count() < 2 => continue,
            ReasonerId::Own(name) => format!("({name})"),
            ReasonerId::Cognitive(_, Some(id)) if id.taxonomy.is_some() || id.own_data().next().is_some() => {
                told_apart(id)
            }
            _ => continue,
        };
        subject.responses.reasoner.name += &format!(" {ending}");
    }
}

/// How many of the arguments a source covers, with the stand-ins if the study takes them.
pub(super) fn count_covered(scorer: &Scorer, model: CognitiveModel, asked: Asked) -> usize {
    let has_stand_ins = asked.study.parts.iter().any(|part| part.stand_ins);
    let is_covered = |argument: &&&Argument| match has_stand_ins {
        true => scorer.covers(model, &scorer.with_stand_ins(argument)),
        false => scorer.covers(model, argument),
    };
    asked.arguments.iter().filter(is_covered).count()
}

impl Workbench {
    /// What must be said of one of the user's files before its results are read.
    pub(super) fn cautions(&self, id: &ReasonerId, is_pooled: bool) -> Result<Report, Stop> {
        let ReasonerId::Own(name) = id else { return Ok(Report::default()) };
        let mut report = self.doubts_beside(name, false)?;
        let dataset = self.own(name)?.0;
        if let Some(observations) = dataset.observations().filter(|_| is_pooled) {
            warn_of_pooling(&mut report, &dataset.name, observations, None);
        }
        Ok(report)
    }

    /// Each reasoner once, under a name of its own. One that is named is there however little it can score.
    pub(super) fn subjects_of(&self, rivals: &[Rival], asked: Asked) -> Result<Vec<Subject>, Stop> {
        let mut subjects: Vec<Subject> = Vec::new();
        for rival in rivals {
            let found = match rival {
                Rival::Site => self.site_subjects(asked)?,
                Rival::On(source) => self.models_on(source, asked, |_| true)?,
                Rival::One(id) => vec![self.subject(id, asked)?],
            };
            for subject in found {
                if subjects.iter().all(|known| known.id != subject.id) {
                    subjects.push(subject);
                }
            }
        }
        name_apart(&mut subjects);
        Ok(subjects)
    }

    fn models_on(&self, source: &SourceId, asked: Asked, is_wanted: fn(&&Model) -> bool) -> Result<Vec<Subject>, Stop> {
        let wanted = Model::ALL.iter().filter(is_wanted);
        wanted.map(|&model| self.subject(&ReasonerId::on(model, source.clone()), asked)).collect()
    }

    /// The cognitive models and the recorded runs that cover at least half of the arguments. Less is noise in a ranking.
    fn site_subjects(&self, asked: Asked) -> Result<Vec<Subject>, Stop> {
        let (words, count) = (words_of(asked.arguments), asked.arguments.len());
        let covered = |table: &_| count_covered(&Scorer::new(table), Model::MaxSim.into(), asked);
        let sources = self.site_sources(covered(Norms::Leuven.similarities()) < count)?;
        let mut subjects = Vec::new();
        for (done, id) in sources.iter().enumerate() {
            self.progress(done, sources.len());
            let Some(table) = Stop::optional(self.source(id, &words, &[]))? else { continue };
            if 2 * count_covered(&Scorer::new(&table), Model::MaxSim.into(), asked) >= count {
                subjects.extend(self.models_on(id, asked, |model| !model.declaration().needs_features)?);
            } else if done == 0 {
                // The default stays, to say why rows fail.
                subjects.push(self.subject(&ReasonerId::on(Model::Scm, id.clone()), asked)?);
            }
        }
        let with_features = Stop::optional(
            self.models_on(&TableId::Everyday.into(), asked, |model| model.declaration().needs_features),
        )?;
        for other in with_features.into_iter().flatten().chain(self.recorded_subjects()?) {
            if 2 * asked.arguments.iter().filter(|argument| other.responses.strength(argument).is_some()).count()
                >= count
            {
                subjects.push(other);
            }
        }
        Ok(subjects)
    }
}
