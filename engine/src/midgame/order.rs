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
    let mut list = MoveList::new();
    for square in SquareSet(moves) {
        let cost = worker.evaluate(kernel, kernel.play(board, square)).value;
        list.push(Candidate::new(square, cost));
    }
    reduce_late_moves(&mut list, depth);
    for candidate in list.as_mut_slice() {
        if hint == Some(candidate.square()) {
            *candidate = Candidate::new(candidate.square(), HINT_COST);
        }
    }
    list
}

/// Searches the `guesses` of a null-window node until one cuts, and returns the best of them and
/// `best`. Each is evaluated in its turn, and one that looks good enough is searched at once, which
/// often spares evaluating the rest. The others wait to be sorted. So do all, if the node `looks_lost`
/// and threads can share them.
#[inline(always)]
pub(super) fn sift_moves<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    node: &Node,
    guesses: Guesses,
    depth: u32,
    mut best: Best,
    looks_lost: bool,
) -> Result<Best, Aborted> {
    let Node { board, alpha, .. } = *node;
    let good_enough = match looks_lost && node.may_split(worker) {
        true => MAX_VALUE,
        false => {
            alpha + tunables::eager_margin() + tunables::eager_depth_margin() * (depth as i32 - 2)
        }
    };
    let (floor, mut list) = (guesses.floor(), MoveList::new());
    for guess in guesses {
        let square = guess.square();
        let child = kernel.play(board, square);
        // Its own search finds its evaluation cached, and has no other work to do while it waits.
        if depth > tunables::tabled_depth() {
            worker.shared.table.prefetch(child);
        }
        let value = -worker.evaluate(kernel, child).value;
        if value <= good_enough {
            list.push(Candidate::new(square, guess.cost() * tunables::policy_weight() - value));
            continue;
        }
        best = best.max(node.search_move(kernel, worker, Candidate::new(square, 0))?);
        if best.value > alpha {
            return Ok(best);
        }
    }
    reduce_late_moves(&mut list, depth);
    let hopeful = u32::from(best == Best::NONE && !looks_lost);
    let best = node.search_moves(kernel, worker, &mut list, hopeful, best)?;
    Ok(Best { value: best.value.max(floor), ..best })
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
