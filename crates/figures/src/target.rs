//! Where a mark or a row leads.

use induction::{Argument, Model, Pair, Parameters, Phenomenon};
use serde::{Deserialize, Serialize};

use crate::View;
use crate::ids::{LanguageId, SourceId, StudyId};

/// The playground's settings under which it shows a figure's own numbers. What is `None` keeps its default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Shown {
    pub source: Option<SourceId>,
    pub parameters: Parameters,
    /// A cognitive model to stand beside the SCM.
    pub beside: Option<Model>,
    pub model: Option<LanguageId>,
    /// Why the playground cannot show this reasoner, if it cannot.
    pub caveat: Option<String>,
    /// Whether the words are from a user's own data, and so go to no relay unasked.
    pub is_private: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Target {
    /// One argument or two in the playground.
    Arguments(Vec<Argument>, Shown),
    /// A row of Table 1 in the playground, with its stand-ins.
    Classic(Phenomenon, Shown),
    View(View),
    /// Where a language model can be run on a study.
    Run(String, StudyId),
}

impl Target {
    pub(crate) fn pair(pair: &Pair, shown: &Shown) -> Self {
        Self::Arguments(pair.arguments().map(Argument::clone).into(), shown.clone())
    }

    pub(crate) fn argument(argument: &Argument, shown: &Shown) -> Self {
        Self::Arguments(vec![argument.clone()], shown.clone())
    }

    pub(crate) fn classic(phenomenon: Phenomenon) -> Self {
        Self::Classic(phenomenon, Shown::default())
    }
}
