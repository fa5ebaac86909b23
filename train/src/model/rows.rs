//! The rows of the patterns, and the way from them to a head's input and back.
//!
//! Rows are kept in floating point, in steps of the engine's bytes. The way forward rounds and
//! saturates just as the engine does, so that the fit learns to live with both. The way back
//! ignores both (the straight-through estimator).

use outflank_engine::Board;
use outflank_engine::tuning::{
    FEATURES, PATTERNS, Pages, REGION_SHAPES, WIDTH, feature_rows, first_stored_rows, prefetch,
    stored_rows,
};
use rayon::prelude::*;

use super::lanes::{Lanes, each_lane, join, within};

/// What an input of 1 to a head is in the engine.
pub const POOL_SCALE: f32 = 8192.0;
/// The steps in a row that count as 1, for its gradient's sake.
const ROW_SCALE: f32 = 128.0;
const BYTE: [f32; 2] = [i8::MIN as f32, i8::MAX as f32];
const CACHE_LINE_LANES: usize = 16;

/// The stored rows that a board selects.
pub type Features = [u32; FEATURES];

pub struct Pooled {
    pub input: Lanes,
    /// How fast the input changes with each neighbourhood's sum.
    slopes: [Lanes; 4],
}

/// What one sample asks of its rows.
#[derive(Clone)]
pub struct Update {
    pub features: Features,
    /// The steps for the four sides, for the four corners, and for the counts.
    steps: [Lanes; 9],
}

impl Update {
    pub const NONE: Self = Self { features: [0; _], steps: [[0.0; _]; _] };

    /// Takes the `gradient` at a head's input back to the regions.
    pub fn set_steps(&mut self, pooled: &Pooled, gradient: &Lanes) {
        // Halved, since a row reaches the input by one or two ways, and a count's by four.
        let scaled: Lanes = each_lane(|lane| -0.5 * ROW_SCALE * gradient[lane]);
        let slopes = &pooled.slopes;
        let step =
            |own: &Lanes, other: &Lanes| each_lane(|lane| scaled[lane] * (own[lane] + other[lane]));
        for (turns, own) in slopes.iter().enumerate() {
            self.steps[turns] = step(own, &join(&slopes[(turns + 1) % 4], &[0.0; _]));
            self.steps[4 + turns] = step(own, &join(&[0.0; _], &slopes[(turns + 3) % 4]));
        }
        let mean = |a: &Lanes, b: &Lanes| each_lane(|lane| 0.5 * (a[lane] + b[lane]));
        self.steps[8] = step(&mean(&slopes[0], &slopes[1]), &mean(&slopes[2], &slopes[3]));
    }
}

pub struct Rows {
    pub lanes: Pages<Lanes>,
    stored_rows: Vec<u32>,
    first_of_shape: [usize; 2 * REGION_SHAPES],
}

#[inline(always)]
fn add(a: &Lanes, b: &Lanes) -> Lanes {
    each_lane(|lane| within(a[lane] + b[lane], BYTE[0], BYTE[1]))
}

impl Rows {
    pub fn zeroed() -> Self {
        let stored_rows = stored_rows();
        let count = stored_rows.iter().max().map_or(0, |&last| last as usize + 1);
        let lanes = Pages::zeroed(count).expect("memory for the model");
        Self { lanes, stored_rows, first_of_shape: first_stored_rows() }
    }

    pub fn features(&self, board: Board) -> Features {
        let mut features = feature_rows(board);
        for row in &mut features {
            *row = self.stored_rows[*row as usize];
        }
        features
    }

    pub fn prefetch(&self, features: &Features) {
        for &row in features {
            self.lanes[row as usize].iter().step_by(CACHE_LINE_LANES).for_each(prefetch);
        }
    }

    pub fn pool(&self, features: &Features) -> Pooled {
        let row = |feature: usize| -> Lanes {
            let row = &self.lanes[features[feature] as usize];
            each_lane(|lane| row[lane].round_ties_even())
        };
        let mut regions = [[0.0; WIDTH]; 8];
        for (number, region) in regions.iter_mut().enumerate() {
            let mut sum = row(number);
            for pair in 1..REGION_SHAPES {
                sum = add(&sum, &row(8 * pair + number));
            }
            *region = sum;
        }
        let (sides, corners) = regions.split_at(4);
        let counts = add(&row(PATTERNS), &add(&row(PATTERNS + 1), &row(PATTERNS + 2)));

        let mut pooled = Pooled { input: [0.0; _], slopes: [[0.0; _]; _] };
        for (turns, slope) in pooled.slopes.iter_mut().enumerate() {
            let flanks = add(
                &join(&sides[turns], &corners[turns]),
                &join(&sides[(turns + 3) % 4], &corners[(turns + 1) % 4]),
            );
            let sum = add(&add(&flanks, &join(&corners[turns], &sides[turns])), &counts);
            pooled.input = each_lane(|lane| {
                let rectified = within(sum[lane], 0.0, BYTE[1]);
                let activation = rectified * ((rectified / 2.0).floor() + 64.0);
                pooled.input[lane] + activation / (2.0 * POOL_SCALE)
            });
            *slope = each_lane(|lane| {
                let responds = (sum[lane] > 0.0) & (sum[lane] < BYTE[1]);
                if responds { 0.5 + sum[lane] / ROW_SCALE } else { 0.0 }
            });
        }
        pooled
    }

    /// Takes off each row a `share` of itself, times its own rate.
    pub fn shrink(&mut self, share: f32, rates: &[f32]) {
        for (row, rate) in self.lanes.iter_mut().zip(rates) {
            *row = each_lane(|lane| row[lane] * (1.0 - share * rate));
        }
    }

    /// Steps each row at its own rate. Each shape's rows go to one thread, so none needs a lock.
    pub fn learn(&mut self, updates: &[Update], rates: &[f32]) {
        let mut tables = Vec::with_capacity(self.first_of_shape.len() + 1);
        let mut rest = &mut self.lanes[..];
        for (shape, &first) in self.first_of_shape.iter().enumerate().rev() {
            let table;
            (rest, table) = rest.split_at_mut(first);
            tables.push((4 * shape..4 * shape + 4, first, table));
        }
        tables.push((PATTERNS..FEATURES, 0, rest));

        tables.into_par_iter().for_each(|(features, first, table)| {
            for update in updates {
                for feature in features.clone() {
                    let number = update.features[feature] as usize;
                    let step = &update.steps[if feature < PATTERNS { feature % 8 } else { 8 }];
                    let (row, rate) = (&mut table[number - first], rates[number]);
                    *row =
                        each_lane(|lane| within(row[lane] + rate * step[lane], BYTE[0], BYTE[1]));
                }
            }
        });
    }
}
