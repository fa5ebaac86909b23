//! What the lines of the board alone say about taking every disc. None of it rules out a real way.

use std::hint::select_unpredictable;

use crate::{Board, Square};

/// The top and bottom edges, then the left and right.
const EDGES: [[u64; 2]; 2] = [[0xff, 0xff << 56], [0x0101_0101_0101_0101, 0x8080_8080_8080_8080]];
const BORDER: u64 = EDGES[0][0] | EDGES[0][1] | EDGES[1][0] | EDGES[1][1];

/// Whether a move on one square could flip a disc on another, looked up from either end. Each table
/// has a last entry for the lowest square of an empty set, which rules nothing out.
struct Lines {
    /// For each square, those from which a move could flip a disc on it.
    threats: [u64; 65],
    /// For each square, the discs that a move on it could flip.
    targets: [u64; 65],
}

static LINES: Lines = {
    let (mut threats, mut targets) = ([0; 65], [0; 65]);
    (threats[64], targets[64]) = (!0, !0);
    let mut pair = 0;
    while pair < 64 * 64 {
        let (disc, from) = (pair / 64, pair % 64);
        let (across, along) = (disc % 8 - from % 8, disc / 8 - from / 8);
        let in_line = across == 0 || along == 0 || across == along || across == -along;
        let (column, row) = (disc % 8 + i32::signum(across), disc / 8 + i32::signum(along));
        if disc != from && in_line && 0 <= column && column < 8 && 0 <= row && row < 8 {
            threats[disc as usize] |= 1 << from;
            targets[from as usize] |= 1 << disc;
        }
        pair += 1;
    }
    Lines { threats, targets }
};

#[inline(always)]
fn threats_to_lowest(discs: u64) -> u64 {
    LINES.threats[discs.trailing_zeros() as usize]
}

#[inline(always)]
fn threats_to_highest(discs: u64) -> u64 {
    LINES.threats[Square::from_low_bits(63 ^ discs.leading_zeros()).index()]
}

/// The threats to the outermost of `discs` on each side. Asking about no more needs no branch.
#[inline(always)]
fn threats_to_outposts(discs: u64) -> [u64; 4] {
    let folded = discs | discs >> 32;
    let folded = folded | folded >> 16;
    let columns = (folded | folded >> 8) as u8;
    let left = discs & EDGES[1][0] << columns.trailing_zeros();
    let right = discs & EDGES[1][1] >> columns.leading_zeros();
    [
        threats_to_lowest(discs),
        threats_to_highest(discs),
        threats_to_highest(left),
        threats_to_lowest(right),
    ]
}

/// The `empty` squares from which one move could flip all of `discs`: nearly always none.
#[inline(always)]
pub(super) fn finishing_squares(discs: u64, empty: u64) -> u64 {
    let [a, b, c, d] = threats_to_outposts(discs);
    let squares = empty & a & b & c & d;
    // Seldom is more than one left, and a disc out of its reach rules it out.
    squares & threats_to_lowest(discs & !LINES.targets[squares.trailing_zeros() as usize])
}

/// The `empty` squares from which a move could leave `discs` to one more.
#[inline(always)]
fn preparing_squares(discs: u64, empty: u64) -> u64 {
    let threats = threats_to_outposts(discs);
    let mut threatening = [empty; 16];
    for outposts in 1..16usize {
        threatening[outposts] =
            threatening[outposts & (outposts - 1)] & threats[outposts.trailing_zeros() as usize];
    }
    let mut squares = 0;
    for outposts in 0..16 {
        squares |= select_unpredictable(threatening[15 - outposts] != 0, threatening[outposts], 0);
    }
    squares
}

/// The empty squares on which the mover could begin to take every disc within `turns`. If there
/// are none, a pass does not help either.
#[inline(always)]
pub(super) fn promising_squares(board: Board, turns: u32) -> u64 {
    // A disc on the border flips only along its edge, so each edge that has one needs a move, and
    // another if the mover has no anchor there yet.
    let (mut moves, mut edges, mut held) = ([0; 2], [0; 2], 0);
    for way in 0..2 {
        for edge in EDGES[way] {
            let is_held = board.opponent & edge != 0;
            held |= select_unpredictable(is_held, edge, 0);
            edges[way] += u32::from(is_held);
            moves[way] += u32::from(is_held) << u32::from(board.mover & edge == 0);
        }
    }
    // A move on a corner serves two edges.
    let needed = (moves[0] + moves[1] - edges[0] * edges[1]).max(moves[0]).max(moves[1]);
    if needed > turns {
        return 0;
    }
    let empty = board.empty_squares().0;
    let squares = if turns == 2 { preparing_squares(board.opponent, empty) } else { empty };
    select_unpredictable(needed == turns, squares & held, squares)
}

/// Those of the `moves` that are likeliest to get a disc away. Each edge that the mover holds costs
/// the attacker a move, and one that it holds alone costs two.
#[inline(always)]
pub(super) fn safest_moves(board: Board, moves: u64) -> u64 {
    let (mut unheld, mut bare) = (0, 0);
    for &edge in EDGES.as_flattened() {
        unheld |= select_unpredictable(board.mover & edge == 0, edge, 0);
        bare |= select_unpredictable((board.mover | board.opponent) & edge == 0, edge, 0);
    }
    let mut safest = moves;
    for better in [BORDER, unheld, bare] {
        safest = select_unpredictable(moves & better != 0, moves & better, safest);
    }
    safest
}
