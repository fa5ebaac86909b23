//! Runs a match: hands games to the workers, and saves and counts what comes back.

use std::path::Path;
use std::thread;

use crossbeam_channel::{Receiver, Sender, select_biased, unbounded};
use itertools::Itertools;
use outflank_engine::{Game, Stop};
use outflank_protocol::Log;

use crate::builds::Builds;
use crate::folder::{Folder, Manifest};
use crate::result::GameResult;
use crate::schedule::{Fixture, Schedule};
use crate::tally::Tally;
use crate::worker::Worker;
use crate::{Error, Openings, Report, Settings};

/// A match that is ready to play, or to play on.
pub struct Match {
    settings: Settings,
    builds: Builds,
    openings: Vec<Game>,
    finished: Results,
    log: Log,
}

/// The finished games: counted, and saved if there is a folder.
struct Results {
    tally: Tally,
    folder: Option<Folder>,
}

/// A game has ended and been saved.
pub struct Progress<'a> {
    result: &'a GameResult,
    tally: &'a Tally,
}

impl Progress<'_> {
    /// The match so far.
    pub fn report(&self) -> Report {
        self.tally.report()
    }

    /// If the game was forfeited, a line that says by whom and why.
    pub fn forfeit(&self) -> Option<String> {
        let forfeit = self.result.forfeit.as_ref()?;
        let (number, name) = (self.result.index + 1, &self.result.record.side(forfeit.loser).name);
        Some(format!(
            "game {number}: {name} forfeits ({}): {}",
            forfeit.reason.name(),
            forfeit.detail
        ))
    }
}

impl Match {
    /// Checks that every engine starts, and takes up the match in `folder` or begins one there.
    /// With no folder, nothing is saved. `log` gets every line to and from each engine.
    pub fn new(settings: Settings, folder: Option<&Path>, log: Log) -> Result<Self, Error> {
        settings.validate()?;
        let builds = Builds::read(&settings.entrants);
        let stored = folder.map(Manifest::read).transpose()?.flatten();
        if stored.is_none() {
            // Before anything is written, so that a mistyped command does not claim the folder.
            try_engines(&settings, &builds, &log)?;
        }
        let draw = || settings.openings.draw(settings.pairs, settings.seed);
        let openings = match (folder.zip(stored), &settings.openings) {
            // Another release would generate others.
            (Some((path, stored)), Openings::Generated(_)) => {
                let is_longer = settings.pairs > stored.pairs() && !stored.repeats_openings();
                let more = if is_longer { draw()? } else { Vec::new() };
                let all = stored.openings(path)?.into_iter().chain(more);
                let distinct = all.unique_by(|game| game.position().board().canonical().0);
                distinct.take(settings.pairs.max(stored.pairs())).collect()
            }
            _ => draw()?,
        };
        let mut tally = Tally::new(&settings);
        let manifest = Manifest::new(&settings, &builds, &openings);
        let open = |path| Folder::open(path, &manifest, settings.allow_rebuilt, &mut tally);
        let folder = folder.map(open).transpose()?;
        Ok(Self { settings, builds, openings, finished: Results { tally, folder }, log })
    }

    /// The openings, in the order of play.
    pub fn openings(&self) -> &[Game] {
        &self.openings
    }

    /// The results so far.
    pub fn report(&self) -> Report {
        self.finished.tally.report()
    }

    /// Plays until the match is complete or `stop` is raised, which abandons the games in progress.
    /// When this returns, every engine has ended.
    pub fn play(&mut self, stop: &Stop, observer: &mut dyn FnMut(Progress)) -> Result<(), Error> {
        let Self { settings, builds, openings, finished, log } = self;
        let (settings, builds, openings, log) = (&*settings, &*builds, &*openings, &*log);
        let abort = &Stop::new();
        let played = thread::scope(|scope| {
            // The games in progress must end however the match does.
            scopeguard::defer!(abort.raise());
            let (fixture_sender, fixtures) = unbounded::<Fixture>();
            let (result_sender, results) = unbounded();
            for _ in 0..settings.concurrency {
                let (fixtures, results) = (fixtures.clone(), result_sender.clone());
                let serve = move || {
                    let mut worker = Worker::new(settings, builds, abort, log);
                    for fixture in fixtures {
                        let result =
                            worker.play(fixture, &openings[fixture.round % openings.len()]);
                        let Some(result) = result.transpose() else { break };
                        let _ = results.send(result);
                    }
                };
                let spawned = thread::Builder::new().spawn_scoped(scope, serve);
                spawned
                    .map_err(|cause| Error::Resources(format!("no thread for a game: {cause}")))?;
            }
            drop(result_sender);
            finished.collect(settings, &fixture_sender, &results, stop, observer)
        });
        played.and(finished.folder.as_mut().map_or(Ok(()), Folder::sync))
    }
}

impl Results {
    /// Hands out the games that are missing, and takes in their results.
    fn collect(
        &mut self,
        settings: &Settings,
        workers: &Sender<Fixture>,
        results: &Receiver<Result<GameResult, Error>>,
        stop: &Stop,
        observer: &mut dyn FnMut(Progress),
    ) -> Result<(), Error> {
        let schedule = Schedule::new(settings);
        let mut fixtures = schedule.fixtures().peekable();
        let mut running = 0;
        loop {
            // Once the test has decided, only a pair that is half played is finished.
            while running < settings.concurrency
                && let Some(next) =
                    fixtures.next_if(|next| !self.tally.is_decided() || next.index % 2 == 1)
            {
                if !self.tally.has(next.index) && workers.send(next).is_ok() {
                    running += 1;
                }
            }
            if running == 0 {
                return Ok(());
            }
            let result = select_biased! {
                recv(stop.channel()) -> _ => None,
                recv(results) -> result => result.ok(),
            };
            let Some(result) = result.transpose()? else { return Ok(()) };
            running -= 1;
            if let Some(folder) = &mut self.folder {
                folder.append(&result)?;
            }
            self.tally.add(&result).expect("each scheduled game is handed out once");
            observer(Progress { result: &result, tally: &self.tally });
        }
    }
}

/// Starts each engine once, since the last of a round robin might not be needed for hours.
fn try_engines(settings: &Settings, builds: &Builds, log: &Log) -> Result<(), Error> {
    let stop = Stop::new();
    let mut worker = Worker::new(settings, builds, &stop, log);
    (0..settings.entrants.len()).try_for_each(|entrant| worker.engine(entrant).map(drop))
}
