//! The one door to playing and analysing Othello with Outflank.
//!
//! A [`Scoresheet`] is a game with its variations and clocks. A [`Player`] is an engine with its
//! book, and decides what to play in any number of games, for how long, and whether by the book or
//! by search.
//!
//! ```
//! use outflank_player::{Limits, Player, Scoresheet};
//!
//! let game: Scoresheet = "1. f5 d6 2. c3".parse()?;
//! let best = Player::standard()?.best_moves(game.position(), 3, Limits::new().depth(8))?;
//! assert_eq!(best.lines.len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A program that must stay responsive keeps the [`Request`] that a player gives it, and listens to
//! its [`News`]. One that runs its own engines calls [`analyze`]. [`json`] has the views that
//! `outflank --json` prints.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

mod error;
pub mod json;
mod player;
mod question;
mod repertoire;
mod request;
mod rules;
mod scoresheet;
mod searcher;
mod second_opinion;
mod settings;
pub mod text;

pub use error::Error;
pub use outflank_engine::Limits;
pub use player::Player;
pub use question::analyze;
pub use request::{Effort, News, Request, Task};
pub use rules::Rules;
pub use scoresheet::{Scoresheet, Variation};
pub use settings::Settings;
