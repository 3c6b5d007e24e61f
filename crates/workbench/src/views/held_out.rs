//! Cognitive models with one parameter fitted to a user's ratings, for setting beside those that were not fitted.

use figures::{Block, Report, Subject};
use induction::{Model, Norms, Parameter, Parameters, Responses, Score, Scorer, list_in_words};
use studies::analysis::fit_held_out;
use studies::{Factor, Observations};

use super::groups::split;
use crate::ids::{ReasonerId, SourceId};
use crate::subjects::words_of;
use crate::{Stop, Workbench};

/// A model that was fitted to each group of the ratings by itself.
pub(super) struct Fitted {
    pub subject: Subject,
    pub in_each_group: Vec<Responses>,
}

const HOW: &str = "A fitted model predicts each argument from a fit that has not seen one of its species. Its name \
                   gives the value that suits all of the arguments best.";

impl Workbench {
    /// A twin of each model that takes the parameter that is to be fitted, if there is one.
    pub(super) fn fitted(
        &self,
        report: &mut Report,
        models: &[Subject],
        observations: &Observations,
        by: Option<&Factor>,
        parameters: &Parameters,
    ) -> Result<Vec<Fitted>, Stop> {
        let Some(parameter) = parameters.fitted().and_then(|name| Model::parameter_named(name).ok()) else {
            return Ok(Vec::new());
        };
        let takes_it = |plain: &&Subject| matches!(plain.id, ReasonerId::Cognitive(model, _) if model.declaration().parameters.contains(parameter));
        let takers: Vec<&Subject> = models.iter().filter(takes_it).collect();
        if takers.is_empty() || !observations.is_answered() {
            let why = format!("it needs ratings, and a model that takes {}", parameter.symbol);
            report.blocks.push(Block::Unused("fit".to_owned(), why));
            return Ok(Vec::new());
        }
        let mut twins = Vec::new();
        for (done, plain) in takers.iter().enumerate() {
            self.progress(done, takers.len());
            twins.extend(self.twin(report, plain, (observations, by), parameter, parameters)?);
        }
        if !twins.is_empty() {
            report.note(HOW);
        }
        Ok(twins)
    }

    /// `None`, with a warning, if no group could be fitted.
    fn twin(
        &self,
        report: &mut Report,
        plain: &Subject,
        (observations, by): (&Observations, Option<&Factor>),
        parameter: &Parameter,
        parameters: &Parameters,
    ) -> Result<Option<Fitted>, Stop> {
        let ReasonerId::Cognitive(model, source) = &plain.id else { return Ok(None) };
        let words = words_of(&observations.arguments().collect::<Vec<_>>());
        let table =
            self.source(source.as_ref().unwrap_or(&SourceId::default_for(*model, Norms::default())), &words, &[])?;
        let scorer = self.equipped(Scorer::new(&table), *model)?;
        let (mut in_each_group, mut bests) = (Vec::new(), Vec::new());
        for (level, group) in split(observations, by) {
            let level = level.map(|level| format!(" in {level}")).unwrap_or_default();
            let mut predictions = Responses::new(plain.responses.reasoner.clone());
            let target = group.responses(predictions.reasoner.clone());
            match fit_held_out(*model, parameters, &scorer, &target, &group.arguments().collect::<Vec<_>>()) {
                Ok(fitted) => {
                    bests.extend(fitted.parameter.map(|best| best + &level));
                    for point in fitted.predictions.points {
                        predictions.insert(point.argument, Score::Strength(point.model));
                    }
                }
                Err(error) => {
                    report.warning(format!("{} was not fitted for {}{level}: {error}.", parameter.symbol, plain.name()))
                }
            }
            in_each_group.push(predictions);
        }
        let mut subject = plain.clone();
        subject.responses.reasoner.name +=
            &format!(" with {} fitted (best {})", parameter.symbol, list_in_words(&bests));
        subject.shown.caveat = Some("The playground shows this model without the fit.".to_owned());
        Ok((!bests.is_empty()).then_some(Fitted { subject, in_each_group }))
    }
}
