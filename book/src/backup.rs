//! Negamax over a whole book in one pass, with only two layers of it in memory.
//!
//! A layer is the positions with the same number of empty squares. A disc leads to the layer
//! before, and a pass to a position in the same layer that is not itself a pass.

use std::iter::Peekable;

use itertools::Itertools;
use outflank_engine::{Move, Score};

use crate::error::Result;
use crate::node::{Key, Node, Scored};

/// Calls `visit` with each position, its score backed up, and its links. `nodes` must be sorted;
/// several records of one position are merged.
pub(crate) fn back_up(
    nodes: impl Iterator<Item = Result<Node>>,
    mut visit: impl FnMut(Node, &[Scored]) -> Result<()>,
) -> Result<()> {
    let mut nodes = nodes.peekable();
    let mut previous: Vec<(Key, Score)> = Vec::new();
    let mut links = Vec::new();
    loop {
        let layer = next_layer(&mut nodes)?;
        if layer.is_empty() {
            return Ok(());
        }
        let mut scores = Vec::new();
        for records in layer.chunk_by(|a, b| a.key == b.key) {
            let node = settle(records, &layer, &previous, &mut links);
            scores.push((node.key, node.score));
            visit(node, &links)?;
        }
        previous = scores;
    }
}

fn next_layer(nodes: &mut Peekable<impl Iterator<Item = Result<Node>>>) -> Result<Vec<Node>> {
    let empties = |node: &Result<Node>| Some(node.as_ref().ok()?.key.board().empties());
    let first = nodes.peek().and_then(empties);
    nodes.peeking_take_while(|node| node.is_err() || empties(node) == first).collect()
}

/// The one node for the `records` of a position. Its links are left in `links`.
fn settle(
    records: &[Node],
    layer: &[Node],
    previous: &[(Key, Score)],
    links: &mut Vec<Scored>,
) -> Node {
    links.clear();
    for (turn, child) in records[0].key.children() {
        let score = match turn {
            Move::Place(_) => {
                previous.binary_search_by_key(&child, |known| known.0).ok().map(|at| previous[at].1)
            }
            Move::Pass => {
                let later = &layer[layer.partition_point(|node| node.key < child)..];
                let records = &later[..later.partition_point(|node| node.key == child)];
                (!records.is_empty())
                    .then(|| settle(records, layer, previous, &mut Vec::new()).score)
            }
        };
        links.extend(score.map(|score| Scored { turn, score: -score }));
    }
    let node = records[1..].iter().fold(records[0], |node, &other| node.merged(other, links));
    Node { score: node.backed_up(links), ..node }
}
