//! The nodes that are kept, within a limit of memory. They last from one search to the next.

use std::collections::hash_map::Entry;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicIsize, AtomicU32};
use std::sync::{Arc, OnceLock};

use crossbeam_utils::CachePadded;
use rustc_hash::FxHashMap;

use super::node::{Edge, Node, Place, bytes_below};
use super::outlook::Curves;
use super::sweep::Sweep;
use crate::sync::{Mutex, MutexGuard, lock};

/// The grain when the memory first runs short. Each time that it does again, the grain rises by this factor.
pub(super) const SMALLEST_GRAIN: u32 = 64;
const COARSENING: u32 = 4;
/// In the last eighth of the memory the grain doubles this often, so that a round never fills it.
const DOUBLINGS: isize = 20;
/// What a shared node takes for its lock, its counts and its entry.
pub(super) const SHARING_BYTES: isize = 128;

type Level = FxHashMap<Place, Arc<Node>>;

pub(crate) struct Tree {
    /// By empty squares, so that threads seldom want the same lock.
    levels: Vec<CachePadded<Mutex<Level>>>,
    /// Signed, since a thread may free what another has not yet counted.
    bytes: CachePadded<AtomicIsize>,
    most_bytes: isize,
    /// What this search has pruned the tree to.
    grain: AtomicU32,
    pub(super) sweep: CachePadded<Mutex<Sweep>>,
    curves: OnceLock<Curves>,
}

impl Tree {
    pub(super) const LEVELS: u32 = 65;

    pub fn new(most_bytes: usize) -> Self {
        Self {
            levels: (0..Self::LEVELS).map(|_| CachePadded::default()).collect(),
            bytes: Default::default(),
            most_bytes: most_bytes as isize,
            grain: Default::default(),
            sweep: Default::default(),
            curves: OnceLock::new(),
        }
    }

    /// Forgets every node. No search may be running.
    pub fn clear(&self) {
        for empties in (0..Self::LEVELS).rev() {
            *self.level(empties) = Level::default();
        }
        self.bytes.store(0, Relaxed);
    }

    /// Keeps every new node again, until the memory runs short. Nothing is swept until the roots have been found.
    pub(super) fn start_search(&self) {
        self.grain.store(0, Relaxed);
        *lock(&self.sweep) = Sweep::default();
    }

    pub(super) fn curves(&self) -> &Curves {
        self.curves.get_or_init(Curves::new)
    }

    fn level(&self, empties: u32) -> MutexGuard<'_, Level> {
        lock(&self.levels[empties as usize])
    }

    #[inline(always)]
    pub(super) fn find(&self, place: Place) -> Option<Arc<Node>> {
        self.level(place.board.empties()).get(&place).cloned()
    }

    /// The node for `place`. It gets these `edges`, whose memory has been counted, unless it is there already.
    pub(super) fn insert(&self, place: Place, edges: Vec<Edge>) -> Arc<Node> {
        let (node, bytes) = match self.level(place.board.empties()).entry(place) {
            Entry::Occupied(entry) => (Arc::clone(entry.get()), -bytes_below(&edges)),
            Entry::Vacant(entry) => (Arc::clone(entry.insert(Node::new(edges))), SHARING_BYTES),
        };
        self.count(bytes);
        node
    }

    pub(super) fn count(&self, bytes: isize) {
        self.bytes.fetch_add(bytes, Relaxed);
    }

    /// The least size of a new node that is kept.
    #[inline(always)]
    pub(super) fn grain(&self) -> u32 {
        let reserve = self.most_bytes / 8;
        let over = self.bytes.load(Relaxed) - 7 * reserve;
        let least = match over.div_euclid(reserve / DOUBLINGS) {
            ..0 => 0,
            doublings @ ..DOUBLINGS => SMALLEST_GRAIN << doublings,
            _ => u32::MAX,
        };
        self.pruned_grain().max(least)
    }

    /// What a sweep prunes the tree to.
    pub(super) fn pruned_grain(&self) -> u32 {
        self.grain.load(Relaxed)
    }

    /// The places of the nodes with so many `empties`.
    pub(super) fn places(&self, empties: u32) -> Vec<Place> {
        self.level(empties).keys().copied().collect()
    }

    /// The node for `place`. If only the tree holds it, the tree gives it up.
    pub(super) fn take_if_unused(&self, place: Place) -> Option<Arc<Node>> {
        let mut level = self.level(place.board.empties());
        if let Some(node) = level.get(&place).filter(|node| Arc::strong_count(node) > 1) {
            return Some(Arc::clone(node));
        }
        let node = level.remove(&place);
        if level.is_empty() {
            level.shrink_to_fit();
        }
        node
    }

    /// Begins a sweep after a round, if one is needed. After a search's first round that is for the nodes
    /// that earlier searches have left elsewhere. Later it is if the next round might fill the memory, and the grain rises.
    pub fn make_room(&self, is_first_round: bool) {
        let mut sweep = lock(&self.sweep);
        if is_first_round {
            *sweep = Sweep::of_whole_tree();
        } else if sweep.is_over() && self.bytes.load(Relaxed) >= self.most_bytes / 4 * 3 {
            let grain = self.pruned_grain().saturating_mul(COARSENING).max(SMALLEST_GRAIN);
            self.grain.store(grain, Relaxed);
            *sweep = Sweep::of_whole_tree();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Engine, Limits, Options};

    #[test]
    fn a_long_search_keeps_within_its_memory_and_the_next_one_frees_it() {
        // Threads report their memory in steps, so together they can overshoot the smallest tree.
        for (threads, hash_mb) in [(1, 1), (3, 4)] {
            let mut engine = Engine::new(Options::new().threads(threads).hash_mb(hash_mb)).unwrap();
            let shared = Arc::clone(&engine.worker.shared);
            let tree = &shared.tree;
            let assert_fits = || {
                let bytes = |node: &Arc<Node>| bytes_below(&node.edges()) + SHARING_BYTES;
                let level = |empties| tree.level(empties).values().map(bytes).sum::<isize>();
                let bytes: isize = (0..Tree::LEVELS).map(level).sum();
                assert_eq!(bytes, tree.bytes.load(Relaxed));
                assert!(bytes < tree.most_bytes, "{bytes} on {threads} threads");
            };
            engine.search(Board::START, &Limits::new().nodes(1_000_000));
            assert_fits();
            assert!((SMALLEST_GRAIN..50_000).contains(&tree.grain()), "{}", tree.grain());

            let unrelated = Board { mover: Board::START.mover | 1, ..Board::START };
            let is_kept =
                || tree.level(59).keys().any(|place| place.board.empty_squares().0 & 1 != 0);
            assert!(is_kept());
            engine.search(unrelated, &Limits::new().nodes(20_000));
            assert_fits();
            // Helpers may use up the nodes before the first round ends.
            assert!(threads > 1 || !is_kept());
        }
    }
}
