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
//! | [`deep`] | the [`sizer`], and at the top a [`contest`] | the shared table | threads, selective pruning |
//! | [`sorted`] | the learned [`ranker`] | the thread's cache | works on all [`children`] at once |
//! | [`last`] | parity | | no move generation from four empties |

mod cache;
mod children;
mod contest;
mod deep;
mod last;
mod last_flips;
mod order;
mod outline;
mod ranker;
mod regions;
mod rung;
mod shortlist;
mod sizer;
mod sorted;
mod stability;

pub(crate) use cache::Cache;
pub(crate) use deep::solve;
#[cfg(feature = "tuning")]
pub(crate) use order::order_moves;
#[cfg(feature = "tuning")]
pub use ranker::{ORDER_WEIGHTS, TERMS, order_terms, replies_of};
pub(crate) use rung::Rung;
#[cfg(feature = "tuning")]
pub use rung::{chance_terms, rung_confidence};
#[cfg(feature = "tuning")]
pub use sizer::{Attempt, PROOF_GROWTH, SIZER_INPUTS, SIZER_UNITS, attempt};

use crate::score::Discs;

/// Below every score.
const NO_SCORE: Discs = Discs(-65);
