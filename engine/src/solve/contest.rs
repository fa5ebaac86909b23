//! Picks the first move of a large proof, where a better choice repays a good deal of thought.

use super::order::value_cost;
use super::sampling::proof_size;
use crate::score::{DISC, Discs};
use crate::search::{Aborted, Candidate, MoveList, Node, Worker};
use crate::simd::{Kernel, dispatch};
use crate::{Board, Random, tunables};

/// Puts the moves that were walked before all the others.
const HEAD_START: i32 = 1 << 16;

/// A move that may be the cheapest to prove.
pub(super) struct Contender {
    candidate: Candidate,
    child: Board,
    value: i32,
    /// The estimated size of its proof.
    size: f32,
}

impl Contender {
    pub fn new(candidate: Candidate, child: Board, value: i32) -> Self {
        Self { candidate, child, value, size: 0.0 }
    }

    fn cost(&self, alpha: i32) -> i32 {
        // A float's bits are its logarithm, near enough, and unlike `log2` the same everywhere.
        let doublings_in_256ths = (self.size.to_bits() >> 15) as i32 - (127 << 8);
        let closeness = (alpha + tunables::close_margin() - self.value).max(0);
        doublings_in_256ths * tunables::doubling_cost() / 256
            + value_cost(self.value, alpha)
            + closeness * tunables::close_cost() / DISC
    }
}

dispatch!(
    /// Fills `list` with the `moves`. Those that look best are walked in rounds, each as long as all
    /// before it, until one stands out or the walks have cost their share of its proof.
    pub(super) fn hold_contest<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        node: &Node,
        moves: Vec<Contender>,
        list: &mut MoveList,
    ) -> Result<(), Aborted> {
        let (mut moves, alpha) = (moves, node.alpha);
        moves.sort_by_key(|entry| entry.candidate);
        let limit = moves[0].candidate.cost() + tunables::contender_gap();
        let mut count = moves.partition_point(|entry| entry.candidate.cost() <= limit);
        if moves.iter().all(|entry| entry.value < alpha) {
            count = 1;
        }
        for entry in moves.drain(count.min(tunables::contenders() as usize)..) {
            list.push(entry.candidate);
        }

        let bar = -Discs::from_value(alpha);
        let mut random = Random::new(node.board.hash_code());
        let (mut walked, mut spent) = (0, 0);
        while moves.len() > 1 {
            let walks = walked.max(tunables::first_walks());
            walked += walks;
            for Contender { child, size, .. } in &mut moves {
                let (replies, before) = (kernel.moves(*child), worker.nodes);
                let found = proof_size(kernel, worker, *child, replies, bar, walks, &mut random);
                *size += (found - *size) * walks as f32 / walked as f32;
                spent += worker.nodes - before;
                worker.check_limits()?;
            }
            moves.sort_by_key(|entry| entry.cost(alpha));
            let allowance = moves[0].size * tunables::walk_permille() as f32 / 1000.0;
            let limit = moves[0].cost(alpha) + tunables::walk_noise() / walked.isqrt() as i32;
            let mut count = moves.partition_point(|entry| entry.cost(alpha) <= limit);
            if spent > allowance as u64 || walked >= tunables::most_walks() {
                count = 1;
            }
            for entry in moves.drain(count..) {
                list.push(Candidate::new(entry.candidate.square(), entry.cost(alpha) - HEAD_START));
            }
        }
        list.push(Candidate::new(moves[0].candidate.square(), -2 * HEAD_START));
        Ok(())
    }
);
