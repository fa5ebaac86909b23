//! The top tier: the shared table, threads and selective pruning.

use super::Rung;
use super::order::{is_large, order_moves};
use super::sorted::solve_shallow;
use super::stability::stability_cut;
use crate::midgame::error_scale;
use crate::score::Discs;
use crate::search::{Aborted, Best, Candidate, Goal, MoveList, Node, Worker};
use crate::simd::{Kernel, dispatch};
use crate::{Board, SquareSet, tunables};

/// A bound on the final score of `board`: a lower one above the odd `bar`, or an upper one below.
#[inline(always)]
pub(crate) fn solve<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    bar: Discs,
    rung: Rung,
) -> Result<Discs, Aborted> {
    // Where nothing more will be pruned the result is a proof, and is stored as one.
    let rung = if board.empties() < tunables::selective_empties() { Rung::EXACT } else { rung };
    if rung == Rung::EXACT && board.empties() < tunables::shared_empties() {
        return Ok(solve_shallow(kernel, worker, board, bar, 0));
    }
    solve_deep(kernel, worker, board, bar, rung)
}

dispatch!(
    fn solve_deep<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        board: Board,
        bar: Discs,
        rung: Rung,
    ) -> Result<Discs, Aborted> {
        worker.shared.table.prefetch(board);
        worker.enter_node()?;
        if let Some(upper) = stability_cut(board, bar, 0) {
            return Ok(upper);
        }
        let mut moves = kernel.moves(board);
        if moves == 0 {
            return Ok(match kernel.moves(board.swapped()) {
                0 => Discs::at_end(board),
                _ => -solve_deep(kernel, worker, board.swapped(), -bar, rung)?,
            });
        }

        let node = Node { board, alpha: bar.value(), goal: Goal::End(rung) };
        let (mut hint, mut failed_before) = (None, false);
        if let Some(stored) = worker.shared.table.probe(board) {
            if let Some(bound) = stored.settles(node.goal.effort(), node.alpha) {
                return Ok(Discs::from_value(bound));
            }
            failed_before = stored.effort.reaches_the_end() && stored.upper <= node.alpha;
            // A move that was chosen for its value alone need not be the cheapest to prove.
            hint = stored
                .hint
                .filter(|_| worker.is_thorough(stored.effort) || !is_large(worker, &node));
        }
        if let Some(sigmas) = rung.sigmas()
            && let Some(bound) = prune(kernel, worker, board, bar, sigmas)?
        {
            return Ok(bound);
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
            let hopeful = order_moves(kernel, worker, &node, moves, &mut list)?;
            // If a bolder solve or the table's move has failed to cut, the rest will fail too.
            let hopeful = if failed_before || hint.is_some() { 0 } else { hopeful };
            best = node.search_moves(kernel, worker, &mut list, hopeful, best)?;
        }
        node.store(worker, best);
        Ok(Discs::from_value(best.value))
    }
);

/// The score next to the `bar`, if a shallow search is beyond it by a margin of `sigmas`.
#[inline(always)]
fn prune<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    bar: Discs,
    sigmas: i32,
) -> Result<Option<Discs>, Aborted> {
    let probe = worker.shared.margins.before_solve(board.empties(), sigmas);
    let (alpha, forecast) = (bar.value(), worker.forecast(kernel, board));
    // So near the bar, the probe would seldom cut.
    let gate = error_scale(forecast) * sigmas / 100 * tunables::probe_gate_percent() / 100;
    if (forecast.value - alpha).abs() < gate {
        return Ok(None);
    }
    let bound = probe.cut(kernel, worker, board, alpha, forecast)?;
    Ok(bound.map(|bound| Discs(bar.0 + if bound > alpha { 1 } else { -1 })))
}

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
        if let Some(stored) = table.probe(kernel.play(node.board, square))
            && let Some(bound) = stored.settles(node.goal.effort(), -node.alpha)
        {
            best = best.max(Best { value: -bound, square });
            *moves ^= square.bit();
        }
    }
    best
}
