//! A GTP line as words, and its arguments as values.

use std::time::Duration;

use outflank_engine::{Color, Move};

use crate::interpreter::{first_word, quoted};

/// No game lasts this many seconds, and sums of it cannot overflow.
const MAX_SECONDS: f64 = u32::MAX as f64;

/// `[id] name arguments`, without its comment and in lower case.
pub(super) struct Command {
    /// Empty if there is none.
    pub id: String,
    pub name: String,
    arguments: String,
    /// The arguments in their own letter case, which a file's name needs.
    pub as_typed: String,
}

impl Command {
    /// `None` for a line that GTP ignores.
    pub fn parse(line: &str) -> Option<Self> {
        let kept = |character: &char| *character == '\t' || !character.is_control();
        let text: String = line.chars().take_while(|&c| c != '#').filter(kept).collect();
        let (first, rest) = first_word(&text);
        let is_id = first.bytes().all(|byte| byte.is_ascii_digit());
        let (id, (name, arguments)) =
            if is_id { (first, first_word(rest)) } else { ("", (first, rest)) };
        let command = Self {
            id: id.into(),
            name: name.to_ascii_lowercase(),
            arguments: arguments.to_ascii_lowercase(),
            as_typed: arguments.into(),
        };
        (!first.is_empty()).then_some(command)
    }

    /// The arguments, which must be as many as their `names`.
    pub fn arguments<const N: usize>(&self, names: [&str; N]) -> Result<[&str; N], String> {
        let words: Vec<&str> = self.arguments.split_whitespace().take(N + 1).collect();
        words
            .try_into()
            .map_err(|_| format!("syntax error: expected {} {}", self.name, names.join(" ")))
    }
}

pub(super) fn color(word: &str) -> Result<Color, String> {
    match word {
        "b" | "black" => Ok(Color::Black),
        "w" | "white" => Ok(Color::White),
        _ => Err(format!("syntax error: {} is not black or white", quoted(word))),
    }
}

pub(super) fn turn(word: &str) -> Result<Move, String> {
    word.parse().map_err(|error| format!("syntax error: {error}"))
}

pub(super) fn count(word: &str) -> Result<u32, String> {
    word.parse().map_err(|_| format!("syntax error: {} is not a whole number", quoted(word)))
}

pub(super) fn number(word: &str) -> Result<f64, String> {
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| format!("syntax error: {} is not a number", quoted(word)))
}

/// A time setting. The standard has whole seconds only, but a fraction can mean just one thing.
pub(super) fn seconds(word: &str) -> Result<Duration, String> {
    if number(word)? < 0.0 {
        return Err(format!("syntax error: {} is a negative time", quoted(word)));
    }
    seconds_left(word)
}

/// A time left, which is negative from a client that lets a late player go on.
pub(super) fn seconds_left(word: &str) -> Result<Duration, String> {
    Ok(Duration::from_secs_f64(number(word)?.clamp(0.0, MAX_SECONDS).abs()))
}
