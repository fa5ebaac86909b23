//! `outflank review`.

mod games;
mod json;
mod page;
mod progress;
mod report;
mod text;
mod totals;

use std::path::PathBuf;

use clap::value_parser;
use indicatif::ProgressBar;
use outflank_engine::batch::{self, Shard, Work};
use outflank_engine::{Engine, Review, Stop};
use outflank_records::find::NameFilter;

use crate::batch::queue::{self, Entry};
use crate::exit::Status;
use crate::games::choice::words;
use crate::interrupt;
use crate::options::EngineOptions;
use crate::rules::StartOptions;
use games::{Choice, Game};
use report::Report;

pub const EXAMPLES: &str = "\
Examples:
  outflank review f5d6c3d3c4f4f6f3e6e7 --explain
  outflank review game.sgf --html review.html
  outflank review season.pgn --player 'Ada Byron' --summary";

#[derive(clap::Args)]
pub struct Args {
    /// A file of games, - for standard input, or a transcript
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,

    /// Review only this player's games, and total that player's losses
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = |name: &str| words(name).map(|name| NameFilter::player(&name)))]
    player: Option<NameFilter>,

    /// Leave out the first N moves [default: 8 in a game tagged XOT, and otherwise 0]
    #[arg(long, value_name = "N")]
    skip: Option<usize>,

    /// Look N plies ahead [default: 18]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=64))]
    depth: Option<u32>,

    /// Solve from N empty squares at the latest, whatever the depth
    #[arg(long, value_name = "N", default_value_t = Review::EXACT_EMPTIES)]
    #[arg(value_parser = value_parser!(u32).range(0..=64))]
    exact: u32,

    /// Say what each mistake and the better move do: corners, mobility, frontier and parity
    #[arg(long)]
    explain: bool,

    /// Also write a page to step through the games in a browser
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Print only each player's totals
    #[arg(long)]
    summary: bool,

    /// Print one JSON object for each game, or with --summary for each player
    #[arg(long)]
    json: bool,

    /// Do only every Nth game, starting with the Kth
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    #[command(flatten)]
    start: StartOptions,

    #[command(flatten)]
    engine: EngineOptions,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let stop = interrupt::stop_on_ctrl_c()?;
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let choice = Choice {
        player: args.player.clone(),
        start: args.start.position(),
        shard,
        skip: args.skip,
    };
    let bar = progress::bar();
    let mut report = Report::new(&args, &bar)?;
    let mut queue = queue::new(&args.inputs, progress::measured(&args.inputs, choice, &bar), &stop);
    let reviewer = Reviewer { args: &args, stop: &queue.halt().clone(), bar: &bar };
    let outcome =
        batch::run(&mut queue, &reviewer, args.engine.options(), |entry| report.add(entry));
    let status = report.finish(outcome)?;
    Ok(if stop.is_raised() { Status::Interrupted } else { status })
}

struct Reviewer<'a> {
    args: &'a Args,
    stop: &'a Stop,
    bar: &'a ProgressBar,
}

impl Work for Reviewer<'_> {
    type Task = Entry<Game>;
    type Answer = Entry<(Game, Review)>;

    fn shortest_run(&self, threads: usize) -> usize {
        2 * threads
    }

    /// A review's searches are short, and threads that share them spend much of the time waiting.
    fn is_small(&self, _: &Entry<Game>) -> bool {
        true
    }

    fn answer(&self, engine: &mut Engine, entry: Entry<Game>) -> Self::Answer {
        entry.map(|game| {
            let review = self.review(engine, &game);
            (game, review)
        })
    }
}

impl Reviewer<'_> {
    fn review(&self, engine: &mut Engine, game: &Game) -> Review {
        let review = Review::new(&game.record.game).exact(self.args.exact).skip(game.skipped);
        let mut review = self.args.depth.into_iter().fold(review, Review::depth);
        while let Some((board, limits)) = review.next_search() {
            let analysis = engine.search(board, &limits.until(self.stop));
            if self.stop.is_raised() {
                break;
            }
            let done = review.moves().len();
            review.record(&analysis);
            self.bar.inc((review.moves().len() - done) as u64);
        }
        review
    }
}
