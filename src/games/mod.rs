//! `outflank games`.

pub mod choice;
mod list;
mod next_moves;

use outflank_api::base::ListedGame;
use outflank_api::to_json;
use outflank_engine::Stop;
use outflank_records::Format;
use outflank_records::find::{NextMoves, Target};

use crate::exit::Status;
use crate::interrupt;
use choice::Choice;

pub const EXAMPLES: &str = "\
Examples:
  outflank games wthor/*.wtb --position Tiger
  outflank games wthor/*.wtb --player 'Tamenori Hideshi' --as white --year 2019..2023 --list
  outflank games club.pgn --position f5f6e6f4c3 --to ggf > buffalo.ggf";

#[derive(clap::Args)]
pub struct Args {
    /// Print the games, one a line, and not the next moves
    #[arg(long)]
    list: bool,

    /// Write the games in this format
    #[arg(long, value_name = "FORMAT", ignore_case = true, conflicts_with_all = ["list", "json"])]
    #[arg(value_parser = crate::convert::formats())]
    to: Option<Format>,

    /// Print one JSON object, or with --list one for each game
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    choice: Choice,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let games = args.choice.open();
    let target = Target::new(games.position());
    match args {
        Args { to: Some(format), .. } => games.print(|_, record| format.write(record)),
        Args { list: true, json: true, .. } => {
            games.print(|index, record| to_json(&ListedGame::new(index, record, &target)) + "\n")
        }
        Args { list: true, .. } => {
            let mut heading = Some(list::HEADING);
            games.print(|index, record| {
                heading.take().unwrap_or_default().to_string()
                    + &list::row(ListedGame::new(index, record, &target))
            })
        }
        Args { json, .. } => {
            // Counts of a part of the base would mislead, so there is nothing to keep.
            interrupt::exit_on_ctrl_c()?;
            let (mut moves, opening) = (NextMoves::new(games.position()), games.opening());
            let (status, player) = games.for_each(&Stop::new(), |game| {
                moves.add(&game);
                Ok(())
            })?;
            next_moves::print(&moves, player.as_deref(), opening, json)?;
            Ok(status)
        }
    }
}
