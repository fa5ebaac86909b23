//! A whole search: runs its iterations, or a best-first search, while the limits allow.

use std::sync::Arc;

use super::budget::Budget;
use super::control::Control;
use super::node::Goal;
use super::plan::{first_thorough, is_best_first, is_lead_in, plan};
use super::root::{Iteration, RootMove};
use super::variation::variation;
use super::watch::Watch;
use super::window::Window;
use super::worker::Worker;
use super::{Analysis, Event, Limits, Line, ScoreKind};
use crate::eval::evaluate_alone;
use crate::score::MAX_VALUE;
use crate::simd::Kernel;
use crate::{Board, Color, Move, Position, Score, SquareSet};

/// Under a clock, a forced move is searched only this deep, for the sake of its score.
const FORCED_MOVE_DEPTH: u32 = 6;

pub(super) fn analyse<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    limits: &Limits,
    observer: &mut dyn FnMut(Event),
) -> Analysis {
    let moves = board.moves();
    if limits.clock.is_some()
        && moves.len() <= 1
        && limits.depth.is_none_or(|depth| depth > FORCED_MOVE_DEPTH)
    {
        return analyse(kernel, worker, board, &limits.clone().depth(FORCED_MOVE_DEPTH), observer);
    }
    if !moves.is_empty() {
        let allowed = Some(moves & !limits.excluded).filter(|allowed| !allowed.is_empty());
        return deepen(kernel, worker, board, allowed.unwrap_or(moves), limits, observer);
    }
    if board.is_over() {
        return Analysis::finished(board.final_score());
    }
    let (window, excluded) = (-limits.window, SquareSet::default());
    let limits = Limits { top: 1, weakness: None, window, excluded, ..limits.clone() };
    let mut observer = |event: Event| observer(event.before_pass());
    analyse(kernel, worker, board.swapped(), &limits, &mut observer).before_pass()
}

fn deepen<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    allowed: SquareSet,
    limits: &Limits,
    observer: &mut dyn FnMut(Event),
) -> Analysis {
    let threads = worker.shared.pool.threads();
    let budget = limits.clock.map(|clock| Budget::new(clock, board.empties(), threads));
    let time = limits.time.into_iter().chain(budget.map(|budget| budget.limit)).min();
    let share = limits.time.into_iter().chain(budget.map(|budget| budget.share)).min();
    let plan = plan(board.empties(), limits);
    let mut control = Control::new(time, limits.nodes, limits.stop.clone());
    control.first_thorough = first_thorough(&plan, board.empties());
    worker.control = Arc::new(control);
    worker.shared.table.start_search();

    // The first ply cannot be aborted, so there is always a move to play.
    let moves = first_ply(kernel, worker, board, allowed);
    let top = if limits.weakness.is_some() { usize::MAX } else { limits.top };
    let latest = summarise(kernel, worker, &moves, top, Goal::Depth(1), limits);
    observer(Event::Iteration(latest.clone()));

    let watch = Watch::default();
    let mut search = Search { worker, observer, board, limits, budget, top, moves, watch, latest };
    let (lead_in, rest) = plan.split_at(plan.partition_point(is_lead_in));
    if !is_best_first(board.empties(), limits, share, threads) {
        search.iterate(kernel, &plan);
    } else if search.iterate(kernel, lead_in) && search.grow(kernel) {
        search.iterate(kernel, rest);
    }

    let mut latest = search.latest;
    if let Some(weakness) = limits.weakness {
        let position = Position::from_board(board, Color::Black);
        latest = weakness.choose(latest, position.into(), limits.top);
    }
    worker.report();
    Analysis { nodes: worker.control.nodes(), elapsed: worker.control.elapsed(), ..latest }
}

pub(super) struct Search<'a> {
    pub worker: &'a mut Worker,
    observer: &'a mut dyn FnMut(Event),
    pub board: Board,
    limits: &'a Limits,
    pub budget: Option<Budget>,
    pub top: usize,
    pub moves: Vec<RootMove>,
    pub watch: Watch,
    /// The best answer so far.
    pub latest: Analysis,
}

impl Search<'_> {
    /// Runs an iteration to each of the `goals`. Says whether the search may go on after that.
    fn iterate<K: Kernel>(&mut self, kernel: K, goals: &[Goal]) -> bool {
        let (mut unsettled, mut favourite_nodes) = (0.0, 0);
        for &goal in goals {
            let Analysis { kind, nodes, elapsed, .. } = self.latest;
            let rivalry = 1.0 - favourite_nodes as f64 / nodes as f64;
            if self.is_decided()
                || self.budget.is_some_and(|it| !it.allows_more(elapsed, unsettled, rivalry))
            {
                return false;
            }
            let (board, window) = (self.board, window(goal, self.limits));
            let Self { worker, observer, moves, watch, .. } = self;
            let mut iteration =
                Iteration { worker, observer, board, goal, window, favourite_nodes: 0 };
            let finished = iteration.run(kernel, watch, moves, self.top);
            favourite_nodes += iteration.favourite_nodes;
            // After a best-first search, the first iterations serve only to fill the table.
            let is_news = sureness(goal.kind(board.empties())) >= sureness(kind)
                || is_wipe_out(moves[0].value);
            if finished.is_err() {
                if is_news {
                    self.cut_short(kernel);
                }
                return false;
            }
            if is_news {
                let changed = self.latest.best_move() != Some(moves[0].square.into());
                unsettled = if changed { 1.0 } else { unsettled / 2.0 };
                self.conclude(kernel, goal);
                self.report();
            }
        }
        true
    }

    /// Whether every move that is wanted is known to end in a wipe-out.
    pub fn is_decided(&self) -> bool {
        self.moves.iter().take(self.top).all(|root_move| is_wipe_out(root_move.value))
    }

    /// Makes the moves as they stand the answer, as those of an iteration to `goal`.
    pub fn conclude<K: Kernel>(&mut self, kernel: K, goal: Goal) {
        self.latest = summarise(kernel, self.worker, &self.moves, self.top, goal, self.limits);
    }

    pub fn report(&mut self) {
        (self.observer)(Event::Iteration(self.latest.clone()));
    }

    /// After a step that was aborted, plays a move that it has found to be better.
    pub fn cut_short<K: Kernel>(&mut self, kernel: K) {
        self.watch.secure_first(kernel, self.worker, &mut self.moves);
        let (first, latest) = (self.moves[0], &mut self.latest);
        if self.top == 1 && latest.best_move() != Some(first.square.into()) {
            latest.score = Score::from_value(first.value);
            latest.lines = vec![Line::new(first.square.into(), latest.score, latest.kind)];
        }
    }
}

/// How far a kind of score can be trusted, in percent.
fn sureness(kind: ScoreKind) -> u8 {
    match kind {
        ScoreKind::Midgame | ScoreKind::Book => 0,
        ScoreKind::Selective { chance, .. } => chance,
        ScoreKind::WinLossDraw | ScoreKind::Exact => 100,
    }
}

/// The values that an iteration must tell apart.
fn window(goal: Goal, limits: &Limits) -> Window {
    match goal {
        Goal::Depth(depth) if limits.depth == Some(depth) => limits.window,
        // True values order the moves for the iterations that follow.
        Goal::Depth(_) => Window::FULL,
        Goal::End(_) if limits.win_loss_draw => Window::OUTCOME,
        Goal::End(_) => limits.window.for_solving(),
    }
}

/// No estimate and no pruning gives the extreme value, so at any depth it is a proof.
pub(super) fn is_wipe_out(value: i32) -> bool {
    value.abs() == MAX_VALUE
}

/// The moves with their static values, best first.
fn first_ply<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    board: Board,
    allowed: SquareSet,
) -> Vec<RootMove> {
    let mut moves = Vec::with_capacity(allowed.len());
    for square in allowed {
        let child = board.after(square, board.flips(square).0);
        worker.nodes += 1;
        moves.push(RootMove::new(
            square,
            child,
            -evaluate_alone(kernel, worker.network, child).value,
        ));
    }
    moves.sort_by_key(|root_move| -root_move.value);
    moves
}

fn summarise<K: Kernel>(
    kernel: K,
    worker: &mut Worker,
    moves: &[RootMove],
    top: usize,
    goal: Goal,
    limits: &Limits,
) -> Analysis {
    let (empties, window) = (moves[0].child.empties() + 1, window(goal, limits));
    let kind = match goal.kind(empties) {
        ScoreKind::Exact if limits.win_loss_draw => ScoreKind::WinLossDraw,
        kind => kind,
    };
    let is_proved = |value| kind == ScoreKind::Exact && window.settles(value);
    let line = |root_move: &RootMove| Line {
        first: Move::Place(root_move.square),
        score: Score::from_value(root_move.value),
        kind: if is_wipe_out(root_move.value) { ScoreKind::Exact } else { kind },
        pv: variation(kernel, worker, root_move, goal, is_proved(root_move.value)),
    };
    let lines: Vec<Line> = moves.iter().take(top).map(line).collect();
    let kind = lines[0].kind;
    let depth = match goal {
        Goal::Depth(depth) if kind != ScoreKind::Exact => depth,
        _ => empties,
    };
    worker.report();
    let (nodes, elapsed) = (worker.control.nodes(), worker.control.elapsed());
    Analysis { score: Score::from_value(moves[0].value), kind, lines, depth, nodes, elapsed }
}
