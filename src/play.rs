//! `outflank` with no subcommand, and `outflank play`, `nboard`, `gtp` and `cassio`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};

use clap::builder::FalseyValueParser;
use outflank_book::Book;
use outflank_engine::variant::{Position, Variant};
use outflank_engine::{Engine, TimeControl};
use outflank_protocol::{Dialect, Session, Settings};
use outflank_records::time;

use crate::exit::{self, Status};
use crate::options::EngineOptions;
use crate::rules::RuleOptions;
use crate::{book, log};

#[derive(clap::Args)]
#[command(next_help_heading = "Playing options")]
pub struct Args {
    /// Time for each side, with an optional +increment, where the client gives none
    /// [default: 30:00, and at the console at most 2s a move]
    #[arg(long, env = "OUTFLANK_CLOCK", value_name = "TIME")]
    #[arg(value_parser = time::parse_clock)]
    clock: Option<TimeControl>,

    /// Strength, from 1 (a beginner) to 60 [default: full strength]
    #[arg(long, env = "OUTFLANK_LEVEL", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=60))]
    level: Option<u32>,

    /// Choose at random among book moves that are at most this many discs worse than the best
    #[arg(long, env = "OUTFLANK_BOOK_MARGIN", value_name = "DISCS", default_value_t = Settings::BOOK_MARGIN)]
    #[arg(value_parser = parse_margin)]
    book_margin: f64,

    /// Think on the opponent's time
    #[arg(long, env = "OUTFLANK_PONDER", value_parser = FalseyValueParser::new())]
    ponder: bool,

    #[command(flatten)]
    engine: EngineOptions,
}

#[derive(clap::Args)]
pub struct ConsoleArgs {
    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    play: Args,
}

/// The console for a person, and a protocol for a program.
pub fn run(args: Args) -> anyhow::Result<Status> {
    match io::stdin().is_terminal() {
        true => console_at(Variant::Othello.start(), args),
        false => serve(args, Dialect::Auto),
    }
}

pub fn console(args: ConsoleArgs) -> anyhow::Result<Status> {
    console_at(args.rules.start(), args.play)
}

fn console_at(start: Position, args: Args) -> anyhow::Result<Status> {
    let pace = args.clock.is_none().then_some(Settings::BRISK_MOVE);
    session(args, pace.into_iter().fold(Settings::new(), Settings::move_time))?.console(start)?;
    Ok(Status::Done)
}

pub fn serve(args: Args, dialect: Dialect) -> anyhow::Result<Status> {
    session(args, Settings::new())?.serve(dialect, io::stdin(), io::stdout())?;
    Ok(Status::Done)
}

/// The program's arguments with `-nboard`, `-gtp` or `-cassio`, which Edax's users have in their
/// GUI settings, turned into the subcommand.
pub fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let is_dialect =
        |argument: &OsString| ["-nboard", "-gtp", "-cassio"].iter().any(|flag| argument == flag);
    if let Some(index) = arguments.iter().skip(1).position(is_dialect) {
        let flag = arguments.remove(index + 1);
        arguments.insert(1, flag.to_string_lossy()[1..].into());
    }
    arguments
}

/// Sets up everything slow before a line is read, and so before any clock runs.
fn session(args: Args, settings: Settings) -> anyhow::Result<Session> {
    let (seed, threads) = (args.engine.seed(), args.engine.threads());
    let instructions = args.engine.instructions.get().name();
    log::note(format_args!("--seed {seed} --threads {threads} --instructions {instructions}"));
    let settings = settings.clock(args.clock.unwrap_or_default()).ponder(args.ponder).seed(seed);
    let settings = args.level.into_iter().fold(settings, Settings::level);
    let session =
        Session::new(Engine::new(args.engine.options())?, settings.book_margin(args.book_margin));
    Ok(open_book(&args.engine)?.into_iter().fold(session, Session::book).log(log::get()))
}

/// A file that does not exist yet is a new book to learn into, but the name may also be mistyped.
fn open_book(options: &EngineOptions) -> anyhow::Result<Option<Book>> {
    let book = options.open_book(book::open_or_new)?;
    if let Some(path) = book.as_ref().and_then(Book::path).filter(|path| !path.exists()) {
        exit::warn(format_args!("{} does not exist: starting a new, empty book", path.display()));
    }
    Ok(book)
}

fn parse_margin(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|discs| (0.0..=128.0).contains(discs))
        .ok_or("expected a number of discs from 0")
}
