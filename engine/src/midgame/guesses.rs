//! The moves of a node that the policy finds worth a look. The others are never played.

use super::policy::{Policy, policy};
use crate::eval::Estimate;
use crate::score::{DISC, MAX_VALUE};
use crate::search::Candidate;
use crate::simd::Kernel;
use crate::{Board, Square, SquareSet, tunables};

pub(crate) struct Guesses {
    policy: Policy,
    /// The move that the policy likes best.
    pub favourite: Square,
    /// The most that a guess may cost.
    limit: i32,
}

impl Guesses {
    /// The guesses among the `moves` of a node with this `forecast`, whose window is at `alpha`.
    #[inline(always)]
    pub fn new<K: Kernel>(
        kernel: K,
        board: Board,
        moves: u64,
        depth: u32,
        forecast: Estimate,
        alpha: i32,
    ) -> Self {
        Self::within(kernel, board, moves, policy_gap(depth, forecast, alpha))
    }

    /// Those of the `moves` that trail the policy's favourite by no more than `gap`.
    #[inline(always)]
    pub fn within<K: Kernel>(kernel: K, board: Board, moves: u64, gap: i32) -> Self {
        let policy = policy(kernel, board);
        let least = cheapest(&policy, moves);
        Self { policy, favourite: least.square(), limit: least.cost() + gap }
    }

    /// The move that the policy likes best among some `others`, and how far it trails the favourite.
    #[inline(always)]
    pub fn next_best(&self, others: u64) -> (Square, i32) {
        let least = cheapest(&self.policy, others);
        (least.square(), least.cost() - self.cost(self.favourite))
    }

    #[inline(always)]
    pub fn cost(&self, square: Square) -> i32 {
        self.policy.cost(square)
    }

    /// The guesses among `moves`, and the least that the node may be said to be worth without the
    /// others. A wipe-out counts as proved, and a skipped move might escape it.
    #[inline(always)]
    pub fn among(&self, moves: u64) -> (u64, i32) {
        let mut guesses = 0;
        for square in SquareSet(moves) {
            guesses |= u64::from(self.cost(square) <= self.limit) << square.index();
        }
        (guesses, i32::from(guesses != moves) - MAX_VALUE)
    }
}

#[inline(always)]
fn cheapest(policy: &Policy, moves: u64) -> Candidate {
    let mut least = Candidate::LAST;
    for square in SquareSet(moves) {
        least = least.min(Candidate::new(square, policy.cost(square)));
    }
    least
}

/// How far a move may trail the policy's favourite and still be looked at.
#[inline(always)]
fn policy_gap(depth: u32, forecast: Estimate, alpha: i32) -> i32 {
    // The further the board seems above the window, the poorer a move that may still do.
    let lead = (forecast.value - alpha) * tunables::policy_lead_gap();
    let doubt = (forecast.doubt - Estimate::TYPICAL_DOUBT) * tunables::policy_doubt_gap();
    let by_depth = tunables::policy_gap() + tunables::policy_depth_gap() * (depth as i32 - 1);
    (by_depth + (lead + doubt) / (8 * DISC)).max(0)
}
