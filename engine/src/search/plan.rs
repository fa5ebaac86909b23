//! The iterations that a search goes through, if nothing stops it.

use super::Limits;
use super::node::Goal;
use crate::solve::Rung;
use crate::table::Effort;
use crate::tunables;

/// A depth limit also allows the boldest selective solve this many empties before the exact one.
const SELECTIVE_REACH: u32 = 3;

/// The empties from which an exact solve costs about as much as a search of `depth` plies: twice
/// the depth at first, and less once pruning makes the midgame the cheaper.
fn exact_empties(depth: u32) -> u32 {
    (2 * depth).min(15 + depth / 2).max(depth)
}

/// Deepening, then selective solves, then the exact one. Each leaves the next a good first guess
/// and a table of good first moves.
pub(super) fn plan(empties: u32, limits: &Limits) -> Vec<Goal> {
    let may_be_cut_short =
        limits.clock.is_some() || limits.time.is_some() || limits.nodes.is_some();
    let (gap, rungs) = if may_be_cut_short {
        (tunables::limited_solve_gap(), empties.saturating_sub(tunables::first_rung_empties() - 1))
    } else {
        (
            tunables::solve_gap(),
            tunables::steps(empties, tunables::first_rung_empties(), tunables::rung_step()),
        )
    };
    let lead_in = empties.saturating_sub(gap).min(Effort::MAX_DEPTH);

    let (depth, rungs, last) = match limits.depth {
        Some(depth)
            if empties > (exact_empties(depth) + SELECTIVE_REACH).min(2 * depth).max(depth) =>
        {
            (depth.min(Effort::MAX_DEPTH), 0, None)
        }
        Some(depth) if empties > exact_empties(depth) => (depth.min(lead_in), 1, None),
        _ => (lead_in, rungs, Some(limits.last_rung)),
    };
    // Where only the last depth will be reported, every other one is lead-in enough.
    let depths = (2..=depth).filter(|lower| may_be_cut_short || (depth - lower) % 2 == 0);
    let bolder = Rung::selective().filter(|&rung| last.is_none_or(|last| rung < last));
    let ladder = bolder.take(rungs as usize).chain(last);
    depths.map(Goal::Depth).chain(ladder.map(Goal::End)).collect()
}
