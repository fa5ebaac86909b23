//! Fits the network to labelled games.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anstream::println;
use anyhow::{Context, Result, ensure};
use outflank_engine::Random;
use outflank_engine::tuning::{ENDING_EMPTIES, Weights, embedded_weights};

use crate::descent::{Rates, descend, mean_error};
use crate::model::Model;
use crate::samples::{self, Excluded, Sample, Samples};
use crate::{files, wthor};

/// Labels have errors of their own, so a fit is also checked on this many of WTHOR's exact scores.
const SOLVED_POSITIONS: usize = 20_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders of labelled games
    #[arg(required = true)]
    games: Vec<PathBuf>,
    #[command(flatten)]
    source: wthor::Source,
    /// The folder for weights.bin and a checkpoint of each epoch. The same fit resumes from its last
    #[arg(long)]
    out: PathBuf,
    /// The weights or checkpoint to start from, in place of the embedded weights
    #[arg(long)]
    from: Option<PathBuf>,
    /// Start from nothing, as a new design of network must
    #[arg(long, conflicts_with = "from")]
    untrained: bool,
    /// Leave the ending's weights as they are
    #[arg(long, conflicts_with = "untrained")]
    keep_ending: bool,
    #[arg(long, default_value_t = 1)]
    epochs: u32,
    #[command(flatten)]
    rates: Rates,
    /// How far a label leans on the next position's
    #[arg(long, default_value_t = 0.85)]
    lambda: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let excluded = Excluded::from_problems(&arguments.source.exclude)?;
    let games = wthor::training_games(&arguments.source.wthor)?;
    let solved =
        samples::from_solved_positions(&games[games.len().saturating_sub(SOLVED_POSITIONS)..]);
    let least_empties = if arguments.keep_ending { ENDING_EMPTIES as u32 } else { 0 };
    let (mut training, testing) =
        samples::from_self_play(&arguments.games, arguments.lambda, least_empties, &excluded)?;
    let positions = training.iter().count();
    ensure!(positions > 0, "there are no games to fit");
    println!("{positions} positions to fit, {} held out", testing.iter().count());

    let read = |path: &Path| {
        load(&files::read(path)?).with_context(|| format!("cannot start from {}", path.display()))
    };
    let mut model = match &arguments.from {
        Some(path) => read(path)?,
        None if arguments.untrained => Model::untrained(&mut Random::new(arguments.seed)),
        None => load(embedded_weights())?,
    };
    let fit = fingerprint(&model, &training, arguments);
    let checkpoint = |epoch: u32| arguments.out.join(format!("{fit:016x}-epoch-{epoch}.model"));
    let done = (1..=arguments.epochs).rfind(|&epoch| checkpoint(epoch).exists());
    if let Some(epoch) = done {
        println!("resuming after epoch {epoch}");
        model = read(&checkpoint(epoch))?;
    }
    let errors = |model: &Model| {
        let (held_out, exact) = (mean_error(model, &testing), mean_error(model, &solved));
        format!("{held_out:.3} held out, {exact:.3} on WTHOR's exact scores")
    };
    println!("start: mean error {}", errors(&model));

    for epoch in done.unwrap_or(0) + 1..=arguments.epochs {
        let start = Instant::now();
        let mut random = Random::new(arguments.seed << 32 | u64::from(epoch));
        let progress = [epoch - 1, epoch].map(|done| done as f32 / arguments.epochs as f32);
        let fitted = descend(&mut model, &mut training, arguments.rates, progress, &mut random);
        files::save(&checkpoint(epoch), &model.to_checkpoint())?;
        let seconds = start.elapsed().as_secs();
        println!("epoch {epoch}: mean error {fitted:.3} fitted, {} ({seconds} s)", errors(&model));
    }
    files::save(&arguments.out.join("weights.bin"), &model.to_weights().to_bytes())
}

/// Tells one fit from another, so that none resumes from the checkpoint of other games or settings.
fn fingerprint(start: &Model, samples: &Samples, arguments: &Arguments) -> u64 {
    let Rates { row, common, head, decay } = arguments.rates;
    let mut hasher = DefaultHasher::new();
    (start.to_checkpoint(), arguments.epochs, arguments.seed).hash(&mut hasher);
    [row, common, head, decay].map(f32::to_bits).hash(&mut hasher);
    for &Sample { board, discs } in samples.iter() {
        (board, discs.to_bits()).hash(&mut hasher);
    }
    hasher.finish()
}

fn load(bytes: &[u8]) -> Result<Model> {
    match Weights::from_bytes(bytes) {
        Some(weights) => Ok(Model::from_weights(&weights)),
        None => Model::from_checkpoint(bytes),
    }
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};
    use outflank_engine::Board;

    use super::*;

    fn fingerprint_of(start_seed: u64, discs: f32, options: &str) -> u64 {
        let line = format!("fit games --wthor w --exclude e --out o {options}");
        let matches =
            Arguments::augment_args(Command::new("fit")).get_matches_from(line.split_whitespace());
        let mut samples = Samples::default();
        samples.extend([Sample { board: Board::START, discs }]);
        let start = Model::untrained(&mut Random::new(start_seed));
        fingerprint(&start, &samples, &Arguments::from_arg_matches(&matches).unwrap())
    }

    #[test]
    fn only_the_same_start_games_and_settings_share_checkpoints() {
        let first = fingerprint_of(1, 0.0, "");
        assert_eq!(first, fingerprint_of(1, 0.0, ""));
        assert_ne!(first, fingerprint_of(2, 0.0, ""));
        assert_ne!(first, fingerprint_of(1, 2.0, ""));
        assert_ne!(first, fingerprint_of(1, 0.0, "--row-rate 0.02"));
    }
}
