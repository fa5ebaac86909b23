//! `outflank review`.

mod games;
mod gaps;
mod outputs;
mod page;
mod progress;
mod puzzles;
mod reviewer;
mod text;

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use games::Choice;
use outflank_engine::Color;
use outflank_engine::batch::{self, Queue, Shard};
use outflank_records::Format;
use outflank_study::{Review, ReviewSettings};
use outputs::Outputs;
use reviewer::Reviewer;

use crate::exit::Status;
use crate::files::Output;
use crate::games::choice::words;
use crate::options::EngineOptions;
use crate::rules::StartOptions;
use crate::{input, interrupt};

pub const EXAMPLES: &str = "\
Examples:
  outflank review f5f6e6f4g7 --explain
  outflank review game.sgf --html review.html
  outflank review season.pgn --player 'Ada Byron' --summary
  outflank review mine.pgn --as black --base wthor/
  outflank review season.pgn --to pgn --puzzles missed.obf > annotated.pgn";

#[derive(clap::Args)]
pub struct Args {
    /// A file of games, - for standard input, or a transcript
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,

    /// Review only this player's games, with their trend and the mistakes that recur
    #[arg(long, value_name = "NAME", value_parser = words)]
    player: Option<String>,

    /// Count only this colour's moves: that player's, or those of a repertoire
    #[arg(long = "as", value_name = "COLOUR", ignore_case = true, value_parser = input::colors())]
    side: Option<Color>,

    /// Leave out the variations
    #[arg(long)]
    main_line: bool,

    /// List the replies that are common in these games, and that the reviewed lines lack
    #[arg(long, value_name = "GAMES", num_args = 1.., conflicts_with_all = ["to", "shard"])]
    base: Vec<PathBuf>,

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
    html: Option<Output>,

    /// Add the positions in which a proved win or draw was missed to this file, as OBF with answers
    #[arg(long, value_name = "FILE")]
    puzzles: Option<Output>,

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

pub fn run(args: Args) -> anyhow::Result<Status> {
    let stop = interrupt::stop_on_ctrl_c()?;
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let choice = Choice {
        player: args.player.clone(),
        side: args.side,
        has_variations: !args.main_line,
        start: args.start.position(),
        shard,
        settings: ReviewSettings { depth: args.depth, exact: Some(args.exact), skip: args.skip },
    };
    let bar = crate::progress::bar("{wide_bar} {pos}/{len} moves, {eta} left ");
    let mut outputs = Outputs::new(&args, &bar)?;
    let games = progress::measured(&args.inputs, choice, &bar);
    let mut queue = Queue::new(games, &stop).live(input::has_stream(&args.inputs));
    let reviewer =
        Reviewer { finds_puzzles: args.puzzles.is_some(), stop: &queue.halt().clone(), bar: &bar };
    let outcome =
        batch::run(&mut queue, &reviewer, args.engine.options(), |entry| outputs.add(entry));
    Ok(outputs.finish(outcome, &stop)?.unless_stopped(&stop))
}
