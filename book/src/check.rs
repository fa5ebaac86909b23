//! Reading a whole book to see that it is sound.

use crate::Book;
use crate::backup::back_up;
use crate::error::{Error, Result};
use crate::node::{Key, Node};

/// What a sound book holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The positions, counting symmetric forms as one.
    pub positions: u64,
    /// The moves that lead from one position to another.
    pub links: u64,
    /// The positions that do not know their best move outside the book. Growth finds it.
    pub without_leaf: u64,
    /// The positions that have been appended since the file was last rewritten.
    pub in_journal: u64,
    /// The least and the greatest search depth, if there are any positions.
    pub depths: Option<(u32, u32)>,
}

impl Book {
    /// Reads the whole book, and checks every checksum and every position.
    pub fn check(&self) -> Result<Summary> {
        let counted = self.counted_games()?;
        if counted.games().any(|(_, line)| line.boards().count() <= line.moves.len()) {
            return Err(Error::Damaged("a game that it has counted has an illegal move".into()));
        }
        let mut last = None;
        let nodes = self.snapshot.nodes().map(|node| {
            let node = node?;
            verify(&node, last.replace(node.key)).map(|()| node)
        });
        let mut summary =
            Summary { in_journal: self.snapshot.journal_len() as u64, ..Summary::default() };
        back_up(nodes, |node, links| {
            let depth = u32::from(node.depth);
            let (least, greatest) = summary.depths.unwrap_or((depth, depth));
            summary.depths = Some((least.min(depth), greatest.max(depth)));
            summary.positions += 1;
            summary.links += links.len() as u64;
            summary.without_leaf += u64::from(node.lacks_leaf(links));
            Ok(())
        })?;
        Ok(summary)
    }
}

fn verify(node: &Node, before: Option<Key>) -> Result<()> {
    let board = node.key.board();
    let fault = if before >= Some(node.key) {
        "is out of order"
    } else if Key::of(board) != node.key {
        "is not in its canonical form"
    } else if node.leaf.is_some_and(|leaf| board.play(leaf.turn).is_none()) {
        "has an illegal move"
    } else {
        return Ok(());
    };
    let (mover, opponent) = (board.mover().bits(), board.opponent().bits());
    Err(Error::Damaged(format!("the position {mover:016x} {opponent:016x} {fault}")))
}
