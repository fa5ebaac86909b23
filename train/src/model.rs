//! The network in floating point, with its gradients. Written over fixed arrays, which vectorise.

use std::array::from_fn;

use anyhow::{Result, ensure};
use outflank_engine::Random;
use outflank_engine::tuning::{
    self, FEATURES, HEADS, HIDDEN, MOBILITY, REGION_SHAPES, STAGE, WIDTH, Weights,
};

/// Discs in one unit of the model's output.
pub const UNIT: f32 = 16.0;

// The integer network's scales. An input is a sum in thirty-seconds, so a hidden unit is in
// 2048ths, and both paths reach the output in units of 2^-21.
const ROW_SCALE: f32 = 128.0;
const INPUT_SCALE: f32 = 32.0;
const HIDDEN_SCALE: f32 = 64.0;
const OUTPUT_SCALE: f32 = 1024.0;
const LINEAR_SCALE: f32 = 2048.0;

const MAX_ROW: f32 = 127.0 / ROW_SCALE;
const MAX_INPUT: f32 = 127.0 / INPUT_SCALE;
const MAX_WEIGHT: f32 = 127.0 / HIDDEN_SCALE;

pub type Lanes = [f32; WIDTH];

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub Lanes);

/// A head's parameters, or anything of their shape, as rows: each unit's weights for the sums'
/// positive parts, then for their negative parts, then the linear path, then the units' biases and
/// output weights side by side.
#[derive(Clone)]
pub struct Head(pub [Row; HEAD_ROWS]);

const NEGATIVE: usize = HIDDEN;
const LINEAR: usize = 2 * HIDDEN;
const UNITS: usize = LINEAR + 1;
const HEAD_ROWS: usize = UNITS + 1;

/// What the backward pass needs of the forward one.
pub struct Pass {
    sum: Lanes,
    positive: Lanes,
    negative: Lanes,
    units: [f32; HIDDEN],
    pub output: f32,
}

/// Like `from_fn`, which is not always inlined and then not vectorised.
#[inline(always)]
pub fn each_lane<const N: usize>(mut value: impl FnMut(usize) -> f32) -> [f32; N] {
    let mut lanes = [0.0; N];
    for (lane, slot) in lanes.iter_mut().enumerate() {
        *slot = value(lane);
    }
    lanes
}

/// Sums by halves, an order that the compiler may vectorise.
#[inline(always)]
fn total(lanes: Lanes) -> f32 {
    let half: [f32; 16] = each_lane(|lane| lanes[lane] + lanes[lane + 16]);
    let quarter: [f32; 8] = each_lane(|lane| half[lane] + half[lane + 8]);
    let eighth: [f32; 4] = each_lane(|lane| quarter[lane] + quarter[lane + 4]);
    (eighth[0] + eighth[2]) + (eighth[1] + eighth[3])
}

#[inline(always)]
fn add_scaled(target: &mut Lanes, scale: f32, source: &Lanes) {
    *target = each_lane(|lane| target[lane] + scale * source[lane]);
}

impl Head {
    pub const ZERO: Self = Self([Row([0.0; WIDTH]); HEAD_ROWS]);

    pub fn forward(&self, sum: Lanes) -> Pass {
        let positive = each_lane(|lane| sum[lane].clamp(0.0, MAX_INPUT));
        let negative = each_lane(|lane| (-sum[lane]).clamp(0.0, MAX_INPUT));
        let (biases, outputs) = self.0[UNITS].0.split_at(HIDDEN);
        let mut output = total(each_lane(|lane| self.0[LINEAR].0[lane] * sum[lane]));
        let mut units = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            let (up, down) = (&self.0[unit].0, &self.0[NEGATIVE + unit].0);
            let products = std::hint::black_box(each_lane(|lane| {
                up[lane] * positive[lane] + down[lane] * negative[lane]
            }));
            units[unit] = (biases[unit] + total(products)).max(0.0);
            output += units[unit] * outputs[unit];
        }
        Pass { sum, positive, negative, units, output }
    }

    /// Adds this head's share of `error`'s gradient to `gradient`, and returns the sum's.
    pub fn backward(&self, pass: &Pass, error: f32, gradient: &mut Self) -> Lanes {
        let (mut up, mut down) = ([0.0; WIDTH], [0.0; WIDTH]);
        for unit in 0..HIDDEN {
            let at_unit =
                error * self.0[UNITS].0[HIDDEN + unit] * f32::from(pass.units[unit] > 0.0);
            gradient.0[UNITS].0[unit] += at_unit;
            gradient.0[UNITS].0[HIDDEN + unit] += error * pass.units[unit];
            add_scaled(&mut gradient.0[unit].0, at_unit, &pass.positive);
            add_scaled(&mut gradient.0[NEGATIVE + unit].0, at_unit, &pass.negative);
            add_scaled(&mut up, at_unit, &self.0[unit].0);
            add_scaled(&mut down, at_unit, &self.0[NEGATIVE + unit].0);
        }
        add_scaled(&mut gradient.0[LINEAR].0, error, &pass.sum);
        each_lane(|lane| {
            let sum = pass.sum[lane];
            let through_units = if sum > 0.0 { up[lane] } else { -down[lane] };
            error * self.0[LINEAR].0[lane] + if sum.abs() < MAX_INPUT { through_units } else { 0.0 }
        })
    }

    /// Moves each parameter by `step`, within what the integer network can hold.
    pub fn adjust(&mut self, mut step: impl FnMut(usize) -> Lanes) {
        for (number, row) in self.0.iter_mut().enumerate() {
            let step = step(number);
            row.0 = each_lane(|lane| (row.0[lane] + step[lane]).clamp(-MAX_WEIGHT, MAX_WEIGHT));
        }
    }

    fn quantised(&self) -> tuning::Head {
        let weight = |unit: usize, lane: usize, sign: usize| {
            (self.0[sign * NEGATIVE + unit].0[lane] * HIDDEN_SCALE).round()
        };
        // The shift that makes an input rounds down: half a step off whichever part is active.
        let rounding = |unit| {
            (0..WIDTH).map(|lane| weight(unit, lane, 0) - weight(unit, lane, 1)).sum::<f32>() / 4.0
        };
        let units = self.0[UNITS].0;
        tuning::Head {
            hidden: from_fn(|pair| {
                from_fn(|unit| from_fn(|input| weight(unit, 2 * pair + input / 2, input % 2) as i8))
            }),
            hidden_bias: from_fn(|unit| {
                (units[unit] * INPUT_SCALE * HIDDEN_SCALE + rounding(unit)).round() as i32
            }),
            output: from_fn(|unit| (units[HIDDEN + unit] * OUTPUT_SCALE).round() as i32),
            linear: self.0[LINEAR].0.map(|weight| (weight * LINEAR_SCALE).round() as i16),
            tempo: 0,
        }
    }
}

/// The least that each lane of a neighbourhood passes on.
const FLOOR: Lanes = {
    let mut floor = [f32::MIN; WIDTH];
    let mut lane = 0;
    while lane < WIDTH {
        if tuning::is_rectified(lane) {
            floor[lane] = 0.0;
        }
        lane += 1;
    }
    floor
};

#[inline(always)]
fn join(first: &Lanes, second: &Lanes) -> Lanes {
    let mut joined = *first;
    joined[WIDTH / 2..].copy_from_slice(&second[WIDTH / 2..]);
    joined
}

#[derive(Clone, Copy, Default)]
pub struct Pooled {
    pub sum: Lanes,
    /// For each neighbourhood, 1 in the lanes that got through and 0 in the others.
    passed: [Lanes; 4],
}

pub struct Model {
    pub rows: Vec<Row>,
    pub heads: Vec<Head>,
}

impl Model {
    /// A model to start from. If `linear`, everything that is rectified starts at zero, where it
    /// gets no gradient: what is left is a sum of pattern weights that vary with the stage.
    pub fn new(rows: usize, linear: bool, random: &mut Random) -> Self {
        let mut noise = |size: f32| {
            let size = |lane| if linear && tuning::is_rectified(lane) { 0.0 } else { size };
            Row(each_lane(|lane| size(lane) * (2.0 * random.fraction() as f32 - 1.0)))
        };
        // Heads start alike, so that they agree on what each lane of a row means.
        let mut head =
            Head(from_fn(|number| noise(if linear && number != LINEAR { 0.0 } else { 0.3 })));
        head.0[UNITS].0[..HIDDEN].fill(0.0);
        Self { rows: (0..rows).map(|_| noise(0.01)).collect(), heads: vec![head; HEADS] }
    }

    /// The engine's pooling of the rows that `features` select.
    pub fn pool(&self, features: &[u32; FEATURES]) -> Pooled {
        let row = |feature: usize| &self.rows[features[feature] as usize].0;
        let mut regions = [[[0.0; WIDTH]; 4]; 2];
        for shape in 0..2 * REGION_SHAPES {
            for (turns, region) in regions[shape / REGION_SHAPES].iter_mut().enumerate() {
                add_scaled(region, 1.0, row(4 * shape + turns));
            }
        }
        let [sides, corners] = &regions;
        let mut pooled = Pooled { sum: *row(MOBILITY[0]), passed: [[0.0; WIDTH]; 4] };
        add_scaled(&mut pooled.sum, 1.0, row(MOBILITY[1]));
        for (turns, passed) in pooled.passed.iter_mut().enumerate() {
            let mut local = join(&sides[(turns + 3) % 4], &corners[(turns + 1) % 4]);
            for part in [&sides[turns], &corners[turns], row(STAGE)] {
                add_scaled(&mut local, 1.0, part);
            }
            *passed = each_lane(|lane| if local[lane] > FLOOR[lane] { 1.0 } else { 0.0 });
            pooled.sum = each_lane(|lane| pooled.sum[lane] + passed[lane] * local[lane]);
        }
        pooled
    }

    /// Takes the `gradient` of a pooled sum back to its rows, and steps each at its own rate.
    pub fn adjust_rows(
        &mut self,
        features: &[u32; FEATURES],
        pooled: &Pooled,
        gradient: &Lanes,
        rates: &[f32],
    ) {
        let mut adjust = |feature: usize, gradient: &Lanes| {
            let number = features[feature] as usize;
            let (row, rate) = (&mut self.rows[number].0, rates[number]);
            *row = each_lane(|lane| (row[lane] - rate * gradient[lane]).clamp(-MAX_ROW, MAX_ROW));
        };
        // Averaged over a row's paths to the sum rather than added, to keep the steps alike.
        let mean =
            |a: &Lanes, b: &Lanes| each_lane(|lane| gradient[lane] * 0.5 * (a[lane] + b[lane]));
        let passed = &pooled.passed;
        for (turns, own) in passed.iter().enumerate() {
            let side = mean(own, &join(&passed[(turns + 1) % 4], &[0.0; WIDTH]));
            let corner = mean(own, &join(&[0.0; WIDTH], &passed[(turns + 3) % 4]));
            for shape in 0..REGION_SHAPES {
                adjust(4 * shape + turns, &side);
                adjust(4 * (REGION_SHAPES + shape) + turns, &corner);
            }
        }
        let shares: Lanes = each_lane(|lane| {
            (passed[0][lane] + passed[1][lane] + passed[2][lane] + passed[3][lane]) / 4.0
        });
        adjust(STAGE, &mean(&shares, &shares));
        MOBILITY.into_iter().for_each(|feature| adjust(feature, gradient));
    }

    pub fn quantised(&self) -> Weights {
        Weights {
            rows: self
                .rows
                .iter()
                .map(|row| row.0.map(|weight| (weight * ROW_SCALE).round() as i8))
                .collect(),
            heads: Box::new(from_fn(|number| self.heads[number].quantised())),
        }
    }

    /// Every parameter, little-endian.
    pub fn to_bytes(&self) -> Vec<u8> {
        let rows = self.rows.iter().chain(self.heads.iter().flat_map(|head| &head.0));
        rows.flat_map(|row| row.0).flat_map(f32::to_le_bytes).collect()
    }

    /// Replaces every parameter with those of [`to_bytes`](Self::to_bytes).
    pub fn load(&mut self, bytes: &[u8]) -> Result<()> {
        let expected = (self.rows.len() + HEADS * HEAD_ROWS) * size_of::<Row>();
        ensure!(
            bytes.len() == expected,
            "it has {} bytes, and this network needs {expected}",
            bytes.len()
        );
        let rows = self.rows.iter_mut().chain(self.heads.iter_mut().flat_map(|head| &mut head.0));
        for (weight, bytes) in rows.flat_map(|row| &mut row.0).zip(bytes.as_chunks().0) {
            *weight = f32::from_le_bytes(*bytes);
        }
        Ok(())
    }
}
