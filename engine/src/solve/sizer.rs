//! A small network that tells how large a move's proof will be.
//!
//! The size turns on how far the move clears the bar, and on how many choices the defender will have
//! from there on. So the sizer is given the move's value and a few counts, and has a head of its own
//! on the evaluation's lanes. `outflank-train sizer` fits it to the sizes of real proofs.

use std::f32::consts::LOG2_E;

use once_cell::sync::Lazy;

use super::regions::{CORNERS, neighbours};
use super::stability::discs_needed;
use crate::Board;
use crate::eval::{Estimate, Network, evaluate_ending, read_head, take};
use crate::score::{DISC, Discs};
use crate::simd::{Head, Kernel};

/// The length of [`Attempt::inputs`].
pub const SIZER_INPUTS: usize = 21;
/// Units in the hidden layer.
pub const SIZER_UNITS: usize = 16;
/// What each empty square adds to the natural logarithm of a typical proof's nodes. The network tells
/// how far a proof differs from that.
pub const PROOF_GROWTH: f32 = 0.65;
/// The cost of a move is the logarithm of its proof's nodes, in these fractions of a doubling.
const COST_BITS: u32 = 7;
const COST_SHIFT: u32 = f32::MANTISSA_DIGITS - 1 - COST_BITS;
const ONE: i32 = 1f32.to_bits() as i32;
/// Far beyond any real proof, and far from a float's limit.
const MAX_COST: i32 = 80 << COST_BITS;
/// No larger proofs were fitted, so emptier boards are judged as if they had this many empty squares.
const LARGEST_FITTED: u32 = 18;

/// Who will have the last move changes everything, so odd and even boards each have their own.
static SIZERS: Lazy<[Sizer; 2]> = Lazy::new(|| {
    use std::array::from_fn;
    let bytes = &mut &include_bytes!("../../sizer.bin")[..];
    let floats = |bytes: &mut &[u8]| from_fn(|_| f32::from_le_bytes(take(bytes)));
    from_fn(|_| Sizer {
        head: read_head(bytes),
        units: from_fn(|_| floats(bytes)),
        output: floats(bytes),
    })
});

/// The file holds these fields in order, little-endian.
struct Sizer {
    head: Head,
    /// Each input's weight in each unit.
    units: [[f32; SIZER_UNITS]; SIZER_INPUTS],
    output: [f32; SIZER_UNITS],
}

/// A move with which the prover may try to clear the bar.
#[derive(Clone, Copy)]
pub struct Attempt {
    /// The board after it.
    pub child: Board,
    /// The defender's replies there, then the prover's own moves.
    pub(super) moves: [u64; 2],
    pub(super) bar: Discs,
    pub(super) ranker_cost: i32,
}

impl Attempt {
    /// The defender's estimate, and the two outputs of the sizer's head.
    #[inline(always)]
    pub(super) fn evaluate<K: Kernel>(&self, kernel: K, network: &Network) -> (Estimate, [i32; 2]) {
        evaluate_ending(kernel, network, &self.sizer().head, self.child, self.moves)
    }

    /// What the sizer sees, each about 1 in size. The head's `readings` come first.
    #[inline(always)]
    pub fn inputs(&self, defender: Estimate, readings: [i32; 2]) -> [f32; SIZER_INPUTS] {
        let Self { child, moves: [replies, own], bar, ranker_cost } = *self;
        let count = |squares: u64| squares.count_ones() as f32;
        let discs = |value: i32| value as f32 / DISC as f32;
        let (empty, needed) = (child.empty_squares().0, discs_needed(bar) as f32);
        let lead = discs(-defender.value - bar.value());
        [
            discs(readings[0]) * 0.0625,
            discs(readings[1]) * 0.0625,
            1.0,
            child.empties().min(LARGEST_FITTED) as f32 * 0.25 - 3.5,
            bar.0 as f32 * 0.0625,
            lead * 0.0625 - 1.0,
            (lead * 0.0625).clamp(-1.0, 1.0) - 1.0,
            (lead * 0.125).clamp(-1.0, 1.0) - 1.0,
            (lead * 0.25).clamp(-1.0, 1.0) - 1.0,
            discs(defender.doubt) * 0.5 - 2.0,
            ranker_cost as f32 * 0.03125,
            count(replies).sqrt() * 2.0 - 3.5,
            count(replies) * 0.25 - 1.0,
            f32::from(replies == 0),
            count(replies & CORNERS),
            count(own) * 0.25 - 1.5,
            count(own & CORNERS),
            count(own & replies) * 0.5 - 1.0,
            count(neighbours(child.opponent) & empty) * 0.25 - 2.5,
            count(neighbours(child.mover) & empty) * 0.25 - 2.5,
            (count(child.opponent) - needed) * 0.125,
        ]
    }

    /// The cost of the proof, with a charge for the risk that the move fails. Every kernel adds in the
    /// same order, and so gets the same result.
    #[inline(always)]
    pub(super) fn cost(&self, defender: Estimate, readings: [i32; 2]) -> i32 {
        let sizer = self.sizer();
        let inputs = self.inputs(defender, readings);
        let mut units = [0.0; SIZER_UNITS];
        for (input, weights) in std::hint::black_box(&inputs).iter().zip(&sizer.units).rev() {
            for unit in 0..SIZER_UNITS {
                units[unit] += input * weights[unit];
            }
        }
        let mut columns = [0.0; 4];
        for unit in 0..SIZER_UNITS {
            columns[unit % 4] +=
                if units[unit] > 0.0 { units[unit] } else { 0.0 } * sizer.output[unit];
        }
        let excess = (columns[0] + columns[2]) + (columns[1] + columns[3]);
        let logarithm = PROOF_GROWTH * self.child.empties() as f32 + excess;
        ((logarithm * (LOG2_E * (1 << COST_BITS) as f32)) as i32).clamp(0, MAX_COST)
    }

    #[inline(always)]
    fn sizer(&self) -> &'static Sizer {
        &SIZERS[self.child.empties() as usize % 2]
    }
}

/// The cost of a proof of so many `nodes`. A float's bits are its logarithm, near enough, and unlike
/// `log2` the same everywhere.
#[inline(always)]
pub(super) fn cost_of(nodes: f32) -> i32 {
    (nodes.to_bits() as i32 - ONE) >> COST_SHIFT
}

/// The inverse of [`cost_of`].
#[inline(always)]
pub(super) fn nodes_of(cost: i32) -> f32 {
    f32::from_bits((ONE + (cost.min(MAX_COST) << COST_SHIFT)) as u32)
}

/// The attempt to clear the odd `bar` by playing `square`.
#[cfg(feature = "tuning")]
pub fn attempt(board: Board, bar: i32, square: crate::Square) -> Attempt {
    let (child, bar) = (board.after(square, board.flips(square).0), Discs(bar));
    let moves = [child.moves().0, child.swapped().moves().0];
    Attempt {
        child,
        moves,
        bar,
        ranker_cost: super::ranker::Ranker::new(board, bar).cost(square, moves[0]),
    }
}
