//! Learning a game: its positions join the book, and how it turned out is backed up along it.

use std::collections::HashMap;

use outflank_engine::{Analysis, Board, Game, Limits, Move};

use crate::Book;
use crate::book::links;
use crate::counted::{CountedGames, GameId, MarkedLine};
use crate::error::Result;
use crate::node::{Key, Node, leaf_search};

/// A game is learned down to this many empty squares, or to where its depth solves it if that is
/// later. Play from there on needs no book.
const LAST_EMPTIES: u32 = 22;

/// A game on its way into a book.
///
/// The caller runs the searches, so that it can break off for other work and go on later.
///
/// ```
/// use outflank_book::{Book, Learning};
/// use outflank_engine::{Engine, Game, Options};
///
/// # let folder = tempfile::tempdir()?;
/// let mut book = Book::open_or_new(folder.path().join("my.book"))?;
/// let mut engine = Engine::new(Options::new().threads(1).hash_mb(16))?;
/// let mut game = Game::new();
/// game.play("f5".parse()?)?;
///
/// let mut learning = Learning::new(&game, 4);
/// while let Some((board, limits)) = learning.next_search(&book)? {
///     learning.record(&engine.search(board, &limits));
/// }
/// book.learn(&learning)?;
/// assert_eq!(book.entry(game.position().board())?.unwrap().games, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Learning {
    /// Last position first: the table then helps each search, and scores can be backed up in order.
    line: Vec<Key>,
    /// A node for each of the first positions of `line`.
    prepared: Vec<Node>,
    depth: u8,
    marked: MarkedLine,
    id: GameId,
    /// Whether the game is a new one even if the book has counted one with the same id.
    is_new: bool,
}

impl Learning {
    /// Starts to learn `game`, with searches of the [effort](Limits::effort) of `depth` plies. It counts
    /// as a new game, whatever the book has learned before.
    pub fn new(game: &Game, depth: u32) -> Self {
        let depth = depth.clamp(1, 60);
        let boards = game.positions().iter().map(|position| position.board());
        let opening = boards.take_while(|board| board.empties() >= LAST_EMPTIES.min(2 * depth));
        let mut line: Vec<Key> = opening.map(Key::of).collect();
        line.reverse();
        let (marked, id) = (MarkedLine::new(game, line.len()), GameId::first(game, ""));
        Self { line, prepared: Vec::new(), depth: depth as u8, marked, id, is_new: true }
    }

    /// Has the game counted only where the book has not yet counted one with this `id`.
    #[must_use]
    pub fn known_as(self, id: GameId) -> Self {
        Self { id, is_new: false, ..self }
    }

    /// The search that is due, which stays the same until its result is [recorded](Self::record).
    /// `None` means that the game is ready for [`Book::learn`].
    pub fn next_search(&mut self, book: &Book) -> Result<Option<(Board, Limits)>> {
        while let Some(&key) = self.line.get(self.prepared.len()) {
            let played = self.prepared.last();
            let links = links(key, |child| match played {
                Some(&played) if played.key == child => Ok(Some(played)),
                _ => book.snapshot.get(child),
            })?;
            let known = book.snapshot.get(key)?.filter(|node| !node.lacks_leaf(&links));
            let linked: Vec<Move> = links.iter().map(|link| link.turn).collect();
            let limits = Limits::new().effort(key.board(), self.depth.into());
            match (known, leaf_search(key, limits, &linked)) {
                (Some(node), _) => self.prepared.push(node),
                (None, None) => self.prepared.push(Node::unsearched(key, self.depth)),
                (None, Some(limits)) => return Ok(Some((key.board(), limits))),
            }
        }
        Ok(None)
    }

    /// Takes the result of the search that is due. It must not have been stopped early.
    pub fn record(&mut self, analysis: &Analysis) {
        let due = self.line.get(self.prepared.len());
        self.prepared.extend(due.map(|&key| Node::searched(key, self.depth, analysis)));
    }

    /// The game, marked at the positions that are ready and where `book` has yet to count it.
    fn uncounted(&self, book: &Book) -> Result<CountedGames> {
        let counted = book.snapshot.counted_games(|id| self.is_new || id == self.id)?;
        let mut id = self.id;
        while self.is_new && counted.contains(id) {
            id = id.repeated();
        }
        let ready = u128::MAX << (self.line.len() - self.prepared.len());
        Ok(CountedGames::from_iter([(id, self.marked.keeping(ready))]).without(&counted))
    }
}

impl Book {
    /// Appends the positions that `learning` has ready, under a lock, and counts its game at each.
    /// Whatever other processes have added to the file is kept, and is seen from now on.
    pub fn learn(&mut self, learning: &Learning) -> Result<()> {
        self.append(|book| {
            let games = learning.uncounted(book)?;
            let counts = games.counts();
            let mut learned: HashMap<Key, Node> = HashMap::new();
            for &prepared in &learning.prepared {
                let prepared = Node { games: 0, ..prepared };
                let find = |key| {
                    learned.get(&key).map_or_else(|| book.snapshot.get(key), |&node| Ok(Some(node)))
                };
                let links = links(prepared.key, find)?;
                let node =
                    find(prepared.key)?.map_or(prepared, |known| known.merged(prepared, &links));
                let node = Node { score: node.backed_up(&links), ..node.counting(&counts) };
                // A game that is learned again changes little, and need not lengthen the journal.
                if find(node.key)? != Some(node) {
                    learned.insert(node.key, node);
                }
            }
            let nodes = learning.prepared.iter().filter_map(|node| learned.remove(&node.key));
            Ok((nodes.collect(), games))
        })
    }
}
