//! `outflank solve`.

use crate::batch::goal::{Bounds, Goal};
use crate::batch::{self, Plan};
use crate::exit::Status;

pub const EXAMPLES: &str = "\
Examples:
  outflank solve problems.obf
  outflank solve --top all '--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X'";

#[derive(clap::Args)]
pub struct Args {
    /// Prove only who wins, which is quicker
    #[arg(long)]
    wld: bool,

    #[command(flatten)]
    batch: batch::CommonArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (none, top) = (Bounds::default(), args.batch.top);
    let goal = Goal { bounds: none, fallback: none, top, win_loss_draw: args.wld, explains: false };
    batch::run(&args.batch, Plan { goal, proves: true, book: None })
}
