//! Edax's console and its `-solve`, in the forms that people's scripts read.
//!
//! [`Dialect::Edax`](crate::Dialect::Edax) speaks the console, with the [`Options`] that
//! [`Session::edax`](crate::Session::edax) was given.

mod command;
mod console;
mod diagram;
mod files;
mod level;
mod solve;
mod table;

use std::str::FromStr;

use outflank_engine::{Color, Limits, Position};
use outflank_player::{PlayerThread, Request};

pub(crate) use console::{Edax, recognises};
pub use level::with_levels;
pub use solve::Solver;

/// Room for the longest game.
const MAX_WIDTH: usize = 500;

/// Edax's options for what is printed and who plays. The rest are the player's [`Settings`](outflank_player::Settings).
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// 0 prints only answers, 1 also boards and headings, and 2 a board above each problem.
    pub verbosity: u32,
    /// The length of a row, which limits the moves shown in it.
    pub width: usize,
    /// The sides that the engine plays without being asked.
    pub mode: Mode,
    /// Whether moves are played on the player's clock, and not by the level alone.
    pub is_timed: bool,
    /// A [`Solver`] gives a score at or below this only as an upper bound.
    pub alpha: i32,
    /// A [`Solver`] gives a score at or above this only as a lower bound.
    pub beta: i32,
    /// A [`Solver`] searches this many plies, whatever the level.
    pub depth: Option<u32>,
    /// How many games are played, one after the other from the same start.
    pub repeat: u32,
    /// Whether the console ends after the last of those games.
    pub auto_quit: bool,
    /// Whether a finished game is always followed by a new one.
    pub auto_start: bool,
    /// Whether the engine changes sides after each game.
    pub auto_swap: bool,
    /// What the engine was made with. `n-tasks` and `hash-table-size` make it anew from this.
    pub engine: outflank_engine::Options,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            verbosity: 1,
            width: 80,
            mode: Mode::Neither,
            is_timed: false,
            alpha: -64,
            beta: 64,
            depth: None,
            repeat: 1,
            auto_quit: false,
            auto_start: false,
            auto_swap: false,
            engine: outflank_engine::Options::new(),
        }
    }
}

/// The sides that the engine plays without being asked. It is read from Edax's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// One side: 0 is White and 1 is Black.
    Plays(Color),
    /// 2.
    Both,
    /// 3.
    Neither,
}

impl FromStr for Mode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "0" => Ok(Self::Plays(Color::White)),
            "1" => Ok(Self::Plays(Color::Black)),
            "2" => Ok(Self::Both),
            "3" => Ok(Self::Neither),
            _ => Err("the mode is 0 (the engine plays White), 1 (Black), 2 (both) or 3 (neither)"),
        }
    }
}

/// The threads for Edax's `n-tasks`, which is never more than there are cores.
pub fn threads(tasks: u32) -> u32 {
    tasks.clamp(1, outflank_engine::cores() as u32)
}

/// The megabytes for Edax's `hash-table-size`, the logarithm of a number of 32-byte entries.
pub fn table_mb(bits: u32) -> u32 {
    1 << (bits.clamp(15, 30) - 15)
}

/// Searches at the level, without the book: a script that asks for scores wants that depth's.
fn search(player: &mut PlayerThread, position: Position, limits: Limits) -> Request {
    let limits = player.settings.move_time.into_iter().fold(limits, Limits::time);
    player.query(position, player.settings.within_depth(position, limits))
}
