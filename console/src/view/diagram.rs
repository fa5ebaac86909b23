//! The board as the console draws it.

use std::fmt;

use anstyle::{Ansi256Color, Style};
use outflank_engine::variant::{Move, Position, Square};
use outflank_engine::{Color, Line};
use outflank_player::text;

use crate::Sheet;

// From the fixed part of the palette, since themes change the first 16 colours, black included.
const FELT: Ansi256Color = Ansi256Color(29);
const LAST_MOVE: Ansi256Color = Ansi256Color(136);
const BLACK: Ansi256Color = Ansi256Color(16);
const WHITE: Ansi256Color = Ansi256Color(231);
const LEGAL_MOVE: Ansi256Color = Ansi256Color(226);
const EMPTY_SQUARE: Ansi256Color = Ansi256Color(22);

/// A board with the last move in brackets, a legend beside it and the standing below.
#[derive(Clone)]
pub(crate) struct Diagram<'a> {
    pub position: Position,
    pub last_move: Option<Move>,
    /// What follows Black's and White's names in the legend.
    pub captions: [String; 2],
    /// Moves to draw as their scores.
    pub scores: &'a [Line<Move>],
    pub in_color: bool,
}

impl Diagram<'_> {
    pub fn new(sheet: &Sheet, in_color: bool) -> Self {
        let last_move = sheet.played().iter().copied().rfind(|&turn| turn != Move::Pass);
        let (position, captions) = (sheet.position(), Default::default());
        Self { position, last_move, captions, scores: &[], in_color }
    }

    fn square(&self, square: Square) -> String {
        let turn = Move::Place(square);
        let scored = self.scores.iter().find(|line| line.first == turn);
        let cell = match (self.position.disc_at(square), scored) {
            (Some(color), _) => Cell::Disc(color),
            (None, Some(line)) => Cell::Scored(line.score.rounded()),
            (None, None) if self.position.play(turn).is_ok() => Cell::Legal,
            (None, None) => Cell::Empty,
        };
        cell.draw(self.last_move == Some(turn), self.in_color)
    }

    fn legend(&self) -> [String; 4] {
        let side = |color: Color| {
            let disc = Cell::Disc(color).draw(false, self.in_color);
            format!("{disc} {color} {}", self.captions[color as usize])
        };
        let hands = match [Color::Black, Color::White].map(|it| self.position.discs_left(it)) {
            [Some(black), Some(white)] => format!(" Discs left: Black {black}, White {white}"),
            _ => String::new(),
        };
        let legal = Cell::Legal.draw(false, self.in_color) + " legal move";
        [side(Color::Black), side(Color::White), legal, hands]
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (variant, legend) = (self.position.variant(), self.legend());
        let width = variant.size().to_string().len();
        let letters: String = ('a'..).take(variant.size()).map(|it| format!("  {it}")).collect();
        writeln!(f, "\n{:width$}{letters}", "")?;
        for row in 0..variant.size() {
            let cells = variant.row(row).map(|at| at.map_or("   ".into(), |at| self.square(at)));
            let note = legend.get(row).map_or("", String::as_str);
            let text = format!("{:width$} {}  {note}", row + 1, cells.collect::<String>());
            writeln!(f, "{}", text.trim_end())?;
        }
        f.write_str(&text::standing(self.position))
    }
}

#[derive(Clone, Copy)]
enum Cell {
    Disc(Color),
    Legal,
    /// A legal move with its score in whole discs.
    Scored(i32),
    Empty,
}

impl Cell {
    /// Three characters. The sides differ in shape too, since a copied board loses its colours.
    fn draw(self, is_last_move: bool, in_color: bool) -> String {
        let (open, close, ground) =
            if is_last_move { ('[', ']', LAST_MOVE) } else { (' ', ' ', FELT) };
        let symbol =
            |letter, glyph| format!("{open}{}{close}", if in_color { glyph } else { letter });
        let (text, ink) = match self {
            Self::Disc(Color::Black) => (symbol('X', '●'), BLACK),
            Self::Disc(Color::White) => (symbol('O', '○'), WHITE),
            Self::Legal => (symbol('*', '*'), LEGAL_MOVE),
            Self::Scored(discs) => (format!("{discs:+3}"), LEGAL_MOVE),
            Self::Empty => (symbol('.', '·'), EMPTY_SQUARE),
        };
        let style = if in_color { ink.on(ground) } else { Style::new() };
        format!("{style}{text}{style:#}")
    }
}
