//! Which games a book has counted, and at which of their positions.
//!
//! A count alone cannot tell a new game from one that is read again. With this list, different
//! games add up, and neither a rerun nor a merge of books that share some games counts one twice.

use std::collections::{BTreeMap, HashMap};
use std::iter;

use outflank_engine::{Board, Game, Move};

use crate::node::{Key, move_code};

/// What a book knows a game by, so that it counts the game once however often it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(pub(crate) u64);

impl GameId {
    pub(crate) fn first(game: &Game, label: &str) -> Self {
        let start = game.start().board();
        let start = [start.mover(), start.opponent()].map(|discs| discs.bits().to_le_bytes());
        let moves = game.moves().iter().copied().map(Some).chain([None]).map(move_code);
        Self::hash(start.into_iter().flatten().chain(moves).chain(label.bytes()))
    }

    /// The id of the next game with the same moves and label.
    pub(crate) fn repeated(self) -> Self {
        Self::hash(self.0.to_le_bytes())
    }

    /// FNV-1a. Ids are stored, so this cannot be the standard library's hashing.
    fn hash(bytes: impl IntoIterator<Item = u8>) -> Self {
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, step))
    }
}

/// Gives each game of a collection its [`GameId`]: the same ids every time that the collection is
/// gone through, and a different one to each repeat within it.
///
/// ```
/// use outflank_book::GameIds;
/// use outflank_engine::Game;
///
/// let (game, mut ids) = (Game::new(), GameIds::new());
/// let first = ids.identify(&game, "Ada, Grace");
/// assert_ne!(ids.identify(&game, "Ada, Grace"), first);
/// assert_eq!(GameIds::new().identify(&game, "Ada, Grace"), first);
/// ```
#[derive(Clone, Debug, Default)]
pub struct GameIds {
    /// The next id for each game, by its first.
    next: HashMap<GameId, GameId>,
}

impl GameIds {
    /// The start of a collection.
    pub fn new() -> Self {
        Self::default()
    }

    /// The id of the next game. `label`, such as the players' names, tells it from others with the
    /// same moves.
    pub fn identify(&mut self, game: &Game, label: &str) -> GameId {
        let first = GameId::first(game, label);
        let next = self.next.entry(first).or_insert(first);
        std::mem::replace(next, next.repeated())
    }
}

/// The beginning of a game, with marks on some of its positions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MarkedLine {
    pub start: Board,
    pub moves: Vec<Move>,
    /// Bit N is for the position after N moves and passes. No game has 127 of those.
    pub marks: u128,
}

impl MarkedLine {
    /// The first `positions` of `game`, all marked.
    pub fn new(game: &Game, positions: usize) -> Self {
        let moves = game.moves()[..positions.saturating_sub(1)].to_vec();
        Self { start: game.start().board(), moves, marks: (1 << positions) - 1 }
    }

    /// The line with only those of its marks that are in `marks`, and no moves after the last.
    pub fn keeping(&self, marks: u128) -> Self {
        let marks = self.marks & marks;
        let moves = self.moves[..marks.checked_ilog2().unwrap_or(0) as usize].to_vec();
        Self { start: self.start, moves, marks }
    }

    /// Its positions, as far as the moves are legal.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        let mut moves = self.moves.iter();
        iter::successors(Some(self.start), move |board| board.play(*moves.next()?))
    }

    fn marked_keys(&self) -> impl Iterator<Item = Key> {
        let boards = self.boards().enumerate().filter(|&(ply, _)| self.marks >> ply & 1 == 1);
        boards.map(|(_, board)| Key::of(board))
    }
}

/// Games, each marked where it has been counted.
#[derive(Clone, Debug, Default)]
pub(crate) struct CountedGames(BTreeMap<GameId, MarkedLine>);

impl CountedGames {
    pub fn games(&self) -> impl Iterator<Item = (&GameId, &MarkedLine)> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, id: GameId) -> bool {
        self.0.contains_key(&id)
    }

    /// Adds a game, or its marks to those that it has.
    pub fn add(&mut self, id: GameId, mut line: MarkedLine) {
        if let Some(known) = self.0.remove(&id) {
            line.marks |= known.marks;
            line.moves = std::cmp::max_by_key(line.moves, known.moves, Vec::len);
        }
        self.0.extend((line.marks != 0).then_some((id, line)));
    }

    /// The games that have a mark here and not in `counted`, with only those marks.
    pub fn without(&self, counted: &Self) -> Self {
        let mut rest = Self::default();
        for (&id, line) in self.games() {
            rest.add(id, line.keeping(!counted.0.get(&id).map_or(0, |known| known.marks)));
        }
        rest
    }

    /// How many games are marked at each position.
    pub fn counts(&self) -> HashMap<Key, u32> {
        let mut counts = HashMap::new();
        for key in self.0.values().flat_map(MarkedLine::marked_keys) {
            *counts.entry(key).or_default() += 1;
        }
        counts
    }
}

impl FromIterator<(GameId, MarkedLine)> for CountedGames {
    fn from_iter<I: IntoIterator<Item = (GameId, MarkedLine)>>(games: I) -> Self {
        let mut counted = Self::default();
        games.into_iter().for_each(|(id, line)| counted.add(id, line));
        counted
    }
}
