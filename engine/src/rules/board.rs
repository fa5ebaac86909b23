//! The discs as the side to move sees them.

use super::{Move, Square, SquareSet, Symmetry};
use crate::simd::{Kernel, Portable};

/// The mover's discs and the opponent's, with no colours: all that a search needs.
///
/// Boards are ordered by the mover's bits, then the opponent's.
///
/// ```
/// use outflank_engine::Board;
///
/// let after = Board::START.play("f5".parse().unwrap()).unwrap();
/// assert_eq!((after.mover().len(), after.opponent().len()), (1, 4));
/// assert_eq!(after.moves().len(), 3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    pub(crate) mover: u64,
    pub(crate) opponent: u64,
}

impl Board {
    /// The standard start: the mover on d5 and e4, the opponent on d4 and e5.
    pub const START: Self = Self { mover: 1 << 35 | 1 << 28, opponent: 1 << 27 | 1 << 36 };

    /// The board with these discs, unless a square is in both sets.
    pub const fn new(mover: SquareSet, opponent: SquareSet) -> Option<Self> {
        if mover.0 & opponent.0 != 0 {
            return None;
        }
        Some(Self { mover: mover.0, opponent: opponent.0 })
    }

    /// The discs of the side to move.
    pub const fn mover(self) -> SquareSet {
        SquareSet(self.mover)
    }

    /// The discs of the other side.
    pub const fn opponent(self) -> SquareSet {
        SquareSet(self.opponent)
    }

    /// The squares with no disc.
    #[inline(always)]
    pub const fn empty_squares(self) -> SquareSet {
        SquareSet(!(self.mover | self.opponent))
    }

    /// How many squares have no disc.
    #[inline(always)]
    pub const fn empties(self) -> u32 {
        self.empty_squares().0.count_ones()
    }

    /// The squares where the mover can place a disc.
    pub fn moves(self) -> SquareSet {
        SquareSet(Portable.moves(self))
    }

    /// The discs that a disc on `square` would turn: none if the move is illegal.
    pub fn flips(self, square: Square) -> SquareSet {
        if !self.empty_squares().contains(square) {
            return SquareSet(0);
        }
        SquareSet(Portable.flips(self, square))
    }

    /// The board after `turn`, as the next mover sees it, or `None` if `turn` is illegal.
    #[inline(always)]
    pub fn play(self, turn: Move) -> Option<Self> {
        match turn {
            Move::Pass => self.must_pass().then(|| self.swapped()),
            Move::Place(square) => {
                let flips = self.flips(square);
                (!flips.is_empty()).then(|| self.after(square, flips.0))
            }
        }
    }

    /// The same discs with the other side to move.
    #[inline(always)]
    pub const fn swapped(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    /// Whether the mover has no move although the game goes on.
    pub fn must_pass(self) -> bool {
        self.moves().is_empty() && !self.swapped().moves().is_empty()
    }

    /// Whether neither side can move.
    pub fn is_over(self) -> bool {
        self.moves().is_empty() && self.swapped().moves().is_empty()
    }

    /// The mover's disc margin if the game ended here, with empty squares going to the winner.
    #[inline(always)]
    pub const fn final_score(self) -> i32 {
        let margin = self.mover.count_ones() as i32 - self.opponent.count_ones() as i32;
        margin + margin.signum() * self.empties() as i32
    }

    /// The board rotated or reflected.
    #[inline]
    pub const fn transformed(self, symmetry: Symmetry) -> Self {
        Self {
            mover: symmetry.squares(self.mover()).0,
            opponent: symmetry.squares(self.opponent()).0,
        }
    }

    /// The least of the board's eight forms, and the symmetry that gives it.
    pub fn canonical(self) -> (Self, Symmetry) {
        let forms = Symmetry::ALL.map(|symmetry| (self.transformed(symmetry), symmetry));
        forms.into_iter().fold(forms[0], |least, form| if form.0 < least.0 { form } else { least })
    }

    /// The board after a move whose flips are already known.
    #[inline(always)]
    pub(crate) const fn after(self, square: Square, flips: u64) -> Self {
        Self { mover: self.opponent ^ flips, opponent: self.mover ^ flips ^ square.bit() }
    }

    /// A hash whose high bits are well mixed.
    #[inline(always)]
    pub(crate) const fn hash_code(self) -> u64 {
        #[inline(always)]
        const fn fold(bits: u64, multiplier: u64) -> u64 {
            let high = if cfg!(target_family = "wasm") {
                // There a product of 128 bits is a slow call, so it is made from halves.
                let (a, b) = (
                    [bits as u32 as u64, bits >> 32],
                    [multiplier as u32 as u64, multiplier >> 32],
                );
                let first = a[1] * b[0] + ((a[0] * b[0]) >> 32);
                let second = a[0] * b[1] + first as u32 as u64;
                a[1] * b[1] + (first >> 32) + (second >> 32)
            } else {
                ((bits as u128 * multiplier as u128) >> 64) as u64
            };
            bits.wrapping_mul(multiplier) ^ high
        }
        fold(self.mover, 0x9e37_79b9_7f4a_7c15)
            .wrapping_add(fold(self.opponent, 0xbf58_476d_1ce4_e5b9))
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::START
    }
}
