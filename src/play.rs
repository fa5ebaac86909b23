//! `outflank` with no subcommand, `outflank nboard`, `outflank gtp` and `outflank play`.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Context;
use clap::builder::FalseyValueParser;
use outflank_engine::{Engine, TimeControl};
use outflank_protocol::{Dialect, Session, Settings};
use outflank_records::time;

use crate::exit::Status;
use crate::options::EngineOptions;

#[derive(clap::Args)]
#[command(next_help_heading = "Playing options")]
pub struct Args {
    /// Time for each side, with an optional +increment, where the client gives none
    #[arg(long, env = "OUTFLANK_CLOCK", value_name = "TIME", default_value = "30:00")]
    #[arg(value_parser = time::parse_clock)]
    clock: TimeControl,

    /// Strength, from 1 (a beginner) to 60 [default: full strength]
    #[arg(long, env = "OUTFLANK_LEVEL", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=60))]
    level: Option<u32>,

    /// Think on the opponent's time
    #[arg(long, env = "OUTFLANK_PONDER", value_parser = FalseyValueParser::new())]
    ponder: bool,

    /// Append every line received and sent, with its time, to this file
    #[arg(long, env = "OUTFLANK_LOG", value_name = "FILE")]
    log: Option<PathBuf>,

    #[command(flatten)]
    engine: EngineOptions,
}

/// The console for a person, and a protocol for a program.
pub fn run(args: Args) -> anyhow::Result<Status> {
    if io::stdin().is_terminal() { console(args) } else { serve(args, Dialect::Auto) }
}

pub fn console(args: Args) -> anyhow::Result<Status> {
    session(args)?.console()?;
    Ok(Status::Done)
}

pub fn serve(args: Args, dialect: Dialect) -> anyhow::Result<Status> {
    session(args)?.serve(dialect, io::stdin(), io::stdout())?;
    Ok(Status::Done)
}

/// The program's arguments with `-nboard` or `-gtp`, which Edax's users have in their GUI settings,
/// turned into the subcommand.
pub fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let is_dialect = |argument: &OsString| argument == "-nboard" || argument == "-gtp";
    if let Some(index) = arguments.iter().skip(1).position(is_dialect) {
        let flag = arguments.remove(index + 1);
        arguments.insert(1, flag.to_string_lossy()[1..].into());
    }
    arguments
}

/// Sets up everything slow before a line is read, and so before any clock runs.
fn session(args: Args) -> anyhow::Result<Session> {
    let settings = Settings::new().clock(args.clock).ponder(args.ponder).seed(args.engine.seed());
    let settings = args.level.into_iter().fold(settings, Settings::level);
    let session = Session::new(Engine::new(args.engine.options())?, settings);
    let Some(path) = args.log else { return Ok(session) };
    let file = File::options().create(true).append(true).open(&path);
    Ok(session.log(file.with_context(|| format!("cannot open the log {}", path.display()))?))
}
