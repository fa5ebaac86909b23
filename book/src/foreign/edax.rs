//! Edax's `book.dat`. Its links and statistics follow from its positions, so they are not kept.

use std::io::{Seek, Write};

use itertools::Itertools;
use outflank_engine::{Engine, Limits, Move, Score};

use super::{Imported, Input};
use crate::Book;
use crate::backup::back_up;
use crate::error::{Error, Result};
use crate::file::{Fields, encode_board};
use crate::node::{self, Node, Scored};

const MAGIC: &[u8] = crate::Format::Edax.magic();
const VERSION: u8 = 4;
const RELEASE: u8 = 4;

/// The header up to its node count.
const SETTINGS_BYTES: usize = 38;
/// A node up to its links.
const NODE_BYTES: usize = 40;
const MOVE_BYTES: usize = 2;
/// Wins, draws, losses and lines.
const STATISTICS_BYTES: usize = 16;
const UNSET: i8 = -127;
const MAX_LEVEL: u8 = 60;

/// A missing leaf is only looked for this deep: an imported book may lack millions.
const FILL_DEPTH: u8 = 6;

pub(super) fn read(input: &mut Input, book: &mut Imported) -> Result<()> {
    let version = input.take::<SETTINGS_BYTES>()?[MAGIC.len()];
    if version != VERSION {
        return Err(Error::Version { found: version.into(), known: VERSION.into() });
    }
    let promised = book.reserve(input.take()?, (NODE_BYTES + MOVE_BYTES) as u64, input)?;
    let mut count = 0;
    // Edax itself reads to the end of the file, whatever the header says.
    while count < promised || !input.is_at_end() {
        count += 1;
        let bytes = input.take::<NODE_BYTES>()?;
        let mut fields = Fields(&bytes);
        let board = fields.board()?;
        let _statistics: [u8; STATISTICS_BYTES] = fields.take();
        let score = super::score(i16::from_le_bytes(fields.take()));
        let [_, _, _, _, links, level] = fields.take();
        let mut legal_move = || {
            let bytes: [u8; MOVE_BYTES] = input.take()?;
            let is_legal =
                |turn| board.play(turn).is_some() || (turn == Move::Pass && board.is_over());
            match node::coded_move(bytes[1]).map_or(bytes[1] == node::move_code(None), is_legal) {
                true => Ok(bytes),
                false => Err(Error::Damaged(format!("node {count} has an illegal move"))),
            }
        };
        (0..links).try_for_each(|_| legal_move().map(drop))?;
        let leaf = super::leaf(board, legal_move()?);
        book.push(board, score.or(leaf.map(|leaf| leaf.score)), leaf, level);
    }
    Ok(())
}

pub(super) fn write(
    book: &Book,
    out: &mut (impl Write + Seek),
    engine: &mut Engine,
) -> Result<u64> {
    let (mut count, mut level, mut last_empties) = (0, 1, 60);
    out.write_all(&header(level, last_empties, count)?)?;
    back_up(book.snapshot.nodes(), |node, links| {
        let leaf = node.live_leaf(links).or_else(|| fill_leaf(&node, links, engine));
        let board = node.key.board();
        // The last node is the one nearest the start, and gives the book's depth.
        level = node.depth.clamp(1, MAX_LEVEL);
        last_empties = last_empties.min(board.empties());
        count += 1;

        let mut bytes = Vec::new();
        encode_board(board, &mut bytes);
        bytes.extend([0; STATISTICS_BYTES]);
        let score_and_bounds = [node.score.rounded() as i16, UNSET.into(), (-UNSET).into()];
        bytes.extend(score_and_bounds.into_iter().flat_map(i16::to_le_bytes));
        bytes.extend([links.len() as u8, node.depth.min(MAX_LEVEL)]);
        let ranked = links.iter().sorted_by_key(|link| -link.score.rounded());
        bytes.extend(ranked.flat_map(|link| encode_move(link.score, Some(link.turn))));
        bytes.extend(match leaf {
            Some(leaf) => encode_move(leaf.score, Some(leaf.turn)),
            // Edax takes a node's score from its moves, even if the game is over and it has none.
            None if links.is_empty() => encode_move(node.score, None),
            None => [UNSET as u8, node::move_code(None)],
        });
        Ok(out.write_all(&bytes)?)
    })?;
    out.rewind()?;
    out.write_all(&header(level, last_empties, count)?)?;
    Ok(count)
}

/// A leaf for a node that lacks one, scored so that the node's own score stands.
fn fill_leaf(node: &Node, links: &[Scored], engine: &mut Engine) -> Option<Scored> {
    let linked: Vec<Move> = links.iter().map(|link| link.turn).collect();
    let limits = Limits::new().depth(node.depth.min(FILL_DEPTH).into());
    let limits = node::leaf_search(node.key, limits, &linked)?;
    let analysis = engine.search(node.key.board(), &limits);
    let a_link_is_best = links.iter().any(|link| link.score == node.score);
    let score = if a_link_is_best { analysis.score.min(node.score) } else { node.score };
    Some(Scored { turn: analysis.best_move()?, score })
}

fn encode_move(score: Score, turn: Option<Move>) -> [u8; MOVE_BYTES] {
    [score.rounded() as u8, node::move_code(turn)]
}

fn header(level: u8, last_empties: u32, count: u64) -> Result<Vec<u8>> {
    // A fixed date, so that the same book always gives the same bytes.
    let ([year_low, year_high], month, day) = (2000u16.to_le_bytes(), 1, 1);
    let (midgame_error, endgame_error, verbosity) = (2, 1, 0);
    let settings = [level.into(), last_empties, midgame_error, endgame_error, verbosity];
    let mut bytes = MAGIC.to_vec();
    bytes.extend([VERSION, RELEASE, year_low, year_high, month, day, 0, 0, 0, 0]);
    bytes.extend(settings.into_iter().flat_map(u32::to_le_bytes));
    bytes.extend(super::count_field(count)?);
    Ok(bytes)
}
