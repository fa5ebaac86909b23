//! What `analyze` and `solve` share: searching every input and reporting in input order.

mod answers;
mod lines;
mod parts;
mod progress;
pub mod readable;
mod report;
mod search;
mod task;

use std::path::PathBuf;
use std::time::Duration;

use outflank_api::request::{self, Question};
use outflank_book::Book;
use outflank_engine::batch::{self, Queue, Shard};
use outflank_player::FreshEngines;

use crate::exit::Status;
use crate::input::{self, Input};
use crate::interrupt;
use crate::options::EngineOptions;
use crate::rules::RuleOptions;
use report::{Layout, Printer};
use search::Searcher;
use task::{Job, Reading};

/// The wait for a second position on standard input, which decides the layout.
const LAYOUT_PATIENCE: Duration = Duration::from_millis(250);
/// How far the input is searched for it.
const LAYOUT_JOBS: usize = 256;

#[derive(clap::Args)]
pub struct CommonArgs {
    /// A file, - for standard input, start, or a transcript or board. Lines may be JSON requests
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,

    /// Score the best N moves, or all
    #[arg(long, value_name = "N", default_value = "1", value_parser = request::parse_top)]
    pub top: usize,

    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,

    /// Take each line as one game or position, and answer it without waiting for the next
    #[arg(long)]
    each_line: bool,

    /// Make each result the same in any order, in any shard and on any number of threads
    #[arg(long)]
    pub repeatable: bool,

    /// Do only every Nth position, starting with the Kth
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    pub engine: EngineOptions,
}

/// Answers `question` for each position, unless that is a request with a question of its own.
pub fn run(args: &CommonArgs, question: Question, book: Option<Book>) -> anyhow::Result<Status> {
    let CommonArgs { json, each_line, repeatable, .. } = *args;
    let (start, shard) = (args.rules.start(), args.shard.unwrap_or_default());
    let seed = if repeatable { args.engine.seed.unwrap_or(0) } else { args.engine.seed() };
    let jobs = Reading { start, question, seed, shard, each_line, json, repeatable }
        .read(args.inputs.clone());
    let stop = interrupt::stop_on_ctrl_c()?;
    let mut queue = Queue::new(jobs, &stop).live(input::has_stream(&args.inputs));
    let layout = match json {
        true => Layout::Json,
        false if !each_line && has_one_plain_task(&mut queue) => Layout::Board,
        false => Layout::Table,
    };
    let (keeps_depths, halt) = (layout == Layout::Board, queue.halt().clone());
    let fresh_engines = repeatable
        .then(|| FreshEngines::new(args.engine.options(), args.engine.hash.unwrap_or(usize::MAX)));
    let searcher = Searcher { book, fresh_engines, keeps_depths, halt };
    let mut printer = Printer::new(layout);
    batch::run(&mut queue, &searcher, args.engine.options(), |answer| printer.add(answer))?;
    Ok(printer.finish()?.unless_stopped(&stop))
}

/// Whoever sends a request is not kept waiting to find out.
fn has_one_plain_task(queue: &mut Queue<Job>) -> bool {
    let is_awaited =
        |job: &Job| job.item().is_some_and(|job| !job.as_ref().is_ok_and(|it| it.asker.is_none()));
    !queue.peek(1, Duration::ZERO).any(is_awaited)
        && queue.peek(LAYOUT_JOBS, LAYOUT_PATIENCE).filter_map(Input::item).count() == 1
        && queue.has_ended()
}
