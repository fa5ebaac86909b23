//! Reviews, explanations and practice, against plain alpha-beta and boards worked out by eye.

mod base;
mod explain;
mod practice;
mod review;
mod scout;

use outflank_engine::{Board, Engine, Game, Move, Options, Random};
use outflank_records::{board, transcript};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn engine() -> Engine {
    Engine::new(Options::new().threads(1).hash_mb(1)).unwrap()
}

fn game_of(moves: &str) -> Game {
    transcript::parse(moves).unwrap()
}

fn random_game(seed: u64, plies: usize) -> Game {
    let (mut game, mut random) = (Game::new(), Random::new(seed));
    while game.moves().len() < plies && !game.position().board().is_over() {
        let square = random.choose(game.position().board().moves().into_iter());
        game.play(square.map_or(Move::Pass, Move::Place)).unwrap();
    }
    game
}

/// A board string with X to move.
fn board_of(text: &str) -> Board {
    board::parse(&format!("{text} X")).unwrap().board()
}

/// A board from a random game, with this many empties unless the game ended sooner.
fn played_board(seed: u64, empties: u32) -> Board {
    let mut random = Random::new(seed);
    let mut board = Board::START;
    while board.empties() > empties && !board.is_over() {
        let turn = random.choose(board.moves().into_iter()).map_or(Move::Pass, Move::Place);
        board = board.play(turn).unwrap();
    }
    board
}
