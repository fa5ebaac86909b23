//! `outflank match`, with Outflank as the engines. Misbehaving ones are tested in `arena`.

use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;
use std::{fs, thread};

use outflank_records::{ggf, transcript};
use serde_json::Value;
use tempfile::tempdir;

const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");
const DUEL: &str = "--engine name=a depth=2 --engine name=b depth=1";

/// `outflank match` with `arguments`, in `folder`, on small engines that play repeatably.
fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(OUTFLANK);
    command.current_dir(folder).arg("match").args(arguments.split_whitespace());
    if !arguments.starts_with("merge") {
        command.args(["--each", &format!("cmd={OUTFLANK}"), "arg=--threads", "arg=1"]);
        command.args(["arg=--no-book", "env=OUTFLANK_HASH=1"]);
    }
    command
}

fn run(folder: &Path, arguments: &str) -> Output {
    command(folder, arguments).output().unwrap()
}

fn report(folder: &Path, arguments: &str) -> Value {
    let output = run(folder, &format!("{arguments} --json"));
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

fn saved(out: &Path) -> String {
    fs::read_to_string(out.join("games.ggf")).unwrap_or_default()
}

/// Each game's number and moves, sorted.
fn games(out: &Path) -> Vec<String> {
    let describe = |line| {
        let record = ggf::parse(line).unwrap();
        format!("{} {}", record.tag("PC").unwrap(), transcript::write(&record.game))
    };
    let mut games: Vec<String> = saved(out).lines().map(describe).collect();
    games.sort();
    games
}

/// Starts a match, and returns once it has saved another game or ended.
fn start_until_a_game_ends(folder: &Path, arguments: &str) -> Child {
    let count = || saved(&folder.join("out")).matches('\n').count();
    let before = count();
    let mut command = command(folder, &format!("{arguments} --out out"));
    let mut runner = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    while count() == before && runner.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
    runner
}

#[test]
fn protocols_and_limits_mix_in_one_gauntlet() {
    let folder = tempdir().unwrap();
    let report = report(
        folder.path(),
        "--engine name=untimed depth=2 --engine name=timed depth=1 clock=10:00+1 \
         --engine name=gtp proto=gtp arg=--level=1 --gauntlet --pairs 2 --concurrency 2",
    );
    assert_eq!(report["games"], 8);
    let rows = report["standings"].as_array().unwrap();
    let column = |key: &str| rows.iter().map(|row| row[key].clone()).collect::<Vec<_>>();
    assert_eq!(column("name"), ["untimed", "timed", "gtp"]);
    assert_eq!(column("forfeits"), [0, 0, 0]);
    assert_eq!(
        column("clock_used").iter().map(Value::is_null).collect::<Vec<_>>(),
        [true, false, false]
    );
    assert_eq!(rows[0]["against"]["gtp"]["wins"], rows[2]["losses"]);
    assert!(rows[1]["against"]["gtp"].is_null());
}

#[test]
fn kills_and_shards_give_the_games_of_one_unbroken_run() {
    let folder = tempdir().unwrap();
    let (folder, event) = (folder.path(), format!("{DUEL} --pairs 6 --restart"));
    let whole = report(folder, &format!("{event} --out whole"));
    let expected = games(&folder.join("whole"));
    assert_eq!(expected.len(), 12);

    for _ in 0..4 {
        let mut runner = start_until_a_game_ends(folder, &format!("{event} --concurrency 2"));
        runner.kill().unwrap();
        runner.wait().unwrap();
    }
    report(folder, &format!("{event} --out out"));
    assert_eq!(games(&folder.join("out")), expected);

    report(folder, &format!("{event} --shard 1/2 --out one"));
    assert_eq!(run(folder, "merge one").status.code(), Some(1), "half is missing");
    report(folder, &format!("{event} --shard 2/2 --out two"));
    let merged = report(folder, "merge one two --out joined");
    assert_eq!(games(&folder.join("joined")), expected);
    for key in ["wins", "elo", "elo_error", "discs", "discs_error"] {
        assert_eq!(merged["standings"][0][key], whole["standings"][0][key]);
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_reports_the_finished_games() {
    let folder = tempdir().unwrap();
    let event = format!("{DUEL} --pairs 100000 --openings start --json");
    let runner = start_until_a_game_ends(folder.path(), &event);
    let interrupt = format!("kill -s INT {}", runner.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());

    let output = runner.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["games"], games(&folder.path().join("out")).len());
    assert_eq!(report["complete"], false);
}

#[test]
fn a_list_of_openings_is_played_with_both_colours_and_a_bad_one_is_refused() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("good.txt"), "F5D6C3\r\n\r\nf5f6e6\r\n").unwrap();
    report(folder.path(), &format!("{DUEL} --pairs 2 --openings good.txt --out out"));
    let games = games(&folder.path().join("out"));
    for opening in [" f5d6c3", " f5f6e6"] {
        assert_eq!(games.iter().filter(|game| game.contains(opening)).count(), 2);
    }

    fs::write(folder.path().join("bad.txt"), "f5d6c3\nf5d6a1\n").unwrap();
    let output = run(folder.path(), &format!("{DUEL} --openings bad.txt"));
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(error.contains("bad.txt") && error.contains("line 2"), "{error}");
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn the_log_has_the_traffic_of_each_engine() {
    let folder = tempdir().unwrap();
    report(folder.path(), &format!("{DUEL} --pairs 1 --log log"));
    let log = || fs::read_to_string(folder.path().join("log")).unwrap();
    let text = log();
    let note = text.lines().find(|line| line.ends_with("plays White in game 2")).unwrap();
    let engine = note.split_whitespace().nth(3).unwrap();
    assert!(engine.starts_with("a["), "{note}");
    let count = |mark, line| text.matches(&format!("{mark} {engine} {line}")).count();
    assert!(count('<', "go") > 0 && count('<', "go") == count('>', "==="), "{text}");

    run(folder.path(), "--engine name=a --engine name=b arg=--no-such-flag --log log");
    assert!(log().contains("stderr: error: unexpected argument '--no-such-flag'"));
}

#[test]
fn wrong_usage_is_explained() {
    let folder = tempdir().unwrap();
    for (arguments, explanation) in [
        ("--engine name=a", "from 2 to 256 engines"),
        ("--engine depth=1 --engine depth=2", "tell them apart with name="),
        ("--engine name=a --engine name=b proto=gtp depth=3", "with arg="),
        ("--engine name=a --engine name=b tc=10", "the keys are"),
        ("--engine name=a --engine name=b depth=61", "from 1 to 60"),
        ("--engine name=a --engine name=b clock=soon", "is not a time"),
        ("--engine name=a --engine name=b --pairs 0", "not 0"),
        ("--engine name=a --engine name=b --concurrency 0", "concurrency"),
        ("--engine name=a --engine name=b --sprt 5,0", "must be below"),
        ("--engine name=a --engine name=b --engine name=c --sprt -5,0", "exactly two"),
        ("--engine name=a --engine name=b --shard 1/2", "--out"),
        ("--engine name=a --engine name=b --shard 1/2 --out x --sprt 0,5", "match merge"),
    ] {
        let output = run(folder.path(), arguments);
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(error.contains(explanation), "{arguments}: {error}");
        assert_eq!(output.status.code(), Some(2), "{arguments}");
    }
}
