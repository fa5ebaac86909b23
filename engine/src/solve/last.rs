//! The last few empty squares, where a node must cost next to nothing.

use super::NO_SCORE;
use super::last_flips::last_flips;
use super::order::{CORNERS, odd_quadrants, quadrant};
use super::stability::stability_cut;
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
    bar: i32,
) -> i32 {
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
        bar: i32,
        odd: u64,
    ) -> i32 {
        worker.nodes += 1;
        if let Some(upper) = stability_cut(board, bar) {
            return upper;
        }
        if moves == 0 {
            return match kernel.moves(board.swapped()) {
                0 => board.final_score(),
                replies => -solve_by_parity(kernel, worker, board.swapped(), replies, -bar, odd),
            };
        }
        let four_follow = board.empties() == 5;
        let mut best = NO_SCORE;
        let mut moves = moves;
        while moves != 0 {
            let square = Square::first_of(preferring(preferring(moves, odd), CORNERS));
            moves ^= square.bit();
            let child = kernel.play(board, square);
            let odd = odd ^ quadrant(square);
            best = best.max(if four_follow {
                -solve_four(kernel, worker, child, -bar, odd)
            } else {
                -solve_by_parity(kernel, worker, child, kernel.moves(child), -bar, odd)
            });
            if best > bar {
                break;
            }
        }
        best
    }
);

/// The `squares` that are `preferred`, or all of them if none is.
#[inline(always)]
fn preferring(squares: u64, preferred: u64) -> u64 {
    std::hint::select_unpredictable(squares & preferred != 0, squares & preferred, squares)
}

/// Defines the solver for one count of empties from the solver for one fewer. There is no move
/// generation: each empty square is simply tried, in the order given.
macro_rules! unrolled {
    ($name:ident, $next:ident, [$($square:ident),*], $($played:ident => $rest:expr),*) => {
        #[inline(always)]
        fn $name<K: Kernel>(kernel: K, nodes: &mut u64, mut board: Board, mut bar: i32, [$($square),*]: [Square; [$(stringify!($square)),*].len()]) -> i32 {
            for sign in [1, -1] {
                *nodes += 1;
                let mut best = NO_SCORE;
                $(
                    let flips = kernel.flips(board, $played);
                    if flips != 0 {
                        best = best.max(-$next(kernel, nodes, board.after($played, flips), -bar, $rest));
                        if best > bar {
                            return sign * best;
                        }
                    }
                )*
                if best != NO_SCORE {
                    return sign * best;
                }
                (board, bar) = (board.swapped(), -bar);
            }
            board.final_score()
        }
    };
}

unrolled!(two, one, [a, b], a => b, b => a);
unrolled!(three, two, [a, b, c], a => [b, c], b => [a, c], c => [a, b]);

dispatch!(
    fn solve_four<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        board: Board,
        bar: i32,
        odd: u64,
    ) -> i32 {
        let mut nodes = 1;
        let empty = board.empty_squares().0;
        let mut moves = kernel.moves(board);
        if moves == 0 {
            worker.nodes += 1;
            return match kernel.moves(board.swapped()) {
                0 => board.final_score(),
                _ => -solve_four(kernel, worker, board.swapped(), -bar, odd),
            };
        }
        let mut best = NO_SCORE;
        while moves != 0 && best < bar {
            let square = Square::first_of(preferring(moves, odd));
            moves ^= square.bit();
            let rest = empty ^ square.bit();
            let first = Square::first_of(preferring(rest, odd ^ quadrant(square)));
            let rest = rest ^ first.bit();
            let squares = [first, Square::first_of(rest), Square::first_of(rest & (rest - 1))];
            best = best.max(-three(kernel, &mut nodes, kernel.play(board, square), -bar, squares));
        }
        worker.nodes += nodes;
        best
    }
);

#[inline(always)]
fn one<K: Kernel>(_: K, nodes: &mut u64, board: Board, bar: i32, square: Square) -> i32 {
    *nodes += 1;
    // The score if the mover got the square and nothing flipped.
    let with_square = 2 * board.mover.count_ones() as i32 - 62;
    let flips = last_flips(board.mover, square);
    if flips != 0 {
        return with_square + 2 * flips;
    }
    let if_over = if with_square > 0 { with_square } else { with_square - 2 };
    if if_over < bar {
        return if_over;
    }
    match last_flips(board.opponent, square) {
        0 => if_over,
        flips => with_square - 2 - 2 * flips,
    }
}
