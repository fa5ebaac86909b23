//! Several bitboards side by side, so that one pass of bit logic serves several boards.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

use super::rays::INNER;

/// One bitboard in each lane of a vector. A plain `u64` is the vector of one lane.
pub(crate) trait Bitboards:
    Copy
    + BitAnd<Output = Self>
    + BitAnd<u64, Output = Self>
    + BitOr<Output = Self>
    + BitOr<u64, Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const LANES: usize;

    fn wrapping_add(self, other: Self) -> Self;

    fn equals(self, other: Self) -> bool;

    /// Writes the lanes to the start of `slots`.
    fn store(self, slots: &mut [u64]);
}

impl Bitboards for u64 {
    const LANES: usize = 1;

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self == other
    }

    #[inline(always)]
    fn store(self, slots: &mut [u64]) {
        slots[0] = self;
    }
}

/// The legal moves in each lane: a parallel-prefix fill from the mover's discs across runs of the
/// opponent's.
#[inline(always)]
pub(crate) fn moves_in_lanes<B: Bitboards>(mover: B, opponent: B) -> B {
    let inner = opponent & INNER[0];
    let row = beyond_rows(mover, opponent);
    let [up, down] = beyond_runs(mover, opponent, 8);
    let [up_left, down_right] = beyond_runs(mover, inner, 7);
    let [up_right, down_left] = beyond_runs(mover, inner, 9);
    (row | up | down | up_left | down_right | up_right | down_left) & !(mover | opponent)
}

/// The squares that end a run along a row, either way, among others that are not empty.
#[inline(always)]
pub(super) fn beyond_rows<B: Bitboards>(mover: B, opponent: B) -> B {
    let inner = opponent & INNER[0];
    // Rightward, a carry does the fill.
    inner.wrapping_add(inner & (mover << 1)) | beyond_runs(mover, inner, 1)[1]
}

/// The squares one `step` beyond the runs of `inner` that start at a `mover`'s disc: up, then down.
#[inline(always)]
pub(super) fn beyond_runs<B: Bitboards>(mover: B, inner: B, step: u32) -> [B; 2] {
    let pairs = inner & (inner << step);
    let mut up = inner & (mover << step);
    up = up | inner & (up << step);
    up = up | pairs & (up << (2 * step));
    up = up | pairs & (up << (2 * step));

    let pairs = pairs >> step;
    let mut down = inner & (mover >> step);
    down = down | inner & (down >> step);
    down = down | pairs & (down >> (2 * step));
    down = down | pairs & (down >> (2 * step));
    [up << step, down >> step]
}

/// Defines a [`Bitboards`] from an instruction set's operations. Only that set's kernel may make
/// one, so that holding it proves the instructions.
#[allow(unused_macros, reason = "some processors have no vector kernel")]
macro_rules! vector_of_bitboards {
    ($name:ident($vector:ty; $lanes:literal), $and:ident, $or:ident, $xor:ident, $add:ident, $shl:ident, $shr:ident) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $name($vector);

        impl $name {
            #[inline(always)]
            fn new(lanes: &[u64]) -> Self {
                let lanes = *lanes.first_chunk().expect("a bitboard for each lane");
                // SAFETY: both types are plain integers, of the same total size.
                Self(unsafe { std::mem::transmute::<[u64; $lanes], $vector>(lanes) })
            }

            #[inline(always)]
            fn lanes(self) -> [u64; $lanes] {
                // SAFETY: as above.
                unsafe { std::mem::transmute::<$vector, [u64; $lanes]>(self.0) }
            }
        }

        vector_of_bitboards!(@operator $name, BitAnd<Self>, bitand, $and, |other| other);
        vector_of_bitboards!(@operator $name, BitOr<Self>, bitor, $or, |other| other);
        vector_of_bitboards!(@operator $name, BitAnd<u64>, bitand, $and, |bits| Self::new(&[bits; $lanes]));
        vector_of_bitboards!(@operator $name, BitOr<u64>, bitor, $or, |bits| Self::new(&[bits; $lanes]));
        vector_of_bitboards!(@operator $name, Shl<u32>, shl, $shl, |by| Self::new(&[by.into(); $lanes]));
        vector_of_bitboards!(@operator $name, Shr<u32>, shr, $shr, |by| Self::new(&[by.into(); $lanes]));

        impl std::ops::Not for $name {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                // SAFETY: `self` proves the instructions.
                Self(unsafe { $xor(self.0, Self::new(&[u64::MAX; $lanes]).0) })
            }
        }

        impl $crate::simd::Bitboards for $name {
            const LANES: usize = $lanes;

            #[inline(always)]
            fn wrapping_add(self, other: Self) -> Self {
                // SAFETY: `self` proves the instructions.
                Self(unsafe { $add(self.0, other.0) })
            }

            #[inline(always)]
            fn equals(self, other: Self) -> bool {
                // SAFETY: `self` proves the instructions.
                let differences = Self(unsafe { $xor(self.0, other.0) }).lanes();
                differences.iter().fold(0, |all, lane| all | lane) == 0
            }

            #[inline(always)]
            fn store(self, slots: &mut [u64]) {
                slots[..$lanes].copy_from_slice(&self.lanes());
            }
        }
    };
    (@operator $name:ident, $trait:ident<$operand:ty>, $method:ident, $instruction:ident, |$value:ident| $in_lanes:expr) => {
        impl std::ops::$trait<$operand> for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $value: $operand) -> Self {
                let other: Self = $in_lanes;
                // SAFETY: `self` proves the instructions.
                Self(unsafe { $instruction(self.0, other.0) })
            }
        }
    };
}

#[allow(unused_imports, reason = "some processors have no vector kernel")]
pub(super) use vector_of_bitboards;
