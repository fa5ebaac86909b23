//! Where idle threads find work, or sleep.
//!
//! Each thread lists its open splits under its own lock, and posts the size of the largest beside it.
//! An idle thread reads only those offers until one is worth taking, so it does not slow the busy ones.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::{Arc, PoisonError};

use crossbeam_utils::CachePadded;

use super::options::{MAX_THREADS, cores};
use super::split::{Split, Task};
#[cfg(feature = "tuning")]
use super::turns::Turns;
use crate::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, fence};
use crate::sync::{Condvar, Mutex, lock, yield_now};

/// Looks for work before sleeping: waking costs more than most waits last.
const SPINS: u32 = if cfg!(all(test, feature = "loom")) { 0 } else { 4000 };
const PAUSES_PER_SPIN: u32 = 2;

/// What a seat is waiting for, besides the address of a split to help below.
const AWAKE: usize = 0;
const ANY_WORK: usize = 1;

/// An offer is the size of a split, above a serial number of this many bits. With no split it is 0.
const SERIAL_BITS: u32 = 24;

#[derive(Default)]
struct Seat {
    offer: CachePadded<AtomicU32>,
    open: CachePadded<Mutex<OpenSplits>>,
    waiting_for: AtomicUsize,
    is_woken: Mutex<bool>,
    bell: Condvar,
}

#[derive(Default)]
struct OpenSplits {
    /// Outermost first.
    splits: Vec<Arc<Split>>,
    /// How many have ever been opened, so that a thread can tell a new offer from one that it declined.
    serial: u32,
}

impl Seat {
    fn post_offer(&self, open: &OpenSplits) {
        let outermost = open.splits.iter().find(|split| split.moves_left() > 0);
        let serial = open.serial % (1 << SERIAL_BITS);
        let offer = outermost.map_or(0, |split| split.size() << SERIAL_BITS | serial);
        if self.offer.load(Relaxed) != offer {
            self.offer.store(offer, Relaxed);
        }
    }
}

pub(crate) struct Pool {
    seats: Box<[Seat]>,
    sleepers: CachePadded<AtomicUsize>,
    /// Zero with more threads than cores, where spinning would hold up a thread that has work.
    spins: u32,
    closing: AtomicBool,
    #[cfg(feature = "tuning")]
    turns: Turns,
}

fn address(split: &Split) -> usize {
    std::ptr::from_ref(split).addr()
}

fn suits(split: &Split, wanted: usize) -> bool {
    wanted == ANY_WORK || split.lineage().any(|above| address(above) == wanted)
}

impl Pool {
    pub(super) fn new(threads: usize) -> Self {
        // WebAssembly cannot count the cores, so there the caller is trusted to have done so.
        let has_enough_cores = threads > 1 && (cfg!(target_family = "wasm") || threads <= cores());
        Self {
            seats: (0..threads).map(|_| Seat::default()).collect(),
            sleepers: Default::default(),
            spins: if has_enough_cores { SPINS } else { 0 },
            closing: AtomicBool::new(false),
            #[cfg(feature = "tuning")]
            turns: Turns::new(threads),
        }
    }

    pub(super) fn threads(&self) -> usize {
        self.seats.len()
    }

    #[inline(always)]
    pub(super) fn has_helpers(&self) -> bool {
        self.seats.len() > 1
    }

    #[cfg(feature = "tuning")]
    pub fn turns(&self) -> Option<&Turns> {
        Some(&self.turns).filter(|_| self.has_helpers() && self.spins == 0)
    }

    /// Lists `split` at its owner's seat, and wakes as many sleepers as it has moves to spare.
    pub(super) fn open(&self, seat: usize, split: &Arc<Split>) {
        let mut open = lock(&self.seats[seat].open);
        open.splits.push(Arc::clone(split));
        open.serial = open.serial.wrapping_add(1);
        self.seats[seat].post_offer(&open);
        drop(open);
        fence(SeqCst);
        if self.sleepers.load(Relaxed) > 0 {
            let suited = (0..self.seats.len()).filter(|&other| {
                let wanted = self.seats[other].waiting_for.load(Relaxed);
                wanted != AWAKE && suits(split, wanted)
            });
            suited.take(split.moves_left()).for_each(|other| self.wake(other));
        }
    }

    /// Removes the split last opened at `seat`.
    pub(super) fn close(&self, seat: usize) {
        let mut open = lock(&self.seats[seat].open);
        open.splits.pop();
        self.seats[seat].post_offer(&open);
    }

    pub(super) fn wake(&self, seat: usize) {
        let seat = &self.seats[seat];
        fence(SeqCst);
        if seat.waiting_for.load(Relaxed) != AWAKE && seat.waiting_for.swap(AWAKE, Relaxed) != AWAKE
        {
            *lock(&seat.is_woken) = true;
            seat.bell.notify_one();
        }
    }

    /// Tells the helper threads to exit.
    pub(super) fn shut_down(&self) {
        self.closing.store(true, Release);
        (0..self.seats.len()).for_each(|seat| self.wake(seat));
    }

    pub(super) fn is_closing(&self) -> bool {
        self.closing.load(Acquire)
    }

    /// Waits for a split to help with, which must lie `below` one if that is given. Returns `None`
    /// once `done` holds; whoever makes it hold must then [`wake`](Self::wake) this seat.
    pub(super) fn wait_for_work(
        &self,
        seat: usize,
        below: Option<&Split>,
        done: &dyn Fn() -> bool,
    ) -> Option<Task> {
        if done() {
            return None;
        }
        #[cfg(feature = "tuning")]
        let _idle = self.turns().map(Turns::idle);
        let wanted = below.map_or(ANY_WORK, address);
        let (mut declined, mut spins) = ([0; MAX_THREADS], 0);
        while !done() {
            if let Some((offer, other)) = self.best_offer(&declined) {
                let owner = &self.seats[other];
                // If another thread has the lock, the offer is about to change. With too few cores,
                // that thread may be waiting for this one's.
                let Ok(open) = owner.open.try_lock() else {
                    if self.spins == 0 {
                        yield_now();
                    }
                    continue;
                };
                let mut splits = open.splits.iter();
                let task =
                    splits.find(|it| it.moves_left() > 0 && suits(it, wanted)).map(Split::join);
                owner.post_offer(&open);
                if task.is_some() {
                    return task;
                }
                declined[other] = offer;
            } else if spins < self.spins {
                spins += 1;
                (0..PAUSES_PER_SPIN).for_each(|_| std::hint::spin_loop());
            } else {
                let has_news = || done() || self.best_offer(&declined).is_some();
                self.sleep(&self.seats[seat], wanted, &has_news);
                spins = 0;
            }
        }
        None
    }

    /// The largest offer that has not been `declined`, and its seat.
    fn best_offer(&self, declined: &[u32]) -> Option<(u32, usize)> {
        let offers = self.seats.iter().map(|seat| seat.offer.load(Relaxed)).zip(0..);
        offers.filter(|&(offer, seat)| offer != 0 && offer != declined[seat]).max()
    }

    fn sleep(&self, seat: &Seat, wanted: usize, has_news: &dyn Fn() -> bool) {
        // Swaps, because loom cannot order a plain store against the swap in `wake`.
        seat.waiting_for.swap(wanted, Relaxed);
        self.sleepers.fetch_add(1, Relaxed);
        // Pairs with the fences in `open` and `wake`: either they see this thread asleep, or it sees
        // their news.
        fence(SeqCst);
        if !has_news() {
            let mut is_woken = lock(&seat.is_woken);
            while !*is_woken {
                is_woken = seat.bell.wait(is_woken).unwrap_or_else(PoisonError::into_inner);
            }
            *is_woken = false;
        }
        self.sleepers.fetch_sub(1, Relaxed);
        seat.waiting_for.swap(AWAKE, Relaxed);
    }
}
