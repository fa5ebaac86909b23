//! The values that a search must tell apart.

use std::ops::Neg;

use crate::Score;
use crate::score::{DISC, MAX_VALUE};

/// A value at or beyond an edge is reported as that edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Window {
    pub low: i32,
    pub high: i32,
}

impl Window {
    pub const FULL: Self = Self { low: -MAX_VALUE, high: MAX_VALUE };
    /// Only a draw lies inside.
    pub const OUTCOME: Self = Self { low: -2 * DISC, high: 2 * DISC };

    /// From `low` to `high`, or as narrow as can be if those are not in order.
    pub fn new(low: Score, high: Score) -> Self {
        let low = low.value().min(MAX_VALUE - 1);
        Self { low, high: high.value().max(low + 1) }
    }

    /// The same question about a final score, which is always even.
    pub fn for_solving(self) -> Self {
        let even_below = |value: i32| value - value.rem_euclid(2 * DISC);
        Self { low: even_below(self.low), high: -even_below(-self.high) }
    }

    /// Whether `value` is the true one, and not just a bound on it.
    pub fn settles(self, value: i32) -> bool {
        (self.low < value && value < self.high) || value.abs() == MAX_VALUE
    }
}

/// The opponent's window.
impl Neg for Window {
    type Output = Self;

    fn neg(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }
}
