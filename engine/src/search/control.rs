//! The limits of one search, as its threads check them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use crossbeam_utils::CachePadded;
#[cfg(not(feature = "tuning"))]
use web_time::Instant;

use crate::Stop;
use crate::solve::Rung;
#[cfg(feature = "tuning")]
use crate::tuning::Instant;

/// The result is no longer wanted: a limit was reached, or another thread made a cut above.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aborted;

pub(crate) struct Control {
    start: Instant,
    time: Option<Duration>,
    node_limit: Option<u64>,
    stop: Option<Stop>,
    /// From this rung on, moves are ordered for the exact solve that is to come.
    pub first_thorough: Rung,
    halted: AtomicBool,
    /// On its own cache line, since the rest is read at every node.
    nodes: CachePadded<AtomicU64>,
}

impl Control {
    pub fn new(time: Option<Duration>, node_limit: Option<u64>, stop: Option<Stop>) -> Self {
        let (halted, nodes) = Default::default();
        Self {
            start: Instant::now(),
            time,
            node_limit,
            stop,
            first_thorough: Rung::EXACT,
            halted,
            nodes,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    #[inline(always)]
    pub fn is_halted(&self) -> bool {
        self.halted.load(Relaxed)
    }

    /// Checks every limit, for a thread that has visited some nodes that are still `uncounted`.
    pub fn check(&self, uncounted: u64) {
        if self.node_limit.is_some_and(|limit| self.nodes() + uncounted >= limit)
            || self.stop.as_ref().is_some_and(Stop::is_raised)
            || self.time.is_some_and(|time| self.elapsed() >= time)
        {
            self.halted.store(true, Relaxed);
        }
    }
}
