//! Running a search: its limits, threads, iterations and reports. The tree searches themselves
//! are in [`midgame`](crate::midgame), [`solve`](crate::solve) and [`best_first`](crate::best_first).

mod analysis;
mod budget;
mod control;
mod deepening;
mod engine;
mod limits;
mod move_list;
mod node;
mod options;
mod plan;
mod pool;
mod root;
mod rounds;
mod split;
mod stages;
#[cfg(feature = "tuning")]
mod turns;
mod variation;
mod watch;
mod weakness;
mod window;
mod worker;

pub use analysis::{Analysis, Event, Line, ScoreKind, SolveProgress};
pub(crate) use budget::Budget;
pub(crate) use control::{Aborted, Control};
pub use engine::Engine;
pub use limits::Limits;
pub(crate) use move_list::{Candidate, MoveList};
pub(crate) use node::{Best, Goal, Node};
pub use options::{EngineError, Options, cores};
pub(crate) use worker::{Shared, Worker};
