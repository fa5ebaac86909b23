//! What the table knows of one position, and how that fits in 32 bits.

use crate::score::{DISC, MAX_VALUE};
use crate::solve::Rung;
use crate::{Board, Square};

/// How thoroughly a position was searched: any depth, then each rung of a solve, then exactly.
/// An entry answers only a search of no greater effort, which keeps guesses out of proofs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Effort(u32);

impl Effort {
    pub const MAX_DEPTH: u32 = 63;

    #[inline(always)]
    pub fn of_depth(depth: u32) -> Self {
        Self(depth.min(Self::MAX_DEPTH))
    }

    #[inline(always)]
    pub fn of_rung(rung: Rung) -> Self {
        Self(Self::MAX_DEPTH + 1 + rung.number())
    }

    #[inline(always)]
    pub fn reaches_the_end(self) -> bool {
        self.0 > Self::MAX_DEPTH
    }
}

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stored {
    pub effort: Effort,
    /// The value is at least this.
    pub lower: i32,
    /// The value is at most this.
    pub upper: i32,
    /// The move to try first. Check that it is legal.
    pub hint: Option<Square>,
}

impl Stored {
    /// The result of a fail-soft search between `alpha` and `beta` whose best move was `best`.
    #[inline(always)]
    pub fn new(effort: Effort, alpha: i32, beta: i32, value: i32, best: Square) -> Self {
        Self {
            effort,
            lower: if value > alpha { value } else { -MAX_VALUE },
            upper: if value < beta { value } else { MAX_VALUE },
            hint: (value > alpha).then_some(best),
        }
    }

    /// The bound that settles whether the value exceeds `alpha`, if the entry has one.
    #[inline(always)]
    pub fn settles(self, effort: Effort, alpha: i32) -> Option<i32> {
        if self.effort < effort {
            None
        } else if self.lower > alpha {
            Some(self.lower)
        } else if self.upper <= alpha {
            Some(self.upper)
        } else {
            None
        }
    }

    /// This entry with what still holds of an `older` one for the same position.
    #[inline(always)]
    pub(super) fn merged(self, older: Self) -> Self {
        let (lower, upper) = (self.lower.max(older.lower), self.upper.min(older.upper));
        let hint = self.hint.or(older.hint);
        // A midgame entry has room for one value only, and pruned searches can contradict.
        let fits = lower == upper || (lower < upper && self.effort.reaches_the_end());
        if self.effort == older.effort && fits {
            Self { lower, upper, hint, ..self }
        } else {
            Self { hint, ..self }
        }
    }
}

/// An entry in 32 bits: bounds (16), hint (6), effort (6) and age (4). A midgame's bounds are one
/// value and two flags, of which at least one is set. A solve's are two even scores and neither flag.
#[derive(Clone, Copy)]
pub(super) struct Packed(pub u32);

/// Stands for no hint: d4 has a disc from the start.
const NO_HINT: u32 = 27;
pub(super) const AGES: u32 = 16;
/// The step between final scores.
const EVEN: i32 = 2 * DISC;

impl Packed {
    #[inline(always)]
    pub fn new(entry: Stored, age: u32) -> Self {
        let bounds = if entry.effort.reaches_the_end() {
            (entry.lower / EVEN) << 9 | ((entry.upper / EVEN) & 0x7f) << 2
        } else {
            let is_lower = entry.lower > -MAX_VALUE;
            let value = if is_lower { entry.lower } else { entry.upper };
            value << 2 | i32::from(is_lower) << 1 | i32::from(entry.upper == value)
        };
        let hint = entry.hint.map_or(NO_HINT, |square| square.index() as u32);
        Self((bounds as u32) << 16 | hint << 10 | (entry.effort.0 % 64) << 4 | age)
    }

    #[inline(always)]
    pub fn effort(self) -> Effort {
        Effort(self.0 >> 4 & 63 | u32::from(self.0 >> 16 & 3 == 0) << 6)
    }

    #[inline(always)]
    pub fn entry(self) -> Stored {
        let bounds = self.0 as i32 >> 16;
        let (lower, upper) = if self.effort().reaches_the_end() {
            ((bounds >> 9) * EVEN, (bounds << 23 >> 25) * EVEN)
        } else {
            let value = bounds >> 2;
            (
                if bounds & 2 != 0 { value } else { -MAX_VALUE },
                if bounds & 1 != 0 { value } else { MAX_VALUE },
            )
        };
        let hint = self.0 >> 10 & 63;
        Stored {
            effort: self.effort(),
            lower,
            upper,
            hint: (hint != NO_HINT).then_some(Square::from_low_bits(hint)),
        }
    }

    /// How much keeping this entry for `board` is worth: the plies behind it, less its age.
    #[inline(always)]
    pub fn worth(self, board: Board, age: u32) -> i32 {
        let plies = if self.effort().reaches_the_end() { board.empties() } else { self.effort().0 };
        let searches_ago = age.wrapping_sub(self.0) % AGES;
        if self.0 == 0 { i32::MIN } else { plies as i32 - 4 * searches_ago as i32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARE: Square = Square::from_low_bits(37);

    #[test]
    fn entries_come_back_as_stored() {
        for (effort, step) in
            [(Effort::of_depth(7), 1), (Effort::of_rung(Rung::EXACT), 2 * DISC as usize)]
        {
            for value in (-MAX_VALUE..=MAX_VALUE).step_by(step) {
                for (alpha, beta) in
                    [(value - 1, value), (value, value + 1), (value - 1, value + 1)]
                {
                    let entry = Stored::new(effort, alpha, beta, value, SQUARE);
                    assert_eq!(Packed::new(entry, AGES - 1).entry(), entry);
                }
            }
        }
    }
}
