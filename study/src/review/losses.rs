//! Totals over reviewed moves.

use std::iter::Sum;
use std::ops::Add;

use super::{Grade, ReviewedMove};

/// What some moves lost together. Totals of several phases or games can be added.
#[derive(Clone, Copy, Debug, Default, PartialEq, derive_more::Add)]
pub struct Losses {
    /// The discs lost.
    pub discs: f64,
    /// The moves counted.
    pub moves: u64,
    /// Those that lost nothing, forced moves included.
    pub best: u64,
    /// Those graded [`Grade::Inaccuracy`].
    pub inaccuracies: u64,
    /// Those graded [`Grade::Mistake`].
    pub mistakes: u64,
    /// Those graded [`Grade::Blunder`].
    pub blunders: u64,
}

impl From<&ReviewedMove> for Losses {
    fn from(reviewed: &ReviewedMove) -> Self {
        let count = |grade| u64::from(reviewed.grade() == grade);
        Self {
            discs: reviewed.loss(),
            moves: 1,
            best: count(Grade::Best),
            inaccuracies: count(Grade::Inaccuracy),
            mistakes: count(Grade::Mistake),
            blunders: count(Grade::Blunder),
        }
    }
}

/// By hand, since a derived sum of nothing would lose -0 discs.
impl Sum for Losses {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}
