//! Running a command.

use std::fmt::Display;

use outflank_engine::{Random, Stop};
use outflank_player::Player;
use outflank_study::Task;
use outflank_study::base::Base;
use outflank_study::practice::Exercise;
use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;

use crate::analysis::{Analysis, SolveProgress};
use crate::review::MoveReview;

/// Something that a person can do. Its fields are its arguments.
pub trait Command: DeserializeOwned + TS {
    /// What comes of it.
    type Reply: Serialize + TS;

    /// Carries it out. [`Session::run`] calls this.
    fn run(self, call: Call) -> Result<Self::Reply, Error>;
}

/// What a running command has to work with.
pub struct Call<'a> {
    pub(crate) session: &'a mut Session,
    pub(crate) stop: &'a Stop,
    pub(crate) report: &'a mut dyn FnMut(Event),
}

impl Call<'_> {
    /// Runs the tasks of one `step` of a study, one after another, until it is stopped.
    pub(crate) fn run_tasks(&mut self, step: &'static str, tasks: Vec<&mut dyn Task>) {
        let total = tasks.len();
        for (done, task) in tasks.into_iter().enumerate().take_while(|_| !self.stop.is_raised()) {
            // More often than once in a hundredth, nobody would see the difference.
            if done.is_multiple_of(total.div_ceil(100)) {
                (self.report)(Event::Working { step, done, total });
            }
            task.run(&mut self.session.player.engine, self.stop);
        }
    }
}

/// The progress of a command that is still running.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// A search has completed a depth, or a pass to the end of the game.
    Analysis(Analysis),
    /// A solve has moved a bound or finished a move.
    Solving(SolveProgress),
    /// A review has done a move. It goes from the last move to the first.
    Reviewed {
        /// The game's place among those that were given, from 1.
        index: u64,
        /// The move.
        review: Box<MoveReview>,
    },
    /// The base has grown.
    Reading {
        /// The games that it has now.
        games: usize,
    },
    /// A study of many positions or games has come so far.
    Working {
        /// What it is doing, in words.
        step: &'static str,
        /// The parts of that step that are done.
        done: usize,
        /// All its parts.
        total: usize,
    },
    /// Something has gone wrong that the command could do without, such as a damaged book.
    Warning {
        /// What to tell the person.
        text: String,
    },
}

/// Why a command was refused, in words for a person.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    pub(crate) fn new(why: impl Display) -> Self {
        Self(why.to_string())
    }
}

/// One person's engine, base of games and exercise. It runs one command at a time.
pub struct Session {
    pub(crate) player: Player,
    pub(crate) base: Base,
    pub(crate) exercise: Option<Box<dyn Exercise>>,
    pub(crate) random: Random,
}

impl Session {
    /// A session with an empty base. Its random choices follow from the player's seed.
    pub fn new(player: Player) -> Self {
        let random = Random::new(player.settings.seed);
        Self { player, base: Base::default(), exercise: None, random }
    }

    /// Runs `command`. Raising `stop`, from another thread or from `observer`, ends it with what
    /// has been found so far.
    pub fn run<C: Command>(
        &mut self,
        command: C,
        stop: &Stop,
        observer: &mut dyn FnMut(Event),
    ) -> Result<C::Reply, Error> {
        let reply = command.run(Call { session: self, stop, report: observer });
        if let Some(text) = self.player.take_book_fault() {
            observer(Event::Warning { text });
        }
        reply
    }
}
