//! The statistics against simulated matches whose true strength is known.

use outflank_arena::{Pairs, Sprt, Verdict, ratings};
use outflank_engine::Random;

/// How often a pair of equal engines scores 0, ½, 1, 1½ and 2 points.
type Shape = [f64; 5];

/// Independent games, of which 5% are drawn.
const INDEPENDENT: Shape = [0.225625, 0.0475, 0.45375, 0.0475, 0.225625];
/// Near-identical engines, or lopsided openings: the two games mostly cancel.
const CORRELATED: Shape = [0.06, 0.02, 0.84, 0.02, 0.06];

/// Plays a pair. The lead moves weight from two losses to two wins.
fn add_pair(pairs: Pairs, mut shape: Shape, elo: f64, random: &mut Random) -> Pairs {
    let lead = 1.0 / (1.0 + 10f64.powf(-elo / 400.0)) - 0.5;
    assert!(lead < shape[0]);
    shape[0] -= lead;
    shape[4] += lead;
    let mut luck = random.fraction();
    let result = shape.iter().position(|chance| {
        luck -= chance;
        luck < 0.0
    });
    let mut counts = pairs.counts();
    counts[result.unwrap_or(4)] += 1;
    Pairs::from_counts(counts)
}

/// The share of `runs` tests that end in the wrong verdict, and their mean length in pairs.
fn simulate(test: Sprt, truth: Verdict, shape: Shape, runs: usize) -> (f64, usize) {
    let elo = if truth == Verdict::H0 { test.elo().0 } else { test.elo().1 };
    let mut random = Random::new(elo.to_bits());
    let (mut wrong, mut length) = (0, 0);
    for _ in 0..runs {
        let mut pairs = Pairs::default();
        let verdict = loop {
            pairs = add_pair(pairs, shape, elo, &mut random);
            if let Some(verdict) = test.verdict(test.log_likelihood_ratio(pairs)) {
                break verdict;
            }
        };
        wrong += usize::from(verdict != truth);
        length += pairs.total();
    }
    (wrong as f64 / runs as f64, length / runs)
}

/// Wald's bounds may err on the safe side, since the last step overshoots them.
fn check_error_rates(test: &str, shape: Shape, runs: usize) {
    let sprt: Sprt = test.parse().unwrap();
    let (alpha, beta) = sprt.error_rates();
    for (truth, promised) in [(Verdict::H0, alpha), (Verdict::H1, beta)] {
        let (rate, pairs) = simulate(sprt, truth, shape, runs);
        println!("{test}, {truth:?} true, {shape:?}: {:.1}% wrong, {pairs} pairs", 100.0 * rate);
        let noise = 2.5 * (promised * (1.0 - promised) / runs as f64).sqrt();
        assert!((0.7 * promised - noise..promised + noise).contains(&rate), "{rate}");
    }
}

#[test]
fn the_sequential_test_keeps_its_error_rates() {
    check_error_rates("0,80", INDEPENDENT, 400);
    check_error_rates("0,35,0.05,0.2", CORRELATED, 400);
}

/// Run with `--release`: unoptimised, it takes many minutes.
#[test]
#[cfg(not(debug_assertions))]
fn the_sequential_test_keeps_its_error_rates_at_working_bounds() {
    check_error_rates("0,10", INDEPENDENT, 2000);
    check_error_rates("0,10", CORRELATED, 2000);
    check_error_rates("-5,0", CORRELATED, 2000);
}

#[test]
fn the_elo_interval_holds_the_truth_95_times_in_100() {
    let mut random = Random::new(2);
    for (shape, elo, length) in [(INDEPENDENT, 100.0, 20), (CORRELATED, 10.0, 200)] {
        let covered = (0..500).filter(|_| {
            let pairs = (0..length)
                .fold(Pairs::default(), |pairs, _| add_pair(pairs, shape, elo, &mut random));
            let estimate = pairs.elo();
            (estimate.low..estimate.high).contains(&elo)
        });
        let covered = covered.count();
        assert!((463..=490).contains(&covered), "{covered} of 500");
    }
}

#[test]
fn results_with_no_variance_end_even_a_narrow_test() {
    let test = Sprt::new(0.0, 5.0).unwrap();
    for (counts, verdict) in [
        ([0, 0, 0, 0, 210], Verdict::H1),
        ([210, 0, 0, 0, 0], Verdict::H0),
        ([0, 0, 210, 0, 0], Verdict::H0),
    ] {
        let ratio = test.log_likelihood_ratio(Pairs::from_counts(counts));
        assert_eq!(test.verdict(ratio), Some(verdict), "{counts:?}");
    }
}

#[test]
fn the_ratings_of_a_round_robin_cover_the_truth_95_times_in_100() {
    const TRUTH: [f64; 4] = [60.0, 10.0, -20.0, -50.0];
    let (mut random, mut covered) = (Random::new(1), 0);
    for _ in 0..500 {
        let mut pairs = vec![vec![Pairs::default(); 4]; 4];
        for (a, b) in (0..4).flat_map(|a| (a + 1..4).map(move |b| (a, b))) {
            let play = |pairs, _| add_pair(pairs, INDEPENDENT, TRUTH[a] - TRUTH[b], &mut random);
            pairs[a][b] = (0..30).fold(Pairs::default(), play);
            let mut counts = pairs[a][b].counts();
            counts.reverse();
            pairs[b][a] = Pairs::from_counts(counts);
        }
        let fitted = ratings(&pairs).unwrap().into_iter().zip(TRUTH);
        covered += fitted.filter(|(it, truth)| (it.low..it.high).contains(truth)).count();
    }
    println!("covered: {covered} of 2000");
    assert!((1860..1940).contains(&covered), "{covered} of 2000");
}

#[test]
fn ratings_are_finite_at_the_extremes_and_absent_without_a_link() {
    let none = Pairs::default();
    for counts in [[0, 0, 0, 0, 1], [0, 0, 0, 0, 3_000_000], [0, 0, 50, 0, 0]] {
        let [won, lost] = [counts, [4, 3, 2, 1, 0].map(|at| counts[at])].map(Pairs::from_counts);
        let all = [vec![none, won, won], vec![lost, none, won], vec![lost, lost, none]];
        let fitted = ratings(&all).unwrap();
        assert!(fitted.iter().all(|it| it.error() > 0.0 && it.error().is_finite()), "{fitted:?}");
        assert!(fitted[1].value.abs() < 0.01 && fitted[0].value >= 0.0, "{fitted:?}");
        assert_eq!(ratings(&[vec![none, won, none], vec![lost, none, none], vec![none; 3]]), None);
    }
}
