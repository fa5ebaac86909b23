//! What training and tuning need of the engine's insides. None of it is stable.
//!
//! With this feature, every new engine reads `OUTFLANK_TUNE` (`name=value,...`) and
//! `OUTFLANK_WEIGHTS` (a file), so that a match can set two variants of one binary against each
//! other.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use once_cell::sync::Lazy;

pub use crate::best_first::{Finding, peak_terms};
use crate::best_first::{Root, Roots};
pub use crate::eval::{
    ENDING_EMPTIES, Estimate, FEATURES, HEADS, Network, OUTPUT_SHIFT, PATTERNS, PHASES,
    REGION_SHAPES, Weights, feature_rows, first_stored_rows, head_number, phase_number,
    stored_rows, write_head,
};
pub use crate::memory::{Pages, prefetch};
use crate::midgame::search;
pub use crate::midgame::{
    ERROR_TERMS, FORMS, LANES, POLICY_ROWS, cost_places, error_scale, error_terms, policy_rows,
};
use crate::score::{Discs, MAX_VALUE};
use crate::search::{Goal, MoveList, Node};
use crate::simd::with_kernel;
pub use crate::simd::{HIDDEN, Head, UNIT_SHIFT, WIDTH, activation, pooled_place};
pub use crate::solve::{
    Attempt, ORDER_WEIGHTS, PROOF_GROWTH, SIZER_INPUTS, SIZER_UNITS, TERMS, attempt, chance_terms,
    order_terms, replies_of, rung_confidence,
};
use crate::solve::{Rung, order_moves, solve};
pub use crate::tunables::tunable;
use crate::{Board, Engine, EngineError, Options, Square};

/// A disc, in the units of a search value.
pub const DISC: i32 = crate::score::DISC;

static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

/// Makes every later search keep time by `now`, such as its thread's processor time.
pub fn use_clock(now: fn() -> Duration) {
    CLOCK.get_or_init(|| now);
}

/// A moment on the clock that searches keep time by.
pub(crate) struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        static START: Lazy<web_time::Instant> = Lazy::new(web_time::Instant::now);
        Self(CLOCK.get().map_or_else(|| START.elapsed(), |now| now()))
    }

    pub fn elapsed(&self) -> Duration {
        Self::now().0.saturating_sub(self.0)
    }
}

/// An engine that evaluates with `network`.
pub fn engine_with(options: Options, network: &'static Network) -> Result<Engine, EngineError> {
    Engine::with_network(options, network)
}

/// The static value of `board` and its doubt.
pub fn estimate(engine: &Engine, board: Board) -> Estimate {
    engine.estimate(board)
}

/// The values of `board` as probes see them: the forecast, then each depth up to `deepest`.
pub fn depth_values(engine: &mut Engine, board: Board, deepest: u32) -> Vec<i32> {
    // A search leaves its limits behind.
    engine.clear();
    let worker = &mut engine.worker;
    let mut value = |depth| {
        with_kernel!(engine.instructions, kernel => match depth {
            0 => worker.forecast(kernel, board).value,
            _ => search(kernel, worker, board, -MAX_VALUE, MAX_VALUE, depth).expect("there is no limit"),
        })
    };
    (0..=deepest).map(&mut value).collect()
}

/// What a best-first search of `board` has found after each of these `sizes`.
pub fn findings(engine: &mut Engine, board: Board, sizes: &[u64]) -> Vec<Finding> {
    let guess = depth_values(engine, board, 6)[6];
    let (mut roots, worker) = (Roots::new(&engine.worker, board), &mut engine.worker);
    let grow = |(&size, &before): (&u64, &u64)| {
        with_kernel!(engine.instructions, kernel => {
            let grow = |worker: &mut _, root: &Root| root.grow(kernel, worker, size - before);
            roots.search(kernel, worker, board.moves(), guess, grow).expect("there is no limit")
        })
    };
    sizes.iter().zip([0].iter().chain(sizes)).map(grow).collect()
}

/// The time, counted in nodes, that the searches of `engine` would have taken with a core for each
/// thread. `None` unless it has more threads than cores: only then does an idle one sleep at once.
pub fn ideal_time(engine: &Engine) -> Option<f64> {
    engine.worker.shared.pool.turns().map(|turns| turns.time())
}

/// The moves of `board` in the order in which a proof that it is above the odd `bar` tries them.
pub fn proof_order(engine: &mut Engine, board: Board, bar: i32) -> Vec<Square> {
    let node = Node { board, alpha: Discs(bar).value(), goal: Goal::End(Rung::EXACT) };
    let (worker, moves, mut list) = (&mut engine.worker, board.moves().0, MoveList::new());
    if moves != 0 {
        with_kernel!(engine.instructions, kernel => order_moves(kernel, worker, &node, moves, &mut list))
        .expect("there is no limit");
    }
    list.map(|candidate| candidate.square()).collect()
}

/// Whether the final score of `board` is above the odd `bar`, and the nodes that it took to prove.
pub fn prove(engine: &mut Engine, board: Board, bar: i32) -> (bool, u64) {
    let (worker, bar) = (&mut engine.worker, Discs(bar));
    let before = worker.total_nodes();
    let bound =
        with_kernel!(engine.instructions, kernel => solve(kernel, worker, board, bar, Rung::EXACT));
    (bound.expect("there is no limit") > bar, worker.total_nodes() - before)
}

/// The weights file that ships in the binary.
pub fn embedded_weights() -> &'static [u8] {
    crate::eval::EMBEDDED_WEIGHTS
}

/// Applies the variables and returns the network to use. A mistake in them panics, because an
/// experiment that silently ran on the defaults would be worse.
pub fn apply_environment() -> &'static Network {
    static NETWORK: OnceLock<&Network> = OnceLock::new();
    NETWORK.get_or_init(|| {
        for setting in std::env::var("OUTFLANK_TUNE").unwrap_or_default().split_terminator(',') {
            let parsed = setting
                .split_once('=')
                .and_then(|(name, value)| Some((tunable(name)?, value.parse().ok()?)));
            let (tunable, value) =
                parsed.unwrap_or_else(|| panic!("OUTFLANK_TUNE: cannot set {setting:?}"));
            tunable.store(value, Relaxed);
        }
        let Ok(path) = std::env::var("OUTFLANK_WEIGHTS") else { return Network::embedded() };
        let bytes = std::fs::read(&path).unwrap_or_default();
        let weights = Weights::from_bytes(&bytes)
            .unwrap_or_else(|| panic!("OUTFLANK_WEIGHTS: {path} is not a weights file"));
        Box::leak(Box::new(Network::new(&weights)))
    })
}
