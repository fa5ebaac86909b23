//! The mistakes of the lowest levels, which are those that people make: they like to turn many
//! discs, and do not see the quiet moves.

use super::{Analysis, Line, ScoreKind};
use crate::Random;
use crate::variant::{self, Looks};

/// What draws one level to a move. The weights are in discs.
#[derive(Clone, Copy, Debug)]
struct Taste {
    /// The weight of the search's score.
    insight: f64,
    /// For each disc turned.
    greed: f64,
    /// For a corner, beyond what the search says of it.
    corner: f64,
    /// The most that chance adds, so that games differ.
    whim: f64,
    /// The chance that a quiet move is not seen at all.
    blindness: f64,
}

/// From level 0. `cargo run --release -p outflank-study --example levels` measures them.
const TASTES: [Taste; 6] = [
    Taste { insight: 0.0, greed: 3.0, corner: 6.0, whim: 4.0, blindness: 0.9 },
    Taste { insight: 0.25, greed: 3.0, corner: 12.0, whim: 4.0, blindness: 0.75 },
    Taste { insight: 0.55, greed: 3.0, corner: 8.0, whim: 4.0, blindness: 0.6 },
    Taste { insight: 1.0, greed: 3.0, corner: 6.0, whim: 4.0, blindness: 0.5 },
    Taste { insight: 1.0, greed: 2.0, corner: 4.0, whim: 3.0, blindness: 0.35 },
    Taste { insight: 1.0, greed: 1.2, corner: 2.0, whim: 2.5, blindness: 0.15 },
];

/// How a low level ranks the root moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weakness {
    taste: Taste,
    seed: u64,
}

impl Weakness {
    /// `None` at a level that plays the best move that it finds.
    pub fn of_level(level: u32, seed: u64) -> Option<Self> {
        TASTES.get(level as usize).map(|&taste| Self { taste, seed })
    }

    /// Ranks the lines of `position` by their appeal, and keeps the first `top`. Their scores stay
    /// honest, and proofs are not spoilt.
    pub fn choose<M: Copy + Into<variant::Move>>(
        self,
        mut analysis: Analysis<M>,
        position: variant::Position,
        top: usize,
    ) -> Analysis<M> {
        if analysis.kind == ScoreKind::Midgame {
            let mut random = Random::new(self.seed ^ position.hash_code());
            analysis.lines.sort_by_key(|line| line.first.into());
            analysis.lines.sort_by_cached_key(|line| {
                let looks = position.looks(line.first.into());
                let is_unseen = random.fraction() < self.taste.blindness && looks.is_quiet;
                (is_unseen, -(1000.0 * self.appeal(line, looks, random.fraction())) as i32)
            });
            analysis.score = analysis.lines[0].score;
        }
        analysis.lines.truncate(top);
        analysis
    }

    fn appeal<M>(self, line: &Line<M>, looks: Looks, luck: f64) -> f64 {
        let Taste { insight, greed, corner, whim, .. } = self.taste;
        insight * line.score.discs()
            + greed * f64::from(looks.flips)
            + corner * f64::from(looks.is_corner)
            + whim * luck
    }
}
