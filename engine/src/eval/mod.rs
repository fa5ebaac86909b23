//! The evaluation: a small quantised network over board patterns.
//!
//! 1. Each pattern selects a row of 64 bytes, called lanes, from the table for that half of the game.
//! 2. The rows are summed in four neighbourhoods. For the first half of the lanes a neighbourhood
//!    is a corner with its two sides, and for the second half a side with its two corners.
//! 3. Each lane is rectified and squared there, so the network can learn what nearby patterns mean
//!    together. Then the four are summed.
//! 4. A head, chosen by the number of empty squares, turns that sum into a value and its doubt.

mod batch;
mod cache;
mod children;
mod patterns;
mod weights;

pub(crate) use batch::evaluate_many;
pub(crate) use cache::Estimates;
pub(crate) use children::{Children, evaluate_children};
#[cfg(feature = "tuning")]
pub use patterns::{FEATURES, first_stored_rows};
pub use patterns::{PATTERNS, REGION_SHAPES, stored_rows};
pub use weights::Weights;
#[cfg(feature = "tuning")]
pub use weights::write_head;
pub(crate) use weights::{read_head, take};

use once_cell::sync::Lazy;

use crate::Board;
use crate::memory::Pages;
use crate::score::{DISC, MAX_VALUE};
use crate::simd::{Head, Kernel, Row, dispatch};
use patterns::{Features, PADDED_ROWS};

/// Heads in the network.
pub const HEADS: usize = 60;

/// A head's outputs, shifted down by this, are search values.
pub const OUTPUT_SHIFT: i32 = 14;

/// The head for this many empty squares. Boards emptier than any in a game keep their parity.
#[inline(always)]
pub fn head_number(empties: u32) -> usize {
    (empties as usize).min(HEADS - 2 + empties as usize % 2)
}

/// The parts of the game that have rows of their own. A search seldom needs more than one.
pub const PHASES: usize = 2;
/// The ending's rows are for boards with fewer empty squares than this.
pub const ENDING_EMPTIES: usize = 28;

/// The table of rows that goes with a head.
#[inline(always)]
pub fn phase_number(head: usize) -> usize {
    usize::from(head >= ENDING_EMPTIES)
}

/// What the network makes of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    /// For the mover, in sixty-fourths of a disc.
    pub value: i32,
    /// How far off the value is expected to be. Wild positions have more than quiet ones.
    pub doubt: i32,
}

impl Estimate {
    pub(crate) const TYPICAL_DOUBT: i32 = 3 * DISC;
    const MAX_DOUBT: i32 = 16 * DISC - 1;
}

/// The weights laid out for speed.
pub struct Network {
    rows: [Pages<Row>; PHASES],
    heads: Box<[Head; HEADS]>,
}

pub(crate) static EMBEDDED_WEIGHTS: &[u8] = include_bytes!("../../weights.bin");

static EMBEDDED: Lazy<Network> = Lazy::new(|| {
    let weights = Weights::from_bytes(EMBEDDED_WEIGHTS);
    Network::new(&weights.expect("the embedded weights fit the network"))
});

impl Network {
    /// Unpacks `weights`.
    pub fn new(weights: &Weights) -> Self {
        let stored_rows = stored_rows();
        let unpack = |packed: &[Row]| {
            let mut rows = Pages::<Row>::zeroed(PADDED_ROWS).expect("memory for the evaluation");
            for (row, &stored) in rows.iter_mut().zip(&stored_rows) {
                *row = packed[stored as usize];
            }
            rows
        };
        Self {
            rows: std::array::from_fn(|phase| unpack(weights.rows_of(phase))),
            heads: weights.heads.clone(),
        }
    }

    /// The network that ships in the binary, unpacked on first use.
    pub fn embedded() -> &'static Self {
        &EMBEDDED
    }

    /// What a search of a board is expected to find, given its `estimate`: the tempo is for leaves only.
    #[inline(always)]
    pub(crate) fn without_tempo(&self, estimate: Estimate, empties: u32) -> Estimate {
        Estimate { value: estimate.value - self.heads[head_number(empties)].tempo, ..estimate }
    }

    #[inline(always)]
    fn head(&self, board: Board) -> &Head {
        &self.heads[head_number(board.empties())]
    }
}

dispatch!(
    /// The estimate of any board, given the mover's `moves` and the opponent's `replies`.
    /// A forced pass is played first, and a finished game is scored.
    pub(crate) fn evaluate<K: Kernel>(
        kernel: K,
        network: &Network,
        board: Board,
        moves: u64,
        replies: u64,
    ) -> Estimate {
        if moves == 0 {
            if replies == 0 {
                return Estimate { value: board.final_score() * DISC, doubt: 0 };
            }
            let after_pass = evaluate(kernel, network, board.swapped(), replies, moves);
            return Estimate { value: -after_pass.value, ..after_pass };
        }
        from_features(kernel, network, board, &Features::of(kernel, board, [moves, replies]))
    }
);

/// The estimate of a board whose mover has a move.
#[inline(always)]
fn from_features<K: Kernel>(
    kernel: K,
    network: &Network,
    board: Board,
    features: &Features,
) -> Estimate {
    let rows = &network.rows[phase_number(head_number(board.empties()))];
    estimate(kernel, network.head(board), neighbourhoods(kernel, rows, features))
}

#[inline(always)]
fn estimate<K: Kernel>(kernel: K, head: &Head, sums: [K::Sum; 4]) -> Estimate {
    let [value, doubt] = outputs(kernel, head, sums);
    Estimate {
        // An estimate stays below a proved wipe-out, so that the search prefers the proof.
        value: (value + head.tempo).clamp(1 - MAX_VALUE, MAX_VALUE - 1),
        doubt: doubt.clamp(0, Estimate::MAX_DOUBT),
    }
}

#[inline(always)]
fn outputs<K: Kernel>(kernel: K, head: &Head, sums: [K::Sum; 4]) -> [i32; 2] {
    let totals = kernel.head(head, sums);
    [0, 1].map(|number| totals[number].wrapping_add(head.output_bias[number]) >> OUTPUT_SHIFT)
}

dispatch!(
    /// [`evaluate`], with the outputs of a `second` head that reads the ending's rows. Those are 0 if
    /// the mover has no move.
    pub(crate) fn evaluate_ending<K: Kernel>(
        kernel: K,
        network: &Network,
        second: &Head,
        board: Board,
        moves: [u64; 2],
    ) -> (Estimate, [i32; 2]) {
        let in_full = || evaluate(kernel, network, board, moves[0], moves[1]);
        if moves[0] == 0 {
            return (in_full(), [0; 2]);
        }
        let sums = neighbourhoods(kernel, &network.rows[0], &Features::of(kernel, board, moves));
        let estimate = match phase_number(head_number(board.empties())) {
            0 => estimate(kernel, network.head(board), sums),
            _ => in_full(),
        };
        (estimate, outputs(kernel, second, sums))
    }
);

dispatch!(
    /// [`evaluate`] from outside a search.
    pub(crate) fn evaluate_alone<K: Kernel>(
        kernel: K,
        network: &Network,
        board: Board,
    ) -> Estimate {
        let [moves, replies] = kernel.both_moves(board);
        evaluate(kernel, network, board, moves, replies)
    }
);

/// The sums of the rows in each neighbourhood. They saturate, so their order matters: regions that
/// a reflection exchanges are added to each other first, which keeps the symmetry.
#[inline(always)]
fn neighbourhoods<K: Kernel>(kernel: K, rows: &[Row], features: &Features) -> [K::Sum; 4] {
    // Indices are cheaper to load from memory than to pick out of a register.
    let (rows, features) = (&rows[..PADDED_ROWS], std::hint::black_box(features));
    let row = |feature| features.row(feature, rows);
    let mobility = kernel.add_row(kernel.load(row(PATTERNS + 1)), row(PATTERNS + 2));
    let counts = kernel.add_row(mobility, row(PATTERNS));
    // Spelt out, because only a constant feature number frees a look-up of its bounds check.
    macro_rules! regions {
        ($($number:literal)*) => { [$(region::<K, $number>(kernel, rows, features)),*] };
    }
    let (sides, corners) = (regions!(0 1 2 3), regions!(4 5 6 7));
    let mut sums = [counts; 4];
    for (turns, sum) in sums.iter_mut().enumerate() {
        let flanks = kernel.add(
            kernel.join(sides[turns], corners[turns]),
            kernel.join(sides[(turns + 3) % 4], corners[(turns + 1) % 4]),
        );
        *sum = kernel.add(kernel.add(flanks, kernel.join(corners[turns], sides[turns])), counts);
    }
    sums
}

/// The sum of the rows of one side, or from `NUMBER` 4 on, of one corner.
#[inline(always)]
fn region<K: Kernel, const NUMBER: usize>(kernel: K, rows: &[Row], features: &Features) -> K::Sum {
    let mut sum = kernel.load(features.row(NUMBER, rows));
    for pair in 1..REGION_SHAPES {
        sum = kernel.add_row(sum, features.row(8 * pair + NUMBER, rows));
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
                *row = features.row_number(feature) as u32;
            }
            rows
        }
    );
    static INSTRUCTIONS: Lazy<crate::InstructionSet> = Lazy::new(crate::InstructionSet::best);
    crate::simd::with_kernel!(INSTRUCTIONS, kernel => rows(kernel, board))
}
