//! The top tier: the shared table, careful ordering, threads and selective pruning.

use super::Rung;
use super::order::evaluated_cost;
use super::sorted::solve_shallow;
use super::stability::stability_cut;
use crate::midgame;
use crate::score::DISC;
use crate::search::{Aborted, Best, Candidate, Goal, MoveList, Node, Worker};
use crate::simd::{Kernel, dispatch};
use crate::{Board, Square, SquareSet, tunables};

/// A bound on the final score of `board`: a lower one above the odd `bar`, or an upper one below.
#[inline(always)]
pub(crate) fn solve<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    bar: i32,
    rung: Rung,
) -> Result<i32, Aborted> {
    if board.empties() < tunables::shared_empties() {
        return Ok(solve_shallow(kernel, worker, board, kernel.moves(board), bar));
    }
    // Where nothing more will be pruned the result is a proof, and is stored as one.
    let rung = if board.empties() < tunables::selective_empties() { Rung::EXACT } else { rung };
    solve_deep(kernel, worker, board, bar, rung)
}

dispatch!(
    fn solve_deep<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        board: Board,
        bar: i32,
        rung: Rung,
    ) -> Result<i32, Aborted> {
        worker.shared.table.prefetch(board);
        worker.enter_node()?;
        if let Some(upper) = stability_cut(board, bar) {
            return Ok(upper);
        }
        let mut moves = kernel.moves(board);
        if moves == 0 {
            return Ok(match kernel.moves(board.swapped()) {
                0 => board.final_score(),
                _ => -solve_deep(kernel, worker, board.swapped(), -bar, rung)?,
            });
        }

        let node = Node { board, alpha: bar * DISC, goal: Goal::End(rung) };
        let mut hint = None;
        if let Some(entry) = worker.shared.table.probe(board) {
            if let Some(bound) = entry.settles(node.goal.draft(), node.alpha) {
                return Ok(bound / DISC);
            }
            hint = entry.hint.filter(|square| moves & square.bit() != 0);
        }
        if let Some(sigmas) = rung.sigmas() {
            let probe = worker.shared.margins.before_solve(board.empties());
            let lead = worker.lead(kernel, board, node.alpha);
            if probe.confirms(kernel, worker, board, node.alpha, lead, sigmas)? {
                return Ok(if lead > 0 { bar + 1 } else { bar - 1 });
            }
        }

        let mut best = Best::NONE;
        if board.empties() >= tunables::transposition_cut_empties() {
            best = cut_by_transposition(kernel, worker, &node, &mut moves);
        }
        if let Some(square) = hint
            && best.value < node.alpha
            && moves & square.bit() != 0
        {
            moves ^= square.bit();
            best = best.max(node.search_move(kernel, worker, Candidate::new(square, 0))?);
        }
        if best.value < node.alpha && moves != 0 {
            let mut list = MoveList::new();
            order_moves(kernel, worker, &node, moves, &mut list)?;
            best = node.search_moves(kernel, worker, &mut list, best)?;
        }
        node.store(worker, best);
        Ok(best.value / DISC)
    }
);

/// Looks every child up before searching any (Plaat and others, 1996). Returns the best that the
/// table settles, and takes the settled ones out of `moves`.
#[inline(always)]
fn cut_by_transposition<K: Kernel>(
    kernel: K,
    worker: &Worker,
    node: &Node,
    moves: &mut u64,
) -> Best {
    let table = &worker.shared.table;
    for square in SquareSet(*moves) {
        table.prefetch(kernel.play(node.board, square));
    }
    let mut best = Best::NONE;
    for square in SquareSet(*moves) {
        if let Some(entry) = table.probe(kernel.play(node.board, square))
            && let Some(bound) = entry.settles(node.goal.draft(), -node.alpha)
        {
            best = best.max(Best { value: -bound, square });
            *moves ^= square.bit();
        }
    }
    best
}

#[inline(always)]
fn order_moves<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    node: &Node,
    moves: u64,
    list: &mut MoveList,
) -> Result<(), Aborted> {
    if moves.is_power_of_two() {
        list.push(Candidate::new(Square::first_of(moves), 0));
        return Ok(());
    }
    let lookahead = tunables::steps(
        node.board.empties(),
        tunables::lookahead_empties(),
        tunables::lookahead_step(),
    );
    for square in SquareSet(moves) {
        let child = kernel.play(node.board, square);
        let moves = kernel.both_moves(child);
        let value = midgame::estimate_move(kernel, worker, child, moves, node.alpha, lookahead)?;
        list.push(Candidate::new(square, evaluated_cost(square, child, moves, value, node.alpha)));
    }
    Ok(())
}
