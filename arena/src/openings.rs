//! The starts of the games.

use itertools::Itertools;
use outflank_engine::{Board, Engine, Game, Limits, Move, Options, Position, Random};

use crate::Error;
use crate::error::require;

const PLIES: usize = 8;
/// Depths with the lead, in discs, that an opening may show at each. The shallow search spares most
/// lopsided openings the deeper one. Both are even, so that the sides get equally many moves.
const BALANCE_TESTS: [(u32, f64); 2] = [(2, 5.0), (6, 2.0)];
const HASH_MB: usize = 4;

/// Where a match's openings come from. Either way the seed fixes their order, and they come round
/// again if there are more pairs than openings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Openings {
    /// Eight moves from this position that leave the game about level. No two reach the same
    /// position or its mirror image.
    Generated(Position),
    /// These games, each played on from its last position.
    Listed(Vec<Game>),
}

impl Openings {
    pub(crate) fn all_start_among(&self, starts: &[Position]) -> bool {
        match self {
            Self::Generated(start) => starts.contains(start),
            Self::Listed(games) => games.iter().all(|game| starts.contains(&game.start())),
        }
    }

    /// The first `count` openings in the order for `seed`, or all if there are fewer.
    pub(crate) fn draw(&self, count: usize, seed: u64) -> Result<Vec<Game>, Error> {
        let mut random = Random::new(seed);
        let openings = match self {
            Self::Generated(start) => generate(*start, count, &mut random)?,
            Self::Listed(games) => {
                if let Some(index) = games.iter().position(|game| game.position().board().is_over())
                {
                    let number = index + 1;
                    return Err(Error::Settings(format!("opening {number} is a finished game")));
                }
                let mut order: Vec<&Game> = games.iter().collect();
                random.shuffle(&mut order);
                order.into_iter().take(count).cloned().collect()
            }
        };
        require(!openings.is_empty(), "there are no openings to play")?;
        Ok(openings)
    }
}

/// One thread and fixed depths make the list the same on every machine.
fn generate(start: Position, count: usize, random: &mut Random) -> Result<Vec<Game>, Error> {
    let mut engine = Engine::new(Options::new().threads(1).hash_mb(HASH_MB))
        .map_err(|error| Error::Resources(error.to_string()))?;
    let mut lines = distinct_lines(start.board());
    random.shuffle(&mut lines);

    // From an uneven start, such as a handicap, "level" means that the lead is unchanged.
    let mut score = |board, depth| engine.search(board, &Limits::new().depth(depth)).score.discs();
    let is_even_start = start.board().empties() == 60;
    let pars = BALANCE_TESTS.map(|(depth, _)| match is_even_start {
        true => 0.0,
        false => score(start.board(), depth),
    });
    let balanced = lines.iter().filter(|line| {
        let mut tests = BALANCE_TESTS.into_iter().zip(pars);
        tests.all(|((depth, lead), par)| (score(line.end, depth) - par).abs() <= lead)
    });
    Ok(balanced.filter_map(|line| line.game(start)).take(count).collect())
}

#[derive(Clone, Copy)]
struct Candidate {
    moves: [Move; PLIES],
    end: Board,
}

impl Candidate {
    fn game(&self, start: Position) -> Option<Game> {
        let mut game = Game::from_position(start);
        self.moves.iter().try_for_each(|&turn| game.play(turn)).ok()?;
        Some(game)
    }
}

/// One line to each position that is `PLIES` discs away with no pass, mirror images counting as one.
fn distinct_lines(start: Board) -> Vec<Candidate> {
    let mut lines = vec![Candidate { moves: [Move::Pass; PLIES], end: start }];
    for ply in 0..PLIES {
        let longer = lines.iter().flat_map(|line| {
            line.end.moves().into_iter().filter_map(move |square| {
                let mut moves = line.moves;
                moves[ply] = square.into();
                Some(Candidate { moves, end: line.end.play(square.into())? })
            })
        });
        lines = longer.unique_by(|line| line.end.canonical().0).collect();
    }
    lines
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_position_is_a_candidate_once() {
        fn walk(board: Board, plies: usize, ends: &mut HashSet<Board>) {
            if plies == 0 {
                ends.insert(board.canonical().0);
                return;
            }
            for square in board.moves() {
                walk(board.play(square.into()).unwrap(), plies - 1, ends);
            }
        }
        // The four first moves mirror each other.
        let mut ends = HashSet::new();
        walk(Board::START.play("f5".parse().unwrap()).unwrap(), PLIES - 1, &mut ends);

        let lines = distinct_lines(Board::START);
        assert_eq!(lines.len(), ends.len());
        assert!(lines.iter().all(|line| ends.remove(&line.end.canonical().0)));
    }

    #[test]
    fn generated_openings_follow_the_seed_and_not_the_count() {
        let draw = |count, seed| Openings::Generated(Position::START).draw(count, seed).unwrap();
        let openings = draw(12, 1);
        assert!(openings.iter().all(|game| game.moves().len() == PLIES));
        assert_eq!(openings[..5], draw(5, 1));
        assert_ne!(openings[..5], draw(5, 2));
    }
}
