//! The play expected after a root move.

use super::node::Goal;
use super::root::RootMove;
use super::watch::WipeOut;
use super::worker::Worker;
use crate::score::{Discs, MAX_VALUE};
use crate::simd::{Kernel, dispatch};
use crate::solve::{Rung, solve};
use crate::wipe_out::{QUICK_TURNS, attack, attacking_line, doomed_line, is_doomed};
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
    let (mut board, mut score) = (root_move.child, -Discs::from_value(root_move.value));
    let mut line = vec![Move::Place(root_move.square)];
    if let Some(wipe_out) = root_move.wipe_out.or_else(|| quick_proof(kernel, worker, root_move)) {
        line.extend(match wipe_out {
            WipeOut::Win(turns) => doomed_line(kernel, worker, board, turns),
            WipeOut::Loss(turns) => attacking_line(kernel, worker, board, turns),
        });
        return line;
    }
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

/// The table has no moves for the end of a wipe-out that the search found before the watch did.
fn quick_proof<K: Kernel>(kernel: K, worker: &mut Worker, root_move: &RootMove) -> Option<WipeOut> {
    let (child, turns) = (root_move.child, QUICK_TURNS);
    match root_move.value {
        MAX_VALUE => is_doomed(kernel, worker, child, turns).ok()?.then_some(WipeOut::Win(turns)),
        value if value > -MAX_VALUE => None,
        _ => attack(kernel, worker, child, turns).ok()?.map(|_| WipeOut::Loss(turns)),
    }
}

dispatch!(
    /// A move that gets the board's exact `score`, unless the search is stopped first.
    fn move_that_scores<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        board: Board,
        hint: Option<Square>,
        score: Discs,
    ) -> Option<Square> {
        let moves = kernel.moves(board);
        let first = moves & hint.map_or(0, Square::bit);
        for square in SquareSet(first).into_iter().chain(SquareSet(moves ^ first)) {
            let child = kernel.play(board, square);
            if -solve(kernel, worker, child, Discs(1 - score.0), Rung::EXACT).ok()? >= score {
                return Some(square);
            }
        }
        None
    }
);
