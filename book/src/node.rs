//! One position of a book.

use std::collections::HashMap;

use outflank_engine::{Analysis, Board, Limits, Move, Score, Square, SquareSet};

/// A board in its canonical form. Keys sort by empty squares first, so that a position comes after
/// those that its moves lead to, and one pass over a book can back up its scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(Board);

impl Key {
    pub fn of(board: Board) -> Self {
        Self(board.canonical().0)
    }

    /// The key of a board that was stored in its canonical form.
    pub fn stored(board: Board) -> Self {
        Self(board)
    }

    pub fn board(self) -> Board {
        self.0
    }

    /// Each legal turn with the position that it leads to.
    pub fn children(self) -> impl Iterator<Item = (Move, Key)> {
        turns(self.0).filter_map(move |turn| Some((turn, self.child(turn)?)))
    }

    pub fn child(self, turn: Move) -> Option<Key> {
        self.0.play(turn).map(Key::of)
    }

    pub fn rank(self) -> Rank {
        rank(self.0.mover().bits(), self.0.opponent().bits())
    }
}

/// What keys are sorted by.
pub(crate) type Rank = (u32, u64, u64);

pub(crate) fn rank(mover: u64, opponent: u64) -> Rank {
    ((mover | opponent).count_zeros(), mover, opponent)
}

impl Ord for Key {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// A move on a key's board, with its score for the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scored {
    pub turn: Move,
    pub score: Score,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub key: Key,
    /// For the side to move, as last backed up.
    pub score: Score,
    /// The best move that was not a link when it was searched. It may have become one since.
    pub leaf: Option<Scored>,
    /// The depth of that search.
    pub depth: u8,
    /// How many games have come through.
    pub games: u32,
}

impl Node {
    /// The node for a position that needs no search: its game is over, or all its moves are links.
    pub fn unsearched(key: Key, depth: u8) -> Self {
        let score = if key.0.is_over() { key.0.final_score() } else { 0 };
        Self { key, score: Score::from_discs(score), leaf: None, depth, games: 0 }
    }

    /// The node for the result of a [`leaf_search`].
    pub fn searched(key: Key, depth: u8, analysis: &Analysis) -> Self {
        let leaf = analysis.best_move().map(|turn| Scored { turn, score: analysis.score });
        Self { key, score: analysis.score, leaf, depth, games: 0 }
    }

    /// The node with its number in `counts` added to its games.
    pub fn counting(self, counts: &HashMap<Key, u32>) -> Self {
        let more = counts.get(&self.key).copied().unwrap_or(0);
        Self { games: self.games.saturating_add(more), ..self }
    }

    /// The leaf, unless it has become one of `links`.
    pub fn live_leaf(&self, links: &[Scored]) -> Option<Scored> {
        self.leaf.filter(|leaf| links.iter().all(|link| link.turn != leaf.turn))
    }

    /// Whether some move is not one of `links`, and the best such move is not known.
    pub fn lacks_leaf(&self, links: &[Scored]) -> bool {
        self.live_leaf(links).is_none() && links.len() < turns(self.key.0).count()
    }

    /// The best of the links and the leaf.
    pub fn backed_up(&self, links: &[Scored]) -> Score {
        // Where an imported node came without a leaf, its score is all that stands for one.
        let imported = (self.leaf.is_none() && self.lacks_leaf(links)).then_some(self.score);
        let scores = links.iter().copied().chain(self.live_leaf(links)).map(|known| known.score);
        scores.chain(imported).max().unwrap_or(self.score)
    }

    /// The better informed of two records of one position. Their games may be the same ones, so
    /// they are not added.
    pub fn merged(self, other: Self, links: &[Scored]) -> Self {
        let worth = |node: &Self| (!node.lacks_leaf(links), node.depth);
        let better = if worth(&other) > worth(&self) { other } else { self };
        Self { games: self.games.max(other.games), ..better }
    }
}

/// The squares that the mover can play, or else the forced pass. A finished game has no turns.
pub(crate) fn turns(board: Board) -> impl Iterator<Item = Move> {
    let moves = board.moves();
    let pass = (moves.is_empty() && board.must_pass()).then_some(Move::Pass);
    moves.into_iter().map(Move::Place).chain(pass)
}

/// The search within `limits` that finds the leaf of `key`, or `None` if every move is a link.
pub(crate) fn leaf_search(key: Key, limits: Limits, links: &[Move]) -> Option<Limits> {
    let excluded: SquareSet = links.iter().filter_map(|turn| turn.square()).collect();
    (links.len() < turns(key.0).count()).then(|| limits.excluding(excluded))
}

const PASS_CODE: u8 = 64;
const NO_MOVE_CODE: u8 = 65;

/// A move as a byte, in the code that all three file formats use.
pub(crate) fn move_code(turn: Option<Move>) -> u8 {
    match turn {
        Some(Move::Place(square)) => square.index() as u8,
        Some(Move::Pass) => PASS_CODE,
        None => NO_MOVE_CODE,
    }
}

pub(crate) fn coded_move(code: u8) -> Option<Move> {
    Square::new(code.into()).map(Move::Place).or((code == PASS_CODE).then_some(Move::Pass))
}
