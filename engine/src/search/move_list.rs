//! Moves waiting to be searched, cheapest first.

use crate::Square;

/// A move, its place in the order and the plies that its first search may skip.
///
/// One integer, so that ordering moves compares integers and finding the next needs no branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate(i32);

impl Candidate {
    const TAKEN: Self = Self(i32::MAX);
    pub const MAX_REDUCTION: u32 = 3;

    /// `cost` must fit in 23 bits.
    #[inline(always)]
    pub fn new(square: Square, cost: i32) -> Self {
        Self(cost << 8 | square.index() as i32)
    }

    #[inline(always)]
    pub fn reduced(self, plies: u32) -> Self {
        Self(self.0 | (plies.min(Self::MAX_REDUCTION) as i32) << 6)
    }

    #[inline(always)]
    pub fn square(self) -> Square {
        Square::from_low_bits(self.0 as u32)
    }

    #[inline(always)]
    pub fn cost(self) -> i32 {
        self.0 >> 8
    }

    #[inline(always)]
    pub fn reduction(self) -> u32 {
        self.0 as u32 >> 6 & Self::MAX_REDUCTION
    }
}

/// Yields its moves cheapest first. It sorts lazily, since the first move usually cuts.
#[derive(Clone)]
pub(crate) struct MoveList {
    candidates: [Candidate; 64],
    len: usize,
}

impl MoveList {
    #[inline(always)]
    pub fn new() -> Self {
        Self { candidates: [Candidate::TAKEN; 64], len: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, candidate: Candidate) {
        self.candidates[self.len] = candidate;
        self.len += 1;
    }

    /// Drops the moves that are not `wanted`, without a branch for the processor to guess at.
    #[inline(always)]
    pub fn retain(&mut self, wanted: impl Fn(Candidate) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            let candidate = self.candidates[index % 64];
            self.candidates[kept % 64] = candidate;
            kept += usize::from(wanted(candidate));
        }
        self.len = kept;
    }

    /// The cheapest move, left in the list.
    #[inline(always)]
    pub fn peek(&self) -> Option<Candidate> {
        self.candidates[..self.len].iter().copied().min()
    }

    /// The moves left, in no order.
    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [Candidate] {
        &mut self.candidates[..self.len]
    }
}

impl Iterator for MoveList {
    type Item = Candidate;

    #[inline(always)]
    fn next(&mut self) -> Option<Candidate> {
        let (&mut mut cheapest, rest) = self.as_mut_slice().split_last_mut()?;
        for other in rest {
            (cheapest, *other) = (cheapest.min(*other), cheapest.max(*other));
        }
        self.len -= 1;
        Some(cheapest)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len, Some(self.len))
    }
}

impl ExactSizeIterator for MoveList {}
