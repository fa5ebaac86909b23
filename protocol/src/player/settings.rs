//! How the engine plays, whatever the dialect.

use std::time::Duration;

use outflank_engine::TimeControl;

/// How the engine plays: its clock when the client names none, its strength, and pondering.
#[derive(Clone, Debug)]
#[must_use]
pub struct Settings {
    pub(crate) clock: TimeControl,
    pub(crate) move_time: Option<Duration>,
    pub(crate) level: Option<u32>,
    pub(crate) ponder: bool,
    pub(crate) seed: u64,
    pub(crate) book_margin: f64,
}

impl Settings {
    /// The default [`book_margin`](Self::book_margin).
    pub const BOOK_MARGIN: f64 = 0.5;

    /// Full strength on 30 minutes a side, no pondering, and seed 0.
    pub fn new() -> Self {
        Self {
            clock: TimeControl::default(),
            move_time: None,
            level: None,
            ponder: false,
            seed: 0,
            book_margin: Self::BOOK_MARGIN,
        }
    }

    /// Plays on `clock` where the client gives no clock or says "untimed".
    pub fn clock(self, clock: TimeControl) -> Self {
        Self { clock, ..self }
    }

    /// Spends at most `time` on a move, whatever is on the clock.
    pub fn move_time(self, time: Duration) -> Self {
        Self { move_time: Some(time), ..self }
    }

    /// Plays at a strength from 1 to 60. Hints and reviews stay at full strength.
    pub fn level(self, level: u32) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Thinks on the opponent's time, or does not.
    pub fn ponder(self, ponder: bool) -> Self {
        Self { ponder, ..self }
    }

    /// Chooses at random among the book moves that are at most `discs` worse than the best.
    pub fn book_margin(self, discs: f64) -> Self {
        Self { book_margin: discs, ..self }
    }

    /// Makes every random choice follow from `seed`.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::new()
    }
}
