//! The middle tier: sorted moves and the thread's own cache. Always exact, and too short to abort.

use super::NO_SCORE;
use super::cache::{Cache, Slot};
use super::last::solve_unsorted;
use super::order::{odd_quadrants, quick_cost};
use super::stability::stability_cut;
use crate::memory::prefetch;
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
        let cached = worker.cache.slot(board);
        let mut slot = Slot::unknown(board);
        if cached.board == board {
            if i32::from(cached.lower) > bar {
                return cached.lower.into();
            } else if i32::from(cached.upper) < bar {
                return cached.upper.into();
            }
            slot = *cached;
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

        let mut best = NO_SCORE;
        if moves & (moves - 1) == 0 {
            let child = kernel.play(board, Square::first_of(moves));
            best = -solve_shallow(kernel, worker, child, kernel.moves(child), -bar);
        } else {
            let mut children = Children::new();
            children.fill(kernel, &mut worker.cache, board, moves);
            while best < bar
                && let Some((child, replies)) = children.take_cheapest(board)
            {
                best = best.max(-solve_shallow(kernel, worker, child, replies, -bar));
            }
        }
        *worker.cache.slot(board) = if best > bar {
            Slot { lower: best as i8, ..slot }
        } else {
            Slot { upper: best as i8, ..slot }
        };
        best
    }
);

/// The moves of a node, with the flips and replies that sorting them has already worked out.
struct Children {
    /// Cost, then square, then the index into the other arrays.
    keys: [i32; CAPACITY],
    flips: [u64; CAPACITY],
    replies: [u64; CAPACITY],
    /// The least key, found on the way because the first move is usually the only one searched.
    first: i32,
}

const TAKEN: i32 = i32::MAX;

impl Children {
    #[inline(always)]
    fn new() -> Self {
        Self { keys: [TAKEN; _], flips: [0; _], replies: [0; _], first: TAKEN }
    }

    #[inline(always)]
    fn fill<K: Kernel>(&mut self, kernel: K, cache: &mut Cache, board: Board, moves: u64) {
        let odd = odd_quadrants(board);
        let children_are_cached = board.empties() > tunables::sorted_empties();
        for (index, square) in SquareSet(moves).into_iter().enumerate() {
            let flips = kernel.flips(board, square);
            let child = board.after(square, flips);
            if children_are_cached {
                prefetch(cache.slot(child));
            }
            let replies = kernel.moves(child);
            let index = index % CAPACITY;
            let key = (quick_cost(square, odd, replies) << 6 | square.index() as i32)
                * CAPACITY as i32
                + index as i32;
            (self.keys[index], self.flips[index], self.replies[index]) = (key, flips, replies);
            self.first = self.first.min(key);
        }
    }

    #[inline(always)]
    fn take_cheapest(&mut self, board: Board) -> Option<(Board, u64)> {
        let key = match std::mem::replace(&mut self.first, TAKEN) {
            // A minimum over the whole array is a few vector instructions and no branch.
            TAKEN => self.keys.iter().fold(TAKEN, |least, &key| least.min(key)),
            first => first,
        };
        if key == TAKEN {
            return None;
        }
        let index = key as usize % CAPACITY;
        self.keys[index] = TAKEN;
        let square = Square::from_low_bits(key as u32 / CAPACITY as u32);
        Some((board.after(square, self.flips[index]), self.replies[index]))
    }
}
