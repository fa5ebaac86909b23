//! The games of a query, given out only when it is certain which player is meant.

use std::borrow::Borrow;

use outflank_engine::Color;

use super::{AmbiguousName, NameFilter, Query};
use crate::Record;

/// Runs a [`Query`] over games that are read once. A game is anything that holds a [`Record`].
///
/// A part of a name means the one player who has it, and that is known only at the end. So those
/// games wait in memory. With a whole name, or with no player, nothing waits.
///
/// ```
/// use outflank_records::Record;
/// use outflank_records::find::{Query, Selection};
///
/// let mut selection = Selection::new(Query::new().player("Byron", None));
/// for (name, number) in ["Ada Byron", "Cy Byron"].into_iter().zip(1..) {
///     let mut record = Record::default();
///     record.black.name = name.to_string();
///     assert!(selection.offer(number, record).is_none());
/// }
/// assert!(selection.finish().unwrap_err().to_string().contains("fits 2 players"));
/// ```
#[derive(Clone, Debug)]
pub struct Selection<G = Record> {
    query: Query,
    waiting: Vec<Selected<G>>,
}

/// A game that is wanted.
#[derive(Clone, Debug)]
pub struct Selected<G = Record> {
    /// The number that it was offered with.
    pub number: u64,
    /// The game.
    pub record: G,
    /// The colours of the player that was asked for: none without one, and both in self-play.
    pub sides: Vec<Color>,
}

impl<G: Borrow<Record>> Selection<G> {
    /// No games yet.
    pub fn new(query: Query) -> Self {
        Self { query, waiting: Vec::new() }
    }

    /// The query, with the names that it has met.
    pub fn query(&self) -> &Query {
        &self.query
    }

    /// Gives the game back if it is certain to be wanted.
    pub fn offer(&mut self, number: u64, record: G) -> Option<Selected<G>> {
        let selected = self.query.accepts(record.borrow()).then(|| {
            let sides =
                Color::ALL.into_iter().filter(|&side| self.query.is_player(record.borrow(), side));
            Selected { number, sides: sides.collect(), record }
        });
        let is_certain = self.player().is_none_or(NameFilter::is_settled);
        if is_certain || self.player().is_some_and(NameFilter::is_ambiguous) {
            self.waiting = Vec::new();
            return selected.filter(|_| is_certain);
        }
        self.waiting.extend(selected);
        None
    }

    /// The games that have waited, once all have been offered.
    pub fn finish(&mut self) -> Result<Vec<Selected<G>>, AmbiguousName> {
        match self.player().and_then(NameFilter::ambiguous) {
            Some(ambiguous) => Err(ambiguous),
            None => Ok(std::mem::take(&mut self.waiting)),
        }
    }

    fn player(&self) -> Option<&NameFilter> {
        self.query.player.as_ref().map(|(name, _)| name)
    }
}
