//! The server's clocks, and how much of them the network may take.

use std::time::Duration;

use outflank_engine::{Clock, TimeControl};
use outflank_records::time;

const SECOND: Duration = Duration::from_secs(1);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// Held back for one stall of the network: this part of the full clock, up to a limit.
const STALL_PART: u32 = 20;
const MAX_STALL: Duration = Duration::from_secs(5);

/// A clock as the server shows it, in whole seconds: `main/increment/extension`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ServerClock {
    pub main: Duration,
    /// Zero unless it is added in full after every move, since no other kind can be counted on.
    pub increment: Duration,
    /// It is only written down: a player who enters it has already lost.
    pub extension: Option<Duration>,
}

impl ServerClock {
    /// Each field may go on with `,`, an `N` that changes its rule, and counts of moves.
    pub fn parse(text: &str) -> Option<Self> {
        let mut fields = text.split('/').map(|field| field.split_once(',').unwrap_or((field, "")));
        let mut next = || match fields.next() {
            None | Some(("", _)) => Some((None, "")),
            Some((time, rule)) => Some((Some(duration(time)?), rule)),
        };
        let ((main, _), (increment, rule), (extension, _)) = (next()?, next()?, next()?);
        let is_every_move = !rule.starts_with('N') && matches!(rule.rsplit(':').next()?, "" | "1");
        let increment = increment.filter(|_| is_every_move).unwrap_or_default();
        Some(Self { main: main?, increment, extension })
    }

    pub fn control(self) -> TimeControl {
        TimeControl::sudden_death(self.main).with_increment(self.increment)
    }

    /// Takes the server's word for `clock`, but keeps the part of a second that it leaves out.
    pub fn correct(self, clock: &mut Clock) {
        if !(self.main..self.main + SECOND).contains(&clock.main_left()) {
            clock.set_main_left(self.main);
        }
    }
}

/// Reads `[-][days.][[h:]m:]s`. A clock that has run out shows a negative time.
fn duration(text: &str) -> Option<Duration> {
    if let Some(overrun) = text.strip_prefix('-') {
        return time::parse(overrun).ok().map(|_| Duration::ZERO);
    }
    match text.split_once('.').filter(|(_, rest)| rest.contains(':')) {
        Some((days, rest)) => {
            Some(DAY * days.parse::<u16>().ok()?.into() + time::parse(rest).ok()?)
        }
        None => time::parse(text).ok(),
    }
}

/// Always with minutes, since the server takes a bare number for minutes and not seconds.
pub(super) fn write(control: TimeControl) -> String {
    let field = |time: Duration| format!("{:02}:{:02}", time.as_secs() / 60, time.as_secs() % 60);
    format!("{}/{}/02:00", field(control.main()), field(control.increment()))
}

/// What the network adds to each move, as the server's clock sees it.
#[derive(Clone, Copy)]
pub(super) struct Delay(pub Duration);

impl Delay {
    /// Follows a rise at once and a fall slowly, since too low a guess is the one that loses.
    pub fn note(&mut self, measured: Duration) {
        self.0 =
            if measured > self.0 { (self.0 + measured) / 2 } else { (self.0 * 3 + measured) / 4 };
    }

    /// The part of `clock` that is not for thinking, with `moves` still to make.
    pub fn reserve(self, clock: Clock, moves: u32) -> Duration {
        let control = clock.control();
        let unpaid = self.0.saturating_sub(control.increment());
        (control.main() / STALL_PART).min(MAX_STALL) + self.0 + unpaid * moves.saturating_sub(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_clock_is_read() {
        for (text, main, increment) in [
            ("05:00//02:00", 300, 0),
            ("04:51,2:0//02:00,2:0", 291, 0),
            ("00:31,1:0/00:02,1:1/02:00,1:0", 31, 2),
            ("00:30/00:02/02:00", 30, 2),
            ("00:30/00:02,N/02:00", 30, 0),
            ("00:30,4:0/00:02,N4:1/02:00,4:0", 30, 0),
            ("00:30/00:20,5/02:00", 30, 0),
            ("01:00,N//00:30,N10", 60, 0),
            ("1.02:00:00//02:00", 93_600, 0),
            ("-00:03,9:0//02:00,9:0", 0, 0),
        ] {
            let clock = ServerClock::parse(text).unwrap();
            assert_eq!(
                [clock.main.as_secs(), clock.increment.as_secs()],
                [main, increment],
                "{text}"
            );
        }
        for text in ["", "//02:00", "bea", "05:00/soon", "99999999999999999999"] {
            assert_eq!(ServerClock::parse(text), None, "{text}");
        }
    }

    #[test]
    fn a_fraction_of_a_second_is_kept_only_while_the_server_agrees() {
        for (ours, kept) in [(7_400, 7_400), (6_900, 7_000), (8_000, 7_000)] {
            let mut clock = Clock::new(TimeControl::sudden_death(Duration::from_millis(ours)));
            ServerClock::parse("00:07").unwrap().correct(&mut clock);
            assert_eq!(clock.main_left(), Duration::from_millis(kept));
        }
    }

    /// Each move takes half of what it may spend, which no search does.
    #[test]
    fn the_reserve_pays_for_a_slow_network_to_the_last_move() {
        let network = Duration::from_millis(250);
        let (mut clock, mut delay) =
            (Clock::new(TimeControl::sudden_death(SECOND * 10)), Delay(network));
        for moves in (1..=30).rev() {
            let search = clock.available().saturating_sub(delay.reserve(clock, moves)) / 2;
            clock.charge(search + network);
            delay.note(network);
        }
        assert!(!clock.has_flagged() && clock.available() < SECOND, "{clock:?}");
    }
}
