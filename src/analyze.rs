//! `outflank analyze`.

use std::time::Duration;

use clap::value_parser;
use outflank_engine::Limits;
use outflank_records::time;

use crate::batch::{self, Plan, SMALL_EMPTIES};
use crate::book;
use crate::exit::Status;

pub const EXAMPLES: &str = "\
Examples:
  outflank analyze f5d6c3d3c4 --top 3 --explain
  outflank analyze games.ggf --depth 18 --json";

const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// Searches up to this depth, or this many nodes, are too short for threads to share well.
const SMALL_DEPTH: u32 = 16;
const SMALL_NODES: u64 = 10_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// Look N plies ahead, and solve from about 2N empty squares
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=64))]
    depth: Option<u32>,

    /// Time for each position, such as 500ms, 10s or 5:00 [default: 5s if no limit is given]
    #[arg(long, value_name = "T", value_parser = time::parse)]
    time: Option<Duration>,

    /// Stop each search after about N nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// Say what each move does: corners, stable discs, mobility, frontier and parity
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    batch: batch::CommonArgs,
}

impl Args {
    fn limits(&self) -> Limits {
        let time =
            self.time.or((self.depth.is_none() && self.nodes.is_none()).then_some(DEFAULT_TIME));
        let limits = self.depth.into_iter().fold(Limits::new(), Limits::depth);
        let limits = self.nodes.into_iter().fold(limits, Limits::nodes);
        time.into_iter().fold(limits, Limits::time)
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let is_shallow = args.depth.is_some_and(|depth| depth <= SMALL_DEPTH)
        || args.nodes.is_some_and(|nodes| nodes <= SMALL_NODES);
    let plan = Plan {
        limits: args.limits(),
        proves: false,
        // Whoever sets a time wants the most that the machine can do in it.
        is_small: &|board| args.time.is_none() && (is_shallow || board.empties() <= SMALL_EMPTIES),
        book: args.batch.engine.open_book(book::open)?,
        top: args.batch.top,
        explains: args.explain,
    };
    batch::run(&args.batch, plan)
}
