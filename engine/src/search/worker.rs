//! What one thread needs to search.

use std::mem::take;
use std::sync::Arc;

use super::control::{Aborted, Control};
use super::pool::Pool;
use super::split::Split;
use crate::Board;
use crate::best_first::Tree;
use crate::eval::{Children, Estimate, Estimates, Network, evaluate, evaluate_children};
use crate::midgame::Margins;
use crate::simd::Kernel;
use crate::solve::Cache;
use crate::table::{Effort, Stored, Transpositions};

/// Inner nodes between looks at the limits.
const ENTRIES_PER_CHECK: u32 = 32;
/// Nodes between additions to the count that all threads share.
const NODES_PER_REPORT: u64 = 1 << 14;

/// What the threads of an engine have in common.
pub(crate) struct Shared {
    pub table: Transpositions,
    pub tree: Tree,
    pub pool: Pool,
    pub margins: Margins,
}

pub(crate) struct Worker {
    /// Positions visited and not yet reported to `control`.
    pub nodes: u64,
    /// Likewise, entries stored in the table.
    stores: usize,
    /// Those of `nodes` that the pool's `Turns` have counted.
    #[cfg(feature = "tuning")]
    timed_nodes: u64,
    entries_since_check: u32,
    pub network: &'static Network,
    estimates: Estimates,
    pub children: Children,
    pub cache: Cache,
    pub shared: Arc<Shared>,
    /// This thread's place in the pool.
    pub(super) seat: usize,
    pub(super) control: Arc<Control>,
    /// The innermost split that this thread is searching a move of.
    pub(super) split: Option<Arc<Split>>,
}

impl Worker {
    pub(super) fn new(shared: Arc<Shared>, network: &'static Network, seat: usize) -> Self {
        Self {
            nodes: 0,
            stores: 0,
            #[cfg(feature = "tuning")]
            timed_nodes: 0,
            entries_since_check: 0,
            network,
            estimates: Estimates::new(),
            children: Children::new(),
            cache: Cache::new(),
            shared,
            seat,
            control: Arc::new(Control::new(None, None, None)),
            split: None,
        }
    }

    /// The estimate of `board`. Working it out counts as a node.
    #[inline(always)]
    pub fn evaluate<K: Kernel>(&mut self, kernel: K, board: Board) -> Estimate {
        if let Some(estimate) = self.known_estimate(board) {
            return estimate;
        }
        let [moves, replies] = kernel.both_moves(board);
        let estimate = evaluate(kernel, self.network, board, moves, replies);
        self.keep_estimate(board, estimate);
        estimate
    }

    /// Puts in `children` the estimates of the boards after `moves`, which is quicker than one by one.
    #[inline(always)]
    pub fn evaluate_moves<K: Kernel>(&mut self, kernel: K, board: Board, moves: u64) {
        let Self { network, estimates, children, .. } = self;
        self.nodes += evaluate_children(kernel, network, estimates, children, board, moves) as u64;
    }

    /// The estimate of `board`, if it was worked out a short while ago.
    #[inline(always)]
    pub fn known_estimate(&self, board: Board) -> Option<Estimate> {
        self.estimates.get(board)
    }

    /// Counts an evaluation, and remembers it.
    #[inline(always)]
    pub fn keep_estimate(&mut self, board: Board, estimate: Estimate) {
        self.nodes += 1;
        self.estimates.set(board, estimate);
    }

    /// What a search of `board` is expected to find: the tempo is for leaves only.
    #[inline(always)]
    pub fn forecast<K: Kernel>(&mut self, kernel: K, board: Board) -> Estimate {
        let estimate = self.evaluate(kernel, board);
        self.network.without_tempo(estimate, board.empties())
    }

    /// Whether a search of this `effort` orders its moves by the sizes of their exact proofs.
    #[inline(always)]
    pub fn is_thorough(&self, effort: Effort) -> bool {
        effort >= Effort::of_rung(self.control.first_thorough)
    }

    /// Counts a node, and fails if its result is no longer wanted.
    #[inline(always)]
    pub fn enter_node(&mut self) -> Result<(), Aborted> {
        self.nodes += 1;
        self.keep_watch()
    }

    /// Fails if the work in hand is no longer wanted, with a look at the limits now and then.
    #[inline(always)]
    pub fn keep_watch(&mut self) -> Result<(), Aborted> {
        self.entries_since_check += 1;
        if self.entries_since_check >= ENTRIES_PER_CHECK {
            self.check();
        }
        self.still_wanted()
    }

    #[inline(always)]
    pub fn still_wanted(&self) -> Result<(), Aborted> {
        let cut_above = self.split.as_deref().is_some_and(Split::is_cancelled);
        if cut_above || self.control.is_halted() { Err(Aborted) } else { Ok(()) }
    }

    /// The positions that all threads have visited in this search, as far as they have said.
    pub fn total_nodes(&self) -> u64 {
        self.control.nodes() + self.nodes
    }

    #[cold]
    fn check(&mut self) {
        #[cfg(feature = "tuning")]
        if self.pass_time() {
            std::thread::yield_now();
        }
        self.entries_since_check = 0;
        self.control.check(self.nodes);
        if self.nodes >= NODES_PER_REPORT {
            self.report();
        }
    }

    /// Adds this thread's nodes and stores to the counts of the whole search.
    pub(super) fn report(&mut self) {
        let nodes = self.take_nodes();
        self.control.count(nodes);
        self.shared.table.make_room(take(&mut self.stores));
    }

    /// Gives up the nodes that have not been reported, for the caller to count.
    pub(super) fn take_nodes(&mut self) -> u64 {
        #[cfg(feature = "tuning")]
        {
            self.pass_time();
            self.timed_nodes = 0;
        }
        take(&mut self.nodes)
    }

    /// Takes over the nodes that helpers have given up.
    pub(super) fn adopt_nodes(&mut self, nodes: u64) {
        self.nodes += nodes;
        #[cfg(feature = "tuning")]
        {
            self.timed_nodes += nodes;
        }
    }

    /// Counts the latest nodes if the threads are taking turns, and says whether they are.
    #[cfg(feature = "tuning")]
    fn pass_time(&mut self) -> bool {
        let nodes = self.nodes.saturating_sub(self.timed_nodes);
        self.timed_nodes = self.nodes;
        self.shared.pool.turns().map(|turns| turns.count(nodes)).is_some()
    }

    #[inline(always)]
    pub fn store(&mut self, board: Board, entry: Stored) {
        self.stores += 1;
        self.shared.table.store(board, entry);
    }
}
