//! The kernel for any processor, in plain integer code.

use super::rays::{INNER, RAYS, STEPS};
use super::{Features, Kernel, sealed::Sealed};
use crate::eval::{Head, INPUT_SHIFT, Row, WIDTH};
use crate::{Board, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Portable;

impl Sealed for Portable {}

impl Kernel for Portable {
    const FEATURES: Features = Features::Baseline;

    /// A parallel-prefix fill from the mover's discs across runs of the opponent's.
    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        let mut beyond_runs = 0;
        for direction in 0..4 {
            let step = STEPS[direction];
            let inner = board.opponent & INNER[direction];
            let pairs = inner & (inner << step);

            let mut up = inner & (board.mover << step);
            up |= inner & (up << step);
            up |= pairs & (up << (2 * step));
            up |= pairs & (up << (2 * step));

            let mut down = inner & (board.mover >> step);
            down |= inner & (down >> step);
            down |= (pairs >> step) & (down >> (2 * step));
            down |= (pairs >> step) & (down >> (2 * step));

            beyond_runs |= (up << step) | (down >> step);
        }
        beyond_runs & board.empty_squares().0
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> u64 {
        let rays = &RAYS[square.index()];
        let mut flips = 0;
        for direction in 0..4 {
            // A run ends at the nearest square that is not the opponent's, and flips if it is ours.
            let ray = rays.up[direction];
            let ends = ray & !board.opponent;
            let anchor = ends & ends.wrapping_neg() & board.mover;
            flips |= ray & anchor.saturating_sub(1);

            let ray = rays.down[direction];
            let ends = ray & !board.opponent;
            let anchor = (1 << (ends | 1).ilog2()) & ends & board.mover;
            flips |= ray & (anchor << 1).wrapping_neg();
        }
        flips
    }

    type Sum = Row;

    #[inline(always)]
    fn load(self, row: &Row) -> Row {
        *row
    }

    #[inline(always)]
    fn store(self, sum: Row) -> Row {
        sum
    }

    #[inline(always)]
    fn add(self, mut a: Row, b: Row) -> Row {
        a.0.iter_mut().zip(b.0).for_each(|(a, b)| *a = a.wrapping_add(b));
        a
    }

    #[inline(always)]
    fn max(self, mut a: Row, b: Row) -> Row {
        a.0.iter_mut().zip(b.0).for_each(|(a, b)| *a = b.max(*a));
        a
    }

    #[inline(always)]
    fn join(self, mut a: Row, b: Row) -> Row {
        a.0[WIDTH / 2..].copy_from_slice(&b.0[WIDTH / 2..]);
        a
    }

    #[inline(always)]
    fn head(self, head: &Head, sum: Row) -> i32 {
        let mut units = head.hidden_bias;
        for (pair, weights) in sum.0.chunks_exact(2).zip(&head.hidden) {
            let (first, second) = (pair[0] >> INPUT_SHIFT, pair[1] >> INPUT_SHIFT);
            let inputs = [first, -first, second, -second].map(|input| input.clamp(0, 127));
            for (unit, weights) in units.iter_mut().zip(weights) {
                let products =
                    inputs.iter().zip(weights).map(|(&a, &b)| i32::from(a * i16::from(b)));
                *unit += products.sum::<i32>();
            }
        }
        let hidden =
            units.iter().zip(&head.output).map(|(&unit, &weight)| unit.max(0).wrapping_mul(weight));
        let linear = sum.0.iter().zip(&head.linear).map(|(&a, &b)| i32::from(a) * i32::from(b));
        hidden.chain(linear).fold(0, i32::wrapping_add)
    }
}
