//! The play expected after a root move.

use super::node::Goal;
use super::root::RootMove;
use super::worker::Worker;
use crate::score::DISC;
use crate::simd::{Kernel, dispatch};
use crate::solve::{Rung, solve};
use crate::{Board, Move, Square, SquareSet};

/// Follows the table's moves. After a `proved` score each move is checked to keep that score, and
/// the line runs to the end of the game; the table makes the checks nearly free.
pub(super) fn variation<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    root_move: &RootMove,
    goal: Goal,
    proved: bool,
) -> Vec<Move> {
    let (mut board, mut score) = (root_move.child, -root_move.value / DISC);
    let mut line = vec![Move::Place(root_move.square)];
    let plies = match goal {
        Goal::Depth(depth) => depth as usize,
        Goal::End(_) => usize::MAX,
    };
    while line.len() < plies {
        let moves = board.moves();
        let hint = worker.shared.table.probe(board).and_then(|entry| entry.hint);
        let turn = match hint {
            _ if moves.is_empty() => Some(Move::Pass),
            _ if proved => move_that_scores(kernel, worker, board, hint, score).map(Move::Place),
            _ => hint.map(Move::Place),
        };
        let Some((turn, next)) = turn.and_then(|turn| Some((turn, board.play(turn)?))) else {
            break;
        };
        line.push(turn);
        (board, score) = (next, -score);
    }
    line
}

dispatch!(
    /// A move that gets the board's exact `score`, unless the search is stopped first.
    fn move_that_scores<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        board: Board,
        hint: Option<Square>,
        score: i32,
    ) -> Option<Square> {
        let moves = kernel.moves(board);
        let first = moves & hint.map_or(0, Square::bit);
        for square in SquareSet(first).into_iter().chain(SquareSet(moves ^ first)) {
            if -solve(kernel, worker, kernel.play(board, square), 1 - score, Rung::EXACT).ok()?
                >= score
            {
                return Some(square);
            }
        }
        None
    }
);
