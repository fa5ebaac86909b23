//! A node whose remaining moves any thread may take.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};

use super::control::{Aborted, Control};
use super::move_list::{Candidate, MoveList};
use super::node::{Best, Node};
use super::pool::lock;
use super::worker::Worker;
use crate::simd::{Kernel, dispatch};

pub(crate) struct Split {
    node: Node,
    moves: Vec<Candidate>,
    /// The index of the next move to hand out.
    next: AtomicUsize,
    /// Threads at work here, other than the owner.
    helpers: AtomicUsize,
    best: Mutex<Best>,
    has_cut: AtomicBool,
    parent: Option<Arc<Split>>,
    control: Arc<Control>,
    owner_seat: usize,
}

impl Split {
    /// This split, then each that it lies below.
    #[inline(always)]
    pub(super) fn lineage(&self) -> impl Iterator<Item = &Split> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    /// Whether a cut here or above has made the remaining work useless.
    #[inline(always)]
    pub(super) fn is_cancelled(&self) -> bool {
        self.lineage().any(|split| split.has_cut.load(Relaxed))
    }

    pub(super) fn moves_left(&self) -> usize {
        self.moves.len().saturating_sub(self.next.load(Relaxed))
    }

    pub(super) fn has_work(&self) -> bool {
        self.moves_left() > 0 && !self.is_cancelled() && !self.control.is_halted()
    }

    /// A measure of the work behind each move.
    pub(super) fn size(&self) -> u32 {
        self.node.board.empties()
    }
}

dispatch!(
    /// Offers `moves` to idle threads and searches them too, until one cuts or all are done.
    pub(super) fn search_in_parallel<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        node: &Node,
        moves: &mut MoveList,
        best: Best,
    ) -> Result<Best, Aborted> {
        let split = Arc::new(Split {
            node: *node,
            moves: moves.collect(),
            next: AtomicUsize::new(0),
            helpers: AtomicUsize::new(0),
            best: Mutex::new(best),
            has_cut: AtomicBool::new(false),
            parent: worker.split.clone(),
            control: Arc::clone(&worker.control),
            owner_seat: worker.seat,
        });
        worker.shared.pool.open(worker.seat, &split);
        take_moves(kernel, worker, &split);
        worker.shared.pool.close(worker.seat);

        // While waiting, help only below this split: other work could outlast the wait.
        let finished = || split.helpers.load(SeqCst) == 0;
        while let Some(below) =
            worker.shared.pool.wait_for_work(worker.seat, Some(&split), &finished)
        {
            help(kernel, worker, &below);
        }

        // A helper that was aborted left its move unsearched, and whatever aborted it shows here.
        worker.still_wanted()?;
        Ok(*lock(&split.best))
    }
);

/// Works on another thread's split until it has no more to give.
pub(super) fn help<K: Kernel>(kernel: K, worker: &mut Worker, split: &Arc<Split>) {
    split.helpers.fetch_add(1, SeqCst);
    worker.control.clone_from(&split.control);
    take_moves(kernel, worker, split);
    worker.report();
    if split.helpers.fetch_sub(1, SeqCst) == 1 {
        worker.shared.pool.wake(split.owner_seat);
    }
}

dispatch!(
    fn take_moves<K: Kernel>(kernel: K, worker: &mut Worker, split: &Arc<Split>) -> () {
        let outer = worker.split.replace(Arc::clone(split));
        while let Some(&candidate) = split.moves.get(split.next.fetch_add(1, SeqCst))
            && let Ok(found) = split.node.search_move(kernel, worker, candidate)
        {
            let mut best = lock(&split.best);
            *best = found.max(*best);
            if best.value > split.node.alpha {
                split.has_cut.store(true, Relaxed);
                break;
            }
        }
        worker.split = outer;
    }
);
