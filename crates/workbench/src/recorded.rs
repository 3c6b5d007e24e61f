//! A language model's stored answer to one argument.

use induction::everyday::answers::Index;
use induction::{Argument, Origin, Parameters, Prompt};
use studies::Run;

use crate::ids::{LanguageId, ReasonerId};
use crate::protocol::Answered;
use crate::{Answerer, Stop, Workbench};

fn answer_in(run: &Run, origin: Origin, argument: &Argument) -> Option<Answered> {
    Some(Answered::new(run.setup.clone(), run.answer(argument)?.clone(), origin))
}

impl Workbench {
    /// The index of this model's everyday answers, if it has any.
    fn index_for(&self, model: &LanguageId) -> Result<Option<(Answerer, &Index)>, Stop> {
        let LanguageId::Model(name) = model else { return Ok(None) };
        let whose = if name == Answerer::StandIn.model() { Answerer::StandIn } else { Answerer::Gpt2 };
        Ok(Some((whose, self.answer_index(whose)?)).filter(|(_, index)| index.setup.model == *name))
    }

    pub(crate) fn nearest_recorded(&self, model: &LanguageId, argument: &Argument) -> Result<Option<Argument>, Stop> {
        let Some((_, index)) = self.index_for(model)? else { return Ok(None) };
        Ok(index.nearest(&argument.unworded(), self.everyday()?))
    }

    pub(crate) fn recorded_answer(&self, model: &LanguageId, argument: &Argument) -> Result<Option<Answered>, Stop> {
        let id = match model {
            LanguageId::Record(id) => id.clone(),
            // It was asked about "dogs", and not about "my dog".
            LanguageId::Model(_) if argument.has_own_wording() => return Ok(None),
            LanguageId::Model(name) => {
                let mut runs = self.catalogue()?.runs.iter();
                let found =
                    runs.find(|run| run.classic.setup.model == *name && run.classic.setup.prompt == Prompt::default());
                let Some(recorded) = found else { return Ok(None) };
                // The smallest file that may hold the argument is tried first.
                if let Some(answered) = answer_in(&recorded.classic, Origin::Recorded, argument) {
                    return Ok(Some(answered));
                }
                if let Some((whose, index)) = self.index_for(model)?
                    && let Some(name) = index.piece_of(argument)
                {
                    let piece = self.answers(whose, name)?;
                    return Ok(piece
                        .answer(argument)
                        .map(|answer| Answered::new(piece.setup().clone(), answer, Origin::Recorded)));
                }
                ReasonerId::Recorded(recorded.id.clone())
            }
        };
        if id == ReasonerId::Gpt3 {
            let gpt3 = self.classic_subject(&id, &Parameters::default())?.responses;
            let answered = |score| Answered { reasoner: gpt3.reasoner.clone(), score, raw: None };
            return Ok(gpt3.score(argument).cloned().map(answered));
        }
        Ok(self.run(&id)?.and_then(|(run, origin)| answer_in(run, origin, argument)))
    }
}
