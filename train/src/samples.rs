//! Positions with the scores that the network should learn.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use outflank_engine::{Board, Color, Symmetry};
use outflank_records::wthor::Entry;

use crate::files;
use crate::game_file::{self, Step};

/// Packed, because there are a hundred million.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Sample {
    pub board: Board,
    pub discs: f32,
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

/// The samples of every batch in `folders`, split by whole games into training and one in 200 for
/// testing.
pub fn from_self_play(
    folders: &[PathBuf],
    lambda: f32,
    excluded: &Excluded,
) -> Result<(Vec<Sample>, Vec<Sample>)> {
    let (mut training, mut testing) = (Vec::new(), Vec::new());
    for folder in folders {
        for path in files::list(folder, "games")? {
            let games = game_file::decode(&files::read(&path)?)
                .with_context(|| path.display().to_string())?;
            for (number, game) in games.iter().enumerate() {
                if !excluded.meets(game.iter().map(|step| step.board)) {
                    label(
                        game,
                        lambda,
                        if number % 200 == 0 { &mut testing } else { &mut training },
                    );
                }
            }
        }
    }
    Ok((training, testing))
}

/// Tournament positions labelled with their game's outcome, for a first fit with no search.
pub fn from_outcomes(games: &[Entry], excluded: &Excluded) -> Vec<Sample> {
    let mut samples = Vec::new();
    for entry in games {
        let positions = entry.game.positions();
        if excluded.meets(positions.iter().map(|position| position.board())) {
            continue;
        }
        for position in positions.iter().filter(|position| !position.board().moves().is_empty()) {
            let board = position.board();
            let for_black = if board.empties() >= entry.theoretical_empties {
                entry.theoretical_score
            } else {
                entry.real_score
            };
            let discs =
                if position.side_to_move() == Color::Black { for_black } else { -for_black };
            samples.push(Sample { board, discs: discs as f32 });
        }
    }
    samples
}

/// The position of each game that WTHOR gives an exact score for.
pub fn from_solved_positions(games: &[Entry]) -> Vec<Sample> {
    let solved = games.iter().filter_map(Entry::solved_position);
    solved
        .map(|(position, score)| Sample { board: position.board(), discs: score as f32 })
        .collect()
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
