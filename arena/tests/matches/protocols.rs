//! What the engines are told.

use std::fs;
use std::time::Duration;

use outflank_arena::Protocol::{Gtp, NBoard};
use outflank_arena::{Entrant, Settings};
use outflank_engine::{Color, Move, Position, TimeControl};
use outflank_records::{Record, ggf};

use crate::{entrant, honest, listed, option, play, records, settings, tests};

tests![
    an_nboard_engine_can_work_out_the_referees_clock,
    an_untimed_engine_gets_its_depth_and_no_clock,
    gtp_gets_whole_seconds_and_no_passes,
    a_gtp_engine_that_insists_is_told_of_passes,
    a_board_is_an_opening_for_nboard_only,
];

/// Black must pass at once.
const BEFORE_A_PASS: &str = "d3c3b3b2b1a1c4c1c2d2d1e1a2a3f5e2f1g1";
const MAIN: Duration = Duration::from_micros(600_250_000);
const INCREMENT: Duration = Duration::from_millis(125);

/// Plays a pair, and returns the commands that `engine` got in its game as Black, and that game.
fn commands(mut engine: Entrant, opening: &str) -> (Vec<String>, Record) {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    engine.args.push(option("log", &log));
    let mut settings: Settings = settings([engine, honest("other")], 1);
    settings.openings = listed(&[opening]);
    settings.restart = true;
    let report = play(&settings, Some(folder.path())).unwrap();
    assert!(report.standings.iter().all(|standing| standing.forfeits.is_empty()), "{report}");

    let log = fs::read_to_string(log).unwrap();
    let greeting = log.lines().next().unwrap();
    // The first start is only a trial.
    let first_game = greeting.to_string() + log.split(greeting).nth(2).unwrap();
    (first_game.lines().map(String::from).collect(), records(folder.path()).remove(0))
}

fn clocked(mut entrant: Entrant) -> Entrant {
    entrant.clock = Some(TimeControl::sudden_death(MAIN).with_increment(INCREMENT));
    entrant
}

/// Black's time before each move that it was asked for, from the saved game.
fn referees_clock(record: &Record) -> Vec<Duration> {
    let times = record.turns().filter(|turn| turn.0 == Color::Black).filter_map(|turn| turn.2.time);
    times.scan(MAIN, |left, time| Some(std::mem::replace(left, *left - time + INCREMENT))).collect()
}

fn an_nboard_engine_can_work_out_the_referees_clock() {
    let (commands, record) = commands(clocked(entrant("a", NBoard, &["think=2"])), BEFORE_A_PASS);
    let game = commands.iter().find_map(|command| command.strip_prefix("set game ")).unwrap();
    let control = ggf::parse(game).unwrap().black.time_control.unwrap();

    let (mut left, mut mover, mut seen) = (control.main(), Color::Black, Vec::new());
    for command in &commands {
        if let Some(text) = command.strip_prefix("move ") {
            if mover == Color::Black {
                left = left - ggf::parse_move(text).unwrap().1.time.unwrap() + control.increment();
            }
            mover = mover.other();
        } else if command == "go" {
            seen.push(left);
        }
    }
    assert_eq!(seen, referees_clock(&record));
    assert!(seen.len() > 5 && seen[1] < MAIN + INCREMENT, "{seen:?}");
    assert!(record.turns().any(|(_, _, note)| note.eval == Some(1.5)));
    assert!(commands.contains(&"set depth 60".into()), "only the clock limits it");
}

fn an_untimed_engine_gets_its_depth_and_no_clock() {
    let mut engine = honest("a");
    (engine.depth, engine.clock) = (Some(14), None);
    let (commands, _) = commands(engine, "f5");
    assert_eq!(commands[..3], ["nboard 2", "ping 1", "set depth 14"]);
    assert!(commands[3].contains("TI[0]"), "{}", commands[3]);
}

fn gtp_gets_whole_seconds_and_no_passes() {
    let (commands, record) = commands(clocked(entrant("a", Gtp, &[])), BEFORE_A_PASS);
    assert!(record.game.moves().contains(&Move::Pass));
    assert!(commands.iter().all(|command| !command.contains("pass")));
    assert_eq!(commands[3..6], ["clear_board", "time_settings 600 0 0", "play black d3"]);

    let told: Vec<_> = commands.into_iter().filter(|it| it.starts_with("time_left")).collect();
    let due = referees_clock(&record).into_iter().map(|left| left.as_secs());
    assert_eq!(told, due.map(|left| format!("time_left black {left} 0")).collect::<Vec<_>>());
}

fn a_gtp_engine_that_insists_is_told_of_passes() {
    let (commands, _) = commands(entrant("a", Gtp, &["passes=explicit"]), BEFORE_A_PASS);
    assert!(commands.contains(&"play black pass".into()));
}

fn a_board_is_an_opening_for_nboard_only() {
    let white_to_move = Position::START.play("f5".parse().unwrap()).unwrap();
    let board = white_to_move.to_string();
    assert_eq!(commands(honest("a"), &board).1.game.start(), white_to_move);

    let mut settings = settings([entrant("a", Gtp, &[]), honest("b")], 1);
    settings.openings = listed(&[&board]);
    assert!(play(&settings, None).unwrap_err().to_string().contains("GTP cannot set up a board"));
}
