//! The kernel for any processor, in plain integer code.

use super::layers::{Head, LaneWeights, Row, UNIT_SHIFT, WIDTH, activation, pooled_place};
use super::rays::RAYS;
use super::{Features, Kernel, moves_in_lanes, sealed::Sealed};
use crate::{Board, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Portable;

impl Sealed for Portable {}

impl Kernel for Portable {
    const FEATURES: Features = Features::Baseline;

    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        moves_in_lanes(board.mover, board.opponent)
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

    type Bitboards = u64;

    #[inline(always)]
    fn bitboards(self, lanes: &[u64]) -> u64 {
        lanes[0]
    }

    type Sum = Row;

    #[inline(always)]
    fn load(self, row: &Row) -> Row {
        *row
    }

    #[inline(always)]
    fn add(self, mut a: Row, b: Row) -> Row {
        for lane in 0..WIDTH {
            a[lane] = a[lane].saturating_add(b[lane]);
        }
        a
    }

    #[inline(always)]
    fn join(self, mut a: Row, b: Row) -> Row {
        a[WIDTH / 2..].copy_from_slice(&b[WIDTH / 2..]);
        a
    }

    #[inline(always)]
    fn head(self, head: &Head, neighbourhoods: [Row; 4]) -> [i32; 2] {
        let pooled = pool(std::hint::black_box(&neighbourhoods));
        // Through memory, so that each loop is vectorised by itself.
        let pooled = std::hint::black_box(&pooled);
        let mut totals = [dot(pooled, &head.linear), 0];
        for (unit, weights) in head.hidden.iter().enumerate() {
            let active = dot(pooled, weights).wrapping_add(head.hidden_bias[unit]).max(0);
            for (total, outputs) in totals.iter_mut().zip(&head.outputs) {
                *total = total.wrapping_add((active >> UNIT_SHIFT).wrapping_mul(outputs[unit]));
            }
        }
        totals
    }
}

#[inline(always)]
fn pool([a, b, c, d]: &[Row; 4]) -> LaneWeights {
    let mut in_order = [0; WIDTH];
    for lane in 0..WIDTH {
        let first = activation(a[lane]) + activation(b[lane]);
        let second = activation(c[lane]) + activation(d[lane]);
        in_order[lane] = ((first + second + 1) >> 1) as i16;
    }
    let mut pooled = [0; WIDTH];
    for lane in (0..WIDTH).step_by(8) {
        pooled[pooled_place(lane)..][..8].copy_from_slice(&in_order[lane..][..8]);
    }
    pooled
}

#[inline(always)]
fn dot(a: &LaneWeights, b: &LaneWeights) -> i32 {
    let mut total = 0i32;
    for lane in 0..WIDTH {
        total = total.wrapping_add(i32::from(a[lane]) * i32::from(b[lane]));
    }
    total
}
