//! A row as two 256-bit vectors.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::outputs;
use crate::simd::Avx2;
use crate::simd::layers::{HIDDEN, Head, LaneWeights};

/// The summed activations of two neighbourhoods: the low lanes of each sixteen, then the high.
#[inline(always)]
fn activations(_: Avx2, a: __m256i, b: __m256i) -> [__m256i; 2] {
    // SAFETY: the token proves AVX2.
    unsafe {
        let (zero, top) = (_mm256_setzero_si256(), _mm256_set1_epi8(127));
        let (a, b) = (_mm256_max_epi8(a, zero), _mm256_max_epi8(b, zero));
        let (low, high) = (_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b));
        [
            _mm256_maddubs_epi16(low, _mm256_avg_epu8(low, top)),
            _mm256_maddubs_epi16(high, _mm256_avg_epu8(high, top)),
        ]
    }
}

/// Eight partial sums of a dot product.
#[inline(always)]
fn dot(_: Avx2, pooled: [__m256i; 4], weights: &LaneWeights) -> __m256i {
    // SAFETY: the token proves AVX2, and the transmute is between 128 bytes of plain integers.
    unsafe {
        let weights = transmute::<LaneWeights, [__m256i; 4]>(*weights);
        let mut total = _mm256_setzero_si256();
        for quarter in 0..4 {
            total = _mm256_add_epi32(total, _mm256_madd_epi16(pooled[quarter], weights[quarter]));
        }
        total
    }
}

#[inline(always)]
pub fn head(avx2: Avx2, head: &Head, [a, b, c, d]: [[__m256i; 2]; 4]) -> [i32; 2] {
    let mut pooled = [a[0]; 4];
    for half in 0..2 {
        let first = activations(avx2, a[half], b[half]);
        let second = activations(avx2, c[half], d[half]);
        for part in 0..2 {
            // SAFETY: the token proves AVX2.
            pooled[2 * part + half] = unsafe { _mm256_avg_epu16(first[part], second[part]) };
        }
    }
    let linear = dot(avx2, pooled, &head.linear);
    let mut units = [linear; HIDDEN];
    for (unit, weights) in units.iter_mut().zip(&head.hidden) {
        *unit = dot(avx2, pooled, weights);
    }
    outputs(avx2, head, units, linear)
}
