//! The results of a match, as data, as text and as JSON.

mod json;
mod text;

use std::collections::BTreeMap;
use std::time::Duration;

use derive_more::{Add, Display, Sum};

use crate::{Estimate, Pairs, Reason, Sprt, Verdict, ratings};

/// The results of a match so far. It displays as tables for people.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// Games finished.
    pub games: usize,
    /// Games in the match, or in its shard.
    pub scheduled: usize,
    /// Whether all are finished, or the sequential test has decided.
    pub complete: bool,
    /// The engines, in the order of the settings.
    pub standings: Vec<Standing>,
    /// The sequential test of the first engine, if there is one.
    pub sprt: Option<SprtStatus>,
}

/// One engine's results against all of its opponents.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    /// The engine's name.
    pub name: String,
    /// Its games.
    pub totals: Totals,
    /// Its games against each of [`Report::standings`]: a row of the crosstable.
    pub against: Vec<Totals>,
    /// Its complete pairs, which give its [Elo](Pairs::elo).
    pub pairs: Pairs,
    /// Those pairs by opponent, as in [`against`](Self::against).
    pub pairs_against: Vec<Pairs>,
    /// Its mean disc margin per game, over complete pairs. A forfeit is 64 discs.
    pub discs: Estimate,
    /// The games that it forfeited.
    pub forfeits: BTreeMap<Reason, usize>,
    /// Its mean thinking time in the games that were played out.
    pub time_per_game: Duration,
    /// That time as a share of its clock, increments included. `None` if it had no clock.
    pub clock_used: Option<f64>,
}

/// Games won, drawn and lost. It displays as `+wins =draws -losses`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Add, Display, Sum)]
#[display("+{wins} ={draws} -{losses}")]
pub struct Totals {
    /// Games won.
    pub wins: usize,
    /// Games drawn.
    pub draws: usize,
    /// Games lost.
    pub losses: usize,
}

impl Totals {
    /// Games in all.
    pub const fn games(self) -> usize {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1. With no games it is a half.
    pub fn score(self) -> f64 {
        match self.games() {
            0 => 0.5,
            games => (2 * self.wins + self.draws) as f64 / (2 * games) as f64,
        }
    }
}

/// Where a sequential test stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SprtStatus {
    /// The test.
    pub test: Sprt,
    /// The pairs that it has used: all up to its verdict or the first unfinished one.
    pub pairs: Pairs,
    /// The evidence in them for H1 over H0.
    pub log_likelihood_ratio: f64,
    /// `None` while the test is undecided.
    pub verdict: Option<Verdict>,
}

impl Report {
    /// Each engine's [rating](ratings), once there are pairs enough to compare them all.
    pub fn ratings(&self) -> Option<Vec<Estimate>> {
        ratings(&self.standings.iter().map(|row| row.pairs_against.clone()).collect::<Vec<_>>())
    }

    /// Indexes of the standings, best first. Two engines keep their order: the first is on trial.
    fn ranking(&self) -> Vec<usize> {
        let mut ranking: Vec<usize> = (0..self.standings.len()).collect();
        if ranking.len() > 2 {
            let score = |index: usize| self.standings[index].totals.score();
            ranking.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
        }
        ranking
    }
}
