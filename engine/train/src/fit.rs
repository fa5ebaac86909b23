//! Fits the network: stochastic gradient descent on the rows and Adam on the heads.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use outflank_engine::tuning::{FEATURES, HEADS, feature_rows, head_number, stored_rows};
use outflank_engine::{Board, Random};

use crate::model::{Head, Model, UNIT, each_lane};
use crate::samples::{self, Excluded, Sample};
use crate::{files, wthor};

/// Samples that a head sees between steps.
const HEAD_BATCH: u32 = 256;
/// Errors beyond this many discs pull no harder (Huber's loss), so blunders in labels do less harm.
const ERROR_CAP: f32 = 12.0;
/// Samples whose features are worked out together, so that their cache misses overlap.
const CHUNK: usize = 16;

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders of labelled games. With none, WTHOR's outcomes are the labels
    games: Vec<PathBuf>,
    /// The folder of WTHOR files
    #[arg(long)]
    wthor: PathBuf,
    /// A folder of OBF files: games that pass through their positions are left out
    #[arg(long)]
    exclude: PathBuf,
    /// The folder for weights.bin and a checkpoint of each epoch. A fit resumes from the last
    #[arg(long)]
    out: PathBuf,
    /// The checkpoint to start from
    #[arg(long)]
    from: Option<PathBuf>,
    #[arg(long, default_value_t = 4)]
    epochs: u32,
    /// The first learning rate of a rare row. All rates fall to zero over the fit
    #[arg(long, default_value_t = 0.01)]
    row_rate: f32,
    /// A row learns more slowly if more than this share of samples select it
    #[arg(long, default_value_t = 0.001)]
    common: f32,
    /// The first learning rate of the heads
    #[arg(long, default_value_t = 0.001)]
    head_rate: f32,
    /// How far a label leans on the next position's
    #[arg(long, default_value_t = 0.75)]
    lambda: f32,
    /// Leave out the hidden units, which gives a linear pattern model
    #[arg(long)]
    linear: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let excluded = Excluded::from_problems(&arguments.exclude)?;
    let (mut training, testing) = if arguments.games.is_empty() {
        let games = wthor::training_games(&arguments.wthor)?;
        let (testing, training) = games.split_at(games.len() / 200);
        (samples::from_outcomes(training, &excluded), samples::from_outcomes(testing, &excluded))
    } else {
        samples::from_self_play(&arguments.games, arguments.lambda, &excluded)?
    };
    ensure!(!training.is_empty(), "there are no games to fit");
    let solved = wthor::held_out_games(&arguments.wthor)?
        .iter()
        .filter_map(|entry| entry.solved_position())
        .collect::<Vec<_>>();
    let solved: Vec<_> = solved
        .iter()
        .map(|&(position, score)| Sample { board: position.board(), discs: score as f32 })
        .collect();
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
            "epoch {epoch}: mean error {fitted:.3} fitted, {:.3} held out, {:.3} on held-out WTHOR scores ({:.0} s)",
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
        head.forward(self.model.sum(&self.features(board))).output * UNIT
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
        let mut sums = [[0.0; _]; CHUNK];
        for (number, chunk) in samples.chunks(CHUNK).enumerate() {
            let progress = (number * CHUNK) as f32 / samples.len() as f32;
            let scale = schedule[0] + progress * (schedule[1] - schedule[0]);
            for (features, sample) in features.iter_mut().zip(chunk) {
                *features = self.features(sample.board);
            }
            for (sum, features) in sums.iter_mut().zip(&features) {
                *sum = self.model.sum(features);
            }
            for ((sample, features), sum) in chunk.iter().zip(&features).zip(sums) {
                let number = head_number(sample.board.empties());
                let (head, optimiser) = (&mut self.model.heads[number], &mut optimisers[number]);
                let pass = head.forward(sum);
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
                for &row in features {
                    self.model.adjust_row(row, row_rates[row as usize] * scale, &gradient);
                }
            }
        }
        (total_error / samples.len() as f64) as f32
    }
}
