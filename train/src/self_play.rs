//! Games of the engine against itself, labelled by its own search and solver.

use std::path::PathBuf;

use anyhow::Result;
use outflank_engine::batch::Shard;
use outflank_engine::{Board, Engine, Limits, Move, Options, Random, ScoreKind};
use rayon::prelude::*;

use crate::game_file::{self, Step};
use crate::{files, starts, wthor};

/// Games in a file: the unit of sharding and of resuming.
const BATCH: usize = 2000;
/// The chance of a random move. A search mostly sees positions that follow a poor one.
const DEVIATION: f64 = 0.05;
/// Positions with fewer empties are never evaluated in a search, so most games stop there.
const LAST_EMPTIES: u32 = 6;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of WTHOR files
    #[arg(long)]
    wthor: PathBuf,
    /// The folder to fill. Batches already there are kept
    #[arg(long)]
    out: PathBuf,
    /// Batches of 2,000 games to have in the end
    #[arg(long)]
    batches: usize,
    /// Plies to search each move
    #[arg(long)]
    depth: u32,
    /// Solve exactly from this many empty squares
    #[arg(long)]
    solve: u32,
    /// Use a different seed for each folder
    #[arg(long)]
    seed: u32,
    /// Play only every Nth batch, starting from the Kth
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let openings = wthor::training_games(&arguments.wthor)?;
    // Bridged, so that the batches finish in order, near enough.
    arguments.shard.indices(arguments.batches).par_bridge().try_for_each(|batch| {
        let path = arguments.out.join(format!("{batch:06}.games"));
        if path.exists() {
            return Ok(());
        }
        let mut engine = Engine::new(Options::new().threads(1).hash_mb(2))?;
        let seed = u64::from(arguments.seed) << 32 | batch as u64;
        let mut random = Random::new(Random::new(seed).next_u64());
        let games: Vec<_> = (0..BATCH)
            .map(|_| {
                let start = starts::choose(&openings, &mut random);
                play(&mut engine, start, arguments.depth, arguments.solve, &mut random)
            })
            .collect();
        files::save(&path, &game_file::encode(&games))
    })
}

pub fn play(
    engine: &mut Engine,
    mut board: Board,
    depth: u32,
    solve: u32,
    random: &mut Random,
) -> Vec<Step> {
    let last_empties = if random.below(8) == 0 { 1 } else { LAST_EMPTIES };
    let mut steps = Vec::new();
    while board.empties() >= last_empties {
        let limits =
            if board.empties() <= solve { Limits::new() } else { Limits::new().depth(depth) };
        let analysis = engine.search(board, &limits);
        let Some(Move::Place(best)) = analysis.best_move() else { break };
        let is_exact = analysis.kind == ScoreKind::Exact;
        // An exact label loses nothing by a deviation, so the ending can afford more.
        let deviation = if is_exact { 4.0 * DEVIATION } else { DEVIATION };
        let wild =
            random.choose(board.moves().into_iter()).filter(|_| random.fraction() < deviation);
        let played = wild.unwrap_or(best);
        let step =
            Step { board, score: analysis.score, is_exact, played, deviates: played != best };
        steps.push(step);
        board = step.next().expect("the move is legal").0;
    }
    steps
}
