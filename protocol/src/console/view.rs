//! The board, the hints and the review as the console draws them.

use std::fmt::Display;

use anstyle::{Ansi256Color, Style};
use outflank_engine::variant::{Move, Position};
use outflank_engine::{Analysis, Color, Grade, Line, Phase, Review};

use super::History;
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
pub(super) fn board(history: &History, players: [String; 2], in_color: bool) -> String {
    let position = history.position();
    let (variant, size) = (position.variant(), position.variant().size());
    let last = history.played().moves().rfind(|&turn| turn != Move::Pass);
    let cell = |square| {
        let turn = Move::Place(square);
        let bare = if position.play(turn).is_ok() { Cell::Legal } else { Cell::Empty };
        position.disc_at(square).map_or(bare, Cell::Disc).draw(Some(turn) == last, in_color)
    };
    let side = |color: Color| {
        let left = history.clock(color).available().as_secs();
        let (disc, player) = (Cell::Disc(color).draw(false, in_color), &players[color as usize]);
        format!("{disc} {color} {:3}:{:02}  {player}", left / 60, left % 60)
    };
    let legend = Cell::Legal.draw(false, in_color) + " legal move";
    let hands = position.discs_left(Color::Black).zip(position.discs_left(Color::White));
    let hands = hands.map(|(black, white)| format!(" Discs left: Black {black}, White {white}"));
    let margin = [side(Color::Black), side(Color::White), legend, hands.unwrap_or_default()];

    let width = size.to_string().len();
    let letters: String = ('a'..).take(size).map(|letter| format!("  {letter}")).collect();
    let mut text = format!("\n{:width$}{letters}\n", "");
    for row in 0..size {
        let cells: String = variant.row(row).map(|at| at.map_or("   ".into(), cell)).collect();
        let note = margin.get(row).map_or("", String::as_str);
        text += format!("{:width$} {cells}  {note}", row + 1).trim_end();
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

pub(super) fn hints(position: Position, analysis: &Analysis<Move>) -> String {
    let (side, certainty) = (position.side_to_move(), wording::certainty(analysis));
    let mut text = format!("Scores in discs for {side} ({certainty}):");
    let width = 1 + position.variant().size().to_string().len();
    for line in &analysis.lines {
        let pv = list(line.pv.iter().copied().skip(1).take(SHOWN_PLIES));
        text += format!("\n  {:width$} {:>7}  {pv}", line.first, line.score).trim_end();
    }
    text
}

pub(super) fn list(moves: impl Iterator<Item = impl Display>) -> String {
    moves.map(|turn| turn.to_string()).collect::<Vec<_>>().join(" ")
}

/// What the first move of `line` does, and how it compares with the `best` of the position.
pub(super) fn explanation(position: Position, line: &Line<Move>, best: &Analysis<Move>) -> String {
    let (side, certainty) = (position.side_to_move(), wording::certainty(best));
    let rank = match best.best_move() {
        Some(turn) if best.score > line.score => format!("{turn} scores {}", best.score),
        _ => "no move is better".to_string(),
    };
    let heading =
        format!("{} scores {} for {side} ({certainty}), and {rank}.", line.first, line.score);
    let sentences = position.explain(line).map(|facts| facts.sentences());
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
