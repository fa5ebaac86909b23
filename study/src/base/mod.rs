//! A base of games: what was played in a position, by whom, and how it went.
//!
//! [`outflank_records::find`] does that for games as they are read. A [`Base`] holds them in
//! memory, for a front end that asks about one position after another.

mod table;

use std::borrow::Borrow;
use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use outflank_engine::{Game, Position, Square, SquareSet, Symmetry};
use outflank_records::Record;
use outflank_records::find::{self, NextMoves, Query, Selected, Selection, Target};
pub use table::Table;

use crate::scout::{Career, Gathering};
use crate::{Coverage, NameError};

/// Games with their players, tags and results, but without notes or variations.
///
/// ```
/// use outflank_study::base::Base;
/// use outflank_study::player::records::{Record, find::Query, transcript};
///
/// let mut base = Base::default();
/// for moves in ["f5d6c3d3c4f4", "c4e3f6e6f5g6", "f5f6e6f4e3"] {
///     base.add(Record::new(transcript::parse(moves)?));
/// }
/// let tiger = transcript::parse("f5d6c3d3c4")?.position();
/// assert_eq!(base.search(tiger, Query::new())?.numbers, [1, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Base {
    games: Vec<StoredGame>,
}

/// A whole [`Record`] has every position of its game, and is several times as large.
#[derive(Debug)]
struct StoredGame {
    /// With the start and the outcome, and no moves.
    header: Record,
    /// A copy of the header's, which a search reaches without following a pointer.
    start: Position,
    squares: Box<[Square]>,
    year: Option<u32>,
}

/// The games that reach a position.
#[derive(Clone, Debug)]
pub struct Found {
    /// Their numbers in the base, from 1.
    pub numbers: Vec<u64>,
    /// What they played next.
    pub table: Table,
}

impl Base {
    /// Adds a game, under the next number.
    pub fn add(&mut self, mut record: Record) {
        let squares = record.game.moves().iter().filter_map(|turn| turn.square()).collect();
        record.result = record.outcome();
        (record.game, record.notes) = (Game::from_position(record.game.start()), Vec::new());
        // Unlike the original, a copy has no room to spare for moves.
        let (start, year) = (record.game.start(), find::year(&record));
        self.games.push(StoredGame { header: record.clone(), start, squares, year });
    }

    /// How many games it has.
    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// The game with this number, from 1.
    pub fn game(&self, number: u64) -> Option<Record> {
        let stored = self.games.get(usize::try_from(number).ok()?.checked_sub(1)?)?;
        let mut record = stored.header.clone();
        record.game = stored.replay(usize::MAX);
        Some(record)
    }

    /// The games that reach `position`, by any order of moves and in any of its eight forms, among
    /// those whose players, year and event `query` asks for.
    pub fn search(&self, position: Position, query: Query) -> Result<Found, NameError> {
        let target = Target::new(position);
        let shapes = Symmetry::ALL.map(|turn| position.board().transformed(turn).empty_squares());
        let (mut numbers, mut moves) = (Vec::new(), NextMoves::new(position));
        // Where many games reach a position, they do so in few ways, and each is replayed once.
        let mut visits = HashMap::new();
        let mut count = |game: Selected<&StoredGame>| {
            let stored = &self.games[game.number as usize - 1];
            let Some(way) = stored.one_move_past(&shapes) else { return };
            let visit = visits.entry((stored.start, way));
            if let Some(visit) = visit.or_insert_with(|| target.find(&stored.replay(way.len()))) {
                moves.count(&game, visit.next);
                numbers.push(game.number);
            }
        };
        let mut selection = Selection::new(query);
        let offers = self.games.iter().zip(1..);
        offers.filter_map(|(game, number)| selection.offer(number, game)).for_each(&mut count);
        NameError::check(&mut selection)?.into_iter().for_each(count);
        Ok(Found { numbers, table: Table::new(moves, selection.query()) })
    }

    /// The whole name of the one player that `name` fits.
    pub fn player(&self, name: &str) -> Result<String, NameError> {
        let mut selection = Selection::new(Query::new().player(name, None));
        self.games.iter().for_each(|game| _ = selection.offer(0, game));
        NameError::check(&mut selection)?;
        selection.query().player_name().ok_or(NameError::NoGame)
    }

    /// The names of the people with the most games, the most first.
    pub fn regulars(&self) -> impl Iterator<Item = &str> {
        let headers =
            self.games.iter().map(|game| &game.header).filter(|it| !find::has_program(it));
        let names = headers.flat_map(|header| [&header.black.name, &header.white.name]);
        let counts =
            names.counts().into_iter().filter(|(name, _)| name.contains(char::is_alphanumeric));
        counts.sorted_by_key(|&(name, games)| (Reverse(games), name)).map(|(name, _)| name.as_str())
    }

    /// Puts the numbers of some games in the order of their years, the latest first.
    pub fn sort_by_year(&self, numbers: &mut [u64]) {
        numbers.reverse();
        numbers.sort_by_key(|&number| Reverse(self.games[number as usize - 1].year));
    }

    /// The games of the player that `query` names, to be scouted.
    pub fn career(&self, query: Query) -> Result<Career, NameError> {
        let mut gathering = Gathering::new(query);
        (1..).map_while(|number| self.game(number)).for_each(|record| gathering.offer(record));
        gathering.finish()
    }

    /// Counts the games of people, and not those of programs, along the lines of a repertoire.
    pub fn cover(&self, coverage: &mut Coverage) {
        for game in self.games.iter().filter(|game| !find::has_program(&game.header)) {
            let empties = game.start.board().empties();
            let placed = empties.saturating_sub(coverage.fewest_empties());
            coverage.add_game(&game.replay(placed as usize));
        }
    }
}

impl StoredGame {
    /// Its squares up to the move after it has one of these sets of empty squares. That is far quicker
    /// to find out than the colours of the discs, and rules out nearly every other game.
    fn one_move_past(&self, shapes: &[SquareSet; 8]) -> Option<&[Square]> {
        let empty = self.start.board().empty_squares();
        let placed = empty.len().checked_sub(shapes[0].len())?;
        let filled: SquareSet = self.squares.get(..placed)?.iter().copied().collect();
        shapes
            .contains(&(empty - filled))
            .then(|| &self.squares[..self.squares.len().min(placed + 1)])
    }

    /// The game up to so many discs.
    fn replay(&self, placed: usize) -> Game {
        let mut game = Game::from_position(self.start);
        for &square in self.squares.iter().take(placed) {
            game.follow(square.into()).expect("the moves come from a legal game");
        }
        game
    }
}

impl Borrow<Record> for &StoredGame {
    fn borrow(&self) -> &Record {
        &self.header
    }
}
