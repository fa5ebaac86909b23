//! The last ply of the midgame search, and its leaves.

use super::guesses::Guesses;
use crate::score::MAX_VALUE;
use crate::search::Worker;
use crate::simd::Kernel;
use crate::wipe_out::finishing_move;
use crate::{Board, SquareSet, tunables};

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

/// The best value after one of the `moves`.
#[inline(always)]
pub(super) fn best_leaf<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    moves: u64,
) -> i32 {
    worker.evaluate_moves(kernel, board, moves);
    let mut best = -MAX_VALUE;
    for square in SquareSet(moves) {
        // A move adds two discs at least.
        let value = match board.mover.count_ones() + 2 <= tunables::wipe_out_discs() {
            true => leaf(kernel, worker, kernel.play(board, square)),
            false => worker.children.after(square).value,
        };
        best = best.max(-value);
    }
    best
}

/// The best value after one of the `guesses`, or the favourite's if that exceeds `alpha`.
#[inline(always)]
pub(super) fn scout_last_ply<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    moves: u64,
    guesses: &Guesses,
    alpha: i32,
) -> i32 {
    let first = -leaf(kernel, worker, kernel.play(board, guesses.favourite));
    if first > alpha {
        return first;
    }
    let (others, floor) = guesses.among(moves ^ guesses.favourite.bit());
    first.max(floor).max(best_leaf(kernel, worker, board, others))
}
