//! `outflank match` and `outflank match merge`.

mod engines;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::anyhow;
use indicatif::ProgressBar;
use outflank_arena::{
    Conflict, Error, Fault, Format, Match, Merge, Openings, Report, Settings, Sprt,
};
use outflank_engine::batch::Shard;
use outflank_engine::{Game, Position, TimeControl};
use outflank_records::time;

use crate::exit::{self, Status};
use crate::interrupt::stop_on_ctrl_c;
use crate::rules::StartOptions;
use crate::{files, input, log, progress};
use engines::Engines;

/// Where a sequential test gives up, unless `--pairs` says otherwise.
const SPRT_PAIRS: usize = 10_000;

const EXAMPLES: &str = "\
Examples:
  outflank match --engine name=new cmd=./new --engine name=old cmd=./old \\
      --each arg=--threads=1 --clock 1s --concurrency 2 --sprt 0,5 --out results
  outflank match --engine cmd=outflank --engine cmd=./ntest arg=x dir=../ntest depth=14 \\
      --engine cmd=gtp-rhino proto=gtp --clock 10s --pairs 20";

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    engines: Engines,

    /// Openings for each two opponents, each played with both colours [default: 100, or 10000 with --sprt]
    #[arg(long, value_name = "N")]
    pairs: Option<usize>,

    /// Time for each engine that has neither depth= nor clock=, such as 10s or 1:00+2 [default: 30:00]
    #[arg(long, value_name = "CLOCK", value_parser = time::parse_clock)]
    clock: Option<TimeControl>,

    /// The first engine meets each of the others, in place of a round robin
    #[arg(long)]
    gauntlet: bool,

    /// Games or boards to start from, or `start` [default: generated, level after 8 moves]
    #[arg(long, value_name = "INPUT", allow_hyphen_values = true)]
    openings: Option<PathBuf>,

    #[command(flatten)]
    start: StartOptions,

    /// Seed for the order of the openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    concurrency: usize,

    /// Stop once a sequential test tells which Elo fits the first engine
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,

    /// Folder to save the games in. The same command resumes there, and higher --pairs lengthen it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Play every Nth pair, starting with the Kth
    #[arg(long, value_name = "K/N", requires = "out")]
    shard: Option<Shard>,

    /// Start the engines afresh for each game
    #[arg(long)]
    restart: bool,

    /// How far a move may overrun the clock
    #[arg(long, value_name = "TIME", default_value = "0", value_parser = time::parse)]
    margin: Duration,

    /// Thinking time after which an untimed engine counts as hung
    #[arg(long, value_name = "TIME", default_value = "5:00", value_parser = time::parse)]
    timeout: Duration,

    /// Time allowed for starting, and for each answer that is not a move
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = time::parse)]
    ready_timeout: Duration,

    /// Count an engine's games together although its program has changed between them
    #[arg(long)]
    allow_rebuilt: bool,

    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Report on a match's folder, or on the folders of its shards together
    Merge(MergeArgs),
}

#[derive(clap::Args)]
struct MergeArgs {
    /// Folders of one match
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,

    /// Apply a sequential test to the first engine
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,

    /// Also gather the games in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Count an engine's games together although its program has changed between them
    #[arg(long)]
    allow_rebuilt: bool,

    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    match args.command {
        Some(Command::Merge(args)) => merge(args),
        None => play(args),
    }
}

fn play(args: Args) -> anyhow::Result<Status> {
    let settings = args.settings()?;
    let pairs = settings.pairs;
    if let Some(conflict) = settings.conflict() {
        exit::wrong_usage(format_args!("{conflict}{}", advice(&conflict)));
    }
    check_files(&args.out)?;
    let event = Match::new(settings, args.out.as_deref(), log::get());
    let mut event = event.map_err(unless_usage)?;
    let (before, openings) = (event.report(), event.openings().len());
    if before.games > 0 && !before.complete {
        exit::warn(format_args!("resuming after {} of {} games", before.games, before.scheduled));
    }
    if openings < pairs {
        exit::warn(format_args!(
            "after {openings} pairs the openings repeat, and so may the games"
        ));
    }

    let stop = stop_on_ctrl_c()?;
    let bar = progress_bar(&before);
    let played = event.play(&stop, &mut |progress| {
        if let Some(forfeit) = progress.forfeit() {
            bar.suspend(|| exit::warn(forfeit));
        }
        if !bar.is_hidden() {
            bar.set_message(progress.report().headline());
            bar.inc(1);
        }
    });
    bar.finish_and_clear();

    let report = event.report();
    if !report.complete && args.out.is_some() {
        exit::warn("stopped early; the same command plays the rest");
    }
    let status = print(&report, args.json);
    played.map_err(unless_usage)?;
    Ok(status?.unless_stopped(&stop))
}

fn merge(args: MergeArgs) -> anyhow::Result<Status> {
    check_files(args.folders.iter().chain(&args.out))?;
    let options =
        Merge { sprt: args.sprt, out: args.out.as_deref(), allow_rebuilt: args.allow_rebuilt };
    let report = outflank_arena::merge(&args.folders, options).map_err(unless_usage)?;
    if !report.complete {
        let missing = report.scheduled - report.games;
        exit::warn(format_args!("{missing} of the match's {} games are missing", report.scheduled));
    }
    print(&report, args.json)
}

/// Refuses a log, an input or standard output that is one of the files of these folders.
fn check_files<'a>(folders: impl IntoIterator<Item = &'a PathBuf>) -> anyhow::Result<()> {
    let mut lists = folders.into_iter().map(|folder| outflank_arena::files_in(folder));
    Ok(lists.try_for_each(files::check_outputs)?)
}

impl Args {
    fn settings(&self) -> anyhow::Result<Settings> {
        let mut settings = Settings::new(self.engines.entrants(self.clock.unwrap_or_default()));
        if self.clock.is_some()
            && settings.entrants.iter().all(|entrant| entrant.clock != self.clock)
        {
            exit::warn("--clock has no effect: every engine has its own depth= or clock=");
        }
        settings.pairs = self.pairs.or(self.sprt.map(|_| SPRT_PAIRS)).unwrap_or(settings.pairs);
        if self.gauntlet {
            settings.format = Format::Gauntlet;
        }
        settings.openings = match &self.openings {
            Some(path) => Openings::Listed(read_openings(path, self.start.position())?),
            None => Openings::Generated(self.start.position()),
        };
        settings.seed = self.seed;
        settings.concurrency = self.concurrency;
        settings.sprt = self.sprt;
        settings.shard = self.shard.unwrap_or(Shard::WHOLE);
        settings.restart = self.restart;
        settings.margin = self.margin;
        settings.timeout = self.timeout;
        settings.ready_timeout = self.ready_timeout;
        settings.allow_rebuilt = self.allow_rebuilt;
        Ok(settings)
    }
}

/// One bad opening refuses them all: to skip it would shift the rest and make another match.
fn read_openings(source: &Path, start: Position) -> anyhow::Result<Vec<Game>> {
    let records = input::records(input::read(vec![source.into()], start.into()));
    records.map(|record| Ok(record.map_err(anyhow::Error::msg)?.game)).collect()
}

fn progress_bar(report: &Report) -> ProgressBar {
    let bar = progress::bar("{bar:20} {pos}/{len}, {eta} left  {wide_msg}");
    let bar = bar.with_position(report.games as u64);
    bar.reset_eta();
    bar.set_length(report.scheduled as u64);
    bar
}

fn print(report: &Report, json: bool) -> anyhow::Result<Status> {
    writeln!(io::stdout(), "{}", if json { report.to_json() } else { report.to_string() })?;
    Ok(if report.complete { Status::Done } else { Status::Failed })
}

fn advice(conflict: &Conflict) -> &'static str {
    match conflict {
        Conflict::SameName(_) => "; tell them apart with name=",
        Conflict::DepthInGtp(_) => "; pass the engine's own depth option with arg=",
        Conflict::TestedShard => "; give --sprt to `match merge`",
    }
}

/// Bad settings are wrong usage. Other errors gain the option that helps.
fn unless_usage(error: Error) -> anyhow::Error {
    match error {
        Error::Settings(why) => exit::wrong_usage(why),
        Error::Start { fault: Fault::Silent { .. } | Fault::Garbage { .. }, .. } => {
            anyhow!("{error} Choose nboard or gtp with proto=")
        }
        Error::Rebuilt { .. } => {
            anyhow!("{error}. Start a new match, or give --allow-rebuilt to count them together")
        }
        error => error.into(),
    }
}
