//! `bayes` with negative premises and θ.

use induction::models::Tree;
use induction::stored::Stored;
use induction::{Argument, Category, Model, Norms, Parameter, Parameters, ScoreError, Scorer, Similarities};
use proptest::prelude::*;
use studies::analysis::{fit_held_out, ranking_fit};
use studies::stimuli::random_arguments;
use studies::{RankedSet, Study, bundled};

use crate::{argument, assert_rounds_to, seeded_cases};

fn at(theta: f64) -> Parameters {
    let mut parameters = Parameters::default();
    parameters.set_value(&Parameter::THETA, theta).expect("θ is in range");
    parameters
}

#[test]
fn bayes_gives_the_reference_values() {
    use Norms::{Leuven, Osherson};
    let cases: [(Norms, &str, &[f64]); 13] = [
        (Osherson, "horse > mouse", &[0.5992, 0.5141, 0.4639]),
        (Osherson, "horse + cow > mouse", &[0.6094, 0.4537, 0.3545]),
        (Osherson, "horse + cow + rhino > mammal", &[0.2322, 0.1269, 0.0689]),
        (Osherson, "horse + mouse + seal > mammal", &[0.4523, 0.3485, 0.2600]),
        (Leuven, "tiger > hamster", &[0.5677, 0.5042, 0.4719]),
        (Leuven, "tiger + lion > hamster", &[0.5936, 0.4800, 0.4142]),
        (Leuven, "horse > donkey", &[0.8000, 0.7582, 0.7364]),
        (Leuven, "horse + zebra > donkey", &[0.8579, 0.8224, 0.7984]),
        (Leuven, "lion + not cat > tiger", &[0.5602, 0.4882]),
        (Leuven, "lion > tiger", &[0.7228]),
        (Osherson, "horse > cow", &[0.9070]),
        (Osherson, "horse + not rhino > cow", &[0.8047]),
        (Osherson, "horse + not dolphin > cow", &[0.8924]),
    ];
    for (norms, text, expected) in cases {
        for (theta, &expected) in [0.0, 0.5, 1.0].into_iter().zip(expected) {
            let strength = Scorer::new(norms.similarities()).strength(Model::Bayes.with(&at(theta)), &argument(text));
            assert_rounds_to(strength.unwrap(), expected, 4);
        }
    }
    for (theta, expected) in [(0.0, [0.9707, 0.9562]), (0.5, [0.9829, 0.9460]), (1.0, [0.9779, 0.9283])] {
        let bayes = Model::Bayes.with(&at(theta));
        let responses = Scorer::new(Osherson.similarities()).responses(bayes, bundled::classic_arguments());
        for (&set, r) in RankedSet::ALL.iter().zip(expected) {
            assert_rounds_to(ranking_fit(&responses, set).pearson().unwrap().r, r, 4);
        }
    }
}

#[test]
fn theta_0_is_plain_bayes_to_the_last_bit_and_a_tiny_theta_is_next_to_it() {
    let scorer = Scorer::new(Norms::LeuvenFeatures.similarities());
    for argument in random_arguments(scorer.source(), 1, 40) {
        let [plain, zero, tiny] = [Model::Bayes.into(), Model::Bayes.with(&at(0.0)), Model::Bayes.with(&at(1e-12))]
            .map(|model| scorer.strength(model, &argument).unwrap());
        assert_eq!(plain.to_bits(), zero.to_bits());
        assert!((tiny / plain - 1.0).abs() < 1e-9, "{argument}: {tiny} and {plain}");
    }
}

#[test]
fn no_similarity_model_reads_a_negative_premise_and_no_model_reads_a_contradiction() {
    let scorer = Scorer::new(Norms::Leuven.similarities());
    for model in [Model::Scm, Model::MaxSim, Model::SumSim].map(|model| model.with(&at(0.0))) {
        let note = scorer.score(model, &argument("lion + not zebra > horse")).note().unwrap();
        assert_eq!(
            note,
            format!(
                "{model} has no account of a negative premise such as \"not zebra\"; bayes, features and language models have one"
            )
        );
    }
    for theta in [0.0, 0.5] {
        let strength = |text| scorer.strength(Model::Bayes.with(&at(theta)), &argument(text));
        assert_eq!([strength("lion + not zebra > mammal"), strength("lion + not zebra > lion")], [Ok(0.0), Ok(1.0)]);
        assert!(matches!(strength("mammal + not zebra > cow"), Err(ScoreError::Contradiction { .. })));
        let twins = Similarities::from_fn("twins", Norms::Osherson.similarities().taxonomy().clone(), |_, _| Some(1.0));
        let impossible = Scorer::new(&twins).strength(Model::Bayes.with(&at(theta)), &argument("cow + -horse > seal"));
        assert!(matches!(impossible, Err(ScoreError::Contradiction { .. })), "{impossible:?}");
    }
    let refusal = Parameters::default().set(&Parameter::THETA, "1.5").unwrap_err();
    assert_eq!(refusal.to_string(), "θ (theta) must be a number from 0 to 1, not \"1.5\"");
}

#[test]
fn fitting_recovers_the_theta_that_made_the_ratings() {
    let scorer = Scorer::new(Norms::Leuven.similarities());
    let arguments = random_arguments(scorer.source(), 2, 60);
    let mut chosen = Parameters::default();
    chosen.fit(Some(&Parameter::THETA));
    for theta in [0.0, 0.75] {
        let target = scorer.responses(Model::Bayes.with(&at(theta)), &arguments);
        let fitted =
            fit_held_out(Model::Bayes, &chosen, &scorer, &target, &arguments.iter().collect::<Vec<_>>()).unwrap();
        assert_eq!(fitted.parameter, Some(format!("θ = {theta}")));
        assert_rounds_to(fitted.r_squared, 1.0, 9);
    }
}

#[test]
fn an_effect_is_measured_on_the_unit_scale_against_peoples() {
    let study = Study::from_json(include_bytes!("../../../studies/tests/fixtures/study-v2.json")).unwrap();
    let (effect, scorer) = (study.effect.as_ref().unwrap(), Scorer::new(Norms::Leuven.similarities()));
    let people: Vec<_> = study.conditions.iter().map(|condition| effect.peoples_shifts(condition)).collect();
    assert_eq!([0, 1].map(|at| people[at].overall.unwrap().change), [-0.25, 0.25]);
    assert_rounds_to(people[0].each[0].unwrap().standard_error.unwrap(), 0.05, 12);
    let shifts = |condition: &studies::Condition| {
        let bayes = Model::Bayes.with(&at(condition.theta.unwrap_or(0.0)));
        effect.shifts(condition, &scorer.responses(bayes, &study.effect_arguments()))
    };
    let found = effect.story_effect(&study.conditions.iter().map(shifts).collect::<Vec<_>>(), &people).unwrap();
    assert_rounds_to(found.gap, (0.4142 - 0.4719) - (0.5936 - 0.5677), 3);
    assert_eq!((found.share_of_peoples, found.agreeing, found.scored), (Some(found.gap / -0.5), 1, 1));
}

/// Sums over every assignment to every node. Gives each leaf's chance, and then the chance that all hold the property.
fn by_brute_force(tree: &Tree, known: &[Option<bool>], lambda: f64, theta: f64) -> Vec<f64> {
    let (leaves, nodes) = (tree.leaves.len(), tree.leaves.len() + tree.merges.len());
    let (mut sums, mut total) = (vec![0.0; leaves + 1], 0.0);
    for states in 0_u32..1 << nodes {
        let is_on = |node: usize| states >> node & 1 == 1;
        if (0..leaves).any(|leaf| known[leaf] == Some(!is_on(leaf))) {
            continue;
        }
        let holders = (0..leaves).filter(|&leaf| is_on(leaf)).count();
        let positives = known.iter().filter(|has| **has == Some(true)).count();
        let mut weight = (theta / holders as f64 + (1.0 - theta) / leaves as f64).powi(positives as i32);
        for (parent, merge) in (leaves..).zip(&tree.merges) {
            for child in merge.children {
                let flip = (1.0 - (-2.0 * lambda * (merge.height - tree.height(child))).exp()) / 2.0;
                weight *= if is_on(parent) == is_on(child) { 1.0 - flip } else { flip };
            }
        }
        total += weight;
        (0..leaves).filter(|&leaf| is_on(leaf)).for_each(|leaf| sums[leaf] += weight);
        sums[leaves] += if holders == leaves { weight } else { 0.0 };
    }
    sums.into_iter().map(|sum| sum / total).collect()
}

proptest! {
    #![proptest_config(seeded_cases())]

    #[test]
    fn pruning_agrees_with_brute_force_on_small_trees(
        others in prop::collection::vec(any::<Option<bool>>(), 1..6),
        similarities in prop::collection::vec(0.0..0.95, 36),
        lambda in 0.01..5.0,
        theta in prop_oneof![Just(0.0), Just(1.0), 0.0..1.0],
    ) {
        let known: Vec<Option<bool>> = [Some(true)].into_iter().chain(others).collect();
        let names: Vec<Category> = ["ant", "bee", "cow", "dog", "eel", "fox"][..known.len()].iter().map(|name| crate::word(name)).collect();
        let class = crate::word("all things");
        let members = names.iter().map(|name| induction::Membership::new(name.clone(), Some(class.clone())));
        let taxonomy = induction::Taxonomy::new(members.collect()).unwrap();
        let table = Similarities::from_fn("small", taxonomy, |a, b| Some(similarities[6 * a.min(b) + a.max(b)]));
        let those = |has: bool| names.iter().zip(&known).filter(|(_, known)| **known == Some(has)).map(|(name, _)| name.clone()).collect();
        let mut parameters = at(theta);
        parameters.set_value(&Parameter::LAMBDA, lambda).unwrap();
        let (scorer, bayes) = (Scorer::new(&table), Model::Bayes.with(&parameters));
        let to = |conclusion: &Category| Argument::with_lacking(those(true), those(false), conclusion.clone()).unwrap();
        let beliefs = scorer.beliefs(&parameters, &to(&class)).unwrap();
        prop_assert_eq!(&beliefs.working.tree.leaves, &names);
        let expected = by_brute_force(&beliefs.working.tree, &known, lambda, theta);
        for (at, conclusion) in names.iter().chain([&class]).enumerate() {
            let strength = scorer.strength(bayes, &to(conclusion)).unwrap();
            prop_assert!((strength - expected[at]).abs() < 1e-9, "{conclusion}: {strength} and {}", expected[at]);
            prop_assert!(beliefs.chances.get(at).is_none_or(|chance| (chance - expected[at]).abs() < 1e-9));
        }
    }
}
