//! The symbols on a board, some of which take their meaning from the others.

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

impl Layout {
    /// The side to move is the board's own, or else the one `stated`, or else the one whose moves
    /// are marked, or else Black.
    pub(crate) fn position(&self, stated: Option<Color>) -> Result<Position, ParseError> {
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
        let zero = self.color_of_zero(black, white)?;
        *if zero == Color::Black { &mut black } else { &mut white } |= zeros;
        let position = |side| Position::new(black, white, side).expect("one colour a square");
        let own = self.side.map(|side| match side {
            Cell::Disc(color) => color,
            Cell::Zero => zero,
            _ => Color::Black,
        });
        let marked = || {
            let shown = if marks.is_empty() && !dashes.is_empty() { dots } else { marks };
            let has_them = |&side: &Color| position(side).board().moves() == shown;
            [Color::Black, Color::White].into_iter().find(has_them).filter(|_| !shown.is_empty())
        };
        let side = own.or(stated).or_else(marked).unwrap_or(Color::Black);
        match marks.into_iter().find(|&mark| !position(side).board().moves().contains(mark)) {
            None => Ok(position(side)),
            Some(_) if black.is_empty() || white.is_empty() => Err(ParseError::new(
                "every disc has the same symbol, so the sides cannot be told apart",
            )),
            Some(mark) => Err(ParseError::new(format!(
                "{mark} is marked as a legal move, but {side} cannot play there: \
                 write X for Black, O for White and - for an empty square"
            ))),
        }
    }

    /// Whether `text` has as many ones as a side has discs, if it is 64 bits that cannot be a
    /// board of the same kind. The FFO's `.pos` files end with two such lines.
    pub(crate) fn agrees_with_bits(&self, text: &str) -> Option<bool> {
        let is_bits = text.len() == 64 && text.bytes().all(|byte| matches!(byte, b'0' | b'1'));
        let position =
            (is_bits && !self.cells.contains(&Cell::Zero)).then(|| self.position(None))?;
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
            let reason = "0 could be Black or White on this board: write X for Black, O for White";
            return Err(ParseError::new(reason));
        }
        Ok(if has_black { Color::White } else { Color::Black })
    }
}
