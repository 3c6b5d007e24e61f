//! Enters models in the benchmark: the site's own, the 2024 study's, and any of a user's.

use std::collections::BTreeSet;

use figures::reports::{Beside, Entrant};
use figures::{Cell, Report, Subject, Target, View, ViewName, reports};
use induction::{Argument, Kind, Model, Origin, Parameters, Prompt, Reasoner, Responses};
use studies::analysis::Tally;
use studies::benchmark::{Benchmark, some_of};
use studies::dataset::{Content, Dataset};
use studies::{Observations, RankedSet, Study, bundled};

use super::reasoner_in;
use crate::ids::{ReasonerId, SourceId, StudyId, TableId};
use crate::subjects::Asked;
use crate::{Stop, Workbench};

fn published(benchmark: &Benchmark, model: &str) -> Entrant {
    Entrant {
        reasoner: Reasoner::new(model, Kind::Language, Origin::Published),
        is_published: true,
        prompt: Some("authors'".to_owned()),
        given: None,
        result: benchmark.score_published(model),
        other_prompts: Vec::new(),
        target: Some(Target::View(View::new(ViewName::Benchmark).part(model))),
    }
}

/// Whether a cognitive model's similarities are people's ratings.
fn given(source: Option<&SourceId>) -> Option<String> {
    let is_peoples = source.is_none_or(|source| matches!(source.table, TableId::Norms(_) | TableId::Everyday));
    is_peoples.then(|| "people's similarity ratings".to_owned())
}

/// A run's prompt, or the one that a table's `prompt` column names.
fn prompt_of(dataset: &Dataset) -> Option<String> {
    match &dataset.content {
        Content::Run(run) => Some(run.setup.prompt.name().to_owned()),
        _ => dataset.observations()?.trials.as_ref()?.factor("prompt")?.levels.first().cloned(),
    }
}

impl Workbench {
    /// The site's studies of an effect, whose results stand beside the score.
    fn effect_studies(&self) -> Result<Vec<(StudyId, Study)>, Stop> {
        let mut studies = Vec::new();
        for (id, _) in self.listed_studies()? {
            if self.study_runs(&id)?.is_some() {
                studies.push((id.clone(), self.study(&id)?.into_owned()));
            }
        }
        Ok(studies)
    }

    /// The scored arguments, and then those of the tests beside them.
    pub(crate) fn benchmark_items(&self) -> Result<Vec<Argument>, Stop> {
        let study = self.study(&StudyId::follow_up())?;
        let mut items: Vec<Argument> = Benchmark::of(&study).arguments().into_iter().cloned().collect();
        items.extend(bundled::classic_arguments().cloned());
        for (_, study) in self.effect_studies()? {
            items.extend(study.effect_arguments());
        }
        let mut seen = BTreeSet::new();
        items.retain(|argument| seen.insert(argument.clone()));
        Ok(items)
    }

    /// A cognitive model covers its source's own classes, so that `score` gives the same strengths.
    fn entered(&self, id: &ReasonerId, study: &Study, parameters: &Parameters) -> Result<Subject, Stop> {
        let arguments = Benchmark::of(study).arguments();
        let plain = Study::new(&study.name, &study.title, study.about.clone(), study.people.clone(), Vec::new());
        self.subject(id, Asked { study: &plain, arguments: &arguments, parameters })
    }

    fn entrant(&self, subject: &Subject, study: &Study) -> Result<Entrant, Stop> {
        let benchmark = Benchmark::of(study);
        let mut entrant = Entrant {
            reasoner: subject.responses.reasoner.clone(),
            is_published: false,
            prompt: None,
            given: None,
            result: benchmark.score(&subject.responses),
            other_prompts: Vec::new(),
            target: Some(Target::View(View::of(ViewName::Benchmark, subject.id.clone()))),
        };
        match &subject.id {
            ReasonerId::Cognitive(_, source) => entrant.given = given(source.as_ref()),
            ReasonerId::Recorded(name) => {
                let setup = &self.study_run(&StudyId::follow_up(), name)?.setup;
                entrant.prompt = Some(setup.prompt.name().to_owned());
                for other in self.runs_on_parts_of(&study.name)?.iter().filter(|other| *other != name) {
                    let run = self.study_run(&StudyId::follow_up(), other)?;
                    if run.setup.model == setup.model
                        && let Ok(scored) = benchmark.score(&run.responses(Origin::Recorded))
                    {
                        entrant.other_prompts.push((run.setup.prompt.name().to_owned(), scored.score));
                    }
                }
            }
            own => entrant.prompt = self.dataset_of(own)?.and_then(|(dataset, _)| prompt_of(dataset)),
        }
        Ok(entrant)
    }

    pub(super) fn standings(&self, width: u32) -> Result<Report, Stop> {
        let study = self.study(&StudyId::follow_up())?;
        let benchmark = Benchmark::of(&study);
        let mut ids: Vec<ReasonerId> = Model::ALL.iter().map(|&model| ReasonerId::Cognitive(model, None)).collect();
        for name in self.runs_on_parts_of(&study.name)? {
            if self.study_run(&StudyId::follow_up(), name)?.setup.prompt == Prompt::default() {
                ids.push(ReasonerId::Recorded(name.clone()));
            }
        }
        // Every file is asked for before the slow work starts, which would otherwise be done again for each.
        self.everyday()?;
        self.features()?;
        let mut entrants = Vec::new();
        for id in &ids {
            let mut entrant = self.entrant(&self.entered(id, &study, &Parameters::default())?, &study)?;
            if let ReasonerId::Cognitive(model, _) = id {
                entrant.reasoner.name = model.declaration().label_with_caveat();
            }
            entrants.push(entrant);
        }
        entrants.extend(benchmark.published_models().into_iter().map(|model| published(&benchmark, model)));
        Ok(reports::standings(&benchmark, &entrants, width))
    }

    pub(super) fn benchmark(&self, view: &View, width: u32) -> Result<Report, Stop> {
        let study = self.study(&StudyId::follow_up())?;
        let benchmark = Benchmark::of(&study);
        if let Some(model) = &view.part {
            if !benchmark.published_models().contains(&model.as_str()) {
                return Err(Stop::failed(format!("The 2024 study has no model called \"{model}\".")));
            }
            return Ok(reports::entrant_report(&benchmark, &published(&benchmark, model), None, &[], width));
        }
        let id = reasoner_in(view)?;
        let items = self.benchmark_items()?;
        match id {
            ReasonerId::Own(name) => self.check_table(name, &items)?,
            ReasonerId::Recorded(name) if self.runs_on_parts_of(&study.name)?.contains(name) => {}
            ReasonerId::Cognitive(..) => {}
            _ => return Err(Stop::failed(format!("There is no record of {id} on the benchmark's arguments."))),
        }
        let subject = self.entered(id, &study, &view.parameters)?;
        let beside = self.beside(id, &view.parameters)?;
        let entrant = self.entrant(&subject, &study)?;
        let mut report = reports::entrant_report(&benchmark, &entrant, Some(&subject), &beside, width);
        report.heading("Enter your own model");
        report.text("Download these arguments, add a column called strength, and open the file on the Data page. Its report then offers its score.");
        report.table(reports::benchmark_items(&items));
        Ok(report)
    }

    /// Refuses a table that is not one strength for each of the benchmark's arguments. A run may hold others too.
    fn check_table(&self, name: &str, items: &[Argument]) -> Result<(), Stop> {
        let dataset = self.own(name)?.0;
        let Some(table) = dataset.observations() else { return Ok(()) };
        let known: BTreeSet<&Argument> = items.iter().collect();
        let strangers: Vec<Argument> = table.arguments().filter(|one| !known.contains(one)).cloned().collect();
        let doubled = table.items.iter().filter(|observed| observed.count > 1);
        let doubled: Vec<Argument> = doubled.map(|observed| observed.item.stimulus.argument().clone()).collect();
        if let Some(columns) = dropped_columns(table, items, strangers.iter().chain(&doubled)) {
            return Err(Stop::failed(format!(
                "\"{}\" has lost the {columns} of the benchmark's arguments. Keep all of their columns; `sesamoid score` \
                 does so with --keep.",
                dataset.name
            )));
        }
        for (fault, arguments) in
            [("arguments that are not the benchmark's", strangers), ("doubled arguments", doubled)]
        {
            if !arguments.is_empty() {
                return Err(Stop::failed(format!("\"{}\" has {fault}: {}.", dataset.name, some_of(&arguments))));
            }
        }
        Ok(())
    }

    /// Whether a user's table is an entry for the benchmark.
    pub(super) fn is_an_entry(&self, name: &str) -> Result<bool, Stop> {
        const FEWEST_ARGUMENTS: usize = 1_000;
        let arguments = self.own(name)?.0.arguments();
        if arguments.len() < FEWEST_ARGUMENTS {
            return Ok(false);
        }
        let Some(study) = Stop::optional(self.study(&StudyId::follow_up()))? else { return Ok(false) };
        let scored: BTreeSet<&Argument> = Benchmark::of(&study).arguments().into_iter().collect();
        Ok(arguments.iter().filter(|argument| scored.contains(*argument)).count() >= FEWEST_ARGUMENTS)
    }

    fn beside(&self, id: &ReasonerId, parameters: &Parameters) -> Result<Vec<Beside>, Stop> {
        let classic = self.classic_subject(id, parameters)?;
        let mut beside = Vec::new();
        for set in [RankedSet::Specific, RankedSet::General] {
            let value = classic.rankings.on(set).pearson().filter(|_| classic.rankings.on(set).missing == 0);
            let test = format!("The paper's ranking: {}", set.title().to_lowercase());
            beside.push(Beside {
                test,
                measure: "Pearson's r",
                value: value.map(|fit| fit.r).into(),
                people: Cell::Empty,
            });
        }
        beside.push(Beside {
            test: "The phenomena of Table 1".to_owned(),
            measure: "Pairs in the usual direction",
            value: pairs_won(&classic.responses),
            people: pairs_won(&bundled::people()),
        });
        for (study_id, study) in self.effect_studies()? {
            let [people, value] = self.story_gaps(&study_id, &study, id, parameters)?.map(Cell::from);
            let measure =
                if study.conditions.len() == 1 { "Pearson's r for the change" } else { "Gap between the conditions" };
            beside.push(Beside { test: study.title.clone(), measure, value, people });
        }
        Ok(beside)
    }
}

/// The columns that a table lacks, if its faulty arguments are the benchmark's own but for those.
fn dropped_columns<'a>(
    table: &Observations,
    items: &[Argument],
    faulty: impl Iterator<Item = &'a Argument>,
) -> Option<&'static str> {
    let has_properties = table.arguments().any(|one| one.property().is_some());
    let has_contexts = table.arguments().any(|one| one.context().is_some());
    let mut stripped = BTreeSet::new();
    for item in items {
        let property = item.property().filter(|_| has_properties).cloned();
        let context = item.context().filter(|_| has_contexts).cloned();
        stripped.extend(Some(item.clone().with_property(property).with_context(context)).filter(|left| left != item));
    }
    let mut faulty = faulty.peekable();
    let is_the_cause = faulty.peek().is_some() && faulty.all(|one| stripped.contains(one));
    is_the_cause.then_some(match (has_properties, has_contexts) {
        (false, false) => "columns property and context",
        (false, true) => "column property",
        (true, _) => "column context",
    })
}

fn pairs_won(responses: &Responses) -> Cell {
    let tally = Tally::of(responses, bundled::table1().iter().map(|row| &row.pair));
    match tally.total() - tally.missing {
        0 => Cell::Empty,
        judged => format!("{} of {judged}", tally.won).into(),
    }
}
