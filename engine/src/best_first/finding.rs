//! What the tree says of the position and its moves.

use super::node::{Edge, combine};
use super::outlook::{BARS, Bars, Curves, NO_STAKE};
use crate::score::{MAX_VALUE, percent_chance};
use crate::solve::Rung;
use crate::{Move, Score, ScoreKind, tunables};

/// The log-odds that a score is right are linear in [`peak_terms`]. `outflank-train chance` fits these.
const CHANCE: [f64; 3] = [-0.359, 0.106, 0.659];

/// The chance has been checked against proofs up to here. Beyond, long searches contradict the tree's odds more and more.
const FITTED_EMPTIES: u32 = 30;

/// The state of a best-first search.
pub struct Finding {
    /// The moves with their mean values, best first. The first has that of the position.
    pub values: Vec<(Move, i32)>,
    /// The play that is expected, as far as its nodes have been kept.
    pub line: Vec<Move>,
    /// The discs that are placed in that play, to its last leaf.
    pub depth: u32,
    /// The tree's own chance that the final score is the one nearest to the position's value.
    pub peak: f64,
    /// The discs by which the position is worth more than its best move, since another may be better.
    pub regret: f64,
    /// No leaf is left that could change anything.
    pub(crate) is_exhausted: bool,
}

impl Finding {
    /// For a root with these `edges` and `bars`.
    pub(super) fn new(curves: &Curves, bars: Bars, edges: &[Edge]) -> Self {
        let mean = |edge: &Edge| -(-bars).mean(curves.chances(&edge.outlook));
        let mut means: Vec<(&Edge, f64)> = edges.iter().map(|edge| (edge, mean(edge))).collect();
        means.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (best, outlook) = (means[0].0, combine(curves, edges).0);
        let (chances, is_exhausted) =
            (curves.chances(&outlook), outlook.stakes == [NO_STAKE; BARS]);
        let regret = (bars.mean(chances) - means[0].1).max(0.0);
        means[0].1 += regret;

        // The extreme values are kept for proofs.
        let value = |mean| Score::from_f64(mean).value().clamp(1 - MAX_VALUE, MAX_VALUE - 1);
        let values: Vec<_> = means.iter().map(|&(edge, mean)| (edge.turn, value(mean))).collect();
        let mut line = Vec::new();
        let depth = best.follow_line(&mut |turn| line.push(turn));
        Self {
            peak: bars.chance_of(values[0].1, chances),
            values,
            line,
            depth,
            regret,
            is_exhausted,
        }
    }

    /// How much of the doubt about the score is doubt about the move. It is about the share of the
    /// work that goes to the other moves.
    pub(crate) fn rivalry(&self) -> f64 {
        self.regret / (1.0 - self.peak).max(1e-9) / 2.0
    }

    /// Whether only a proof could add anything. The further off the end is, the longer the odds must be.
    pub(crate) fn is_settled(&self, empties: u32) -> bool {
        let doublings = f64::from(empties.saturating_sub(FITTED_EMPTIES));
        let odds = f64::from(tunables::settled_odds()) * doublings.exp2();
        self.is_exhausted || (1.0 - self.peak) * odds < 1.0
    }

    /// The measured chance, in percent, that the score is right. The board has so many `empties`.
    pub fn chance(&self, empties: u32) -> u8 {
        percent_chance(peak_terms(self.peak, empties), CHANCE)
    }

    /// The kind of score that this is once its line has reached the end of the game. Its level of
    /// pruning is that of a rung which is as sure.
    pub(crate) fn kind_at_the_end(&self, empties: u32) -> ScoreKind {
        let chance = self.chance(empties);
        ScoreKind::Selective { confidence: Rung::confidence_for(chance, empties), chance }
    }
}

/// What the chance that a score is right depends on, given the tree's own `peak`. That is nearly true
/// at short odds, and too sure at long ones.
pub fn peak_terms(peak: f64, empties: u32) -> [f64; 3] {
    let peak = peak.clamp(1e-3, 1.0 - 1e-9);
    let trust = (f64::from(FITTED_EMPTIES) / f64::from(empties)).min(1.0).powi(2);
    let log_odds = (peak / (1.0 - peak)).ln() * trust;
    [1.0, log_odds, log_odds.asinh()]
}
