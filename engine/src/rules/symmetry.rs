//! The eight rotations and reflections of the board.

use super::{Move, Square, SquareSet};

/// A rotation or reflection of the board. The default is the identity.
///
/// ```
/// use outflank_engine::{Move, Square, Symmetry};
///
/// let c4: Square = "c4".parse().unwrap();
/// for symmetry in Symmetry::ALL {
///     assert_eq!(symmetry.inverse().square(symmetry.square(c4)), c4);
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry {
    mirror_columns: bool,
    mirror_rows: bool,
    /// Applied after the mirrors.
    transpose: bool,
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] = {
        let mut all = [Self::numbered(0); 8];
        let mut number = 1;
        while number < 8 {
            all[number] = Self::numbered(number);
            number += 1;
        }
        all
    };

    const fn numbered(number: usize) -> Self {
        Self {
            mirror_columns: number & 1 != 0,
            mirror_rows: number & 2 != 0,
            transpose: number & 4 != 0,
        }
    }

    /// The symmetry that undoes this one.
    pub const fn inverse(self) -> Self {
        if !self.transpose {
            return self;
        }
        Self { mirror_columns: self.mirror_rows, mirror_rows: self.mirror_columns, transpose: true }
    }

    /// Where `square` goes.
    pub const fn square(self, square: Square) -> Square {
        Square::first_of(self.squares(SquareSet(square.bit())).0)
    }

    /// What `turn` becomes. A pass stays a pass.
    pub const fn turn(self, turn: Move) -> Move {
        match turn {
            Move::Place(square) => Move::Place(self.square(square)),
            Move::Pass => Move::Pass,
        }
    }

    /// Where `squares` go.
    #[inline]
    pub const fn squares(self, squares: SquareSet) -> SquareSet {
        let mut bits = squares.0;
        if self.mirror_columns {
            bits = bits.reverse_bits().swap_bytes();
        }
        if self.mirror_rows {
            bits = bits.swap_bytes();
        }
        if self.transpose {
            // Swap the off-diagonal quarters of each 2x2, 4x4 and 8x8 block.
            bits = swap_bits(bits, 0x00aa_00aa_00aa_00aa, 7);
            bits = swap_bits(bits, 0x0000_cccc_0000_cccc, 14);
            bits = swap_bits(bits, 0x0000_0000_f0f0_f0f0, 28);
        }
        SquareSet(bits)
    }
}

/// Swaps the bits under `mask` with those `distance` above them.
const fn swap_bits(bits: u64, mask: u64, distance: u32) -> u64 {
    let differing = (bits ^ (bits >> distance)) & mask;
    bits ^ differing ^ (differing << distance)
}
