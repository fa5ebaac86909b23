//! The moves of a node that are worth sizing up: the ranker's favourites, and more until one looks safe.

use super::ranker::Ranker;
use super::sizer::Attempt;
use crate::midgame::search;
use crate::score::{DISC, Discs, MAX_VALUE};
use crate::search::{Aborted, Candidate, MoveList, Worker};
use crate::simd::Kernel;
use crate::{Board, SquareSet, tunables};

/// A look-ahead need not tell apart moves that are this far below the bar.
const LOOKAHEAD_RANGE: i32 = 12 * DISC;

/// A move that has been sized up.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    /// At the sizer's cost.
    pub candidate: Candidate,
    pub child: Board,
    /// How far its value seems to be above the bar.
    pub lead: i32,
}

/// The `moves`, at the ranker's costs.
#[inline(always)]
pub(super) fn rank<K: Kernel>(
    kernel: K,
    board: Board,
    bar: Discs,
    moves: u64,
    list: &mut MoveList,
) {
    let ranker = Ranker::new(board, bar);
    for square in SquareSet(moves) {
        let replies = kernel.moves(kernel.play(board, square));
        list.push(Candidate::new(square, ranker.cost(square, replies)));
    }
}

pub(super) struct Shortlist {
    board: Board,
    bar: Discs,
    /// The most that the ranker may charge for a favourite.
    limit: i32,
    best_lead: i32,
    /// The plies of the search that values each move.
    lookahead: u32,
}

impl Shortlist {
    /// The favourites are those within `gap` of the cheapest of the `ranked` moves.
    #[inline(always)]
    pub fn new(board: Board, bar: Discs, ranked: &MoveList, gap: i32, lookahead: u32) -> Self {
        let limit = ranked.peek().map_or(0, |first| first.cost() + gap);
        Self { board, bar, limit, best_lead: i32::MIN, lookahead }
    }

    /// Takes the next move from `ranked` and sizes it up, unless that would be a waste of time.
    #[inline(always)]
    pub fn next<K: Kernel>(
        &mut self,
        kernel: K,
        worker: &mut Worker,
        ranked: &mut MoveList,
    ) -> Result<Option<Prospect>, Aborted> {
        let Some(next) = ranked.peek() else { return Ok(None) };
        if next.cost() > self.limit && self.best_lead > tunables::safe_lead() {
            return Ok(None);
        }
        ranked.next();

        let (child, bar) = (kernel.play(self.board, next.square()), self.bar);
        let attempt =
            Attempt { child, moves: kernel.both_moves(child), bar, ranker_cost: next.cost() };
        let (mut defender, readings) = attempt.evaluate(kernel, worker.network);
        worker.keep_estimate(child, defender);
        if self.lookahead > 0 {
            let beta = (LOOKAHEAD_RANGE - bar.value()).min(MAX_VALUE);
            defender.value = search(kernel, worker, child, -MAX_VALUE, beta, self.lookahead)?;
        }
        let lead = -defender.value - bar.value();
        self.best_lead = self.best_lead.max(lead);
        let candidate = Candidate::new(next.square(), attempt.cost(defender, readings));
        Ok(Some(Prospect { candidate, child, lead }))
    }
}
