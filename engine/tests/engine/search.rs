use std::time::Duration;

use outflank_engine::{
    Analysis, Board, Clock, Color, Event, Limits, Move, Position, Random, Score, ScoreKind, Square,
    SquareSet, Stop, TimeControl,
};

use crate::{engine, game_of, played_board, scattered_board};

#[test]
fn a_search_that_is_stopped_at_once_still_has_a_legal_move() {
    let stop = Stop::new();
    stop.raise();
    let flagged = Clock::new(TimeControl::sudden_death(Duration::ZERO));
    let none = Limits::new;
    let mut engine = engine(2);
    for limits in
        [none().until(&stop), none().nodes(0), none().time(Duration::ZERO), none().clock(flagged)]
    {
        for seed in 0..65 {
            let board = scattered_board(seed, seed as usize);
            let analysis = engine.search(board, &limits);
            assert_eq!(
                analysis.best_move().and_then(|turn| board.play(turn)).is_none(),
                board.is_over()
            );
        }
    }
}

#[test]
fn a_stop_from_the_observer_ends_a_search_with_no_other_limit() {
    let stop = Stop::new();
    let analysis = engine(3).search_with(Board::START, &Limits::new().until(&stop), &mut |event| {
        if matches!(event, Event::Iteration(analysis) if analysis.depth >= 9) {
            stop.raise();
        }
    });
    assert_eq!(analysis.kind, ScoreKind::Midgame);
    assert!((9..14).contains(&analysis.depth));
}

#[test]
fn a_node_limit_is_kept_closely() {
    let analysis = engine(1).search(played_board(3, 40), &Limits::new().nodes(50_000));
    assert!((50_000..51_000).contains(&analysis.nodes), "{}", analysis.nodes);
}

#[test]
fn a_depth_limit_solves_from_twice_the_depth() {
    let search = |empties| engine(1).search(played_board(5, empties), &Limits::new().depth(6));
    assert_eq!(search(12).kind, ScoreKind::Exact);
    assert_eq!((search(13).kind, search(13).depth), (ScoreKind::Midgame, 6));
}

#[test]
fn two_plies_are_the_minimax_of_the_evaluation() {
    let mut engine = engine(1);
    for seed in 0..50 {
        let board = played_board(seed, 35);
        engine.clear();
        for line in engine.search(board, &Limits::new().depth(2).top(usize::MAX)).lines {
            let child = board.play(line.first).unwrap();
            let replies = child
                .moves()
                .into_iter()
                .map(|reply| engine.evaluate(child.play(reply.into()).unwrap()));
            if let (Some(expected), Move::Place(_)) = (replies.min(), line.first) {
                assert_eq!(line.score, expected);
            }
        }
    }
}

#[test]
fn many_threads_find_nearly_the_values_that_one_does() {
    let (mut alone, mut crowded) = (engine(1), engine(8));
    let differences = (0..40).map(|seed| {
        let (board, limits) = (played_board(seed, 40), Limits::new().depth(10));
        let [one, many] = [&mut alone, &mut crowded].map(|engine| engine.search(board, &limits));
        (one.score.discs() - many.score.discs()).abs()
    });
    // What is pruned depends on the order of the work, so they need not be equal.
    let mean = differences.sum::<f64>() / 40.0;
    assert!(mean < 0.15, "{mean}");
}

#[test]
fn a_cleared_engine_repeats_a_new_one() {
    let (board, limits) = (played_board(9, 42), Limits::new().depth(10));
    let mut engine = engine(1);
    let first = engine.search(board, &limits);
    engine.search(played_board(10, 16), &Limits::new());
    engine.clear();
    let again = engine.search(board, &limits);
    assert_eq!((again.nodes, again.lines), (first.nodes, first.lines));
}

#[test]
fn excluded_moves_are_not_searched() {
    let board = played_board(2, 44);
    let best = engine(1)
        .search(board, &Limits::new().depth(4))
        .best_move()
        .and_then(Move::square)
        .unwrap();
    let limits = Limits::new().depth(4).top(usize::MAX).excluding([best].into_iter().collect());
    let lines = engine(1).search(board, &limits).lines;
    assert_eq!(lines.len(), board.moves().len() - 1);
    assert!(lines.iter().all(|line| line.first != best.into()));
}

#[test]
fn the_shortest_wipe_out_is_seen_and_avoided() {
    let search = |transcript| {
        engine(1)
            .search(game_of(transcript).position().board(), &Limits::new().depth(6).top(usize::MAX))
    };
    let winner = search("e6f4e3f6g5d6e7f5");
    assert_eq!((winner.best_move(), winner.score), ("c5".parse().ok(), Score::from_discs(64)));
    let loser = search("e6f4e3f6g5d6e7");
    assert_eq!(
        loser.lines.last().map(|line| (line.first, line.score)),
        Some(("f5".parse().unwrap(), Score::from_discs(-64)))
    );
}

#[test]
fn low_levels_vary_with_the_seed_and_high_ones_do_not() {
    let board = Board::START;
    let choices = |level| {
        let moves = (0..30)
            .map(|seed| engine(1).search(board, &Limits::new().level(level, seed)).best_move());
        moves.collect::<Vec<_>>()
    };
    assert_eq!(choices(1), choices(1));
    assert!(choices(1).windows(2).any(|pair| pair[0] != pair[1]));
    assert!(choices(6).windows(2).all(|pair| pair[0] == pair[1]));
}

#[test]
fn a_beginner_beats_level_0_in_most_games_but_not_all() {
    let (mut engine, mut random, mut wins) = (engine(1), Random::new(3), 0);
    for beginner in Color::ALL.repeat(150) {
        let mut position = Position::START;
        while !position.board().is_over() {
            let (board, seed) = (position.board(), random.next_u64());
            let appeal = |&at: &Square| {
                (SquareSet::CORNERS.contains(at), board.flips(at).len(), random.next_u64())
            };
            let turn = match position.side_to_move() == beginner {
                true => board.moves().into_iter().max_by_key(appeal).map(Move::Place),
                false => engine.search(board, &Limits::new().level(0, seed)).best_move(),
            };
            position = position.play(turn.unwrap_or(Move::Pass)).unwrap();
        }
        wins += u32::from(position.final_score(beginner) > 0);
    }
    assert!((150..=225).contains(&wins), "{wins}");
}

#[test]
fn the_mistakes_of_a_low_level_turn_more_discs_than_the_best_move() {
    let (mut engine, mut greedier, mut quieter) = (engine(1), 0, 0);
    for seed in 0..200 {
        let board = played_board(seed, 36);
        let [best, chosen] = [Limits::new().depth(3), Limits::new().level(3, seed)].map(|limits| {
            let square = engine.search(board, &limits).best_move().and_then(Move::square);
            square.map_or(0, |square| board.flips(square).len())
        });
        greedier += u32::from(chosen > best);
        quieter += u32::from(chosen < best);
    }
    assert!(greedier > 40 && greedier > 10 * quieter, "{greedier} {quieter}");
}

#[test]
fn a_search_with_only_a_stop_reports_every_depth() {
    let (stop, mut depths) = (Stop::new(), Vec::new());
    engine(1).search_with(played_board(1, 40), &Limits::new().until(&stop), &mut |event| {
        if let Event::Iteration(analysis) = event {
            depths.push(analysis.depth);
            if analysis.depth >= 10 {
                stop.raise();
            }
        }
    });
    assert_eq!(depths[..10], [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
}

#[test]
fn a_move_that_has_beaten_the_favourite_is_played_even_if_its_value_is_not_yet_known() {
    let (mut engine, mut cases) = (engine(1), 0);
    for seed in 0..40 {
        let (board, mut steps) = (played_board(seed, 40), Vec::new());
        let limits = |nodes| Limits::new().depth(25).nodes(nodes);
        engine.clear();
        engine.search_with(board, &limits(8000), &mut |event| {
            if let Event::Iteration(analysis) = event {
                steps.push(analysis);
            }
        });
        let changes =
            |pair: &&[Analysis]| pair[0].depth > 7 && pair[0].best_move() != pair[1].best_move();
        let Some([old, new]) = steps.windows(2).find(changes) else { continue };
        // The first limit that shows the new move leaves no time to search it for its value.
        let first = (old.nodes..new.nodes).step_by(50).find_map(|nodes| {
            engine.clear();
            Some(engine.search(board, &limits(nodes)))
                .filter(|it| it.best_move() == new.best_move())
        });
        cases += u32::from(first.is_some_and(|first| first.score < new.score));
    }
    assert!(cases >= 3, "{cases}");
}
