//! The endgame solver.
//!
//! Final scores are even, so every search here asks one question: is the score above an odd `bar`?
//! The answer is fail-soft: a lower bound if it is above the bar, an upper bound if below. For the
//! opponent the bar is simply negated. The root finds a score by asking twice or more.
//!
//! The fewer the empty squares, the less a node can afford, so there are tiers:
//!
//! | Tier | Orders moves by | Remembers in | Also |
//! |---|---|---|---|
//! | [`deep`] | evaluation or search, and replies | the shared table | threads, selective pruning |
//! | [`sorted`] | replies | the thread's cache | |
//! | [`last`] | parity | | unrolled from four empties |

mod cache;
mod deep;
mod last;
mod last_flips;
mod order;
mod rung;
mod sorted;
mod stability;

pub(crate) use cache::Cache;
pub(crate) use deep::solve;
pub(crate) use rung::Rung;

/// Below every score.
const NO_SCORE: i32 = -65;
