//! `outflank solve`.

use outflank_api::request::Question;
use outflank_player::Goal;

use crate::batch;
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
    let goal = Goal { top: args.batch.top, win_loss_draw: args.wld, ..Goal::proof() };
    batch::run(&args.batch, Question { goal, explains: false, needs_proof: true }, None)
}
