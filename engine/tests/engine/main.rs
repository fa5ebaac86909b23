//! The engine against a naive reference and against published values.

mod batch;
mod best_first;
mod evaluation;
mod naive;
mod rules;
mod search;
mod solver;
mod variant;
mod wipe_outs;

use outflank_engine::{Board, Engine, Game, Move, Options, Random, Square, SquareSet};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn engine(threads: usize) -> Engine {
    Engine::new(Options::new().threads(threads).hash_mb(1)).unwrap()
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

/// Discs scattered with no regard to the rules, often mostly of one colour, which brings passes
/// and early endings.
fn scattered_board(seed: u64, empties: usize) -> Board {
    let mut random = Random::new(seed);
    let mut squares: Vec<Square> = Square::all().collect();
    random.shuffle(&mut squares);
    let share = [0.03, 0.1, 0.5, 0.5, 0.9, 0.97][random.below(6)];
    let (mover, opponent): (Vec<_>, Vec<_>) =
        squares[empties..].iter().partition(|_| random.fraction() < share);
    Board::new(mover.into_iter().collect(), opponent.into_iter().collect()).unwrap()
}

fn game_of(transcript: &str) -> Game {
    let mut game = Game::new();
    for start in (0..transcript.len()).step_by(2) {
        game.follow(transcript[start..start + 2].parse().unwrap()).unwrap();
    }
    game
}

/// A board string with X to move.
fn board_of(text: &str) -> Board {
    let discs = |symbol| {
        Square::all()
            .filter(|square| text.as_bytes()[square.index()] == symbol)
            .collect::<SquareSet>()
    };
    Board::new(discs(b'X'), discs(b'O')).unwrap()
}
