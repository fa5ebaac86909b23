//! The last few plies of the midgame search, where evaluating every move to sort them would cost
//! all that it saves.

use super::order::{move_cost, reduce_late_moves};
use crate::score::MAX_VALUE;
use crate::search::{Aborted, Best, Candidate, MoveList, Node, Worker};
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

/// The best value one ply on from a board that is worth `base`, or the first that exceeds `enough`.
#[inline(always)]
pub(super) fn search_last_ply<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    moves: u64,
    base: i32,
    enough: i32,
) -> i32 {
    let mut best = -MAX_VALUE;
    for candidate in worker.history.list(board, moves) {
        let value = -leaf(kernel, worker, kernel.play(board, candidate.square()));
        worker.history.record(board, candidate.square(), value - base);
        best = best.max(value);
        if best > enough {
            break;
        }
    }
    best
}

/// Evaluates `moves` in the order of their history. One that looks good enough is searched at once,
/// and the others go into `list`.
#[inline(always)]
pub(super) fn sift_moves<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    node: &Node,
    moves: u64,
    depth: u32,
    base: i32,
    list: &mut MoveList,
) -> Result<Best, Aborted> {
    let Node { board, alpha, .. } = *node;
    let good_enough =
        alpha + tunables::eager_margin() + tunables::eager_depth_margin() * (depth as i32 - 2);
    let mut best = Best::NONE;
    for guess in worker.history.list(board, moves) {
        let square = guess.square();
        let child = kernel.play(board, square);
        let moves = kernel.both_moves(child);
        let value = -worker.evaluate_with_moves(kernel, child, moves).value;
        worker.history.record(board, square, value - base);
        if value <= good_enough {
            list.push(Candidate::new(square, move_cost(value, moves[0])));
            continue;
        }
        best = best.max(node.search_move(kernel, worker, Candidate::new(square, 0))?);
        if best.value > alpha {
            return Ok(best);
        }
    }
    reduce_late_moves(list, depth);
    Ok(best)
}
