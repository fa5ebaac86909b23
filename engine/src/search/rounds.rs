//! The rounds of a best-first search. Each grows the tree by a part of its size, on every thread.
//! One that has reached a new depth is reported as an iteration.

use super::control::Aborted;
use super::deepening::{Search, is_wipe_out};
use super::node::Goal;
use super::split::grow_in_parallel;
use super::{Analysis, Event, Line, ScoreKind};
use crate::best_first::{Finding, Root};
use crate::simd::Kernel;
use crate::{Score, SquareSet, tunables};

/// The fewest boards that a round looks at.
const FIRST_ROUND: u64 = 1000;
/// From this size a search that has tripled is reported even at the same depth.
const QUIET_SIZE: u64 = 1_000_000;

impl Search<'_> {
    /// Searches best first. Says whether the score is settled, and the search should go on to prove it.
    pub(super) fn grow<K: Kernel>(&mut self, kernel: K) -> bool {
        let (mut root, mut size, mut reported_size) = (None, 0, 0);
        loop {
            let more = FIRST_ROUND.max(size * tunables::round_percent() / 100);
            size += more;
            let finding = match self.round(kernel, &mut root, more) {
                Ok(Some(finding)) => finding,
                Ok(None) => {
                    self.conclude(kernel, Goal::Depth(self.latest.depth));
                    return false;
                }
                Err(Aborted) => {
                    self.watch.secure_first(kernel, self.worker, &mut self.moves);
                    self.take_first_move();
                    return false;
                }
            };
            let depth = self.latest.depth;
            self.adopt(&finding);
            if self.latest.depth > depth || size > QUIET_SIZE.max(3 * reported_size) {
                (self.observer)(Event::Iteration(self.latest.clone()));
                reported_size = size;
            }
            let elapsed = self.latest.elapsed;
            if self.worker.still_wanted().is_err()
                || self
                    .budget
                    .is_some_and(|budget| !budget.allows_round(elapsed, finding.rivalry()))
            {
                return false;
            }
            if finding.is_settled() {
                return self.budget.is_none();
            }
        }
    }

    /// Looks at `size` more boards, and sorts the moves by what the tree then says, even if it is cut
    /// short. Gives nothing if wipe-outs decide the move.
    fn round<K: Kernel>(
        &mut self,
        kernel: K,
        root: &mut Option<Root>,
        size: u64,
    ) -> Result<Option<Finding>, Aborted> {
        let Self { worker, board, moves, watch, .. } = self;
        watch.seek_wins(kernel, worker, moves, Goal::Depth(board.empties()))?;
        while !is_wipe_out(moves[0].value) {
            let open = moves.iter().filter(|root_move| root_move.wipe_out.is_none());
            let allowed: SquareSet = open.map(|root_move| root_move.square).collect();
            let next = match root.take().filter(|root| !root.has_strayed(&worker.shared.tree)) {
                Some(root) => root.only(allowed),
                None => Root::new(kernel, worker, *board, allowed, moves[0].value)?,
            };
            let root = root.insert(next);
            grow_in_parallel(kernel, worker, root, size);

            let finding = root.finding(&worker.shared.tree);
            for (place, &(turn, value)) in finding.values.iter().enumerate() {
                let found = moves.iter().position(|root_move| turn == root_move.square.into());
                moves.swap(place, found.expect("the tree has the root's moves"));
                moves[place].value = value;
            }
            if !watch.demote_losses(kernel, worker, moves, 1)? {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    /// Makes `finding` the answer.
    fn adopt(&mut self, finding: &Finding) {
        let ((first, value), empties) = (finding.values[0], self.board.empties());
        // The line's length comes and goes, but people expect a depth to rise ply by ply.
        let depth = finding.depth.clamp(self.latest.depth, self.latest.depth + 1);
        let depth = if finding.is_settled() { empties } else { depth };
        let kind =
            if depth < empties { ScoreKind::Midgame } else { finding.kind_at_the_end(empties) };
        let score = Score::from_value(value);
        let lines = vec![Line { first, score, kind, pv: finding.line.clone() }];
        self.worker.report();
        let (nodes, elapsed) = (self.worker.control.nodes(), self.worker.control.elapsed());
        self.latest = Analysis { score, kind, lines, depth, nodes, elapsed };
    }
}
