//! A station plays one game at a time, and keeps its engines running from one game to the next.

use std::time::Duration;

use outflank_engine::{Color, Game, Stop};
use outflank_protocol::Log;
use outflank_protocol::driver::{Driver, Fault};

use crate::result::{GameResult, Reason};
use crate::schedule::Fixture;
use crate::{Error, Settings, referee};

/// A scheduler or a shutdown ends the engines and the runner in no fixed order. A crash is reported
/// only after this long, so that an engine that merely went first is not blamed.
const CRASH_DELAY: Duration = Duration::from_millis(250);

pub(crate) struct Station<'a> {
    settings: &'a Settings,
    stop: &'a Stop,
    log: &'a Log,
    /// The running engines, each with its entrant.
    seated: Vec<(usize, Driver)>,
}

impl<'a> Station<'a> {
    pub(crate) fn new(settings: &'a Settings, stop: &'a Stop, log: &'a Log) -> Self {
        Self { settings, stop, log, seated: Vec::new() }
    }

    /// `None` if the match was stopped.
    pub(crate) fn play(
        &mut self,
        fixture: Fixture,
        opening: &Game,
    ) -> Result<Option<GameResult>, Error> {
        // An idle engine would hold its memory, and might think.
        self.seated.retain(|(entrant, _)| fixture.players.contains(entrant));
        let [black, white] = fixture.players;
        let Some(black_engine) = self.engine(black)? else { return Ok(None) };
        let Some(white_engine) = self.engine(white)? else { return Ok(None) };

        let mut engines = [black_engine, white_engine];
        for (engine, color) in engines.iter().zip(Color::ALL) {
            engine.note(format_args!("plays {color} in game {}", fixture.index + 1));
        }
        let result = referee::play(self.settings, fixture, opening, engines.each_mut());
        if !self.settings.restart {
            self.seated.extend(fixture.players.into_iter().zip(engines));
        }
        if let Some(forfeit) = result.as_ref().and_then(|result| result.forfeit.as_ref()) {
            self.seated.retain(|&(entrant, _)| entrant != fixture.players[forfeit.loser as usize]);
            if forfeit.reason == Reason::Crash {
                self.stop.wait_timeout(CRASH_DELAY);
            }
        }
        Ok(result)
    }

    /// Takes the entrant's engine from its seat, or starts it. `None` if the match was stopped.
    pub(crate) fn engine(&mut self, entrant: usize) -> Result<Option<Driver>, Error> {
        if let Some(place) = self.seated.iter().position(|&(seated, _)| seated == entrant) {
            return Ok(Some(self.seated.swap_remove(place).1));
        }
        let entrant = &self.settings.entrants[entrant];
        let launch = entrant.launch(self.settings.ready_timeout).until(self.stop);
        match Driver::start(&launch.logged(self.log, &entrant.name)) {
            Ok(engine) => Ok(Some(engine)),
            Err(Fault::Stopped) => Ok(None),
            Err(fault) => Err(Error::Start { name: entrant.name.clone(), fault }),
        }
    }
}
