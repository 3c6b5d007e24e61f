//! Tests on people's answers: who is in them, which test they get, and how often they cry wolf.

use induction::digits::rounded;
use induction::stats::seeded;
use induction::{Argument, Kind, Origin, Reasoner, Responses, Score, Stimulus};
use rand::RngExt;
use rand_distr::StandardNormal;
use studies::analysis::{Effect, Effects, Fit, Hypothesis, Standings, Test};
use studies::{Factor, Item, Observations, Observed, Scale, Task, Trials};

use crate::{argument, assert_rounds_to};

/// A person's number, their condition, an item's label, and the answer from 0 to 1.
type Answer = (u32, &'static str, &'static str, f64);

fn tests_of(task: Task, answers: &[Answer]) -> Vec<Effect> {
    let weaker = (task == Task::Choice).then(|| argument("bat > horse"));
    let labels = Factor::new("label", false, answers.iter().map(|answer| answer.2));
    let item = |label| Item::new(Stimulus::of(argument(&format!("thing {label} > horse")), weaker.clone()), None);
    let mut trials = Trials { scale: Scale::new(8.0, 1.0).ok().filter(|_| task == Task::Ranking), ..Trials::default() };
    for (&(person, _, _, value), &level) in answers.iter().zip(&labels.of_trial) {
        trials.participants.resize(trials.participants.len().max(person as usize + 1), String::new());
        trials.push(level as usize, Some(person), Some(value));
    }
    let observations = Observations::of_trials(Kind::People, task, labels.levels.iter().map(item).collect(), trials);
    let conditions = Factor::new("condition", true, answers.iter().map(|answer| answer.1));
    let factors = [&conditions, &labels].map(|factor| Some(factor).filter(|factor| factor.levels.len() > 1));
    Effects::of(&observations, factors).expect("there are trials").effects
}

fn of_kind(tests: &[Effect], hypothesis: Hypothesis) -> Option<&Effect> {
    tests.iter().find(|test| test.hypothesis == hypothesis)
}

fn picks(condition: &'static str, first_person: u32, won: u32, all: u32) -> Vec<Answer> {
    (0..all).map(|at| (first_person + at, condition, "a", f64::from(at < won))).collect()
}

#[test]
fn choices_get_exact_tests() {
    for (won, p) in [(8, 0.0078125), (7, 0.0703125)] {
        assert_rounds_to(tests_of(Task::Choice, &picks("x", 0, won, 8))[0].test.p(), p, 9);
    }
    let two_groups = tests_of(Task::Choice, &[picks("x", 0, 8, 10), picks("y", 10, 1, 6)].concat());
    let Test::Fisher { p } = of_kind(&two_groups, Hypothesis::Conditions).unwrap().test else {
        panic!("{two_groups:?}")
    };
    assert_rounds_to(p, 0.034965, 6);
}

#[test]
fn drop_outs_make_no_effect_of_condition_and_are_counted() {
    let mut answers = Vec::new();
    for (at, noise) in (0..).zip([0.0, 0.05, 0.1]) {
        for (first, condition, only) in [(0, "x", ("high", 0.8)), (6, "y", ("low", 0.2))] {
            answers.extend([(first + at, condition, "high", 0.8 + noise), (first + at, condition, "low", 0.2)]);
            answers.push((first + 3 + at, condition, only.0, only.1 + noise));
        }
    }
    let tests = tests_of(Task::Rating, &answers);
    let conditions = of_kind(&tests, Hypothesis::Conditions).unwrap();
    assert_rounds_to(conditions.estimate, 0.0, 9);
    assert_eq!((conditions.participants, &conditions.left_out[..]), (6, &[3, 4, 5, 9, 10, 11][..]));
    assert_eq!(of_kind(&tests, Hypothesis::Contrast).unwrap().groups, 1);
}

#[test]
fn a_ranking_has_no_effect_of_condition_and_one_label_is_set_against_the_rest() {
    let mut answers = Vec::new();
    for person in 0..8 {
        let condition = if person < 4 { "x" } else { "y" };
        answers.extend([(person, condition, "odd", f64::from(person % 3) / 7.0), (person, condition, "", 1.0)]);
    }
    let tests = tests_of(Task::Ranking, &answers);
    assert!(of_kind(&tests, Hypothesis::Conditions).is_none());
    let places: Vec<f64> =
        of_kind(&tests, Hypothesis::Contrast).unwrap().terms.iter().map(|term| term.1.mean).collect();
    assert_eq!(places, [7.125, 1.0]);
}

fn rated(arguments: &[Argument], values: &[f64]) -> Observations {
    let items = arguments.iter().zip(values).map(|(one, &value)| Observed::once(Item::single(one), Some(value)));
    Observations::new(Task::Rating, items.collect())
}

fn model(arguments: &[Argument], values: &[f64]) -> Responses {
    let mut responses = Responses::new(Reasoner::new("planted", Kind::Cognitive, Origin::Computed));
    arguments.iter().zip(values).for_each(|(one, &value)| responses.insert(one.clone(), Score::Strength(value)));
    responses
}

#[test]
fn false_alarms_stay_under_five_in_a_hundred() {
    const STUDIES: usize = 1_000;
    let arguments: Vec<Argument> = (0..40).map(|at| argument(&format!("thing {at}x > horse"))).collect();
    let mut rng = seeded(2022, 0);
    let (mut better_fits, mut preferences, mut condition_effects) = (0, 0, 0);
    for _ in 0..STUDIES {
        let truth: Vec<f64> = (0..40).map(|_| rng.sample(StandardNormal)).collect();
        let mut noisy = || truth.iter().map(|value| value + rng.sample::<f64, _>(StandardNormal)).collect::<Vec<_>>();
        let models: Vec<Responses> = (0..6).map(|_| model(&arguments, &noisy())).collect();
        let standings = Standings::of(&rated(&arguments, &truth), &models.iter().collect::<Vec<_>>());
        better_fits +=
            usize::from(standings.ranked.iter().filter_map(|one| one.against_best).any(|test| test.1 < 0.05));

        let coins: Vec<Answer> =
            (0..24).map(|at| (at, ["x", "y"][at as usize % 2], "a", f64::from(rng.random_bool(0.5)))).collect();
        let tests = tests_of(Task::Choice, &coins);
        let cries =
            |kind| tests.iter().any(|one| one.hypothesis == kind && one.adjusted_p.unwrap_or(one.test.p()) < 0.05);
        preferences += usize::from(cries(Hypothesis::Preference));
        condition_effects += usize::from(cries(Hypothesis::Conditions));
    }
    let alarms = [better_fits, preferences, condition_effects];
    assert!(alarms.iter().all(|count| (1..=STUDIES / 20).contains(count)), "{alarms:?}");
}

#[test]
fn a_fit_over_several_classes_is_also_given_within_them() {
    let arguments =
        ["robin > bird", "owl > bird", "duck > bird", "cod > fish", "eel > fish", "ray > fish"].map(argument);
    let people = rated(&arguments, &[0.9, 0.8, 0.7, 0.3, 0.2, 0.1]);
    let backwards = Fit::to(&people, &model(&arguments, &[0.7, 0.8, 0.9, 0.1, 0.2, 0.3]));
    assert!(backwards.pearson().unwrap().r > 0.8);
    assert_rounds_to(backwards.within_classes().unwrap().correlation.unwrap().r, -1.0, 9);
    let level = Fit::to(&people, &model(&arguments, &[2e-5, 2e-5, 2e-5, 1e-6, 1e-6, 1e-6])).within_classes().unwrap();
    assert!(level.is_level && level.correlation.is_none());
}

#[test]
fn a_half_is_always_rounded_up() {
    assert_eq!([4.125, 0.125, 0.1 + 0.025, -2.675].map(|value| rounded(value, 2)), ["4.13", "0.13", "0.13", "−2.68"]);
}

#[test]
fn an_exact_test_has_its_own_interval_or_none() {
    for won in 0..=12 {
        let effect = &tests_of(Task::Choice, &picks("x", 0, won, 12))[0];
        assert_eq!(effect.interval.unwrap().contains(0.0), effect.test.p() >= 0.05, "{won} of 12");
    }
    // Four people pick one side twice, and two are even. A t interval would leave out 0.
    let twice = &tests_of(Task::Choice, &[picks("x", 0, 6, 6), picks("x", 0, 4, 6)].concat())[0];
    assert_rounds_to(twice.test.p(), 0.125, 9);
    assert_eq!(twice.interval, None);
    let two_groups = tests_of(Task::Choice, &[picks("x", 0, 4, 4), picks("y", 4, 1, 4)].concat());
    assert_eq!(of_kind(&two_groups, Hypothesis::Conditions).unwrap().interval, None);
}
