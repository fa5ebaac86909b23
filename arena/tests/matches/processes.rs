//! Engines that do not start, and engines that do not stop.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

use outflank_arena::Protocol::{Gtp, NBoard};
use outflank_arena::{Entrant, Settings};
use outflank_engine::Stop;

use crate::{entrant, honest, open, option, play, settings, tests};

tests![
    an_engine_that_cannot_start_stops_the_match_before_any_game,
    a_stop_abandons_the_game_and_leaves_no_process,
    no_process_outlives_a_killed_runner,
];

fn an_engine_that_cannot_start_stops_the_match_before_any_game() {
    let folder = tempfile::tempdir().unwrap();
    let (home, out) = (folder.path().join("home"), folder.path().join("out"));
    fs::create_dir(&home).unwrap();

    let mut no_weights = entrant("c", NBoard, &["fault=no-weights"]);
    no_weights.dir = Some(home.to_str().unwrap().into());
    no_weights.env = vec![("WEIGHTS".into(), "$HOME; eval.dat".into())];
    let mut wrong_protocol = entrant("c", Gtp, &[]);
    wrong_protocol.protocol = NBoard;
    let mut homeless = honest("c");
    homeless.dir = Some(out.to_str().unwrap().into());

    for (broken, cause) in [
        (Entrant::new("c", NBoard, "./no-such-engine"), "cannot run ./no-such-engine"),
        (no_weights, "3) after saying \"no $HOME; eval.dat in home\""),
        (wrong_protocol, "does it speak the protocol"),
        (homeless, "no such folder"),
    ] {
        let error = play(&settings([honest("a"), honest("b"), broken], 1), Some(&out)).unwrap_err();
        let error = error.to_string();
        assert!(error.starts_with("engine c did not start") && error.contains(cause), "{error}");
        assert!(!out.exists(), "the folder stays free for the corrected command");
    }
}

/// One engine starts a child and both hang, deaf to the end of their input. All three processes
/// share a lock, which is free only when the last is dead.
fn doomed_match(folder: &Path) -> Settings {
    let (lock, ready) =
        (option("lock", &folder.join("lock")), option("ready", &folder.join("ready")));
    File::create(folder.join("lock")).unwrap();
    let breeder = entrant("a", NBoard, &["fault=breed", &lock, &ready]);
    settings([breeder, entrant("b", NBoard, &[&lock])], 1)
}

pub fn run_doomed_match(folder: &str) {
    play(&doomed_match(folder.as_ref()), None).unwrap();
}

fn all_are_dead(folder: &Path) -> bool {
    File::open(folder.join("lock")).unwrap().try_lock().is_ok()
}

/// The limit only turns a hang into a failure.
fn wait_until(holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}

fn a_stop_abandons_the_game_and_leaves_no_process() {
    let folder = tempfile::tempdir().unwrap();
    let mut event = open(doomed_match(folder.path()), None).unwrap();
    let stop = Stop::new();
    thread::scope(|scope| {
        scope.spawn(|| event.play(&stop, &mut |_| {}).unwrap());
        wait_until(|| folder.path().join("ready").exists());
        stop.raise();
    });
    assert_eq!((event.report().games, event.report().complete), (0, false));
    wait_until(|| all_are_dead(folder.path()));
}

fn no_process_outlives_a_killed_runner() {
    let folder = tempfile::tempdir().unwrap();
    let mut runner = Command::new(env::current_exe().unwrap());
    let mut runner = runner.arg("as-runner").arg(folder.path()).spawn().unwrap();
    wait_until(|| folder.path().join("ready").exists());
    assert!(!all_are_dead(folder.path()));

    runner.kill().unwrap();
    runner.wait().unwrap();
    wait_until(|| all_are_dead(folder.path()));
}
