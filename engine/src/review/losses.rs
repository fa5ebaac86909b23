//! Totals over reviewed moves.

use derive_more::{Add, Sum};

use super::{Grade, ReviewedMove};

/// What some moves lost together. Totals of several phases or games can be added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Add, Sum)]
#[non_exhaustive]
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
