//! Opening, looking up and changing a book.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use outflank_engine::{Board, Score};

use crate::backup::back_up;
use crate::error::{Error, Result};
use crate::file::{Lock, MAGIC, Snapshot};
use crate::ledger::Ledger;
use crate::node::{Key, Node, Scored};

pub(crate) const DEFAULT_DEPTH: u8 = 18;

/// An opening book: the built-in one, or a file that is read only as far as it is used.
#[derive(Debug)]
pub struct Book {
    pub(crate) snapshot: Snapshot,
    path: Option<PathBuf>,
}

impl Book {
    /// The book inside the program. It cannot be changed.
    pub fn built_in() -> Self {
        let snapshot = Snapshot::read(io::Cursor::new(&include_bytes!("../default.book")[..]));
        Self { snapshot: snapshot.expect("the built-in book is checked by a test"), path: None }
    }

    /// Opens a book file. Damage to a block of positions is found when that block is read.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = std::path::absolute(path)?;
        // Opening a named pipe would wait for a writer.
        if !path.metadata()?.is_file() {
            return Err(Error::NotABook);
        }
        Ok(Self { snapshot: Snapshot::read(File::open(&path)?)?, path: Some(path) })
    }

    /// Opens a book file, or starts an empty book that makes the file when it first changes.
    pub fn open_or_new(path: impl AsRef<Path>) -> Result<Self> {
        let path = std::path::absolute(path)?;
        match Self::open(&path) {
            Err(Error::Io(error))
                if error.kind() == io::ErrorKind::NotFound
                    && path.parent().is_some_and(Path::is_dir) =>
            {
                Ok(Self { snapshot: Snapshot::empty(), path: Some(path) })
            }
            opened => opened,
        }
    }

    /// Whether `path` is a file that starts like a book, sound or not.
    pub fn is_book_file(path: impl AsRef<Path>) -> bool {
        let mut start = [0; MAGIC.len()];
        path.as_ref().is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *MAGIC
    }

    /// The book's file, or `None` for the built-in book.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The stored score of `board` for the side to move, if it is in the book.
    pub fn score(&self, board: Board) -> Result<Option<Score>> {
        Ok(self.snapshot.get(Key::of(board))?.map(|node| node.score))
    }

    /// The depth that new positions should be searched to: that of the start position, or 18.
    /// Scores from unequal depths would not be fair to compare.
    pub fn depth(&self) -> Result<u32> {
        let start = self.snapshot.get(Key::of(Board::START))?;
        Ok(start.map(|node| node.depth).filter(|&depth| depth > 0).unwrap_or(DEFAULT_DEPTH).into())
    }

    /// Writes every position of `books` to `out`, with the scores backed up, and says how many
    /// there are. `out` may be the file of one of them. A game that several of them have counted
    /// counts once.
    pub fn merge(books: &mut [Book], out: impl AsRef<Path>) -> Result<u64> {
        let lock = lock_for_replacing(out.as_ref())?;
        books.iter_mut().try_for_each(Self::refresh)?;
        let ledgers = books.iter().map(Self::ledger).collect::<Result<Vec<_>>>()?;
        let games = ledgers.iter().flat_map(Ledger::games).map(|(&id, trail)| (id, trail.clone()));
        let games: Ledger = games.collect();
        // Each book first counts the games that only the others have, and the most is then right.
        let sources = books.iter().zip(&ledgers).enumerate().map(|(place, (book, own))| {
            let nodes = book.nodes_counting(&games.without(own));
            // An error has no key, and so comes first.
            nodes.map(move |node| ((node.as_ref().ok().map(|node| node.key), place), node))
        });
        let sorted = sources.kmerge_by(|one, other| one.0 < other.0).map(|(_, node)| node);
        lock.rewrite(&games, |writer| back_up(sorted, |node, _| Ok(writer.push(&node)?)))
    }

    /// Rewrites the file without its list of the games that it has counted, which takes about 26
    /// bytes for each. The counts stay, but a game that is given again is counted again.
    pub fn forget_games(&mut self) -> Result<()> {
        let lock = self.lock()?;
        self.rewrite(&lock, &Ledger::default(), &Ledger::default()).map(drop)
    }

    /// Appends what `changes` makes of the book as it is now, whatever other processes have done.
    pub(crate) fn append(
        &mut self,
        changes: impl FnOnce(&Self) -> Result<(Vec<Node>, Ledger)>,
    ) -> Result<()> {
        let lock = self.lock()?;
        let (nodes, games) = changes(self)?;
        lock.append(&self.snapshot, &nodes, &games)?;
        self.refresh()
    }

    /// Rewrites the file with its journal sorted in and every score backed up. Each game of
    /// `played` is counted wherever it is marked and has not been counted before.
    pub(crate) fn compact(&mut self, played: impl FnOnce(&Self) -> Result<Ledger>) -> Result<u64> {
        let lock = self.lock()?;
        let mut games = self.ledger()?;
        let new = played(self)?.without(&games);
        new.games().for_each(|(&id, trail)| games.add(id, trail.clone()));
        self.rewrite(&lock, &games, &new)
    }

    pub(crate) fn ledger(&self) -> Result<Ledger> {
        self.snapshot.ledger(|_| true)
    }

    fn rewrite(&mut self, lock: &Lock, games: &Ledger, uncounted: &Ledger) -> Result<u64> {
        let nodes = self.nodes_counting(uncounted);
        let count =
            lock.rewrite(games, |writer| back_up(nodes, |node, _| Ok(writer.push(&node)?)))?;
        self.refresh()?;
        Ok(count)
    }

    /// Every node, with `games` added to its count.
    fn nodes_counting(&self, games: &Ledger) -> impl Iterator<Item = Result<Node>> + use<'_> {
        let counts = games.counts();
        self.snapshot.nodes().map(move |node| node.map(|node| node.counting(&counts)))
    }

    fn lock(&mut self) -> Result<Lock> {
        let lock = Lock::acquire(self.path().ok_or(Error::BuiltIn)?)?;
        self.refresh()?;
        Ok(lock)
    }

    fn refresh(&mut self) -> Result<()> {
        if let Some(path) = &self.path {
            *self = Self::open_or_new(path)?;
        }
        Ok(())
    }
}

/// The moves of `key` that lead to a node which `find` has, with their scores.
pub(crate) fn links(key: Key, find: impl Fn(Key) -> Result<Option<Node>>) -> Result<Vec<Scored>> {
    let link = |(turn, child)| {
        find(child).map(|node| Some(Scored { turn, score: -node?.score })).transpose()
    };
    key.children().filter_map(link).collect()
}

/// Locks `path`, unless it holds anything but a sound book: a damaged one may yet be repaired.
pub(crate) fn lock_for_replacing(path: &Path) -> Result<Lock> {
    let is_sound = Book::open_or_new(path)
        .and_then(|old| old.snapshot.nodes().try_for_each(|node| node.map(drop)).and(old.ledger()));
    match is_sound {
        Err(Error::Io(error)) => Err(error.into()),
        // An empty file, such as `mktemp` makes, holds nothing to lose.
        Ok(_) | Err(Error::Cut { length: 0, .. }) => Ok(Lock::acquire(path)?),
        Err(error) => Err(Error::Protected(error.to_string())),
    }
}
