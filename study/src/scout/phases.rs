//! The discs that a player loses in each part of the game, beside the base's average.

use std::cmp::Ordering;

use itertools::Itertools;
use outflank_engine::Color;
use outflank_records::Record;
use outflank_records::find::NameFilter;

use super::{Career, Effort};
use crate::task::{Runner, run_all};
use crate::{Mean, Phase, ReviewSettings, ReviewedGame};

/// The discs lost in one phase of an average game.
#[derive(Clone, Copy, Debug)]
pub struct PhaseLoss {
    /// The phase.
    pub phase: Phase,
    /// The player's, with recent games counting for more.
    pub player: Mean,
    /// That of the other people in the base, if it has any.
    pub base: Option<Mean>,
}

impl PhaseLoss {
    /// `stronger`, `weaker`, or `average` unless the difference is more than chance.
    pub fn verdict(&self) -> Option<&'static str> {
        Some(match self.player.compare(self.base?) {
            Ordering::Less => "stronger",
            Ordering::Equal => "average",
            Ordering::Greater => "weaker",
        })
    }
}

pub(super) fn compare(career: &Career, effort: Effort, runner: &mut Runner) -> Vec<PhaseLoss> {
    let settings = ReviewSettings::QUICK;
    let game = |record: &Record, sides| ReviewedGame {
        sides,
        ..ReviewedGame::new(0, record.clone(), settings)
    };
    let name = NameFilter::player(&career.player);
    let others = |record: &Record| {
        Color::ALL.into_iter().filter(|&side| !name.matches(&record.side(side).name)).collect()
    };
    let own = career.games.iter().take(effort.reviews);
    let mut own = own.map(|it| (game(&it.record, vec![it.side]), it.weight)).collect_vec();
    let base = career.sample.iter().take(effort.reviews);
    let mut base = base.map(|record| (game(record, others(record)), 1.0)).collect_vec();
    let games = own.iter_mut().interleave(&mut base).map(|(game, _)| game);
    run_all(runner, "Reviewing games", games);

    let loss =
        |phase| Some(PhaseLoss { phase, player: mean(&own, phase)?, base: mean(&base, phase) });
    Phase::ALL.into_iter().filter_map(loss).collect()
}

/// Over the finished reviews that reach `phase`. Each game comes with its weight.
fn mean(games: &[(ReviewedGame, f64)], phase: Phase) -> Option<Mean> {
    let finished = games.iter().filter(|(game, _)| game.review.is_finished());
    Mean::weighted(finished.flat_map(|(game, weight)| {
        let losses = game.sides.iter().map(|&side| game.review.losses(side, Some(phase)));
        losses.filter(|losses| losses.moves > 0).map(|losses| (losses.discs, *weight))
    }))
}
