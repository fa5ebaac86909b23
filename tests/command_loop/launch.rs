//! Starting the engine: the dialect, the options and the log.

use std::io::Write;
use std::process::Stdio;

use crate::client::{Client, outflank, run};

#[test]
fn the_first_known_command_picks_the_dialect_for_good() {
    let ignored = "status Ignored unknown command \"name\"";
    assert_eq!(run(&[], "\nhello\nping 1\nname\n"), ["? unknown command", "", "pong 1", ignored]);
    assert_eq!(run(&[], "\u{feff}1 name\nping 1\n"), ["=1 Outflank", "", "? unknown command", ""]);
    assert_eq!(run(&[], "ENGINE-PROTOCOL init\n\n"), ["ready.", "ready."]);
    assert_eq!(run(&[], ""), [""; 0]);
}

#[test]
fn a_named_dialect_is_not_guessed() {
    for arguments in [&["nboard"][..], &["-nboard"], &["--level", "3", "-nboard"]] {
        assert_eq!(run(arguments, "name\nping 1\n").last().unwrap(), "pong 1");
    }
    for arguments in [&["gtp"][..], &["-gtp", "--ponder"]] {
        assert_eq!(run(arguments, "ping 1\n"), ["? unknown command", ""]);
    }
    for arguments in [&["cassio"][..], &["-cassio", "--threads", "2"]] {
        assert_eq!(run(arguments, "\n"), ["ready."]);
    }
}

#[test]
fn a_seed_repeats_a_game_and_other_seeds_change_it() {
    let play = |seed: &str| {
        let mut command = outflank(&[]);
        command.env("OUTFLANK_LEVEL", "1").env("OUTFLANK_SEED", seed);
        let mut client = Client::spawn(command);
        client.send(&"genmove b\ngenmove w\n".repeat(12));
        client.finish()
    };
    assert_eq!(play("1"), play("1"));
    assert_ne!(play("1"), play("2"));
}

#[test]
fn the_log_has_both_directions_and_keeps_earlier_runs() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("engine.log");
    for number in 1..=2 {
        run(&["--log", path.to_str().unwrap()], format!("ping {number}\n"));
    }
    let log = std::fs::read_to_string(path).unwrap();
    let entries = log.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let traffic: Vec<String> = entries
        .inspect(|words| assert!(words[1].parse::<f64>().is_ok(), "{log}"))
        .filter(|words| words[2] != "#")
        .map(|words| words[2..].join(" "))
        .collect();
    assert_eq!(traffic, ["> ping 1", "< pong 1", "> ping 2", "< pong 2"]);
}

#[test]
fn the_log_tells_how_the_engine_was_started_and_why_it_failed() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bad.book"), "not a book").unwrap();
    for arguments in [&["gtp"][..], &["analyze", "start"]] {
        let path = folder.path().join(arguments[0]);
        let mut command = outflank(arguments);
        command.args(["--book", "bad.book", "--log"]).arg(&path).current_dir(&folder);
        let output = command.env_remove("OUTFLANK_NO_BOOK").output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        let log = std::fs::read_to_string(path).unwrap();
        for part in [error.strip_prefix("outflank: ").unwrap(), "\"--book\"", "OUTFLANK_HASH=4"] {
            assert!(log.contains(part), "no {part:?} in {log}");
        }
    }
}

#[test]
fn bad_options_are_refused_with_the_reason() {
    for (arguments, code, reason) in [
        (["--clock", "soon"], 2, "is not a time"),
        (["--level", "61"], 2, "0..=60"),
        (["--log", "no/such/folder/log"], 1, "cannot open the log no/such/folder/log"),
    ] {
        let output = outflank(&arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(code));
        assert!(String::from_utf8(output.stderr).unwrap().contains(reason), "{arguments:?}");
    }
}

#[test]
fn a_client_that_stops_listening_ends_the_engine_quietly() {
    let mut command = outflank(&[]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.take();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"hint 4\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
