//! Frees the nodes that no root leads to, and those that are smaller than the grain.
//!
//! That is a tenth of a search's work, and all at once it could take seconds. So every thread does a
//! little of it as it grows the tree.

use std::ops::Range;
use std::sync::Arc;

use super::node::{Below, Node, Place, bytes_below};
use super::tree::{SHARING_BYTES, Tree};
use crate::search::{Aborted, Worker};

/// A sweep goes a few times as fast as new nodes are made.
const SWEPT_BYTES_PER_BOARD: u64 = 80;

/// What a sweep has yet to visit. It goes down from the start of the game, so that a parent lets go
/// of its children before their turn.
#[derive(Default)]
pub(super) struct Sweep {
    places: Vec<Place>,
    levels: Range<u32>,
}

impl Sweep {
    pub fn of_whole_tree() -> Self {
        Self { places: Vec::new(), levels: 0..Tree::LEVELS }
    }

    pub fn is_over(&self) -> bool {
        self.places.is_empty() && self.levels.is_empty()
    }

    /// The next node. If nothing leads to it, it has been taken out of the `tree`.
    fn next(&mut self, tree: &Tree) -> Option<Arc<Node>> {
        while self.places.is_empty() {
            self.places = tree.places(self.levels.next_back()?);
        }
        let node = tree.take_if_unused(self.places.pop()?)?;
        if is_unused(&node) {
            for edge in node.edges().iter_mut().filter(|it| matches!(it.below, Below::Shared(_))) {
                edge.below = Below::Searched { plies: 0 };
            }
        }
        Some(node)
    }
}

fn is_unused(node: &Arc<Node>) -> bool {
    Arc::strong_count(node) == 1
}

/// Does the part of a sweep that is due from a thread which has looked at so many `boards`.
pub(super) fn sweep(tree: &Tree, worker: &mut Worker, boards: u64) -> Result<(), Aborted> {
    let mut due = (boards * SWEPT_BYTES_PER_BOARD).try_into().unwrap_or(isize::MAX);
    let grain = tree.pruned_grain();
    // A thread has better things to do than wait for its turn.
    let next = || tree.sweep.try_lock().ok()?.next(tree);
    while due > 0
        && let Some(node) = next()
    {
        due -= SHARING_BYTES;
        if is_unused(&node) {
            let bytes = bytes_below(&node.edges());
            tree.count(-bytes - SHARING_BYTES);
            due -= bytes;
        } else if grain > 0 {
            let mut edges = node.edges();
            let before = bytes_below(&edges);
            edges.iter_mut().for_each(|edge| edge.prune(grain));
            tree.count(bytes_below(&edges) - before);
            due -= before;
        }
        worker.keep_watch()?;
    }
    Ok(())
}
