//! Linear fits with a few terms.

/// Weighted least squares, by coordinate descent. Each row is its terms, its value and its weight.
/// A term that is not `used` gets 0.
pub fn least_squares<const N: usize>(
    mut rows: Vec<([f64; N], f64, f64)>,
    used: [bool; N],
) -> [f64; N] {
    let mut fitted = [0.0; N];
    for term in (0..N).filter(|&term| used[term]).cycle().take(100_000) {
        let pull: f64 = rows.iter().map(|(terms, rest, weight)| weight * terms[term] * rest).sum();
        let inertia: f64 = rows.iter().map(|(terms, _, weight)| weight * terms[term].powi(2)).sum();
        let step = if inertia > 0.0 { pull / inertia } else { 0.0 };
        fitted[term] += step;
        rows.iter_mut().for_each(|(terms, rest, _)| *rest -= step * terms[term]);
    }
    fitted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parabola_is_recovered() {
        let row = |x: f64| ([1.0, x, x * x, x.sin()], 2.0 - 3.0 * x + 0.5 * x * x, 1.0 + x);
        let fitted =
            least_squares((0..9).map(f64::from).map(row).collect(), [true, true, true, false]);
        assert!(
            fitted.iter().zip([2.0, -3.0, 0.5, 0.0]).all(|(a, b)| (a - b).abs() < 1e-6),
            "{fitted:?}"
        );
    }
}
