//! The player and the scoresheet, as a Rust program uses them.

mod book;
mod requests;
mod scoresheet;

use outflank_book::Book;
use outflank_engine::{Engine, Options};
use outflank_player::{Player, PlayerThread, Scoresheet, Settings};

/// Black to move, with 15 empty squares.
const ENDING: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";

fn engine() -> Engine {
    Engine::new(Options::new().threads(1).hash_mb(8)).unwrap()
}

fn player(settings: Settings, book: Option<Book>) -> Player {
    Player::new(engine(), settings, book)
}

fn thread(settings: Settings, book: Option<Book>) -> PlayerThread {
    PlayerThread::spawn(player(settings, book)).unwrap()
}

fn sheet(text: &str) -> Scoresheet {
    text.parse().unwrap()
}
