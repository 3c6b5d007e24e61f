//! Gathers what each figure or report needs, and has it drawn.

use std::borrow::Cow;

use figures::paper::{self, Hybrid};
use figures::reports::{self, Evaluation};
use figures::{Report, Subject, View, ViewName};
use induction::analysis::{Fit, RecordedRepresentation, explain, findings, hybrid_fit};
use induction::dataset::{Content, noise_ceiling};
use induction::follow_up::{FollowUp, GroupSummary};
use induction::stats::SEED;
use induction::stimuli::{PAIR_COUNT, SAMPLE_COUNT, SEARCHED_COUNT, crossed_pairs, random_arguments};
use induction::{
    Alpha, Argument, Generator, Lambda, ModelName, Norms, Pair, Phenomenon, RankedSet, Scorer, Similarities, Taxonomy,
    bundled,
};

use crate::protocol::{Card, OWN, Use};
use crate::subjects::cognitive;
use crate::{DEFAULT_REPRESENTATION, DEFAULT_RUN, Stop, Workbench};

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

fn arguments_of(pairs: &[Pair]) -> Vec<&Argument> {
    pairs.iter().flat_map(Pair::arguments).collect()
}

impl Workbench {
    pub(crate) fn view(
        &self,
        view: &View,
        width: u32,
        on_progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Report, Stop> {
        let model = |default| view.model.as_deref().unwrap_or(default);
        let part = view.part.as_deref();
        Ok(match view.name {
            ViewName::Table1 => paper::table1().into(),
            ViewName::Figure1 => {
                let (subject, mut pairs) = self.subject_with_pairs(model("gpt-3"))?;
                pairs.retain(|pair| pair.set.is_none());
                paper::figure1(&subject, &pairs, &findings(&subject.responses, &pairs, Taxonomy::leuven()), width)
                    .into()
            }
            ViewName::Violin => {
                let (subject, pairs) = self.subject_with_pairs(model(DEFAULT_RUN))?;
                let phenomenon = part
                    .map_or(Ok(Phenomenon::Similarity), str::parse)
                    .map_err(|error| Stop::failed(format!("{error}.")))?;
                paper::one_violin(&subject, &pairs, phenomenon, width).into()
            }
            ViewName::Figure2a => paper::figure2a(&self.classic_subject(model("gpt-3"))?, width).into(),
            ViewName::Hybrid => paper::figure2a(
                &self.classic_subject(&format!("scm:{}@{}", model(DEFAULT_REPRESENTATION), Norms::Osherson))?,
                width,
            )
            .into(),
            ViewName::Figure2b => paper::figure2b(&self.hybrids()?, width).into(),
            ViewName::Figure2c => {
                let authors = self.gpt3_files(Use::Representation).next().map(Card::id);
                let id = model(authors.as_deref().unwrap_or(DEFAULT_REPRESENTATION));
                let source = Stop::optional(self.source(id, &[], &[]))?;
                let mut report = Report::from(paper::figure2c(source.as_deref().map(|source| (id, source)), width));
                source.is_none().then(|| {
                    report.note(format!(
                        "The similarities of {id} could not be loaded, so only the published values are shown."
                    ))
                });
                report
            }
            ViewName::Domain => {
                let figure = paper::domain_scatter(
                    &*self.source(model(DEFAULT_REPRESENTATION), &[], &[])?,
                    part.unwrap_or("mammal"),
                    width,
                );
                figure.ok_or_else(|| Stop::failed("That is not one of the 15 Leuven domains."))?.into()
            }
            ViewName::Figure3 => paper::figure3(&self.figure3_runs()?.iter().collect::<Vec<_>>(), width).into(),
            ViewName::Models => reports::models(self.catalogue()?),
            ViewName::Prompts => reports::prompts(&self.catalogue()?.runs),
            ViewName::Accounts => reports::accounts(self.catalogue()?),
            ViewName::Evaluation => self.evaluation(model(DEFAULT_RUN), width)?,
            ViewName::Explanation => self.explanation(model(DEFAULT_RUN), part, width, on_progress)?,
            ViewName::Contrast => {
                self.contrast(model("scm:leuven"), view.other.as_deref().unwrap_or("bayes:leuven"), width)?
            }
            ViewName::Fit => {
                let target = view.other.as_deref().unwrap_or("people");
                let sample = self.sample(target, part)?;
                let (subject, target) =
                    (self.subject_on(model("scm:osherson"), &sample)?, self.subject_on(target, &sample)?);
                let fit = Fit::of(&subject.responses, &target.responses, &sample.arguments);
                paper::fit_scatter("fit", &subject, &target.responses.reasoner, (&sample.title, fit), width).into()
            }
            ViewName::Dataset => self.dataset_report(model(""), view.other.as_deref(), width, on_progress)?,
            ViewName::Pairs => {
                let id = model(Norms::Leuven.name());
                let source = self.source(id, &[], &[])?;
                let pairs = if part == Some("crossed") {
                    crossed_pairs(&source, SEED, PAIR_COUNT)
                } else {
                    Generator::new(&source, SEED).all_pairs(PAIR_COUNT)
                };
                let mut report = Report::default();
                report.text(format!("{} pairs were generated from {}. A phenomenon is left out where the source has too few classes or members for it.", pairs.len(), source.name()));
                report.table(paper::pairs_table("pairs", "Generated pairs", &pairs, Some(id)));
                report
            }
            ViewName::FollowUp => self.follow_up_report(model("scm:leuven"), width)?,
            ViewName::Diversity2024 => reports::diversity_2024(&self.follow_up()?.table, width).into(),
            ViewName::Reproduction => {
                reports::reproduction(&Subject::recorded(self.catalogue()?), &self.hybrids()?).into()
            }
            ViewName::Provenance => {
                reports::provenance(Stop::optional(self.follow_up())?.map(|study| &study.about)).into()
            }
        })
    }

    /// A reasoner with its own pairs. A cognitive model gets the paper's, or its own source's if that lacks them.
    fn subject_with_pairs(&self, id: &str) -> Result<(Subject, Vec<Pair>), Stop> {
        let pairs = match cognitive(id) {
            Some((_, source)) if source.starts_with(OWN) || source == Norms::Osherson.name() => {
                Generator::new(&*self.source(source, &[], &[])?, SEED).all_pairs(PAIR_COUNT)
            }
            Some(_) => Generator::new(Norms::Leuven.similarities(), SEED).all_pairs(PAIR_COUNT),
            None if id.starts_with("people") => Vec::new(),
            None => self.pairs_of(id)?,
        };
        let arguments: Vec<&Argument> =
            bundled::classic_arguments().map(|argument| argument as &Argument).chain(arguments_of(&pairs)).collect();
        Ok((self.subject(id, &arguments)?, pairs))
    }

    fn hybrids(&self) -> Result<Vec<Hybrid>, Stop> {
        let mut hybrids: Vec<Hybrid> = self.catalogue()?.representations.iter().map(Hybrid::from).collect();
        for card in self.cards.iter().filter(|card| card.used_as == Use::Representation) {
            if let Content::Representation(representation) = &self.own(&card.name)?.0.content {
                let mut hybrid = Hybrid::from(&RecordedRepresentation::of(&card.id(), representation));
                // The authors' own embeddings are fitted at the paper's α too, to stand beside its values.
                let papers_alpha = Alpha::try_from(bundled::published().figure2b_alpha).ok().filter(|_| card.is_gpt3());
                hybrid.fits.extend(
                    RankedSet::ALL.iter().filter_map(|&set| hybrid_fit(&representation.osherson, set, papers_alpha?)),
                );
                hybrids.insert(0, hybrid);
            }
        }
        Ok(hybrids)
    }

    /// The recorded models that the paper's Figure 3 has.
    fn figure3_runs(&self) -> Result<Vec<Subject>, Stop> {
        Ok(Subject::recorded(self.catalogue()?).into_iter().filter(paper::is_in_figure3).collect())
    }

    fn evaluation(&self, id: &str, width: u32) -> Result<Report, Stop> {
        let (subject, pairs) = self.subject_with_pairs(id)?;
        let run = if cognitive(id).is_some() { None } else { self.run(id)?.map(|(run, _)| run) };
        let hybrids: Vec<Hybrid> = self
            .hybrids()?
            .into_iter()
            .filter(|hybrid| run.is_some_and(|run| run.setup.model == hybrid.model))
            .collect();
        let source =
            hybrids.first().map(|hybrid| Stop::optional(self.source(&hybrid.id, &[], &[]))).transpose()?.flatten();
        let similarities = hybrids.first().zip(source.as_deref()).map(|(hybrid, source)| (hybrid.id.as_str(), source));
        let peers = self.figure3_runs()?;
        Ok(Evaluation { subject: &subject, pairs: &pairs, run, peers: &peers, hybrids: &hybrids, similarities }
            .report(width))
    }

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
                noise_ceiling: if let Content::Judgements(judgements) = &dataset.content {
                    judgements.noise_ceiling()
                } else {
                    None
                },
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

    fn explanation(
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

    fn contrast(&self, first: &str, second: &str, width: u32) -> Result<Report, Stop> {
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

    /// Every model that can score a user's arguments, or one reasoner (`other`) on their pairs.
    fn dataset_report(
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
                    2 * arguments.iter().filter(|argument| run.responses.score(argument).is_some()).count()
                        >= arguments.len()
                };
                models.extend(Subject::recorded(self.catalogue()?).into_iter().chain(runs).filter(overlaps));
                let target = dataset.responses().map(|responses| Subject::new(id, responses));
                Ok(reports::comparison(
                    &models,
                    target.as_ref(),
                    &arguments,
                    self.sample(id, None)?.noise_ceiling,
                    width,
                ))
            }
            _ => Ok(crate::export::table(dataset, 2_000).into()),
        }
    }

    /// The chosen reasoner first, then the SCM on people's similarities and on each recorded model's.
    fn follow_up_report(&self, chosen: &str, width: u32) -> Result<Report, Stop> {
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
