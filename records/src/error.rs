//! The error of every text parser.

use std::fmt::Display;

use itertools::Itertools;
use outflank_engine::{Game, variant};

/// Why some text could not be read, and where in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct ParseError {
    offset: usize,
    reason: String,
    unsupported: bool,
}

impl ParseError {
    /// The byte in the text at which the fault lies.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Whether the text is a sound record of some other game, such as one on a 10x10 board.
    pub fn is_unsupported(&self) -> bool {
        self.unsupported
    }

    pub(crate) fn new(reason: impl Display) -> Self {
        Self { offset: 0, reason: reason.to_string(), unsupported: false }
    }

    pub(crate) fn unsupported(reason: impl Display) -> Self {
        Self { unsupported: true, ..Self::new(reason) }
    }

    /// The error for a move that `game` cannot go on with.
    pub(crate) fn at_move(game: &Game, why: impl Display) -> Self {
        Self::at_any_move(&game.into(), why)
    }

    /// [`at_move`](Self::at_move) under any rules.
    pub(crate) fn at_any_move(game: &variant::Game, why: impl Display) -> Self {
        let number = game.start().empties() - game.position().empties() + 1;
        match game.position().after_forced_pass().moves().join(" ").as_str() {
            "" => Self::new(format!("move {number}: {why}")),
            legal => Self::new(format!("move {number}: {why} (legal: {legal})")),
        }
    }

    /// The same error at another place.
    pub(crate) fn at(self, offset: usize) -> Self {
        Self { offset, ..self }
    }

    /// The same error in a text that starts `bytes` earlier.
    pub(crate) fn after(self, bytes: usize) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }
}

/// The start of `text` in quotes, short and printable enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 24;
    let start: String = text.chars().take(SHOWN).collect();
    let ellipsis = if start.len() < text.len() { "..." } else { "" };
    format!("{start:?}{ellipsis}")
}
