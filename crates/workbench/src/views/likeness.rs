//! Every model that was measured against people on arguments about mammals, the one domain that all of them met.

use figures::reports::{Contender, Heat};
use figures::{Report, Shown, Subject, Target, View, ViewName, reports};
use induction::stats::Correlation;
use induction::{Argument, Kind, Model, Norms, Origin, Parameters, Phenomenon, Reasoner};
use studies::{Measure, Part, RankedSet, Study};

use crate::ids::{ReasonerId, StudyId};
use crate::subjects::Asked;
use crate::{Stop, Workbench};

fn contender(subject: &Subject, fits: [Option<Correlation>; 2]) -> Contender {
    let mut reasoner = subject.responses.reasoner.clone();
    let target = match &subject.id {
        ReasonerId::Cognitive(model, _) => {
            reasoner.name = model.declaration().label.to_owned();
            Target::Classic(Phenomenon::DiversitySpecific, Shown::default())
        }
        id => Target::View(View::of(ViewName::Explanation, id.clone())),
    };
    Contender { reasoner, is_the_authors: subject.id == ReasonerId::Gpt3, fits, target }
}

fn correlation(measure: Measure) -> Option<Correlation> {
    if let Measure::Fit(fit) = measure { Some(fit) } else { None }
}

/// The follow-up's specific and general arguments about mammals, with `premises` as its parts' names have it.
fn mammal_parts<'a>(study: &'a Study, premises: &str) -> Option<[&'a Part; 2]> {
    let named = |kind| study.parts.iter().find(|part| part.name == format!("mammals, {kind}, {premises}-premise"));
    Some([named("specific")?, named("general")?])
}

fn follow_up_report() -> Target {
    Target::View(View { study: Some(StudyId::follow_up()), ..View::new(ViewName::Study) })
}

/// The study's own models, of which only summaries are kept.
fn published_contenders(parts: [&Part; 2]) -> impl Iterator<Item = Contender> {
    parts[0].published.iter().map(move |first| Contender {
        reasoner: Reasoner::new(&first.model, Kind::Language, Origin::Published),
        is_the_authors: true,
        fits: parts.map(|part| correlation(part.published.iter().find(|other| other.model == first.model)?.measure)),
        target: follow_up_report(),
    })
}

impl Workbench {
    fn follow_up_heats(&self) -> Result<Vec<Heat>, Stop> {
        let (study, mut heats) = (self.study(&StudyId::follow_up())?, Vec::new());
        let recorded = self.subjects_recorded_on(&study)?;
        for (premises, title) in [("single", "People in 2024, one premise"), ("multi", "People in 2024, two premises")]
        {
            let Some(parts) = mammal_parts(&study, premises) else { continue };
            let arguments: Vec<&Argument> = parts.iter().flat_map(|part| part.arguments()).collect();
            let asked = Asked { study: &study, arguments: &arguments, parameters: &Parameters::default() };
            let mut contenders: Vec<Contender> = published_contenders(parts).collect();
            let scm = self.subject(&ReasonerId::Cognitive(Model::Scm, None), asked)?;
            for subject in [&scm].into_iter().chain(&recorded) {
                contenders.push(contender(subject, parts.map(|part| correlation(part.measure(&subject.responses)?))));
            }
            heats.push(Heat {
                title: title.to_owned(),
                split_half: parts.map(|part| part.observations.given_split_half),
                contenders,
            });
        }
        Ok(heats)
    }

    fn ranking_heat(&self) -> Result<Heat, Stop> {
        let subjects = [self.classic_scm(Norms::Osherson)?, self.gpt3()?].into_iter().chain(self.recorded_subjects()?);
        let fits =
            |subject: &Subject| [RankedSet::Specific, RankedSet::General].map(|set| subject.rankings.on(set).pearson());
        let contenders = subjects.map(|subject| contender(&subject, fits(&subject))).collect();
        Ok(Heat { title: "People in 1990, as in the paper".to_owned(), split_half: [None; 2], contenders })
    }

    pub(super) fn likeness(&self, width: u32) -> Result<Report, Stop> {
        let follow_up = Stop::optional(self.follow_up_heats())?;
        let mut heats = follow_up.unwrap_or_default();
        let lacks_follow_up = heats.is_empty();
        heats.push(self.ranking_heat()?);
        let mut report = reports::likeness(&heats, width);
        if lacks_follow_up {
            report.warning("The 2024 study could not be loaded, so GPT-3.5 and GPT-4 are left out.");
        }
        report.heading("What is each model doing?");
        let mut linked: Vec<&Contender> = Vec::new();
        for one in heats.iter().rev().flat_map(|heat| &heat.contenders) {
            if linked.iter().all(|known| known.target != one.target) {
                linked.push(one);
                // Only summaries of these are kept, and the study's report has them all.
                let is_published = one.target == follow_up_report();
                let label = if is_published { "GPT-3.5 and GPT-4, as published" } else { &one.reasoner.name };
                report.blocks.push(figures::Block::Link(label.to_owned(), Box::new(one.target.clone())));
            }
        }
        Ok(report)
    }
}
