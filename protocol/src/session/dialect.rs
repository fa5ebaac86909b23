//! What a dialect does for the command loop, and how one is picked.

use std::fmt::{Display, Write};
use std::io::{self, Write as _};
use std::ops::ControlFlow;

use super::{Line, Urgency};
use crate::cassio::{self, Cassio};
use crate::gtp::{self, Gtp};
use crate::nboard::{self, NBoard};
use crate::player::{Player, Report};

/// A protocol that the command loop speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// Whichever the client's first command belongs to.
    #[default]
    Auto,
    /// NBoard, versions 1 and 2.
    NBoard,
    /// The Go Text Protocol, version 2.
    Gtp,
    /// Cassio's Othello Engine Protocol.
    Cassio,
}

impl Dialect {
    pub(super) fn interpreter(self) -> Box<dyn Interpreter> {
        match self {
            Self::NBoard => Box::new(NBoard::default()),
            Self::Cassio => Box::new(Cassio::default()),
            // Until the dialect is known GTP refuses what comes, since NBoard ignores a `?` line.
            Self::Gtp | Self::Auto => Box::new(Gtp::default()),
        }
    }

    /// The dialect that `line` is a command of, or `Auto`.
    pub(super) fn of(line: &Line) -> Self {
        match &line.text {
            text if gtp::recognises(text) => Self::Gtp,
            text if nboard::recognises(text) => Self::NBoard,
            text if cassio::recognises(text) => Self::Cassio,
            _ => Self::Auto,
        }
    }
}

/// Turns a client's lines into requests to the player, and the player's reports into lines.
pub(crate) trait Interpreter {
    /// Looks at a line as it arrives, which may be long before its turn.
    fn urgency(&self, line: &Line) -> Urgency;

    /// Carries out a line, and breaks to quit. The player is idle unless the line is an aside.
    fn execute(&mut self, line: &Line, player: &mut Player, out: &mut Output) -> ControlFlow<()>;

    fn report(&mut self, report: Report, player: &mut Player, out: &mut Output);

    /// Tells of a fault that answers no command. Unless the dialect has a line for that, it goes
    /// to standard error.
    fn warn(&self, fault: &str, _: &mut Output) {
        writeln!(io::stderr(), "outflank: {fault}").ok();
    }
}

/// Lines on their way to the client. The loop sends them in one write.
#[derive(Default)]
pub(crate) struct Output(pub(super) String);

impl Output {
    pub fn line(&mut self, text: impl Display) {
        writeln!(self.0, "{text}").expect("a String takes any text");
    }
}
