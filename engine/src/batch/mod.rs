//! Many searches, spread over the cores and answered in the order in which they were asked.
//!
//! [`run`] takes a stream of tasks, and gives each one thread or all of them. Under it is
//! [`side_by_side`], for a caller that has its own engines.
//!
//! ```
//! use outflank_engine::batch::side_by_side;
//! use outflank_engine::{Board, Engine, EngineError, Limits, Options, Stop};
//!
//! let mut engines = Options::new().threads(2).hash_mb(2).engine_per_thread()?;
//! let search = |engine: &mut Engine, depth| engine.search(Board::START, &Limits::new().depth(depth));
//! let mut depths = Vec::new();
//! side_by_side(&mut engines, [5, 1, 3], &Stop::new(), search, |analysis| {
//!     depths.push(analysis.depth);
//!     Ok::<(), EngineError>(())
//! })?;
//! assert_eq!(depths, [5, 1, 3]);
//! # Ok::<(), EngineError>(())
//! ```

mod in_order;
mod queue;
mod schedule;
mod shard;

pub use in_order::side_by_side;
pub use queue::Queue;
pub use schedule::{Work, run};
pub use shard::{Shard, ShardError};
