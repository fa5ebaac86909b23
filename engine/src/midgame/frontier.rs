//! The last ply of the midgame search, and its leaves.

use super::guesses::Guesses;
use crate::score::MAX_VALUE;
use crate::search::Worker;
use crate::simd::Kernel;
use crate::wipe_out::finishing_move;
use crate::{Board, tunables};

/// The evaluation, unless the mover can take every disc at once.
#[inline(always)]
pub(super) fn leaf<K: Kernel>(kernel: K, worker: &mut Worker, board: Board) -> i32 {
    if board.opponent.count_ones() <= tunables::wipe_out_discs()
        && finishing_move(kernel, board).is_some()
    {
        return MAX_VALUE;
    }
    worker.evaluate(kernel, board).value
}

/// The best value one ply on, or the first that exceeds `enough`.
#[inline(always)]
pub(super) fn search_last_ply<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    guesses: Guesses,
    enough: i32,
) -> i32 {
    let mut best = guesses.floor();
    for guess in guesses {
        best = best.max(-leaf(kernel, worker, kernel.play(board, guess.square())));
        if best > enough {
            break;
        }
    }
    best
}
