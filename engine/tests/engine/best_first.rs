use outflank_engine::{
    Analysis, Board, Engine, Event, Limits, Move, Options, Position, ScoreKind, SquareSet,
};

use crate::{engine, played_board, scattered_board};

fn nodes(nodes: u64) -> Limits {
    Limits::new().nodes(nodes)
}

/// A board from a game with a random opening. Random play to the end gives far harder ones.
fn fair_board(seed: u64, empties: u32) -> Board {
    let (mut board, mut engine) = (played_board(seed, 52), engine(1));
    while board.empties() > empties {
        let Some(turn) = engine.search(board, &Limits::new().depth(3)).best_move() else { break };
        board = board.play(turn).unwrap();
    }
    board
}

fn assert_is_playable(board: Board, analysis: &Analysis) {
    for line in &analysis.lines {
        assert_eq!((line.pv[0], line.score), (line.first, analysis.score));
        assert!(line.pv.iter().try_fold(board, |board, &turn| board.play(turn)).is_some());
    }
    assert_eq!(analysis.lines.is_empty(), board.is_over());
}

#[test]
fn its_scores_are_nearer_the_truth_than_those_of_its_lead_in_on_any_threads() {
    let boards: Vec<Board> = (0..40).map(|seed| fair_board(seed, 20)).collect();
    let scores = |threads, limits: Limits| -> Vec<f64> {
        let mut engine = engine(threads);
        boards.iter().map(|&board| engine.search(board, &limits).score.discs()).collect()
    };
    let truths = scores(1, Limits::new());
    let error = |threads, limits| -> f64 {
        scores(threads, limits).iter().zip(&truths).map(|(own, truth)| (own - truth).abs()).sum()
    };
    let lead_in = error(1, Limits::new().depth(8));
    for threads in [1, 3] {
        let own = error(threads, nodes(100_000));
        assert!(own < 0.7 * lead_in, "{own} against {lead_in} on {threads} threads");
    }
}

#[test]
fn boards_with_passes_and_early_ends_get_a_legal_line_and_no_false_proof() {
    let (mut engine, mut solver) = (engine(2), engine(1));
    for seed in 0..60 {
        let board = scattered_board(seed, 18);
        let analysis = engine.search_with(board, &nodes(30_000), &mut |event| {
            if let Event::Iteration(step) = event {
                assert_is_playable(board, &step);
            }
        });
        assert_is_playable(board, &analysis);
        if analysis.kind == ScoreKind::Exact {
            assert_eq!(analysis.score, solver.search(board, &Limits::new()).score, "seed {seed}");
        }
    }
}

#[test]
fn a_settled_score_is_then_proved_and_never_gives_way_to_a_less_sure_one() {
    let mut proofs = 0;
    for seed in 0..8 {
        let (board, mut kinds) = (fair_board(seed, 22), Vec::new());
        let analysis = engine(1).search_with(board, &nodes(850_000), &mut |event| {
            if let Event::Iteration(step) = event {
                kinds.push(step.kind);
            }
        });
        let mut from_the_end = kinds.iter().skip_while(|&&kind| kind == ScoreKind::Midgame);
        assert!(from_the_end.all(|&kind| kind != ScoreKind::Midgame), "{kinds:?}");
        proofs += usize::from(analysis.kind == ScoreKind::Exact);
    }
    assert!(proofs > 0);
}

#[test]
fn a_move_that_is_left_out_is_not_chosen_though_the_tree_has_it() {
    let (board, mut engine) = (played_board(3, 40), engine(1));
    let Some(Move::Place(best)) = engine.search(board, &nodes(50_000)).best_move() else {
        panic!("there is a move");
    };
    let excluded: SquareSet = [best].into_iter().collect();
    let second = engine.search(board, &nodes(50_000).excluding(excluded));
    assert_ne!(second.best_move(), Some(best.into()));
    assert_eq!(engine.search(board, &nodes(50_000)).best_move(), Some(best.into()));
}

#[test]
fn the_tree_serves_the_next_move_until_it_is_cleared() {
    // With room for the whole tree, since a pruned one has short lines.
    let engine = || Engine::new(Options::new().threads(1).hash_mb(64)).unwrap();
    let (board, mut used) = (played_board(3, 40), engine());
    let line = used.search(board, &nodes(300_000)).lines.remove(0).pv;
    let later = line[..2].iter().fold(board, |board, &turn| board.play(turn).unwrap());
    let search = |engine: &mut Engine| {
        let Analysis { lines, nodes, .. } = engine.search(later, &nodes(5000));
        (lines[0].pv.clone(), nodes)
    };
    let afresh = search(&mut engine());
    assert!(search(&mut used).0.len() > afresh.0.len());
    used.clear();
    assert_eq!(search(&mut used), afresh);
}

#[test]
fn every_move_is_scored_in_order_and_near_its_true_score_however_poor() {
    let (mut total, mut count, mut widest) = (0.0, 0.0, 0.0_f64);
    for seed in 0..12 {
        let (board, all) = (fair_board(seed, 19), Limits::new().top(usize::MAX));
        let truths = engine(1).search(board, &all).lines;
        let lines = engine(1).search(board, &all.nodes(400_000)).lines;
        assert_eq!(lines.len(), truths.len());
        assert!(lines.is_sorted_by(|a, b| a.score >= b.score));
        for truth in &truths {
            let line = lines.iter().find(|line| line.first == truth.first).unwrap();
            assert_eq!(line.pv[0], line.first);
            (total, count) =
                (total + (line.score.discs() - truth.score.discs()).abs(), count + 1.0);
            widest = widest.max(truths[0].score.discs() - truth.score.discs());
        }
    }
    assert!(widest > 16.0 && total / count < 1.0, "{widest} {}", total / count);
}

#[test]
fn a_game_that_must_end_with_the_board_nearly_empty_is_proved_under_any_limit() {
    // The mover takes b1 and the game is over, since nothing can reach h8.
    let board = format!("XO{}O X", "-".repeat(61)).parse::<Position>().unwrap().board();
    for limits in [nodes(100_000), Limits::new()] {
        let analysis = engine(1).search(board, &limits);
        assert_eq!((analysis.score.discs(), analysis.kind), (62.0, ScoreKind::Exact));
    }
}

#[test]
fn an_effort_is_a_depth_where_that_is_small_or_a_quick_proof_and_otherwise_its_nodes() {
    let search = |empties, plies| {
        let board = fair_board(3, empties);
        engine(1).search(board, &Limits::new().effort(board, plies))
    };
    assert_eq!(search(44, 6).depth, 6);
    assert_eq!(search(18, 18).kind, ScoreKind::Exact);
    // The second would be a selective solve, which is the dearer the more squares are empty.
    for (empties, plies) in [(44, 18), (26, 26)] {
        let share = search(empties, 18).nodes as f64 / Limits::typical_nodes(plies) as f64;
        assert!((1.0..1.1).contains(&share), "{share} at {empties}");
    }
}
