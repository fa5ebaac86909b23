//! Discs that can never be flipped, which put a floor under their owner's score.

use super::regions::COLUMN_A;
use crate::score::Discs;
use crate::simd::Bitboards;
use crate::{Board, tunables};

const SIDE_COLUMNS: u64 = COLUMN_A | COLUMN_A << 7;
const END_ROWS: u64 = 0xff | 0xff << 56;
const BORDER: u64 = SIDE_COLUMNS | END_ROWS;

/// The discs that a side must end with, to clear its `bar`.
#[inline(always)]
pub(super) fn discs_needed(bar: Discs) -> i32 {
    (65 + bar.0) >> 1
}

/// An upper bound below `bar`, if the opponent's stable discs give one.
#[inline(always)]
pub(super) fn stability_cut(board: Board, bar: Discs) -> Option<Discs> {
    let needed = discs_needed(-bar);
    if (board.opponent.count_ones() as i32) < needed + tunables::stability_surplus() {
        return None;
    }
    let stable = stable_discs(board.opponent, board.empty_squares().0).count_ones() as i32;
    (stable >= needed).then_some(Discs(64 - 2 * stable))
}

/// Some of the `discs` that are stable. A disc is safe along a line that is full, or in which it
/// touches the border or a stable disc of its own colour, and stable if safe along all four.
#[inline(always)]
pub(super) fn stable_discs<B: Bitboards>(discs: B, empty: B) -> B {
    let row = !open_rows(empty) | SIDE_COLUMNS;
    let column = !spread(empty, 8, u64::MAX) | END_ROWS;
    let falling = !spread(empty, 9, !COLUMN_A) | BORDER;
    let rising = !spread(empty, 7, !(COLUMN_A << 7)) | BORDER;
    let mut stable = discs & row & column & falling & rising;
    loop {
        // A shift that wraps round the board lands on the border, which is safe anyway.
        let grown = discs
            & (row | stable << 1 | stable >> 1)
            & (column | stable << 8 | stable >> 8)
            & (falling | stable << 9 | stable >> 9)
            & (rising | stable << 7 | stable >> 7);
        if grown.equals(stable) {
            return stable;
        }
        stable = grown;
    }
}

/// The rows that hold any `empty` square.
#[inline(always)]
fn open_rows<B: Bitboards>(empty: B) -> B {
    let folded = empty | empty >> 4;
    let folded = folded | folded >> 2;
    let full = !(folded | folded >> 1) & COLUMN_A;
    // The complement of 255 times `full`.
    (!(full << 8)).wrapping_add(full)
}

/// The lines that hold any of `squares`. A `step` up can only arrive on `arrivals`.
#[inline(always)]
fn spread<B: Bitboards>(squares: B, mut step: u32, mut arrivals: u64) -> B {
    let (mut up, mut down) = (squares, squares);
    arrivals &= u64::MAX << step;
    for _ in 0..3 {
        up = up | up << step & arrivals;
        down = down | (down & arrivals) >> step;
        arrivals &= arrivals << step;
        step *= 2;
    }
    up | down
}
