//! `analyze`, `solve`, `perft` and `bench`, run as a user runs them.

mod requests;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Stdio};

use assert_cmd::Command;
use outflank_engine::{Board, Color, InstructionSet, Position, Random};
use serde_json::{Value, json};

/// A game up to move 53, where Black has b3 +2, a3 0, c1 -2, b1 -4 and b2 -6.
const ENDING: &str = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6a6h1g2b7b4a4a5a7";
const LAST_MOVES: &str = "b3a3a8a2b2a1b1c1";

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn column(&self, key: &str) -> Vec<Value> {
        self.objects().iter().map(|object| object[key].clone()).collect()
    }
}

fn outflank(arguments: &[&str], input: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    let output = command
        .envs([("OUTFLANK_HASH", "8"), ("OUTFLANK_NO_BOOK", "1")])
        .args(arguments)
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn spawn(arguments: &[&str]) -> Child {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.env("OUTFLANK_HASH", "8").args(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn ending_board() -> String {
    outflank_records::transcript::parse(ENDING).unwrap().position().to_string()
}

fn random_board(empties: u32, random: &mut Random) -> Board {
    let mut board = Board::START;
    while board.empties() > empties && !board.is_over() {
        let square = random.choose(board.moves().into_iter());
        board = square.and_then(|square| board.play(square.into())).unwrap_or(board.swapped());
    }
    board
}

fn minimax(board: Board) -> i32 {
    let children = board.moves().into_iter().filter_map(|square| board.play(square.into()));
    let best = children.map(|child| -minimax(child)).max();
    best.unwrap_or_else(|| {
        if board.is_over() { board.final_score() } else { -minimax(board.swapped()) }
    })
}

#[test]
fn json_has_the_promised_fields_in_order() {
    let run = outflank(&["solve", ENDING, "--top", "all", "--json"], "");
    let [result] = &run.objects()[..] else { panic!("{}", run.err) };
    let keys: Vec<&str> = result.as_object().unwrap().keys().map(String::as_str).collect();
    assert_eq!(
        keys,
        ["index", "board", "move", "score", "kind", "depth", "nodes", "seconds", "pv", "moves"]
    );
    assert_eq!(
        [&result["board"], &result["move"], &result["score"]],
        [&json!(ending_board()), &json!("b3"), &json!(2)]
    );
    let moves = [("b3", 2), ("a3", 0), ("c1", -2), ("b1", -4), ("b2", -6)];
    let moves = moves.map(|(name, score)| json!({"move": name, "score": score, "kind": "exact"}));
    assert_eq!(result["moves"], json!(moves));
    assert_eq!((run.code, run.err.as_str()), (0, ""));
}

#[test]
fn a_game_means_after_its_forced_pass_and_a_board_means_itself() {
    let game =
        "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2f1d7a3a4b3g6a5a2a1f2g5f7b2c2b5e1b1g1c1h4g3b6d1h2h1g2h3";
    let board = outflank_records::transcript::parse(game).unwrap().position().to_string();
    let finished = format!("{ENDING}{LAST_MOVES}");
    let run = outflank(&["analyze", game, &board, &finished, "--depth", "2", "--json"], "");
    let results = run.objects();
    assert!(results[0]["board"].as_str().unwrap().ends_with(" X") && results[0]["move"] != "pass");
    assert_eq!([&results[1]["board"], &results[1]["move"]], [&json!(board), &json!("pass")]);
    assert_eq!([&results[2]["move"], &results[2]["kind"]], [&Value::Null, &json!("exact")]);
    assert!(outflank(&["analyze", game, "--depth", "2"], "").out.starts_with("White has no move"));
}

#[test]
fn pasted_text_works_with_or_without_quotes() {
    let board = outflank_records::transcript::parse("f5d6c3").unwrap().position().to_string();
    let unquoted: Vec<&str> = board.split(' ').collect();
    for input in [&[board.as_str()][..], &unquoted, &["f5", "d6", "c3"], &["1. F5 d6 2. C3"]] {
        let run = outflank(&[&["analyze"], input, &["--depth", "1", "--json"]].concat(), "");
        assert_eq!(run.column("board"), [json!(board)], "{input:?}: {}", run.err);
    }
}

#[test]
fn one_position_is_drawn_so_that_it_can_be_pasted_back() {
    let shown = outflank(&["analyze", "f5", "--depth", "1", "--top", "all"], "").out;
    assert!(["\nd6 ", "\nf4 ", "\nf6 "].iter().all(|row| shown.contains(row)), "{shown}");
    let diagram = shown.split("\n\n").next().unwrap();
    let boards =
        |input, text| outflank(&["analyze", input, "--depth", "1", "--json"], text).column("board");
    assert_eq!(boards("-", diagram), boards("f5", ""));
}

#[test]
fn a_batch_keeps_its_order_and_scores_on_any_threads_and_shards() {
    let mut random = Random::new(5);
    let boards: Vec<Board> =
        (0..60).map(|index| random_board(2 + index % 7, &mut random)).collect();
    let input: String = boards
        .iter()
        .map(|&board| format!("{}\n", Position::from_board(board, Color::White)))
        .collect();
    let scores: Vec<Value> = boards.iter().map(|&board| json!(minimax(board))).collect();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("problems");
    std::fs::write(&file, &input).unwrap();
    for (threads, source) in [("1", "-"), ("3", "-"), ("3", file.to_str().unwrap())] {
        let run = outflank(&["solve", source, "--json", "--threads", threads], &input);
        assert_eq!(run.column("score"), scores);
    }
    let shard = outflank(&["solve", "-", "--json", "--shard", "2/25"], &input);
    assert_eq!(shard.column("index"), [2, 27, 52]);
    assert_eq!(shard.column("score"), [1, 26, 51].map(|index| scores[index].clone()));
}

#[test]
fn stated_answers_are_checked() {
    let solve = |answers: &str, options: &[&str]| {
        outflank(&[&["solve", "-"], options].concat(), &format!("{}; {answers}", ending_board()))
    };
    assert_eq!(solve("B3:+2; A3:+0; C1:-2;", &["--top", "all"]).code, 0);
    assert_eq!(solve("B3:+2; A3:+0; C1:-4;", &[]).code, 0);
    assert_eq!(solve("B3:+2; A3:+0;", &["--wld", "--top", "2"]).code, 0);
    for (answers, options, complaint) in [
        ("B3:+4;", &[][..], "line 1: mismatch: b3 is +2, but the file says +4"),
        ("A3:+0;", &[], "the position is +2, but the file says +0"),
        ("B3:+2; C1:-4;", &["--top", "all"], "c1 is -2, but the file says -4"),
        ("B3:-2;", &["--wld"], "but the file says -2"),
    ] {
        let run = solve(answers, options);
        assert!(run.code == 1 && run.err.contains(complaint), "{answers}: {}", run.err);
    }
}

#[test]
fn bad_input_is_reported_and_the_rest_is_done() {
    let run = outflank(
        &["analyze", "-", "missing.ggf", "start", "--depth", "1", "--json"],
        "f5a1\nf5d6\n",
    );
    assert_eq!((run.code, run.column("index")), (1, vec![json!(2), json!(4)]));
    assert!(run.err.contains("standard input: line 1: move 2: a1 flips no disc"), "{}", run.err);
    assert!(run.err.contains("outflank: missing.ggf: "), "{}", run.err);
}

#[test]
fn wrong_usage_exits_with_2() {
    for options in [
        ["--shard", "0/2"],
        ["--top", "0"],
        ["--time", "soon"],
        ["--threads", "0"],
        ["--instructions", "mmx"],
    ] {
        assert_eq!(
            outflank(&[&["analyze", "start"], &options[..]].concat(), "").code,
            2,
            "{options:?}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = spawn(&["solve", "-", "--json"]);
    drop(child.stdout.take());
    child
        .stdin
        .take()
        .unwrap()
        .write_all(format!("{}\n", ending_board()).repeat(30).as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_what_is_finished_and_prints_nothing_unproved() {
    use std::io::{BufRead, BufReader};

    let mut child = spawn(&["solve", "-", "--json"]);
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "{}\n{}", ending_board(), Position::START).unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().contains(r#""move":"b3""#));
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).assert().success();
    assert!(lines.next().is_none());
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

/// Only a change to the search or the weights may move this. The solves reach the top tier.
#[test]
fn the_signature_is_unchanged() {
    let run = outflank(&["bench", "--depth", "9", "--empties", "21"], "");
    assert_eq!(run.out.lines().last(), Some("signature 36065609"));
}

#[test]
fn every_instruction_set_gives_the_same_counts() {
    let signature = |set: &str| {
        let run =
            outflank(&["bench", "--depth", "4", "--empties", "10", "--instructions", set], "");
        run.out.lines().last().unwrap().strip_prefix("signature ").unwrap().to_string()
    };
    let portable = signature("portable");
    for set in InstructionSet::available() {
        assert_eq!(outflank(&["perft", "9", "--instructions", set.name()], "").out, "3005288\n");
        assert_eq!(signature(set.name()), portable, "{set}");
    }
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn ffo_1_to_39_solve_to_their_published_scores() {
    let data = PathBuf::from(
        std::env::var_os("OUTFLANK_TEST_DATA").expect("OUTFLANK_TEST_DATA is not set"),
    );
    let [first, second] =
        ["fforum-1-19.obf", "fforum-20-39.obf"].map(|name| data.join("problems").join(name));
    let run = outflank(
        &["solve", first.to_str().unwrap(), second.to_str().unwrap(), "--hash", "128"],
        "",
    );
    assert!(
        run.code == 0 && run.out.ends_with("Answers matched: 39 of 39\n"),
        "{}{}",
        run.out,
        run.err
    );
}
