//! A thread's own small table of exact bounds, for nodes too cheap to wait for main memory.

use crate::Board;

const INDEX_BITS: u32 = 15;

#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub board: Board,
    pub lower: i8,
    pub upper: i8,
}

impl Slot {
    /// True of the empty board, as of any other.
    const BLANK: Self = Self::unknown(Board { mover: 0, opponent: 0 });

    #[inline(always)]
    pub const fn unknown(board: Board) -> Self {
        Self { board, lower: -64, upper: 64 }
    }
}

/// Direct-mapped, and always replaced. It holds only proofs, so it never goes stale.
pub(crate) struct Cache(Box<[Slot; 1 << INDEX_BITS]>);

impl Cache {
    pub fn new() -> Self {
        let slots = vec![Slot::BLANK; 1 << INDEX_BITS].into_boxed_slice();
        Self(slots.try_into().unwrap_or_else(|_| unreachable!("the lengths are equal")))
    }

    #[inline(always)]
    pub(super) fn slot(&mut self, board: Board) -> &mut Slot {
        &mut self.0[(board.hash_code() >> (64 - INDEX_BITS)) as usize]
    }
}
