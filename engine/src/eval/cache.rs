//! The last few evaluations. A move is evaluated to sort it, and again to prune it.

use crate::Board;

const INDEX_BITS: u32 = 11;

/// Each slot is the low 48 bits of a board's hash, then its value. Estimates decide nothing that
/// is called a proof, so unlike the tables this can risk a false hit.
pub(crate) struct Estimates(Box<[u64; 1 << INDEX_BITS]>);

impl Estimates {
    pub fn new() -> Self {
        Self(Box::new([u64::MAX; _]))
    }

    #[inline(always)]
    pub fn get(&self, board: Board) -> Option<i32> {
        let hash = board.hash_code();
        let slot = self.0[(hash >> (64 - INDEX_BITS)) as usize];
        (slot ^ (hash << 16) < 1 << 16).then_some(i32::from(slot as i16))
    }

    #[inline(always)]
    pub fn set(&mut self, board: Board, value: i32) {
        let hash = board.hash_code();
        self.0[(hash >> (64 - INDEX_BITS)) as usize] = hash << 16 | u64::from(value as u16);
    }
}
