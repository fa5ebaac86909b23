//! Scouting a player: what they open with, where they keep losing discs, and how to punish it.
//!
//! ```
//! use outflank_study::player::records::{Record, find::Query, transcript};
//! use outflank_study::player::{Engine, Options, Stop};
//! use outflank_study::scout::{Effort, Gathering};
//!
//! let mut gathering = Gathering::new(Query::new().player("ada", None));
//! for moves in ["f5f6e6f4g7", "d3c3c4e3b2"] {
//!     let mut record = Record::new(transcript::parse(moves)?);
//!     record.black.name = "Ada Byron".into();
//!     gathering.offer(record);
//! }
//! let mut engine = Engine::new(Options::new().threads(1).hash_mb(16))?;
//! let report = gathering.finish()?.scout(Effort::with_depth(6), &mut |_, tasks| {
//!     tasks.into_iter().for_each(|task| task.run(&mut engine, &Stop::new()));
//! });
//! assert_eq!((report.habits[0].turn, report.habits[0].games), ("g7".parse()?, 2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod career;
mod habits;
mod openings;
mod phases;
mod repertoire;
mod tree;
mod wording;

pub use career::{Career, Gathering};
pub use habits::Habit;
pub use openings::Openings;
use outflank_engine::Color;
use outflank_records::find::Results;
pub use phases::PhaseLoss;
pub use tree::Branch;

use crate::Runner;

/// How much searching goes into a report.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The plies to which each habit is confirmed.
    pub depth: u32,
    /// The most habits to give.
    pub habits: usize,
    /// How many of the player's latest games are reviewed, and how many of the base's.
    pub reviews: usize,
}

impl Effort {
    /// The default, with another depth.
    pub fn with_depth(depth: u32) -> Self {
        Self { depth, ..Self::default() }
    }
}

impl Default for Effort {
    fn default() -> Self {
        Self { depth: 20, habits: 20, reviews: career::SAMPLE_GAMES }
    }
}

/// What there is to know of a player. It displays as text.
#[derive(Clone, Debug)]
pub struct Report {
    /// The whole name.
    pub player: String,
    /// The years of the first and the last game that has a date.
    pub years: Option<(u32, u32)>,
    /// How the games ended, as Black and as White.
    pub results: [Results; 2],
    /// The usual openings, as Black and as White.
    pub trees: [Vec<Branch>; 2],
    /// The repeated mistakes, costliest first.
    pub habits: Vec<Habit>,
    /// The discs lost in each phase that some game reached.
    pub phases: Vec<PhaseLoss>,
}

impl Career {
    /// Studies the games. If `runner` leaves tasks undone, the report lacks what they would find.
    pub fn scout(&self, effort: Effort, runner: &mut Runner) -> Report {
        Report {
            player: self.player.clone(),
            years: self.years(),
            results: Color::ALL.map(|side| self.results(side)),
            trees: Color::ALL.map(|side| tree::branches(self.openings_as(side).collect())),
            habits: habits::find(self, effort, runner),
            phases: phases::compare(self, effort, runner),
        }
    }
}
