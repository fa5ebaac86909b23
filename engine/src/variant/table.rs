//! The transposition table of one search.

use super::Square;
use super::board::Board;

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// The whole board, discs in hand included, so that a solve never rests on a hash.
    pub board: Board,
    pub depth: u32,
    pub lower: i32,
    pub upper: i32,
    pub best: Option<Square>,
}

/// Each bucket holds the deepest entry that has come to it, and the latest of the others.
pub(super) struct Memo(Vec<[Option<Bounds>; 2]>);

impl Memo {
    /// A table for searches of up to `depth` plies: 32 MB at the most.
    pub fn for_depth(depth: u32) -> Self {
        Self(vec![[None; 2]; 1 << (depth + 3).min(18)])
    }

    pub fn get(&self, board: Board) -> Option<Bounds> {
        self.0[self.bucket(board)].iter().flatten().find(|entry| entry.board == board).copied()
    }

    pub fn put(&mut self, entry: Bounds) {
        let bucket = self.bucket(entry.board);
        let [deepest, latest] = &mut self.0[bucket];
        let is_shallower = deepest.is_some_and(|kept| kept.depth > entry.depth);
        *(if is_shallower { latest } else { deepest }) = Some(entry);
    }

    fn bucket(&self, board: Board) -> usize {
        (board.hash_code() >> (u64::BITS - self.0.len().ilog2())) as usize
    }
}

const _: () = assert!(size_of::<Option<Bounds>>() <= 64);
