//! Move ordering and late-move reductions in the midgame.

use super::search;
use crate::score::{DISC, MAX_VALUE};
use crate::search::{Aborted, Candidate, MoveList, Worker};
use crate::simd::Kernel;
use crate::{Board, Square, SquareSet, tunables};

/// Below the cost of any other move.
const HINT_COST: i32 = -4 * MAX_VALUE;
/// A look-ahead need not tell apart moves that are this far below alpha.
const LOOKAHEAD_RANGE: i32 = 12 * DISC;

/// Fills `list` with `moves`: the `hint` first, then by value and fewest replies.
#[inline(always)]
#[expect(clippy::too_many_arguments, reason = "a struct would only rename them")]
pub(super) fn order_moves<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    moves: u64,
    hint: Option<Square>,
    alpha: i32,
    depth: u32,
    list: &mut MoveList,
) -> Result<(), Aborted> {
    let lookahead =
        tunables::steps(depth, tunables::lookahead_depth(), tunables::lookahead_depth_step());
    for square in SquareSet(moves) {
        let child = kernel.play(board, square);
        let moves = kernel.both_moves(child);
        let value = estimate_move(kernel, worker, child, moves, alpha, lookahead)?;
        list.push(Candidate::new(square, move_cost(value, moves[0])));
    }
    reduce_late_moves(list, depth);
    for candidate in list.as_mut_slice() {
        if hint == Some(candidate.square()) {
            *candidate = Candidate::new(candidate.square(), HINT_COST);
        }
    }
    Ok(())
}

#[inline(always)]
pub(super) fn move_cost(value: i32, replies: u64) -> i32 {
    replies.count_ones() as i32 * tunables::midgame_reply_cost() - value
}

/// Takes plies off the first search of each move, the more the further it trails the best.
#[inline(always)]
pub(super) fn reduce_late_moves(list: &mut MoveList, depth: u32) {
    let candidates = list.as_mut_slice();
    if depth >= tunables::reduction_depth()
        && let Some(&best) = candidates.iter().min()
    {
        for candidate in candidates {
            let plies =
                (candidate.cost() - best.cost()) * tunables::reduction_rate() / (100 * DISC);
            *candidate = candidate.reduced((plies.max(0) as u32).min(depth - 2));
        }
    }
}

/// The value of the move to `child`, where both sides have these `moves`, from `lookahead` plies.
#[inline(always)]
pub(crate) fn estimate_move<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    child: Board,
    moves: [u64; 2],
    alpha: i32,
    lookahead: u32,
) -> Result<i32, Aborted> {
    if lookahead > 0 {
        let beta = (LOOKAHEAD_RANGE - alpha).min(MAX_VALUE);
        return Ok(-search(kernel, worker, child, -MAX_VALUE, beta, lookahead)?);
    }
    Ok(-worker.evaluate_with_moves(kernel, child, moves).value)
}
