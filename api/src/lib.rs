//! Everything that a person can do with Outflank, as typed commands, replies and events.
//!
//! This is what an app, a server or a binding is built on. A [`Session`] runs each [`Command`] on
//! the caller's thread, reports [`Event`]s on the way, and returns the reply. It needs no other
//! thread, no file and no terminal.
//!
//! ```
//! use outflank_api::player::{Player, Stop};
//! use outflank_api::{Session, analysis::Analyze, values::Position};
//!
//! let mut session = Session::new(Player::standard()?);
//! let position = Position { start: None, moves: Some(vec!["f5".parse()?]) };
//! let command = Analyze { position, depth: Some(4), top: Some(3), ..Analyze::default() };
//! assert_eq!(session.run(command, &Stop::new(), &mut |_| {})?.moves.len(), 3);
//!
//! let json = r#"{"command":"describe","position":{"moves":["f5"]}}"#;
//! assert!(session.run_json(json, &Stop::new(), &mut |_| {})?.contains(r#""side":"white""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game is a [value](game::Game) that the front end keeps and sends along, so any session can go
//! on with it. A session holds only what is too large or too short-lived for that: its player, its
//! base of games and the exercise under way.
//!
//! The JSON and the [TypeScript types](typescript) are derived from the same structs. What
//! `outflank --json` prints is made of them too, so scripts depend on their names.

#[cfg(doctest)]
#[doc = include_str!("../../docs/api.md")]
struct Manual;

pub mod analysis;
pub mod base;
mod commands;
pub mod facts;
pub mod files;
pub mod game;
pub mod openings;
pub mod playing;
pub mod practice;
pub mod puzzles;
pub mod repertoire;
pub mod request;
pub mod review;
pub mod rules;
pub mod scouting;
mod session;
mod setup;
pub mod trends;
pub mod values;

pub use commands::{outcome, run_json_by_rules, to_json, typescript};
pub use outflank_player as player;
pub use outflank_study as study;
pub use session::{Call, Command, Error, Event, Session};
pub use setup::Setup;
