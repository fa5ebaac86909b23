//! Why a reader has no item to give, and where.

use std::fmt;
use std::io;
use std::sync::Arc;

use super::MAX_RECORD_BYTES;
use crate::ParseError;
use crate::error::Kind;
use crate::formats::wthor;

/// A place in a file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Place {
    /// A line of text.
    #[display("line {_0}")]
    Line(u64),
    /// A game in a binary file.
    #[display("game {_0}")]
    Game(u64),
    /// The file as a whole.
    #[display("the file")]
    File,
}

/// What a [`Reader`](super::Reader) gives in place of an item.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The system could not read on.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A bad game or position.
    #[error("{}{}", Location(.0, .1), .1)]
    Bad(Place, ParseError),
    /// A note to pass on to the user, which is no fault: a title or a game under other rules was
    /// skipped, or the encoding had to be guessed.
    #[error("{}{}{}", Location(.0, .1), if .1.kind == Kind::Note { "" } else { "skipped: " }, .1)]
    Skipped(Place, ParseError),
    /// A fault in a WTHOR file.
    #[error(transparent)]
    Wthor(#[from] wthor::Error),
    /// A record over the limit. Nothing after it is read.
    #[error("{0}: a record is over the limit of {limit} MiB", limit = MAX_RECORD_BYTES >> 20)]
    TooLong(Place),
    /// A kind of file that is not read.
    #[error("this is {0}")]
    Format(&'static str),
    /// The input ended without an item.
    #[error("there is no game or position in it")]
    Empty,
}

impl ReadError {
    /// A note in place of this error, if it says only that a file of a folder or an archive is no
    /// file of games. A download often comes with a README or a picture.
    #[must_use]
    pub fn among_files(self) -> Self {
        if self.is_of_another_kind() { self.into_note() } else { self }
    }

    /// Whether this says that a file is no file of games, as opposed to a damaged one.
    fn is_of_another_kind(&self) -> bool {
        match self {
            Self::Bad(_, why) => why.kind == Kind::NoItem,
            Self::Wthor(why) => matches!(why, wthor::Error::Names | wthor::Error::Header(_)),
            Self::Format(_) | Self::Empty => true,
            Self::Io(_) | Self::Skipped(..) | Self::TooLong(_) => false,
        }
    }

    /// The same as a note that the file was skipped.
    fn into_note(self) -> Self {
        match self {
            Self::Bad(..) => Self::Empty.into_note(),
            other => Self::Skipped(Place::File, ParseError::new(other)),
        }
    }

    /// The same for a file in a folder or an archive.
    pub(super) fn within(self, file: &Arc<str>) -> Self {
        match self {
            Self::Bad(place, why) => Self::Bad(place, why.within(file)),
            Self::Skipped(place, why) => Self::Skipped(place, why.within(file)),
            other => Self::Bad(Place::File, ParseError::new(other).within(file)),
        }
    }
}

/// What a message starts with: `games.pgn: line 3: `.
struct Location<'a>(&'a Place, &'a ParseError);

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.1.file {
            write!(f, "{file}: ")?;
        }
        if *self.0 == Place::File { Ok(()) } else { write!(f, "{}: ", self.0) }
    }
}
