//! The order of moves in the deep tier. The larger the proof, the more care its order repays.

use super::Rung;
use super::contest::{Contender, hold_contest};
use super::ranker::Ranker;
use super::regions::{CORNERS, neighbours};
use crate::midgame::search;
use crate::score::{DISC, Discs, MAX_VALUE};
use crate::search::{Aborted, Candidate, Goal, MoveList, Node, Worker};
use crate::simd::Kernel;
use crate::{Board, Square, SquareSet, tunables};

const AFTER_THE_EVALUATED: i32 = 1 << 16;
/// A look-ahead need not tell apart moves that are this far below alpha.
const LOOKAHEAD_RANGE: i32 = 12 * DISC;

/// Whether the node's first move is worth a [contest](super::contest).
#[inline(always)]
pub(super) fn is_large(worker: &Worker, node: &Node) -> bool {
    node.board.empties() >= tunables::walked_empties() && worker.is_thorough(node.goal.effort())
}

/// Fills `list` with `moves`, and says how many of them have a fair chance to cut.
#[inline(always)]
pub(super) fn order_moves<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    node: &Node,
    moves: u64,
    list: &mut MoveList,
) -> Result<u32, Aborted> {
    let Node { board, alpha, .. } = *node;
    if moves.is_power_of_two() {
        list.push(Candidate::new(Square::first_of(moves), 0));
        return Ok(1);
    }
    let ranker = Ranker::new(board, Discs::from_value(alpha));
    for square in SquareSet(moves) {
        let replies = kernel.moves(kernel.play(board, square));
        list.push(Candidate::new(square, ranker.cost(square, replies)));
    }
    if node.goal != Goal::End(Rung::EXACT) && !is_large(worker, node) {
        return Ok(order_by_value(kernel, worker, node, list));
    }
    let Some(surplus) = board.empties().checked_sub(tunables::evaluated_empties()) else {
        return Ok(1);
    };
    // If no move is going to cut, all will be searched and their order hardly matters.
    let shortfall = alpha - worker.forecast(kernel, board).value;
    if shortfall > tunables::hopeless_margin() + tunables::hopeless_step() * surplus as i32 {
        return Ok((shortfall < 2 * tunables::hopeful_margin()).into());
    }
    // Nor is a move that the ranker scorns worth evaluating, unless the node is close.
    let gap = tunables::evaluated_gap()
        + tunables::evaluated_gap_step() * surplus as i32
        + (shortfall + tunables::shortfall_margin()).max(0) * tunables::close_gap() / DISC;
    evaluate_favourites(kernel, worker, node, gap, list)
}

/// The order for a selective solve, in which the best-looking move is the soonest pruned. It takes a
/// third less time at 98% than the order for a proof. Says whether the first move is likely to cut.
#[inline(always)]
fn order_by_value<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    node: &Node,
    list: &mut MoveList,
) -> u32 {
    let shortfall = node.alpha - worker.forecast(kernel, node.board).value;
    if shortfall <= tunables::selective_hopeless_margin() {
        for candidate in list.as_mut_slice() {
            let square = candidate.square();
            let value = -worker.forecast(kernel, kernel.play(node.board, square)).value;
            *candidate =
                Candidate::new(square, candidate.cost() * tunables::ranker_weight() - value);
        }
    }
    u32::from(shortfall <= 0)
}

/// Sorts again, by evaluation, the moves in `list` that the ranker puts within `gap` of its
/// favourite. Says how many of them have a fair chance to cut.
#[inline(always)]
fn evaluate_favourites<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    node: &Node,
    gap: i32,
    list: &mut MoveList,
) -> Result<u32, Aborted> {
    let Node { board, alpha, .. } = *node;
    let mut ranked = std::mem::replace(list, MoveList::new()).peekable();
    let limit = ranked.peek().map_or(0, |favourite| favourite.cost() + gap);
    let lookahead =
        tunables::steps(board.empties(), tunables::lookahead_empties(), tunables::lookahead_step());
    let (mut contenders, mut hopeful) = (Vec::new(), 0);
    for candidate in ranked {
        let square = candidate.square();
        if candidate.cost() > limit {
            list.push(Candidate::new(square, candidate.cost() + AFTER_THE_EVALUATED));
            continue;
        }
        let child = kernel.play(board, square);
        let moves = kernel.both_moves(child);
        let value = estimate_move(kernel, worker, child, moves, alpha, lookahead)?;
        let candidate = Candidate::new(square, evaluated_cost(square, child, moves, value, alpha));
        hopeful += u32::from(value > alpha - tunables::hopeful_margin());
        if is_large(worker, node) {
            contenders.push(Contender::new(candidate, child, value));
        } else {
            list.push(candidate);
        }
    }
    if is_large(worker, node) {
        hold_contest(kernel, worker, node, contenders, list)?;
    }
    Ok(hopeful.min(tunables::most_hopeful()))
}

/// The value of the move to `child`, where both sides have these `moves`, from `lookahead` plies.
#[inline(always)]
fn estimate_move<K: Kernel>(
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

/// The cost of playing `square` to reach `child`, which is estimated to be worth `value`.
/// `moves` holds the opponent's replies there, then the mover's own moves.
#[inline(always)]
fn evaluated_cost(square: Square, child: Board, moves: [u64; 2], value: i32, alpha: i32) -> i32 {
    let potential_replies = neighbours(child.opponent) & child.empty_squares().0;
    value_cost(value, alpha)
        + REPLY_WEIGHTS[count(moves[0]).min(15) as usize] * tunables::evaluated_reply_cost() / 64
        + count(moves[0] & CORNERS) * tunables::evaluated_corner_reply_cost()
        + count(potential_replies) * tunables::potential_reply_cost()
        - count(moves[1]) * tunables::own_move_bonus()
        - count(square.bit() & CORNERS) * tunables::evaluated_corner_bonus()
}

/// The part of a cost that is for the move's `value`: close proofs are larger, and may fail.
#[inline(always)]
pub(super) fn value_cost(value: i32, alpha: i32) -> i32 {
    let shortfall = (alpha + tunables::shortfall_margin() - value).max(0);
    (shortfall * tunables::shortfall_cost() - value * tunables::value_bonus()) / DISC
}

#[inline(always)]
fn count(squares: u64) -> i32 {
    squares.count_ones() as i32
}

/// Sixty-fourths of the first reply: each further one adds less to the logarithm of the proof's size.
const REPLY_WEIGHTS: [i32; 16] = {
    let mut weights = [0; 16];
    let mut replies = 1;
    while replies < 16 {
        weights[replies] = weights[replies - 1] + 192 / (replies as i32 + 2);
        replies += 1;
    }
    weights
};
