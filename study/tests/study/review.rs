//! Reviews against plain alpha-beta, and against what must hold whatever the evaluation says.

use outflank_engine::{Analysis, Board, Color, Line, Move, Score, ScoreKind, Stop};
use outflank_study::{Grade, Phase, Review, ReviewedMove};
use proptest::prelude::*;

use crate::{engine, game_of, random_game, seeded};

/// At move 53 Black has b3 +2, a3 0, c1 -2, b1 -4 and b2 -6.
const TO_MOVE_53: &str = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6a6h1g2b7b4a4a5a7";

fn finished(mut review: Review) -> Review {
    review.run(&mut engine(), &Stop::new(), &mut |_| {});
    review
}

fn alpha_beta(board: Board, mut alpha: i32, beta: i32) -> i32 {
    if board.moves().is_empty() {
        return if board.is_over() {
            board.final_score()
        } else {
            -alpha_beta(board.swapped(), -beta, -alpha)
        };
    }
    for square in board.moves() {
        alpha = alpha.max(-alpha_beta(board.play(square.into()).unwrap(), -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

fn true_score(reviewed: &ReviewedMove, turn: Move) -> f64 {
    f64::from(-alpha_beta(reviewed.position.board().play(turn).unwrap(), -64, 64))
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn losses_are_never_negative_and_account_for_the_result(seed: u64, plies in 0..90usize) {
        let game = random_game(seed, plies);
        let review = finished(Review::new(&game).depth(2).exact(8));
        let placed: Vec<Move> = game.moves().iter().copied().filter(|&turn| turn != Move::Pass).collect();
        prop_assert_eq!(review.moves().len(), placed.len());
        for (index, reviewed) in review.moves().iter().enumerate() {
            prop_assert_eq!((reviewed.number, reviewed.played.first), (index + 1, placed[index]));
            prop_assert!(reviewed.loss() >= 0.0);
            prop_assert_eq!(reviewed.loss() == 0.0, reviewed.best.first == reviewed.played.first);
            let mut line = reviewed.played.pv.iter();
            prop_assert!(line.try_fold(reviewed.position, |at, &turn| at.play(turn)).is_ok());
            if reviewed.position.board().empties() <= 8 {
                prop_assert_eq!(reviewed.kind, ScoreKind::Exact);
                let best = alpha_beta(reviewed.position.board(), -64, 64);
                prop_assert_eq!(reviewed.best.score.discs(), f64::from(best));
                prop_assert_eq!(true_score(reviewed, reviewed.best.first), f64::from(best));
                prop_assert_eq!(true_score(reviewed, placed[index]), reviewed.played.score.discs());
            }
        }
        let scores: Vec<f64> = review.scores().map(|(_, score)| score.discs()).collect();
        let lost = |side| review.losses(side, None).discs;
        prop_assert_eq!(scores.len(), game.positions().len());
        prop_assert_eq!(scores[0], scores[scores.len() - 1] - lost(Color::Black) + lost(Color::White));
    }
}

#[test]
fn a_pass_does_not_flip_the_sign() {
    let game = game_of(&format!("{TO_MOVE_53}b3a3a8a2b2a1b1c1"));
    assert!(game.moves()[50..].contains(&Move::Pass));
    let review = finished(Review::new(&game).skip(50));
    assert_eq!(review.moves().len(), 10);
    assert!(review.moves().iter().all(|reviewed| reviewed.grade() == Grade::Best));
    assert!(review.scores().all(|(_, score)| score.discs() == 2.0));
    assert_eq!(review.deciding_move(), None);
}

#[test]
fn a_move_that_gives_up_the_win_is_a_mistake_and_decides() {
    for (square, loss) in [("a3", 2.0), ("c1", 4.0), ("b2", 8.0)] {
        let review = finished(Review::new(&game_of(&format!("{TO_MOVE_53}{square}"))).skip(50));
        let deciding = review.deciding_move().unwrap();
        assert_eq!(
            (deciding.number, deciding.loss(), deciding.grade()),
            (53, loss, Grade::Mistake)
        );
        assert!(deciding.to_string().ends_with(&format!("loses {loss} discs: b3 (+2) is best")));
        let losses = review.losses(Color::Black, Some(Phase::Endgame));
        assert_eq!((losses.discs, losses.mistakes), (loss, 1));
        assert_eq!(review.losses(Color::Black, Some(Phase::Midgame)).moves, 0);
    }
}

#[test]
fn a_proved_zero_is_called_a_draw() {
    let review = finished(Review::new(&game_of(&format!("{TO_MOVE_53}a3"))).skip(52));
    assert!(review.moves()[0].to_string().starts_with("53. Black's a3 (+0, a draw) loses 2"));
}

#[test]
fn a_forced_wipe_out_is_seen_for_both_sides_even_if_it_is_missed() {
    // After d6, White can take every disc with c6 or d7, and plays e7.
    let game = game_of("f5f4e3f6d3c3c4c5e6f3d6e7");
    let review = finished(Review::new(&game).depth(6).skip(10));
    let [allowed, missed] = review.moves() else { panic!("{review:?}") };
    let proved = |line: &Line| (line.kind == ScoreKind::Exact).then(|| line.score.rounded());
    assert_eq!((proved(&allowed.played), proved(&missed.best)), (Some(-64), Some(64)));
    let reason =
        |it: &ReviewedMove| it.explanations()[0].as_ref().unwrap().sentences()[0].to_string();
    assert!(reason(allowed).starts_with("Allows a wipe-out: after "));
    assert!(reason(missed).starts_with("Misses the wipe-out that "));
}

/// A review of eight moves, given Black's score before each of them and after the last.
fn scored(scores: [i32; 9]) -> Review {
    let game = game_of("f5d6c3d3c4f4f6f3");
    let mut review = Review::new(&game);
    while let Some((board, _)) = review.next_search() {
        let ply = 60 - board.empties() as usize;
        let is_other = |&turn: &Move| game.moves().get(ply) != Some(&turn);
        let rival = board.moves().into_iter().map(Move::Place).find(is_other).unwrap();
        let score =
            Score::from_discs(if ply.is_multiple_of(2) { scores[ply] } else { -scores[ply] });
        let lines = vec![Line::new(rival, score, ScoreKind::Midgame)];
        review.record(&Analysis::from_lines(lines, 1).unwrap());
    }
    review
}

fn deciding_move(scores: [i32; 9]) -> Option<usize> {
    scored(scores).deciding_move().map(|reviewed| reviewed.number)
}

#[test]
fn the_costliest_move_is_the_losers_even_if_the_winner_made_a_worse_one() {
    let verdict = scored([-30, -30, -30, -40, -10, -16, -16, -20, -20]).verdict().unwrap();
    assert!(verdict.contains("Black's costliest was move 3."), "{verdict}");
}

#[test]
fn an_early_slip_does_not_decide_a_game_that_both_sides_go_on_throwing_away() {
    assert_eq!(deciding_move([0, 0, 0, -8, -6, -12, -10, -20, -20]), Some(3));
    assert_eq!(deciding_move([0, 0, 0, -8, -6, -50, -4, -60, -20]), None);
}

#[test]
fn the_first_move_is_as_good_as_its_mirror_images() {
    for first in ["d3", "c4", "f5", "e6"] {
        let review = finished(Review::new(&game_of(first)).depth(3));
        assert_eq!(review.moves()[0].grade(), Grade::Best);
    }
}

#[test]
fn a_wipe_out_is_traced_to_the_loser() {
    let review = finished(Review::new(&game_of("e6f4e3f6g5d6e7f5c5")).depth(4));
    let [.., blunder, last] = review.moves() else { panic!("nine moves were played") };
    assert_eq!((last.kind, last.played.score.discs()), (ScoreKind::Exact, 64.0));
    assert_eq!((blunder.kind, blunder.grade()), (ScoreKind::Midgame, Grade::Blunder));
}

#[test]
fn a_phase_with_no_moves_loses_a_plain_zero() {
    let review = finished(Review::new(&random_game(1, 4)).depth(2));
    assert_eq!(review.losses(Color::Black, Some(Phase::Endgame)).discs.to_string(), "0");
}
