//! Discs that can never be flipped, which put a ceiling on the other side's score.

use crate::{Board, tunables};

const COLUMN_A: u64 = 0x0101_0101_0101_0101;
const SIDE_COLUMNS: u64 = COLUMN_A | COLUMN_A << 7;
const END_ROWS: u64 = 0xff | 0xff << 56;
const BORDER: u64 = SIDE_COLUMNS | END_ROWS;

/// An upper bound below `bar`, if the opponent's stable discs give one.
#[inline(always)]
pub(super) fn stability_cut(board: Board, bar: i32) -> Option<i32> {
    let needed = (65 - bar) / 2;
    if (board.opponent.count_ones() as i32) < needed + tunables::stability_surplus() {
        return None;
    }
    let stable = stable_discs(board.opponent, board.empty_squares().0).count_ones() as i32;
    (stable >= needed).then_some(64 - 2 * stable)
}

/// Some of the `discs` that are stable. A disc is safe along a line that is full, or in which it
/// touches the border or a stable disc of its own colour, and stable if safe along all four.
#[inline(always)]
fn stable_discs(discs: u64, empty: u64) -> u64 {
    let row = full_rows(empty) | SIDE_COLUMNS;
    let column = full_columns(empty) | END_ROWS;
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
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

#[inline(always)]
fn full_rows(mut empty: u64) -> u64 {
    empty |= empty >> 4;
    empty |= empty >> 2;
    empty |= empty >> 1;
    (!empty & COLUMN_A) * 0xff
}

#[inline(always)]
fn full_columns(mut empty: u64) -> u64 {
    empty |= empty.rotate_left(32);
    empty |= empty.rotate_left(16);
    !(empty | empty.rotate_left(8))
}

/// The diagonals that hold any of `squares`. A `step` up can only arrive on `arrivals`.
#[inline(always)]
fn spread(squares: u64, mut step: u32, mut arrivals: u64) -> u64 {
    let (mut up, mut down) = (squares, squares);
    for _ in 0..3 {
        up |= up << step & arrivals;
        down |= (down & arrivals) >> step;
        arrivals &= arrivals << step;
        step *= 2;
    }
    up | down
}
