//! Keeps watch at the root for forced wipe-outs, by either side.

use super::control::Aborted;
use super::node::Goal;
use super::root::RootMove;
use super::worker::Worker;
use crate::score::MAX_VALUE;
use crate::simd::{Kernel, dispatch};
use crate::tunables;
use crate::wipe_out::{QUICK_TURNS, attack, is_doomed};

/// Every search this deep looks as far.
pub(super) const QUICK_PLIES: u32 = 2 * QUICK_TURNS;

/// A proof that a root move ends in a wipe-out, within this many further turns of the winner.
#[derive(Clone, Copy, Debug)]
pub(super) enum WipeOut {
    Win(u32),
    Loss(u32),
}

impl WipeOut {
    pub fn value(self) -> i32 {
        match self {
            Self::Win(_) => MAX_VALUE,
            Self::Loss(_) => -MAX_VALUE,
        }
    }
}

#[derive(Default)]
pub(super) struct Watch {
    /// How far it looks from the root.
    plies: u32,
    /// The nodes that the last look took: for a win or for a loss, whichever was dearer. A side that
    /// can get a corner is safe, so one can be free and the other vast.
    cost: u64,
}

impl Watch {
    /// Looks as far ahead as an iteration to `goal` can afford, and puts winning moves first.
    pub fn seek_wins<K: Kernel>(
        &mut self,
        kernel: K,
        worker: &mut Worker,
        moves: &mut [RootMove],
        goal: Goal,
    ) -> Result<(), Aborted> {
        let depth = match goal {
            Goal::Depth(depth) => depth,
            Goal::End(_) => moves[0].child.empties() + 1,
        };
        let can_afford_more = self.cost * u64::from(tunables::watch_ratio()) < worker.total_nodes();
        let reach = if can_afford_more { self.plies + 2 } else { self.plies };
        let turns_known = self.plies.div_ceil(2);
        self.plies = depth.min(reach.max(QUICK_PLIES));
        for turns in turns_known..self.plies.div_ceil(2) {
            let before = worker.total_nodes();
            mark_wins(kernel, worker, moves, turns)?;
            self.cost = worker.total_nodes() - before;
        }
        Ok(())
    }

    /// A pass uses up no depth, so the search may prove a long win before a quicker one is in sight.
    pub fn shorten_win<K: Kernel>(
        &mut self,
        kernel: K,
        worker: &mut Worker,
        moves: &mut [RootMove],
    ) -> Result<(), Aborted> {
        if moves[0].value == MAX_VALUE && self.plies < QUICK_PLIES {
            self.seek_wins(kernel, worker, moves, Goal::Depth(QUICK_PLIES))?;
        }
        Ok(())
    }

    /// Checks the `top` moves, and sends those that lose every disc to the back. Whether any did.
    /// Only favourites are checked, since each costs as much as the look for a win.
    pub fn demote_losses<K: Kernel>(
        &mut self,
        kernel: K,
        worker: &mut Worker,
        moves: &mut [RootMove],
        top: usize,
    ) -> Result<bool, Aborted> {
        let before = worker.total_nodes();
        let found = demote_losses(kernel, worker, moves, top, self.plies / 2)?;
        self.cost = self.cost.max(worker.total_nodes() - before);
        Ok(found)
    }

    /// Puts first a move that is not quickly wiped out, even if the search has been stopped.
    pub fn secure_first<K: Kernel>(&self, kernel: K, worker: &mut Worker, moves: &mut [RootMove]) {
        let turns = QUICK_TURNS.min(self.plies / 2);
        while matches!(demote_losses(kernel, worker, moves, 1, turns), Ok(true)) {}
    }
}

dispatch!(
    fn mark_wins<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        moves: &mut [RootMove],
        turns: u32,
    ) -> Result<(), Aborted> {
        for index in 0..moves.len() {
            if moves[index].wipe_out.is_none()
                && is_doomed(kernel, worker, moves[index].child, turns)?
            {
                moves[index].prove(WipeOut::Win(turns));
                moves[..=index].sort_by_key(|other| (-other.value, other.wipe_out.is_none()));
            }
        }
        Ok(())
    }
);

fn demote_losses<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    moves: &mut [RootMove],
    top: usize,
    turns: u32,
) -> Result<bool, Aborted> {
    let mut found = false;
    for index in (0..top.min(moves.len())).rev() {
        let root_move = &mut moves[index];
        if root_move.wipe_out.is_some() || root_move.safe_turns >= turns {
            continue;
        }
        if attack(kernel, worker, root_move.child, turns)?.is_some() {
            root_move.prove(WipeOut::Loss(turns));
            moves[index..].sort_by_key(|root_move| -root_move.value);
            found = true;
        } else {
            root_move.safe_turns = turns;
        }
    }
    Ok(found)
}
