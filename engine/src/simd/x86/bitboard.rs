//! Moves and flips with one 64-bit lane per line direction.

use std::arch::x86_64::*;
use std::arch::x86_64::{
    _mm256_and_si256 as and, _mm256_andnot_si256 as not_and, _mm256_or_si256 as or,
};

use super::{Avx2, Avx512};
use crate::simd::rays::{INNER, RAYS, STEPS};
use crate::{Board, Square};

#[inline(always)]
fn lanes(_: Avx2, values: [u64; 4]) -> __m256i {
    // SAFETY: both types are 32 bytes of plain integers.
    unsafe { std::mem::transmute(values) }
}

#[inline(always)]
fn union_of_lanes(_: Avx2, lanes: __m256i) -> u64 {
    // SAFETY: the token proves AVX2.
    unsafe {
        let halves =
            _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
        _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as u64
    }
}

/// The fill of `moves_in_lanes`, for one board in all four directions at once.
#[inline(always)]
pub(super) fn moves(avx2: Avx2, board: Board) -> u64 {
    use {_mm256_sllv_epi64 as shift_up, _mm256_srlv_epi64 as shift_down};
    // SAFETY: the token proves AVX2.
    unsafe {
        let step = lanes(avx2, STEPS);
        let two_steps = _mm256_add_epi64(step, step);
        let mover = _mm256_set1_epi64x(board.mover as i64);
        let inner = and(_mm256_set1_epi64x(board.opponent as i64), lanes(avx2, INNER));

        let pairs = and(inner, shift_up(inner, step));
        let mut up = and(inner, shift_up(mover, step));
        up = or(up, and(inner, shift_up(up, step)));
        up = or(up, and(pairs, shift_up(up, two_steps)));
        up = or(up, and(pairs, shift_up(up, two_steps)));

        let pairs = shift_down(pairs, step);
        let mut down = and(inner, shift_down(mover, step));
        down = or(down, and(inner, shift_down(down, step)));
        down = or(down, and(pairs, shift_down(down, two_steps)));
        down = or(down, and(pairs, shift_down(down, two_steps)));

        union_of_lanes(avx2, or(shift_up(up, step), shift_down(down, step)))
            & board.empty_squares().0
    }
}

/// Upward, a borrow runs to the first square that is not the opponent's.
#[inline(always)]
fn upward_flips(_: Avx2, mover: __m256i, opponent: __m256i, ray: __m256i) -> __m256i {
    // SAFETY: the token proves AVX2.
    unsafe {
        let ends = not_and(opponent, ray);
        let borrowed = _mm256_add_epi64(ends, _mm256_set1_epi64x(-1));
        let run_and_end = and(_mm256_xor_si256(ends, borrowed), ray);
        let run = not_and(mover, run_and_end);
        not_and(_mm256_cmpeq_epi64(run, run_and_end), run)
    }
}

#[inline(always)]
pub(super) fn flips(avx2: Avx2, board: Board, square: Square) -> u64 {
    let rays = &RAYS[square.index()];
    let (mover, opponent) = (lanes(avx2, [board.mover; 4]), lanes(avx2, [board.opponent; 4]));
    let up = upward_flips(avx2, mover, opponent, lanes(avx2, rays.up));
    // SAFETY: the token proves AVX2.
    unsafe {
        // Downward, the nearest square is the highest bit, so our nearest disc comes before any
        // gap exactly when our discs make the larger number. A fill erases the ray from there on.
        let ray = lanes(avx2, rays.down);
        let ours = and(mover, ray);
        let anchored = _mm256_cmpgt_epi64(ours, not_and(or(mover, opponent), ray));
        let step = lanes(avx2, STEPS);
        let mut beyond = or(ours, _mm256_srlv_epi64(ours, step));
        beyond = or(beyond, _mm256_srlv_epi64(beyond, _mm256_slli_epi64::<1>(step)));
        beyond = or(beyond, _mm256_srlv_epi64(beyond, _mm256_slli_epi64::<2>(step)));
        let down = not_and(beyond, and(ray, anchored));

        union_of_lanes(avx2, or(up, down))
    }
}

/// With a vector count of leading zeros, the downward run's end takes one step to find.
#[inline(always)]
pub(super) fn flips_by_count(Avx512(avx2): Avx512, board: Board, square: Square) -> u64 {
    let rays = &RAYS[square.index()];
    let (mover, opponent) = (lanes(avx2, [board.mover; 4]), lanes(avx2, [board.opponent; 4]));
    let up = upward_flips(avx2, mover, opponent, lanes(avx2, rays.up));
    // SAFETY: the token proves AVX-512.
    unsafe {
        let ray = lanes(avx2, rays.down);
        let end = _mm256_srlv_epi64(
            _mm256_set1_epi64x(i64::MIN),
            _mm256_lzcnt_epi64(not_and(opponent, ray)),
        );
        let anchor = and(end, mover);
        let above = _mm256_xor_si256(_mm256_sub_epi64(_mm256_setzero_si256(), anchor), anchor);
        union_of_lanes(avx2, or(up, and(above, ray)))
    }
}
