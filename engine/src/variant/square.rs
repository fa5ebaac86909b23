//! Squares and moves on the 10x10 grid.

use std::fmt;
use std::str::FromStr;

use super::shape::{MAX_SIZE, ROW_BITS};

/// A square from a1, top left, to j10. Not every board has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Debug)]
#[debug("{self}")]
pub struct Square(u8);

impl Square {
    /// The square in this column and row, both counted from 0.
    pub const fn at(column: usize, row: usize) -> Option<Self> {
        if column >= MAX_SIZE || row >= MAX_SIZE {
            return None;
        }
        Some(Self((row * ROW_BITS + column) as u8))
    }

    const fn column(self) -> usize {
        self.0 as usize % ROW_BITS
    }

    const fn row(self) -> usize {
        self.0 as usize / ROW_BITS
    }

    pub(super) const fn bit(self) -> u128 {
        1 << self.0
    }

    /// The members of a set, row by row.
    pub(super) fn each_of(mut bits: u128) -> impl ExactSizeIterator<Item = Self> {
        (0..bits.count_ones()).map(move |_| {
            let first = Self(bits.trailing_zeros() as u8);
            bits &= bits - 1;
            first
        })
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.column() as u8), self.row() + 1))
    }
}

/// A turn. As text, a square or `pass`, in either case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
pub enum Move {
    /// Place a disc.
    Place(Square),
    /// Pass, which is legal only with no disc to place.
    // As an argument, so that a width pads it.
    #[display("{}", "pass")]
    Pass,
}

impl Move {
    /// The same move on the standard board, if that has its square.
    pub fn othello(self) -> Option<crate::Move> {
        let Self::Place(square) = self else { return Some(crate::Move::Pass) };
        crate::Square::at(square.column(), square.row()).map(crate::Move::Place)
    }
}

impl From<crate::Move> for Move {
    fn from(turn: crate::Move) -> Self {
        let square = turn.square().and_then(|square| Square::at(square.column(), square.row()));
        square.map_or(Self::Pass, Self::Place)
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let column = |letter: u8| usize::from(letter.to_ascii_lowercase().wrapping_sub(b'a'));
        let square = match *text.as_bytes() {
            [letter, digit @ b'1'..=b'9'] => Square::at(column(letter), usize::from(digit - b'1')),
            [letter, b'1', b'0'] => Square::at(column(letter), 9),
            _ if text.eq_ignore_ascii_case("pass") => return Ok(Self::Pass),
            _ => None,
        };
        square.map(Self::Place).ok_or_else(|| ParseMoveError(text.chars().take(20).collect()))
    }
}

/// Text that names no square of the grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a square from a1 to j10")]
pub struct ParseMoveError(String);
