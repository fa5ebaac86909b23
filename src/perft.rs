//! `outflank perft`.

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use outflank_engine::{Game, perft};
use outflank_records::transcript;

use crate::exit::Status;
use crate::options::InstructionsOption;

#[derive(clap::Args)]
pub struct Args {
    /// Plies to look ahead. A pass is a ply and a finished game is a leaf
    plies: u32,

    /// A transcript or board to count from [default: the start]
    #[arg(long, value_name = "TEXT", value_parser = transcript::parse)]
    from: Option<Game>,

    #[command(flatten)]
    instructions: InstructionsOption,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let board = args.from.unwrap_or_default().position().board();
    let instructions = args.instructions.get();
    let start = Instant::now();
    let leaves = perft(board, args.plies, instructions);
    let seconds = start.elapsed().as_secs_f64();
    writeln!(io::stdout(), "{leaves}")?;
    if io::stderr().is_terminal() {
        let speed = leaves as f64 / seconds / 1e6;
        writeln!(io::stderr(), "{seconds:.3} s, {speed:.0} M leaves/s, {}", instructions.name())?;
    }
    Ok(Status::Done)
}
