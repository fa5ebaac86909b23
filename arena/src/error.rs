//! What stops a match. An engine's misbehaviour in a game does not: that is a forfeit.

use std::io;
use std::path::{Path, PathBuf};

use crate::driver::Fault;

/// Why a match cannot start or go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The settings are out of range or contradict each other.
    #[error("{0}")]
    Settings(String),
    /// An engine did not start, or did not answer its greeting.
    #[error("engine {name} did not start: {fault}{}", hint(.fault))]
    Start {
        /// The engine's name in the match.
        name: String,
        /// What it did instead.
        fault: Fault,
    },
    /// Games of different builds of one engine would be counted together.
    #[error("engine {name} is not the same program in all the games: its checksum differs")]
    Rebuilt {
        /// The engine's name in the match.
        name: String,
    },
    /// A match folder is in use, damaged, or belongs to another match. Nothing in it was changed.
    #[error("{}: {why}", .path.display())]
    Folder {
        /// The folder, or the file in it.
        path: PathBuf,
        /// What is wrong.
        why: String,
    },
    /// A file could not be read or written.
    #[error("{}: {cause}", .path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// The system refused threads or memory.
    #[error("{0}")]
    Resources(String),
}

impl Error {
    pub(crate) fn settings(why: impl ToString) -> Self {
        Self::Settings(why.to_string())
    }

    pub(crate) fn folder(path: &Path, why: impl Into<String>) -> Self {
        Self::Folder { path: path.into(), why: why.into() }
    }

    /// For `map_err`.
    pub(crate) fn file(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { path: path.into(), cause }
    }
}

fn hint(fault: &Fault) -> &'static str {
    match fault {
        Fault::Silent { .. } | Fault::Garbage { .. } => {
            "; does it speak the protocol that was chosen for it?"
        }
        _ => "",
    }
}

/// Fails with [`Error::Settings`] unless `holds`.
pub(crate) fn require(holds: bool, otherwise: impl Into<String>) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Settings(otherwise.into())) }
}
