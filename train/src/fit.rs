//! Fits the network: stochastic gradient descent on the rows and Adam on the heads.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use outflank_engine::tuning::{FEATURES, HEADS, feature_rows, head_number, stored_rows};
use outflank_engine::{Board, Random};

use crate::model::{Head, Model, Pooled, UNIT, each_lane};
use crate::samples::{self, Excluded, Sample};
use crate::{files, wthor};

/// Samples that a head sees between steps.
const HEAD_BATCH: u32 = 256;
/// Errors beyond this many discs pull no harder (Huber's loss), so blunders in labels do less harm.
const ERROR_CAP: f32 = 12.0;
/// Labels have errors of their own, so a fit is also checked on this many of WTHOR's exact scores.
const SOLVED_POSITIONS: usize = 20_000;
/// Samples whose features are worked out together, so that their cache misses overlap.
const CHUNK: usize = 16;

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders of labelled games. With none, WTHOR's outcomes are the labels
    games: Vec<PathBuf>,
    #[command(flatten)]
    source: wthor::Source,
    /// The folder for weights.bin and a checkpoint of each epoch. A fit resumes from the last
    #[arg(long)]
    out: PathBuf,
    /// The checkpoint to start from
    #[arg(long)]
    from: Option<PathBuf>,
    #[arg(long, default_value_t = 4)]
    epochs: u32,
    /// The first learning rate of a rare row. All rates fall to zero over the fit
    #[arg(long, default_value_t = 0.1)]
    row_rate: f32,
    /// A row learns more slowly if more than this share of samples select it
    #[arg(long, default_value_t = 0.0005)]
    common: f32,
    /// The first learning rate of the heads
    #[arg(long, default_value_t = 0.002)]
    head_rate: f32,
    /// How far a label leans on the next position's
    #[arg(long, default_value_t = 0.75)]
    lambda: f32,
    /// Fit a linear pattern model, to compare with
    #[arg(long)]
    linear: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let excluded = Excluded::from_problems(&arguments.source.exclude)?;
    let games = wthor::training_games(&arguments.source.wthor)?;
    let (mut training, testing) = if arguments.games.is_empty() {
        let (testing, training) = games.split_at(games.len() / 200);
        (samples::from_outcomes(training, &excluded), samples::from_outcomes(testing, &excluded))
    } else {
        samples::from_self_play(&arguments.games, arguments.lambda, &excluded)?
    };
    ensure!(!training.is_empty(), "there are no games to fit");
    let solved =
        samples::from_solved_positions(&games[games.len().saturating_sub(SOLVED_POSITIONS)..]);
    println!("{} positions to fit, {} held out", training.len(), testing.len());

    let mut random = Random::new(arguments.seed);
    let mut trainer = Trainer::new(arguments.linear, &mut random);
    let checkpoint = |epoch: u32| arguments.out.join(format!("epoch-{epoch}.model"));
    let done = (1..=arguments.epochs).rfind(|&epoch| checkpoint(epoch).exists());
    if let Some(path) = done.map(checkpoint).or(arguments.from.clone()) {
        trainer
            .model
            .load(&files::read(&path)?)
            .with_context(|| format!("cannot start from {}", path.display()))?;
    }

    for epoch in 1..=arguments.epochs {
        let start = Instant::now();
        // Finished epochs shuffle too, so that a resumed fit sees the same order.
        random.shuffle(&mut training);
        if Some(epoch) <= done {
            continue;
        }
        let rates =
            Rates { row: arguments.row_rate, head: arguments.head_rate, common: arguments.common };
        let left = |epochs_done: u32| 1.0 - epochs_done as f32 / arguments.epochs as f32;
        let fitted = trainer.train(&training, rates, [left(epoch - 1), left(epoch)]);
        files::save(&checkpoint(epoch), &trainer.model.to_bytes())?;
        println!(
            "epoch {epoch}: mean error {fitted:.3} fitted, {:.3} held out, {:.3} on WTHOR's exact scores ({:.0} s)",
            trainer.mean_error(&testing),
            trainer.mean_error(&solved),
            start.elapsed().as_secs_f32(),
        );
    }
    files::save(&arguments.out.join("weights.bin"), &trainer.model.quantised().to_bytes())
}

#[derive(Clone, Copy)]
pub struct Rates {
    pub row: f32,
    pub head: f32,
    pub common: f32,
}

/// One head's state in Adam (Kingma and Ba, 2015).
#[derive(Clone)]
struct Adam {
    gradient: Head,
    mean: Head,
    square: Head,
    samples: u32,
    steps: i32,
}

impl Adam {
    const NEW: Self =
        Self { gradient: Head::ZERO, mean: Head::ZERO, square: Head::ZERO, samples: 0, steps: 0 };

    fn step(&mut self, head: &mut Head, rate: f32) {
        self.steps += 1;
        let rate =
            rate * (1.0 - 0.995f32.powi(self.steps)).sqrt() / (1.0 - 0.9f32.powi(self.steps));
        head.adjust(|row| {
            // The small terms keep the averages of a dead unit out of the slow subnormal range.
            let gradient = std::mem::take(&mut self.gradient.0[row].0);
            let (mean, square) = (&mut self.mean.0[row].0, &mut self.square.0[row].0);
            *mean = each_lane(|lane| 0.9 * mean[lane] + 0.1 * gradient[lane] + 1e-20);
            *square =
                each_lane(|lane| 0.995 * square[lane] + 0.005 * gradient[lane].powi(2) + 1e-12);
            each_lane(|lane| {
                if gradient[lane] == 0.0 { 0.0 } else { -rate * mean[lane] / square[lane].sqrt() }
            })
        });
        self.samples = 0;
    }
}

pub struct Trainer {
    pub model: Model,
    stored_rows: Vec<u32>,
}

impl Trainer {
    pub fn new(linear: bool, random: &mut Random) -> Self {
        let stored_rows = stored_rows();
        let rows = stored_rows.iter().max().map_or(0, |&last| last as usize + 1);
        Self { model: Model::new(rows, linear, random), stored_rows }
    }

    fn features(&self, board: Board) -> [u32; FEATURES] {
        let mut features = feature_rows(board);
        for row in &mut features {
            *row = self.stored_rows[*row as usize];
        }
        features
    }

    pub fn predict(&self, board: Board) -> f32 {
        let head = &self.model.heads[head_number(board.empties())];
        head.forward(self.model.pool(&self.features(board)).sum).output * UNIT
    }

    pub fn mean_error(&self, samples: &[Sample]) -> f32 {
        let errors =
            samples.iter().map(|sample| f64::from(self.predict(sample.board) - sample.discs).abs());
        (errors.sum::<f64>() / samples.len() as f64) as f32
    }

    /// Each row's learning rate. Common rows get small steps, or their noise would drown the rest.
    fn row_rates(&self, shuffled: &[Sample], rates: Rates) -> Vec<f32> {
        let counted = &shuffled[..shuffled.len().min(1 << 20)];
        let mut counts = vec![0u32; self.model.rows.len()];
        for row in counted.iter().flat_map(|sample| self.features(sample.board)) {
            counts[row as usize] += 1;
        }
        let common = rates.common * counted.len() as f32;
        counts.iter().map(|&count| rates.row / (1.0 + count as f32 / common).sqrt()).collect()
    }

    /// One pass over `samples`, with the rates scaled from one end of `schedule` to the other.
    /// Returns the mean error on the way.
    pub fn train(&mut self, samples: &[Sample], rates: Rates, schedule: [f32; 2]) -> f32 {
        let row_rates = self.row_rates(samples, rates);
        let mut optimisers = vec![Adam::NEW; HEADS];
        let mut total_error = 0.0;
        let mut features = [[0; FEATURES]; CHUNK];
        let mut pools = [Pooled::default(); CHUNK];
        for (number, chunk) in samples.chunks(CHUNK).enumerate() {
            let progress = (number * CHUNK) as f32 / samples.len() as f32;
            let scale = schedule[0] + progress * (schedule[1] - schedule[0]);
            for (features, sample) in features.iter_mut().zip(chunk) {
                *features = self.features(sample.board);
            }
            for (pooled, features) in pools.iter_mut().zip(&features) {
                *pooled = self.model.pool(features);
            }
            for ((sample, features), pooled) in chunk.iter().zip(&features).zip(&pools) {
                let number = head_number(sample.board.empties());
                let (head, optimiser) = (&mut self.model.heads[number], &mut optimisers[number]);
                let pass = head.forward(pooled.sum);
                let error = pass.output * UNIT - sample.discs;
                total_error += f64::from(error.abs());

                let gradient = head.backward(
                    &pass,
                    error.clamp(-ERROR_CAP, ERROR_CAP) / UNIT,
                    &mut optimiser.gradient,
                );
                optimiser.samples += 1;
                if optimiser.samples == HEAD_BATCH {
                    optimiser.step(head, rates.head * scale);
                }
                self.model.adjust_rows(
                    features,
                    pooled,
                    &each_lane(|lane| gradient[lane] * scale),
                    &row_rates,
                );
            }
        }
        (total_error / samples.len() as f64) as f32
    }
}

#[cfg(test)]
mod tests {
    use outflank_engine::tuning::{Network, Weights, engine_with};
    use outflank_engine::{Move, Options};

    use super::*;

    /// Boards from random games, labelled with a score that no sum of squares' values gives.
    fn samples(games: u32, random: &mut Random) -> Vec<Sample> {
        let mut samples = Vec::new();
        for _ in 0..games {
            let mut board = Board::START;
            while let Some(square) = random.choose(board.moves().into_iter()) {
                let lead = board.mover().len() as f32 - board.opponent().len() as f32;
                samples.push(Sample { board, discs: lead.abs() - 5.0 });
                board = board.play(Move::Place(square)).unwrap();
            }
        }
        random.shuffle(&mut samples);
        samples
    }

    #[test]
    fn a_fit_generalises_and_the_engine_reproduces_it_from_the_saved_weights() {
        let mut random = Random::new(1);
        let (training, testing) = (samples(1500, &mut random), samples(20, &mut random));
        let mut trainer = Trainer::new(false, &mut random);
        let before = trainer.mean_error(&testing);
        trainer.train(&training, Rates { row: 0.1, head: 0.01, common: 0.005 }, [1.0, 0.0]);
        assert!(trainer.mean_error(&testing) < 0.7 * before);

        let weights = Weights::from_bytes(&trainer.model.quantised().to_bytes()).unwrap();
        let network = Box::leak(Box::new(Network::new(&weights)));
        let engine = engine_with(Options::new().threads(1).hash_mb(1), network).unwrap();
        let gap = |sample: &Sample| {
            (engine.evaluate(sample.board).discs() as f32 - trainer.predict(sample.board)).abs()
        };
        let mean_gap = testing.iter().map(gap).sum::<f32>() / testing.len() as f32;
        assert!(mean_gap < 0.5, "{mean_gap}");
    }
}
