//! What can be chosen: in a view, in the playground, and for a run.

use figures::{Field, View, ViewName};
use induction::{Model, Norms, Phenomenon, Prompt, Taxonomy, capitalise, model_label};
use studies::{Factor, Task};

use crate::ids::{LanguageId, ReasonerId, Rival, SourceId, StudyId, TableId};
use crate::protocol::{Choices, Options, Picker, Use};
use crate::views::{groupings, parts_to_fit};
use crate::{Stop, Workbench};

fn options<Id: ToString>(choices: impl IntoIterator<Item = (Id, String)>) -> Options {
    choices.into_iter().map(|(id, label)| (id.to_string(), label)).collect()
}

pub(crate) fn plain_name(norms: Norms) -> &'static str {
    match norms {
        Norms::Leuven => "People's ratings only (418 things)",
        Norms::LeuvenFeatures => "Shared features (129 animals)",
        Norms::Osherson => "Osherson's ten mammals",
    }
}

impl Workbench {
    fn own_options(&self, uses: &[Use]) -> Options {
        let cards = self.cards.iter().filter(|card| uses.contains(&card.used_as));
        options(cards.map(|card| (card.reasoner(), format!("{} (yours)", card.name))))
    }

    fn runs(&self) -> Result<Options, Stop> {
        // A run that is mostly unreadable has nothing to draw. The table of prompts still opens it.
        let readable = self.catalogue()?.runs.iter().filter(|run| 2 * run.summary.unusable < run.summary.asked);
        let recorded = options(readable.map(|run| (&run.id, run.classic.setup.label())));
        Ok([recorded, self.own_options(&[Use::Run])].concat())
    }

    fn sources(&self, with_norms: bool) -> Result<Vec<(SourceId, String)>, Stop> {
        let norms = Norms::ALL.iter().filter(|_| with_norms);
        let mut sources: Vec<_> = norms.map(|&norms| (norms.into(), plain_name(norms).to_owned())).collect();
        for recorded in &self.catalogue()?.representations {
            let label = format!("Inside a language model ({})", model_label(&recorded.model));
            sources.push((TableId::Recorded(recorded.id.clone()).into(), label));
        }
        for card in self.cards_for(Use::Representation).chain(self.cards_for(Use::Similarities)) {
            sources.push((TableId::Own(card.name.clone()).into(), format!("{} (yours)", card.name)));
        }
        Ok(sources)
    }

    /// Each source under its own classes, and under each of the user's taxonomies that fits it.
    fn sources_with_taxonomies(&self) -> Result<Vec<(SourceId, String)>, Stop> {
        let mut all = Vec::new();
        for (id, label) in self.sources(true)? {
            all.push((id.clone(), label.clone()));
            for card in self.cards_for(Use::Taxonomy).filter(|_| !matches!(id.table, TableId::Recorded(_))) {
                let id = SourceId { taxonomy: Some(TableId::Own(card.name.clone())), ..id.clone() };
                if Stop::optional(self.source(&id, &[], &[]))?.is_some_and(|table| table.pairs().next().is_some()) {
                    all.push((id, format!("{label}, with the classes of {}", card.name)));
                }
            }
        }
        Ok(all)
    }

    /// The columns of the user's ratings that can be `by` or `within`.
    fn column_options(&self, view: &View, field: Field) -> Result<Options, Stop> {
        let Some(observations) = self.grouped_data(view)?.filter(|found| found.is_answered()) else {
            return Ok(Vec::new());
        };
        let mut columns = options(groupings(&observations).map(|factor| (&factor.name, capitalise(&factor.name))));
        match (field, &observations.trials) {
            (Field::By, _) if !columns.is_empty() => {
                columns.insert(0, (View::POOLED.to_owned(), "Nothing: pool everyone".to_owned()))
            }
            (Field::Within, Some(_)) => {
                columns.retain(|(name, _)| Some(name) != view.by.as_ref());
                columns.insert(0, (String::new(), "Choose for me".to_owned()));
                columns.extend(
                    (observations.task != Task::Choice)
                        .then(|| (Factor::DIVERSITY.to_owned(), capitalise(Factor::DIVERSITY))),
                );
                columns.push((View::POOLED.to_owned(), "Nothing".to_owned()));
            }
            _ => {}
        }
        Ok(columns)
    }

    /// Each cognitive model on the study's own similarities, and on each source.
    fn cognitive(&self) -> Result<Options, Stop> {
        let (mut sources, mut all) = (self.sources(true)?, Vec::new());
        sources.push((TableId::Everyday.into(), "Everyday words".to_owned()));
        for &model in Model::ALL {
            let label = model.declaration().label;
            all.push((ReasonerId::Cognitive(model, None), label.to_owned()));
            // Other similarities do little to a model that has features, unless they bring features of their own.
            let is_offered =
                |(id, _): &&(SourceId, String)| !model.declaration().needs_features || id.own_data().next().is_some();
            let offered = sources.iter().filter(is_offered);
            all.extend(offered.map(|(id, name)| (ReasonerId::on(model, id.clone()), format!("{label}: {name}"))));
        }
        Ok(options(all))
    }

    /// What of the user's own could join a report, and is in none until it is chosen.
    fn rivals(&self, view: &View) -> Result<Options, Stop> {
        let mut rivals = Vec::new();
        for (id, label) in self.sources_with_taxonomies()? {
            if id.own_data().next().is_some()
                && (view.name != ViewName::Figure2b || self.representation(&id.table)?.is_some())
            {
                rivals.push((Rival::On(id), label));
            }
        }
        for card in self.cards_for(Use::Run).chain(self.cards_for(Use::Judgements)) {
            if view.name == ViewName::Dataset && view.reasoner != Some(card.reasoner()) {
                rivals.push((Rival::One(card.reasoner()), format!("{} (yours)", card.name)));
            }
        }
        if !rivals.is_empty() || !view.models.is_empty() {
            rivals.insert(0, (Rival::Site, "This site's models".to_owned()));
        }
        Ok(options(rivals))
    }

    /// Everyone whose ratings or answers can be explained.
    fn rated(&self) -> Result<Options, Stop> {
        let mut people = vec![(ReasonerId::People(StudyId::Paper), "People (Osherson)".to_owned())];
        for (study, _) in self.listed_studies()? {
            if let (StudyId::Bundled(name), None) = (&study, self.study_runs(&study)?) {
                people.push((ReasonerId::People(study.clone()), format!("People ({name})")));
            }
        }
        people.push((ReasonerId::Gpt3, "GPT-3".to_owned()));
        Ok([options(people), self.runs()?, self.own_options(&[Use::Judgements])].concat())
    }

    fn model_options(&self, name: ViewName) -> Result<(&'static str, Options), Stop> {
        let gpt3 = options([(ReasonerId::Gpt3, "GPT-3".to_owned())]);
        let for_figure = |norms: Norms| -> Result<Options, Stop> {
            let mut scms = vec![(ReasonerId::on(Model::Scm, norms), "SCM".to_owned())];
            for card in self.cards_for(Use::Similarities) {
                scms.push((
                    ReasonerId::on(Model::Scm, TableId::Own(card.name.clone())),
                    format!("SCM on {} (yours)", card.name),
                ));
            }
            Ok([gpt3.clone(), self.runs()?, options(scms)].concat())
        };
        Ok(match name {
            ViewName::Figure2c | ViewName::Domain | ViewName::Hybrid => ("Similarities", options(self.sources(false)?)),
            ViewName::Pairs => ("Similarities", options(self.sources_with_taxonomies()?)),
            ViewName::Dataset => ("Data", self.own_options(Use::ALL)),
            ViewName::Figure1 => ("Reasoner", for_figure(Norms::LeuvenFeatures)?),
            ViewName::Figure2a => ("Reasoner", for_figure(Norms::Osherson)?),
            ViewName::Violin => ("Reasoner", self.runs()?),
            ViewName::Evaluation => ("Reasoner", [gpt3, self.runs()?, self.cognitive()?].concat()),
            ViewName::Explanation => ("Reasoner", self.rated()?),
            ViewName::Benchmark => {
                let mut recorded = self.runs()?;
                let entered = self.runs_on_parts_of(&StudyId::follow_up().to_string())?;
                recorded.retain(|(id, _)| entered.contains(id));
                ("Model", [self.cognitive()?, recorded, self.own_options(&[Use::Run, Use::Judgements])].concat())
            }
            ViewName::Study => ("Reasoner", [self.cognitive()?, self.own_options(&[Use::Run])].concat()),
            _ => ("Reasoner", [self.rated()?, self.cognitive()?].concat()),
        })
    }

    fn part_options(&self, view: &View) -> Result<(&'static str, Options), Stop> {
        let rated = if view.name == ViewName::Fit { &view.other } else { &view.reasoner };
        Ok(match (view.name, rated) {
            (ViewName::Violin, _) => {
                ("Phenomenon", options(Phenomenon::ALL.iter().map(|one| (one, one.title().to_owned()))))
            }
            (ViewName::Pairs, _) => (
                "Design",
                options([("paper", "The paper's".to_owned()), ("crossed", "Crossed, for diversity".to_owned())]),
            ),
            (ViewName::Domain, _) => {
                let domains = Taxonomy::leuven().classes().filter(|class| class.name() != "animal");
                ("Domain", options(domains.map(|class| (class, capitalise(&class.plural())))))
            }
            (ViewName::Explanation | ViewName::Fit, Some(id @ (ReasonerId::People(_) | ReasonerId::Gpt3))) => {
                let study = self.study_of(id)?;
                ("Arguments", options(parts_to_fit(&study).into_iter().map(|part| (&part.name, part.title.clone()))))
            }
            _ => ("", Vec::new()),
        })
    }

    pub(crate) fn pickers(&self, view: &View) -> Result<Vec<Picker>, Stop> {
        let (view, fields) = self.with_defaults(view)?;
        let mut pickers = Vec::new();
        for field in fields {
            let (label, options) = match (field, view.name) {
                (Field::Model, _) if matches!(view.reasoner, Some(ReasonerId::People(StudyId::Class(_)))) => continue,
                (Field::Model, ViewName::Benchmark) if view.part.is_some() => continue,
                (Field::Model, name) => self.model_options(name)?,
                (Field::Part, _) => Stop::optional(self.part_options(&view))?.unwrap_or_default(),
                (Field::Study, ViewName::Study) => {
                    ("Study", options(self.listed_studies()?.into_iter().filter(|(id, _)| *id != StudyId::Paper)))
                }
                (Field::Fit, name)
                    if name == ViewName::Explanation
                        || self.cards_for(Use::Judgements).any(|card| Some(card.reasoner()) == view.reasoner) =>
                {
                    let on_request =
                        Model::all_parameters().into_iter().filter(|parameter| !parameter.is_always_fitted);
                    let fits = on_request.map(|one| (one.name, format!("{}, on held-out items", one.symbol)));
                    ("Also fit", options([("", "Nothing more".to_owned())].into_iter().chain(fits)))
                }
                (Field::Models, _) => ("Models to compare", self.rivals(&view)?),
                (Field::By, _) => ("Show results for each", self.column_options(&view, field)?),
                (Field::Within, _) => ("Contrast", self.column_options(&view, field)?),
                (Field::Other, ViewName::Explanation) => {
                    let none = options([("", "Only the cognitive models".to_owned())]);
                    ("Also try as a model", [none, self.runs()?, self.own_options(&[Use::Judgements])].concat())
                }
                (Field::Other, ViewName::Fit) => ("Against", [self.rated()?, self.own_options(&[Use::Pairs])].concat()),
                (Field::Other, ViewName::Contrast) => ("Against", [self.rated()?, self.cognitive()?].concat()),
                (Field::Other, _) if self.cards_for(Use::Pairs).any(|card| Some(card.reasoner()) == view.reasoner) => {
                    let own = options([("", "Its own ratings, or else the SCM".to_owned())]);
                    ("Judged by", [own, self.cognitive()?, self.runs()?].concat())
                }
                _ => continue,
            };
            if let Some((first, _)) = options.first() {
                let value = view.get(field).unwrap_or_else(|| first.clone());
                pickers.push(Picker { field, label: label.to_owned(), value, options });
            }
        }
        Ok(pickers)
    }

    pub(crate) fn choices(&self) -> Result<Choices, Stop> {
        let by_paper_prompt = self.catalogue()?.runs.iter().filter(|run| run.classic.setup.prompt == Prompt::default());
        let mut models = options(by_paper_prompt.map(|run| (&run.classic.setup.model, run.classic.setup.label())));
        models
            .extend(options([(LanguageId::Record(ReasonerId::Gpt3), "GPT-3 (the paper's arguments only)".to_owned())]));
        let everyday =
            (TableId::Everyday.into(), "Everyday words: people's ratings, and estimates for the rest".to_owned());
        Ok(Choices {
            sources: options([everyday].into_iter().chain(self.sources(true)?)),
            taxonomies: self.own_options(&[Use::Taxonomy]),
            models: [models, self.own_options(&[Use::Run])].concat(),
            studies: [
                options(self.listed_studies()?),
                self.own_options(&[Use::Arguments, Use::Judgements, Use::Pairs]),
            ]
            .concat(),
        })
    }
}
