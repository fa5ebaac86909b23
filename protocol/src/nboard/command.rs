//! The lines that NBoard sends.

use outflank_records::{Record, ggf};

use crate::interpreter::first_word;

/// What a line asks for, which is known before its arguments are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub(super) enum Keyword {
    NBoard,
    #[strum(serialize = "set game")]
    SetGame,
    #[strum(serialize = "set depth")]
    SetDepth,
    #[strum(serialize = "set contempt")]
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
        if !word.eq_ignore_ascii_case("set") {
            return Some((word.parse().ok()?, rest));
        }
        let (name, value) = first_word(rest);
        Some((format!("set {name}").parse().ok()?, value))
    }
}

pub(super) fn game(text: &str) -> Result<Record, String> {
    ggf::parse(text).map_err(|error| format!("{error} (byte {} of the game)", error.offset() + 1))
}
