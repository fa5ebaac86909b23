//! `outflank review`.

mod annotated;
mod games;
mod json;
mod outputs;
mod page;
mod progress;
mod puzzles;
mod reviewer;
mod text;
mod totals;

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use outflank_engine::batch::{self, Queue, Shard};
use outflank_records::Format;
use outflank_records::find::NameFilter;
use outflank_study::Review;

use crate::exit::Status;
use crate::games::choice::words;
use crate::options::EngineOptions;
use crate::rules::StartOptions;
use crate::{input, interrupt};
use games::Choice;
use outputs::Outputs;
use reviewer::Reviewer;

pub const EXAMPLES: &str = "\
Examples:
  outflank review f5d6c3d3c4f4f6f3e6e7 --explain
  outflank review game.sgf --html review.html
  outflank review season.pgn --player 'Ada Byron' --summary
  outflank review season.pgn --to pgn --puzzles missed.obf > annotated.pgn";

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

    /// Also write the positions in which a proved win or draw was missed, as OBF with answers
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,

    /// Print the games with their scores, marks and better lines. GGF holds only the scores
    #[arg(long, value_name = "FORMAT", ignore_case = true, conflicts_with_all = ["summary", "json"])]
    #[arg(value_parser = PossibleValuesParser::new(["pgn", "sgf", "ggf"])
        .try_map(|name| name.parse::<Format>()))]
    to: Option<Format>,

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

impl Args {
    /// Whether this player's moves count in the totals and make puzzles.
    fn is_about(&self, player: &str) -> bool {
        self.player.as_ref().is_none_or(|wanted| wanted.matches(player))
    }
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
    let bar = crate::progress::bar("{wide_bar} {pos}/{len} moves, {eta} left ");
    let mut outputs = Outputs::new(&args, &bar)?;
    let games = progress::measured(&args.inputs, choice, &bar);
    let mut queue = Queue::new(games, &stop).live(input::has_stream(&args.inputs));
    let reviewer = Reviewer { args: &args, stop: &queue.halt().clone(), bar: &bar };
    let outcome =
        batch::run(&mut queue, &reviewer, args.engine.options(), |entry| outputs.add(entry));
    Ok(outputs.finish(outcome)?.unless_stopped(&stop))
}
