//! A board with its rules and colours.

use std::fmt;

use super::board::Board;
use super::shape::ROW_BITS;
use super::{Move, Square, Variant};
use crate::{Color, SquareSet};

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// Neither side can move.
    #[error("the game is over")]
    GameOver,
    /// A pass by a side that has a move.
    #[error("{0} has a move and cannot pass")]
    NeedlessPass(Color),
    /// This board has no such square.
    #[error("{0} is not on the board")]
    OffBoard(Square),
    /// The square already has a disc.
    #[error("{0} is occupied")]
    Occupied(Square),
    /// One of the first four moves is outside the centre.
    #[error("{0} is outside the centre, which is filled first")]
    OutsideCentre(Square),
    /// This side has placed all its discs.
    #[error("{0} has no discs left")]
    NoDiscs(Color),
    /// A disc of this colour on this square outflanks nothing.
    #[error("{1} flips no disc for {0}")]
    NoFlips(Color, Square),
}

/// The rules, the discs on the board and in hand, and the side to move.
///
/// It displays as the grid row by row, in `X` (Black), `O`, `-` and `#` for a missing square, then
/// a space and the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) board: Board,
    side_to_move: Color,
}

impl Position {
    pub(super) fn empty(variant: Variant) -> Self {
        Self { board: Board::new(variant, 0, 0), side_to_move: Color::Black }
    }

    /// The rules that it is played under.
    pub const fn variant(self) -> Variant {
        self.board.variant
    }

    /// The same position in the standard game's type, if its rules are Othello's.
    pub fn othello(self) -> Option<crate::Position> {
        let gather = |bits: u128| {
            let rows = std::array::from_fn(|row| (bits >> (row * ROW_BITS)) as u8);
            SquareSet::from_bits(u64::from_le_bytes(rows))
        };
        let board = Some(self.board).filter(|board| board.variant == Variant::Othello)?;
        let board = crate::Board::new(gather(board.mover), gather(board.opponent))?;
        Some(crate::Position::from_board(board, self.side_to_move))
    }

    /// Whose turn it is, even if that side must pass.
    pub const fn side_to_move(self) -> Color {
        self.side_to_move
    }

    /// The colour of the disc on `square`.
    pub fn disc_at(self, square: Square) -> Option<Color> {
        let has_disc = |&color: &Color| self.seen_by(color).mover & square.bit() != 0;
        [Color::Black, Color::White].into_iter().find(has_disc)
    }

    /// How many discs on the board show `color`.
    pub fn count(self, color: Color) -> u32 {
        self.seen_by(color).mover.count_ones()
    }

    /// How many more discs `color` may place, or `None` if they never run out.
    pub fn discs_left(self, color: Color) -> Option<u32> {
        self.variant().has_old_rules().then(|| self.seen_by(color).supply[0].into())
    }

    /// How many squares have no disc.
    pub fn empties(self) -> u32 {
        self.board.empties()
    }

    /// The squares where the mover can place a disc, row by row.
    pub fn moves(self) -> impl ExactSizeIterator<Item = Square> {
        Square::each_of(self.board.moves())
    }

    /// Whether the mover has no move although the game goes on.
    pub fn must_pass(self) -> bool {
        self.board.moves() == 0 && !self.is_over()
    }

    /// Whether neither side can move.
    pub fn is_over(self) -> bool {
        self.board.is_over()
    }

    /// The margin of `color` if the game ended here, with empty squares going to the winner.
    pub fn final_score(self, color: Color) -> i32 {
        self.seen_by(color).final_score()
    }

    /// The position after `turn`.
    pub fn play(self, turn: Move) -> Result<Self, IllegalMove> {
        let board = match turn {
            Move::Place(at) if self.board.moves() & at.bit() != 0 => self.board.after(at),
            Move::Pass if self.must_pass() => self.board.swapped(),
            _ => return Err(self.objection(turn)),
        };
        Ok(Self { board, side_to_move: self.side_to_move.other() })
    }

    /// The position after the pass if one is forced, and otherwise this one.
    pub fn after_forced_pass(self) -> Self {
        self.play(Move::Pass).unwrap_or(self)
    }

    fn seen_by(self, color: Color) -> Board {
        if color == self.side_to_move { self.board } else { self.board.swapped() }
    }

    fn objection(self, turn: Move) -> IllegalMove {
        match turn {
            _ if self.is_over() => IllegalMove::GameOver,
            Move::Pass => IllegalMove::NeedlessPass(self.side_to_move),
            Move::Place(at) if !self.variant().has(at) => IllegalMove::OffBoard(at),
            Move::Place(at) if self.disc_at(at).is_some() => IllegalMove::Occupied(at),
            Move::Place(at) if self.board.open_centre() != 0 => IllegalMove::OutsideCentre(at),
            _ if self.board.supply[0] == 0 => IllegalMove::NoDiscs(self.side_to_move),
            Move::Place(at) => IllegalMove::NoFlips(self.side_to_move, at),
        }
    }
}

impl From<crate::Position> for Position {
    fn from(position: crate::Position) -> Self {
        let spread = |squares: SquareSet| {
            let rows = squares.bits().to_be_bytes().into_iter();
            rows.fold(0, |bits, row| bits << ROW_BITS | u128::from(row))
        };
        let (mover, opponent) = (position.board().mover(), position.board().opponent());
        let board = Board::new(Variant::Othello, spread(mover), spread(opponent));
        Self { board, side_to_move: position.side_to_move() }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid = (0..self.variant().size()).flat_map(|row| self.variant().row(row));
        let symbol = |square| self.disc_at(square).map_or('-', Color::symbol);
        let grid: String = grid.map(|square| square.map_or('#', symbol)).collect();
        write!(f, "{grid} {}", self.side_to_move.symbol())
    }
}
