//! What a person sees of a move at a glance.

use super::shape::around;
use super::{Move, Position};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Looks {
    pub flips: u32,
    pub is_corner: bool,
    /// Whether it turns no disc on the frontier. A corner is never so easy to miss.
    pub is_quiet: bool,
}

impl Position {
    /// The looks of a legal move.
    pub(crate) fn looks(self, turn: Move) -> Looks {
        let Move::Place(square) = turn else { return Looks::default() };
        let after = self.board.after(square);
        let flips = self.board.opponent & after.opponent;
        let is_corner = self.variant().shape().corners & square.bit() != 0;
        let is_quiet = !is_corner && flips & around(after.empty_squares()) == 0;
        Looks { flips: flips.count_ones(), is_corner, is_quiet }
    }

    pub(crate) fn hash_code(self) -> u64 {
        self.board.hash_code()
    }
}
