//! The network's arithmetic. Both widths give exactly the portable kernel's results.
//!
//! Two neighbourhoods are interleaved byte by byte, so that one multiply-and-add of bytes both
//! squares their lanes and sums them into 16 bits.

pub(super) mod avx2;
pub(super) mod avx512;

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::simd::Avx2;
use crate::simd::layers::{HIDDEN, Head, UNIT_SHIFT};

/// The head's totals, from the eight partial sums of each unit and of the linear path.
#[inline(always)]
fn outputs(_: Avx2, head: &Head, units: [__m256i; HIDDEN], linear: __m256i) -> [i32; 2] {
    // SAFETY: the token proves AVX2, and each transmute is between 32 bytes of plain integers.
    unsafe {
        let [a, b, c, d, e, f, g, h] = units;
        let first = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
        let second = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
        let units = _mm256_add_epi32(
            _mm256_blend_epi32::<0xf0>(first, second),
            _mm256_permute2x128_si256::<0x21>(first, second),
        );
        let units = _mm256_add_epi32(units, transmute::<[i32; HIDDEN], __m256i>(head.hidden_bias));
        let active = _mm256_max_epi32(units, _mm256_setzero_si256());
        let active = _mm256_srai_epi32::<UNIT_SHIFT>(active);

        let [value, doubt] = transmute::<[[i32; HIDDEN]; 2], [__m256i; 2]>(head.outputs);
        let value = _mm256_add_epi32(_mm256_mullo_epi32(active, value), linear);
        let both = _mm256_hadd_epi32(value, _mm256_mullo_epi32(active, doubt));
        let both = _mm_add_epi32(_mm256_castsi256_si128(both), _mm256_extracti128_si256::<1>(both));
        let both = _mm_add_epi32(both, _mm_srli_epi64::<32>(both));
        [_mm_cvtsi128_si32(both), _mm_extract_epi32::<2>(both)]
    }
}
