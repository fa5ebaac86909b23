//! `--start`, `--handicap` and `--variant`, as a user runs them.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use outflank_engine::variant::{Game, Move, Variant};
use outflank_engine::{Position, Random};
use outflank_records::{ggf, variant};
use serde_json::{Value, json};
use tempfile::tempdir;

const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");
const RULE_SETS: [&str; 5] = [
    "--start mirrored",
    "--handicap 3",
    "--handicap 1 --start mirrored",
    "--variant reversi",
    "--variant annexation",
];

/// The exit code, standard output and standard error.
fn run_in(folder: &Path, line: &str, input: &str) -> (i32, String, String) {
    let mut command = Command::new(OUTFLANK);
    command.envs([("OUTFLANK_HASH", "2"), ("OUTFLANK_THREADS", "1")]).current_dir(folder);
    command.env("OUTFLANK_DATA", env!("CARGO_TARGET_TMPDIR"));
    let words = line.split(' ').map(|word| word.replace("SELF", OUTFLANK));
    let output = command.args(words).write_stdin(input).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

fn run(line: &str) -> (i32, String, String) {
    run_in(Path::new("."), line, "")
}

fn output(folder: &Path, line: &str, input: &str) -> String {
    let (code, out, err) = run_in(folder, line, input);
    assert_eq!(code, 0, "{line}: {err}");
    out
}

fn json(folder: &Path, line: &str) -> Value {
    serde_json::from_str(&output(folder, &format!("{line} --json"), "")).unwrap()
}

/// A random game up to where the side to move has no discs left, although the game goes on.
fn out_of_discs(variant: Variant) -> Game {
    let mut random = Random::new(0);
    let mut game = Game::new(variant.start());
    loop {
        let position = game.position();
        if position.must_pass() && position.discs_left(position.side_to_move()) == Some(0) {
            return game;
        }
        match random.choose(position.after_forced_pass().moves()) {
            Some(square) => game.follow(Move::Place(square)).unwrap(),
            None => game = Game::new(variant.start()),
        }
    }
}

#[test]
fn perft_counts_from_each_start() {
    assert_eq!(run("perft 6 --start mirrored").1, "8200\n");
    assert_eq!(run("perft 4 --variant reversi").1, "24\n");
    assert_eq!(run("perft 1 --variant annexation --from e5f5e6").1, "1\n");
    assert_eq!(run("perft 2 --from reversi;d4").1, "6\n");
    let start = Position::START.with_handicap(4).unwrap();
    let expected = outflank_engine::variant::perft(start.into(), 8);
    assert_eq!(run("perft 8 --handicap 4").1, format!("{expected}\n"));
}

#[test]
fn options_that_make_no_game_are_wrong_usage() {
    for options in ["--handicap 5", "--variant reversi --handicap 1", "--variant go", "--from e5"] {
        assert_eq!(run(&format!("perft 1 {options}")).0, 2, "{options}");
    }
}

#[test]
fn json_shows_the_grid_and_the_discs_left() {
    let here = Path::new(".");
    let answer = json(here, "analyze --variant annexation e5 f5 e6 --depth 2");
    let (arm, middle) = ("###----###".repeat(3), "-".repeat(10));
    let board = format!("{arm}{middle}----XO--------X-----{middle}{arm} O");
    assert_eq!((&answer["board"], &answer["move"]), (&json!(board), &json!("f6")));
    assert_eq!(answer["discs_left"], json!({"black": 30, "white": 31}));

    let answer = json(here, "analyze start --handicap 2 --depth 2");
    let board = answer["board"].as_str().unwrap();
    assert!(board.starts_with("X--------") && board.ends_with("--------X X"), "{board}");
    assert!(answer.get("discs_left").is_none());
}

#[test]
fn a_side_with_no_discs_left_passes() {
    let here = Path::new(".");
    for variant in [Variant::Reversi, Variant::Annexation] {
        let mut game = out_of_discs(variant);
        let (text, side) = (variant::write(&game), game.position().side_to_move());
        let answer = json(here, &format!("solve {text}"));
        for turn in answer["pv"].as_array().unwrap() {
            game.follow(turn.as_str().unwrap().parse().unwrap()).unwrap();
        }
        assert!(game.position().is_over() && answer["kind"] == "exact");
        assert_eq!(answer["score"], game.position().final_score(side.other()));
        let console = output(here, "play", &format!("set {text}\n"));
        assert!(console.contains(&format!("{side} has no discs left and passes.")), "{console}");
    }
}

#[test]
fn input_under_other_rules_is_refused_and_the_rest_is_done() {
    let board = Position::START.to_string().replace(' ', "");
    let (code, out, err) =
        run(&format!("analyze --variant reversi --depth 1 --json {board} annexation;e5 d4"));
    assert_eq!((code, out.lines().count()), (1, 1));
    assert!(err.contains("give the moves") && err.contains("Annexation, not Reversi"), "{err}");
    for line in ["review reversi;d4", "convert reversi;d4 --to ggf", "book show reversi;d4"] {
        let (code, _, err) = run(line);
        assert!(code == 1 && err.lines().count() == 1, "{line}: {err}");
    }
    assert_eq!(run("convert --variant reversi D4 E5 --to transcript").1, "reversi;d4e5\n");
}

#[test]
fn a_game_under_each_rule_set_is_played_out_saved_and_loaded() {
    for options in RULE_SETS {
        let folder = tempdir().unwrap();
        let script =
            format!("two\n{}undo\nredo\nsave a.txt\nsave a.ggf\nmoves\n", "go\n".repeat(64));
        let text = output(folder.path(), &format!("play --level 1 --seed 1 {options}"), &script);
        let moves = text.lines().last().unwrap();
        assert!(text.contains("Type review"), "{text}");
        for file in ["a.txt", "a.ggf"] {
            let loaded = output(folder.path(), "play", &format!("load {file}\nmoves\n"));
            assert_eq!(loaded.lines().last(), Some(moves), "{options}");
            assert_eq!(json(folder.path(), &format!("solve {file}"))["move"], Value::Null);
        }
    }
}

#[test]
fn the_console_draws_the_cross_and_explains_a_refusal() {
    let text = output(Path::new("."), "play --variant annexation", "two\ne5\nj4\n");
    let end = "
    a  b  c  d  e  f  g  h  i  j
 1           .  .  .  .             X  Black  29:59
 2           .  .  .  .             O  White  30:00
 3           .  .  .  .             *  legal move
 4  .  .  .  .  .  .  .  .  .  .    Discs left: Black 31, White 32
 5  .  .  .  . [X] *  .  .  .  .
 6  .  .  .  .  *  *  .  .  .  .
 7  .  .  .  .  .  .  .  .  .  .
 8           .  .  .  .
 9           .  .  .  .
10           .  .  .  .
Black 1, White 0. White to move.
Illegal move: j4 is outside the centre, which is filled first. You can play f5 e6 f6.
";
    let without_clock = |text: &str| text.split("X  Black").last().unwrap()[7..].to_string();
    assert_eq!(without_clock(&text), without_clock(end));
}

#[test]
fn the_book_and_the_opening_names_serve_a_mirrored_game() {
    let folder = tempdir().unwrap();
    output(folder.path(), "book build f5d6c3d3c4 --out my.book --depth 2", "");
    let [plain, mirrored] = ["f5d6c3", "c5e6f3"]
        .map(|moves| json(folder.path(), &format!("analyze {moves} --book my.book")));
    assert_eq!((&mirrored["kind"], &mirrored["score"]), (&json!("book"), &plain["score"]));
    let name = |answer: &Value| answer["move"].as_str().unwrap().as_bytes().to_vec();
    assert_eq!(name(&mirrored), [b'h' - (name(&plain)[0] - b'a'), name(&plain)[1]]);
    let console = output(folder.path(), "play --start mirrored --book my.book", "c5\n");
    assert!(console.contains(", book, "), "{console}");

    let (code, out, err) = run("review c5e6f3e3f4 --depth 2");
    assert!(code == 0 && out.contains("Tiger") && err.contains("mirrored start"), "{out}{err}");
    assert_eq!(run("review c5e6f3e3f4 --depth 2 --start mirrored").2, "");
}

#[test]
fn a_review_starts_from_the_handicap() {
    let here = Path::new(".");
    let review = json(here, "review f5d6 --handicap 4 --depth 2");
    let analysis = json(here, "analyze f5 --handicap 4 --depth 2");
    assert_eq!(
        (&review["moves"][1]["number"], &review["moves"][1]["side"]),
        (&json!(2), &json!("white"))
    );
    assert!(
        review["moves"][1]["best_score"].as_f64() < Some(0.0)
            && analysis["score"].as_f64() < Some(0.0)
    );
}

#[test]
fn matches_are_played_and_remembered_from_other_starts() {
    let engines = "--each cmd=SELF arg=--level=1 arg=--no-book --engine name=a --engine name=b";
    let handicap = Position::START.with_handicap(2).unwrap();
    for (options, start) in
        [("proto=gtp --start mirrored", Position::MIRRORED), ("--handicap 2", handicap)]
    {
        let folder = tempdir().unwrap();
        let line = format!("match --pairs 1 --out out {engines} {options}");
        let report = json(folder.path(), &line);
        assert!(report["standings"].as_array().unwrap().iter().all(|row| row["forfeits"] == 0));
        let games = fs::read_to_string(folder.path().join("out/games.ggf")).unwrap();
        let starts: Vec<_> =
            games.lines().map(|line| ggf::parse(line).unwrap().game.start()).collect();
        assert_eq!(starts, [start; 2]);

        let (code, _, err) =
            run_in(folder.path(), &line.replace("mirrored", "standard").replace("p 2", "p 3"), "");
        assert!(code != 0 && err.contains("the openings differ"), "{err}");
    }
    let (code, _, err) = run(&format!("match {engines} proto=gtp --handicap 1"));
    assert!(code == 2 && err.contains("GTP cannot set up a board"), "{err}");
}
