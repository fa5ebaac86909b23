//! The ladder of selective solves that leads up to an exact one.

use crate::ScoreKind;

/// For each selective rung, ProbCut's margin in hundredths of a standard deviation, and the share
/// of a normal distribution that lies within it.
const SELECTIVE: [(i32, u8); 4] = [(100, 68), (150, 87), (200, 95), (260, 99)];

/// How much a search to the end of the game may prune.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rung(u32);

impl Rung {
    pub const EXACT: Self = Self(SELECTIVE.len() as u32);

    /// The selective rungs, boldest first.
    pub fn selective() -> impl Iterator<Item = Self> {
        (0..Self::EXACT.0).map(Self)
    }

    /// The boldest rung whose confidence is at least `percent`.
    pub fn with_confidence(percent: u8) -> Self {
        Self(SELECTIVE.partition_point(|&(_, confidence)| confidence < percent) as u32)
    }

    #[inline(always)]
    pub fn number(self) -> u32 {
        self.0
    }

    /// ProbCut's margin in hundredths of a standard deviation, unless nothing may be pruned.
    #[inline(always)]
    pub fn sigmas(self) -> Option<i32> {
        SELECTIVE.get(self.0 as usize).map(|&(sigmas, _)| sigmas)
    }

    pub fn kind(self) -> ScoreKind {
        SELECTIVE
            .get(self.0 as usize)
            .map_or(ScoreKind::Exact, |&(_, confidence)| ScoreKind::Selective { confidence })
    }
}
