//! Fits how far a shallow search strays from a deep one, and from the final score.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anstream::println;
use anyhow::Result;
use outflank_engine::tuning::{
    DISC, ERROR_TERMS, depth_values, error_scale, error_terms, estimate,
};
use outflank_engine::{Board, Engine, Limits, Options, Random};

use crate::regression::least_squares;
use crate::variant::Settings;
use crate::{self_play, starts, wthor};

const SOLVED_EMPTIES: std::ops::RangeInclusive<u32> = 10..=36;
/// Windows are rarely further out than this, so errors there do not matter.
const MAX_SCORE: f64 = 30.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of WTHOR files
    #[arg(long)]
    wthor: PathBuf,
    /// Self-play games to take positions from
    #[arg(long, default_value_t = 700)]
    games: u32,
    /// The deepest search
    #[arg(long, default_value_t = 22)]
    depth: u32,
    /// Nodes for each solve. Where they give no proof, the best estimate stands in for the score
    #[arg(long, default_value_t = 3_000_000)]
    nodes: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let openings = wthor::training_games(&arguments.wthor)?;
    let mut random = Random::new(arguments.seed);
    let mut player = Engine::new(Options::new().threads(1).hash_mb(1))?;
    let mut boards: Vec<Board> = Vec::new();
    for _ in 0..arguments.games {
        let start = starts::choose(&openings, &mut random);
        let game = self_play::play(
            &mut player,
            start,
            self_play::Search::Shallow { depth: 2, solve: 4 },
            &mut random,
        );
        let close = game.iter().filter(|step| step.score.discs().abs() <= MAX_SCORE);
        // Small endings are cheap to solve, and a selective solve prunes most there.
        let is_taken = |board: &Board| random.below(if board.empties() < 19 { 2 } else { 12 }) == 0;
        boards.extend(
            close
                .map(|step| step.board)
                .filter(|it| it.empties() >= *SOLVED_EMPTIES.start())
                .filter(is_taken),
        );
    }
    let measure = |engine: &mut Engine, board: Board| {
        let scale = f64::from(error_scale(estimate(engine, board)));
        let values = depth_values(engine, board, arguments.depth.min(board.empties() - 1));
        let mut solve =
            || engine.search(board, &Limits::new().nodes(arguments.nodes)).score.discs();
        let score = SOLVED_EMPTIES.contains(&board.empties()).then(&mut solve);
        let scaled: Vec<f64> = values.into_iter().map(|value| f64::from(value) / scale).collect();
        (scaled, score.map(|discs| discs * f64::from(DISC) / scale))
    };

    let (mut of_depth, mut of_solve) = (Errors::default(), Errors::default());
    for (board, (values, score)) in
        boards.iter().zip(Settings::default().map_each(&boards, measure)?)
    {
        let empties = board.empties();
        for (depth, &deep) in values.iter().enumerate().skip(2) {
            of_depth.add(empties, &values[..=depth / 2], depth as u32, deep);
        }
        if let Some(score) = score {
            let probes = values.len().min(empties as usize * 3 / 5);
            of_solve.add(empties, &values[..probes], empties, score);
        }
    }
    // Searches go twice as deep as these, where a parabola in the probe's depth would turn up again.
    let used = [true, true, true, true, true, false, false];
    println!("const DEPTH_ERROR: [f64; ERROR_TERMS] = {:.3?};", of_depth.fit(used));
    // A solve's error hardly depends on the stage, and is used far beyond the stages fitted.
    let used = [true, false, false, false, false, true, true];
    println!("const SOLVE_ERROR: [f64; ERROR_TERMS] = {:.3?};", of_solve.fit(used));
    Ok(())
}

/// Squared errors as multiples of the position's scale, by empties, probe depth and full depth.
#[derive(Default)]
struct Errors(BTreeMap<(u32, u32, u32), Vec<f64>>);

impl Errors {
    fn add(&mut self, empties: u32, probes: &[f64], depth: u32, truth: f64) {
        for (probe, value) in (0..).zip(probes) {
            self.0.entry((empties, probe, depth)).or_default().push((value - truth).powi(2));
        }
    }

    /// Fits the logarithm of each cell's root mean square. Cells count alike, whatever their size.
    fn fit(&self, used: [bool; ERROR_TERMS]) -> [f64; ERROR_TERMS] {
        let cells = self.0.iter().filter(|(_, squares)| squares.len() >= 10);
        let row = |(&(empties, probe, depth), squares): (&(u32, u32, u32), &Vec<f64>)| {
            let mean = squares.iter().sum::<f64>() / squares.len() as f64;
            (error_terms(empties, probe, depth), mean.ln() / 2.0, 1.0)
        };
        least_squares(cells.map(row).collect(), used)
    }
}
