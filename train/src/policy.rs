//! Fits the policy, so that the moves to which it gives the least costs are those that the
//! evaluation likes best.
//!
//! Both the costs and the values are turned into chances of being picked (a softmax), and AdaGrad
//! brings the first near the second.

use std::path::PathBuf;

use anyhow::Result;
use outflank_engine::tuning::{
    DISC, FORMS, LANES, POLICY_ROWS, cost_places, estimate, policy_rows,
};
use outflank_engine::{Board, Engine, Options, Random};

use crate::model::lanes::each_lane;
use crate::samples::{self, Excluded};
use crate::{files, starts};

/// The discs of value, and the points of cost, that make a move e times as likely to be picked.
const DISCS_PER_FACTOR: f32 = 2.0;
const COST_PER_FACTOR: f32 = 16.0;
const RATE: f32 = 0.2;
/// Where AdaGrad's sums start, so that a rare weight's first steps are small.
const FIRST_SQUARES: f32 = 0.3;
/// With fewer empty squares the solver takes over.
const LEAST_EMPTIES: u32 = 10;

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders of labelled games, for their positions
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// A folder of OBF files: games that pass through their positions are left out
    #[arg(long)]
    exclude: PathBuf,
    #[arg(long, default_value_t = 10_000_000)]
    positions: usize,
    /// The file to write
    #[arg(long)]
    out: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut random = Random::new(arguments.seed);
    let excluded = Excluded::from_problems(&arguments.exclude)?;
    let (played, _) = samples::from_self_play(&arguments.games, 0.0, LEAST_EMPTIES, &excluded)?;
    let mut boards: Vec<Board> = played.iter().map(|sample| sample.board).collect();
    random.shuffle(&mut boards);
    boards.truncate(arguments.positions);

    let engine = Engine::new(Options::new().threads(1).hash_mb(1))?;
    let mut policy = Policy::new();
    for (done, &board) in boards.iter().enumerate() {
        // A search mostly sees positions that follow poor moves.
        let board = starts::random_turns(board, random.below(3), &mut random);
        let discs = |child| -estimate(&engine, child).value as f32 / DISC as f32;
        policy.learn(board, discs, RATE * (1.0 - done as f32 / boards.len() as f32));
    }
    let costs = policy.rows.as_flattened().iter().map(|cost| (cost * COST_PER_FACTOR).round());
    files::save(&arguments.out, &costs.map(|cost| cost as i8 as u8).collect::<Vec<_>>())
}

struct Policy {
    rows: Vec<[f32; LANES]>,
    squares: Vec<[f32; LANES]>,
}

impl Policy {
    fn new() -> Self {
        Self { rows: vec![[0.0; _]; POLICY_ROWS], squares: vec![[FIRST_SQUARES; _]; POLICY_ROWS] }
    }

    /// The chance that it gives each move of `board`, which has `selected` these rows.
    fn chances(&self, board: Board, selected: &[[u16; FORMS]]) -> Vec<f32> {
        let add =
            |sum: [f32; LANES], row: usize| each_lane(|lane| sum[lane] + self.rows[row][lane]);
        let sums: [_; FORMS] = std::array::from_fn(|form| {
            selected.iter().map(|rows| usize::from(rows[form])).fold([0.0; _], add)
        });
        let cost = |square| {
            cost_places(square).iter().map(|&place| sums.as_flattened()[place]).sum::<f32>()
        };
        softmax(board.moves().into_iter().map(|square| -cost(square)).collect())
    }

    /// Takes a step toward the moves after which the mover is `discs` ahead by the most.
    fn learn(&mut self, board: Board, discs: impl Fn(Board) -> f32, rate: f32) {
        let children = board.moves().into_iter().filter_map(|square| board.play(square.into()));
        let wanted = softmax(children.map(|child| discs(child) / DISCS_PER_FACTOR).collect());
        let selected = policy_rows(board);
        let mut steps = [[0.0; LANES]; FORMS];
        for ((square, chance), wanted) in
            board.moves().into_iter().zip(self.chances(board, &selected)).zip(wanted)
        {
            for place in cost_places(square) {
                steps.as_flattened_mut()[place] = chance - wanted;
            }
        }
        for (form, step) in steps.iter().enumerate() {
            for row in selected.map(|rows| usize::from(rows[form])) {
                let (costs, squares) = (&mut self.rows[row], &mut self.squares[row]);
                *squares = each_lane(|lane| squares[lane] + step[lane] * step[lane]);
                *costs = each_lane(|lane| costs[lane] + rate * step[lane] / squares[lane].sqrt());
            }
        }
    }
}

fn softmax(mut scores: Vec<f32>) -> Vec<f32> {
    let most = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - most).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
    scores
}

#[cfg(test)]
mod tests {
    use outflank_engine::{Position, Symmetry};

    use super::*;

    #[test]
    fn a_move_that_is_learned_in_one_form_is_preferred_in_all() {
        let moves = ["f5", "d6", "c3", "d3", "c4"].map(|square| square.parse().unwrap());
        let board =
            moves.iter().fold(Position::START.board(), |board, &next| board.play(next).unwrap());
        let liked = board.play("f4".parse().unwrap()).unwrap();
        let mut policy = Policy::new();
        (0..50).for_each(|_| {
            policy.learn(board, |child| if child == liked { 10.0 } else { 0.0 }, RATE)
        });

        for symmetry in Symmetry::ALL {
            let turned = board.transformed(symmetry);
            for (square, chance) in
                turned.moves().into_iter().zip(policy.chances(turned, &policy_rows(turned)))
            {
                let is_liked = turned.play(square.into()) == Some(liked.transformed(symmetry));
                assert_eq!(chance > 0.8, is_liked, "{square} in {symmetry:?}");
            }
        }
    }
}
