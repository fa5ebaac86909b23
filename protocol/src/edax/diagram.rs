//! Edax's two pictures of a board: the console's, and the one above a problem.

use std::time::Duration;

use outflank_engine::{Color, Move, Position, Square};
use outflank_player::Scoresheet;

use super::table;

const LETTERS: &str = "  A B C D E F G H";
const WIDE_LETTERS: &str = "A  B  C  D  E  F  G  H";

/// The board, both sides' figures, and a second board with the order of the moves.
pub(super) fn game(sheet: &Scoresheet) -> String {
    let position = sheet.position();
    let (mover, empties) = (position.side_to_move(), position.board().empties());
    let record = sheet.record();
    let time = |color| {
        let own = record.turns().take(sheet.plies()).filter(|&(side, ..)| side == color);
        format!("{:>17}", table::time(own.filter_map(|(.., note)| note.time).sum::<Duration>()))
    };
    let figures = |color| {
        let (discs, moves) = counts(position, color);
        format!("{discs:5} discs {moves:3} moves")
    };
    let [stage, state] = match position.final_score(Color::Black) {
        _ if !position.board().is_over() => [
            format!("  ply {:2} ({empties:2} empties)", sheet.plies() + 1),
            format!("    {mover}'s turn ({})", symbol(mover)),
        ],
        0 => ["Game over", "   draw"].map(|text| format!("       {text}")),
        1.. => ["Game over", "Black won"].map(|text| format!("       {text}")),
        _ => ["Game over", "White won"].map(|text| format!("       {text}")),
    };
    let [black, white] = [Color::Black, Color::White];
    let blank = String::new;
    let middle =
        [time(black), figures(black), blank(), stage, state, blank(), figures(white), time(white)];

    let placed = sheet.played().iter().filter(|&&turn| turn != Move::Pass);
    let numbered = |square: Square| match (
        placed.clone().position(|&turn| turn == square.into()),
        sheet.game().start().disc_at(square),
    ) {
        (Some(index), _) => format!("{:2}|", index + 1),
        (None, Some(Color::Black)) => "##|".into(),
        (None, Some(Color::White)) => "()|".into(),
        (None, None) => "  |".into(),
    };
    let edge = |side| format!("{LETTERS}{side:^29}{WIDE_LETTERS}\n");
    let rows = middle.iter().zip(1..).map(|(middle, number)| {
        let order: String = squares(number).map(numbered).collect();
        format!("{}{middle:24}{number} |{order} {number}\n", row(position, number))
    });
    edge("BLACK") + &rows.collect::<String>() + &edge("WHITE")
}

/// The board with a few figures beside it, the mover's first.
pub(super) fn problem(position: Position) -> String {
    let (mover, empties) = (position.side_to_move(), position.board().empties());
    let figures = |color| {
        let (discs, moves) = counts(position, color);
        format!(" {}: discs = {discs:2}    moves = {moves:2}", symbol(color))
    };
    let beside = |number| match number {
        2 => format!(" {} to move", symbol(mover)),
        4 => figures(mover),
        5 => figures(!mover),
        6 => format!("  empties = {empties:2}      ply = {:2}", 61u32.saturating_sub(empties)),
        _ => String::new(),
    };
    let rows: String =
        (1..=8).map(|number| row(position, number) + &beside(number) + "\n").collect();
    format!("{LETTERS}\n{rows}{LETTERS}\n")
}

/// `4 - - . O * - - - 4`, where a dot is a legal move.
fn row(position: Position, number: usize) -> String {
    let moves = position.board().moves();
    let cell = |square| match position.disc_at(square) {
        Some(color) => [symbol(color), ' '],
        None if moves.contains(square) => ['.', ' '],
        None => ['-', ' '],
    };
    format!("{number} {}{number}", squares(number).flat_map(cell).collect::<String>())
}

fn squares(row: usize) -> impl Iterator<Item = Square> {
    Square::all().skip(8 * (row - 1)).take(8)
}

/// The discs and the legal moves of `color`.
fn counts(position: Position, color: Color) -> (usize, usize) {
    let board = position.board();
    let board = if color == position.side_to_move() { board } else { board.swapped() };
    (position.discs(color).len(), board.moves().len())
}

fn symbol(color: Color) -> char {
    if color == Color::Black { '*' } else { 'O' }
}
