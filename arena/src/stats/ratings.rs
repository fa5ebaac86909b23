//! The ratings of several engines, fitted together (Bradley and Terry, 1952).

use std::f64::consts::LN_10;

use super::{Estimate, Pairs, Z_95};

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// Two engines that have met are given this part of a pair won, and as much lost. It keeps the
/// rating of a perfect score finite, and the error above zero where all pairs were level.
const PRIOR_PAIRS: f64 = 0.25;
const MAX_STEPS: usize = 200;

type Matrix = Vec<Vec<f64>>;

/// The Elo ratings, with a mean of 0, that best explain `pairs[a][b]`: the results of each engine
/// `a` against each `b`. `None` unless played pairs link every engine to the others.
///
/// The errors come from the observed scatter of the pairs (the sandwich estimator), so they allow
/// for draws and for lopsided openings.
///
/// ```
/// use outflank_arena::{Pairs, ratings};
///
/// let [none, better, worse] = [[0; 5], [0, 0, 60, 0, 40], [40, 0, 60, 0, 0]].map(Pairs::from_counts);
/// let chain = [vec![none, better, none], vec![worse, none, better], vec![none, worse, none]];
/// let fitted = ratings(&chain).unwrap();
/// assert_eq!(fitted.iter().map(|it| it.value.round()).collect::<Vec<_>>(), [146.0, 0.0, -146.0]);
/// ```
pub fn ratings(pairs: &[Vec<Pairs>]) -> Option<Vec<Estimate>> {
    let count = pairs.len();
    let mut logits = vec![0.0; count];
    for _ in 0..MAX_STEPS {
        let expected = |a: usize, b: usize| 1.0 / (1.0 + f64::exp(logits[b] - logits[a]));
        let sum = |a: usize, b: usize, term: &dyn Fn(f64) -> f64| match pairs[a][b].total() {
            0 => 0.0,
            _ => pairs[a][b].sum(term) + PRIOR_PAIRS * (term(0.0) + term(1.0)),
        };
        let slope = |a| (0..count).map(|b| sum(a, b, &|score| score - expected(a, b))).sum();
        let slopes: Vec<f64> = (0..count).map(slope).collect();
        let mut curvature =
            laplacian(count, |a, b| sum(a, b, &|_| expected(a, b) * expected(b, a)));
        // Only differences of ratings are determined. This pins their mean.
        curvature.iter_mut().flatten().for_each(|cell| *cell += 1.0);
        let inverse = inverted(curvature)?;

        // Newton's method, with a step short enough not to overshoot.
        let step: Vec<f64> = inverse.iter().map(|row| dot(row, &slopes)).collect();
        let longest = step.iter().fold(0.0, |longest: f64, it| longest.max(it.abs()));
        if longest < 1e-7 {
            let scatter = laplacian(count, |a, b| sum(a, b, &|it| (it - expected(a, b)).powi(2)));
            let estimate = |(row, logit): (&Vec<f64>, &f64)| {
                let variance: f64 = scatter.iter().zip(row).map(|(it, by)| by * dot(it, row)).sum();
                Estimate::around(ELO_PER_LOGIT * logit, ELO_PER_LOGIT * Z_95 * variance.sqrt())
            };
            return Some(inverse.iter().zip(&logits).map(estimate).collect());
        }
        logits.iter_mut().zip(step).for_each(|(logit, by)| *logit += by / longest.max(1.0));
    }
    None
}

/// The matrix with `-weight(a, b)` off its diagonal, and rows that add up to 0.
fn laplacian(count: usize, weight: impl Fn(usize, usize) -> f64) -> Matrix {
    let row = |a| {
        let mut row: Vec<f64> = (0..count).map(|b| -weight(a, b)).collect();
        row[a] -= row.iter().sum::<f64>();
        row
    };
    (0..count).map(row).collect()
}

/// Gauss-Jordan elimination in place, which needs no pivoting on a positive definite matrix.
fn inverted(mut matrix: Matrix) -> Option<Matrix> {
    for at in 0..matrix.len() {
        let pivot = Some(std::mem::replace(&mut matrix[at][at], 1.0)).filter(|&it| it > 1e-7)?;
        let scaled: Vec<f64> = matrix[at].iter().map(|cell| cell / pivot).collect();
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[at]);
            row.iter_mut().zip(&scaled).for_each(|(cell, by)| *cell -= factor * by);
        }
        matrix[at] = scaled;
    }
    Some(matrix)
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}
