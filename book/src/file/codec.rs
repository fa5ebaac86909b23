//! The bytes of the header and of a node. Integers are little-endian.

use outflank_engine::{Board, Score, SquareSet};

use crate::Format;
use crate::error::{Error, Result};
use crate::node::{self, Key, Node, Rank, Scored};

pub(crate) const MAGIC: &[u8; 8] = b"OFLKBOOK";
/// The version of a book that lists no counted games.
const FIRST_VERSION: u32 = 1;
/// The version whose journal may hold games.
const VERSION: u32 = 2;

pub(super) const HEADER_BYTES: usize = 32;
pub(super) const KEY_BYTES: usize = 16;
pub(super) const NODE_BYTES: usize = 26;
pub(super) const CHECKSUM_BYTES: usize = 4;
/// A look-up reads and checks one block, and opening a book reads one key for each.
pub(super) const BLOCK_NODES: usize = 128;
pub(super) const BLOCK_BYTES: usize = BLOCK_NODES * NODE_BYTES + CHECKSUM_BYTES;

const UNITS_PER_DISC: f64 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Header {
    /// The nodes in the blocks.
    pub nodes: u64,
    /// Where the journal ends. Anything after that is an append that was never completed.
    pub length: u64,
    /// Whether the journal has any entry of games.
    pub has_games: bool,
}

impl Header {
    /// The header of a book with no journal.
    pub fn for_nodes(nodes: u64) -> Self {
        let header = Self { nodes, length: 0, has_games: false };
        Self { length: header.journal_start(), ..header }
    }

    pub fn blocks(self) -> u64 {
        self.nodes.div_ceil(BLOCK_NODES as u64)
    }

    pub fn index_start(self) -> u64 {
        HEADER_BYTES as u64 + self.nodes * NODE_BYTES as u64 + self.blocks() * CHECKSUM_BYTES as u64
    }

    pub fn journal_start(self) -> u64 {
        self.index_start() + self.blocks() * KEY_BYTES as u64 + CHECKSUM_BYTES as u64
    }

    pub fn encode(self) -> Vec<u8> {
        let version = if self.has_games { VERSION } else { FIRST_VERSION };
        let fields = [
            MAGIC,
            &version.to_le_bytes()[..],
            &self.nodes.to_le_bytes(),
            &self.length.to_le_bytes(),
        ];
        with_checksum(fields.concat(), 0)
    }

    /// Reads the first bytes of a file of `length` bytes.
    pub fn decode(bytes: &[u8], length: u64) -> Result<Self> {
        if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
            return Err(Format::of(bytes).map_or(Error::NotABook, Error::Foreign));
        }
        if bytes.len() < HEADER_BYTES {
            return Err(Error::Cut { length, needed: HEADER_BYTES as u64 });
        }
        let mut fields = Fields(&verified(bytes, 0, "the header")?[MAGIC.len()..]);
        let has_games = match u32::from_le_bytes(fields.take()) {
            FIRST_VERSION => false,
            VERSION => true,
            found => return Err(Error::Version { found, known: VERSION }),
        };
        let header = Self { nodes: fields.u64(), length: fields.u64(), has_games };
        if header.length > length {
            return Err(Error::Cut { length, needed: header.length });
        }
        if header.nodes > length / NODE_BYTES as u64 || header.journal_start() > header.length {
            return Err(Error::Damaged("its header counts more positions than it holds".into()));
        }
        Ok(header)
    }
}

/// `bytes` and their checksum. That covers their `offset` in the file too, so that a sound block
/// in the wrong place is noticed.
pub(super) fn with_checksum(mut bytes: Vec<u8>, offset: u64) -> Vec<u8> {
    bytes.extend(checksum(&bytes, offset));
    bytes
}

/// `bytes` without their checksum, if that is right.
pub(super) fn verified<'a>(bytes: &'a [u8], offset: u64, part: &str) -> Result<&'a [u8]> {
    match bytes.split_last_chunk() {
        Some((content, stated)) if *stated == checksum(content, offset) => Ok(content),
        _ => Err(Error::Damaged(format!("{part} at byte {offset} fails its checksum"))),
    }
}

fn checksum(bytes: &[u8], offset: u64) -> [u8; CHECKSUM_BYTES] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&offset.to_le_bytes());
    hasher.update(bytes);
    hasher.finalize().to_le_bytes()
}

pub(crate) fn encode_board(board: Board, bytes: &mut Vec<u8>) {
    bytes.extend(board.mover().bits().to_le_bytes());
    bytes.extend(board.opponent().bits().to_le_bytes());
}

pub(super) fn encode_node(node: &Node, bytes: &mut Vec<u8>) {
    let units = |score: Score| ((score.discs() * UNITS_PER_DISC) as i16).to_le_bytes();
    encode_board(node.key.board(), bytes);
    bytes.extend(units(node.score));
    bytes.extend(units(node.leaf.map_or(Score::ZERO, |leaf| leaf.score)));
    bytes.extend([node::move_code(node.leaf.map(|leaf| leaf.turn)), node.depth]);
    bytes.extend(node.games.to_le_bytes());
}

pub(super) fn decode_node(bytes: &[u8; NODE_BYTES]) -> Result<Node> {
    let discs = |units| Score::from_f64(f64::from(i16::from_le_bytes(units)) / UNITS_PER_DISC);
    let mut fields = Fields(bytes);
    let key = Key::stored(fields.board()?);
    let (score, leaf_score) = (discs(fields.take()), discs(fields.take()));
    let [leaf_move, depth] = fields.take();
    let leaf = node::coded_move(leaf_move).map(|turn| Scored { turn, score: leaf_score });
    Ok(Node { key, score, leaf, depth, games: u32::from_le_bytes(fields.take()) })
}

/// The rank of the key that `bytes` start with.
pub(super) fn rank(bytes: &[u8]) -> Rank {
    let mut fields = Fields(bytes);
    node::rank(fields.u64(), fields.u64())
}

/// The fields of a record whose length is already known to be right.
pub(crate) struct Fields<'a>(pub &'a [u8]);

impl Fields<'_> {
    pub fn take<const N: usize>(&mut self) -> [u8; N] {
        let (field, rest) = self.0.split_first_chunk().expect("the record holds its fields");
        self.0 = rest;
        *field
    }

    pub fn u64(&mut self) -> u64 {
        u64::from_le_bytes(self.take())
    }

    /// The mover's discs, then the opponent's.
    pub fn board(&mut self) -> Result<Board> {
        Board::new(SquareSet::from_bits(self.u64()), SquareSet::from_bits(self.u64()))
            .ok_or_else(|| Error::Damaged("a position has two discs on one square".into()))
    }
}
