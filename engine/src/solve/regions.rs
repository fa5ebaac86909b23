//! The parts of the board that ordering cares about.

use crate::{Board, Square, SquareSet};

pub(super) const CORNERS: u64 = SquareSet::CORNERS.0;
pub(super) const COLUMN_A: u64 = 0x0101_0101_0101_0101;
const FIRST_QUADRANT: u64 = Square::from_low_bits(0).quadrant();

/// The quadrants that have an odd number of empty squares.
#[inline(always)]
pub(super) fn odd_quadrants(board: Board) -> u64 {
    let mut parity = board.empty_squares().0;
    for distance in [1, 2, 8, 16] {
        parity ^= parity >> distance;
    }
    (parity & 0x11_0000_0011) * FIRST_QUADRANT
}

#[inline(always)]
pub(super) fn neighbours(squares: u64) -> u64 {
    let sideways = (squares << 1 & !COLUMN_A) | (squares & !COLUMN_A) >> 1;
    let rows = squares | sideways;
    sideways | rows << 8 | rows >> 8
}
