//! Other programs' books.
//!
//! They differ over passes. Edax, like Outflank, has a node for the position where the mover must
//! pass. Egaroucid has only the position after it.

mod edax;
mod egaroucid;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use outflank_engine::{Board, Engine, Score};
use outflank_save::Replacement;

use crate::counted::CountedGames;
use crate::error::{Error, Result};
use crate::file::{MAGIC, Old, Saved};
use crate::node::{self, Key, Node, Scored};
use crate::on_disk::lock_for_replacing;
use crate::{Book, Format};

/// Another program's book, read into memory: 32 bytes for each position.
#[derive(Debug)]
pub struct Imported {
    nodes: Vec<Node>,
    unscored: u64,
}

impl Imported {
    /// Reads a book in either [`Format`], told from its content.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        let mut input =
            Input { reader: BufReader::with_capacity(1 << 16, file), length, offset: 0 };
        let mut imported = Self { nodes: Vec::new(), unscored: 0 };
        match Format::of(input.reader.fill_buf()?).ok_or(Error::NotForeign)? {
            Format::Edax => edax::read(&mut input, &mut imported)?,
            Format::Egaroucid => egaroucid::read(&mut input, &mut imported)?,
        }
        imported
            .nodes
            .sort_unstable_by_key(|node| (node.key.rank(), std::cmp::Reverse(node.depth)));
        imported.nodes.dedup_by_key(|node| node.key);
        Ok(imported)
    }

    /// How many positions were left out because they had no score.
    pub fn unscored(&self) -> u64 {
        self.unscored
    }

    /// Saves it as an Outflank book, with its scores as they came. A sound book at `out` is kept,
    /// and any other file is refused.
    pub fn save(&self, out: impl AsRef<Path>) -> Result<Saved> {
        let lock = lock_for_replacing(out.as_ref())?;
        lock.rewrite(Old::Keep, &CountedGames::default(), |writer| {
            Ok(self.nodes.iter().try_for_each(|node| writer.push(node))?)
        })
    }

    /// Makes room for the `count` nodes that a header promises, if the file is long enough.
    fn reserve(&mut self, count: [u8; 4], least_node_bytes: u64, input: &Input) -> Result<u32> {
        let count = u32::from_le_bytes(count);
        let needed = input.offset + u64::from(count) * least_node_bytes;
        if needed > input.length {
            return Err(Error::Cut { length: input.length, needed });
        }
        self.nodes.try_reserve_exact(count as usize).map_err(io::Error::from)?;
        Ok(count)
    }

    /// Adds a position in any of its forms.
    fn push(&mut self, board: Board, score: Option<Score>, leaf: Option<Scored>, depth: u8) {
        let Some(score) = score else { return self.unscored += 1 };
        let (canonical, symmetry) = board.canonical();
        let leaf = leaf.map(|leaf| Scored { turn: symmetry.turn(leaf.turn), ..leaf });
        self.nodes.push(Node { key: Key::stored(canonical), score, leaf, depth, games: 0 });
    }
}

impl Book {
    /// Writes the book in another program's format.
    ///
    /// Edax needs a leaf in every position, so `engine` finds any that are missing. A book of
    /// that format at `out` is kept, and any other file is refused.
    pub fn export(
        &self,
        format: Format,
        out: impl AsRef<Path>,
        engine: &mut Engine,
    ) -> Result<Saved> {
        check_replaceable(out.as_ref(), format)?;
        let mut out = Replacement::begin(out)?;
        let positions = match format {
            Format::Edax => edax::write(self, &mut out, engine)?,
            Format::Egaroucid => egaroucid::write(self, &mut out)?,
        };
        Ok(Saved { positions, kept: out.commit_keeping_old()? })
    }
}

fn check_replaceable(path: &Path, format: Format) -> Result<()> {
    // Whatever is not a plain file is refused by the save, and opening a pipe would wait.
    if !path.is_file() {
        return Ok(());
    }
    let mut file = BufReader::new(File::open(path)?);
    let start = file.fill_buf()?;
    match Format::of(start) {
        Some(other) if other != format => Err(Error::Protected(format!("it is an {other} book"))),
        None if start.starts_with(MAGIC) => Err(Error::Protected("it is an Outflank book".into())),
        None if !start.is_empty() => Err(Error::Protected(Error::NotForeign.to_string())),
        _ => Ok(()),
    }
}

/// A file of known length, read from its start.
struct Input {
    reader: BufReader<File>,
    length: u64,
    offset: u64,
}

impl Input {
    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.offset += N as u64;
        if self.offset > self.length {
            return Err(Error::Cut { length: self.length, needed: self.offset });
        }
        let mut bytes = [0; N];
        self.reader.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn is_at_end(&self) -> bool {
        self.offset == self.length
    }
}

/// The score, unless `discs` is one of the marks for "not set".
fn score(discs: impl Into<i32>) -> Option<Score> {
    Some(discs.into()).filter(|discs| discs.abs() <= 64).map(Score::from_discs)
}

/// The leaf, if its move is legal and its score is set.
fn leaf(board: Board, [discs, code]: [u8; 2]) -> Option<Scored> {
    let turn = node::coded_move(code).filter(|&turn| board.play(turn).is_some())?;
    Some(Scored { turn, score: score(discs as i8)? })
}

/// A node count for a header, where it is an `i32`.
fn count_field(count: u64) -> Result<[u8; 4]> {
    let count = i32::try_from(count)
        .map_err(|_| io::Error::other("the format cannot hold so many positions"))?;
    Ok(count.to_le_bytes())
}
