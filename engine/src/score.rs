//! Disc margins.

use std::fmt;

use derive_more::Neg;

use crate::Board;

/// Search values count in these fractions of a disc.
pub(crate) const DISC: i32 = 64;
/// The search value of winning every square.
pub(crate) const MAX_VALUE: i32 = 64 * DISC;

/// A whole number of discs, as the solver counts. Every other search counts in values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Neg)]
pub(crate) struct Discs(pub i32);

impl Discs {
    /// The score of a finished game.
    #[inline(always)]
    pub fn at_end(board: Board) -> Self {
        Self(board.final_score())
    }

    /// From a value that is a whole number of discs.
    #[inline(always)]
    pub fn from_value(value: i32) -> Self {
        Self(value / DISC)
    }

    #[inline(always)]
    pub fn value(self) -> i32 {
        self.0 * DISC
    }
}

/// The chance that a score is right, by a model whose log-odds are `terms` times `weights`.
pub(crate) fn percent_chance<const N: usize>(terms: [f64; N], weights: [f64; N]) -> u8 {
    let log_odds: f64 = terms.iter().zip(weights).map(|(term, weight)| term * weight).sum();
    (100.0 / (1.0 + (-log_odds).exp())).round().min(99.0) as u8
}

/// A final disc margin for the side to move, proved or estimated, from -64 to +64.
///
/// ```
/// use outflank_engine::Score;
///
/// assert_eq!(Score::from_discs(6).to_string(), "+6");
/// assert_eq!((-Score::from_f64(1.25)).to_string(), "-1.25");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Neg)]
pub struct Score(i16);

impl Score {
    /// A draw.
    pub const ZERO: Self = Self(0);

    /// A whole number of discs, clamped to the board's range.
    pub fn from_discs(discs: i32) -> Self {
        Self::from_value(discs.saturating_mul(DISC))
    }

    /// The score nearest to `discs`.
    pub fn from_f64(discs: f64) -> Self {
        Self::from_value((discs * f64::from(DISC)).round() as i32)
    }

    /// The margin in discs.
    pub fn discs(self) -> f64 {
        f64::from(self.0) / f64::from(DISC)
    }

    /// The margin in whole discs.
    pub fn rounded(self) -> i32 {
        self.discs().round() as i32
    }

    pub(crate) fn value(self) -> i32 {
        self.0.into()
    }

    pub(crate) fn from_value(value: i32) -> Self {
        Self(value.clamp(-MAX_VALUE, MAX_VALUE) as i16)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = if i32::from(self.0) % DISC == 0 { 0 } else { 2 };
        f.pad(&format!("{:+.decimals$}", self.discs()))
    }
}
