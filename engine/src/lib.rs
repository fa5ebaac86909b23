//! Othello rules, evaluation, search, exact solver and clock. Nothing here does I/O.
//!
//! ```
//! use outflank_engine::{Engine, Game, Limits, Options};
//!
//! let mut game = Game::new();
//! game.play("f5".parse()?)?;
//!
//! let mut engine = Engine::new(Options::new().threads(1).hash_mb(16))?;
//! let analysis = engine.search(game.position().board(), &Limits::new().depth(6));
//! let reply = analysis.best_move().expect("the game is not over");
//! game.play(reply)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod batch;
mod best_first;
mod clock;
mod eval;
mod indexer;
mod memory;
mod midgame;
mod perft;
mod random;
mod rules;
mod score;
mod search;
mod simd;
mod solve;
mod stop;
mod sync;
mod table;
mod tunables;
#[cfg(feature = "tuning")]
pub mod tuning;
pub mod variant;
mod wipe_out;

pub use clock::{Clock, TimeControl};
pub use perft::perft;
pub use random::Random;
pub use rules::{
    Board, Color, Game, IllegalMove, Move, ParseMoveError, ParsePositionError, Position, Square,
    SquareSet, Squares, Symmetry,
};
pub use score::Score;
pub use search::{
    Analysis, Engine, EngineError, Event, Limits, Line, Options, ScoreKind, SolveProgress, cores,
};
pub use simd::InstructionSet;
pub use stop::Stop;
