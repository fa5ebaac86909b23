//! The boards that a node's moves lead to, laid out so that a vector holds several at once.

use super::stability::{discs_needed, stable_discs};
use crate::score::Discs;
use crate::simd::{Bitboards, Kernel, moves_in_lanes};
use crate::{Board, tunables};

/// The most children that there is room for.
pub(super) const CAPACITY: usize = 16;
const TAKEN: i32 = i32::MAX;

#[repr(C, align(64))]
pub(super) struct Children {
    movers: [u64; CAPACITY],
    opponents: [u64; CAPACITY],
    /// Each child's moves, once they have been found.
    replies: [u64; CAPACITY],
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
        Self { movers: zeros, opponents: zeros, replies: zeros, keys, len: 0, most_discs: 0 }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push(&mut self, child: Board, cost: i32) {
        let number = self.len % CAPACITY;
        (self.movers[number], self.opponents[number]) = (child.mover, child.opponent);
        self.keys[number] = cost * CAPACITY as i32 + number as i32;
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

    /// A lower bound above the parent's `bar`, if a move leaves enough stable discs to give one.
    #[inline(always)]
    pub fn stability_cut<K: Kernel>(&self, kernel: K, bar: Discs) -> Option<Discs> {
        let needed = discs_needed(bar);
        if (self.most_discs as i32) < needed + tunables::stability_surplus() {
            return None;
        }
        let mut most = 0;
        for first in self.vectors::<K>() {
            let discs = kernel.bitboards(&self.opponents[first..]);
            let occupied = discs | kernel.bitboards(&self.movers[first..]);
            let mut stable = [0; CAPACITY];
            stable_discs(discs, !occupied).store(&mut stable);
            for discs in &stable[..K::Bitboards::LANES] {
                let count = discs.count_ones() as i32;
                most = std::hint::select_unpredictable(count > most, count, most);
            }
        }
        (most >= needed).then_some(Discs(2 * most - 64))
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

    /// Adds to a child's cost, and returns its rank, which is least for the cheapest child.
    #[inline(always)]
    pub fn charge(&mut self, number: usize, cost: i32) -> Rank {
        let key = &mut self.keys[number % CAPACITY];
        *key += cost * CAPACITY as i32;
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
