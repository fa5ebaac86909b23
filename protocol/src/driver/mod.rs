//! The driver's end of NBoard and GTP: runs another engine and asks it for moves.
//!
//! The driver relays and times. Whether a move is legal, and what a [`Fault`] costs, is for its
//! caller to judge.
//!
//! ```no_run
//! use outflank_engine::{Color, Position};
//! use outflank_protocol::driver::{Driver, Launch, Protocol};
//! use std::time::Duration;
//!
//! let mut engine = Driver::start(&Launch::new(Protocol::NBoard, "outflank").depth(6))?;
//! engine.new_game(Position::START, None)?;
//! engine.observe(Color::Black, "f5".parse()?, Duration::ZERO)?;
//! let reply = engine.request_move(Color::White, None, Duration::from_secs(60))?;
//! engine.observe(Color::White, reply.turn, reply.time)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fault;
mod gtp;
mod launch;
mod leash;
mod nboard;
mod process;

use std::fmt::Display;
use std::time::Duration;

use outflank_engine::{Clock, Color, Move, Position, Score, TimeControl};

pub use fault::Fault;
use gtp::Gtp;
pub use launch::{Launch, Protocol};
use nboard::NBoard;
use process::Process;

/// An engine's answer to a request for a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// The move, which may be illegal.
    pub turn: Move,
    /// The engine's score for itself, if it gave one.
    pub score: Option<Score>,
    /// From the request leaving the driver to the answer reaching it, in whole microseconds.
    pub time: Duration,
}

/// What each protocol must be able to say.
trait Dialogue: Send {
    fn engine(&self) -> &Process;

    fn new_game(&mut self, start: Position, control: Option<TimeControl>) -> Result<(), Fault>;

    fn observe(&mut self, color: Color, turn: Move, time: Duration) -> Result<(), Fault>;

    fn go(&mut self, color: Color, clock: Option<Clock>, limit: Duration) -> Result<Reply, Fault>;
}

/// A running engine. After a [`Fault`] its state is unknown: drop it and start another.
///
/// Dropping it ends the engine and whatever the engine started. So does the end of this process,
/// even by `kill -9`.
pub struct Driver(Box<dyn Dialogue>);

impl Driver {
    /// Starts the engine and waits until it answers in its protocol.
    pub fn start(launch: &Launch) -> Result<Self, Fault> {
        Ok(Self(match (launch.protocol, launch.depth) {
            (Protocol::NBoard, depth) => Box::new(NBoard::greet(Process::spawn(launch)?, depth)?),
            (Protocol::Gtp, None) => Box::new(Gtp::greet(Process::spawn(launch)?)?),
            (Protocol::Gtp, Some(_)) => return Err(Fault::Unsupported("GTP has no depth command")),
        }))
    }

    /// Adds a remark about this engine to its [log](Launch::logged).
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
