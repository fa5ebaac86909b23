//! The last few empty squares, where a node must cost next to nothing.
//!
//! Here a mispredicted branch costs as much as a whole node, so the last two moves have none.

use std::hint::select_unpredictable;

use super::NO_SCORE;
use super::last_flips::last_flips;
use super::regions::{CORNERS, odd_quadrants};
use crate::score::Discs;
use crate::search::Worker;
use crate::simd::{Kernel, dispatch};
use crate::{Board, Square};

/// Solves a board whose mover has these `moves`, with no sorting and no memory.
#[inline(always)]
pub(super) fn solve_unsorted<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    moves: u64,
    bar: Discs,
) -> Discs {
    if board.empties() == 4 {
        return solve_four(kernel, worker, board, moves, bar, odd_quadrants(board));
    }
    solve_by_parity(kernel, worker, board, moves, bar, odd_quadrants(board))
}

dispatch!(
    /// Tries first the moves in quadrants with an `odd` number of empties: the side that enters
    /// such a region tends to have the last move there too.
    fn solve_by_parity<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        board: Board,
        moves: u64,
        bar: Discs,
        odd: u64,
    ) -> Discs {
        worker.nodes += 1;
        if moves == 0 {
            return match kernel.moves(board.swapped()) {
                0 => Discs::at_end(board),
                replies => -solve_by_parity(kernel, worker, board.swapped(), replies, -bar, odd),
            };
        }
        let four_follow = board.empties() == 5;
        let mut best = NO_SCORE;
        let mut moves = moves;
        while moves != 0 && best < bar {
            let square = Square::first_of(preferring(preferring(moves, odd), CORNERS));
            moves ^= square.bit();
            let child = kernel.play(board, square);
            let (replies, odd) = (kernel.moves(child), odd ^ square.quadrant());
            best = best.max(if four_follow {
                -solve_four(kernel, worker, child, replies, -bar, odd)
            } else {
                -solve_by_parity(kernel, worker, child, replies, -bar, odd)
            });
        }
        best
    }
);

/// The `squares` that are `preferred`, or all of them if none is.
#[inline(always)]
fn preferring(squares: u64, preferred: u64) -> u64 {
    select_unpredictable(squares & preferred != 0, squares & preferred, squares)
}

dispatch!(
    fn solve_four<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        board: Board,
        moves: u64,
        bar: Discs,
        odd: u64,
    ) -> Discs {
        if moves == 0 {
            worker.nodes += 1;
            return match kernel.moves(board.swapped()) {
                0 => Discs::at_end(board),
                replies => -solve_four(kernel, worker, board.swapped(), replies, -bar, odd),
            };
        }
        let (mut best, mut moves, mut nodes) = (NO_SCORE, moves, 1);
        while moves != 0 && best < bar {
            let square = Square::first_of(preferring(moves, odd));
            moves ^= square.bit();
            let child = kernel.play(board, square);
            best = best.max(-three(kernel, &mut nodes, child, -bar, odd ^ square.quadrant()));
        }
        worker.nodes += nodes;
        best
    }
);

#[inline(always)]
fn three<K: Kernel>(
    kernel: K,
    nodes: &mut u64,
    mut board: Board,
    mut bar: Discs,
    odd: u64,
) -> Discs {
    let empty = board.empty_squares().0;
    let (mut moves, mut sign) = (kernel.moves(board), 1);
    *nodes += 1;
    if moves == 0 {
        moves = kernel.moves(board.swapped());
        if moves == 0 {
            return Discs::at_end(board);
        }
        (board, bar, sign) = (board.swapped(), -bar, -1);
    }
    let mut best = NO_SCORE;
    while moves != 0 && best < bar {
        let square = Square::first_of(preferring(moves, odd));
        moves ^= square.bit();
        best = best.max(-two(kernel, nodes, kernel.play(board, square), empty ^ square.bit()));
    }
    Discs(sign * best.0)
}

/// The exact score with two `empty` squares. Both moves are worked out, legal or not.
#[inline(always)]
fn two<K: Kernel>(kernel: K, nodes: &mut u64, mut board: Board, empty: u64) -> Discs {
    let (a, b) = (Square::first_of(empty), Square::first_of(empty & empty.wrapping_sub(1)));
    let (mut flips, mut sign) = ([kernel.flips(board, a), kernel.flips(board, b)], 1);
    if flips[0] | flips[1] == 0 {
        flips = [kernel.flips(board.swapped(), a), kernel.flips(board.swapped(), b)];
        if flips[0] | flips[1] == 0 {
            return Discs::at_end(board);
        }
        (board, sign) = (board.swapped(), -1);
    }
    *nodes += 2;
    let first =
        select_unpredictable(flips[0] != 0, one(board.mover | flips[0] | a.bit(), b), NO_SCORE);
    let second =
        select_unpredictable(flips[1] != 0, one(board.mover | flips[1] | b.bit(), a), NO_SCORE);
    Discs(sign * first.max(second).0)
}

/// The final score for the owner of `discs`, who has just moved and left only `square`.
#[inline(always)]
fn one(discs: u64, square: Square) -> Discs {
    let [gained, lost] = last_flips(discs, square);
    let count = discs.count_ones() as i32;
    // If neither side can play it, the square goes to the winner.
    let if_passed = count + gained + i32::from((gained != 0) | (count > 31));
    Discs(2 * select_unpredictable(lost != 0, count - lost, if_passed) - 64)
}
