//! Move ordering and late-move reductions in the midgame.

use super::guesses::Guesses;
use crate::score::{DISC, MAX_VALUE};
use crate::search::{Aborted, Best, Candidate, MoveList, Node, Worker};
use crate::simd::Kernel;
use crate::{Board, Square, SquareSet, tunables};

/// Below the cost of any other move.
const HINT_COST: i32 = -4 * MAX_VALUE;

/// All the `moves` of a node on the principal variation: the `hint` first, then by value.
#[inline(always)]
pub(super) fn order_moves<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    moves: u64,
    hint: Option<Square>,
    depth: u32,
) -> MoveList {
    worker.evaluate_moves(kernel, board, moves);
    let mut list = MoveList::new();
    for square in SquareSet(moves) {
        list.push(Candidate::new(square, worker.children.after(square).value));
    }
    reduce_late_moves(&mut list, depth);
    for candidate in list.as_mut_slice() {
        if hint == Some(candidate.square()) {
            *candidate = Candidate::new(candidate.square(), HINT_COST);
        }
    }
    list
}

/// Searches the policy's favourite at once if it looks good enough, which often spares evaluating the
/// other moves. Gives its result if so.
#[inline(always)]
pub(super) fn try_favourite<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    node: &Node,
    depth: u32,
    favourite: Square,
) -> Result<Option<Best>, Aborted> {
    let child = kernel.play(node.board, favourite);
    // Its own search finds its evaluation cached, and has no other work to do while it waits.
    if depth > tunables::tabled_depth() {
        worker.shared.table.prefetch(child);
    }
    let margin = tunables::eager_margin() + tunables::eager_depth_margin() * (depth as i32 - 2);
    if -worker.evaluate(kernel, child).value <= node.alpha + margin {
        return Ok(None);
    }
    node.search_move(kernel, worker, Candidate::new(favourite, 0)).map(Some)
}

/// Evaluates the `guesses` among the `moves` of a null-window node, and fills `list` with those that
/// need a search. Gives a bound on the value of all the others.
#[inline(always)]
pub(super) fn sift_moves<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    node: &Node,
    depth: u32,
    moves: u64,
    guesses: &Guesses,
    list: &mut MoveList,
) -> i32 {
    let (Node { board, alpha, .. }, empties) = (*node, node.board.empties() - 1);
    let (moves, floor) = guesses.among(moves);
    worker.evaluate_moves(kernel, board, moves);
    let probe = worker.shared.margins.before_depth(empties, depth - 1);
    for square in SquareSet(moves) {
        let estimate = worker.children.after(square);
        let cost = guesses.cost(square) * tunables::policy_weight() + estimate.value;
        // Nearly half of all nodes would be cut as soon as they were entered.
        let forecast = worker.network.without_tempo(estimate, empties);
        list.push_if(Candidate::new(square, cost), !probe.cuts_above(-alpha - 1, forecast));
    }
    if depth > tunables::tabled_depth() {
        for candidate in list.as_mut_slice() {
            worker.shared.table.prefetch(kernel.play(board, candidate.square()));
        }
    }
    reduce_late_moves(list, depth);
    if list.len() < moves.count_ones() as usize { alpha } else { floor }
}

/// Takes plies off the first search of each move, the more the further it trails the best.
#[inline(always)]
fn reduce_late_moves(list: &mut MoveList, depth: u32) {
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
