//! One head in floating point, with its gradients.

use std::array::from_fn;

use outflank_engine::Random;
use outflank_engine::tuning::{self, DISC, HIDDEN, OUTPUT_SHIFT, UNIT_SHIFT, WIDTH, pooled_place};

use super::lanes::{Lanes, add_scaled, dot, each_lane};
use super::rows::POOL_SCALE;
use crate::adam::numbers;

/// Discs in one unit of an output.
pub const UNIT: f32 = 16.0;
/// No parameter is larger, so that the integer network cannot overflow.
pub const MAX_WEIGHT: f32 = 4.0;

// What a 1 becomes in the integer network.
const HIDDEN_SCALE: f32 = 1024.0;
const UNIT_SCALE: f32 = POOL_SCALE * HIDDEN_SCALE;
const TOTAL_SCALE: f32 = UNIT * (DISC << OUTPUT_SHIFT) as f32;
const LINEAR_SCALE: f32 = TOTAL_SCALE / POOL_SCALE;
const OUTPUT_SCALE: f32 = TOTAL_SCALE / (UNIT_SCALE / (1 << UNIT_SHIFT) as f32);

/// A head's parameters, or anything of their shape. The fields are those of [`tuning::Head`].
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Head {
    hidden: [Lanes; HIDDEN],
    linear: Lanes,
    hidden_bias: [f32; HIDDEN],
    outputs: [[f32; HIDDEN]; 2],
    output_bias: [f32; 2],
}

/// What the backward pass needs of the forward one.
pub struct Pass {
    units: [f32; HIDDEN],
    /// The value and its doubt.
    pub outputs: [f32; 2],
}

impl Head {
    pub fn random(random: &mut Random) -> Self {
        let mut head: Self = bytemuck::Zeroable::zeroed();
        numbers(&mut head).fill_with(|| 0.4 * (random.fraction() as f32 - 0.5));
        Self { hidden_bias: [0.0; _], output_bias: [0.0; _], ..head }
    }

    pub fn forward(&self, pooled: &Lanes) -> Pass {
        let units =
            each_lane(|unit| (self.hidden_bias[unit] + dot(&self.hidden[unit], pooled)).max(0.0));
        let mut outputs =
            each_lane(|number| self.output_bias[number] + dot(&self.outputs[number], &units));
        outputs[0] += dot(&self.linear, pooled);
        Pass { units, outputs }
    }

    /// Adds this head's share of the outputs' `errors` to `gradient`, and returns the input's.
    pub fn backward(
        &self,
        pooled: &Lanes,
        pass: &Pass,
        errors: [f32; 2],
        gradient: &mut Self,
    ) -> Lanes {
        add_scaled(&mut gradient.output_bias, 1.0, &errors);
        add_scaled(&mut gradient.outputs[0], errors[0], &pass.units);
        add_scaled(&mut gradient.outputs[1], errors[1], &pass.units);
        add_scaled(&mut gradient.linear, errors[0], pooled);
        let mut at_input = each_lane(|lane| errors[0] * self.linear[lane]);
        for unit in 0..HIDDEN {
            let at_unit = errors[0] * self.outputs[0][unit] + errors[1] * self.outputs[1][unit];
            let at_unit = at_unit * f32::from(pass.units[unit] > 0.0);
            gradient.hidden_bias[unit] += at_unit;
            add_scaled(&mut gradient.hidden[unit], at_unit, pooled);
            add_scaled(&mut at_input, at_unit, &self.hidden[unit]);
        }
        at_input
    }

    pub fn quantised(&self) -> tuning::Head {
        let lanes = |weights: &Lanes, scale: f32| {
            let mut placed = [0; WIDTH];
            for (lane, weight) in weights.iter().enumerate() {
                placed[pooled_place(lane)] = (weight * scale).round() as i16;
            }
            placed
        };
        let scaled = |scale: f32| move |weight: f32| (weight * scale).round() as i32;
        tuning::Head {
            hidden: from_fn(|unit| lanes(&self.hidden[unit], HIDDEN_SCALE)),
            linear: lanes(&self.linear, LINEAR_SCALE),
            hidden_bias: self.hidden_bias.map(scaled(UNIT_SCALE)),
            outputs: self.outputs.map(|weights| weights.map(scaled(OUTPUT_SCALE))),
            output_bias: self.output_bias.map(scaled(TOTAL_SCALE)),
            tempo: 0,
        }
    }

    /// The head that was quantised to give `head`, less its tempo.
    pub fn unquantised(head: &tuning::Head) -> Self {
        let lanes = |placed: &[i16; WIDTH], scale: f32| {
            each_lane(|lane| f32::from(placed[pooled_place(lane)]) / scale)
        };
        let scaled = |scale: f32| move |weight: i32| weight as f32 / scale;
        Self {
            hidden: from_fn(|unit| lanes(&head.hidden[unit], HIDDEN_SCALE)),
            linear: lanes(&head.linear, LINEAR_SCALE),
            hidden_bias: head.hidden_bias.map(scaled(UNIT_SCALE)),
            outputs: head.outputs.map(|weights| weights.map(scaled(OUTPUT_SCALE))),
            output_bias: head.output_bias.map(scaled(TOTAL_SCALE)),
        }
    }
}
