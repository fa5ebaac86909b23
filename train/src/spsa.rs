//! Tunes constants by SPSA (Spall, 1992): nudge them all at random, play the nudged engine against
//! the one nudged the opposite way, and move toward the winner.
//!
//! Each batch of games saves only how far it moved each constant. The constants are the defaults
//! plus all the saved moves, in any order, so shards can share a folder and a stop loses one batch.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use anstream::println;
use anyhow::{Context, Result};
use outflank_engine::Random;
use outflank_engine::batch::Shard;

use crate::duel::{Conditions, Duel};
use crate::files;
use crate::variant::{Settings, Variant};

const PAIRS_PER_BATCH: usize = 50;

#[derive(clap::Args)]
pub struct Arguments {
    /// The constants to tune, as name=nudge,name=nudge. A nudge should cost a few Elo
    nudges: String,
    #[command(flatten)]
    conditions: Conditions,
    /// The folder to fill. Batches already there are kept
    #[arg(long)]
    out: PathBuf,
    /// Batches of 100 games to have in the end
    #[arg(long)]
    batches: usize,
    /// The share of a nudge that each disc won moves a constant by. It falls to zero over the run
    #[arg(long, default_value_t = 0.002)]
    rate: f64,
    /// Play only every Nth batch, starting from the Kth
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut duel = Duel::new(&arguments.conditions, arguments.batches * PAIRS_PER_BATCH)?;
    let nudges = Settings::parse(&arguments.nudges)?;
    let names = || arguments.nudges.split_terminator(',').filter_map(|text| text.split('=').next());
    let values = || -> Result<Vec<f64>> {
        let saved = saved_moves(&arguments.out)?;
        let moved = |name| saved.iter().filter(move |(of, _)| of == name).map(|(_, by)| by);
        let defaults =
            nudges.constants.iter().map(|(constant, _)| f64::from(constant.load(Relaxed)));
        Ok(defaults.zip(names()).map(|(value, name)| value + moved(name).sum::<f64>()).collect())
    };

    for batch in arguments.shard.indices(arguments.batches) {
        let path = arguments.out.join(format!("{batch:06}.moves"));
        if path.exists() {
            continue;
        }
        let values = values()?;
        let mut random = Random::new(arguments.conditions.openings.seed << 32 | batch as u64);
        let rate = arguments.rate * (1.0 - batch as f64 / arguments.batches as f64);
        let mut moves = vec![0.0; values.len()];
        for pair in batch * PAIRS_PER_BATCH..(batch + 1) * PAIRS_PER_BATCH {
            let signed = |&(_, nudge): &(_, i32)| f64::from(nudge) * [1.0, -1.0][random.below(2)];
            let shifts: Vec<f64> = nudges.constants.iter().map(signed).collect();
            // Rounded at random, so that a fraction of a small constant still counts.
            let rounding = random.fraction();
            let nudged = |way: f64| {
                let mut settings = nudges.clone();
                for (index, (_, value)) in settings.constants.iter_mut().enumerate() {
                    *value = (values[index] + way * shifts[index] + rounding).floor() as i32;
                }
                Variant::new(&settings, arguments.conditions.options())
            };
            let [first, second] = duel.play_pair(pair, &mut [nudged(1.0)?, nudged(-1.0)?]);
            for (total, shift) in moves.iter_mut().zip(&shifts) {
                *total += rate * (first + second) * shift;
            }
        }
        let lines: String =
            names().zip(&moves).map(|(name, by)| format!("{name} {by}\n")).collect();
        files::save(&path, lines.as_bytes())?;
    }
    for (name, value) in names().zip(values()?) {
        println!("{name} = {value:.1}");
    }
    Ok(())
}

/// Each move in each batch so far: the constant's name, and how far.
fn saved_moves(folder: &Path) -> Result<Vec<(String, f64)>> {
    let mut moves = Vec::new();
    for path in if folder.exists() { files::list(folder, "moves")? } else { Vec::new() } {
        for line in String::from_utf8(files::read(&path)?)?.lines() {
            let parsed = line
                .split_once(' ')
                .and_then(|(name, by)| Some((name.to_owned(), by.parse().ok()?)));
            moves.push(parsed.with_context(|| format!("{} is damaged", path.display()))?);
        }
    }
    Ok(moves)
}
