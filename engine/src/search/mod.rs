//! The search: a plain alpha-beta on mobility, behind the engine's public interface.

mod analysis;
mod limits;
mod options;

use std::time::{Duration, Instant};

pub use analysis::{Analysis, Event, Line, ScoreKind, SolveProgress};
pub use limits::{Limits, Stop};
pub use options::{EngineError, Options};

use crate::{Board, Move, Score};

/// A searcher with its threads and its transposition table, which stays warm between searches.
pub struct Engine(());

impl Engine {
    /// Starts the threads and reserves the table. Memory is touched only as it is used.
    pub fn new(options: Options) -> Result<Self, EngineError> {
        if !(1..=options::MAX_THREADS).contains(&options.threads) {
            return Err(EngineError::ThreadCount(options.threads));
        }
        if !(1..=options::MAX_HASH_MB).contains(&options.hash_mb) {
            return Err(EngineError::HashSize(options.hash_mb));
        }
        Ok(Self(()))
    }

    /// Forgets everything, so that the next search runs as on a new engine.
    pub fn clear(&mut self) {}

    /// The static estimate of `board`, with no search.
    pub fn evaluate(&self, board: Board) -> Score {
        Score::from_discs(mobility(board))
    }

    /// Searches `board`. However soon it is stopped, the result has a legal move if there is one.
    pub fn search(&mut self, board: Board, limits: &Limits) -> Analysis {
        self.search_with(board, limits, &mut |_| {})
    }

    /// Like [`search`](Self::search), calling `observer` on this thread as the search goes.
    pub fn search_with(
        &mut self,
        board: Board,
        limits: &Limits,
        observer: &mut dyn FnMut(Event),
    ) -> Analysis {
        let start = Instant::now();
        let share = limits.clock.map(|clock| clock.available() / (board.empties() / 2 + 4));
        let time = limits.time.into_iter().chain(share).min().unwrap_or(Duration::MAX);
        let score = Score::from_discs(board.final_score());
        let mut result = Analysis {
            score,
            kind: ScoreKind::Exact,
            lines: vec![],
            depth: 0,
            nodes: 0,
            elapsed: Duration::ZERO,
        };
        let mut moves: Vec<Move> =
            (board.moves() & !limits.excluded).into_iter().map(Move::Place).collect();
        moves.extend(board.must_pass().then_some(Move::Pass));
        let last =
            limits.depth.filter(|depth| 2 * depth < board.empties()).unwrap_or(board.empties());
        let mut nodes = 0;
        for depth in 1..=last {
            let mut stopped = || {
                nodes += 1;
                depth > 1
                    && (start.elapsed() > time
                        || limits.nodes.is_some_and(|most| nodes > most)
                        || limits.stop.as_ref().is_some_and(Stop::is_raised))
            };
            let kind = if depth == board.empties() { ScoreKind::Exact } else { ScoreKind::Midgame };
            let lines = moves.iter().map(|&turn| {
                let plies = depth - u32::from(turn != Move::Pass);
                let score = -alpha_beta(board.play(turn)?, plies, -64, 64, &mut stopped)?;
                Some(Line::new(turn, Score::from_discs(score), kind))
            });
            let Some(mut lines) = lines.collect::<Option<Vec<_>>>() else { break };
            lines.sort_by_key(|line| -line.score);
            lines.truncate(limits.top);
            let Some(analysis) = Analysis::from_lines(lines, depth) else { break };
            result = Analysis { nodes, elapsed: start.elapsed(), ..analysis };
            observer(Event::Iteration(result.clone()));
        }
        result
    }
}

fn mobility(board: Board) -> i32 {
    board.moves().len() as i32 - board.swapped().moves().len() as i32
}

fn alpha_beta(
    board: Board,
    depth: u32,
    mut alpha: i32,
    beta: i32,
    stopped: &mut dyn FnMut() -> bool,
) -> Option<i32> {
    if stopped() {
        return None;
    } else if board.is_over() {
        return Some(board.final_score());
    } else if depth == 0 {
        return Some(mobility(board));
    } else if board.must_pass() {
        return Some(-alpha_beta(board.swapped(), depth, -beta, -alpha, stopped)?);
    }
    let mut children: Vec<Board> =
        board.moves().into_iter().filter_map(|square| board.play(square.into())).collect();
    children.sort_by_cached_key(|child| child.moves().len());
    for child in children {
        alpha = alpha.max(-alpha_beta(child, depth - 1, -beta, -alpha, stopped)?);
        if alpha >= beta {
            break;
        }
    }
    Some(alpha)
}
