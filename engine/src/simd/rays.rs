//! The squares seen from each square in each direction.

use crate::Square;

/// Bit distance between neighbours along a row, a column and the two diagonals.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) const STEPS: [u64; 4] = [1, 8, 9, 7];

/// Per direction, the squares that a run of flipped discs can cover without wrapping round.
pub(super) const INNER: [u64; 4] = [INNER_COLUMNS, u64::MAX, INNER_COLUMNS, INNER_COLUMNS];
const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// The rays from one square, without the square itself, in the order of `STEPS`.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Rays {
    /// Towards h8.
    pub up: [u64; 4],
    /// Towards a1.
    pub down: [u64; 4],
}

pub(super) static RAYS: [Rays; 64] = {
    const COLUMN_AND_ROW_STEPS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];
    let mut rays = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut entry = 0;
    while entry < 64 * 4 {
        let (square, direction) = (entry / 4, entry % 4);
        let (across, along) = COLUMN_AND_ROW_STEPS[direction];
        rays[square].up[direction] = ray(square as i32, across, along);
        rays[square].down[direction] = ray(square as i32, -across, -along);
        entry += 1;
    }
    rays
};

/// The row, the column and the two diagonals through `square`, without the square itself.
#[inline(always)]
pub(crate) fn lines_through(square: Square) -> [u64; 4] {
    let Rays { up, down } = RAYS[square.index()];
    [up[0] | down[0], up[1] | down[1], up[2] | down[2], up[3] | down[3]]
}

const fn ray(square: i32, across: i32, along: i32) -> u64 {
    let (mut column, mut row, mut bits) = (square % 8 + across, square / 8 + along, 0);
    while 0 <= column && column < 8 && 0 <= row && row < 8 {
        bits |= 1 << (row * 8 + column);
        column += across;
        row += along;
    }
    bits
}
