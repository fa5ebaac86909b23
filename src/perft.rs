//! `outflank perft`.

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use outflank_engine::perft;
use outflank_engine::variant::{self, Position};
use outflank_player::read;

use crate::exit::{self, Status};
use crate::options::InstructionsOption;
use crate::rules::RuleOptions;
use crate::{input, interrupt};

#[derive(clap::Args)]
pub struct Args {
    /// Plies to look ahead. A pass is a ply and a finished game is a leaf
    plies: u32,

    /// A transcript, board or opening to count from [default: the start]
    #[arg(long, value_name = "TEXT")]
    from: Option<String>,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    instructions: InstructionsOption,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let position = root(args.from.as_deref().unwrap_or_default(), args.rules.start())
        .unwrap_or_else(|why| exit::wrong_usage(format_args!("--from: {why}")));
    interrupt::exit_on_ctrl_c()?;
    let instructions = args.instructions.get();
    let start = Instant::now();
    let (leaves, code) = match position.othello() {
        Some(position) => (perft(position.board(), args.plies, instructions), instructions.name()),
        None => (variant::perft(position, args.plies), "portable"),
    };
    let seconds = start.elapsed().as_secs_f64();
    writeln!(io::stdout(), "{leaves}")?;
    if io::stderr().is_terminal() {
        let speed = leaves as f64 / seconds / 1e6;
        writeln!(io::stderr(), "{seconds:.3} s, {speed:.0} M leaves/s, {code}")?;
    }
    Ok(Status::Done)
}

/// The position after `text`. A pass that is forced there is still to be counted.
fn root(text: &str, start: Position) -> anyhow::Result<Position> {
    if text.trim().is_empty() {
        return Ok(start);
    }
    let picked = read::one(text, input::options(start)).map_err(anyhow::Error::msg)?;
    picked.notes.iter().for_each(exit::warn);
    let content = picked.item.content;
    Ok(content.game().position())
}
