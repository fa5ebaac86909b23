//! Counts the flips of the last move of the game, which needs no new board.
//!
//! With one square empty, whatever is not the mover's is the opponent's, so each line through the
//! square is a byte of the mover's discs and its flips are a look-up.

use super::regions::COLUMN_A;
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

/// The two diagonals through each square, then the columns that each of them crosses.
static DIAGONALS: [([u64; 2], [u8; 2]); 64] = {
    let mut table = [([0; 2], [0; 2]); 64];
    let mut entry = 0;
    while entry < 64 * 64 * 2 {
        let (from, to, way) = (entry / 128, entry / 2 % 64, entry % 2);
        let in_line = match way {
            0 => from / 8 + to % 8 == to / 8 + from % 8,
            _ => from / 8 + from % 8 == to / 8 + to % 8,
        };
        if in_line {
            table[from].0[way] |= 1 << to;
            table[from].1[way] |= 1 << (to % 8);
        }
        entry += 1;
    }
    table
};

/// Multiplying column a by this gathers it into the top byte.
const GATHER_COLUMN: u64 = 0x0102_0408_1020_4080;

/// The discs turned by playing the only empty `square`: by the owner of `discs`, then by the other.
#[inline(always)]
pub(super) fn last_flips(discs: u64, square: Square) -> [i32; 2] {
    let (column, row) = (square.column(), square.row());
    let ([falling, rising], [falling_span, rising_span]) = DIAGONALS[square.index()];
    let top_byte = |squares: u64, multiplier| (squares.wrapping_mul(multiplier) >> 56) as u8;
    let lines = [
        (column, (discs >> (8 * row)) as u8, u8::MAX),
        (column, top_byte(discs & falling, COLUMN_A), falling_span),
        (column, top_byte(discs & rising, COLUMN_A), rising_span),
        (row, top_byte(discs >> column & COLUMN_A, GATHER_COLUMN), u8::MAX),
    ];
    let mut flips = [0; 2];
    for (place, line, span) in lines {
        flips[0] += LINE_FLIPS[place][usize::from(line)];
        flips[1] += LINE_FLIPS[place][usize::from(line ^ span)];
    }
    [flips[0].into(), flips[1].into()]
}
