//! Reading a book file. Only the index and the journal's nodes are kept in memory.

use std::fmt::Debug;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;

use super::codec::{self, BLOCK_BYTES, HEADER_BYTES, Header, KEY_BYTES, NODE_BYTES};
use super::journal::Journal;
use crate::counted::{CountedGames, GameId};
use crate::error::Result;
use crate::node::{Key, Node};

/// What a book's bytes can be read from.
pub(crate) trait Store: Read + Seek + Send + Debug + 'static {}

impl<T: Read + Seek + Send + Debug + 'static> Store for T {}

/// A book's bytes. A file is read rather than mapped, so that a failing disk or a file cut behind
/// our back gives an error and not a signal. The lock guards its one read position.
#[derive(Debug)]
pub(super) struct Source(Mutex<Box<dyn Store>>);

impl Source {
    fn len(&self) -> io::Result<u64> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).seek(SeekFrom::End(0))
    }

    /// The bytes from `start` to `end`, which the header has placed within the source.
    pub fn read(&self, start: u64, end: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; (end - start) as usize];
        let mut store = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        store.seek(SeekFrom::Start(start))?;
        store.read_exact(&mut bytes).map(|()| bytes)
    }

    fn header(&self) -> Result<Header> {
        let bytes = self.read(0, self.len()?.min(HEADER_BYTES as u64))?;
        // The length is taken again: an append may have come between the first and the read.
        Header::decode(&bytes, self.len()?)
    }
}

/// A book as it was when it was opened. Blocks never change in place, so other processes may
/// append to the file or replace it meanwhile.
#[derive(Debug)]
pub(crate) struct Snapshot {
    source: Source,
    pub(super) header: Header,
    /// The first key of each block.
    index: Vec<[u8; KEY_BYTES]>,
    journal: Journal,
}

impl Snapshot {
    pub fn empty() -> Self {
        let (source, header) = (Source(Mutex::new(Box::new(io::empty()))), Header::for_nodes(0));
        Self { source, header, index: Vec::new(), journal: Journal::default() }
    }

    pub fn read(store: impl Store) -> Result<Self> {
        let source = Source(Mutex::new(Box::new(store)));
        // Readers take no lock, so the first try may meet a header that is being rewritten.
        let header = source.header().or_else(|_| source.header())?;
        let index = source.read(header.index_start(), header.journal_start())?;
        let index =
            codec::verified(&index, header.index_start(), "the index")?.as_chunks().0.to_vec();
        let journal = Journal::read(&source, header.journal_start()..header.length)?;
        Ok(Self { source, header, index, journal })
    }

    pub fn get(&self, key: Key) -> Result<Option<Node>> {
        if let Some(&node) = self.journal.nodes.get(&key) {
            return Ok(Some(node));
        }
        let rank = key.rank();
        let later = self.index.partition_point(|first| codec::rank(first) <= rank);
        let Some(number) = later.checked_sub(1) else { return Ok(None) };
        self.with_block(number, |records| {
            let found = records.binary_search_by_key(&rank, |record| codec::rank(record));
            found.ok().map(|at| codec::decode_node(&records[at])).transpose()
        })
    }

    /// Every node, in order.
    pub fn nodes(&self) -> impl Iterator<Item = Result<Node>> {
        let decode =
            |records: &[[u8; NODE_BYTES]]| Ok(records.iter().map(codec::decode_node).collect());
        let blocks = (0..self.index.len()).map(move |number| self.with_block(number, decode));
        let stored = blocks.flat_map(|block| block.unwrap_or_else(|error| vec![Err(error)]));
        // An error has no key, and so comes first.
        let order = |stored: &Result<Node>, change: &&Node| {
            stored.as_ref().ok().map(|node| node.key).cmp(&Some(change.key))
        };
        let merged = stored.merge_join_by(self.journal.nodes.values(), order);
        merged.map(|node| node.map_right(|&change| Ok(change)).reduce(|_, change| change))
    }

    pub fn journal_len(&self) -> usize {
        self.journal.nodes.len()
    }

    /// The games that have been counted, or those of them that are `wanted`.
    pub fn counted_games(&self, wanted: impl Fn(GameId) -> bool) -> Result<CountedGames> {
        self.journal.counted_games(&self.source, wanted)
    }

    fn with_block<T>(
        &self,
        number: usize,
        read: impl FnOnce(&[[u8; NODE_BYTES]]) -> Result<T>,
    ) -> Result<T> {
        let start = HEADER_BYTES as u64 + number as u64 * BLOCK_BYTES as u64;
        let bytes =
            self.source.read(start, self.header.index_start().min(start + BLOCK_BYTES as u64))?;
        read(codec::verified(&bytes, start, "the block")?.as_chunks().0)
    }
}
