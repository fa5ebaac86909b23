//! Positions with the scores that the network should learn.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use outflank_engine::tuning::{HEADS, head_number};
use outflank_engine::{Board, Random, Symmetry};
use outflank_records::wthor::Entry;
use rayon::prelude::*;

use crate::files;
use crate::game_file::{self, Step};

/// One game in this many is held out, to test on.
const HELD_OUT_EVERY: usize = 200;

/// Packed, because there are a hundred million.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Sample {
    pub board: Board,
    pub discs: f32,
}

/// Samples, kept apart by the head that evaluates them.
pub struct Samples([Vec<Sample>; HEADS]);

impl Default for Samples {
    fn default() -> Self {
        Self([const { Vec::new() }; _])
    }
}

impl Extend<Sample> for Samples {
    fn extend<I: IntoIterator<Item = Sample>>(&mut self, samples: I) {
        for sample in samples {
            self.0[head_number({ sample.board }.empties())].push(sample);
        }
    }
}

impl Samples {
    pub fn iter(&self) -> impl Iterator<Item = &Sample> {
        self.0.iter().flatten()
    }

    /// All the samples in a new random order, in batches that each have one head, with its number.
    pub fn batches(&mut self, size: usize, random: &mut Random) -> Vec<(usize, &[Sample])> {
        let seeds = [(); HEADS].map(|()| random.next_u64());
        self.0.par_iter_mut().zip(seeds).for_each(|(stage, seed)| Random::new(seed).shuffle(stage));
        let stages = self.0.iter().enumerate();
        let mut batches: Vec<_> = stages
            .flat_map(|(number, stage)| stage.chunks(size).map(move |batch| (number, batch)))
            .collect();
        random.shuffle(&mut batches);
        batches
    }
}

/// Positions that must stay out of training, in all eight forms.
#[derive(Default)]
pub struct Excluded(HashSet<Board>);

impl Excluded {
    /// The boards of the OBF files in `folder`.
    pub fn from_problems(folder: &Path) -> Result<Self> {
        let mut boards = HashSet::new();
        for path in files::list(folder, "obf")? {
            let text = String::from_utf8(files::read(&path)?)?;
            for line in
                text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('%'))
            {
                let position =
                    outflank_records::board::parse(line.split(';').next().unwrap_or(line));
                let board = position.with_context(|| path.display().to_string())?.board();
                boards.extend(Symmetry::ALL.map(|symmetry| board.transformed(symmetry)));
            }
        }
        Ok(Self(boards))
    }

    pub fn meets(&self, mut boards: impl Iterator<Item = Board>) -> bool {
        boards.any(|board| self.0.contains(&board))
    }
}

/// Labels a game by TD(λ) (Sutton, 1988): each search score is blended with the label of the next
/// position, which has seen further. A proof, or a move that was not the search's, cuts the chain.
pub fn label(game: &[Step], lambda: f32, samples: &mut Vec<Sample>) {
    let mut later: Option<f32> = None;
    for step in game.iter().rev() {
        let mut discs = step.score.discs() as f32;
        if let (Some(later), Some((_, same_side))) = (later, step.next())
            && !step.is_exact
            && !step.deviates
        {
            discs += lambda * (if same_side { later } else { -later } - discs);
        }
        later = Some(discs);
        samples.push(Sample { board: step.board, discs });
    }
}

/// The samples of every batch in `folders` that have `least_empties` or more, split by whole games
/// into training and testing.
pub fn from_self_play(
    folders: &[PathBuf],
    lambda: f32,
    least_empties: u32,
    excluded: &Excluded,
) -> Result<(Samples, Samples)> {
    let read = |path: &PathBuf| -> Result<[Vec<Sample>; 2]> {
        let games =
            game_file::decode(&files::read(path)?).with_context(|| path.display().to_string())?;
        let mut samples = [Vec::new(), Vec::new()];
        for (number, game) in games.iter().enumerate() {
            if !excluded.meets(game.iter().map(|step| step.board)) {
                label(game, lambda, &mut samples[usize::from(number % HELD_OUT_EVERY == 0)]);
            }
        }
        for samples in &mut samples {
            samples.retain(|sample| { sample.board }.empties() >= least_empties);
        }
        Ok(samples)
    };
    let (mut training, mut testing) = (Samples::default(), Samples::default());
    for folder in folders {
        for paths in files::list(folder, "games")?.chunks(rayon::current_num_threads()) {
            for [fitted, held_out] in paths.par_iter().map(read).collect::<Result<Vec<_>>>()? {
                training.extend(fitted);
                testing.extend(held_out);
            }
        }
    }
    Ok((training, testing))
}

/// The position of each game that WTHOR gives an exact score for.
pub fn from_solved_positions(games: &[Entry]) -> Samples {
    let solved = games.iter().filter_map(Entry::solved_position);
    let mut samples = Samples::default();
    samples.extend(
        solved.map(|(position, score)| Sample { board: position.board(), discs: score as f32 }),
    );
    samples
}

#[cfg(test)]
mod tests {
    use outflank_engine::Score;

    use super::*;

    #[test]
    fn a_saved_game_is_labelled_backward_until_a_deviation() {
        let mut board = Board::START;
        let game = [("f5", 1, true), ("d6", 2, false), ("c3", 4, false), ("d3", -8, false)].map(
            |(square, discs, deviates)| {
                let step = Step {
                    board,
                    score: Score::from_discs(discs),
                    is_exact: false,
                    played: square.parse().unwrap(),
                    deviates,
                };
                board = step.next().unwrap().0;
                step
            },
        );
        let bytes = game_file::encode(&[game.to_vec()]);
        assert!(game_file::decode(&bytes[..bytes.len() - 1]).is_err());

        let mut samples = Vec::new();
        label(&game_file::decode(&bytes).unwrap()[0], 0.5, &mut samples);
        let labels: Vec<f32> = samples.iter().rev().map(|sample| sample.discs).collect();
        assert_eq!(labels, [1.0, -2.0, 6.0, -8.0]);
    }
}
