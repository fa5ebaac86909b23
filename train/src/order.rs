//! Fits the weights by which the solver orders moves, so that its proofs are as small as can be.
//!
//! Think of the solver as drawing moves at random, each with odds that fall as its cost rises, until
//! one cuts (the model of Plackett and Luce). The nodes that this takes on average are a smooth
//! function of the weights, which gradient descent can lower.

use std::path::PathBuf;

use anyhow::Result;
use outflank_engine::Random;
use outflank_engine::tuning::{ORDER_WEIGHTS, replies_of};

use crate::proofs::{self, Choice, Trial};
use crate::{files, wthor};

/// What a weight of 1 becomes in the file.
const WEIGHT_SCALE: f32 = 7.0;
/// Weights start from the rule of fewest replies, which rare cases then keep.
const REPLY_GUESS: f32 = 20.0;
const RATE: f32 = 0.3;
/// Where AdaGrad's sums start, so that a rare weight's first steps are small.
const FIRST_SQUARES: f32 = 30.0;
const MAX_GRADIENT: f32 = 8.0;
/// The true gradient vanishes for a failing move that is sure to be tried. This keeps some of it.
const LEAST_PULL: f32 = 0.5;
/// Large proofs count for less than their size, or a few would decide everything.
const SIZE_DISCOUNT: f32 = 0.3;
const EPOCHS: u32 = 2;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: wthor::Source,
    /// Endings to solve and take choices from
    #[arg(long, default_value_t = 6000)]
    positions: usize,
    /// The file to write
    #[arg(long)]
    out: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut random = Random::new(arguments.seed);
    let games = wthor::shuffled_boards(&arguments.source, &mut random)?;
    let levels = proofs::measure(games.iter().take(arguments.positions), &mut random)?;
    let weights = fit(&levels, &mut random);
    let bytes = weights.iter().map(|weight| (weight * WEIGHT_SCALE).round() as i8 as u8);
    files::save(&arguments.out, &bytes.collect::<Vec<_>>())
}

/// The weights for choices that are grouped by their empty squares. Each group counts alike.
fn fit(levels: &[Vec<Choice>], random: &mut Random) -> Vec<f32> {
    let mut choices = Vec::new();
    for level in levels {
        let typical = level.iter().map(least_nodes).sum::<f32>() / level.len() as f32;
        let unit = |choice| typical * (least_nodes(choice) / typical).powf(SIZE_DISCOUNT);
        choices.extend(level.iter().map(|choice| (choice, unit(choice))));
    }
    let guess = |weight| {
        replies_of(weight).map_or(0.0, |replies| REPLY_GUESS * ((replies as f32 + 6.0) / 10.0).ln())
    };
    let mut weights: Vec<f32> = (0..ORDER_WEIGHTS).map(guess).collect();
    let mut squares = vec![FIRST_SQUARES; ORDER_WEIGHTS];
    for _ in 0..EPOCHS {
        random.shuffle(&mut choices);
        for &(choice, unit) in &choices {
            for (trial, slope) in choice.iter().zip(slopes(choice, &weights)) {
                let gradient = (slope / unit).clamp(-MAX_GRADIENT, MAX_GRADIENT);
                for term in trial.terms {
                    squares[term] += gradient * gradient;
                    weights[term] += RATE * gradient / squares[term].sqrt();
                }
            }
        }
    }
    weights
}

fn least_nodes(choice: &Choice) -> f32 {
    choice.iter().filter(|trial| trial.cuts).map(|trial| trial.nodes).fold(f32::MAX, f32::min)
}

fn cost(trial: &Trial, weights: &[f32]) -> f32 {
    trial.terms.iter().map(|&term| weights[term]).sum()
}

/// How fast the expected nodes grow with the logarithm of each move's odds.
fn slopes(choice: &Choice, weights: &[f32]) -> Vec<f32> {
    let first_cost = cost(&choice[0], weights);
    let odds_of = |trial| (first_cost - cost(trial, weights)).clamp(-30.0, 30.0).exp();
    let trials: Vec<_> = choice.iter().map(|trial| (trial, odds_of(trial))).collect();
    let cutting = || trials.iter().filter(|(trial, _)| trial.cuts);
    let cut_odds: f32 = cutting().map(|(_, odds)| odds).sum();
    let cut_nodes: f32 = cutting().map(|(trial, odds)| trial.nodes * odds / cut_odds).sum();

    // A move that fails is searched if it is drawn before all those that cut.
    let waste = |&(trial, odds): &(&Trial, f32)| {
        let searched = odds / (odds + cut_odds);
        trial.nodes * searched * (1.0 - searched + LEAST_PULL * searched)
    };
    let all_waste: f32 = trials.iter().filter(|(trial, _)| !trial.cuts).map(waste).sum();
    let slope = |entry @ &(trial, odds): &(&Trial, f32)| match trial.cuts {
        true => odds / cut_odds * (trial.nodes - cut_nodes - all_waste),
        false => waste(entry),
    };
    trials.iter().map(slope).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cheap_move_that_mostly_works_goes_before_a_sure_dear_one_and_a_hopeless_one_last() {
        let trial = |term, cuts, nodes| Trial { terms: [term; _], cuts, nodes };
        let choices = (0..400).map(|number| {
            vec![trial(0, true, 100.0), trial(1, false, 30.0), trial(2, number % 5 > 0, 20.0)]
        });
        let weights = fit(&[choices.collect()], &mut Random::new(1));
        assert!(weights[2] < weights[0] && weights[0] < weights[1], "{:?}", &weights[..3]);
    }
}
