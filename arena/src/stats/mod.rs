//! Statistics on pairs of games.
//!
//! The two games on one opening are not independent: a lopsided opening wins one for each side. So
//! the unit of observation is the pair.

mod margins;
mod pairs;
mod ratings;
mod sprt;

pub(crate) use margins::Margins;
pub use pairs::Pairs;
pub use ratings::ratings;
pub use sprt::{Sprt, Verdict};

/// The normal quantile for a two-sided 95% interval.
const Z_95: f64 = 1.959_963_985;

/// A value with its 95% confidence interval. All three are finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The best guess.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// Half the width of the interval.
    pub fn error(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    fn around(value: f64, error: f64) -> Self {
        Self { value, low: value - error, high: value + error }
    }
}

fn elo_of_score(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn score_of_elo(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}
