//! `outflank solve`.

use outflank_engine::Limits;

use crate::batch::{self, Plan, SMALL_EMPTIES};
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
    let plan = Plan {
        limits: if args.wld { Limits::new().win_loss_draw() } else { Limits::new() },
        proves: true,
        is_small: &|board| board.empties() <= SMALL_EMPTIES,
        book: None,
        top: args.batch.top,
        explains: false,
    };
    batch::run(&args.batch, plan)
}
