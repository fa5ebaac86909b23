//! The board and the hints as the console draws them.

use std::time::Duration;

use outflank_engine::{Analysis, Color, Move, Position, Square};
use outflank_records::time;

use crate::player::Scoresheet;
use crate::wording;

/// How much of the expected play a hint shows, to fit a line.
const SHOWN_PLIES: usize = 12;

/// The board with the last move in brackets, the clocks beside it, and the standing below.
pub(super) fn board(sheet: &Scoresheet) -> String {
    let position = sheet.position();
    let last = sheet.game().moves().iter().rev().find_map(|turn| turn.square());
    let cell = |square| {
        let symbol = match position.disc_at(square) {
            Some(color) => symbol(color),
            None if position.board().moves().contains(square) => '*',
            None => '.',
        };
        if Some(square) == last { format!("[{symbol}]") } else { format!(" {symbol} ") }
    };
    let side = |color| {
        let left = Duration::from_secs(sheet.clock(color).available().as_secs());
        format!("{} {color}  {}", symbol(color), time::write(left))
    };
    let margin = [side(Color::Black), side(Color::White), "* legal move".into()];
    let mut text = String::from("\n   a  b  c  d  e  f  g  h\n");
    for row in 0..8 {
        let cells: String = Square::all().filter(|square| square.row() == row).map(cell).collect();
        let note = margin.get(row).map_or("", String::as_str);
        text += format!("{} {cells}   {note}", row + 1).trim_end();
        text += "\n";
    }
    text + &wording::standing(position)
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

fn symbol(color: Color) -> char {
    match color {
        Color::Black => 'X',
        Color::White => 'O',
    }
}
