//! A finished game, as a GGF record and as the figures that the statistics need.
//!
//! A game's number and its forfeit go in the record's place, `PC`, because other programs may refuse
//! keys that they do not know: `PC[Outflank match, game 7, White forfeits: crash: ended (...)]`.

use std::time::Duration;

use outflank_engine::{Color, Move};
use outflank_records::{Ending, Outcome, Record};

const PLACE: &str = "Outflank match, game ";
/// A forfeit costs the whole board, so that it can never be better than playing on.
const FORFEIT_MARGIN: i32 = 64;

/// Why a game was forfeited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// The engine exited or closed its pipe.
    Crash,
    /// It stopped answering while no clock was running.
    Hang,
    /// It made an illegal move.
    Illegal,
    /// It refused a command, or answered with something that is not a move.
    Garbage,
    /// Its clock ran out.
    Time,
    /// It resigned.
    Resign,
}

impl Reason {
    const ALL: [Self; 6] =
        [Self::Crash, Self::Hang, Self::Illegal, Self::Garbage, Self::Time, Self::Resign];

    /// `crash`, `hang`, `illegal`, `garbage`, `time` or `resign`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::Illegal => "illegal",
            Self::Garbage => "garbage",
            Self::Time => "time",
            Self::Resign => "resign",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{loser} forfeits: {}: {detail}", reason.name())]
pub(crate) struct Forfeit {
    pub loser: Color,
    pub reason: Reason,
    pub detail: String,
}

impl Forfeit {
    fn parse(text: &str) -> Option<Self> {
        let (loser, rest) = text.split_once(" forfeits: ")?;
        let (reason, detail) = rest.split_once(": ")?;
        Some(Self {
            loser: Color::ALL.into_iter().find(|side| side.to_string() == loser)?,
            reason: Reason::ALL.into_iter().find(|known| known.name() == reason)?,
            detail: detail.into(),
        })
    }
}

/// A game of the match that has ended.
#[derive(Clone, Debug)]
pub(crate) struct GameResult {
    /// Counted from 0, and shown to people counted from 1.
    pub index: usize,
    pub forfeit: Option<Forfeit>,
    pub record: Record,
}

impl GameResult {
    /// Writes the number, the forfeit and the result into `record`.
    pub(crate) fn new(index: usize, forfeit: Option<Forfeit>, record: Record) -> Self {
        let mut result = Self { index, forfeit, record };
        let (remark, ending) = match &result.forfeit {
            None => (String::new(), Ending::Played),
            Some(forfeit @ Forfeit { reason: Reason::Time, .. }) => {
                (format!(", {forfeit}"), Ending::Timeout)
            }
            Some(forfeit) => (format!(", {forfeit}"), Ending::Resigned),
        };
        result.record.tags.push(("PC".into(), format!("{PLACE}{}{remark}", index + 1)));
        result.record.result = Some(Outcome::new(result.margin(Color::Black).into(), ending));
        result
    }

    /// Reads back what [`new`](Self::new) wrote.
    pub(crate) fn from_record(record: Record) -> Result<Self, &'static str> {
        let place = record.tag("PC").and_then(|place| place.strip_prefix(PLACE));
        let place = place.ok_or("the game has no number")?;
        let (number, forfeit) = match place.split_once(", ") {
            Some((number, rest)) => (number, Some(Forfeit::parse(rest).ok_or("unknown forfeit")?)),
            None => (place, None),
        };
        let index = number.parse().ok().and_then(|number: usize| number.checked_sub(1));
        let result = Self { index: index.ok_or("the game has no number")?, forfeit, record };
        if result.forfeit.is_none() && !result.record.game.position().board().is_over() {
            return Err("the game is unfinished");
        }
        match result.record.result {
            Some(stated) if stated.margin == f64::from(result.margin(Color::Black)) => Ok(result),
            _ => Err("the result does not match the moves"),
        }
    }

    pub(crate) fn margin(&self, color: Color) -> i32 {
        match &self.forfeit {
            Some(forfeit) if forfeit.loser == color => -FORFEIT_MARGIN,
            Some(_) => FORFEIT_MARGIN,
            None => self.record.game.position().final_score(color),
        }
    }

    /// The times of the moves that `color` was asked for.
    pub(crate) fn move_times(&self, color: Color) -> impl Iterator<Item = Duration> {
        let own =
            self.record.turns().filter(move |&(by, turn, _)| by == color && turn != Move::Pass);
        own.filter_map(|(_, _, note)| note.time)
    }
}
