//! What `analyze` and `solve` share: searching every input and reporting in input order.
//! `review` uses the same queue for its games.

mod answers;
mod progress;
pub mod queue;
pub mod readable;
mod report;
mod task;

use std::path::PathBuf;
use std::time::Duration;

use outflank_book::Book;
use outflank_engine::batch::{self, Queue, Shard, Work};
use outflank_engine::variant::Move;
use outflank_engine::{Analysis, Board, Engine, Event, Limits};

use crate::book::{self, InFile};
use crate::exit::Status;
use crate::interrupt;
use crate::options::EngineOptions;
use crate::rules::RuleOptions;
pub use outflank_player::json::{
    explanation as json_explanation, line as json_line, score as json_score,
};
use progress::Progress;
use queue::Entry;
pub use readable::diagram;
use report::{Layout, Report};
use task::Task;

/// Positions with no more empty squares than this are solved too quickly for threads to share.
pub const SMALL_EMPTIES: u32 = 20;
/// The wait for a second position on standard input, which decides the layout.
const LAYOUT_PATIENCE: Duration = Duration::from_millis(250);
/// How far the input is searched for it.
const LAYOUT_ENTRIES: usize = 256;

#[derive(clap::Args)]
pub struct CommonArgs {
    /// A file, - for standard input, start, or a transcript or board
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,

    /// Score the best N moves, or all
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_top)]
    pub top: usize,

    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,

    /// Do only every Nth position, starting with the Kth
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    pub engine: EngineOptions,
}

/// What to do with each position.
pub struct Plan<'a> {
    pub limits: Limits,
    /// Whether only proved scores count as results, and are checked against the input's answers.
    pub proves: bool,
    /// Whether a position is better given one thread, while the others search its neighbours.
    pub is_small: &'a (dyn Fn(Board) -> bool + Sync),
    pub book: Option<Book>,
    /// How many moves to score.
    pub top: usize,
    /// Whether to say what each move does.
    pub explains: bool,
}

type Answer = anyhow::Result<(Task, Analysis<Move>)>;

struct Searcher<'a> {
    plan: Plan<'a>,
    layout: Layout,
}

impl Work for Searcher<'_> {
    type Task = Entry<Task>;
    type Answer = Entry<Answer>;

    /// The search of the other variants has only one thread to give.
    fn is_small(&self, entry: &Entry<Task>) -> bool {
        let position = entry.task().and_then(|task| task.position.othello());
        position.is_none_or(|position| (self.plan.is_small)(position.board()))
    }

    fn answer(&self, engine: &mut Engine, entry: Entry<Task>) -> Entry<Answer> {
        entry.map(|task| self.plan.answer(engine, &task, &mut |_| {}).map(|found| (task, found)))
    }

    fn answer_alone(&self, engine: &mut Engine, entry: Entry<Task>) -> Entry<Answer> {
        entry.map(|task| {
            let progress = Progress::new();
            let mut show = |event| progress.show(task.index, &event, self.layout == Layout::Board);
            self.plan.answer(engine, &task, &mut show).map(|found| (task, found))
        })
    }
}

impl Plan<'_> {
    fn answer(
        &self,
        engine: &mut Engine,
        task: &Task,
        observer: &mut dyn FnMut(Event<Move>),
    ) -> anyhow::Result<Analysis<Move>> {
        let (book, limits) = (self.book.as_ref(), self.limits.clone());
        let answer =
            outflank_player::analyze(engine, book, task.position, self.top, limits, observer);
        match book {
            Some(book) => answer.in_file(book::name(book)),
            None => Ok(answer?),
        }
    }
}

pub fn run(args: &CommonArgs, plan: Plan) -> anyhow::Result<Status> {
    let stop = interrupt::stop_on_ctrl_c()?;
    let tasks = task::read(&args.inputs, args.rules.start(), args.shard.unwrap_or(Shard::WHOLE));
    let mut queue = queue::new(&args.inputs, tasks, &stop);
    let plan = Plan { limits: plan.limits.until(queue.halt()), ..plan };
    let layout = match args.json {
        true => Layout::Json,
        false if has_only_one_task(&mut queue) => Layout::Board,
        false => Layout::Table,
    };
    let mut report = Report::new(layout, &plan);
    batch::run(&mut queue, &Searcher { plan, layout }, args.engine.options(), |it| report.add(it))?;
    let status = report.finish()?;
    Ok(if stop.is_raised() { Status::Interrupted } else { status })
}

fn has_only_one_task(queue: &mut Queue<Entry<Task>>) -> bool {
    queue.peek(LAYOUT_ENTRIES, LAYOUT_PATIENCE).filter_map(Entry::task).count() == 1
        && queue.has_ended()
}

fn parse_top(text: &str) -> Result<usize, &'static str> {
    match text.parse() {
        Ok(moves @ 1..) => Ok(moves),
        _ if text.eq_ignore_ascii_case("all") => Ok(usize::MAX),
        _ => Err("expected a number from 1, or all"),
    }
}
