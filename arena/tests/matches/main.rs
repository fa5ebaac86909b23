//! Matches between real processes. This program is also the engines, and the runner that gets
//! killed, so no test binary is ever built for installing.

mod folders;
mod forfeits;
mod processes;
mod protocols;
mod puppet;
mod reports;

use std::path::Path;
use std::{env, fs};

use libtest_mimic::{Arguments, Trial};
use outflank_arena::{Entrant, Error, Match, Openings, Protocol, Report, Settings};
use outflank_engine::Stop;
use outflank_records::{Record, ggf, transcript};

/// Names a module's tests, as `#[test]` would.
#[macro_export]
macro_rules! tests {
    ($($name:ident),* $(,)?) => {
        pub const TESTS: &[(&str, fn())] = &[$((stringify!($name), $name)),*];
    };
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments.split_first() {
        Some((role, options)) if role == "as-puppet" => puppet::run(options),
        Some((role, options)) if role == "as-runner" => processes::run_doomed_match(&options[0]),
        _ => {
            let tests = [
                folders::TESTS,
                forfeits::TESTS,
                processes::TESTS,
                protocols::TESTS,
                reports::TESTS,
            ];
            let trials = tests.concat().into_iter().map(|(name, test)| {
                Trial::test(name, move || {
                    test();
                    Ok(())
                })
            });
            libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
        }
    }
}

/// A test engine. See [`puppet`] for the options.
fn entrant(name: &str, protocol: Protocol, options: &[&str]) -> Entrant {
    let mut entrant = Entrant::new(name, protocol, env::current_exe().unwrap().to_str().unwrap());
    let protocol = if protocol == Protocol::Gtp { "proto=gtp" } else { "proto=nboard" };
    entrant.args = ["as-puppet", protocol].iter().chain(options).map(|&arg| arg.into()).collect();
    entrant
}

fn honest(name: &str) -> Entrant {
    entrant(name, Protocol::NBoard, &[])
}

fn option(name: &str, path: &Path) -> String {
    format!("{name}={}", path.display())
}

fn listed(openings: &[&str]) -> Openings {
    Openings::Listed(openings.iter().map(|text| transcript::parse(text).unwrap()).collect())
}

fn settings(entrants: impl Into<Vec<Entrant>>, pairs: usize) -> Settings {
    let mut settings = Settings::new(entrants.into());
    settings.pairs = pairs;
    settings.openings = listed(&["f5d6c3", "f5f6e6f4", "f5f4e3", "f5d6c5f4", "f5d6c4"]);
    settings
}

fn open(settings: Settings, folder: Option<&Path>) -> Result<Match, Error> {
    Match::new(settings, folder, Default::default())
}

fn play(settings: &Settings, folder: Option<&Path>) -> Result<Report, Error> {
    let mut event = open(settings.clone(), folder)?;
    event.play(&Stop::new(), &mut |_| {})?;
    Ok(event.report())
}

fn records(folder: &Path) -> Vec<Record> {
    let text = fs::read_to_string(folder.join("games.ggf")).unwrap();
    text.lines().map(|line| ggf::parse(line).unwrap()).collect()
}

/// Each game's number, Black and moves, sorted: what must not depend on how a match was run.
fn games(folder: &Path) -> Vec<String> {
    let describe = |record: Record| {
        let moves = transcript::write(&record.game);
        format!("{} {} {moves}", record.tag("PC").unwrap(), record.black.name)
    };
    let mut games: Vec<String> = records(folder).into_iter().map(describe).collect();
    games.sort();
    games
}
