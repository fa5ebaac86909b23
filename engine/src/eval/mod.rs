//! The evaluation: a small quantised network over board patterns.
//!
//! Each pattern selects a row of [`WIDTH`] numbers and the rows are summed. A head, chosen by the
//! stage of the game, turns the sum into discs: linearly, plus through [`HIDDEN`] rectified units.

mod patterns;
mod weights;

pub use patterns::{FEATURES, stored_rows};
pub use weights::Weights;

use once_cell::sync::Lazy;

use crate::Board;
use crate::memory::Pages;
use crate::score::{DISC, MAX_VALUE};
use crate::simd::{Kernel, dispatch};
use patterns::{Features, PADDED_ROWS};

/// Numbers in a row: 32 of 16 bits fill one cache line.
pub const WIDTH: usize = 32;
/// Units in a head's hidden layer.
pub const HIDDEN: usize = 16;
/// Heads in the network.
pub const HEADS: usize = 34;

/// A sum of rows, shifted down by this and clipped to `0..=127`, is a hidden unit's input.
pub(crate) const INPUT_SHIFT: i32 = 5;
/// A head's output, shifted down by this, is a search value.
const OUTPUT_SHIFT: i32 = 11;

/// The head for this many empty squares: one per four plies and parity, since who moves last
/// changes what a position is worth.
#[inline(always)]
pub fn head_number(empties: u32) -> usize {
    (empties / 4 * 2 + empties % 2) as usize
}

/// One feature's contribution, or a sum of them.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Row(pub [i16; WIDTH]);

/// The layers that turn a sum of rows into a score at one stage of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Head {
    /// For each pair of sums and each unit, the weights of four inputs: the first sum's positive
    /// part, its negative part, then the same for the second.
    pub hidden: [[[i8; 4]; HIDDEN]; WIDTH / 2],
    /// What each unit starts from.
    pub hidden_bias: [i32; HIDDEN],
    /// Each unit's weight in the output.
    pub output: [i32; HIDDEN],
    /// Each sum's direct weight in the output.
    pub linear: [i16; WIDTH],
}

/// The weights laid out for speed.
pub struct Network {
    rows: Pages<Row>,
    heads: Box<[Head; HEADS]>,
}

static EMBEDDED: Lazy<Network> = Lazy::new(|| {
    let weights = Weights::from_bytes(include_bytes!("../../weights.bin"));
    Network::new(&weights.expect("the embedded weights fit the network"))
});

impl Network {
    /// Unpacks `weights`.
    pub fn new(weights: &Weights) -> Self {
        let mut rows = Pages::<Row>::zeroed(PADDED_ROWS).expect("memory for the evaluation");
        for (row, stored) in rows.iter_mut().zip(stored_rows()) {
            row.0 =
                weights.rows[stored as usize].map(|weight| i16::from(weight) * weights::ROW_STEP);
        }
        Self { rows, heads: weights.heads.clone() }
    }

    /// The network that ships in the binary, unpacked on first use.
    pub fn embedded() -> &'static Self {
        &EMBEDDED
    }
}

dispatch!(
    /// The estimated value of any board. A forced pass is played first; a finished game is scored.
    pub(crate) fn evaluate<K: Kernel>(kernel: K, network: &Network, board: Board) -> i32 {
        evaluate_with_moves(kernel, network, board, kernel.moves(board))
    }
);

/// [`evaluate`] for a caller that has the mover's `moves`.
#[inline(always)]
pub(crate) fn evaluate_with_moves<K: Kernel>(
    kernel: K,
    network: &Network,
    board: Board,
    moves: u64,
) -> i32 {
    let replies = kernel.moves(board.swapped());
    if moves == 0 {
        return match replies {
            0 => board.final_score() * DISC,
            _ => -evaluate(kernel, network, board.swapped()),
        };
    }
    let features = Features::of(board, [moves, replies]);
    let rows = &network.rows[..PADDED_ROWS];
    let mut sum = kernel.zero_sum();
    for shape in 0..FEATURES / 4 {
        for rotation in 0..4 {
            sum = kernel.add_row(sum, &rows[features.row(4 * shape + rotation)]);
        }
    }
    for count in FEATURES / 4 * 4..FEATURES {
        sum = kernel.add_row(sum, &rows[features.row(count)]);
    }
    let output = kernel.head(&network.heads[head_number(board.empties())], sum);
    // An estimate stays below a proved wipe-out, so that the search prefers the proof.
    (output >> OUTPUT_SHIFT).clamp(1 - MAX_VALUE, MAX_VALUE - 1)
}

/// The table rows that `board` selects, before [`stored_rows`] merges reflections.
#[cfg(feature = "tuning")]
pub fn feature_rows(board: Board) -> [u32; FEATURES] {
    dispatch!(
        fn rows<K: Kernel>(kernel: K, board: Board) -> [u32; FEATURES] {
            let features =
                Features::of(board, [kernel.moves(board), kernel.moves(board.swapped())]);
            let mut rows = [0; FEATURES];
            for (feature, row) in rows.iter_mut().enumerate() {
                *row = features.row(feature) as u32;
            }
            rows
        }
    );
    static INSTRUCTIONS: Lazy<crate::InstructionSet> = Lazy::new(crate::InstructionSet::best);
    crate::simd::with_kernel!(INSTRUCTIONS, kernel => rows(kernel, board))
}
