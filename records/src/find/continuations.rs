//! What was played in a position, and how it went.

use std::borrow::Borrow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::AddAssign;

use outflank_engine::{Color, Move, Position};

use super::{Selected, Target};
use crate::{Record, symmetry_between};

/// How some games ended for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    /// All the games. One that is unfinished and states no result counts only here.
    pub games: u64,
    /// Those that the side won.
    pub wins: u64,
    /// Those that were drawn.
    pub draws: u64,
    /// Those that it lost.
    pub losses: u64,
}

impl Results {
    /// The result of one game for `side`.
    pub fn of(record: &Record, side: Color) -> Self {
        let sign = if side == Color::Black { 1.0 } else { -1.0 };
        let margin = record.outcome().map(|outcome| sign * outcome.margin);
        let count = |test: fn(f64) -> bool| u64::from(margin.is_some_and(test));
        Self {
            games: 1,
            wins: count(|margin| margin > 0.0),
            draws: count(|margin| margin == 0.0),
            losses: count(|margin| margin < 0.0),
        }
    }

    /// The share of the points from 0 to 1, a draw being half a win. `None` with no results.
    pub fn share(self) -> Option<f64> {
        let decided = self.wins + self.draws + self.losses;
        (decided > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / decided as f64)
    }
}

impl AddAssign for Results {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }
}

/// The moves that games made in one position, with the results for its side to move.
#[derive(Clone, Debug)]
pub struct Continuations {
    target: Target,
    total: Results,
    moves: BTreeMap<Move, Results>,
}

impl Continuations {
    /// No games yet.
    pub fn new(position: Position) -> Self {
        Self { target: Target::new(position), total: Results::default(), moves: BTreeMap::new() }
    }

    /// Counts a game in the total, and under its move if it makes one in the position.
    pub fn add(&mut self, record: &Record) {
        self.count(record, self.target.find(&record.game).and_then(|visit| visit.next));
    }

    fn count(&mut self, record: &Record, next: Option<Move>) {
        let results = Results::of(record, self.position().side_to_move());
        self.total += results;
        if let Some(next) = next {
            *self.moves.entry(next).or_default() += results;
        }
    }

    /// The position that the moves are played in.
    pub fn position(&self) -> Position {
        self.target.position()
    }

    /// All the games that were added.
    pub fn total(&self) -> Results {
        self.total
    }

    /// The moves, most played first. On a symmetric board, those that mirror each other are
    /// counted together under the commonest.
    pub fn moves(&self) -> Vec<(Move, Results)> {
        let order = |&(turn, results): &(Move, Results)| (Reverse(results.games), turn);
        let mut played: Vec<_> = self.moves.clone().into_iter().collect();
        played.sort_by_key(order);
        let mut merged: Vec<(Move, Results)> = Vec::new();
        for (turn, results) in played {
            let is_alike = |known| symmetry_between(self.position(), turn, known).is_some();
            match merged.iter_mut().find(|(known, _)| is_alike(*known)) {
                Some((_, known)) => *known += results,
                None => merged.push((turn, results)),
            }
        }
        merged.sort_by_key(order);
        merged
    }
}

/// [`Continuations`] with one player's own choices kept apart from the opponents'.
#[derive(Clone, Debug)]
pub struct NextMoves {
    /// The games in which the player is to move.
    pub own: Continuations,
    /// The others, which are all of them if no player was asked for.
    pub others: Continuations,
}

impl NextMoves {
    /// No games yet.
    pub fn new(position: Position) -> Self {
        Self { own: Continuations::new(position), others: Continuations::new(position) }
    }

    /// Counts a game for whoever is to move in the position.
    pub fn add(&mut self, game: &Selected) {
        self.of_mover(&game.sides).add(&game.record);
    }

    /// Like [`add`](Self::add), for a game that is known to go on with `next`. Its record need not
    /// have the moves.
    pub fn count(&mut self, game: &Selected<impl Borrow<Record>>, next: Option<Move>) {
        self.of_mover(&game.sides).count(game.record.borrow(), next);
    }

    fn of_mover(&mut self, players_sides: &[Color]) -> &mut Continuations {
        let is_own = players_sides.contains(&self.own.position().side_to_move());
        if is_own { &mut self.own } else { &mut self.others }
    }

    /// All the games that were added.
    pub fn total(&self) -> Results {
        let mut total = self.own.total();
        total += self.others.total();
        total
    }

    /// How the games ended for the player, whoever was to move.
    pub fn players_total(&self) -> Results {
        let (mut total, other) = (self.own.total(), self.others.total());
        total += Results { wins: other.losses, losses: other.wins, ..other };
        total
    }
}
