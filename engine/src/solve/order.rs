//! What a move is likely to cost the solver.
//!
//! A node needs any move that clears the bar, not the best one, so the right first move is the one
//! with the smallest proof for its chance of working. Few replies mean a small proof.

use crate::score::DISC;
use crate::{Board, Square, tunables};

pub(super) const CORNERS: u64 = 0x8100_0000_0000_0081;
const COLUMN_A: u64 = 0x0101_0101_0101_0101;
const FIRST_QUADRANT: u64 = 0x0f0f_0f0f;

#[inline(always)]
pub(super) fn quadrant(square: Square) -> u64 {
    FIRST_QUADRANT << (square.index() & 0b100_100)
}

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
fn neighbours(squares: u64) -> u64 {
    let sideways = (squares << 1 & !COLUMN_A) | (squares & !COLUMN_A) >> 1;
    let rows = squares | sideways;
    sideways | rows << 8 | rows >> 8
}

/// The cost of playing `square` to reach `child`, where the opponent has `replies`.
#[inline(always)]
pub(super) fn quick_cost(square: Square, odd: u64, child: Board, replies: u64) -> i32 {
    replies.count_ones() as i32 * tunables::reply_cost()
        + (replies & CORNERS).count_ones() as i32 * tunables::corner_reply_cost()
        + (neighbours(child.opponent) & child.empty_squares().0).count_ones() as i32
            * tunables::potential_reply_cost()
        + i32::from(odd & square.bit() == 0) * tunables::even_region_cost()
        - i32::from(CORNERS & square.bit() != 0) * tunables::square_cost()
}

/// The cost of a move to `child` whose value is estimated at `value`, against `bar`.
#[inline(always)]
pub(super) fn evaluated_cost(child: Board, replies: u64, value: i32, bar: i32) -> i32 {
    let per_reply = tunables::evaluated_reply_cost()
        + child.empties() as i32 * tunables::evaluated_reply_cost_per_empty();
    let shortfall = (bar * DISC + tunables::shortfall_margin() - value).max(0);
    (REPLY_WEIGHTS[replies.count_ones().min(15) as usize] * per_reply
        + shortfall * tunables::shortfall_cost()
        - value * tunables::value_cost())
        >> 4
}

/// Sixteenths of a reply: each further one adds less to the logarithm of the proof's size.
const REPLY_WEIGHTS: [i32; 16] = {
    let mut weights = [0; 16];
    let mut replies = 1;
    while replies < 16 {
        weights[replies] = weights[replies - 1] + 112 / (replies as i32 + 2);
        replies += 1;
    }
    weights
};
