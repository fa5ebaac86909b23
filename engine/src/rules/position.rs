//! A board with colours.

use std::fmt;
use std::ops::Not;
use std::str::FromStr;

use super::{Board, Move, Square, SquareSet, Symmetry};

/// A side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
pub enum Color {
    /// Moves first in a standard game.
    Black,
    /// Moves second.
    White,
}

impl Color {
    /// Both sides, Black first.
    pub const ALL: [Self; 2] = [Self::Black, Self::White];

    /// The opposite side.
    pub const fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    pub(crate) const fn symbol(self) -> char {
        match self {
            Self::Black => 'X',
            Self::White => 'O',
        }
    }

    fn of_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|color| color.symbol().eq_ignore_ascii_case(&symbol))
    }
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        self.other()
    }
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// Neither side can move.
    #[error("the game is over")]
    GameOver,
    /// The square already has a disc.
    #[error("{0} is occupied")]
    Occupied(Square),
    /// A disc of this colour on this square outflanks nothing.
    #[error("{1} flips no disc for {0}")]
    NoFlips(Color, Square),
    /// A pass by a side that has a move.
    #[error("{0} has a move and cannot pass")]
    NeedlessPass(Color),
}

/// Black's discs, White's discs and the side to move.
///
/// It displays as a board string: 64 of `X` (Black), `O` and `-`, a space, and the side to move.
/// It parses from one too, in either case and with any blanks. `outflank-records` reads other forms.
///
/// ```
/// use outflank_engine::{Color, Position};
///
/// let position = Position::START.play("f5".parse().unwrap()).unwrap();
/// assert_eq!(position.side_to_move(), Color::White);
/// assert_eq!(&position.to_string()[32..40], "---XXX--");
/// assert_eq!(position.to_string().parse(), Ok(position));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    side_to_move: Color,
}

impl Position {
    /// The standard start, Black to move.
    pub const START: Self = Self::from_board(Board::START, Color::Black);

    /// The start as some rule sheets print it: Black on d4 and e5, and to move.
    pub const MIRRORED: Self = Self::from_board(Board::START.swapped(), Color::Black);

    /// The position with these discs, unless a square is in both sets.
    pub fn new(black: SquareSet, white: SquareSet, side_to_move: Color) -> Option<Self> {
        let board = match side_to_move {
            Color::Black => Board::new(black, white),
            Color::White => Board::new(white, black),
        };
        Some(Self::from_board(board?, side_to_move))
    }

    /// The position in which the mover of `board` has this colour.
    pub const fn from_board(board: Board, side_to_move: Color) -> Self {
        Self { board, side_to_move }
    }

    /// The position with Black on the first `corners` of a1, h8, h1 and a8. `None` if that is
    /// more than four, or if White has one of them.
    pub fn with_handicap(self, corners: usize) -> Option<Self> {
        let given =
            [0, 63, 7, 56].get(..corners)?.iter().filter_map(|&at| Square::new(at)).collect();
        Self::new(self.discs(Color::Black) | given, self.discs(Color::White), self.side_to_move)
    }

    /// The discs as the side to move sees them.
    pub const fn board(self) -> Board {
        self.board
    }

    /// Whose turn it is, even if that side must pass.
    pub const fn side_to_move(self) -> Color {
        self.side_to_move
    }

    /// The discs of one side.
    pub fn discs(self, color: Color) -> SquareSet {
        if color == self.side_to_move { self.board.mover() } else { self.board.opponent() }
    }

    /// The colour of the disc on `square`.
    pub fn disc_at(self, square: Square) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.discs(color).contains(square))
    }

    /// The margin of `color` if the game ended here, with empty squares going to the winner.
    pub fn final_score(self, color: Color) -> i32 {
        let score = self.board.final_score();
        if color == self.side_to_move { score } else { -score }
    }

    /// The position after `turn`.
    #[inline(always)]
    pub fn play(self, turn: Move) -> Result<Self, IllegalMove> {
        match self.board.play(turn) {
            Some(board) => Ok(Self::from_board(board, self.side_to_move.other())),
            None => Err(self.why_illegal(turn)),
        }
    }

    #[cold]
    fn why_illegal(self, turn: Move) -> IllegalMove {
        match turn {
            _ if self.board.is_over() => IllegalMove::GameOver,
            Move::Pass => IllegalMove::NeedlessPass(self.side_to_move),
            Move::Place(square) if self.disc_at(square).is_some() => IllegalMove::Occupied(square),
            Move::Place(square) => IllegalMove::NoFlips(self.side_to_move, square),
        }
    }

    /// The position after the pass if one is forced, and otherwise this one.
    pub fn after_forced_pass(self) -> Self {
        self.play(Move::Pass).unwrap_or(self)
    }

    /// The position rotated or reflected.
    pub const fn transformed(self, symmetry: Symmetry) -> Self {
        Self::from_board(self.board.transformed(symmetry), self.side_to_move)
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::START
    }
}

impl From<Position> for Board {
    fn from(position: Position) -> Self {
        position.board
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |square| self.disc_at(square).map_or('-', Color::symbol);
        let squares: String = Square::all().map(symbol).collect();
        write!(f, "{squares} {}", self.side_to_move.symbol())
    }
}

impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let symbols = || text.chars().filter(|symbol| !symbol.is_whitespace());
        if let Some(stray) = symbols().find(|&it| it != '-' && Color::of_symbol(it).is_none()) {
            return Err(ParsePositionError::Symbol(stray));
        }
        let side_to_move = match symbols().count() {
            64 | 65 => symbols().nth(64).and_then(Color::of_symbol),
            count => return Err(ParsePositionError::Length(count)),
        };
        let side_to_move = side_to_move.ok_or(ParsePositionError::NoSide)?;
        let discs = |color| {
            let squares = Square::all().zip(symbols().map(Color::of_symbol));
            squares.filter(|&(_, disc)| disc == Some(color)).map(|(square, _)| square).collect()
        };
        let board = Board::new(discs(side_to_move), discs(!side_to_move));
        Ok(Self::from_board(board.expect("a square has one symbol"), side_to_move))
    }
}

/// Why text is not the board string of a [`Position`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParsePositionError {
    /// It has a symbol other than `X`, `O` and `-`.
    #[error("{0:?} is not X, O or -")]
    Symbol(char),
    /// It has this many symbols.
    #[error("expected 64 squares and the side to move, and found {0} symbols")]
    Length(usize),
    /// The squares are not followed by `X` or `O`.
    #[error("the side to move, X or O, must follow the 64 squares")]
    NoSide,
}
