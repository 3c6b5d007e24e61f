//! The paper's figures and tables.

use figures::paper::{Agreement, Hybrid};
use figures::reports::{PairFindings, Recorded};
use figures::{Figure, Report, Shown, Subject, Table, View, ViewName, paper, reports};
use induction::stats::SEED;
use induction::{Alpha, Norms, Pair, Parameters, Phenomenon, Representation, Taxonomy, model_label};
use studies::analysis::{Design, RecordedRun, Votes, domain_fits, findings, hybrid_fit, spreads};
use studies::stimuli::{PAIR_COUNT, VOTERS};
use studies::{RankedSet, bundled};

use super::source_in;
use crate::ids::{ReasonerId, Rival, SourceId, StudyId, TableId};
use crate::subjects::{is_gpt3, recorded_subject};
use crate::{Stop, Workbench, stand_in_run};

pub(super) fn with_subjects<'a>(runs: impl IntoIterator<Item = &'a RecordedRun>) -> Vec<Recorded<'a>> {
    runs.into_iter().map(|run| Recorded { run, subject: recorded_subject(run) }).collect()
}

pub(super) fn pair_findings(subject: &Subject, pairs: &[Pair]) -> PairFindings {
    let responses = &subject.responses;
    PairFindings { spreads: spreads(responses, pairs), findings: findings(responses, pairs, Taxonomy::leuven()) }
}

pub(super) fn hybrid(id: &TableId, representation: &Representation, alphas: &[Alpha]) -> Hybrid {
    let mut fits = Vec::new();
    for &alpha in alphas {
        fits.extend(RankedSet::ALL.iter().filter_map(|&set| hybrid_fit(&representation.osherson, set, alpha)));
    }
    Hybrid { id: id.clone().into(), model: representation.model.clone(), fits }
}

impl Workbench {
    pub(super) fn figure1(&self, view: &View, width: u32) -> Result<Report, Stop> {
        let span = view.part.as_deref().map_or(Ok(paper::Span::default()), Stop::parse)?;
        let (subject, mut pairs) = self.subject_with_pairs(view, None)?;
        pairs.retain(|pair| pair.set.is_none());
        let found = pair_findings(&subject, &pairs);
        let mut report = Report::from(paper::figure1_over(span, &subject, &found.spreads, &found.findings, width));
        report.blocks.extend(paper::other_axis(&subject, &found.spreads, span));
        Ok(report)
    }

    pub(super) fn violin(&self, view: &View, width: u32) -> Result<Figure, Stop> {
        let phenomenon: Phenomenon = Stop::parse(view.part.as_deref().unwrap_or_default())?;
        let (subject, mut pairs) = self.subject_with_pairs(view, None)?;
        pairs.retain(|pair| pair.phenomenon == Some(phenomenon));
        match studies::analysis::spreads(&subject.responses, &pairs).first() {
            Some(spread) => Ok(paper::one_violin(&subject, spread, width)),
            None => Err(Stop::failed(format!("{} has answered no pairs that test {phenomenon}.", subject.name()))),
        }
    }

    pub(super) fn figure2a(&self, id: &ReasonerId, view: &View, width: u32) -> Result<Figure, Stop> {
        Ok(paper::figure2a(&self.classic_subject(id, &view.parameters)?, width))
    }

    pub(super) fn figure2b(&self, view: &View, width: u32) -> Result<Figure, Stop> {
        Ok(paper::figure2b(&self.classic_scm(Norms::Osherson)?, &self.hybrids(&view.models)?, width))
    }

    fn hybrids(&self, chosen: &[Rival]) -> Result<Vec<Hybrid>, Stop> {
        let mut hybrids = Vec::new();
        for source in chosen.iter().filter_map(Rival::source) {
            let Some(both) = self.representation(&source.table)? else { continue };
            // The authors' own embeddings are fitted at the paper's α too, to stand beside its values.
            let papers = Alpha::try_from(bundled::published().figure2b_alpha).ok().filter(|_| is_gpt3(&both.model));
            let alphas = Vec::from_iter([Alpha::default()].into_iter().chain(papers));
            hybrids.push(hybrid(&source.table, &both, &alphas));
        }
        if !chosen.is_empty() && !chosen.contains(&Rival::Site) {
            return Ok(hybrids);
        }
        for recorded in &self.catalogue()?.representations {
            let id = TableId::Recorded(recorded.id.clone()).into();
            hybrids.push(Hybrid { id, model: recorded.model.clone(), fits: recorded.hybrids.clone() });
        }
        Ok(hybrids)
    }

    pub(super) fn agreement(&self, id: &SourceId) -> Result<Agreement, Stop> {
        let source = self.source(id, &[], &[])?;
        self.used().similarities(source.name());
        Ok(Agreement { id: id.clone(), name: model_label(source.name()), fits: domain_fits(&source) })
    }

    pub(super) fn figure2c(&self, id: &SourceId, width: u32) -> Result<Report, Stop> {
        let agreement = Stop::optional(self.agreement(id))?;
        let mut report = Report::from(paper::figure2c(agreement.as_ref(), width));
        match agreement {
            None => report.warning(format!("The similarities of {id} could not be loaded, so only the published values are shown.")),
            Some(Agreement { name, fits, .. }) if fits.iter().all(|domain| domain.fit.pearson().is_none()) => report.warning(
                format!("{name} shares too few words with people's ratings to be compared, so only the published values are shown."),
            ),
            Some(_) => {}
        }
        Ok(report)
    }

    pub(super) fn domain(&self, view: &View, width: u32) -> Result<Figure, Stop> {
        let agreement = self.agreement(source_in(view))?;
        match agreement.fits.iter().find(|fit| Some(fit.domain.name()) == view.part.as_deref()) {
            Some(fit) => Ok(paper::domain_scatter(&agreement, fit, width)),
            None => Err(Stop::failed(format!(
                "\"{}\" is not one of the 15 Leuven domains.",
                view.part.as_deref().unwrap_or_default()
            ))),
        }
    }

    /// The recorded models that the paper's Figure 3 has, and the stand-in for GPT-3.
    pub(super) fn figure3_runs(&self) -> Result<Vec<Subject>, Stop> {
        let is_shown = |run: &Subject| paper::is_in_figure3(run) || run.id == stand_in_run();
        Ok(self.recorded_subjects()?.into_iter().filter(is_shown).collect())
    }

    pub(super) fn figure3(&self, width: u32) -> Result<Figure, Stop> {
        Ok(paper::figure3(&self.figure3_runs()?.iter().collect::<Vec<_>>(), width))
    }

    pub(super) fn gpt3(&self) -> Result<Subject, Stop> {
        self.classic_subject(&ReasonerId::Gpt3, &Parameters::default())
    }

    pub(super) fn models_table(&self) -> Result<Report, Stop> {
        let baselines = [self.classic_scm(Norms::Osherson)?, self.classic_scm(Norms::LeuvenFeatures)?, self.gpt3()?];
        let rows = bundled::table1().iter();
        let votes: Vec<_> = rows.map(|row| (row.phenomenon(), Votes::new(row.votes, VOTERS - row.votes))).collect();
        Ok(reports::models(self.catalogue()?, &with_subjects(&self.catalogue()?.runs), &baselines, &votes))
    }

    pub(super) fn generated_pairs(&self, view: &View) -> Result<Report, Stop> {
        let source = self.source(source_in(view), &[], &[])?;
        let design = view.part.as_deref().map_or(Ok(Design::Paper), Stop::parse)?;
        let pairs = design.pairs(&source, SEED, PAIR_COUNT, design.phenomena());
        let mut report = Report::default();
        report.text(format!(
            "{} pairs were generated from {}. A phenomenon is left out where the source has too few classes or members for it.",
            pairs.len(),
            source.name()
        ));
        if pairs.is_empty() {
            report.warning(
                "Pairs need classes with several members each. Open a taxonomy on the Data page, with the columns item and \
                 class, and then choose these similarities with its classes.",
            );
        }
        report.table(paper::pairs_table(
            "pairs",
            "Generated pairs",
            &pairs,
            &Shown { source: view.source.clone(), ..Shown::default() },
        ));
        Ok(report)
    }

    pub(super) fn reproduction(&self, study: &StudyId) -> Result<Report, Stop> {
        if *study != StudyId::Paper {
            return self.study_reproduction(study);
        }
        let baselines = [&self.classic_scm(Norms::Osherson)?, &self.gpt3()?];
        Ok(reports::reproduction(baselines, &self.recorded_subjects()?, &self.hybrids(&[])?).into())
    }

    /// A study's figures, and its values beside ours.
    pub(super) fn reproduced(&self, study: &StudyId, width: u32) -> Result<Report, Stop> {
        use ViewName::{Figure1, Figure2a, Figure2b, Figure2c, Figure3, Study, Table1};
        let mut report = Report::default();
        if *study == StudyId::Paper {
            for name in [Table1, Figure1, Figure2a, Figure2b, Figure2c, Figure3] {
                report.append(self.view(&View::new(name), width)?);
            }
        } else {
            report.append(self.view(&View { study: Some(study.clone()), ..View::new(Study) }, width)?);
        }
        self.reproduction(study)?.tables().for_each(|table| report.table(table.clone()));
        Ok(report)
    }

    pub(super) fn provenance(&self) -> Result<Table, Stop> {
        let mut abouts = Vec::new();
        for (id, _) in self.listed_studies()? {
            if let StudyId::Bundled(name) = &id {
                abouts.extend(Stop::optional(self.bundled_study(name))?.map(|study| &study.about));
            }
        }
        abouts.extend(Stop::optional(self.everyday())?.map(|everyday| everyday.about()));
        abouts.extend(Stop::optional(self.features())?.map(|features| &features.about));
        Ok(reports::provenance(abouts))
    }
}
