//! What searches of tournament positions cost, under the default constants and under others.

use anstream::println;
use anyhow::{Context, Result};
use outflank_engine::{Board, Color, InstructionSet, Limits, Options, Position, Random};

use crate::variant::{Settings, Variant};
use crate::wthor;

#[derive(clap::Args)]
pub struct Arguments {
    /// Variants to compare with the defaults, each as name=value,name=value
    variants: Vec<String>,
    #[command(flatten)]
    source: wthor::Source,
    #[arg(long, default_value_t = 20)]
    empties: u32,
    #[arg(long, default_value_t = 100)]
    positions: usize,
    /// Search this deep, in place of solving
    #[arg(long)]
    depth: Option<u32>,
    /// Give the variants this many threads, and the defaults one. More than there are cores gives
    /// an estimate of the speed-up
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Use the games that training never sees, in their order. For reporting, never for tuning
    #[arg(long)]
    held_out: bool,
    #[arg(long, default_value_t = 64)]
    hash: usize,
    /// portable, neon, avx2 or avx512
    #[arg(long)]
    instructions: Option<String>,
    /// Only print the positions, as OBF, to time another solver on them
    #[arg(long)]
    list: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let games = match arguments.held_out {
        true => wthor::held_out_games(&arguments.source.wthor)?.iter().map(wthor::boards).collect(),
        false => wthor::shuffled_boards(&arguments.source, &mut Random::new(arguments.seed))?,
    };
    let boards: Vec<Board> = games
        .into_iter()
        .filter_map(|game| game.into_iter().find(|board| board.empties() == arguments.empties))
        .take(arguments.positions)
        .collect();

    if arguments.list {
        for &board in &boards {
            println!("{};", Position::from_board(board, Color::Black));
        }
        return Ok(());
    }

    let mut options = Options::new().threads(1).hash_mb(arguments.hash);
    if let Some(name) = &arguments.instructions {
        options = options
            .instructions(InstructionSet::named(name).context("no such instruction set here")?);
    }
    let mut variants = vec![Variant::new(&Settings::default(), options)?];
    for text in &arguments.variants {
        variants.push(Variant::new(&Settings::parse(text)?, options.threads(arguments.threads))?);
    }
    let limits = arguments.depth.map_or(Limits::new(), |depth| Limits::new().depth(depth));
    // Taking turns exposes all variants to the same noise. Each starts at a different position,
    // or one would warm the processor's caches for the next.
    let stagger = boards.len() / variants.len();
    let mut logarithms = vec![0.0; variants.len()];
    for turn in 0..boards.len() {
        for (number, variant) in variants.iter_mut().enumerate() {
            let board = boards[(turn + number * stagger) % boards.len()];
            logarithms[number] += (variant.search(board, &limits).nodes as f64).ln();
        }
    }

    let defaults = &variants[0];
    println!("defaults: {} nodes, {:.3} s of processor time", defaults.nodes, defaults.seconds);
    for (number, settings) in (1..).zip(&arguments.variants) {
        let nodes = variants[number].nodes as f64 / defaults.nodes as f64;
        let typical = ((logarithms[number] - logarithms[0]) / boards.len() as f64).exp();
        let time = variants[number].seconds / defaults.seconds;
        println!("nodes x{nodes:.3} (geometric mean x{typical:.3})  time x{time:.3}  {settings}");
        if let Some(busy) = variants[number].busy_threads() {
            println!("  {busy:.1} threads had work: an estimated speed-up of {:.1}", busy / nodes);
        }
    }
    Ok(())
}
