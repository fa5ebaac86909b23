//! Fits the network by which the solver tells how large a move's proof will be.

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use itertools::{Itertools, izip};
use outflank_engine::tuning::{
    PROOF_GROWTH, SIZER_INPUTS, SIZER_UNITS, Weights, attempt, embedded_weights, estimate,
    write_head,
};
use outflank_engine::{Engine, Options, Random};
use rayon::prelude::*;

use crate::adam::{Adam, numbers};
use crate::choices::{self, Choice};
use crate::files;
use crate::model::Model;
use crate::model::head::Head;
use crate::model::lanes::{Lanes, add_scaled, dot, each_lane};
use crate::proofs::{self, Arguments, Scope, Trial};

const SCOPE: Scope = Scope { empties: 12..=19, thinned_above: 14, moves: 5 };
const STEP_CHOICES: usize = 128;
const EPOCHS: usize = 3;
const RATE: f32 = 0.006;
/// A move's odds of being drawn fall as its size to this power.
const SHARPNESS: f32 = 3.0;
/// How hard the true sizes pull, beside the order. An outline adds sizes up, so it needs both.
const SIZE_WEIGHT: f32 = 0.3;
/// Proofs of less than this share of a typical one are all as good as free.
const NEGLIGIBLE: f32 = 0.03;

type Units = [f32; SIZER_UNITS];

/// The engine's sizer in floating point, or anything of its shape.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Sizer {
    head: Head,
    units: [Units; SIZER_INPUTS],
    output: Units,
}

/// What the sizer sees of a move. A defender who must pass gives the head nothing to read.
struct View {
    lanes: Option<Lanes>,
    inputs: [f32; SIZER_INPUTS],
}

type Example<'a> = (Choice<'a>, Vec<View>);

pub fn run(arguments: &Arguments) -> Result<()> {
    let trials = proofs::measure(arguments, &SCOPE)?;
    let model = Model::from_weights(&Weights::from_bytes(embedded_weights()).expect("they fit"));
    let choices = Choice::all(&trials);
    let fit_parity = |parity: u32| {
        let engine = Engine::new(Options::new().threads(1).hash_mb(1))?;
        let own = choices.iter().filter(|choice| (choice.empties - 1) % 2 == parity);
        let views = |trials: &[Trial]| trials.iter().map(|it| view(&engine, &model, it)).collect();
        let mut examples = own.map(|&choice| (choice, views(choice.trials))).collect_vec();
        let testing = choices::hold_out(&mut examples);
        let sizer = fit(&mut examples, &mut Random::new(arguments.seed));
        let costs = |views: &[View]| views.iter().map(|view| sizer.forward(view).0).collect();
        choices::report(testing.iter().map(|(choice, views)| (*choice, costs(views))));
        let mut bytes = Vec::new();
        write_head(&sizer.head.quantised(), &mut bytes);
        let floats = sizer.units.as_flattened().iter().chain(&sizer.output);
        bytes.extend(floats.flat_map(|weight| weight.to_le_bytes()));
        Ok(bytes)
    };
    let sizers: Result<Vec<_>> = [0, 1].into_par_iter().map(fit_parity).collect();
    files::save(&arguments.out, &sizers?.concat())
}

fn view(engine: &Engine, model: &Model, trial: &Trial) -> View {
    let (board, square) = trial.turn();
    let attempt = attempt(board, trial.bar.into(), square);
    let (rows, child) = (&model.rows[0], attempt.child);
    View {
        lanes: (!child.moves().is_empty()).then(|| rows.pool(&rows.features(child)).input),
        inputs: attempt.inputs(estimate(engine, child), [0; 2]),
    }
}

impl Sizer {
    /// The logarithm of a move's size over the usual, and a function that adds its share of an error to a gradient.
    fn forward<'a>(&'a self, view: &'a View) -> (f32, impl Fn(f32, &mut Self) + 'a) {
        let pass = view.lanes.as_ref().map(|lanes| (lanes, self.head.forward(lanes)));
        let mut inputs = view.inputs;
        if let Some((_, pass)) = &pass {
            inputs[..2].copy_from_slice(&pass.outputs);
        }
        let mut sums = [0.0; SIZER_UNITS];
        inputs.iter().zip(&self.units).for_each(|(&input, row)| add_scaled(&mut sums, input, row));
        let units = sums.map(|sum| sum.max(0.0));
        let backward = move |error: f32, gradient: &mut Self| {
            add_scaled(&mut gradient.output, error, &units);
            let at_units: Units =
                each_lane(|unit| error * self.output[unit] * f32::from(units[unit] > 0.0));
            for (row, &input) in gradient.units.iter_mut().zip(&inputs) {
                add_scaled(row, input, &at_units);
            }
            if let Some((lanes, pass)) = &pass {
                let errors = [0, 1].map(|reading| dot(&self.units[reading], &at_units));
                self.head.backward(lanes, pass, errors, &mut gradient.head);
            }
        };
        (dot(&units, &self.output), backward)
    }
}

fn fit(examples: &mut [Example], random: &mut Random) -> Sizer {
    let (mut sizer, mut gradient, mut adam) = (Sizer::zeroed(), Sizer::zeroed(), Adam::zeroed());
    numbers(&mut sizer).fill_with(|| 0.3 * (random.fraction() as f32 - 0.5));
    let (steps, mut done) = (EPOCHS * examples.len().div_ceil(STEP_CHOICES), 0);
    for _ in 0..EPOCHS {
        random.shuffle(examples);
        for examples in examples.chunks(STEP_CHOICES) {
            examples.iter().for_each(|example| study(&sizer, example, &mut gradient));
            adam.step(&mut sizer, &mut gradient, RATE * (1.0 - done as f32 / steps as f32));
            done += 1;
        }
    }
    sizer
}

/// Adds to `gradient` what one choice asks for.
fn study(sizer: &Sizer, (choice, views): &Example, gradient: &mut Sizer) {
    let (sizes, backwards): (Vec<_>, Vec<_>) = views.iter().map(|view| sizer.forward(view)).unzip();
    let pulls = choice.pulls(&sizes.iter().map(|size| SHARPNESS * size).collect_vec());
    let weight = SIZE_WEIGHT * (choice.least_nodes() / choice.typical).sqrt().min(3.0);
    let usual = PROOF_GROWTH * (choice.empties - 1) as f32;
    for (trial, size, pull, backward) in izip!(choice.trials, sizes, pulls, backwards) {
        let miss = usual + size - (trial.nodes + NEGLIGIBLE * choice.typical).ln();
        backward(if trial.cuts() { weight * miss } else { 0.0 } - pull, gradient);
    }
}

#[cfg(test)]
mod tests {
    use outflank_engine::{Board, Square};

    use super::*;

    #[test]
    fn a_fit_learns_the_sizes_of_proofs_and_puts_a_failing_move_last() {
        let kinds = [(true, 8000.0), (false, 500.0), (true, 2000.0)];
        let trials = kinds.map(|(cuts, nodes)| {
            Trial::new(Board::START, 1, Square::new(19).unwrap(), cuts, nodes)
        });
        let view =
            |kind: usize| View { lanes: None, inputs: each_lane(|it| f32::from(it == 3 + kind)) };
        let choice = Choice { trials: &trials, empties: 13, typical: 2000.0 };
        let mut examples = (0..9000).map(|_| (choice, (0..3).map(view).collect())).collect_vec();

        let sizer = fit(&mut examples, &mut Random::new(1));
        let nodes =
            [0, 1, 2].map(|kind| (sizer.forward(&view(kind)).0 + 12.0 * PROOF_GROWTH).exp());
        assert!((1000.0..3000.0).contains(&nodes[2]), "{nodes:?}");
        assert!(2.0 * nodes[2] < nodes[0] && nodes[2] < nodes[1], "{nodes:?}");
    }
}
