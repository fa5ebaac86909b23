//! Makes a search's scores honest. Fitted weights give scores that lean toward whoever moved last
//! and, since self-play converts a lead imperfectly, are too small.
//!
//! From the end of the game backward, each head is stretched and shifted until a one-ply search
//! agrees on average with a deeper one, whose leaves are in heads that are already done.

use std::path::PathBuf;

use anstream::println;
use anyhow::Result;
use itertools::Itertools;
use outflank_engine::tuning::{DISC, HEADS, Head, Network, engine_with, head_number};
use outflank_engine::{Board, Limits, Options, Random};

use crate::{files, wthor};

/// The deeper search. It is exact from twice as many empty squares.
const DEPTH: u32 = 8;
const POSITIONS_PER_HEAD: usize = 2000;
/// Openings are too close to level to show a slope, so it is drawn toward the last head's with this
/// weight, in squared discs.
const SLOPE_PRIOR: f64 = 100_000.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// The weights from a fit
    weights: PathBuf,
    #[command(flatten)]
    source: wthor::Source,
    /// The file to write
    #[arg(long)]
    out: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut weights = files::read_weights(&arguments.weights)?;
    let games = wthor::shuffled_boards(&arguments.source, &mut Random::new(arguments.seed))?;

    println!("head  stretch  tempo");
    let mut slope = 1.0;
    for number in 4..HEADS {
        let network = Box::leak(Box::new(Network::new(&weights)));
        let mut engine = engine_with(Options::new().threads(1).hash_mb(4), network)?;
        let mut score =
            |board, depth| engine.search(board, &Limits::new().depth(depth)).score.discs();
        let pairs: Vec<_> = boards_before_head(&games, number)
            .map(|board| (score(board, 1), score(board, DEPTH)))
            .collect();
        let intercept;
        (slope, intercept) = fit_line(&pairs, slope);
        // The leaf's mover is the root's opponent.
        correct(&mut weights.heads[number], slope, -intercept);
        println!("{number:>4} {slope:>8.3} {:>+6.2}", -intercept);
    }
    files::save(&arguments.out, &weights.to_bytes())
}

/// Distinct boards whose children are evaluated by this head.
fn boards_before_head(games: &[Vec<Board>], number: usize) -> impl Iterator<Item = Board> {
    let boards = games.iter().flatten().copied().filter(move |&board| {
        !board.moves().is_empty() && head_number(board.empties() - 1) == number
    });
    boards.unique().take(POSITIONS_PER_HEAD)
}

/// The slope and intercept that predict the second of each pair from the first.
fn fit_line(pairs: &[(f64, f64)], expected_slope: f64) -> (f64, f64) {
    let total =
        |term: &dyn Fn(f64, f64) -> f64| pairs.iter().map(|&(x, y)| term(x, y)).sum::<f64>();
    let count = pairs.len() as f64;
    let (mean_x, mean_y) = (total(&|x, _| x) / count, total(&|_, y| y) / count);
    let slope = (total(&|x, y| (x - mean_x) * (y - mean_y)) + SLOPE_PRIOR * expected_slope)
        / (total(&|x, _| (x - mean_x).powi(2)) + SLOPE_PRIOR);
    (slope, mean_y - slope * mean_x)
}

fn correct(head: &mut Head, stretch: f64, tempo_discs: f64) {
    let stretched = |weight: i32| (f64::from(weight) * stretch).round() as i32;
    head.outputs[0] = head.outputs[0].map(stretched);
    head.output_bias[0] = stretched(head.output_bias[0]);
    head.linear = head.linear.map(|weight| stretched(weight.into()) as i16);
    head.tempo = (f64::from(head.tempo) * stretch + tempo_discs * f64::from(DISC)).round() as i32;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_spread_gives_its_own_line_and_a_narrow_one_the_expected_slope() {
        let line = |spread: f64| -> Vec<_> {
            (-1000..=1000)
                .map(|step| f64::from(step) * spread)
                .map(|x| (x, 1.2 * x - 1.0))
                .collect()
        };
        let (slope, intercept) = fit_line(&line(1.0), 1.0);
        assert!((slope - 1.2).abs() < 0.001 && (intercept + 1.0).abs() < 0.001);
        assert!((fit_line(&line(0.0001), 1.0).0 - 1.0).abs() < 0.001);
    }
}
