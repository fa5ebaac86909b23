//! Losses by player and phase.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Add;

use itertools::Itertools;
use outflank_engine::Color;

use super::{Losses, Phase, Review, ReviewedGame};

/// One player's losses, in one game or many.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Total {
    /// The games counted.
    pub games: u64,
    /// In the order of [`Phase::ALL`].
    pub phases: [Losses; 3],
}

impl Total {
    /// What `side` lost in one game.
    pub fn of(review: &Review, side: Color) -> Self {
        Self { games: 1, phases: Phase::ALL.map(|phase| review.losses(side, Some(phase))) }
    }

    /// The losses of all phases together.
    pub fn whole(&self) -> Losses {
        self.phases.into_iter().sum()
    }
}

impl Add for Total {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let phases = std::array::from_fn(|phase| self.phases[phase] + other.phases[phase]);
        Self { games: self.games + other.games, phases }
    }
}

/// Every player's total.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    players: BTreeMap<String, Total>,
    games: u64,
}

impl Totals {
    /// Counts the [sides](ReviewedGame::sides) of `game`, unless its review was stopped.
    pub fn add(&mut self, game: &ReviewedGame) {
        if !game.review.is_finished() {
            return;
        }
        self.games += 1;
        for &side in &game.sides {
            let total = self.players.entry(game.player(side)).or_default();
            *total = *total + Total::of(&game.review, side);
        }
    }

    /// The games counted.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Each player's name and total: those with the most games first, then by name.
    pub fn rows(&self) -> Vec<(String, Total)> {
        self.players.clone().into_iter().sorted_by_key(|(_, total)| Reverse(total.games)).collect()
    }
}
