//! How much of the clock one move gets.

use std::time::Duration;

use super::stages::part_due;
use crate::{Clock, tunables};

/// Held back for stalls: a fixed part and a share of the full clock, up to a limit.
const MARGIN_SECONDS: f64 = 0.025;
const MARGIN_SHARE: f64 = 0.03;
const MAX_MARGIN_SECONDS: f64 = 2.0;
/// Held back for pipe delay on each move still to make: a share of the full clock, within limits.
/// Long clocks are kept by GUIs and servers, which are slower than match runners.
const DELAY_SHARE: f64 = 0.001;
const DELAY_SECONDS: [f64; 2] = [0.0005, 0.25];

const LEAST_USABLE_SHARE: f64 = 0.02;

/// One move may take this many shares, but no more than this part of the main time.
const MAX_SHARES: f64 = 6.0;
const MAX_MAIN_SHARE: f64 = 0.5;
/// No round starts after this many times the part of a share that comes from a period.
const PERIOD_ROUND_START: f64 = 1.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Budget {
    /// What an ordinary move should take.
    pub share: Duration,
    /// The part of that which comes from a period, and so cannot be kept for a harder move.
    from_period: Duration,
    /// When the search is cut off, whatever it is doing.
    pub limit: Duration,
}

impl Budget {
    /// The mean over the moves of level games.
    pub const USUAL_RIVALRY: f64 = 0.26;

    /// Divides the clock among the moves that are left, by what each would gain.
    pub fn new(clock: Clock, empties: u32, threads: usize) -> Self {
        let available = clock.available().as_secs_f64();
        let own_moves = f64::from(empties.div_ceil(2));
        let increment = clock.control().increment().as_secs_f64();
        let (period, period_moves) = clock
            .period_left()
            .map_or((0.0, 1.0), |(time, moves)| (time.as_secs_f64(), f64::from(moves)));

        let moves_on_this_time = if period > 0.0 { period_moves.min(own_moves) } else { own_moves };
        let full = available.max(Clock::new(clock.control()).available().as_secs_f64());
        let delay = (DELAY_SHARE * full).clamp(DELAY_SECONDS[0], DELAY_SECONDS[1]);
        let margin = (MARGIN_SECONDS + MARGIN_SHARE * full).min(MAX_MARGIN_SECONDS)
            + delay * moves_on_this_time;
        // Even inside the margin a move gets a little, in case the full clock was overestimated.
        let usable = (1.0 - margin / available).max(LEAST_USABLE_SHARE);
        let main = clock.main_left().as_secs_f64() * usable;
        let per_period_move = period * usable / period_moves.min(own_moves).max(1.0);

        let part = part_due(empties, main, increment + per_period_move, threads);
        let from_main = main * part + increment * (1.0 - part);
        let main_limit = (MAX_SHARES * from_main).min(main * MAX_MAIN_SHARE + increment).min(main);
        // What is left of a period's last move is lost, so there is no reason to stop early.
        let from_period = per_period_move * if period_moves > 1.0 { 0.7 } else { 2.0 };
        let period_limit = (2.0 * per_period_move).min((period * usable + per_period_move) / 2.0);
        let seconds = |seconds: f64| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        Self {
            share: seconds(from_main + from_period),
            from_period: seconds(from_period),
            limit: seconds(main_limit + period_limit),
        }
    }

    /// Whether to start another iteration. `unsettled` is 1 just after the best move has changed,
    /// and 0 if it has long been the same. `rivalry` is the share of the nodes that has gone to the
    /// other moves: the chance that a longer search changes its mind is in proportion to that.
    pub fn allows_more(self, elapsed: Duration, unsettled: f64, rivalry: f64) -> bool {
        let bonus = 1.0 + part(tunables::unsettled_bonus()) * unsettled;
        let seconds = self.due_from_main(rivalry) * bonus + self.from_period.as_secs_f64();
        elapsed.as_secs_f64() < seconds * part(tunables::iteration_start())
    }

    /// Likewise for a round of a best-first search. That adds far less time than an iteration, so it may
    /// start later. Later still on the main time, since the rivalry comes and goes, and its first dip ends the search.
    pub fn allows_round(self, elapsed: Duration, rivalry: f64) -> bool {
        let seconds = self.due_from_main(rivalry) * part(tunables::round_start())
            + self.from_period.as_secs_f64() * PERIOD_ROUND_START;
        elapsed.as_secs_f64() < seconds
    }

    /// The seconds of main time that a move with this `rivalry` deserves.
    fn due_from_main(self, rivalry: f64) -> f64 {
        let need = (rivalry / Self::USUAL_RIVALRY).powf(part(tunables::need_power()));
        let need = need.max(part(tunables::easy_move()));
        self.share.saturating_sub(self.from_period).as_secs_f64() * need
    }
}

fn part(percent: u32) -> f64 {
    f64::from(percent) / 100.0
}

impl Clock {
    /// About how long a search on this clock takes for a move with this many empty squares.
    pub fn share(self, empties: u32) -> Duration {
        let budget = Budget::new(self, empties, 1);
        budget.share.min(budget.limit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::TimeControl;

    const PIPE_DELAY: Duration = Duration::from_micros(500);

    fn seconds(seconds: f64) -> Duration {
        Duration::from_secs_f64(seconds)
    }

    /// Plays one side's moves on a simulated clock, and returns it with the time spent.
    fn simulate(
        control: TimeControl,
        plies_per_move: usize,
        spend: fn(Budget) -> Duration,
    ) -> (Clock, Duration) {
        let (mut clock, mut spent) = (Clock::new(control), Duration::ZERO);
        for empties in (1..=60).rev().step_by(plies_per_move) {
            let elapsed = spend(Budget::new(clock, empties, 1)) + PIPE_DELAY;
            clock.charge(elapsed);
            spent += elapsed;
        }
        (clock, spent)
    }

    #[test]
    fn no_control_flags_even_if_every_move_runs_to_its_limit_and_the_opponent_always_passes() {
        let sudden_death = |main| TimeControl::sudden_death(seconds(main));
        let controls = [
            sudden_death(0.1),
            sudden_death(1.0),
            sudden_death(1800.0),
            sudden_death(0.1).with_increment(seconds(2.0)),
            sudden_death(60.0).with_increment(seconds(0.01)),
            sudden_death(0.0).with_period(seconds(300.0), 10),
            sudden_death(10.0).with_period(seconds(1.0), 25),
            TimeControl::per_move(seconds(0.05)),
            TimeControl::per_move(seconds(15.0)),
        ];
        for control in controls {
            for plies_per_move in [1, 2] {
                let (clock, _) = simulate(control, plies_per_move, |budget| budget.limit);
                assert!(!clock.has_flagged(), "{control:?}");
            }
        }
    }

    #[test]
    fn most_of_a_long_clock_goes_to_the_moves_before_the_game_is_settled() {
        let mut clock = Clock::default();
        for empties in (40..=60).rev().step_by(2) {
            clock.charge(Budget::new(clock, empties, 2).share);
        }
        assert!((60..300).contains(&clock.available().as_secs()), "{clock:?}");
    }

    #[test]
    fn increments_and_periods_are_spent() {
        let spend = |budget: Budget| budget.share.min(budget.limit);
        let increment = TimeControl::sudden_death(seconds(10.0)).with_increment(seconds(2.0));
        assert!(simulate(increment, 2, spend).1 > seconds(60.0));
        assert!(simulate(TimeControl::per_move(seconds(5.0)), 2, spend).1 > seconds(140.0));
    }

    #[test]
    fn an_unsettled_or_contested_move_gets_longer_and_an_easy_one_less() {
        let (budget, usual) = (Budget::new(Clock::default(), 44, 1), Budget::USUAL_RIVALRY);
        assert!(!budget.allows_more(budget.share, 0.0, usual));
        assert!(budget.allows_more(budget.share, 1.0, usual));
        assert!(budget.allows_more(budget.share, 0.0, 0.6));
        assert!(!budget.allows_more(budget.share / 5, 0.0, 0.0));
    }

    #[test]
    fn a_best_first_search_leaves_the_other_moves_of_a_period_their_time() {
        let control = TimeControl::sudden_death(seconds(0.0)).with_period(seconds(100.0), 10);
        let budget = Budget::new(Clock::new(control), 44, 1);
        assert!(budget.allows_round(seconds(7.0), 0.0) && !budget.allows_round(seconds(10.0), 1.0));
    }

    #[test]
    fn an_easy_move_still_uses_time_that_would_be_lost() {
        let budget = Budget::new(Clock::new(TimeControl::per_move(seconds(5.0))), 44, 1);
        assert!(budget.allows_more(seconds(4.0), 0.0, 0.0));
    }
}
