//! The last few empty squares, where a node must cost next to nothing.

use std::hint::select_unpredictable;

use super::NO_SCORE;
use super::last_flips::last_flips;
use super::regions::{CORNERS, odd_quadrants};
use super::stability::late_stability_cut;
use crate::score::Discs;
use crate::search::Worker;
use crate::simd::{Kernel, dispatch};
use crate::{Board, Square};

/// The empty squares, the quadrants that have an odd number of them, and some discs known to be stable.
///
/// The board tells the first two, but only once a move's flips are known. Kept apart, they let the processor
/// start on the next move before then.
#[derive(Clone, Copy)]
struct Holes {
    empty: u64,
    odd: u64,
    stable: u64,
}

impl Holes {
    #[inline(always)]
    fn without(self, square: Square) -> Self {
        Self { empty: self.empty ^ square.bit(), odd: self.odd ^ square.quadrant(), ..self }
    }
}

/// Solves a board whose mover has these `moves`, with no sorting and no memory.
#[inline(always)]
pub(super) fn solve_unsorted<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    moves: u64,
    bar: Discs,
    stable: u64,
) -> Discs {
    let holes = Holes { empty: board.empty_squares().0, odd: odd_quadrants(board), stable };
    solve_by_parity(kernel, worker, board, moves, bar, holes)
}

dispatch!(
    /// Tries first the moves in odd quadrants: the side that enters such a region tends to have the
    /// last move there too.
    fn solve_by_parity<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        board: Board,
        moves: u64,
        bar: Discs,
        holes: Holes,
    ) -> Discs {
        worker.nodes += 1;
        if moves == 0 {
            return match kernel.moves(board.swapped()) {
                0 => Discs::at_end(board),
                replies => -solve_by_parity(kernel, worker, board.swapped(), replies, -bar, holes),
            };
        }
        let four_follow = holes.empty.count_ones() == 5;
        let (mut best, mut moves) = (NO_SCORE, moves);
        while moves != 0 && best < bar {
            let square = Square::first_of(preferring(preferring(moves, holes.odd), CORNERS));
            moves ^= square.bit();
            let (child, holes) = (kernel.play(board, square), holes.without(square));
            best = best.max(if !four_follow {
                -solve_by_parity(kernel, worker, child, kernel.moves(child), -bar, holes)
            } else if let Some(upper) =
                late_stability_cut::<4>(child, holes.empty, holes.stable, -bar)
            {
                -upper
            } else {
                -solve_four(kernel, worker, child, -bar, holes)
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
        bar: Discs,
        holes: Holes,
    ) -> Discs {
        let mut nodes = 0;
        let best = solve_last::<K, 4>(kernel, &mut nodes, board, bar, holes);
        worker.nodes += nodes;
        best
    }
);

/// Solves two to four `EMPTIES`. Most are legal moves, so trying each is quicker than finding out.
#[inline(always)]
fn solve_last<K: Kernel, const EMPTIES: usize>(
    kernel: K,
    nodes: &mut u64,
    mut board: Board,
    mut bar: Discs,
    holes: Holes,
) -> Discs {
    *nodes += 1;
    let mut has_passed = false;
    loop {
        let (mut best, mut untried) = (NO_SCORE, holes.empty);
        for _ in 0..EMPTIES {
            let square = Square::first_of(if EMPTIES > 2 {
                preferring(untried, holes.odd)
            } else {
                untried
            });
            untried ^= square.bit();
            let flips = kernel.flips(board, square);
            if flips == 0 {
                continue;
            }
            let (child, holes) = (board.after(square, flips), holes.without(square));
            best = best.max(match EMPTIES {
                4 => match late_stability_cut::<3>(child, holes.empty, holes.stable, -bar) {
                    Some(upper) => -upper,
                    None => -solve_last::<K, 3>(kernel, nodes, child, -bar, holes),
                },
                3 => -solve_last::<K, 2>(kernel, nodes, child, -bar, holes),
                _ => {
                    *nodes += 1;
                    one(child.opponent, Square::first_of(holes.empty))
                }
            });
            if best > bar {
                break;
            }
        }
        match (best, has_passed) {
            (NO_SCORE, false) => (board, bar, has_passed) = (board.swapped(), -bar, true),
            (NO_SCORE, true) => return -Discs::at_end(board),
            (_, false) => return best,
            (_, true) => return -best,
        }
    }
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
