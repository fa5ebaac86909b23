//! Playing and analysing Othello with Outflank. A Rust program needs no other dependency.
//!
//! A [`Scoresheet`] is a game with its variations and clocks. A [`Player`] is an engine with its
//! book, and decides what to play in any number of games, for how long, and whether by the book or
//! by search.
//!
//! ```
//! use outflank_player::{Book, Engine, Limits, Move, Options, Player, Scoresheet, Settings};
//!
//! let engine = Engine::new(Options::new().threads(2).hash_mb(64))?;
//! let mut player = Player::new(engine, Settings::new(), Some(Book::built_in()));
//!
//! let game: Scoresheet = "1. f5 d6 2. c3".parse()?;
//! let best = player.best_moves(game.position(), 3, Limits::new().depth(8))?;
//! assert_eq!(best.best_move(), Some("d3".parse::<Move>()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A player works on the thread that calls it. A program that must go on listening meanwhile puts
//! it in a [`PlayerThread`]. One that runs its own engines calls [`analyze`] or [`Goal::search`].

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

mod book_check;
mod error;
mod goal;
pub mod openings;
mod player;
pub mod read;
mod repeatable;
mod rules;
mod scoresheet;
mod search;
mod settings;
mod shared_book;
pub mod text;
mod thread;

pub use error::Error;
pub use goal::{Bounds, Goal, Method};
pub use outflank_book::{self as book, Book};
pub use outflank_engine::{
    self as engine, Analysis, Color, Engine, Limits, Line, Move, Options, Position, Score,
    ScoreKind, Stop, TimeControl,
};
pub use outflank_records::{self as records, Note};
pub use player::Player;
pub use repeatable::FreshEngines;
pub use rules::Rules;
pub use scoresheet::{Scoresheet, Variation};
pub use search::analyze;
pub use settings::Settings;
pub use thread::{Cost, News, PlayerThread, Request, SEARCH_STACK_BYTES, Task};

/// The name that Outflank plays under.
pub const NAME: &str = "Outflank";
