//! Egaroucid's `.egbk3`. It numbers the squares from h8, but that is only a half turn of the board,
//! and the book holds one form for all eight.

use std::io::{Seek, Write};

use outflank_engine::Move;

use super::{Imported, Input};
use crate::Book;
use crate::error::{Error, Result};
use crate::file::{Fields, encode_board};
use crate::node::{self, Node, Scored};

const MAGIC: &[u8] = crate::Format::Egaroucid.magic();
const VERSION: u8 = 3;
const NODE_BYTES: usize = 25;

const UNSET_SCORE: i8 = -126;
const UNSET_MOVE: u8 = 125;
const UNSET_LEVEL: i8 = -1;

pub(super) fn read(input: &mut Input, book: &mut Imported) -> Result<()> {
    let [.., version] = input.take::<{ MAGIC.len() + 1 }>()?;
    if version != VERSION {
        return Err(Error::Version { found: version.into(), known: VERSION.into() });
    }
    for _ in 0..book.reserve(input.take()?, NODE_BYTES as u64, input)? {
        let bytes = input.take::<NODE_BYTES>()?;
        let mut fields = Fields(&bytes);
        let board = fields.board()?;
        let [discs, level, _lines @ .., leaf_discs, leaf_move, _leaf_level] = fields.take::<9>();
        let (score, depth) = (super::score(discs as i8), (level as i8).max(0) as u8);
        book.push(board, score, super::leaf(board, [leaf_discs, leaf_move]), depth);
        if let Some(score) = score
            && board.swapped().must_pass()
        {
            book.push(
                board.swapped(),
                Some(-score),
                Some(Scored { turn: Move::Pass, score: -score }),
                depth,
            );
        }
    }
    match input.is_at_end() {
        true => Ok(()),
        false => Err(Error::Damaged("it goes on after the nodes that its header counts".into())),
    }
}

pub(super) fn write(book: &Book, out: &mut (impl Write + Seek)) -> Result<u64> {
    let header =
        |count| super::count_field(count).map(|count| [MAGIC, &[VERSION], &count].concat());
    let mut count = 0;
    out.write_all(&header(count)?)?;
    for node in book.snapshot.nodes() {
        let node = node?;
        let node = match node.key.child(Move::Pass) {
            None => node,
            Some(after) if book.snapshot.get(after)?.is_some() => continue,
            Some(after) => Node { key: after, score: -node.score, leaf: None, ..node },
        };
        out.write_all(&encode(&node, live_leaf(book, &node)?))?;
        count += 1;
    }
    out.rewind()?;
    out.write_all(&header(count)?)?;
    Ok(count)
}

/// The leaf, unless it leads to a position in the book.
fn live_leaf(book: &Book, node: &Node) -> Result<Option<Scored>> {
    let Some(child) = node.leaf.and_then(|leaf| node.key.child(leaf.turn)) else { return Ok(None) };
    Ok(if book.snapshot.get(child)?.is_some() { None } else { node.leaf })
}

fn encode(node: &Node, leaf: Option<Scored>) -> Vec<u8> {
    let board = node.key.board();
    let level =
        if node.depth == 0 { UNSET_LEVEL } else { node.depth.min(i8::MAX as u8) as i8 } as u8;
    let mut bytes = Vec::new();
    encode_board(board, &mut bytes);
    bytes.extend([node.score.rounded() as u8, level]);
    bytes.extend(node.games.to_le_bytes());
    bytes.extend(match leaf {
        Some(leaf) => [leaf.score.rounded() as u8, node::move_code(Some(leaf.turn)), level],
        None => [UNSET_SCORE as u8, UNSET_MOVE, UNSET_LEVEL as u8],
    });
    bytes
}
