//! The words that may go into a command. Each is checked when it is made, so nothing that another
//! user has written can add a line, a recipient or a variable to what is sent.

use std::fmt;
use std::str::FromStr;

use super::Error;

const UNKNOWN_TYPE: &str = "the type is not one such as 8, 8b, s8 or s8r16";

/// A login on the server.
///
/// ```
/// use outflank_protocol::ggs::Name;
///
/// assert!("ada".parse::<Name>().is_ok());
/// assert!("ada,bea".parse::<Name>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub struct Name(pub(super) String);

impl FromStr for Name {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // To the server these separate recipients, break a line, name a variable and separate commands.
        let is_plain = |c: char| c.is_ascii_graphic() && !",\\$;".contains(c);
        let is_channel_or_group = text.starts_with(['.', '_']);
        if (2..=8).contains(&text.len()) && text.chars().all(is_plain) && !is_channel_or_group {
            return Ok(Self(text.into()));
        }
        Err(Error::Invalid(
            "a name has 2 to 8 characters, with no blank, comma, \\, $ or ; and no . or _ at its start",
        ))
    }
}

/// A password. It cannot be printed.
#[derive(Clone)]
pub struct Password(pub(super) String);

impl Password {
    /// `text` with the password blotted out.
    pub(super) fn hidden_in(&self, text: &str) -> String {
        if self.0.is_empty() { text.into() } else { text.replace(&self.0, "(password)") }
    }
}

impl FromStr for Password {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.contains(char::is_control) {
            true => Err(Error::Invalid("the password has a line break or a control character")),
            false => Ok(Self(text.into())),
        }
    }
}

/// A type of match that can be played: `8`, with an `s` before it for synchro, and after it `b` or
/// `w` for the asker's colour, or `r` and the number of discs in a random start.
///
/// ```
/// use outflank_protocol::ggs::MatchType;
///
/// assert!("s8r16".parse::<MatchType>().is_ok());
/// assert_eq!("8a".parse::<MatchType>().unwrap_err().to_string(), "anti-Othello is not played");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub struct MatchType(String);

impl FromStr for MatchType {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.to_ascii_lowercase();
        let unsynchro = text.strip_prefix('s').unwrap_or(&text);
        let flags = unsynchro.trim_start_matches(|c: char| c.is_ascii_digit());
        let size = &unsynchro[..unsynchro.len() - flags.len()];
        let is_random = |flags: &str| {
            let discs = flags.strip_prefix('r').filter(|discs| !discs.starts_with('+'));
            discs.and_then(|discs| discs.parse().ok()).is_some_and(|n: u8| (4..=64).contains(&n))
        };
        Err(Error::Invalid(match size {
            "8" if matches!(flags, "" | "b" | "w") || is_random(flags) => return Ok(Self(text)),
            _ if text.contains(char::is_whitespace) => UNKNOWN_TYPE,
            "8" if flags.contains('a') => "anti-Othello is not played",
            "8" if flags.contains('k') => "komi games are not played",
            "8" | "" => UNKNOWN_TYPE,
            _ => "only 8x8 boards are played",
        }))
    }
}

/// The number of an offer, a match or a stored match, such as `.12`, or of a game in a synchro
/// match, such as `.12.0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Id {
    number: u64,
    game: Option<u8>,
}

impl Id {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.strip_prefix('.')?;
        Some(match text.split_once('.') {
            Some((number, game)) => {
                Self { number: number.parse().ok()?, game: Some(game.parse().ok()?) }
            }
            None => Self { number: text.parse().ok()?, game: None },
        })
    }

    /// The match that this game belongs to.
    pub fn of_match(self) -> Self {
        Self { game: None, ..self }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, ".{}", self.number)?;
        self.game.map_or(Ok(()), |game| write!(f, ".{game}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_reach_beyond_its_word() {
        for name in ["a", "ninechars", "a b", "a\nquit", "a\\quit", "a;q", "$_me", "a,b", ".chat"] {
            assert!(name.parse::<Name>().is_err(), "{name:?}");
        }
    }

    #[test]
    fn types_are_taken_or_refused_with_the_reason() {
        for playable in ["8", "8b", "8W", "s8", "8r20", "S8R16"] {
            assert_eq!(playable.parse::<MatchType>().unwrap().0, playable.to_lowercase());
        }
        for (types, reason) in [
            (&["10", "88", "s6r8", "12ka"][..], "8x8"),
            (&["8a", "s8r16a", "8ba"], "anti"),
            (&["8k", "8kr20", "8k+2.00"], "komi"),
            (&["", "s", "8r", "8r3", "8r+9", "8 bea", "8\nquit"], "such as"),
        ] {
            for text in types {
                let error = text.parse::<MatchType>().unwrap_err().to_string();
                assert!(error.contains(reason), "{text:?}: {error}");
            }
        }
    }
}
