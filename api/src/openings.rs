//! The opening book and the names of openings.

use outflank_book::{Entry, Opening, opening_name};
use outflank_engine::Game;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::values::{Discs, Move, Position};
use crate::{Call, Command, Error};

/// Lists the openings that have a name, each before those that grow out of it.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListOpenings {}

/// An opening.
#[derive(Clone, Debug, Serialize, TS)]
pub struct NamedOpening {
    /// The usual name, and then any others.
    pub names: Vec<&'static str>,
    /// The usual order of moves.
    pub moves: Vec<Move>,
}

impl Command for ListOpenings {
    type Reply = Vec<NamedOpening>;

    fn run(self, _: Call) -> Result<Self::Reply, Error> {
        let named = |opening: Opening| NamedOpening {
            names: opening.names().collect(),
            moves: Move::list(opening.game().moves()),
        };
        Ok(Opening::all().map(named).collect())
    }
}

/// Gives what the book says about a position, with no search.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct LookUp {
    /// The position.
    pub position: Position,
}

impl Command for LookUp {
    type Reply = BookEntry;

    fn run(self, call: Call) -> Result<BookEntry, Error> {
        let game = self.position.othello()?;
        Ok(BookEntry::new(&game, call.session.player.book_entry(game.position()).as_ref()))
    }
}

/// A position in the book.
#[derive(Clone, Debug, Serialize, TS)]
pub struct BookEntry {
    /// The squares and the side to move.
    pub board: String,
    /// The name of the last named position on the way here.
    pub opening: Option<&'static str>,
    /// Whether the book has the position.
    pub in_book: bool,
    /// How many of the book's games came through it.
    pub games: u32,
    /// The depth to which it was searched.
    pub depth: Option<u32>,
    /// The moves that the book knows, best first.
    pub moves: Vec<BookMove>,
}

/// A move that the book knows.
#[derive(Clone, Debug, Serialize, TS)]
pub struct BookMove {
    /// The move.
    #[serde(rename = "move")]
    pub turn: Move,
    /// Its score for the side that plays it.
    pub score: Discs,
    /// How many games came through the position that it leads to.
    pub games: u32,
    /// Whether that position is in the book. If not, this is the best move that leaves the book.
    pub in_book: bool,
    /// The opening's name after it.
    pub opening: Option<&'static str>,
}

impl BookEntry {
    /// The last position of `game`, of which a book has this `entry`.
    pub fn new(game: &Game, entry: Option<&Entry>) -> Self {
        let known_move = |known: &outflank_book::BookMove| {
            let mut game = game.clone();
            BookMove {
                turn: Move::of(known.turn),
                score: known.score.into(),
                games: known.games,
                in_book: known.is_link,
                opening: game.play(known.turn).ok().and_then(|()| opening_name(&game)),
            }
        };
        Self {
            board: game.position().to_string(),
            opening: opening_name(game),
            in_book: entry.is_some(),
            games: entry.map_or(0, |entry| entry.games),
            depth: entry.map(|entry| entry.depth),
            moves: entry.iter().flat_map(|entry| &entry.moves).map(known_move).collect(),
        }
    }
}
