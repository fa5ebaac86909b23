//! Proves forced wipe-outs, with no help from the evaluation.
//!
//! The way to a wipe-out is to flip discs greedily, which the evaluation hates, so ProbCut and
//! reductions cut it off at its first move. A search that asks only this question is small: nearly
//! any reply escapes, so the tree branches for the attacker alone.

mod reach;

use crate::search::{Aborted, Worker};
use crate::simd::{Kernel, dispatch};
use crate::{Board, Move, Square, SquareSet};
use reach::{finishing_squares, promising_squares, safest_moves};

/// A proof of this many turns takes some microseconds, and is never interrupted.
pub(crate) const QUICK_TURNS: u32 = 4;

const CORNERS: u64 = SquareSet::CORNERS.0;

/// The move that takes every disc at once.
#[inline(always)]
#[expect(clippy::manual_find, reason = "a closure might not be inlined with the kernel")]
pub(crate) fn finishing_move<K: Kernel>(kernel: K, board: Board) -> Option<Square> {
    for square in SquareSet(finishing_squares(board.opponent, board.empty_squares().0)) {
        if kernel.flips(board, square) == board.opponent {
            return Some(square);
        }
    }
    None
}

dispatch!(
    /// A move with which the mover takes every disc within this many of its own `turns`.
    pub(crate) fn attack<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        board: Board,
        turns: u32,
    ) -> Result<Option<Move>, Aborted> {
        if turns == 0 || board.opponent & CORNERS != 0 {
            return Ok(None);
        }
        if turns == 1 {
            return Ok(finishing_move(kernel, board).map(Move::Place));
        }
        let promising = promising_squares(board, turns);
        if promising == 0 {
            return Ok(None);
        }
        if turns > QUICK_TURNS {
            worker.enter_node()?;
        } else {
            worker.nodes += 1;
        }
        let moves = kernel.moves(board);
        if moves == 0 {
            let wins = is_doomed(kernel, worker, board.swapped(), turns - 1)?;
            return Ok(wins.then_some(Move::Pass));
        }
        for square in SquareSet(moves & promising) {
            if is_doomed(kernel, worker, kernel.play(board, square), turns - 1)? {
                return Ok(Some(square.into()));
            }
        }
        Ok(None)
    }
);

/// Whether the mover loses every disc, whatever it does, within this many of the opponent's `turns`.
#[inline(always)]
pub(crate) fn is_doomed<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    turns: u32,
) -> Result<bool, Aborted> {
    if board.mover == 0 {
        return Ok(true);
    }
    // A move only adds to the discs that the last turn must flip.
    if turns == 0 || (turns == 1 && finishing_squares(board.mover, board.empty_squares().0) == 0) {
        return Ok(false);
    }
    let moves = kernel.moves(board);
    if moves == 0 {
        return Ok(attack(kernel, worker, board.swapped(), turns)?.is_some());
    }
    if moves & CORNERS != 0 {
        return Ok(false);
    }
    let safest = safest_moves(board, moves);
    for square in SquareSet(safest).into_iter().chain(SquareSet(moves & !safest)) {
        if attack(kernel, worker, kernel.play(board, square), turns)?.is_none() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The play to the end of the game from a board whose mover can wipe out within `turns`. The
/// attacker takes the shortest way, and the defender the longest.
pub(crate) fn attacking_line<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    turns: u32,
) -> Vec<Move> {
    let quickest = (1..=turns).find_map(|turns| {
        let turn = attack(kernel, worker, board, turns).ok()??;
        Some((turn, board.play(turn)?, turns - 1))
    });
    let Some((turn, child, turns)) = quickest else { return Vec::new() };
    [vec![turn], doomed_line(kernel, worker, child, turns)].concat()
}

/// The same from a board whose mover [`is_doomed`].
pub(crate) fn doomed_line<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    turns: u32,
) -> Vec<Move> {
    let replies = board.moves().into_iter().map(Move::Place).chain([Move::Pass]);
    let lines = replies.filter_map(|reply| {
        Some([vec![reply], attacking_line(kernel, worker, board.play(reply)?, turns)].concat())
    });
    lines.max_by_key(Vec::len).unwrap_or_default()
}
