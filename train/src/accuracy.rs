//! How close the engine's scores come to WTHOR's exact ones, on games that it never trained on.

use std::path::PathBuf;

use anstream::println;
use anyhow::Result;
use outflank_engine::{Engine, Limits, Options};

use crate::wthor;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of WTHOR files
    #[arg(long)]
    wthor: PathBuf,
    /// Plies to search
    #[arg(long, default_value_t = 1)]
    depth: u32,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut engine = Engine::new(Options::new().threads(1).hash_mb(16))?;
    let limits = Limits::new().depth(arguments.depth);
    let mut pairs = Vec::new();
    for (position, exact) in
        wthor::held_out_games(&arguments.wthor)?.iter().filter_map(|entry| entry.solved_position())
    {
        pairs.push((engine.search(position.board(), &limits).score.discs(), f64::from(exact)));
    }

    println!("estimate    positions  mean error  bias  slope");
    for (name, sizes) in [
        ("all", 0.0..65.0),
        ("under 10", 0.0..10.0),
        ("10 to 24", 10.0..24.0),
        ("24 and up", 24.0..65.0),
    ] {
        let group: Vec<_> =
            pairs.iter().filter(|(estimate, _)| sizes.contains(&estimate.abs())).collect();
        let mean = |of: fn(f64, f64) -> f64| {
            group.iter().map(|&&(estimate, exact)| of(estimate, exact)).sum::<f64>()
                / group.len() as f64
        };
        println!(
            "{name:<11} {:>9} {:>11.2} {:>+5.2} {:>6.2}",
            group.len(),
            mean(|estimate, exact| (estimate - exact).abs()),
            mean(|estimate, exact| estimate - exact),
            mean(|estimate, exact| estimate * exact) / mean(|estimate, _| estimate * estimate),
        );
    }
    Ok(())
}
