//! What one thread needs to search.

use std::sync::Arc;

use super::control::{Aborted, Control};
use super::pool::Pool;
use super::split::Split;
use crate::Board;
use crate::eval::{Network, evaluate};
use crate::midgame::{History, Margins};
use crate::simd::Kernel;
use crate::solve::Cache;
use crate::table::Table;

/// What the threads of an engine have in common.
pub(crate) struct Shared {
    pub table: Table,
    pub pool: Pool,
    pub margins: Margins,
}

pub(crate) struct Worker {
    /// Positions visited and not yet reported to `control`.
    pub nodes: u64,
    next_report: u64,
    pub network: &'static Network,
    pub cache: Cache,
    pub history: History,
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
            next_report: 0,
            network,
            cache: Cache::new(),
            history: History::new(),
            shared,
            seat,
            control: Arc::new(Control::new(None, None, None)),
            split: None,
        }
    }

    /// Counts a node and evaluates it.
    #[inline(always)]
    pub fn evaluate<K: Kernel>(&mut self, kernel: K, board: Board) -> i32 {
        self.nodes += 1;
        evaluate(kernel, self.network, board)
    }

    /// Counts a node, and fails if its result is no longer wanted.
    #[inline(always)]
    pub fn enter_node(&mut self) -> Result<(), Aborted> {
        self.nodes += 1;
        if self.nodes >= self.next_report {
            self.report();
        }
        self.still_wanted()
    }

    #[inline(always)]
    pub(super) fn still_wanted(&self) -> Result<(), Aborted> {
        let cut_above = self.split.as_deref().is_some_and(Split::is_cancelled);
        if cut_above || self.control.is_halted() { Err(Aborted) } else { Ok(()) }
    }

    #[cold]
    pub(super) fn report(&mut self) {
        self.next_report = self.control.report(std::mem::take(&mut self.nodes));
    }
}
