//! Gradient descent: plain steps for the rows, and Adam for the heads.

use bytemuck::Zeroable;
use outflank_engine::Random;
use outflank_engine::tuning::{HEADS, PHASES, first_stored_rows, phase_number};
use rayon::prelude::*;

use crate::adam::{Adam, numbers};
use crate::model::Model;
use crate::model::head::{Head, UNIT};
use crate::model::lanes::each_lane;
use crate::model::rows::{Rows, Update};
use crate::samples::{Sample, Samples};

/// The least number of samples that a head sees between steps.
const HEAD_BATCH: usize = 256;
/// Samples that one thread takes between steps of the rows: few enough for those to stay in cache.
const THREAD_BATCH: usize = 16;
/// Errors beyond this many discs pull no harder (Huber's loss), so blunders in labels do less harm.
const ERROR_CAP: f32 = 12.0;
/// How hard the doubt pulls, beside the value.
const DOUBT_WEIGHT: f32 = 0.25;
/// Samples between passes that shrink every row.
const DECAY_SAMPLES: usize = 250_000;
/// The share of a fit in which the rates rise from nothing.
const WARM_UP: f32 = 0.01;
/// A batch has one stage, and so one row for its empty squares and few for its mobility.
const COUNT_CROWDING: f32 = 16.0;

/// The first learning rates, which fall to zero over a fit. The defaults suit trained weights.
#[derive(Clone, Copy, clap::Args)]
pub struct Rates {
    /// The learning rate of a rare row
    #[arg(long = "row-rate", default_value_t = 0.03)]
    pub row: f32,
    /// A row learns more slowly if more than this share of samples select it
    #[arg(long, default_value_t = 0.0002)]
    pub common: f32,
    /// The learning rate of the heads
    #[arg(long = "head-rate", default_value_t = 0.0002)]
    pub head: f32,
    /// How hard a million samples draw their phase's rows toward zero, so that rare ones do not learn their
    /// few samples by heart
    #[arg(long, default_value_t = 0.12)]
    pub decay: f32,
}

/// What one thread gathers between steps of a head.
#[derive(Clone, Copy, Zeroable)]
struct Tally {
    gradient: Head,
    error: f32,
}

/// One pass over `samples`, from one end of `progress` through the fit to the other. Returns the
/// mean error on the way. The phases share no parameter, so they are fitted side by side.
pub fn descend(
    model: &mut Model,
    samples: &mut Samples,
    rates: Rates,
    progress: [f32; 2],
    random: &mut Random,
) -> f32 {
    let threads = rayon::current_num_threads().div_ceil(PHASES);
    let batches = samples.batches(HEAD_BATCH.max(threads * THREAD_BATCH), random);
    let Model { rows, heads } = model;
    let fit_phase = |(phase, rows)| {
        let mut own = batches.clone();
        own.retain(|&(number, _)| phase_number(number) == phase);
        let mut heads = heads.clone();
        (descend_phase(rows, &mut heads, &own, rates, progress, threads), heads)
    };
    let fits: Vec<_> = rows.par_iter_mut().enumerate().map(fit_phase).collect();
    for (number, head) in heads.iter_mut().enumerate() {
        *head = fits[phase_number(number)].1[number];
    }
    let count: usize = batches.iter().map(|(_, batch)| batch.len()).sum();
    (fits.iter().map(|(error, _)| error).sum::<f64>() / count as f64) as f32
}

/// Fits one phase's `rows` and its own among the `heads`. Returns the sum of the errors.
fn descend_phase(
    rows: &mut Rows,
    heads: &mut [Head],
    batches: &[(usize, &[Sample])],
    rates: Rates,
    progress: [f32; 2],
    threads: usize,
) -> f64 {
    let row_rates = row_rates(rows, batches, rates);
    let mut optimisers = vec![Adam::zeroed(); HEADS];
    let mut updates = vec![Update::NONE; threads * THREAD_BATCH];
    let mut tallies = vec![Tally::zeroed(); threads];
    let (mut error, mut since_decay) = (0.0, 0);
    for (done, &(number, batch)) in batches.iter().enumerate() {
        let progress =
            progress[0] + (progress[1] - progress[0]) * done as f32 / batches.len() as f32;
        let scale = (1.0 - progress).min(progress / WARM_UP + 0.05);
        for samples in batch.chunks(updates.len()) {
            let updates = &mut updates[..samples.len()];
            (samples.par_chunks(THREAD_BATCH), updates.par_chunks_mut(THREAD_BATCH), &mut tallies)
                .into_par_iter()
                .for_each(|(samples, updates, tally)| {
                    study(rows, &heads[number], samples, scale, updates, tally)
                });
            rows.learn(updates, &row_rates);
        }
        let mut gradient = Head::zeroed();
        for tally in &mut tallies {
            let parts = numbers(&mut gradient).iter_mut().zip(numbers(&mut tally.gradient));
            parts.for_each(|(total, part)| *total += *part);
            error += f64::from(tally.error);
            *tally = Tally::zeroed();
        }
        optimisers[number].step(&mut heads[number], &mut gradient, rates.head * scale);

        since_decay += batch.len();
        if since_decay >= DECAY_SAMPLES {
            rows.shrink(rates.decay * scale * since_decay as f32 / 1e6, &row_rates);
            since_decay = 0;
        }
    }
    error
}

/// Works out what `samples` ask of the head and the rows, and changes neither.
fn study(
    rows: &Rows,
    head: &Head,
    samples: &[Sample],
    scale: f32,
    updates: &mut [Update],
    tally: &mut Tally,
) {
    for (sample, update) in samples.iter().zip(&mut *updates) {
        update.features = rows.features(sample.board);
    }
    for (index, sample) in samples.iter().enumerate() {
        if let Some(next) = updates.get(index + 1) {
            rows.prefetch(&next.features);
        }
        let pooled = rows.pool(&updates[index].features);
        let pass = head.forward(&pooled.input);
        let [value, doubt] = pass.outputs.map(|output| output * UNIT);
        let error = value.clamp(-64.0, 64.0) - sample.discs;
        tally.error += error.abs();

        let capped = |error: f32| error.clamp(-ERROR_CAP, ERROR_CAP) / UNIT;
        let errors = [capped(error), DOUBT_WEIGHT * capped(doubt - error.abs())];
        let gradient = head.backward(&pooled.input, &pass, errors, &mut tally.gradient);
        updates[index].set_steps(&pooled, &each_lane(|lane| scale * gradient[lane]));
    }
}

/// Each row's learning rate. Common rows get small steps, or their noise would drown the rest.
fn row_rates(rows: &Rows, shuffled: &[(usize, &[Sample])], rates: Rates) -> Vec<f32> {
    // From one, so that a phase with no samples divides by no zero.
    let (mut counts, mut counted) = (vec![0.0f32; rows.lanes.len()], 1.0);
    for sample in
        shuffled.iter().flat_map(|(_, batch)| &batch[..batch.len().div_ceil(8)]).take(1 << 20)
    {
        rows.features(sample.board).into_iter().for_each(|row| counts[row as usize] += 1.0);
        counted += 1.0;
    }
    counts[..first_stored_rows()[0]].iter_mut().for_each(|count| *count *= COUNT_CROWDING);
    counts.iter().map(|count| rates.row / (1.0 + count / (rates.common * counted)).sqrt()).collect()
}

pub fn mean_error(model: &Model, samples: &Samples) -> f32 {
    let error = |sample: &Sample| f64::from(model.predict(sample.board)[0] - sample.discs).abs();
    (samples.iter().map(error).sum::<f64>() / samples.iter().count() as f64) as f32
}

#[cfg(test)]
mod tests {
    use outflank_engine::tuning::{DISC, Network, Weights, engine_with, estimate};
    use outflank_engine::{Board, Move, Options};

    use super::*;

    /// Boards from random games, labelled with a score that no sum of squares' values gives.
    fn samples(games: u32, random: &mut Random) -> Samples {
        let mut samples = Samples::default();
        for _ in 0..games {
            let mut board = Board::START;
            while let Some(square) = random.choose(board.moves().into_iter()) {
                let lead = board.mover().len() as f32 - board.opponent().len() as f32;
                samples.extend([Sample { board, discs: lead.abs() - 5.0 }]);
                board = board.play(Move::Place(square)).unwrap();
            }
        }
        samples
    }

    #[test]
    fn a_fit_generalises_and_the_engine_and_a_later_fit_reproduce_it_from_the_saved_weights() {
        let mut random = Random::new(1);
        let (mut training, testing) = (samples(2000, &mut random), samples(20, &mut random));
        let mut model = Model::untrained(&mut random);
        let before = mean_error(&model, &testing);
        let rates = Rates { row: 0.3, head: 0.01, common: 0.002, decay: 0.2 };
        descend(&mut model, &mut training, rates, [0.0, 1.0], &mut random);
        assert!(mean_error(&model, &testing) < 0.7 * before);

        let bytes = model.to_weights().to_bytes();
        let weights = Weights::from_bytes(&bytes).unwrap();
        assert_eq!(Model::from_weights(&weights).to_weights(), weights);
        let network = Box::leak(Box::new(Network::new(&weights)));
        let engine = engine_with(Options::new().threads(1).hash_mb(1), network).unwrap();
        for sample in testing.iter() {
            let (found, [value, doubt]) =
                (estimate(&engine, sample.board), model.predict(sample.board));
            for (found, predicted) in [(found.value, value), (found.doubt, doubt.max(0.0))] {
                assert!(
                    (found as f32 / DISC as f32 - predicted).abs() < 0.15,
                    "{found} {predicted}"
                );
            }
        }
    }
}
