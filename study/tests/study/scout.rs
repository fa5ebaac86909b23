//! Scouting, trends and the gaps of a repertoire, on games whose faults are plain to see.

use outflank_engine::{Color, Limits, Position, Random, Stop, Symmetry};
use outflank_records::find::Query;
use outflank_records::{GameTree, Record, transcript, turned};
use outflank_study::scout::{Career, Effort, Gathering, Report};
use outflank_study::{Coverage, Fault, NameError, ReviewSettings, ReviewedGame, Task, Trends};

use crate::{engine, game_of, random_game};

/// Black's g7 gives a corner away for nothing.
const X_SQUARE: &str = "f5f6e6f4g7";
/// White's f5 lets Black take every disc with c5.
const WIPED_OUT: &str = "e6f4e3f6g5d6e7f5";

fn record(moves: &str, side: Color, year: u32) -> Record {
    let mut record = Record::new(game_of(moves));
    record.side_mut(side).name = "Ada Byron".into();
    record.tags.push(("DT".into(), year.to_string()));
    record
}

fn career(records: impl IntoIterator<Item = Record>) -> Result<Career, NameError> {
    let mut gathering = Gathering::new(Query::new().player("byron", None));
    records.into_iter().for_each(|record| gathering.offer(record));
    gathering.finish()
}

fn scout(records: impl IntoIterator<Item = Record>) -> Report {
    let mut engine = engine();
    career(records).unwrap().scout(
        Effort { reviews: 0, ..Effort::with_depth(6) },
        &mut |_, tasks| {
            tasks.into_iter().for_each(|task| task.run(&mut engine, &Stop::new()));
        },
    )
}

#[test]
fn a_habit_takes_two_games_in_any_orientation_and_comes_with_its_refutation() {
    let once =
        [record(WIPED_OUT, Color::White, 2020), record("e6f4e3f6g5d6e7g4", Color::White, 2020)];
    let is_wipe_out = |loss: f64| loss > 30.0;
    assert!(!scout(once.clone()).habits.iter().any(|habit| is_wipe_out(habit.loss)));

    let mut again = record(WIPED_OUT, Color::White, 2021);
    again.game = turned(&again.game, Symmetry::ALL[5]);
    let report = scout(once.into_iter().chain([again]));
    let habit = &report.habits[0];
    assert_eq!(transcript::write(&habit.game), "f5d6c5f6e7f4g5");
    assert_eq!((habit.turn, habit.games, habit.of), ("e6".parse().unwrap(), 2, 3));
    assert_eq!((habit.score.rounded(), habit.last_year), (-64, Some(2021)));
    assert_eq!(habit.refutation, ["e3".parse().unwrap()]);

    let [lines] = &report.repertoire()[..] else { panic!("only White has habits") };
    assert_eq!(lines.header.black.name, "Repertoire");
    assert_eq!(lines.main_line().game.position().final_score(Color::Black), 64);
}

#[test]
fn a_habit_of_long_ago_ranks_below_a_smaller_one_of_today() {
    let first_side = |year| {
        let old = [0; 2].map(|_| record(WIPED_OUT, Color::White, year));
        let new = [0; 2].map(|_| record(X_SQUARE, Color::Black, 2020));
        scout(old.into_iter().chain(new)).habits[0].side()
    };
    assert_eq!([2020, 1990].map(first_side), [Color::White, Color::Black]);
}

#[test]
fn a_finished_game_that_is_given_twice_counts_once() {
    let report = scout([0; 2].map(|_| record(&format!("{WIPED_OUT}c5"), Color::White, 2020)));
    assert!(report.habits.is_empty() && report.results[1].games == 1);
}

#[test]
fn the_tree_splits_where_the_games_do_and_leaves_out_single_games() {
    let lines = ["f5d6c3d3", "c4e3f6e6", "f5d6c3f4", "f5f6e6f4", "f5f6e6f4", "f5f4"];
    let report = scout(lines.map(|moves| record(moves, Color::Black, 2020)));
    let rows = report.trees[0]
        .iter()
        .map(|it| (transcript::write(&it.game), it.results.games, it.nesting));
    let expected = [("f5", 6, 0), ("f5d6c3", 3, 1), ("f5d6c3d3", 2, 2), ("f5f6e6f4", 2, 1)];
    assert!(rows.eq(expected.map(|(moves, games, nesting)| (moves.to_string(), games, nesting))));
    assert!(report.trees[1].is_empty());
}

#[test]
fn an_imitation_plays_the_players_moves_as_often_as_lately_and_in_any_orientation() {
    let lines = [("f5d6", 2020), ("f5f6", 2012), ("f5f4", 2020)];
    let records = lines.map(|(moves, year)| record(moves, Color::White, year));
    let mut own = records.to_vec();
    own[2] = record("f5f4", Color::Black, 2020);
    let (openings, mut random) = (career(own).unwrap().openings(), Random::new(1));
    let after_c4 = game_of("c4").position();
    let choices: Vec<_> =
        (0..1000).map(|_| openings.choose(after_c4, &mut random).unwrap()).collect();
    let count = |square: &str| choices.iter().filter(|it| it.to_string() == square).count();
    assert!((160..240).contains(&count("c3")) && count("c3") + count("e3") == 1000);
    assert_eq!(openings.choose(game_of("f5d6c3").position(), &mut random), None);
    assert!(matches!(career([]), Err(NameError::NoGame)));
}

#[test]
fn a_random_mover_is_weaker_than_a_base_of_engines() {
    let mut engine = engine();
    let mut game = |seed| {
        let mut game = random_game(seed, 0);
        let mut random = Random::new(seed);
        while game.moves().len() < 16 && !game.position().board().is_over() {
            let board = game.position().board();
            let turn = match game.position().side_to_move() {
                Color::Black => random.choose(board.moves().into_iter()).map(Into::into),
                Color::White => engine.search(board, &Limits::new().depth(4)).best_move(),
            };
            game.follow(turn.unwrap_or(outflank_engine::Move::Pass)).unwrap();
        }
        Record { game, ..record("f5", Color::Black, 2020) }
    };
    let career = career((0..10).map(&mut game)).unwrap();
    let report = career.scout(Effort::with_depth(2), &mut |_, tasks| {
        tasks.into_iter().for_each(|task| task.run(&mut engine, &Stop::new()));
    });
    assert_eq!(Vec::from_iter(report.phases.iter().map(|it| it.verdict())), [Some("weaker")]);
}

#[test]
fn a_trend_goes_by_the_dates_and_a_mistake_must_recur() {
    let (mut engine, mut trends) = (engine(), Trends::default());
    let settings = ReviewSettings { depth: Some(4), ..ReviewSettings::default() };
    for (index, year) in (1..).zip((2011..=2020).rev()) {
        let (moves, side) = match year {
            2011 => (WIPED_OUT, Color::White),
            ..=2015 => (X_SQUARE, Color::Black),
            _ => ("f5", Color::Black),
        };
        let mut game = ReviewedGame::new(index, record(moves, side, year), settings);
        game.sides = vec![side];
        game.run(&mut engine, &Stop::new());
        trends.add(&game);
    }
    assert!(trends.verdict().unwrap().starts_with("Improving: "), "{trends}");
    assert_eq!(trends.periods()[0].label, "2011 to 2012");
    let kinds: Vec<_> = trends.recurring().iter().map(|it| (it.fault, it.games)).collect();
    assert!(matches!(kinds[..], [(Fault::XSquare | Fault::CornerLost, 4)]), "{trends}");
}

#[test]
fn games_of_one_date_stay_in_one_period_unless_all_have_it() {
    let periods = |years: &[u32]| {
        let (mut engine, mut trends) = (engine(), Trends::default());
        for (index, &year) in (1..).zip(years) {
            let game =
                ReviewedGame::new(index, record("f5", Color::Black, year), ReviewSettings::QUICK);
            let mut game = ReviewedGame { sides: vec![Color::Black], ..game };
            game.run(&mut engine, &Stop::new());
            trends.add(&game);
        }
        Vec::from_iter(
            trends.periods().iter().map(|it| format!("{}: {}", it.label, it.total.games)),
        )
    };
    assert_eq!(periods(&[2020, 2019, 2019, 2019, 2019, 2019]), ["2019: 5", "2020: 1"]);
    assert_eq!(periods(&[2019; 4]), ["game 1 to game 2: 2", "game 3 to game 4: 2"]);
    assert!(periods(&[2018, 2019, 2020]).is_empty());
}

#[test]
fn a_repertoire_lacks_the_common_replies_that_transpose_to_none_of_its_lines() {
    let mut tree = GameTree::new(Position::START);
    for line in ["f5d6c3d3c4f4", "f5f6e6f4"] {
        tree.add(game_of(line).moves()).unwrap();
    }
    tree.add(game_of("f5d6c4d3").moves()).unwrap();
    let mut coverage = Coverage::new(&[tree], Some(Color::White));
    let base =
        [("f5d6c4d3c3", 4), ("c4e3f4", 6), ("f5d6c3d3c4f4c5", 30), ("f5d6c7", 1), ("f5d6c6", 2)];
    for (moves, count) in base {
        (0..count).for_each(|_| coverage.add_game(&game_of(moves)));
    }
    let gaps = coverage.gaps();
    assert_eq!(
        Vec::from_iter(gaps.iter().map(ToString::to_string)),
        ["c5 after f5 d6, in 14% of 43 games."]
    );
    assert_eq!(gaps[0].chance, 6.0 / 43.0);
}

#[test]
fn a_repertoire_is_that_of_the_side_with_fewer_choices() {
    let side = |lines: &[&str]| {
        let trees: Vec<GameTree> = lines.iter().map(|it| Record::new(game_of(it)).into()).collect();
        Coverage::new(&trees, None).side()
    };
    assert_eq!(side(&["f5d6c3d3", "f5f6e6f4"]), Color::Black);
    assert_eq!(side(&["f5d6c3", "f5d6c5"]), Color::White);
    assert_eq!([side(&["f5d6c3"]), side(&["f5d6"])], Color::ALL);
}
