//! The chances that a move passes each bar, in a form that a node can simply add up.
//!
//! A node fails a bar only if all its moves do. Were they independent, the logarithms of their chances
//! to fail would add. But their errors are alike, so each logarithm is first raised to a power, which
//! gives the best move more of the say (Gumbel's copula). The result is the move's **claim**.

use std::array::from_fn;
use std::ops::Neg;

use crate::score::DISC;
use crate::tunables;

pub(super) const BARS: usize = 8;

/// A stake is a logarithm, with this many steps to a factor of two.
const OCTAVE: i16 = 32;
/// The stake of a score that is proved.
pub(super) const NO_STAKE: i16 = i16::MIN;

pub(super) type Stakes = [i16; BARS];

/// Claims are tabled between these, where a chance is as good as certain.
const LEAST_CLAIM: Claim = Claim::new(1e-18);
const MOST_CLAIM: Claim = Claim::new(128.0);
/// Likewise a leaf's log-odds, in so many steps to the unit.
const MOST_LOG_ODDS: i32 = 24;
const LOG_ODDS_STEPS: i32 = 16;
const EVEN_ODDS: i32 = MOST_LOG_ODDS * LOG_ODDS_STEPS;
/// The log-odds of a normal error's staying within a standard deviation on one side.
const LOG_ODDS_PER_SIGMA: f32 = 1.7;
/// The bits that such steps have after the point, while they are worked out.
const FRACTION: u32 = 12;

/// Odd scores in a row, as one side sees them. The other side has them negated, in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bars {
    /// The even score in their middle.
    pub centre: i8,
    pub rising: bool,
}

impl Bars {
    /// How far from the centre the scores are that they can tell apart.
    pub const REACH: i32 = BARS as i32;

    /// The bars around the possible score nearest to `value`.
    pub fn around(value: i32) -> Self {
        let centre = (value + DISC).div_euclid(2 * DISC) * 2;
        Self { centre: centre.clamp(Self::REACH - 64, 64 - Self::REACH) as i8, rising: true }
    }

    pub fn reversed(self) -> Self {
        Self { rising: !self.rising, ..self }
    }

    #[inline(always)]
    fn values(self) -> [i32; BARS] {
        let sign = if self.rising { 1 } else { -1 };
        from_fn(|bar| (i32::from(self.centre) + sign * (2 * bar as i32 + 1 - Self::REACH)) * DISC)
    }

    /// The mean score, in discs, given the `chances` of being above each bar.
    pub fn mean(self, chances: [f64; BARS]) -> f64 {
        f64::from(i32::from(self.centre) - Self::REACH) + 2.0 * chances.iter().sum::<f64>()
    }

    /// The chance that the final score is the one nearest to `value`, given those same `chances`.
    pub fn chance_of(self, value: i32, chances: [f64; BARS]) -> f64 {
        let (mut reaches, mut exceeds) = (1.0, 0.0);
        for (height, chance) in self.values().into_iter().zip(chances) {
            match height <= value {
                true => reaches = chance.min(reaches),
                false => exceeds = chance.max(exceeds),
            }
        }
        reaches - exceeds
    }
}

impl Neg for Bars {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { centre: -self.centre, rising: !self.rising }
    }
}

/// The upper half of an `f32`. That is precise enough, and few enough bits to index a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Claim(u16);

impl Claim {
    #[inline(always)]
    const fn new(claim: f32) -> Self {
        Self(((claim.to_bits() + 0x8000) >> 16) as u16)
    }

    #[inline(always)]
    fn get(self) -> f32 {
        f32::from_bits(u32::from(self.0) << 16)
    }

    /// About how far apart two claims are, in 128 steps to a factor of two.
    #[inline(always)]
    pub fn distance(self, other: Self) -> u16 {
        self.0.abs_diff(other.0)
    }
}

/// What is known of a move, at each bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(16))]
pub(super) struct Outlook {
    pub claims: [Claim; BARS],
    /// How far the claim is likely to move if the best leaf below is searched further.
    pub stakes: Stakes,
}

impl Outlook {
    pub const BLANK: Self = Self { claims: [LEAST_CLAIM; BARS], stakes: [NO_STAKE; BARS] };

    /// The same with its stakes raised by `bonus`.
    #[inline(always)]
    pub fn raised(self, bonus: i16) -> Self {
        Self { stakes: self.stakes.map(|stake| stake + bonus), ..self }
    }

    /// The same with its stakes kept under the `floors`.
    pub fn below(self, floors: Stakes) -> Self {
        Self { stakes: from_fn(|bar| self.stakes[bar].min(floors[bar].saturating_sub(1))), ..self }
    }

    /// A number that rises with the move's mean score, for telling quickly which move is the best.
    #[inline(always)]
    pub fn strength(&self) -> u32 {
        let shares: [f32; BARS] = from_fn(|bar| self.claims[bar].get().min(2.0));
        let halves: [f32; BARS / 2] = from_fn(|bar| shares[bar] + shares[bar + BARS / 2]);
        halves.iter().sum::<f32>().to_bits()
    }
}

/// A function as a table. Each point has a claim in its upper half, and in its lower the logarithm of how
/// fast that changes with what it was looked up by.
struct Curve<const POINTS: usize>(Box<[u32; POINTS]>);

impl<const POINTS: usize> Curve<POINTS> {
    fn new(point: impl Fn(i32) -> (Claim, i16)) -> Self {
        let packed =
            |(claim, slope): (Claim, i16)| u32::from(claim.0) << 16 | u32::from(slope as u16);
        Self(Box::new(from_fn(|place| packed(point(place as i32)))))
    }

    /// The points at these `places`, or at the nearer end.
    #[inline(always)]
    fn at(&self, places: [i32; BARS]) -> Outlook {
        let points: [u32; BARS] =
            from_fn(|bar| self.0[places[bar].clamp(0, POINTS as i32 - 1) as usize]);
        Outlook {
            claims: from_fn(|bar| Claim((points[bar] >> 16) as u16)),
            stakes: from_fn(|bar| points[bar] as i16),
        }
    }
}

/// The two functions that the search needs.
pub(super) struct Curves {
    power: f64,
    /// From the sum of a node's claims to the claim of the move that leads to it.
    by_sum: Curve<{ (MOST_CLAIM.0 - LEAST_CLAIM.0) as usize + 1 }>,
    /// From the log-odds that a leaf passes its bar.
    by_log_odds: Curve<{ 2 * EVEN_ODDS as usize + 1 }>,
}

fn logarithm(amount: f64) -> i16 {
    (amount.log2() * f64::from(OCTAVE)).round() as i16
}

impl Curves {
    pub fn new() -> Self {
        let power = f64::from(tunables::claim_power()) / 100.0;
        let from_sum = |place| {
            let sum = f64::from(Claim(LEAST_CLAIM.0 + place as u16).get());
            // The negated logarithms of the node's chances to fail and to pass.
            let fail = sum.powf(power.recip());
            let pass = fail.exp_m1().recip().ln_1p();
            let claim = pass.powf(power);
            let slope = claim / pass * fail / sum / fail.exp_m1();
            (Claim::new(claim as f32).max(LEAST_CLAIM), logarithm(slope))
        };
        let from_log_odds = |place| {
            let odds = (f64::from(place - EVEN_ODDS) / f64::from(LOG_ODDS_STEPS)).exp();
            let (pass, fails) = (odds.recip().ln_1p(), (1.0 + odds).recip());
            // A leaf that is far from its bar moves more than its chance says.
            let spread = fails * fails * odds;
            let boost = spread.powf(-f64::from(tunables::outsider_percent()) / 100.0);
            let claim = pass.powf(power);
            (Claim::new(claim as f32), logarithm(claim / pass * fails * boost))
        };
        Self { power, by_sum: Curve::new(from_sum), by_log_odds: Curve::new(from_log_odds) }
    }

    /// The outlook of a move to a leaf. The leaf's mover has these `bars`, and a `value` with this `error`.
    #[inline(always)]
    pub fn of_leaf(&self, bars: Bars, value: i32, error: i32) -> Outlook {
        const STEPS_PER_SIGMA: i32 =
            (LOG_ODDS_PER_SIGMA * (LOG_ODDS_STEPS << FRACTION) as f32) as i32;
        const MIDDLE: i32 = (2 * EVEN_ODDS + 1) << (FRACTION - 1);
        let (rate, heights) = (STEPS_PER_SIGMA / error.max(1), bars.values());
        self.by_log_odds.at(from_fn(|bar| ((value - heights[bar]) * rate + MIDDLE) >> FRACTION))
    }

    /// The outlook of a move to a leaf whose `value` is proved.
    pub fn of_proof(&self, bars: Bars, value: i32) -> Outlook {
        Outlook { stakes: [NO_STAKE; BARS], ..self.of_leaf(bars, value, 0) }
    }

    /// The outlook of the move to a node, from those of the node's own `moves`. Also what the node
    /// adds to a stake of theirs.
    #[inline(always)]
    pub fn of_node<'a>(&self, moves: impl Iterator<Item = &'a Outlook>) -> (Outlook, Stakes) {
        let (mut sums, mut stakes) = ([0.0; BARS], [NO_STAKE; BARS]);
        for outlook in moves {
            for bar in 0..BARS {
                sums[bar] += outlook.claims[bar].get();
                stakes[bar] = stakes[bar].max(outlook.stakes[bar]);
            }
        }
        let place = |bar: usize| i32::from(Claim::new(sums[bar]).0) - i32::from(LEAST_CLAIM.0);
        let Outlook { claims, stakes: slopes } = self.by_sum.at(from_fn(place));
        let sloped = |bar: usize| match stakes[bar] {
            NO_STAKE => NO_STAKE,
            stake => stake.saturating_add(slopes[bar]),
        };
        (Outlook { claims, stakes: from_fn(sloped) }, slopes)
    }

    /// The chances that the board after a move passes its bars, for its own mover.
    pub fn chances(&self, outlook: &Outlook) -> [f64; BARS] {
        outlook.claims.map(|claim| (-f64::from(claim.get()).powf(self.power.recip())).exp())
    }

    /// The stakes that would move each of the chances of `outlook` as much.
    pub fn levels(&self, outlook: &Outlook) -> Stakes {
        outlook.claims.map(|claim| {
            let claim = f64::from(claim.get());
            let pass = claim.powf(self.power.recip());
            logarithm(pass.exp() * claim / pass)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BARS: Bars = Bars { centre: 4, rising: true };

    #[test]
    fn a_leaf_has_the_chances_of_its_value_and_error() {
        let curves = Curves::new();
        let chances = curves.chances(&curves.of_leaf(BARS, 5 * DISC, 2 * DISC));
        // The bars at 3, 5 and 7 are one standard deviation apart.
        for (chance, normal) in chances[3..6].iter().zip([0.841, 0.5, 0.159]) {
            assert!((chance - normal).abs() < 0.01, "{chances:?}");
        }
        let proved = curves.chances(&curves.of_proof(-BARS, -6 * DISC));
        assert!(((-BARS).mean(proved) + 6.0).abs() < 1e-6);
        assert!((-BARS).chance_of(-6 * DISC, proved) > 1.0 - 1e-6);
    }

    #[test]
    fn a_node_fails_a_bar_as_often_as_the_copula_says() {
        let curves = Curves::new();
        let leaf = curves.of_leaf(-BARS, -3 * DISC, 3 * DISC);
        for moves in 1..=5 {
            let node = curves.of_node(std::iter::repeat_n(&leaf, moves)).0;
            for (pass, one_fails) in curves.chances(&node).into_iter().zip(curves.chances(&leaf)) {
                let all_fail = one_fails.powf((moves as f64).powf(curves.power.recip()));
                assert!((pass + all_fail - 1.0).abs() < 0.005, "{moves} moves");
            }
        }
    }
}
