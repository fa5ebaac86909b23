//! Moves waiting to be searched, cheapest first.

use crate::Square;

/// A move, its place in the order and the plies that its first search may skip.
///
/// One integer, so that ordering moves compares integers and finding the next needs no branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate(i32);

impl Candidate {
    /// After any move.
    pub const LAST: Self = Self(i32::MAX);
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
        Self { candidates: [Candidate::LAST; 64], len: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, candidate: Candidate) {
        self.candidates[self.len] = candidate;
        self.len += 1;
    }

    /// Takes no branch for the processor to guess at.
    #[inline(always)]
    pub fn push_if(&mut self, candidate: Candidate, is_wanted: bool) {
        self.candidates[self.len % 64] = candidate;
        self.len += usize::from(is_wanted);
    }

    /// Drops the moves that are not `wanted`.
    pub fn retain(&mut self, wanted: impl Fn(Candidate) -> bool) {
        for index in 0..std::mem::take(&mut self.len) {
            self.push_if(self.candidates[index], wanted(self.candidates[index]));
        }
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
