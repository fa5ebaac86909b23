//! Request lines, `--each-line` and `--repeatable`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use outflank_engine::{Color, Engine, Options, Position, Random};
use serde_json::{Value, json};

use super::{ENDING, ending_board, outflank, random_board, spawn};

/// A program that keeps the pipe open, and waits for each answer before it asks again.
struct Client {
    child: Child,
    input: ChildStdin,
    answers: Receiver<String>,
}

impl Client {
    fn start(arguments: &[&str]) -> Self {
        let mut child = spawn(arguments);
        let (input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, answers) = mpsc::channel();
        let mut lines = BufReader::new(output).lines().map_while(Result::ok);
        thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
        Self { child, input, answers }
    }

    fn ask(&mut self, line: impl ToString) -> Value {
        self.input.write_all(format!("{}\n", line.to_string()).as_bytes()).unwrap();
        let answer = self.answers.recv_timeout(Duration::from_secs(60)).expect("no answer");
        serde_json::from_str(&answer).expect(&answer)
    }

    fn exit_code(mut self) -> i32 {
        drop(self.input);
        self.child.wait().unwrap().code().unwrap()
    }
}

fn board_after(moves: &str) -> String {
    outflank_records::transcript::parse(moves).unwrap().position().to_string()
}

#[test]
fn each_request_is_answered_at_once_with_its_own_limits_and_id() {
    let mut client = Client::start(&["analyze", "-", "--no-book", "--depth", "2"]);
    let answer = client.ask(json!({"id": {"a": [1]}, "moves": "f5d6", "depth": 4, "top": 3}));
    assert_eq!([&answer["id"], &answer["depth"]], [&json!({"a": [1]}), &json!(4)]);
    assert_eq!(answer["moves"].as_array().unwrap().len(), 3);

    for position in [
        json!({"moves": ["f5", "d6"], "depth": null}),
        json!({"board": board_after("f5d6")}),
        json!({"board": board_after("f5d6")[..64], "turn": "X"}),
        json!({"moves": "Perpendicular", "note": "a label", "top": 1}),
        json!({"board": board_after("f5"), "moves": "d6", "depth": 2.0}),
    ] {
        let answer = client.ask(&position);
        assert_eq!(answer["board"], board_after("f5d6"), "{position}: {answer}");
        assert_eq!((answer.get("id"), &answer["depth"]), (None, &json!(2)));
    }
    assert_eq!(client.ask(json!({"moves": ""}))["board"], Position::START.to_string());
    assert_eq!(client.exit_code(), 0);
}

#[test]
fn a_bad_request_gets_an_error_and_the_next_is_answered() {
    let mut client = Client::start(&["solve", "-"]);
    for (request, complaint) in [
        (json!({"id": 1, "place": "here"}), "needs \"board\" or \"moves\""),
        (json!({"id": 2, "moves": "f5a1"}), "move 2: a1 flips no disc"),
        (json!({"id": 3, "moves": ENDING, "depth": -1}), "\"depth\": expected a whole number"),
        (json!({"id": 4, "moves": ENDING, "dept": 3}), "did you mean \"depth\"?"),
        (json!({"id": 5, "moves": "f5", "nodes": 100}), "stopped unsolved"),
        (json!({"id": 6, "board": ""}), "needs \"board\" or \"moves\""),
        (json!({"id": 6, "moves": ENDING, "level": 3}), "prove nothing"),
        (json!({"id": 7, "moves": ENDING, "turn": "White"}), "White"),
    ] {
        let answer = client.ask(&request);
        assert_eq!(answer["id"], request["id"]);
        assert!(answer["error"].as_str().unwrap().contains(complaint), "{answer}");
    }
    for line in
        ["{\"id\":7,\"moves\":", r#"{"moves":"f5"},"#, "no such thing", &"x".repeat(2 << 20)]
    {
        let answer = client.ask(line);
        assert!(answer["id"].is_null() && answer["error"].is_string(), "{answer}");
    }
    let answer = client.ask(json!({"id": 8, "board": ending_board()}));
    assert_eq!([&answer["move"], &answer["score"]], [&json!("b3"), &json!(2)]);
    assert_eq!(client.exit_code(), 1);
}

#[test]
fn a_request_can_ask_for_a_level_the_book_or_the_evaluation_alone() {
    let mut client = Client::start(&["analyze", "-", "--no-book", "--depth", "1"]);
    assert_eq!(client.ask(json!({"moves": "f5", "book": true}))["kind"], "book");
    assert_eq!(client.ask(json!({"moves": "f5", "level": 7}))["depth"], 7);
    let mut choose = || client.ask(json!({"moves": "f5f6e6f4", "level": 1}))["move"].take();
    let first = choose();
    assert!((0..40).any(|_| choose() != first));

    let board = outflank_records::transcript::parse("f5f6e6f4g7").unwrap().position().board();
    let score = Engine::new(Options::new().threads(1).hash_mb(1)).unwrap().evaluate(board);
    let answer = client.ask(json!({"moves": "f5f6e6f4g7", "static": true}));
    assert!((answer["score"].as_f64().unwrap() - score.discs()).abs() < 0.01, "{answer}");
    assert!(answer["move"].is_null() && answer["depth"] == 0, "{answer}");
    assert!(client.ask(json!({"moves": "f5", "static": true, "level": 1}))["error"].is_string());

    let mut client = Client::start(&["analyze", "-", "--depth", "1"]);
    assert_eq!(client.ask(json!({"moves": "f5", "book": false}))["kind"], "midgame");
}

#[test]
fn an_id_of_128_bits_comes_back_whole() {
    let start = format!("{{\"id\":{},", u128::MAX);
    let run = outflank(&["solve", "-"], &format!("{start}\"moves\":\"{ENDING}\"}}"));
    assert!(run.code == 0 && run.out.starts_with(&start), "{}", run.out);
}

#[test]
fn each_line_is_one_item_and_waits_for_no_other() {
    let mut client = Client::start(&["analyze", "-", "--each-line", "--json", "--depth", "1"]);
    for moves in ["f5", "f5d6", "c4"] {
        assert_eq!(client.ask(moves)["board"], board_after(moves));
    }
    assert!(client.ask("f5a1")["error"].as_str().unwrap().contains("line 4: move 2"));
    assert_eq!(client.exit_code(), 1);
}

#[test]
fn a_file_of_requests_may_have_a_byte_order_mark() {
    let text = "\u{feff}{\"id\":\"é\",\"moves\":\"f5\",\"depth\":3}\r\n\r\n";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("requests");
    for bytes in [text.into(), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()] {
        std::fs::write(&file, bytes).unwrap();
        let run = outflank(&["analyze", file.to_str().unwrap()], "");
        assert_eq!([run.column("id"), run.column("depth")], [[json!("é")], [json!(3)]]);
    }
}

#[test]
fn the_positions_of_a_game_are_requests_and_a_saved_game_is_not() {
    let positions = outflank(&["positions", ENDING, "--empties", "8..9", "--json"], "");
    let run = outflank(&["solve", "-"], &positions.out);
    assert_eq!((run.column("id"), run.err.as_str()), (positions.column("id"), ""));

    let game = r#"{"id":"x1","position":{"moves":[{"m":"f5"},{"m":"d6"}]}}"#;
    assert!(outflank(&["analyze", "-", "--depth", "1"], game).out.contains("Black to move"));
}

#[test]
fn repeatable_results_depend_on_neither_order_nor_threads_nor_shards() {
    // The positions of one game share much of their trees, so a warm table would show.
    let line = |empties| {
        let board = random_board(empties, &mut Random::new(3));
        json!({"id": empties, "board": Position::from_board(board, Color::Black).to_string()})
    };
    let forwards: Vec<String> = (20..44).map(|empties| format!("{}\n", line(empties))).collect();
    let backwards: String = forwards.iter().rev().cloned().collect();
    let results = |input: &str, options: &[&str]| {
        let run = outflank(&[&["analyze", "-", "--depth", "6"], options].concat(), input);
        let kept = |it: &Value| ["id", "score", "pv", "nodes"].map(|key| it[key].to_string());
        let mut results: Vec<_> = run.objects().iter().map(kept).collect();
        results.sort();
        results
    };
    let (forwards, one_thread) = (forwards.concat(), ["--threads", "1"]);
    assert_ne!(results(&forwards, &one_thread), results(&backwards, &one_thread));

    let expected = results(&forwards, &["--repeatable", "--threads", "1"]);
    assert_eq!(results(&backwards, &["--repeatable", "--threads", "3"]), expected);
    let shard = |shard| results(&forwards, &["--repeatable", "--shard", shard]);
    let mut sharded = [shard("1/2"), shard("2/2")].concat();
    sharded.sort();
    assert_eq!((sharded.len(), sharded), (24, expected));

    let timed = outflank(&["analyze", "-", "--repeatable"], r#"{"moves":"f5","time":1}"#);
    assert!(timed.code == 1 && timed.out.contains("cannot be limited by time"), "{}", timed.out);
}

#[test]
#[cfg(unix)]
fn the_python_client_in_the_manual_runs() {
    let (_, rest) = include_str!("../../docs/requests.md").split_once("```python\n").unwrap();
    let (client, _) = rest.split_once("```").unwrap();
    let client = client.replace("\"outflank\"", &format!("{:?}", env!("CARGO_BIN_EXE_outflank")));
    let run = assert_cmd::Command::new("python3").args(["-c", &client]).assert().success();
    let printed = String::from_utf8_lossy(&run.get_output().stdout);
    let legal = outflank_records::transcript::parse("f5d6c3").unwrap().position().board().moves();
    let moves: Vec<_> = printed.lines().map(|line| line[..2].parse().unwrap()).collect();
    assert!(moves.len() == 3 && moves.iter().all(|&it| legal.contains(it)), "{printed}");
}

#[test]
fn requests_keep_their_limits_and_ids_in_folders_and_archives() {
    let requests = "{\"id\":7,\"moves\":\"f5\",\"depth\":2}\n";
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_string();
    // It holds the same request, with the id 8.
    fs::write(path("b.zip"), include_bytes!("../data/request.zip")).unwrap();
    fs::write(path("README"), "Some requests\n").unwrap();
    fs::write(path("a.jsonl"), requests).unwrap();
    fs::write(path("c.txt"), "f5d6\n").unwrap();

    let run = outflank(&["analyze", &path(""), "--depth", "1", "--json"], "");
    assert!(run.code == 0 && run.err.contains("README: skipped"), "{}", run.err);
    assert_eq!(run.column("id"), [json!(7), json!(8), Value::Null]);
    assert_eq!(run.column("depth"), [2, 2, 1]);

    let mut piped = assert_cmd::Command::new(env!("CARGO_BIN_EXE_outflank"));
    let piped = piped.args(["analyze", "-"]).pipe_stdin(path("b.zip")).unwrap().assert().success();
    assert!(piped.get_output().stdout.starts_with(br#"{"id":8,"#));

    fs::create_dir(path("empty")).unwrap();
    let run = outflank(&["analyze", &path("empty")], "");
    assert!(run.code == 1 && run.err.contains("no game or position"), "{}", run.err);
}
