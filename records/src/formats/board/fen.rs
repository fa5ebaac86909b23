//! Boards in the notation of chess, which two families of programs use in opposite ways.
//!
//! To Edax `p` and `b` are Black, and the first row is row 8. PlayStrategy and Fairy-Stockfish add
//! a pocket of spare discs in brackets. To them `P` and `w` are Black, who moves first as White
//! does in chess, and the first row is the top one.

use outflank_engine::{Color, Position, Square};

use super::{Cell, Layout, split_side};
use crate::ParseError;

pub(super) fn is_at_start(text: &str) -> bool {
    let text = text.trim_start();
    let (rows, rest) = text.split_at(text.find(|c| !is_symbol(c)).unwrap_or(text.len()));
    (rest.is_empty() || rest.starts_with([' ', '\t', '[', '"', ',', ';']))
        && rows.matches('/').count() >= 4
        && rows.contains(['p', 'P', '8'])
}

fn is_symbol(c: char) -> bool {
    matches!(c, 'p' | 'P' | '/' | '0'..='9')
}

pub(super) fn split(text: &str) -> Result<(Layout, &str), ParseError> {
    let (rows, rest) = text.split_at(text.find(|c| !is_symbol(c)).unwrap_or(text.len()));
    let after_pocket = rest.strip_prefix('[').and_then(|it| it.split_once(']')).map(|it| it.1);
    let mut rows: Vec<&str> = rows.split('/').collect();
    if rows.len() != 8 {
        return Err(ParseError::new("a FEN needs 8 rows"));
    }
    let small = if after_pocket.is_some() { Color::White } else { Color::Black };
    if after_pocket.is_none() {
        rows.reverse();
    }
    let mut cells = Vec::with_capacity(64);
    for (row, number) in rows.into_iter().zip(1..) {
        for symbol in row.chars().take(9) {
            match symbol.to_digit(10) {
                Some(run) => cells.extend((0..run).map(|_| Cell::Empty)),
                None => cells.push(Cell::Disc(if symbol == 'p' { small } else { small.other() })),
            }
        }
        if cells.len() != 8 * number {
            return Err(ParseError::new(format!("row {number} of the FEN is not 8 squares long")));
        }
    }
    let (side, rest) = split_side(after_pocket.unwrap_or(rest), false);
    let side = side.map(|side| match side {
        Cell::Disc(color) if after_pocket.is_some() => Cell::Disc(color.other()),
        side => side,
    });
    // Chess's castling, en passant and move counts mean nothing here.
    let rest = rest.trim_start_matches(|c: char| c == '-' || c == ' ' || c.is_ascii_digit());
    Ok((Layout { cells, side }, rest))
}

/// Writes Edax's FEN.
pub(crate) fn write(position: Position) -> String {
    let symbol = |color| if color == Color::Black { 'p' } else { 'P' };
    let squares: Vec<char> =
        Square::all().map(|at| position.disc_at(at).map_or('-', symbol)).collect();
    let rows: Vec<String> = squares.rchunks(8).map(String::from_iter).collect();
    let count_runs = |text: String, run: usize| text.replace(&"-".repeat(run), &run.to_string());
    let side = if position.side_to_move() == Color::Black { 'b' } else { 'w' };
    format!("{} {side} - - 0 1", (1..=8).rev().fold(rows.join("/"), count_runs))
}
