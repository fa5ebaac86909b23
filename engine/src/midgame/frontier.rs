//! The last ply of the midgame search, where sorting by evaluation would cost all that it saves.

use crate::score::MAX_VALUE;
use crate::search::{Candidate, MoveList, Worker};
use crate::simd::Kernel;
use crate::wipe_out::finishing_move;
use crate::{Board, Square, SquareSet, tunables};

/// How often each square has lately cut at the frontier, for each side.
pub(crate) struct History([[i32; 64]; 2]);

impl History {
    pub fn new() -> Self {
        Self([[0; 64]; 2])
    }

    #[inline(always)]
    fn rate(&mut self, board: Board, square: Square) -> &mut i32 {
        &mut self.0[board.empties() as usize % 2][square.index()]
    }
}

/// Whether a side has so few discs that it may lose them all. The evaluation likes having few
/// discs, so nothing is pruned on its word here.
#[inline(always)]
pub(super) fn near_wipe_out(board: Board) -> bool {
    board.mover.count_ones().min(board.opponent.count_ones()) <= tunables::wipe_out_discs()
}

/// The evaluation, unless the mover can take every disc at once.
#[inline(always)]
pub(super) fn leaf<K: Kernel>(kernel: K, worker: &mut Worker, board: Board) -> i32 {
    if board.opponent.count_ones() <= tunables::wipe_out_discs()
        && finishing_move(kernel, board).is_some()
    {
        return MAX_VALUE;
    }
    worker.evaluate(kernel, board)
}

/// The best value one ply on, or the first found that exceeds `enough`.
#[inline(always)]
pub(super) fn search_frontier<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    moves: u64,
    enough: i32,
) -> i32 {
    let mut list = MoveList::new();
    for square in SquareSet(moves) {
        list.push(Candidate::new(square, -*worker.history.rate(board, square)));
    }
    let mut best = -MAX_VALUE;
    let mut tried = 0;
    for candidate in list {
        let square = candidate.square();
        best = best.max(-leaf(kernel, worker, kernel.play(board, square)));
        if best > enough {
            // Running averages, moved an eighth of the way each time.
            let rate = worker.history.rate(board, square);
            *rate += (1024 - *rate) >> 3;
            for failed in SquareSet(tried) {
                let rate = worker.history.rate(board, failed);
                *rate -= *rate >> 3;
            }
            break;
        }
        tried |= square.bit();
    }
    best
}
