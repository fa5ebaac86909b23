//! The network in floating point.

pub mod head;
pub mod lanes;
pub mod rows;

use std::array::from_fn;
use std::io::Read;

use anyhow::{Result, ensure};
use outflank_engine::tuning::{HEADS, PHASES, Weights, head_number, phase_number};
use outflank_engine::{Board, Random};

use head::{Head, UNIT};
use rows::Rows;

pub struct Model {
    pub rows: [Rows; PHASES],
    pub heads: Vec<Head>,
}

impl Model {
    /// A model that knows nothing. Patterns that it never sees stay zero, which keeps the file small.
    pub fn untrained(random: &mut Random) -> Self {
        let mut rows = from_fn(|_| Rows::zeroed());
        // Lanes start above zero, where they can learn. The empty squares' rows come first.
        rows.iter_mut().for_each(|rows: &mut Rows| rows.lanes[..=64].fill([8.0; _]));
        // Heads start alike, so that they agree on what each lane means.
        Self { rows, heads: vec![Head::random(random); HEADS] }
    }

    pub fn from_weights(weights: &Weights) -> Self {
        let mut rows: [Rows; PHASES] = from_fn(|_| Rows::zeroed());
        let lanes = rows.iter_mut().flat_map(|rows| rows.lanes.iter_mut());
        lanes.zip(weights.rows.iter()).for_each(|(row, stored)| *row = stored.map(f32::from));
        Self { rows, heads: weights.heads.iter().map(Head::unquantised).collect() }
    }

    pub fn to_weights(&self) -> Weights<'static> {
        let bytes = |row: &lanes::Lanes| row.map(|weight| weight.round_ties_even() as i8);
        Weights {
            rows: self.rows.iter().flat_map(|rows| rows.lanes.iter()).map(bytes).collect(),
            heads: Box::new(from_fn(|number| self.heads[number].quantised())),
        }
    }

    /// The value of `board` and its doubt, in discs.
    pub fn predict(&self, board: Board) -> [f32; 2] {
        let number = head_number(board.empties());
        let rows = &self.rows[phase_number(number)];
        let pass = self.heads[number].forward(&rows.pool(&rows.features(board)).input);
        pass.outputs.map(|output| output * UNIT)
    }

    /// Every parameter as it is in memory, for a checkpoint.
    pub fn to_checkpoint(&self) -> Vec<u8> {
        let rows = self.rows.iter().map(|rows| bytemuck::cast_slice(&rows.lanes));
        rows.chain([bytemuck::cast_slice(&self.heads)]).collect::<Vec<&[u8]>>().concat()
    }

    pub fn from_checkpoint(mut bytes: &[u8]) -> Result<Self> {
        let mut model = Self::untrained(&mut Random::new(0));
        let rows = model.rows.iter_mut().map(|rows| bytemuck::cast_slice_mut(&mut rows.lanes));
        let heads = bytemuck::cast_slice_mut(&mut model.heads);
        let is_filled = rows.chain([heads]).all(|part| bytes.read_exact(part).is_ok());
        ensure!(is_filled && bytes.is_empty(), "it is not a checkpoint of this network");
        Ok(model)
    }
}
