//! How a player plays.

use std::ops::RangeInclusive;
use std::time::Duration;

use outflank_book::{Book, Entry, Error};
use outflank_engine::{Color, Limits, Random, TimeControl};

use crate::Rules;

/// How a player plays: its clock when the game names none, its strength, its book and pondering.
///
/// ```
/// use outflank_player::Settings;
///
/// let gentle = Settings::new().level(3).seed(7);
/// assert_eq!(gentle.level, Some(3));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Settings {
    /// The clock of a game that has none.
    pub clock: TimeControl,
    /// The most that a move takes, whatever is on the clock.
    pub move_time: Option<Duration>,
    /// The strength of its moves, from 0 to 60.
    pub level: Option<u32>,
    /// The limit in plies on moves, hints, reviews and pondering.
    pub depth: Option<u32>,
    /// For each [`depth`](Self::depth), the empty squares from which it is solved exactly even if
    /// that takes much longer than the depth would.
    pub exact_empties: Option<fn(u32) -> u32>,
    /// Whether it thinks on the opponent's time.
    pub ponder: bool,
    /// What its random choices follow from. It is read when the player is made.
    pub seed: u64,
    /// Whether it consults its book, if it has one.
    pub uses_book: bool,
    /// How many discs worse than the best a book move may be.
    pub book_margin: f64,
    /// The discs that a drawn book line is worth to Black.
    pub contempt: f64,
}

impl Settings {
    /// The values of [`level`](Self::level).
    pub const LEVELS: RangeInclusive<u32> = 0..=60;

    /// The default [`book_margin`](Self::book_margin).
    pub const BOOK_MARGIN: f64 = 0.5;

    /// A [`move_time`](Self::move_time) for a person who has set no clock, and does not expect to
    /// wait a minute for each answer. At this pace, a book move is always played at once.
    pub const BRISK_MOVE: Duration = Duration::from_secs(2);

    /// What a hint takes when a person names no limit.
    pub const HINT_TIME: Duration = Duration::from_secs(2);

    /// Full strength on 30 minutes a side, no pondering, and seed 0.
    pub fn new() -> Self {
        Self {
            clock: TimeControl::default(),
            move_time: None,
            level: None,
            depth: None,
            exact_empties: None,
            ponder: false,
            seed: 0,
            uses_book: true,
            book_margin: Self::BOOK_MARGIN,
            contempt: 0.0,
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

    /// Plays at a strength from 0 to 60. Hints and reviews stay at full strength.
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

    /// `limits` with the [`depth`](Self::depth) that holds in `position`.
    pub fn within_depth(&self, position: impl Rules, limits: Limits) -> Limits {
        let is_solved = |depth| match (self.exact_empties, position.othello()) {
            (Some(reach), Some(position)) => position.board().empties() <= reach(depth),
            _ => false,
        };
        self.depth.filter(|&depth| !is_solved(depth)).into_iter().fold(limits, Limits::depth)
    }

    /// The limits on a move in `position`, apart from the clock.
    pub(crate) fn limits_of_move(&self, position: impl Rules, random: &mut Random) -> Limits {
        let limits = self.move_time.into_iter().fold(Limits::new(), Limits::time);
        let limits = self.within_depth(position, limits);
        match self.level {
            Some(level) => limits.level(level, random.next_u64()),
            None => limits,
        }
    }

    /// What `book` says about `position`, with the contempt. `None` if no book is to be used.
    pub(crate) fn entry_in(
        &self,
        book: &Book,
        position: impl Rules,
    ) -> Result<Option<Entry>, Error> {
        let Some(position) = position.othello().filter(|_| self.uses_book) else { return Ok(None) };
        let contempt = self.contempt_for(position.side_to_move());
        Ok(book.entry(position.board())?.map(|entry| entry.with_contempt(contempt)))
    }

    /// The discs that a drawn book line is worth to `color`.
    pub(crate) fn contempt_for(&self, color: Color) -> f64 {
        if color == Color::Black { self.contempt } else { -self.contempt }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::new()
    }
}
