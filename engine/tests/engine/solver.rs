use outflank_engine::{
    Analysis, Board, Color, Engine, Event, InstructionSet, Limits, Move, Options, Random, Score,
    ScoreKind,
};
use proptest::prelude::*;

use crate::naive::{Grid, alpha_beta};
use crate::{board_of, engine, game_of, played_board, scattered_board, seeded};

fn solve(engine: &mut Engine, board: Board, top: usize) -> Analysis {
    let analysis = engine.search(board, &Limits::new().top(top));
    assert_eq!(analysis.kind, ScoreKind::Exact);
    analysis
}

fn scores(analysis: &Analysis) -> Vec<i32> {
    analysis.lines.iter().map(|line| line.score.rounded()).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_move_scores_as_under_minimax(seed: u64, empties in 0..=7usize, scattered: bool) {
        let board = if scattered { scattered_board(seed, empties) } else { played_board(seed, empties as u32) };
        let analysis = solve(&mut engine(1), board, usize::MAX);
        prop_assert_eq!(analysis.score.rounded(), Grid::new(board).minimax());
        prop_assert_eq!(analysis.lines.len(), board.moves().len() + usize::from(board.must_pass()));
        for line in &analysis.lines {
            prop_assert_eq!(line.score.rounded(), -Grid::new(board.play(line.first).unwrap()).minimax());
        }
    }
}

#[test]
fn longer_endings_score_as_under_plain_alpha_beta_on_every_instruction_set() {
    let options = |instructions| Options::new().threads(1).hash_mb(1).instructions(instructions);
    let mut engines: Vec<_> = InstructionSet::available()
        .into_iter()
        .map(|set| Engine::new(options(set)).unwrap())
        .collect();
    for seed in 0..60 {
        let empties = 9 + seed as u32 % 6;
        for board in [played_board(seed, empties), scattered_board(seed, empties.min(12) as usize)]
        {
            let expected = alpha_beta(board, -64, 64);
            let results: Vec<_> =
                engines.iter_mut().map(|engine| solve(engine, board, 1)).collect();
            for analysis in &results {
                assert_eq!(
                    (analysis.score.rounded(), analysis.nodes),
                    (expected, results[0].nodes),
                    "{board:?}"
                );
            }
        }
    }
}

#[test]
fn every_instruction_set_takes_the_same_nodes_where_proofs_are_outlined() {
    for seed in 0..3 {
        let results = InstructionSet::available().into_iter().map(|instructions| {
            let options = Options::new().threads(1).hash_mb(8).instructions(instructions);
            let analysis = solve(&mut Engine::new(options).unwrap(), played_board(seed, 21), 1);
            (analysis.nodes, analysis.lines)
        });
        let results: Vec<_> = results.collect();
        assert!(results.iter().all(|result| *result == results[0]), "{results:?}");
    }
}

#[test]
fn selective_scores_are_right_about_as_often_as_they_say() {
    let (mut engine, mut stated, mut right, mut count) = (engine(1), 0, 0, 0);
    for seed in 0..200 {
        let mut guesses = Vec::new();
        let proof = engine.search_with(played_board(seed, 17), &Limits::new(), &mut |event| {
            if let Event::Iteration(Analysis {
                kind: ScoreKind::Selective { chance, .. },
                score,
                ..
            }) = event
            {
                guesses.push((score, chance));
            }
        });
        for (score, chance) in guesses {
            stated += i32::from(chance);
            right += 100 * i32::from(score == proof.score);
            count += 1;
        }
    }
    assert!(count > 500 && (stated - right).abs() < 10 * count, "{stated} {right} {count}");
}

#[test]
fn the_variation_of_a_solve_ends_the_game_with_its_score() {
    let mut engine = engine(2);
    for seed in 0..20 {
        let board = played_board(seed, 15);
        for line in solve(&mut engine, board, 2).lines {
            let end = line.pv.iter().fold(board, |board, &turn| board.play(turn).unwrap());
            assert!(end.is_over());
            assert_eq!(end.final_score() * (-1i32).pow(line.pv.len() as u32), line.score.rounded());
        }
    }
}

#[test]
fn the_best_few_moves_head_the_full_ranking_and_the_winner_agrees() {
    for seed in 0..20 {
        let board = played_board(seed, 14);
        let all = scores(&solve(&mut engine(1), board, usize::MAX));
        assert!(all.is_sorted_by(|better, worse| better >= worse));
        assert_eq!(scores(&solve(&mut engine(1), board, 3)), all[..all.len().min(3)]);

        let outcome = engine(1).search(board, &Limits::new().win_loss_draw());
        assert_eq!(
            (outcome.kind, outcome.score.rounded().signum()),
            (ScoreKind::WinLossDraw, all[0].signum())
        );
    }
}

#[test]
fn a_window_gives_the_score_inside_it_and_a_true_bound_outside() {
    let (mut engine, mut random) = (engine(1), Random::new(3));
    for seed in 0..150 {
        let board = if seed % 2 == 0 { played_board(seed, 11) } else { scattered_board(seed, 9) };
        let truth = alpha_beta(board, -64, 64);
        let low = (truth + random.below(11) as i32 - 7).clamp(-64, 63);
        let high = (low + 1 + random.below(6) as i32).min(64);
        let limits = Limits::new().window(Score::from_discs(low), Score::from_discs(high));
        let analysis = engine.search(board, &limits);
        let score = analysis.score.rounded();
        let allowed = truth.min(high)..=truth.max(low);
        assert!(allowed.contains(&score), "{score} for {truth} in {low}..{high}: {board:?}");
        if let Some(turn) = analysis.best_move().filter(|_| score > low) {
            assert!(-alpha_beta(board.play(turn).unwrap(), -64, 64) >= score, "{board:?}");
        }
    }
}

#[test]
fn many_threads_a_tiny_table_and_random_stops_never_spoil_a_proof() {
    let (mut crowded, mut random) = (engine(16), Random::new(7));
    for seed in 0..25 {
        let board = played_board(seed, 17 + seed as u32 % 2);
        let expected = solve(&mut engine(1), board, 1);
        for _ in 0..4 {
            let stopped = crowded.search(
                board,
                &Limits::new().nodes(random.below(expected.nodes as usize * 2) as u64),
            );
            assert!(stopped.kind != ScoreKind::Exact || stopped.score == expected.score);
        }
        assert_eq!(solve(&mut crowded, board, 1).score, expected.score, "{board:?}");
    }
}

#[test]
fn selective_entries_do_not_leak_into_an_exact_solve() {
    let board = board_of("--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX");
    for threads in [1, 4] {
        let (mut cold, mut warm) = (engine(threads), engine(threads));
        for depth in 1..=8 {
            warm.search(board, &Limits::new().depth(depth).top(usize::MAX));
        }
        for engine in [&mut cold, &mut warm] {
            let analysis = solve(engine, board, 1);
            assert_eq!(
                (analysis.best_move(), analysis.score),
                ("g7".parse().ok(), Score::from_discs(32))
            );
        }
    }
}

#[test]
fn after_a_game_ends_in_a_pass_the_other_side_moves() {
    let mut game = game_of("f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7");
    game.play(Move::Pass).unwrap();
    assert_eq!(game.position().side_to_move(), Color::White);
    assert_eq!(solve(&mut engine(2), game.position().board(), 1).score, Score::from_discs(64));
}

#[test]
fn a_mover_with_no_move_passes() {
    let game = game_of(
        "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2f1d7a3a4b3g6a5a2a1f2g5f7b2c2b5e1b1g1c1h4g3b6d1h2h1g2h3",
    );
    let analysis = solve(&mut engine(2), game.position().board(), 1);
    assert_eq!((analysis.best_move(), analysis.score), (Some(Move::Pass), Score::from_discs(-60)));
}
