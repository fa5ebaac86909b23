//! The clocks as a person sees them.

use std::io;
use std::time::{Duration, Instant};

use outflank_engine::{Color, TimeControl};
use outflank_player::Settings;

use super::Console;
use crate::NAME;
use crate::terminal::Terminal;

impl Console {
    pub(super) fn set_clock(&mut self, control: TimeControl) -> io::Result<()> {
        (self.player.settings.clock, self.player.settings.move_time) = (control, None);
        self.sheet.set_control(control);
        (self.is_timed, self.turn_began) = (true, Instant::now());
        self.state.flagged.clear();
        let bonus = match control.increment() {
            Duration::ZERO => String::new(),
            increment => format!(", and {} more after each move", in_words(increment)),
        };
        self.terminal.say(format_args!("Each side has {}{bonus}.", in_words(control.main())))
    }

    pub(super) fn remove_clock(&mut self) -> io::Result<()> {
        (self.player.settings.clock, self.is_timed) = (TimeControl::default(), false);
        self.sheet.set_control(TimeControl::default());
        self.terminal.say("No flag will fall.")?;
        self.set_move_time(self.player.settings.move_time.unwrap_or(Settings::BRISK_MOVE))
    }

    pub(super) fn set_move_time(&mut self, most: Duration) -> io::Result<()> {
        self.player.settings.move_time = Some(most);
        self.terminal.say(format_args!("{NAME} takes at most {} a move.", in_words(most)))
    }

    /// What is on a side's clock at this moment.
    pub(super) fn time_left(&self, color: Color) -> Duration {
        let is_running = color == self.side_to_move() && !self.is_over();
        let spent = if is_running { self.turn_began.elapsed() } else { Duration::ZERO };
        self.sheet.clock(color).available().saturating_sub(spent)
    }

    /// Announces it if the side to move has run out of time.
    pub(super) fn watch_flag(&mut self) -> io::Result<()> {
        let fallen = self.flag_at_stake().filter(|&color| self.time_left(color).is_zero());
        self.state.flagged.extend(fallen);
        fallen.map_or(Ok(()), |color| self.terminal.say(fallen_flag(color)))
    }

    /// The side whose clock is running, unless its flag is known to have fallen.
    pub(super) fn flag_at_stake(&self) -> Option<Color> {
        let is_running = self.is_timed && !self.is_over();
        Some(self.side_to_move()).filter(|it| is_running && !self.state.flagged.contains(it))
    }
}

/// The next line. If the `flag` of a side falls after the time given, that is announced at once,
/// and the side is returned too.
pub(super) fn ask(
    terminal: &mut Terminal,
    flag: Option<(Color, Duration)>,
) -> io::Result<(Option<String>, Option<Color>)> {
    let Some((color, time_left)) = flag else { return Ok((terminal.ask()?, None)) };
    let alarm = terminal.say_later(time_left, fallen_flag(color))?;
    Ok((terminal.ask()?, alarm.cancel().then_some(color)))
}

fn fallen_flag(color: Color) -> String {
    format!("{color}'s flag has fallen: that loses on time, but you can play on.")
}

/// Minutes and seconds, rounded up so that 0:00 means a fallen flag.
pub(super) fn face(time: Duration) -> String {
    let seconds = time.as_secs() + u64::from(time.subsec_nanos() > 0);
    format!("{:3}:{:02}", seconds / 60, seconds % 60)
}

/// In the largest unit that gives a whole number, or else in seconds.
fn in_words(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let mut amounts = [(seconds / 3600.0, "hour"), (seconds / 60.0, "minute")].into_iter();
    let whole = amounts.find(|(amount, _)| *amount >= 1.0 && amount.fract() == 0.0);
    let (amount, unit) = whole.unwrap_or((seconds, "second"));
    format!("{amount} {unit}{}", if amount == 1.0 { "" } else { "s" })
}
