//! What exact solves of tournament positions cost, under the default constants and under others.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use anyhow::{Context, Result};
use cpu_time::ProcessTime;
use outflank_engine::tuning::tunable;
use outflank_engine::{Board, Color, Engine, InstructionSet, Limits, Options, Position, Random};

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
    #[arg(long, default_value_t = 1)]
    threads: usize,
    #[arg(long, default_value_t = 64)]
    hash: usize,
    /// portable, avx2 or avx512
    #[arg(long)]
    instructions: Option<String>,
    /// Only print the positions, as OBF, to time another solver on them
    #[arg(long)]
    list: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let games = wthor::shuffled_boards(&arguments.source, &mut Random::new(arguments.seed))?;
    let boards: Vec<Board> = games
        .into_iter()
        .filter_map(|game| game.into_iter().find(|board| board.empties() == arguments.empties))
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
    let mut variants = Vec::new();
    for settings in std::iter::once("").chain(arguments.variants.iter().map(String::as_str)) {
        variants.push(Variant::new(settings, options)?);
    }
    // Taking turns exposes all variants to the same noise. Each starts at a different position,
    // or one would warm the processor's caches for the next.
    let stagger = boards.len() / variants.len();
    for turn in 0..boards.len() {
        for (number, variant) in variants.iter_mut().enumerate() {
            variant.solve(boards[(turn + number * stagger) % boards.len()]);
        }
    }

    let defaults = &variants[0];
    println!("defaults: {} nodes, {:.3} s of processor time", defaults.nodes, defaults.seconds);
    for (variant, settings) in variants[1..].iter().zip(&arguments.variants) {
        let nodes = variant.nodes as f64 / defaults.nodes as f64;
        println!("nodes x{nodes:.3}  time x{:.3}  {settings}", variant.seconds / defaults.seconds);
    }
    Ok(())
}

struct Variant {
    settings: Vec<(&'static AtomicI32, i32)>,
    engine: Engine,
    nodes: u64,
    seconds: f64,
}

impl Variant {
    fn new(text: &str, options: Options) -> Result<Self> {
        let mut settings = Vec::new();
        for setting in text.split_terminator(',') {
            let (name, value) = setting.split_once('=').context("a setting is name=value")?;
            let constant =
                tunable(name).with_context(|| format!("no constant is called {name}"))?;
            settings.push((constant, value.parse()?));
        }
        exchange(&mut settings);
        let engine = Engine::new(options)?;
        exchange(&mut settings);
        Ok(Self { settings, engine, nodes: 0, seconds: 0.0 })
    }

    fn solve(&mut self, board: Board) {
        exchange(&mut self.settings);
        let start = ProcessTime::now();
        self.nodes += self.engine.search(board, &Limits::new()).nodes;
        self.seconds += start.elapsed().as_secs_f64();
        exchange(&mut self.settings);
    }
}

/// Swaps each constant with its setting, so that a second call undoes the first.
fn exchange(settings: &mut [(&AtomicI32, i32)]) {
    for (constant, value) in settings {
        *value = constant.swap(*value, Relaxed);
    }
}
