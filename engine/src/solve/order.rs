//! The order of moves in the deep tier. The larger the proof, the more care its order repays.

use super::Rung;
use super::contest::hold_contest;
use super::shortlist::{Shortlist, rank};
use crate::score::Discs;
use crate::search::{Aborted, Candidate, Goal, MoveList, Node, Worker};
use crate::simd::Kernel;
use crate::{Square, tunables};

const AFTER_THE_SIZED: i32 = 1 << 16;

/// Whether the node's proof is so large that even a rung on the way to it should pick the cheapest move.
#[inline(always)]
pub(super) fn is_large(worker: &Worker, node: &Node) -> bool {
    node.board.empties() >= tunables::thorough_empties() && worker.is_thorough(node.goal.effort())
}

/// Fills `list` with `moves`, and says how many of them have a fair chance to cut.
#[inline(always)]
pub(crate) fn order_moves<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    node: &Node,
    moves: u64,
    list: &mut MoveList,
) -> Result<u32, Aborted> {
    if moves.is_power_of_two() {
        list.push(Candidate::new(Square::first_of(moves), 0));
        return Ok(1);
    }
    rank(kernel, node.board, Discs::from_value(node.alpha), moves, list);
    if node.goal != Goal::End(Rung::EXACT) && !is_large(worker, node) {
        return Ok(order_by_value(kernel, worker, node, moves, list));
    }
    match node.board.empties().checked_sub(tunables::sized_empties()) {
        Some(surplus) => order_by_size(kernel, worker, node, surplus as i32, list),
        None => Ok(1),
    }
}

/// The order for a selective solve, in which the best-looking move is the soonest pruned. It takes a
/// third less time at 98% than the order for a proof. Says whether the first move is likely to cut.
#[inline(always)]
fn order_by_value<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    node: &Node,
    moves: u64,
    list: &mut MoveList,
) -> u32 {
    let shortfall = node.alpha - worker.forecast(kernel, node.board).value;
    if shortfall <= tunables::selective_hopeless_margin() {
        worker.evaluate_moves(kernel, node.board, moves);
        for candidate in list.as_mut_slice() {
            let square = candidate.square();
            let value = -worker.children.after(square).value;
            *candidate =
                Candidate::new(square, candidate.cost() * tunables::ranker_weight() - value);
        }
    }
    u32::from(shortfall <= 0)
}

/// The order for a proof, at a node with a `surplus` of empty squares over the least that are sized.
/// Says how many moves have a fair chance to cut.
#[inline(always)]
fn order_by_size<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    node: &Node,
    surplus: i32,
    list: &mut MoveList,
) -> Result<u32, Aborted> {
    let (board, bar) = (node.board, Discs::from_value(node.alpha));
    // If no move is going to cut, all will be searched and their order hardly matters. Such a board
    // has usually been evaluated by its parent.
    let hopeless = -tunables::hopeless_step() * surplus;
    let lead = worker.known_estimate(board).map(|estimate| estimate.value - node.alpha);
    if let Some(lead) = lead.filter(|&lead| lead < hopeless) {
        return Ok((lead > -2 * tunables::hopeful_margin()).into());
    }

    let gap = tunables::sized_gap() + tunables::sized_gap_step() * surplus;
    let lookahead =
        tunables::steps(board.empties(), tunables::lookahead_empties(), tunables::lookahead_step());
    let mut ranked = std::mem::replace(list, MoveList::new());
    let mut shortlist = Shortlist::new(board, bar, &ranked, gap, lookahead);
    let (mut contenders, mut hopeful) = (Vec::new(), 0);
    while let Some(prospect) = shortlist.next(kernel, worker, &mut ranked)? {
        hopeful += u32::from(prospect.lead > -tunables::hopeful_margin());
        if board.empties() >= tunables::contest_empties() {
            contenders.push(prospect);
        } else {
            list.push(prospect.candidate);
        }
        if prospect.lead < hopeless
            && hopeful == 0
            && worker.evaluate(kernel, board).value - node.alpha < hopeless
        {
            break;
        }
    }
    for other in ranked.as_mut_slice() {
        list.push(Candidate::new(other.square(), other.cost() + AFTER_THE_SIZED));
    }
    if !contenders.is_empty() {
        hold_contest(kernel, worker, bar, contenders, list)?;
    }
    Ok(hopeful.min(tunables::most_hopeful()))
}
