//! One iteration at the root: finds the best few moves and their values.

use super::control::Aborted;
use super::move_list::{Candidate, MoveList};
use super::node::{Best, Goal, Node};
use super::watch::{Watch, WipeOut};
use super::window::Window;
use super::worker::Worker;
use super::{Event, SolveProgress};
use crate::score::{DISC, MAX_VALUE};
use crate::simd::{Kernel, dispatch};
use crate::solve::Rung;
use crate::{Board, Score, Square, midgame, tunables};

/// Smaller solves are over before anybody could read about their progress.
const REPORTED_EMPTIES: u32 = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct RootMove {
    pub square: Square,
    pub child: Board,
    /// The value if this iteration has settled it, and otherwise the latest estimate.
    pub value: i32,
    /// What this iteration has shown so far.
    lower: i32,
    upper: i32,
    pub wipe_out: Option<WipeOut>,
    /// The opponent cannot force a wipe-out within this many turns.
    pub safe_turns: u32,
}

impl RootMove {
    pub fn new(square: Square, child: Board, value: i32) -> Self {
        let (lower, upper) = (-MAX_VALUE, MAX_VALUE);
        Self { square, child, value, lower, upper, wipe_out: None, safe_turns: 0 }
    }

    pub fn prove(&mut self, wipe_out: WipeOut) {
        (self.wipe_out, self.value) = (Some(wipe_out), wipe_out.value());
    }

    /// Forgets the last iteration's bounds.
    fn reopen(&mut self, window: Window) {
        self.value =
            self.wipe_out.map_or(self.value, WipeOut::value).clamp(window.low, window.high);
        (self.lower, self.upper) = match self.wipe_out {
            Some(_) => (self.value, self.value),
            None => (window.low, window.high),
        };
    }

    fn learn(&mut self, bound: i32, is_lower: bool) {
        // Pruned searches can contradict each other. Keeping the earlier bound ends the argument.
        let bound = bound.clamp(self.lower, self.upper);
        *(if is_lower { &mut self.lower } else { &mut self.upper }) = bound;
        self.value = self.value.clamp(self.lower, self.upper);
    }
}

pub(super) struct Iteration<'a> {
    pub worker: &'a mut Worker,
    pub observer: &'a mut dyn FnMut(Event),
    pub board: Board,
    pub goal: Goal,
    pub window: Window,
    /// The nodes spent on whichever move was first at the time.
    pub favourite_nodes: u64,
}

impl Iteration<'_> {
    /// Puts the best `top` moves first, in order and with their values. If it is aborted and `top`
    /// is 1, the first move is still the best known.
    pub fn run<K: Kernel>(
        &mut self,
        kernel: K,
        watch: &mut Watch,
        moves: &mut [RootMove],
        top: usize,
    ) -> Result<(), Aborted> {
        watch.seek_wins(kernel, self.worker, moves, self.goal)?;
        loop {
            self.rank(kernel, moves, top)?;
            if !watch.demote_losses(kernel, self.worker, moves, top)? {
                return watch.shorten_win(kernel, self.worker, moves);
            }
        }
    }

    fn rank<K: Kernel>(
        &mut self,
        kernel: K,
        moves: &mut [RootMove],
        top: usize,
    ) -> Result<(), Aborted> {
        moves.iter_mut().for_each(|root_move| root_move.reopen(self.window));
        let last = top.min(moves.len()) - 1;
        for favourite in moves[..last].chunks_mut(1) {
            self.find_best(kernel, favourite)?;
        }
        // The best of the rest may displace a favourite, which must then face the rest itself.
        loop {
            self.find_best(kernel, &mut moves[last..])?;
            let challenger = moves[last].square;
            moves[..=last].sort_by_key(|root_move| -root_move.value);
            if moves[last].square == challenger {
                moves[last + 1..].sort_by_key(|root_move| -root_move.value);
                return Ok(());
            }
        }
    }

    /// Puts the best of `moves` first, with its value settled.
    fn find_best<K: Kernel>(&mut self, kernel: K, moves: &mut [RootMove]) -> Result<(), Aborted> {
        match self.goal {
            Goal::Depth(depth) => find_best_at_depth(kernel, self, moves, depth),
            Goal::End(rung) => find_best_at_end(kernel, self, moves, rung),
        }
    }

    fn report(&mut self, moves: &[RootMove], moves_done: usize) {
        if moves[0].child.empties() < REPORTED_EMPTIES {
            return;
        }
        self.worker.report();
        let (lower, upper) = bounds(moves);
        (self.observer)(Event::Solving(SolveProgress {
            kind: self.goal.kind(self.board.empties()),
            lower: Score::from_value(if lower > self.window.low { lower } else { -MAX_VALUE }),
            upper: Score::from_value(if upper < self.window.high { upper } else { MAX_VALUE }),
            moves_done,
            moves_total: moves.len(),
            nodes: self.worker.control.nodes(),
            elapsed: self.worker.control.elapsed(),
        }));
    }
}

/// Bounds on the value of the best of `moves`.
fn bounds(moves: &[RootMove]) -> (i32, i32) {
    moves.iter().fold((-MAX_VALUE, -MAX_VALUE), |(lower, upper), next| {
        (lower.max(next.lower), upper.max(next.upper))
    })
}

dispatch!(
    /// Principal variation search: a move gets a value only if it beats the best so far.
    fn find_best_at_depth<K: Kernel>(
        kernel: K,
        iteration: &mut Iteration<'_>,
        moves: &mut [RootMove],
        depth: u32,
    ) -> Result<(), Aborted> {
        let Iteration { worker, board, goal, .. } = iteration;
        let before = worker.total_nodes();
        settle(kernel, worker, &mut moves[0], -MAX_VALUE, depth)?;
        iteration.favourite_nodes += worker.total_nodes() - before;
        loop {
            let node = Node { board: *board, alpha: moves[0].value, goal: *goal };
            let together = node.may_split(worker);
            let Some((place, _)) = find_passing(kernel, worker, &node, moves, together)? else {
                return Ok(());
            };
            // If time ends before its value is known, it is the best bet.
            moves[place].value = moves[place].value.max(node.alpha + 1);
            moves[..=place].rotate_right(1);
            settle(kernel, worker, &mut moves[0], node.alpha, depth)?;
            if moves[0].value <= node.alpha {
                moves[..=place].rotate_left(1);
            }
        }
    }
);

/// Settles a move's value, or shows that it is at most `floor`.
#[inline(always)]
fn settle<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    root_move: &mut RootMove,
    floor: i32,
    depth: u32,
) -> Result<(), Aborted> {
    let (alpha, beta) = (root_move.lower.max(floor), root_move.upper);
    if alpha < beta {
        let value = -midgame::search(kernel, worker, root_move.child, -beta, -alpha, depth - 1)?;
        if value > alpha {
            root_move.learn(value, true);
        }
        if value < beta {
            root_move.learn(value, false);
        }
    }
    Ok(())
}

dispatch!(
    /// MTD(f) (Plaat and others, 1996): moves a bar from the first guess until the bounds meet.
    /// With a right guess, that is one test just below it and one just above.
    fn find_best_at_end<K: Kernel>(
        kernel: K,
        iteration: &mut Iteration<'_>,
        moves: &mut [RootMove],
        rung: Rung,
    ) -> Result<(), Aborted> {
        let mut guess = (moves[0].value + DISC).div_euclid(2 * DISC) * 2 * DISC;
        loop {
            let (lower, upper) = bounds(moves);
            if lower >= upper {
                let best = moves.iter().position(|root_move| root_move.lower == lower);
                moves[..=best.unwrap_or(0)].rotate_right(1);
                return Ok(());
            }
            guess = guess.clamp(lower, upper);
            let bar = if guess == lower { guess + DISC } else { guess - DISC };
            let node = Node { board: iteration.board, alpha: bar, goal: Goal::End(rung) };
            let passed = test_bar(kernel, iteration, &node, moves)?;
            if let Some((place, lower)) = passed {
                moves[place].learn(lower, true);
                moves[..=place].rotate_right(1);
            }
        }
    }
);

/// One test of MTD(f). The first move goes alone, so that its nodes can be told from its rivals'.
#[inline(always)]
fn test_bar<K: Kernel>(
    kernel: K,
    iteration: &mut Iteration<'_>,
    node: &Node,
    moves: &mut [RootMove],
) -> Result<Option<(usize, i32)>, Aborted> {
    let is_large = node.goal == Goal::End(Rung::EXACT)
        && node.board.empties() >= tunables::serial_root_empties();
    let together = node.may_split(iteration.worker) && !is_large;
    for done in 0..moves.len() {
        if moves[done].upper < node.alpha {
            continue;
        }
        iteration.report(moves, done);
        let end = if together && done > 0 { moves.len() } else { done + 1 };
        let before = iteration.worker.total_nodes();
        let passed = find_passing(kernel, iteration.worker, node, &mut moves[..end], together)?;
        if done == 0 {
            iteration.favourite_nodes += iteration.worker.total_nodes() - before;
        }
        if passed.is_some() {
            return Ok(passed);
        }
    }
    Ok(None)
}

/// Tests the `moves` that may still pass the bar of `node`, one by one or all `together`, until one
/// does. Gives its place, and a lower bound on its value.
#[inline(always)]
fn find_passing<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    node: &Node,
    moves: &mut [RootMove],
    together: bool,
) -> Result<Option<(usize, i32)>, Aborted> {
    let open: Vec<usize> =
        (0..moves.len()).filter(|&place| moves[place].upper > node.alpha).collect();
    for places in open.chunks(if together { moves.len() } else { 1 }) {
        let mut list = MoveList::new();
        for &place in places {
            list.push(Candidate::new(moves[place].square, place as i32));
        }
        let best = node.search_moves(kernel, worker, &mut list, 0, Best::NONE)?;
        if best.value > node.alpha {
            return Ok(moves.iter().position(|it| it.square == best.square).zip(Some(best.value)));
        }
        places.iter().for_each(|&place| moves[place].learn(best.value, false));
    }
    Ok(None)
}
