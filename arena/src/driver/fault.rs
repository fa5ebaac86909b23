//! The ways in which an engine fails its driver.

use std::io;
use std::time::Duration;

/// Why an engine gave no usable answer. Each displays as a phrase to put after the engine's name.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The program could not be run.
    #[error("cannot run {program}: {cause}")]
    Spawn {
        /// The program, and its folder if it has one.
        program: String,
        /// The system's reason.
        cause: io::Error,
    },
    /// The protocol has no way to say what was asked.
    #[error("{0}")]
    Unsupported(&'static str),
    /// The engine exited or closed its output. The text has its status and its last words.
    #[error("{0}")]
    Died(String),
    /// A command that takes no thought went unanswered.
    #[error("no answer to {command:?} in {limit:?}")]
    Silent {
        /// What was sent.
        command: String,
        /// How long the driver waited.
        limit: Duration,
    },
    /// No move came within the limit.
    #[error("no move in {0:?}")]
    OutOfTime(Duration),
    /// The engine refused a command, or answered with something that the protocol does not allow.
    #[error("answered {command:?} with {answer:?}")]
    Garbage {
        /// What was sent.
        command: String,
        /// The start of what came back.
        answer: String,
    },
    /// The engine gave up the game.
    #[error("resigned")]
    Resigned,
    /// The caller's [`Stop`](outflank_engine::Stop) was raised. The engine is not to blame.
    #[error("stopped")]
    Stopped,
}

impl Fault {
    pub(super) fn garbage(command: &str, answer: &str) -> Self {
        Self::Garbage { command: excerpt(command), answer: excerpt(answer) }
    }
}

/// As much of `text` as belongs in a message.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 120;
    let text = text.trim();
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_string(),
    }
}
