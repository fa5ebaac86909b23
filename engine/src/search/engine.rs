//! The engine: threads, a table and the way in.

use std::sync::Arc;
use std::thread::{Builder, JoinHandle};

use super::deepening::analyse;
use super::options::{MAX_HASH_MB, MAX_THREADS};
use super::pool::Pool;
use super::split::help;
use super::worker::{Shared, Worker};
use super::{Analysis, EngineError, Event, Limits, Options};
use crate::best_first::Tree;
use crate::eval::{Estimate, Network, evaluate_alone, evaluate_many};
use crate::midgame::Margins;
use crate::simd::with_kernel;
use crate::table::Transpositions;
use crate::wipe_out::{QUICK_TURNS, attack};
use crate::{Board, InstructionSet, Score};

/// A waiting thread nests other work on its stack, so leave it plenty.
const STACK_BYTES: usize = 8 << 20;
/// The best-first search gets one part in this many of the memory, and the table the rest.
const TREE_PART: usize = 4;

/// A searcher with its threads and its transposition table, which stays warm between searches.
///
/// ```
/// use outflank_engine::{Board, Engine, Limits, Options, ScoreKind};
///
/// let mut board = Board::START;
/// while board.empties() > 12 {
///     let first = board.moves().into_iter().next();
///     board = board.play(first.map_or(outflank_engine::Move::Pass, Into::into)).unwrap();
/// }
/// let mut engine = Engine::new(Options::new().hash_mb(16)).unwrap();
/// assert_eq!(engine.search(board, &Limits::new()).kind, ScoreKind::Exact);
/// ```
pub struct Engine {
    /// The calling thread's share of the work.
    pub(crate) worker: Worker,
    helpers: Vec<JoinHandle<()>>,
    pub(crate) instructions: InstructionSet,
}

impl Engine {
    /// Starts the threads and reserves the table. Memory is touched only as it is used.
    pub fn new(options: Options) -> Result<Self, EngineError> {
        #[cfg(feature = "tuning")]
        return Self::with_network(options, crate::tuning::apply_environment());
        #[cfg(not(feature = "tuning"))]
        return Self::with_network(options, Network::embedded());
    }

    pub(crate) fn with_network(
        options: Options,
        network: &'static Network,
    ) -> Result<Self, EngineError> {
        let (Options { threads, instructions, .. }, hash_mb) = (options, options.most_hash_mb());
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(EngineError::ThreadCount(threads));
        }
        if !(1..=MAX_HASH_MB).contains(&hash_mb) {
            return Err(EngineError::HashSize(hash_mb));
        }
        let too_much = || EngineError::OutOfMemory(hash_mb);
        let bytes = hash_mb.checked_mul(1 << 20).ok_or_else(too_much)?;
        let tree = Tree::new(bytes / TREE_PART);
        let table = Transpositions::new(bytes - bytes / TREE_PART).ok_or_else(too_much)?;
        let (pool, margins) = (Pool::new(threads), Margins::new());
        let shared = Arc::new(Shared { table, tree, pool, margins });
        let worker = Worker::new(Arc::clone(&shared), network, 0);
        let mut engine = Self { worker, helpers: Vec::new(), instructions };
        for seat in 1..threads {
            let worker = Worker::new(Arc::clone(&shared), network, seat);
            let thread = Builder::new().name(format!("search-{seat}")).stack_size(STACK_BYTES);
            let helper = thread.spawn(move || serve(worker, instructions));
            engine.helpers.push(helper.map_err(EngineError::Spawn)?);
        }
        Ok(engine)
    }

    /// Forgets everything, so that the next search on one thread runs as on a new engine.
    pub fn clear(&mut self) {
        self.worker.shared.table.clear();
        self.worker.shared.tree.clear();
        self.worker = Worker::new(Arc::clone(&self.worker.shared), self.worker.network, 0);
    }

    /// The static estimate of `board`, as at a leaf of a search. It favours the mover by up to a
    /// disc or so, which a search's choice among leaves takes back.
    pub fn evaluate(&self, board: Board) -> Score {
        Score::from_value(self.estimate(board).value)
    }

    /// [`evaluate`](Self::evaluate) for each of `boards`, but faster.
    pub fn evaluate_many(&self, boards: &[Board]) -> Vec<Score> {
        with_kernel!(self.instructions, kernel => evaluate_many(kernel, self.worker.network, boards))
    }

    pub(crate) fn estimate(&self, board: Board) -> Estimate {
        with_kernel!(self.instructions, kernel => evaluate_alone(kernel, self.worker.network, board))
    }

    /// Whether the side to move can take every disc by force within four of its own moves. It takes
    /// microseconds, so a move that did not come from a search can be checked.
    pub fn can_wipe_out(&mut self, board: Board) -> bool {
        let worker = &mut self.worker;
        let found =
            with_kernel!(self.instructions, kernel => attack(kernel, worker, board, QUICK_TURNS));
        // They are no part of the next search.
        worker.nodes = 0;
        matches!(found, Ok(Some(_)))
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
        let worker = &mut self.worker;
        with_kernel!(self.instructions, kernel => analyse(kernel, worker, board, limits, observer))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.worker.shared.pool.shut_down();
        for helper in self.helpers.drain(..) {
            // A helper that panicked has already said so.
            let _ = helper.join();
        }
    }
}

/// The life of a helper thread.
fn serve(mut worker: Worker, instructions: InstructionSet) {
    let shared = Arc::clone(&worker.shared);
    while let Some(task) =
        shared.pool.wait_for_work(worker.seat, None, &|| shared.pool.is_closing())
    {
        with_kernel!(instructions, kernel => help(kernel, &mut worker, task));
    }
}
