//! Finding games, against a plain walk through every position.

use outflank_engine::{Color, Game, Move, Position, Random, Symmetry};
use outflank_records::find::{self, Continuations, NameFilter, Query, Target};
use outflank_records::{Record, transcript};

use crate::{BEFORE_PASS, WIPE_OUT, after, game};

fn random_game(seed: u64) -> Game {
    let (mut game, mut random) = (Game::new(), Random::new(seed));
    while !game.position().board().is_over() {
        let square = random.choose(game.position().board().moves().into_iter());
        game.play(square.map_or(Move::Pass, Move::Place)).unwrap();
    }
    game
}

/// Each next move with its games, wins, draws and losses.
fn next_moves(position: Position, records: &[Record]) -> Vec<(String, [u64; 4])> {
    let mut continuations = Continuations::new(position);
    records.iter().for_each(|record| continuations.add(record));
    let moves = continuations.moves().into_iter();
    moves.map(|(turn, it)| (turn.to_string(), [it.games, it.wins, it.draws, it.losses])).collect()
}

#[test]
fn every_position_of_a_game_is_found_in_every_form_with_its_move_turned_to_match() {
    for game in (0..12).map(random_game) {
        for (ply, position) in game.positions().iter().enumerate() {
            for symmetry in Symmetry::ALL {
                let board = position.board().transformed(symmetry);
                let target = Target::new(Position::from_board(board, position.side_to_move()));
                let visit = target.find(&game).unwrap();
                let reached = visit.next.map(|turn| board.play(turn).unwrap().canonical().0);
                let next = game.positions().get(ply + 1).map(|next| next.board().canonical().0);
                assert_eq!((visit.ply, reached), (ply, next));
            }
            let recoloured =
                Position::from_board(position.board(), position.side_to_move().other());
            assert_eq!(Target::new(recoloured).find(&game), None);
        }
    }
}

#[test]
fn a_record_that_stops_before_a_forced_pass_reaches_the_position_after_it() {
    let target = Target::new(after(BEFORE_PASS).after_forced_pass());
    assert_eq!(target.find(&transcript::parse(BEFORE_PASS).unwrap()).unwrap().next, None);
}

#[test]
fn results_are_for_the_side_to_move_and_a_stated_one_counts() {
    let stated = |result| game(&format!("(;GM[Othello]RE[{result}]B[e6]W[f4]B[c3];)"));
    let records = [game(WIPE_OUT), stated("-64:r"), stated("0:s"), game("e6f4d3"), game("e6f4")];
    assert_eq!(next_moves(after("e6"), &records), [("f4".to_string(), [5, 1, 1, 1])]);
    let expected = [("c3", [2, 0, 1, 1]), ("d3", [1, 0, 0, 0]), ("e3", [1, 1, 0, 0])];
    assert_eq!(next_moves(after("e6f4"), &records), expected.map(|(turn, it)| (turn.into(), it)));
}

#[test]
fn mirror_images_of_a_move_are_counted_together() {
    let records = ["d3", "f5", "c4", "f5"].map(game);
    assert_eq!(next_moves(Position::START, &records), [("f5".to_string(), [4, 0, 0, 0])]);
}

#[test]
fn a_game_must_meet_every_condition() {
    let record = game(
        "[Event \"Préqualificatif de Paris\"]\n[Date \"2021.03.04\"]\n\
         [Black \"Byron, Ada\"]\n[White \"Zebra (Andersson)\"]\n\n1. f5 d6\n",
    );
    let all = || Query::new().event("PARIS prequal").years(2019..=2021).position(after("c4"));
    for (mut query, is_accepted) in [
        (all().player("ada byron", Some(Color::Black)), true),
        (all().player("andersson", None), true),
        (all().player("ada byron", Some(Color::White)), false),
        (all().player("byron zebra", None), false),
        (all().player("Ad", None), false),
        (all().event("Lyon"), false),
        (all().years(2022..=2030), false),
        (all().position(after("f5f6")), false),
    ] {
        assert_eq!(query.accepts(&record), is_accepted, "{query:?}");
    }
    let mut query = all().player("Ada", Some(Color::White)).years(1999..=1999);
    assert!(!query.accepts(&record) && query.unknown_names().next().is_none());
}

#[test]
fn the_year_is_found_however_the_date_is_spelt() {
    for date in ["2003", "2003.12.15_13:24:03.MST", "15/12/2003", "Dec 15, 2003", "20031215"] {
        let record = game(&format!("(;GM[Othello]DT[{date}]B[f5];)"));
        assert_eq!(find::year(&record), Some(2003), "{date}");
    }
    assert_eq!(find::year(&game("(;GM[Othello]DT[1071500000]B[f5];)")), Some(2003));
    assert_eq!(find::year(&game("f5")), None);
}

#[test]
fn a_misspelt_player_gets_the_nearest_names_and_no_others() {
    let names =
        ["Sato Hideshi", "Tamenori Hideshi", "Tastet Marc", "Van den Berg Jan", "Rose Brian"];
    for (typed, nearest) in [
        ("Tamenory", &names[1..2]),
        ("hideshi tamneori", &names[1..2]),
        ("Tame", &names[1..2]),
        ("Vandenberg", &names[3..4]),
        ("Quixote", &[]),
    ] {
        let mut filter = NameFilter::player(typed);
        assert!(!names.iter().any(|name| filter.accepts(name)));
        assert_eq!(filter.unknown().unwrap().nearest(), nearest, "{typed}");
    }
}
