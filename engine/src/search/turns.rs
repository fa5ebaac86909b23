//! Estimates what more cores than there are would gain.
//!
//! The threads take short turns, so that all advance together as they would on cores of their own.
//! A node then counts as a share of a moment: a whole one if no other thread has work, and a tenth
//! if nine have.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::sync::{Mutex, lock};

pub(crate) struct Turns {
    busy: AtomicUsize,
    /// In nodes.
    time: Mutex<f64>,
}

/// A thread has no work for as long as it holds this.
pub(super) struct Idle<'a>(&'a Turns);

impl Turns {
    pub(super) fn new(threads: usize) -> Self {
        Self { busy: threads.into(), time: Mutex::default() }
    }

    pub(super) fn idle(&self) -> Idle<'_> {
        self.busy.fetch_sub(1, Relaxed);
        Idle(self)
    }

    pub(super) fn count(&self, nodes: u64) {
        *lock(&self.time) += nodes as f64 / self.busy.load(Relaxed) as f64;
    }

    pub fn time(&self) -> f64 {
        *lock(&self.time)
    }
}

impl Drop for Idle<'_> {
    fn drop(&mut self) {
        self.0.busy.fetch_add(1, Relaxed);
    }
}
