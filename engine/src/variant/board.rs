//! The rules, as the side to move sees them.

use std::ops::{Shl, Shr};

use super::shape::STEPS;
use super::{Position, Square, Variant};

/// The discs that each side is given, in the variants that count them.
const SUPPLY: u8 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Board {
    pub mover: u128,
    pub opponent: u128,
    /// The discs left to place, the mover's first. In Othello they are never used up.
    pub supply: [u8; 2],
    pub variant: Variant,
}

impl Board {
    pub fn new(variant: Variant, mover: u128, opponent: u128) -> Self {
        Self { mover, opponent, supply: [SUPPLY; 2], variant }
    }

    pub fn empty_squares(self) -> u128 {
        self.variant.shape().squares & !(self.mover | self.opponent)
    }

    pub fn empties(self) -> u32 {
        self.empty_squares().count_ones()
    }

    /// The squares that must be filled before anything is captured.
    pub fn open_centre(self) -> u128 {
        let centre = if self.variant.has_old_rules() { self.variant.shape().centre } else { 0 };
        centre & self.empty_squares()
    }

    pub fn moves(self) -> u128 {
        if self.supply[0] == 0 {
            return 0;
        }
        if self.open_centre() != 0 {
            return self.open_centre();
        }
        let mut beyond_runs = 0;
        for step in STEPS {
            beyond_runs |= self.runs(self.mover, step, u128::shl) << step;
            beyond_runs |= self.runs(self.mover, step, u128::shr) >> step;
        }
        beyond_runs & self.empty_squares()
    }

    /// The board after a disc on one of [`moves`](Self::moves), as the next mover sees it.
    pub fn after(self, square: Square) -> Self {
        let mut flips = 0;
        // No three squares of the centre are in line, so its first discs turn nothing.
        for step in STEPS {
            flips |= self.outflanked(square, step, u128::shl);
            flips |= self.outflanked(square, step, u128::shr);
        }
        let left = self.supply[0] - u8::from(self.variant.has_old_rules());
        let (mover, opponent) = (self.opponent ^ flips, self.mover | flips | square.bit());
        Self { mover, opponent, supply: [self.supply[1], left], ..self }
    }

    pub fn swapped(self) -> Self {
        let [own, other] = self.supply;
        Self { mover: self.opponent, opponent: self.mover, supply: [other, own], ..self }
    }

    pub fn is_over(self) -> bool {
        self.moves() == 0 && self.swapped().moves() == 0
    }

    /// The mover's margin, with empty squares going to the winner.
    pub fn final_score(self) -> i32 {
        let margin = self.mover.count_ones() as i32 - self.opponent.count_ones() as i32;
        margin + margin.signum() * self.empties() as i32
    }

    /// A hash whose high bits are well mixed.
    pub fn hash_code(self) -> u64 {
        const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
        let mixed =
            (self.mover.wrapping_mul(ODD).rotate_left(64) ^ self.opponent).wrapping_mul(ODD);
        (mixed >> 64) as u64
    }

    /// The unbroken runs of the opponent's discs that start beside `from`. Their reach doubles
    /// three times, to the eight discs that the longest line can hold between its ends.
    #[inline(always)]
    fn runs(self, from: u128, step: usize, shift: impl Fn(u128, usize) -> u128) -> u128 {
        let (mut runs, mut open) = (shift(from, step) & self.opponent, self.opponent);
        for distance in [step, 2 * step, 4 * step] {
            runs |= shift(runs, distance) & open;
            open &= shift(open, distance);
        }
        runs
    }

    #[inline(always)]
    fn outflanked(self, from: Square, step: usize, shift: impl Fn(u128, usize) -> u128) -> u128 {
        let (mut run, mut next) = (0, shift(from.bit(), step));
        while next & self.opponent != 0 {
            run |= next;
            next = shift(next, step);
        }
        if next & self.mover != 0 { run } else { 0 }
    }

    fn leaves(self, plies: u32) -> u64 {
        match (plies, self.moves()) {
            (0, _) => 1,
            (1, moves) => u64::from(moves.count_ones().max(1)),
            (_, 0) if self.is_over() => 1,
            (_, 0) => self.swapped().leaves(plies - 1),
            (_, moves) => Square::each_of(moves).map(|at| self.after(at).leaves(plies - 1)).sum(),
        }
    }
}

/// Counts the leaves `plies` below `position`. A pass is a ply and a finished game is a leaf.
pub fn perft(position: Position, plies: u32) -> u64 {
    position.board.leaves(plies)
}
