//! `outflank book coverage`.

use std::io::{self, Write};

use outflank_book::Book;
use outflank_engine::Game;

use super::{BookAndGames, InFile};
use crate::exit::Status;

pub fn run(sources: BookAndGames) -> anyhow::Result<Status> {
    let (book, inputs) = sources.open()?;
    let mut status = Status::Done;
    let mut lengths = Vec::new();
    for record in super::games(super::read(inputs), &mut status) {
        lengths.push(moves_in_book(&book, &record.game).in_file(super::name(&book))?);
    }
    let mut out = io::stdout();
    writeln!(out, "moves   games    share of {}", lengths.len())?;
    for moves in 1..=lengths.iter().copied().max().unwrap_or(0) {
        let games = lengths.iter().filter(|&&length| length >= moves).count();
        writeln!(
            out,
            "{moves:5}  {games:6}  {:6.1}%",
            100.0 * games as f64 / lengths.len() as f64
        )?;
    }
    Ok(status)
}

/// The discs placed before the game first leaves the book. Coming back in later does not count.
fn moves_in_book(book: &Book, game: &Game) -> Result<usize, outflank_book::Error> {
    let mut moves = 0;
    for (turn, after) in game.moves().iter().zip(&game.positions()[1..]) {
        if book.score(after.board())?.is_none() {
            break;
        }
        moves += usize::from(turn.square().is_some());
    }
    Ok(moves)
}
