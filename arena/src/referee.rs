//! One game: the rules, the clocks and the forfeits.

use std::time::Duration;

use crate::driver::{Driver, Fault};
use outflank_engine::{Clock, Color, Game, Move, Score};
use outflank_records::{Note, Record};

use crate::Settings;
use crate::result::{Forfeit, GameResult, Reason};
use crate::schedule::Fixture;

/// Why a game did not reach its last move.
enum Interruption {
    Forfeit(Forfeit),
    Stopped,
}

struct Referee<'a> {
    settings: &'a Settings,
    engines: [&'a mut Driver; 2],
    clocks: [Option<Clock>; 2],
    record: Record,
}

/// Plays on from `opening`, with Black's engine first in `engines`. `None` if the match was stopped.
pub(crate) fn play(
    settings: &Settings,
    fixture: Fixture,
    opening: &Game,
    engines: [&mut Driver; 2],
) -> Option<GameResult> {
    let entrants = fixture.players.map(|player| &settings.entrants[player]);
    let mut record = Record::new(Game::from_position(opening.start()));
    for (side, entrant) in [&mut record.black, &mut record.white].into_iter().zip(entrants) {
        side.name.clone_from(&entrant.name);
        side.time_control = entrant.clock;
    }
    let clocks = entrants.map(|entrant| entrant.clock.map(Clock::new));

    let mut referee = Referee { settings, engines, clocks, record };
    let forfeit = match referee.play_out(opening) {
        Ok(()) => None,
        Err(Interruption::Forfeit(forfeit)) => Some(forfeit),
        Err(Interruption::Stopped) => return None,
    };
    Some(GameResult::new(fixture.index, forfeit, referee.record))
}

impl Referee<'_> {
    fn play_out(&mut self, opening: &Game) -> Result<(), Interruption> {
        for color in Color::ALL {
            let control = self.clocks[color as usize].map(Clock::control);
            let ready = self.engines[color as usize].new_game(opening.start(), control);
            ready.map_err(|fault| self.judge(color, fault))?;
        }
        for &turn in opening.moves() {
            self.advance(turn, Note::default())?;
        }
        while !self.record.game.position().board().is_over() {
            let (turn, note) = self.next_move()?;
            self.advance(turn, note)?;
        }
        Ok(())
    }

    fn next_move(&mut self) -> Result<(Move, Note), Interruption> {
        let position = self.record.game.position();
        if position.board().must_pass() {
            return Ok((Move::Pass, Note::default()));
        }
        let mover = position.side_to_move();
        let clock = self.clocks[mover as usize];
        let limit = match clock {
            Some(clock) => clock.available().saturating_add(self.settings.margin),
            None => self.settings.timeout,
        };
        let reply = self.engines[mover as usize].request_move(mover, clock, limit);
        let reply = reply.map_err(|fault| self.judge(mover, fault))?;
        // The record holds milliseconds, and it, the clock and the engine must all agree.
        let time = Duration::from_millis((reply.time.as_secs_f64() * 1e3).round() as u64);
        Ok((reply.turn, Note::new(reply.score.map(Score::discs), Some(time))))
    }

    /// Makes a move on the board and the clock, and tells both engines.
    fn advance(&mut self, turn: Move, note: Note) -> Result<(), Interruption> {
        let mover = self.record.game.position().side_to_move();
        self.record.play(turn, note).map_err(|why| {
            let detail = why.to_string();
            Interruption::Forfeit(Forfeit { loser: mover, reason: Reason::Illegal, detail })
        })?;
        if self.record.game.position().board().is_over() {
            return Ok(());
        }
        let time = self.charge(mover, note.time);
        for color in [mover, mover.other()] {
            let heard = self.engines[color as usize].observe(mover, turn, time);
            heard.map_err(|fault| self.judge(color, fault))?;
        }
        Ok(())
    }

    /// Returns the time charged. Opening moves and passes should leave the clock alone, but an
    /// NBoard engine adds its increment for every move. So they cost exactly the increment.
    fn charge(&mut self, mover: Color, thought: Option<Duration>) -> Duration {
        let Some(clock) = &mut self.clocks[mover as usize] else {
            return thought.unwrap_or_default();
        };
        let time = thought.unwrap_or(clock.control().increment()).min(clock.available());
        clock.charge(time);
        time
    }

    fn judge(&self, loser: Color, fault: Fault) -> Interruption {
        let reason = match fault {
            Fault::Stopped => return Interruption::Stopped,
            Fault::OutOfTime(_) if self.clocks[loser as usize].is_some() => Reason::Time,
            Fault::OutOfTime(_) | Fault::Silent { .. } => Reason::Hang,
            Fault::Died(_) => Reason::Crash,
            Fault::Resigned => Reason::Resign,
            _ => Reason::Garbage,
        };
        Interruption::Forfeit(Forfeit { loser, reason, detail: fault.to_string() })
    }
}
