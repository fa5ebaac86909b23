//! The iterations that a search goes through, if nothing stops it.

use std::time::Duration;

use super::Limits;
use super::node::Goal;
use super::watch::QUICK_PLIES;
use super::window::Window;
use crate::solve::Rung;
use crate::tunables;

/// A depth limit also allows a selective solve, at this confidence, this many empties before the
/// exact one.
const SELECTIVE_REACH: u32 = 3;
const REACH_CONFIDENCE: u8 = 68;
/// A solve this small is over before anybody would stop it.
const QUICK_SOLVE_EMPTIES: u32 = 20;
/// A typical proof takes this many nodes at this many empty squares, and so many times more for each further one.
const PROOF: (f64, f64) = (8e6, 24.0);
const PROOF_GROWTH: f64 = 2.15;
/// Each move that is scored needs a proof of its own, and there are about this many.
const USUAL_MOVES: usize = 8;
/// The solver's speed on one thread.
const NODES_PER_SECOND: f64 = 3e7;
/// Up to here the first few depths take as long as a proof.
const LEAST_TREE_EMPTIES: u32 = 16;

/// The empties from which an exact solve costs about as much as a search of `depth` plies: twice
/// the depth at first, and less once pruning makes the midgame the cheaper.
pub(super) fn exact_empties(depth: u32) -> u32 {
    (2 * depth).min(15 + depth / 2).max(depth)
}

/// Whether a limit of `depth` plies ends in a solve, exact or selective.
pub(super) fn reaches_end(empties: u32, depth: u32) -> bool {
    empties <= (exact_empties(depth) + SELECTIVE_REACH).min(2 * depth).max(depth)
}

/// Deepening, then selective solves, then the exact one. Each leaves the next a good first guess
/// and a table of good first moves.
pub(super) fn plan(empties: u32, limits: &Limits) -> Vec<Goal> {
    let lead_in = empties.saturating_sub(tunables::solve_gap());
    let (depth, last) = match limits.depth {
        Some(depth) if !reaches_end(empties, depth) => (depth, None),
        Some(depth) if empties > exact_empties(depth) => {
            (depth.min(lead_in), Some(Rung::with_confidence(REACH_CONFIDENCE)))
        }
        // A proof would not end before the move's time does, and would take that from later moves.
        _ if limits.clock.is_some() && empties > tunables::provable_empties() => {
            (lead_in, Rung::selective().last().min(Some(limits.last_rung)))
        }
        _ => (lead_in, Some(limits.last_rung)),
    };
    // Where the last depth is sure to be reached, every other one is lead-in enough.
    let is_sure = limits.clock.is_none()
        && limits.time.is_none()
        && limits.nodes.is_none()
        && (limits.depth.is_some() || empties <= QUICK_SOLVE_EMPTIES);
    let depths = (2..=depth).filter(|lower| !is_sure || (depth - lower) % 2 == 0);
    // A rung that prunes little would take nearly as long as the proof.
    let most_sigmas = tunables::rung_sigmas() * (empties as i32 - tunables::rung_empties());
    let bolder =
        Rung::selective().filter(|&rung| Some(rung) < last && rung.sigmas() <= Some(most_sigmas));
    depths.map(Goal::Depth).chain(bolder.chain(last).map(Goal::End)).collect()
}

/// Whether to search best first. That gives the better answer unless there is time for a proof, but
/// it has no depth, level of pruning or window.
pub(super) fn is_best_first(
    empties: u32,
    limits: &Limits,
    time: Option<Duration>,
    threads: usize,
) -> bool {
    let by_time = time.map(|time| time.as_secs_f64() * NODES_PER_SECOND * threads as f64);
    let nodes = by_time.into_iter().chain(limits.nodes.map(|nodes| nodes as f64)).reduce(f64::min);
    let proof = limits.top.min(USUAL_MOVES) as f64
        * PROOF.0
        * PROOF_GROWTH.powf(f64::from(empties) - PROOF.1);
    let is_provable = nodes.map_or(empties <= tunables::provable_empties(), |nodes| {
        nodes >= proof * f64::from(tunables::proof_percent()) / 100.0
    });
    let is_plain = limits.depth.is_none_or(|depth| depth >= empties)
        && limits.last_rung == Rung::EXACT
        && limits.window == Window::FULL
        && !limits.win_loss_draw;
    is_plain && !is_provable && empties > LEAST_TREE_EMPTIES
}

/// Whether an iteration comes before a best-first search, to centre its bars and find the quick wipe-outs.
pub(super) fn is_lead_in(goal: &Goal) -> bool {
    matches!(goal, Goal::Depth(..=QUICK_PLIES))
}

/// The last few rungs before an exact solve leave it the moves that are cheapest to prove, which
/// saves it more than it costs them. It costs a rung tens of times its work, so they do not where
/// the proof is out of reach.
pub(super) fn first_thorough(plan: &[Goal], empties: u32) -> Rung {
    let last_few = &plan[plan.len().saturating_sub(1 + tunables::thorough_rungs() as usize)..];
    match last_few {
        [Goal::End(first), .., Goal::End(Rung::EXACT)]
            if empties <= tunables::provable_empties() =>
        {
            *first
        }
        _ => Rung::EXACT,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Clock;

    #[test]
    fn no_work_goes_toward_a_proof_that_is_out_of_reach() {
        let (exact, on_the_clock) = (Goal::End(Rung::EXACT), Limits::new().clock(Clock::default()));
        assert_eq!(plan(30, &on_the_clock).last(), Some(&exact));
        assert!(first_thorough(&plan(30, &on_the_clock), 30) < Rung::EXACT);

        let endless = plan(44, &Limits::new());
        assert_eq!(endless.split_last(), Some((&exact, &plan(44, &on_the_clock)[..])));
        assert_eq!(first_thorough(&endless, 44), Rung::EXACT);
    }
}
