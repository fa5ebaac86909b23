//! Three entries in a cache line, under a sequence lock: a reader that overlaps a write sees a miss,
//! a writer that meets another gives up, and nobody waits.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::entry::{Packed, Stored};
use crate::Board;
use crate::sync::atomic::{AtomicU32, AtomicU64};
use crate::sync::fence;

const WAYS: usize = 3;

#[cfg_attr(not(all(test, feature = "loom")), derive(bytemuck::Zeroable))]
#[cfg_attr(all(test, feature = "loom"), derive(Default))]
#[repr(C, align(64))]
pub(super) struct Bucket {
    /// Odd while a write is under way.
    sequence: AtomicU32,
    entries: [AtomicU32; WAYS],
    boards: [[AtomicU64; 2]; WAYS],
}

impl Bucket {
    #[inline(always)]
    pub fn find(&self, board: Board) -> Option<Stored> {
        let before = self.sequence.load(Acquire);
        let mut found = 0;
        for way in 0..WAYS {
            let (resident, packed) = self.way(way);
            let same = (resident.mover ^ board.mover) | (resident.opponent ^ board.opponent) == 0;
            found = if same { packed.0 } else { found };
        }
        fence(Acquire);
        let undisturbed = self.sequence.load(Relaxed) == before & !1;
        (found != 0 && undisturbed).then(|| Packed(found).entry())
    }

    /// Writes over the same board unless that was searched harder, or else over the least worth.
    #[inline(always)]
    pub fn insert(&self, board: Board, entry: Stored, age: u32) {
        self.write(|| {
            let (mut victim, mut least) = (0, i32::MAX);
            for way in 0..WAYS {
                let (resident, packed) = self.way(way);
                if resident == board {
                    let kept = if packed.effort() > entry.effort {
                        packed.entry()
                    } else {
                        entry.merged(packed.entry())
                    };
                    return self.entries[way].store(Packed::new(kept, age).0, Relaxed);
                }
                let worth = packed.worth(resident, age);
                if worth < least {
                    (victim, least) = (way, worth);
                }
            }
            self.set_way(victim, board, Packed::new(entry, age));
        });
    }

    /// Moves to a `new` bucket the boards that `belong` there.
    pub fn hand_over(&self, new: &Self, belong: impl Fn(Board) -> bool) {
        let hand_over = || {
            for way in 0..WAYS {
                let (board, packed) = self.way(way);
                if belong(board) {
                    new.set_way(way, board, packed);
                    self.empty_way(way);
                }
            }
        };
        new.write(|| self.write(hand_over));
    }

    /// No other thread may be using the bucket.
    pub fn clear(&self) {
        (0..WAYS).for_each(|way| self.empty_way(way));
    }

    #[inline(always)]
    fn write(&self, change: impl FnOnce()) {
        let idle = self.sequence.load(Relaxed) & !1;
        if self.sequence.compare_exchange(idle, idle + 1, Acquire, Relaxed).is_ok() {
            fence(Release);
            change();
            self.sequence.store(idle.wrapping_add(2), Release);
        }
    }

    #[inline(always)]
    fn way(&self, way: usize) -> (Board, Packed) {
        let [mover, opponent] = &self.boards[way];
        let board = Board { mover: mover.load(Relaxed), opponent: opponent.load(Relaxed) };
        (board, Packed(self.entries[way].load(Relaxed)))
    }

    #[inline(always)]
    fn set_way(&self, way: usize, board: Board, packed: Packed) {
        self.boards[way][0].store(board.mover, Relaxed);
        self.boards[way][1].store(board.opponent, Relaxed);
        self.entries[way].store(packed.0, Relaxed);
    }

    fn empty_way(&self, way: usize) {
        self.set_way(way, Board { mover: 0, opponent: 0 }, Packed(0));
    }
}

#[cfg(all(test, feature = "loom"))]
mod races {
    use std::sync::Arc;

    use super::*;
    use crate::Square;
    use crate::table::Effort;

    fn board(number: u64) -> Board {
        Board { mover: number, opponent: number << 8 }
    }

    /// The entry that belongs to a board.
    fn entry(number: u64) -> Stored {
        Stored::new(Effort::of_depth(number as u32), 0, 1, number as i32, Square::from_low_bits(9))
    }

    fn full_bucket() -> Arc<Bucket> {
        let bucket = Bucket::default();
        (1..=3).for_each(|number| bucket.insert(board(number), entry(number), 0));
        Arc::new(bucket)
    }

    fn is_sound(bucket: &Bucket, number: u64) -> bool {
        bucket.find(board(number)).is_none_or(|found| found == entry(number))
    }

    #[test]
    fn a_reader_never_gets_the_entry_of_the_board_that_is_being_replaced() {
        for read in [1, 4] {
            loom::model(move || {
                let bucket = full_bucket();
                let shared = Arc::clone(&bucket);
                let writer = loom::thread::spawn(move || shared.insert(board(4), entry(4), 0));
                assert!(is_sound(&bucket, read));
                writer.join().unwrap();
                assert_eq!(bucket.find(board(4)), Some(entry(4)));
            });
        }
    }

    #[test]
    fn two_writers_never_mix_their_entries_even_while_the_table_grows() {
        loom::model(|| {
            let (bucket, new) = (full_bucket(), Bucket::default());
            let shared = Arc::clone(&bucket);
            let writer = loom::thread::spawn(move || shared.insert(board(4), entry(4), 0));
            bucket.hand_over(&new, |board| board.mover % 2 == 1);
            bucket.insert(board(5), entry(5), 0);
            writer.join().unwrap();
            assert!((1..=5).all(|number| is_sound(&bucket, number) && is_sound(&new, number)));
        });
    }
}
