//! Fits how far a shallow search strays from a deep one, and from the final score.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anstream::println;
use anyhow::Result;
use outflank_engine::tuning::{DISC, error_scale, error_terms, estimate};
use outflank_engine::{Engine, Event, Limits, Options, Random, ScoreKind};

use crate::{self_play, starts, wthor};

const TERMS: usize = 5;
const DEEPEST: u32 = 12;
const SOLVED_EMPTIES: std::ops::RangeInclusive<u32> = 12..=22;
/// Windows are rarely further out than this, so errors there do not matter.
const MAX_SCORE: f64 = 30.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of WTHOR files
    #[arg(long)]
    wthor: PathBuf,
    /// Self-play games to take positions from
    #[arg(long, default_value_t = 400)]
    games: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Squared errors as multiples of the position's scale, by empties, probe depth and full depth.
#[derive(Default)]
struct Errors(BTreeMap<(u32, u32, u32), Vec<f64>>);

pub fn run(arguments: &Arguments) -> Result<()> {
    let openings = wthor::training_games(&arguments.wthor)?;
    let mut random = Random::new(arguments.seed);
    let mut player = Engine::new(Options::new().threads(1).hash_mb(1))?;
    let mut engine = Engine::new(Options::new().threads(1).hash_mb(2))?;
    let (mut of_depth, mut of_solve) = (Errors::default(), Errors::default());
    for _ in 0..arguments.games {
        let start = starts::choose(&openings, &mut random);
        for step in self_play::play(&mut player, start, 2, 4, &mut random) {
            let (board, empties) = (step.board, step.board.empties());
            if empties < *SOLVED_EMPTIES.start()
                || step.score.discs().abs() > MAX_SCORE
                || random.below(6) != 0
            {
                continue;
            }
            engine.clear();
            let scale = f64::from(error_scale(estimate(&engine, board))) / f64::from(DISC);
            let mut scores = vec![engine.evaluate(board).discs()];
            // Any node limit makes the search go through every depth.
            let limits = Limits::new().depth(DEEPEST.min((empties - 1) / 2)).nodes(u64::MAX);
            engine.search_with(board, &limits, &mut |event| match event {
                Event::Iteration(analysis) if analysis.kind == ScoreKind::Midgame => {
                    scores.push(analysis.score.discs())
                }
                _ => {}
            });
            for (depth, &deep) in scores.iter().enumerate().skip(2) {
                of_depth.add(empties, &scores[..=depth / 2], depth as u32, deep, scale);
            }
            if SOLVED_EMPTIES.contains(&empties) {
                of_solve.add(
                    empties,
                    &scores,
                    empties,
                    engine.search(board, &Limits::new()).score.discs(),
                    scale,
                );
            }
        }
    }
    println!("const DEPTH_ERROR: [f64; {TERMS}] = {:.3?};", of_depth.fit([true; TERMS]));
    // Solves cover few stages and are extrapolated, so they get no curve in the stage.
    println!(
        "const SOLVE_ERROR: [f64; {TERMS}] = {:.3?};",
        of_solve.fit([true, false, false, true, true])
    );
    Ok(())
}

impl Errors {
    fn add(&mut self, empties: u32, probes: &[f64], depth: u32, truth: f64, scale: f64) {
        for (probe, score) in probes.iter().enumerate() {
            self.0
                .entry((empties, probe as u32, depth))
                .or_default()
                .push(((score - truth) / scale).powi(2));
        }
    }

    /// Least squares on the logarithm of each cell's root mean square, by coordinate descent.
    fn fit(&self, used: [bool; TERMS]) -> [f64; TERMS] {
        let cells = self.0.iter().filter(|(_, squares)| squares.len() >= 10).map(
            |(&(empties, probe, depth), squares)| {
                let count = squares.len() as f64;
                (
                    error_terms(empties, probe, depth),
                    (squares.iter().sum::<f64>() / count).ln() / 2.0,
                    count,
                )
            },
        );
        let mut cells: Vec<_> = cells.collect();
        let mut weights = [0.0; TERMS];
        for term in (0..TERMS).filter(|&term| used[term]).cycle().take(100_000) {
            let pull: f64 =
                cells.iter().map(|(terms, residual, count)| count * terms[term] * residual).sum();
            let step = pull
                / cells.iter().map(|(terms, _, count)| count * terms[term].powi(2)).sum::<f64>();
            weights[term] += step;
            cells.iter_mut().for_each(|(terms, residual, _)| *residual -= step * terms[term]);
        }
        weights
    }
}
