//! The five-way count of pair results, and the likelihood behind both Elo and the sequential test.

use super::{Estimate, Z_95, elo_of_score};

/// A pair's score for 0, ½, 1, 1½ and 2 points.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// The Elo error shown before any pair is complete.
const UNKNOWN_ELO: f64 = 1000.0;

/// How many pairs of games gave one engine 0, ½, 1, 1½ and 2 points.
///
/// ```
/// use outflank_arena::Pairs;
///
/// let elo = Pairs::from_counts([10, 0, 30, 0, 60]).elo();
/// assert_eq!(elo.value.round(), 191.0);
/// assert!(elo.low < elo.value && elo.value < elo.high);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs([usize; 5]);

impl Pairs {
    /// Pairs with these counts, from two losses to two wins.
    pub const fn from_counts(counts: [usize; 5]) -> Self {
        Self(counts)
    }

    /// The counts, from two losses to two wins.
    pub const fn counts(self) -> [usize; 5] {
        self.0
    }

    /// How many pairs there are.
    pub fn total(self) -> usize {
        self.0.iter().sum()
    }

    /// The lead in logistic Elo, with a likelihood-ratio interval.
    ///
    /// A perfect score has no finite Elo and no upper bound. It counts as a quarter point short,
    /// and the interval's open side mirrors the other. So does a score of nothing.
    pub fn elo(self) -> Estimate {
        if self.total() == 0 {
            return Estimate::around(0.0, UNKNOWN_ELO);
        }
        let score = self.sum(|score| score) / self.total() as f64;
        let quarter_point = 0.25 / (2 * self.total()) as f64;
        let value = elo_of_score(score.clamp(quarter_point, 1.0 - quarter_point));
        let fits = |mean| 2.0 * self.misfit(mean) < Z_95 * Z_95;
        let bound = |towards| elo_of_score(boundary(score, towards, fits));
        match score {
            0.0 => Estimate::around(value, bound(1.0) - value),
            1.0 => Estimate::around(value, value - bound(0.0)),
            _ => Estimate { value, low: bound(0.0), high: bound(1.0) },
        }
    }

    /// Counts a pair from its two disc margins.
    pub(crate) fn add(&mut self, margins: [i32; 2]) {
        self.0[(2 + margins[0].signum() + margins[1].signum()) as usize] += 1;
    }

    /// How much log-likelihood is lost by insisting that the expected score is `mean`.
    ///
    /// This is Owen's empirical likelihood (1988): the best distribution with that mean divides
    /// each observed frequency by `1 + tilt * (score - mean)`. When the tilt reaches the end of its
    /// range, the missing weight goes to an extreme result that was never seen. That is why all
    /// wins or all draws, which have no variance, need no special case.
    pub(super) fn misfit(self, mean: f64) -> f64 {
        let is_rising =
            |tilt| self.sum(|score| (score - mean) / (1.0 + tilt * (score - mean))) > 0.0;
        let tilt = boundary(-1.0 / (1.0 - mean), 1.0 / mean, is_rising);
        self.sum(|score| (tilt * (score - mean)).ln_1p())
    }

    pub(super) fn sum(self, term: impl Fn(f64) -> f64) -> f64 {
        let seen = self.0.into_iter().zip(SCORES).filter(|&(count, _)| count > 0);
        seen.map(|(count, score)| count as f64 * term(score)).sum()
    }
}

impl std::iter::Sum for Pairs {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, more| {
            Self(std::array::from_fn(|at| sum.0[at] + more.0[at]))
        })
    }
}

/// Where `holds` stops being true on the way from `inside` to `outside`. Neither end is tried.
fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..40 {
        let middle = inside.midpoint(outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside.midpoint(outside)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_sample_agrees_with_the_normal_approximation() {
        let pairs = Pairs([1000, 500, 5000, 700, 1800]);
        let count = pairs.total() as f64;
        let mean = pairs.sum(|score| score) / count;
        let error = Z_95 * pairs.sum(|score| (score - mean).powi(2)).sqrt() / count;
        let elo = pairs.elo();
        assert!((elo.low - elo_of_score(mean - error)).abs() < 0.05, "{elo:?}");
        assert!((elo.high - elo_of_score(mean + error)).abs() < 0.05, "{elo:?}");
    }

    #[test]
    fn two_outcomes_give_the_binomial_likelihood() {
        let binomial = 30.0 * (0.3f64 / 0.5).ln() + 70.0 * (0.7f64 / 0.5).ln();
        assert!((Pairs([30, 0, 0, 0, 70]).misfit(0.5) - binomial).abs() < 1e-6);
    }

    #[test]
    fn every_small_or_extreme_count_gives_a_finite_and_symmetric_interval() {
        for code in 0..3usize.pow(5) {
            let mut counts = [0, 1, 2, 3, 4].map(|at| [0, 1, 1_000_000][code / 3usize.pow(at) % 3]);
            let ours = Pairs(counts).elo();
            assert!(ours.low < ours.value && ours.value < ours.high, "{counts:?}: {ours:?}");
            assert!(ours.error().is_finite(), "{counts:?}");
            counts.reverse();
            assert!((Pairs(counts).elo().low + ours.high).abs() < 0.1, "{counts:?}");
        }
    }
}
