//! The mistakes of the lowest levels.

use super::{Analysis, ScoreKind};
use crate::Random;
use crate::score::DISC;

/// A random handicap on the scores of the root moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Noise {
    /// The most that is added to a move's score.
    pub discs: f64,
    pub seed: u64,
}

impl Noise {
    /// Ranks the lines for the board with this `hash` as a weaker player might, and keeps the
    /// first `top`. Their scores stay honest, and proofs are not spoilt.
    pub fn choose<M>(self, mut analysis: Analysis<M>, hash: u64, top: usize) -> Analysis<M> {
        if analysis.kind == ScoreKind::Midgame {
            let mut random = Random::new(self.seed ^ hash);
            analysis.lines.sort_by_cached_key(|line| {
                -((line.score.discs() + self.discs * random.fraction()) * f64::from(DISC)) as i32
            });
            analysis.score = analysis.lines[0].score;
        }
        analysis.lines.truncate(top);
        analysis
    }
}
