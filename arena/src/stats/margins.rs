//! The mean disc margin, which separates close engines sooner than wins do.

use super::{Estimate, Z_95};

const MAX_MARGIN: f64 = 64.0;

/// Sums over pairs of the two games' total margin. Integers make the order of games irrelevant.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Margins {
    pairs: usize,
    sum: i64,
    squares: i64,
}

impl Margins {
    pub(crate) fn add(&mut self, margins: [i32; 2]) {
        let total = i64::from(margins[0] + margins[1]);
        self.pairs += 1;
        self.sum += total;
        self.squares += total * total;
    }

    /// Discs per game, with Student's interval.
    pub(crate) fn mean(self) -> Estimate {
        let (pairs, sum) = (self.pairs as f64, self.sum as f64);
        let mean = sum / pairs.max(1.0);
        if self.pairs < 2 {
            return Estimate::around(mean / 2.0, MAX_MARGIN);
        }
        let variance = (self.squares as f64 - sum * mean).max(0.0) / (pairs - 1.0);
        let error = student_95(self.pairs - 1) * (variance / pairs).sqrt();
        Estimate::around(mean / 2.0, (error / 2.0).min(MAX_MARGIN))
    }
}

/// Student's quantile for a 95% interval: exact where it has a closed form, and beyond that the
/// Cornish-Fisher series, which is within 1%.
fn student_95(freedom: usize) -> f64 {
    let (z, n) = (Z_95, freedom as f64);
    match freedom {
        1 => (std::f64::consts::FRAC_PI_2 * 0.95).tan(),
        2 => 0.95 * (2.0 / (1.0 - 0.95 * 0.95f64)).sqrt(),
        _ => {
            let first = (z.powi(3) + z) / 4.0;
            let second = (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / 96.0;
            let third = (3.0 * z.powi(7) + 19.0 * z.powi(5) + 17.0 * z.powi(3) - 15.0 * z) / 384.0;
            z + (first + (second + third / n) / n) / n
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_match_the_tables() {
        for (freedom, table) in [(1, 12.706), (2, 4.303), (3, 3.182), (9, 2.262), (120, 1.980)] {
            assert!((student_95(freedom) / table - 1.0).abs() < 0.01, "{freedom}");
        }
    }

    #[test]
    fn an_openings_bias_cancels_within_its_pair() {
        let mut margins = Margins::default();
        [[40, -38], [-20, 24], [6, 0]].into_iter().for_each(|pair| margins.add(pair));
        // The pairs' means are 1, 2 and 3.
        let mean = margins.mean();
        assert_eq!(mean.value, 2.0);
        assert!((mean.error() - 4.303 / 3f64.sqrt()).abs() < 0.001);
    }
}
