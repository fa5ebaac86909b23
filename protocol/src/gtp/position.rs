//! GTP's answers about a position, including the rules commands that make GoGui draw Othello.

use std::cmp::Ordering;

use itertools::Itertools;
use outflank_engine::{Color, Position, Square};

/// `B+26`, `W+4` or `0`.
pub(super) fn final_score(position: Position) -> Result<String, String> {
    if !position.board().is_over() {
        return Err("cannot score: the game is not over".into());
    }
    let margin = position.final_score(Color::Black);
    Ok(match margin.cmp(&0) {
        Ordering::Greater => format!("B+{margin}"),
        Ordering::Less => format!("W+{}", -margin),
        Ordering::Equal => "0".into(),
    })
}

/// The board for people, on the lines after the `=`.
pub(super) fn diagram(position: Position) -> String {
    let rows = (0..8).map(|row| format!("{} {}", row + 1, cells(position, row))).join("\n");
    format!("\n  a b c d e f g h\n{rows}\n{}", outflank_player::text::standing(position))
}

/// The board for GoGui, which has row 1 at the bottom.
pub(super) fn gogui_board(position: Position) -> String {
    (0..8).rev().map(|row| cells(position, row)).join("\n")
}

/// Upper-case squares, `pass` if that is forced, and nothing once the game is over.
pub(super) fn gogui_legal_moves(position: Position) -> String {
    if position.board().must_pass() {
        return "pass".into();
    }
    position.board().moves().iter().join(" ").to_uppercase()
}

fn cells(position: Position, row: usize) -> String {
    let cell = |square| match position.disc_at(square) {
        Some(Color::Black) => "X",
        Some(Color::White) => "O",
        None => ".",
    };
    Square::all().filter(|square| square.row() == row).map(cell).join(" ")
}
