//! Matches between Othello engines: a referee, paired statistics, resume and shards.
//!
//! [`Settings`] fix a numbered list of games. A [`Match`] plays those that its folder does not hold
//! yet, and [`merge`] joins the folders of shards. Either gives a [`Report`].
//!
//! ```no_run
//! use outflank_arena::{Entrant, Match, Protocol, Settings};
//! use outflank_engine::Stop;
//!
//! let entrants = [("deep", 8), ("shallow", 4)].map(|(name, depth)| {
//!     let mut entrant = Entrant::new(name, Protocol::NBoard, "outflank");
//!     entrant.depth = Some(depth);
//!     entrant
//! });
//! let mut event = Match::open(Settings::new(entrants.into()), Some("results".as_ref()))?;
//! event.play(&Stop::new(), &mut |_| {})?;
//! println!("{}", event.report());
//! # Ok::<(), outflank_arena::Error>(())
//! ```
//!
//! The statistics also work alone:
//!
//! ```
//! use outflank_arena::{Pairs, Sprt, Verdict};
//!
//! let pairs = Pairs::from_counts([100, 20, 600, 40, 240]);
//! assert!(pairs.elo().low > 0.0);
//! let test = Sprt::new(0.0, 10.0)?;
//! assert_eq!(test.verdict(test.log_likelihood_ratio(pairs)), Some(Verdict::H1));
//! # Ok::<(), outflank_arena::Error>(())
//! ```

mod error;
mod folder;
mod merge;
mod openings;
mod referee;
mod report;
mod result;
mod runner;
mod schedule;
mod settings;
mod station;
mod stats;
mod tally;

pub use error::Error;
pub use merge::merge;
pub use openings::Openings;
pub use outflank_protocol::driver::Protocol;
pub use report::{Report, SprtStatus, Standing, Totals};
pub use result::Reason;
pub use runner::{Match, Progress};
pub use schedule::{Format, Shard};
pub use settings::{Conflict, Entrant, Settings};
pub use stats::{Estimate, Pairs, Sprt, Verdict};
