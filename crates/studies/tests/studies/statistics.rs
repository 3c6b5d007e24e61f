use induction::stats::{Correlation, Line, classical_scaling};
use studies::stats::{exact_interval, sign_test, sign_test_power, violin_outline};

use crate::assert_rounds_to;

const POINTS: [(f64, f64); 8] = [(1., 2.), (2., 1.), (2., 4.), (4., 3.), (5., 7.), (7., 7.), (8., 6.), (8.5, 10.)];

#[test]
fn correlations_lines_and_densities_agree_with_scipy() {
    let (pearson, spearman) = (Correlation::pearson(&POINTS).unwrap(), Correlation::spearman(&POINTS).unwrap());
    let (line, outline) = (Line::through(&POINTS).unwrap(), violin_outline(&POINTS.map(|point| point.0)));
    for (actual, expected) in [
        (pearson.r, 0.867200241),
        (pearson.p_value().unwrap(), 0.005287392),
        (pearson.interval().low, 0.417907412),
        (pearson.interval().high, 0.975656666),
        (spearman.r, 0.843373494),
        (spearman.p_value().unwrap(), 0.008512799),
        (line.slope, 0.899632160),
        (line.intercept, 0.782974251),
        (outline[0].1, 0.801233751),
        (outline[20].1, 0.930954672),
    ] {
        assert_rounds_to(actual, expected, 9);
    }
    assert_rounds_to(Correlation::published(0.5, 38).standard_error(), 0.125, 12);
    assert_eq!(Correlation::pearson(&POINTS.map(|(x, _)| (x, 0.3))), None);
    assert_eq!(Correlation::pearson(&POINTS[..2]), None);
}

#[test]
fn exact_tests_and_their_power_agree_with_scipy() {
    for (won, total, p, low, high) in
        [(41, 80, 0.911072, 0.398105, 0.625943), (76, 80, 0.0, 0.876901, 0.986211), (0, 10, 0.001953, 0.0, 0.308497)]
    {
        assert_rounds_to(sign_test(won, total - won), p, 6);
        assert_rounds_to(exact_interval(won, total).low, low, 6);
        assert_rounds_to(exact_interval(won, total).high, high, 6);
    }
    for (voters, share, power) in [(20, 0.65, 0.245396), (80, 0.65, 0.723528), (30, 0.95, 0.999999), (5, 1.0, 0.0)] {
        assert_rounds_to(sign_test_power(voters, share).unwrap(), power, 6);
    }
}

#[test]
fn scaling_recovers_distances_on_a_plane() {
    let distance = |a: usize, b: usize| (POINTS[a].0 - POINTS[b].0).hypot(POINTS[a].1 - POINTS[b].1);
    let placed = classical_scaling(POINTS.len(), distance);
    for (at, [x, y]) in placed.iter().enumerate() {
        assert_rounds_to((x - placed[0][0]).hypot(y - placed[0][1]), distance(at, 0), 8);
    }
}

#[test]
fn williams_test_gives_steigers_example() {
    // Steiger (1980), case A: .4 against .5, with .1 between the predictors, among 103 people.
    let test = studies::stats::TTest::williams(0.4, 0.5, 0.1, 103).unwrap();
    assert!((test.t + 0.8913).abs() < 1e-4 && test.freedom == 100.0 && (test.p - 0.375).abs() < 1e-3, "{test:?}");
    assert!(studies::stats::TTest::williams(0.5, 0.5, 1.0, 103).is_none());
}

#[test]
fn values_that_do_not_vary_have_no_test() {
    use induction::stats::Sample;
    use studies::stats::Difference;
    let constant = Sample::of(&[0.1 + 0.2, 0.3, 0.3]).unwrap();
    assert_eq!(constant.sd, Some(0.0));
    assert!(Difference::of(&[constant]).is_none() && Difference::of(&[Sample::of(&[1.0]).unwrap()]).is_none());
}
