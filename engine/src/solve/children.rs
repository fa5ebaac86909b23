//! The boards that a node's moves lead to, laid out so that a vector holds several at once.

use super::stability::{ensured, is_worth_counting, stable_discs};
use crate::Board;
use crate::score::Discs;
use crate::simd::{Bitboards, Kernel, moves_in_lanes};

/// The most children that there is room for.
pub(super) const CAPACITY: usize = 16;
const TAKEN: i32 = i32::MAX;

#[repr(C, align(64))]
pub(super) struct Children {
    movers: [u64; CAPACITY],
    opponents: [u64; CAPACITY],
    /// Each child's moves, once they have been found.
    replies: [u64; CAPACITY],
    /// The stable discs of whoever has moved, if they have been found.
    stable: [u64; CAPACITY],
    /// The cost, then the child's number.
    keys: [i32; CAPACITY],
    len: usize,
    /// The most discs that any of the moves leaves its player.
    most_discs: u32,
}

impl Children {
    #[inline(always)]
    pub fn new() -> Self {
        let (zeros, keys) = ([0; _], [TAKEN; _]);
        Self {
            movers: zeros,
            opponents: zeros,
            replies: zeros,
            stable: zeros,
            keys,
            len: 0,
            most_discs: 0,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, child: Board) {
        let number = self.len % CAPACITY;
        (self.movers[number], self.opponents[number]) = (child.mover, child.opponent);
        self.most_discs = self.most_discs.max(child.opponent.count_ones());
        self.len += 1;
    }

    /// A child and its moves.
    #[inline(always)]
    pub fn get(&self, number: usize) -> (Board, u64) {
        let number = number % CAPACITY;
        let child = Board { mover: self.movers[number], opponent: self.opponents[number] };
        (child, self.replies[number])
    }

    /// The stable discs that a move leaves its player, or none if they were not worth counting.
    #[inline(always)]
    pub fn stable(&self, number: usize) -> u64 {
        self.stable[number % CAPACITY]
    }

    /// A lower bound above the parent's `bar`, if a move leaves enough stable discs to give one.
    #[inline(always)]
    pub fn stability_cut<K: Kernel>(&mut self, kernel: K, bar: Discs, known: u64) -> Option<Discs> {
        if !is_worth_counting(self.most_discs, bar) {
            return None;
        }
        let mut most = 0;
        for first in self.vectors::<K>() {
            let discs = kernel.bitboards(&self.opponents[first..]);
            let occupied = discs | kernel.bitboards(&self.movers[first..]);
            stable_discs(discs, !occupied, known).store(&mut self.stable[first..]);
            for discs in &self.stable[first..][..K::Bitboards::LANES] {
                let count = discs.count_ones();
                most = std::hint::select_unpredictable(count > most, count, most);
            }
        }
        ensured(most, bar)
    }

    #[inline(always)]
    pub fn find_replies<K: Kernel>(&mut self, kernel: K) {
        for first in self.vectors::<K>() {
            let movers = kernel.bitboards(&self.movers[first..]);
            let replies = moves_in_lanes(movers, kernel.bitboards(&self.opponents[first..]));
            replies.store(&mut self.replies[first..]);
        }
    }

    /// The number of the first child in each vector.
    #[inline(always)]
    fn vectors<K: Kernel>(&self) -> impl Iterator<Item = usize> + use<K> {
        let lanes = K::Bitboards::LANES;
        (0..self.len.div_ceil(lanes)).map(move |vector| vector * lanes % CAPACITY)
    }

    /// Enters a child in the order, and returns its rank, which is least for the cheapest child.
    #[inline(always)]
    pub fn rank(&mut self, number: usize, cost: i32) -> Rank {
        let key = &mut self.keys[number % CAPACITY];
        *key = cost * CAPACITY as i32 + number as i32;
        Rank(*key)
    }

    #[inline(always)]
    pub fn remove(&mut self, number: usize) {
        self.keys[number % CAPACITY] = TAKEN;
    }

    /// A minimum over the whole array is a few vector instructions and no branch.
    #[inline(always)]
    pub fn cheapest(&self) -> Rank {
        Rank(self.keys.iter().fold(TAKEN, |least, &key| least.min(key)))
    }
}

/// A child's place in the order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(i32);

impl Rank {
    pub const NONE: Self = Self(TAKEN);

    #[inline(always)]
    pub fn number(self) -> Option<usize> {
        (self != Self::NONE).then_some(self.0 as usize % CAPACITY)
    }
}
