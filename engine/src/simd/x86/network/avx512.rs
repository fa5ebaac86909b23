//! A row as one 512-bit vector.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::outputs;
use crate::simd::Avx512;
use crate::simd::layers::{HIDDEN, Head, LaneWeights};

/// The summed activations of two neighbourhoods: the low lanes of each sixteen, then the high.
#[inline(always)]
fn activations(_: Avx512, a: __m512i, b: __m512i) -> [__m512i; 2] {
    // SAFETY: the token proves AVX-512.
    unsafe {
        let (zero, top) = (_mm512_setzero_si512(), _mm512_set1_epi8(127));
        let (a, b) = (_mm512_max_epi8(a, zero), _mm512_max_epi8(b, zero));
        let (low, high) = (_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b));
        [
            _mm512_maddubs_epi16(low, _mm512_avg_epu8(low, top)),
            _mm512_maddubs_epi16(high, _mm512_avg_epu8(high, top)),
        ]
    }
}

/// Eight partial sums of a dot product.
#[inline(always)]
fn dot(_: Avx512, pooled: [__m512i; 2], weights: &LaneWeights) -> __m256i {
    // SAFETY: the token proves AVX-512 with VNNI, and the transmute is between 128 bytes of plain
    // integers.
    unsafe {
        let [low, high] = transmute::<LaneWeights, [__m512i; 2]>(*weights);
        let total = _mm512_dpwssd_epi32(_mm512_madd_epi16(pooled[0], low), pooled[1], high);
        _mm256_add_epi32(_mm512_castsi512_si256(total), _mm512_extracti64x4_epi64::<1>(total))
    }
}

#[inline(always)]
pub fn head(avx512: Avx512, head: &Head, [a, b, c, d]: [__m512i; 4]) -> [i32; 2] {
    let (first, second) = (activations(avx512, a, b), activations(avx512, c, d));
    // SAFETY: the token proves AVX-512.
    let pooled =
        unsafe { [_mm512_avg_epu16(first[0], second[0]), _mm512_avg_epu16(first[1], second[1])] };
    let linear = dot(avx512, pooled, &head.linear);
    let mut units = [linear; HIDDEN];
    for (unit, weights) in units.iter_mut().zip(&head.hidden) {
        *unit = dot(avx512, pooled, weights);
    }
    outputs(avx512.0, head, units, linear)
}
