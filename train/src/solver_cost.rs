//! What searches cost, under one set of constants and under others.

use anstream::println;
use anyhow::{Context, Result};
use outflank_engine::{Color, InstructionSet, Limits, Options, Position};

use crate::openings;
use crate::variant::{Settings, Variant};

#[derive(clap::Args)]
pub struct Arguments {
    /// Variants to compare with the first, each as name=value,name=value. With more threads than
    /// cores, a variant gets an estimate of its speed-up
    #[arg(default_value = "")]
    variants: Vec<String>,
    #[command(flatten)]
    openings: openings::Arguments,
    #[arg(long, default_value_t = 100)]
    positions: usize,
    /// Search this deep, in place of solving
    #[arg(long)]
    depth: Option<u32>,
    /// Search best first for this many nodes, in place of solving
    #[arg(long, conflicts_with_all = ["depth", "confidence"])]
    nodes: Option<u64>,
    /// End a solve at this level of pruning
    #[arg(long, default_value_t = 100)]
    confidence: u8,
    #[arg(long, default_value_t = 64)]
    hash: usize,
    /// portable, neon, avx2 or avx512
    #[arg(long)]
    instructions: Option<String>,
    /// Only print the positions, as OBF, to time another solver on them
    #[arg(long)]
    list: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let boards = arguments.openings.boards(arguments.positions)?;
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
    let variant = |text: &String| Variant::new(&Settings::parse(text)?, options);
    let mut variants = arguments.variants.iter().map(variant).collect::<Result<Vec<_>>>()?;
    let limits = Limits::new().confidence(arguments.confidence);
    let limits = arguments.depth.into_iter().fold(limits, Limits::depth);
    let limits = arguments.nodes.into_iter().fold(limits, Limits::nodes);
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

    let first = &variants[0];
    println!(
        "{} nodes, {:.3} s of processor time, {:.3} s in all  {}",
        first.nodes, first.seconds, first.wall_seconds, arguments.variants[0]
    );
    for (number, (variant, text)) in variants.iter().zip(&arguments.variants).enumerate().skip(1) {
        let nodes = variant.nodes as f64 / first.nodes as f64;
        let typical = ((logarithms[number] - logarithms[0]) / boards.len() as f64).exp();
        let (time, speed_up) =
            (variant.seconds / first.seconds, first.wall_seconds / variant.wall_seconds);
        println!(
            "nodes x{nodes:.3} (geometric mean x{typical:.3})  processor time x{time:.3}  speed-up {speed_up:.2}  {text}"
        );
        if let Some(busy) = variant.busy_threads() {
            println!("  {busy:.1} threads had work: an estimated speed-up of {:.1}", busy / nodes);
        }
    }
    Ok(())
}
