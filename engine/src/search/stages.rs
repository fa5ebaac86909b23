//! Which moves of a game repay a longer search.
//!
//! Twice the time gains most where a search has just begun to reach the end. Earlier it only moves
//! the horizon a little, and later the result is all but proved. The loss is least when each move's
//! time is in proportion to that gain.

/// Where the longest moves take this many seconds on one thread, half the games are settled by this many empty squares.
const SETTLING: (f64, f64) = (0.11, 27.5);
/// What twice the time adds to those empty squares.
const EMPTIES_PER_DOUBLING: f64 = 2.7;
/// Earlier than this there are too many level lines for any clock.
const EARLIEST_SETTLING: f64 = 44.0;
/// The speed of several threads is their number to this power.
const THREAD_EXPONENT: f64 = 0.8;

/// The gain from twice the time, by the empty squares beyond those that the longest moves would
/// settle. It follows how far scores move as a search goes on. The last moves keep enough for a proof.
const GAINS: [(f64, f64); 8] = [
    (-18.0, 0.02),
    (-10.0, 0.05),
    (-4.0, 0.15),
    (0.0, 0.5),
    (3.0, 1.0),
    (11.0, 1.0),
    (16.0, 0.64),
    (22.0, 0.43),
];
/// Held back for moves that passes may add.
const SPARE_GAIN: f64 = 0.1;

/// The part of the `main` time that is due to the move at `empties`. Each move also gets `extra` seconds.
pub(super) fn part_due(empties: u32, main: f64, extra: f64, threads: usize) -> f64 {
    // The longest moves' time and the total gain depend on each other, but soon agree.
    let (mut own, mut total) = (1.0, 8.0);
    for _ in 0..4 {
        let seconds = (main / total + extra) * (threads as f64).powf(THREAD_EXPONENT);
        let settled = SETTLING.1 + EMPTIES_PER_DOUBLING * (seconds / SETTLING.0).log2();
        let settled = settled.min(EARLIEST_SETTLING);
        own = gain(f64::from(empties) - settled);
        let moves = (0..=empties).rev().step_by(2);
        total = moves.map(|at| gain(f64::from(at) - settled)).sum::<f64>() + SPARE_GAIN;
    }
    own / total
}

fn gain(beyond: f64) -> f64 {
    let next = GAINS.partition_point(|point| point.0 < beyond).clamp(1, GAINS.len() - 1);
    let (low, high) = (GAINS[next - 1], GAINS[next]);
    low.1 + (high.1 - low.1) * ((beyond - low.0) / (high.0 - low.0)).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The empty squares at which a game has its longest move.
    fn peak(mut main: f64, threads: usize) -> u32 {
        let spend = |empties| {
            let seconds = main * part_due(empties, main, 0.0, threads);
            main -= seconds;
            (seconds, empties)
        };
        (1..=30)
            .rev()
            .map(|moves| 2 * moves)
            .map(spend)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap()
            .1
    }

    #[test]
    fn more_time_or_threads_bring_the_longest_moves_earlier() {
        assert!((28..=38).contains(&peak(1.0, 1)));
        assert!(peak(1.0, 1) < peak(60.0, 1));
        assert!(peak(1.0, 1) < peak(1.0, 16));
    }

    #[test]
    fn no_clock_is_so_long_that_the_opening_takes_it_all() {
        for empties in [60, 50] {
            assert!(part_due(empties, 1800.0, 0.0, 16) < 0.3, "{empties}");
        }
    }

    #[test]
    fn any_clock_gives_a_proper_part() {
        for main in [0.0, 1e-9, 1.0, 1e18] {
            for empties in [0, 1, 30, 64] {
                let part = part_due(empties, main, 0.0, 1);
                assert!(0.0 < part && part < 1.0, "{main} {empties}");
            }
        }
    }
}
