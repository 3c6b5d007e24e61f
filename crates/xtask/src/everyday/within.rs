//! The similarities within each class, and how well the same method predicts the ratings that exist.

use anyhow::Context;
use induction::stats::Correlation;
use induction::{Category, Membership, Norms};
use nalgebra::DMatrix;
use serde::Serialize;

use super::cues::{CUES, CUES_WITHOUT_TRAITS, Cues, Described};
use super::estimator::{Domain, Estimator};
use super::lists::{Lists, Word};
use super::wordnet::WordNet;

pub struct Within {
    /// For each word, its similarity to each earlier word of its class.
    pub rows: Vec<Vec<f64>>,
    pub accuracy: Vec<Accuracy>,
}

/// Read back as [`induction::everyday::Accuracy`].
#[derive(Serialize)]
pub struct Accuracy {
    domain: Category,
    item_left_out: f64,
    without_traits: f64,
    domain_left_out: f64,
}

pub fn similarities(lists: &Lists, described: &[Described], wordnet: &WordNet) -> anyhow::Result<Within> {
    let mut classes: Vec<(usize, Cues)> = Vec::new();
    for class in 0..lists.classes.len() {
        let ids = lists.words_of(class);
        let words: Vec<&Word> = ids.iter().map(|&word| &lists.words[word]).collect();
        classes
            .push((class, Cues::new(&words, &ids.iter().map(|&word| &described[word]).collect::<Vec<_>>(), wordnet)));
    }
    let domains: Vec<Option<Domain>> = classes.iter().map(|(class, cues)| domain(lists, *class, cues)).collect();
    let estimator = Estimator::fit(&domains.iter().flatten().collect::<Vec<_>>(), CUES)?;
    let mut within = Within { rows: vec![Vec::new(); lists.words.len()], accuracy: Vec::new() };
    for (class, cues) in &classes {
        let estimates = match &domains[*class] {
            Some(domain) => {
                let others: Vec<&Domain> =
                    domains.iter().flatten().filter(|other| !std::ptr::eq(*other, domain)).collect();
                within.accuracy.push(accuracy(&lists.classes[*class].names[0], domain, &others)?);
                estimator.with_ratings(domain)
            }
            None => estimator.without_ratings(cues),
        };
        for (place, word) in lists.words_of(*class).into_iter().enumerate() {
            within.rows[word] = (0..place).map(|earlier| estimates[(earlier, place)]).collect();
        }
    }
    Ok(within)
}

/// The class's ratings, if it has any.
fn domain<'a>(lists: &Lists, class: usize, cues: &'a Cues) -> Option<Domain<'a>> {
    let words: Vec<&Word> = lists.words_of(class).into_iter().map(|word| &lists.words[word]).collect();
    let rated: Vec<usize> = (0..words.len()).filter(|&word| words[word].is_rated).collect();
    if rated.is_empty() {
        return None;
    }
    let mut ratings = DMatrix::from_element(words.len(), words.len(), f64::NAN);
    let place = |name: &Category| words.iter().position(|word| word.is_rated && word.names[0] == *name);
    for (a, b, rating) in ratings_in(&lists.classes[class].names[0]) {
        if let (Some(a), Some(b)) = (place(a), place(b)) {
            (ratings[(a, b)], ratings[(b, a)]) = (rating, rating);
        }
    }
    Some(Domain { cues, rated, ratings })
}

/// Axe and rope were rated twice, as tools and as weapons, so their names alone do not find a rating.
fn ratings_in(class: &Category) -> Vec<(&'static Category, &'static Category, f64)> {
    let leuven = Norms::Leuven.similarities();
    let is_in_class = |row: &Membership| row.class.as_ref().is_some_and(|own| own.name() == class.name());
    let rows = leuven.taxonomy().memberships();
    let items: Vec<&Category> =
        leuven.taxonomy().items().zip(&rows).filter(|(_, row)| is_in_class(row)).map(|(item, _)| item).collect();
    leuven.pairs().filter(|&(a, _, _)| items.iter().any(|&item| std::ptr::eq(item, a))).collect()
}

/// Nothing is fitted on the domain that is being tested.
fn accuracy(name: &Category, domain: &Domain, others: &[&Domain]) -> anyhow::Result<Accuracy> {
    let spearman = |points: Vec<(f64, f64)>| {
        let correlation = Correlation::spearman(&points).with_context(|| format!("no estimates for {}", name.plural()));
        correlation.map(|correlation| rounded(correlation.r))
    };
    let estimator = Estimator::fit(others, CUES)?;
    let by_text = estimator.without_ratings(domain.cues);
    Ok(Accuracy {
        domain: name.clone(),
        item_left_out: spearman(estimator.left_out(domain))?,
        without_traits: spearman(Estimator::fit(others, CUES_WITHOUT_TRAITS)?.left_out(domain))?,
        domain_left_out: spearman(domain.rated_pairs().map(|pair| (by_text[pair], domain.ratings[pair])).collect())?,
    })
}

pub fn rounded(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}
