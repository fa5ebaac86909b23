//! The driver's end of NBoard and GTP: runs another engine and asks it for moves.
//!
//! The driver relays and times. Whether a move is legal, and what a [`Fault`] costs, is for its
//! caller to judge.

mod fault;
mod gtp;
mod nboard;
mod process;
mod process_group;

use std::fmt::Display;
use std::time::Duration;

use outflank_engine::{Clock, Color, Move, Position, Score, Stop, TimeControl};
use outflank_protocol::Log;

use crate::{Entrant, Protocol};

pub use fault::Fault;
use gtp::Gtp;
use nboard::NBoard;
use process::Process;

/// An engine's answer to a request for a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reply {
    /// The move, which may be illegal.
    pub turn: Move,
    /// The engine's score for itself, if it gave one.
    pub score: Option<Score>,
    /// From the request leaving the driver to the answer reaching it, in whole microseconds.
    pub time: Duration,
}

/// The client's part in one protocol.
trait Client: Send {
    fn engine(&self) -> &Process;

    fn new_game(&mut self, start: Position, control: Option<TimeControl>) -> Result<(), Fault>;

    fn observe(&mut self, color: Color, turn: Move, time: Duration) -> Result<(), Fault>;

    fn go(&mut self, color: Color, clock: Option<Clock>, limit: Duration) -> Result<Reply, Fault>;
}

/// A running engine. After a [`Fault`] its state is unknown: drop it and start another.
///
/// Dropping it ends the engine and whatever the engine started. So does the end of this process,
/// even by `kill -9`.
pub(crate) struct Driver(Box<dyn Client>);

impl Driver {
    /// Starts the engine and waits until it answers in its protocol.
    ///
    /// It has `patience` for that, and for each later answer that is not a move. `stop` ends any
    /// wait. `log` gets every line to and from it, its standard error included.
    pub fn start(
        entrant: &Entrant,
        patience: Duration,
        stop: &Stop,
        log: &Log,
    ) -> Result<Self, Fault> {
        let process = Process::spawn(entrant, patience, stop, log)
            .map_err(|cause| Fault::Spawn { program: entrant.describe(), cause })?;
        Ok(Self(match entrant.protocol {
            Protocol::NBoard => Box::new(NBoard::greet(process, entrant.depth)?),
            Protocol::Gtp => Box::new(Gtp::greet(process)?),
        }))
    }

    /// Adds a remark about this engine to the log.
    pub fn note(&self, text: impl Display) {
        self.0.engine().log.note(text);
    }

    /// Sets up a game from `start`, in which the engine has `control`, or no clock.
    ///
    /// Only the main time and the increment are passed on. GTP can begin only at the standard start.
    pub fn new_game(&mut self, start: Position, control: Option<TimeControl>) -> Result<(), Fault> {
        self.0.new_game(start, control)
    }

    /// Reports a move and the time charged for it. Report every one: the opening, passes, and the
    /// engine's own moves. An NBoard engine works out its clock from these times.
    pub fn observe(&mut self, color: Color, turn: Move, time: Duration) -> Result<(), Fault> {
        self.0.observe(color, turn, time)
    }

    /// Asks for the move of `color`, whose `clock` this is, and waits for at most `limit`.
    pub fn request_move(
        &mut self,
        color: Color,
        clock: Option<Clock>,
        limit: Duration,
    ) -> Result<Reply, Fault> {
        self.0.go(color, clock, limit)
    }
}
