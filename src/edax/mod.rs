//! `outflank edax`.

mod flags;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use clap::builder::BoolishValueParser;
use clap::value_parser;
use outflank_engine::Position;
use outflank_player::PlayerThread;
use outflank_protocol::Dialect;
use outflank_protocol::edax::{self, Mode, Options, Solver};
use outflank_records::{Content, Item, Problem, ReadError, Reader, time};

use crate::exit::{self, Status};
use crate::{input, interrupt, play};
pub use flags::translate;

pub const EXAMPLES: &str = "\
Examples:
  outflank edax -q -l 12 -n 1 -h 22 -book-usage off
  outflank edax -solve problems.obf -level 60
  outflank edax -gtp -l 10 -eval-file data/eval.dat";

#[derive(clap::Args)]
#[group(skip)]
#[command(args_override_self = true)]
#[command(mut_arg("level", |arg| arg.help("Edax's level, also -l [default: 21]")))]
#[command(mut_arg("clock", |arg| arg.help("Time for each side, also -t or -game-time")))]
pub struct Args {
    /// Search each position in this file, and print Edax's table
    #[arg(long, value_name = "FILE", group = "job")]
    solve: Option<PathBuf>,

    /// Speak the Go Text Protocol
    #[arg(long, group = "job")]
    gtp: bool,

    /// Speak the NBoard protocol
    #[arg(long, group = "job")]
    nboard: bool,

    /// Speak Cassio's engine protocol
    #[arg(long, group = "job")]
    cassio: bool,

    /// 0 or -q: only answers. 1: boards and headings too. 2 or -vv: a board above each problem
    #[arg(long, value_name = "N", default_value_t = Options::default().verbosity)]
    verbose: u32,

    /// Length of a row of the table
    #[arg(long, value_name = "N", default_value_t = 80, value_parser = value_parser!(u16).range(..=500))]
    width: u16,

    /// The engine plays White (0), Black (1), both (2) or neither (3) without being asked
    #[arg(long, value_name = "N", default_value = "3")]
    mode: Mode,

    /// With --solve, give a score at or below this only as a bound
    #[arg(long, value_name = "DISCS", default_value_t = -64, allow_negative_numbers = true)]
    alpha: i32,

    /// With --solve, give a score at or above this only as a bound
    #[arg(long, value_name = "DISCS", default_value_t = 64, allow_negative_numbers = true)]
    beta: i32,

    /// With --solve, search this many plies whatever the level
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=60))]
    depth: Option<u32>,

    /// Play this many games, one after the other
    #[arg(long, value_name = "N", default_value_t = 1)]
    repeat: u32,

    /// End when the last of those games is over
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new())]
    #[arg(hide_possible_values = true)]
    auto_quit: Option<bool>,

    /// Start a new game whenever one is over
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new())]
    #[arg(hide_possible_values = true)]
    auto_start: Option<bool>,

    /// Have the engine change sides after each game
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new())]
    #[arg(hide_possible_values = true)]
    auto_swap: Option<bool>,

    /// The most that one search takes
    #[arg(long, value_name = "TIME", value_parser = time::parse)]
    move_time: Option<Duration>,

    /// Whether to play from the opening book [default: on]
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new())]
    #[arg(hide_possible_values = true)]
    book_usage: Option<bool>,

    /// The names of the flags that mean nothing here
    #[arg(long, hide = true)]
    ignored: Vec<String>,

    /// `-v`, which prints the version and goes on
    #[arg(long, hide = true)]
    announce: bool,

    #[command(flatten)]
    play: play::Args,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    if args.announce {
        exit::warn(concat!("version ", env!("CARGO_PKG_VERSION")));
    }
    for name in &args.ignored {
        exit::warn(format_args!("-{name} means nothing to Outflank, and is ignored"));
    }
    anyhow::ensure!(args.alpha < args.beta, "-alpha must be below -beta");
    let options = Options {
        verbosity: args.verbose,
        width: args.width.into(),
        mode: args.mode,
        is_timed: args.play.clock.is_some(),
        alpha: args.alpha,
        beta: args.beta,
        depth: args.depth,
        repeat: args.repeat,
        auto_quit: args.auto_quit == Some(true),
        auto_start: args.auto_start == Some(true),
        auto_swap: args.auto_swap == Some(true),
        engine: args.play.engine_options(),
    };
    if args.depth.is_some() && args.solve.is_none() {
        exit::warn("-depth counts only with -solve, as in Edax: use -level");
    }

    let mut settings = edax::with_levels(args.play.settings());
    settings.move_time = args.move_time;
    settings.uses_book = args.book_usage.unwrap_or(true);
    if let Some(path) = &args.solve {
        return solve(path, args.play.player_thread(settings)?, options);
    }
    let named =
        [(args.gtp, Dialect::Gtp), (args.nboard, Dialect::NBoard), (args.cassio, Dialect::Cassio)];
    let dialect =
        named.into_iter().find(|&(is_named, _)| is_named).map_or(Dialect::Edax, |it| it.1);
    args.play.session(settings)?.edax(options).serve(dialect, io::stdin(), io::stdout())?;
    Ok(Status::Done)
}

fn solve(path: &Path, player: PlayerThread, options: Options) -> anyhow::Result<Status> {
    interrupt::exit_on_ctrl_c()?;
    let name = path.display().to_string();
    let items = Reader::open(path).with_context(|| format!("cannot read {name}"))?;
    let items = items.with(input::options(Position::START.into()));
    let (mut solver, mut status) = (Solver::new(player, options, io::stdout()), Status::Done);
    for item in items {
        if let Some(note) = item.as_ref().ok().and_then(|item| item.content.note()) {
            exit::warn(format_args!("{name}: {note}"));
        }
        match item.and_then(problem) {
            Ok(problem) => solver.solve(&problem)?,
            Err(error) => {
                exit::warn(format_args!("{name}: {error}"));
                if !matches!(error, ReadError::Skipped(..)) {
                    status = Status::Failed;
                }
            }
        }
    }
    solver.finish(&name)?;
    Ok(status)
}

/// A problem as it is, or the last position of a game.
fn problem(item: Item) -> Result<Problem, ReadError> {
    match item.content {
        Content::Problem(problem) => Ok(problem),
        game => match game.into_record() {
            Ok(record) => Ok(Problem::new(record.game.position())),
            Err(why) => Err(ReadError::Bad(item.place, why)),
        },
    }
}
