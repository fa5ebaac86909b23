//! A book in a file: opening it, merging into it and changing it under a lock.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use itertools::Itertools;

use crate::Book;
use crate::backup::back_up;
use crate::counted::CountedGames;
use crate::error::{Error, Result};
use crate::file::{Lock, MAGIC, Old, Saved, Snapshot, TableWriter};
use crate::node::Node;

impl Book {
    /// Opens a book file. Damage to a block of positions is found when that block is read.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = std::path::absolute(path)?;
        // Opening a named pipe would wait for a writer.
        if path.metadata().is_ok_and(|file| !file.is_file()) {
            return Err(Error::NotABook);
        }
        Ok(Self { snapshot: Snapshot::read(outflank_save::open(&path)?)?, path: Some(path) })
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

    /// Makes a file with an empty book. Only an empty file may be there already.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let refuse_old = || match path.metadata() {
            Ok(old) if old.len() > 0 => Err(Error::Protected("it exists already".into())),
            _ => Ok(()),
        };
        refuse_old()?;
        Lock::acquire(path)?.rewrite(Old::Keep, &CountedGames::default(), |_| refuse_old())?;
        Self::open(path)
    }

    /// Writes every position of `books` to `out`, with the scores backed up. A game that several of
    /// them have counted counts once. A book at `out` is kept unless it is one of `books`.
    pub fn merge(books: &mut [Book], out: impl AsRef<Path>) -> Result<Saved> {
        Self::merge_listing(books, out.as_ref(), |games| games)
    }

    /// Like [`merge`](Self::merge), without the list of the counted games, which takes about 26
    /// bytes for each. The counts stay, but a game that is given again is counted again.
    pub fn merge_forgetting_games(books: &mut [Book], out: impl AsRef<Path>) -> Result<Saved> {
        Self::merge_listing(books, out.as_ref(), |_| CountedGames::default())
    }

    fn merge_listing(
        books: &mut [Book],
        out: &Path,
        listed: impl FnOnce(CountedGames) -> CountedGames,
    ) -> Result<Saved> {
        let lock = lock_for_replacing(out)?;
        books.iter_mut().try_for_each(Self::refresh)?;
        let mut paths = books.iter().filter_map(Self::path);
        let is_input = paths.any(|path| outflank_save::is_same_file(path, out));
        let lists = books.iter().map(Self::counted_games).collect::<Result<Vec<_>>>()?;
        let games =
            lists.iter().flat_map(CountedGames::games).map(|(&id, line)| (id, line.clone()));
        let games: CountedGames = games.collect();
        // Each book first counts the games that only the others have. Its counts then lack only
        // unlisted games, so the largest count of a position is the right one.
        let sources = books.iter().zip(&lists).enumerate().map(|(place, (book, own))| {
            let nodes = book.nodes_counting(&games.without(own));
            // An error has no key, and so comes first.
            nodes.map(move |node| ((node.as_ref().ok().map(|node| node.key), place), node))
        });
        let sorted = sources.kmerge_by(|one, other| one.0 < other.0).map(|(_, node)| node);
        let old = if is_input { Old::CarriedOver } else { Old::Keep };
        lock.rewrite(old, &listed(games), |writer| {
            back_up(sorted, |node, _| Ok(writer.push(&node)?))
        })
    }

    /// Appends what `changes` makes of the book as it is now, whatever other processes have done.
    pub(crate) fn append(
        &mut self,
        changes: impl FnOnce(&Self) -> Result<(Vec<Node>, CountedGames)>,
    ) -> Result<()> {
        let lock = self.lock()?;
        let (nodes, games) = changes(self)?;
        lock.append(&self.snapshot, &nodes, &games)?;
        self.refresh()
    }

    /// Rewrites the file with its journal sorted in and every score backed up. Each game of
    /// `played` is counted wherever it is marked and has not been counted before.
    pub(crate) fn compact(
        &mut self,
        played: impl FnOnce(&Self) -> Result<CountedGames>,
    ) -> Result<u64> {
        let lock = self.lock()?;
        let mut games = self.counted_games()?;
        let new = played(self)?.without(&games);
        new.games().for_each(|(&id, line)| games.add(id, line.clone()));
        let nodes = self.nodes_counting(&new);
        let fill = |writer: &mut _| back_up(nodes, |node, _| Ok(TableWriter::push(writer, &node)?));
        let saved = lock.rewrite(Old::CarriedOver, &games, fill)?;
        self.refresh()?;
        Ok(saved.positions)
    }

    /// Every node, with `games` added to its count.
    fn nodes_counting(&self, games: &CountedGames) -> impl Iterator<Item = Result<Node>> + use<'_> {
        let counts = games.counts();
        self.snapshot.nodes().map(move |node| node.map(|node| node.counting(&counts)))
    }

    fn lock(&mut self) -> Result<Lock> {
        let lock = Lock::acquire(self.path().ok_or(Error::NoFile)?)?;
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

/// Locks `path`, unless it holds anything but a sound book: a damaged one may yet be repaired.
pub(crate) fn lock_for_replacing(path: &Path) -> Result<Lock> {
    let is_sound = Book::open_or_new(path).and_then(|old| {
        old.snapshot.nodes().try_for_each(|node| node.map(drop)).and(old.counted_games())
    });
    match is_sound {
        Err(Error::Io(error)) => Err(error.into()),
        // An empty file, such as `mktemp` makes, holds nothing to lose.
        Ok(_) | Err(Error::Cut { length: 0, .. }) => Ok(Lock::acquire(path)?),
        Err(error) => Err(Error::Protected(error.to_string())),
    }
}
