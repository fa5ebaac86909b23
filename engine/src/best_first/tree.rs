//! The nodes that are kept, within a limit of memory. They last from one search to the next.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crossbeam_utils::CachePadded;
use rustc_hash::FxHashMap;

use super::node::{Node, Place};
use super::outlook::Curves;
use crate::search::{Aborted, Worker};

/// The grain when three quarters of the memory are used, and how often it doubles before all is.
pub(super) const SMALLEST_GRAIN: u32 = 64;
const DOUBLINGS: usize = 20;

type Level = FxHashMap<Place, Arc<Node>>;

pub(crate) struct Tree {
    /// By empty squares, so that threads seldom want the same lock.
    levels: Vec<CachePadded<Mutex<Level>>>,
    bytes: CachePadded<AtomicUsize>,
    most_bytes: usize,
    curves: OnceLock<Curves>,
}

impl Tree {
    pub fn new(most_bytes: usize) -> Self {
        let levels = (0..=64).map(|_| CachePadded::default()).collect();
        Self { levels, bytes: Default::default(), most_bytes, curves: OnceLock::new() }
    }

    /// Forgets every node. No search may be running.
    pub fn clear(&self) {
        for empties in (0..=64).rev() {
            *self.level(empties) = Level::default();
        }
        self.bytes.store(0, Relaxed);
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

    /// Keeps `node`, unless there is one for that `place` already. Gives the one that is kept.
    pub(super) fn insert(&self, place: Place, node: Arc<Node>) -> Arc<Node> {
        let bytes = Node::bytes(&node.edges());
        Arc::clone(self.level(place.board.empties()).entry(place).or_insert_with(|| {
            self.bytes.fetch_add(bytes, Relaxed);
            node
        }))
    }

    /// The least size of a new node that is kept. It rises so steeply that the memory never fills.
    #[inline(always)]
    pub(super) fn grain(&self) -> u32 {
        let reserve = self.most_bytes / 4;
        let Some(over) = self.bytes.load(Relaxed).checked_sub(3 * reserve) else { return 0 };
        match over / (reserve / DOUBLINGS) {
            doublings @ ..DOUBLINGS => SMALLEST_GRAIN << doublings,
            _ => u32::MAX,
        }
    }

    /// Frees up to `most` nodes with so many `empties` that no root leads to, and says how many.
    pub(super) fn sweep(
        &self,
        worker: &mut Worker,
        empties: u32,
        most: u64,
    ) -> Result<u64, Aborted> {
        let (mut level, mut freed) = (self.level(empties), 0);
        let mut unused = level.extract_if(|_, node| Arc::strong_count(node) == 1);
        while freed < most
            && let Some((_, node)) = unused.next()
        {
            self.bytes.fetch_sub(Node::bytes(&node.edges()), Relaxed);
            freed += 1;
            worker.keep_watch()?;
        }
        drop(unused);
        if level.is_empty() {
            level.shrink_to_fit();
        }
        Ok(freed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Engine, Limits, Options};

    #[test]
    fn a_long_search_keeps_within_its_memory_and_the_next_one_frees_it() {
        let mut engine = Engine::new(Options::new().threads(1).hash_mb(1)).unwrap();
        let shared = Arc::clone(&engine.worker.shared);
        let (bytes, most) = (|| shared.tree.bytes.load(Relaxed), shared.tree.most_bytes);
        engine.search(Board::START, &Limits::new().nodes(1_000_000));
        assert!((most / 2..most).contains(&bytes()), "{} bytes", bytes());

        let unrelated = Board { mover: Board::START.mover | 1, ..Board::START };
        let is_kept =
            || shared.tree.level(59).keys().any(|place| place.board.empty_squares().0 & 1 != 0);
        assert!(is_kept());
        engine.search(unrelated, &Limits::new().nodes(20_000));
        assert!(!is_kept() && bytes() < most);
    }
}
