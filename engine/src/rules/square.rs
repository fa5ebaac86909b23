//! Squares and moves.

use std::fmt;
use std::str::FromStr;

use derive_more::{Display, From};

use super::SquareSet;

/// One of the 64 squares. a1 is top left and has index 0; h1 is 7 and h8 is 63.
///
/// ```
/// use outflank_engine::Square;
///
/// let square: Square = "F5".parse().unwrap();
/// assert_eq!((square.index(), square.to_string()), (37, "f5".to_string()));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Debug)]
#[debug("{self}")]
pub struct Square(u8);

impl Square {
    /// The square with this index, if it is below 64.
    pub const fn new(index: usize) -> Option<Self> {
        if index < 64 { Some(Self(index as u8)) } else { None }
    }

    /// The square in this column and row, both counted from 0.
    pub const fn at(column: usize, row: usize) -> Option<Self> {
        if column < 8 && row < 8 { Self::new(row * 8 + column) } else { None }
    }

    /// Every square, from a1 to h8.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        SquareSet(u64::MAX).into_iter()
    }

    /// The index, 0 to 63.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask shows the compiler that tables of 64 need no bounds check.
        (self.0 & 63) as usize
    }

    /// The column, 0 for a.
    pub const fn column(self) -> usize {
        self.index() % 8
    }

    /// The row, 0 for row 1.
    pub const fn row(self) -> usize {
        self.index() / 8
    }

    #[inline(always)]
    pub(crate) const fn bit(self) -> u64 {
        1 << self.index()
    }

    /// The sixteen squares of its quarter of the board.
    #[inline(always)]
    pub(crate) const fn quadrant(self) -> u64 {
        0x0f0f_0f0f << (self.index() & 0b100_100)
    }

    /// The first square of a bitboard that is not empty.
    #[inline(always)]
    pub(crate) const fn first_of(bits: u64) -> Self {
        Self(bits.trailing_zeros() as u8)
    }

    /// The square named by the low six bits.
    #[inline(always)]
    pub(crate) const fn from_low_bits(bits: u32) -> Self {
        Self((bits & 63) as u8)
    }
}

impl From<Square> for usize {
    fn from(square: Square) -> Self {
        square.index()
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column = char::from(b'a' + self.column() as u8);
        f.pad(&format!("{column}{}", self.row() + 1))
    }
}

impl FromStr for Square {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let square = match *text.as_bytes() {
            [column, row] => Self::at(
                usize::from(column.to_ascii_lowercase().wrapping_sub(b'a')),
                usize::from(row.wrapping_sub(b'1')),
            ),
            _ => None,
        };
        square.ok_or_else(|| ParseMoveError(text.chars().take(20).collect()))
    }
}

/// Text that names no square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a square from a1 to h8")]
pub struct ParseMoveError(String);

/// A turn: a disc placed, or a forced pass. As text, a square or `pass`, in either case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, From, Display)]
pub enum Move {
    /// Place a disc.
    #[from]
    Place(Square),
    /// Pass, which is legal only with no disc to place.
    // As an argument, so that a width pads it.
    #[display("{}", "pass")]
    Pass,
}

impl Move {
    /// The square played, unless this is a pass.
    pub const fn square(self) -> Option<Square> {
        match self {
            Self::Place(square) => Some(square),
            Self::Pass => None,
        }
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("pass") {
            return Ok(Self::Pass);
        }
        text.parse().map(Self::Place)
    }
}
