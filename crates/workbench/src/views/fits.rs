//! One reasoner set against others, on arguments that no model chose.

use std::borrow::Cow;

use figures::{Report, Subject, paper, reports};
use induction::analysis::{Fit, explain};
use induction::dataset::noise_ceiling;
use induction::follow_up::{FollowUp, GroupSummary};
use induction::stats::SEED;
use induction::stimuli::{SAMPLE_COUNT, SEARCHED_COUNT, random_arguments};
use induction::{Argument, RankedSet, Scorer, Similarities, bundled};

use crate::protocol::OWN;
use crate::subjects::cognitive;
use crate::{Stop, Workbench};

const DEFAULT_GROUP: &str = "mammals, specific, multi-premise";

/// The arguments on which a reasoner can fairly be fitted: none that a model chose.
struct Sample<'a> {
    title: String,
    arguments: Vec<Argument>,
    noise_ceiling: Option<f64>,
    /// In the follow-up, coverage is over that study's 24 members.
    study: Option<&'a FollowUp>,
}

fn borrowed(arguments: &[Argument]) -> Vec<&Argument> {
    arguments.iter().collect()
}

impl Workbench {
    /// `part` picks one of Osherson's sets or one of the follow-up's groups, since each was ranked by itself.
    fn sample(&self, id: &str, part: Option<&str>) -> Result<Sample<'_>, Stop> {
        let plain =
            |title: &str, arguments| Sample { title: title.to_owned(), arguments, noise_ceiling: None, study: None };
        let ranked = || {
            let set = part.and_then(|part| part.parse().ok()).unwrap_or(RankedSet::Specific);
            plain(set.title(), bundled::ranked(set).map(|ranked| ranked.argument.clone()).collect())
        };
        if let Some((_, source)) = cognitive(id) {
            return Ok(plain(
                "Random arguments",
                random_arguments(&*self.source(source, &[], &[])?, SEED, SAMPLE_COUNT),
            ));
        }
        if id == "people-2024" {
            let study = &self.follow_up()?.table;
            let wanted = |summary: &&GroupSummary| summary.group.label() == part.unwrap_or(DEFAULT_GROUP);
            let summary = study
                .groups
                .iter()
                .find(wanted)
                .ok_or_else(|| Stop::failed("That is not one of the follow-up's groups."))?;
            let arguments = study.arguments_in(&summary.group).cloned().collect();
            return Ok(Sample {
                title: induction::capitalise(&summary.group.label()),
                arguments,
                noise_ceiling: Some(noise_ceiling(summary.split_half)),
                study: Some(study),
            });
        }
        Ok(match (self.run(id)?, id.starts_with(OWN).then(|| self.own(id)).transpose()?) {
            (Some((run, _)), _) if !run.stimuli.sampled.is_empty() => {
                plain("Random arguments", run.stimuli.sampled.clone())
            }
            (None, Some((dataset, _))) => Sample {
                noise_ceiling: dataset.noise_ceiling(),
                ..plain(&dataset.name, dataset.arguments().into_iter().cloned().collect())
            },
            _ => ranked(),
        })
    }

    fn subject_on(&self, id: &str, sample: &Sample) -> Result<Subject, Stop> {
        match (cognitive(id), sample.study) {
            (Some((model, source)), Some(study)) => Ok(Subject::new(
                id,
                Scorer::new(&study.restrict(&*self.source(source, &[], &[])?)).responses(model, &sample.arguments),
            )),
            _ => self.subject(id, &borrowed(&sample.arguments)),
        }
    }

    pub(super) fn fit(&self, id: &str, target: &str, part: Option<&str>, width: u32) -> Result<Report, Stop> {
        let sample = self.sample(target, part)?;
        let (subject, target) = (self.subject_on(id, &sample)?, self.subject_on(target, &sample)?);
        let fit = Fit::of(&subject.responses, &target.responses, &sample.arguments);
        Ok(paper::fit_scatter("fit", &subject, &target.responses.reasoner, &[(&sample.title, fit)], width).into())
    }

    pub(super) fn explanation(
        &self,
        id: &str,
        part: Option<&str>,
        width: u32,
        on_progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Report, Stop> {
        let sample = self.sample(id, part)?;
        let subject = self.subject_on(id, &sample)?;
        let restricted = |(_, source): (String, Cow<Similarities>)| {
            sample.study.map_or_else(|| source.clone().into_owned(), |study| study.restrict(&source))
        };
        let sources: Vec<Similarities> = self.all_sources()?.into_iter().map(restricted).collect();
        let explained =
            explain(&subject.responses, &borrowed(&sample.arguments), &sources.iter().collect::<Vec<_>>(), on_progress);
        let mut report = Report::default();
        report.text(format!("{}, {} in all.", sample.title, sample.arguments.len()));
        report.append(reports::explanation(&subject.responses.reasoner, &explained, sample.noise_ceiling, width));
        Ok(report)
    }

    pub(super) fn contrast(&self, first: &str, second: &str, width: u32) -> Result<Report, Stop> {
        let arguments: Vec<Argument> = match [first, second].into_iter().find(|id| cognitive(id).is_none()) {
            Some(limited) => self.subject(limited, &[])?.responses.arguments().into_iter().cloned().collect(),
            None => random_arguments(
                &*self.source(cognitive(first).map_or(first, |(_, source)| source), &[], &[])?,
                SEED,
                SEARCHED_COUNT,
            ),
        };
        let arguments = borrowed(&arguments);
        Ok(reports::contrast(&self.subject(first, &arguments)?, &self.subject(second, &arguments)?, &arguments, width))
    }

    /// The chosen reasoner first, then the SCM on people's similarities and on each recorded model's.
    pub(super) fn follow_up_report(&self, chosen: &str, width: u32) -> Result<Report, Stop> {
        let study = &self.follow_up()?.table;
        let stimuli = study.stimuli();
        let sample = Sample {
            title: String::new(),
            arguments: stimuli.arguments().into_iter().cloned().collect(),
            noise_ceiling: None,
            study: Some(study),
        };
        let mut subjects = vec![self.subject_on(chosen, &sample)?];
        let hybrids = self.catalogue()?.representations.iter().map(|recorded| format!("scm:{}", recorded.id));
        for id in
            ["scm:leuven".to_owned(), "bayes:leuven".to_owned()].into_iter().chain(hybrids).filter(|id| id != chosen)
        {
            subjects.extend(Stop::optional(self.subject_on(&id, &sample))?);
        }
        Ok(reports::follow_up(study, &subjects, width))
    }
}
