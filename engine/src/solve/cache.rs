//! A thread's own small table of exact bounds, for nodes too cheap to wait for main memory.

use crate::memory::prefetch;
use crate::score::Discs;
use crate::{Board, tunables};

/// Each count of empties has a part of its own, twice the size of the last. Small proofs are met
/// again soon or never, so their parts can be small enough to stay near the processor.
const MAX_PART_BITS: u32 = 14;
const SLOTS: usize = 2 << MAX_PART_BITS;
const BOUND_BITS: u32 = 8;

/// The mover's discs, then the key less its top bits, then a bound. The top bits are implied by the
/// slot's place, so a hit is never false.
type Slot = [u64; 2];

/// Where a board is kept, and what marks it there.
#[derive(Clone, Copy)]
pub(super) struct Key {
    place: usize,
    mark: Slot,
}

impl Key {
    #[inline(always)]
    pub fn of(board: Board, empties: u32) -> Self {
        // Given the mover's discs, this tells the opponent's: an odd multiplier loses nothing.
        let mixed = board.mover.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let key = (mixed ^ board.opponent).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (empties + tunables::cache_extra_bits()).clamp(BOUND_BITS, MAX_PART_BITS);
        let place = (1 << bits) + (key >> (64 - bits)) as usize;
        Self { place: place % SLOTS, mark: [board.mover, key << BOUND_BITS] }
    }
}

/// Direct-mapped, and always replaced. It holds only proofs, so it never goes stale.
pub(crate) struct Cache(Box<[Slot; SLOTS]>);

impl Cache {
    pub fn new() -> Self {
        // A blank slot claims that a side with no discs scores at least -64, which is true.
        let slots = vec![[0; 2]; SLOTS].into_boxed_slice();
        Self(slots.try_into().unwrap_or_else(|_| unreachable!("the lengths are equal")))
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key) {
        prefetch(&self.0[key.place]);
    }

    /// The bound that settles whether the score is above `bar`, if there is one.
    #[inline(always)]
    pub(super) fn settles(&self, key: Key, bar: Discs) -> Option<Discs> {
        let [mover, rest] = self.0[key.place];
        let code = rest ^ key.mark[1];
        if (mover ^ key.mark[0]) | (code >> BOUND_BITS) != 0 {
            return None;
        }
        // Scores are even, which leaves the lowest bit to mark an upper bound.
        let (bound, is_upper) = (Discs((code & !1) as i32 - 64), code & 1 != 0);
        (is_upper == (bound < bar)).then_some(bound)
    }

    #[inline(always)]
    pub(super) fn store(&mut self, key: Key, bar: Discs, bound: Discs) {
        let code = (bound.0 + 64) as u64 | u64::from(bound < bar);
        self.0[key.place] = [key.mark[0], key.mark[1] | code];
    }
}
