//! The board, the hints and the review as the console draws them.

use anstyle::{Ansi256Color, Style};
use outflank_engine::{
    Analysis, Color, Explanation, Grade, Line, Move, Phase, Position, Review, Square,
};

use crate::player::Scoresheet;
use crate::wording;

/// How much of the expected play a hint shows, to fit a line.
const SHOWN_PLIES: usize = 12;

// From the fixed part of the palette, since themes change the first 16 colours, black included.
const FELT: Ansi256Color = Ansi256Color(29);
const LAST_MOVE: Ansi256Color = Ansi256Color(136);
const BLACK: Ansi256Color = Ansi256Color(16);
const WHITE: Ansi256Color = Ansi256Color(231);
const LEGAL_MOVE: Ansi256Color = Ansi256Color(226);
const EMPTY_SQUARE: Ansi256Color = Ansi256Color(22);

/// The board with the last move in brackets, the clocks and `players` (Black first) beside it, and
/// the standing below.
pub(super) fn board(sheet: &Scoresheet, players: [String; 2], in_color: bool) -> String {
    let position = sheet.position();
    let last = sheet.game().moves().iter().rev().find_map(|turn| turn.square());
    let cell = |square| {
        let bare =
            if position.board().moves().contains(square) { Cell::Legal } else { Cell::Empty };
        position.disc_at(square).map_or(bare, Cell::Disc).draw(Some(square) == last, in_color)
    };
    let side = |color: Color| {
        let left = sheet.clock(color).available().as_secs();
        let (disc, player) = (Cell::Disc(color).draw(false, in_color), &players[color as usize]);
        format!("{disc} {color} {:3}:{:02}  {player}", left / 60, left % 60)
    };
    let legend = Cell::Legal.draw(false, in_color) + " legal move";
    let margin = [side(Color::Black), side(Color::White), legend];
    let mut text = String::from("\n   a  b  c  d  e  f  g  h\n");
    for row in 0..8 {
        let cells: String = Square::all().filter(|square| square.row() == row).map(cell).collect();
        let note = margin.get(row).map_or("", String::as_str);
        text += format!("{} {cells}  {note}", row + 1).trim_end();
        text += "\n";
    }
    text + &wording::standing(position)
}

#[derive(Clone, Copy)]
enum Cell {
    Disc(Color),
    Legal,
    Empty,
}

impl Cell {
    fn draw(self, is_last_move: bool, in_color: bool) -> String {
        let (letter, glyph, ink) = match self {
            Self::Disc(Color::Black) => ('X', '●', BLACK),
            Self::Disc(Color::White) => ('O', '●', WHITE),
            Self::Legal => ('*', '*', LEGAL_MOVE),
            Self::Empty => ('.', '·', EMPTY_SQUARE),
        };
        let (open, close, ground) =
            if is_last_move { ('[', ']', LAST_MOVE) } else { (' ', ' ', FELT) };
        let (symbol, style) =
            if in_color { (glyph, ink.on(ground)) } else { (letter, Style::new()) };
        format!("{style}{open}{symbol}{close}{style:#}")
    }
}

pub(super) fn hints(position: Position, analysis: &Analysis) -> String {
    let (side, certainty) = (position.side_to_move(), wording::certainty(analysis));
    let mut text = format!("Scores in discs for {side} ({certainty}):");
    for line in &analysis.lines {
        let pv = list(line.pv.iter().copied().skip(1).take(SHOWN_PLIES));
        text += format!("\n  {} {:>7}  {pv}", line.first, line.score).trim_end();
    }
    text
}

pub(super) fn list(moves: impl Iterator<Item = Move>) -> String {
    moves.map(|turn| turn.to_string()).collect::<Vec<_>>().join(" ")
}

/// What the first move of `line` does, and how it compares with the `best` of the position.
pub(super) fn explanation(position: Position, line: &Line, best: &Analysis) -> String {
    let (side, certainty) = (position.side_to_move(), wording::certainty(best));
    let rank = match best.best_move() {
        Some(turn) if best.score > line.score => format!("{turn} scores {}", best.score),
        _ => "no move is better".to_string(),
    };
    let heading =
        format!("{} scores {} for {side} ({certainty}), and {rank}.", line.first, line.score);
    let sentences = Explanation::new(position, line).map(|facts| facts.sentences());
    sentences.iter().flatten().fold(heading, |text, sentence| text + "\n  " + sentence)
}

/// The mistakes, the deciding move and the totals.
pub(super) fn review(review: &Review) -> String {
    let mistakes = review.moves().iter().filter(|reviewed| reviewed.grade() >= Grade::Inaccuracy);
    let mut lines: Vec<String> =
        mistakes.map(|mistake| format!("{:>2}  {mistake}", mistake.grade().mark())).collect();
    let advice = match lines.is_empty() {
        true => "No move lost 2 discs or more.",
        false => "To try a move again, type goto and its number.",
    };
    lines.extend(review.deciding_move().map(|deciding| format!("Decided at move {deciding}.")));
    for side in [Color::Black, Color::White] {
        let part =
            |phase: Phase| format!("{} {}", phase.name(), review.losses(side, Some(phase)).discs);
        let (whole, parts) = (review.losses(side, None).discs, Phase::ALL.map(part).join(", "));
        lines.push(format!("Discs lost by {side}: {whole} ({parts})."));
    }
    lines.join("\n") + "\n" + advice
}
