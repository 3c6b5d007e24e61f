//! Estimates a rating within a class. Text finds the rated words that a word is like, and they lend it their ratings.

use anyhow::Context;
use induction::stats::Line;
use nalgebra::{DMatrix, DVector};

use super::cues::{Cues, moments, pairs};

/// How widely a word borrows, in standard deviations of text similarity. The fit chooses one.
const TEMPERATURES: [f64; 4] = [0.35, 0.5, 0.7, 1.0];
const TERMS: usize = 6;

/// A class with ratings. Words are numbered within the class.
pub struct Domain<'a> {
    pub cues: &'a Cues,
    pub rated: Vec<usize>,
    /// Not a number, except between two rated words.
    pub ratings: DMatrix<f64>,
}

impl Domain<'_> {
    pub fn rated_pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        pairs(self.rated.len()).map(|(a, b)| (self.rated[a], self.rated[b]))
    }

    /// Each rating, twice: once for each of its two words, which is estimated from the others' ratings alone.
    fn left_out(&self, text: &DMatrix<f64>, temperature: f64) -> Vec<Case> {
        let mut cases = Vec::new();
        for &word in &self.rated {
            let others: Vec<usize> = self.rated.iter().copied().filter(|&other| other != word).collect();
            let lenders = Lenders::new(&self.ratings, text, &others);
            let loan = lenders.loan(word, temperature);
            for &other in &others {
                let terms = lenders.terms(&loan, &lenders.loan(other, temperature));
                cases.push(Case { terms, scale: lenders.scale, rating: self.ratings[(word, other)] });
            }
        }
        cases
    }
}

struct Case {
    terms: [f64; TERMS],
    scale: Line,
    rating: f64,
}

/// The rated words of a class, with their standardised ratings and text similarities among themselves.
struct Lenders<'a> {
    words: &'a [usize],
    all_text: &'a DMatrix<f64>,
    ratings: DMatrix<f64>,
    text: DMatrix<f64>,
    /// From a standard score to a rating.
    scale: Line,
}

/// A word as a mixture of the lenders, and that mixture's similarity to each of them.
struct Loan {
    word: usize,
    shares: DVector<f64>,
    ratings: DVector<f64>,
    text: DVector<f64>,
}

impl<'a> Lenders<'a> {
    fn new(all_ratings: &DMatrix<f64>, all_text: &'a DMatrix<f64>, words: &'a [usize]) -> Self {
        let size = words.len();
        let value_or_highest = |values: &DMatrix<f64>, a: usize, b: usize| {
            if a != b {
                return values[(words[a], words[b])];
            }
            (0..size).filter(|&b| b != a).map(|b| values[(words[a], words[b])]).fold(f64::MIN, f64::max)
        };
        let (mean, deviation) = moments(all_ratings, words);
        let ratings = DMatrix::from_fn(size, size, |a, b| {
            let value = value_or_highest(all_ratings, a, b);
            // A new word is never the same thing as its lender: it lies between 0.9 and the lender's nearest.
            (if a == b { (0.9 + value) / 2.0 } else { value } - mean) / deviation
        });
        let text = DMatrix::from_fn(size, size, |a, b| value_or_highest(all_text, a, b));
        Self { words, all_text, ratings, text, scale: Line { slope: deviation, intercept: mean } }
    }

    fn loan(&self, word: usize, temperature: f64) -> Loan {
        let is_lender = self.words.contains(&word);
        let share = |&lender: &usize| {
            if is_lender { f64::from(lender == word) } else { (self.all_text[(word, lender)] / temperature).exp() }
        };
        let mut shares = DVector::from_vec(self.words.iter().map(share).collect());
        shares /= shares.sum();
        Loan { word, ratings: &self.ratings * &shares, text: &self.text * &shares, shares }
    }

    /// The borrowed rating; the pair's own text similarity beside the lenders', which corrects it; and how typical
    /// of the class the two are, by ratings and by text.
    fn terms(&self, a: &Loan, b: &Loan) -> [f64; TERMS] {
        [
            a.ratings.dot(&b.shares),
            self.all_text[(a.word, b.word)],
            a.text.dot(&b.shares),
            a.ratings.mean() + b.ratings.mean(),
            a.text.mean() + b.text.mean(),
            1.0,
        ]
    }
}

/// Everything that is fitted to ratings.
pub struct Estimator {
    cue_weights: Vec<f64>,
    temperature: f64,
    term_weights: Vec<f64>,
    /// From text similarity to a rating, where there are none to borrow.
    by_text: Line,
}

impl Estimator {
    /// Fits by least squares, using the first `cue_count` cues.
    pub fn fit(domains: &[&Domain], cue_count: usize) -> anyhow::Result<Self> {
        let mut rows = Vec::new();
        for domain in domains {
            let (mean, deviation) = moments(&domain.ratings, &domain.rated);
            for pair in domain.rated_pairs() {
                let cues = domain.cues.each[..cue_count].iter().map(|cue| cue[pair]).collect();
                rows.push((cues, (domain.ratings[pair] - mean) / deviation));
            }
        }
        let (cue_weights, _) = least_squares(&rows, cue_count)?;
        let texts: Vec<DMatrix<f64>> = domains.iter().map(|domain| domain.cues.weighted(&cue_weights)).collect();
        let mut points = Vec::new();
        for (domain, text) in domains.iter().zip(&texts) {
            points.extend(domain.rated_pairs().map(|pair| (text[pair], domain.ratings[pair])));
        }
        let by_text = Line::through(&points).context("there are no ratings to fit")?;
        let mut estimator = Self { cue_weights, temperature: 0.0, term_weights: Vec::new(), by_text };
        let mut least_error = f64::INFINITY;
        for temperature in TEMPERATURES {
            let cases = domains.iter().zip(&texts).flat_map(|(domain, text)| domain.left_out(text, temperature));
            let row = |case: Case| (case.terms.to_vec(), (case.rating - case.scale.intercept) / case.scale.slope);
            let (term_weights, error) = least_squares(&cases.map(row).collect::<Vec<_>>(), TERMS)?;
            if error < least_error {
                (least_error, estimator.temperature, estimator.term_weights) = (error, temperature, term_weights);
            }
        }
        Ok(estimator)
    }

    /// Estimates for every pair of a rated class's words.
    pub fn with_ratings(&self, domain: &Domain) -> DMatrix<f64> {
        let text = domain.cues.weighted(&self.cue_weights);
        let lenders = Lenders::new(&domain.ratings, &text, &domain.rated);
        let loans: Vec<Loan> = (0..text.nrows()).map(|word| lenders.loan(word, self.temperature)).collect();
        let estimate =
            |a: usize, b: usize| lenders.scale.at(dot(&self.term_weights, &lenders.terms(&loans[a], &loans[b])));
        DMatrix::from_fn(loans.len(), loans.len(), estimate)
    }

    /// Estimates for every pair of a class's words, from text alone.
    pub fn without_ratings(&self, cues: &Cues) -> DMatrix<f64> {
        cues.weighted(&self.cue_weights).map(|text| self.by_text.at(text))
    }

    /// Each estimate beside the rating, with each word left out in turn.
    pub fn left_out(&self, domain: &Domain) -> Vec<(f64, f64)> {
        let cases = domain.left_out(&domain.cues.weighted(&self.cue_weights), self.temperature);
        cases.iter().map(|case| (case.scale.at(dot(&self.term_weights, &case.terms)), case.rating)).collect()
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The weights that best predict each row's target, and the squared error that is left.
fn least_squares(rows: &[(Vec<f64>, f64)], columns: usize) -> anyhow::Result<(Vec<f64>, f64)> {
    let predictors = DMatrix::from_fn(rows.len(), columns, |row, column| rows[row].0[column]);
    let targets = DVector::from_fn(rows.len(), |row, _| rows[row].1);
    let factors = predictors.tr_mul(&predictors).cholesky().context("the cues do not determine their weights")?;
    let weights = factors.solve(&predictors.tr_mul(&targets));
    Ok((weights.as_slice().to_vec(), (predictors * weights - targets).norm_squared()))
}
