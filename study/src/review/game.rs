//! A recorded game with its review.

use std::borrow::Borrow;

use outflank_engine::Color;
use outflank_records::find::{AmbiguousName, Query, Selected, Selection, UnknownName};
use outflank_records::{GameTree, Record};

use super::{Review, Total};

/// How games are reviewed. The default is what `outflank review` does.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReviewSettings {
    /// For [`Review::depth`].
    pub depth: Option<u32>,
    /// For [`Review::exact`].
    pub exact: Option<u32>,
    /// For [`Review::skip`]. The default is the moves that the record says were imposed.
    pub skip: Option<usize>,
}

/// A game with its players and notes, and the review of its main line.
#[derive(Clone, Debug)]
pub struct ReviewedGame {
    /// Its place among the games that were given, from 1.
    pub index: u64,
    /// The main line.
    pub record: Record,
    /// [Run](Review::run) it to do the work.
    pub review: Review,
    /// The sides whose moves count in totals and make puzzles.
    pub sides: Vec<Color>,
    /// The same game with its comments and variations, if it came with any.
    pub tree: Option<GameTree>,
}

impl ReviewedGame {
    /// The game with nothing searched yet.
    pub fn new(index: u64, record: Record, settings: ReviewSettings) -> Self {
        let review = Review::new(&record.game)
            .exact(settings.exact.unwrap_or(Review::EXACT_EMPTIES))
            .skip(settings.skip.unwrap_or(record.imposed_moves()));
        let review = settings.depth.into_iter().fold(review, Review::depth);
        Self { index, record, review, sides: Color::ALL.into(), tree: None }
    }

    /// The player's name, made safe for a terminal, or else the colour.
    pub fn player(&self, side: Color) -> String {
        match self.record.side(side).name.replace(char::is_control, " ").trim() {
            "" => side.to_string(),
            name => name.to_string(),
        }
    }

    /// The opening's name.
    pub fn opening(&self) -> Option<&'static str> {
        match self.record.is_xot() {
            true => Some("XOT"),
            false => outflank_book::opening_name(&self.record.game),
        }
    }

    /// Black's and White's losses, each under the player's [label](Self::label).
    pub fn totals(&self) -> [(String, Total); 2] {
        Color::ALL.map(|side| (self.label(side), Total::of(&self.review, side)))
    }
}

/// Picks one player's games, or all, out of those that are offered.
///
/// As with a [`Selection`], games wait for the end if only part of a name was given.
pub struct GameChoice(Option<Selection<Candidate>>);

/// A game, and a record that has the names by which its players can be asked for.
struct Candidate {
    names: Record,
    game: ReviewedGame,
}

impl Borrow<Record> for Candidate {
    fn borrow(&self) -> &Record {
        &self.names
    }
}

impl GameChoice {
    /// The games of `player`, or with `None` every game.
    pub fn new(player: Option<&str>) -> Self {
        Self(player.map(|name| Selection::new(Query::new().player(name, None))))
    }

    /// Gives the game back, with the player's [sides](ReviewedGame::sides), if it is certain to be
    /// wanted.
    pub fn offer(&mut self, game: ReviewedGame) -> Option<ReviewedGame> {
        let Some(selection) = &mut self.0 else { return Some(game) };
        let mut names = Record::default();
        [names.black.name, names.white.name] = Color::ALL.map(|side| game.player(side));
        selection.offer(game.index, Candidate { names, game }).map(with_sides)
    }

    /// The games that have waited, once all have been offered.
    pub fn finish(&mut self) -> Result<Vec<ReviewedGame>, NameError> {
        let Some(selection) = &mut self.0 else { return Ok(Vec::new()) };
        if let Some(unknown) = selection.query().unknown_names().next() {
            return Err(unknown.into());
        }
        Ok(selection.finish()?.into_iter().map(with_sides).collect())
    }
}

fn with_sides(selected: Selected<Candidate>) -> ReviewedGame {
    ReviewedGame { sides: selected.sides, ..selected.record.game }
}

/// Why a name does not pick out one player or event.
#[derive(Clone, Debug, thiserror::Error)]
pub enum NameError {
    /// No game has it.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// It fits several players.
    #[error(transparent)]
    Ambiguous(#[from] AmbiguousName),
}
