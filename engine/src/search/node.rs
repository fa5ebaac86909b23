//! The move loop of a null-window node, which the midgame search and the solver share.

use super::control::Aborted;
use super::move_list::{Candidate, MoveList};
use super::split::search_in_parallel;
use super::worker::Worker;
use crate::score::{Discs, MAX_VALUE};
use crate::simd::Kernel;
use crate::solve::Rung;
use crate::table::{Effort, Stored};
use crate::{Board, ScoreKind, Square, midgame, solve, tunables};

/// How far to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Depth(u32),
    End(Rung),
}

impl Goal {
    #[inline(always)]
    pub fn effort(self) -> Effort {
        match self {
            Self::Depth(depth) => Effort::of_depth(depth),
            Self::End(rung) => Effort::of_rung(rung),
        }
    }

    /// The kind of score that this gives for a board with so many `empties`.
    pub fn kind(self, empties: u32) -> ScoreKind {
        match self {
            Self::Depth(_) => ScoreKind::Midgame,
            Self::End(rung) => rung.kind(empties),
        }
    }
}

/// The question whether the value of `board` exceeds `alpha`. It holds all that a thread needs to
/// search one of the moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub board: Board,
    pub alpha: i32,
    pub goal: Goal,
}

/// The best move so far and its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Best {
    pub value: i32,
    pub square: Square,
}

impl Best {
    pub const NONE: Self = Self { value: -2 * MAX_VALUE, square: Square::from_low_bits(0) };

    /// One integer that sorts in the same order.
    pub(super) fn packed(self) -> i32 {
        self.value << 6 | self.square.index() as i32
    }

    pub(super) fn unpacked(bits: i32) -> Self {
        Self { value: bits >> 6, square: Square::from_low_bits(bits as u32) }
    }
}

impl Node {
    /// A fail-soft bound on the value of one move.
    #[inline(always)]
    pub fn search_move<K: Kernel>(
        &self,
        kernel: K,
        worker: &mut Worker,
        candidate: Candidate,
    ) -> Result<Best, Aborted> {
        let square = candidate.square();
        let child = kernel.play(self.board, square);
        let value = match self.goal {
            Goal::Depth(depth) => midgame::scout_move(
                kernel,
                worker,
                child,
                self.alpha,
                depth,
                candidate.reduction(),
            )?,
            Goal::End(rung) => {
                -solve::solve(kernel, worker, child, -Discs::from_value(self.alpha), rung)?.value()
            }
        };
        Ok(Best { value, square })
    }

    /// Searches `moves` until one cuts, and returns the best of them and `best`.
    ///
    /// Once the first `hopeful` moves have failed to cut, the rest probably will too, so they can be
    /// searched at once: the Young Brothers Wait Concept (Feldmann, Monien, Mysliwietz and Vornberger, 1989).
    #[inline(always)]
    pub fn search_moves<K: Kernel>(
        &self,
        kernel: K,
        worker: &mut Worker,
        moves: &mut MoveList,
        mut hopeful: u32,
        mut best: Best,
    ) -> Result<Best, Aborted> {
        let may_split = self.may_split(worker);
        while best.value <= self.alpha {
            if may_split && hopeful == 0 && moves.len() > 1 {
                return search_in_parallel(kernel, worker, self, moves, best);
            }
            let Some(candidate) = moves.next() else { break };
            best = best.max(self.search_move(kernel, worker, candidate)?);
            hopeful = hopeful.saturating_sub(1);
        }
        Ok(best)
    }

    /// Searches the next of `moves`, or all of them at once if threads can share them, for a caller
    /// that goes on after a cut. The others then stay in the list, with their work in the table.
    #[inline(always)]
    pub fn search_next<K: Kernel>(
        &self,
        kernel: K,
        worker: &mut Worker,
        moves: &mut MoveList,
    ) -> Result<Best, Aborted> {
        if self.may_split(worker) && moves.len() > 1 {
            let best = search_in_parallel(kernel, worker, self, &mut moves.clone(), Best::NONE)?;
            moves.retain(|other| best.value > self.alpha && other.square() != best.square);
            return Ok(best);
        }
        let Some(candidate) = moves.next() else { return Ok(Best::NONE) };
        self.search_move(kernel, worker, candidate)
    }

    /// Records the answer in the shared table.
    #[inline(always)]
    pub fn store(&self, worker: &mut Worker, best: Best) {
        let entry =
            Stored::new(self.goal.effort(), self.alpha, self.alpha + 1, best.value, best.square);
        worker.store(self.board, entry);
    }

    /// Whether there are other threads, and the moves are worth offering to them.
    #[inline(always)]
    pub fn may_split(&self, worker: &Worker) -> bool {
        worker.shared.pool.has_helpers() && self.size() > 0
    }

    /// By how many plies the node is large enough to share, or 0 if it is not.
    #[inline(always)]
    pub(super) fn size(&self) -> u32 {
        let (plies, least) = match self.goal {
            Goal::Depth(depth) => (depth, tunables::split_depth()),
            Goal::End(_) => (self.board.empties(), tunables::split_empties()),
        };
        (plies + 1).saturating_sub(least)
    }
}
