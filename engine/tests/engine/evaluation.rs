use outflank_engine::{Board, Engine, InstructionSet, Limits, Options, Score, Symmetry};

use crate::{engine, played_board, scattered_board};

fn boards() -> impl Iterator<Item = Board> {
    (0..600).flat_map(|seed| {
        [played_board(seed, seed as u32 % 61), scattered_board(seed, seed as usize % 65)]
    })
}

#[test]
fn every_instruction_set_and_symmetry_gives_the_same_estimate() {
    let reference = engine(1);
    for instructions in InstructionSet::available() {
        let engine =
            Engine::new(Options::new().threads(1).hash_mb(1).instructions(instructions)).unwrap();
        for board in boards() {
            for symmetry in Symmetry::ALL {
                assert_eq!(
                    engine.evaluate(board.transformed(symmetry)),
                    reference.evaluate(board),
                    "{board:?}"
                );
            }
        }
    }
}

#[test]
fn a_finished_game_is_scored_and_a_forced_pass_is_played() {
    let engine = engine(1);
    let stuck: Vec<_> = boards().filter(|board| board.moves().is_empty()).collect();
    assert!(
        stuck.iter().any(|board| board.must_pass()) && stuck.iter().any(|board| board.is_over())
    );
    for board in stuck {
        let expected = if board.is_over() {
            Score::from_discs(board.final_score())
        } else {
            -engine.evaluate(board.swapped())
        };
        assert_eq!(engine.evaluate(board), expected);
    }
}

#[test]
fn many_boards_get_the_scores_that_each_gets_alone() {
    let engine = engine(1);
    let boards: Vec<_> = (0..300).map(|seed| played_board(seed, 1 + seed as u32 % 59)).collect();
    // The other side often has no move near the end.
    let boards: Vec<_> = boards.into_iter().flat_map(|board| [board, board.swapped()]).collect();
    assert!(boards.iter().any(|board| board.moves().is_empty()));
    let alone: Vec<_> = boards.iter().map(|&board| engine.evaluate(board)).collect();
    assert_eq!(engine.evaluate_many(&boards), alone);
}

/// Weights that were damaged, or fitted to another design, would miss by fifteen discs or more.
#[test]
fn the_shipped_weights_come_close_to_exact_scores() {
    let (mut engine, mut errors) = (engine(1), Vec::new());
    for seed in 0..300 {
        let board = played_board(seed, 10 + seed as u32 % 6);
        let exact = engine.search(board, &Limits::new()).score;
        errors.push(engine.evaluate(board).discs() - exact.discs());
    }
    let mean = |of: fn(f64) -> f64| errors.iter().copied().map(of).sum::<f64>() / 300.0;
    assert!(mean(f64::abs) < 5.6, "mean error {}", mean(f64::abs));
    assert!(mean(f64::from).abs() < 1.5, "bias {}", mean(f64::from));
}
