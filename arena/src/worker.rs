//! A worker plays one game at a time, and keeps its engines running from one game to the next.

use std::time::Duration;

use crate::driver::{Driver, Fault};
use outflank_engine::{Color, Game, Stop};
use outflank_protocol::Log;

use crate::builds::Builds;
use crate::result::{GameResult, Reason};
use crate::schedule::Fixture;
use crate::{Error, Settings, referee};

/// A scheduler or a shutdown ends the engines and the runner in no fixed order. A crash is reported
/// only after this long, so that an engine that merely went first is not blamed.
const CRASH_DELAY: Duration = Duration::from_millis(250);

pub(crate) struct Worker<'a> {
    settings: &'a Settings,
    stop: &'a Stop,
    log: &'a Log,
    builds: &'a Builds,
    /// The running engines, each with its entrant.
    running: Vec<(usize, Driver)>,
}

impl<'a> Worker<'a> {
    pub(crate) fn new(
        settings: &'a Settings,
        builds: &'a Builds,
        stop: &'a Stop,
        log: &'a Log,
    ) -> Self {
        Self { settings, stop, log, builds, running: Vec::new() }
    }

    /// `None` if the match was stopped.
    pub(crate) fn play(
        &mut self,
        fixture: Fixture,
        opening: &Game,
    ) -> Result<Option<GameResult>, Error> {
        // An idle engine would hold its memory, and might think.
        self.running.retain(|(entrant, _)| fixture.players.contains(entrant));
        let [black, white] = fixture.players;
        let Some(black_engine) = self.engine(black)? else { return Ok(None) };
        let Some(white_engine) = self.engine(white)? else { return Ok(None) };

        let mut engines = [black_engine, white_engine];
        for (engine, color) in engines.iter().zip(Color::ALL) {
            engine.note(format_args!("plays {color} in game {}", fixture.index + 1));
        }
        let result = referee::play(self.settings, fixture, opening, engines.each_mut());
        if !self.settings.restart {
            self.running.extend(fixture.players.into_iter().zip(engines));
        }
        if let Some(forfeit) = result.as_ref().and_then(|result| result.forfeit.as_ref()) {
            self.running.retain(|&(entrant, _)| entrant != fixture.players[forfeit.loser as usize]);
            if forfeit.reason == Reason::Crash {
                self.stop.wait_timeout(CRASH_DELAY);
            }
        }
        Ok(result)
    }

    /// Takes the entrant's running engine, or starts it. `None` if the match was stopped.
    pub(crate) fn engine(&mut self, entrant: usize) -> Result<Option<Driver>, Error> {
        if let Some(place) = self.running.iter().position(|&(other, _)| other == entrant) {
            return Ok(Some(self.running.swap_remove(place).1));
        }
        let is_rebuilt = !self.settings.allow_rebuilt && self.builds.has_changed(entrant);
        let entrant = &self.settings.entrants[entrant];
        if is_rebuilt {
            return Err(Error::Rebuilt { name: entrant.name.clone() });
        }
        match Driver::start(entrant, self.settings.ready_timeout, self.stop, self.log) {
            Ok(engine) => Ok(Some(engine)),
            Err(Fault::Stopped) => Ok(None),
            Err(fault) => Err(Error::Start { name: entrant.name.clone(), fault }),
        }
    }
}
