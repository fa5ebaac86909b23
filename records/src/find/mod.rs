//! Finding games by position, players, year and event, and counting what was played next.
//!
//! Games are looked at one at a time, so a base of any size needs no index and little memory.
//!
//! ```
//! use outflank_records::find::{Continuations, Query};
//! use outflank_records::{Reader, transcript};
//!
//! // The Tiger, by its two orders of moves and turned round, and then another opening.
//! let games = "f5d6c3d3c4f4\n\nf5d6c4d3c3f4\n\nc4e3f6e6f5g6\n\nf5f6e6f4e3\n";
//! let tiger = transcript::parse("f5d6c3d3c4")?.position();
//!
//! let mut query = Query::new().position(tiger);
//! let mut continuations = Continuations::new(tiger);
//! for item in Reader::from_text(games) {
//!     let record = item?.content.into_record()?;
//!     if query.accepts(&record) {
//!         continuations.add(&record);
//!     }
//! }
//! let (favourite, results) = continuations.moves()[0];
//! assert_eq!((favourite, results.games), ("f4".parse()?, 2));
//! assert_eq!(continuations.total().games, 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod continuations;
mod names;
mod ranges;
mod selection;
mod target;

use std::ops::RangeInclusive;

use outflank_engine::{Color, Position};

use crate::date::Date;
use crate::{Record, tag};
pub use continuations::{Continuations, NextMoves, Results};
pub use names::{AmbiguousName, NameFilter, UnknownName};
pub use ranges::{parse_range, parse_years};
pub use selection::{Selected, Selection};
pub use target::{Target, Visit};

/// Which games are wanted. A game must meet every condition.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Query {
    target: Option<Target>,
    player: Option<(NameFilter, Option<Color>)>,
    opponent: Option<NameFilter>,
    years: Option<RangeInclusive<u32>>,
    event: Option<NameFilter>,
    leaves_out_programs: bool,
}

impl Query {
    /// A query that every game meets.
    pub fn new() -> Self {
        Self::default()
    }

    /// Games that reach `position`, by any order of moves and in any of its eight forms.
    pub fn position(self, position: Position) -> Self {
        Self { target: Some(Target::new(position)), ..self }
    }

    /// Games of [this player](NameFilter::player), as one side or with `None` as either.
    pub fn player(self, name: &str, side: Option<Color>) -> Self {
        Self { player: Some((NameFilter::player(name), side)), ..self }
    }

    /// Games in which that player faces this one.
    pub fn against(self, name: &str) -> Self {
        Self { opponent: Some(NameFilter::player(name)), ..self }
    }

    /// Games in which no [program](has_program) plays.
    pub fn without_programs(self) -> Self {
        Self { leaves_out_programs: true, ..self }
    }

    /// Games that are dated in these years.
    pub fn years(self, years: RangeInclusive<u32>) -> Self {
        Self { years: Some(years), ..self }
    }

    /// Games of [this event](NameFilter::event).
    pub fn event(self, text: &str) -> Self {
        Self { event: Some(NameFilter::event(text)), ..self }
    }

    /// Whether `record` is wanted, as far as the names met so far can tell. A [`Selection`] waits
    /// until it is certain which player is meant.
    pub fn accepts(&mut self, record: &Record) -> bool {
        // Every name is looked at, so that one which only fails another condition is not unknown.
        let players = self.player.iter_mut().map(|(name, _)| name).chain(&mut self.opponent);
        let mut has_all = true;
        for name in players {
            has_all &= name.accepts(&record.black.name) | name.accepts(&record.white.name);
        }
        let has_event =
            self.event.as_mut().is_none_or(|name| name.accepts(event(record).unwrap_or_default()));
        let is_in =
            |years: &RangeInclusive<u32>| year(record).is_some_and(|it| years.contains(&it));
        has_all
            && (self.player.is_none() || self.sides(record).next().is_some())
            && has_event
            && !(self.leaves_out_programs && has_program(record))
            && self.years.as_ref().is_none_or(is_in)
            && self.target.as_ref().is_none_or(|target| target.find(&record.game).is_some())
    }

    /// The colours in which the player that was asked for has `record`, against the opponent if one
    /// was asked for too.
    fn sides(&self, record: &Record) -> impl Iterator<Item = Color> {
        Color::ALL.into_iter().filter(|&side| {
            let has = |name: &NameFilter, side| name.matches(&record.side(side).name);
            let is_player = |(name, wanted): &(_, Option<Color>)| {
                has(name, side) && wanted.is_none_or(|wanted| wanted == side)
            };
            self.player.as_ref().is_some_and(is_player)
                && self.opponent.as_ref().is_none_or(|name| has(name, side.other()))
        })
    }

    /// The player and the opponent, as far as they were asked for.
    fn players(&self) -> impl Iterator<Item = &NameFilter> {
        self.player.iter().map(|(name, _)| name).chain(&self.opponent)
    }

    /// The whole name of the player that was asked for, once a game has had it.
    pub fn player_name(&self) -> Option<String> {
        self.player.as_ref()?.0.found()
    }

    /// The same for the opponent.
    pub fn opponent_name(&self) -> Option<String> {
        self.opponent.as_ref()?.found()
    }

    /// The players and the event that no game so far has had.
    pub fn unknown_names(&self) -> impl Iterator<Item = UnknownName> {
        self.players().chain(&self.event).filter_map(NameFilter::unknown)
    }
}

/// The game's event, or else its place, which is all that a server's record has.
pub fn event(record: &Record) -> Option<&str> {
    record.tag(tag::EVENT).or_else(|| record.tag(tag::PLACE))
}

/// The game's date: `2003-12-15`, `2003-12` or `2003`, or as written if that could be misread.
pub fn date(record: &Record) -> Option<String> {
    let written = record.tag(tag::DATE)?;
    Some(Date::parse(written).map_or_else(|| written.to_string(), |date| date.for_sgf()))
}

/// The game's year, which is plain even where its day and month are not.
pub fn year(record: &Record) -> Option<u32> {
    let date = date(record)?;
    let mut numbers = date.split(|c: char| !c.is_ascii_digit());
    numbers.find(|digits| matches!(digits.len(), 4 | 8))?[..4].parse().ok()
}

/// Whether a program played in the game. WTHOR writes one as `Name (author)`, and PGN has the tags
/// `BlackType` and `WhiteType`.
pub fn has_program(record: &Record) -> bool {
    // Other sources put a rating, a rank or a country between the brackets.
    let is_author = |text: &str| {
        !text.contains(char::is_uppercase)
            && !text.starts_with(|first: char| !first.is_alphabetic())
    };
    let is_program = |name: &str| {
        name.strip_suffix(')').and_then(|it| it.rsplit_once('(')).is_some_and(|it| is_author(it.1))
    };
    let mut types = ["BlackType", "WhiteType"].into_iter().filter_map(|key| record.tag(key));
    is_program(&record.black.name)
        || is_program(&record.white.name)
        || types.any(|it| it.eq_ignore_ascii_case("program"))
}
