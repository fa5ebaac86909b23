//! A row as one 512-bit vector.

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::eval::{HIDDEN, Head, INPUT_SHIFT, WIDTH};
use crate::simd::Avx512;

#[inline(always)]
pub fn head(_: Avx512, head: &Head, sum: __m512i) -> i32 {
    // SAFETY: the token proves AVX-512 with VNNI, and each transmute is between 64 bytes of plain
    // integers.
    unsafe {
        let scaled = _mm512_srai_epi16::<{ INPUT_SHIFT as u32 }>(sum);
        let size = _mm512_min_epi16(_mm512_abs_epi16(scaled), _mm512_set1_epi16(127));
        let inputs = _mm512_mask_slli_epi16::<8>(size, _mm512_movepi16_mask(sum), size);
        // Broadcasting from memory is free; left to itself the compiler shuffles registers.
        let inputs = transmute::<__m512i, [i32; WIDTH / 2]>(inputs);
        let inputs = std::hint::black_box(&inputs);

        // Four independent chains hide the latency of the dot product.
        let mut chains = [_mm512_setzero_si512(); 4];
        chains[0] = transmute::<[i32; HIDDEN], __m512i>(head.hidden_bias);
        for (pair, (&four_inputs, &weights)) in inputs.iter().zip(&head.hidden).enumerate() {
            let weights = transmute::<[[i8; 4]; HIDDEN], __m512i>(weights);
            chains[pair % 4] =
                _mm512_dpbusd_epi32(chains[pair % 4], _mm512_set1_epi32(four_inputs), weights);
        }
        let units = _mm512_add_epi32(
            _mm512_add_epi32(chains[0], chains[1]),
            _mm512_add_epi32(chains[2], chains[3]),
        );

        let active = _mm512_max_epi32(units, _mm512_setzero_si512());
        let hidden = _mm512_mullo_epi32(active, transmute::<[i32; HIDDEN], __m512i>(head.output));
        let linear = _mm512_madd_epi16(sum, transmute::<[i16; WIDTH], __m512i>(head.linear));
        _mm512_reduce_add_epi32(_mm512_add_epi32(hidden, linear))
    }
}
