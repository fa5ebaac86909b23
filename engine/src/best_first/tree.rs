//! The nodes that are kept, within a limit of memory. They last from one search to the next.

use std::collections::hash_map::Entry;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicIsize, AtomicU32};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crossbeam_utils::CachePadded;
use rustc_hash::FxHashMap;

use super::node::{Edge, Node, Place, bytes_below};
use super::outlook::Curves;
use crate::search::{Aborted, Worker};

/// The grain when the memory first runs short. Each time that it does again, the grain rises by this factor.
pub(super) const SMALLEST_GRAIN: u32 = 64;
const COARSENING: u32 = 4;
/// In the last eighth of the memory the grain doubles this often, so that a round never fills it.
const DOUBLINGS: isize = 20;
/// What a shared node takes for its lock, its counts and its entry.
const SHARING_BYTES: isize = 128;

type Level = FxHashMap<Place, Arc<Node>>;

pub(crate) struct Tree {
    /// By empty squares, so that threads seldom want the same lock.
    levels: Vec<CachePadded<Mutex<Level>>>,
    /// Signed, since a thread may free what another has not yet counted.
    bytes: CachePadded<AtomicIsize>,
    most_bytes: isize,
    /// What this search has pruned the tree to.
    grain: AtomicU32,
    curves: OnceLock<Curves>,
}

impl Tree {
    pub fn new(most_bytes: usize) -> Self {
        Self {
            levels: (0..=64).map(|_| CachePadded::default()).collect(),
            bytes: Default::default(),
            most_bytes: most_bytes as isize,
            grain: Default::default(),
            curves: OnceLock::new(),
        }
    }

    /// Forgets every node. No search may be running.
    pub fn clear(&self) {
        for empties in (0..=64).rev() {
            *self.level(empties) = Level::default();
        }
        self.bytes.store(0, Relaxed);
    }

    /// Keeps every new node again, until the memory runs short.
    pub(super) fn start_search(&self) {
        self.grain.store(0, Relaxed);
    }

    pub(super) fn curves(&self) -> &Curves {
        self.curves.get_or_init(Curves::new)
    }

    fn level(&self, empties: u32) -> MutexGuard<'_, Level> {
        self.levels[empties as usize].lock().unwrap_or_else(PoisonError::into_inner)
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
        self.grain.load(Relaxed).max(least)
    }

    /// Frees about `most` bytes of the nodes with so many `empties` that no root leads to, and says how many.
    pub(super) fn sweep(
        &self,
        worker: &mut Worker,
        empties: u32,
        most: isize,
    ) -> Result<isize, Aborted> {
        let (mut level, mut freed) = (self.level(empties), 0);
        let mut unused = level.extract_if(|_, node| Arc::strong_count(node) == 1);
        while freed < most
            && let Some((_, node)) = unused.next()
        {
            let bytes = bytes_below(&node.edges()) + SHARING_BYTES;
            self.count(-bytes);
            freed += bytes;
            worker.keep_watch()?;
        }
        drop(unused);
        if level.is_empty() {
            level.shrink_to_fit();
        }
        Ok(freed)
    }

    /// If the next round might fill the memory, raises the grain and drops every node that is smaller.
    pub(super) fn make_room(&self, worker: &mut Worker) -> Result<(), Aborted> {
        if self.bytes.load(Relaxed) < self.most_bytes / 4 * 3 {
            return Ok(());
        }
        let grain = self.grain.load(Relaxed).saturating_mul(COARSENING).max(SMALLEST_GRAIN);
        self.grain.store(grain, Relaxed);
        for empties in (0..=64).rev() {
            self.sweep(worker, empties, isize::MAX)?;
            for node in self.level(empties).values() {
                let mut edges = node.edges();
                let before = bytes_below(&edges);
                edges.iter_mut().for_each(|edge| edge.prune(grain));
                self.count(bytes_below(&edges) - before);
                worker.keep_watch()?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Engine, Limits, Options};

    #[test]
    fn a_long_search_keeps_within_its_memory_and_the_next_one_frees_it() {
        for threads in [1, 3] {
            let mut engine = Engine::new(Options::new().threads(threads).hash_mb(1)).unwrap();
            let shared = Arc::clone(&engine.worker.shared);
            let tree = &shared.tree;
            let assert_fits = || {
                let bytes = |node: &Arc<Node>| bytes_below(&node.edges()) + SHARING_BYTES;
                let level = |empties| tree.level(empties).values().map(bytes).sum::<isize>();
                let bytes: isize = (0..=64).map(level).sum();
                assert_eq!(bytes, tree.bytes.load(Relaxed));
                assert!(bytes < tree.most_bytes);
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
