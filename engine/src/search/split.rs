//! A node whose remaining moves any thread may take.
//!
//! A cache line takes about as long to pass between cores as a node takes to search. So what every
//! node below a split reads is kept apart from what its threads write.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64, AtomicUsize};

use crossbeam_utils::CachePadded;

use super::control::{Aborted, Control};
use super::move_list::{Candidate, MoveList};
use super::node::{Best, Node};
use super::worker::Worker;
use crate::simd::{Kernel, dispatch};

pub(crate) struct Split {
    has_cut: AtomicBool,
    above: Above,
    node: Node,
    moves: Vec<Candidate>,
    owner_seat: usize,
    progress: CachePadded<Progress>,
}

/// What a split lies directly below. Only the outermost holds the search's limits, or every thread
/// would write their reference count.
enum Above {
    Split(Arc<Split>),
    Root(Arc<Control>),
}

#[derive(Default)]
struct Progress {
    /// The index of the next move to hand out.
    next: AtomicUsize,
    /// Threads at work here, other than the owner.
    helpers: AtomicUsize,
    /// The best result so far, packed.
    best: AtomicI32,
    /// What helpers have visited and not reported. The owner takes it over.
    nodes: AtomicU64,
}

/// A helper's place at a split, with its first move.
pub(super) struct Task {
    split: Arc<Split>,
    first: Option<Candidate>,
}

impl Split {
    /// This split, then each that it lies below.
    #[inline(always)]
    pub(super) fn lineage(&self) -> impl Iterator<Item = &Split> {
        std::iter::successors(Some(self), |split| match &split.above {
            Above::Split(parent) => Some(parent),
            Above::Root(_) => None,
        })
    }

    fn control(&self) -> &Arc<Control> {
        match &self.above {
            Above::Split(parent) => parent.control(),
            Above::Root(control) => control,
        }
    }

    /// Whether a cut here or above has made the remaining work useless.
    #[inline(always)]
    pub(super) fn is_cancelled(&self) -> bool {
        self.lineage().any(|split| split.has_cut.load(Relaxed))
    }

    pub(super) fn moves_left(&self) -> usize {
        self.moves.len().saturating_sub(self.progress.next.load(Relaxed))
    }

    /// A measure of the work behind each move, which is never 0.
    pub(super) fn size(&self) -> u32 {
        self.node.size()
    }

    /// Takes a place here. The split must still be open, so that its owner will wait for the task.
    pub(super) fn join(self: &Arc<Self>) -> Task {
        self.progress.helpers.fetch_add(1, SeqCst);
        Task { first: self.next_move(), split: Arc::clone(self) }
    }

    fn next_move(&self) -> Option<Candidate> {
        self.moves.get(self.progress.next.fetch_add(1, Relaxed)).copied()
    }

    fn hand_out_no_more(&self) {
        self.progress.next.store(self.moves.len(), Relaxed);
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
        let first = moves.next();
        let split = Arc::new(Split {
            has_cut: AtomicBool::new(false),
            above: match &worker.split {
                Some(parent) => Above::Split(Arc::clone(parent)),
                None => Above::Root(Arc::clone(&worker.control)),
            },
            node: *node,
            moves: moves.collect(),
            owner_seat: worker.seat,
            progress: Progress { best: best.packed().into(), ..Progress::default() }.into(),
        });
        worker.shared.pool.open(worker.seat, &split);
        take_moves(kernel, worker, &split, first);
        worker.shared.pool.close(worker.seat);

        // While waiting, help only below this split: other work could outlast the wait.
        let finished = || split.progress.helpers.load(SeqCst) == 0;
        while let Some(task) =
            worker.shared.pool.wait_for_work(worker.seat, Some(&split), &finished)
        {
            help(kernel, worker, task);
        }
        worker.adopt_nodes(split.progress.nodes.load(Relaxed));

        // A helper that was aborted left its move unsearched, and whatever aborted it shows here.
        worker.still_wanted()?;
        Ok(Best::unpacked(split.progress.best.load(Relaxed)))
    }
);

/// Works on another thread's split until it has no more to give.
pub(super) fn help<K: Kernel>(kernel: K, worker: &mut Worker, Task { split, first }: Task) {
    if !Arc::ptr_eq(&worker.control, split.control()) {
        worker.control = Arc::clone(split.control());
    }
    take_moves(kernel, worker, &split, first);
    split.progress.nodes.fetch_add(worker.take_nodes(), Relaxed);
    if split.progress.helpers.fetch_sub(1, SeqCst) == 1 {
        worker.shared.pool.wake(split.owner_seat);
    }
}

dispatch!(
    fn take_moves<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        split: &Arc<Split>,
        first: Option<Candidate>,
    ) -> () {
        let outer = worker.split.replace(Arc::clone(split));
        let mut next = first;
        while let Some(candidate) = next {
            let Ok(found) = split.node.search_move(kernel, worker, candidate) else {
                split.hand_out_no_more();
                break;
            };
            split.progress.best.fetch_max(found.packed(), Relaxed);
            if found.value > split.node.alpha {
                split.hand_out_no_more();
                split.has_cut.store(true, Relaxed);
            }
            next = split.next_move();
        }
        worker.split = outer;
    }
);
