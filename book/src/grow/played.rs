//! The positions of a collection of games, ranked by how much a book needs them.

use std::collections::HashMap;

use itertools::Itertools;
use outflank_engine::Game;

use crate::Book;
use crate::counted::{CountedGames, GameId, MarkedLine};
use crate::error::Result;
use crate::node::Key;

/// A position's games are divided by the square of its move number plus this. Late positions are
/// mostly long unbranched lines, which a few games can make look more useful than they are.
const MOVE_OFFSET: u32 = 2;

/// The openings of some games, for [`Book::build`](crate::Book::build).
#[derive(Clone, Debug)]
pub struct Played {
    moves: u32,
    numbers: HashMap<Key, u32>,
    /// Each position with its number of games, by its number.
    positions: Vec<(Key, u32)>,
    games: Vec<PlayedGame>,
}

#[derive(Clone, Debug)]
struct PlayedGame {
    id: GameId,
    marked: MarkedLine,
    /// The numbers of its positions.
    line: Vec<u32>,
}

impl Played {
    /// No games yet. Of those added, the first `moves` moves will be kept.
    pub fn new(moves: u32) -> Self {
        Self {
            moves: moves.min(60),
            numbers: HashMap::new(),
            positions: Vec::new(),
            games: Vec::new(),
        }
    }

    /// Adds a game that a book will know by `id`.
    pub fn add(&mut self, game: &Game, id: GameId) {
        let boards = game.positions().iter().map(|position| position.board());
        let mut line = Vec::new();
        for key in boards.take_while(|board| board.empties() + self.moves >= 60).map(Key::of) {
            let number = *self.numbers.entry(key).or_insert_with(|| {
                self.positions.push((key, 0));
                self.positions.len() as u32 - 1
            });
            self.positions[number as usize].1 += 1;
            line.push(number);
        }
        self.games.push(PlayedGame { id, marked: MarkedLine::new(game, line.len()), line });
    }

    /// The games, each marked at those of its positions that are in `book`.
    pub(super) fn within(&self, book: &Book) -> Result<CountedGames> {
        let mut is_in_book = vec![false; self.positions.len()];
        for node in book.snapshot.nodes() {
            if let Some(&number) = self.numbers.get(&node?.key) {
                is_in_book[number as usize] = true;
            }
        }
        let mark_game = |game: &PlayedGame| {
            let mark = |marks: u128, &at: &u32| marks << 1 | u128::from(is_in_book[at as usize]);
            (game.id, game.marked.keeping(game.line.iter().rev().fold(0, mark)))
        };
        Ok(self.games.iter().map(mark_game).collect())
    }

    /// The positions, most needed first. Transpositions can give a position more games than any
    /// that leads to it, so it ranks only as high as the best way there: each prefix is connected.
    pub(super) fn ranked(&self) -> Vec<Key> {
        let mut worth = vec![0; self.positions.len()];
        for PlayedGame { line, .. } in &self.games {
            let mut weakest = u64::MAX;
            for (&number, ply) in line.iter().zip(0..) {
                let games = u64::from(self.positions[number as usize].1);
                weakest = weakest.min((games << 24) / u64::from(ply + MOVE_OFFSET).pow(2));
                worth[number as usize] = weakest.max(worth[number as usize]);
            }
        }
        let keys = self.positions.iter().map(|&(key, _)| key);
        worth.into_iter().zip(keys).sorted_unstable().rev().map(|(_, key)| key).collect()
    }
}
