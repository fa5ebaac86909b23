//! A node whose remaining moves any thread may take.
//!
//! A cache line takes about as long to pass between cores as a node takes to search. So what every
//! node below a split reads is kept apart from what its threads write.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crossbeam_utils::CachePadded;

use super::control::{Aborted, Control};
use super::move_list::{Candidate, MoveList};
use super::node::{Best, Node};
use super::pool::Pool;
use super::worker::Worker;
use crate::best_first::Root;
use crate::simd::{Kernel, dispatch};
use crate::sync::atomic::{AtomicBool, AtomicI32, AtomicU64, AtomicUsize};

pub(crate) struct Split {
    has_cut: AtomicBool,
    above: Above,
    work: Work,
    moves: Vec<Candidate>,
    owner_seat: usize,
    progress: CachePadded<Progress>,
}

enum Work {
    Moves(Node),
    /// Helpers grow a tree until its owner stops them. Each of the split's moves is a place for one.
    Tree(Root),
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
    fn new(
        work: Work,
        moves: Vec<Candidate>,
        best: Best,
        above: Above,
        owner_seat: usize,
    ) -> Arc<Self> {
        let progress = Progress { best: best.packed().into(), ..Progress::default() }.into();
        Arc::new(Self { has_cut: false.into(), above, work, moves, owner_seat, progress })
    }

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
        match &self.work {
            Work::Moves(node) => node.size(),
            Work::Tree(_) => 1,
        }
    }

    /// Takes a place here. The split must still be open, so that its owner will wait for the task.
    pub(super) fn join(self: &Arc<Self>) -> Task {
        self.progress.helpers.fetch_add(1, Relaxed);
        Task { first: self.next_move(), split: Arc::clone(self) }
    }

    /// Ends a helper's task, in which it has visited `nodes`.
    fn leave(&self, pool: &Pool, nodes: u64) {
        self.progress.nodes.fetch_add(nodes, Relaxed);
        if self.progress.helpers.fetch_sub(1, Release) == 1 {
            pool.wake(self.owner_seat);
        }
    }

    /// Whether the helpers have left, and all that they found can be read.
    fn is_finished(&self) -> bool {
        self.progress.helpers.load(Acquire) == 0
    }

    fn record(&self, found: Best, alpha: i32) {
        self.progress.best.fetch_max(found.packed(), Relaxed);
        if found.value > alpha {
            self.cut();
        }
    }

    fn cut(&self) {
        self.hand_out_no_more();
        self.has_cut.store(true, Relaxed);
    }

    fn best(&self) -> Best {
        Best::unpacked(self.progress.best.load(Relaxed))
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
        let split = open(worker, Work::Moves(*node), moves.collect(), best);
        take_moves(kernel, worker, &split, first);
        close(kernel, worker, &split);

        // A helper that was aborted left its move unsearched, and whatever aborted it shows here.
        worker.still_wanted()?;
        Ok(split.best())
    }
);

/// Grows the tree at `root` on every thread, until this one has looked at `size` boards or is aborted.
pub(super) fn grow_in_parallel<K: Kernel>(kernel: K, worker: &mut Worker, root: &Root, size: u64) {
    let places = vec![Candidate::LAST; worker.shared.pool.threads() - 1];
    let split = open(worker, Work::Tree(root.clone()), places, Best::NONE);
    root.grow(kernel, worker, size);
    split.cut();
    close(kernel, worker, &split);
}

#[inline(always)]
fn open(worker: &Worker, work: Work, moves: Vec<Candidate>, best: Best) -> Arc<Split> {
    let above = match &worker.split {
        Some(parent) => Above::Split(Arc::clone(parent)),
        None => Above::Root(Arc::clone(&worker.control)),
    };
    let split = Split::new(work, moves, best, above, worker.seat);
    worker.shared.pool.open(worker.seat, &split);
    split
}

/// Takes no more helpers at `split`, and waits for those that are there.
#[inline(always)]
fn close<K: Kernel>(kernel: K, worker: &mut Worker, split: &Split) {
    worker.shared.pool.close(worker.seat);
    // While waiting, help only below this split: other work could outlast the wait.
    let finished = || split.is_finished();
    while let Some(task) = worker.shared.pool.wait_for_work(worker.seat, Some(split), &finished) {
        help(kernel, worker, task);
    }
    worker.adopt_nodes(split.progress.nodes.load(Relaxed));
}

/// Works on another thread's split until it has no more to give.
pub(super) fn help<K: Kernel>(kernel: K, worker: &mut Worker, Task { split, first }: Task) {
    if !Arc::ptr_eq(&worker.control, split.control()) {
        worker.control = Arc::clone(split.control());
    }
    take_moves(kernel, worker, &split, first);
    let nodes = worker.take_nodes();
    split.leave(&worker.shared.pool, nodes);
}

dispatch!(
    fn take_moves<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        split: &Arc<Split>,
        first: Option<Candidate>,
    ) -> () {
        let outer = worker.split.replace(Arc::clone(split));
        match &split.work {
            Work::Moves(node) => {
                let mut next = first;
                while let Some(candidate) = next {
                    let Ok(found) = node.search_move(kernel, worker, candidate) else {
                        split.hand_out_no_more();
                        break;
                    };
                    split.record(found, node.alpha);
                    next = split.next_move();
                }
            }
            Work::Tree(root) => root.grow(kernel, worker, u64::MAX),
        }
        worker.split = outer;
    }
);

#[cfg(all(test, feature = "loom"))]
mod races {
    use super::*;
    use crate::search::Goal;
    use crate::{Board, Square};

    const ALPHA: i32 = 9;

    /// Stands in for a search: a move's value is its square's number. Gives how many it took.
    fn search_all(split: &Split, first: Option<Candidate>) -> u64 {
        let moves = first.into_iter().chain(std::iter::from_fn(|| split.next_move()));
        let found = moves.map(|it| Best { value: it.square().index() as i32, square: it.square() });
        found.map(|found| split.record(found, ALPHA)).count() as u64
    }

    /// Loom fails the test if a thread sleeps for ever.
    #[test]
    fn every_move_is_searched_once_and_nobody_sleeps_through_the_end() {
        let mut model = loom::model::Builder::new();
        model.preemption_bound = Some(3);
        model.check(|| {
            let pool = Arc::new(Pool::new(2));
            let shared = Arc::clone(&pool);
            let helper = loom::thread::spawn(move || {
                while let Some(Task { split, first }) =
                    shared.wait_for_work(1, None, &|| shared.is_closing())
                {
                    split.leave(&shared, search_all(&split, first));
                }
            });

            let node = Node { board: Board::START, alpha: ALPHA, goal: Goal::Depth(20) };
            let mut moves = MoveList::new();
            (1..=3).for_each(|it| moves.push(Candidate::new(Square::from_low_bits(it), it as i32)));
            let (first, root) =
                (moves.next(), Above::Root(Arc::new(Control::new(None, None, None))));
            let split = Split::new(Work::Moves(node), moves.collect(), Best::NONE, root, 0);
            pool.open(0, &split);
            let own = search_all(&split, first);
            pool.close(0);
            assert!(pool.wait_for_work(0, Some(&split), &|| split.is_finished()).is_none());
            assert_eq!((own + split.progress.nodes.load(Relaxed), split.best().value), (3, 3));

            pool.shut_down();
            helper.join().unwrap();
        });
    }
}
