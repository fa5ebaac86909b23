//! The error of every text parser.

use std::fmt::Display;
use std::sync::Arc;

use itertools::Itertools;
use outflank_engine::{Game, variant};

/// Why some text could not be read, and where in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct ParseError {
    offset: usize,
    reason: String,
    pub(crate) kind: Kind,
    /// The file that the text is in, if that is one of a folder or an archive.
    pub(crate) file: Option<Arc<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Fault,
    /// The text is sound, but is of another game or cannot be kept.
    Unsupported,
    /// The text has nothing like a game or a board.
    NoItem,
    /// Nothing is wrong, but the user should know how the file was read.
    Note,
}

impl ParseError {
    /// The byte in the text at which the fault lies.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Whether the text is a sound record of some other game, such as one on a 10x10 board.
    pub(crate) fn is_unsupported(&self) -> bool {
        self.kind == Kind::Unsupported
    }

    pub(crate) fn new(reason: impl Display) -> Self {
        Self::of_kind(Kind::Fault, reason)
    }

    pub(crate) fn of_kind(kind: Kind, reason: impl Display) -> Self {
        Self { offset: 0, reason: reason.to_string(), kind, file: None }
    }

    pub(crate) fn unsupported(reason: impl Display) -> Self {
        Self::of_kind(Kind::Unsupported, reason)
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

    /// The same error in a file of a folder or an archive.
    pub(crate) fn within(self, file: &Arc<str>) -> Self {
        Self { file: Some(file_within(file, self.file)), ..self }
    }
}

/// `outer`, or `outer: inner` for a file in it.
pub(crate) fn file_within(outer: &Arc<str>, inner: Option<Arc<str>>) -> Arc<str> {
    inner.map_or_else(|| outer.clone(), |inner| format!("{outer}: {inner}").into())
}

/// The start of `text` in quotes, short and printable enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 24;
    let start: String = text.chars().take(SHOWN).collect();
    let ellipsis = if start.len() < text.len() { "..." } else { "" };
    format!("{start:?}{ellipsis}")
}
