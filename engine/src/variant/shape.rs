//! Boards as sets of bits.
//!
//! A row takes 11 bits of a `u128`, one more than the widest board. A step off the side lands on
//! that spare bit, which never holds a disc, so no shift needs a mask against wrapping round.

/// The most rows that a board can have, and columns.
pub(super) const MAX_SIZE: usize = 10;
pub(super) const ROW_BITS: usize = MAX_SIZE + 1;
/// The distance in bits to the next square across, down, and along each diagonal.
pub(super) const STEPS: [usize; 4] = [1, ROW_BITS, ROW_BITS - 1, ROW_BITS + 1];

pub(super) struct Shape {
    pub size: usize,
    pub squares: u128,
    pub centre: u128,
    /// The squares that end a line in every direction, where a disc is never turned.
    pub corners: u128,
}

impl Shape {
    pub const SQUARE: Self = Self::new(8, 0);
    pub const CROSS: Self = Self::new(10, 3);

    /// A grid with a block of `notch` by `notch` squares cut from each corner.
    const fn new(size: usize, notch: usize) -> Self {
        let arm = size - 2 * notch;
        let squares = block(notch, 0, arm, size) | block(0, notch, size, arm);
        let (mut corners, mut line) = (squares, 0);
        while line < STEPS.len() {
            corners &= !(squares << STEPS[line] & squares >> STEPS[line]);
            line += 1;
        }
        Self { size, squares, centre: block(size / 2 - 1, size / 2 - 1, 2, 2), corners }
    }
}

const fn block(column: usize, row: usize, width: usize, height: usize) -> u128 {
    if height == 0 {
        return 0;
    }
    ((1 << width) - 1) << (row * ROW_BITS + column) | block(column, row + 1, width, height - 1)
}

/// Whatever is one step from `squares`, on the board or off it.
pub(super) fn around(squares: u128) -> u128 {
    STEPS.into_iter().fold(0, |near, step| near | squares << step | squares >> step)
}
