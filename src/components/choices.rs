//! The lists that pickers offer: what the site has recorded, and what the user has opened.

use induction::{Alpha, Lambda, ModelName, Norms};
use workbench::protocol::{self, Reply, Request, Use};

use super::controls::Options;
use crate::app::{App, app};
use crate::clients::workbench::{Meanwhile, Query};

pub fn options<const N: usize>(pairs: [(&str, &str); N]) -> Options {
    pairs.map(|(id, label)| (id.to_owned(), label.to_owned())).into()
}

#[derive(Clone, Copy)]
pub struct Choices {
    app: App,
    query: Query,
}

impl Choices {
    pub fn load() -> Self {
        Self { app: app(), query: Query::new(Meanwhile::Keep, || Some(Request::Choices)) }
    }

    fn recorded(self, list: fn(&protocol::Choices) -> &Vec<protocol::Choice>) -> Options {
        match self.query.reply().as_deref() {
            Some(Reply::Choices(choices)) => {
                list(choices).iter().map(|choice| (choice.id.clone(), choice.label.clone())).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn own(self, uses: &[Use]) -> Options {
        self.app
            .cards()
            .into_iter()
            .filter(|card| uses.contains(&card.used_as))
            .map(|card| (card.id(), format!("{} (yours)", card.name)))
            .collect()
    }

    /// Recorded runs and the user's, by id.
    pub fn runs(self) -> Options {
        [self.recorded(|choices| &choices.runs), self.own(&[Use::Run])].concat()
    }

    /// Recorded language models, by hub id.
    pub fn recorded_models(self) -> Options {
        self.recorded(|choices| &choices.models)
    }

    /// Models' similarities and the user's.
    pub fn representations(self) -> Options {
        [self.recorded(|choices| &choices.representations), self.own(&[Use::Representation, Use::Similarities])]
            .concat()
    }

    /// Figure 2C opens on the authors' embeddings, once the user has them.
    pub fn figure2c_default(self) -> String {
        let authors = self.app.cards().into_iter().find(|card| card.used_as == Use::Representation && card.is_gpt3());
        authors.map_or_else(|| workbench::DEFAULT_REPRESENTATION.to_owned(), |card| card.id())
    }

    pub fn sources(self) -> Options {
        let norms = options([
            (Norms::Leuven.name(), "Leuven ratings (15 domains)"),
            (Norms::LeuvenFeatures.name(), "Leuven features (all animals)"),
            (Norms::Osherson.name(), "Osherson's ten mammals"),
        ]);
        [norms, self.representations()].concat()
    }

    /// Each cognitive model on each source.
    pub fn cognitive(self) -> Options {
        let sources = self.sources();
        let on_sources = |name: &ModelName| {
            let model = name.with(Alpha::default(), Lambda::default());
            sources
                .iter()
                .map(|(id, label)| (format!("{name}:{id}"), format!("{model} on {label}")))
                .collect::<Vec<_>>()
        };
        ModelName::ALL.iter().flat_map(on_sources).collect()
    }

    /// Everyone whose ratings or answers can be explained.
    pub fn rated(self) -> Options {
        [
            options([("people", "People (Osherson)"), ("people-2024", "People (2024)"), ("gpt-3", "GPT-3")]),
            self.runs(),
            self.own(&[Use::Judgements]),
        ]
        .concat()
    }

    /// For a figure of the paper: GPT-3, each run, and the SCM on the source that suits it.
    pub fn for_figure(self, scm: &str) -> Options {
        let own = self
            .own(&[Use::Similarities])
            .into_iter()
            .map(|(id, label)| (format!("scm:{id}"), format!("SCM on {label}")))
            .collect();
        [options([("gpt-3", "GPT-3")]), self.runs(), options([(scm, "SCM")]), own].concat()
    }
}
