//! The lines that NBoard sends.

use std::time::Duration;

use outflank_engine::Move;
use outflank_records::{Record, ggf};

use crate::interpreter::{first_word, quoted};

/// What a line asks for, which is known before its arguments are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keyword {
    NBoard,
    SetGame,
    SetDepth,
    SetContempt,
    Move,
    Ping,
    Go,
    Hint,
    Learn,
    Analyze,
    Quit,
}

impl Keyword {
    /// The keyword and its arguments, or `None` for a line that the protocol says to ignore.
    pub fn split(line: &str) -> Option<(Self, &str)> {
        let (word, rest) = first_word(line);
        let keyword = match word.to_ascii_lowercase().as_str() {
            "set" => return Self::split_setting(rest),
            "nboard" => Self::NBoard,
            "move" => Self::Move,
            "ping" => Self::Ping,
            "go" => Self::Go,
            "hint" => Self::Hint,
            "learn" => Self::Learn,
            "analyze" => Self::Analyze,
            "quit" => Self::Quit,
            _ => return None,
        };
        Some((keyword, rest))
    }

    fn split_setting(text: &str) -> Option<(Self, &str)> {
        let (name, value) = first_word(text);
        let keyword = match name.to_ascii_lowercase().as_str() {
            "game" => Self::SetGame,
            "depth" => Self::SetDepth,
            "contempt" => Self::SetContempt,
            _ => return None,
        };
        Some((keyword, value))
    }
}

pub(super) fn game(text: &str) -> Result<Record, String> {
    ggf::parse(text).map_err(|error| format!("{error} (byte {} of the game)", error.offset() + 1))
}

/// A move and the time that it took.
pub(super) fn timed_move(text: &str) -> Result<(Move, Option<Duration>), String> {
    let (turn, note) = ggf::parse_move(text).map_err(|error| error.to_string())?;
    Ok((turn, note.time))
}

pub(super) fn integer(text: &str) -> Result<i64, String> {
    text.parse().map_err(|_| format!("{} is not a whole number", quoted(text)))
}

pub(super) fn positive(text: &str) -> Result<u32, String> {
    let number = text.parse().ok().filter(|&number| number > 0);
    number.ok_or_else(|| format!("{} is not a number from 1 up", quoted(text)))
}
