//! Writing a book file so that a kill or a full disk at any moment leaves the old book whole.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::mem;
use std::path::{Path, PathBuf};

use outflank_save::{Kept, Replacement};

use super::codec::{self, BLOCK_NODES, HEADER_BYTES, Header, KEY_BYTES, NODE_BYTES};
use super::{Snapshot, journal};
use crate::counted::CountedGames;
use crate::error::Result;
use crate::node::Node;

/// What a save has done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    /// How many positions were written.
    pub positions: u64,
    /// Where the book that was there before has gone, if the new one does not hold it.
    pub kept: Option<Kept>,
}

/// What becomes of the book that a file holds when it is rewritten.
#[derive(Clone, Copy)]
pub(crate) enum Old {
    /// The new one has all its positions.
    CarriedOver,
    /// It gets another name.
    Keep,
}

/// The right to change a book, held until it is dropped or the process ends.
///
/// It is on a file of its own, because the book's file is replaced while it is held.
pub(crate) struct Lock {
    book: PathBuf,
    _held: File,
}

impl Lock {
    /// Waits for any other writer of `book` to finish.
    pub fn acquire(book: &Path) -> io::Result<Self> {
        let mut name = outflank_save::destination(book)?.into_os_string();
        name.push(".lock");
        let file = File::options().create(true).truncate(false).write(true).open(name)?;
        file.lock()?;
        Ok(Self { book: book.to_owned(), _held: file })
    }

    /// Replaces the book with `games` and the nodes that `fill` pushes.
    pub fn rewrite(
        &self,
        old: Old,
        games: &CountedGames,
        fill: impl FnOnce(&mut TableWriter) -> Result<()>,
    ) -> Result<Saved> {
        let mut writer = TableWriter::new(Replacement::begin(&self.book)?)?;
        fill(&mut writer)?;
        let (positions, out) = (writer.nodes, writer.finish(games)?);
        let kept = match old {
            Old::CarriedOver => out.commit().map(|()| None)?,
            Old::Keep => out.commit_keeping_old()?,
        };
        Ok(Saved { positions, kept })
    }

    /// Adds `nodes` and `games` to the journal. `snapshot` must have been read under this lock.
    pub fn append(&self, snapshot: &Snapshot, nodes: &[Node], games: &CountedGames) -> Result<()> {
        if !self.book.exists() {
            self.rewrite(Old::Keep, &CountedGames::default(), |_| Ok(()))?;
        }
        outflank_save::check_writable(&self.book)?;
        if nodes.is_empty() && games.is_empty() {
            return Ok(());
        }
        let end = snapshot.header.length;
        let mut entries = journal::nodes_entry(nodes, end);
        entries.extend(journal::games_entry(games, end + entries.len() as u64));
        let has_games = snapshot.header.has_games || !games.is_empty();
        let header = Header { length: end + entries.len() as u64, has_games, ..snapshot.header };

        // The entries count only once the header says so, and by then they are on the disk.
        let mut file = File::options().write(true).open(&self.book)?;
        file.set_len(end)?;
        for (offset, bytes) in [(end, entries), (0, header.encode())] {
            file.seek(SeekFrom::Start(offset))?;
            file.write_all(&bytes)?;
            file.sync_data()?;
        }
        Ok(())
    }
}

/// Writes the blocks and the index of a book.
pub(crate) struct TableWriter {
    out: Replacement,
    offset: u64,
    nodes: u64,
    block: Vec<u8>,
    index: Vec<u8>,
}

impl TableWriter {
    fn new(mut out: Replacement) -> io::Result<Self> {
        out.write_all(&[0; HEADER_BYTES])?;
        Ok(Self {
            out,
            offset: HEADER_BYTES as u64,
            nodes: 0,
            block: Vec::new(),
            index: Vec::new(),
        })
    }

    /// Nodes must come in order, each key once.
    pub fn push(&mut self, node: &Node) -> io::Result<()> {
        codec::encode_node(node, &mut self.block);
        self.nodes += 1;
        if self.block.len() == BLOCK_NODES * NODE_BYTES { self.end_block() } else { Ok(()) }
    }

    fn end_block(&mut self) -> io::Result<()> {
        self.index.extend(&self.block[..KEY_BYTES]);
        let block = codec::with_checksum(mem::take(&mut self.block), self.offset);
        self.offset += block.len() as u64;
        self.out.write_all(&block)
    }

    fn finish(mut self, games: &CountedGames) -> io::Result<Replacement> {
        if !self.block.is_empty() {
            self.end_block()?;
        }
        self.out.write_all(&codec::with_checksum(self.index, self.offset))?;
        let header = Header::for_nodes(self.nodes);
        let entry = journal::games_entry(games, header.length);
        self.out.write_all(&entry)?;
        self.out.rewind()?;
        let length = header.length + entry.len() as u64;
        self.out.write_all(&Header { length, has_games: !games.is_empty(), ..header }.encode())?;
        Ok(self.out)
    }
}
