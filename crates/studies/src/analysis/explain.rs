//! Which interpretable model best predicts a reasoner on species that the fit has not seen?
//!
//! Each argument is assigned one of its species, and the species are dealt into five folds. An argument is predicted
//! by a line (and an α or λ) fitted only to arguments that name no species of its fold.

use std::collections::BTreeMap;

use induction::models::Model;
use induction::stats::{Interval, Line, SEED, mean, seeded};
use induction::{Argument, Category, CognitiveModel, Parameter, Parameters, Prompt, Responses, Scorer, Similarities};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashMap;

use super::standings::MIN_COVERAGE;
use super::{Fit, Point};

const FOLDS: usize = 5;
const RESAMPLES: usize = 1_000;
const MIN_ARGUMENTS: usize = 20;
/// Past this, a seeded sample is fitted: more rows no longer move the ranking.
const MAX_ARGUMENTS: usize = 5_000;

/// Why nothing could be fitted.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ExplainError {
    #[error(
        "fitting needs {MIN_ARGUMENTS} arguments that have a strength and that a similarity source covers, and there are {0}"
    )]
    TooFew(usize),
    #[error("every argument has the same strength, so there is nothing to explain")]
    Constant,
    #[error("the arguments name too few species to hold some out")]
    TooFewSpecies,
}

/// One account of a reasoner.
#[derive(Debug, Clone, PartialEq)]
pub struct Candidate {
    pub name: String,
    pub is_baseline: bool,
    /// The α or λ that fits all the arguments best.
    pub parameter: Option<String>,
    /// The share of variance predicted for held-out species. Below 0 is worse than guessing the mean.
    pub r_squared: f64,
    /// From 1,000 resamples of the held-out species.
    pub interval: Interval,
    /// Held-out predictions against the reasoner's strengths.
    pub predictions: Fit,
}

/// The family of models and the baselines, best first.
#[derive(Debug, Clone, PartialEq)]
pub struct Explanation {
    pub candidates: Vec<Candidate>,
    pub fitted: usize,
    /// Arguments with no strength, outside a source, or outside the sample of a very large set.
    pub left_out: usize,
    /// Sources, and outside models, that cover too few of the arguments to be compared with the others.
    pub unused_sources: Vec<String>,
}

struct Rows<'a> {
    arguments: Vec<&'a Argument>,
    targets: Vec<f64>,
    /// The species under which each row is held out.
    species: Vec<usize>,
    /// For each fold: the rows to fit on, and the rows to predict.
    folds: Vec<(Vec<usize>, Vec<usize>)>,
}

/// Fits every cognitive model over every source, and four baselines, to `target` on `arguments`.
///
/// The arguments must not have been chosen by one of the models, as the generated pairs were.
pub fn explain(
    target: &Responses,
    arguments: &[&Argument],
    sources: &[&Similarities],
    on_progress: impl FnMut(usize, usize),
) -> Result<Explanation, ExplainError> {
    let scorers: Vec<Scorer> = sources.iter().map(|source| Scorer::new(source)).collect();
    explain_beside(target, arguments, &scorers, &[], None, on_progress)
}

/// As [`explain`], with `outside` models among the candidates. Each is fitted by a line alone.
/// `also_fitted` names a parameter that is fitted only on request.
pub fn explain_beside(
    target: &Responses,
    arguments: &[&Argument],
    scorers: &[Scorer],
    outside: &[&Responses],
    also_fitted: Option<&str>,
    mut on_progress: impl FnMut(usize, usize),
) -> Result<Explanation, ExplainError> {
    let is_fitted = |parameter: &Parameter| parameter.is_always_fitted || also_fitted == Some(parameter.name);
    let mut rated: Vec<(&Argument, f64)> =
        arguments.iter().filter_map(|&argument| Some((argument, target.strength(argument)?))).collect();
    rated.sort_by(|a, b| a.0.cmp(b.0));
    rated.dedup_by_key(|row| row.0);
    let distinct = rated.len() + arguments.iter().filter(|argument| target.strength(argument).is_none()).count();
    rated.shuffle(&mut seeded(SEED, 500));
    rated.truncate(MAX_ARGUMENTS);

    let covers = |scorer: &Scorer, argument| scorer.strength(CognitiveModel::default(), argument).is_ok();
    let coverage = |scorer: &Scorer| rated.iter().filter(|row| covers(scorer, row.0)).count() as f64;
    let scorers: Vec<(&Scorer, f64)> = scorers.iter().map(|scorer| (scorer, coverage(scorer))).collect();
    let widest = scorers.iter().map(|(_, count)| *count).fold(1.0, f64::max);
    let (used, unused): (Vec<_>, Vec<_>) = scorers.iter().partition(|(_, count)| *count >= MIN_COVERAGE * widest);
    rated.retain(|row| !used.is_empty() && used.iter().all(|(scorer, _)| covers(scorer, row.0)));
    let scored = |model: &Responses| rated.iter().filter(|row| model.strength(row.0).is_some()).count() as f64;
    let (outside, too_narrow): (Vec<&Responses>, Vec<&Responses>) =
        outside.iter().partition(|model| scored(model) >= MIN_COVERAGE * rated.len() as f64);
    rated.retain(|row| outside.iter().all(|model| model.strength(row.0).is_some()));
    let rows = Rows::new(rated)?;

    let mut candidates = rows.baselines(used[0].0);
    for (done, (scorer, _)) in used.iter().enumerate() {
        for (step, &family) in Model::ALL.iter().enumerate() {
            on_progress(done * Model::ALL.len() + step, used.len() * Model::ALL.len());
            candidates.extend(rows.fit_family(family, scorer, &Parameters::default(), &is_fitted));
        }
    }
    for model in outside {
        let column = rows.arguments.iter().filter_map(|argument| model.strength(argument)).collect();
        let fitted = rows.fit_columns(&model.reasoner.name, &[column]);
        candidates.extend(fitted.map(|candidate| Candidate { is_baseline: false, ..candidate }));
    }
    candidates.sort_by(|a, b| b.r_squared.total_cmp(&a.r_squared));
    // A model has two tables of one name, and one of them may have been used.
    let is_used = |name: &String| used.iter().any(|(scorer, _)| scorer.source().name() == name);
    let mut unused_sources: Vec<String> =
        unused.iter().map(|(scorer, _)| scorer.source().name().to_owned()).filter(|name| !is_used(name)).collect();
    unused_sources.extend(too_narrow.iter().map(|model| model.reasoner.name.clone()));
    Ok(Explanation { candidates, fitted: rows.targets.len(), left_out: distinct - rows.targets.len(), unused_sources })
}

/// One model with the parameter that `chosen` asks for fitted, and the others as chosen. Each prediction is on the
/// target's scale, and comes from a fit that has not seen one of its argument's species.
pub fn fit_held_out(
    model: Model,
    chosen: &Parameters,
    scorer: &Scorer,
    target: &Responses,
    arguments: &[&Argument],
) -> Result<Candidate, ExplainError> {
    let is_scored = |argument: &&Argument| scorer.strength(model.with(chosen), argument).is_ok();
    let scored = arguments.iter().copied().filter(is_scored);
    let mut rated: Vec<_> = scored.filter_map(|argument| Some((argument, target.strength(argument)?))).collect();
    rated.sort_by(|a, b| a.0.cmp(b.0));
    rated.dedup_by_key(|row| row.0);
    let is_fitted = |parameter: &Parameter| chosen.fitted() == Some(parameter.name);
    Rows::new(rated)?.fit_family(model, scorer, chosen, &is_fitted).ok_or(ExplainError::Constant)
}

impl<'a> Rows<'a> {
    fn new(rated: Vec<(&'a Argument, f64)>) -> Result<Self, ExplainError> {
        let (arguments, targets): (Vec<&Argument>, Vec<f64>) = rated.into_iter().unzip();
        if arguments.len() < MIN_ARGUMENTS {
            return Err(ExplainError::TooFew(arguments.len()));
        }
        if targets.iter().all(|&value| value == targets[0]) {
            return Err(ExplainError::Constant);
        }
        let mut uses: BTreeMap<&Category, usize> = BTreeMap::new();
        arguments
            .iter()
            .flat_map(|argument| argument.categories())
            .filter(|word| !word.is_class())
            .for_each(|word| *uses.entry(word).or_default() += 1);
        // Holding out a species that most arguments name (the horse of the 36) would leave nothing to fit on.
        let mut holdable: Vec<&Category> =
            uses.into_iter().filter(|&(_, count)| 2 * count <= arguments.len()).map(|(word, _)| word).collect();
        let mut rng = seeded(SEED, 501);
        holdable.shuffle(&mut rng);
        let numbers: FxHashMap<&Category, usize> = holdable.iter().copied().zip(0..).collect();
        let named: Vec<Vec<usize>> = arguments
            .iter()
            .map(|argument| argument.categories().filter_map(|word| numbers.get(word).copied()).collect())
            .collect();
        // A row with no such species is held out by itself.
        let species: Vec<usize> = named
            .iter()
            .zip(holdable.len()..)
            .map(|(named, own)| named.choose(&mut rng).copied().unwrap_or(own))
            .collect();
        let split = |fold: usize| {
            let is_tested = |row: &usize| species[*row] % FOLDS == fold;
            let is_unseen = |row: &usize| !is_tested(row) && named[*row].iter().all(|number| number % FOLDS != fold);
            (
                (0..arguments.len()).filter(is_unseen).collect::<Vec<_>>(),
                (0..arguments.len()).filter(is_tested).collect::<Vec<_>>(),
            )
        };
        let folds: Vec<_> = (0..FOLDS).map(split).filter(|(_, tested)| !tested.is_empty()).collect();
        if folds.iter().any(|(fitted, _)| fitted.len() < 3) {
            return Err(ExplainError::TooFewSpecies);
        }
        Ok(Self { arguments, targets, species, folds })
    }

    fn fit_family(
        &self,
        family: Model,
        scorer: &Scorer,
        chosen: &Parameters,
        is_fitted: &dyn Fn(&Parameter) -> bool,
    ) -> Option<Candidate> {
        let models = family.grid(chosen, is_fitted);
        let mut columns = vec![Vec::new(); models.len()];
        // The whole grid for one argument at a time, since it may need a tree of its own.
        for argument in &self.arguments {
            for (column, &model) in columns.iter_mut().zip(&models) {
                column.push(scorer.strength(model, argument).ok()?);
            }
        }
        let all_rows: Vec<usize> = (0..self.targets.len()).collect();
        let parameter = models[self.best_line(&columns, &all_rows)?.0].settings(|parameter, _| is_fitted(parameter));
        let name = scorer.name_of(family.into());
        Some(Candidate { parameter, is_baseline: false, ..self.fit_columns(&name, &columns)? })
    }

    fn baselines(&self, scorer: &Scorer) -> Vec<Candidate> {
        let typicality = |premise: &Category| {
            let class = scorer.source().taxonomy().class_of(premise).unwrap_or(premise);
            scorer.strength(Model::MaxSim.into(), &Argument::new(vec![premise.clone()], class.clone()).ok()?).ok()
        };
        let prompt = Prompt::default();
        let simple = |name, predictor: &dyn Fn(&Argument) -> Option<f64>| {
            self.fit_columns(name, &[self.arguments.iter().map(|argument| predictor(argument)).collect::<Option<_>>()?])
        };
        let conclusion_alone = self.cross_validate("Conclusion alone", |fitted| {
            let mut by_conclusion: FxHashMap<&Category, Vec<f64>> = FxHashMap::default();
            fitted.iter().for_each(|&row| {
                by_conclusion.entry(self.arguments[row].conclusion()).or_default().push(self.targets[row])
            });
            let means: FxHashMap<_, _> =
                by_conclusion.into_iter().map(|(conclusion, values)| (conclusion, mean(values))).collect();
            // For an unseen conclusion, all that is known is whether it is a class.
            let mean_where = |keep: &dyn Fn(&Category) -> bool| {
                mean(fitted.iter().filter(|&&row| keep(self.arguments[row].conclusion())).map(|&row| self.targets[row]))
            };
            let by_generality =
                [false, true].map(|general| mean_where(&|word| word.is_class() == general).or(mean_where(&|_| true)));
            let predict = |argument: &&Argument| {
                means
                    .get(argument.conclusion())
                    .copied()
                    .flatten()
                    .or(by_generality[usize::from(argument.conclusion().is_class())])
            };
            self.arguments.iter().map(predict).collect()
        });
        let candidates = [
            simple("Premise count", &|argument| Some(argument.premises().len() as f64)),
            simple("Premise typicality", &|argument| mean(argument.premises().iter().filter_map(typicality))),
            simple("Prompt length", &|argument| Some(prompt.ask(argument).completion_text().chars().count() as f64)),
            conclusion_alone,
        ];
        candidates.into_iter().flatten().collect()
    }

    /// The column whose line fits these rows best, and that line.
    fn best_line(&self, columns: &[Vec<f64>], rows: &[usize]) -> Option<(usize, Line)> {
        let fitted = columns.iter().enumerate().filter_map(|(index, column)| {
            let points: Vec<(f64, f64)> = rows.iter().map(|&row| (column[row], self.targets[row])).collect();
            let line = Line::through(&points)?;
            Some((points.iter().map(|&(x, y)| (y - line.at(x)).powi(2)).sum::<f64>(), index, line))
        });
        fitted.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index, line)| (index, line))
    }

    fn fit_columns(&self, name: &str, columns: &[Vec<f64>]) -> Option<Candidate> {
        self.cross_validate(name, |fitted| {
            let (index, line) = self.best_line(columns, fitted)?;
            Some(columns[index].iter().map(|&x| line.at(x)).collect())
        })
    }

    /// `learn` takes the rows to fit on, and predicts every row.
    fn cross_validate(&self, name: &str, learn: impl Fn(&[usize]) -> Option<Vec<f64>>) -> Option<Candidate> {
        let mut held_out = vec![0.0; self.targets.len()];
        for (fitted, tested) in &self.folds {
            let predicted = learn(fitted)?;
            tested.iter().for_each(|&row| held_out[row] = predicted[row]);
        }
        // For each species: its rows' squared errors, and their squared distances from the mean.
        let grand_mean = mean(self.targets.iter().copied())?;
        let mut sums: BTreeMap<usize, [f64; 2]> = BTreeMap::new();
        for ((&species, &target), &predicted) in self.species.iter().zip(&self.targets).zip(&held_out) {
            let sum = sums.entry(species).or_default();
            *sum = [sum[0] + (target - predicted).powi(2), sum[1] + (target - grand_mean).powi(2)];
        }
        let sums: Vec<[f64; 2]> = sums.into_values().collect();
        let r_squared = |species: &mut dyn Iterator<Item = [f64; 2]>| {
            let [error, total] = species.fold([0.0; 2], |all, one| [all[0] + one[0], all[1] + one[1]]);
            1.0 - error / total
        };
        let mut rng = seeded(SEED, 502);
        let resample = |_| r_squared(&mut (0..sums.len()).map(|_| sums[rng.random_range(0..sums.len())]));
        let point = |((&argument, &target), model): ((&&Argument, &f64), f64)| Point {
            argument: argument.clone(),
            model,
            target,
        };
        Some(Candidate {
            name: name.to_owned(),
            is_baseline: true,
            parameter: None,
            r_squared: r_squared(&mut sums.iter().copied()),
            interval: Interval::central((0..RESAMPLES).map(resample).filter(|value| value.is_finite()).collect())?,
            predictions: Fit {
                points: self.arguments.iter().zip(&self.targets).zip(held_out).map(point).collect(),
                missing: 0,
            },
        })
    }
}
