//! A book, and looking positions up in it.

use std::fmt::Debug;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use outflank_engine::{Board, Score};

use crate::counted::CountedGames;
use crate::error::Result;
use crate::file::Snapshot;
use crate::node::{Key, Node, Scored};

pub(crate) const DEFAULT_DEPTH: u8 = 18;

/// An opening book: in memory, or a file that is read only as far as it is used.
#[derive(Debug)]
pub struct Book {
    pub(crate) snapshot: Snapshot,
    pub(crate) path: Option<PathBuf>,
}

impl Book {
    /// The book inside the program. It cannot be changed.
    pub fn built_in() -> Self {
        Self::from_bytes(&include_bytes!("../default.book")[..])
            .expect("the built-in book is checked by a test")
    }

    /// The book whose file would hold `bytes`. It cannot be changed. Damage to a block of
    /// positions is found when that block is read.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Debug + 'static) -> Result<Self> {
        Ok(Self { snapshot: Snapshot::read(Cursor::new(bytes))?, path: None })
    }

    /// The book's file, if it has one.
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

    pub(crate) fn counted_games(&self) -> Result<CountedGames> {
        self.snapshot.counted_games(|_| true)
    }

    /// Without files, no book can be changed.
    #[cfg(not(feature = "files"))]
    pub(crate) fn append(
        &mut self,
        _: impl FnOnce(&Self) -> Result<(Vec<Node>, CountedGames)>,
    ) -> Result<()> {
        Err(crate::Error::NoFile)
    }
}

/// The moves of `key` that lead to a node which `find` has, with their scores.
pub(crate) fn links(key: Key, find: impl Fn(Key) -> Result<Option<Node>>) -> Result<Vec<Scored>> {
    let link = |(turn, child)| {
        find(child).map(|node| Some(Scored { turn, score: -node?.score })).transpose()
    };
    key.children().filter_map(link).collect()
}
