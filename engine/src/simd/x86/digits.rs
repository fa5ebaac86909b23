//! Patterns read with a byte for each square, so that one shuffle fetches two digits of 32 of them.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Avx512;
use crate::indexer::{Indexer, PAIRS_IN_GROUP};

const PATTERNS_IN_VECTOR: usize = 32;

#[inline(always)]
fn part(_: Avx512, pairs: &[[u8; 2]], number: usize) -> __m512i {
    // SAFETY: both types are 64 bytes of plain integers.
    unsafe { transmute::<[[u8; 2]; PATTERNS_IN_VECTOR], _>(pairs.as_chunks().0[number]) }
}

#[inline(always)]
pub(super) fn indices<const N: usize>(
    avx512: Avx512,
    patterns: &Indexer<N>,
    [ones, twos]: [u64; 2],
) -> [u16; N] {
    let mut indices = [0; N];
    // SAFETY: the token proves AVX-512 with VBMI, and the transmute is between 64 bytes of plain integers.
    unsafe {
        let digits =
            _mm512_or_si512(_mm512_maskz_set1_epi8(ones, 1), _mm512_maskz_set1_epi8(twos, 2));
        for (number, slots) in indices.chunks_mut(PATTERNS_IN_VECTOR).enumerate() {
            let (mut total, mut place_value) = (_mm512_setzero_si512(), 1u16);
            for group in patterns.pairs[..patterns.pairs_used].chunks(PAIRS_IN_GROUP) {
                let mut sum = _mm512_setzero_si512();
                for pair in group {
                    let pairs =
                        _mm512_permutexvar_epi8(part(avx512, &pair.squares, number), digits);
                    let weights = part(avx512, &pair.weights, number);
                    sum = _mm512_add_epi16(sum, _mm512_maddubs_epi16(weights, pairs));
                }
                let weighted = _mm512_mullo_epi16(sum, _mm512_set1_epi16(place_value as i16));
                total = _mm512_add_epi16(total, weighted);
                place_value = place_value.wrapping_mul(patterns.group_base);
            }
            let total = transmute::<__m512i, [u16; PATTERNS_IN_VECTOR]>(total);
            slots.copy_from_slice(&total[..slots.len()]);
        }
    }
    indices
}
