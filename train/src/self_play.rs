//! Games of the engine against itself, labelled by its own search and solver.

use std::path::PathBuf;

use anyhow::{Context, Result};
use outflank_engine::batch::Shard;
use outflank_engine::tuning::ENDING_EMPTIES;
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

#[derive(Clone, Copy)]
pub enum Search {
    /// To this `depth`, and exact from `solve` empty squares.
    Shallow { depth: u32, solve: u32 },
    /// Only until the ending, whose labels are near enough to proofs already. Such games are dear,
    /// so they are kept close, where a search has to choose.
    Deep { nodes: u64 },
}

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
    #[arg(long, required_unless_present = "nodes", requires = "solve")]
    depth: Option<u32>,
    /// Solve exactly from this many empty squares
    #[arg(long, requires = "depth")]
    solve: Option<u32>,
    /// Search this many nodes for each move instead, and leave out the ending
    #[arg(long, conflicts_with = "depth")]
    nodes: Option<u64>,
    /// Use a different seed for each folder
    #[arg(long)]
    seed: u32,
    /// Play only every Nth batch, starting from the Kth
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let openings = wthor::training_games(&arguments.wthor)?;
    let search = match (arguments.depth, arguments.solve, arguments.nodes) {
        (Some(depth), Some(solve), _) => Search::Shallow { depth, solve },
        (.., nodes) => Search::Deep { nodes: nodes.context("give --depth or --nodes")? },
    };
    // Bridged, so that the batches finish in order, near enough.
    arguments.shard.indices(arguments.batches).par_bridge().try_for_each(|batch| {
        let path = arguments.out.join(format!("{batch:06}.games"));
        if path.exists() {
            return Ok(());
        }
        let mut engine = Engine::new(Options::new().threads(1).hash_mb(2))?;
        let mut random = starts::batch_random(arguments.seed.into(), batch);
        let games: Vec<_> = (0..BATCH)
            .map(|_| {
                let start = match search {
                    Search::Shallow { .. } => starts::choose(&openings, &mut random),
                    Search::Deep { .. } => starts::close(&engine, &openings, &mut random),
                };
                play(&mut engine, start, search, &mut random)
            })
            .collect();
        files::save(&path, &game_file::encode(&games))
    })
}

pub fn play(
    engine: &mut Engine,
    mut board: Board,
    search: Search,
    random: &mut Random,
) -> Vec<Step> {
    let last_empties = match search {
        Search::Deep { .. } => ENDING_EMPTIES as u32,
        _ if random.below(8) == 0 => 1,
        _ => LAST_EMPTIES,
    };
    let mut steps = Vec::new();
    while board.empties() >= last_empties {
        let limits = match search {
            Search::Shallow { solve, .. } if board.empties() <= solve => Limits::new(),
            Search::Shallow { depth, .. } => Limits::new().depth(depth),
            // Every label of the game leans on its last.
            Search::Deep { nodes } if board.empties() == last_empties => {
                Limits::new().nodes(nodes.saturating_mul(4))
            }
            Search::Deep { nodes } => Limits::new().nodes(nodes),
        };
        let analysis = engine.search(board, &limits);
        let Some(Move::Place(best)) = analysis.best_move() else { break };
        let is_exact = analysis.kind == ScoreKind::Exact;
        let deviation = match search {
            // An exact label loses nothing by a deviation, so the ending can afford more.
            _ if is_exact => 4.0 * DEVIATION,
            Search::Shallow { .. } => DEVIATION,
            // A side slips the more often the more it leads.
            Search::Deep { .. } => {
                DEVIATION / 2.0 + (analysis.score.discs() / 60.0).clamp(0.0, 0.3)
            }
        };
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
