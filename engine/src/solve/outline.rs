//! Estimates the size of a proof from an outline of its first plies.
//!
//! In a proof the defender tries every move, and the prover answers each with one. The outline does
//! the same for a few rounds, and adds up what the [sizer](super::sizer) makes of the last answers.

use super::Rung;
use super::shortlist::{Prospect, Shortlist, rank};
use super::sizer::{cost_of, nodes_of};
use crate::score::{DISC, Discs};
use crate::search::{Aborted, MoveList, Worker};
use crate::simd::{Kernel, dispatch};
use crate::table::Effort;
use crate::{Board, SquareSet, tunables};

dispatch!(
    /// The cost of a proof that the mover of `board` stays below `bar`, from so many `rounds` of a
    /// reply and its answer.
    pub(super) fn outline<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        board: Board,
        bar: Discs,
        rounds: u32,
    ) -> Result<i32, Aborted> {
        worker.enter_node()?;
        let moves = kernel.moves(board);
        if moves == 0 {
            return match kernel.moves(board.swapped()) {
                0 => Ok(0),
                _ => answer(kernel, worker, board.swapped(), -bar, rounds),
            };
        }
        let (mut total, mut largest) = (0.0, 0.0f32);
        for square in SquareSet(moves) {
            let nodes = nodes_of(answer(kernel, worker, kernel.play(board, square), -bar, rounds)?);
            (total, largest) = (total + nodes, largest.max(nodes));
        }
        // Siblings transpose into each other, so the others add less than their whole.
        Ok(cost_of(largest + (total - largest) * tunables::sibling_percent() as f32 / 100.0))
    }
);

/// The cost of the proof after the prover's likeliest move.
#[inline(always)]
fn answer<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    bar: Discs,
    rounds: u32,
) -> Result<i32, Aborted> {
    if proved_bound(worker, board, bar).is_some_and(|bound| bound > bar) {
        return Ok(0);
    }
    let mut ranked = MoveList::new();
    rank(kernel, board, bar, kernel.moves(board), &mut ranked);
    let mut shortlist = Shortlist::new(board, bar, &ranked, tunables::outline_gap(), 0);
    let Some(mut best) = shortlist.next(kernel, worker, &mut ranked)? else {
        return outline(kernel, worker, board.swapped(), -bar, rounds);
    };
    while let Some(other) = shortlist.next(kernel, worker, &mut ranked)? {
        best = std::cmp::min_by_key(best, other, |prospect| prospect.candidate);
    }
    let Prospect { candidate, child, lead } = best;
    if proved_bound(worker, child, -bar).is_some_and(|bound| bound < -bar) {
        return Ok(0);
    }
    // The sizer has seen only nodes where some move clears the bar.
    let cost = candidate.cost() + (-lead).max(0) * tunables::shortfall_cost() / DISC;
    if rounds == 1 || board.empties() <= tunables::sized_empties() {
        return Ok(cost);
    }
    Ok(blend(cost, outline(kernel, worker, child, -bar, rounds - 1)?))
}

/// What the table already holds needs no new proof.
#[inline(always)]
fn proved_bound(worker: &Worker, board: Board, bar: Discs) -> Option<Discs> {
    let stored = worker.shared.table.probe(board)?;
    stored.settles(Effort::of_rung(Rung::EXACT), bar.value()).map(Discs::from_value)
}

/// The cost of a move, given the sizer's own and that of its `outline`.
#[inline(always)]
pub(super) fn blend(own: i32, outline: i32) -> i32 {
    outline + (own - outline) * tunables::own_cost_percent() / 100
}
