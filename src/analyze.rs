//! `outflank analyze`.

use std::time::Duration;

use clap::value_parser;
use outflank_api::request::Question;
use outflank_book::Book;
use outflank_player::{Bounds, Goal};
use outflank_records::time;

use crate::exit::Status;
use crate::{batch, book_file};

pub const EXAMPLES: &str = "\
Examples:
  outflank analyze f5d6c3d3c4 --top 3 --explain
  outflank analyze games.ggf --depth 18 --json
  echo '{\"id\":1,\"moves\":\"f5d6\",\"depth\":12,\"top\":3}' | outflank analyze -";

#[derive(clap::Args)]
pub struct Args {
    /// Look N plies ahead. Endings are solved, from 20 empty squares at depth 10 and from 24 at 18
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Goal::MAX_DEPTH)))]
    depth: Option<u32>,

    /// Time for each position, such as 500ms, 10s or 5:00 [default: 5s if no limit is given]
    #[arg(long, value_name = "T", value_parser = time::parse, conflicts_with = "repeatable")]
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

pub fn run(args: Args) -> anyhow::Result<Status> {
    let Args { depth, nodes, time, explain, batch } = args;
    let book = batch.engine.open_book(book_file::open)?;
    let usual = if batch.repeatable { Goal::repeatable_estimate() } else { Goal::estimate() };
    let bounds = Bounds { depth, nodes, time };
    let goal = Goal { bounds, top: batch.top, uses_book: book.is_some(), ..usual };
    // A request can ask for the book in spite of --no-book.
    let book = book.unwrap_or_else(Book::built_in);
    batch::run(&batch, Question { goal, explains: explain, needs_proof: false }, Some(book))
}
