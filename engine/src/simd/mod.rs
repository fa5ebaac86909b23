//! Bitboard and network kernels for each instruction set, chosen at run time.
//!
//! Hot code is generic over a [`Kernel`] token, so the whole search is compiled once per
//! instruction set and never names one. Only feature detection can make a SIMD token, which is
//! what makes its methods safe.

#![allow(unsafe_code)]

mod bitboards;
mod dispatch;
mod layers;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
mod rays;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use bitboards::{Bitboards, moves_in_lanes};
pub(crate) use dispatch::{dispatch, with_kernel};
pub use layers::{HIDDEN, Head, Row, WIDTH};
#[cfg(feature = "tuning")]
pub use layers::{UNIT_SHIFT, activation, pooled_place};
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub(crate) use neon::Neon;
pub(crate) use portable::Portable;
pub(crate) use rays::lines_through;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub(crate) use wasm::Simd128;
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::{Avx2, Avx512};

use crate::indexer::Indexer;
use crate::{Board, Square};

/// The operations that are worth writing once per instruction set.
///
/// Methods are always inlined, so that they compile with the features of the enclosing
/// [`dispatch!`] function.
pub(crate) trait Kernel: Copy + Send + Sync + sealed::Sealed + 'static {
    /// The processor features that holding this token proves.
    const FEATURES: Features;

    /// The mover's legal moves.
    fn moves(self, board: Board) -> u64;

    /// The mover's legal moves, then the opponent's.
    #[inline(always)]
    fn both_moves(self, board: Board) -> [u64; 2] {
        [self.moves(board), self.moves(board.swapped())]
    }

    /// The discs turned by a move on the empty `square`: none if it is illegal.
    fn flips(self, board: Board, square: Square) -> u64;

    /// As many bitboards as fit in a register.
    type Bitboards: Bitboards;

    /// Loads the first of `lanes`.
    fn bitboards(self, lanes: &[u64]) -> Self::Bitboards;

    /// The indices of the patterns, when a square of the first of the `sets` counts 1 in its
    /// digit, and one of the second counts 2.
    #[inline(always)]
    fn indices<const N: usize>(self, patterns: &Indexer<N>, sets: [u64; 2]) -> [u16; N] {
        patterns.look_up(sets)
    }

    /// A sum of network rows, held in registers.
    type Sum: Copy;

    fn load(self, row: &Row) -> Self::Sum;

    /// Adds lane by lane, and saturates.
    fn add(self, a: Self::Sum, b: Self::Sum) -> Self::Sum;

    /// The same with a row that is still in memory.
    #[inline(always)]
    fn add_row(self, sum: Self::Sum, row: &Row) -> Self::Sum {
        self.add(sum, self.load(row))
    }

    /// The first half of the lanes of `a`, and the second half of `b`.
    fn join(self, a: Self::Sum, b: Self::Sum) -> Self::Sum;

    /// The two weighted totals of `head`, without their biases. Its input is half the sum of each
    /// lane's [`activation`](layers::activation) in the four `neighbourhoods`, rounded up.
    fn head(self, head: &Head, neighbourhoods: [Self::Sum; 4]) -> [i32; 2];

    /// The board after a legal move.
    #[inline(always)]
    fn play(self, board: Board, square: Square) -> Board {
        board.after(square, self.flips(board, square))
    }
}

mod sealed {
    /// Keeps other modules from making a kernel that claims features it has not detected.
    pub trait Sealed {}
}

/// A kernel token of any type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AnyKernel {
    Portable(Portable),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon(Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(Simd128),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

/// An instruction set that this processor can run. All of them give the same results.
///
/// ```
/// use outflank_engine::InstructionSet;
///
/// assert_eq!(InstructionSet::available()[0].name(), "portable");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}", self.name())]
pub struct InstructionSet(pub(crate) AnyKernel);

impl InstructionSet {
    /// Those that this processor can run, slowest first.
    pub fn available() -> Vec<Self> {
        let kernels = [
            Some(AnyKernel::Portable(Portable)),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(AnyKernel::Neon(Neon)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(AnyKernel::Simd128(Simd128)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(AnyKernel::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(AnyKernel::Avx512),
        ];
        kernels.into_iter().flatten().map(Self).collect()
    }

    /// The fastest that this processor can run.
    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self(AnyKernel::Portable(Portable)))
    }

    /// The available set with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::available().into_iter().find(|set| set.name().eq_ignore_ascii_case(name))
    }

    /// `portable`, `neon`, `simd128`, `avx2` or `avx512`.
    pub fn name(self) -> &'static str {
        match self.0 {
            AnyKernel::Portable(_) => "portable",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            AnyKernel::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            AnyKernel::Simd128(_) => "simd128",
            #[cfg(target_arch = "x86_64")]
            AnyKernel::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            AnyKernel::Avx512(_) => "avx512",
        }
    }
}

/// Which of its entry points a [`dispatch!`] function may use.
pub(crate) enum Features {
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}
