//! Averages with their errors, so that chance is not taken for a difference.

use std::cmp::Ordering;

/// A difference of this many standard errors comes by chance about one time in twenty.
const CLEAR: f64 = 2.0;
/// Fewer values say too little of their own spread.
const FEWEST: usize = 5;

/// The average of some values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mean {
    /// The average.
    pub value: f64,
    /// Its standard error.
    error: f64,
    count: usize,
}

impl Mean {
    /// That of some values, each with its weight. `None` if there are none.
    pub(crate) fn weighted(values: impl IntoIterator<Item = (f64, f64)>) -> Option<Self> {
        let values: Vec<(f64, f64)> = values.into_iter().collect();
        let (count, total) = (values.len(), values.iter().map(|&(_, weight)| weight).sum::<f64>());
        let value = values.iter().map(|(value, weight)| value * weight).sum::<f64>() / total;
        let squares: f64 = values.iter().map(|(it, weight)| (weight * (it - value)).powi(2)).sum();
        let correction = count as f64 / (count as f64 - 1.0).max(1.0);
        (count > 0).then(|| Self { value, error: (squares * correction).sqrt() / total, count })
    }

    pub(crate) fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        Self::weighted(values.into_iter().map(|value| (value, 1.0)))
    }

    /// How it compares with `other`. They are equal unless the difference is more than chance.
    pub(crate) fn compare(self, other: Self) -> Ordering {
        let difference = self.value - other.value;
        let is_clear = self.count.min(other.count) >= FEWEST
            && difference.abs() > CLEAR * self.error.hypot(other.error);
        if is_clear { difference.total_cmp(&0.0) } else { Ordering::Equal }
    }
}
