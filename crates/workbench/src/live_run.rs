//! Builds a run a few answers at a time, so that a page can stop and resume it.
//!
//! A run is known by its model and by what it asks, never by its name or by the name of the data that it is on.

use figures::{Block, Report, Target};
use induction::stored::Stored;
use induction::{Answer, Argument, Origin, Prompt, Reading, Setup, model_label};
use studies::dataset::{Content, Dataset};
use studies::{Run, Stimuli};

use crate::ids::{ReasonerId, StudyId};
use crate::protocol::{Card, RunStanding, SavedRun, Use};
use crate::{Stop, Workbench};

pub(crate) const MISFILED: &str = "This run is from Sesamoid 0.1.0, whose page could file answers under the wrong \
    arguments if a run was resumed or removed while it was going. Runs made by the program are sound.";

impl Workbench {
    /// The user's runs of one model, the newest first.
    fn runs_of(&self, model: &str) -> Result<Vec<(&Card, &Run)>, Stop> {
        let mut runs = Vec::new();
        for card in self.cards_for(Use::Run).filter(|card| card.model.as_deref() == Some(model)) {
            runs.extend(self.run(&card.reasoner())?.map(|(run, _)| (card, run)));
        }
        runs.sort_by(|a, b| b.0.stamp.total_cmp(&a.0.stamp));
        Ok(runs)
    }

    /// The run to go on with. A writer keeps to the one that it named; `None` then means that it was removed.
    fn run_to_continue(
        &self,
        model: &str,
        study: &StudyId,
        named: Option<&str>,
        is_suitable: impl Fn(&Card, &Run) -> bool,
    ) -> Result<Option<(&Card, &Run)>, Stop> {
        let stimuli = self.stimuli(study, None)?;
        // A study that is itself a run is being checked, which no doubtful run can do.
        let is_check = matches!(study, StudyId::Own(name) if self.cards_for(Use::Run).any(|card| card.name == *name));
        let continues = |(card, run): &(&Card, &Run)| {
            named.map_or_else(|| is_suitable(card, run), |name| card.name == name)
                && run.setup.prompt.reading() != Reading::Choice
                && !(is_check && run.may_be_misfiled())
                && run.stimuli.asks_the_same_as(&stimuli)
        };
        Ok(self.runs_of(model)?.into_iter().find(continues))
    }

    pub(crate) fn standing(
        &self,
        model: &str,
        study: &StudyId,
        named: &Option<String>,
        count: &usize,
    ) -> Result<RunStanding, Stop> {
        let is_suitable = |card: &Card, run: &Run| card.origin == Origin::Live || run.setup.prompt == Prompt::default();
        let stimuli = self.stimuli(study, None)?;
        let found = self.run_to_continue(model, study, named.as_deref(), is_suitable)?;
        let open: Vec<Argument> = match found {
            Some((_, run)) => run.remaining().into_iter().map(|shown| shown.first).collect(),
            None => stimuli.arguments().into_iter().cloned().collect(),
        };
        let done = found.map_or(0, |(_, run)| run.answers.len());
        let is_private = matches!(study, StudyId::Own(_)) && !self.is_public(&stimuli)?;
        Ok(RunStanding {
            run: found.map(|(card, _)| card.name.clone()),
            done,
            unusable: found.map_or(0, |(_, run)| run.unusable()),
            total: done + open.len(),
            next: open.into_iter().take(*count).collect(),
            is_private,
        })
    }

    /// Whether one of the site's own studies asks just this, so that it may be sent to a relay.
    fn is_public(&self, stimuli: &Stimuli) -> Result<bool, Stop> {
        for (study, _) in self.listed_studies()? {
            if Stop::optional(self.stimuli(&study, None))?.is_some_and(|public| public.asks_the_same_as(stimuli)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(crate) fn add_answers(
        &self,
        study: &StudyId,
        named: &Option<String>,
        setup: &Setup,
        answers: &[(Argument, Answer)],
    ) -> Result<Option<SavedRun>, Stop> {
        if named.is_some() && self.run_to_continue(&setup.model, study, named.as_deref(), |_, _| true)?.is_none() {
            return Ok(None);
        }
        // Answers under another prompt or revision are paid for too, and start a run of their own.
        let is_same_setup =
            |card: &Card, run: &Run| run.setup == *setup && named.as_ref().is_none_or(|name| card.name == *name);
        let (name, mut run) = match self.run_to_continue(&setup.model, study, None, is_same_setup)? {
            Some((card, run)) => (card.name.clone(), run.clone()),
            None => {
                let about =
                    if *study == StudyId::Paper { String::new() } else { format!(" on {}", self.study(study)?.title) };
                let wanted = format!("{} run{}", model_label(&setup.model), about.replace(" on The ", " on the "));
                (Card::free_name(&self.cards, &wanted), Run::new(setup.clone(), self.stimuli(study, None)?))
            }
        };
        run.file(answers).map_err(|error| Stop::failed(format!("The answers were not kept: {error}.")))?;
        let done = run.answers.len();
        let summary = format!("{done} of {} answers from {}", done + run.remaining().len(), setup.label());
        let dataset = Dataset { name, content: Content::Run(Box::new(run)) };
        Ok(Some(SavedRun { card: Card { summary, ..Card::of(&dataset, Origin::Live) }, stored: dataset.to_json() }))
    }

    /// Warns of a run that may be misfiled, sets it beside any sound run of the same model, and offers to check the rest.
    pub(crate) fn doubts(&self, name: &str) -> Result<Report, Stop> {
        self.doubts_beside(name, true)
    }

    /// A report is the same in any browser, so it checks a run against none of the user's others.
    pub(crate) fn doubts_beside(&self, name: &str, with_own_runs: bool) -> Result<Report, Stop> {
        let mut report = Report::default();
        let Some((run, _)) = self.run(&ReasonerId::Own(name.to_owned()))?.filter(|(run, _)| run.may_be_misfiled())
        else {
            return Ok(report);
        };
        let mut sound: Vec<(String, &Run)> = Vec::new();
        for (card, other) in if with_own_runs { self.runs_of(&run.setup.model)? } else { Vec::new() } {
            sound.extend(
                (!other.may_be_misfiled() && other.setup == run.setup).then(|| (format!("\"{}\"", card.name), other)),
            );
        }
        for recorded in self.catalogue()?.runs.iter().filter(|recorded| recorded.classic.setup == run.setup) {
            let whole = Stop::optional(self.run(&ReasonerId::Recorded(recorded.id.clone())))?.flatten();
            sound.extend(whole.map(|(other, _)| ("our own record".to_owned(), other)));
        }
        let checks = sound.iter().map(|(whose, other)| (whose, run.agreement(other)));
        let best = checks.filter(|(_, found)| found.compared > 0).max_by_key(|(_, found)| found.compared);
        let (count, mut warning) = (run.answers.len(), MISFILED.to_owned());
        match best {
            Some((whose, found)) if found.differing > 0 => {
                warning += &format!(
                    " Of {} answers checked against {whose}, {} differ. Do not use this run.",
                    found.compared, found.differing
                );
            }
            Some((whose, found)) => {
                warning +=
                    &format!(" {} of its {count} answers were checked against {whose}, and agree.", found.compared)
            }
            None => {}
        }
        report.warning(warning);
        if best.is_none_or(|(_, found)| found.compared < count || found.differing > 0) {
            let check = Target::Run(run.setup.model.clone(), StudyId::Own(name.to_owned()));
            report
                .blocks
                .push(Block::Link(format!("Check it against {}", model_label(&run.setup.model)), Box::new(check)));
        }
        Ok(report)
    }
}
