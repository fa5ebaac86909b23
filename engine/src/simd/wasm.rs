//! The kernel for WebAssembly with SIMD128. A module cannot detect features, so the build chooses it.

#![allow(unused_unsafe, reason = "the shared macro also serves intrinsics that are unsafe")]

use std::arch::wasm32::*;

use bytemuck::cast;

use super::bitboards::{beyond_rows, beyond_runs, vector_of_bitboards};
use super::layers::{Head, LaneWeights, Row, UNIT_SHIFT};
use super::rays::{INNER, RAYS};
use super::{Features, Kernel, moves_in_lanes, sealed::Sealed};
use crate::{Board, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Simd128;

impl Sealed for Simd128 {}

vector_of_bitboards!(
    TwoBitboards(v128; 2),
    v128_and, v128_or, v128_xor, u64x2_add, shift_up, shift_down
);

#[inline(always)]
fn shift_up(lanes: v128, by: v128) -> v128 {
    u64x2_shl(lanes, u32x4_extract_lane::<0>(by))
}

#[inline(always)]
fn shift_down(lanes: v128, by: v128) -> v128 {
    u64x2_shr(lanes, u32x4_extract_lane::<0>(by))
}

/// For each square, along its column and both diagonals: the upward ray, then the downward one upside down.
static RAY_PAIRS: [[v128; 3]; 64] = {
    let mut pairs = [[u64x2(0, 0); 3]; 64];
    let mut entry = 0;
    while entry < 64 * 3 {
        let (rays, direction) = (&RAYS[entry / 3], 1 + entry % 3);
        pairs[entry / 3][entry % 3] = u64x2(rays.up[direction], rays.down[direction].swap_bytes());
        entry += 1;
    }
    pairs
};

/// Two look-ups give the flips along a row.
struct RowTables {
    /// For each place and each set of the opponent's discs, the squares just beyond their runs.
    ends: [[u8; 256]; 8],
    /// For each place and each set of such ends, the squares in between.
    runs: [[u8; 256]; 8],
}

static ROW: RowTables = {
    let mut row = RowTables { ends: [[0; 256]; 8], runs: [[0; 256]; 8] };
    let mut entry = 0;
    while entry < 8 * 256 {
        let (place, squares) = (entry / 256, entry % 256);
        let (above, below) = (RAYS[place].up[0], RAYS[place].down[0]);
        let gaps = !(squares as u64);
        row.ends[place][squares] = (lowest(gaps & above) | highest(gaps & below)) as u8;
        let (up, down) = (lowest(!gaps & above), highest(!gaps & below));
        row.runs[place][squares] =
            (above & up.saturating_sub(1) | below & (down << 1).wrapping_neg()) as u8;
        entry += 1;
    }
    row
};

const fn lowest(bits: u64) -> u64 {
    bits & bits.wrapping_neg()
}

const fn highest(bits: u64) -> u64 {
    lowest(bits.reverse_bits()).reverse_bits()
}

/// `squares` beside their copy upside down: one pass then covers both ways, except along the rows.
#[inline(always)]
fn both_ways(squares: u64) -> v128 {
    let lanes = u64x2_splat(squares);
    u8x16_shuffle::<0, 1, 2, 3, 4, 5, 6, 7, 7, 6, 5, 4, 3, 2, 1, 0>(lanes, lanes)
}

/// The squares in either lane, with the second turned back.
#[inline(always)]
fn either_way(lanes: v128) -> u64 {
    let turned =
        u8x16_shuffle::<15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0>(lanes, lanes);
    u64x2_extract_lane::<0>(v128_or(lanes, turned))
}

/// Four partial sums of a dot product.
#[inline(always)]
fn dot(pooled: &[v128; 8], weights: &LaneWeights) -> v128 {
    let weights: [v128; 8] = cast(*weights);
    let mut total = i32x4_dot_i16x8(pooled[0], weights[0]);
    for eighth in 1..8 {
        total = i32x4_add(total, i32x4_dot_i16x8(pooled[eighth], weights[eighth]));
    }
    total
}

/// The sums of neighbouring lanes: those of `a`, then those of `b`.
#[inline(always)]
fn add_pairs(a: v128, b: v128) -> v128 {
    i32x4_add(i32x4_shuffle::<0, 2, 4, 6>(a, b), i32x4_shuffle::<1, 3, 5, 7>(a, b))
}

impl Kernel for Simd128 {
    const FEATURES: Features = Features::Baseline;

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        let (mover, opponent) = (both_ways(board.mover), both_ways(board.opponent));
        let (mover, opponent) = (TwoBitboards(mover), TwoBitboards(opponent));
        let inner = opponent & INNER[0];
        let [column, _] = beyond_runs(mover, opponent, 8);
        let [falling, _] = beyond_runs(mover, inner, 9);
        let [rising, _] = beyond_runs(mover, inner, 7);
        let beyond = either_way((column | falling | rising).0);
        (beyond | beyond_rows(board.mover, board.opponent)) & board.empty_squares().0
    }

    #[inline(always)]
    fn both_moves(self, board: Board) -> [u64; 2] {
        let sides = |first, second| TwoBitboards::new(&[first, second]);
        let Board { mover, opponent } = board;
        moves_in_lanes(sides(mover, opponent), sides(opponent, mover)).lanes()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> u64 {
        let (mover, opponent) = (both_ways(board.mover), both_ways(board.opponent));
        let (ones, mut flips) = (u64x2_splat(u64::MAX), u64x2_splat(0));
        for ray in RAY_PAIRS[square.index()] {
            // A borrow runs to the first square that is not the opponent's.
            let ends = v128_andnot(ray, opponent);
            let run_and_end = v128_and(v128_xor(ends, u64x2_add(ends, ones)), ray);
            let run = v128_andnot(run_and_end, mover);
            flips = v128_or(flips, v128_andnot(run, u64x2_eq(run, run_and_end)));
        }
        let (place, shift) = (square.column(), 8 * square.row());
        let ends = ROW.ends[place][usize::from((board.opponent >> shift) as u8)];
        let row = ROW.runs[place][usize::from(ends & (board.mover >> shift) as u8)];
        either_way(flips) | u64::from(row) << shift
    }

    type Bitboards = TwoBitboards;

    #[inline(always)]
    fn bitboards(self, lanes: &[u64]) -> TwoBitboards {
        TwoBitboards::new(lanes)
    }

    type Sum = [v128; 4];

    #[inline(always)]
    fn load(self, row: &Row) -> Self::Sum {
        cast(*row)
    }

    #[inline(always)]
    fn add(self, mut a: Self::Sum, b: Self::Sum) -> Self::Sum {
        for quarter in 0..4 {
            a[quarter] = i8x16_add_sat(a[quarter], b[quarter]);
        }
        a
    }

    #[inline(always)]
    fn join(self, a: Self::Sum, b: Self::Sum) -> Self::Sum {
        [a[0], a[1], b[2], b[3]]
    }

    #[inline(always)]
    fn head(self, head: &Head, neighbourhoods: [Self::Sum; 4]) -> [i32; 2] {
        let zero = u64x2_splat(0);
        let mut pooled = [zero; 8];
        for quarter in 0..4 {
            let (mut low, mut high) = (zero, zero);
            for sum in &neighbourhoods {
                let rectified = i8x16_max(sum[quarter], zero);
                let factor = u8x16_avgr(rectified, u8x16_splat(127));
                low = u16x8_add(low, u16x8_extmul_low_u8x16(rectified, factor));
                high = u16x8_add(high, u16x8_extmul_high_u8x16(rectified, factor));
            }
            (pooled[quarter], pooled[4 + quarter]) =
                (u16x8_avgr(low, zero), u16x8_avgr(high, zero));
        }

        let biases: [v128; 2] = cast(head.hidden_bias);
        let outputs: [[v128; 2]; 2] = cast(head.outputs);
        let (mut value, mut doubt) = (dot(&pooled, &head.linear), zero);
        for (half, [a, b, c, d]) in head.hidden.as_chunks().0.iter().enumerate() {
            let units = add_pairs(
                add_pairs(dot(&pooled, a), dot(&pooled, b)),
                add_pairs(dot(&pooled, c), dot(&pooled, d)),
            );
            let active =
                i32x4_shr(i32x4_max(i32x4_add(units, biases[half]), zero), UNIT_SHIFT as u32);
            value = i32x4_add(value, i32x4_mul(active, outputs[0][half]));
            doubt = i32x4_add(doubt, i32x4_mul(active, outputs[1][half]));
        }
        let pairs = add_pairs(value, doubt);
        let [value, doubt, ..]: [i32; 4] = cast(add_pairs(pairs, pairs));
        [value, doubt]
    }
}
