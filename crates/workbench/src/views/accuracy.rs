//! How good the `everyday` source is: as similarities, and as the SCM's way to people's inductions.

use figures::{Report, reports};
use induction::{Argument, Model, Norms, Parameters};
use studies::analysis::Fit;
use studies::{RankedSet, Study};

use crate::ids::{ReasonerId, StudyId, TableId};
use crate::subjects::Asked;
use crate::{Stop, Workbench};

impl Workbench {
    pub(super) fn accuracy(&self) -> Result<Report, Stop> {
        let everyday = self.everyday()?;
        let mut report = Report::from(reports::accuracy(everyday.accuracy(), everyday.mean_accuracy()));
        let models = [ReasonerId::on(Model::Scm, TableId::Everyday), ReasonerId::on(Model::Scm, Norms::Leuven)];
        let parameters = Parameters::default();

        let mut fits = Vec::new();
        let [ours, rated] = models.each_ref().map(|model| self.classic_subject(model, &parameters));
        let subjects = [ours?, rated?];
        for set in [RankedSet::Specific, RankedSet::General] {
            let fit = subjects.each_ref().map(|subject| subject.rankings.on(set).pearson());
            fits.push((format!("1990: {}", set.title()), fit));
        }

        let study: &Study = &*self.study(&StudyId::follow_up())?;
        let arguments: Vec<&Argument> = study.rated_parts().flat_map(|part| part.arguments()).collect();
        let asked = Asked { study, arguments: &arguments, parameters: &parameters };
        let [ours, rated] = models.each_ref().map(|model| self.subject(model, asked));
        let subjects = [ours?, rated?];
        for part in study.rated_parts() {
            let fit = subjects.each_ref().map(|subject| Fit::to(&part.observations, &subject.responses).spearman());
            fits.push((format!("2024: {}", part.name), fit));
        }
        report.table(reports::fit_to_inductions(&fits));
        Ok(report)
    }
}
