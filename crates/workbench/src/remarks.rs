//! What a newcomer is told about an argument, in plain words: why it has no score, or what is surprising in it.

use std::collections::BTreeMap;

use induction::models::Alternative;
use induction::similarity::stand_in;
use induction::{Argument, Category, Model, ScoreError, Scorer, Taxonomy, list_in_words};

use crate::ids::TableId;
use crate::pickers::plain_name;
use crate::protocol::{Setting, Trouble};

pub(crate) fn trouble(scorer: &Scorer, error: &ScoreError, argument: &Argument, setting: &Setting) -> Trouble {
    let (taxonomy, is_everyday) = (scorer.source().taxonomy(), setting.source.table == TableId::Everyday);
    let mut unknown: Vec<&Category> = argument.categories().filter(|word| !taxonomy.knows(word)).collect();
    unknown.dedup();
    let mut corrections = Vec::new();
    for &word in &unknown {
        corrections
            .extend(scorer.suggestions(word).iter().filter_map(|meant| Some((word.clone(), meant.parse().ok()?))));
    }
    let listed = list_in_words(&unknown.iter().map(|word| format!("\"{word}\"")).collect::<Vec<_>>());
    let message = match error {
        ScoreError::UncoveredPair { a, b, .. } => {
            format!("These similarities do not compare {} with {}.", a.plural(), b.plural())
        }
        ScoreError::NoCoveringCategory { a, b, .. } => {
            format!("These similarities have no class that holds both {} and {}.", a.plural(), b.plural())
        }
        ScoreError::UnknownClass { word } => {
            format!("We don't know what kind of thing \"{word}\" is, and the SCM needs to.")
        }
        ScoreError::NegativePremise { word, .. } => {
            format!(
                "The SCM has no account of a premise such as \"not {}\": it only adds up likeness to things that have the property.",
                word.plural()
            )
        }
        ScoreError::Contradiction { word } => {
            format!("\"Not {}\" contradicts a premise that has the property. Remove one of the two.", word.plural())
        }
        _ if unknown.is_empty() => "A class in this argument has no members here.".to_owned(),
        _ if !corrections.is_empty() => format!("We don't know {listed}. Is it spelt as you meant?"),
        _ if is_everyday => format!("We don't know {listed}. Tell us what it is like, and we can still answer."),
        _ => format!("The similarities that are chosen in the settings lack {listed}."),
    };
    let alternative = scorer.alternative(error, argument);
    let mut sources = Vec::new();
    match alternative {
        Alternative::ReadsNegatives | Alternative::OtherPremises => {}
        _ if is_everyday => {}
        Alternative::Norms(norms) => sources.push((format!("Switch to: {}", plain_name(norms)), norms.into())),
        _ => sources.push(("Use everyday words".to_owned(), TableId::Everyday.into())),
    }
    let has_stand_in = unknown.iter().filter_map(|word| stand_in(word)).any(|stand_in| taxonomy.knows(&stand_in));
    Trouble {
        message,
        is_a_fault: alternative != Alternative::ReadsNegatives,
        needs_any_word: corrections.is_empty() && !is_everyday && alternative == Alternative::OnlyEmbedding,
        corrections,
        sources,
        has_stand_in: has_stand_in && !setting.stand_ins,
    }
}

/// The models' labels, as a list.
pub(crate) fn labels_of<'a>(models: impl IntoIterator<Item = &'a Model>) -> String {
    list_in_words(&models.into_iter().map(|model| model.declaration().label.to_owned()).collect::<Vec<_>>())
}

/// A sentence for each set of these models that leaves the same parts of the arguments unread.
pub(crate) fn what_is_ignored(models: &[Model], arguments: &[&Argument]) -> Vec<String> {
    let mut by_part: BTreeMap<&str, Vec<Model>> = BTreeMap::new();
    for &model in models {
        if let Some(ignored) = model.declaration().reads.ignored_in(arguments.iter().copied()) {
            by_part.entry(ignored).or_default().push(model);
        }
    }
    let sentence = |(ignored, models): (&str, Vec<Model>)| {
        format!("{} {} {ignored}.", labels_of(&models), if models.len() == 1 { "ignores" } else { "ignore" })
    };
    by_part.into_iter().rev().map(sentence).collect()
}

/// Says so when the premises push the covering category past the conclusion's own class.
pub(crate) fn widening(taxonomy: &Taxonomy, argument: &Argument, covering: &Category) -> Option<String> {
    let conclusion = argument.conclusion();
    let own = if conclusion.is_class() { conclusion } else { taxonomy.class_of(conclusion)? };
    let outsider =
        argument.premises().iter().find(|&premise| premise != own && taxonomy.class_of(premise) != Some(own))?;
    // A word with several senses may lie in the covering category by another of them.
    let mut above = std::iter::successors(taxonomy.class_of(own), |class| taxonomy.class_of(class))
        .take(taxonomy.classes().count());
    above.any(|class| class == covering).then(|| {
        format!(
            "The covering category widens from {} to {}, to take in {}. The premises now have more to cover.",
            own.plural(),
            covering.plural(),
            outsider.phrase()
        )
    })
}

/// The Leuven classes are folk ones, which surprises anyone who knows that a whale is a mammal.
pub(crate) fn folk_class(taxonomy: &Taxonomy, argument: &Argument, covering: &Category) -> Option<String> {
    const SURPRISES: [(&str, &str); 3] = [
        ("fish", "dolphin,orca,whale,sperm whale,squid"),
        ("reptile", "frog,toad,salamander"),
        ("insect", "spider,worm,leech,centipede,wood louse"),
    ];
    argument.categories().find_map(|word| {
        let class = taxonomy.class_of(word).filter(|&class| covering == class || covering.name() == "animal")?;
        let is_surprise = SURPRISES
            .iter()
            .any(|(name, members)| class.name() == *name && members.split(',').any(|member| member == word.name()));
        is_surprise.then(|| {
            format!(
                "These classes are everyday ones, not a biologist's: {} count as {}.",
                word.plural(),
                class.plural()
            )
        })
    })
}
