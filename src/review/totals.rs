//! Losses by player and phase.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use outflank_engine::Color;
use outflank_study::{Losses, Phase, Review};

/// One player's losses, in one game or many.
#[derive(Clone, Copy, Default)]
pub struct Total {
    pub games: u64,
    /// In the order of [`Phase::ALL`].
    pub phases: [Losses; 3],
}

impl Total {
    pub fn of(review: &Review, side: Color) -> Self {
        Self { games: 1, phases: Phase::ALL.map(|phase| review.losses(side, Some(phase))) }
    }

    pub fn whole(&self) -> Losses {
        self.phases.into_iter().sum()
    }

    /// The discs lost in an average game in each phase and then in all, as a table shows them.
    pub fn cells(&self) -> [String; 4] {
        let [opening, midgame, endgame] = self.phases;
        [opening, midgame, endgame, self.whole()].map(|losses| match losses.moves {
            0 => "-".to_string(),
            _ => format!("{:.2}", losses.discs / self.games as f64),
        })
    }

    /// The share of moves that lost nothing.
    pub fn best_share(&self) -> String {
        let Losses { best, moves, .. } = self.whole();
        (100 * best).checked_div(moves).map_or("-".to_string(), |share| format!("{share}%"))
    }
}

/// Every player's total.
#[derive(Default)]
pub struct Totals(BTreeMap<String, Total>);

impl Totals {
    pub fn add(&mut self, player: String, more: Total) {
        let total = self.0.entry(player).or_default();
        total.games += more.games;
        total.phases = std::array::from_fn(|phase| total.phases[phase] + more.phases[phase]);
    }

    /// Those with the most games first, then by name.
    pub fn rows(&self) -> Vec<(String, Total)> {
        self.0.clone().into_iter().sorted_by_key(|(_, total)| Reverse(total.games)).collect()
    }
}
