//! The AVX2 and AVX-512 kernels.

mod bitboard;
mod digits;
mod network;

use std::arch::x86_64::*;

use super::bitboards::vector_of_bitboards;
use super::{Features, Head, Kernel, Row, sealed::Sealed};
use crate::indexer::Indexer;
use crate::{Board, Square};

/// Proof that the processor has AVX2 and the bit instructions that came with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx2(());

/// Proof that the processor has AVX-512 as of Ice Lake and Zen 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx512(Avx2);

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        supported.then_some(Self(()))
    }
}

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Avx2::detect().filter(|_| supported).map(Self)
    }
}

vector_of_bitboards!(
    FourBitboards(__m256i; 4),
    _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_add_epi64,
    _mm256_sllv_epi64, _mm256_srlv_epi64
);
vector_of_bitboards!(
    EightBitboards(__m512i; 8),
    _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512, _mm512_add_epi64,
    _mm512_sllv_epi64, _mm512_srlv_epi64
);

impl Sealed for Avx2 {}
impl Sealed for Avx512 {}

impl Kernel for Avx2 {
    const FEATURES: Features = Features::Avx2;

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        bitboard::moves(self, board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> u64 {
        bitboard::flips(self, board, square)
    }

    type Bitboards = FourBitboards;

    #[inline(always)]
    fn bitboards(self, lanes: &[u64]) -> FourBitboards {
        FourBitboards::new(lanes)
    }

    type Sum = [__m256i; 2];

    #[inline(always)]
    fn load(self, row: &Row) -> Self::Sum {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { std::mem::transmute(*row) }
    }

    #[inline(always)]
    fn add(self, a: Self::Sum, b: Self::Sum) -> Self::Sum {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_adds_epi8(a[0], b[0]), _mm256_adds_epi8(a[1], b[1])] }
    }

    #[inline(always)]
    fn join(self, a: Self::Sum, b: Self::Sum) -> Self::Sum {
        [a[0], b[1]]
    }

    #[inline(always)]
    fn head(self, head: &Head, neighbourhoods: [Self::Sum; 4]) -> [i32; 2] {
        network::avx2::head(self, head, neighbourhoods)
    }
}

/// The AVX2 code gains three-input logic and twice the registers just by being compiled here.
impl Kernel for Avx512 {
    const FEATURES: Features = Features::Avx512;

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        self.0.moves(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> u64 {
        bitboard::flips_by_count(self, board, square)
    }

    type Bitboards = EightBitboards;

    #[inline(always)]
    fn bitboards(self, lanes: &[u64]) -> EightBitboards {
        EightBitboards::new(lanes)
    }

    #[inline(always)]
    fn indices<const N: usize>(self, patterns: &Indexer<N>, sets: [u64; 2]) -> [u16; N] {
        digits::indices(self, patterns, sets)
    }

    type Sum = __m512i;

    #[inline(always)]
    fn load(self, row: &Row) -> Self::Sum {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { std::mem::transmute(*row) }
    }

    #[inline(always)]
    fn add(self, a: Self::Sum, b: Self::Sum) -> Self::Sum {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_adds_epi8(a, b) }
    }

    #[inline(always)]
    fn join(self, a: Self::Sum, b: Self::Sum) -> Self::Sum {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mask_blend_epi64(0xf0, a, b) }
    }

    #[inline(always)]
    fn head(self, head: &Head, neighbourhoods: [Self::Sum; 4]) -> [i32; 2] {
        network::avx512::head(self, head, neighbourhoods)
    }
}
