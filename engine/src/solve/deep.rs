//! The top tier: the shared table, careful ordering, threads and selective pruning.

use super::Rung;
use super::order::{evaluated_cost, odd_quadrants, quick_cost};
use super::sorted::solve_shallow;
use super::stability::stability_cut;
use crate::eval::evaluate_with_moves;
use crate::midgame::{self, Probe};
use crate::score::{DISC, MAX_VALUE};
use crate::search::{Aborted, Best, Candidate, Goal, MoveList, Node, Worker};
use crate::simd::{Kernel, dispatch};
use crate::{Board, SquareSet, tunables};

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
            if let Some(above) = Probe::predict(probe, kernel, worker, board, node.alpha, sigmas)? {
                return Ok(if above { bar + 1 } else { bar - 1 });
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
    let board = node.board;
    let quick = moves & (moves - 1) == 0
        || worker.evaluate(kernel, board)
            < node.alpha - tunables::hopeless_margin() - 16 * board.empties() as i32;
    let lookahead = (board.empties() + tunables::lookahead_step())
        .saturating_sub(tunables::lookahead_empties())
        / tunables::lookahead_step();
    let odd = odd_quadrants(board);
    for square in SquareSet(moves) {
        let child = kernel.play(board, square);
        let replies = kernel.moves(child);
        let cost = if quick {
            quick_cost(square, odd, child, replies)
        } else {
            let value = if lookahead == 0 {
                worker.nodes += 1;
                -evaluate_with_moves(kernel, worker.network, child, replies)
            } else {
                -midgame::search(
                    kernel,
                    worker,
                    child,
                    -MAX_VALUE,
                    -node.alpha + 12 * DISC,
                    lookahead,
                )?
            };
            evaluated_cost(child, replies, value, node.alpha / DISC)
        };
        list.push(Candidate::new(square, cost));
    }
    Ok(())
}
