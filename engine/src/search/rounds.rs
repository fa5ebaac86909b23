//! The rounds of a best-first search. Each grows the tree by a part of its size, on every thread.
//! One that has reached a new depth is reported as an iteration.

use super::control::Aborted;
use super::deepening::{Search, is_wipe_out};
use super::node::Goal;
use super::split::grow_in_parallel;
use super::watch::QUICK_PLIES;
use crate::best_first::{Finding, Roots};
use crate::simd::Kernel;
use crate::{SquareSet, tunables};

/// The fewest boards that a round looks at.
const FIRST_ROUND: u64 = 1000;
/// From this size a search that has doubled is reported even at the same depth.
const QUIET_SIZE: u64 = 1_000_000;

impl Search<'_> {
    /// Searches best first. Says whether the scores are settled, and the search should go on to prove them.
    pub(super) fn grow<K: Kernel>(&mut self, kernel: K) -> bool {
        let (mut roots, empties) = (Roots::new(self.worker, self.board), self.board.empties());
        let (mut size, mut reported_size, mut depth) = (0, 0, self.latest.depth.min(QUICK_PLIES));
        while !self.is_decided() {
            let more = FIRST_ROUND.max(size * tunables::round_percent() / 100);
            size += more;
            let Ok(findings) = self.round(kernel, &mut roots, more) else {
                self.cut_short(kernel);
                return false;
            };

            // A line's length comes and goes, but people expect a depth to rise ply by ply.
            let is_settled = findings.iter().all(|finding| finding.is_settled(empties));
            let shortest = findings.iter().map(|finding| finding.depth).min().unwrap_or(depth);
            let last_depth = depth;
            depth = if is_settled { empties } else { shortest.clamp(depth, depth + 1) };
            self.adopt(kernel, &findings, depth);
            // One settled score in twenty is wrong. A clock has no better use, so it gives that an easy move's time.
            let is_done = findings.iter().all(|finding| finding.is_exhausted)
                || (is_settled && self.budget.is_none());
            if depth > last_depth || is_done || size > QUIET_SIZE.max(2 * reported_size) {
                self.report();
                reported_size = size;
            }

            if is_done {
                return self.budget.is_none();
            }
            let elapsed = self.latest.elapsed;
            let rivalry = if is_settled { 0.0 } else { findings[0].rivalry() };
            if self.worker.still_wanted().is_err()
                || self.budget.is_some_and(|budget| !budget.allows_round(elapsed, rivalry))
            {
                break;
            }
            self.worker.shared.tree.make_room(size == more);
        }
        false
    }

    /// Finds the best move, then the best of the rest, and so on for as many as are wanted. Each gets
    /// `size` more boards, or what the limits leave. A move that ends in a wipe-out has no finding.
    fn round<K: Kernel>(
        &mut self,
        kernel: K,
        roots: &mut Roots,
        size: u64,
    ) -> Result<Vec<Finding>, Aborted> {
        let Self { worker, board, moves, watch, .. } = self;
        let top = self.top.min(moves.len());
        watch.seek_wins(kernel, worker, moves, Goal::Depth(board.empties()))?;
        loop {
            let mut findings = Vec::new();
            for rank in 0..top {
                let rest = &mut moves[rank..];
                if is_wipe_out(rest[0].value) {
                    continue;
                }
                let open = rest.iter().filter(|root_move| !is_wipe_out(root_move.value));
                let allowed: SquareSet = open.map(|root_move| root_move.square).collect();
                let finding =
                    roots.search(kernel, worker, allowed, rest[0].value, |worker, root| {
                        grow_in_parallel(kernel, worker, root, size)
                    })?;

                // The values of the others may be beyond the bars. Those to come have better ones.
                let known = if rank + 1 < top { 1 } else { finding.values.len() };
                for (place, &(turn, value)) in finding.values[..known].iter().enumerate() {
                    let found = rest.iter().position(|it| turn == it.square.into());
                    rest[place..=found.expect("the root has these moves")].rotate_right(1);
                    rest[place].value = value;
                }
                findings.push(finding);
            }
            moves[..top].sort_by_key(|root_move| -root_move.value);
            if !watch.demote_losses(kernel, worker, moves, top)? {
                return Ok(findings);
            }
        }
    }

    /// Makes the moves as they stand the answer, with the lines and chances of their `findings`.
    fn adopt<K: Kernel>(&mut self, kernel: K, findings: &[Finding], depth: u32) {
        self.conclude(kernel, Goal::Depth(depth));
        let (latest, empties) = (&mut self.latest, self.board.empties());
        for line in &mut latest.lines {
            let Some(finding) = findings.iter().find(|it| it.line[0] == line.first) else {
                continue;
            };
            line.pv.clone_from(&finding.line);
            if depth == empties {
                line.kind = finding.kind_at_the_end(empties);
            }
        }
        latest.kind = latest.lines[0].kind;
    }
}
