//! Several boards evaluated together.
//!
//! One evaluation is a long chain of steps that wait for each other and for memory. Taking each step
//! for all the boards in turn lets the processor overlap them, and halves the time for each.

use bytemuck::Zeroable;

use super::patterns::Features;
use super::{Estimate, Network, evaluate_alone, from_features};
use crate::simd::{Kernel, dispatch};
use crate::{Board, Score};

/// The most boards in a batch, which is more than any board has moves.
pub(super) const CAPACITY: usize = 64;

/// Room for the work between the steps.
pub(super) struct Batch(Box<[Features; CAPACITY]>);

impl Batch {
    pub fn new() -> Self {
        Self(Box::new([Features::zeroed(); _]))
    }

    /// Gives the number and the estimate of each of the `boards` to `take`.
    #[inline(always)]
    pub fn evaluate<K: Kernel>(
        &mut self,
        kernel: K,
        network: &Network,
        boards: &[Board],
        mut take: impl FnMut(usize, Estimate),
    ) {
        let mut stuck = 0u64;
        for (number, (&board, features)) in boards.iter().zip(self.0.iter_mut()).enumerate() {
            let moves = kernel.both_moves(board);
            *features = Features::of(kernel, board, moves);
            stuck |= u64::from(moves[0] == 0) << number;
        }
        for (number, (&board, features)) in boards.iter().zip(self.0.iter()).enumerate() {
            let estimate = match stuck >> number & 1 {
                0 => from_features(kernel, network, board, features),
                _ => evaluate_alone(kernel, network, board),
            };
            take(number, estimate);
        }
    }
}

dispatch!(
    /// The scores of any number of `boards`.
    pub(crate) fn evaluate_many<K: Kernel>(
        kernel: K,
        network: &Network,
        boards: &[Board],
    ) -> Vec<Score> {
        let (mut scores, mut batch) = (Vec::with_capacity(boards.len()), Batch::new());
        for group in boards.chunks(CAPACITY) {
            batch
                .evaluate(kernel, network, group, |_, it| scores.push(Score::from_value(it.value)));
        }
        scores
    }
);
