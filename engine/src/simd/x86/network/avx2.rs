//! A row as two 256-bit vectors.

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::eval::{HIDDEN, Head, INPUT_SHIFT, WIDTH};
use crate::simd::Avx2;

type Pair = [__m256i; 2];

#[inline(always)]
fn input_bytes(_: Avx2, sum: __m256i) -> __m256i {
    // SAFETY: the token proves AVX2.
    unsafe {
        let scaled = _mm256_srai_epi16::<INPUT_SHIFT>(sum);
        let size = _mm256_min_epi16(_mm256_abs_epi16(scaled), _mm256_set1_epi16(127));
        _mm256_blendv_epi8(size, _mm256_slli_epi16::<8>(size), _mm256_srai_epi16::<15>(sum))
    }
}

#[inline(always)]
pub fn head(avx2: Avx2, head: &Head, sum: Pair) -> i32 {
    let inputs = [input_bytes(avx2, sum[0]), input_bytes(avx2, sum[1])];
    // SAFETY: the token proves AVX2, and each transmute is between 64 bytes of plain integers.
    unsafe {
        // Broadcasting from memory is free; left to itself the compiler shuffles registers.
        let inputs = transmute::<Pair, [i32; WIDTH / 2]>(inputs);
        let inputs = std::hint::black_box(&inputs);
        let mut units = transmute::<[i32; HIDDEN], Pair>(head.hidden_bias);
        for (&four_inputs, &weights) in inputs.iter().zip(&head.hidden) {
            let weights = transmute::<[[i8; 4]; HIDDEN], Pair>(weights);
            for half in 0..2 {
                let products = _mm256_maddubs_epi16(_mm256_set1_epi32(four_inputs), weights[half]);
                let products = _mm256_madd_epi16(products, _mm256_set1_epi16(1));
                units[half] = _mm256_add_epi32(units[half], products);
            }
        }

        let output = transmute::<[i32; HIDDEN], Pair>(head.output);
        let linear = transmute::<[i16; WIDTH], Pair>(head.linear);
        let mut total = _mm256_setzero_si256();
        for half in 0..2 {
            let active = _mm256_max_epi32(units[half], _mm256_setzero_si256());
            total = _mm256_add_epi32(total, _mm256_madd_epi16(sum[half], linear[half]));
            total = _mm256_add_epi32(total, _mm256_mullo_epi32(active, output[half]));
        }
        let total =
            _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256::<1>(total));
        let total = _mm_add_epi32(total, _mm_unpackhi_epi64(total, total));
        _mm_cvtsi128_si32(_mm_add_epi32(total, _mm_shuffle_epi32::<1>(total)))
    }
}
