//! The ladder of selective solves that leads up to an exact one.

use crate::ScoreKind;
use crate::score::percent_chance;

/// For each selective rung, ProbCut's margin in hundredths of a standard deviation, and its customary
/// percentage: the share of a normal distribution that lies within the margin. Most rungs take
/// about twice the time of the one before.
const SELECTIVE: [(i32, u8); 15] = [
    (55, 42),
    (70, 52),
    (85, 60),
    (100, 68),
    (115, 75),
    (132, 81),
    (150, 87),
    (175, 92),
    (200, 95),
    (230, 98),
    (260, 99),
    (300, 99),
    (345, 99),
    (400, 99),
    (470, 99),
];

/// The log-odds that a score is right are linear in [`chance_terms`]. `outflank-train chance` fits these.
const CHANCE: [f64; 6] = [-0.864, 0.824, 0.183, 0.951, 0.551, -0.806];
/// The chance has been checked between these: against proofs up to 30, and then against long searches.
const LEAST_EMPTIES: u32 = 13;
const MOST_EMPTIES: u32 = 36;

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

    /// The kind of score that this gives for a board with so many `empties`.
    pub fn kind(self, empties: u32) -> ScoreKind {
        let Some(&(_, confidence)) = SELECTIVE.get(self.0 as usize) else {
            return ScoreKind::Exact;
        };
        ScoreKind::Selective { confidence, chance: self.chance(empties) }
    }

    /// The customary percentage of the last rung that is no surer than `chance`, or else of the first.
    pub fn confidence_for(chance: u8, empties: u32) -> u8 {
        let rung = Self::selective().take_while(|rung| rung.chance(empties) <= chance).last();
        SELECTIVE[rung.map_or(0, |rung| rung.0 as usize)].1
    }

    fn chance(self, empties: u32) -> u8 {
        percent_chance(chance_terms(self.0, empties), CHANCE)
    }
}

/// The customary percentage of the selective rung with this `number`.
#[cfg(feature = "tuning")]
pub fn rung_confidence(number: usize) -> Option<u8> {
    SELECTIVE.get(number).map(|&(_, confidence)| confidence)
}

/// What the chance that a selective score is right depends on, for the rung with this `number`.
pub fn chance_terms(number: u32, empties: u32) -> [f64; 6] {
    let sigmas = f64::from(SELECTIVE[number as usize].0) / 100.0;
    // Errors add up over the plies that may prune. This is 0 at 24 empties.
    let plies = |empties: u32| (f64::from(empties.max(LEAST_EMPTIES) - 9) / 15.0).ln();
    // The bold rungs do worst near 20 empties. Their rise from there is trusted only as far as it is checked.
    let checked = plies(empties.min(MOST_EMPTIES));
    [1.0, sigmas, sigmas * sigmas, checked, checked * checked, sigmas * plies(empties)]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A search keeps its old answer where the new one is less sure.
    #[test]
    fn no_rung_is_less_sure_than_the_one_before() {
        for empties in 1..=64 {
            assert!(Rung::selective().map(|rung| rung.chance(empties)).is_sorted(), "{empties}");
        }
    }
}
