//! The network in floating point.

pub mod head;
pub mod lanes;
pub mod rows;

use std::array::from_fn;

use anyhow::{Result, ensure};
use outflank_engine::tuning::{HEADS, Weights, head_number};
use outflank_engine::{Board, Random};

use head::{Head, UNIT};
use rows::Rows;

pub struct Model {
    pub rows: Rows,
    pub heads: Vec<Head>,
}

impl Model {
    /// A model that knows nothing. Patterns that it never sees stay zero, which keeps the file small.
    pub fn untrained(random: &mut Random) -> Self {
        let mut rows = Rows::zeroed();
        // Lanes start above zero, where they can learn. The empty squares' rows come first.
        rows.lanes[..=64].fill([8.0; _]);
        // Heads start alike, so that they agree on what each lane means.
        Self { rows, heads: vec![Head::random(random); HEADS] }
    }

    pub fn from_weights(weights: &Weights) -> Self {
        let mut rows = Rows::zeroed();
        for (row, stored) in rows.lanes.iter_mut().zip(weights.rows.iter()) {
            *row = stored.map(f32::from);
        }
        Self { rows, heads: weights.heads.iter().map(Head::unquantised).collect() }
    }

    pub fn to_weights(&self) -> Weights<'static> {
        let bytes = |row: &lanes::Lanes| row.map(|weight| weight.round_ties_even() as i8);
        Weights {
            rows: self.rows.lanes.iter().map(bytes).collect(),
            heads: Box::new(from_fn(|number| self.heads[number].quantised())),
        }
    }

    /// The value of `board` and its doubt, in discs.
    pub fn predict(&self, board: Board) -> [f32; 2] {
        let pooled = self.rows.pool(&self.rows.features(board));
        let pass = self.heads[head_number(board.empties())].forward(&pooled.input);
        pass.outputs.map(|output| output * UNIT)
    }

    /// Every parameter as it is in memory, for a checkpoint.
    pub fn to_checkpoint(&self) -> Vec<u8> {
        [bytemuck::cast_slice(&self.rows.lanes), bytemuck::cast_slice(&self.heads)].concat()
    }

    pub fn from_checkpoint(bytes: &[u8]) -> Result<Self> {
        let mut model = Self::untrained(&mut Random::new(0));
        let rows: &mut [u8] = bytemuck::cast_slice_mut(&mut model.rows.lanes);
        let heads: &mut [u8] = bytemuck::cast_slice_mut(&mut model.heads);
        ensure!(bytes.len() == rows.len() + heads.len(), "it is not a checkpoint of this network");
        let (saved_rows, saved_heads) = bytes.split_at(rows.len());
        rows.copy_from_slice(saved_rows);
        heads.copy_from_slice(saved_heads);
        Ok(model)
    }
}
