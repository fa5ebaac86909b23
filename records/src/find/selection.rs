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
        let settled = |query: &Query| query.players().filter(|name| name.is_settled()).count();
        let settled_before = settled(&self.query);
        let selected = self.query.accepts(record.borrow()).then(|| Selected {
            number,
            sides: self.query.sides(record.borrow()).collect(),
            record,
        });
        // A whole name has come, so the games that had only a longer one are another player's.
        if settled(&self.query) > settled_before {
            self.waiting = Vec::new();
        }
        if self.query.players().all(NameFilter::is_settled) {
            return selected;
        }
        if self.query.players().any(NameFilter::is_ambiguous) {
            self.waiting = Vec::new();
            return None;
        }
        self.waiting.extend(selected);
        None
    }

    /// The games that have waited, once all have been offered.
    pub fn finish(&mut self) -> Result<Vec<Selected<G>>, AmbiguousName> {
        match self.query.players().find_map(NameFilter::ambiguous) {
            Some(ambiguous) => Err(ambiguous),
            None => Ok(std::mem::take(&mut self.waiting)),
        }
    }
}
