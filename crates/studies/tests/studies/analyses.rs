use induction::{
    Argument, CognitiveModel, Kind, Model, Norms, Origin, Outcome, Parameter, Parameters, Phenomenon, Preference,
    Reasoner, Responses, Score, Scorer, Taxonomy,
};
use studies::analysis::{
    Design, ExplainError, Fit, Verdict, disagreements, explain, findings, ranking_fit, separating_pairs,
};
use studies::stimuli::random_arguments;
use studies::{RankedSet, Stimuli, bundled};

use crate::{argument, assert_rounds_to};

fn reasoner<'a>(
    arguments: impl IntoIterator<Item = &'a Argument>,
    mut score: impl FnMut(&Argument) -> Score,
) -> Responses {
    let mut responses = Responses::new(Reasoner::new("planted", Kind::Language, Origin::Computed));
    arguments.into_iter().for_each(|argument| responses.insert(argument.clone(), score(argument)));
    responses
}

fn bayes_at(lambda: f64) -> CognitiveModel {
    let mut parameters = Parameters::default();
    parameters.set_value(&Parameter::LAMBDA, lambda).expect("λ is in range");
    Model::Bayes.with(&parameters)
}

#[test]
fn people_and_gpt3_give_the_papers_figures() {
    let gpt3 = bundled::gpt3();
    let votes: Vec<usize> = bundled::table1().iter().map(|classic| classic.votes).collect();
    assert_eq!(votes, [76, 73, 75, 75, 66, 59, 52, 68, 51, 41, 52]);
    let dots = [0.8825, 0.7410, 0.7618, 0.5872, 0.5363, 0.5457, 0.4012, 0.5353, 0.5896, 0.6359, 0.7066];
    for (classic, dot) in bundled::table1().iter().zip(dots) {
        assert_rounds_to(gpt3.preference(&classic.pair).share.unwrap(), dot, 4);
    }
    for (set, n, r, p, decimals) in
        [(RankedSet::Specific, 36, 0.5473, 0.00055, 5), (RankedSet::General, 45, -0.1272, 0.405, 3)]
    {
        let fit = ranking_fit(&gpt3, set).pearson().unwrap();
        assert_eq!(fit.n, n);
        assert_rounds_to(fit.r, r, 4);
        assert_rounds_to(fit.p_value().unwrap(), p, decimals);
    }
    let published = [[-0.0251, 0.1944], [0.3905, -0.0650], [0.0688, -0.2111], [0.3283, -0.0336], [-0.5173, -0.1048]];
    for (fit, [specific, general]) in bundled::published_figure3().iter().zip(published) {
        assert_rounds_to(fit.specific, specific, 4);
        assert_rounds_to(fit.general, general, 4);
    }
}

#[test]
fn verdicts_rest_on_the_null_reasoners_ranges() {
    let stimuli = Stimuli::paper();
    let scm =
        Scorer::new(Norms::LeuvenFeatures.similarities()).responses(CognitiveModel::default(), stimuli.arguments());
    let overall = |responses: &Responses| {
        let mut found = findings(responses, &stimuli.pairs, Taxonomy::leuven());
        found.retain(|finding| finding.class.is_none() && finding.design == Design::Paper);
        found
    };
    let found = overall(&scm);
    // These ranges are typical ones, of other draws of pairs and reasoners. In specificity only the noise is left.
    for (phenomenon, low, high) in [
        (Phenomenon::Similarity, 0.38, 0.63),
        (Phenomenon::DiversityGeneral, 0.36, 0.65),
        (Phenomenon::MonotonicityGeneral, 0.22, 0.79),
        (Phenomenon::Specificity, 0.40, 0.60),
    ] {
        let finding = &found[phenomenon as usize];
        let range = finding.null_range.unwrap();
        assert!((range.low - low).abs() < 0.03 && (range.high - high).abs() < 0.03, "{finding:?}");
        assert_eq!(finding.verdict(), Verdict::Shows);
    }
    let verdict = |score: &dyn Fn(&Argument) -> Score| overall(&reasoner(stimuli.arguments(), score))[0].verdict();
    assert_eq!(verdict(&|argument| Score::Strength(1.0 - scm.strength(argument).unwrap_or(0.0))), Verdict::Reverses);
    assert_eq!(verdict(&|_| Score::Strength(0.7)), Verdict::NotMeasurable);
    assert_eq!(verdict(&|_| Score::Missing("refused".to_owned())), Verdict::NotMeasurable);
}

#[test]
fn log_odds_and_bounds_decide_pairs_that_strengths_cannot() {
    let sure = |log_odds| Score::YesNo { log_odds, answer_mass: 1.0 };
    let saturated = Preference::between(&sure(50.0), &sure(40.0));
    assert_eq!((saturated.share, saturated.outcome(), saturated.saturated), (Some(0.5), Outcome::Won, true));
    let bounded = Preference::between(&Score::LogOddsAtLeast(3.0), &sure(2.0));
    assert_eq!((bounded.share, bounded.outcome()), (None, Outcome::Won));
    assert_eq!(Preference::between(&Score::LogOddsAtLeast(1.0), &sure(2.0)).outcome(), Outcome::Missing);
    assert_rounds_to(
        Preference::between(&Score::LogProbability(-1.0), &Score::LogProbability(-2.0)).share.unwrap(),
        0.731059,
        6,
    );
}

#[test]
fn rounding_breaks_no_tie_in_ranks_but_a_confident_models_order_counts() {
    let arguments = ["cow > horse", "cat > horse", "dog > horse"].map(argument);
    let rated = |strengths: [f64; 3]| {
        let mut strengths = strengths.into_iter();
        reasoner(&arguments, |_| Score::Strength(strengths.next().unwrap()))
    };
    let rho = |strengths| Fit::of(&rated(strengths), &rated([0.1, 0.2, 0.3]), &arguments).spearman().unwrap().r;
    assert_eq!(rho([0.1 + 0.2, 0.3, 0.9]), rho([0.3, 0.3, 0.9]));
    assert_rounds_to(rho([1.0 - 3e-13, 1.0 - 2e-13, 1.0 - 1e-13]), 1.0, 12);
}

#[test]
fn explain_recovers_a_planted_model() {
    let sources = [Norms::Leuven, Norms::LeuvenFeatures, Norms::Osherson].map(Norms::similarities);
    let sample = random_arguments(sources[0], 7, 200);
    let best = |target: &Responses| {
        let explained = explain(target, &sample.iter().collect::<Vec<_>>(), &sources, |_, _| {})?;
        assert_eq!(explained.unused_sources, ["osherson"]);
        assert_rounds_to(explained.candidates[0].r_squared, 1.0, 9);
        Ok((explained.candidates[0].name.clone(), explained.candidates[0].parameter.clone().unwrap_or_default()))
    };
    let planted = |source: usize, model| best(&Scorer::new(sources[source]).responses(model, &sample)).unwrap();
    assert_eq!(planted(0, CognitiveModel::scm(0.3.try_into().unwrap())), ("SCM on leuven".into(), "α = 0.3".into()));
    assert_eq!(planted(1, bayes_at(2.0)), ("Bayes on leuven-features".into(), "λ = 2".into()));
    let counter = reasoner(&sample, |argument| Score::Strength(argument.premises().len() as f64 / 4.0));
    assert_eq!(best(&counter).unwrap().0, "Premise count");
    assert_eq!(best(&reasoner(&sample, |_| Score::Strength(0.5))), Err(ExplainError::Constant));
}

#[test]
fn separating_pairs_are_ordered_oppositely_by_the_two_models() {
    let scorer = Scorer::new(Norms::Leuven.similarities());
    let sample = random_arguments(scorer.source(), 7, 1_000);
    let [scm, sumsim] = [CognitiveModel::default(), Model::SumSim.into()].map(|model| scorer.responses(model, &sample));
    let outcomes = |pair: &_| [scm.preference(pair).outcome(), sumsim.preference(pair).outcome()];
    let found: Vec<_> = separating_pairs(&scm, &sumsim, &sample, 10).iter().map(outcomes).collect();
    assert_eq!(found, [[Outcome::Won, Outcome::Lost]; 10]);
}

#[test]
fn a_models_dislike_of_general_conclusions_does_not_fill_the_disagreements() {
    let scorer = Scorer::new(Norms::Leuven.similarities());
    let mut sample = random_arguments(scorer.source(), 7, 300);
    let halved = |argument: &induction::Argument| {
        let strength = scorer.strength(CognitiveModel::default(), argument).unwrap();
        Score::Strength(if argument.conclusion().is_class() { strength / 2.0 } else { strength })
    };
    sample.extend(["cow + bat > fox", "bat + cow > fox"].map(crate::argument));
    let found =
        disagreements(&scorer.responses(CognitiveModel::default(), &sample), &reasoner(&sample, halved), &sample);
    assert!(found.len() < sample.len() && found.iter().all(|row| row.first == row.second));
}
