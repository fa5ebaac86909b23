//! What a dialect does for the command loop. The loop knows the dialects, and they know only this.

mod context;

use std::fmt::{Display, Write};
use std::io::{self, Write as _};

use outflank_player::News;

pub(crate) use crate::input::{Message, TOO_LONG, first_word, number, quoted};
pub(crate) use context::Context;

/// Turns a client's lines into requests to the player, and the player's news into lines.
pub(crate) trait Interpreter {
    /// Says what comes before the first command, once the dialect is known.
    fn greet(&mut self, _: &mut Context, _: &mut Output) {}

    /// Looks at a line as it arrives, which may be long before its turn.
    fn urgency(&self, line: &Message) -> Urgency;

    /// Carries out a line. The context has no request unless the line is an aside.
    fn execute(&mut self, line: &Message, context: &mut Context, out: &mut Output);

    /// Words a piece of news. After the last one the context has no request, and may be given another.
    fn report(&mut self, news: News, context: &mut Context, out: &mut Output);

    /// Tells of a fault that answers no command. Unless the dialect has a line for that, it goes
    /// to standard error.
    fn warn(&self, fault: &str, _: &mut Output) {
        writeln!(io::stderr(), "outflank: {fault}").ok();
    }
}

/// What a line does to the searches that were asked for before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Urgency {
    /// Nothing. The line does not touch the game, and may be answered during a search.
    Aside,
    /// It waits for a move, a query or a review, and ends hints and pondering.
    InTurn,
    /// It ends them all at once.
    Interrupt,
    /// It ends them all soon, and nothing after it is read.
    Quit,
}

/// Lines on their way to the client. The loop sends them in one write.
#[derive(Default)]
pub(crate) struct Output(pub String);

impl Output {
    pub fn line(&mut self, text: impl Display) {
        writeln!(self.0, "{text}").expect("a String takes any text");
    }
}
