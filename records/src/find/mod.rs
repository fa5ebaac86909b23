//! Finding games by position, player, year and event, and counting what was played next.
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
mod selection;
mod target;

use std::ops::RangeInclusive;

use outflank_engine::{Color, Position};

use crate::date::Date;
use crate::{Record, tag};
pub use continuations::{Continuations, NextMoves, Results};
pub use names::{AmbiguousName, NameFilter, UnknownName};
pub use selection::{Selected, Selection};
pub use target::{Target, Visit};

/// Which games are wanted. A game must meet every condition.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Query {
    target: Option<Target>,
    player: Option<(NameFilter, Option<Color>)>,
    years: Option<RangeInclusive<u32>>,
    event: Option<NameFilter>,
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
        let has_player = self.player.as_mut().is_none_or(|(name, wanted)| {
            let was_settled = name.is_settled();
            let mut black = name.accepts(&record.black.name);
            let white = name.accepts(&record.white.name);
            if name.is_settled() && !was_settled {
                black = name.matches(&record.black.name);
            }
            (black && *wanted != Some(Color::White)) || (white && *wanted != Some(Color::Black))
        });
        let has_event =
            self.event.as_mut().is_none_or(|name| name.accepts(event(record).unwrap_or_default()));
        let is_in =
            |years: &RangeInclusive<u32>| year(record).is_some_and(|it| years.contains(&it));
        has_player
            && has_event
            && self.years.as_ref().is_none_or(is_in)
            && self.target.as_ref().is_none_or(|target| target.find(&record.game).is_some())
    }

    /// Whether the player that was asked for has this colour in `record`.
    pub fn is_player(&self, record: &Record, side: Color) -> bool {
        self.player.as_ref().is_some_and(|(name, _)| name.matches(&record.side(side).name))
    }

    /// The whole name of the player that was asked for, once a game has had it.
    pub fn player_name(&self) -> Option<String> {
        self.player.as_ref()?.0.found()
    }

    /// The player and the event, if no game so far has had them.
    pub fn unknown_names(&self) -> impl Iterator<Item = UnknownName> {
        let player = self.player.iter().map(|(name, _)| name);
        player.chain(&self.event).filter_map(NameFilter::unknown)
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

/// Whether a program played in the game. WTHOR writes one as `Name (author)`, in at most 19
/// letters. PGN has the tags `BlackType` and `WhiteType`.
pub fn has_program(record: &Record) -> bool {
    let is_program = |name: &str| {
        let author = name.strip_suffix(')').and_then(|name| name.rsplit_once('('));
        // Other sources put a rating, a rank or a country there.
        author.is_some_and(|(_, author)| {
            !author.contains(|c: char| c.is_numeric() || c.is_uppercase())
        })
    };
    let types = ["BlackType", "WhiteType"].into_iter().filter_map(|key| record.tag(key));
    is_program(&record.black.name)
        || is_program(&record.white.name)
        || types.into_iter().any(|it| it.eq_ignore_ascii_case("program"))
}
