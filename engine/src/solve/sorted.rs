//! The middle tier: sorted moves and the thread's own cache. Always exact, and too short to abort.

use super::NO_SCORE;
use super::cache::Slot;
use super::last::solve_unsorted;
use super::order::{evaluated_cost, odd_quadrants, quick_cost};
use super::stability::stability_cut;
use crate::eval::evaluate_with_moves;
use crate::search::Worker;
use crate::simd::{Kernel, dispatch};
use crate::{Board, Square, SquareSet, tunables};

/// The most moves that a node of this tier can have.
const CAPACITY: usize = 16;

/// Solves a board below the deep tier, whose mover has these `moves`.
#[inline(always)]
pub(super) fn solve_shallow<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    moves: u64,
    bar: i32,
) -> i32 {
    if board.empties() < tunables::sorted_empties() {
        solve_unsorted(kernel, worker, board, moves, bar)
    } else {
        solve_sorted(kernel, worker, board, moves, bar)
    }
}

dispatch!(
    fn solve_sorted<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        board: Board,
        moves: u64,
        bar: i32,
    ) -> i32 {
        worker.nodes += 1;
        let cached = *worker.cache.slot(board);
        let mut slot = Slot::unknown(board);
        if cached.board == board {
            if i32::from(cached.lower) > bar {
                return cached.lower.into();
            } else if i32::from(cached.upper) < bar {
                return cached.upper.into();
            }
            slot = cached;
        }
        if let Some(upper) = stability_cut(board, bar) {
            return upper;
        }
        if moves == 0 {
            return match kernel.moves(board.swapped()) {
                0 => board.final_score(),
                replies => -solve_sorted(kernel, worker, board.swapped(), replies, -bar),
            };
        }

        let mut children = Children::of(kernel, worker, board, moves, bar);
        let mut best = NO_SCORE;
        while let Some((child, replies)) = children.take_cheapest(board) {
            best = best.max(-solve_shallow(kernel, worker, child, replies, -bar));
            if best > bar {
                *worker.cache.slot(board) = Slot { lower: best as i8, ..slot };
                return best;
            }
        }
        *worker.cache.slot(board) = Slot { upper: best as i8, ..slot };
        best
    }
);

/// The moves of a node, with the flips and replies that sorting them has already worked out.
struct Children {
    /// Cost, then square, then the index into the other arrays.
    keys: [i32; CAPACITY],
    flips: [u64; CAPACITY],
    replies: [u64; CAPACITY],
    len: usize,
}

impl Children {
    #[inline(always)]
    fn of<K: Kernel>(kernel: K, worker: &mut Worker, board: Board, moves: u64, bar: i32) -> Self {
        let mut children = Self { keys: [0; _], flips: [0; _], replies: [0; _], len: 0 };
        let evaluated =
            board.empties() >= tunables::evaluated_empties() && moves & (moves - 1) != 0;
        let odd = odd_quadrants(board);
        for square in SquareSet(moves) {
            let flips = kernel.flips(board, square);
            let child = board.after(square, flips);
            let replies = kernel.moves(child);
            let cost = if evaluated {
                worker.nodes += 1;
                let value = -evaluate_with_moves(kernel, worker.network, child, replies);
                evaluated_cost(child, replies, value, bar)
            } else {
                quick_cost(square, odd, child, replies)
            };
            let index = children.len % CAPACITY;
            children.keys[index] =
                (cost << 6 | square.index() as i32) * CAPACITY as i32 + index as i32;
            children.flips[index] = flips;
            children.replies[index] = replies;
            children.len += 1;
        }
        children
    }

    #[inline(always)]
    fn take_cheapest(&mut self, board: Board) -> Option<(Board, u64)> {
        self.len = self.len.checked_sub(1)?;
        let mut cheapest = self.keys[self.len % CAPACITY];
        for other in &mut self.keys[..self.len % CAPACITY] {
            (cheapest, *other) = (cheapest.min(*other), cheapest.max(*other));
        }
        let index = cheapest as usize % CAPACITY;
        let square = Square::from_low_bits(cheapest as u32 / CAPACITY as u32);
        Some((board.after(square, self.flips[index]), self.replies[index]))
    }
}
