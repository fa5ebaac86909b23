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

/// The cost of playing `square` and leaving the opponent `replies`.
#[inline(always)]
pub(super) fn quick_cost(square: Square, odd: u64, replies: u64) -> i32 {
    count(replies) * tunables::reply_cost()
        + count(replies & CORNERS) * tunables::corner_reply_cost()
        + count(square.bit() & !odd) * tunables::even_region_cost()
        - count(square.bit() & CORNERS) * tunables::corner_bonus()
}

/// The cost of playing `square` to reach `child`, which is estimated to be worth `value`.
/// `moves` holds the opponent's replies there, then the mover's own moves.
#[inline(always)]
pub(super) fn evaluated_cost(
    square: Square,
    child: Board,
    moves: [u64; 2],
    value: i32,
    alpha: i32,
) -> i32 {
    let shortfall = (alpha + tunables::shortfall_margin() - value).max(0);
    let potential_replies = neighbours(child.opponent) & child.empty_squares().0;
    (REPLY_WEIGHTS[count(moves[0]).min(15) as usize] * tunables::evaluated_reply_cost()
        + shortfall * tunables::shortfall_cost()
        - value * tunables::value_bonus())
        / DISC
        + count(moves[0] & CORNERS) * tunables::evaluated_corner_reply_cost()
        + count(potential_replies) * tunables::potential_reply_cost()
        - count(moves[1]) * tunables::own_move_bonus()
        - count(square.bit() & CORNERS) * tunables::evaluated_corner_bonus()
}

#[inline(always)]
fn count(squares: u64) -> i32 {
    squares.count_ones() as i32
}

/// Sixty-fourths of the first reply: each further one adds less to the logarithm of the proof's size.
const REPLY_WEIGHTS: [i32; 16] = {
    let mut weights = [0; 16];
    let mut replies = 1;
    while replies < 16 {
        weights[replies] = weights[replies - 1] + 192 / (replies as i32 + 2);
        replies += 1;
    }
    weights
};
