//! The middle tier: sorted moves and the thread's own cache. Always exact, and too short to abort.
//!
//! A node does its children's first jobs for them: it counts their stable discs, looks them up and
//! finds their moves. That works on all of them at once, and any one may end the node unsearched.
//! Discs stay stable, so those that have been found, of either colour, are handed down.

use super::NO_SCORE;
use super::cache::Key;
use super::children::{Children, Rank};
use super::last::solve_unsorted;
use super::ranker::Ranker;
use super::stability::stability_cut;
use crate::score::Discs;
use crate::search::Worker;
use crate::simd::{Kernel, dispatch};
use crate::{Board, Square, SquareSet, tunables};

dispatch!(
    /// Solves a board below the deep tier, of which nothing is known yet.
    pub(super) fn solve_shallow<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        board: Board,
        bar: Discs,
        stable: u64,
    ) -> Discs {
        if let Some(upper) = stability_cut(board, bar, stable) {
            worker.nodes += 1;
            return upper;
        }
        let moves = kernel.moves(board);
        if board.empties() >= tunables::cached_empties()
            && let Some(bound) = worker.cache.settles(Key::of(board, board.empties()), bar)
        {
            worker.nodes += 1;
            return bound;
        }
        solve_with_moves(kernel, worker, board, moves, bar, stable)
    }
);

#[inline(always)]
fn solve_with_moves<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    moves: u64,
    bar: Discs,
    stable: u64,
) -> Discs {
    if board.empties() < tunables::sorted_empties() {
        solve_unsorted(kernel, worker, board, moves, bar, stable)
    } else {
        solve_sorted(kernel, worker, board, moves, bar, stable)
    }
}

dispatch!(
    fn solve_sorted<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        board: Board,
        moves: u64,
        bar: Discs,
        stable: u64,
    ) -> Discs {
        worker.nodes += 1;
        let best = if moves & moves.wrapping_sub(1) != 0 {
            choose(kernel, worker, board, moves, bar, stable)
        } else if moves != 0 {
            -solve_shallow(
                kernel,
                worker,
                kernel.play(board, Square::first_of(moves)),
                -bar,
                stable,
            )
        } else if kernel.moves(board.swapped()) != 0 {
            -solve_shallow(kernel, worker, board.swapped(), -bar, stable)
        } else {
            return Discs::at_end(board);
        };
        if board.empties() >= tunables::cached_empties() {
            worker.cache.store(Key::of(board, board.empties()), bar, best);
        }
        best
    }
);

/// Searches two or more `moves`, cheapest first, until one clears the bar.
#[inline(always)]
fn choose<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    moves: u64,
    bar: Discs,
    stable: u64,
) -> Discs {
    let empties = board.empties() - 1;
    let are_cached = empties >= tunables::cached_empties();
    let mut children = Children::new();
    for square in SquareSet(moves) {
        let child = kernel.play(board, square);
        if are_cached {
            worker.cache.prefetch(Key::of(child, empties));
        }
        children.push(child);
    }
    if let Some(lower) = children.stability_cut(kernel, bar, stable) {
        return lower;
    }
    let ranker = Ranker::new(board, bar);
    children.find_replies(kernel);

    // The cheapest is found on the way, because it is usually the only one searched.
    let (mut best, mut next) = (NO_SCORE, Rank::NONE);
    for (number, square) in SquareSet(moves).into_iter().enumerate() {
        let (child, replies) = children.get(number);
        if are_cached && let Some(bound) = worker.cache.settles(Key::of(child, empties), -bar) {
            best = best.max(-bound);
            if best > bar {
                return best;
            }
        } else {
            let cost =
                ranker.cost(square, replies) + ranker.stability_cost(children.stable(number));
            next = next.min(children.rank(number, cost));
        }
    }
    while let Some(number) = next.number() {
        let (child, replies) = children.get(number);
        children.remove(number);
        best = best.max(-solve_with_moves(
            kernel,
            worker,
            child,
            replies,
            -bar,
            stable | children.stable(number),
        ));
        if best > bar {
            break;
        }
        next = children.cheapest();
    }
    best
}
