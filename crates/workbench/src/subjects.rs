//! From ids to studies, and to reasoners' results on them.

use std::borrow::Cow;

use classroom::ClassResults;
use figures::{Shown, Subject};
use induction::stats::SEED;
use induction::{
    Argument, Category, Model, Norms, Origin, Pair, Parameters, Phenomenon, Prompt, Responses, Scorer, Setup, Taxonomy,
};
use studies::analysis::{Rankings, RecordedRun};
use studies::dataset::{Content, Dataset};
use studies::stimuli::{PAIR_COUNT, SAMPLE_COUNT, crossed_pairs, random_arguments};
use studies::{Generator, Observations, Stimuli, Study, bundled};

use crate::ids::{LanguageId, ReasonerId, SourceId, StudyId, TableId};
use crate::protocol::Opinion;
use crate::{Stop, Workbench};

/// What a cognitive model is to answer. Any other reasoner comes with all that it has answered.
#[derive(Clone, Copy)]
pub(crate) struct Asked<'a> {
    pub study: &'a Study,
    pub arguments: &'a [&'a Argument],
    pub parameters: &'a Parameters,
}

pub(crate) fn words_of<'a>(arguments: &[&'a Argument]) -> Vec<&'a Category> {
    arguments.iter().flat_map(|argument| argument.categories()).collect()
}

pub(crate) fn is_gpt3(model: &str) -> bool {
    model == "text-davinci-001"
}

pub(crate) fn subject_of(id: ReasonerId, responses: Responses, shown: Shown) -> Subject {
    Subject { id, rankings: Rankings::of(&responses), responses, shown, estimated: 0 }
}

/// A table that names no property, as `score` prints one, is taken to be about the only one that is asked.
fn about_the_only_property(mut table: Responses, asked: &[&Argument]) -> Responses {
    let only = asked.first().and_then(|first| first.property());
    let is_shared = only.is_some() && asked.iter().all(|argument| argument.property() == only);
    if is_shared && table.arguments().iter().all(|argument| argument.property().is_none()) {
        for &argument in asked {
            if let Some(score) = table.score(&argument.clone().with_property(None)).cloned() {
                table.insert(argument.clone(), score);
            }
        }
    }
    table
}

pub(crate) fn shown_for_run(id: &ReasonerId, setup: &Setup) -> Shown {
    let model = match id {
        ReasonerId::Recorded(_) if setup.prompt == Prompt::default() => LanguageId::Model(setup.model.clone()),
        _ => LanguageId::Record(id.clone()),
    };
    Shown { model: Some(model), ..Shown::default() }
}

/// A recorded run on Table 1 and the ranked arguments, which needs no run to be fetched.
pub(crate) fn recorded_subject(RecordedRun { id, classic, .. }: &RecordedRun) -> Subject {
    let id = ReasonerId::Recorded(id.clone());
    let shown = shown_for_run(&id, &classic.setup);
    subject_of(id, classic.responses(Origin::Recorded), shown)
}

impl Workbench {
    pub fn study(&self, id: &StudyId) -> Result<Cow<'_, Study>, Stop> {
        self.used().study(id);
        Ok(match id {
            StudyId::Paper => Cow::Owned(Study::paper()),
            StudyId::Lab => Cow::Owned(Study::lab()),
            StudyId::Bundled(name) => Cow::Borrowed(self.bundled_study(name)?),
            StudyId::Class(results) => Cow::Owned(ClassResults::from_id(results)?.study()),
            StudyId::Own(name) => match self.own_study(name) {
                Some(study) => Cow::Borrowed(study),
                None => Cow::Owned(Study::of(self.own(name)?.0)),
            },
        })
    }

    /// What a study asks of a model. `only` lists phenomena, and keeps their pairs alone.
    pub fn stimuli(&self, study: &StudyId, only: Option<&str>) -> Result<Stimuli, Stop> {
        only_phenomena(self.study(study)?.stimuli(), only)
    }

    /// The paper's stimuli, with pairs of the source's own if it lacks most of the words in the paper's.
    pub(crate) fn paper_stimuli_for(&self, source: Option<&SourceId>) -> Result<Stimuli, Stop> {
        let mut stimuli = Stimuli::paper();
        let Some(source) = source else { return Ok(stimuli) };
        let table = self.source(source, &[], &[])?;
        let is_known = |pair: &&Pair| words_of(&pair.arguments()).iter().all(|word| table.taxonomy().knows(word));
        if 10 * stimuli.pairs.iter().filter(is_known).count() < stimuli.pairs.len() {
            stimuli.pairs = Generator::new(&table, SEED).all_pairs(PAIR_COUNT);
            stimuli.pairs.extend(crossed_pairs(&table, SEED, PAIR_COUNT));
        }
        Ok(stimuli)
    }

    /// The study in which a reasoner met arguments that no model chose.
    pub(crate) fn study_of(&self, id: &ReasonerId) -> Result<Cow<'_, Study>, Stop> {
        let study = match id {
            ReasonerId::People(study) => return self.study(study),
            ReasonerId::Gpt3 => Study::paper(),
            ReasonerId::Cognitive(_, source) => {
                let table = self.source(source.as_ref().unwrap_or(&Norms::default().into()), &[], &[])?;
                let content =
                    Content::Observations(Observations::of_arguments(&random_arguments(&table, SEED, SAMPLE_COUNT)));
                Study::of(&Dataset { name: "Random arguments".to_owned(), content })
            }
            ReasonerId::Recorded(_) | ReasonerId::Own(_) => match self.dataset_of(id)? {
                Some((Dataset { content: Content::Run(run), .. }, _))
                    if run.stimuli.sampled.is_empty() && run.stimuli.classic =>
                {
                    Study::paper()
                }
                Some((dataset, _)) => Study::of(dataset),
                None => unreachable!("both kinds of id name a dataset"),
            },
        };
        Ok(Cow::Owned(study))
    }

    pub(crate) fn subject(&self, id: &ReasonerId, asked: Asked) -> Result<Subject, Stop> {
        if let ReasonerId::Recorded(name) = id
            && self.runs_on_parts_of(&asked.study.name)?.contains(name)
        {
            return self.subject_recorded_on(asked.study, name);
        }
        let of_people = |name: &str| Shown {
            caveat: Some(format!("The playground shows models, so it has no number for {name}.")),
            ..Shown::default()
        };
        let (responses, shown) = match (id, self.dataset_of(id)?) {
            (ReasonerId::Cognitive(model, source), _) => return self.cognitive_subject(*model, source.as_ref(), asked),
            (ReasonerId::People(study), _) => (self.study(study)?.responses(), of_people("people")),
            (_, Some((Dataset { content: Content::Run(run), .. }, origin))) => {
                self.used().language_model(&run.setup);
                let mut responses = run.responses(origin);
                if is_gpt3(&run.setup.model) {
                    // The authors' files each hold a part of GPT-3's answers, and what the site has of them fills in the rest.
                    let own = std::mem::replace(&mut responses, bundled::gpt3());
                    responses.reasoner = own.reasoner.clone();
                    responses.absorb(own);
                }
                (responses, shown_for_run(id, &run.setup))
            }
            (_, Some((dataset, _))) => {
                let no_ratings = || Stop::failed(format!("\"{}\" holds no ratings and no run.", dataset.name));
                let responses = dataset.responses().ok_or_else(no_ratings)?;
                (about_the_only_property(responses, asked.arguments), of_people("a file of ratings"))
            }
            (_, None) => {
                (bundled::gpt3(), Shown { model: Some(LanguageId::Record(ReasonerId::Gpt3)), ..Shown::default() })
            }
        };
        Ok(subject_of(id.clone(), responses, shown))
    }

    pub(crate) fn subject_recorded_on(&self, study: &Study, name: &str) -> Result<Subject, Stop> {
        let (run, id) =
            (self.study_run(&StudyId::Bundled(study.name.clone()), name)?, ReasonerId::Recorded(name.to_owned()));
        self.used().language_model(&run.setup);
        Ok(subject_of(id.clone(), run.responses(Origin::Recorded), shown_for_run(&id, &run.setup)))
    }

    /// The language models that were recorded on a study's parts under the paper's prompt, and could be loaded.
    pub(crate) fn subjects_recorded_on(&self, study: &Study) -> Result<Vec<Subject>, Stop> {
        let mut subjects = Vec::new();
        for name in self.runs_on_parts_of(&study.name)? {
            let run = Stop::optional(self.study_run(&StudyId::Bundled(study.name.clone()), name))?;
            if run.is_some_and(|run| run.setup.prompt == Prompt::default()) {
                subjects.push(self.subject_recorded_on(study, name)?);
            }
        }
        Ok(subjects)
    }

    fn cognitive_subject(&self, kind: Model, named: Option<&SourceId>, asked: Asked) -> Result<Subject, Stop> {
        let model = kind.with(asked.parameters);
        let source = named.cloned().unwrap_or(SourceId::default_for(kind, asked.study.source));
        let mut words = words_of(asked.arguments);
        words.extend(
            asked.study.taxonomy.iter().flat_map(Taxonomy::items).filter(|_| source.table == TableId::Everyday),
        );
        let table = self.source(&source, &words, &[])?;
        self.used().model(kind, Some(asked.parameters));
        self.used().similarities(table.name());
        self.used().model_labelled_features |= kind.declaration().needs_features && table.features().is_none();
        let restricted = asked.study.restrict(&table);
        let scorer = self.equipped(self.scorer(restricted.as_ref().unwrap_or(&table), &words)?, kind)?;
        let mut responses = scorer.responses(model, asked.arguments.iter().copied());
        for part in &asked.study.parts {
            for argument in part.arguments().filter(|_| part.stand_ins) {
                responses.insert(argument.clone(), scorer.score(model, &scorer.with_stand_ins(argument)));
            }
            let own_source = match (part.source, named) {
                (Some(norms), None) if SourceId::default_for(kind, norms) == norms.into() => norms.into(),
                // A model's similarities have a table for Osherson's mammals too.
                (Some(Norms::Osherson), Some(named)) if self.representation(&named.table)?.is_some() => {
                    named.among_ten_mammals()
                }
                _ => continue,
            };
            let own_table = self.source(&own_source, &[], &[])?;
            responses.absorb(self.equipped(Scorer::new(&own_table), kind)?.responses(model, part.arguments()));
            self.used().similarities(own_table.name());
            if named.is_none() {
                responses.reasoner.name = model.to_string();
            }
        }
        let caveat = restricted.map(|_| {
            "That study averages coverage over its own members, so its numbers can differ a little from these."
                .to_owned()
        });
        let has_one_source = named.is_some() || asked.study.parts.iter().all(|part| part.source.is_none());
        let shown = Shown {
            source: has_one_source.then(|| source.clone()),
            parameters: asked.parameters.clone(),
            beside: (kind != Model::Scm).then_some(kind),
            caveat,
            ..Shown::default()
        };
        let estimated = self.count_estimated(&source, asked.arguments)?;
        if estimated > 0 {
            responses.reasoner.origin = Origin::Estimated;
        }
        Ok(Subject { estimated, ..subject_of(ReasonerId::Cognitive(kind, named.cloned()), responses, shown) })
    }

    /// A reasoner on Table 1 and the ranked arguments.
    pub(crate) fn classic_subject(&self, id: &ReasonerId, parameters: &Parameters) -> Result<Subject, Stop> {
        self.used().study(&StudyId::Paper);
        if let ReasonerId::Recorded(name) = id {
            let run = self.listed_run(name)?;
            self.used().language_model(&run.classic.setup);
            return Ok(recorded_subject(run));
        }
        let arguments: Vec<&Argument> = bundled::classic_arguments().collect();
        self.subject(id, Asked { study: &Study::paper(), arguments: &arguments, parameters })
    }

    /// The SCM on Table 1 and the ranked arguments.
    pub(crate) fn classic_scm(&self, norms: Norms) -> Result<Subject, Stop> {
        self.classic_subject(&ReasonerId::on(Model::Scm, norms), &Parameters::default())
    }

    /// The recorded models under the paper's prompt.
    pub(crate) fn recorded_subjects(&self) -> Result<Vec<Subject>, Stop> {
        let runs = self.catalogue()?.runs.iter().filter(|run| run.classic.setup.prompt == Prompt::default());
        Ok(runs.map(recorded_subject).collect())
    }

    pub(crate) fn opinions(&self, reasoners: &[ReasonerId], pairs: &[Pair]) -> Result<Vec<Opinion>, Stop> {
        let mut opinions = Vec::new();
        for id in reasoners {
            let responses = self.classic_subject(id, &Parameters::default())?.responses;
            opinions.extend(pairs.iter().map(|pair| Opinion {
                reasoner: responses.reasoner.clone(),
                pair: pair.clone(),
                strengths: pair.arguments().map(|argument| responses.strength(argument)),
                share: responses.preference(pair).share,
            }));
        }
        Ok(opinions)
    }
}

/// Reads a list such as "similarity,typicality".
pub(crate) fn phenomena_in(list: &str) -> Result<Vec<Phenomenon>, Stop> {
    list.split(',').map(Stop::parse).collect()
}

pub(crate) fn only_phenomena(mut stimuli: Stimuli, only: Option<&str>) -> Result<Stimuli, Stop> {
    let Some(list) = only else { return Ok(stimuli) };
    let wanted = phenomena_in(list)?;
    stimuli.pairs.retain(|pair| pair.phenomenon.is_some_and(|phenomenon| wanted.contains(&phenomenon)));
    if stimuli.pairs.is_empty() {
        return Err(Stop::failed("None of the pairs has that phenomenon."));
    }
    Ok(Stimuli { pairs: stimuli.pairs, ..Stimuli::default() })
}
