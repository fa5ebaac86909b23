//! The limits of one search, as its threads check them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use web_time::Instant;

use crate::Stop;

/// The result is no longer wanted: a limit was reached, or another thread made a cut above.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aborted;

pub(crate) struct Control {
    start: Instant,
    time: Option<Duration>,
    node_limit: u64,
    stop: Option<Stop>,
    nodes: AtomicU64,
    halted: OwnLine<AtomicBool>,
}

/// Keeps a value that is read at every node off the cache line of one that is often written.
#[repr(align(64))]
struct OwnLine<T>(T);

impl Control {
    pub fn new(time: Option<Duration>, nodes: Option<u64>, stop: Option<Stop>) -> Self {
        Self {
            start: Instant::now(),
            time,
            node_limit: nodes.unwrap_or(u64::MAX),
            stop,
            nodes: AtomicU64::new(0),
            halted: OwnLine(AtomicBool::new(false)),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    #[inline(always)]
    pub fn is_halted(&self) -> bool {
        self.halted.0.load(Relaxed)
    }

    /// Counts a thread's `nodes` and checks every limit.
    pub fn report(&self, nodes: u64) {
        if self.nodes.fetch_add(nodes, Relaxed) + nodes >= self.node_limit
            || self.stop.as_ref().is_some_and(Stop::is_raised)
            || self.time.is_some_and(|time| self.elapsed() >= time)
        {
            self.halted.0.store(true, Relaxed);
        }
    }
}
