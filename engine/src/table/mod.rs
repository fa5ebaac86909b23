//! The transposition table that all threads share. Entries hold the whole board, so a hit is never
//! false.
//!
//! The table starts small and grows with the longest search so far, by linear hashing (Litwin,
//! 1980). A short search then stays in the processor's caches, and no search waits for the system to
//! supply more pages than it fills.

mod bucket;
mod entry;

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};

use crossbeam_utils::CachePadded;

use crate::Board;
use crate::memory::{Pages, prefetch};
use bucket::Bucket;
use entry::AGES;
pub(crate) use entry::{Effort, Stored};

const BUCKETS_PER_MB: usize = (1 << 20) / size_of::<Bucket>();
/// The buckets in use at first, and in each step of growth: a huge page, and about a millisecond.
const STEP: usize = 2 * BUCKETS_PER_MB;
/// A table twenty times as roomy saves 0.1% of the nodes at 22 empties, and costs 3% more time.
const STORES_PER_BUCKET: usize = 2;

pub(crate) struct Transpositions {
    buckets: Pages<Bucket>,
    in_use: AtomicUsize,
    age: AtomicU32,
    /// Entries stored in this search.
    stores: CachePadded<AtomicUsize>,
    growing: CachePadded<Mutex<()>>,
}

fn zeroed(_buckets: usize) -> Option<Pages<Bucket>> {
    #[cfg(not(all(test, feature = "loom")))]
    return Pages::zeroed(_buckets);
    // Loom's atomics cannot be made of zeros, so it tests buckets outside a table.
    #[cfg(all(test, feature = "loom"))]
    return None;
}

/// The bucket for `board`. One that is not in use yet is stood in for by its twin in the lower half.
#[inline(always)]
fn place(board: Board, in_use: usize) -> usize {
    let mask = usize::MAX >> (in_use - 1).leading_zeros();
    let place = board.hash_code() as usize & mask;
    std::hint::select_unpredictable(place < in_use, place, place & mask >> 1)
}

impl Transpositions {
    /// A table that may grow to `bytes`.
    pub fn new(bytes: usize) -> Option<Self> {
        let buckets = zeroed(bytes / size_of::<Bucket>())?;
        let (age, stores, growing) = Default::default();
        Some(Self { in_use: STEP.min(buckets.len()).into(), buckets, age, stores, growing })
    }

    /// Makes the table as new. No search may be running.
    pub fn clear(&self) {
        self.age.store(0, Relaxed);
        let in_use = self.in_use.swap(STEP.min(self.buckets.len()), Relaxed);
        self.buckets[..in_use].iter().for_each(Bucket::clear);
    }

    /// Makes every entry older, and so sooner replaced. This stands in for clearing.
    pub fn start_search(&self) {
        self.age.store((self.age.load(Relaxed) + 1) % AGES, Relaxed);
        self.stores.store(0, Relaxed);
    }

    /// Counts a thread's `stores`, and grows by a step if the search needs it. The other threads go
    /// on meanwhile, and at worst miss an entry that is on its way.
    pub fn make_room(&self, stores: usize) {
        let stores = self.stores.fetch_add(stores, Relaxed) + stores;
        let wanted = (stores / STORES_PER_BUCKET).min(self.buckets.len());
        if wanted > self.in_use.load(Relaxed)
            && let Ok(_alone) = self.growing.try_lock()
        {
            let old = self.in_use.load(Relaxed);
            let new = (old + STEP).min(self.buckets.len());
            for number in old..new {
                let twin = &self.buckets[number ^ 1 << number.ilog2()];
                twin.hand_over(&self.buckets[number], |board| place(board, new) == number);
            }
            self.in_use.store(new, Relaxed);
        }
    }

    #[inline(always)]
    fn bucket(&self, board: Board) -> &Bucket {
        &self.buckets[place(board, self.in_use.load(Relaxed))]
    }

    #[inline(always)]
    pub fn prefetch(&self, board: Board) {
        prefetch(self.bucket(board));
    }

    #[inline(always)]
    pub fn probe(&self, board: Board) -> Option<Stored> {
        self.bucket(board).find(board)
    }

    #[inline(always)]
    pub fn store(&self, board: Board, entry: Stored) {
        self.bucket(board).insert(board, entry, self.age.load(Relaxed));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::DISC;
    use crate::solve::Rung;
    use crate::{Random, Square};

    const SQUARE: Square = Square::from_low_bits(37);

    #[test]
    fn a_guess_neither_answers_for_a_proof_nor_replaces_one() {
        let table = Transpositions::new(1 << 20).unwrap();
        let (guess, proof) =
            (Effort::of_rung(Rung::selective().last().unwrap()), Effort::of_rung(Rung::EXACT));
        let settled = || table.probe(Board::START).unwrap().settles(proof, DISC);

        table.store(Board::START, Stored::new(guess, DISC, DISC + 1, 8 * DISC, SQUARE));
        assert_eq!(settled(), None);
        table.store(Board::START, Stored::new(proof, DISC, DISC + 1, 0, SQUARE));
        table.store(Board::START, Stored::new(guess, DISC, DISC + 1, 8 * DISC, SQUARE));
        assert_eq!(settled(), Some(0));
    }

    #[test]
    fn growth_loses_no_entry_and_ends_at_the_limit() {
        let (table, mut random) = (Transpositions::new(13 << 20).unwrap(), Random::new(1));
        let mut board = || Board { mover: random.next_u64(), opponent: random.next_u64() };
        let boards: Vec<Board> = (0..STEP).map(|_| board()).collect();
        for (value, &board) in (0..100).cycle().zip(&boards) {
            table.store(board, Stored::new(Effort::of_depth(5), 0, 1, value, SQUARE));
        }
        let entries = || boards.iter().map(|&board| table.probe(board)).collect::<Vec<_>>();
        let before = entries();
        assert!(before.iter().flatten().count() > STEP * 9 / 10);
        for _ in 0..10 {
            table.make_room(100 * STEP);
            assert_eq!(entries(), before);
        }
        assert_eq!(table.in_use.load(Relaxed), 13 * BUCKETS_PER_MB);
    }
}
