//! Any model on one similarity source, with advice when the source falls short.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::weighing::{Knowledge, Settings};
use super::{
    Alternative, Beliefs, Case, CognitiveModel, Explained, Model, Parameters, Placed, ScoreError, bayes, placed, scm,
    tree,
};
use crate::everyday::Everyday;
use crate::features::Features;
use crate::similarity::stand_in;
use crate::{Argument, Category, Kind, Norms, Origin, Reasoner, Responses, Score, Similarities};

/// Runs cognitive models on one similarity source.
///
/// ```
/// use induction::{Argument, CognitiveModel, Norms, Scorer};
///
/// let scorer = Scorer::new(Norms::Leuven.similarities());
/// let strength = scorer.strength(CognitiveModel::default(), &Argument::parse("lions and giraffes", "rabbits")?)?;
/// assert!((strength - 0.400965).abs() < 1e-6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Scorer<'a> {
    source: &'a Similarities,
    trees: tree::Forest,
    knowledge: Option<Knowledge<'a>>,
    dictionary: Option<&'a Everyday>,
    /// Suggesting is slow, and a long file repeats its mistakes.
    suggested: Mutex<FxHashMap<Category, Vec<String>>>,
}

impl<'a> Scorer<'a> {
    pub fn new(source: &'a Similarities) -> Self {
        Self {
            source,
            trees: tree::Forest::for_source(source),
            knowledge: None,
            dictionary: None,
            suggested: Mutex::default(),
        }
    }

    /// Lets the advice tell a typo from a real word, and say whether `everyday` covers an argument.
    #[must_use]
    pub fn with_dictionary(self, everyday: &'a Everyday) -> Self {
        Self { dictionary: Some(everyday), suggested: Mutex::default(), ..self }
    }

    /// Lets the model `features` run: on the source's own features if it has any, and else on these.
    #[must_use]
    pub fn with_features(self, features: &'a Features) -> Self {
        Self { knowledge: Some(Knowledge::new(self.source, features)), ..self }
    }

    /// What the model is called in results.
    pub fn name_of(&self, model: CognitiveModel) -> String {
        let caveat = if self.is_model_labelled(model) { " (model-labelled)" } else { "" };
        format!("{model} on {}{caveat}", crate::model_label(self.source.name()))
    }

    /// Whether the model's strengths rest on the bundled features.
    pub fn is_model_labelled(&self, configured: CognitiveModel) -> bool {
        configured.model.declaration().needs_features && self.source.features().is_none()
    }

    /// What a reader of a strength must know of how the model read the argument, as clauses.
    pub fn notes(&self, configured: CognitiveModel, argument: &Argument) -> Vec<String> {
        let reads = configured.model.declaration().reads;
        let mut notes = Vec::from_iter(self.ambiguity(argument));
        notes.extend(reads.ignored_in([argument]).map(|ignored| format!("this model ignores {ignored}")));
        if let Some(knowledge) = self.knowledge.as_ref().filter(|_| reads.property) {
            notes.extend(knowledge.prior(argument, Settings::of(configured.values)).reading.note());
        }
        notes.extend(self.is_model_labelled(configured).then(|| "the features are model-labelled".to_owned()));
        notes
    }

    pub fn source(&self) -> &'a Similarities {
        self.source
    }

    /// The strength alone, for when there are many arguments.
    pub fn strength(&self, model: CognitiveModel, argument: &Argument) -> Result<f64, ScoreError> {
        self.run(model, argument, false).map(|explained| explained.strength)
    }

    pub fn explain(&self, model: CognitiveModel, argument: &Argument) -> Result<Explained, ScoreError> {
        self.run(model, argument, true)
    }

    /// What `bayes` makes of the argument, and of every leaf of its tree.
    pub fn beliefs(&self, parameters: &Parameters, argument: &Argument) -> Result<Beliefs, ScoreError> {
        bayes::beliefs(&self.case(Model::Bayes.with(parameters), argument, true)?)
    }

    /// Whether the source has all that the model needs, be there a negative premise or not.
    pub fn covers(&self, configured: CognitiveModel, argument: &Argument) -> bool {
        self.case(configured, argument, false).and_then(|case| configured.model.run(&case)).is_ok()
    }

    /// A score, or the reason why there is none, for each argument.
    pub fn responses<'b>(&self, model: CognitiveModel, arguments: impl IntoIterator<Item = &'b Argument>) -> Responses {
        let name = self.name_of(model);
        let mut responses = Responses::new(Reasoner::new(&name, Kind::Cognitive, Origin::Computed));
        for argument in arguments {
            responses.insert(argument.clone(), self.score(model, argument));
        }
        responses
    }

    /// The argument with a stand-in for each of Table 1's animals that this source lacks.
    pub fn with_stand_ins(&self, argument: &Argument) -> Argument {
        argument
            .map(|word| stand_in(word).filter(|_| !self.source.taxonomy().knows(word)).unwrap_or_else(|| word.clone()))
    }

    /// The strength, or the reason why there is none, with advice.
    pub fn score(&self, model: CognitiveModel, argument: &Argument) -> Score {
        self.strength(model, argument)
            .map_or_else(|error| Score::Missing(self.advice(&error, argument)), Score::Strength)
    }

    /// The error in full: what is wrong, what may have been meant, and which source would do.
    pub fn advice(&self, error: &ScoreError, argument: &Argument) -> String {
        if matches!(error, ScoreError::UnknownWord { word, .. } if word.is_class() && self.source.taxonomy().is_unclassed())
        {
            return format!("{error}; a taxonomy is needed, to say which of its items are in that class");
        }
        let suggestions =
            if let ScoreError::UnknownWord { word, .. } = error { self.suggestions(word) } else { Vec::new() };
        if suggestions.is_empty() {
            format!("{error}; {}", self.alternative(error, argument))
        } else {
            format!("{error}; did you mean \"{}\"?", suggestions.join("\" or \""))
        }
    }

    /// What a word that the source lacks may be a slip for.
    pub fn suggestions(&self, word: &Category) -> Vec<String> {
        const MAX_REMEMBERED: usize = 10_000;
        let mut suggested = self.suggested.lock().unwrap_or_else(PoisonError::into_inner);
        if suggested.len() >= MAX_REMEMBERED {
            suggested.clear();
        }
        let suggest = || match self.dictionary {
            Some(everyday) if self.source.name() == Everyday::NAME => everyday.suggestions(word),
            dictionary => {
                let slips =
                    ScoreError::UnknownWord { word: word.clone(), table: String::new() }.suggestions(self.source);
                if slips.is_empty() || dictionary.is_some_and(|everyday| everyday.is_word(word)) {
                    Vec::new()
                } else {
                    slips
                }
            }
        };
        suggested.entry(word.clone()).or_insert_with(suggest).clone()
    }

    /// What could score an argument that this source cannot.
    pub fn alternative(&self, error: &ScoreError, argument: &Argument) -> Alternative {
        match error {
            ScoreError::NegativePremise { .. } => return Alternative::ReadsNegatives,
            ScoreError::WithoutFeatures { .. } => return Alternative::OtherFeatures,
            ScoreError::Contradiction { .. } => return Alternative::OtherPremises,
            _ => {}
        }
        let covers = |norms: &&Norms| {
            norms.name() != self.source.name()
                && Placed::new(norms.similarities(), argument).and_then(|placed| scm::terms(&placed, false)).is_ok()
        };
        let is_everyday = self.dictionary.map(|everyday| {
            self.source.name() != Everyday::NAME && argument.categories().all(|word| everyday.knows(word))
        });
        match (Norms::ALL.iter().find(covers), error, is_everyday) {
            (_, ScoreError::UnknownClass { .. }, _) => Alternative::ClassOrMaxSim,
            (Some(&norms), ..) => Alternative::Norms(norms),
            (None, _, Some(true)) => Alternative::Everyday,
            (None, ScoreError::NoCoveringCategory { .. }, _) => Alternative::MaxSim,
            (None, _, Some(false)) => Alternative::OnlyEmbedding,
            (None, _, None) => Alternative::Embedding,
        }
    }

    /// For an argument whose words all lie in two classes (axe and rope): which class was taken.
    pub fn ambiguity(&self, argument: &Argument) -> Option<String> {
        placed::ambiguity(self.source.taxonomy(), argument)
    }

    fn run(&self, configured: CognitiveModel, argument: &Argument, in_full: bool) -> Result<Explained, ScoreError> {
        let (case, declared) = (self.case(configured, argument, in_full)?, configured.model.declaration());
        let explained = configured.model.run(&case)?;
        match argument.lacking().first().filter(|_| !declared.reads.negative_premises) {
            Some(word) => Err(ScoreError::NegativePremise { word: word.clone(), model: declared.label }),
            None => Ok(explained),
        }
    }

    fn case<'b>(
        &'b self,
        model: CognitiveModel,
        argument: &'b Argument,
        in_full: bool,
    ) -> Result<Case<'b>, ScoreError> {
        Ok(Case {
            argument,
            placed: Placed::new(self.source, argument)?,
            trees: &self.trees,
            knowledge: self.knowledge.as_ref(),
            values: model.values,
            in_full,
        })
    }
}
