//! GTP's two time commands. They speak in whole seconds, and clients differ in what they mean.

use std::time::Duration;

use outflank_engine::{Color, TimeControl};

use crate::interpreter::Context;

const SECOND: Duration = Duration::from_secs(1);
const HALF_SECOND: Duration = Duration::from_millis(500);
/// Taken off our count of the time left when the referee's is lower, since the gap will grow.
const DRIFT_ALLOWANCE: Duration = Duration::from_millis(20);

/// How far our count can be above the referee's without `time_left` showing it.
///
/// The client's delay adds up unseen from move to move, so this is a part of the whole clock and
/// not of what is left. Without it, Quarry called time in a 20 s game when we counted 19.97 s.
pub(super) fn doubt(control: TimeControl) -> Duration {
    let period = control.period().map_or(Duration::ZERO, |(time, _)| time);
    (control.main().max(period) / 25).min(SECOND)
}

/// What the client has said about time.
#[derive(Default)]
pub(super) struct Timekeeper {
    /// `None` in an untimed game.
    control: Option<TimeControl>,
    /// What the last `time_settings` meant, if a `time_left` follows to show that it is a clock.
    unconfirmed: Option<TimeControl>,
    /// Whether the client has been seen to round seconds to the nearest instead of down.
    rounds_to_nearest: bool,
}

impl Timekeeper {
    /// The control of a new game.
    pub fn control(&self, context: &Context) -> TimeControl {
        self.control.unwrap_or(context.player.settings.clock)
    }

    /// `time_settings main period stones`.
    pub fn set(&mut self, context: &mut Context, main: Duration, period: Duration, stones: u32) {
        let base = TimeControl::sudden_death(main);
        let (control, unconfirmed) = match (main.is_zero(), period.is_zero(), stones) {
            (true, true, _) => (None, None),
            (false, true, _) => (Some(base), None),
            (_, false, 1..) => (Some(base.with_period(period, stones)), None),
            // The standard reads these two as "no limit", but some managers mean a clock by them.
            (true, false, 0) => (None, Some(TimeControl::per_move(period))),
            (false, false, 0) => (None, Some(base.with_increment(period))),
        };
        *self = Self { control, unconfirmed, rounds_to_nearest: false };
        context.sheet.set_control(self.control(context));
    }

    /// `time_left color time stones`.
    pub fn correct(&mut self, context: &mut Context, color: Color, time: Duration, stones: u32) {
        if let Some(control) = self.unconfirmed.take() {
            self.control = Some(control);
            context.sheet.set_control(control);
        }
        let clock = context.sheet.clock_mut(color);
        let is_per_move = |period| clock.control() == TimeControl::per_move(period);
        match clock.period_left() {
            _ if stones > 0 => {
                let same_period = clock.period_left().filter(|&(_, moves)| moves == stones);
                let own = same_period.map_or(time, |(left, _)| left);
                clock.set_period_left(self.reconcile(own, time), stones);
            }
            // With no main time to speak of, the number can only be the time for this move.
            Some((period, _)) if is_per_move(period) && !time.is_zero() => {
                clock.set_period_left(self.reconcile(period, time), 1);
            }
            _ => clock.set_main_left(self.reconcile(clock.main_left(), time)),
        }
    }

    /// The time left, from our own count and the referee's.
    ///
    /// The referee is right but speaks in whole seconds: taken at its word, it would have us play
    /// all of a one-second game with no time. Our count is fine-grained but misses the pipe's
    /// delay. So our count stands while it rounds to the referee's.
    fn reconcile(&mut self, own: Duration, told: Duration) -> Duration {
        // A referee with fractions is exact, and a count without them has nothing to add.
        if told.subsec_nanos() != 0 || own.subsec_nanos() == 0 {
            return told;
        }
        // Our count is never under the truth, so only rounding up can put the referee's above it.
        self.rounds_to_nearest |= own < told && told - own <= HALF_SECOND;
        let ceiling = told + if self.rounds_to_nearest { HALF_SECOND } else { SECOND };
        match own.checked_sub(ceiling) {
            Some(excess) => ceiling.saturating_sub(excess + DRIFT_ALLOWANCE).max(told),
            None => own.max(told.saturating_sub(HALF_SECOND)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use outflank_player::Settings;

    const fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    fn after_settings(main: u64, period: u64, stones: u32) -> (Timekeeper, Context) {
        let mut context = Context::small(Settings::new());
        let mut keeper = Timekeeper::default();
        keeper.set(&mut context, seconds(main), seconds(period), stones);
        (keeper, context)
    }

    #[test]
    fn every_form_of_time_settings_gives_its_control() {
        let main = |time| TimeControl::sudden_death(seconds(time));
        let untimed = TimeControl::default();
        for (form, expected) in [
            ((600, 0, 0), main(600)),
            ((0, 15, 1), TimeControl::per_move(seconds(15))),
            ((0, 300, 10), main(0).with_period(seconds(300), 10)),
            ((60, 30, 5), main(60).with_period(seconds(30), 5)),
            ((0, 0, 0), untimed),
            ((0, 1, 0), untimed),
            ((60, 2, 0), untimed),
        ] {
            let (_, context) = after_settings(form.0, form.1, form.2);
            assert_eq!(context.sheet.clock(Color::White).control(), expected, "{form:?}");
        }
    }

    #[test]
    fn time_left_turns_no_limit_into_an_increment_or_a_time_per_move() {
        let (mut keeper, mut context) = after_settings(60, 2, 0);
        keeper.correct(&mut context, Color::Black, seconds(40), 0);
        let clock = context.sheet.clock(Color::Black);
        assert_eq!((clock.available(), clock.control().increment()), (seconds(40), seconds(2)));
        assert_eq!(context.sheet.clock(Color::White).available(), seconds(60));

        for told in [5, 0] {
            let (mut keeper, mut context) = after_settings(0, 5, 0);
            keeper.correct(&mut context, Color::Black, seconds(told), 0);
            assert_eq!(context.sheet.clock(Color::Black).available(), seconds(5));
        }
    }

    #[test]
    fn time_left_with_stones_means_overtime() {
        let (mut keeper, mut context) = after_settings(60, 30, 5);
        keeper.correct(&mut context, Color::Black, seconds(12), 3);
        let clock = context.sheet.clock(Color::Black);
        assert_eq!((clock.main_left(), clock.period_left()), (seconds(0), Some((seconds(12), 3))));
    }

    /// Plays 30 moves against a referee who charges `delay` ms more than we count for each, and
    /// returns the milliseconds truly left.
    fn simulate(start: u64, delay: u64, round: fn(u64) -> u64) -> u64 {
        let mut keeper = Timekeeper::default();
        let (mut truth, mut own) = (start, Duration::from_millis(start));
        for moves_left in (1..=30).rev() {
            own = keeper.reconcile(own, seconds(round(truth)));
            let spent = own / (moves_left + 2);
            own -= spent;
            truth = truth.checked_sub(spent.as_millis() as u64 + delay).expect("lost on time");
        }
        truth
    }

    #[test]
    fn whole_seconds_neither_waste_the_clock_nor_overrun_it() {
        let (down, nearest) = (|ms| ms / 1000, |ms| (ms + 500) / 1000);
        assert!(simulate(1_000, 1, down) < 100);
        assert!(simulate(10_000, 20, down) < 1_000);
        assert!(simulate(10_000, 20, nearest) < 1_000);
    }
}
