//! Counts the flips of the last move of the game, which needs no new board.
//!
//! With one square empty, whatever is not the mover's is the opponent's, so each line through the
//! square is a byte of the mover's discs and its flips are a look-up.

use crate::Square;

/// For each place in a line and each set of the mover's discs, the flips.
static LINE_FLIPS: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 {
        let (place, discs) = (entry / 256, entry as u32 % 256);
        let (above, below) = (discs >> (place + 1), discs & ((1 << place) - 1));
        let upward = if above == 0 { 0 } else { above.trailing_zeros() };
        let downward = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        table[place][discs as usize] = (upward + downward) as u8;
        entry += 1;
    }
    table
};

/// The two diagonals through each square.
static DIAGONALS: [[u64; 2]; 64] = {
    let mut table = [[0; 2]; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (from, to) = (pair / 64, pair % 64);
        if from / 8 + to % 8 == to / 8 + from % 8 {
            table[from][0] |= 1 << to;
        }
        if from / 8 + from % 8 == to / 8 + to % 8 {
            table[from][1] |= 1 << to;
        }
        pair += 1;
    }
    table
};

const COLUMN_A: u64 = 0x0101_0101_0101_0101;
/// Multiplying column a by this gathers it into the top byte.
const GATHER_COLUMN: u64 = 0x0102_0408_1020_4080;

/// The discs that the owner of `discs` turns by playing the only empty `square`.
#[inline(always)]
pub(super) fn last_flips(discs: u64, square: Square) -> i32 {
    let (column, row) = (square.column(), square.row());
    let [falling, rising] = DIAGONALS[square.index()];
    let by_column = &LINE_FLIPS[column];
    let flips = by_column[usize::from((discs >> (8 * row)) as u8)]
        + by_column[((discs & falling).wrapping_mul(COLUMN_A) >> 56) as usize]
        + by_column[((discs & rising).wrapping_mul(COLUMN_A) >> 56) as usize]
        + LINE_FLIPS[row]
            [((discs >> column & COLUMN_A).wrapping_mul(GATHER_COLUMN) >> 56) as usize];
    i32::from(flips)
}
