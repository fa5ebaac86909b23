//! Time controls and one side's clock. The clock is charged, never read from the system, so it
//! can be simulated.

use std::time::Duration;

/// How much time a side gets: main time, an increment after each move, and repeating periods
/// once the main time is gone.
///
/// ```
/// use outflank_engine::TimeControl;
/// use std::time::Duration;
///
/// let blitz = TimeControl::sudden_death(Duration::from_secs(60)).with_increment(Duration::from_secs(2));
/// let five_seconds_a_move = TimeControl::per_move(Duration::from_secs(5));
/// assert_eq!(TimeControl::default().main(), Duration::from_secs(30 * 60));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    main: Duration,
    increment: Duration,
    period: Option<(Duration, u32)>,
}

impl TimeControl {
    /// `main` for the whole game.
    pub const fn sudden_death(main: Duration) -> Self {
        Self { main, increment: Duration::ZERO, period: None }
    }

    /// `time` for each move, with nothing carried over.
    pub const fn per_move(time: Duration) -> Self {
        Self::sudden_death(Duration::ZERO).with_period(time, 1)
    }

    /// Adds `increment` to the main time after each move.
    pub const fn with_increment(self, increment: Duration) -> Self {
        Self { increment, ..self }
    }

    /// After the main time, gives `time` for every `moves` moves (Canadian overtime).
    /// Zero moves means no periods.
    pub const fn with_period(self, time: Duration, moves: u32) -> Self {
        Self { period: if moves == 0 { None } else { Some((time, moves)) }, ..self }
    }

    /// The main time.
    pub const fn main(self) -> Duration {
        self.main
    }

    /// The time added after each move.
    pub const fn increment(self) -> Duration {
        self.increment
    }

    /// The length of a period and the moves to make in it.
    pub const fn period(self) -> Option<(Duration, u32)> {
        self.period
    }
}

impl Default for TimeControl {
    /// Thirty minutes, sudden death.
    fn default() -> Self {
        Self::sudden_death(Duration::from_secs(30 * 60))
    }
}

/// One side's clock.
///
/// ```
/// use outflank_engine::{Clock, TimeControl};
/// use std::time::Duration;
///
/// let mut clock = Clock::new(TimeControl::sudden_death(Duration::from_secs(10)));
/// clock.charge(Duration::from_secs(4));
/// assert_eq!(clock.available(), Duration::from_secs(6));
/// clock.charge(Duration::from_secs(7));
/// assert!(clock.has_flagged());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    main: Duration,
    /// What is left of the current period, which starts when the main time is gone.
    period: Option<(Duration, u32)>,
    flagged: bool,
}

impl Clock {
    /// A full clock.
    pub const fn new(control: TimeControl) -> Self {
        Self { control, main: control.main, period: control.period, flagged: false }
    }

    /// The time control that the clock runs under.
    pub const fn control(self) -> TimeControl {
        self.control
    }

    /// The main time left.
    pub const fn main_left(self) -> Duration {
        self.main
    }

    /// The time and the moves left in the current period, if the control has periods.
    pub const fn period_left(self) -> Option<(Duration, u32)> {
        self.period
    }

    /// The longest that the next move can take without losing on time.
    pub fn available(self) -> Duration {
        self.main.saturating_add(self.period.map_or(Duration::ZERO, |(time, _)| time))
    }

    /// Whether a move has taken longer than was available.
    pub const fn has_flagged(self) -> bool {
        self.flagged
    }

    /// Records a move that took `elapsed`.
    pub fn charge(&mut self, elapsed: Duration) {
        self.flagged |= elapsed > self.available();
        let overtime = elapsed.saturating_sub(self.main);
        self.main = self.main.saturating_sub(elapsed);
        if let Some((time, moves)) = self.period
            && self.main.is_zero()
        {
            self.period = match moves {
                ..=1 => self.control.period,
                _ => Some((time.saturating_sub(overtime), moves - 1)),
            };
        }
        self.main = self.main.saturating_add(self.control.increment);
    }

    /// Takes a referee's word for the main time left.
    pub fn set_main_left(&mut self, time: Duration) {
        *self = Self { main: time, ..Self::new(self.control) };
    }

    /// Takes a referee's word that the main time is gone and `moves` moves are due in `time`.
    pub fn set_period_left(&mut self, time: Duration, moves: u32) {
        let period = Some((time, moves.max(1)));
        *self = Self { main: Duration::ZERO, period, ..Self::new(self.control) };
    }
}

impl Default for Clock {
    fn default() -> Self {
        Self::new(TimeControl::default())
    }
}
