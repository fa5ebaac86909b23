//! `outflank book build`, `grow` and `learn`: the commands that search.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use indicatif::ProgressBar;
use outflank_book::{Book, GameId, GameIds, Growth, Learning, Played};
use outflank_engine::Engine;
use outflank_engine::batch::{Queue, Shard};
use outflank_records::{Record, time};

use super::{InFile, files};
use crate::exit::{self, Status};
use crate::options::EngineOptions;
use crate::{interrupt, progress};

#[derive(clap::Args)]
pub struct BuildArgs {
    /// Game files
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,

    /// The book to make or add to
    #[arg(long, value_name = "BOOK")]
    out: PathBuf,

    /// Take this share of the positions from the engine's own best lines, as grow does
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = value_parser!(u32).range(..100))]
    grow: u32,

    #[command(flatten)]
    limits: GrowthArgs,
}

#[derive(clap::Args)]
pub struct GrowArgs {
    /// The book to grow. It is made if it does not exist
    #[arg(value_name = "BOOK")]
    source: PathBuf,

    /// Grow a copy in this file, and leave BOOK as it is
    #[arg(long, value_name = "BOOK")]
    out: Option<PathBuf>,

    /// Expand only the Kth of N parts of the book, for a later merge
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    /// Follow each best line until N squares are empty, and solve it there selectively
    #[arg(long, value_name = "N", conflicts_with = "moves", value_parser = value_parser!(u32).range(..=60))]
    solve: Option<u32>,

    #[command(flatten)]
    limits: GrowthArgs,
}

#[derive(clap::Args)]
pub struct LearnArgs {
    /// The book, unless --book names it; then game files or transcripts
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(clap::Args)]
struct GrowthArgs {
    /// Stop when the book has N positions in all
    #[arg(long, value_name = "N")]
    positions: Option<usize>,

    /// Stop within this time, such as 90s, 20:00 or 8h
    #[arg(long, value_name = "T", value_parser = time::parse)]
    time: Option<Duration>,

    /// Go no more than N moves into the game
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(..=60))]
    moves: u32,

    /// Count a disc given up as N moves. A higher cost makes the book narrower and longer
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u32).range(..=60))]
    disc_cost: u32,

    /// First search again every position that was searched to less than --depth
    #[arg(long)]
    deepen: bool,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(clap::Args)]
struct SearchArgs {
    /// How hard each search works, as a depth [default: that of the book's start position, or 18]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=60))]
    depth: Option<u32>,

    #[command(flatten)]
    engine: EngineOptions,
}

impl SearchArgs {
    fn depth(&self, book: &Book) -> anyhow::Result<u32> {
        self.depth.map_or_else(|| book.depth().in_file(super::name(book)), Ok)
    }
}

impl GrowthArgs {
    fn growth(&self, book: &Book) -> anyhow::Result<Growth> {
        let growth = Growth::new().depth(self.search.depth(book)?).moves(self.moves);
        let growth = growth.disc_cost(self.disc_cost);
        let growth = self.positions.into_iter().fold(growth, Growth::positions);
        let growth = self.time.into_iter().fold(growth, Growth::time);
        Ok(if self.deepen { growth.deepen() } else { growth })
    }

    fn progress_bar(&self) -> ProgressBar {
        let bar = if self.positions.is_some() { "{wide_bar} {pos}/{len}" } else { "{pos}" };
        let budget = self.time.map_or(String::new(), |time| format!(" of {}", time::write(time)));
        let bar = progress_bar(&format!("{{elapsed_precise}}{budget} {bar} positions"));
        bar.set_length(self.positions.unwrap_or(0) as u64);
        bar
    }
}

pub fn build(args: BuildArgs) -> anyhow::Result<Status> {
    let mut book = super::open_or_new(&args.out)?;
    let mut status = Status::Done;
    let mut played = Played::new(args.limits.moves);
    let mut ids = GameIds::new();
    let games = super::games(super::read(args.inputs), &mut status);
    if games.map(|record| played.add(&record.game, identify(&mut ids, &record))).count() == 0 {
        anyhow::bail!("there are no games to build from");
    }
    let stop = interrupt::stop_on_ctrl_c()?;
    let growth = args.limits.growth(&book)?.dropout_percent(args.grow).until(&stop);
    let mut engines = args.limits.search.engine.options().engine_per_thread()?;
    let bar = args.limits.progress_bar();
    let size =
        book.build(&played, &growth, &mut engines, &mut move |size| bar.set_position(size as u64));
    files::print_size(size.in_file(&args.out)?, &args.out)?;
    Ok(status.unless_stopped(&stop))
}

pub fn grow(args: GrowArgs) -> anyhow::Result<Status> {
    if let Some(out) = &args.out {
        let is_apart = !outflank_save::is_same_file(out, &args.source);
        anyhow::ensure!(is_apart, "--out is the book itself: leave it out to grow that book");
        // What an earlier run left in the copy is kept, so that the same command resumes.
        let mut books = [super::open(&args.source)?, super::open_or_new(out)?];
        Book::merge(&mut books, out).in_file(out)?;
    }
    let path = args.out.unwrap_or(args.source);
    let mut book = super::open_or_new(&path)?;
    let stop = interrupt::stop_on_ctrl_c()?;
    let growth = args.limits.growth(&book)?.within(args.shard.unwrap_or_default()).until(&stop);
    let growth = args.solve.into_iter().fold(growth, Growth::solve_from);
    let mut engines = args.limits.search.engine.options().engine_per_thread()?;
    let bar = args.limits.progress_bar();
    let size = book.grow(&growth, &mut engines, &mut move |size| bar.set_position(size as u64));
    files::print_size(size.in_file(&path)?, &path)?;
    Ok(Status::Done.unless_stopped(&stop))
}

pub fn learn(mut args: LearnArgs) -> anyhow::Result<Status> {
    let Some(path) = super::take_book(&mut args.inputs).or(args.search.engine.book.clone()) else {
        exit::wrong_usage(
            "name the book to learn into with --book FILE; it is made if it does not exist",
        );
    };
    let mut book = super::open_or_new(&path)?;
    let depth = args.search.depth(&book)?;
    let stop = interrupt::stop_on_ctrl_c()?;
    let mut engine = Engine::new(args.search.engine.options())?;
    let bar = progress_bar("{elapsed_precise} {pos} games learned");
    let mut status = Status::Done;
    let mut ids = GameIds::new();
    for record in super::games(Queue::new(super::read(args.inputs), &stop), &mut status) {
        let mut learning = Learning::new(&record.game, depth).known_as(identify(&mut ids, &record));
        while !stop.is_raised()
            && let Some((board, limits)) = learning.next_search(&book).in_file(&path)?
        {
            learning.record(&engine.search(board, &limits.until(&stop)));
        }
        // The last search may have been cut short, so this game is not saved.
        if stop.is_raised() {
            break;
        }
        book.learn(&learning).in_file(&path)?;
        bar.inc(1);
    }
    let games = bar.position();
    drop(bar);
    writeln!(io::stdout(), "{}: games learned: {games}", path.display())?;
    Ok(status.unless_stopped(&stop))
}

/// The same moves between other players are another game. Books store what comes of this.
fn identify(ids: &mut GameIds, record: &Record) -> GameId {
    let players = format!("{}\n{}", record.black.name, record.white.name);
    ids.identify(&record.game, players.trim())
}

/// A bar whose clock moves during a long search.
fn progress_bar(template: &str) -> ProgressBar {
    let bar = progress::bar(template);
    bar.enable_steady_tick(Duration::from_millis(500));
    bar
}
