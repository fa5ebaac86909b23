//! The estimates of the boards that a node's moves lead to.

use super::batch::{Batch, CAPACITY};
use super::{Estimate, Estimates, Network};
use crate::simd::{Kernel, dispatch};
use crate::{Board, Square, SquareSet};

pub(crate) struct Children {
    by_square: [Estimate; 64],
    /// The children that the cache does not have, and the moves to them.
    unknown: [Board; CAPACITY],
    squares: [Square; CAPACITY],
    batch: Batch,
}

impl Children {
    pub fn new() -> Self {
        Self {
            by_square: [Estimate { value: 0, doubt: 0 }; _],
            unknown: [Board::START; _],
            squares: [Square::from_low_bits(0); _],
            batch: Batch::new(),
        }
    }

    /// The estimate of the board after one of the moves last evaluated.
    #[inline(always)]
    pub fn after(&self, square: Square) -> Estimate {
        self.by_square[square.index()]
    }
}

dispatch!(
    /// Fills in the `children` of `board` for some of its `moves`. Says how many were not cached.
    pub(crate) fn evaluate_children<K: Kernel>(
        kernel: K,
        network: &Network,
        cache: &mut Estimates,
        children: &mut Children,
        board: Board,
        moves: u64,
    ) -> usize {
        let Children { by_square, unknown, squares, batch } = children;
        let mut count = 0;
        for square in SquareSet(moves) {
            let child = kernel.play(board, square);
            // No branch, since a hit cannot be foreseen.
            let (estimate, is_hit) = cache.slot(child);
            by_square[square.index()] = estimate;
            (unknown[count % CAPACITY], squares[count % CAPACITY]) = (child, square);
            count += usize::from(!is_hit);
        }
        batch.evaluate(kernel, network, &unknown[..count], |number, estimate| {
            by_square[squares[number].index()] = estimate;
            cache.set(unknown[number], estimate);
        });
        count
    }
);
