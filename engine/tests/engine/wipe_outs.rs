use outflank_engine::{Analysis, Board, Limits, Move, Position, Random, Score, ScoreKind, Square};

use crate::{engine, game_of};

fn search(transcript: &str, limits: &Limits) -> Analysis {
    engine(1).search(game_of(transcript).position().board(), limits)
}

fn turns(board: Board) -> impl Iterator<Item = Board> {
    let turns = board.moves().into_iter().map(Move::Place).chain([Move::Pass]);
    turns.filter_map(move |turn| board.play(turn))
}

/// Whether the mover can force a wipe-out within `plies`, by trying everything.
fn can_wipe_out(board: Board, plies: u32) -> bool {
    turns(board).any(|child| {
        child.mover().is_empty()
            || (plies > 2
                && !child.is_over()
                && turns(child).all(|next| can_wipe_out(next, plies - 2)))
    })
}

fn assert_proves_a_win(board: Board, analysis: &Analysis) {
    assert_eq!((analysis.score, analysis.kind), (Score::from_discs(64), ScoreKind::Exact));
    let end = analysis.lines[0].pv.iter().try_fold(board, |board, &turn| board.play(turn));
    assert!(end.unwrap().mover().is_empty(), "{analysis:?}");
}

#[test]
fn a_wipe_out_behind_ugly_moves_is_proved_under_any_limit() {
    for limits in [Limits::new().depth(5), Limits::new().nodes(100_000), Limits::new()] {
        for (transcript, moves) in
            [("f5d6c3d3c5f4e3c4f3c6", "c7"), ("f5f4e3f6d3c3c4c5d6f3e6", "c6 d7")]
        {
            let analysis = search(transcript, &limits);
            assert_proves_a_win(game_of(transcript).position().board(), &analysis);
            assert!(moves.contains(&analysis.best_move().unwrap().to_string()));
        }
    }
}

#[test]
fn the_victim_sees_it_coming() {
    let lost = search("f5f4e3f6d3c3c4c5d6f3e6c6", &Limits::new().depth(6));
    assert_eq!((lost.score, lost.kind), (Score::from_discs(-64), ScoreKind::Exact));

    let (transcript, trap) = ("f5f4e3f6d3c3c4c5e6f3", "d6".parse().unwrap());
    assert_ne!(search(transcript, &Limits::new().depth(6)).best_move(), Some(trap));
    let all = search(transcript, &Limits::new().depth(6).top(usize::MAX));
    let line = all.lines.iter().find(|line| line.first == trap).unwrap();
    assert_eq!((line.score, line.kind), (Score::from_discs(-64), ScoreKind::Exact));
    assert_eq!(all.kind, ScoreKind::Midgame);
}

#[test]
fn the_watch_stays_small_when_only_one_side_is_in_danger() {
    let text = "-------------------XX-X---OXXX---OOOXO---XXOOO---XOOOO----OOOO-- X";
    let board = text.parse::<Position>().unwrap().board();
    // Pacing it by the look for a win alone would take some twenty million nodes.
    assert!(engine(1).search(board, &Limits::new().depth(18)).nodes < 1_000_000);
}

#[test]
fn wipe_outs_agree_with_an_unpruned_search() {
    let (mut random, mut engine, mut found) = (Random::new(1), engine(1), 0);
    while found < 40 {
        // One side hoards discs and the other sheds them.
        let mut board = Board::START;
        for ply in 0..10 + 2 * random.below(8) {
            let picks = [(); 3].map(|()| random.choose(board.moves().into_iter()));
            let sign = if ply % 2 == 0 { 1 } else { -1 };
            let flips = |square: &_| sign * board.flips(*square).len() as i32;
            let turn =
                picks.into_iter().flatten().max_by_key(flips).map_or(Move::Pass, Move::Place);
            board = board.play(turn).unwrap_or(board);
        }
        if board.is_over() {
            continue;
        }
        let analysis = engine.search(board, &Limits::new().depth(5));
        if can_wipe_out(board, 5) {
            assert_eq!((analysis.score, analysis.kind), (Score::from_discs(64), ScoreKind::Exact));
            found += 1;
        } else if analysis.kind == ScoreKind::Exact && analysis.score > Score::ZERO {
            // Passes use up no depth, and the table remembers deeper searches.
            assert!(can_wipe_out(board, 7) || can_wipe_out(board, 9), "{board:?}");
        }
    }
}

#[test]
fn discs_on_the_border_are_taken_just_when_an_unpruned_search_takes_them() {
    let (mut random, mut engine, mut found) = (Random::new(2), engine(1), 0);
    while found < 200 {
        // Crowded towards one corner, so that two edges are in play.
        let mut squares: Vec<Square> =
            Square::all().filter(|it| it.row() + it.column() < 6).collect();
        random.shuffle(&mut squares);
        let (theirs, ours) = squares[..10].split_at(1 + random.below(4));
        let discs = |squares: &[Square]| squares.iter().copied().collect();
        let board = Board::new(discs(ours), discs(theirs)).unwrap();
        let expected = can_wipe_out(board, 7);
        assert_eq!(engine.can_wipe_out(board), expected, "{board:?}");
        found += u32::from(expected && theirs.iter().any(|it| it.row() == 0 || it.column() == 0));
    }
}

#[test]
#[ignore = "reads OUTFLANK_TEST_DATA"]
fn every_listed_wipe_out_is_found_by_its_shortest_way() {
    let data = std::env::var("OUTFLANK_TEST_DATA").unwrap();
    let list = std::fs::read_to_string(format!("{data}/problems/wipe-outs.tsv")).unwrap();
    for row in list.lines() {
        let [transcript, plies, moves] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let analysis = search(transcript, &Limits::new().depth(10));
        let game = game_of(transcript);
        assert_proves_a_win(game.position().after_forced_pass().board(), &analysis);
        assert!(moves.contains(&analysis.best_move().unwrap().to_string()), "{row}");
        assert_eq!(analysis.lines[0].pv.len().to_string(), plies, "{row}");
    }
}
