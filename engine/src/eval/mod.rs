//! The evaluation: a small quantised network over board patterns.
//!
//! 1. Each pattern selects a row of [`WIDTH`] numbers, called lanes.
//! 2. The rows are summed in four neighbourhoods. For the first half of the lanes a neighbourhood
//!    is a corner with its two sides, and for the second half a side with its two corners.
//! 3. Most lanes are rectified there, so the network can learn what nearby patterns mean together.
//!    That cut the error as much as doubling the width did, for a dozen instructions.
//! 4. A head, chosen by the stage of the game, turns the sum of the four into discs: linearly, plus
//!    through [`HIDDEN`] rectified units.

mod cache;
mod patterns;
mod weights;

pub(crate) use cache::Estimates;
#[cfg(feature = "tuning")]
pub use patterns::FEATURES;
pub use patterns::{MOBILITY, REGION_SHAPES, STAGE, stored_rows};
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

/// Whether a lane is rectified in each neighbourhood. The others pass straight to the head.
pub const fn is_rectified(lane: usize) -> bool {
    lane % (WIDTH / 2) < 12
}

const FLOOR: Row = {
    let mut floor = Row([i16::MIN; WIDTH]);
    let mut lane = 0;
    while lane < WIDTH {
        if is_rectified(lane) {
            floor.0[lane] = 0;
        }
        lane += 1;
    }
    floor
};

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
    /// Added to the mover's value. A search ends on the leaves that flatter whoever moved last, and
    /// without this its score would swing by two discs between odd and even depths.
    pub tempo: i32,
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

    #[inline(always)]
    pub(crate) fn head(&self, board: Board) -> &Head {
        &self.heads[head_number(board.empties())]
    }
}

dispatch!(
    /// The estimated value of any board, given the mover's `moves` and the opponent's `replies`.
    /// A forced pass is played first, and a finished game is scored.
    pub(crate) fn evaluate<K: Kernel>(
        kernel: K,
        network: &Network,
        board: Board,
        moves: u64,
        replies: u64,
    ) -> i32 {
        if moves == 0 {
            return match replies {
                0 => board.final_score() * DISC,
                _ => -evaluate(kernel, network, board.swapped(), replies, moves),
            };
        }
        let features = Features::of(kernel, board, [moves, replies]);
        // Indices are cheaper to load from memory than to pick out of a register.
        let sum = pool(kernel, &network.rows[..PADDED_ROWS], std::hint::black_box(&features));
        let head = network.head(board);
        let value = (kernel.head(head, sum) >> OUTPUT_SHIFT) + head.tempo;
        // An estimate stays below a proved wipe-out, so that the search prefers the proof.
        value.clamp(1 - MAX_VALUE, MAX_VALUE - 1)
    }
);

dispatch!(
    /// [`evaluate`] from outside a search.
    pub(crate) fn evaluate_alone<K: Kernel>(kernel: K, network: &Network, board: Board) -> i32 {
        let [moves, replies] = kernel.both_moves(board);
        evaluate(kernel, network, board, moves, replies)
    }
);

/// Sums the rows within each neighbourhood, rectifies them there and sums the four results.
#[inline(always)]
fn pool<K: Kernel>(kernel: K, rows: &[Row], features: &Features) -> K::Sum {
    let row = |feature| &rows[features.row(feature)];
    let mut sides = [kernel.load(row(STAGE)); 4];
    let mut corners = sides;
    for turns in 0..4 {
        sides[turns] = kernel.load(row(turns));
        corners[turns] = kernel.load(row(4 * REGION_SHAPES + turns));
        for shape in 1..REGION_SHAPES {
            sides[turns] = kernel.add(sides[turns], kernel.load(row(4 * shape + turns)));
            corners[turns] =
                kernel.add(corners[turns], kernel.load(row(4 * (REGION_SHAPES + shape) + turns)));
        }
    }
    let mut sum = kernel.add(kernel.load(row(MOBILITY[0])), kernel.load(row(MOBILITY[1])));
    for turns in 0..4 {
        let third = kernel.join(sides[(turns + 3) % 4], corners[(turns + 1) % 4]);
        let local = kernel.add(
            kernel.add(sides[turns], corners[turns]),
            kernel.add(third, kernel.load(row(STAGE))),
        );
        sum = kernel.add(sum, kernel.max(local, kernel.load(&FLOOR)));
    }
    sum
}

/// The table rows that `board` selects, before [`stored_rows`] merges reflections.
#[cfg(feature = "tuning")]
pub fn feature_rows(board: Board) -> [u32; FEATURES] {
    dispatch!(
        fn rows<K: Kernel>(kernel: K, board: Board) -> [u32; FEATURES] {
            let features = Features::of(kernel, board, kernel.both_moves(board));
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
