//! The report on a dataset that the user opened.

use figures::{Report, Subject, reports};
use induction::dataset::Content;
use induction::{Alpha, Argument, Lambda, ModelName, Pair, Scorer, Taxonomy};

use crate::protocol::Use;
use crate::{Stop, Workbench};

impl Workbench {
    /// Every model that can score a user's arguments, or one reasoner (`other`) on their pairs.
    pub(super) fn dataset_report(
        &self,
        id: &str,
        other: Option<&str>,
        width: u32,
        on_progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Report, Stop> {
        let dataset = self.own(id)?.0;
        let arguments = dataset.arguments();
        match &dataset.content {
            Content::Run(_) => self.evaluation(id, width),
            Content::Pairs(rated) => {
                let pairs: Vec<Pair> = rated.iter().map(|rated| rated.pair.clone()).collect();
                let default = if dataset.responses().is_some() { id } else { "scm:leuven-features" };
                Ok(reports::pair_findings(
                    &self.subject(other.unwrap_or(default), &arguments)?,
                    &pairs,
                    Taxonomy::leuven(),
                    width,
                ))
            }
            Content::Arguments(_) | Content::Judgements(_) => {
                let models = self.models_that_score(&arguments, on_progress)?;
                let target = dataset.responses().map(|responses| Subject::new(id, responses));
                Ok(reports::comparison(&models, target.as_ref(), &arguments, dataset.noise_ceiling(), width))
            }
            _ => Ok(crate::export::table(dataset, 2_000).into()),
        }
    }

    /// The cognitive models and the runs that cover at least half of the arguments.
    fn models_that_score(
        &self,
        arguments: &[&Argument],
        on_progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Vec<Subject>, Stop> {
        let sources = self.all_sources()?;
        let mut models = Vec::new();
        for (done, (source_id, source)) in sources.iter().enumerate() {
            on_progress(done, sources.len());
            let scorer = Scorer::new(source);
            let covered = arguments
                .iter()
                .filter(|argument| scorer.strength(induction::CognitiveModel::MaxSim, argument).is_ok())
                .count();
            // A source that covers under half is noise in the ranking; the default one stays to say why rows fail.
            let names = ModelName::ALL
                .iter()
                .filter(|name| 2 * covered >= arguments.len() || (done == 0 && **name == ModelName::Scm));
            let run = |name: &ModelName| {
                scorer.responses(name.with(Alpha::default(), Lambda::default()), arguments.iter().copied())
            };
            models.extend(names.map(|name| Subject::new(&format!("{name}:{source_id}"), run(name))));
        }
        let runs = self
            .cards
            .iter()
            .filter(|card| card.used_as == Use::Run)
            .map(|card| self.subject(&card.id(), &[]))
            .collect::<Result<Vec<_>, _>>()?;
        let overlaps = |run: &Subject| {
            2 * arguments.iter().filter(|argument| run.responses.score(argument).is_some()).count() >= arguments.len()
        };
        models.extend(Subject::recorded(self.catalogue()?).into_iter().chain(runs).filter(overlaps));
        Ok(models)
    }
}
