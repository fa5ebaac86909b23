//! Estimates the size of a proof by walking a few of its branches (Knuth, 1975).
//!
//! In a proof the defender tries every move, and the prover answers each with one. So a walk picks
//! the defender's moves at random, answers as the solver would, and multiplies up the choices that
//! it passed. That sees what no count of replies can: who runs out of moves ten plies on.

use super::children::{CAPACITY, Children};
use super::ranker::Ranker;
use crate::score::Discs;
use crate::search::Worker;
use crate::simd::{Kernel, dispatch};
use crate::{Board, Random, SquareSet, tunables};

dispatch!(
    /// The size of a proof that the mover of `board`, who has these `moves`, stays below `bar`. The
    /// estimate shares about this many `walks` among the branches.
    pub(super) fn proof_size<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        board: Board,
        moves: u64,
        bar: Discs,
        walks: u32,
        random: &mut Random,
    ) -> f32 {
        let count = moves.count_ones();
        // Siblings transpose into each other, so each one after the first adds less than a whole.
        let branching =
            1.0 + (count.max(1) - 1) as f32 * tunables::sibling_percent() as f32 / 100.0;
        if board.empties() <= tunables::walk_end_empties() {
            return 2.0 * branching;
        }
        if moves == 0 {
            return match kernel.moves(board.swapped()) {
                0 => 1.0,
                _ => answered_size(kernel, worker, board.swapped(), -bar, walks, random),
            };
        }
        // Moves at even steps from a random start, so that every part of the board gets its share.
        let (mut credit, mut total) = (random.below(count as usize) as u32, 0.0);
        for square in SquareSet(moves) {
            credit += walks;
            if credit >= count {
                let child = kernel.play(board, square);
                total += answered_size(kernel, worker, child, -bar, credit / count, random);
                credit %= count;
            }
        }
        1.0 + branching * total / walks.min(count) as f32
    }
);

/// The size of the proof after the prover's likeliest move.
#[inline(always)]
fn answered_size<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    bar: Discs,
    walks: u32,
    random: &mut Random,
) -> f32 {
    worker.nodes += 1;
    let squares = SquareSet(kernel.moves(board)).into_iter().take(CAPACITY);
    let mut children = Children::new();
    for square in squares.clone() {
        children.push(kernel.play(board, square));
    }
    if children.stability_cut(kernel, bar).is_some() {
        return 1.0;
    }
    children.find_replies(kernel);
    let ranker = Ranker::new(board, bar);
    for (number, square) in squares.enumerate() {
        children.rank(number, ranker.cost(square, children.get(number).1));
    }
    let (child, replies) = match children.cheapest().number() {
        Some(number) => children.get(number),
        None => (board.swapped(), kernel.moves(board.swapped())),
    };
    proof_size(kernel, worker, child, replies, -bar, walks, random)
}
