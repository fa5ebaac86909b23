//! What exact solves of tournament positions cost, under the default constants and under others.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, Result};
use outflank_engine::tuning::tunable;
use outflank_engine::{Board, Color, Engine, InstructionSet, Limits, Options, Position, Random};

use crate::samples::Excluded;
use crate::wthor;

#[derive(clap::Args)]
pub struct Arguments {
    /// Variants to compare with the defaults, each as name=value,name=value
    variants: Vec<String>,
    /// The folder of WTHOR files
    #[arg(long)]
    wthor: PathBuf,
    /// A folder of OBF files: games that pass through their positions are left out
    #[arg(long)]
    exclude: PathBuf,
    #[arg(long, default_value_t = 20)]
    empties: u32,
    #[arg(long, default_value_t = 100)]
    positions: usize,
    #[arg(long, default_value_t = 1)]
    threads: usize,
    #[arg(long, default_value_t = 64)]
    hash: usize,
    /// portable, avx2 or avx512
    #[arg(long)]
    instructions: Option<String>,
    /// Keep each variant that needs fewer nodes, and build the next on it
    #[arg(long)]
    keep: bool,
    /// Only print the positions, as OBF, to time another solver on them
    #[arg(long)]
    list: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let excluded = Excluded::from_problems(&arguments.exclude)?;
    let mut games = wthor::training_games(&arguments.wthor)?;
    Random::new(arguments.seed).shuffle(&mut games);
    let boards =
        games.iter().map(|entry| entry.game.positions().iter().map(|position| position.board()));
    let boards: Vec<Board> = boards
        .filter(|game| !excluded.meets(game.clone()))
        .filter_map(|mut game| game.find(|board| board.empties() == arguments.empties))
        .take(arguments.positions)
        .collect();

    if arguments.list {
        boards.iter().for_each(|&board| println!("{};", Position::from_board(board, Color::Black)));
        return Ok(());
    }

    let mut options = Options::new().threads(arguments.threads).hash_mb(arguments.hash);
    if let Some(name) = &arguments.instructions {
        options = options
            .instructions(InstructionSet::named(name).context("no such instruction set here")?);
    }
    let mut baseline = measure(options, &boards)?;
    println!(
        "{:>12} nodes {:>7.3} s  defaults",
        baseline.iter().map(|cost| cost.0).sum::<u64>(),
        seconds(&baseline)
    );
    for variant in &arguments.variants {
        let mut undo = Vec::new();
        for setting in variant.split(',') {
            let (name, value) = setting.split_once('=').context("a setting is name=value")?;
            let constant =
                tunable(name).with_context(|| format!("no constant is called {name}"))?;
            undo.push((constant, constant.swap(value.parse()?, Relaxed)));
        }
        let costs = measure(options, &boards)?;
        // Square roots stop the few largest problems from deciding alone.
        let weight = |costs: &[(u64, Duration)]| {
            costs.iter().map(|cost| (cost.0 as f64).sqrt()).sum::<f64>()
        };
        let nodes = (weight(&costs) / weight(&baseline)).powi(2);
        let kept = arguments.keep && nodes < 1.0;
        println!(
            "{nodes:>12.3} nodes {:>7.3} x  {variant}{}",
            seconds(&costs) / seconds(&baseline),
            if kept { " (kept)" } else { "" }
        );
        if kept {
            baseline = costs;
        } else {
            undo.into_iter().rev().for_each(|(constant, value)| constant.store(value, Relaxed));
        }
    }
    Ok(())
}

fn measure(options: Options, boards: &[Board]) -> Result<Vec<(u64, Duration)>> {
    let mut engine = Engine::new(options)?;
    let analyses = boards.iter().map(|&board| engine.search(board, &Limits::new()));
    Ok(analyses.map(|analysis| (analysis.nodes, analysis.elapsed)).collect())
}

fn seconds(costs: &[(u64, Duration)]) -> f64 {
    costs.iter().map(|cost| cost.1.as_secs_f64()).sum()
}
