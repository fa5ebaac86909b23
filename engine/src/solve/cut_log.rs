//! A sample of the nodes at which the solver had to choose a move, for the trainer to learn from.

use crate::Board;
use crate::score::Discs;

/// The nodes kept so far, each with the bar that one of its moves cleared.
#[derive(Default)]
pub struct CutLog {
    /// For each count of empties, one node in this many is kept. Others are not logged.
    pub one_in: Vec<u64>,
    /// The boards and bars.
    pub cuts: Vec<(Board, i32)>,
}

impl CutLog {
    #[inline(always)]
    pub(super) fn offer(&mut self, board: Board, bar: Discs) {
        if let Some(&one_in) = self.one_in.get(board.empties() as usize)
            && board.hash_code().is_multiple_of(one_in)
        {
            self.cuts.push((board, bar.0));
        }
    }
}
