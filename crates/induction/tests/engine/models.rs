use induction::similarity::with_stand_ins;
use induction::{
    ANIMAL_CLASSES, Argument, Category, CognitiveModel, Model, Norms, Parameter, Parameters, Scorer, Similarities,
    Taxonomy,
};
use proptest::prelude::*;
use proptest::sample::subsequence;
use studies::analysis::{alpha_curve, domain_fits, ranking_fit};
use studies::{RankedSet, bundled};

use crate::{argument, assert_rounds_to, seeded_cases, word};

fn scm(alpha: f64) -> CognitiveModel {
    CognitiveModel::scm(alpha.try_into().expect("α is in range"))
}

fn strength(norms: Norms, model: CognitiveModel, text: &str) -> f64 {
    Scorer::new(norms.similarities()).strength(model, &argument(text)).expect("the norms cover the argument")
}

fn bayes_at(lambda: f64) -> CognitiveModel {
    let mut parameters = Parameters::default();
    parameters.set_value(&Parameter::LAMBDA, lambda).expect("λ is in range");
    Model::Bayes.with(&parameters)
}

#[test]
fn the_norms_have_their_items_classes_and_similarities() {
    let [leuven, features, osherson] = [Norms::Leuven, Norms::LeuvenFeatures, Norms::Osherson].map(Norms::similarities);
    assert_eq!([leuven, features, osherson].map(|table| table.taxonomy().items().len()), [418, 129, 10]);
    assert_eq!(osherson.between(&word("horse"), &word("cow")), Some(0.93));
    assert_rounds_to(leuven.between(&word("horse"), &word("zebra")).unwrap(), 0.752632, 6);
    assert_rounds_to(leuven.between(&word("blindworm"), &word("snake")).unwrap(), 0.636111, 6);
    assert_eq!(leuven.between(&word("hippos"), &word("hippopotamus")), Some(1.0));
    assert_eq!(leuven.between(&word("horse"), &word("robin")), None);
    assert_eq!(
        [leuven, osherson].map(|table| table.taxonomy().class_of(&word("dolphin")).unwrap().name()),
        ["fish", "mammal"]
    );
    let fits = domain_fits(features);
    assert_eq!(fits.len(), 15);
    for (class, r) in ANIMAL_CLASSES.into_iter().zip([0.704, 0.724, 0.632, 0.590, 0.813]) {
        assert_rounds_to(
            fits.iter().find(|found| found.domain.name() == class).unwrap().fit.pearson().unwrap().r,
            r,
            3,
        );
    }
}

#[test]
fn each_model_fits_people_as_the_references_do() {
    let scorer = Scorer::new(Norms::Osherson.similarities());
    for (model, expected, decimals) in [
        (scm(0.5), [0.9501, 0.8767], 4),
        (scm(0.25), [0.8940, 0.8767], 4),
        (Model::MaxSim.into(), [0.9445, 0.8767], 4),
        (Model::SumSim.into(), [0.8515, -0.2627], 4),
        (bayes_at(0.5), [0.971, 0.956], 3),
        (bayes_at(0.1), [0.965, 0.904], 3),
    ] {
        let responses = scorer.responses(model, bundled::classic_arguments());
        for (&set, r) in RankedSet::ALL.iter().zip(expected) {
            assert_rounds_to(ranking_fit(&responses, set).pearson().unwrap().r, r, decimals);
        }
    }
    let ratings: Vec<_> =
        bundled::ranked(RankedSet::Specific).map(|ranked| (&ranked.argument, ranked.strength)).collect();
    let (alpha, fit) =
        alpha_curve(scorer.source(), &ratings).into_iter().max_by(|a, b| a.1.r.total_cmp(&b.1.r)).unwrap();
    assert_eq!((alpha.value(), fit.n), (0.65, 36));
    assert_rounds_to(fit.r, 0.9548, 4);
}

#[test]
fn the_scm_gives_the_reference_strengths() {
    for (norms, alpha, text, expected, decimals) in [
        (Norms::Leuven, 0.5, "robin > bird", 0.454118, 6),
        (Norms::Leuven, 0.5, "penguin > bird", 0.328627, 6),
        (Norms::Leuven, 0.5, "lion + giraffe > rabbit", 0.400965, 6),
        (Norms::Leuven, 0.5, "tiger + hamster > sheep", 0.4475, 4),
        (Norms::Leuven, 0.5, "tiger + lion > sheep", 0.4317, 4),
        (Norms::Leuven, 1.0, "tiger + hamster > sheep", 0.3842, 4),
        (Norms::Leuven, 1.0, "tiger + lion > sheep", 0.4079, 4),
        (Norms::LeuvenFeatures, 0.5, "fly > bee", 0.8024, 4),
        (Norms::LeuvenFeatures, 0.5, "fly + monkey > bee", 0.7047, 4),
        (Norms::Leuven, 0.5, "pelican > pelican", 1.0, 15),
        (Norms::Leuven, 0.5, "animal > bird", 1.0, 15),
    ] {
        assert_rounds_to(strength(norms, scm(alpha), text), expected, decimals);
    }
}

#[test]
fn with_stand_ins_the_scm_prefers_the_stronger_argument_throughout_table_1() {
    let scorer = Scorer::new(Norms::LeuvenFeatures.similarities());
    for classic in bundled::table1() {
        let [stronger, weaker] =
            classic.pair.arguments().map(|one| scorer.strength(scm(0.5), &with_stand_ins(one)).unwrap());
        assert!(stronger > weaker, "{}", classic.phenomenon());
    }
    assert!(scorer.strength(scm(0.5), &argument("goose > bird")).is_err(), "a stand-in was applied unasked");
}

#[test]
fn what_a_source_lacks_is_named_with_a_way_out() {
    let scorer = Scorer::new(Norms::Leuven.similarities());
    for (text, advice) in [
        ("zebar > horse", "\"zebar\" is not in leuven; did you mean \"zebra\"?"),
        ("fly > monkey", "between \"fly\" and \"monkey\"; the source leuven-features covers"),
        ("possum > horse", "an embedding model"),
    ] {
        let score = scorer.score(scm(0.5), &argument(text));
        assert!(score.strength().is_none() && score.note().unwrap().contains(advice), "{score:?}");
    }
    assert!(["-0.1", "1.1", "NaN", "half"].iter().all(|text| Parameter::ALPHA.parse(text).is_err()));
}

fn mammals() -> impl Strategy<Value = Vec<&'static Category>> {
    subsequence(Taxonomy::leuven().members_of(&word("mammal")), 3..7).prop_shuffle()
}

#[test]
fn bayes_still_tells_near_from_far_when_similarities_pass_1() {
    let ratings = Norms::Osherson.similarities();
    let names: Vec<&Category> = ratings.taxonomy().items().collect();
    let dot_products = Similarities::from_fn("dot", ratings.taxonomy().clone(), |a, b| {
        Some(50.0 * ratings.between(names[a], names[b])?)
    });
    let strength = |text| Scorer::new(&dot_products).strength(Model::Bayes.into(), &argument(text)).unwrap();
    assert!(strength("cow > horse") > strength("dolphin > horse") + 0.1);
}

proptest! {
    #![proptest_config(seeded_cases())]

    #[test]
    fn order_and_repeats_change_nothing_and_a_premise_from_the_class_never_weakens(species in mammals()) {
        let scorer = Scorer::new(Norms::Leuven.similarities());
        let (conclusion, premises) = species.split_first().unwrap();
        let from = |premises: &[&Category]| Argument::new(premises.iter().copied().cloned().collect(), (*conclusion).clone()).unwrap();
        let reordered: Vec<_> = premises.iter().rev().chain(&premises[..1]).copied().collect();
        for model in Model::ALL.iter().filter(|name| !name.declaration().needs_features).map(|name| name.with(&Parameters::default())) {
            let [all, same, fewer] = [premises, &reordered, &premises[1..]].map(|some| scorer.strength(model, &from(some)).unwrap());
            prop_assert!((all - same).abs() < 1e-12 && fewer <= all + 1e-12, "{model}");
            prop_assert!(all > 0.0 && (all <= 1.0 || model == Model::SumSim.with(&Parameters::default())));
            prop_assert_eq!(scorer.explain(model, &from(premises)).unwrap().strength, all);
        }
        prop_assert_eq!(scorer.strength(scm(1.0), &from(premises)), scorer.strength(Model::MaxSim.into(), &from(premises)));
    }
}
