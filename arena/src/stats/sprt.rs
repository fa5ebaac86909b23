//! Wald's sequential probability ratio test, generalised to pair results of unknown distribution.

use std::str::FromStr;

use super::{Pairs, score_of_elo};
use crate::Error;
use crate::error::require;

const MAX_ELO: f64 = 1000.0;
const DEFAULT_ERROR_RATE: f64 = 0.05;

/// A test between two values of an engine's lead in logistic Elo.
/// As text, `ELO0,ELO1` or `ELO0,ELO1,ALPHA,BETA`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elo: (f64, f64),
    error_rates: (f64, f64),
}

/// The hypothesis that a sequential test has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The lower Elo fits better: the change has failed.
    H0,
    /// The higher Elo fits better: the change has passed.
    H1,
}

impl Sprt {
    /// H0: the lead is `elo0`, against H1: it is `elo1`. Both error rates are 5%.
    pub fn new(elo0: f64, elo1: f64) -> Result<Self, Error> {
        require(
            -MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO,
            format!("the test's first Elo must be below its second, and both within {MAX_ELO}"),
        )?;
        Ok(Self { elo: (elo0, elo1), error_rates: (DEFAULT_ERROR_RATE, DEFAULT_ERROR_RATE) })
    }

    /// Sets the chances of accepting H1 when H0 is true, and H0 when H1 is true.
    pub fn with_error_rates(self, alpha: f64, beta: f64) -> Result<Self, Error> {
        let is_valid = |rate| 0.0 < rate && rate < 0.5;
        require(is_valid(alpha) && is_valid(beta), "error rates must be between 0 and 0.5")?;
        Ok(Self { error_rates: (alpha, beta), ..self })
    }

    /// The lead under H0 and under H1.
    pub const fn elo(self) -> (f64, f64) {
        self.elo
    }

    /// Alpha and beta.
    pub const fn error_rates(self) -> (f64, f64) {
        self.error_rates
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(self) -> (f64, f64) {
        let (alpha, beta) = self.error_rates;
        ((beta / (1.0 - alpha)).ln(), ((1.0 - beta) / alpha).ln())
    }

    /// The evidence in `pairs` for H1 over H0.
    pub fn log_likelihood_ratio(self, pairs: Pairs) -> f64 {
        pairs.misfit(score_of_elo(self.elo.0)) - pairs.misfit(score_of_elo(self.elo.1))
    }

    /// The verdict at this log-likelihood ratio, or `None` if the test must go on.
    pub fn verdict(self, ratio: f64) -> Option<Verdict> {
        let (lower, upper) = self.bounds();
        (ratio <= lower).then_some(Verdict::H0).or((ratio >= upper).then_some(Verdict::H1))
    }
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers: Result<Vec<f64>, _> =
            text.split(',').map(|part| part.trim().parse()).collect();
        match numbers.as_deref() {
            Ok(&[elo0, elo1]) => Self::new(elo0, elo1),
            Ok(&[elo0, elo1, alpha, beta]) => Self::new(elo0, elo1)?.with_error_rates(alpha, beta),
            _ => Err(Error::Settings("a test is ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA".into())),
        }
    }
}
