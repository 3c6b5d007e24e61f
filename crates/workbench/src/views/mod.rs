//! Gathers what each figure or report needs, and has it drawn.

mod fits;
mod own_data;

use figures::paper::{self, Hybrid};
use figures::reports::{self, Evaluation};
use figures::{Report, Subject, View, ViewName};
use induction::analysis::{RecordedRepresentation, findings, hybrid_fit};
use induction::dataset::Content;
use induction::stats::SEED;
use induction::stimuli::{PAIR_COUNT, crossed_pairs};
use induction::{Alpha, Argument, Generator, Norms, Pair, Phenomenon, RankedSet, Taxonomy, bundled};

use crate::protocol::{Card, OWN, Use};
use crate::subjects::cognitive;
use crate::{DEFAULT_REPRESENTATION, DEFAULT_RUN, Stop, Workbench};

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
            ViewName::Fit => self.fit(model("scm:osherson"), view.other.as_deref().unwrap_or("people"), part, width)?,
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
}
