//! Random openings that leave the game level, for matches and for the XOT way of playing.

use itertools::Itertools;
use outflank_engine::{Board, Engine, EngineError, Game, Limits, Move, Options, Position, Random};

const PLIES: usize = 8;
/// Depths with the lead, in discs, that an opening may show at each. The shallow search spares most
/// lopsided openings the deeper one. Both are even, so that the sides get equally many moves.
const BALANCE_TESTS: [(u32, f64); 2] = [(2, 5.0), (6, 2.0)];
const HASH_MB: usize = 4;

/// Up to `count` games of eight moves from `start`, with no pass, that leave the game about level.
/// No two reach the same position or its mirror image.
///
/// One thread and fixed depths make the list the same on every machine, so a match can be spread
/// over several. A longer list starts with the shorter one.
pub fn level(start: Position, count: usize, random: &mut Random) -> Result<Vec<Game>, EngineError> {
    let mut engine = Engine::new(Options::new().threads(1).hash_mb(HASH_MB))?;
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
}
