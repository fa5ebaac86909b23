//! The small values that commands and replies are made of.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use outflank_engine::variant::{self, Variant};
use outflank_engine::{Color, Score, SquareSet};
use outflank_records::{board, time};
use serde::{Deserialize, Serialize, Serializer};
use ts_rs::TS;

use crate::Error;

/// Declares an enum that is written as the lower-case name of its variant, and converts to and from
/// an enum of another crate with the same variants.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident = $other:path { $($variant:ident),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
        #[serde(rename_all = "lowercase")]
        #[expect(missing_docs, reason = "the other enum has them")]
        pub enum $name { $($variant),* }

        impl From<$other> for $name {
            fn from(other: $other) -> Self {
                use $other as Other;
                match other { $(Other::$variant => Self::$variant),* }
            }
        }

        impl From<$name> for $other {
            fn from(own: $name) -> Self {
                match own { $($name::$variant => Self::$variant),* }
            }
        }
    };
}
pub(crate) use named;

named! {
    /// A colour.
    Side = Color { Black, White }
}

/// Something about each colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct BySide<T> {
    /// Black's.
    pub black: T,
    /// White's.
    pub white: T,
}

impl<T> BySide<T> {
    pub(crate) fn of(value: impl Fn(Color) -> T) -> Self {
        Self { black: value(Color::Black), white: value(Color::White) }
    }
}

/// A square such as `f5`, or `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(into = "String", try_from = "String")]
pub struct Move(#[ts(type = "string")] pub variant::Move);

impl Move {
    pub(crate) fn of(turn: impl Into<variant::Move>) -> Self {
        Self(turn.into())
    }

    pub(crate) fn list(moves: &[impl Into<variant::Move> + Copy]) -> Vec<Self> {
        moves.iter().copied().map(Self::of).collect()
    }

    pub(crate) fn squares(squares: SquareSet) -> Vec<Self> {
        squares.into_iter().map(|square| Self::of(outflank_engine::Move::Place(square))).collect()
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        outflank_records::variant::parse_move(text).map(Self).map_err(Error::new)
    }
}

impl TryFrom<String> for Move {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Move> for String {
    fn from(turn: Move) -> Self {
        turn.0.to_string()
    }
}

/// A number of discs. A whole one is written as an integer, and any other with two decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, TS)]
pub struct Discs(pub f64);

impl From<Score> for Discs {
    fn from(score: Score) -> Self {
        Self(score.discs())
    }
}

impl Serialize for Discs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.fract() == 0.0 {
            true => serializer.serialize_i64(self.0 as i64),
            false => serializer.serialize_f64((self.0 * 100.0).round() / 100.0),
        }
    }
}

/// A length of time in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(into = "f64", try_from = "f64")]
pub struct Seconds(#[ts(type = "number")] pub Duration);

impl TryFrom<f64> for Seconds {
    type Error = Error;

    fn try_from(seconds: f64) -> Result<Self, Error> {
        match (0.0..=time::MAX_SECONDS).contains(&seconds) {
            true => Ok(Self(Duration::from_secs_f64(seconds))),
            false => Err(Error::new("expected seconds from 0 to ten years")),
        }
    }
}

impl From<Seconds> for f64 {
    fn from(time: Seconds) -> Self {
        time.0.as_micros() as f64 / 1e6
    }
}

/// Where a game starts: `othello`, `reversi`, `annexation`, or a board of Othello. A board is the
/// squares a1, b1 and so on to h8 as `X` (Black), `O` and `-`, then a blank and the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(into = "String", try_from = "String")]
pub struct Start(#[ts(type = "string")] pub variant::Position);

impl Default for Start {
    fn default() -> Self {
        Self(Variant::Othello.start())
    }
}

impl TryFrom<String> for Start {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        Ok(Self(match Variant::named(&text) {
            Some(variant) => variant.start(),
            None => board::parse(&text).map_err(Error::new)?.into(),
        }))
    }
}

impl From<Start> for String {
    fn from(Start(position): Start) -> Self {
        match position.variant() {
            variant if position == variant.start() => variant.name().to_string(),
            _ => position.to_string(),
        }
    }
}

/// A position, given by the way to it.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Position {
    /// The default is `othello`.
    pub start: Option<Start>,
    /// The moves from there. Forced passes between them may be left out.
    pub moves: Option<Vec<Move>>,
}

impl Position {
    /// The moves as a game, if they are legal.
    pub(crate) fn game(&self) -> Result<variant::Game, Error> {
        let mut game = variant::Game::new(self.start.unwrap_or_default().0);
        for (index, turn) in self.moves.iter().flatten().enumerate() {
            game.follow(turn.0).map_err(|why| Error::new(format_args!("moves[{index}]: {why}")))?;
        }
        Ok(game)
    }

    pub(crate) fn reached(&self) -> Result<variant::Position, Error> {
        Ok(self.game()?.position())
    }

    /// [`game`](Self::game) for a command that only Othello has.
    pub(crate) fn othello(&self) -> Result<outflank_engine::Game, Error> {
        self.game()?.othello().ok_or_else(only_othello)
    }
}

pub(crate) fn only_othello() -> Error {
    Error::new("this is only for Othello, and not for Reversi or Annexation")
}

/// The `value` of a `field`, unless it is outside `range`.
pub(crate) fn within(
    field: &str,
    value: Option<u32>,
    range: RangeInclusive<u32>,
) -> Result<Option<u32>, Error> {
    match value {
        Some(number) if !range.contains(&number) => Err(Error::new(format_args!(
            "{field}: expected a whole number from {} to {}",
            range.start(),
            range.end()
        ))),
        _ => Ok(value),
    }
}
