//! Who plays, and under what conditions.

use std::collections::HashSet;
use std::time::Duration;

use outflank_engine::Position;
use outflank_engine::batch::Shard;

use crate::error::require;
use crate::{Entrant, Error, Format, Openings, Protocol, Sprt};

pub(crate) const MAX_ENTRANTS: usize = 256;
pub(crate) const MAX_PAIRS: usize = 10_000_000;
const MAX_CONCURRENCY: usize = 1024;

/// A match. A folder remembers all of this but the last three fields.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// Two or more engines.
    pub entrants: Vec<Entrant>,
    /// Who meets whom.
    pub format: Format,
    /// How many openings each two opponents play, once with each colour.
    pub pairs: usize,
    /// Where the openings come from.
    pub openings: Openings,
    /// Fixes the order of the openings.
    pub seed: u64,
    /// Ends a match of two engines as soon as this test of the first one decides.
    pub sprt: Option<Sprt>,
    /// Starts the engines afresh for each game.
    pub restart: bool,
    /// How long an untimed engine may think before it counts as hung.
    pub timeout: Duration,
    /// How far a move may overrun the clock.
    pub margin: Duration,
    /// The part of the match to play.
    pub shard: Shard,
    /// How many games run at once.
    pub concurrency: usize,
    /// How long an engine may take to start, and to answer what is not a request for a move.
    pub ready_timeout: Duration,
    /// Lets an engine play on although its program has changed since its earlier games.
    pub allow_rebuilt: bool,
}

impl Settings {
    /// A round robin of 100 pairs on generated openings, one game at a time.
    pub fn new(entrants: Vec<Entrant>) -> Self {
        Self {
            entrants,
            format: Format::RoundRobin,
            pairs: 100,
            openings: Openings::Generated(Position::START),
            seed: 0,
            sprt: None,
            restart: false,
            timeout: Duration::from_secs(5 * 60),
            margin: Duration::ZERO,
            shard: Shard::WHOLE,
            concurrency: 1,
            ready_timeout: Duration::from_secs(30),
            allow_rebuilt: false,
        }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        let count = self.entrants.len();
        require(
            (2..=MAX_ENTRANTS).contains(&count),
            format!("a match needs from 2 to {MAX_ENTRANTS} engines, not {count}"),
        )?;
        self.entrants.iter().try_for_each(|entrant| entrant.validate(&self.openings))?;
        self.conflict().map_or(Ok(()), |conflict| Err(Error::settings(conflict)))?;
        let pairs = self.pairs.saturating_mul(self.format.pairings(count).len());
        require(
            (1..=MAX_PAIRS).contains(&pairs),
            format!("a match has from 1 to {MAX_PAIRS} pairs of games in all, not {pairs}"),
        )?;
        require(
            (1..=MAX_CONCURRENCY).contains(&self.concurrency),
            format!("the concurrency must be from 1 to {MAX_CONCURRENCY}"),
        )?;
        require(!self.timeout.is_zero() && !self.ready_timeout.is_zero(), "a timeout cannot be 0")?;
        require(self.sprt.is_none() || count == 2, "a sequential test needs exactly two engines")
    }

    /// The first [`Conflict`] in the settings, for a front end that can say how to avoid it.
    pub fn conflict(&self) -> Option<Conflict> {
        let mut names = HashSet::new();
        let among_engines = self.entrants.iter().find_map(|entrant| match entrant {
            Entrant { name, .. } if !names.insert(name) => Some(Conflict::SameName(name.clone())),
            Entrant { name, protocol: Protocol::Gtp, depth: Some(_), .. } => {
                Some(Conflict::DepthInGtp(name.clone()))
            }
            _ => None,
        });
        let is_tested_shard = self.sprt.is_some() && self.shard != Shard::WHOLE;
        among_engines.or(is_tested_shard.then_some(Conflict::TestedShard))
    }
}

/// Settings that are each in order, but cannot go together. A match refuses them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Conflict {
    /// Two engines have this name.
    #[error("two engines are named {0}")]
    SameName(String),
    /// The engine with this name speaks GTP and has a depth limit.
    #[error("engine {0}: GTP has no depth command")]
    DepthInGtp(String),
    /// A sequential test was asked of one shard.
    #[error("a shard sees too little for a sequential test")]
    TestedShard,
}
