//! Matches between Othello engines: a referee, paired statistics, resume and shards.
//!
//! [`Settings`] fix a numbered list of games. A [`Match`] plays those that its folder does not hold
//! yet, and [`merge`] joins the folders of shards. Either gives a [`Report`].
//!
//! ```no_run
//! use outflank_arena::{Entrant, Match, Protocol, Settings};
//! use outflank_engine::Stop;
//! use outflank_protocol::Log;
//!
//! let entrants = [("deep", 8), ("shallow", 4)].map(|(name, depth)| {
//!     let mut entrant = Entrant::new(name, Protocol::NBoard, "outflank");
//!     entrant.depth = Some(depth);
//!     entrant
//! });
//! let mut event = Match::new(Settings::new(entrants.into()), Some("results".as_ref()), Log::default())?;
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

mod builds;
mod driver;
mod entrant;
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
mod stats;
mod tally;
mod worker;

pub use driver::Fault;
pub use entrant::{Entrant, Protocol};
pub use error::Error;
pub use folder::files_in;
pub use merge::{Merge, merge};
pub use openings::Openings;
pub use report::{Report, SprtStatus, Standing, Totals};
pub use result::Reason;
pub use runner::{Match, Progress};
pub use schedule::Format;
pub use settings::{Conflict, Settings};
pub use stats::{Estimate, Pairs, Sprt, Verdict, ratings};
