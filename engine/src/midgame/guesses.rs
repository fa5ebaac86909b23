//! The moves of a node that the policy finds worth a look. The others are never played.

use super::policy::policy;
use crate::eval::Estimate;
use crate::score::{DISC, MAX_VALUE};
use crate::search::{Candidate, MoveList};
use crate::simd::Kernel;
use crate::{Board, SquareSet, tunables};

/// A gap that skips no move.
pub(super) const ANY_GAP: i32 = i16::MAX as i32;

/// How far a move may trail the policy's favourite and still be looked at.
#[inline(always)]
pub(super) fn policy_gap(depth: u32, forecast: Estimate, alpha: i32) -> i32 {
    // The further the board seems above the window, the poorer a move that may still do.
    let lead = (forecast.value - alpha) * tunables::policy_lead_gap();
    let doubt = (forecast.doubt - Estimate::TYPICAL_DOUBT) * tunables::policy_doubt_gap();
    let by_depth = tunables::policy_gap() + tunables::policy_depth_gap() * (depth as i32 - 1);
    (by_depth + (lead + doubt) / (8 * DISC)).max(0)
}

/// Yields the moves cheapest first.
pub(super) struct Guesses {
    list: MoveList,
    skips: bool,
}

impl Guesses {
    /// Those of the `untried` moves that cost at most `gap` more than the cheapest of all `moves`.
    #[inline(always)]
    pub fn new<K: Kernel>(kernel: K, board: Board, moves: u64, untried: u64, gap: i32) -> Self {
        let policy = policy(kernel, board);
        let (mut list, mut least) = (MoveList::new(), i32::MAX);
        for square in SquareSet(moves) {
            let cost = policy.cost(square);
            list.push(Candidate::new(square, cost));
            least = least.min(cost);
        }
        list.retain(|guess| (guess.cost() <= least + gap) & (untried & guess.square().bit() != 0));
        Self { skips: list.len() < untried.count_ones() as usize, list }
    }

    /// The least that the node may be said to be worth. A wipe-out counts as proved, and a skipped
    /// move might escape it.
    #[inline(always)]
    pub fn floor(&self) -> i32 {
        i32::from(self.skips) - MAX_VALUE
    }
}

impl IntoIterator for Guesses {
    type Item = Candidate;
    type IntoIter = MoveList;

    #[inline(always)]
    fn into_iter(self) -> MoveList {
        self.list
    }
}
