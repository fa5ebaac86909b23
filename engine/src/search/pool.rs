//! Where idle threads find work, or sleep.
//!
//! Each thread lists its open splits under its own lock, and an idle thread takes from the largest
//! that it can see. No lock is common to all.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::options::cores;
use super::split::Split;

/// Looks for work before sleeping: waking costs more than most waits last.
const SPINS: u32 = 400;
const PAUSES_PER_SPIN: u32 = 16;

/// What a seat is waiting for, besides the address of a split to help below.
const AWAKE: usize = 0;
const ANY_WORK: usize = 1;

#[derive(Default)]
#[repr(align(128))]
struct Seat {
    /// Outermost first.
    open: Mutex<Vec<Arc<Split>>>,
    open_count: AtomicUsize,
    waiting_for: AtomicUsize,
    rung: Mutex<bool>,
    bell: Condvar,
}

pub(crate) struct Pool {
    seats: Box<[Seat]>,
    sleepers: AtomicUsize,
    /// Zero with more threads than cores, where spinning would hold up a thread that has work.
    spins: u32,
    closing: AtomicBool,
    /// The time that the searches would have taken with a core for each thread, counted in nodes.
    #[cfg(feature = "tuning")]
    ideal_time: Mutex<f64>,
}

/// Nothing here is left half-changed by a panic, so a poisoned lock is still good.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn address(split: &Split) -> usize {
    std::ptr::from_ref(split).addr()
}

fn suits(split: &Split, wanted: usize) -> bool {
    wanted == ANY_WORK || split.lineage().any(|above| address(above) == wanted)
}

impl Pool {
    pub(super) fn new(threads: usize) -> Self {
        Self {
            seats: (0..threads).map(|_| Seat::default()).collect(),
            sleepers: AtomicUsize::new(0),
            spins: if threads > 1 && threads <= cores() { SPINS } else { 0 },
            closing: AtomicBool::new(false),
            #[cfg(feature = "tuning")]
            ideal_time: Mutex::default(),
        }
    }

    pub(super) fn threads(&self) -> usize {
        self.seats.len()
    }

    #[inline(always)]
    pub(super) fn has_helpers(&self) -> bool {
        self.seats.len() > 1
    }

    /// With more threads than cores, notes one thread's `nodes` and gives the next its turn, so
    /// that all advance together as they would on cores of their own.
    #[cfg(feature = "tuning")]
    pub(super) fn pass_time(&self, nodes: u64) {
        if self.has_helpers() && self.spins == 0 {
            let awake = self.seats.iter().filter(|seat| seat.waiting_for.load(Relaxed) == AWAKE);
            *lock(&self.ideal_time) += nodes as f64 / awake.count() as f64;
            std::thread::yield_now();
        }
    }

    #[cfg(feature = "tuning")]
    pub fn ideal_time(&self) -> f64 {
        *lock(&self.ideal_time)
    }

    /// Lists `split` at its owner's seat, and wakes as many sleepers as it has moves to spare.
    pub(super) fn open(&self, seat: usize, split: &Arc<Split>) {
        lock(&self.seats[seat].open).push(Arc::clone(split));
        self.seats[seat].open_count.fetch_add(1, SeqCst);
        if self.sleepers.load(SeqCst) > 0 {
            let suited = (0..self.seats.len()).filter(|&other| {
                let wanted = self.seats[other].waiting_for.load(SeqCst);
                wanted != AWAKE && suits(split, wanted)
            });
            suited.take(split.moves_left().saturating_sub(1)).for_each(|other| self.wake(other));
        }
    }

    /// Removes the split last opened at `seat`.
    pub(super) fn close(&self, seat: usize) {
        self.seats[seat].open_count.fetch_sub(1, Relaxed);
        lock(&self.seats[seat].open).pop();
    }

    pub(super) fn wake(&self, seat: usize) {
        let seat = &self.seats[seat];
        if seat.waiting_for.load(SeqCst) != AWAKE && seat.waiting_for.swap(AWAKE, SeqCst) != AWAKE {
            *lock(&seat.rung) = true;
            seat.bell.notify_one();
        }
    }

    /// Tells the helper threads to exit.
    pub(super) fn shut_down(&self) {
        self.closing.store(true, SeqCst);
        (0..self.seats.len()).for_each(|seat| self.wake(seat));
    }

    pub(super) fn is_closing(&self) -> bool {
        self.closing.load(SeqCst)
    }

    /// Waits for a split to help with, which must lie `below` one if that is given. Returns `None`
    /// once `done` holds; whoever makes it hold must then [`wake`](Self::wake) this seat.
    pub(super) fn wait_for_work(
        &self,
        seat: usize,
        below: Option<&Split>,
        done: &dyn Fn() -> bool,
    ) -> Option<Arc<Split>> {
        let wanted = below.map_or(ANY_WORK, address);
        let mut spins = 0;
        while !done() {
            if let Some(split) = self.largest_open(wanted) {
                return Some(split);
            }
            if spins < self.spins {
                spins += 1;
                (0..PAUSES_PER_SPIN).for_each(|_| std::hint::spin_loop());
            } else {
                self.sleep(&self.seats[seat], wanted, done);
                spins = 0;
            }
        }
        None
    }

    fn sleep(&self, seat: &Seat, wanted: usize, done: &dyn Fn() -> bool) {
        seat.waiting_for.store(wanted, SeqCst);
        self.sleepers.fetch_add(1, SeqCst);
        // Anything that changed before the announcement rang no bell, so look once more.
        if !done() && self.largest_open(wanted).is_none() {
            let rung = seat.bell.wait_while(lock(&seat.rung), |rung| !*rung);
            *rung.unwrap_or_else(PoisonError::into_inner) = false;
        }
        self.sleepers.fetch_sub(1, SeqCst);
        seat.waiting_for.store(AWAKE, SeqCst);
    }

    fn largest_open(&self, wanted: usize) -> Option<Arc<Split>> {
        let busy = self.seats.iter().filter(|seat| seat.open_count.load(SeqCst) > 0);
        let outermost = |seat: &Seat| {
            lock(&seat.open).iter().find(|split| split.has_work() && suits(split, wanted)).cloned()
        };
        busy.filter_map(outermost).max_by_key(|split| split.size())
    }
}
