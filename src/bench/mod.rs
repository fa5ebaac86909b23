//! `outflank bench`: a fixed search whose node count is the engine's signature. A refactoring or a
//! pure speed-up leaves it unchanged, and every instruction set must give the same one.

mod scaling;

use std::io::{self, Write};
use std::time::{Duration, Instant};

use clap::value_parser;
use outflank_engine::{Board, Engine, Limits, Options, Random, cores};

use crate::exit::Status;
use crate::options::{InstructionsOption, thread_count};

const SEED: u64 = 1883;
const HASH_MB: usize = 64;
const MIDGAME_EMPTIES: [u32; 12] = [50, 48, 46, 45, 44, 43, 42, 41, 40, 39, 38, 37];
const SOLVES: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// Depth of the midgame searches
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u32).range(1..=64))]
    depth: u32,

    /// Empty squares in the solves
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=60))]
    empties: u32,

    /// Time the midgame, a long search and a solve on 1, 2, 4 and so on to all cores. It takes minutes
    #[arg(long, conflicts_with_all = ["depth", "empties"])]
    scaling: bool,

    /// The most threads to time [default: all cores]
    #[arg(long, value_name = "N", requires = "scaling", value_parser = thread_count())]
    threads: Option<usize>,

    /// Make each timed search this many plies shorter
    #[arg(long, value_name = "PLIES", requires = "scaling", default_value_t = 0, value_parser = value_parser!(u32).range(0..=20))]
    shorter: u32,

    #[command(flatten)]
    instructions: InstructionsOption,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    crate::interrupt::exit_on_ctrl_c()?;
    let instructions = args.instructions.get();
    if args.scaling {
        let threads = args.threads.unwrap_or_else(cores);
        return scaling::run(Options::new().instructions(instructions), threads, args.shorter);
    }
    let mut engine =
        Engine::new(Options::new().threads(1).hash_mb(HASH_MB).instructions(instructions))?;
    let mut random = Random::new(SEED);
    let mut search_all = |empties: &[u32], limits: Limits| {
        let boards: Vec<Board> =
            empties.iter().map(|&empties| position(empties, &mut random)).collect();
        let start = Instant::now();
        let nodes: u64 = boards.into_iter().map(|board| engine.search(board, &limits).nodes).sum();
        (nodes, start.elapsed())
    };

    let mut out = io::stdout();
    writeln!(out, "{:8} {:>12} {:>8} {:>10}", instructions, "nodes", "seconds", "nodes/s")?;
    let mut row = |name: &str, (nodes, time): (u64, Duration)| {
        let seconds = time.as_secs_f64();
        writeln!(out, "{name:8} {nodes:12} {seconds:8.3} {:10.0}", nodes as f64 / seconds)
    };
    let midgame = search_all(&MIDGAME_EMPTIES, Limits::new().depth(args.depth));
    row("midgame", midgame)?;
    let solves = search_all(&[args.empties; SOLVES], Limits::new());
    row("solves", solves)?;
    let total = (midgame.0 + solves.0, midgame.1 + solves.1);
    row("total", total)?;
    writeln!(out, "signature {}", total.0)?;
    Ok(Status::Done)
}

/// A position from a game in which each side plays, of three random moves, the one that leaves
/// the fewest replies. That looks like Othello, and does not change with the evaluation.
fn position(empties: u32, random: &mut Random) -> Board {
    let mut board = Board::START;
    while board.empties() > empties || board.moves().is_empty() {
        let picks = [(); 3].map(|()| random.choose(board.moves().into_iter()));
        let children = picks.into_iter().flatten().filter_map(|square| board.play(square.into()));
        board = match children.min_by_key(|child| child.moves().len()) {
            Some(child) => child,
            None if board.is_over() => Board::START,
            None => board.swapped(),
        };
    }
    board
}
