//! Leaf counts, which check move generation against published values.

use crate::simd::{Kernel, dispatch, with_kernel};
use crate::{Board, InstructionSet, SquareSet};

/// Counts the leaves `plies` below `board`. A pass is a ply and a finished game is a leaf.
///
/// ```
/// use outflank_engine::{Board, InstructionSet, perft};
///
/// assert_eq!(perft(Board::START, 6, InstructionSet::best()), 8200);
/// ```
pub fn perft(board: Board, plies: u32, instructions: InstructionSet) -> u64 {
    match plies {
        0 => 1,
        _ => with_kernel!(instructions, kernel => count_leaves(kernel, board, plies)),
    }
}

dispatch!(
    fn count_leaves<K: Kernel>(kernel: K, board: Board, plies: u32) -> u64 {
        let moves = kernel.moves(board);
        if plies == 1 {
            return u64::from(moves.count_ones().max(1));
        }
        if moves == 0 {
            return match kernel.moves(board.swapped()) {
                0 => 1,
                _ => count_leaves(kernel, board.swapped(), plies - 1),
            };
        }
        let mut leaves = 0;
        for square in SquareSet(moves) {
            let child = kernel.play(board, square);
            leaves += match plies {
                2 => u64::from(kernel.moves(child).count_ones().max(1)),
                _ => count_leaves(kernel, child, plies - 1),
            };
        }
        leaves
    }
);
