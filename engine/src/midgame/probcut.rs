//! Multi-ProbCut (Buro, 1997): a shallow search that is far outside the window predicts that the
//! deep one would be too. "Far" is measured in standard deviations of the prediction's error.

use super::scout;
use crate::eval::Estimate;
use crate::score::{DISC, MAX_VALUE};
use crate::search::{Aborted, Worker};
use crate::simd::Kernel;
use crate::table::Effort;
use crate::{Board, tunables};

/// The logarithm of the error, as a multiple of [`error_scale`], is linear in [`error_terms`].
/// `outflank-train probcut` fits these weights, for predicting a deeper search and the final score.
const DEPTH_ERROR: [f64; ERROR_TERMS] = [0.183, -0.339, 0.119, -0.207, 0.126, 0.0, 0.0];
const SOLVE_ERROR: [f64; ERROR_TERMS] = [0.314, 0.0, 0.0, 0.0, 0.0, -0.771, 0.169];

/// The length of [`error_terms`].
pub const ERROR_TERMS: usize = 7;
/// Deeper probes have not been fitted, so they are trusted no more than this one.
const DEEPEST_FITTED: u32 = 20;

/// Margins are kept as multiples of the scale, with this many bits after the point.
const MARGIN_BITS: u32 = 10;

/// The value that a position's errors grow in proportion to.
#[inline(always)]
pub fn error_scale(estimate: Estimate) -> i32 {
    Estimate::TYPICAL_DOUBT
        + (estimate.doubt - Estimate::TYPICAL_DOUBT) * tunables::doubt_percent() / 100
}

/// The terms of the error model for a search of `probe` plies that stands in for one of `depth`.
pub fn error_terms(empties: u32, probe: u32, depth: u32) -> [f64; ERROR_TERMS] {
    let stage = f64::from(empties) / 32.0;
    let (gap, probe) = (f64::from(depth - probe), f64::from(probe.min(DEEPEST_FITTED)));
    let tens = probe / 10.0;
    [1.0, stage, stage * stage, (probe + 1.0).ln(), gap.ln(), tens, tens * tens]
}

/// A shallow search, and how far outside the window it must be.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probe {
    pub depth: u32,
    /// For a cut below the window, then for one above.
    margins: [i32; 2],
}

impl Probe {
    /// The margins are so many hundredths of a standard deviation of the probe's error.
    fn new(
        weights: &[f64; ERROR_TERMS],
        empties: u32,
        probe: u32,
        depth: u32,
        sigmas: [i32; 2],
    ) -> Self {
        let terms = error_terms(empties, probe, depth.max(probe + 1));
        let logarithm: f64 = terms.iter().zip(weights).map(|(term, weight)| term * weight).sum();
        let error = (logarithm.exp() * f64::from(1 << MARGIN_BITS)) as i32;
        Self { depth: probe, margins: sigmas.map(|sigmas| error * sigmas / 100) }
    }

    /// The same probe with its margins at `percent` of their width.
    #[inline(always)]
    fn widened(self, percent: i32) -> Self {
        Self { margins: self.margins.map(|margin| margin * percent / 100), ..self }
    }

    /// What the probe must pass for a cut `above` the window or below, unless no guess may go so far:
    /// a wipe-out counts as proved.
    #[inline(always)]
    fn bar(self, alpha: i32, forecast: Estimate, above: bool) -> (i32, bool) {
        let margin = (self.margins[usize::from(above)] * error_scale(forecast)) >> MARGIN_BITS;
        let bar = if above { alpha + margin } else { alpha - margin };
        (bar, bar.abs() < MAX_VALUE - DISC)
    }

    /// Whether the `forecast` is the probe, and gives a cut above `alpha`. This takes no branch.
    #[inline(always)]
    pub(super) fn cuts_above(self, alpha: i32, forecast: Estimate) -> bool {
        let (bar, is_allowed) = self.bar(alpha, forecast, true);
        (self.depth == 0) & is_allowed & (forecast.value > bar)
    }

    /// A bound, if the value seems far enough beyond `alpha`. Only one side is tried: that of the `forecast`.
    #[inline(always)]
    pub fn cut<K: Kernel>(
        self,
        kernel: K,
        worker: &mut Worker,
        board: Board,
        alpha: i32,
        forecast: Estimate,
    ) -> Result<Option<i32>, Aborted> {
        let above = forecast.value > alpha;
        let (bar, true) = self.bar(alpha, forecast, above) else { return Ok(None) };
        let value = match self.depth {
            0 => forecast.value,
            depth => scout(kernel, worker, board, bar, depth)?,
        };
        Ok(((value > bar) == above).then_some(alpha + i32::from(above)))
    }
}

/// The depth that stands in for `depth`. It has the same parity, since values swing with who moves last.
fn probe_depth(depth: u32) -> u32 {
    if depth < tunables::probed_depth() {
        return 0;
    }
    let hundredths = (depth * tunables::probe_percent()).saturating_sub(tunables::probe_discount());
    let parity = depth % 2;
    (hundredths + 100 - 100 * parity) / 200 * 2 + parity
}

/// The probe for each kind of node, worked out once.
pub(crate) struct Margins {
    by_depth: Vec<[Probe; Effort::MAX_DEPTH as usize + 1]>,
    by_empties: Vec<Probe>,
}

impl Margins {
    pub fn new() -> Self {
        let for_depth = |empties, depth: u32| {
            let above =
                tunables::probcut_sigmas() + tunables::probcut_depth_sigmas() * depth as i32 / 10;
            let sigmas = [above + tunables::probcut_low_sigmas(), above];
            Probe::new(&DEPTH_ERROR, empties, probe_depth(depth), depth, sigmas)
        };
        let for_solve = |empties: u32| {
            let surplus = empties.saturating_sub(tunables::selective_empties());
            let probe = 1 + surplus * tunables::solve_probe_percent() / 100;
            // A probe is likelier to miss a good move than to play a bad one.
            Probe::new(&SOLVE_ERROR, empties, probe, empties, [tunables::low_cut_percent(), 100])
        };
        Self {
            by_depth: (0..=64)
                .map(|empties| std::array::from_fn(|depth| for_depth(empties, depth as u32)))
                .collect(),
            by_empties: (0..=64).map(for_solve).collect(),
        }
    }

    #[inline(always)]
    pub fn before_depth(&self, empties: u32, depth: u32) -> Probe {
        self.by_depth[empties as usize][depth as usize]
    }

    /// For a rung whose margin is `sigmas` hundredths of a standard deviation.
    #[inline(always)]
    pub fn before_solve(&self, empties: u32, sigmas: i32) -> Probe {
        self.by_empties[empties as usize].widened(sigmas)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_probe_keeps_the_parity_and_is_within_a_ply_of_its_share() {
        for depth in tunables::probed_depth()..=Effort::MAX_DEPTH {
            let share = depth * tunables::probe_percent() - tunables::probe_discount();
            assert_eq!(probe_depth(depth) % 2, depth % 2);
            assert!((100 * probe_depth(depth)).abs_diff(share) <= 100, "{depth}");
        }
    }
}
