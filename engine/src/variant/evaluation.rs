//! An estimate from a few classic features, which suits a board of any shape.

use super::board::Board;
use super::shape::{STEPS, around};
use crate::score::{DISC, MAX_VALUE};

// What each is worth to its owner. These are set by judgement, not fitted.
const MOVE: i32 = DISC;
const CORNER: i32 = 5 * DISC;
const STABLE_DISC: i32 = DISC;
const BESIDE_EMPTY_CORNER: i32 = -2 * DISC;
const FRONTIER_DISC: i32 = -DISC / 2;

/// The mover's expected margin, in search units.
pub(super) fn evaluate(board: Board) -> i32 {
    let (own, other) = (board.moves(), board.swapped().moves());
    if own | other == 0 {
        return board.final_score() * DISC;
    }
    let value = merit(board, own) - merit(board.swapped(), other);
    // A proved wipe-out must beat every estimate.
    value.clamp(DISC - MAX_VALUE, MAX_VALUE - DISC)
}

fn merit(board: Board, moves: u128) -> i32 {
    let (corners, empty) = (board.variant.shape().corners, board.empty_squares());
    let features = [
        (MOVE, moves),
        (CORNER, board.mover & corners),
        (STABLE_DISC, stable(board)),
        (BESIDE_EMPTY_CORNER, board.mover & around(corners & empty)),
        (FRONTIER_DISC, board.mover & around(empty)),
    ];
    features.into_iter().map(|(weight, squares)| weight * squares.count_ones() as i32).sum()
}

/// The mover's discs that have the edge, or another such disc, beside them along every line.
pub(super) fn stable(board: Board) -> u128 {
    let shape = board.variant.shape();
    let (mut known, mut grown) = (0, board.mover & shape.corners);
    while grown != known {
        known = grown;
        let loose = shape.squares & !known;
        let exposed = STEPS.into_iter().fold(0, |all, step| all | loose << step & loose >> step);
        grown = board.mover & !exposed;
    }
    known
}
