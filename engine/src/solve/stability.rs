//! Discs that can never be flipped, which put a floor under their owner's score.

use super::regions::COLUMN_A;
use crate::score::Discs;
use crate::simd::{Bitboards, lines_through};
use crate::{Board, Square, tunables};

const SIDE_COLUMNS: u64 = COLUMN_A | COLUMN_A << 7;
const END_ROWS: u64 = 0xff | 0xff << 56;
const BORDER: u64 = SIDE_COLUMNS | END_ROWS;
/// From the known stable discs, most cuts are found in this many rounds. A fixed number needs no branch.
const LATE_ROUNDS: u32 = 3;

/// The discs that a side must end with, to clear its `bar`.
#[inline(always)]
pub(super) fn discs_needed(bar: Discs) -> i32 {
    (65 + bar.0) >> 1
}

/// Whether a side with this many `discs` has enough to spare that counting the stable ones may pay.
#[inline(always)]
pub(super) fn is_worth_counting(discs: u32, bar: Discs) -> bool {
    discs as i32 >= discs_needed(bar) + tunables::stability_surplus()
}

/// The score that this many `stable` discs ensure, if it clears their owner's `bar`.
#[inline(always)]
pub(super) fn ensured(stable: u32, bar: Discs) -> Option<Discs> {
    Some(Discs(2 * stable as i32 - 64)).filter(|&lower| lower > bar)
}

/// An upper bound below `bar`, if the opponent's stable discs give one. Some are `known` already.
#[inline(always)]
pub(super) fn stability_cut(board: Board, bar: Discs, known: u64) -> Option<Discs> {
    if !is_worth_counting(board.opponent.count_ones(), -bar) {
        return None;
    }
    let stable = stable_discs(board.opponent, board.empty_squares().0, known);
    Some(-ensured(stable.count_ones(), -bar)?)
}

/// The same where so few squares are `empty` that their lines are quicker to look up.
#[inline(always)]
pub(super) fn late_stability_cut<const EMPTIES: usize>(
    board: Board,
    mut empty: u64,
    known: u64,
    bar: Discs,
) -> Option<Discs> {
    if !is_worth_counting(board.opponent.count_ones(), -bar) {
        return None;
    }
    let mut open = [0; 4];
    for _ in 0..EMPTIES {
        let lines = lines_through(Square::first_of(empty));
        empty &= empty.wrapping_sub(1);
        for direction in 0..4 {
            open[direction] |= lines[direction];
        }
    }
    let safe = safe_squares(open);
    let mut stable = known & board.opponent;
    for _ in 0..LATE_ROUNDS {
        stable = grow(stable, board.opponent, safe);
    }
    Some(-ensured(stable.count_ones(), -bar)?)
}

/// Some of the `discs` that are stable. Starting from those `known` to be saves most of the rounds.
#[inline(always)]
pub(super) fn stable_discs<B: Bitboards>(discs: B, empty: B, known: u64) -> B {
    let safe = safe_squares([
        open_rows(empty),
        spread(empty, 8, u64::MAX),
        spread(empty, 9, !COLUMN_A),
        spread(empty, 7, !(COLUMN_A << 7)),
    ]);
    let mut stable = discs & (safe[0] & safe[1] & safe[2] & safe[3] | known);
    loop {
        let grown = grow(stable, discs, safe);
        if grown.equals(stable) {
            return stable;
        }
        stable = grown;
    }
}

/// For each direction, the squares that nothing can flip along it: those on the border, and those
/// whose line is not open to a move.
#[inline(always)]
fn safe_squares<B: Bitboards>([rows, columns, falling, rising]: [B; 4]) -> [B; 4] {
    [!rows | SIDE_COLUMNS, !columns | END_ROWS, !falling | BORDER, !rising | BORDER]
}

/// The `discs` that in every direction are safe, or touch a `stable` disc of their own colour.
#[inline(always)]
fn grow<B: Bitboards>(stable: B, discs: B, [row, column, falling, rising]: [B; 4]) -> B {
    // A shift that wraps round the board lands on the border, which is safe anyway.
    discs
        & (row | stable << 1 | stable >> 1)
        & (column | stable << 8 | stable >> 8)
        & (falling | stable << 9 | stable >> 9)
        & (rising | stable << 7 | stable >> 7)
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
