//! Why a player could not answer.

use std::io;

use outflank_engine::EngineError;

/// Why a [`Player`](crate::Player) could not be made, or could not answer.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system refused the threads or the memory.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The book is damaged, and has been given up.
    #[error("{0}")]
    Book(String),
    /// The search thread has panicked.
    #[error("the search thread has died")]
    Died,
    /// The request ended without an analysis, as pondering and a stopped query do.
    #[error("the request ended without an analysis")]
    NoAnalysis,
}

impl From<crossbeam_channel::RecvError> for Error {
    fn from(_: crossbeam_channel::RecvError) -> Self {
        Self::Died
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}
