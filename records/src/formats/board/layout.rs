//! The symbols on a board, some of which take their meaning from the others.

use itertools::Itertools;
use outflank_engine::{Color, Position, Square, SquareSet};

use crate::ParseError;

/// What a symbol on a board stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Empty,
    /// Empty, and a legal move if other empty squares have another symbol.
    Dot,
    /// A legal move.
    Legal,
    Disc(Color),
    /// Black, or a legal move if Black has another symbol.
    Star,
    /// Black to Egaroucid and White to Zebra.
    Zero,
}

impl Cell {
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        Some(match symbol.to_ascii_uppercase() {
            '-' | '_' => Self::Empty,
            '.' | '·' | '・' | '･' | '∙' => Self::Dot,
            'X' | 'B' | '●' | '⚫' | '×' => Self::Disc(Color::Black),
            'O' | 'W' | '1' | '○' | '◯' | '〇' | '⚪' => Self::Disc(Color::White),
            '*' => Self::Star,
            '0' => Self::Zero,
            _ => return None,
        })
    }

    pub(crate) fn is_empty(self) -> bool {
        matches!(self, Self::Empty | Self::Dot | Self::Legal)
    }
}

/// The 64 cells of a board, and the side to move if that is written with them.
#[derive(Clone)]
pub(crate) struct Layout {
    pub(crate) cells: Vec<Cell>,
    pub(crate) side: Option<Cell>,
}

/// The squares of a [`Layout`], once each symbol has its meaning.
struct Squares {
    black: SquareSet,
    white: SquareSet,
    /// Those that can only be legal moves.
    marks: SquareSet,
    /// Dots among dashes, which are legal moves if they are exactly those of one side.
    dots: SquareSet,
    zero: Color,
}

impl Squares {
    fn position(&self, side: Color) -> Position {
        Position::new(self.black, self.white, side).expect("one colour a square")
    }

    fn moves(&self, side: Color) -> SquareSet {
        self.position(side).board().moves()
    }
}

impl Layout {
    /// The position with `side` to move.
    pub(crate) fn position(&self, side: Color) -> Result<Position, ParseError> {
        let squares = self.squares()?;
        match squares.marks.into_iter().find(|&mark| !squares.moves(side).contains(mark)) {
            None => Ok(squares.position(side)),
            Some(mark) => Err(ParseError::new(format!(
                "{mark} is marked as a legal move, but {side} cannot play there: \
                 write X for Black, O for White and - for an empty square, or give --symbols"
            ))),
        }
    }

    /// The side to move that is written with the squares.
    pub(crate) fn own_side(&self) -> Result<Option<Color>, ParseError> {
        Ok(match self.side {
            Some(Cell::Disc(color)) => Some(color),
            Some(Cell::Zero) => Some(self.squares()?.zero),
            Some(_) => Some(Color::Black),
            None => None,
        })
    }

    /// The one side whose legal moves are those that are marked.
    pub(crate) fn marked_side(&self) -> Option<Color> {
        let squares = self.squares().ok()?;
        let marks = if squares.marks.is_empty() { squares.dots } else { squares.marks };
        let sides = Color::ALL.into_iter().filter(|_| !marks.is_empty());
        sides.filter(|&side| squares.moves(side) == marks).exactly_one().ok()
    }

    /// The side that is to move if nobody has passed.
    pub(crate) fn side_by_parity(&self) -> Color {
        let discs = self.squares().map_or(0, |it| (it.black | it.white).len());
        Color::ALL[discs % 2]
    }

    /// The only side that has a legal move, or Black once the game is over.
    pub(crate) fn only_mover(&self) -> Result<Option<Color>, ParseError> {
        let squares = self.squares()?;
        Ok(match Color::ALL.map(|side| squares.moves(side).is_empty()) {
            [false, false] => None,
            [true, false] => Some(Color::White),
            [_, true] => Some(Color::Black),
        })
    }

    /// The side to move where nothing states one. If that is in doubt, the error gives `advice`.
    pub(crate) fn usual_side(&self, advice: &str) -> Result<Color, ParseError> {
        let only_mover = self.only_mover()?;
        let black = Some(Color::Black).filter(|&black| self.side_by_parity() == black);
        black.or(only_mover).ok_or_else(|| {
            let cause = "this board states no side to move, and has an odd number of discs";
            ParseError::new(format!("{cause}: {advice}"))
        })
    }

    /// Whether its discs are 0 and 1, as Egaroucid writes them.
    pub(crate) fn has_digits(&self) -> bool {
        self.cells.contains(&Cell::Zero) && self.squares().is_ok_and(|it| it.zero == Color::Black)
    }

    fn squares(&self) -> Result<Squares, ParseError> {
        let [mut black, mut white, mut marks, mut stars, mut zeros, mut dots, mut dashes] =
            [SquareSet::from_bits(0); 7];
        for (square, cell) in Square::all().zip(&self.cells) {
            *match cell {
                Cell::Disc(Color::Black) => &mut black,
                Cell::Disc(Color::White) => &mut white,
                Cell::Legal => &mut marks,
                Cell::Star => &mut stars,
                Cell::Zero => &mut zeros,
                Cell::Dot => &mut dots,
                Cell::Empty => &mut dashes,
            } |= square.into();
        }
        *if black.is_empty() { &mut black } else { &mut marks } |= stars;
        if !zeros.is_empty() && (black | dots | dashes).is_empty() {
            return Err(super::needs_symbols());
        }
        let zero = self.color_of_zero(black, white)?;
        *if zero == Color::Black { &mut black } else { &mut white } |= zeros;
        if !marks.is_empty() && (black.is_empty() || white.is_empty()) {
            return Err(ParseError::new(
                "every disc has the same symbol, so the sides cannot be told apart: \
                 write X and O, or give --symbols",
            ));
        }
        let dots = if dashes.is_empty() { dashes } else { dots };
        Ok(Squares { black, white, marks, dots, zero })
    }

    /// Whether `text` has as many ones as a side has discs, if it is 64 bits that cannot be a
    /// board of the same kind. The FFO's `.pos` files end with two such lines.
    pub(crate) fn agrees_with_bits(&self, text: &str) -> Option<bool> {
        let is_bits = text.len() == 64 && text.bytes().all(|byte| matches!(byte, b'0' | b'1'));
        let position =
            (is_bits && !self.cells.contains(&Cell::Zero)).then(|| self.position(Color::Black))?;
        let has_as_many = |side| {
            position.as_ref().is_ok_and(|it| it.discs(side).len() == text.matches('1').count())
        };
        Some(has_as_many(Color::Black) || has_as_many(Color::White))
    }

    fn color_of_zero(&self, black: SquareSet, white: SquareSet) -> Result<Color, ParseError> {
        let (has_black, has_white) = match self.side {
            Some(Cell::Disc(side)) if (black | white).is_empty() => {
                (side == Color::Black, side == Color::White)
            }
            Some(Cell::Star) if white.is_empty() => (true, false),
            _ => (!black.is_empty(), !white.is_empty()),
        };
        let has_zero = self.cells.contains(&Cell::Zero) || self.side == Some(Cell::Zero);
        if has_zero && has_black == has_white {
            let reason =
                "0 could be Black or White on this board: write X and O, or give --symbols";
            return Err(ParseError::new(reason));
        }
        Ok(if has_black { Color::White } else { Color::Black })
    }
}
