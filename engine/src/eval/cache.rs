//! The last few evaluations. A move is evaluated to sort it, and again to prune it.

use super::Estimate;
use crate::Board;

const INDEX_BITS: u32 = 14;
const DOUBT_BITS: u32 = Estimate::MAX_DOUBT.count_ones();
const ESTIMATE_BITS: u32 = 16 + DOUBT_BITS;

/// Each slot is the low bits of a board's hash, then its doubt and value. Estimates decide nothing
/// that is called a proof, so unlike the tables this can risk a false hit.
pub(crate) struct Estimates(Box<[u64; 1 << INDEX_BITS]>);

impl Estimates {
    pub fn new() -> Self {
        Self(Box::new([u64::MAX; _]))
    }

    #[inline(always)]
    pub fn get(&self, board: Board) -> Option<Estimate> {
        let (estimate, is_hit) = self.slot(board);
        is_hit.then_some(estimate)
    }

    /// What lies in the slot of `board`, and whether that is its own estimate.
    #[inline(always)]
    pub(super) fn slot(&self, board: Board) -> (Estimate, bool) {
        let hash = board.hash_code();
        let bits = self.0[(hash >> (64 - INDEX_BITS)) as usize] ^ (hash << ESTIMATE_BITS);
        let estimate = Estimate { value: i32::from(bits as i16), doubt: (bits >> 16) as i32 };
        (estimate, bits < 1 << ESTIMATE_BITS)
    }

    #[inline(always)]
    pub fn set(&mut self, board: Board, estimate: Estimate) {
        let hash = board.hash_code();
        let bits = (estimate.doubt as u64) << 16 | u64::from(estimate.value as u16);
        self.0[(hash >> (64 - INDEX_BITS)) as usize] = hash << ESTIMATE_BITS | bits;
    }
}
