//! Three entries in a cache line, under a sequence lock: a reader that overlaps a write sees a miss,
//! a writer that meets another gives up, and nobody waits.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use super::entry::{Packed, Stored};
use crate::Board;

const WAYS: usize = 3;

#[derive(bytemuck::Zeroable)]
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
