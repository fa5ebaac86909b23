//! Fits the ranker's weights, so that the solver's proofs are as small as can be.

use anyhow::Result;
use outflank_engine::Random;
use outflank_engine::tuning::{ORDER_WEIGHTS, TERMS, order_terms, replies_of};
use rayon::prelude::*;

use crate::choices::{self, Choice};
use crate::files;
use crate::proofs::{self, Arguments, Scope, Trial};

const SCOPE: Scope = Scope { empties: 6..=15, thinned_above: 11, moves: usize::MAX };
/// What a weight of 1 becomes in the file.
const WEIGHT_SCALE: f32 = 7.0;
/// Weights start from the rule of fewest replies, which rare cases then keep.
const REPLY_GUESS: f32 = 20.0;
const RATE: f32 = 0.3;
/// Where AdaGrad's sums start, so that a rare weight's first steps are small.
const FIRST_SQUARES: f32 = 30.0;
const EPOCHS: u32 = 2;

/// A choice, and for each move the weights that make up its cost.
type Example<'a> = (Choice<'a>, Vec<[usize; TERMS]>);

pub fn run(arguments: &Arguments) -> Result<()> {
    let trials = proofs::measure(arguments, &SCOPE)?;
    let mut examples: Vec<Example> =
        Choice::all(&trials).into_par_iter().filter_map(example).collect();
    let testing = choices::hold_out(&mut examples);
    let weights = fit(examples, &mut Random::new(arguments.seed));
    choices::report(testing.iter().map(|(choice, terms)| (*choice, costs(terms, &weights))));
    let bytes = weights.iter().map(|weight| (weight * WEIGHT_SCALE).round() as i8 as u8);
    files::save(&arguments.out, &bytes.collect::<Vec<_>>())
}

fn fit(mut examples: Vec<Example>, random: &mut Random) -> Vec<f32> {
    let guess = |weight| {
        replies_of(weight).map_or(0.0, |replies| REPLY_GUESS * ((replies as f32 + 6.0) / 10.0).ln())
    };
    let mut weights: Vec<f32> = (0..ORDER_WEIGHTS).map(guess).collect();
    let mut squares = vec![FIRST_SQUARES; ORDER_WEIGHTS];
    for _ in 0..EPOCHS {
        random.shuffle(&mut examples);
        for (choice, terms) in &examples {
            for (terms, pull) in terms.iter().zip(choice.pulls(&costs(terms, &weights))) {
                for &term in terms {
                    squares[term] += pull * pull;
                    weights[term] += RATE * pull / squares[term].sqrt();
                }
            }
        }
    }
    weights
}

fn example(choice: Choice) -> Option<Example> {
    let terms = |trial: &Trial| {
        let (board, square) = trial.turn();
        order_terms(board, trial.bar.into(), square)
    };
    Some((choice, choice.trials.iter().map(terms).collect::<Option<_>>()?))
}

fn costs(terms: &[[usize; TERMS]], weights: &[f32]) -> Vec<f32> {
    terms.iter().map(|terms| terms.iter().map(|&term| weights[term]).sum()).collect()
}

#[cfg(test)]
mod tests {
    use outflank_engine::{Board, Square};

    use super::*;

    #[test]
    fn a_cheap_move_that_mostly_works_goes_before_a_sure_dear_one_and_a_hopeless_one_last() {
        let trial =
            |cuts, nodes| Trial::new(Board::START, 1, Square::new(19).unwrap(), cuts, nodes);
        let trials =
            [false, true].map(|cuts| [trial(true, 100.0), trial(false, 30.0), trial(cuts, 20.0)]);
        let examples = (0..400).map(|number| {
            let trials = &trials[usize::from(number % 5 > 0)];
            (Choice { trials, empties: 10, typical: 36.0 }, vec![[0; _], [1; _], [2; _]])
        });
        let weights = fit(examples.collect(), &mut Random::new(1));
        assert!(weights[2] < weights[0] && weights[0] < weights[1], "{:?}", &weights[..3]);
    }
}
