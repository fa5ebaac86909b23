//! What each square has lately been worth. Positions in one search are much alike, so this is a fair
//! guess at a move's value that costs no evaluation.

use crate::search::{Candidate, MoveList};
use crate::{Board, Square, SquareSet, tunables};

/// For each side and square, a running average of a move's value less that of the board before it.
pub(crate) struct History([[i32; 64]; 2]);

impl History {
    pub fn new() -> Self {
        Self([[0; 64]; 2])
    }

    /// The `moves`, each with what it is expected to lose as its cost.
    #[inline(always)]
    pub(super) fn list(&self, board: Board, moves: u64) -> MoveList {
        let gains = &self.0[board.empties() as usize % 2];
        let mut list = MoveList::new();
        for square in SquareSet(moves) {
            list.push(Candidate::new(square, -gains[square.index()]));
        }
        list
    }

    #[inline(always)]
    pub(super) fn record(&mut self, board: Board, square: Square, gain: i32) {
        let average = &mut self.0[board.empties() as usize % 2][square.index()];
        *average += ((gain - *average) * tunables::history_rate()) >> 8;
    }
}
