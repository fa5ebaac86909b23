//! The learned cost of a move: a sum of a few small weights, with no evaluation.
//!
//! A node needs any move that clears the bar, not the best one, so the right first move is the one
//! with the smallest proof for its chance of working. `outflank-train order` fits the weights to
//! the sizes of real proofs.

use super::regions::{CORNERS, odd_quadrants};
use super::stability::discs_needed;
use crate::indexer::{Indexer, in_form};
use crate::score::Discs;
use crate::{Board, Square};

/// A power of two, so that a mask can stand in for a bounds check.
pub const ORDER_WEIGHTS: usize = 1 << 18;
/// The weights that make up a cost.
pub const TERMS: usize = 6;

static WEIGHTS: &[u8; ORDER_WEIGHTS] = include_bytes!("../../order.bin");

/// A move is judged by the nearest edge and the nearest corner, or for a corner by both its edges.
static PATTERNS: Indexer<16> =
    Indexer::new(&["a1 b1 c1 d1 e1 f1 g1 h1", "a1 b1 c1 a2 b2 c2 a3 b3 c3"], 3);
/// Leaving the other squares out keeps more of the indexer's table in the processor's cache.
const PATTERN_SQUARES: u64 = 0xffe7_e781_81e7_e7ff;

/// Squares that are alike by symmetry form a class. The centre is rarely empty, and borrows one.
const CLASSES: usize = 9;
/// Pairs of plies from the end.
const STAGES: usize = 8;
/// Steps of eight discs by which the mover's discs exceed what the bar needs.
const LEADS: usize = 6;
const REPLY_COUNTS: usize = 16;
/// How many more stable discs the mover needs.
const SHORTFALLS: usize = 65;

// Where each kind of weight starts.
const BY_EDGE: usize = 0;
const BY_CORNER: usize = BY_EDGE + CLASSES * 3usize.pow(8);
const BY_PARITY: usize = BY_CORNER + CLASSES * 3usize.pow(9);
const BY_CORNER_REPLIES: usize = BY_PARITY + STAGES * 2 * CLASSES;
const BY_REPLIES: usize = BY_CORNER_REPLIES + STAGES * 5;
const BY_STABILITY: usize = BY_REPLIES + STAGES * LEADS * REPLY_COUNTS;
const _: () = assert!(BY_STABILITY + STAGES * SHORTFALLS <= ORDER_WEIGHTS);

/// How a square sees the board.
#[derive(Clone, Copy)]
struct Viewpoint {
    /// Its two patterns, and where the weights for each start.
    patterns: [u8; 2],
    first_weights: [u32; 2],
    class: u8,
}

static VIEWPOINTS: [Viewpoint; 64] = {
    let mut all = [Viewpoint { patterns: [0; 2], first_weights: [0; 2], class: 0 }; 64];
    let mut entry = 0;
    while entry < 16 * 8 {
        let (column, row, form) = (entry / 8 % 4, entry / 32, entry % 8);
        if row <= column {
            let place = column * (column + 1) / 2 + row;
            let class = if place < CLASSES { place } else { CLASSES - 1 };
            let (column, row) = in_form((column, row), form);
            all[8 * row + column] = Viewpoint {
                patterns: [form as u8, form as u8 ^ if class == 0 { 4 } else { 8 }],
                first_weights: [
                    (BY_EDGE + class * 3usize.pow(8)) as u32,
                    (if class == 0 { BY_EDGE } else { BY_CORNER + class * 3usize.pow(9) }) as u32,
                ],
                class: class as u8,
            };
        }
        entry += 1;
    }
    all
};

/// What the moves of one node have in common.
pub(super) struct Ranker {
    indices: [u16; 16],
    odd: u64,
    stage: usize,
    first_by_replies: usize,
    with_none_stable: usize,
}

impl Ranker {
    #[inline(always)]
    pub fn new(board: Board, bar: Discs) -> Self {
        let stage = (board.empties() as usize / 2).min(STAGES - 1);
        let lead = board.mover.count_ones() as i32 - discs_needed(bar);
        let lead = ((lead >> 3) + LEADS as i32 / 2).clamp(0, LEADS as i32 - 1) as usize;
        Self {
            indices: PATTERNS
                .look_up([board.mover & PATTERN_SQUARES, board.opponent & PATTERN_SQUARES]),
            odd: odd_quadrants(board),
            stage,
            first_by_replies: BY_REPLIES + (stage * LEADS + lead) * REPLY_COUNTS,
            with_none_stable: BY_STABILITY + stage * SHORTFALLS + discs_needed(bar) as usize,
        }
    }

    /// The cost of playing `square`, which leaves the opponent `replies`.
    #[inline(always)]
    pub fn cost(&self, square: Square, replies: u64) -> i32 {
        let mut total = 0;
        for term in self.terms(square, replies) {
            total += weight(term);
        }
        total
    }

    /// What it adds to a move's cost that it leaves these discs `stable`, which are too few for a cut.
    #[inline(always)]
    pub fn stability_cost(&self, stable: u64) -> i32 {
        weight(self.stability_term(stable))
    }

    #[inline(always)]
    fn stability_term(&self, stable: u64) -> usize {
        self.with_none_stable - stable.count_ones() as usize
    }

    #[inline(always)]
    fn terms(&self, square: Square, replies: u64) -> [usize; TERMS - 1] {
        let view = &VIEWPOINTS[square.index()];
        let pattern = |number: usize| {
            let index = self.indices[usize::from(view.patterns[number] % 16)];
            view.first_weights[number] as usize + usize::from(index)
        };
        let is_odd = (self.odd >> square.index() & 1) as usize;
        [
            pattern(0),
            pattern(1),
            BY_PARITY + self.stage * 2 * CLASSES + 2 * usize::from(view.class) + is_odd,
            self.first_by_replies + (replies.count_ones() as usize).min(REPLY_COUNTS - 1),
            BY_CORNER_REPLIES + self.stage * 5 + (replies & CORNERS).count_ones() as usize,
        ]
    }
}

#[inline(always)]
fn weight(term: usize) -> i32 {
    (WEIGHTS[term % ORDER_WEIGHTS] as i8).into()
}

/// The number of replies that a weight stands for, if it is one of those that count them.
#[cfg(feature = "tuning")]
pub fn replies_of(weight: usize) -> Option<usize> {
    let place = weight.checked_sub(BY_REPLIES)?;
    (place < STAGES * LEADS * REPLY_COUNTS).then_some(place % REPLY_COUNTS)
}

/// The numbers of the weights that add up to the cost of playing `square`, or `None` if stable discs
/// settle the node without a choice.
#[cfg(feature = "tuning")]
pub fn order_terms(board: Board, bar: i32, square: Square) -> Option<[usize; TERMS]> {
    use super::children::Children;
    let (kernel, bar, mut children) = (crate::simd::Portable, Discs(bar), Children::new());
    let child = |square| board.after(square, board.flips(square).0);
    board.moves().into_iter().for_each(|square| children.push(child(square)));
    if board.empties() < crate::tunables::shared_empties()
        && children.stability_cut(kernel, bar, 0).is_some()
    {
        return None;
    }
    let stable = children.stable(board.moves().into_iter().position(|it| it == square)?);
    let ranker = Ranker::new(board, bar);
    let mut terms = [ranker.stability_term(stable); TERMS];
    terms[1..].copy_from_slice(&ranker.terms(square, child(square).moves().0));
    Some(terms)
}
