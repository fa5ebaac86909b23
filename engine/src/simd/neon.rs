//! The kernel for 64-bit ARM, where every processor has NEON.

use std::arch::aarch64::*;
use std::arch::asm;
use std::mem::transmute;

use super::bitboards::vector_of_bitboards;
use super::layers::{HIDDEN, Head, LaneWeights, Row, UNIT_SHIFT};
use super::rays::{INNER, RAYS, STEPS};
use super::{Features, Kernel, sealed::Sealed};
use crate::{Board, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Neon;

impl Sealed for Neon {}

vector_of_bitboards!(
    TwoBitboards(uint64x2_t; 2),
    vandq_u64, vorrq_u64, veorq_u64, vaddq_u64, shift_up, shift_down
);

#[inline]
#[target_feature(enable = "neon")]
fn shift_up(lanes: uint64x2_t, by: uint64x2_t) -> uint64x2_t {
    vshlq_u64(lanes, vreinterpretq_s64_u64(by))
}

#[inline]
#[target_feature(enable = "neon")]
fn shift_down(lanes: uint64x2_t, by: uint64x2_t) -> uint64x2_t {
    vshlq_u64(lanes, vnegq_s64(vreinterpretq_s64_u64(by)))
}

/// For each square and direction, the upward ray, then the downward one with its bits reversed.
static RAY_PAIRS: [[[u64; 2]; 4]; 64] = {
    let mut pairs = [[[0; 2]; 4]; 64];
    let mut entry = 0;
    while entry < 64 * 4 {
        let (rays, direction) = (&RAYS[entry / 4], entry % 4);
        pairs[entry / 4][direction] = [rays.up[direction], rays.down[direction].reverse_bits()];
        entry += 1;
    }
    pairs
};

#[inline(always)]
fn lanes(values: [u64; 2]) -> uint64x2_t {
    // SAFETY: both types are 16 bytes of plain integers.
    unsafe { transmute(values) }
}

/// `squares` beside their reversal, in which down is up: one pass then covers both ways.
#[inline(always)]
fn both_ways(squares: u64) -> uint64x2_t {
    lanes([squares, squares.reverse_bits()])
}

/// The squares in either lane, with the second turned back.
#[inline(always)]
fn either_way(lanes: uint64x2_t) -> u64 {
    // SAFETY: both types are 16 bytes of plain integers.
    let [up, down] = unsafe { transmute::<uint64x2_t, [u64; 2]>(lanes) };
    up | down.reverse_bits()
}

/// The squares just beyond the runs of `inner` discs that start `STEP` above one of the `mover`'s.
#[inline(always)]
fn beyond_runs<const STEP: i32, const TWO_STEPS: i32>(
    mover: uint64x2_t,
    inner: uint64x2_t,
) -> uint64x2_t {
    // SAFETY: this module is compiled only where NEON is part of the target.
    unsafe {
        let pairs = vandq_u64(inner, vshlq_n_u64::<STEP>(inner));
        let mut runs = vandq_u64(inner, vshlq_n_u64::<STEP>(mover));
        runs = vbslq_u64(vshlq_n_u64::<STEP>(runs), inner, runs);
        runs = vorrq_u64(runs, vandq_u64(pairs, vshlq_n_u64::<TWO_STEPS>(runs)));
        runs = vorrq_u64(runs, vandq_u64(pairs, vshlq_n_u64::<TWO_STEPS>(runs)));
        vshlq_n_u64::<STEP>(runs)
    }
}

/// Four partial sums of a dot product. From intrinsics, the compiler moves the high half of each
/// vector down before it multiplies.
#[inline(always)]
fn dot(pooled: &[int16x8_t; 8], weights: &LaneWeights) -> int32x4_t {
    let total;
    // SAFETY: NEON is part of the target, and the 128 bytes that are read are those of `weights`.
    unsafe {
        asm!(
            "ld1 {{v28.8h-v31.8h}}, [{weights}], #64",
            "smull {total:v}.4s, {0:v}.4h, v28.4h", "smlal2 {total:v}.4s, {0:v}.8h, v28.8h",
            "smlal {total:v}.4s, {1:v}.4h, v29.4h", "smlal2 {total:v}.4s, {1:v}.8h, v29.8h",
            "smlal {total:v}.4s, {2:v}.4h, v30.4h", "smlal2 {total:v}.4s, {2:v}.8h, v30.8h",
            "smlal {total:v}.4s, {3:v}.4h, v31.4h", "smlal2 {total:v}.4s, {3:v}.8h, v31.8h",
            "ld1 {{v28.8h-v31.8h}}, [{weights}]",
            "smlal {total:v}.4s, {4:v}.4h, v28.4h", "smlal2 {total:v}.4s, {4:v}.8h, v28.8h",
            "smlal {total:v}.4s, {5:v}.4h, v29.4h", "smlal2 {total:v}.4s, {5:v}.8h, v29.8h",
            "smlal {total:v}.4s, {6:v}.4h, v30.4h", "smlal2 {total:v}.4s, {6:v}.8h, v30.8h",
            "smlal {total:v}.4s, {7:v}.4h, v31.4h", "smlal2 {total:v}.4s, {7:v}.8h, v31.8h",
            in(vreg) pooled[0], in(vreg) pooled[1], in(vreg) pooled[2], in(vreg) pooled[3],
            in(vreg) pooled[4], in(vreg) pooled[5], in(vreg) pooled[6], in(vreg) pooled[7],
            weights = inout(reg) weights.as_ptr() => _,
            total = out(vreg) total,
            out("v28") _, out("v29") _, out("v30") _, out("v31") _,
            options(pure, readonly, nostack, preserves_flags),
        );
    }
    total
}

impl Kernel for Neon {
    const FEATURES: Features = Features::Baseline;

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        const { assert!(matches!(STEPS, [1, 8, 9, 7])) };
        let (mover, opponent) = (both_ways(board.mover), both_ways(board.opponent));
        // SAFETY: NEON is part of the target.
        let beyond = unsafe {
            let inner = vandq_u64(opponent, vdupq_n_u64(INNER[0]));
            // Along a row, a carry runs through the discs.
            let row = vaddq_u64(inner, vandq_u64(inner, vshlq_n_u64::<1>(mover)));
            let column = beyond_runs::<8, 16>(mover, opponent);
            let diagonals =
                vorrq_u64(beyond_runs::<9, 18>(mover, inner), beyond_runs::<7, 14>(mover, inner));
            vorrq_u64(vorrq_u64(row, column), diagonals)
        };
        either_way(beyond) & board.empty_squares().0
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> u64 {
        let (mover, opponent) = (both_ways(board.mover), both_ways(board.opponent));
        // SAFETY: NEON is part of the target.
        unsafe {
            let one = vdupq_n_u64(1);
            let mut flips = vdupq_n_u64(0);
            for ray in RAY_PAIRS[square.index()] {
                // A borrow runs to the first square that is not the opponent's.
                let ray = lanes(ray);
                let borrowed = vsubq_u64(vbicq_u64(ray, opponent), one);
                let anchor = vbicq_u64(vandq_u64(ray, mover), borrowed);
                flips = vbslq_u64(ray, vqsubq_u64(anchor, one), flips);
            }
            either_way(flips)
        }
    }

    type Bitboards = TwoBitboards;

    #[inline(always)]
    fn bitboards(self, lanes: &[u64]) -> TwoBitboards {
        TwoBitboards::new(lanes)
    }

    type Sum = [int8x16_t; 4];

    #[inline(always)]
    fn load(self, row: &Row) -> Self::Sum {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute(*row) }
    }

    /// From intrinsics, the compiler loads each quarter of a row by an address of its own.
    #[inline(always)]
    fn add_row(self, [mut a, mut b, mut c, mut d]: Self::Sum, row: &Row) -> Self::Sum {
        // SAFETY: NEON is part of the target, and a row has the 64 bytes that are read.
        unsafe {
            asm!(
                "ld1 {{v28.16b-v31.16b}}, [{row}]",
                "sqadd {0:v}.16b, {0:v}.16b, v28.16b", "sqadd {1:v}.16b, {1:v}.16b, v29.16b",
                "sqadd {2:v}.16b, {2:v}.16b, v30.16b", "sqadd {3:v}.16b, {3:v}.16b, v31.16b",
                inout(vreg) a, inout(vreg) b, inout(vreg) c, inout(vreg) d,
                row = in(reg) row,
                out("v28") _, out("v29") _, out("v30") _, out("v31") _,
                options(readonly, nostack),
            );
        }
        [a, b, c, d]
    }

    #[inline(always)]
    fn add(self, mut a: Self::Sum, b: Self::Sum) -> Self::Sum {
        for quarter in 0..4 {
            // SAFETY: NEON is part of the target.
            a[quarter] = unsafe { vqaddq_s8(a[quarter], b[quarter]) };
        }
        a
    }

    #[inline(always)]
    fn join(self, a: Self::Sum, b: Self::Sum) -> Self::Sum {
        [a[0], a[1], b[2], b[3]]
    }

    #[inline(always)]
    fn head(self, head: &Head, neighbourhoods: [Self::Sum; 4]) -> [i32; 2] {
        // SAFETY: NEON is part of the target, and each transmute is between plain integers of the
        // same total size.
        unsafe {
            let mut pooled = [vdupq_n_s16(0); 8];
            for quarter in 0..4 {
                let (mut low, mut high) = (vdupq_n_u16(0), vdupq_n_u16(0));
                for sum in &neighbourhoods {
                    let rectified = vreinterpretq_u8_s8(vmaxq_s8(sum[quarter], vdupq_n_s8(0)));
                    let factor = vrhaddq_u8(rectified, vdupq_n_u8(127));
                    low = vmlal_u8(low, vget_low_u8(rectified), vget_low_u8(factor));
                    high = vmlal_high_u8(high, rectified, factor);
                }
                pooled[quarter] = vreinterpretq_s16_u16(vrshrq_n_u16::<1>(low));
                pooled[4 + quarter] = vreinterpretq_s16_u16(vrshrq_n_u16::<1>(high));
            }

            let biases = transmute::<[i32; HIDDEN], [int32x4_t; 2]>(head.hidden_bias);
            let outputs = transmute::<[[i32; HIDDEN]; 2], [[int32x4_t; 2]; 2]>(head.outputs);
            let (mut value, mut doubt) = (dot(&pooled, &head.linear), vdupq_n_s32(0));
            for (half, [a, b, c, d]) in head.hidden.as_chunks().0.iter().enumerate() {
                let units = vpaddq_s32(
                    vpaddq_s32(dot(&pooled, a), dot(&pooled, b)),
                    vpaddq_s32(dot(&pooled, c), dot(&pooled, d)),
                );
                let active = vmaxq_s32(vaddq_s32(units, biases[half]), vdupq_n_s32(0));
                let active = vshrq_n_s32::<UNIT_SHIFT>(active);
                value = vmlaq_s32(value, active, outputs[0][half]);
                doubt = vmlaq_s32(doubt, active, outputs[1][half]);
            }
            [vaddvq_s32(value), vaddvq_s32(doubt)]
        }
    }
}
