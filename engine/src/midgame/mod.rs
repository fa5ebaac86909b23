//! The search to a fixed depth: principal variation search with ProbCut, late-move reductions and
//! a policy that picks the moves worth evaluating.
//!
//! Values are fail-soft, in sixty-fourths of a disc. A pass uses up no depth, so all leaves have
//! the same number of discs.

mod frontier;
mod guesses;
mod order;
mod policy;
mod probcut;

pub(crate) use guesses::Guesses;
#[cfg(feature = "tuning")]
pub use policy::{FORMS, LANES, POLICY_ROWS, cost_places, policy_rows};
pub(crate) use probcut::Margins;
pub use probcut::error_scale;
#[cfg(feature = "tuning")]
pub use probcut::{ERROR_TERMS, error_terms};

use crate::score::DISC;
use crate::search::{Aborted, Best, Candidate, Goal, MoveList, Node, Worker};
use crate::simd::{Kernel, dispatch};
use crate::table::{Effort, Stored};
use crate::{Board, tunables};
use frontier::{best_leaf, leaf, scout_last_ply};
use order::{order_moves, sift_moves, try_favourite};

dispatch!(
    /// The value of `board` at `depth`, if it lies between `alpha` and `beta`, or else a bound.
    pub(crate) fn search<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        board: Board,
        alpha: i32,
        beta: i32,
        depth: u32,
    ) -> Result<i32, Aborted> {
        if depth == 0 {
            return Ok(leaf(kernel, worker, board));
        }
        worker.enter_node()?;
        let moves = kernel.moves(board);
        if moves == 0 {
            return Ok(match kernel.moves(board.swapped()) {
                0 => board.final_score() * DISC,
                _ => -search(kernel, worker, board.swapped(), -beta, -alpha, depth)?,
            });
        }
        if depth == 1 {
            return Ok(best_leaf(kernel, worker, board, moves));
        }

        let hint = worker.shared.table.probe(board).and_then(|entry| entry.hint);
        let mut list = order_moves(kernel, worker, board, moves, hint, depth);
        let square = list.next().expect("there is a move").square();
        let value = -search(kernel, worker, kernel.play(board, square), -beta, -alpha, depth - 1)?;
        let mut best = Best { value, square };
        while best.value < beta && list.len() > 0 {
            // After the first move, a null window is enough to show that the others are no better.
            let node = Node { board, alpha: alpha.max(best.value), goal: Goal::Depth(depth) };
            let mut rival = node.search_next(kernel, worker, &mut list)?;
            if node.alpha < rival.value && rival.value < beta {
                let child = kernel.play(board, rival.square);
                rival.value = -search(kernel, worker, child, -beta, -node.alpha, depth - 1)?;
            }
            if rival.value > best.value {
                best = rival;
            }
        }
        let entry = Stored::new(Effort::of_depth(depth), alpha, beta, best.value, best.square);
        worker.store(board, entry);
        Ok(best.value)
    }
);

/// Whether the move to `child` beats `alpha` at a node of this `depth`. A move that does so with
/// its `reduction` must do it again without.
#[inline(always)]
pub(crate) fn scout_move<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    child: Board,
    alpha: i32,
    depth: u32,
    reduction: u32,
) -> Result<i32, Aborted> {
    if reduction > 0 {
        let value = -scout(kernel, worker, child, -alpha - 1, depth - 1 - reduction)?;
        if value <= alpha {
            return Ok(value);
        }
    }
    Ok(-scout(kernel, worker, child, -alpha - 1, depth - 1)?)
}

dispatch!(
    /// A bound on the value of `board` at `depth`: a lower one above `alpha`, or an upper one not.
    fn scout<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        board: Board,
        alpha: i32,
        depth: u32,
    ) -> Result<i32, Aborted> {
        if depth == 0 {
            return Ok(leaf(kernel, worker, board));
        }
        let is_tabled = depth >= tunables::tabled_depth();
        if is_tabled {
            worker.shared.table.prefetch(board);
        }
        worker.enter_node()?;
        let moves = kernel.moves(board);
        if moves == 0 {
            return Ok(match kernel.moves(board.swapped()) {
                0 => board.final_score() * DISC,
                _ => -scout(kernel, worker, board.swapped(), -alpha - 1, depth)?,
            });
        }

        // The evaluation comes before the table, whose line is still on its way from memory.
        let probe = worker.shared.margins.before_depth(board.empties(), depth);
        let forecast = worker.forecast(kernel, board);
        if probe.depth == 0
            && let Some(bound) = probe.cut(kernel, worker, board, alpha, forecast)?
        {
            return Ok(bound);
        }
        if depth == 1 {
            let guesses = Guesses::new(kernel, board, moves, 1, forecast, alpha);
            return Ok(scout_last_ply(kernel, worker, board, moves, &guesses, alpha));
        }

        let node = Node { board, alpha, goal: Goal::Depth(depth) };
        let mut entry = if is_tabled { worker.shared.table.probe(board) } else { None };
        if let Some(bound) = entry.and_then(|entry| entry.settles(node.goal.effort(), alpha)) {
            return Ok(bound);
        }
        if probe.depth > 0 {
            if let Some(bound) = probe.cut(kernel, worker, board, alpha, forecast)? {
                return Ok(bound);
            }
            // The probe may have left a good first move.
            entry = entry.or_else(|| worker.shared.table.probe(board));
        }

        let (mut best, mut untried) = (Best::NONE, moves);
        if let Some(square) = entry.and_then(|entry| entry.hint)
            && moves & square.bit() != 0
        {
            untried ^= square.bit();
            best = node.search_move(kernel, worker, Candidate::new(square, 0))?;
        }
        if best.value <= alpha && untried != 0 {
            let guesses = Guesses::new(kernel, board, moves, depth, forecast, alpha);
            let looks_lost =
                forecast.value < alpha || entry.is_some_and(|it| it.upper <= alpha + DISC);
            // Where it looks lost and threads can share its moves, none goes ahead of the others.
            let favourite = guesses.favourite;
            if untried & favourite.bit() != 0
                && !(looks_lost && node.may_split(worker))
                && let Some(found) = try_favourite(kernel, worker, &node, depth, favourite)?
            {
                (best, untried) = (best.max(found), untried ^ favourite.bit());
            }
            if best.value <= alpha {
                let mut list = MoveList::new();
                let others = sift_moves(kernel, worker, &node, depth, untried, &guesses, &mut list);
                let hopeful = u32::from(best == Best::NONE && !looks_lost);
                best = node.search_moves(kernel, worker, &mut list, hopeful, best)?;
                best.value = best.value.max(others);
            }
        }
        if is_tabled {
            node.store(worker, best);
        }
        Ok(best.value)
    }
);
